"""What CHOAM's sales and Worthless-card effects share (E2K-3)."""

from __future__ import annotations

from kanly.domain.components.factions import CHOAM
from kanly.domain.components.ids import CardId, FactionId
from kanly.domain.engine.frames import Next, Reserved, done
from kanly.domain.engine.table import Table
from kanly.domain.position import Position
from kanly.domain.rules.powers import Power
from kanly.domain.rules.windows import STOPPED


class CardPower(Power):
    """A power used with a card. If it is cancelled the card stays in hand, barred from that use this phase."""

    card: CardId

    def reserves(self, p: Position, faction: FactionId) -> Reserved | None:
        return Reserved(cards=(self.card,)) if faction == CHOAM else None

    def subject(self) -> str:
        return self.card

    def if_cancelled(self, t: Table) -> Next:
        return done(STOPPED)
