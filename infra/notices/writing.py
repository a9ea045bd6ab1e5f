"""Writing a notice, or saying when one will be due. Both follow only from what its reader may see."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from kanly.domain.components.names import name
from kanly.domain.record import QuietHours
from kanly.infra.notices.outbox import Told
from kanly.infra.notices.sending import Notice
from kanly.projections.notices import News

SECOND, MINUTE, HOUR, DAY = 1000, 60_000, 3600_000, 86_400_000
# What comes within this time of the first thing to tell goes with it, and a prompt answered within it needs no notice.
BURST_MS = 15 * SECOND
# Somebody who has just made a move is probably still at the table.
AT_THE_TABLE_MS = 3 * MINUTE
BETWEEN_NOTICES_MS = MINUTE
EARLIEST_WARNING_MS = 6 * HOUR
SHORTEST_CLOCK_TO_WARN_MS = 2 * MINUTE
# In bytes. Discord takes 2,000 characters with the title and the link, and Telegram 20 posts a minute to a group.
LONGEST_POST, BETWEEN_POSTS_MS = 1500, 5 * SECOND


class Question(NamedTuple):
    """`id` changes when its clock starts afresh."""

    id: str
    window: bool
    since: int
    deadline: int | None
    quiet: QuietHours | None


class Scene(NamedTuple):
    """A game now, for one chair."""

    game: str
    steps: int
    title: str
    moment: str
    waiting: str
    questions: Sequence[Question] = ()


class Outcome(NamedTuple):
    notice: Notice | None
    told: Told
    next_look: int | None


def to_seat(scene: Scene, news: Sequence[News], told: Told, now: int) -> Outcome:
    unasked = [each for each in scene.questions if each.id not in told.asked]
    warnings = {each.id: at for each in scene.questions if each.id not in told.warned and (at := _warning_at(each))}
    times = [each.at + BURST_MS for each in news[:1]] + [_asking_at(each, told.moved_at) for each in unasked]
    due = min([max(at, told.at + BETWEEN_NOTICES_MS) for at in times] + [*warnings.values()], default=None)
    if due is None or due > now:
        return Outcome(None, _passed(told, news, scene), due)
    warned = [each.id for each in scene.questions if each.id in told.warned or warnings.get(each.id, now + 1) <= now]
    lines = list(dict.fromkeys(line for each in news for line in each.lines))
    if scene.questions:
        lines.insert(0, _your_move(scene, now, nearly_up=bool(warned)))
    told = replace(told, step=scene.steps, asked=[each.id for each in scene.questions], warned=warned, at=now)
    return Outcome(_notice(scene, lines), told, min((at for at in warnings.values() if at > now), default=None))


def to_channel(scene: Scene, news: Sequence[News], told: Told, now: int) -> Outcome:
    due = news[0].at + MINUTE if news else None
    if due is None or due > now:
        return Outcome(None, _passed(told, news, scene), due)
    if now < told.at + BETWEEN_POSTS_MS:
        return Outcome(None, told, told.at + BETWEEN_POSTS_MS)
    lines: list[str] = []
    for each in news:
        if lines and len("\n".join(lines + each.lines).encode()) > LONGEST_POST:
            return Outcome(_notice(scene, lines), Told(each.step - 1, at=now), now + BETWEEN_POSTS_MS)
        lines += each.lines
    return Outcome(_notice(scene, lines, scene.waiting), Told(scene.steps, at=now), None)


def waiting_for(factions: Sequence[str], in_window: bool) -> str:
    if in_window:
        return "A response window is open."
    return f"Waiting for {', '.join(map(name, factions))}." if factions else ""


def _passed(told: Told, news: Sequence[News], scene: Scene) -> Told:
    """Steps with nothing to tell need not be read again."""
    return replace(told, step=news[0].step - 1 if news else scene.steps)


def _asking_at(question: Question, moved_at: int) -> int:
    at = max(question.since + BURST_MS, moved_at + AT_THE_TABLE_MS)
    return at if question.deadline is None else min(at, (question.since + question.deadline) // 2)


def _warning_at(question: Question) -> int | None:
    if question.deadline is None or question.deadline - question.since < SHORTEST_CLOCK_TO_WARN_MS:
        return None
    at = question.deadline - min((question.deadline - question.since) // 4, EARLIEST_WARNING_MS)
    if quiet := question.quiet:
        # No clock runs at night, so the night does not count towards the time that a warning gives.
        night = (quiet.end - quiet.start) * MINUTE % DAY
        dawn = question.deadline - (question.deadline - quiet.end * MINUTE) % DAY
        at -= night * (dawn > at)
    return at


def _your_move(scene: Scene, now: int, nearly_up: bool) -> str:
    """The same whatever the seat holds: not even its own receiver learns whether a question is empty."""
    what = "You may respond" if all(each.window for each in scene.questions) else "Your move"
    deadline = min((each.deadline for each in scene.questions if each.deadline), default=None)
    left = "" if deadline is None else f" You have {_span(deadline - now)}."
    return f"{'Time is nearly up. ' * nearly_up}{what} ({scene.moment}).{left}"


def _span(ms: int) -> str:
    """Rounded down, so that it is never more than there is."""
    for unit, word in ((DAY, "days"), (HOUR, "hours"), (MINUTE, "minutes")):
        if ms >= 2 * unit:
            return f"{ms // unit} {word}"
    return f"{max(0, ms // SECOND)} seconds"


def _notice(scene: Scene, lines: Sequence[str], last: str = "") -> Notice:
    text = "\n".join(lines)
    if len(text.encode()) > LONGEST_POST:
        text = text.encode()[:LONGEST_POST].decode(errors="ignore") + "…"
    return Notice(scene.title, f"{text}\n{last}".strip(), f"/#/game/{scene.game}", scene.game)
