"""What lingers without being a piece: effects in force, private offers, and things seen."""

from __future__ import annotations

from kanly.domain.components.ids import NO_FACTION, FactionId
from kanly.domain.engine.events import PUBLIC, Fact, only, secret
from kanly.domain.engine.table import Table
from kanly.domain.position import Learned, Offer, Position


class EffectBegan(Fact, frozen=True):
    """A public effect came into force, until the end of the game, turn, phase, battle or lot."""

    seen = PUBLIC
    effect: str
    until: str
    faction: FactionId = NO_FACTION
    detail: str = ""

    def apply(self, p: Position) -> None:
        p.effects[f"{self.effect}/{self.faction}/{self.detail}"] = self.until


class Shown(Fact, frozen=True):
    """Something hidden was shown to these seats alone. `what` says what kind of thing the items are."""

    seen = secret("items", to=("to",))
    to: tuple[FactionId, ...]
    what: str
    about: str
    items: tuple[str, ...]

    def apply(self, p: Position) -> None:
        for seat in self.to:
            learned = Learned(self.what, self.about, self.items, p.turn)
            p.factions[seat].learned[f"{self.what}/{self.about}"] = learned


class OfferMade(Fact, frozen=True):
    """One seat made another a private offer, in place of any earlier one of the same kind."""

    seen = only("by", "to")
    kind: str
    by: FactionId
    to: FactionId
    item: str
    amount: int | None = None

    def apply(self, p: Position) -> None:
        p.offers = [offer for offer in p.offers if (offer.kind, offer.by) != (self.kind, self.by)]
        p.offers.append(Offer(self.kind, self.by, self.to, self.item, self.amount))


class OfferClosed(Fact, frozen=True):
    """A private offer was taken, refused or withdrawn."""

    seen = only("by", "to")
    kind: str
    by: FactionId
    to: FactionId
    how: str

    def apply(self, p: Position) -> None:
        p.offers = [offer for offer in p.offers if (offer.kind, offer.by) != (self.kind, self.by)]


def offers(p: Position, kind: str) -> list[Offer]:
    return [offer for offer in p.offers if offer.kind == kind]


def close_offer(t: Table, rule: str, offer: Offer, how: str) -> None:
    t.emit(OfferClosed(rule, offer.kind, offer.by, offer.to, how))
