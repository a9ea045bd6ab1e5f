"""What must hold when the soak is over."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from uuid import UUID

from kanly.domain.commands import CLOCK, PLAYER, Answer
from kanly.domain.game import Game
from kanly.domain.steps import Step
from kanly.infra.follower import Follower
from kanly.infra.judging.audits import audit_game
from kanly.infra.service.read_models import read_models
from kanly.infra.store import Store
from scripts.lib.soak_service.faults import HOUR
from scripts.lib.soak_service.players import CLOCKS, Players, Venue
from scripts.lib.throwaway_faults import wait_until

ANSWER_SECONDS = 15
# An outage can begin a second before a beat, and hold that beat up for another before it counts.
UNNOTICED_SECONDS = 2


def findings(db: str, venue: Venue, totals: Counter[str]) -> Iterator[str]:
    yield from venue.findings
    if venue.slowest > ANSWER_SECONDS:
        yield f"A request waited {venue.slowest:.1f} seconds for its reply."
    for server in venue.servers:
        yield from (line for line in server.log.read_text().splitlines() if _is_a_fault(line))
    with Store(db) as store:
        for table in venue.tables:
            yield from (f"Game {table.game} ({table.pace}): {each}." for each in _of_table(store, table, totals))
        for model in read_models():
            yield from _of_model(Follower(store, model))


def _of_model(follower: Follower) -> Iterator[str]:
    wait_until(lambda: not (follower.behind() or follower.rebuilding()), "the servers' followers have caught up")
    return map(str, follower.check())


def _of_table(store: Store, table: Players, totals: Counter[str]) -> Iterator[str]:
    game = UUID(table.game)
    if (verdict := audit_game(store, game).verdict) != "sound":
        yield f"it audits as {verdict}"
        return
    steps = store.steps(game)
    stored = Counter(
        ((step.body.key or "").partition("/")[2], step.link)
        for step in steps
        if step.body.by == PLAYER and isinstance(step.body.command, Answer)
    )
    for key, (link, sent, answered) in table.acknowledged.items():
        if stored.pop((key, link), 0) == 1:
            continue
        if any(sent < ended and answered > began for began, ended in table.venue.losses):
            totals["commands lost by the database itself"] += 1
        else:
            yield f"the acknowledged command {key} is not stored"
    yield from (f"the command {key} is stored, and was not acknowledged so" for key, _ in stored)
    for number, had, outages in _time_outs(table, steps):
        totals[f"time-outs of {table.pace} players"] += 1
        totals["time-outs across an outage"] += bool(outages)
        if had < CLOCKS[table.pace] - UNNOTICED_SECONDS * outages - 0.01:
            yield f"a seat lost its decision at step {number} after {had:.1f} seconds outside {outages} outages"
    if table.streamed != [step.link for step in steps if (seats := step.audience()) is None or table.faction in seats]:
        yield "its stream did not give the stored steps"


def _time_outs(table: Players, steps: list[Step]) -> Iterator[tuple[int, float, int]]:
    """Each one's step, the time that the seat really had, and how many outages it met.

    On a busy machine a player can be late all by itself, so a time-out alone is no finding.
    """
    game, now = Game.blank(steps[0].originator_id), table.opened_at
    really: dict[int, float] = {}
    for step in steps:
        # The servers' clock jumps by whole hours.
        now = really[step.body.at] = now + (step.body.at / 1000 - now + HOUR / 2) % HOUR - HOUR / 2
        if step.body.by == CLOCK and isinstance(answer := step.body.command, Answer):
            (since,) = (really[p.at] for p in game.awaited() if (p.faction, p.id) == (answer.seat, answer.prompt))
            met = [
                min(end, now) - max(start, since) for start, end in table.venue.outages if start < now and end > since
            ]
            yield step.originator_version, now - since - sum(met), len(met)
        game.fold(step)


def _is_a_fault(line: str) -> bool:
    return any(words in line for words in ("A request failed", "is damaged", "cannot be projected", "Traceback"))
