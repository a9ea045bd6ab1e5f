"""A snapshot saves the fold, and excuses nothing."""

from functools import cache

import pytest

from kanly.domain.commands import PLAYER, Say
from kanly.domain.game import Game
from kanly.domain.steps import Damaged
from kanly.infra.judging.case import Case
from kanly.infra.parallel import Workers
from kanly.infra.rebuilding import rebuild_all
from kanly.infra.recipe import Recipe
from kanly.infra.seating import play_out
from kanly.infra.stamps import stamp
from kanly.infra.store import Store
from tests.service.kit import alter


@cache
def finished(seed):
    game = Recipe.read(players=3, bots="random", modules="all", advanced=True, turn_limit=2).table(seed)
    game.execute(Say(game.position.seats[0], "ab" * 32), stamp(PLAYER, "chair1/key"))
    list(play_out(game, seed))
    return game


@pytest.fixture
def store(db):
    with Store(db) as store:
        store.save(*finished("1").pending_steps, *finished("2").pending_steps)
        rebuild_all(store, db, Workers(1))
        yield store


def test_a_finished_game_opens_without_a_fold_to_the_state_that_a_fold_gives(store, monkeypatch):
    monkeypatch.delattr(Game, "fold")
    opened = Case(store, finished("1").id).now
    assert (opened.state, opened.version) == (finished("1").state, finished("1").version)


def test_every_link_is_checked_all_the_same(store):
    alter(store, finished("1").id, 30, b'"by":"bot"', b'"by":"god"')
    with pytest.raises(Damaged, match="step 30"):
        Case(store, finished("1").id)


def test_a_snapshot_that_is_altered_another_games_or_gone_is_not_used(store):
    game, other = finished("1"), finished("2")
    own, theirs = (store.db.value("SELECT state FROM snapshots WHERE game_id = ?", [str(g.id)]) for g in (game, other))
    assert b"karama" in own
    for state in (own.replace(b"karama", b"lasgun"), theirs, own[:99], None):
        with store.db.write() as tx:
            tx.rows("UPDATE snapshots SET state = ? WHERE game_id = ?", [state, str(game.id)])
        assert Case(store, game.id).now.state == game.state
    with store.db.write() as tx:
        tx.drop("snapshots")
    assert Case(store, game.id).now.state == game.state
