import ast
import re
import subprocess
import sys
from pathlib import Path

import kanly

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/library.md").read_text(encoding="utf-8")


def test_each_example_runs(table, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = dict(table)
    for example in re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL):
        exec(example, names)
    assert names["winners"] and names["early"].steps == 20 and names["env"].agents == []


def test_each_public_name_is_documented():
    for name in [*kanly.__all__, "open", "pettingzoo"]:
        assert getattr(kanly, name) and (name in PAGE or name.lower() in PAGE), name
    for kind in (kanly.Game, kanly.Seat, kanly.Bot):
        assert [name for name in vars(kind) if name[0] != "_" and f"`{name}" not in PAGE and name != "decide"] == []


def test_importing_the_package_loads_nothing_else():
    code = "import kanly, sys; print([name for name in sys.modules if name.startswith('kanly.')])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


def test_the_search_bot_uses_only_the_public_api_and_wins_a_battle_without_waste():
    from examples.search_bot import SearchBot
    from kanly.infra.library.game import Game
    from tests.kit import position

    tree = ast.parse((ROOT / "examples/search_bot.py").read_text(encoding="utf-8"))
    assert not any(isinstance(node, ast.ImportFrom) and "kanly" in node.module for node in ast.walk(tree))
    staged = position("emperor", "guild").forces("emperor", "carthag:11", 12).forces("guild", "carthag:11", 2)
    game = Game(staged.at("battle").game())
    game.play({"emperor": SearchBot(1), "guild": "easy"}, seed=1, until=lambda game: game.phase != "battle")
    assert game.view.factions["emperor"].forces["carthag:11"].total >= 4
    assert game.view.factions["guild"].forces == {}
