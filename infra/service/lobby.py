"""Opening a table, and who sits at it."""

from __future__ import annotations

import asyncio
import secrets
from collections.abc import Callable, Sequence
from typing import NamedTuple
from uuid import UUID, uuid4

from eventsourcing.persistence import IntegrityError
from msgspec import Struct

from kanly.domain import commands
from kanly.domain.commands import Command, CreateGame, LeaveChair, StartGame, TakeChair
from kanly.domain.engine.refusal import Refusal
from kanly.domain.game import Game
from kanly.domain.record import LOBBY, TableOptions
from kanly.infra.people.ties import tying
from kanly.infra.service.credentials import (
    HOST,
    INVITED,
    REMOVED,
    SEAT,
    Caller,
    Credentials,
    dismissing,
    granting,
    new_token,
    opening_under,
    revoking,
    revoking_chair,
    unknown_token,
)
from kanly.infra.service.denial import Denied
from kanly.infra.service.live import Append, LiveGame, LiveGames
from kanly.infra.service.seats import Seats, faction_of, key_of
from kanly.infra.stamps import stamp
from kanly.infra.store.sql import Statement
from kanly.infra.store.words import salted

MOST_INVITATIONS = 50
# What is stored of a new table besides its steps and its tokens.
Card = Callable[[UUID], Sequence[Statement]]


class Player(NamedTuple):
    name: str
    faction: str | None = None
    entropy: str | None = None
    person: str | None = None


class Opening(NamedTuple):
    options: TableOptions
    player: Player | None
    bots: Sequence[TakeChair]
    invitations: int
    start: bool
    # The person who opens it.
    host: str | None = None


class Retry(NamedTuple):
    """An idempotency key, and the request that came with it. The table's tokens follow from both, so none is stored."""

    key: str
    request: str


class Opened(Struct):
    """Tokens are shown only here. `token` and `chair` are those of the player who sat down at once, if any."""

    game: str
    host_token: str
    token: str | None
    chair: int | None
    invitations: list[str]


class Joined(Struct):
    game: str
    chair: int
    token: str


class Lobby:
    def __init__(self, games: LiveGames, seats: Seats, credentials: Credentials) -> None:
        self._games, self._seats, self._credentials = games, seats, credentials

    async def open(self, table: Opening, retry: Retry | None = None, card: Card = lambda game: ()) -> Opened:
        """All of it is stored, or nothing."""
        game = Game.blank(uuid4())
        opened, (options, player, bots, _, start, host) = _tokens(game.id, table, retry), table
        also = [opening_under(retry.key, game.id)] if retry else []
        also += [granting(opened.host_token, game.id, HOST), *card(game.id)]
        also += [tying(host, opened.host_token, game.id, None)] if host else []
        also += [granting(invitation, game.id, INVITED) for invitation in opened.invitations]
        game.execute(CreateGame(str(game.id), secrets.token_hex(32), options), stamp(commands.HOST))
        if player and opened.token:
            name = salted(player.name)
            game.execute(TakeChair(name.digest, None, player.faction, player.entropy), stamp(commands.PLAYER))
            also += [name.kept_for(game.id), granting(opened.token, game.id, SEAT, opened.chair)]
            also += [tying(player.person, opened.token, game.id, opened.chair)] if player.person else []
        for bot in bots:
            game.execute(bot, stamp(commands.HOST))
        if start:
            game.execute(StartGame(), stamp(commands.HOST))
        try:
            await self._games.append(Append(game.pending_steps, also))
        except IntegrityError:
            if retry and (first := await self.opened_before(table, retry)) and first != opened:
                return first
            # The id is new, so this is our own commit, sent again after a dropped connection.
            if not await self._games.length(game.id):
                raise
        async with self._games.reading(game.id) as live:
            live.ours = True
            self._games.on_step(live)
        return opened

    async def opened_before(self, table: Opening, retry: Retry) -> Opened | None:
        """The first result, if a table was opened under this key."""
        if (game := await asyncio.to_thread(self._credentials.opened_under, retry.key)) is None:
            return None
        opened = _tokens(game, table, retry)
        if not await asyncio.to_thread(self._credentials.was_issued, opened.host_token):
            raise Refusal("key_reused", "TABLE-4", "That idempotency key was used for a different table.")
        return opened

    async def invite(self, host: Caller, token: str) -> None:
        """Nothing is done if `token` was made an invitation before."""
        async with self._games.reading(host.game) as live:
            started = live.game.record.status != LOBBY
        if not started:
            await asyncio.to_thread(self._credentials.invite, host.game, MOST_INVITATIONS, token)
        elif not await asyncio.to_thread(self._credentials.was_issued, token):
            raise Refusal("already_started", "TABLE-1", "The game has started.")

    async def join(self, game: UUID, invitation: str | None, player: Player, token: str) -> Joined:
        """Using an invitation appends a step, so of two who race to use one, the loser looks at it again."""
        name, key = salted(player.name), f"guest/{secrets.token_urlsafe(9)}"

        async def decide(live: LiveGame) -> int:
            seated, guest = await asyncio.to_thread(self._credentials.holders, [token, invitation or ""])
            if seated and seated.chair:
                return seated.chair
            if invitation:
                if guest is None:
                    raise unknown_token()
                if (guest.game, guest.role) != (game, INVITED):
                    raise Denied(403, "wrong_token", "That token is not an invitation to this table.")
                live.also.append(revoking(guest))
            elif not live.game.record.options.listed:
                raise Denied(401, "token_needed", "This table is by invitation. Ask its host for one.")
            if await asyncio.to_thread(self._credentials.was_issued, token):
                raise Denied(409, "secret_reused", "That retry_secret gave a token before. Choose another.")
            command = TakeChair(name.digest, None, player.faction, player.entropy)
            self._seats.execute(live, command, commands.PLAYER, key)
            chair = live.game.record.chairs_made
            live.also += [name.kept_for(game), granting(token, game, SEAT, chair)]
            live.also += [tying(player.person, token, game, chair)] if player.person else []
            return chair

        return Joined(str(game), await self._games.change(game, decide), token)

    async def send(self, caller: Caller, command: Command, key: str | None) -> None:
        """A command about the chairs, from the host or from a seat."""
        keyed = key_of(caller, key)

        async def decide(live: LiveGame) -> None:
            if keyed not in live.game.record.receipts:
                faction_of(live.game, caller)
            self._seats.execute(live, command, commands.HOST if caller.role == HOST else commands.PLAYER, keyed)
            if isinstance(command, LeaveChair):
                removed = dismissing(caller.game, command.chair, REMOVED)
                live.also += removed if caller.role == HOST else [revoking_chair(caller.game, command.chair)]

        await self._games.change(caller.game, decide)


def _tokens(game: UUID, table: Opening, retry: Retry | None) -> Opened:
    def token(purpose: str) -> str:
        return new_token(retry.key, f"open/{game}/{purpose}/{retry.request}") if retry else new_token()

    seat, chair = (token(SEAT), 1) if table.player else (None, None)
    return Opened(str(game), token(HOST), seat, chair, [token(f"{INVITED}{n}") for n in range(table.invitations)])
