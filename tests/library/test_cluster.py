import json

from distributed import LocalCluster
from typer.testing import CliRunner

from kanly.infra import simulation
from kanly.infra.cli import app
from kanly.infra.store import Store


def test_a_cluster_that_loses_a_worker_plays_rebuilds_and_audits_as_one_core_does(postgres, monkeypatch):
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

        def report(*line):
            return json.loads(CliRunner().invoke(app, [*line, "--db", db, "--json"]).stdout)

        there = ("--cluster", cluster.scheduler_address)
        assert report("rebuild", *there)["differences"] == []
        assert (checked := report("rebuild", "--check"))["differences"] == checked["never_built"] == []
        audits = report("audit", "--all", "--jobs", "1")
        assert [each["verdict"] for each in audits] == ["sound"] * 24
        assert report("audit", "--all", *there) == report("audit", "--all", "--jobs", "2") == audits


def test_a_cluster_is_refused_a_database_in_a_file(tmp_path):
    for command in (["rebuild"], ["audit", "ab"]):
        result = CliRunner().invoke(app, [*command, "--cluster", "tcp://127.0.0.1:1", "--db", str(tmp_path / "k.db")])
        assert (result.exit_code, "postgresql://" in result.stderr) == (2, True)
