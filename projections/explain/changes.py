"""What a step changed: the position written out as labelled facts, before and after."""

from __future__ import annotations

from collections.abc import Iterator

import msgspec
from msgspec import Struct

from kanly.domain.components.names import name
from kanly.domain.position import FactionState, Position
from kanly.projections.phrases import (
    NOTHING,
    count,
    leader_place,
    named,
    pile_name,
    plain,
    plan,
    troops,
    zone_name,
)
from kanly.projections.words import word


class Change(Struct):
    what: str
    before: str
    after: str


def changes(before: Position, after: Position) -> list[Change]:
    was, now = dict(_facts(before)), dict(_facts(after))
    pairs = ((label, was.get(label, NOTHING), now.get(label, NOTHING)) for label in now | was)
    changed = [Change(*pair) for pair in pairs if pair[1] != pair[2]]
    # The table's own facts first, then each faction's together.
    return sorted(changed, key=lambda change: change.what.rpartition(":")[0])


def _facts(p: Position) -> Iterator[tuple[str, str]]:
    yield "Turn", str(p.turn)
    yield "Phase", name(p.phase)
    yield "Storm", f"sector {p.storm}" if p.storm else NOTHING
    yield "Storm order", named(p.storm_order)
    yield "Storm card", str(p.storm_card or NOTHING)
    yield "Shield Wall", "destroyed" if p.shield_wall_destroyed else "standing"
    for faction, state in p.factions.items():
        yield from ((f"{name(faction)}: {label}", value) for label, value in _faction(faction, state))
    for location, amount in p.spice.items():
        yield f"Spice in {name(location)}", str(amount)
    for leader, disc in p.leaders.items():
        yield name(leader), leader_place(disc)
    for pile, cards in p.piles.items():
        yield f"Size of {pile_name(pile)}", count(len(cards), "card") if cards else NOTHING
    yield from _tokens(p)
    yield from _under_way(p)


def _faction(faction: str, state: FactionState) -> Iterator[tuple[str, str]]:
    yield "spice", str(state.spice)
    for purse, amount in state.waiting_spice.items():
        yield f"{purse} waiting", str(amount)
    yield "pledge", str(state.pledge or NOTHING)
    yield "hand", named(state.hand)
    yield "traitor cards", named(state.traitors)
    yield "revealed traitors", named(state.revealed_traitors)
    yield "ally", name(state.ally) if state.ally else NOTHING
    yield "withheld advantages", word("advantage", state.withheld) if state.withheld else NOTHING
    yield "reserves", troops(faction, state.reserves)
    yield "Tanks", troops(faction, state.tanks)
    for territory, here in state.forces.items():
        for location, heap in here.items():
            yield name(location), troops(faction, heap, territory in state.advisors)
    for kind, order in state.orders.items():
        yield f"standing order for {word('window', kind)}", f"{order.choice} {order.limit or ''}".strip()
    for learned in state.learned.values():
        yield f"{plain(learned.what)} seen ({name(learned.about)})", named(learned.items)
    if state.prediction:
        yield "prediction", f"{name(state.prediction[0])} on turn {state.prediction[1]}"
    yield "forces lost in battle", str(state.battle_losses or NOTHING)


def _tokens(p: Position) -> Iterator[tuple[str, str]]:
    for token, zone in p.ambassadors.items():
        yield f"{name(token)} Ambassador", zone_name(zone)
    for token, zone in p.terror.items():
        yield f"{name(token)} Terror token", zone_name(zone)
    for token, holder in p.tech_tokens.items():
        yield name(token), name(holder)
    for label, value in (
        ("Atomics Aftermath", p.aftermath),
        ("Hidden Mobile Stronghold", p.mobile_stronghold),
        ("Face-down No-Field token", p.no_field),
        ("Last No-Field token", p.last_no_field),
        ("Inflation", p.inflation),
    ):
        if value is not None:
            yield label, name(str(value))


def _under_way(p: Position) -> Iterator[tuple[str, str]]:
    for key, until in p.effects.items():
        effect, *about = filter(None, key.split("/"))
        scope = f" ({', '.join(word('advantage', each) for each in about)})" if about else ""
        yield f"In force: {plain(effect)}{scope}", f"for the {until}"
    for offer in p.offers:
        yield f"Offer from {name(offer.by)} to {name(offer.to)}", name(offer.item)
    for promise in p.promises:
        question = f"{plain(promise.question)} {name(promise.subject)}"
        yield f"{name(promise.faction)}: promise ({question})", "yes" if promise.answer else "no"
    for id, deal in p.deals.items():
        yield f"{name(id)}, {name(deal.by)} with {name(deal.to)}", "struck" if deal.struck else "proposed"
    if lot := p.lot:
        yield "High bid", f"{lot.high.amount} by {name(lot.high.faction)}" if lot.high else NOTHING
        for faction, bid in lot.sealed.items():
            yield f"{name(faction)}: sealed bid", str(bid.amount)
    if p.battle:
        yield "Battle", name(p.battle.territory)
        for side in p.battle.sides:
            yield f"{name(side.lead)}: battle plan", plan(msgspec.to_builtins(side.plan)) if side.plan else NOTHING
    if p.victory:
        yield "Winners", named(p.victory.winners)
