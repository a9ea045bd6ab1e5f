"""What one caller may see of a game, and the commands that a seat sends."""

from __future__ import annotations

import asyncio
import hmac
import secrets
from typing import Any

import msgspec
from msgspec import UNSET, Struct, UnsetType

from kanly.domain.commands import PLAYER, Answer, Command, Say
from kanly.domain.engine.fields import Options, Values
from kanly.domain.game import Game
from kanly.domain.record import CLOSED, FINISHED, LOBBY, RUNNING, Receipt
from kanly.domain.table.recording import Asked, Past
from kanly.infra.people.cards import cards_of
from kanly.infra.people.people import Person
from kanly.infra.service.credentials import HOST, INVITED, SEAT, WATCHER, Caller, unknown_token
from kanly.infra.service.denial import Denied
from kanly.infra.service.live import LiveGame, LiveGames
from kanly.infra.service.uptime import Uptime
from kanly.infra.stamps import now_ms, stamp
from kanly.infra.store import Store
from kanly.infra.store.words import salted
from kanly.projections.directory import SPECTATOR, Entry, clock_of, entry_of, stored_view
from kanly.projections.seat.view_types import SeatView
from kanly.projections.seat.views import seat_view, table_view


class Table(Struct):
    """A caller's view. `names` is by chair number. Times are in milliseconds since 1970.

    `deadline` is that of the caller's own decision if it has one, and otherwise of what the table waits for. `people`
    has the chairs that are a person's and not a guest's, and `doubled` those of anyone who has more than one.
    """

    view: SeatView
    chair: int | None
    host: bool
    names: dict[int, str]
    deadline: int | None
    now: int
    title: str | None = None
    league: str | None = None
    league_name: str | None = None
    people: dict[int, Person] = {}
    doubled: list[int] = []


class Asking(Struct):
    """A prompt. A blocking one has the `default` that its `deadline` would apply, and its first `options`."""

    id: str
    name: str
    text: str
    rule: str
    blocking: bool
    window: bool
    deadline: int | None
    default: Values | None
    options: Options | None = None


class Accepted(Struct):
    """The command is stored. These are the seat's cursor and chain link just after it.

    The rest comes with `wait` or `partial`: the game's status, and what the seat must decide next. If a partial answer
    leaves a choice, nothing is `stored`, and the one prompt is the same again, with `options` as far as it got.
    """

    cursor: int
    link: str
    stored: bool | UnsetType = UNSET
    status: str | UnsetType = UNSET
    prompts: list[Asking] | UnsetType = UNSET


def faction_of(game: Game, caller: Caller) -> str | None:
    """Whose eyes the caller has: a faction's, or with None a spectator's. Refuses a caller who has none."""
    record = game.record
    if caller.role == SEAT:
        if caller.chair not in record.chairs:
            raise unknown_token()
        return record.chairs[caller.chair].faction
    guest = record.status == LOBBY and (caller.role == INVITED or record.options.listed)
    if caller.role in (WATCHER, INVITED) and not guest and record.options.watchers != "anyone":
        if record.status == CLOSED:
            raise Denied(403, "table_closed", "This table was closed before it started.")
        if caller.role == INVITED:
            raise Denied(403, "already_started", "The game has started without this invitation.")
        raise Denied(401, "token_needed", "This table is not open to watchers. You need your own link to it.")
    return None


class Seats:
    def __init__(self, store: Store, games: LiveGames, uptime: Uptime, allowance: int) -> None:
        self._store, self._games, self._uptime, self._allowance = store, games, uptime, allowance

    async def table(self, caller: Caller) -> Table:
        view, deadline = None, None
        if caller.role in (SEAT, HOST) and caller.game not in self._games:
            view = await asyncio.to_thread(self._final_view, caller)
        if view is None:
            async with self._games.reading(caller.game) as live:
                seat, entry = faction_of(live.game, caller), entry_of(live.game)
                view = (table_view if entry.status == FINISHED else seat_view)(live.game, seat)
                deadline = self._uptime.deadline(entry.asked.get(seat or "", entry.clock))
        digests = {chair.number: chair.name for chair in view.chairs if chair.name}
        store, game = self._store, caller.game
        words, card = await asyncio.to_thread(
            lambda: (store.words.read(game, digests.values()), cards_of(store, [game])[game])
        )
        names = {number: words[digest] for number, digest in digests.items() if digest in words}
        carded: dict[str, Any] = msgspec.structs.asdict(card) | {"doubled": card.doubled}
        return Table(view, caller.chair, caller.role == HOST, names, deadline, now_ms(), **carded)

    async def prompts(self, caller: Caller) -> list[Asking]:
        async with self._games.reading(caller.game) as live:
            game, seat = live.game, faction_of(live.game, caller) or ""
            return [self._asking(game, asked) for asked in game.blocking_prompts(seat) + game.standing_prompts(seat)]

    async def decisions(self, caller: Caller) -> tuple[str, list[Asking]]:
        """The game's status, and the blocking prompts that the seat can answer now."""
        async with self._games.reading(caller.game, latest=False) as live:
            game, seat = live.game, faction_of(live.game, caller) or ""
            asked = game.blocking_prompts(seat) if game.record.status == RUNNING and not live.held else []
            return game.record.status, [self._asking(game, each) for each in asked]

    async def options(self, caller: Caller, prompt: str, partial: Values) -> Options:
        async with self._games.reading(caller.game) as live:
            return _copied(live.game.prompt(faction_of(live.game, caller) or "", prompt).options(partial))

    async def answer(
        self, caller: Caller, prompt: str, values: Values, key: str | None, partial: bool = False
    ) -> Accepted:
        keyed = key_of(caller, key)

        async def decide(live: LiveGame) -> Accepted:
            game, seat = live.game, faction_of(live.game, caller) or ""
            if partial and keyed not in game.record.receipts and (unfinished := self._rest(game, seat, prompt, values)):
                record = game.record
                return Accepted(record.cursor(seat), record.link_shown_to(seat), False, record.status, [unfinished])
            receipt = self.execute(live, Answer(seat, prompt, values), PLAYER, keyed)
            return Accepted(receipt.cursor, receipt.link)

        return await self._games.change(caller.game, decide)

    async def say(self, caller: Caller, token: str, text: str, to: str | None, key: str | None) -> Accepted:
        keyed = key_of(caller, key)
        # A retry must give the same digest. The token is stored nowhere, so erased words cannot be guessed.
        words = salted(text, hmac.digest(token.encode(), keyed.encode(), "sha256").hex()[:32])

        async def decide(live: LiveGame) -> Receipt:
            live.also.append(words.kept_for(caller.game))
            return self.execute(live, Say(faction_of(live.game, caller) or "", words.digest, to), PLAYER, keyed)

        receipt = await self._games.change(caller.game, decide)
        return Accepted(receipt.cursor, receipt.link)

    def execute(self, live: LiveGame, command: Command, by: str, key: str, past: Past | None = None) -> Receipt:
        """Decide a command, unless it was accepted before under this key."""
        game = live.game
        if first := game.receipt(key, command):
            return first
        if live.held and game.record.status != FINISHED:
            raise Denied(409, "held", "This game was imported, and stands still until the judge resumes it.")
        if game.record.commands_sent.get(key.partition("/")[0], 0) >= self._allowance and not (
            isinstance(command, Answer) and any(_names(command, p.faction, p.id) for p in game.awaited())
        ):
            message = f"After {self._allowance} commands in one game, a seat can only answer what it is asked."
            raise Denied(409, "too_many_commands", message)
        game.execute(command, stamp(by, key), past)
        return game.record.receipts[key]

    def _asking(self, game: Game, asked: Asked) -> Asking:
        shown: dict[str, Any] = msgspec.structs.asdict(asked.view())
        if not asked.open:
            return Asking(**shown, deadline=None, default=None)
        deadline = self._uptime.deadline(clock_of(game.record, asked.open))
        return Asking(
            **shown, deadline=deadline, default=asked.prompt.default(), options=_copied(asked.prompt.options({}))
        )

    def _rest(self, game: Game, seat: str, prompt: str, values: Values) -> Asking | None:
        """The prompt again, if these values leave a choice."""
        options = game.prompt(seat, prompt).options(values)
        if options.next is None:
            return None
        prompts = game.blocking_prompts(seat) + game.standing_prompts(seat)
        asking = self._asking(game, next(asked for asked in prompts if asked.view().id == prompt))
        return msgspec.structs.replace(asking, options=_copied(options))

    def _final_view(self, caller: Caller) -> SeatView | None:
        """The stored view of a finished game, so that looking back does not push live games out of memory."""
        with self._store.db.read() as connection:
            sql = "SELECT entry FROM directory WHERE game_id = ? AND status = ?"
            if not (stored := connection.value(sql, [str(caller.game), FINISHED])):
                return None
            chairs = msgspec.json.decode(stored, type=Entry).chairs
            seat = next((chair.faction for chair in chairs if chair.number == caller.chair), SPECTATOR)
            sql = (
                "SELECT own.steps, common.view, own.view FROM seat_views own JOIN seat_views common USING (game_id)"
                " WHERE game_id = ? AND own.seat = ? AND common.seat = ?"
            )
            rows = connection.rows(sql, [str(caller.game), seat, SPECTATOR])
        for steps, common, own in rows:
            view = stored_view(common, own)
            self._store.checked_lines(caller.game, view.secret or "", 0, steps)
            return view
        return None


def key_of(caller: Caller, key: str | None) -> str:
    """Every command gets a key, because a commit whose reply the database lost looks just like a lost race."""
    return f"{caller.name}/{key or secrets.token_urlsafe(9)}"


def _copied(options: Options) -> Options:
    """Fields refer to the game's own lists, which the next command may change."""
    return msgspec.json.decode(msgspec.json.encode(options), type=Options)


def _names(answer: Answer, faction: str, prompt: str) -> bool:
    return answer.seat == faction and answer.prompt == prompt
