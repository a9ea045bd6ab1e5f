"""Phase 5: Revival. Factions act in any order (REV-1, REV-2)."""

from __future__ import annotations

from collections.abc import Callable, Collection

from kanly.domain.components.forces import NO_FORCES, TANKS, Forces, together
from kanly.domain.components.ids import FactionId, LeaderId
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, Reserved, again, decision, done, finally_, stage
from kanly.domain.engine.hooks import Moment, Notice, Poll, Question
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.position import Position
from kanly.domain.rules.karama import CANCELLED, Advantage
from kanly.domain.rules.phases.revival_terms import Request, Terms, revival_terms
from kanly.domain.rules.pieces.forces import revivable, revive
from kanly.domain.rules.pieces.leaders import may_have_dead_discs, revive_leader
from kanly.domain.rules.pieces.spice import BANK, draw_on_pledge, free_spice, pay, pledged_to

# Has this faction business in Revival beyond its own dead? A public fact.
OTHER_BUSINESS: Question[FactionId, bool] = Question()
# Private prompts that run beside everyone's revival.
NEGOTIATIONS: Poll[Revival, list[Prompt]] = Poll()
# The cards or powers that this faction could make a revival with, each an action of its prompt. They are its secret.
MEANS_OF_REVIVAL: Poll[FactionId, str] = Poll()
# A revival by such means has been declared; and it stands, and is about to be made.
MEANS_SHOWN: Notice[FactionId, str] = Notice()
MEANS_SPENT: Notice[FactionId, str] = Notice()
# A revival has been declared. Changing its terms makes the faction choose again.
REVIVAL_DECLARED: Moment[Reviving] = Moment()
# This faction's revival has just brought back these forces by its free rate, and these at its own expense.
REVIVAL_MADE: Notice[FactionId, Forces, Forces] = Notice()
# Something has been revived, by any means that can earn another faction spice.
REVIVED: Moment[RevivalReceipt] = Moment()

_NOTHING = Request()


class AllowanceUsed(Fact, frozen=True):
    """How much of the turn's ordinary revival a faction has just used."""

    seen = PUBLIC
    faction: FactionId
    forces: int = 0
    free: int = 0
    leaders: int = 0
    extra: int = 0
    bill: int = 0

    def apply(self, p: Position) -> None:
        so_far = p.factions[self.faction].revived
        so_far.forces += self.forces
        so_far.free += self.free
        so_far.leaders += self.leaders
        so_far.extra += self.extra
        so_far.bill += self.bill


class RevivalFinished(Fact, frozen=True):
    """A faction is done reviving, unless its terms improve. It left `unused_free` free revivals."""

    seen = PUBLIC
    faction: FactionId
    unused_free: int = 0

    def apply(self, p: Position) -> None:
        p.frame(Revival).finished += (self.faction,)


def open_revival(p: Position) -> Revival | None:
    """The Revival phase, while factions may still revive in it."""
    return p.enclosing(Revival) if p.phase == "revival" else None


class Revival(Frame):
    shown = "Revival"
    finished: tuple[str, ...] = ()

    def reopen(self, t: Table, factions: Collection[FactionId]) -> None:
        t.note(self, finished=tuple(each for each in self.finished if each not in factions))
        # A revival that was declared on the old terms is not that faction's last.
        if (declared := t.p.enclosing(Reviving)) and declared.faction in factions:
            t.note(declared, more=True)

    @decision
    def reviving(self, p: Position) -> Waiting:
        prompts = [_prompt(p, each) for each in p.storm_order if each not in self.finished and _has_business(p, each)]
        return prompts + [prompt for more in NEGOTIATIONS.all(p, self) for prompt in more]


def _finish(t: Table, faction: FactionId) -> None:
    unused = revival_terms(t.p, faction).free_among(revivable(t.p, faction)).total
    t.emit(RevivalFinished("REV-1", faction, unused))


def _has_business(p: Position, faction: FactionId) -> bool:
    if p.factions[faction].tanks or OTHER_BUSINESS.first(p, faction):
        return True
    # In Advanced games a death can be secret and a special Karama can revive, so any dead leader is a reason to ask.
    return may_have_dead_discs(p, faction) and (p.rules.advanced or bool(revival_terms(p, faction).leaders_left()))


def _most(limit: int, allowed: Callable[[int], bool]) -> int:
    while limit and not allowed(limit):
        limit -= 1
    return limit


def _ask_forces(ask: Ask, prefix: str, among: Forces, limit: int, cost: Callable[[Forces], int], spice: int) -> Forces:
    whose = " that your ally pays for" if prefix else ""

    def count(kind: str, label: str, there: int, forces: Callable[[int], Forces], rule: str = "") -> int:
        most = _most(there, lambda n: cost(forces(n)) <= spice)
        free = _most(most, lambda n: cost(forces(n)) == cost(forces(0))) if ask.for_a_reader else 0
        return ask.number(prefix + kind, label + whose, 0, most, rule=rule, optional=True, suggest=free)

    elite = count("elite", "Elite forces", min(among.elite, limit), lambda n: Forces(elite=n), "REV-4")
    return Forces(count("ordinary", "Forces", min(among.ordinary, limit - elite), lambda n: Forces(n, elite)), elite)


def _ask_bought(ask: Ask, terms: Terms, forces: Forces, spice: int) -> int:
    least = forces.elite - terms.free_among(forces).elite
    most = _most(forces.elite, lambda n: terms.force_cost(forces, n) <= spice)
    return ask.number("paid_elite", "Elite forces that you pay for", least, max(least, most), optional=True)


def _prompt(p: Position, faction: FactionId) -> Prompt:
    usual, dead = revival_terms(p, faction), revivable(p, faction)
    usually_free = usual.free_among(dead)

    def form(ask: Ask) -> Next:
        terms, free = usual, usually_free
        # Free forces cost nothing, so taking them is the safe default.
        action = ask.action(*(["take_free"] if free else []), "done", "revive", *MEANS_OF_REVIVAL.all(p, faction))
        request, more = Request(free if action == "take_free" else NO_FORCES), False
        if action not in ("take_free", "done"):
            if action != "revive":
                terms = revival_terms(p, faction, means=action)
                free = terms.free_among(dead)
            leaders, spice = terms.leaders_left(), free_spice(p, faction)
            affordable = [leader for leader, price in sorted(leaders.items()) if price <= spice]
            leader = ask.one_or_none("leader", "A leader", "leader", affordable, rule="REV-3")
            ask.price = leaders[leader] if leader else 0
            forces = _ask_forces(ask, "", dead, terms.forces_left(), terms.force_cost, spice - ask.price)
            if forces.total < free.total:
                ask.remark(lambda: f"Free revivals left unused: {free.total - forces.total}.")
            bought = _ask_bought(ask, terms, forces, spice - ask.price) if terms.chooses_the_free else 0
            ask.price += terms.force_cost(forces, bought)
            extra = _ask_forces(ask, "extra_", dead - forces, terms.extra, terms.extra_cost, pledged_to(p, faction))
            request = Request(forces, leader, extra, bought)
            more = bool(terms.apart) or ask.yes(
                "more", "Keep my Revival open, to revive more afterwards", optional=True
            )
        if request != _NOTHING:
            return again(Reviving(faction, request, terms.cost(request) or 0, more, means=terms.means))
        if not terms.apart:
            _finish(ask.commit(), faction)
        return again()

    free_now = usually_free.total
    text = f"Revive forces or a leader from the Tanks. Forces that can return free: {free_now}."
    return Prompt(faction, "revive", text, "REV-1", form, about=f"{free_now} free")


class Reviving(Frame):
    """A declared revival. If its terms change before it is made, nothing is spent and the faction chooses again."""

    shown = "{faction} revive"
    faction: FactionId
    request: Request
    cost: int
    more: bool = False
    challenged: tuple[str, ...] = ()
    means: str = ""

    def terms(self, p: Position, without: Advantage | None = None) -> Terms:
        return revival_terms(p, self.faction, without, self.means)

    def reserves(self, p: Position, faction: FactionId) -> Reserved | None:
        return Reserved(self.cost) if faction == self.faction else None

    def is_first(self, p: Position, seat: FactionId) -> bool:
        """Whoever can stop revivals is asked at the first, and can then stop any of the others too."""
        return not any(
            state.revived.forces or state.revived.leaders for each, state in p.factions.items() if each != seat
        )

    def takes_free(self, p: Position) -> bool:
        return bool(self.terms(p).free_among(self.request.forces, self.request.bought))

    def _stands(self, p: Position, terms: Terms) -> bool:
        request, cost = self.request, terms.cost(self.request)
        return (
            cost is not None
            and cost <= min(self.cost, p.factions[self.faction].spice)
            and terms.extra_cost(request.extra) <= pledged_to(p, self.faction)
            and revivable(p, self.faction).covers(request.forces + request.extra)
        )

    @stage
    def declare(self, t: Table) -> Next:
        if self.means:
            MEANS_SHOWN.tell(t, self.faction, self.means)
        return None

    @stage
    def objections(self, t: Table) -> Next:
        return REVIVAL_DECLARED.run(t, self)

    @stage
    def advantages(self, t: Table) -> Next:
        p, terms = t.p, self.terms(t.p)
        if t.outcome == CANCELLED or not self._stands(p, terms):
            return done()
        for advantage in terms.used:
            if advantage.id not in self.challenged and not self._stands(p, self.terms(p, advantage)):
                t.note(self, challenged=(*self.challenged, advantage.id))
                leader = self.request.leader if advantage.secret_subject else None
                return again(advantage.challenge(t, self.faction, leader or ""))
        return None

    @stage
    def commit(self, t: Table) -> Next:
        faction, request, terms = self.faction, self.request, self.terms(t.p)
        cost, extra_cost = terms.cost(request) or 0, terms.extra_cost(request.extra)
        count, free = request.forces.total, terms.free_among(request.forces, request.bought)
        leaders = int(request.leader is not None)
        bill = terms.bill(request.forces, request.bought)
        if self.means:
            MEANS_SPENT.tell(t, faction, self.means)
        if not terms.apart:
            t.emit(AllowanceUsed("REV-1", faction, count, free.total, leaders, request.extra.total, bill))
        if self.cost:
            t.note(self, cost=0)
        draw_on_pledge(t, faction, extra_cost, BANK, "EMP-3")
        pay(t, terms.apart or ("REV-1" if count else "REV-2"), faction, BANK, cost, "revival")
        revive(t, terms.apart or "REV-1", faction, request.forces + request.extra, "revival")
        REVIVAL_MADE.tell(t, faction, NO_FORCES if terms.apart else free, request.forces - free)
        if request.leader:
            revive_leader(t, terms.apart or "REV-2", request.leader, faction, "revival")
        if not self.more:
            _finish(t, faction)
        return finally_(RevivalReceipt(faction, "revival", bool(free), cost, extra_cost))


class RevivalReceipt(Frame):
    shown = "{faction} have revived"
    faction: FactionId
    source: str
    free: bool = False
    paid: int = 0
    ally_paid: int = 0

    @stage
    def reactions(self, t: Table) -> Next:
        return REVIVED.run(t, self)


def ask_free_revival(
    ask: Ask, p: Position, faction: FactionId, leaders: list[LeaderId], most: int, least: int = 1
) -> Request:
    """The choice that a card or a power gives: one of these leaders, or up to `most` forces; never both."""
    dead = revivable(p, faction)
    ways = {"forces": dead or least == 0 or not leaders, "leader": leaders}
    what = ask.action(*(way for way in (("forces", "leader") if dead else ("leader", "forces")) if ways[way]))
    if what == "leader":
        return Request(leader=ask.one_of("leader", "Which leader", "leader", leaders))
    return Request(together(ask.forces("forces", "Forces to revive", {TANKS: dead}, least, most)))


def revive_free(t: Table, rule: str, faction: FactionId, request: Request, cause: str) -> bool:
    """Revive as much of the request as is still dead, outside the turn's allowances. Was there anything?"""
    if request.leader and t.p.leaders[request.leader].dead:
        revive_leader(t, rule, request.leader, faction, cause)
        return True
    forces = request.forces.at_most(revivable(t.p, faction))
    revive(t, rule, faction, forces, cause)
    return bool(forces)
