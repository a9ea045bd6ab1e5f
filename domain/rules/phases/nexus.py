"""The Nexus, in which alliances form and break (ALLY-1, ALLY-2)."""

from __future__ import annotations

from kanly.domain.components.ids import FactionId
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, again, decision, stage
from kanly.domain.engine.hooks import Notice
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.position import Position
from kanly.domain.rules.pieces.alliances import AllianceOffered, end_alliance, form_alliance, may_ally

NEXUS_HELD: Notice[[]] = Notice()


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
            suitors = [by for by, to in self.offers if to == faction and not (ally or p.factions[by].ally)]
            suitors = [by for by in suitors if may_ally(p, by, faction)]
            unasked = [other for other in p.others(faction) if not ally and (faction, other) not in self.asked]
            unasked = [other for other in unasked if may_ally(p, faction, other)]
            open_actions = {"done": True, "accept": suitors, "offer": unasked, "break": ally}
            action = ask.action(*(action for action, possible in open_actions.items() if possible))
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

    def _without(self, faction: FactionId | None) -> tuple[FactionId, ...]:
        return tuple(each for each in self.finished if each != faction)
