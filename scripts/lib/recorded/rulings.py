"""Situations in which the other engine is known to depart from a rule, each recognised from the recording alone."""

from __future__ import annotations

from collections.abc import Callable

from kanly.domain.board.places import atlas_with, printed_sector
from kanly.domain.components.factions import DUKE_VIDAL, HARKONNEN
from scripts.lib.recorded.moves import Json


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
