"""The audit: is this record the game that was played?

The chain, the commitment, kept links and every draw are checked without any rule. Then each command is
decided again, by today's rules, from the recorded state before it.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from copy import deepcopy
from hashlib import sha256
from itertools import zip_longest
from typing import Any
from uuid import UUID

import msgspec
from msgspec import Struct

from kanly.domain.engine.chance import Draw, KeyedChance
from kanly.domain.engine.events import Event, Fact
from kanly.domain.engine.frames import FrameEvent
from kanly.domain.engine.refusal import Refusal
from kanly.domain.game import Game, Stamp
from kanly.domain.position import Position
from kanly.domain.record import FINISHED
from kanly.domain.steps import Damaged, Step, link_of
from kanly.domain.table.events import GameRewound, PositionSet

SOUND, INCOMPLETE, ALTERED, DECIDED_DIFFERENTLY = "sound", "incomplete", "altered", "decided_differently"

# A step as it is claimed to be: its link, and its body as canonical JSON.
Claim = tuple[str, bytes]


class Difference(Struct):
    """The first event on which the record and today's rules part; either is None if it has no more."""

    step: int
    reason: str
    recorded: dict[str, Any] | None = None
    today: dict[str, Any] | None = None


class Audit(Struct):
    """`step` is the first that the audit cannot vouch for, if it can name one. `steps` and `draws` passed."""

    game: UUID
    verdict: str = SOUND
    step: int | None = None
    reason: str = ""
    line: int | None = None  # where a file holds that step
    steps: int = 0
    draws: int = 0
    finished: bool = False
    commitment: str = ""
    marks: list[str] = []
    links: dict[str, int | None] = {}  # each kept link, and the step that it closes
    differences: list[Difference] = []

    def found(self, verdict: str, step: int | None, reason: str) -> Audit:
        self.verdict, self.step, self.reason = verdict, step, reason
        return self


class _Altered(Exception):
    pass


def audit(
    game: UUID,
    claims: Iterable[Claim],
    rules: str,
    kept_links: Collection[str] = (),
    commitment: str | None = None,
    whole: bool = False,
) -> Audit:
    """`rules` is the digest of today's rules. `whole` says that no later step exists, as with a game in the store."""
    auditor = Auditor(game, rules, kept_links, commitment)
    for claim in claims:
        if not auditor.believes(claim):
            break
    return auditor.verdict(whole)


def _conclude(report: Audit, whole: bool) -> Audit:
    lost = next((link for link, step in report.links.items() if step is None), None)
    if lost and (report.finished or whole):
        reason = f"No step has the kept link {lost[:16]}…: if it is this game's, the record was rewritten before it."
        return report.found(ALTERED, None, reason)
    if report.differences:
        first = report.differences[0]
        reason = f"The record is intact, but step {first.step} was made by other rules: {first.reason}."
        return report.found(DECIDED_DIFFERENTLY, first.step, reason)
    if not report.finished:
        reason = f"The record is sound for {report.steps:,} steps, and stops before the end of the game."
        if lost:
            reason += f" The kept link {lost[:16]}… is not in it: it is a later one, or the record was rewritten."
        return report.found(INCOMPLETE, report.steps + 1, reason)
    return report.found(SOUND, None, "The chain, the commitment and every draw hold, and every step decides the same.")


class Auditor:
    """An audit, one step at a time."""

    def __init__(self, game: UUID, rules: str, kept_links: Collection[str], commitment: str | None = None) -> None:
        self.report = Audit(game, links=dict.fromkeys(kept_links))
        self._rules, self._commitment = rules, commitment
        self._secret = b""
        self._believed: list[Claim] = []
        # One game only folds the record. Deciding changes a game, so a shadow of it runs today's rules.
        self._recorded, self._shadow = Game.blank(game), Game.blank(game)

    def believes(self, claim: Claim) -> bool:
        """Check the next step. The audit is over at the first that fails."""
        number = self.report.steps + 1
        try:
            self._check(number, *claim)
        except _Altered as altered:
            self.report.found(ALTERED, number, f"Step {number} {altered}.")
        except Damaged as damaged:
            self.report.found(ALTERED, number, f"Step {number} is damaged: {damaged.reason}.")
        return self.report.verdict != ALTERED

    def verdict(self, whole: bool) -> Audit:
        return self.report if self.report.verdict == ALTERED else _conclude(self.report, whole)

    def _check(self, number: int, link: str, written: bytes) -> None:
        game, report = self._recorded, self.report
        if number == 1:
            self._secret = _secret_in(written)
        # The link comes first, so that nothing unchained is ever interpreted.
        if link_of(self._secret, game.record.link, written) != link:
            raise _Altered(_why_unchained(number, written))
        step = Step.read(game.id, number, link, written)
        draws = self._repeat_draws(step.body.events)
        game.fold(step)
        if number == 1:
            self._check_commitment()
        self._decide_again(step)
        self._believed.append((link, written))
        report.steps, report.draws = number, report.draws + draws
        report.finished, report.marks = game.record.status == FINISHED, game.record.marks
        if link in report.links:
            report.links[link] = number

    def _check_commitment(self) -> None:
        self.report.commitment = published = self._recorded.record.commitment
        if sha256(self._secret).hexdigest() != published or self._commitment not in (None, published):
            raise _Altered("holds a secret that does not match the commitment")

    def _repeat_draws(self, events: Sequence[Event]) -> int:
        counts, repeated = dict(self._recorded.position.draws), 0
        for event in events:
            if isinstance(event, GameRewound | PositionSet):
                counts = dict(event.position.draws)
            elif isinstance(event, Draw):
                chance = KeyedChance(self._secret.hex(), self._recorded.record.entropy)
                count = counts.get(event.purpose, 0)
                if chance.shuffled(event.purpose, count, sorted(event.order)) != list(event.order):
                    raise _Altered(f"holds a draw ({event.purpose!r}) that the game's secret does not give")
                counts[event.purpose], repeated = count + 1, repeated + 1
        return repeated

    def _decide_again(self, step: Step) -> None:
        body, difference = step.body, None
        try:
            stamp = Stamp(body.by, body.at, body.rules, body.key)
            again = self._shadow.execute(body.command, stamp, self._position_after)
        except Refusal as refusal:
            difference = Difference(body.number, f"today's rules refuse its command ({refusal.rule})")
        except Exception as error:
            # A position that other rules made, or that was forged, can be one that today's never meet.
            difference = Difference(body.number, f"today's rules cannot decide it ({type(error).__name__})")
        else:
            self._shadow.pending_steps.clear()
            if again.written == step.written:
                return
            # Other bytes can mean the same, as a default may be written out or left out.
            today = Step.read(again.originator_id, body.number, again.link, again.written).body.events
            difference = _compare(body.number, body.events, today)
            same_form = _form(today) == _form(body.events) and self._shadow.position == self._recorded.position
            if same_form and not difference:
                return
        if difference:
            self.report.differences.append(difference)
        if body.rules == self._rules:
            detail = difference.reason if difference else "its frames or rule ids differ"
            raise _Altered(f"is not what the very rules that made it give: {detail}")
        self._shadow = deepcopy(self._recorded)

    def _position_after(self, step: int) -> Position:
        claims = enumerate(self._believed[:step], 1)
        game = Game.replay(None, (Step.read(self.report.game, number, *claim) for number, claim in claims))
        assert game is not None
        return game.position


def _compare(number: int, recorded: Sequence[Event], today: Sequence[Event]) -> Difference | None:
    """Frame events and rule ids are how the rules are written, not what they decide."""
    ours, theirs = ([event for event in events if not isinstance(event, FrameEvent)] for events in (recorded, today))
    for was, now in zip_longest(ours, theirs):
        if _without_rule(was) != _without_rule(now):
            then, instead = (event.type_name() if event else "nothing more" for event in (was, now))
            instead = f"another {instead}" if then == instead else instead
            reason = f"it records {then} where today's rules give {instead}"
            return Difference(number, reason, was.in_full() if was else None, now.in_full() if now else None)
    return None


def _without_rule(event: Event | None) -> Event | None:
    return msgspec.structs.replace(event, rule="") if isinstance(event, Fact) else event


def _form(events: Sequence[Event]) -> list[tuple[type, str | None]]:
    return [(type(event), getattr(event, "rule", None)) for event in events]


def _secret_in(written: bytes) -> bytes:
    try:
        return bytes.fromhex(msgspec.json.decode(written)["events"][0]["secret"])
    except (ValueError, LookupError, TypeError):
        raise _Altered("does not create a game") from None


def _why_unchained(number: int, written: bytes) -> str:
    try:
        claimed = msgspec.json.decode(written)["number"]
    except (ValueError, LookupError, TypeError):
        return "cannot be read"
    if isinstance(claimed, int) and claimed != number:
        return f"is missing or out of order: in its place stands a step numbered {claimed}"
    return "is not what was chained: its link does not follow from the one before"
