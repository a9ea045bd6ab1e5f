import json

from distributed import LocalCluster
from typer.testing import CliRunner

from kanly.infra import simulation
from kanly.infra.cli import app
from kanly.infra.store import Store


def test_a_cluster_that_loses_a_worker_plays_and_stores_the_same_games(postgres, monkeypatch):
    line = ["simulate", "--games", "24", "--seed", "1", "--players", "2", "--bots", "random", "--json"]
    alone = json.loads(CliRunner().invoke(app, [*line, "--no-store", "--jobs", "1"]).stdout)
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**options) as cluster, postgres.database() as db:
        doomed, merge = cluster.workers[0].process.process, simulation.Tally.merge

        def merge_and_kill(tally, other):
            merge(tally, other)
            if tally.games == 3:
                doomed.kill()

        monkeypatch.setattr(simulation.Tally, "merge", merge_and_kill)
        result = CliRunner().invoke(app, [*line, "--cluster", cluster.scheduler_address, "--db", db])
        assert json.loads(result.stdout) | {"seconds": 0} == alone | {"seconds": 0}
        assert not doomed.is_alive()
        with Store(db) as store:
            assert store.size() == (24, alone["commands"])
