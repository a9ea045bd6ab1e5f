"""Which games a process keeps in memory, and when it brings them up to date."""

import gc
import weakref

from kanly.infra.service import worker
from kanly.infra.service.live_game import LiveGame
from scripts.lib.throwaway_faults import wait_until
from tests.service import kit
from tests.service.kit import ok, open_table

BOTS = {"bots": [{"level": "easy"}] * 2, "turn_limit": 1, "start": True}


def test_tables_of_bots_take_turns_and_push_no_person_out_of_memory(tmp_path, monkeypatch):
    loads, load = [], LiveGame.load
    monkeypatch.setattr(LiveGame, "load", lambda store, game: loads.append(game) or load(store, game))
    monkeypatch.setattr(worker, "MOVES_IN_A_ROW", 20)
    with kit.site(str(tmp_path / "kanly.db"), 10**12, live_games=6) as site:
        site.work()
        _, ecaz, _ = open_table(site, "ecaz", "guild")
        for _ in range(15):
            ok(site.post("/api/games", json=BOTS))
        wait_until(lambda: site.work() or {each.status for each in site.store.games()[1:]} == {"finished"}, "all end")
        games = site.store.games()[1:]
        assert ecaz.asked and loads.count(ecaz.game) == 1
        assert all(loads.count(game.id) <= 3 + game.steps // 10 for game in games)


def test_a_game_that_leaves_memory_is_freed_without_the_cycle_collector(tmp_path):
    with kit.site(str(tmp_path / "kanly.db"), live_games=1) as site:
        host, _ = open_table(site, "ecaz", bots=[{"level": "brutal"}])
        site.work()
        live = site.service.games.place(host.game).live
        assert live.bots
        game = weakref.ref(live.game)
        del live
        gc.disable()
        try:
            open_table(site, "ecaz", "guild")
            assert game() is None
        finally:
            gc.enable()


def test_a_hidden_step_from_another_server_costs_the_next_reply_nothing(site, db, monkeypatch):
    """It is folded as soon as it is seen; and until then a reply makes as many trips with it as without."""
    _, ecaz, guild, fremen = open_table(site, "ecaz", "guild", "fremen")
    trips, read = [], site.store.db.read
    monkeypatch.setattr(site.store.db, "read", lambda: trips.append(1) or read())

    def trips_of_a_view():
        trips.clear()
        ok(fremen.get())
        return len(trips)

    with kit.site(db) as other:
        without = trips_of_a_view()
        ok(ecaz.via(other).post("/talk", text="Psst", to="guild"))
        assert trips_of_a_view() == without
        ok(guild.via(other).post("/talk", text="Yes?", to="ecaz"))
        site.portal.call(site.service.games.look_around)
        steps = other.store.lengths([ecaz.game])[ecaz.game]
        wait_until(lambda: site.service.games.place(ecaz.game).steps == steps, "the step is folded")
