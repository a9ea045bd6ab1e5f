"""Face Dancers, and Zoal (FD-1 to FD-8, TLX-2)."""

from __future__ import annotations

from collections import Counter
from typing import Annotated

from kanly.domain.components.factions import TLEILAXU, ZOAL
from kanly.domain.components.forces import RESERVES, Forces, Group, together
from kanly.domain.components.ids import NO_FACTION
from kanly.domain.components.names import name
from kanly.domain.engine.frames import Frame, Next, decision, go, stage
from kanly.domain.engine.hooks import Moment
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.secrecy import Secret, only_to
from kanly.domain.engine.table import Table
from kanly.domain.position import TRAITOR_DECK, Position, Side
from kanly.domain.rules.karama import advantage
from kanly.domain.rules.phases.battle.battle import AFTERMATH, Battle, winning_side
from kanly.domain.rules.phases.battle.field import in_battle, stretches
from kanly.domain.rules.phases.battle.verdict import LEADER_STRENGTH
from kanly.domain.rules.phases.battle.weapons import plan_of
from kanly.domain.rules.phases.mentat_pause import MENTAT_PAUSE, MentatPause
from kanly.domain.rules.phases.setup import AFTER_TRAITORS, Setup
from kanly.domain.rules.pieces.cards import TraitorRevealed, TraitorsDealt, draw_traitors, hidden_traitors
from kanly.domain.rules.pieces.forces import ForcesPlaced, transfer, withdraw
from kanly.domain.rules.pieces.leaders import kill_leader
from kanly.domain.rules.pieces.territories import ally_in_the_way, forces_in, on_board
from kanly.domain.rules.powers import Declined, Power, decline

FACE_DANCERS = 3

# One has been revealed, and has yet to do anything. A provider stops it by setting `cancelled`.
FACE_DANCER_SHOWN: Moment[FaceDance] = Moment()


@LEADER_STRENGTH.of(TLEILAXU)
def zoal(p: Position, leader: str, opposite: int) -> int | None:
    return opposite if leader == ZOAL else None


def _exchange(t: Table, rule: str, cards: tuple[str, ...], count: int) -> None:
    if cards:
        t.emit(TraitorsDealt(rule, cards, TLEILAXU, TRAITOR_DECK))
    t.shuffle(rule, TRAITOR_DECK)
    draw_traitors(t, rule, TLEILAXU, count)


@AFTER_TRAITORS.of(TLEILAXU)
def first_face_dancers(t: Table, setup: Setup) -> None:
    _exchange(t, "FD-1", (), FACE_DANCERS)


class FaceDance(Frame):
    shown = "The Tleilaxu may reveal a Face Dancer"
    cancelled: bool = False

    @decision
    def choose(self, p: Position) -> Waiting:
        side = p.fight.side_of(p.fight.winner or NO_FACTION)
        leader = plan_of(side).leader or ""

        def form(ask: Ask) -> Next:
            if ask.action("decline", *(["reveal"] if leader in hidden_traitors(p, TLEILAXU) else [])) == "decline":
                return decline(ask, TLEILAXU, "face_dancer")
            # The forces are named in the same answer, unless someone may yet object.
            replacements = None if FACE_DANCER_SHOWN.in_play(p) else _ask_replacements(ask, p, side)
            ask.commit().emit(TraitorRevealed("FD-2", TLEILAXU, leader, "face_dancer"))
            if replacements is None:
                return None
            _take_over(ask.commit(), side, *replacements)
            return go("spent")

        return Prompt(
            TLEILAXU, "face_dancer", f"{name(side.lead)} have won. Is their leader a Face Dancer?", "FD-2", form
        )

    @stage
    def objections(self, t: Table) -> Next:
        return FACE_DANCER_SHOWN.run(t, self)

    @decision
    def replace(self, p: Position) -> Waiting:
        side = p.fight.side_of(p.fight.winner or NO_FACTION)

        def form(ask: Ask) -> Next:
            replacements = _ask_replacements(ask, p, side)
            _take_over(ask.commit(), side, *replacements)
            return None

        text = f"The forces of {name(side.lead)} go home. Put yours in their place."
        return None if self.cancelled else Prompt(TLEILAXU, "face_dancer_forces", text, "FD-5", form)

    @stage
    def spent(self, t: Table) -> Next:
        if not hidden_traitors(t.p, TLEILAXU):
            _exchange(t, "FD-7", tuple(t.p.factions[TLEILAXU].traitors), FACE_DANCERS)
        return None


def _ask_replacements(ask: Ask, p: Position, side: Side) -> tuple[Group, Group]:
    state, territory = p.factions[TLEILAXU], p.fight.territory
    survivors = sum(together(in_battle(p, member)).total for member in side.members)
    if state.ally and ally_in_the_way(p, TLEILAXU, territory):
        # Even an ally that won leaves behind what the storm kept out of the battle (BAT-3).
        leaving = in_battle(p, state.ally) if state.ally in side.members else {}
        if leaving != forces_in(p, state.ally, territory):
            survivors = 0
    sent_home = in_battle(p, TLEILAXU) if TLEILAXU in side.members else {}
    sources = ({} if territory in state.homes else {RESERVES: state.reserves + together(sent_home)}) | {
        location: forces
        for each in on_board(p, TLEILAXU)
        for location, forces in forces_in(p, TLEILAXU, each).items()
        if location not in sent_home
    }
    taken = ask.forces("forces", "Your forces to put there", sources, 0, survivors, rule="FD-5")
    count = together(taken).total
    room = {location: Forces(count) for ground in stretches(p, territory) for location in ground}
    return taken, ask.forces("to", "In which sectors", room, count, count, rule="FD-6")


def _take_over(t: Table, side: Side, taken: Group, to: Group) -> None:
    p, leader = t.p, plan_of(side).disc
    if leader:
        kill_leader(t, "FD-4", leader, "face_dancer")
    for member in side.members:
        withdraw(t, "FD-5", member, in_battle(p, member), "face_dancer")
    if not taken:
        t.emit(Declined("FD-5", TLEILAXU, "face_dancer_forces"))
    tokens = [source for source, forces in taken.items() for _ in range(forces.total)]
    for location, forces in to.items():
        group = {source: Forces(count) for source, count in Counter(tokens[: forces.total]).items()}
        transfer(t, ForcesPlaced("FD-5", TLEILAXU, group, location, "face_dancer"))
        del tokens[: forces.total]


@AFTERMATH.of(TLEILAXU)
def face_dancer(t: Table, battle: Battle) -> Frame | None:
    winner = winning_side(t.p)
    return FaceDance() if winner and winner.lead != TLEILAXU and plan_of(winner).leader else None


class NewFace(Power):
    shown = "The Tleilaxu may exchange a Face Dancer"
    advantage = advantage("exchange_face_dancer", "their exchange of a Face Dancer", TLEILAXU, "FD-8", "E1K-8")
    card: Annotated[str, Secret(only_to(TLEILAXU), afresh=lambda p, _: hidden_traitors(p, TLEILAXU))] = ""

    def question(self, p: Position) -> str:
        return "Shuffle one unrevealed Face Dancer back, and draw another?"

    def declare(self, p: Position, ask: Ask) -> None:
        card = ask.one_of("leader", "Which one", "leader", hidden_traitors(p, TLEILAXU))
        ask.commit().note(self, card=card)

    def take_effect(self, t: Table) -> Next:
        _exchange(t, "FD-8", (self.card,), 1)
        return None


@MENTAT_PAUSE.of(TLEILAXU)
def exchange_face_dancer(t: Table, pause: MentatPause) -> Frame | None:
    return NewFace() if hidden_traitors(t.p, TLEILAXU) else None
