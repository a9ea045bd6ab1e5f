"""Sentences for spice, cards, forces and leaders changing places."""

from __future__ import annotations

from kanly.domain.components.factions import FACTIONS
from kanly.domain.components.names import name
from kanly.domain.rules.windows import WINDOWS
from kanly.projections.declare import (
    DEATHS,
    LOTS,
    PILES,
    PLAYS,
    REASONS,
    SIGHTS,
    SOURCES,
    TRAITOR_USES,
    Line,
    Shown,
    minor,
    tell,
)
from kanly.projections.phrases import count, forces, places, plain
from kanly.projections.words import fill, listed, word

REASONS.add(
    setup="to start with",
    ally_share="as an ally's share",
    treachery_card="for a treachery card",
    card_sold="for the card they sold",
    shipment="for the shipment",
    revival="for revival",
    battle_support="to support their forces",
    bounty="for the leaders killed",
    stronghold_income="from a stronghold",
    charity="in charity",
    bribe="as a bribe",
    bribes="in bribes",
    gift="as a gift",
    special_karama="by their special Karama",
)
SOURCES.add(special_karama="by their special Karama")
LOTS.add(
    circles="the player circles",
    discard="the card to discard",
    factions="the factions",
    hand="cards from a hand",
    leader="a leader",
    traitor="a traitor card",
)
PILES.add(
    deck="the deck",
    discard="the discards",
    row="the auction row",
    removed="the removed cards",
    traitor_deck="the traitor deck",
    traitors_aside="the traitors set aside",
    spice_deck="the spice deck",
    spice_a="spice pile A",
    spice_b="spice pile B",
    spice_aside="the spice cards set aside",
)
SIGHTS.add(cards="the hand of {about}", some_cards="cards of {about}", traitors="a traitor card of {about}")
TRAITOR_USES.add(traitor="{faction} reveal {card} as their traitor.")
DEATHS.add(
    battle="in battle",
    storm="to the storm",
    worm="to the worm",
    explosion="in the explosion",
    shared_with_ally="for staying with their ally",
)


def _spice(e: Shown) -> str:
    payer, payee, amount, reason = e["payer"], e["payee"], e["amount"], e["reason"]
    if ":" in payee:
        return f"{amount} spice blows in {name(payee)}."
    if ":" in payer:
        return (
            f"{amount} spice in {name(payer)} is lost {DEATHS.get(reason, f'to {name(reason)}')}."
            if payee == "bank"
            else f"{name(payee)} collect {amount} spice in {name(payer)}."
        )
    income = reason in WINDOWS and payer == "bank"
    if (payer, reason) == ("bank", "ambassador"):
        return f"{name(payee)} receive {amount} spice from the Ambassador."
    why = REASONS.get(reason) or (f"as {word('window', reason)}" if income else f"for {name(reason)}")
    taker, waits, _ = payee.partition("/")
    later = ", to be collected in the Mentat Pause" if waits else ""
    if payee == "bank" and "/" in payer:
        return f"{amount} of the spice that waits for {name(payer.partition('/')[0])} goes {why}."
    if payer not in FACTIONS:
        return f"{name(taker)} receive {amount} spice {why}{later}."
    return f"{name(payer)} pay {'' if payee == 'bank' else name(taker) + ' '}{amount} spice {why}{later}."


def _card_moved(e: Shown) -> str:
    card, source, to = name(e["card"]) if "card" in e else "a card", e["source"], e["to"]
    if source in FACTIONS:
        return (
            f"{name(source)} put {card} in {PILES[to]}."
            if to in PILES
            else f"{name(source)} pass {card} to {name(to)}."
        )
    if to in FACTIONS:
        return f"{name(to)} {'draw' if source == 'deck' else 'take'} {card} from {PILES[source]}."
    return f"{card} goes from {PILES[source]} to {PILES[to]}."


def _lots(e: Shown) -> str:
    what = LOTS.get(e["purpose"]) or plain(e["purpose"])
    return f"Lots are drawn for {what}, in this order: {word('order', [each for each in e['order'] if each])}."


def _traitors(e: Shown) -> str:
    cards = word("cards", e["cards"]) if "cards" in e else "Face Dancers" if e["rule"][:3] == "FD-" else "traitor cards"
    if e["to"] in FACTIONS:
        return f"{name(e['to'])} draw {cards}{' from the traitor deck' if 'cards' in e else ''}."
    return f"{name(e['source'])} return {cards} to the traitor deck."


def _source(e: Shown) -> str:
    return f" {SOURCES[e['cause']]}" if e["cause"] in SOURCES else ""


def _transfer(verb: str, origin: bool = True) -> Line:
    def line(e: Shown) -> str:
        what = forces(e["faction"], e["taken"], e["stance"] != "fighters")
        start = (
            f" from {places(e['taken'])}" if origin and not {"reserves", "no_field_supply"} & set(e["taken"]) else ""
        )
        to = "" if e["type"] == "forces_revived" else f" {'in' if verb == 'place' else 'to'} {places({e['to']: 0})}"
        return f"{name(e['faction'])} {verb} {what}{start}{to}{_source(e)}."

    return line


def _death(cause: str) -> str:
    return DEATHS.get(cause) or f"to {name(cause)}"


def _shown(e: Shown) -> str:
    who, about = listed(name(seat) for seat in e["to"] if seat != e["about"]), e["about"]
    thing = PILES[about] if about in PILES and e["what"] == "cards" else SIGHTS[e["what"]].format(about=name(about))
    return f"{who} see {thing}" + (f": {word('items', e['items'])}." if "items" in e else ".")


def _revived(e: Shown) -> str:
    leader = name(e["leader"]) if "leader" in e else "a leader"
    return f"{name(e['faction'])} revive {leader}{_source(e)}." + (" He is set aside." if e["set_aside"] else "")


def _allowance(e: Shown) -> str:
    used = [f"{count(e['forces'], 'force')} ({e['free']} free)"] * bool(e["forces"]) + ["a leader"] * e["leaders"]
    used += [f"{e['extra']} more that their ally pays for"] * bool(e["extra"])
    return f"{name(e['faction'])} use this turn's revival for {listed(used)}."


tell("spice_paid", _spice)
tell("spice_paid_unseen", _spice)
tell("card_dealt", _card_moved)
tell("card_taken", _card_moved, reveals=True)
tell("card_returned", _card_moved)
tell("card_played", lambda e: fill(PLAYS.get(e["card"], "{source} play {card}."), e), reveals=True)
tell(
    "card_discarded",
    lambda e: fill("{card} leaves the game." if e["to"] == "removed" else "{source} discard {card}.", e),
    reveals=True,
)
tell(
    "pile_shuffled",
    lambda e: f"{PILES[e['purpose']]} {'are' if e['purpose'] == 'discard' else 'is'} shuffled.",
    shows=("order",),
)
tell("lots_drawn", _lots, shows=("order",))
tell("traitors_dealt", _traitors)
tell("traitor_set_aside", "The traitor card of {cards} is set aside face up.", reveals=True)
tell("traitor_revealed", lambda e: fill(TRAITOR_USES[e["use"]], e), reveals=True)
tell("shown", _shown, shows=("items",))
tell("forces_placed", _transfer("place"))
tell("forces_shipped", _transfer("ship"))
tell("forces_moved", _transfer("move"))
tell("forces_withdrawn", _transfer("withdraw"))
tell("forces_revived", _transfer("revive", origin=False))
tell(
    "forces_killed",
    lambda e: (
        f"{name(e['faction'])} lose {forces(e['faction'], e['taken'])} in {places(e['taken'])} {_death(e['cause'])}."
    ),
)
tell("leader_killed", lambda e: f"{name(e['faction'])} lose {name(e['leader'])} {_death(e['cause'])}.")
tell("leader_revived", _revived)
tell("leader_revived_unseen", _revived)
tell("allowance_used", _allowance)
tell("death_made_known", "{leader} is already in the Tanks, having been executed.", reveals=True)
minor("allowance_used", "pile_shuffled", "traitor_set_aside")
