"""Sentences for spice, cards, forces and leaders changing places."""

from __future__ import annotations

from kanly.domain.components.factions import FACTIONS
from kanly.domain.components.names import name
from kanly.domain.rules.windows import WINDOWS
from kanly.projections.narration.phrases import PILES, Line, Shown, count, either, forces, if_seen, places, plain
from kanly.projections.words import fill, listed, word

REASONS = {
    "setup": "to start with",
    "ally_share": "as an ally's share",
    "treachery_card": "for a treachery card",
    "card_sold": "for the card they sold",
    "shipment": "for the shipment",
    "revival": "for revival",
    "early_revival": "for an early revival",
    "battle_support": "to support their forces",
    "bounty": "for the leaders killed",
    "stronghold_income": "from a stronghold",
    "charity": "in charity",
    "bribe": "as a bribe",
    "bribes": "in bribes",
    "gift": "as a gift",
    "ambassador": "for the Ambassador",
    "execution": "for the execution",
    "audit": "to stop the audit",
    "worthless_card": "for a Worthless card",
    "surplus_card": "for a card they hold twice",
    "special_karama": "by their special Karama",
}
SOURCES = {
    "guild_ambassador": " by the Guild Ambassador",
    "fremen_ambassador": " by the Fremen Ambassador",
    "tleilaxu_ambassador": " by the Tleilaxu Ambassador",
    "worm_ride": " on the worm",
    "accompaniment": " to accompany the shipment",
    "sneak_attack": " in a Sneak Attack",
    "tleilaxu_ghola": " by Tleilaxu Ghola",
    "special_karama": " by their special Karama",
    "face_dancer": " as the Face Dancer is revealed",
    "substitution": " in exchange for suboids",
    "trip_to_gamont": " on a Trip to Gamont",
    "harass_and_withdraw": " by Harass and Withdraw",
}
LOTS = {
    "ambassadors": "the Ambassadors",
    "circles": "the player circles",
    "discard": "the card to discard",
    "factions": "the factions",
    "hand": "cards from a hand",
    "leader": "a leader",
    "loyalty": "Ecaz's loyal leader",
    "storm_card": "the storm card",
    "tech_tokens": "the tech tokens",
    "traitor": "a traitor card",
}
# These stay in hand until their effect is over.
SPENT_AFTERWARDS = ("truthtrance", "nullentropy_box")
DEATHS = {
    "battle": "in battle",
    "storm": "to the storm",
    "worm": "to the worm",
    "explosion": "in the explosion",
    "shared_with_ally": "for staying with their ally",
    "substitution": "in place of cyborgs",
    "face_dancer": "as a Face Dancer",
}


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


def _transfer(verb: str, origin: bool = True) -> Line:
    def line(e: Shown) -> str:
        what = forces(e["faction"], e["taken"], e["stance"] != "fighters")
        start = (
            f" from {places(e['taken'])}" if origin and not {"reserves", "no_field_supply"} & set(e["taken"]) else ""
        )
        to = "" if e["type"] == "forces_revived" else f" {'in' if verb == 'place' else 'to'} {places({e['to']: 0})}"
        return f"{name(e['faction'])} {verb} {what}{start}{to}{SOURCES.get(e['cause'], '')}."

    return line


def _death(cause: str) -> str:
    return DEATHS.get(cause) or f"to {name(cause)}"


def _shown(e: Shown) -> str:
    who, about = listed(name(seat) for seat in e["to"] if seat != e["about"]), e["about"]
    thing = {
        "cards": PILES.get(about) or f"the hand of {name(about)}",
        "some_cards": f"cards of {name(about)}",
        "traitors": f"a traitor card of {name(about)}",
        "spice_card": "the top spice card",
        "storm_card": "the next storm card",
        "no_field": "the value of the No-Field token",
    }[e["what"]]
    return f"{who} see {thing}" + (f": {word('items', e['items'])}." if "items" in e else ".")


def _revived(e: Shown) -> str:
    leader = name(e["leader"]) if "leader" in e else "a leader"
    return f"{name(e['faction'])} revive {leader}{SOURCES.get(e['cause'], '')}."


def _allowance(e: Shown) -> str:
    used = [f"{count(e['forces'], 'force')} ({e['free']} free)"] * bool(e["forces"]) + ["a leader"] * e["leaders"]
    used += [f"{e['extra']} more that their ally pays for"] * bool(e["extra"])
    return f"{name(e['faction'])} use this turn's revival for {listed(used)}."


LINES: dict[str, Line] = {
    "spice_paid": _spice,
    "spice_paid_unseen": _spice,
    "card_dealt": _card_moved,
    "card_taken": _card_moved,
    "card_returned": _card_moved,
    "card_buried": lambda e: (
        f"Ixians put {name(e['card']) if 'card' in e else 'a card'} {'under' if e['bottom'] else 'on top of'} the deck."
    ),
    "card_played": lambda e: fill(
        "{source} discard {card}." if e["card"] in SPENT_AFTERWARDS else "{source} play {card}.", e
    ),
    "card_discarded": lambda e: fill(
        "{card} leaves the game." if e["to"] == "removed" else "{source} discard {card}.", e
    ),
    "pile_shuffled": lambda e: f"{PILES[e['purpose']]} {'are' if e['purpose'] == 'discard' else 'is'} shuffled.",
    "lots_drawn": _lots,
    "traitors_dealt": _traitors,
    "traitor_set_aside": "The traitor card of {cards} is set aside face up.",
    "traitor_revealed": lambda e: fill(
        {
            "traitor": "{faction} reveal {card} as their traitor.",
            "assassination": "{faction} reveal the traitor card of {card}, to assassinate.",
            "face_dancer": "{faction} reveal {card} as a Face Dancer.",
        }[e["use"]],
        e,
    ),
    "shown": _shown,
    "forces_placed": _transfer("place"),
    "forces_shipped": _transfer("ship"),
    "forces_moved": _transfer("move"),
    "forces_withdrawn": _transfer("withdraw"),
    "forces_revived": _transfer("revive", origin=False),
    "forces_killed": lambda e: (
        f"{name(e['faction'])} lose {forces(e['faction'], e['taken'])} in {places(e['taken'])} {_death(e['cause'])}."
    ),
    "flipped": either(
        "advisors", "{faction} in {territory} become advisors.", "{faction} in {territory} become fighters."
    ),
    "leader_killed": lambda e: f"{name(e['faction'])} lose {name(e['leader'])} {_death(e['cause'])}.",
    "leader_revived": _revived,
    "leader_revived_unseen": _revived,
    "leader_captured": if_seen("leader", "Harkonnen capture {leader}.", "Harkonnen capture a leader of {faction}."),
    "captive_executed": if_seen("leader", "Harkonnen execute {leader}.", "Harkonnen execute their captive."),
    "captive_released": if_seen("leader", "Harkonnen release {leader}.", "Harkonnen release a leader of {faction}."),
    "duke_changed_hands": either("faction", "Duke Vidal goes to {faction}.", "Duke Vidal is set aside."),
    "leader_revival_opened": "With Duke Vidal, {faction} have five leaders in the Tanks, and may begin to revive them.",
    "allowance_used": _allowance,
    "tech_token_taken": "{faction} take the {token} token.",
    "no_field_chosen": if_seen("value", "{faction} choose the {value} No-Field.", "{faction} choose a No-Field token."),
    "no_field_lent": "{faction} use Richese's {value} No-Field token.",
    "no_field_revealed": lambda e: (
        f"The No-Field token in {name(e['location'])} is the {e['value']}: {forces(e['faction'], {'': e['forces']})}."
    ),
}
