"""CHOAM's Cunning: any card for the effect of any Worthless one (NXC-52)."""

from __future__ import annotations

from kanly.domain.components.factions import CHOAM
from kanly.domain.components.ids import CardId
from kanly.domain.engine.table import Table
from kanly.domain.modules.factions.choam.worthless import SUBSTITUTE, Substitute
from kanly.domain.modules.nexus_cards import NEXUS
from kanly.domain.modules.nexus_cards.playing import Use
from kanly.domain.position import Position
from kanly.domain.rules.pieces.cards import discard

ANY_EFFECT = Use("any_worthless_effect")


class Cunning:
    label = "Play the CHOAM Nexus card, and discard any card for this effect"

    def held(self, p: Position) -> bool:
        return ANY_EFFECT.held_by(p, CHOAM)

    def spend(self, t: Table, card: CardId) -> None:
        ANY_EFFECT.play(t, CHOAM)
        discard(t, ANY_EFFECT.rule, CHOAM, card)


@SUBSTITUTE.of(NEXUS)
def any_worthless_effect(p: Position) -> Substitute | None:
    return Cunning() if ANY_EFFECT.is_candidate(p, CHOAM) else None
