"""The uses that are options of the revival prompt (NXC-31, NXC-36, NXC-50)."""

from __future__ import annotations

from kanly.domain.components.ids import FactionId
from kanly.domain.engine.table import Table
from kanly.domain.modules.nexus_cards import NEXUS
from kanly.domain.modules.nexus_cards.playing import Use
from kanly.domain.position import TURN, Position, Revived
from kanly.domain.rules.phases.revival import MEANS_OF_REVIVAL, MEANS_SHOWN, MEANS_SPENT, OTHER_BUSINESS
from kanly.domain.rules.phases.revival_terms import REVIVAL_TERMS, Terms, revival_terms
from kanly.domain.rules.pieces.effects import EffectBegan
from kanly.domain.rules.pieces.forces import revivable
from kanly.domain.rules.pieces.leaders import may_have_dead_discs, own_dead_discs
from kanly.domain.rules.pieces.spice import free_spice

EXTRA, THREE_FREE, CHEAP = Use("extra_revivals"), Use("three_free_revivals"), Use("cheap_revival")
USES = {use.id: use for use in (EXTRA, THREE_FREE, CHEAP)}
FREE_FORCES, CHEAP_FORCES = 3, 5


def _gains(p: Position, faction: FactionId, use: Use) -> bool:
    """NXC-14."""
    terms, dead = revival_terms(p, faction, means=use.id), revivable(p, faction)
    if use is CHEAP:
        return bool(terms.leaders_left() or (dead and terms.forces_left() and free_spice(p, faction) >= terms.price))
    anyway = revival_terms(p, faction).free_among(dead).total if use is THREE_FREE else 0
    return terms.free_among(dead).total > anyway


@MEANS_OF_REVIVAL.of(NEXUS)
def nexus_card(p: Position, faction: FactionId) -> str | None:
    return next((use.id for use in USES.values() if use.held_by(p, faction) and _gains(p, faction, use)), None)


@OTHER_BUSINESS.of(NEXUS)
def a_leader_by_nexus_card(p: Position, faction: FactionId) -> bool | None:
    """NXC-18."""
    return (CHEAP.is_candidate(p, faction) and may_have_dead_discs(p, faction)) or None


@MEANS_SHOWN.of(NEXUS)
def show_card(t: Table, faction: FactionId, means: str) -> None:
    USES[means].declare(t, faction)


@MEANS_SPENT.of(NEXUS)
def spend_card(t: Table, faction: FactionId, means: str) -> None:
    USES[means].play(t, faction)
    if means == THREE_FREE.id:
        t.emit(EffectBegan(THREE_FREE.rule, means, TURN, faction))


@REVIVAL_TERMS.of(NEXUS)
def three_free_revivals(p: Position, terms: Terms) -> None:
    if terms.means == THREE_FREE.id or p.has(THREE_FREE.id, terms.faction):
        terms.free = FREE_FORCES


@REVIVAL_TERMS.of(NEXUS)
def revival_apart(p: Position, terms: Terms) -> None:
    """The card's own terms take the place of all others, but for what bars a revival."""
    if terms.means not in (EXTRA.id, CHEAP.id):
        return
    terms.apart, terms.so_far, terms.used, terms.extra = USES[terms.means].rule, Revived(), [], 0
    terms.half_price, terms.chooses_the_free, terms.elites_come_free = False, False, True
    if terms.means == EXTRA.id:
        terms.free, terms.limit, terms.may_pay, terms.leaders = FREE_FORCES, FREE_FORCES, False, {}
    else:
        terms.free, terms.limit, terms.may_pay, terms.price, terms.elite_price = 0, CHEAP_FORCES, True, 1, 1
        terms.leaders, terms.leader_limit = dict.fromkeys(own_dead_discs(p, terms.faction), 0), 1
