"""Choosing which forces leave a territory, when a rule says only how many."""

from __future__ import annotations

from collections.abc import Sequence

from kanly.domain.components.forces import NO_FORCES, Forces, Group
from kanly.domain.components.ids import FactionId
from kanly.domain.engine.frames import Frame, Next, decision, done, stage
from kanly.domain.engine.hooks import Moment
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.position import Position
from kanly.domain.rules.pieces.forces import kill, withdraw

# Step 15: a winner has picked its losses. A provider saves some by taking them out of `picked`.
LOSSES_PICKED: Moment[TakeLosses] = Moment()


def ask_set(ask: Ask, among: Group, sets: Sequence[Forces], suggest_most: bool = False) -> Group:
    """One of these sets of forces, and the sectors that it comes from."""

    def count(field: str, label: str, counts: set[int]) -> int:
        return int(ask.number_among(field, label, sorted(counts), suggest=max(counts) if suggest_most else None))

    elite = count("elite", "Elite forces", {each.elite for each in sets})
    ordinary = count("ordinary", "Ordinary forces", {each.ordinary for each in sets if each.elite == elite})
    plain = {place: Forces(f.ordinary) for place, f in among.items() if f.ordinary}
    starred = {place: Forces(elite=f.elite) for place, f in among.items() if f.elite}
    group = ask.forces("ordinary_from", "Which ordinary forces", plain, ordinary, ordinary)
    for place, forces in ask.forces("elite_from", "Which elite forces", starred, elite, elite).items():
        group[place] = group.get(place, NO_FORCES) + forces
    return group


class TakeLosses(Frame):
    """The faction picks one of `sets`, and the sectors it comes from. Closes with the group that left."""

    shown = "{faction} take losses"
    faction: FactionId
    among: Group
    sets: tuple[Forces, ...]
    rule: str
    cause: str
    to_reserves: bool = False
    picked: Group = {}

    def _remove(self, t: Table, group: Group) -> Next:
        (withdraw if self.to_reserves else kill)(t, self.rule, self.faction, group, self.cause)
        return done(group)

    @decision
    def choose(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            group = ask_set(ask, self.among, self.sets)
            t = ask.commit()
            if self.cause == "battle" and LOSSES_PICKED.in_play(p):
                t.note(self, picked=group)
                return None
            return self._remove(t, group)

        text = "Choose the forces that withdraw." if self.to_reserves else "Choose the forces you lose."
        return Prompt(self.faction, "take_losses", text, self.rule, form, obvious=True)

    @stage
    def saves(self, t: Table) -> Next:
        return LOSSES_PICKED.run(t, self)

    @stage
    def die(self, t: Table) -> Next:
        return self._remove(t, self.picked)
