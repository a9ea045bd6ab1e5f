"""The operator deletes games and erases people while a server runs."""

import json

from freezegun import freeze_time

from kanly.infra.service.read_models import read_models
from tests.service.kit import JUDGE, ok, open_table, refusal
from tests.service.test_follower import kanly, played


def reported(*args):
    result = kanly(*args, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def tables_naming(store, game):
    with store.db.read() as connection:
        rows = {table: str(connection.rows(f"SELECT * FROM {table}")) for table in connection.tables()}
    return {table for table, text in rows.items() if str(game) in text or game.hex in text}


def test_a_deleted_game_leaves_only_the_hashes_of_its_dead_tokens(site, db):
    _, stays, _ = open_table(site, "ecaz", "guild")
    (lobby,) = open_table(site, start=False)
    _, ecaz, _ = open_table(site, "ecaz", "guild", watchers="anyone", title="Abuse")
    ok(ecaz.post("/talk", text="Abuse"))
    site.store.save(*(finished := played()[0]).pending_steps)
    site.follow()
    assert kanly("delete", str(ecaz.game), "--db", db).exit_code == 2 and ecaz.asked
    for game in (finished.id, ecaz.game, lobby.game):
        assert reported("delete", str(game)[:13], "--yes", "--db", db) == {"deleted": [str(game)]}
        assert tables_naming(site.store, game) <= {"kanly_credentials", "kanly_locks"}
    assert refusal(ecaz.get())[0] == 401
    assert refusal(ecaz.as_(None).get()) == refusal(ecaz.as_(JUDGE).get()) == (404, "unknown_game")
    stays.default()
    site.follow()
    assert reported("rebuild", "--check", "--db", db)["differences"] == []
    assert site.store.db.value("SELECT COUNT(*) FROM kanly_followed") == len(read_models())


def test_pruning_goes_by_the_last_step_and_spares_finished_games_unless_told(site, db):
    site.store.save(*(finished := played()[0]).pending_steps)
    (lobby,), (_, abandoned, _) = open_table(site, start=False), open_table(site, "ecaz", "guild")
    _, alive, _ = open_table(site, "ecaz", "guild")
    with freeze_time("2100-01-01", real_asyncio=True):
        alive.default()
        prune, idle = ("prune", "--older-than", "30", "--db", db), {str(lobby.game), str(abandoned.game)}
        assert set(reported(*prune, "--dry-run")["would_delete"]) == idle
        assert set(reported(*prune, "--yes")["deleted"]) == idle
        assert reported(*prune, "--yes", "--finished")["deleted"] == [str(finished.id)]
    assert list(site.store.ids()) == [alive.game]


def test_a_person_is_erased_by_name_and_their_game_stays_whole(site, db):
    person = {"Kanly-Player": ok(site.post("/api/players", json={"name": "Irulan"}))["token"]}
    game = ok(site.post("/api/games", json={"player": {}}, headers=person))["game"]
    assert kanly("forget", "Nobody", "--yes", "--db", db).exit_code == 2
    assert reported("forget", "irulan", "--yes", "--db", db)["games"] == 1
    assert site.get("/api/me", headers=person).status_code == 401
    assert site.store.words.read(site.store.load(site.store.resolve(game)).id) == {}
