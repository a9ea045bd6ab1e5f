"""Nexus cards."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from kanly.domain.components.factions import ECAZ, EMPEROR, HARKONNEN
from kanly.domain.components.homeworlds import SALUSA_SECUNDUS
from kanly.domain.modules.factions.duke_vidal import OUT_OF_REACH, STAYS
from kanly.domain.modules.nexus_cards import NEXUS
from kanly.domain.modules.nexus_cards.battle_results import TRAITOR_OWED
from kanly.domain.modules.nexus_cards.deck import NEXUS_DECK, NexusCards
from kanly.domain.modules.nexus_cards.playing import NEXUS_CARD, NexusWindow
from kanly.domain.position import TURN, Position
from kanly.infra.staging import Staging
from scripts.lib.recorded.chance import FIRST_ORDERS
from scripts.lib.recorded.driver import DECLINING
from scripts.lib.recorded.moves import Action, Json, Move, amends, answering, any_time, top_has, verb
from scripts.lib.recorded.positions import ORDERED, describes, lays_out
from scripts.lib.recorded.rulings import Situation, departs_from

FIRST_ORDERS[NEXUS_DECK] = lambda position: position.get("nexus_deck") or []
ORDERED.add("nexus_deck")
DECLINING["draw_nexus_card"] = lambda p, seat: {"action": "keep" if seat in NexusCards.of(p).held else "decline"}

FIELDS = ("card", "faction", "territory", "territories")
ANY_TIME = {"renew_face_dancers", "random_discard", "exchange_one_traitor", "return_terror_token", "ask_about_traitors"}
# These have a window too, for when no decision is left to interrupt.
ANY_TIME_OR_WINDOW = {"take_duke_vidal", "flip_advisors", "send_ally_home"}
# Windows that open again and again, so that the play has to wait for what is listed before it.
ANSWERS = {
    "stop_rides",
    "stop_fremen_range",
    "stop_technology",
    "take_shipment_payment",
    "emperor_pays",
    "free_card",
    "divert_sale",
    "stop_cache_purchase",
    "replace_bought_card",
    "second_shipment",
}


def _in_its_window(a: Action, **fields: object) -> Move:
    def is_open(p: Position) -> bool:
        return isinstance(window := p.stack[-1], NexusWindow) and window.use.id == a["nexus"]

    return Move(a.seat, NEXUS_CARD, {"action": "play"} | fields, is_open, reaction=a["nexus"] in ANSWERS)


@verb("draw_nexus")
def draw_nexus(a: Action) -> Iterator[Move]:
    again = any((each["do"], each.get("seat")) == (a.verb, a.seat) for each in a.earlier)
    yield Move(a.seat, "confirm_nexus_card" if again else "draw_nexus_card", {"action": "draw"})


@verb("play_nexus")
def play_nexus(a: Action) -> Iterator[Move]:
    use, fields = a["nexus"], {name: a[name] for name in FIELDS if name in a}
    if use in ANY_TIME:
        yield any_time(a, use, **fields)
    elif use in ANY_TIME_OR_WINDOW:
        yield replace(any_time(a, use, **fields), otherwise=_in_its_window(a, **fields), patient=True)
    else:
        yield _in_its_window(a, **fields)
    if "returned" in a:
        yield Move(a.seat, "return_traitors", {"cards": a["returned"]})


@amends("nexus")
def by_nexus_card(a: Action, moves: list[Move]) -> None:
    use = a["nexus"]
    if a.verb in ("prescience", "voice", "replace_card", "keep_card"):
        moves[:] = [_in_its_window(a, **{name: a[name] for name in ("element", "command", "card") if name in a})]
    elif use == "second_shipment":
        moves[:] = [_in_its_window(a), *answering(moves, "shipment")]
    elif use == "distant_ride":
        moves[:] = [_in_its_window(a), replace(moves[0], fits=top_has())]
    elif use == "any_worthless_effect":
        moves[0].add(substitute=True, discard=a["card"])
    elif use == "terror_anywhere":
        moves[0].add(terror_anywhere=True)
    elif use == "two_no_fields":
        for move in answering(moves, "shipment"):
            move.add(action=use, revealed_token=a.get("revealed_no_field", 0))
    elif use in ("extra_revivals", "cheap_revival"):
        for move in moves:
            move.change(lambda p, values: {k: v for k, v in values.items() if k != "more"} | {"action": use})
    elif a.verb != "play_nexus":
        for move in answering(moves, "shipment", "revive"):
            move.add(action=use)


@lays_out
def deal(staging: Staging, position: Json) -> None:
    p = staging.p
    if NEXUS not in p.rules.modules:
        return
    cards, sheets = NexusCards.to_change(p), position["factions"]
    p.piles[NEXUS_DECK], cards.discards = list(position.get("nexus_deck", ())), tuple(position.get("nexus_discard", ()))
    cards.held = {faction: sheet["nexus_card"] for faction, sheet in sheets.items() if "nexus_card" in sheet}
    if sheets.get(HARKONNEN, {}).get("traitor_owed"):
        p.effects[f"{TRAITOR_OWED}/{HARKONNEN}/"] = TURN
    if position.get("duke_vidal_is") == "nexus":
        p.effects |= {f"{STAYS}/{ECAZ}/": TURN, f"{OUT_OF_REACH}//": TURN}


@describes
def cards_held(p: Position, position: Json) -> None:
    cards = NexusCards.of(p)
    position |= {"nexus_deck": list(p.piles.get(NEXUS_DECK, ())), "nexus_discard": cards.discards}
    for faction, card in cards.held.items():
        position["factions"][faction]["nexus_card"] = card
    if p.phase != "mentat_pause" and any(effect.startswith(f"{TRAITOR_OWED}/") for effect in p.effects):
        position["factions"][HARKONNEN]["traitor_owed"] = True


@departs_from("NXC-58")
def five_as_one_from_no_world(s: Situation) -> bool:
    """There an Emperor with two worlds pays, and nothing lands."""
    by_card = [a for a in s.all("ship") if a.get("nexus") == "five_as_one" and a.seat == EMPEROR]
    return SALUSA_SECUNDUS in s.before.get("homeworlds", ()) and any("worlds" not in a for a in by_card)
