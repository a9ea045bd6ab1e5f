"""The judge's routes. Those that only read are open to a game's seats and watchers too, once it is over."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse
from msgspec import Struct
from pydantic import BaseModel, ConfigDict, Field

from kanly.domain.commands import EndGame, Pause, Reseat, Resume, Rewind
from kanly.domain.components.factions import FACTIONS
from kanly.domain.engine.prompts import TEXT_LIMIT
from kanly.infra.http.access import JudgeOfGame, Serving
from kanly.infra.http.bodies import Faction, Level
from kanly.infra.http.reviews import STRICT, JudgesReading, Review
from kanly.infra.http.wire import reply, returns, returns_text
from kanly.infra.judging import forks, rulings
from kanly.infra.judging.audits import auditing_game
from kanly.infra.judging.case import Case
from kanly.infra.judging.exporting import exporting
from kanly.infra.judging.rescue import Rescue, preview_rescue, rescue
from kanly.infra.judging.rulings import RewindPreview, check_previewed, preview_rewind
from kanly.infra.service.credentials import JUDGE, SEAT, NewToken
from kanly.infra.service.live import LiveGame
from kanly.infra.service.seats import faction_of
from kanly.projections.audit import Audit
from kanly.projections.explain.step import Explanation
from kanly.projections.explain.trace import Sighting
from kanly.projections.log.entries import OPEN, LogEntry
from kanly.projections.log.replay import Moment, Outline

router = APIRouter(prefix="/api/games/{id}", tags=["Judge"], dependencies=STRICT)

# Client generators know no JSON Lines, so an export is also offered as plain text.
JSON_LINES, PLAIN = "application/jsonl", "text/plain"
Eyes = Annotated[str, Query(max_length=40, description="A faction, `spectator`, or `open`: everything face up.")]
Links = Annotated[list[str] | None, Query(max_length=20, description="Links that players kept.")]
Names = Annotated[list[str] | None, Query(max_length=50, description="Any of these. It may be repeated.")]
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


class Rescuing(Ruling):
    keep: int = Field(description="The last sound step, as the preview gave it.")


class Forking(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    step: int
    bots: Level | None = Field(default=None, description="This level plays every seat to the end, at once.")


class Ruled(Struct):
    step: int


@router.get("/replay", responses=returns(Outline))
async def outline(review: Review) -> Response:
    """How many steps the game has, and where each phase began."""
    return await review.reply(lambda case: case.outline())


@router.get("/replay/{step}", responses=returns(Moment))
async def moment(review: Review, step: int, eyes: Eyes = OPEN) -> Response:
    """What a step did, as a tree of frames and sentences, and the table after it."""
    return await review.reply(lambda case: case.moment(step, case.eyes(eyes), review.whispers_of(case)))


@router.get("/log", responses=returns(list[LogEntry]))
async def log(
    review: Review,
    eyes: Eyes = OPEN,
    turn: Annotated[list[int] | None, Query(max_length=50)] = None,
    phase: Names = None,
    faction: Names = None,
    type: Names = None,
    territory: Names = None,
    card: Names = None,
) -> Response:
    """The events that meet every filter. A whisper has its words only for its two seats and the judge."""

    def answer(case: Case) -> list[LogEntry]:
        wanted = case.filter(turn or (), phase or (), type or (), faction or (), territory or (), card or ())
        return case.log(case.eyes(eyes), wanted, review.whispers_of(case), numbered=True)

    return await review.reply(answer)


@router.get("/explain/{step}", responses=returns(Explanation))
async def explain(review: Review, step: int) -> Response:
    """Who acted, on what options, inside which frames, by which rules, and what changed."""
    return await review.reply(lambda case: case.explain(step))


@router.get("/trace", responses=returns(list[Sighting]))
async def trace(
    review: Review, card: Name = None, leader: Name = None, spice: Name = None, token: Name = None
) -> Response:
    """Follow just one of: a card, a leader, a faction's spice, a token."""
    return await review.reply(lambda case: case.trace(card, leader, spice, token))


@router.get("/audit", responses=returns(Audit))
async def audit(review: Review, service: Serving, link: Links = None) -> Response:
    """The server's own audit. One that does not trust the server is `kanly audit` on the export."""
    return reply(await review.ticket.finish(auditing_game(service.store, review.caller.game, link or ())))


@router.get("/export", response_class=Response, responses=returns_text(JSON_LINES, PLAIN))
async def export(
    request: Request,
    review: Review,
    service: Serving,
    whispers: Annotated[bool, Query(description="For the judge: add everyone's private talk.")] = False,
) -> Response:
    """The game as JSON Lines. A seat's copy has its own private talk, and nobody else's."""
    caller = review.caller
    whispers_of: list[str] = list(FACTIONS) if whispers and caller.role == JUDGE else []
    if caller.role == SEAT:
        async with service.games.reading(caller.game) as live:
            whispers_of = [faction_of(live.game, caller) or ""]
    made = await review.ticket.finish(exporting(service.store, caller.game, whispers_of))
    headers = {"Content-Disposition": f'attachment; filename="{made.file_name}"'}
    if not made.finished:
        headers["Kanly-Holds"] = "every-secret"
    media_type = PLAIN if request.headers.get("accept") == PLAIN else JSON_LINES
    return StreamingResponse(review.ticket.stream(made.chunks()), headers=headers, media_type=media_type)


@router.post("/pause", responses=returns(Ruled))
async def pause(caller: JudgeOfGame, service: Serving, body: Ruling) -> Response:
    """Stop play and the clocks."""
    return reply(Ruled(await service.rule(caller.game, Pause(body.reason))))


@router.post("/resume", responses=returns(Ruled))
async def resume(caller: JudgeOfGame, service: Serving, body: Ruling) -> Response:
    """Let a paused or an imported game go on."""

    async def decide(live: LiveGame) -> int:
        live.also += rulings.resume(live.game, Resume(body.reason), live.held)
        live.held = False
        return live.game.version

    return reply(Ruled(await service.games.change(caller.game, decide)))


@router.post("/reseat", responses=returns(NewToken))
async def reseat(caller: JudgeOfGame, service: Serving, body: Reseating) -> Response:
    """Give a seat a new token. Its old one stops working, and its streams close."""
    return reply(await service.reseat(caller.game, Reseat(body.seat, body.reason)))


@router.post("/end", responses=returns(Ruled))
async def end(caller: JudgeOfGame, service: Serving, body: Ending) -> Response:
    """End the game for good, which publishes its secret."""
    return reply(Ruled(await service.rule(caller.game, EndGame(body.reason, tuple(body.winners)))))


@router.get("/rewind", responses=returns(RewindPreview))
async def rewind_preview(reading: JudgesReading, step: int) -> Response:
    """The secrets that were revealed after `step`. Changes nothing."""
    await reading.note("looked at what a rewind would take back")
    return await reading.reply(lambda case: preview_rewind(case, step))


@router.post("/rewind", responses=returns(Ruled))
async def rewind(caller: JudgeOfGame, service: Serving, body: Rewinding) -> Response:
    """Put the position back to just after `step`, by a new step that the whole table sees."""

    def check() -> None:
        check_previewed(Case(service.store, caller.game), body.steps)

    return reply(Ruled(await service.rule(caller.game, Rewind(body.step, body.reason), check)))


@router.get("/rescue", responses=returns(Rescue))
async def rescue_preview(reading: JudgesReading, service: Serving) -> Response:
    """What is wrong with a damaged game, and what a rescue would keep. Changes nothing."""
    return await reading.ticket.reply(lambda: preview_rescue(service.store, reading.caller.game))


@router.post("/rescue", responses=returns(Rescue))
async def rescue_game(reading: JudgesReading, service: Serving, body: Rescuing) -> Response:
    """Keep a damaged game up to its last sound step, set the rest aside, and pause it."""
    return await reading.ticket.reply(lambda: rescue(service.store, reading.caller.game, body.keep, body.reason))


@router.post("/fork", status_code=201, responses=returns(forks.Fork, 201))
async def fork(reading: JudgesReading, service: Serving, body: Forking) -> Response:
    """A separate, marked copy of a finished game as it stood after `step`, under a new secret."""
    return await reading.reply(lambda case: forks.fork(service.store, case, body.step, body.bots), 201)
