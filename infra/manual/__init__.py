"""The words kanly shows to players: a statement for each rule id, and notes on cards, factions and tokens.

The text lives in the TOML files beside this module, or for a small module in its file in `projections/modules`.
Each is read on first use and then cached, so callers share the dicts they get and must not change them.
"""

import difflib
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from kanly.projections.modules import rule_texts


@dataclass(frozen=True, slots=True)
class Rule:
    id: str
    text: str
    ruling: str | None  # The part that is kanly's choice and not the publisher's, if there is one.
    topic: str


@dataclass(frozen=True, slots=True)
class Note:
    """What a card or a token does."""

    id: str
    name: str
    text: str
    rules: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Power:
    name: str
    text: str
    rules: tuple[str, ...]
    advanced: bool = False  # Exists only in the Advanced game.
    ally: bool = False  # Works for the faction's ally.


@dataclass(frozen=True, slots=True)
class FactionSheet:
    id: str
    name: str
    summary: str
    powers: tuple[Power, ...]


class UnknownRule(LookupError):
    def __init__(self, rule_id: str, suggestions: list[str]) -> None:
        super().__init__(rule_id, suggestions)
        self.rule_id = rule_id
        self.suggestions = suggestions

    def __str__(self) -> str:
        hint = f"Did you mean {', '.join(self.suggestions)}?" if self.suggestions else "Ids look like BID-4."
        return f"There is no rule {self.rule_id!r}. {hint}"


@cache
def rules() -> dict[str, Rule]:
    """Every rule by id, in reading order: by topic, then by number."""
    topics = {prefix: topic for topic, prefixes in _read(_HERE / "topics.toml").items() for prefix in prefixes}
    prefixes = list(topics)

    def place(found: Rule) -> tuple[int, int]:
        prefix, _, number = found.id.rpartition("-")
        return prefixes.index(prefix), int(number)

    stated = [
        Rule(rule_id, entry["text"], entry.get("ruling"), topics[rule_id.rpartition("-")[0]])
        for file in (_HERE / "rules").iterdir()
        if file.name.endswith(".toml")
        for rule_id, entry in _read(file).items()
    ]
    stated += [Rule(id, *words, topics[id.rpartition("-")[0]]) for id, words in rule_texts().items()]
    return {found.id: found for found in sorted(stated, key=place)}


def rule(rule_id: str) -> Rule:
    """The rule with this id, in upper or lower case."""
    wanted = rule_id.strip().upper()
    if wanted not in rules():
        raise UnknownRule(rule_id, difflib.get_close_matches(wanted, rules()))
    return rules()[wanted]


@cache
def cards() -> dict[str, Note]:
    """Every treachery card, the Richese cache included, by card id."""
    return _notes(_read(_HERE / "cards.toml"))


@cache
def factions() -> dict[str, FactionSheet]:
    """A sheet for each faction, by faction id."""
    return {
        faction: FactionSheet(
            faction,
            sheet["name"],
            sheet["summary"],
            tuple(Power(**power | {"rules": tuple(power["rules"])}) for power in sheet["powers"]),
        )
        for faction, sheet in _read(_HERE / "factions.toml").items()
    }


@cache
def tokens() -> dict[str, dict[str, Note]]:
    """Tokens by kind ("ambassador", "terror" or "tech"), then by id."""
    kinds = _read(_HERE / "tokens.toml") | _read(_HERE / "skills.toml")
    return {kind: _notes(entries) for kind, entries in kinds.items()}


_HERE = files(__name__)


def _read(file: Traversable) -> dict[str, Any]:
    return tomllib.loads(file.read_text(encoding="utf-8"))


def _notes(entries: dict[str, Any]) -> dict[str, Note]:
    return {key: Note(key, entry["name"], entry["text"], tuple(entry["rules"])) for key, entry in entries.items()}
