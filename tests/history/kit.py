"""Games to analyse, and the commands that analyse them."""

import json
from collections import defaultdict
from functools import cache
from random import Random
from uuid import uuid4

from typer.testing import CliRunner

from kanly.domain.commands import BOT, HOST, JUDGE, PLAYER, CreateGame, EndGame, Rewind, StartGame, TakeChair
from kanly.domain.components.cards import EXTRA_DECKS
from kanly.domain.components.factions import FACTIONS
from kanly.domain.engine.modules import OPTION, modules_of_kind
from kanly.domain.game import Game
from kanly.domain.position import Rules
from kanly.domain.record import TableOptions
from kanly.infra.bots import LEVELS
from kanly.infra.cli import app
from kanly.infra.seating import LocalSeat, play_out, seeded_game
from kanly.infra.stamps import stamp
from kanly.infra.store import Store
from kanly.projections.history.fold import rows_of
from kanly.projections.history.tables import TABLES

SIX = ("ecaz", "moritani", "bene_gesserit", "richese", "tleilaxu", "harkonnen")


@cache
def simulated(number):
    """Between them, a dozen of these seat every faction, under both sets of rules. Some have every module."""
    rng, everyone = Random(number), sorted(FACTIONS)
    wanted = ["ecaz", "moritani", everyone[number % 12], *rng.sample(everyone, 6)]
    factions = list(dict.fromkeys(wanted))[: 6 if number % 4 else 4]
    advanced = number % 3 > 0
    modules = tuple(sorted(modules_of_kind(OPTION, advanced))) if number % 12 in (2, 6, 7, 10) else ()
    rules = Rules(advanced=advanced, decks=EXTRA_DECKS, tech_tokens=number % 2 == 1, turn_limit=6, modules=modules)
    game = seeded_game(str(number), dict.fromkeys(factions, "easy" if number % 2 else "random"), TableOptions(rules))
    for _ in play_out(game, str(number)):
        pass
    return game


def lobby(*factions, names=None, bots=(), **rules):
    game = Game.blank(uuid4())
    game.execute(CreateGame(str(game.id), "5e" * 32, TableOptions(Rules(**rules))), stamp(HOST))
    for faction in factions:
        name = (names or {}).get(faction, "0" * 64)
        chair = TakeChair(bot="random", faction=faction) if faction in bots else TakeChair(name, faction=faction)
        game.execute(chair, stamp(HOST))
    return game


def started(*factions, **options):
    game = lobby(*factions, **options)
    game.execute(StartGame(), stamp(HOST))
    return game


def play(game, moves=10**6, seed=0):
    """Answer for people and bots alike, at random."""
    player = LEVELS["random"](Random(seed))
    while moves and (awaited := game.awaited()):
        faction, moves = awaited[0].faction, moves - 1
        seat = LocalSeat(game, faction, lambda after: game.pending_steps[after:])
        game.execute(player.decide(seat), stamp(BOT if game.record.chair_of(faction).bot else PLAYER))
    return game


def replayed(game, step):
    return Game.replay(None, game.pending_steps[:step])


def rewind(game, step):
    game.execute(Rewind(step, "A slip of the finger"), stamp(JUDGE), lambda at: replayed(game, at).position)


def ended(game, *winners):
    if game.awaited():
        game.execute(EndGame("Time to go home", winners), stamp(JUDGE))
    return game


def tables(game):
    """A game's rows as dicts, straight from the fold. A judge ends it first, if need be."""
    found = defaultdict(list)
    for table, rows in rows_of(ended(game).pending_steps).items():
        found[table] = [dict(zip([c.name for c in TABLES[table].columns], row, strict=True)) for row in rows]
    return found


def has(row, **expected):
    assert {column: row[column] for column in expected} == expected


def save(db, *games, also=()):
    """Store the steps that the database lacks."""
    with Store(db) as store:
        for game in games:
            store.save(*game.pending_steps[store.lengths([game.id]).get(game.id, 0) :], also=also)


def kanly(db, command, *args, status=0, input=None):
    result = CliRunner().invoke(app, [command, "--db", db, *map(str, args)], input=input, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def ask(db, sql, *options):
    return json.loads(kanly(db, "query", sql, "--json", *options).stdout)
