"""Presets: a named choice of rules for a new table, either ours or one that a person saved."""

from __future__ import annotations

import msgspec
from msgspec import Struct

from kanly.domain.components.cards import EXTRA_DECKS
from kanly.domain.engine.modules import HOUSE_RULE, OPTION, modules_of_kind
from kanly.infra.judging.lookup import BadInput
from kanly.infra.people.names import slug
from kanly.infra.people.people import Person
from kanly.infra.service.denial import Denied
from kanly.infra.store import Store

MOST_PRESETS = 50


class PresetRules(Struct):
    advanced: bool = False
    decks: list[str] = []
    tech_tokens: bool = False
    modules: list[str] = []
    house_rules: list[str] = []


class Preset(Struct):
    preset: str
    name: str
    saved: bool
    options: PresetRules


def presets(store: Store, person: Person | None) -> list[Preset]:
    sql = "SELECT preset, name, options FROM kanly_presets WHERE player = ? ORDER BY preset"
    saved = store.db.rows(sql, [person.player]) if person else []
    return _ours() + [Preset(id, name, True, msgspec.json.decode(rules, type=PresetRules)) for id, name, rules in saved]


def preset_called(store: Store, person: Person | None, typed: str) -> Preset:
    offered = presets(store, person)
    if found := next((each for each in offered if each.preset == slug(typed)), None):
        return found
    raise BadInput(f"There is no preset {typed!r}; choose from {', '.join(each.name for each in offered)}.")


def save(store: Store, person: Person, name: str, rules: PresetRules) -> Preset:
    """It takes the place of the person's own of that name."""
    id = slug(name)
    others = [each for each in presets(store, person) if not (each.saved and each.preset == id)]
    if any(each.preset == id for each in others):
        raise Denied(409, "name_taken", "One of kanly's own presets has that name.")
    if sum(each.saved for each in others) >= MOST_PRESETS:
        raise Denied(409, "too_many_presets", f"One person can save {MOST_PRESETS} presets.")
    for what, kind, ids in (("module", OPTION, rules.modules), ("house rule", HOUSE_RULE, rules.house_rules)):
        if unknown := set(ids) - set(modules_of_kind(kind)):
            raise BadInput(f"There is no {what} {min(unknown)!r}.")
    with store.db.write() as tx:
        tx.rows(
            "INSERT INTO kanly_presets VALUES (?, ?, ?, ?)"
            " ON CONFLICT (player, preset) DO UPDATE SET name = excluded.name, options = excluded.options",
            [person.player, id, name, msgspec.json.encode(rules).decode()],
        )
    return Preset(id, name, True, rules)


def forget(store: Store, person: Person, typed: str) -> None:
    with store.db.write() as tx:
        tx.rows("DELETE FROM kanly_presets WHERE player = ? AND preset = ?", [person.player, slug(typed)])


def _ours() -> list[Preset]:
    """Everything is all that is in the boxes. House rules are in none."""
    choices = {
        "Base game": PresetRules(),
        "Advanced": PresetRules(advanced=True),
        "Everything": PresetRules(True, list(EXTRA_DECKS), True, sorted(modules_of_kind(OPTION))),
    }
    return [Preset(slug(name), name, False, rules) for name, rules in choices.items()]
