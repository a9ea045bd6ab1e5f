"""The games that the rule tests play. Every rule has a test, so they reach secrets that random play seldom does.

As a pytest plugin, this writes them to the file that `KANLY_HARVEST` names.
"""

import os
import pickle
import re
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from kanly.domain.game import Game
from kanly.domain.steps import Damaged, Step
from tests.twins.games import Played

# Longer ones are random play, of which there is plenty.
MOST_STEPS = 120
CASES, EXAMPLES = 2, 10
NAME = re.compile(rb'"(?:type|kind)":"\w+|"\w+":(?:true)?')


def pytest_collection_modifyitems(items):
    """A few cases of each test will do, and the generated ones have thousands."""
    cases, kept = Counter(), []
    for item in items:
        cases[test := item.nodeid.partition("[")[0]] += 1
        kept += [item] * (cases[test] <= CASES)
    items[:] = kept


@pytest.fixture(autouse=True)
def keep_the_games(request, monkeypatch):
    games, blank = [], Game.blank.__func__
    monkeypatch.setattr(Game, "blank", classmethod(lambda *a, **k: games.append(blank(*a, **k)) or games[-1]))
    yield
    with open(os.environ["KANLY_HARVEST"], "ab") as file:
        for game in games:
            if 0 < game.version == len(game.pending_steps) <= MOST_STEPS:
                pickle.dump((request.node.nodeid, game.id, [step.line() for step in game.pending_steps]), file)


def games_of_the_rule_tests():
    with TemporaryDirectory() as folder:
        (path := Path(folder, "games")).touch()
        command = [sys.executable, "-m", "pytest", "-p", __name__, "-p", "no:cacheprovider", "tests/rules"]
        env = os.environ | {"KANLY_HARVEST": str(path)}
        subprocess.run(command, cwd=Path(__file__).parents[2], env=env, stdout=subprocess.DEVNULL)
        yield from varied_games(path)


def varied_games(path):
    """Only those with an event, a frame or a field that few before them had."""
    seen = Counter()
    with open(path, "rb") as file:
        while file.peek(1):
            test, game, lines = pickle.load(file)
            names = set(NAME.findall(b"".join(lines)))
            if min(seen[name] for name in names) < EXAMPLES:
                seen.update(names)
                # A test that changes its position by hand has steps that do not replay.
                with suppress(Damaged):
                    steps = [Step.from_line(game, number, line) for number, line in enumerate(lines, 1)]
                    if (played := Played(test, steps, discreet=False)).running:
                        yield played
