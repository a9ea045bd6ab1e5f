"""What the worlds pay in Spice Collection (HW-16, HW-53, HW-57, HW-81)."""

from __future__ import annotations

from kanly.domain.components.factions import FREMEN, HARKONNEN
from kanly.domain.components.homeworlds import GIEDI_PRIME, SOUTHERN_HEMISPHERE, WORLDS, World
from kanly.domain.components.ids import FactionId
from kanly.domain.components.names import name
from kanly.domain.engine.frames import Frame, Next, again, decision, stage
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.modules.homeworlds import HOMEWORLDS
from kanly.domain.modules.homeworlds.worlds import Homeworlds, is_high, occupier
from kanly.domain.position import Position
from kanly.domain.rules.phases.collection import COLLECTED, Collection
from kanly.domain.rules.pieces.spice import BANK, free_spice, pay
from kanly.domain.rules.powers import Declined

GIEDI_PRIME_BONUS = 2


def _worlds_paying(p: Position, faction: FactionId) -> list[World]:
    held = sorted(world for world, holder in Homeworlds.of(p).occupiers.items() if holder == faction)
    return [WORLDS[world] for world in held if WORLDS[world].income]


class WorldIncome(Frame):
    shown = "The worlds pay their occupiers"
    earned: dict[str, int] = {}
    passed_on: dict[str, int] = {}

    @stage
    def income(self, t: Table) -> Next:
        earned: dict[str, int] = {}
        for faction in t.p.storm_order:
            for world in _worlds_paying(t.p, faction):
                pay(t, "HW-16", BANK, faction, world.income, "world_income")
                earned[faction] = earned.get(faction, 0) + world.income
        if earned:
            t.note(self, earned=earned)
        return None

    @decision
    def sharing(self, p: Position) -> Waiting:
        for faction in p.storm_order:
            if faction in self.earned and faction not in self.passed_on and (ally := p.factions[faction].ally):
                return self._prompt(p, faction, ally)
        return None

    def _prompt(self, p: Position, faction: FactionId, ally: FactionId) -> Prompt:
        def form(ask: Ask) -> Next:
            most = min(self.earned[faction], free_spice(p, faction))
            amount = ask.number("amount", "Spice for your ally", 0, most, optional=True)
            t = ask.commit()
            pay(t, "HW-16", faction, ally, amount, "income_passed_on")
            if not amount:
                t.emit(Declined("HW-16", faction, "pass_income"))
            t.note(self, passed_on=self.passed_on | {faction: amount})
            return again()

        text = f"The worlds that you occupy have paid you {self.earned[faction]}. Pass any of it to {name(ally)}?"
        return Prompt(faction, "pass_income", text, "HW-16", form)

    @stage
    def tribute(self, t: Table) -> Next:
        if holder := occupier(t.p, SOUTHERN_HEMISPHERE):
            collection = t.p.frame(Collection)
            rents = sum(rent.amount for rent in collection.rents(t.p) if rent.faction == FREMEN)
            kept = self.earned.get(FREMEN, 0) - self.passed_on.get(FREMEN, 0)
            due = (collection.from_the_board(FREMEN) + rents + kept) // 2
            pay(t, "HW-53", FREMEN, holder, min(due, free_spice(t.p, FREMEN)), "tribute")
        return None

    @stage
    def harkonnen_bonus(self, t: Table) -> Next:
        if is_high(t.p, GIEDI_PRIME) and (HARKONNEN in self.earned or t.p.frame(Collection).from_the_board(HARKONNEN)):
            pay(t, "HW-57", BANK, HARKONNEN, GIEDI_PRIME_BONUS, GIEDI_PRIME)
        return None


@COLLECTED.of(HOMEWORLDS)
def world_income(t: Table, collection: Collection) -> Frame | None:
    return WorldIncome() if Homeworlds.of(t.p).occupiers or is_high(t.p, GIEDI_PRIME) else None
