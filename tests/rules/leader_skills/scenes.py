"""Positions with Leader Skills and Stronghold Cards."""

from kanly.domain.modules.leader_skills.skills import SKILL_DECK, LeaderSkills
from kanly.domain.modules.stronghold_cards import StrongholdCards
from kanly.domain.position import Rules
from tests.rules.base.playing import ARENA, fight
from tests.rules.nexus_cards.scenes import NexusPosition

ALL_DECKS = ("choam_richese", "ecaz_moritani", "ixians_tleilaxu")


class SkilledPosition(NexusPosition):
    def skill(self, leader, skill):
        self.p.piles[SKILL_DECK].remove(skill)
        LeaderSkills.to_change(self.p).skills[leader] = skill
        return self

    def captive(self, leader):
        """Everyone knows of a skilled one (SKILL-9)."""
        super().captive(leader)
        if leader in LeaderSkills.of(self.p).skills:
            self.p.leaders[leader].privy = ()
        return self

    def holds(self, faction, *cards):
        StrongholdCards.to_change(self.p).holders |= dict.fromkeys(cards, faction)
        return self


def position(*factions, turn=2, storm=1, modules=(), decks=ALL_DECKS, **rules):
    rules = Rules(modules=tuple(sorted({"leader_skills", *modules})), decks=decks, **rules)
    return SkilledPosition(*factions, rules=rules, turn=turn, storm=storm)


def battle(aggressor, defender, *others, forces=(5, 5), at=ARENA, **rules):
    staged = position(aggressor, defender, *others, **rules)
    return staged.forces(aggressor, at, forces[0]).forces(defender, at, forces[1]).at("battle")


def hide(table, *seats):
    for seat in seats:
        table.until(seat, "hide_leader").do(seat, "hide_leader", "hide")
    return table


def fought(staged, hiding=(), calls=(), **plans):
    """Each lead holds the cards of its plan. Those in `hiding` hide their skilled leader; the rest leave it shown."""
    for seat, plan in plans.items():
        cards = [plan.get("weapon"), plan.get("defense"), plan["leader"] if plan["leader"] == "cheap_hero" else None]
        staged.hand(seat, *filter(None, cards))
    return fight(hide(staged.play(), *hiding), calls, **plans)


def finish(table):
    """Take the defaults to the end of the battle."""
    ended = len(table.events("battle_ended"))
    while table.p.battle and len(table.events("battle_ended")) == ended:
        table.default()
    return table


def totals(table):
    while not table.events("battle_decided"):
        table.default()
    return table.events("battle_decided")[-1].totals


def skills(table):
    return LeaderSkills.of(table.p).skills


def paid(table, reason):
    return [(event.payer, event.payee, event.amount) for event in table.events("spice_paid") if event.reason == reason]
