"""A view, written out for people. It is made from the view alone, so it cannot show more than that does."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

import msgspec

from kanly.domain.board.places import atlas_with, territory_of
from kanly.domain.components.names import name
from kanly.domain.engine.fields import Options
from kanly.domain.position import PENDING, REMOVED, SUPPLY
from kanly.infra.cli.ink import bold, columns, dim, heading, inert, say
from kanly.infra.cli.show import moment, seats
from kanly.projections.explain.step import chosen, offered
from kanly.projections.phrases import NOTHING, in_words, named, pile_name, plain, plan, troops
from kanly.projections.seat.view_types import OwnView, SeatView
from kanly.projections.words import listed


def view(v: SeatView, options: Mapping[str, Options], step: int | None) -> None:
    eyes = "with everything face up" if v.everyone else f"as {name(v.seat) if v.seat else 'a spectator'} saw it"
    say(bold(inert(f"Game {v.game[:8]}{f' after step {step}' if step else ''}, {eyes}")))
    rules = ["Advanced" if v.rules.advanced else "Basic", *["tech tokens"] * v.rules.tech_tokens]
    rules += [*map(plain, v.rules.modules + v.rules.house_rules), *v.marks]
    say(f"{name(v.status)} ({inert(', '.join(rules))}). {moment(v.turn, v.phase)}. {_standing(v)}".rstrip())
    if v.trail:
        say(dim(inert(" › ".join(frame.text for frame in v.trail))))  # noqa: RUF001
    if v.factions:
        _factions(v)
        _section("On Arrakis", _board(v))
        _section("On the table", _table(v))
        for module, part in v.modules.items():
            _section(name(module), ((name(field), in_words(value)) for field, value in part.items() if value))
    else:
        _section(
            "Chairs", ((str(c.number), f"{name(c.faction or 'undecided')}, {c.bot or 'a player'}") for c in v.chairs)
        )
    for own in [v.me] if v.me else v.everyone.values():
        _section(f"Behind the shield of {name(own.faction)}", shield(own))
    _section("Top of each pile", ((pile_name(pile), named(cards[:5])) for pile, cards in v.pile_order.items() if cards))
    prompts(v, options)
    say(dim(f"\nProof of the past, to keep: {v.link}"))


def prompts(v: SeatView, options: Mapping[str, Options]) -> None:
    for prompt in v.prompts:
        if prompt.blocking and v.seat:
            heading(f"Asked: {inert(prompt.text)}  " + dim(prompt.rule))
            stand = options[prompt.id]
            rows = [(f.label, f"{chosen(f, stand.answer[f.name], v.seat)} (no choice)") for f in stand.fields]
            columns((), rows + ([(stand.next.label, offered(stand.next, v.seat))] if stand.next else []), indent="  ")
    _section("At any time", ((prompt.text, prompt.rule) for prompt in v.prompts if not prompt.blocking))


def shield(own: OwnView) -> Iterator[tuple[str, str]]:
    yield "Spice", str(own.spice)
    yield "Hand", named(own.hand)
    yield "Face Dancers" if own.faction == "tleilaxu" else "Traitors", named(own.traitors)
    if own.pledge or own.ally_pledge:
        yield "Pledges", f"{own.pledge} to the ally, {own.ally_pledge} from it"
    if own.prediction:
        yield "Prediction", f"{name(own.prediction[0])} on turn {own.prediction[1]}"
    for learned in own.learned:
        what = f"{name(learned['about'])}, {plain(learned['what'])}"
        yield f"Seen on turn {learned['turn']}", f"{what}: {named(learned['items'])}"
    for offer in own.offers:
        yield "Offer", f"{name(offer['by'])} to {name(offer['to'])}: {name(offer['item'])}"
    for token, zone in own.terror.items():
        if zone not in (SUPPLY, PENDING, REMOVED):
            yield "Terror", f"{name(token)} in {name(zone)}"
    if own.no_field is not None:
        yield "No-Field token", str(own.no_field)
    if own.cache:
        yield "Cache", named(own.cache)
    if own.orders:
        yield "Standing orders", plain(", ".join(f"{kind}: {order['choice']}" for kind, order in own.orders.items()))


def _standing(v: SeatView) -> str:
    if v.ending:
        return inert(v.ending.text)
    if v.in_window:
        return "A response window is open."
    return f"Waiting for {seats(v.waiting_for)}." if v.waiting_for else ""


def _section(title: str, rows: Iterable[tuple[str, str]]) -> None:
    if rows := list(rows):
        heading(inert(title))
        columns((), rows, indent="  ")


def _factions(v: SeatView) -> None:
    heading("Factions, in storm order")
    rows = []
    for faction in v.storm_order:
        seen = v.factions[faction]
        dead = [leader for leader, disc in v.leaders.items() if disc.dead and disc.holder == faction]
        ally = name(seen.ally) if seen.ally else NOTHING
        rows.append((name(faction), ally, troops(faction, seen.reserves), troops(faction, seen.tanks), named(dead)))
    columns(("Faction", "Ally", "Reserves", "Tanks", "Dead leaders"), rows, indent="  ")


def _board(v: SeatView) -> Iterator[tuple[str, str]]:
    here: dict[str, list[str]] = {}
    for faction, seen in v.factions.items():
        for location, heap in seen.forces.items():
            stack = troops(faction, heap, territory_of(location) in seen.advisors)
            here.setdefault(name(location), []).append(f"{name(faction)} {stack}")
    things = [
        *((location, f"{amount} spice") for location, amount in v.spice.items()),
        *((zone, f"the {name(token)} Ambassador") for token, zone in v.ambassadors.items()),
        *((zone, "a Terror token") for zone in (v.terror.placed if v.terror else ())),
        *((place.within, f"the {place.name}") for place in v.places if place.within),
        (v.aftermath or "", "the Atomics Aftermath"),
    ]
    for place, thing in things:
        if territory_of(place) in atlas_with(*v.places).places:
            here.setdefault(name(place), []).append(thing)
    if v.storm:
        yield "The storm", f"sector {v.storm}" + ", and the Shield Wall is down" * v.shield_wall_destroyed
    yield from ((place, "; ".join(found)) for place, found in sorted(here.items()))


def _table(v: SeatView) -> Iterator[tuple[str, str]]:
    if lot := v.lot:
        bid = f"{name(lot.high_bidder)} bid {lot.high_bid}" if lot.high_bidder else "no bid yet"
        yield "On sale", f"{name(lot.card) if lot.card else 'a card, face down'}; {bid}"
        if lot.seller:
            yield "Seller", name(lot.seller) + (f", who say “{lot.claim}”" if lot.claim else "")
    for side in v.battle.sides if v.battle else ():
        state = "plan sealed" if side.sealed else "no plan yet"
        seen_plan = side.plan and plan(msgspec.to_builtins(side.plan), side.plan.dial is None)
        yield f"Battle: {name(side.lead)}", seen_plan or state
    for faction, seen in v.factions.items():
        shown = [
            *([] if seen.cards is None else [f"{seen.cards} of {seen.hand_limit} cards"]),
            *map(name, seen.tech_tokens),
            *(f"{amount} spice waiting ({purse})" for purse, amount in seen.waiting_spice.items()),
            *(f"{name(card)} revealed" for card in seen.revealed_traitors),
        ]
        if shown:
            yield name(faction), listed(shown)
    for leader, disc in v.leaders.items():
        if disc.holder and (disc.captive or disc.ghola) and not disc.dead:
            yield name(leader), f"{'captive' if disc.captive else 'ghola'} of {name(disc.holder)}"
    if supply := [token for token, zone in v.ambassadors.items() if zone == "supply"]:
        yield "Ambassadors in supply", named(supply)
    if v.inflation:
        yield "Inflation", plain(v.inflation)
    for id, deal in v.deals.items():
        yield name(id), f"{name(deal['by'])} and {name(deal['to'])}: “{deal['terms']}”"
