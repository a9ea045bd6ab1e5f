"""A recorded position, set up in the engine and read back out of it: the fields that cases and games share."""

from collections import Counter
from collections.abc import Callable, Collection
from typing import Any

from kanly.domain.board.places import territory_of
from kanly.domain.components.factions import DUKE_VIDAL, HARKONNEN, LEADERS, MORITANI, RICHESE, TLEILAXU
from kanly.domain.modules.factions.moritani.house import CARD_SPENT, TARGETED
from kanly.domain.modules.factions.richese.no_field import token_location
from kanly.domain.modules.factions.tleilaxu.tanks import LIMIT_RAISED
from kanly.domain.position import (
    GAME,
    PENDING,
    POOL,
    REMOVED,
    SUPPLY,
    TRAITOR_DECK,
    TRAITORS_ASIDE,
    TURN,
    USED,
    Position,
    Rules,
)
from kanly.infra.staging import Staging
from scripts.lib.recorded.moves import Json

ORDERED = {"storm_order", "deck", "spice_deck"}

LayOut = Callable[[Staging, Json], None]
Describe = Callable[[Position, Json], None]
_MAPS: list[LayOut] = []
_LAY_OUTS: list[LayOut] = []
_DESCRIPTIONS: list[Describe] = []


def adds_places(part: LayOut) -> LayOut:
    """Register what is set up before any piece, as pieces may stand on it."""
    _MAPS.append(part)
    return part


def lays_out(part: LayOut) -> LayOut:
    """Register how a module's fields of a position are set up."""
    _LAY_OUTS.append(part)
    return part


def describes(part: Describe) -> Describe:
    """Register how a module adds its fields to the description of a position."""
    _DESCRIPTIONS.append(part)
    return part


def without_blanks(value: Any) -> Any:
    """A null or empty field means the same as a missing one."""
    if isinstance(value, dict):
        return {key: without_blanks(each) for key, each in value.items() if each not in (None, [], {})}
    return [without_blanks(each) for each in value] if isinstance(value, list) else value


def rules_of(rules: Json, strict_windows: bool = False) -> Rules:
    advanced, decks = rules["level"] == "advanced", tuple(rules.get("decks", ()))
    modules = tuple(sorted(rules.get("modules", ())))
    return Rules(advanced, decks, rules.get("tech_tokens", False), strict_windows=strict_windows, modules=modules)


def lay_out(staging: Staging, before: Json) -> None:
    p = staging.p
    for part in _MAPS:
        part(staging, before)
    for pair in before.get("alliances", ()):
        staging.allies(*pair)
    p.spice = dict(before.get("spice", {}))
    p.shield_wall_destroyed = before.get("shield_wall_destroyed", False)
    p.mobile_stronghold, p.aftermath = before.get("mobile_stronghold"), before.get("aftermath")
    token = before.get("no_field") or {}
    p.last_no_field = token.get("last_used")
    if "location" in token:
        staging.no_field(token["location"], token["value"])
    p.ambassadors = _zones(p.ambassadors, before.get("ambassadors"), supply=SUPPLY, set_aside=USED, pool=POOL)
    p.terror = _zones(p.terror, before.get("terror"), supply=SUPPLY)
    if before.get("duke_vidal") == "tanks":
        staging.dead(DUKE_VIDAL)
    elif before.get("duke_vidal"):
        staging.duke(before["duke_vidal"])
    for faction, sheet in before["factions"].items():
        _set_up_faction(staging, faction, sheet)
    for leader, territory in before.get("fought_in", {}).items():
        p.leaders[leader].fought_in = territory
    if before.get("recruits_played"):
        p.effects["recruits//"] = TURN
    for part in _LAY_OUTS:
        part(staging, before)


def _zones(tokens: dict[str, str], listed: Json | None, **zones: str) -> dict[str, str]:
    listed = listed or {}
    found = {token: zone for field, zone in zones.items() for token in listed.get(field, ())}
    placed = {token: territory for territory, token in listed.get("placed", {}).items()}
    placed |= {token: territory for territory, stack in listed.get("stacks", {}).items() for token in stack}
    return dict.fromkeys(tokens, REMOVED) | found | placed


def _set_up_faction(staging: Staging, faction: str, sheet: Json) -> None:
    p, state = staging.p, staging.p.factions[faction]
    staging.spice(faction, sheet.get("spice", 0)).tanks(faction, sheet.get("tanks", 0), sheet.get("tanks_elite", 0))
    for location, count in sheet.get("forces", {}).items():
        staging.forces(faction, location, count)
    for location, count in sheet.get("elites", {}).items():
        staging.forces(faction, location, elite=count)
    for location, count in sheet.get("advisors", {}).items():
        staging.forces(faction, location, count, advisors=True)
    staging.hand(faction, *sheet.get("hand", ()))
    staging.traitors(faction, *sheet.get("traitors", ()), *sheet.get("face_dancers", ()))
    state.revealed_traitors = sorted([*sheet.get("face_dancers_revealed", ()), *sheet.get("traitors_used", ())])
    state.battle_losses = sheet.get("battle_losses", 0)
    staging.dead(*sheet.get("dead_leaders", ()))
    for leader in sheet.get("gholas", ()):
        staging.ghola(leader)
    for leader in sheet.get("captured_leaders", ()):
        staging.captive(leader)
    for leader, deaths in sheet.get("times_killed", {}).items():
        p.leaders[leader].deaths = deaths
    for card in sheet.get("assassinated", ()):
        p.effects[f"{TARGETED}/{LEADERS[card].faction}/"] = GAME
        p.effects[f"{CARD_SPENT}/{MORITANI}/{card}"] = TURN
        if card in p.piles[TRAITOR_DECK]:
            p.piles[TRAITOR_DECK].remove(card)
            p.piles[TRAITORS_ASIDE].append(card)
    if sheet.get("spice_pending"):
        state.waiting_spice["extortion"], p.terror["extortion"] = sheet["spice_pending"], PENDING
    if prediction := sheet.get("prediction"):
        state.prediction = (prediction["faction"], prediction["turn"])
    if sheet.get("revival_limit_raised"):
        p.effects[f"{LIMIT_RAISED}/{faction}/"] = TURN


def described(p: Position) -> Json:
    """The position in a recording's own terms."""
    duke = p.leaders.get(DUKE_VIDAL)
    location = token_location(p) if RICHESE in p.factions else None
    position = {
        "storm": p.storm,
        "storm_order": list(p.storm_order),
        "alliances": [[each, state.ally] for each, state in p.factions.items() if each < (state.ally or "")],
        "spice": dict(p.spice),
        "shield_wall_destroyed": p.shield_wall_destroyed,
        "mobile_stronghold": p.mobile_stronghold,
        "no_field": {"location": location, "value": p.no_field} if location else {"last_used": p.last_no_field},
        "ambassadors": _tokens(p.ambassadors, supply=SUPPLY, set_aside=USED, pool=POOL),
        "terror": _tokens(p.terror, supply=SUPPLY),
        "aftermath": p.aftermath,
        "duke_vidal": duke and ("tanks" if duke.dead else duke.captor or duke.keeper),
        "factions": {faction: _sheet(p, faction) for faction in p.seats},
    }
    for part in _DESCRIPTIONS:
        part(p, position)
    return position


def patched(before: Json, after: Json) -> Json:
    old, new = before.get("factions", {}), after.get("factions") or {}
    return before | after | {"factions": {each: old.get(each, {}) | (new.get(each) or {}) for each in old | new}}


def _tokens(tokens: dict[str, str], **zones: str) -> Json:
    lying: dict[str, list[str]] = {}
    for token, zone in tokens.items():
        lying.setdefault(zone, []).append(token)
    on_board = {zone: here for zone, here in lying.items() if zone not in (SUPPLY, POOL, USED, PENDING, REMOVED)}
    return {
        "placed": {territory: here[0] for territory, here in on_board.items() if len(here) == 1},
        "stacks": {territory: here for territory, here in on_board.items() if len(here) > 1},
    } | {field: lying.get(zone, []) for field, zone in zones.items()}


def _sheet(p: Position, faction: str) -> Json:
    state = p.factions[faction]
    stacks = {location: forces for here in state.forces.values() for location, forces in here.items()}
    advising = {location for location in stacks if territory_of(location) in state.advisors}
    others = {leader: disc for leader, disc in p.leaders.items() if leader != DUKE_VIDAL}
    return {
        "spice": state.spice,
        "spice_pending": sum(state.waiting_spice.values()),
        "reserves": state.reserves.ordinary,
        "reserves_elite": state.reserves.elite,
        "tanks": state.tanks.ordinary,
        "tanks_elite": state.tanks.elite,
        "forces": {location: forces.ordinary for location, forces in stacks.items() if location not in advising},
        "advisors": {location: stacks[location].ordinary for location in advising},
        "elites": {location: forces.elite for location, forces in stacks.items()},
        "hand": state.hand[:],
        "face_dancers" if faction == TLEILAXU else "traitors": state.traitors[:],
        "face_dancers_revealed": state.revealed_traitors[:] if faction == TLEILAXU else [],
        "dead_leaders": [each for each, disc in others.items() if disc.dead and LEADERS[each].faction == faction],
        "captured_leaders": [each for each, disc in others.items() if disc.captor and faction == HARKONNEN],
        "gholas": [
            each
            for each, disc in others.items()
            if disc.ghola and faction == TLEILAXU and not (disc.dead or disc.captor)
        ],
        "assassinated": [each for each in p.leaders if p.has(CARD_SPENT, faction, each)],
        "battle_losses": state.battle_losses,
    }


def _flatten(value: Json, path: str, inputs: Collection[str], leaves: Json) -> Json:
    """Each leaf by its path, a faction's fields under its name. Empty ones are left out, and most lists sorted."""
    for key, each in value.items():
        if key in inputs or not (each or (path == "no_field." and each is not None)):
            continue
        if isinstance(each, dict):
            _flatten(each, "" if key == "factions" else f"{path}{key}.", inputs, leaves)
        elif isinstance(each, list | tuple):
            items = [sorted(item) if isinstance(item, list) else item for item in each]
            leaves[path + key] = items if key in ORDERED else sorted(items)
        else:
            leaves[path + key] = each
    return leaves


def compared(found: Json, wanted: Json, inputs: Collection[str], excused: Collection[str] = ()) -> list[str]:
    """A sentence for each field that differs, but for the `inputs` of any depth and those that are `excused`."""
    found, wanted = _flatten(found, "", inputs, {}), _flatten(wanted, "", inputs, {})
    if found == wanted:
        return []
    return [
        _difference(key, found.get(key), wanted.get(key))
        for key in sorted(found | wanted)
        if found.get(key) != wanted.get(key) and not any(f"{key}.".startswith(f"{each}.") for each in excused)
    ]


def _difference(key: str, found: Any, wanted: Any) -> str:
    if not (isinstance(found, list) and isinstance(wanted, list)) or len(found) + len(wanted) <= 8:
        return f"{key} is {found}, not {wanted}"
    ours, theirs = Counter(map(str, found)), Counter(map(str, wanted))
    if ours == theirs:
        return f"{key} is in the order {found}, not {wanted}"
    return f"{key} has {list((ours - theirs).elements())} in place of {list((theirs - ours).elements())}"
