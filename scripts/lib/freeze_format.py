"""Writes tests/released/format_N for a format that is about to be released: `python -m scripts.lib.freeze_format`.

The rule tests and the crowded positions are run, and a game is kept for each place at which a frame rests.
"""

import json
import lzma
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

import pytest

from kanly.domain.commands import HOST, JUDGE, PLAYER, CreateGame, Pause, Resume, Rewind, TakeChair
from kanly.domain.game import Game
from kanly.domain.record import RUNNING, TableOptions
from kanly.domain.steps import Step
from kanly.domain.upcasting import FORMAT
from kanly.infra.follower import Follower
from kanly.infra.judging.exporting import export
from kanly.infra.service.read_models import read_models
from kanly.infra.simulation import Recipe, play
from kanly.infra.stamps import stamp
from kanly.infra.store import Store
from tests.crowded import play_crowded
from tests.released.corpus import HERE, outcome, resting_places, schema

FOLDER = HERE / f"format_{FORMAT}"
LONGEST = 120
TABLES = {
    "basic": Recipe(("atreides", "bene_gesserit", "emperor", "fremen", "guild", "harkonnen"), (), ("medium",)),
    "advanced": Recipe(("ecaz", "moritani", "ixians", "tleilaxu", "choam", "richese"), None, ("easy",), True, True),
    "everything": Recipe.read(
        factions="ecaz,moritani,fremen,emperor,harkonnen,guild", decks="all", bots="easy", modules="all", advanced=True
    ),
}


def stopped_games() -> list[dict[str, Any]]:
    kept, places, execute = [], set(), Game.execute

    def watched(game: Game, *args: Any, **kwargs: Any) -> Step:
        step = execute(game, *args, **kwargs)
        whole = len(game.pending_steps) == game.version <= LONGEST
        if whole and game.record.status == RUNNING and not resting_places(game) <= places:
            places.update(resting_places(game))
            lines = [each.line().decode() for each in game.pending_steps]
            kept.append({"game": str(game.id), "steps": lines, "outcome": outcome(game)})
        return step

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Game, "execute", watched)
        if pytest.main([str(HERE.parent / "rules")]):
            sys.exit("The rule tests must pass first.")
        for seed in range(200):
            play_crowded(seed)
    print(f"{len(kept)} games rest at {len(places)} places")
    return kept


def stored_games(store: Store) -> None:
    """Finished games with their exports, a running one that a judge has rewound, and one in the lobby."""
    for name, plan in TABLES.items():
        game = play(plan, f"release-{name}")
        store.save(game)
        (FOLDER / f"export-{name}.jsonl.xz").write_bytes(lzma.compress(b"".join(export(store, game.id).chunks())))
    running = Game.blank((source := play(TABLES["advanced"], "release-running")).id)
    for step in source.pending_steps[:120]:
        running.fold(step)
        running.pending_steps.append(step)
    earlier = Game.replay(None, source.pending_steps[:100])
    assert earlier is not None
    for ruling in (Pause("A dispute."), Rewind(100, "A misclick."), Resume("Settled.")):
        running.execute(ruling, stamp(JUDGE), lambda step: earlier.position)
    lobby = Game.blank(uuid4())
    lobby.execute(CreateGame(str(lobby.id), "1b" * 32, TableOptions()), stamp(HOST))
    lobby.execute(TakeChair(faction="ecaz"), stamp(PLAYER))
    store.save(running, lobby)
    for model in read_models():
        Follower(store, model).catch_up()


def main() -> None:
    if FOLDER.exists():
        sys.exit(f"Format {FORMAT} is frozen already. A released folder never changes.")
    stopped = stopped_games()
    FOLDER.mkdir()
    (FOLDER / "stopped.jsonl.xz").write_bytes(lzma.compress("\n".join(map(json.dumps, stopped)).encode()))
    with TemporaryDirectory() as scratch:
        db = Path(scratch) / "games.db"
        with Store(str(db)) as store:
            stored_games(store)
            outcomes = {str(game): outcome(store.load(game)) for game in store.ids()}
        (FOLDER / "games.db.xz").write_bytes(lzma.compress(db.read_bytes()))
    (FOLDER / "outcomes.json").write_text(json.dumps(outcomes, indent=1) + "\n")
    parts = (
        f' "{part}": {{\n' + ",\n".join(f'  "{name}": {json.dumps(shape)}' for name, shape in sorted(shapes.items()))
        for part, shapes in schema().items()
    )
    (FOLDER / "schema.json").write_text("{\n" + "\n },\n".join(parts) + "\n }\n}\n")


if __name__ == "__main__":
    main()
