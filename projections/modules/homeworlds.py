"""What readers are told of Homeworlds."""

from __future__ import annotations

from collections.abc import Collection
from typing import Annotated as Col
from typing import Any

from kanly.domain.components.homeworlds import WORLDS
from kanly.domain.components.names import name
from kanly.domain.engine.events import Event
from kanly.domain.modules.homeworlds.battles import battle_value
from kanly.domain.modules.homeworlds.worlds import HIGH, Homeworlds, population
from kanly.domain.position import Position
from kanly.domain.rules.pieces.territories import forces_at, present
from kanly.projections.declare import (
    BONUSES,
    DECLINED,
    EFFECTS,
    REASONS,
    SIGHTS,
    SOURCES,
    TALLIES,
    VIEW_PARTS,
    Shown,
    describe,
    tell,
)
from kanly.projections.history.phases import Ended
from kanly.projections.history.schema import Flag, Happening, flag
from kanly.projections.history.tally import Tally, Watcher, When
from kanly.projections.phrases import by_value, plain
from kanly.projections.replay import MAY_END_A_PHASE, ends_a_phase
from kanly.projections.words import fill

_CAUSES = {
    "no_field": "a No-Field token is revealed",
    "end_of_turn": "the turn ends",
    "battle": "the battle",
    "revival": "the revival",
    "shipment": "the shipment",
    "move": "the move",
    "caladan": "a force joins the winners",
    "tleilax": "revived forces are sent on",
    "shared_with_ally": "the loss of forces that stayed with an ally",
    **dict.fromkeys(("cross_ship", "ship_to_reserves", "ship_as_guild", "guild_transport"), "the shipment"),
}


def _after(e: Shown) -> str:
    return f"after {_CAUSES.get(e['cause']) or 'the ' + plain(e['cause'])}"


def _flipped(e: Shown) -> str:
    why = "as it is occupied" if e["rule"] == "HW-15" else f"with a population of {e['population']} {_after(e)}"
    return f"{name(e['world'])} turns {e['side']}, {why}."


def _occupier(e: Shown) -> str:
    line = "{occupier} occupy {world}" if e["occupier"] else "{previous} no longer occupy {world}"
    return f"{fill(line, e)}, {_after(e)}."


tell("worlds_settled", "Each faction's reserves go onto its Homeworld.")
tell("world_flipped", _flipped)
tell("occupier_changed", _occupier)
tell(
    "transport_offered",
    by_value(
        "price",
        half="The Guild offer {factions} transport at half price.",
        full="The Guild offer {factions} transport at full price.",
        withdrawn="The Guild's offer of transport to {factions} ends.",
    ),
)
tell("free_revivals_unpaid", "Tleilax is low, so the free revivals of others earn the Tleilaxu nothing in this phase.")
tell("revived_free_on_tleilax", "Tleilax is high, so the Tleilaxu may send on the {count} that they revived free.")
tell("faction_looked_into", lambda e: f"CHOAM learn the spice of {name(e['faction'])}, and count their {e['counted']}.")

REASONS.add(
    low_world="more, as their world is low",
    occupiers_half="as the occupier's half",
    world_income="from a world that they occupy",
    income_passed_on="out of their income as an occupier",
    tribute="in tribute for the Southern Hemisphere",
    giedi_prime="as Giedi Prime is high",
    grumman="for the Terror token that they took back",
    kaitain_discard="to discard cards",
    poison_discarded="for a poison weapon that was discarded",
)
SOURCES.add(
    caladan="from Caladan, for their win",
    southern_hemisphere="straight from their revival",
    tleilax="straight from their free revival",
    ix="with the cyborgs that they paid for",
    guild_transport="by the Guild's transport",
)
DECLINED.add(
    caladan_force="add no force from Caladan",
    place_revived="keep the revived forces in reserves",
    kaitain_discard="discard nothing",
    pass_income="keep their income",
    take_back_terror="leave their Terror tokens where they are",
)
EFFECTS.add(
    sardaukar_as_sealed="In this battle the Sardaukar keep the strength that their plan was sealed with.",
    sent_from_tleilax="The Tleilaxu may send no more revived forces this turn.",
    terror_taken_back="Moritani may not put a Terror token on another this turn.",
)
BONUSES.add(battle_value="their world")
SIGHTS.add(accounts="the accounts of {about}")
describe(
    Homeworlds,
    sides=lambda k: [(f"Side of {name(world)}", side) for world, side in k.value.items()],
    occupiers=lambda k: [(f"Occupier of {name(world)}", name(holder)) for world, holder in k.value.items()],
)


def _worlds(p: Position, eyes: Collection[str]) -> dict[str, Any]:
    """Each card as it lies, with the rules in force and everyone's forces there."""
    state, worlds = Homeworlds.of(p), {}
    for id, side in state.sides.items():
        card, holder = WORLDS[id], state.occupiers.get(id)
        worlds[id] = {
            "native": card.faction,
            "side": side,
            "occupier": holder,
            "population": population(p, id),
            "high_from": card.high_from,
            "battle_value": battle_value(p, id),
            "income": card.income,
            "rules": list(dict.fromkeys(card.high if side == HIGH else card.low + card.occupied * bool(holder))),
            "forces": {faction: forces_at(p, faction, id) for faction in present(p, id)},
        }
    return {"worlds": worlds}


VIEW_PARTS.add(homeworlds=_worlds)


class PhaseWorldRow(Happening):
    """One row for each Homeworld at the end of each phase. Foreign forces there are in `phase_forces`."""

    table, key = "phase_worlds", ("game_id", "seq", "world")
    phase: Ended
    world: Col[str, "The world."]
    faction: Col[str, "Its native."]
    high: Col[Flag, "It showed its high side."]
    population: Col[int, "The native's forces that count towards its threshold."]
    occupier: Col[str | None, "Its occupier."]


class Worlds(Tally):
    rows = (PhaseWorldRow,)

    def watchers(self) -> dict[type[Event], Watcher]:
        return dict.fromkeys(MAY_END_A_PHASE, self._ended)

    def _ended(self, event: Event, p: Position, when: When) -> None:
        state = Homeworlds.of(p)
        for id, side in state.sides.items() if ends_a_phase(event) else ():
            native, holder = WORLDS[id].faction, state.occupiers.get(id)
            self.add(PhaseWorldRow(*when, p.phase, id, native, flag(side == HIGH), population(p, id), holder))


TALLIES.add(phase_worlds=Worlds)
