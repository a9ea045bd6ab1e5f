"""The report: one HTML page with its styles and charts inline, and no script."""

from __future__ import annotations

import statistics
from collections import Counter
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from kanly.domain.components.names import name
from kanly.infra.history.figures import FEW, Survey

WORDS = {
    "people": "People",
    "mixed": "People with bots",
    "bots": "Bots",
    "strongholds": "Strongholds",
    "most_strongholds": "Most at the end",
    "prediction": "Prediction",
    "guild_special": "Guild stalemate",
    "fremen_special": "Fremen special",
    "fremen_default": "Fremen by default",
    "both_traitors": "Two traitors",
    "explosion": "Lasgun and shield",
}
GAINS = {
    "spice": "spice",
    "cards": "cards drawn",
    "cards_seen": "cards seen",
    "cards_destroyed": "cards destroyed",
    "forces": "forces",
    "forces_killed": "forces killed",
    "leaders": "leaders",
    "leaders_killed": "leaders killed",
    "alliance": "alliances",
}
OUTCOMES = {"used": "Used", "declined": "Declined", "no_effect": "No effect"}


def render(survey: Survey) -> str:
    pages = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters |= {
        "named": lambda thing: WORDS.get(thing) or name(thing),
        "percent": percent,
        "along": lambda share: f"{share:.2%}",
        "number": lambda count: f"{count:,}",
        "counted": lambda count, noun: f"{count:,} {noun}{'' if count == 1 else 's'}",
    }
    pages.globals |= {"FEW": FEW, "GAINS": GAINS, "OUTCOMES": OUTCOMES, "median": median}
    return pages.get_template("report.html").render(survey=survey)


def percent(share: float) -> str:
    """Only what never happened is 0%, and only what always did is 100%."""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def median(counts: dict[int, int]) -> float:
    """Of a histogram."""
    return statistics.median(Counter(counts).elements())
