"""The Diplomat: a copied defense, and a retreat (SKILL-43 to SKILL-47)."""

from __future__ import annotations

from kanly.domain.board.paths import within_range
from kanly.domain.components.forces import Forces, Group, together
from kanly.domain.components.ids import CardId, FactionId
from kanly.domain.components.names import name
from kanly.domain.components.skills import DIPLOMAT
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, decision
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.modules.leader_skills import SKILLED
from kanly.domain.modules.leader_skills.skills import LeaderSkills, fields, side_using
from kanly.domain.position import Position, Side
from kanly.domain.rules.phases.battle.battle import DEPARTURES, PLANS_REVEALED, USED_UP, Battle, beaten_side
from kanly.domain.rules.phases.battle.dial import dials
from kanly.domain.rules.phases.battle.field import in_battle
from kanly.domain.rules.phases.battle.losses import ask_set
from kanly.domain.rules.phases.battle.plans import worthless_played
from kanly.domain.rules.phases.battle.verdict import disc_strength
from kanly.domain.rules.phases.battle.weapons import (
    HARASS,
    PROTECTION,
    attack_of,
    plan_of,
    played_defense,
    plays,
    stops,
)
from kanly.domain.rules.pieces.forces import ForcesMoved, transfer
from kanly.domain.rules.pieces.territories import atlas, in_storm, present
from kanly.domain.rules.powers import decline


class DefenseCopied(Fact, frozen=True):
    """By the Diplomat, a Worthless card counts as the opponent's defense."""

    seen = PUBLIC
    faction: FactionId
    card: CardId
    defense: CardId

    def apply(self, p: Position) -> None:
        LeaderSkills.to_change(p).copied = (self.faction, self.card, self.defense)


def copied_by(p: Position, side: Side) -> CardId | None:
    """The defense that the side has by its Diplomat."""
    copied = LeaderSkills.of(p).copied
    return copied[2] if copied and copied[0] == side.lead else None


class CopyDefense(Frame):
    shown = "The Diplomat of {faction} may copy the {defense}"
    faction: FactionId
    defense: CardId

    @decision
    def choose(self, p: Position) -> Waiting:
        side, defenses = p.fight.side_of(self.faction), [self.defense]
        PROTECTION.apply(p, side, defenses)
        saves = (attack := attack_of(p.fight, p.fight.against(side))) and stops(defenses, attack)

        def form(ask: Ask) -> Next:
            if ask.action(*(("copy", "decline") if saves else ("decline", "copy"))) == "decline":
                return decline(ask, self.faction, "copy_defense")
            card = ask.one_of("card", "With which card", "card", worthless_played(p, side), optional=True)
            ask.commit().emit(DefenseCopied("SKILL-43", self.faction, card, self.defense))
            return None

        text = f"Diplomat: count a Worthless card as a {name(self.defense)}, and then discard it?"
        return Prompt(self.faction, "copy_defense", text, "SKILL-43", form)


@PLANS_REVEALED.of(SKILLED)
def copy_defense(t: Table, battle: Battle) -> Frame | None:
    side = side_using(t.p, DIPLOMAT)
    if side is None or played_defense(side) or not worthless_played(t.p, side):
        return None
    return CopyDefense(side.lead, defense) if (defense := played_defense(t.p.fight.against(side))) else None


@PROTECTION.of(SKILLED)
def copied_defense(p: Position, side: Side, defenses: list[CardId]) -> None:
    if defense := copied_by(p, side):
        defenses.append(defense)


@USED_UP.of(SKILLED)
def copying_card(p: Position, side: Side) -> CardId | None:
    copied = LeaderSkills.of(p).copied
    return copied[1] if copied and copied[0] == side.lead else None


def _undialed(p: Position, side: Side) -> list[Forces]:
    """Each set of the lead's own forces that may leave: what stays still holds a set that fits the plan."""
    plan, most = plan_of(side), disc_strength(p, side)
    here = together(in_battle(p, side.lead))
    if side.lead == side.escort:
        spare = [Forces(side.escorts // 2)]
    else:
        spare = [here - dialed for dialed in dials(p, side)[plan.dial][plan.spice]]
    every = (Forces(ordinary, elite) for ordinary in range(most + 1) for elite in range(most + 1 - ordinary))
    return [forces for forces in every if forces and any(each.covers(forces) for each in spare)]


def _refuges(p: Position, side: Side) -> dict[str, Group]:
    """Each location that a retreat can reach, and the forces that can."""
    found: dict[str, Group] = {}
    for start, forces in in_battle(p, side.lead).items():
        for to in () if in_storm(p, start) else within_range(atlas(p), start, 1, p.storm):
            place = atlas(p).place_of(to)
            if not (place.stronghold or present(p, place.id)):
                found.setdefault(to, {})[start] = forces
    return found


class Retreat(Frame):
    shown = "The Diplomat of {faction} may lead a retreat"
    faction: FactionId

    @decision
    def choose(self, p: Position) -> Waiting:
        side = p.fight.side_of(self.faction)
        undialed, refuges = _undialed(p, side), _refuges(p, side)
        ways = {to: sets for to in sorted(refuges) if (sets := [*filter(together(refuges[to]).covers, undialed)])}

        def form(ask: Ask) -> Next:
            if ask.action("decline", "retreat") == "decline":
                return decline(ask, self.faction, "retreat")
            to = ask.one_of("to", "To", "location", list(ways))
            group = ask_set(ask, refuges[to], ways[to], suggest_most=True)
            transfer(ask.commit(), ForcesMoved("SKILL-46", self.faction, group, to, "retreat"))
            return None

        text = f"Diplomat: up to {disc_strength(p, side)} undialed forces may retreat to an empty territory."
        return Prompt(self.faction, "retreat", text, "SKILL-46", form) if ways else None


@DEPARTURES.of(SKILLED)
def retreat(t: Table, battle: Battle) -> Frame | None:
    side = beaten_side(t.p)
    return Retreat(side.lead) if side and fields(t.p, side, DIPLOMAT) and not plays(plan_of(side), HARASS) else None
