"""What a route needs to read a whole game: a place in the queue, and the game as a case."""

from __future__ import annotations

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Any
from uuid import UUID

from fastapi import Depends, Request, Response

from kanly.infra.http.access import Judge, JudgeOfGame, Reviewer, Seat, Viewer
from kanly.infra.http.guard import address_of
from kanly.infra.http.queue import Queue, Ticket
from kanly.infra.judging.case import Case
from kanly.infra.judging.lookup import BadInput
from kanly.infra.judging.oversight import note_look
from kanly.infra.service.credentials import JUDGE, WATCHER, Caller
from kanly.infra.store import Store

STEPS_KEPT = 40_000
# By the name of the route.
_LOOKS = {"export": "downloaded the game, with every secret", "audit": "audited the game"}


class Cases:
    """The games that were reviewed last, so that one is decoded once however long it is scrubbed.

    Only the queue's thread uses it.
    """

    def __init__(self, store: Store) -> None:
        self.store = store
        self._kept: OrderedDict[UUID, Case] = OrderedDict()

    def open(self, caller: Caller) -> Case:
        game, store = caller.game, self.store
        case = self._kept.get(game)
        # Of a running game, a quick reply would tell a seat that nobody had done anything in secret.
        if case is None or not (case.finished or caller.role == JUDGE) or not self._is_current(case):
            case = Case(store, game)
        if case.finished or caller.role == JUDGE:
            self._kept[game] = case
            self._kept.move_to_end(game)
            while len(self._kept) > 1 and sum(len(each.steps) for each in self._kept.values()) > STEPS_KEPT:
                self._kept.popitem(last=False)
        return case

    def _is_current(self, case: Case) -> bool:
        """By its last step, since a rescued game can come to the same length with other steps."""
        steps = len(case.steps)
        return self.store.lines(case.id, steps - 1, steps + 1) == [(steps, case.steps[-1].line())]


@dataclass
class Reading:
    caller: Caller
    ticket: Ticket
    _cases: Cases

    async def reply(self, answer: Callable[[Case], Any], status: int = 200) -> Response:
        return await self.ticket.reply(lambda: answer(self._cases.open(self.caller)), status)

    async def note(self, what: str) -> None:
        """Tell the table of a look by the judge."""
        await asyncio.to_thread(note_look, self._cases.store, self.caller.game, "The judge", what)

    def whispers_of(self, case: Case) -> Collection[str]:
        """The seats whose private talk the caller may read."""
        if self.caller.role == JUDGE:
            return case.now.position.seats
        chair = case.now.record.chairs.get(self.caller.chair or 0)
        return [chair.faction] if chair and chair.faction else []


@contextmanager
def _reading(request: Request, caller: Caller) -> Iterator[Reading]:
    queue: Queue = request.app.state.queue
    who = address_of(request.scope) if caller.role == WATCHER else (caller.game, caller.name)
    with queue.entered(request, who, metered=caller.role != JUDGE) as ticket:
        yield Reading(caller, ticket, request.app.state.cases)


async def _review(request: Request, caller: Reviewer) -> AsyncIterator[Reading]:
    with _reading(request, caller) as reading:
        if caller.role == JUDGE:
            await reading.note(_LOOKS.get(request.scope["route"].name, "looked at the game with everything face up"))
        yield reading


async def _viewers(request: Request, caller: Viewer) -> AsyncIterator[Reading]:
    with _reading(request, caller) as reading:
        yield reading


async def _seats(request: Request, caller: Seat) -> AsyncIterator[Reading]:
    with _reading(request, caller) as reading:
        yield reading


async def _judges(request: Request, caller: JudgeOfGame) -> AsyncIterator[Reading]:
    with _reading(request, caller) as reading:
        yield reading


async def _judges_ticket(request: Request, _: Judge) -> AsyncIterator[Ticket]:
    with request.app.state.queue.entered(request, JUDGE, metered=False) as ticket:
        yield ticket


async def _anyones(request: Request) -> AsyncIterator[Ticket]:
    with request.app.state.queue.entered(request, address_of(request.scope), metered=True) as ticket:
        yield ticket


async def _no_unknown_parameters(request: Request) -> None:
    """Ignoring a misspelt one would show everything face up, or leave a kept link unchecked, and look like success."""
    known = {parameter.alias: parameter for parameter in request.scope["route"].dependant.query_params}
    for name in request.query_params:
        if name not in known:
            raise BadInput(f"'{name[:40]}' is no parameter of this route. It takes {', '.join(known) or 'none'}.")
        if len(request.query_params.getlist(name)) > 1 and "list[" not in str(known[name].field_info.annotation):
            raise BadInput(f"Give '{name}' only once.")


STRICT = [Depends(_no_unknown_parameters)]
# For the judge, and for the whole table once the game is over; for anyone who may look on; for a seat; for the judge.
Review = Annotated[Reading, Depends(_review)]
ViewersReading = Annotated[Reading, Depends(_viewers)]
SeatsReading = Annotated[Reading, Depends(_seats)]
JudgesReading = Annotated[Reading, Depends(_judges)]
AnyonesTicket = Annotated[Ticket, Depends(_anyones)]
JudgesTicket = Annotated[Ticket, Depends(_judges_ticket)]
