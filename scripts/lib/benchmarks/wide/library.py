"""Each call of `import kanly`."""

import pickle
from collections.abc import Callable
from typing import Any

import kanly
from scripts.lib.benchmarks.wide.sites import FACTIONS, Site


def tour(site: Site) -> None:
    def timed(call: str, work: Callable[[], Any]) -> Any:
        with site.timing(call):
            return work()

    def sit(seat: kanly.Seat, kind: str) -> None:
        timed(f"{kind}.view", lambda: seat.view)
        timed(f"{kind}.feed", lambda: seat.feed)
        prompt = timed(f"{kind}.prompts", lambda: seat.prompts)[0]
        timed(f"{kind}.options", prompt.options)
        move = timed(f"{kind}: bot.decide", lambda: kanly.bot("easy", 1).decide(seat))
        timed(f"{kind}.answer", lambda: seat.answer(*move))

    game = site.played()
    timed("kanly.new", lambda: kanly.new(FACTIONS, seed=1, **site.options))
    game.clone()
    timed("Game.clone", game.clone)
    timed("Game.at", lambda: game.at(game.steps - 1))
    timed("Game.view", lambda: (game.view, game.open_view))
    timed("Game._repr_svg_", game._repr_svg_)
    timed("pickle of a Game", lambda: pickle.loads(pickle.dumps(game)))
    timed("Seat.imagine", lambda: game.seat(game.waiting_for[0]).imagine(1))
    stored = site.stored(game)
    sit(game.seat(stored.awaited), "Seat")
    remote = timed(
        "kanly.connect, a first look", lambda: kanly.connect(site.server.url, game.id, stored.tokens[stored.awaited])
    )
    with remote:
        sit(remote, "remote Seat")
    timed("Game.play", lambda: game.play("easy", 1))
    timed("kanly.read", lambda: kanly.read(site.file))
    with timed("kanly.open", lambda: kanly.open(site.db)) as archive:
        timed("Archive.ids", lambda: archive.ids)
        timed("Archive.game", lambda: archive[site.finished.id])
        timed("Archive.finished", lambda: next(archive.finished()))
        timed("Archive.query", lambda: archive.query("SELECT count(*) FROM battles"))
        other = site.played(to_the_end=True)
        timed("Archive.add", lambda: archive.add(other))
    env = timed("pettingzoo.env", lambda: kanly.pettingzoo.env(FACTIONS, **site.options))
    timed("env.reset", lambda: env.reset(seed=1))
    observation = timed("env.last", env.last)[0]
    timed("env.step", lambda: env.step(int(observation["action_mask"].argmax())))
