"""How a table keeps itself moving without a judge (TABLE-12 to TABLE-15)."""

from __future__ import annotations

from msgspec.structs import replace

from kanly.domain.commands import CallClock, ComeBack, HandOver, Propose, SeatSubstitute, Vote
from kanly.domain.components.names import name
from kanly.domain.engine.refusal import Refusal
from kanly.domain.record import PAUSED, RUNNING, Motion, Proposal, Record
from kanly.domain.table import judge, lobby
from kanly.domain.table.events import GamePaused, GameResumed
from kanly.domain.table.procedure_events import (
    ClockCalled,
    ClocksChanged,
    PlayerCameBack,
    ProposalAgreed,
    ProposalClosed,
    ProposalMade,
    SeatVacated,
    SubstituteSeated,
)
from kanly.domain.table.recording import RecordingTable

CALLING, CONSENT, ABSENCE, TAKING_BACK = "TABLE-12", "TABLE-13", "TABLE-14", "TABLE-15"
PAUSE, RESUME, CLOCKS, BOT, SUBSTITUTE, TAKE_BACK = "pause", "resume", "clocks", "bot", "substitute", "take_back"
MOTIONS = (PAUSE, RESUME, CLOCKS, BOT, SUBSTITUTE, TAKE_BACK)


def people(record: Record) -> list[str]:
    return sorted(chair.faction for chair in record.chairs.values() if chair.faction and not chair.bot)


def voters(record: Record, by: str, motion: Motion) -> list[str]:
    """Those whose consent is asked. Nobody's is, for one's own seat."""
    return [] if motion.faction == by else [seat for seat in people(record) if seat not in (by, motion.faction)]


def bar_to_calling(record: Record, seat: str) -> Refusal | None:
    waiting = record.waiting
    if bar := _bar_to_speaking(record, seat):
        return bar
    if record.status != RUNNING:
        return Refusal("paused", CALLING, "The game is paused.")
    if (record.options.window_clock if waiting.window else record.options.decision_seconds) is not None or all(
        record.called_at >= since for since in record.waiting_since().values()
    ):
        return Refusal("on_the_clock", CALLING, "What the table waits for is on a clock already.")
    if waiting.factions == (seat,):
        return Refusal("own_turn", CALLING, "The table is waiting for you alone.")
    return None


def bar_to(record: Record, seat: str, motion: Motion) -> Refusal | None:
    """Why this seat cannot propose this now, from public facts alone."""
    if bar := _bar_to_speaking(record, seat):
        return bar
    if record.status == PAUSED and not record.paused_by_consent:
        return Refusal("paused", "TABLE-7", "The judge has paused the game.")
    if motion.kind not in MOTIONS or (motion.kind == CLOCKS) != (motion.clocks is not None):
        return Refusal("bad_motion", CONSENT, "Give `clocks` with a proposal to change them, and with no other.")
    if (motion.kind in (BOT, SUBSTITUTE)) != (motion.faction is not None):
        return Refusal("bad_motion", CONSENT, "Name a `faction` for a bot or a substitute, and for nothing else.")
    if motion.kind in (PAUSE, RESUME) and record.status != (RUNNING if motion.kind == PAUSE else PAUSED):
        return Refusal("wrong_status", CONSENT, f"The game is {record.status} already.")
    if motion.kind == TAKE_BACK and not record.options.take_backs:
        return Refusal("no_take_backs", TAKING_BACK, "This table plays without take-backs.")
    return _bar_to_replacing(record, seat, motion, motion.faction) if motion.faction else None


def call_clock(t: RecordingTable, command: CallClock) -> None:
    if bar := bar_to_calling(t.state.record, command.seat):
        raise bar
    t.record(ClockCalled(CALLING, command.seat, t.state.record.options.call_seconds))


def propose(t: RecordingTable, command: Propose) -> None:
    record, seat, motion = t.state.record, command.seat, command.motion
    if bar := bar_to(record, seat, motion):
        raise bar
    proposal = Proposal(record.proposals_made + 1, seat, motion, (seat,), command.step)
    if command.alone or _is_carried(record, proposal):
        _carry_out(t, proposal)
    else:
        t.record(ProposalMade(CONSENT, seat, proposal.number, motion, command.step))


def vote(t: RecordingTable, command: Vote) -> None:
    record, seat = t.state.record, command.seat
    if bar := _bar_to_speaking(record, seat):
        raise bar
    proposal = next((each for each in record.proposals.values() if each.number == command.proposal), None)
    if proposal is None:
        raise Refusal("stale_proposal", CONSENT, "That proposal is no longer open.")
    by, motion = proposal.by, proposal.motion
    if seat != by and seat not in voters(record, by, motion):
        raise Refusal("no_vote", ABSENCE, "A seat has no vote on its own replacement. Make a move, or take it back.")
    if not command.agree:
        t.record(ProposalClosed(CONSENT, by, "withdrawn" if seat == by else "refused", seat))
    elif bar_to(record, by, motion):
        t.record(ProposalClosed(CONSENT, by, "lapsed"))
    elif command.revealed != motion.revealed:
        # More has come out than the table was told of, so it is asked again.
        again = replace(motion, revealed=command.revealed)
        t.record(ProposalMade(TAKING_BACK, by, record.proposals_made + 1, again, proposal.step))
    elif seat in proposal.agreed and not _is_carried(record, proposal):
        raise Refusal("agreed_already", CONSENT, "You have agreed to that already.")
    else:
        if seat not in proposal.agreed:
            t.record(ProposalAgreed(CONSENT, seat, by))
        if _is_carried(record, proposal := record.proposals[by]):
            t.record(ProposalClosed(CONSENT, by, "carried", seat))
            _carry_out(t, proposal)


def seat_substitute(t: RecordingTable, command: SeatSubstitute) -> None:
    if command.faction not in t.state.record.vacancies:
        raise Refusal("no_vacancy", ABSENCE, "That seat no longer needs a substitute.")
    _take_from_the_bot(t, command.faction)
    t.record(SubstituteSeated(ABSENCE, command.faction, command.name))


def come_back(t: RecordingTable, command: ComeBack) -> None:
    if command.seat not in t.state.record.away:
        raise Refusal("not_away", ABSENCE, "No substitute has that seat.")
    _take_from_the_bot(t, command.seat)
    t.record(PlayerCameBack(ABSENCE, command.seat))


def absentees(record: Record) -> list[str]:
    """The seats that a bot is to take for having timed out too often. One person always stays."""
    most, present = record.options.absent_after, people(record)
    return [seat for seat in present if 0 < most <= record.timeouts.get(seat, 0)][: len(present) - 1]


def _bar_to_speaking(record: Record, seat: str) -> Refusal | None:
    if record.status not in (RUNNING, PAUSED):
        return Refusal("not_running", CONSENT, "The game is not being played.")
    if seat not in people(record):
        return Refusal("bot_plays", ABSENCE, "A bot plays your seat. Take it back first.")
    return None


def _bar_to_replacing(record: Record, seat: str, motion: Motion, target: str) -> Refusal | None:
    chair = next((chair for chair in record.chairs.values() if chair.faction == target), None)
    if chair is None or (chair.bot and (motion.kind == BOT or not chair.name)):
        return Refusal("unknown_faction", ABSENCE, "Name a seat that a person plays.")
    if target == seat or voters(record, seat, motion):
        return None
    # One player alone could otherwise be rid of an opponent, or look at their hand as the substitute.
    if motion.kind == SUBSTITUTE:
        return Refusal("no_second", ABSENCE, "It takes two players to put a substitute in another's seat.")
    if not record.timeouts.get(target):
        return Refusal("no_second", ABSENCE, f"{name(target)} have not run out of time. Call the clock on them.")
    return None


def _is_carried(record: Record, proposal: Proposal) -> bool:
    asked = {proposal.by, *voters(record, proposal.by, proposal.motion)}
    agreed = asked & set(proposal.agreed)
    # Or one who never comes back could keep the game paused for ever.
    return 2 * len(agreed) >= len(asked) if proposal.motion.kind == RESUME else agreed == asked


def _carry_out(t: RecordingTable, proposal: Proposal) -> None:
    record, motion, asked = t.state.record, proposal.motion, f"Asked for by {name(proposal.by)}."
    if motion.kind == PAUSE:
        t.record(GamePaused(CONSENT, asked, agreed=True))
    elif motion.kind == RESUME:
        t.record(GameResumed(CONSENT, asked, agreed=True))
    elif motion.kind == TAKE_BACK:
        judge.go_back(t, proposal.step, TAKING_BACK, f"{name(proposal.by)} take back their play.", agreed=True)
    elif motion.clocks:
        t.record(ClocksChanged(CONSENT, motion.clocks))
    elif target := motion.faction:
        if not record.chair_of(target).bot and (motion.kind == BOT or target != proposal.by):
            lobby.hand_over(t, HandOver(record.chair_number(target), motion.bot, "voted"))
        if motion.kind == SUBSTITUTE:
            t.record(SeatVacated(ABSENCE, target, proposal.by))


def _take_from_the_bot(t: RecordingTable, faction: str) -> None:
    if t.state.record.chair_of(faction).bot:
        lobby.hand_over(t, HandOver(t.state.record.chair_number(faction), None, "substitute"))
