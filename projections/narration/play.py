"""Sentences for the course of a turn, and for powers and tokens."""

from __future__ import annotations

from kanly.domain.components.names import name
from kanly.domain.modules.cards.truthtrance import Query
from kanly.domain.rules.karama import advantage_named
from kanly.projections.narration.phrases import Line, Shown, by_value, count, either, if_seen, plain
from kanly.projections.words import fill, listed, word

PHASES = {"charity": "CHOAM Charity", "shipment_movement": "Shipment and Movement", "collection": "Spice Collection"}
DECLINED = {
    "shipment": "make no shipment",
    "move": "make no move",
    "worm_ride": "do not ride the worm",
    "ambassador": "leave the Ambassador where it is",
    "terror": "leave the Terror token face down",
    "guild_ambassador": "ship nothing",
    "tleilaxu_ambassador": "revive nothing",
    "choam_ambassador": "discard nothing",
    "sneak_attack": "send nobody",
    "sabotage_gift": "give no card",
    "assassinate": "assassinate nobody",
    "declare_battle": "leave their advisors as they are",
    "face_dancer": "reveal no Face Dancer",
    "lend_duke": "do not lend Duke Vidal",
    "extortion": "do not pay",
    "turn_order": "keep to the storm order for now",
    "accompany": "send no free force",
    "place_ambassador": "place no more Ambassadors",
    "place_terror": "place no Terror token",
}
EFFECTS = {
    "special_karama_spent": "{faction} have spent their special Karama.",
    "karama_barred": "{faction} may play no Karama this phase.",
    "charity_claimed": "{faction} claim charity.",
    "recruits": "Every free revival rate is doubled this turn, and the limit is 7.",
    "long_flight": "{faction} may move one group three territories.",
    "two_groups": "{faction} may move two different groups.",
    "withdrew": "The undialed forces of {faction} withdraw.",
    "goes_first": "{faction} will go first.",
    "goes_last": "{faction} will go last.",
    "tech_token_triggered": "The {detail} token will pay at the end of this phase.",
    "duke_on_loan": "{faction} have Duke Vidal for this turn only.",
    "truce": "{faction} may stay with their new ally in {detail} this turn.",
    "assassination_used": "Moritani may not assassinate a leader of {faction} again.",
    "assassination_card": "Moritani will replace the card of {detail} in the Mentat Pause.",
    "assassination_forfeited": "By calling a traitor, Moritani give up Assassinate Leaders.",
    "technology_used": "Ixians swap the card on sale.",
    "revival_limit_raised": "{faction} may revive 5 forces this turn.",
    "free_revival_earned": "The free revival of {faction} earns the Tleilaxu 1 spice, once this turn.",
    "revival_barred": "{faction} may revive nothing more this phase.",
    "inflation_placed": "CHOAM place the Inflation token.",
    "inflation_flipped": "The Inflation token flips.",
    "card_swap": "CHOAM and their ally swap a card.",
    "baliset": "{faction} may not move into {detail} this phase.",
    "jubba_cloak": "The forces of {faction} in {detail} are safe from this storm.",
    "kulon": "{faction} move one territory further this turn.",
    "la_la_la": "{faction} get no free revival this phase.",
}


def _declined(e: Shown) -> str:
    return f"{name(e['faction'])} {DECLINED.get(e['what']) or 'forgo ' + word('window', e['what'])}."


def _effect(e: Shown) -> str:
    if e["effect"].startswith("cancelled_"):
        return f"The cancellation holds for {name(e['faction'])} until the end of the {e['until']}."
    return fill(EFFECTS[e["effect"]], e)


def _question(e: Shown) -> str:
    return f"{name(e['faction'])} ask {name(e['to'])} under Truthtrance: {Query(**e['query']).in_words()}"


def _amounts(amounts: dict[str, int]) -> str:
    return listed(f"{name(faction)} {amount}" for faction, amount in amounts.items())


def _distance(e: Shown) -> str:
    source = {"dials": f"The dials ({_amounts(e['dials'])}) give", "card": "The storm card gives"}
    return f"{source.get(e['by'], 'Weather Control sets')} the storm {count(e['distance'], 'sector')}."


def _lot(e: Shown) -> str:
    card = name(e["card"]) if e.get("card") else "a card"
    style = {"once_around": ", Once Around", "silent": ", by Silent bids"}.get(e["style"], "")
    return f"{name(e['seller'])} put {card} up for sale{style}." if e["seller"] else "The next card is up for sale."


def _bid(e: Shown) -> str:
    how = (
        " (by Karama if it wins)"
        if e.get("karama")
        else f" ({e['ally_pays']} from their ally)"
        if e.get("ally_pays")
        else ""
    )
    return f"{name(e['faction'])} bid {e['amount']}{how}." if "amount" in e else f"{name(e['faction'])} seal a bid."


def _lot_closed(e: Shown) -> str:
    sold = "{buyer} take the card with a Karama." if e["by_karama"] else "{buyer} buy the card for {price}."
    return fill(sold if e["buyer"] else "Nobody buys the card.", e)


def _terror_moved(e: Shown) -> str:
    token = name(e["token"]) if "token" in e else "a Terror token"
    if e["source"] == "supply":
        return f"Moritani place {token} face down in {name(e['to'])}."
    return (
        f"Moritani move {token} from {name(e['source'])} to {'their supply' if e['to'] == 'supply' else name(e['to'])}."
    )


def _spice_card(e: Shown) -> str:
    if e["source"] == "spice_aside":
        return fill("Sandtrout stops this worm." if e["card"] == "sandtrout" else "{card} goes back in the deck.", e)
    return fill("{card} is turned and set aside." if e["to"] == "spice_aside" else "The spice card is {card}.", e)


def _won(e: Shown) -> str:
    how = {
        "strongholds": "by holding enough strongholds",
        "prediction": "by their prediction",
        "fremen_special": "for having kept Dune from the others",
        "most_strongholds": "by holding the most strongholds at the end",
    }.get(e["by"], "as nobody has won in time")
    return f"{word('winners', e['winners'])} win {how}."


LINES: dict[str, Line] = {
    "faction_seated": "{faction} sit at the circle in sector {circle}.",
    "box_opened": "The cards and leaders are laid out.",
    "prediction_made": if_seen(
        "winner", "{faction} predict that {winner} will win on turn {turn}.", "{faction} make their prediction."
    ),
    "turn_began": "Turn {turn} begins.",
    "phase_began": lambda e: f"{PHASES.get(e['phase']) or name(e['phase'])} begins.",
    "declined": _declined,
    "effect_began": _effect,
    "advantage_declared": lambda e: advantage_named(e["advantage"]).declared_by(e["faction"]),
    "advantage_cancelled": "With a Karama, {by} deny {faction} {advantage}.",
    "use_barred": "{faction} may not try that again with {subject} this phase.",
    "hand_audited": lambda e: f"The Auditor is shown {count(e['count'], 'card')} of {name(e['faction'])}.",
    "karama_tried": by_value(
        "use",
        cancel="{faction} show {card} to cancel it.",
        ship="{faction} show {card} to halve the shipment.",
        buy="{faction} show {card} to take the card.",
        special="{faction} show {card} for their special power.",
    ),
    "truthtrance_asked": _question,
    "truthtrance_answered": lambda e: (
        f"{name(e['faction'])} answer: {plain(e['answer'])}." + (" That binds them this turn." if e["binds"] else "")
    ),
    "truthtrance_taken_back": "{faction} take their Truthtrance back.",
    "storm_dialed": if_seen("dial", "{faction} dial {dial} for the storm.", "{faction} seal their storm dial."),
    "storm_distance_set": _distance,
    "storm_moved": lambda e: f"The storm is in sector {e['sector']}, and {name(e['order'][0])} are first player.",
    "storm_card_drawn": if_seen("sectors", "The next storm card is a {sectors}.", "The next storm card is drawn."),
    "shield_wall_destroyed": "The Shield Wall falls: Arrakeen, Carthag and the Imperial Basin lie open to the storm.",
    "stronghold_pointed": "The Hidden Mobile Stronghold points at {location}.",
    "spice_card_turned": _spice_card,
    "worm_appeared": "Shai-Hulud appears in {territory}.",
    "blow_smothered": "No spice blows in {location}: it is in the storm.",
    "nexus_began": "A Nexus begins.",
    "nexus_left": "{faction} are done with the Nexus.",
    "inflation_set": either("side", "Inflation shows {side}.", "The Inflation token leaves the game."),
    "hands_declared": lambda e: f"Cards in hand: {_amounts(e['sizes'])}.",
    "cache_lot_announced": lambda e: f"Richese will sell their lot {e['when']}.",
    "cache_card_shown": "Richese show {card} from their cache.",
    "black_market_claim_made": lambda e: f"Richese say of their card: “{e['claim']}”",
    "lot_opened": _lot,
    "lot_seen": if_seen("card", "{faction} see that the card is {card}.", "{faction} look at the card."),
    "bid_placed": _bid,
    "bid_sealed": _bid,
    "bid_passed": "{faction} pass.",
    "bids_opened": lambda e: f"The bids are {_amounts(e['bids'])}.",
    "lot_reopened": "{faction} can no longer take the card, so it is auctioned afresh.",
    "lot_closed": _lot_closed,
    "revival_finished": "{faction} are done reviving.",
    "shipment_stopped": lambda e: fill(
        "{by} stop the Ambassador's shipment; {faction} lose nothing else."
        if e["source"] == "guild_ambassador"
        else "{by} stop the shipment of {faction}, who keep their forces and spice.",
        e,
    ),
    "arrival_recorded": either("advisors", "{entrant} have entered {to} as advisors.", "{entrant} have entered {to}."),
    "spice_split": lambda e: f"The spice of {name(e['territory'])} is shared: {_amounts(e['shares'])}.",
    "control_counted": lambda e: (
        f"{listed((f'{name(by)} hold {name(each)}' for each, by in e['control'].items()), 'No stronghold is held')}."
    ),
    "game_won": _won,
    "ambassadors_drawn": "Ecaz draw the Ambassadors {supply}.",
    "ambassador_placed": "Ecaz place the {token} Ambassador in {territory}.",
    "ambassador_returned": "The {token} Ambassador returns from {territory} to Ecaz's supply.",
    "ambassador_triggered": lambda e: (
        fill("Ecaz trigger the {token} Ambassador as {entrant} enter {territory}", e)
        + ("." if e["beneficiary"] == "ecaz" else f", for their ally {name(e['beneficiary'])}.")
    ),
    "ambassador_copied": "{beneficiary} copy the effect of the {effect} Ambassador.",
    "ambassador_had_no_effect": lambda e: fill(
        "{beneficiary} get no card." if e["effect"] == "richese" else "The {effect} Ambassador has no effect.", e
    ),
    "ambassador_finished": "The {token} Ambassador is finished.",
    "terror_supplied": "Moritani take their six Terror tokens.",
    "terror_moved": _terror_moved,
    "terror_revealed": "Moritani reveal {token} in {territory} against {entrant}.",
    "terror_had_no_effect": "{token} has no effect.",
    "terror_token_settled": by_value(
        "to",
        pending="The {token} token waits for the Mentat Pause.",
        supply="The {token} token returns to Moritani's supply.",
        removed="The {token} token leaves the game.",
    ),
    "aftermath_left": "The Atomics Aftermath lies on {territory}: nobody may ship there again.",
}
