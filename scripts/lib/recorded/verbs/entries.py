"""What an entry sets off: Intrusion, accompaniment, Ambassadors and Terror."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from kanly.domain.components.board import POLAR_SINK
from kanly.domain.components.factions import (
    BENE_GESSERIT,
    ECAZ,
    MORITANI,
)
from kanly.domain.position import Position
from scripts.lib.recorded.moves import (
    Action,
    Json,
    Move,
    counts,
    top_has,
    use,
    verb,
)
from scripts.lib.recorded.verbs.revival import free_revival
from scripts.lib.recorded.verbs.shipment_movement import relocation, taking_up_arms


def _at_entry(a: Action) -> Callable[[Position], bool]:
    return top_has(territory=a["territory"], entrant=a["entrant"])


@verb("flip_to_advisors")
def flip_to_advisors(a: Action) -> Iterator[Move]:
    yield replace(use(a, "intrusion"), fits=top_has(territory=a["territory"]))


@verb("accompany")
def accompany(a: Action) -> Iterator[Move]:
    fits = top_has() if a["to"] == POLAR_SINK else top_has(shipped_to=a["to"])
    yield Move(BENE_GESSERIT, "accompany", {"action": "use", "to": a["to"]}, fits, reaction=True)


@verb("place_ambassador", "place_terror")
def place_token(a: Action) -> Iterator[Move]:
    yield use(a, token=a["token"], territory=a["territory"])


@verb("decline_ambassador")
def decline_ambassador(a: Action) -> Iterator[Move]:
    yield Move(a.seat, "ambassador", {"action": "leave"}, _at_entry(a))


@verb("trigger_ambassador")
def trigger_ambassador(a: Action) -> Iterator[Move]:
    seat, effect = a["beneficiary"], a.get("copy") or a["token"]
    yield Move(ECAZ, "ambassador", {"action": "trigger" if seat == ECAZ else "trigger_for_ally"}, _at_entry(a))
    if a.get("copy"):
        yield Move(seat, "copy_ambassador", {"effect": effect})
    if effect == "choam" and a.get("discard"):
        yield Move(seat, "choam_ambassador", {"discard": a["discard"]})
    elif effect == "ixians" and a.get("discard"):
        yield Move(seat, "ixian_ambassador", {"discard": a["discard"][0]})
    elif effect == "guild" and (a.get("ordinary") or a.get("elite")):
        yield Move(seat, "guild_ambassador", {"action": "ship", "to": a["to"], "forces": {"reserves": counts(a)}})
    elif effect == "fremen" and a.get("from"):
        yield relocation(a, seat, "fremen_ambassador")
        yield from taking_up_arms(a)
    elif effect == "tleilaxu":
        nothing = not (a.get("leader") or any(counts(a).values()))
        yield Move(seat, "tleilaxu_ambassador", free_revival(a), optional=nothing)
    elif effect == "ecaz" and a.get("choice"):
        fact = {"type": "alliance_offered" if a["choice"] == "alliance" else "duke_changed_hands", "rule": "AMB-20"}
        yield Move(seat, "ecaz_ambassador", {"action": a["choice"]}, optional=True, fact=fact)
        if a.get("lend_duke_vidal"):
            yield Move(ECAZ, "lend_duke", {"action": "lend"}, optional=True)


@verb("decline_terror", "offer_alliance")
def keep_terror_hidden(a: Action) -> Iterator[Move]:
    move = Move(a.seat, "terror", {"action": "pass" if a.verb == "decline_terror" else a.verb}, _at_entry(a))
    # Of a stack, the offer concerns the token that a refusal then reveals.
    revealed = [each["token"] for each in a.later[:3] if each["do"] == "reveal_terror"]
    move.if_asked["token"] = lambda field: a.get("token") or [*revealed, field.default()][0]
    yield move


@verb("accept_alliance", "refuse_alliance")
def answer_offer(a: Action) -> Iterator[Move]:
    yield Move(a.seat, "alliance_offer", {"action": a.verb.removesuffix("_alliance")})


def terror_revealed(a: Json) -> Json:
    return {"type": "terror_revealed", "territory": a["territory"], "entrant": a["entrant"]}


@verb("reveal_terror")
def reveal_terror(a: Action) -> Iterator[Move]:
    fact = terror_revealed(a) | {"token": a["token"]}
    reveal = Move(MORITANI, "terror", {"action": "reveal"}, _at_entry(a), optional=True, fact=fact)
    yield reveal.add_if_asked(token=a["token"])
    if a["token"] == "robbery":
        yield Move(MORITANI, "robbery", {"action": a["choice"]})
    elif a.get("give"):
        yield Move(MORITANI, "sabotage", {"card": a["give"]})
    elif a["token"] == "sneak_attack" and a.get("ordinary"):
        attack = Move(MORITANI, "sneak_attack", {"forces": {"reserves": counts(a)}})
        attack.if_asked["to"] = lambda field: a.get("to") or field.default()
        yield attack
