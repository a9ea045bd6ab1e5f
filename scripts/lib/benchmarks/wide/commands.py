"""Each command, as a whole process."""

import subprocess

from kanly.infra.cli import PANELS
from scripts.lib.benchmarks.wide.sites import Site
from scripts.lib.throwaway import KANLY, Server


def tour(site: Site) -> None:
    """After the routes' tour, which leaves a league and a person."""

    def run(command: str, *args: object) -> None:
        db = () if command == "arena" else ("--db", site.db)
        with site.timing(f"kanly {command}"):
            ended = subprocess.run([*KANLY, command, *map(str, args), *db], capture_output=True, text=True)
        if ended.returncode:
            raise RuntimeError(f"kanly {command} exited {ended.returncode}: {ended.stderr}{ended.stdout[-500:]}")

    over, game, reason = site.finished, site.stored(), ("--reason", "Timing")
    table = ("--players", 4, "--rules", "advanced", "--modules", site.options["modules"] or "none", "--seed", 1)
    run("demo", "--seed", 1)
    run("simulate", "--games", 2, *table)
    run("arena", "easy", "random", "--games", 4, *table)
    run("games")
    run("view", over.id, "--seat", "ecaz")
    run("log", over.id, "--open")
    run("explain", over.id, over.steps - 1)
    run("trace", over.id, "--spice", "ecaz")
    run("rule", "GUILD-AMB-4")
    run("audit", over.id)
    run("export", over.id, "-o", site.file)
    run("import", site.foreign_export())
    run("pause", game.id, *reason)
    run("resume", game.id, *reason)
    run("rewind", game.id, game.steps - 5, *reason, "--yes")
    run("reseat", game.id, "--seat", "ecaz", *reason)
    run("end", game.id, *reason)
    run("rescue", site.damaged().id, *reason, "--yes")
    run("fork", over.id, over.steps - 5)
    run("query", "SELECT type, count(*) FROM events GROUP BY type")
    run("dump", "--parquet", site.folder / "dump")
    run("report", "-o", site.folder / "report.html")
    run("standings", "--league", site.league)
    run("rebuild")
    run("erase", site.lobby, 2, "--yes")
    run("delete", game.id, "--yes")
    run("prune", "--older-than", 1, "--yes")
    run("forget", site.person, "--yes")
    with site.timing("kanly serve"), Server(site.db, site.folder / "second.log", notice_services="none"):
        pass
    every = {f"kanly {name}" for files in PANELS.values() for names in files.values() for name in names}
    assert every <= site.times.keys(), f"Not timed: {every - site.times.keys()}"
