"""What a step changed: the position written out as labelled facts, before and after.

Every declared field is written out. One that has no words of its own gets plain ones, made from its name.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import starmap
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

import kanly.projections.modules  # noqa: F401 (declares the words for the modules' state)
from kanly.domain.catalogue import STATES
from kanly.domain.components.names import name
from kanly.domain.engine.modules import modules_in_play
from kanly.domain.engine.secrecy import Known, knowledge
from kanly.domain.position import FactionState, Fight, LeaderState, Learned, Order, Position, Side
from kanly.projections.declare import STATE_WORDS, Describer, Facts, describe
from kanly.projections.phrases import (
    NOTHING,
    count,
    in_words,
    labelled,
    leader_place,
    named,
    pile_name,
    plain,
    plan,
    troops,
)
from kanly.projections.words import word


class Change(Struct):
    what: str
    before: str
    after: str


def changes(before: Position, after: Position) -> list[Change]:
    was, now = _written_out(before), _written_out(after)
    pairs = ((label, was.get(label, NOTHING), now.get(label, NOTHING)) for label in now | was)
    changed = [Change(*pair) for pair in pairs if pair[1] != pair[2]]
    # The table's own facts first, then each faction's together.
    return sorted(changed, key=lambda change: change.what.rpartition(":")[0])


def _written_out(p: Position) -> dict[str, str]:
    # A module's state has its defaults until an event first changes it.
    blank = {id: STATES[id]() for id in sorted(modules_in_play(p.rules, p.seats) & STATES.keys())}
    return dict(fact for known in knowledge(replace(p, modules=blank | p.modules)) for fact in facts_of(known))


def facts_of(known: Known) -> Facts:
    return STATE_WORDS.get(f"{type(known.holder).__name__}.{known.field}", _plainly)(known)


def _plainly(known: Known) -> Facts:
    if not known.value:
        return ()
    if isinstance(known.holder, Side):
        first, rest = f"{name(known.holder.lead)} in battle", known.path[3:]
    else:
        head, *others = known.path[known.path[0] in ("factions", "leaders", "modules") :]
        first, rest = name(str(head)), tuple(others)
    label = f"{first}: {', '.join(plain(str(each)) for each in rest)}" if rest else first
    if isinstance(known.value, dict):
        return [(f"{label} ({name(str(key))})", in_words(each)) for key, each in known.value.items()]
    return [(label, in_words(known.value))]


def _left_out(known: Known) -> Facts:
    return ()


def _effects(known: Known) -> Facts:
    for key, until in known.value.items():
        effect, *about = filter(None, key.split("/"))
        scope = f" ({', '.join(word('advantage', each) for each in about)})" if about else ""
        yield f"In force: {plain(effect)}{scope}", f"for the {until}"


def _promises(known: Known) -> Facts:
    for promise in known.value:
        question = f"{plain(promise.question)} {name(promise.subject)}"
        yield f"{name(promise.faction)}: promise ({question})", in_words(promise.answer)


def _deals(known: Known) -> Facts:
    for id, deal in known.value.items():
        asked = f", and {name(deal.cancel_asked_by)} ask to cancel" if deal.cancel_asked_by else ""
        yield f"{name(id)}, {name(deal.by)} with {name(deal.to)}", ("struck" if deal.struck else "proposed") + asked


def _offer(known: Known) -> Facts:
    offer = known.value
    price = "" if offer.amount is None else f", for {offer.amount} spice"
    yield f"Offer from {name(offer.by)} to {name(offer.to)} ({plain(offer.kind)})", name(offer.item) + price


# The stack is told as a tree of frames, and these counters are the engine's own.
LEFT_OUT = ("stack", "frames_opened", "draws", "deals_made")
describe(
    Position,
    **dict.fromkeys(LEFT_OUT, _left_out),
    turn=lambda k: [("Turn", str(k.value))],
    storm=labelled("Storm", lambda sector: f"sector {sector}"),
    storm_order=labelled("Storm order", named),
    storm_card=labelled("Storm card"),
    dialers=labelled("Storm dials held by", named),
    shield_wall_destroyed=lambda k: [("Shield Wall", "destroyed" if k.value else "standing")],
    spice=lambda k: [(f"Spice in {name(location)}", str(amount)) for location, amount in k.value.items()],
    piles=lambda k: [(f"Size of {pile_name(k.key)}", count(len(k.value), "card"))] if k.value else [],
    effects=_effects,
    promises=_promises,
    deals=_deals,
    offers=_offer,
    victory=labelled("Winners", lambda victory: named(victory.winners)),
)


def _own(facts: Callable[[Any, str], Facts]) -> Describer:
    """`facts` is given the field's value and its faction."""

    def describer(known: Known) -> Facts:
        faction = str(known.path[1])
        return [(f"{name(faction)}: {label}", text) for label, text in facts(known.value, faction)]

    return describer


def _order(kind: str, order: Order) -> tuple[str, str]:
    choice = f"{plain(order.choice)} {order.limit or ''}".strip()
    return f"standing order for {word('window', kind)}", f"{choice}, for the {order.until}"


def _seen(learned: Learned) -> tuple[str, str]:
    return f"{plain(learned.what)} seen ({name(learned.about)})", f"{named(learned.items)}, on turn {learned.turn}"


def _stacks(known: Known) -> Facts:
    assert isinstance(known.holder, FactionState)
    faction, advisors = str(known.path[1]), known.holder.advisors
    for territory, here in known.value.items():
        for location, heap in here.items():
            yield f"{name(faction)}: {name(location)}", troops(faction, heap, territory in advisors)


describe(
    FactionState,
    spice=_own(lambda spice, _: [("spice", str(spice))]),
    waiting_spice=_own(lambda purses, _: [(f"{purse} waiting", str(amount)) for purse, amount in purses.items()]),
    hand=_own(lambda cards, _: [("hand", named(cards))]),
    traitors=_own(lambda cards, _: [("traitor cards", named(cards))]),
    withheld=_own(lambda ids, _: [("withheld advantages", word("advantage", ids))] if ids else []),
    reserves=_own(lambda heap, faction: [("reserves", troops(faction, heap))]),
    tanks=_own(lambda heap, faction: [("Tanks", troops(faction, heap))]),
    forces=_stacks,
    advisors=_own(lambda at, _: [(f"advisors in {name(each)}", "locked" if at[each] else "not locked") for each in at]),
    orders=_own(lambda orders, _: starmap(_order, orders.items())),
    learned=_own(lambda learned, _: map(_seen, learned.values())),
    prediction=_own(lambda made, _: [("prediction", f"{name(made[0])} on turn {made[1]}")] if made else []),
    battle_losses=_own(lambda lost, _: [("forces lost in battle", str(lost))] if lost else []),
)


def _disc(known: Known) -> Facts:
    assert isinstance(known.holder, LeaderState)
    yield name(str(known.path[1])), leader_place(known.holder)


describe(LeaderState, keeper=_disc, captor=_disc, ghola=_disc, dead=_disc)


def _plan(known: Known) -> Facts:
    assert isinstance(known.holder, Side)
    if known.value:
        label = "battle plan" if known.field == "plan" else "battle plan as it was seen"
        yield f"{name(known.holder.lead)}: {label}", plan(msgspec.to_builtins(known.value))


def _side(known: Known) -> Facts:
    side = known.holder
    assert isinstance(side, Side)
    roles = f", led by {name(side.lead)}, dialing for {name(side.troops)}" if len(side.members) > 1 else ""
    yield "Defender" if known.path[2] else "Aggressor", named(side.members) + roles


describe(Fight, territory=labelled("Battle"))
describe(Side, plan=_plan, plan_seen=_plan, lead=_side, troops=_side, members=_side)
