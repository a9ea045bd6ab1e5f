"""The Nexus, in which alliances form and break (ALLY-1, ALLY-2)."""

from __future__ import annotations

from itertools import compress

from kanly.domain.components.ids import FactionId
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, again, decision, stage
from kanly.domain.engine.hooks import Notice
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.position import Position
from kanly.domain.rules.pieces.alliances import AllianceOffered, end_alliance, form_alliance, may_ally

NEXUS_HELD: Notice[()] = Notice()


class NexusBegan(Fact, frozen=True):
    """Alliances may now form and break."""

    seen = PUBLIC


class NexusLeft(Fact, frozen=True):
    """A faction is done with the Nexus, unless it gets an offer or loses its ally."""

    seen = PUBLIC
    faction: FactionId

    def apply(self, p: Position) -> None:
        p.frame(Nexus).finished += (self.faction,)


class Nexus(Frame):
    """Everyone acts at once. Each faction may ask each other one once, so a Nexus always ends."""

    shown = "Nexus"
    finished: tuple[FactionId, ...] = ()
    offers: tuple[tuple[FactionId, FactionId], ...] = ()
    asked: tuple[tuple[FactionId, FactionId], ...] = ()

    @stage
    def begin(self, t: Table) -> Next:
        t.emit(NexusBegan("BLOW-5"))
        NEXUS_HELD.tell(t)
        return None

    @decision
    def talks(self, p: Position) -> Waiting:
        return [self._prompt(p, faction) for faction in p.storm_order if faction not in self.finished]

    def _prompt(self, p: Position, faction: FactionId) -> Prompt:
        def form(ask: Ask) -> Next:
            ally = p.factions[faction].ally
            suitors, unasked = ([], []) if ally else self._partners(p, faction)
            action = ask.action("done", *compress(("accept", "offer", "break"), (suitors, unasked, ally)))
            if action == "accept":
                other = ask.one_of("faction", "Ally with", "faction", suitors)
                t = ask.commit()
                t.note(self, offers=tuple(offer for offer in self.offers if offer[0] not in (faction, other)))
                form_alliance(t, "ALLY-1", other, faction)
            elif action == "offer":
                other = ask.one_of("faction", "Offer an alliance to", "faction", unasked)
                t = ask.commit()
                t.emit(AllianceOffered("ALLY-1", faction, other))
                offer = (faction, other)
                t.note(self, offers=(*self.offers, offer), asked=(*self.asked, offer), finished=self._without(other))
            elif action == "break":
                t = ask.commit()
                t.note(self, finished=self._without(ally))
                end_alliance(t, "ALLY-2", faction)
            else:
                ask.commit().emit(NexusLeft("ALLY-2", faction))
            return again()

        return Prompt(
            faction, "nexus", "Nexus: offer, accept or break an alliance, then say you are done.", "ALLY-1", form
        )

    def _partners(self, p: Position, faction: FactionId) -> tuple[list[FactionId], list[FactionId]]:
        """Those whose offer it could accept, and those that it could still ask."""
        suitors = [by for by, to in self.offers if to == faction and not p.factions[by].ally and may_ally(p, by, to)]
        asked = [to for by, to in self.asked if by == faction]
        return suitors, [other for other in p.others(faction) if other not in asked and may_ally(p, faction, other)]

    def _without(self, faction: FactionId | None) -> tuple[FactionId, ...]:
        return tuple(each for each in self.finished if each != faction)
