"""Revival, by any means."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from kanly.domain.components.factions import (
    TLEILAXU,
)
from kanly.domain.engine.fields import Values
from scripts.lib.recorded.moves import (
    Action,
    Json,
    Move,
    any_time,
    counts,
    verb,
)

DEAREST_EXTRA = 3


def free_revival(a: Json) -> Values:
    forces = {"forces": {"tanks": counts(a)}} if a.get("ordinary") or a.get("elite") else {}
    return {"action": "leader", "leader": a["leader"]} | forces if a.get("leader") else {"action": "forces"} | forces


@verb("revive")
def revive(a: Action) -> Iterator[Move]:
    own, extra = counts(a), counts(a.get("emperor_pays_for", {}))
    values = {"action": "revive", "leader": a.get("leader") or "none", **own, "more": True}
    values |= {f"extra_{kind}": count for kind, count in extra.items()}
    # Reviving nothing would end the faction's Revival, and more may be listed for it.
    if a.get("leader") or any(own.values()) or any(extra.values()):
        yield Move(a.seat, "revive", values, pledge=DEAREST_EXTRA * sum(extra.values()), in_turn=True)


@verb("tleilaxu_ghola")
def tleilaxu_ghola(a: Action) -> Iterator[Move]:
    yield any_time(a, **free_revival(a))


@verb("karama_revive")
def karama_revive(a: Action) -> Iterator[Move]:
    yield any_time(a, "imperial_revival", **free_revival(a))


@verb("recruits")
def recruits(a: Action) -> Iterator[Move]:
    yield any_time(a)


@verb("raise_limit")
def raise_limit(a: Action) -> Iterator[Move]:
    # With the Tanks empty there is no moment for it, and it would change nothing.
    raised = {faction for each in a.earlier if each["do"] == a.verb for faction in each.get("factions", ())}
    if factions := sorted(set(a.get("factions", ())) - raised):
        yield replace(any_time(a, factions=factions), optional=True)


@verb("early_revival")
def early_revival(a: Action) -> Iterator[Move]:
    yield any_time(a, "ask_early_revival", leader=a["leader"])
    yield Move(TLEILAXU, "price_early_revival", {"action": "name_price", "price": a.get("price", 0)}, in_turn=True)
    yield Move(a.seat, "accept_early_revival", {"action": "accept"}, in_turn=True)


@verb("la_la_la")
def la_la_la(a: Action) -> Iterator[Move]:
    yield any_time(a, "play_worthless", card=a.verb, faction=a["against"])


@verb("karama_bar_revival")
def karama_bar_revival(a: Action) -> Iterator[Move]:
    yield any_time(a, "bar_from_reviving", faction=a["against"])
