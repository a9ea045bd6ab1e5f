"""A readable sentence for each event, from the fields that its reader may see."""

from typing import Any


def sentence(event: dict[str, Any]) -> str:
    return str(event["type"]).replace("_", " ").capitalize() + "."
