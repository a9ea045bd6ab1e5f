"""Ambassadors: placing them, triggering them and using their effects (GRANT-14, GRANT-15)."""

from __future__ import annotations

from kanly.domain.components.factions import (
    ATREIDES,
    BENE_GESSERIT,
    CHOAM,
    DUKE_VIDAL,
    ECAZ,
    EMPEROR,
    FREMEN,
    GUILD,
    HARKONNEN,
    IXIANS,
    RICHESE,
    TLEILAXU,
)
from kanly.infra.bots.cards import worth_keeping
from kanly.infra.bots.player import answers
from kanly.infra.bots.situation import Situation, strength_of
from kanly.infra.bots.wishes import Wishes

CARD_PRICE = 3


def _can_buy(s: Situation) -> bool:
    piles = s.view.piles
    return s.spice >= CARD_PRICE and len(s.hand) < s.mine.hand_limit and piles["deck"].size + piles["discard"].size > 0


def _use(s: Situation, effect: str, faction: str) -> float:
    """What an effect is worth to this seat or, from public facts alone, to its ally. Zero if it would do nothing."""
    state, own = s.view.factions[faction], faction == s.me
    if effect == BENE_GESSERIT:
        pool = [token for token, zone in s.view.ambassadors.items() if zone == "pool" and token != BENE_GESSERIT]
        return max((_use(s, token, faction) for token in pool), default=0)
    duds = sum(worth_keeping(s, card) < 2 for card in s.hand) if own else 0.5
    duke = s.view.leaders[DUKE_VIDAL]
    uses: dict[str, float] = {
        EMPEROR: 5,
        GUILD: 1.4 * min(4, state.reserves.total),
        TLEILAXU: 1.3 * min(4, state.tanks.total),
        FREMEN: 2 * any(forces.total > 1 for forces in state.forces.values()),
        RICHESE: 2 * _can_buy(s) if own else 1,
        CHOAM: 3 * duds,
        IXIANS: 2 * min(1, duds),
        ATREIDES: 1.5,
        HARKONNEN: 1,
        ECAZ: 4 * (own and not (duke.dead or duke.holder == faction)) + 2 * (not s.ally),
    }
    return uses.get(effect, 0)


@answers("place_ambassador")
def place_ambassador(s: Situation) -> Wishes | None:
    if "use" not in s.offered():
        return None
    price = s.seat.options(s.prompt.id, {"action": "use"}).price or 1
    if price > 2 or s.spice < 3 * price:
        return None
    # The best bait is a stronghold that others will want to enter.
    return {
        "action": "use",
        "token": lambda token: _use(s, token, s.me) + s.rng.random(),
        "territory": lambda each: s.rng.random() - s.threat(each) - 20 * (each == "hidden_mobile_stronghold"),
    }


@answers("ambassador")
def trigger(s: Situation) -> Wishes:
    token = s.frame("ambassador")["token"]
    own, allied = _use(s, token, s.me), _use(s, token, s.ally) if s.ally else 0
    return {"action": "trigger_for_ally" if allied > own else "trigger" if own else "leave"}


@answers("copy_ambassador")
def copy_effect(s: Situation) -> Wishes:
    return {"effect": lambda effect: _use(s, effect, s.me) or -(effect == RICHESE)}


@answers("choam_ambassador")
def sell_cards(s: Situation) -> Wishes:
    return {"discard": lambda card: CARD_PRICE - worth_keeping(s, card)}


@answers("ecaz_ambassador")
def own_embassy(s: Situation) -> Wishes:
    strong = len(s.held(s.frame("ambassador")["entrant"])) > 1 or s.view.leaders[DUKE_VIDAL].holder == s.me
    return {"action": "alliance" if strong else "duke_vidal"}


@answers("lend_duke")
def lend_duke(s: Situation) -> Wishes:
    return {"action": "decline" if s.view.leaders[DUKE_VIDAL].holder == s.me else "lend"}


@answers("name_lead")
def name_lead(s: Situation) -> Wishes:
    territory = s.view.battle.territory if s.view.battle else None
    return {"lead": lambda faction: max(map(strength_of, s.leaders(faction, territory)), default=-5)}


@answers("bare_handed")
def bare_handed(s: Situation) -> Wishes:
    return {"action": "play"}
