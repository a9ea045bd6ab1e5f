"""The judge's routes. Those that only read are open to a game's seats and watchers too, once it is over."""

from __future__ import annotations

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Depends, Query, Request, Response
from msgspec import Struct
from pydantic import BaseModel, ConfigDict, Field

from kanly.domain.commands import EndGame, Pause, Reseat, Resume, Rewind
from kanly.domain.components.factions import FACTIONS
from kanly.domain.engine.fields import Options
from kanly.domain.engine.prompts import TEXT_LIMIT
from kanly.infra.http.access import JudgeOfGame, Reviewer, Serving
from kanly.infra.http.bodies import Faction, Level
from kanly.infra.http.wire import reply, returns
from kanly.infra.judging import exports, forks
from kanly.infra.judging.audits import audit_game
from kanly.infra.judging.case import Case, options_of, view_through
from kanly.infra.judging.lookup import BadInput
from kanly.infra.judging.rulings import RewindPreview, check_previewed, preview_rewind
from kanly.infra.service.credentials import JUDGE, Caller, NewToken
from kanly.infra.store import Store
from kanly.projections.audit import Audit
from kanly.projections.explain.step import Explanation
from kanly.projections.explain.trace import Sighting
from kanly.projections.explain.tree import Line, frame_tree
from kanly.projections.log.entries import OPEN, LogEntry
from kanly.projections.log.outline import Milestone, first_step_of_play, milestones
from kanly.projections.seat.view_types import SeatView


async def _no_unknown_parameters(request: Request) -> None:
    """Ignoring a misspelt one would show everything face up, or leave a kept link unchecked, and look like success."""
    known = [parameter.alias for parameter in request.scope["route"].dependant.query_params]
    for name in request.query_params:
        if name not in known:
            raise BadInput(f"'{name[:40]}' is no parameter of this route. It takes {', '.join(known) or 'none'}.")


STRICT = [Depends(_no_unknown_parameters)]
router = APIRouter(prefix="/api/games/{id}", tags=["Judge"], dependencies=STRICT)

# An audit decides a whole game again, so they queue for one thread and leave the rest to live play.
AUDITOR = ThreadPoolExecutor(1, "audit")

Eyes = Annotated[str, Query(max_length=40, description="A faction, `spectator`, or `open`: everything face up.")]
Links = Annotated[list[str] | None, Query(max_length=20, description="Links that players kept.")]
Name = Annotated[str | None, Query(max_length=80)]


class Ruling(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    reason: str = Field(max_length=TEXT_LIMIT, description="The whole table reads it.", examples=["Under review."])


class Ending(Ruling):
    winners: list[Faction] = Field(default=[], max_length=6)


class Reseating(Ruling):
    seat: Faction


class Rewinding(Ruling):
    step: int
    steps: int = Field(description="As the preview gave it. Refused if more has been revealed since.")


class Forking(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    step: int
    bots: Level | None = Field(default=None, description="This level plays every seat to the end, at once.")


class Ruled(Struct):
    step: int


class Outline(Struct):
    """Play begins with step `first`."""

    game: UUID
    status: str
    steps: int
    first: int
    seats: tuple[str, ...]
    marks: list[Milestone]


class Moment(Struct):
    """One step, and the view just after it. `options` has those of the seat's prompts."""

    step: int
    steps: int
    turn: int
    phase: str
    at: int
    by: str
    actor: str | None
    link: str
    lines: list[Line]
    view: SeatView
    options: dict[str, Options]


@lru_cache(maxsize=16)
def _case_at(store: Store, game: UUID, steps: int) -> Case:
    """Steps never change, so a game of a given length is decoded once however long it is scrubbed."""
    return Case(store, game)


def _case(store: Store, game: UUID) -> Case:
    return _case_at(store, game, store.lengths([game]).get(game, 0))


def _reviewed(caller: Reviewer, service: Serving) -> Case:
    return _case(service.store, caller.game)


Reviewed = Annotated[Case, Depends(_reviewed)]


def _own_seat(case: Case, caller: Caller) -> list[str]:
    chair = case.now.record.chairs.get(caller.chair or 0)
    return [chair.faction] if chair and chair.faction else []


@router.get("/replay", responses=returns(Outline))
def outline(case: Reviewed) -> Response:
    """How many steps the game has, and where each phase began."""
    now, steps = case.now, case.steps
    marks = list(milestones(steps))
    return reply(Outline(case.id, now.record.status, len(steps), first_step_of_play(steps), now.position.seats, marks))


@router.get("/replay/{step}", responses=returns(Moment))
def moment(case: Reviewed, step: int, eyes: Eyes = OPEN) -> Response:
    """What a step did, as a tree of frames and sentences, and the table after it."""
    seat, made, game = case.eyes(eyes), case.step(step), case.before(step)
    lines = frame_tree(game.position.stack, [made], seat)
    game.fold(made)
    view, body = view_through(seat, game), made.body
    sender = (body.at, body.by, getattr(body.command, "seat", None))
    return reply(
        Moment(step, len(case.steps), view.turn, view.phase, *sender, made.link, lines, view, options_of(game, view))
    )


@router.get("/log", responses=returns(list[LogEntry]))
def log(
    case: Reviewed,
    caller: Reviewer,
    eyes: Eyes = OPEN,
    turn: int | None = None,
    phase: Name = None,
    faction: Name = None,
    type: Annotated[str | None, Query(max_length=500, description="Event types, with commas between.")] = None,
    territory: Name = None,
    card: Name = None,
) -> Response:
    """The events that meet every filter. A whisper has its words only for its two seats and the judge."""
    whispers_of = case.now.position.seats if caller.role == JUDGE else _own_seat(case, caller)
    wanted = case.filter(turn, phase, [type] if type else [], faction, territory, card)
    return reply(case.log(case.eyes(eyes), wanted, whispers_of, numbered=True))


@router.get("/explain/{step}", responses=returns(Explanation))
def explain(case: Reviewed, step: int) -> Response:
    """Who acted, on what options, inside which frames, by which rules, and what changed."""
    return reply(case.explain(step))


@router.get("/trace", responses=returns(list[Sighting]))
def trace(case: Reviewed, card: Name = None, leader: Name = None, spice: Name = None, token: Name = None) -> Response:
    """Follow just one of: a card, a leader, a faction's spice, a token."""
    return reply(case.trace(card, leader, spice, token))


@router.get("/audit", responses=returns(Audit))
async def audit(caller: Reviewer, service: Serving, link: Links = None) -> Response:
    """The server's own audit. One that does not trust the server is `kanly audit` on the export."""
    return reply(await asyncio.wrap_future(AUDITOR.submit(audit_game, service.store, caller.game, link or ())))


@router.get("/export", response_class=Response, responses={200: {"content": {"application/jsonl": {}}}})
def export(
    caller: Reviewer,
    service: Serving,
    whispers: Annotated[bool, Query(description="For the judge: add everyone's private talk.")] = False,
) -> Response:
    """The game as JSON Lines. A seat's copy has its own private talk, and nobody else's."""
    if caller.role == JUDGE:
        whispers_of = list(FACTIONS) if whispers else []
    else:
        whispers_of = _own_seat(_case(service.store, caller.game), caller)
    made = exports.export(service.store, caller.game, whispers_of)
    name = f"kanly-{caller.game}{'' if made.finished else '-for-the-judge-alone'}.jsonl"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(made.content, media_type="application/jsonl", headers=headers)


@router.post("/pause", responses=returns(Ruled))
async def pause(caller: JudgeOfGame, service: Serving, body: Ruling) -> Response:
    """Stop play and the clocks."""
    return reply(Ruled(await service.rule(caller.game, Pause(body.reason))))


@router.post("/resume", responses=returns(Ruled))
async def resume(caller: JudgeOfGame, service: Serving, body: Ruling) -> Response:
    """Let a paused game go on."""
    return reply(Ruled(await service.rule(caller.game, Resume(body.reason))))


@router.post("/reseat", responses=returns(NewToken))
async def reseat(caller: JudgeOfGame, service: Serving, body: Reseating) -> Response:
    """Give a seat a new token. Its old one stops working, and its streams close."""
    return reply(await service.reseat(caller.game, Reseat(body.seat, body.reason)))


@router.post("/end", responses=returns(Ruled))
async def end(caller: JudgeOfGame, service: Serving, body: Ending) -> Response:
    """End the game for good, which publishes its secret."""
    return reply(Ruled(await service.rule(caller.game, EndGame(body.reason, tuple(body.winners)))))


@router.get("/rewind", responses=returns(RewindPreview))
def rewind_preview(caller: JudgeOfGame, service: Serving, step: int) -> Response:
    """The secrets that were revealed after `step`. Changes nothing."""
    return reply(preview_rewind(_case(service.store, caller.game), step))


@router.post("/rewind", responses=returns(Ruled))
async def rewind(caller: JudgeOfGame, service: Serving, body: Rewinding) -> Response:
    """Put the position back to just after `step`, by a new step that the whole table sees."""

    def check() -> None:
        check_previewed(_case(service.store, caller.game), body.steps)

    return reply(Ruled(await service.rule(caller.game, Rewind(body.step, body.reason), check)))


@router.post("/fork", status_code=201, responses=returns(forks.Fork, 201))
def fork(caller: JudgeOfGame, service: Serving, body: Forking) -> Response:
    """A separate, marked copy of a finished game as it stood after `step`, under a new secret."""
    return reply(forks.fork(service.store, _case(service.store, caller.game), body.step, body.bots), 201)
