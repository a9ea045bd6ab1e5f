"""The Suk Graduate saves some of a winner's losses (SKILL-63 to SKILL-66)."""

from __future__ import annotations

from kanly.domain.components.forces import NO_FORCES, Forces, Group, together, without
from kanly.domain.components.ids import FactionId
from kanly.domain.components.skills import SUK_GRADUATE
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, decision
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.modules.leader_skills import SKILLED
from kanly.domain.modules.leader_skills.skills import fields, user_of
from kanly.domain.position import Position
from kanly.domain.rules.phases.battle.battle import winning_side
from kanly.domain.rules.phases.battle.losses import LOSSES_PICKED, TakeLosses
from kanly.domain.rules.pieces.forces import withdraw

MOST_SAVED = 3


class ForcesSaved(Fact, frozen=True):
    """Of a winner's losses, these do not go to the Tanks. Any that `stay` remain where they stood."""

    seen = PUBLIC
    faction: FactionId
    saved: Group
    stay: Group = {}


def _best(among: Group, count: int) -> Group:
    """So many of these forces, elites first."""
    tokens = [(place, Forces(elite=1)) for place, forces in sorted(among.items()) for _ in range(forces.elite)]
    tokens += [(place, Forces(1)) for place, forces in sorted(among.items()) for _ in range(forces.ordinary)]
    group: Group = {}
    for place, token in tokens[:count]:
        group[place] = group.get(place, NO_FORCES) + token
    return group


class Rescue(Frame):
    shown = "The Suk Graduate of {faction} saves forces"
    faction: FactionId
    fielded: bool

    @decision
    def choose(self, p: Position) -> Waiting:
        losses, rule = p.frame(TakeLosses), "SKILL-64" if self.fielded else "SKILL-63"
        least, most = (0, MOST_SAVED) if self.fielded else (1, 1)
        kinds = sum(bool(forces.ordinary) + bool(forces.elite) for forces in losses.picked.values())

        def form(ask: Ask) -> Next:
            if ask.action("save", *["choose"] * (self.fielded or kinds > 1)) == "save":
                saved = _best(losses.picked, most)
                stay = _best(saved, int(self.fielded))
            else:
                saved = ask.forces("forces", "The forces you save", losses.picked, least, most)
                stay = ask.forces("stays", "The one that stays", saved, 1, 1) if self.fielded and saved else {}
            t = ask.commit()
            t.emit(ForcesSaved(rule, self.faction, saved, stay))
            t.note(losses, picked=without(losses.picked, saved))
            withdraw(t, rule, self.faction, without(saved, stay), SUK_GRADUATE)
            return None

        count = min(most, together(losses.picked).total)
        where = "one stays, and the rest go to reserves" if self.fielded else "it goes to reserves"
        text = f"Suk Graduate: save {count} of your losses, elites first, or choose which; {where}."
        return Prompt(self.faction, "save_forces", text, rule, form, obvious=True)


@LOSSES_PICKED.of(SKILLED)
def rescue(t: Table, losses: TakeLosses) -> Frame | None:
    side = winning_side(t.p)
    if side is None or losses.faction != side.lead or not losses.picked:
        return None
    fielded = fields(t.p, side, SUK_GRADUATE)
    return Rescue(side.lead, fielded) if fielded or user_of(t.p, SUK_GRADUATE) == side.lead else None
