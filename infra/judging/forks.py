"""Forks: a separate, marked copy of a finished game from one of its positions, to play out "what if"."""

from __future__ import annotations

import secrets
from uuid import UUID, uuid4

from msgspec import Struct
from msgspec.structs import replace

from kanly.domain.commands import HOST, CreateGame, SetPosition, TakeChair
from kanly.domain.engine.refusal import Refusal
from kanly.domain.game import Game
from kanly.infra.judging.case import Case
from kanly.infra.judging.lookup import BadInput
from kanly.infra.people import schema
from kanly.infra.seating import play_out
from kanly.infra.service.credentials import SEAT, granting, new_token
from kanly.infra.stamps import stamp
from kanly.infra.store import Store


class Fork(Struct):
    """`tokens` take its seats, by faction, and are shown only here. A bot plays on until its seat is taken back."""

    game: UUID
    forked_from: UUID
    step: int
    status: str
    winners: tuple[str, ...]
    tokens: dict[str, str]


def fork(store: Store, case: Case, step: int, bots: str | None = None) -> Fork:
    """With `bots`, that level plays every seat to the end at once."""
    if not case.finished:
        raise Refusal("not_finished", "TABLE-10", "Only a finished game can be forked: a fork would show its secrets.")
    then = case.after(step)
    if not then.position.stack:
        raise BadInput(f"The game was not being played after step {step}; fork it between its start and its end.")
    game = Game.blank(uuid4())
    # A clock would play the fork out by defaults before anybody had been handed a token.
    options = replace(then.record.options, decision_seconds=None, listed=False)
    game.execute(CreateGame(str(game.id), secrets.token_hex(32), options), stamp(HOST))
    for _, chair in sorted(then.record.chairs.items()):
        # Names stay with the original: whoever is given a seat's token plays it.
        game.execute(TakeChair(bot=bots or chair.bot, faction=chair.faction), stamp(HOST))
    game.execute(SetPosition(then.position, (str(case.id), step)), stamp(HOST))
    if bots:
        for _ in play_out(game, secrets.token_hex(16)):
            pass
    tokens = {number: new_token() for number in game.record.chairs}
    schema.prepare(store)
    store.save(game, also=[granting(token, game.id, SEAT, number) for number, token in tokens.items()])
    by_faction = {game.record.chairs[number].faction or "": token for number, token in tokens.items()}
    winners = game.position.victory.winners if game.position.victory else ()
    return Fork(game.id, case.id, step, game.record.status, winners, by_faction)
