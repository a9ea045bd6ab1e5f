"""The position between two phases of a recorded game, which says more than that of a case."""

from __future__ import annotations

from kanly.domain.components.factions import DUKE_VIDAL, ECAZ, FACTIONS, HARKONNEN, LEADERS, MORITANI, TLEILAXU
from kanly.domain.modules.factions.choam.trade import INFLATION_FLIPPED, INFLATION_PLACED
from kanly.domain.modules.factions.duke_vidal import GIVEN, ON_LOAN
from kanly.domain.position import (
    CACHE,
    DECK,
    DISCARD,
    GAME,
    REMOVED,
    SPICE_A,
    SPICE_ASIDE,
    SPICE_B,
    SPICE_DECK,
    TRAITOR_DECK,
    TRAITORS_ASIDE,
    TURN,
    Position,
)
from kanly.domain.rules.phases.shipment_movement import TRUCE
from kanly.domain.rules.phases.turn import TurnBegan
from kanly.domain.rules.special_karama import SPECIAL_KARAMA_SPENT
from kanly.infra.staging import Staging
from scripts.lib.recorded.moves import Json
from scripts.lib.recorded.positions import described, lay_out, rules_of, without_blanks

INPUTS = {"duke_vidal_is", "grace"}
NOT_AT_THE_END = {"duke_vidal"}
# The modules with which a position gives `traitors_used`.
TRAITORS_USED_WITH = {"leader_skills", "nexus_cards"}
# Piles that have the same name in a recording.
PILES = (DECK, DISCARD, CACHE, REMOVED, TRAITOR_DECK, SPICE_DECK)
BLOWS = {"a": SPICE_A, "b": SPICE_B}


def as_phase_opens(game: Json, position: Json, turn: int, phase: str) -> Staging:
    position = without_blanks(position)
    rules = rules_of(game["rules"], strict_windows=True)
    staging = Staging(*game["seats"], rules=rules, turn=turn, storm=position.get("storm", 0))
    p = staging.p
    for faction, circle in zip(game["seats"], game["circles"], strict=True):
        p.factions[faction].circle = circle
    p.storm_order = tuple(position["storm_order"])
    if loyal := position.get("loyal_leader"):
        p.piles[TRAITORS_ASIDE].append(loyal)
    lay_out(staging, position)
    p.piles |= {pile: list(position.get(pile, ())) for pile in PILES}
    p.piles |= {pile: list(position.get("spice_discards", {}).get(blow, ())) for blow, pile in BLOWS.items()}
    p.piles[SPICE_ASIDE] = ["sandtrout"] if position.get("sandtrout") else []
    p.worm_targets = {BLOWS[blow]: territory for blow, territory in position.get("worm_targets", {}).items()}
    p.storm_card, p.dialers = position.get("storm_card"), tuple(position.get("dialers", ()))
    _set_inflation(p, position.get("inflation"))
    _hold_duke(staging, position.get("duke_vidal"), position.get("duke_vidal_is"))
    for faction, sheet in position["factions"].items():
        _set_up_faction(staging, faction, sheet)
    if phase == "storm":
        TurnBegan("GEN-1", turn).apply(p)
    staging.at(phase).p.stack[-1].stage = "opening"
    return staging


def _set_inflation(p: Position, shown: str | None) -> None:
    if shown:
        side, _, flipped = shown.partition("_")
        p.inflation = None if side == "removed" else side
        p.effects[f"{INFLATION_PLACED}//"] = GAME
        if flipped or side == "removed":
            p.effects[f"{INFLATION_FLIPPED}//"] = GAME


def _inflation(p: Position) -> str | None:
    if p.inflation is None:
        return "removed" if p.has(INFLATION_PLACED) else None
    return f"{p.inflation}_flipped" if p.has(INFLATION_FLIPPED) else p.inflation


def _hold_duke(staging: Staging, holder: str | None, how: str | None) -> None:
    if how is None and holder == MORITANI:
        staging.p.effects[f"{GIVEN}/{holder}/"] = GAME
    elif how == "lent":
        staging.p.effects[f"{ON_LOAN}/{holder}/"] = TURN
    elif how == "ghola":
        staging.ghola(DUKE_VIDAL)
    elif how == "captive":
        # A position does not say from whom he was taken.
        staging.duke(ECAZ if ECAZ in staging.p.seats else MORITANI).captive(DUKE_VIDAL)


def _set_up_faction(staging: Staging, faction: str, sheet: Json) -> None:
    p = staging.p
    if sheet.get("special_karama_used"):
        p.effects[f"{SPECIAL_KARAMA_SPENT}/{faction}/"] = GAME
    p.factions[faction].revived.elites = int(sheet.get("elite_revived", False))
    for leader in sheet.get("captured_gholas", ()):
        staging.ghola(leader).captive(leader)
    for territory in sheet.get("grace", ()):
        p.effects[f"{TRUCE}/{faction}/{territory}"] = TURN


def described_in_full(p: Position) -> Json:
    aside = p.piles[TRAITORS_ASIDE]
    loyal = aside[0] if p.rules.advanced and ECAZ in p.seats else None
    position = described(p) | {pile: p.piles[pile][:] for pile in PILES}
    position |= {
        "storm_card": p.storm_card,
        "dialers": p.dialers or (p.seats[0], p.seats[-1]),
        "loyal_leader": loyal,
        "spice_discards": {blow: p.piles[pile][:] for blow, pile in BLOWS.items()},
        "worm_targets": {blow: p.worm_targets.get(pile) for blow, pile in BLOWS.items()},
        "sandtrout": "sandtrout" in p.piles[SPICE_ASIDE],
        "inflation": _inflation(p),
        "result": p.victory and {"winners": p.victory.winners, "by": p.victory.by},
    }
    sheets = position["factions"]
    for faction, state in p.factions.items():
        elite = FACTIONS[faction].elite
        sheets[faction] |= {
            "special_karama_used": p.has(SPECIAL_KARAMA_SPENT, faction),
            "elite_revived": bool(state.revived.elites and elite and elite.revivals_per_turn),
            "prediction": state.prediction and dict(zip(("faction", "turn"), state.prediction, strict=True)),
            "times_killed": {},
            "captured_gholas": [],
        }
        if faction != TLEILAXU and not TRAITORS_USED_WITH.isdisjoint(p.rules.modules):
            sheets[faction]["traitors_used"] = [*state.revealed_traitors, *state.used_in_secret]
    for leader, disc in p.leaders.items():
        if leader != DUKE_VIDAL:
            sheets[LEADERS[leader].faction]["times_killed"][leader] = disc.deaths
            if disc.ghola and disc.captor:
                sheets[HARKONNEN]["captured_gholas"].append(leader)
    if MORITANI in sheets:
        sheets[MORITANI]["assassinated"] = list({*sheets[MORITANI]["assassinated"], *aside} - {loyal})
    return position
