"""What a seat can do about the table itself: call the clock, ask for consent, take a move back, find a substitute."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any
from uuid import UUID

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from kanly.domain.commands import PLAYER, CallClock, ComeBack, Command, HandOver, Propose, SeatSubstitute, Vote
from kanly.domain.engine.refusal import Refusal
from kanly.domain.game import Game
from kanly.domain.record import FINISHED, Clocks, Motion, Proposal, Record
from kanly.domain.steps import Step
from kanly.domain.table import procedure as rules
from kanly.infra.judging.oversight import noting_token
from kanly.infra.service.credentials import AWAY, SEAT, Caller, Credentials, granting, revoking, unknown_token
from kanly.infra.service.denial import Denied
from kanly.infra.service.live import LiveGame, LiveGames
from kanly.infra.service.lobby import Joined
from kanly.infra.service.seats import Accepted, Seats, faction_of, key_of
from kanly.infra.service.uptime import Uptime
from kanly.infra.service.worker import STAND_IN
from kanly.infra.stamps import now_ms
from kanly.infra.store import Store
from kanly.infra.store.sql import Statement
from kanly.infra.store.words import salted
from kanly.projections.clocks import bank_of
from kanly.projections.narration.procedure import proposed, time_of_day
from kanly.projections.take_backs import TakeBack, revealed_since, take_back

# The role of an invitation to a seat in a running game.
SUBSTITUTE = "substitute"
# How far back a take-back can reach, in the seat's own cursors.
REACH = 500


class OpenProposal(Struct):
    proposal: int
    by: str
    kind: str
    text: str
    agreed: tuple[str, ...]
    awaited: list[str]
    may_vote: bool
    mine: bool


class Standing(Struct):
    """`banks` are in seconds, before the decision that is awaited now. The last four fields are about the caller."""

    clocks: dict[str, Any]
    take_backs: bool
    absent_after: int
    call_seconds: int
    banks: dict[str, int]
    may: list[str]
    replaceable: dict[str, list[str]]
    invite_for: list[str]
    proposals: list[OpenProposal]


class TakeBackPreview(Struct):
    at_once: bool
    revealed: tuple[str, ...]
    voters: list[str]


class Procedure:
    def __init__(self, store: Store, games: LiveGames, seats: Seats, credentials: Credentials, uptime: Uptime) -> None:
        self._store, self._games, self._seats = store, games, seats
        self._credentials, self._uptime = credentials, uptime

    async def standing(self, caller: Caller) -> Standing:
        async with self._games.reading(caller.game) as live:
            record, seat = live.game.record, faction_of(live.game, caller) or ""
            options, seats = record.options, live.game.position.seats
            replaceable: dict[str, list[str]] = {
                other: kinds
                for other in seats
                if other != seat and (kinds := _allowed(record, seat, (rules.BOT, rules.SUBSTITUTE), faction=other))
            }
            may = ["call_clock"] * (not rules.bar_to_calling(record, seat))
            may += _allowed(record, seat, (rules.TAKE_BACK, rules.PAUSE, rules.RESUME))
            may += _allowed(record, seat, (rules.CLOCKS,), clocks=Clocks())
            may += sorted({kind for kinds in replaceable.values() for kind in kinds})
            may += ["come_back"] * (caller.role == AWAY or bool(seat and record.chair_of(seat).bot))
            invite_for = [seat] * bool(_allowed(record, seat, (rules.SUBSTITUTE,), faction=seat))
            invite_for += [other for other, by in record.vacancies.items() if by == seat != other]
            over = record.status == FINISHED or live.held
            return Standing(
                _shown(options.clocks),
                options.take_backs,
                options.absent_after,
                options.call_seconds,
                {
                    each: bank.bank_left(self._uptime.outages) // 1000
                    for each in seats
                    if (bank := bank_of(record, each))
                },
                [] if over else may,
                {} if over else replaceable,
                [] if over else invite_for,
                [] if over else [_open(record, proposal, seat) for proposal in record.proposals.values()],
            )

    async def call_clock(self, caller: Caller, key: str | None) -> Accepted:
        async def command(live: LiveGame, seat: str) -> Command:
            return CallClock(seat)

        return await self._send(caller, key, command)

    async def propose(self, caller: Caller, motion: Motion, key: str | None) -> Accepted:
        async def command(live: LiveGame, seat: str) -> Command:
            if motion.kind != rules.TAKE_BACK:
                return Propose(seat, replace(motion, bot=STAND_IN) if motion.faction else motion)
            back = await self._take_back(live, seat, motion.moves)
            return Propose(seat, replace(motion, revealed=back.revealed), back.step, back.alone)

        return await self._send(caller, key, command)

    async def preview(self, caller: Caller, moves: int) -> TakeBackPreview:
        async with self._games.reading(caller.game) as live:
            seat = faction_of(live.game, caller) or ""
            back = await self._take_back(live, seat, moves)
            voters = [] if back.alone else rules.voters(live.game.record, seat, Motion(rules.TAKE_BACK))
            return TakeBackPreview(not voters, back.revealed, voters)

    async def vote(self, caller: Caller, number: int, agree: bool, key: str | None) -> Accepted:
        async def command(live: LiveGame, seat: str) -> Command:
            step = next((each.step for each in live.game.record.proposals.values() if each.number == number), 0)
            return Vote(seat, number, agree, revealed_since(await self._steps(live, step), step) if step else ())

        return await self._send(caller, key, command)

    async def invite(self, caller: Caller, faction: str, invitation: str) -> None:
        """It takes the place of any earlier invitation to that seat."""

        async def decide(live: LiveGame) -> int:
            record, seat = live.game.record, faction_of(live.game, caller) or ""
            if faction == seat and record.vacancies.get(faction) != seat:
                command = Propose(seat, Motion(rules.SUBSTITUTE, faction))
                self._seats.execute(live, command, PLAYER, key_of(caller, None))
            if record.vacancies.get(faction) != seat:
                raise Refusal("no_vacancy", rules.ABSENCE, "The table has not agreed that you find a substitute.")
            return record.chair_number(faction)

        def grant(chair: int) -> None:
            with self._store.db.write(lock=f"invitations/{caller.game}") as tx:
                tx.rows(*_ending(caller.game, chair, SUBSTITUTE))
                tx.rows(*granting(invitation, caller.game, SUBSTITUTE, chair))

        if not await asyncio.to_thread(self._credentials.was_issued, invitation):
            await asyncio.to_thread(grant, await self._games.change(caller.game, decide))

    async def substitute(self, game: UUID, invitation: str, name: str, token: str) -> Joined:
        words = salted(name)

        async def decide(live: LiveGame) -> int:
            seated, guest = await asyncio.to_thread(self._credentials.holders, [token, invitation])
            if seated and seated.chair:
                return seated.chair
            if guest is None:
                raise unknown_token()
            if (guest.game, guest.role) != (game, SUBSTITUTE) or guest.chair is None:
                raise Denied(403, "wrong_token", "That token is not an invitation to a seat of this game.")
            faction = live.game.record.chairs[guest.chair].faction or ""
            # An earlier substitute has no seat to come back to.
            again = faction in live.game.record.away
            self._seats.execute(live, SeatSubstitute(faction, words.digest), PLAYER, key_of(guest, None))
            live.also += [
                _ending(game, guest.chair, SEAT) if again else _recasting(game, guest.chair, SEAT, AWAY),
                revoking(guest),
                noting_token(game, guest.chair, "A substitute was given a token for it."),
                words.kept_for(game),
                granting(token, game, SEAT, guest.chair),
            ]
            return guest.chair

        return Joined(str(game), await self._games.change(game, decide), token)

    async def come_back(self, caller: Caller, key: str | None) -> Accepted:
        chair = caller.chair or 0

        async def command(live: LiveGame, seat: str) -> Command:
            if caller.role == SEAT:
                if not live.game.record.chairs[chair].bot:
                    raise Refusal("not_away", rules.ABSENCE, "You have your seat.")
                return HandOver(chair, None)
            live.also += [_ending(caller.game, chair, SEAT), _recasting(caller.game, chair, AWAY, SEAT)]
            return ComeBack(seat)

        return await self._send(caller._replace(role=SEAT), key, command)

    async def _send(
        self, caller: Caller, key: str | None, make: Callable[[LiveGame, str], Awaitable[Command]]
    ) -> Accepted:
        keyed = key_of(caller, key)

        async def decide(live: LiveGame) -> Accepted:
            game = live.game
            # A take-back that is made again would be another command.
            if keyed not in game.record.receipts:
                command = await make(live, faction_of(game, caller) or "")
                past = {}
                if back_to := _goes_back_to(game, command):
                    past[back_to] = (await asyncio.to_thread(self._store.load, game.id, back_to)).position
                    live.bots = None
                self._seats.execute(live, command, PLAYER, keyed, past.__getitem__)
            receipt = game.record.receipts[keyed]
            return Accepted(receipt.cursor, receipt.link)

        return await self._games.change(caller.game, decide)

    async def _take_back(self, live: LiveGame, seat: str, moves: int) -> TakeBack:
        if bar := rules.bar_to(live.game.record, seat, Motion(rules.TAKE_BACK)):
            raise bar
        reach = next((number for back, number in enumerate(live.steps_for(seat)) if back == REACH), 0)
        if back := take_back(list(live.recent), seat, moves) or take_back(await self._steps(live, reach), seat, moves):
            return back
        raise Refusal("nothing_to_take_back", rules.TAKING_BACK, "You have not made so many moves lately.")

    async def _steps(self, live: LiveGame, after: int) -> list[Step]:
        return live.recall(after) or await asyncio.to_thread(self._store.steps, live.game.id, after, live.game.version)


def _goes_back_to(game: Game, command: Command) -> int:
    if isinstance(command, Vote):
        return next((each.step for each in game.record.proposals.values() if each.number == command.proposal), 0)
    return command.step if isinstance(command, Propose) else 0


def _allowed(record: Record, seat: str, kinds: tuple[str, ...], **fields: Any) -> list[str]:
    return [kind for kind in kinds if not rules.bar_to(record, seat, Motion(kind, **fields))]


def _open(record: Record, proposal: Proposal, seat: str) -> OpenProposal:
    by, motion = proposal.by, proposal.motion
    awaited = [voter for voter in rules.voters(record, by, motion) if voter not in proposal.agreed]
    text, may_vote = proposed(by, msgspec.to_builtins(motion)), seat in (awaited or proposal.agreed)
    return OpenProposal(proposal.number, by, motion.kind, text, proposal.agreed, awaited, may_vote, seat == by)


def _shown(clocks: Clocks) -> dict[str, Any]:
    quiet = clocks.quiet_hours
    hours = quiet and {"from": time_of_day(quiet.start), "to": time_of_day(quiet.end)}
    return msgspec.structs.asdict(clocks) | {"quiet_hours": hours}


_OF_CHAIR = "game_id = ? AND chair = ? AND role = ? AND revoked_at IS NULL"


def _ending(game: UUID, chair: int, role: str) -> Statement:
    return f"UPDATE kanly_credentials SET revoked_at = ? WHERE {_OF_CHAIR}", [now_ms(), str(game), chair, role]


def _recasting(game: UUID, chair: int, role: str, new_role: str) -> Statement:
    return f"UPDATE kanly_credentials SET role = ? WHERE {_OF_CHAIR}", [new_role, str(game), chair, role]
