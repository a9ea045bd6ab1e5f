"""Setup, and the powers of each faction that need no deep thought."""

from __future__ import annotations

from kanly.domain.board.places import territory_of
from kanly.domain.components.board import POLAR_SINK
from kanly.domain.components.factions import ECAZ
from kanly.domain.components.forces import RESERVES
from kanly.infra.bots.cards import worth_keeping
from kanly.infra.bots.player import answers
from kanly.infra.bots.situation import Situation, strength_of
from kanly.infra.bots.wishes import ALL, Take, Wishes

TERROR = ("assassination", "robbery", "extortion", "sneak_attack", "sabotage", "atomics")


@answers("dial_storm")
def dial_storm(s: Situation) -> Wishes:
    return {"dial": s.rng.randint(0, 20) if s.view.turn == 1 else s.rng.randint(1, 3)}


@answers("predict")
def predict(s: Situation) -> Wishes:
    return {"faction": s.rng.choice(s.rivals), "turn": s.rng.randint(3, 6)}


@answers("place_fremen")
def place_fremen(s: Situation) -> Wishes:
    home = Take(ALL, first="sietch_tabr:14")
    return {"elite": ALL, "forces": home, "elites": home}


@answers("place_start", "place_advisor")
def place_start(s: Situation) -> Wishes:
    empty = [s.atlas.locations_in[each][0] for each in s.strongholds if not s.fighters(each)]
    return {"to": [*empty, "imperial_basin:10", "arrakeen:10", "shield_wall:8"]}


@answers("charity", "residual_poison", "capture", "substitution")
def take_it(s: Situation) -> Wishes:
    return {"action": ("play", "use"), "suboids": Take(ALL)}


@answers("accompany")
def accompany(s: Situation) -> Wishes | None:
    inside = [s.atlas.locations_in[each][0] for each in s.strongholds]
    return {"action": "use", "to": [*inside, POLAR_SINK]} if s.mine.reserves.total > 6 else None


def _outnumbers(s: Situation, territory: str) -> bool:
    return s.stack(territory).total >= s.threat(territory)


@answers("intrusion")
def intrusion(s: Situation) -> Wishes | None:
    return None if _outnumbers(s, s.frame()["territory"]) else {"action": "use"}


@answers("flip_to_fighters")
def flip_to_fighters(s: Situation) -> Wishes | None:
    return {"action": "use"} if _outnumbers(s, s.frame()["territory"]) else None


@answers("declare_battle")
def declare_battle(s: Situation) -> Wishes:
    return {"territories": lambda territory: _outnumbers(s, territory)}


@answers("captive")
def captive(s: Situation) -> Wishes:
    captives = [leader for leader in s.leaders(s.me) if s.view.leaders[leader].captive]
    return {"action": "keep" if captives and strength_of(captives[0]) >= 4 else "execute"}


@answers("place_worm")
def place_worm(s: Situation) -> Wishes:
    return {"action": "use", "territory": lambda territory: s.threat(territory) + s.stack(territory).total / 2}


@answers("move_stronghold")
def move_stronghold(s: Situation) -> Wishes | None:
    """To the richest spice in reach."""
    to = max(s.offered("to", {"action": "use"}), key=lambda location: s.view.spice.get(location, 0))
    return {"action": "use", "to": to} if to in s.view.spice else None


@answers("place_stronghold")
def place_stronghold(s: Situation) -> Wishes:
    return {"to": POLAR_SINK}


@answers("face_dancer")
def face_dancer(s: Situation) -> Wishes | None:
    battle = s.view.battle
    if battle is None or battle.winner in s.side:
        return None
    worthwhile = battle.territory in s.strongholds or any(
        territory_of(each) == battle.territory for each in s.view.spice
    )
    return {"action": "reveal", "forces": Take(s.mine.reserves.total * worthwhile, first=RESERVES)}


@answers("exchange_face_dancer")
def exchange_face_dancer(s: Situation) -> Wishes | None:
    worst = min(s.offered("leader", {"action": "use"}), key=s.use_as_a_traitor)
    return {"action": "use", "leader": worst} if s.use_as_a_traitor(worst) < 4 else None


@answers("mulligan")
def mulligan(s: Situation) -> Wishes:
    return {"action": "draw_again"}


@answers("discard")
def discard(s: Situation) -> Wishes:
    return {"card": lambda card: -worth_keeping(s, card)}


@answers("inflation")
def inflation(s: Situation) -> Wishes | None:
    return {"action": "use", "side": "double"} if s.view.turn >= 2 else None


@answers("place_terror")
def place_terror(s: Situation) -> Wishes | None:
    supply = [token for token in TERROR if s.own.terror.get(token) == "supply"]
    if not supply:
        return None
    return {"action": "use", "token": supply, "territory": lambda each: s.rng.random() - s.threat(each)}


@answers("terror")
def terror(s: Situation) -> Wishes | None:
    territory, entrant = s.frame()["territory"], s.frame()["entrant"]
    token = next(token for token in TERROR if s.own.terror.get(token) == territory)
    ours = sum(s.stack(territory, each).total for each in s.side)
    if token == "atomics" and s.threat(territory) < ours + 6:
        return None
    courts = not (s.ally or s.view.factions[entrant].ally or ours) and entrant != ECAZ and len(s.held(entrant)) > 1
    return {"action": ("offer_alliance", "reveal") if courts else "reveal", "token": token}


@answers("robbery")
def robbery(s: Situation) -> Wishes:
    return {"action": "card" if len(s.hand) < 2 else "spice"}


@answers("sabotage")
def sabotage(s: Situation) -> Wishes:
    return {"card": [card for card in s.hand if worth_keeping(s, card) < 1]}


@answers("sneak_attack")
def sneak_attack(s: Situation) -> Wishes:
    territory = s.frame()["territory"]
    hopeful = s.stack(territory).total + min(5, s.mine.reserves.total) + 1 >= s.threat(territory)
    return {"forces": Take(ALL if hopeful and not s.is_mobile(territory) else 0)}


@answers("assassinate")
def assassinate(s: Situation) -> Wishes:
    return {"leader": lambda card: strength_of(card) + (card != "none")}


@answers("audit")
def audit(s: Situation) -> Wishes:
    return {"action": "use"}
