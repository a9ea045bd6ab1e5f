"""Situations in which the other engine is known to depart from a rule, each recognised from the recording alone."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

from kanly.domain.board.places import atlas_with, printed_sector, territory_of
from kanly.domain.components.factions import BENE_GESSERIT, DUKE_VIDAL, HARKONNEN
from scripts.lib.recorded.moves import Action, Json, actions_of
from scripts.lib.recorded.positions import patched, without_blanks


def _duke_is_revived(case: Json) -> bool:
    return any(each.get("leader") == DUKE_VIDAL and each["do"] != "plan" for each in case["actions"])


def _captive_wins_by_traitor(case: Json) -> bool:
    result, captives = case.get("result", {}), case["before"]["factions"].get(HARKONNEN, {}).get("captured_leaders", ())
    fielded = any(each["do"] == "plan" and each.get("leader") in captives for each in case["actions"])
    return fielded and (result.get("by"), result.get("winner")) == ("traitor", HARKONNEN)


def _storm_divides_a_battle(case: Json) -> bool:
    territories = [each["territory"] for each in case["actions"] if each["do"] == "choose_battle"]
    before = case["before"]
    held = {at for sheet in before["factions"].values() for at in (*sheet.get("forces", ()), *sheet.get("elites", ()))}
    for line in (atlas_with().locations_in.get(each, ()) for each in territories):
        places = [index for index, location in enumerate(line) if location in held]
        if places and any(printed_sector(each) == before["storm"] for each in line[places[0] : places[-1] + 1]):
            return True
    return False


IN_CASES: dict[str, Callable[[Json], bool]] = {
    "DUKE-6": _duke_is_revived,
    "HAR-6": _captive_wins_by_traitor,
    "BAT-3": _storm_divides_a_battle,
}


def contradicted_by(case: Json) -> list[str]:
    return [rule for rule, arises in IN_CASES.items() if arises(case)]


@dataclass
class Situation:
    """One phase of a game, with the positions on either side of it."""

    phase: str
    actions: list[Action]
    before: Json
    after: Json
    # The rules of its `known` mark, and how it differs beyond that.
    known: list[str]
    problems: list[str]

    def all(self, *verbs: str) -> list[Action]:
        return [each for each in self.actions if each.verb in verbs]


Arises = Callable[[Situation], bool]
# For games with optional modules, whose `known` marks are only forecasts.
IN_GAMES: list[tuple[str, Arises]] = []


def departs_from(rule: str) -> Callable[[Arises], Arises]:
    def register(arises: Arises) -> Arises:
        IN_GAMES.append((rule, arises))
        return arises

    return register


def contradicted_in(game: Json, phase: Json, problems: list[str]) -> list[str]:
    if not game["rules"].get("modules"):
        return []
    patches = [each.get("after") or {} for each in game["phases"][: game["phases"].index(phase) + 1]]
    before: Json = reduce(patched, patches[:-1], {"factions": {}})
    actions = list(actions_of(phase.get("actions", []), phase["phase"]))
    after, known = patched(before, patches[-1]), (phase.get("known") or {}).get("rules", [])
    situation = Situation(phase["phase"], actions, without_blanks(before), without_blanks(after), known, problems)
    return sorted({rule for rule, arises in IN_GAMES if arises(situation)})


@departs_from("ADV-1")
def _advisors_beside_fighters(s: Situation) -> bool:
    return any(
        territory_of(advising) == territory_of(fighting)
        for sheet in (position["factions"].get(BENE_GESSERIT, {}) for position in (s.before, s.after))
        for advising in sheet.get("advisors", ())
        for fighting in sheet.get("forces", ())
    )


@departs_from("EMK-1")
def _special_karama_adds_nothing(s: Situation) -> bool:
    return any(not plan.get("leader") for each in s.all("karama_add_to_dial") for plan in each.in_battle("plan"))
