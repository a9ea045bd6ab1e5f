"""A module is declared once, in one list, and a mistake in declaring it fails at once."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from kanly.domain.catalogue import FILES
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, stage
from kanly.domain.engine.registry import Registry, Undeclared
from kanly.domain.engine.table import Table
from kanly.domain.rules.karama import advantage
from kanly.domain.rules.phases.arrival import ENTRY
from kanly.domain.rules.phases.turn import PHASE_CLOSES
from tests.kit import position

ROOT = Path(__file__).parents[2]


def test_the_worked_module_of_the_contributing_page_runs(tmp_path):
    skip = shutil.ignore_patterns("static")
    shutil.copytree(ROOT / "kanly", tmp_path / "kanly", ignore=skip)
    (tmp_path / "tests/rules").mkdir(parents=True)
    shutil.copy(ROOT / "tests/kit.py", tmp_path / "tests")
    page = (ROOT / "docs/contributing.md").read_text(encoding="utf-8")
    files = dict(re.findall(r"```python\n# (\S+)\n(.*?)```", page, re.DOTALL))
    assert [path.partition("/")[0] for path in files] == ["domain", "projections", "tests"]
    for path, code in files.items():
        (tmp_path / ("" if path.startswith("tests") else "kanly") / path).write_text(code, encoding="utf-8")
    with (tmp_path / "kanly/domain/modules/__init__.py").open("a", encoding="utf-8") as listed:
        listed.write('LISTED += ("toll",)\n')
    fuzz = re.search(r"scripts/run (simulate .*)", page)[1].replace("100", "2").replace("random", "emperor,guild", 1)
    for command in ("pytest -q -p no:cacheprovider tests", f"kanly {fuzz}"):
        done = subprocess.run([sys.executable, "-m", *command.split()], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


def test_every_file_among_the_modules_is_listed():
    files = {path for path in (ROOT / "domain/modules").rglob("*.py") if path.name != "__init__.py"}
    assert files - {Path(file.__file__).resolve() for file in FILES.values()} == set()


def test_an_event_or_a_frame_from_outside_the_list_never_reaches_a_step():
    class Smuggled(Fact, frozen=True):
        seen = PUBLIC

    class Smuggling(Frame):
        shown = "Smuggling"

        @stage
        def act(self, t):
            return None

    t = Table(position("emperor", "guild").p, None)
    with pytest.raises(Undeclared, match="Smuggled"):
        t.emit(Smuggled("GEN-1"))
    with pytest.raises(Undeclared, match="Smuggling"):
        t.open(Smuggling())
    assert t.events == []


def test_a_provider_from_outside_the_list_is_refused():
    with pytest.raises(Undeclared, match="lists"):
        ENTRY.of("emperor")(lambda t, arrival: None)


def test_a_repeated_name_is_refused(monkeypatch):
    def terror(t, arrival):
        return None

    monkeypatch.setattr(Registry, "closed", False)
    with pytest.raises(Undeclared, match=r"already .* 'terror'"):
        ENTRY.of("emperor")(terror)
    with pytest.raises(Undeclared, match=r"already .* 'voice'"):
        advantage("voice", "another voice", "emperor", "EMP-1", "KAR-8")


def test_a_game_calls_only_the_providers_of_its_own_modules():
    def called(**rules):
        return [call.__name__ for call in PHASE_CLOSES.in_play(position("emperor", "guild", **rules).p)]

    assert set(called(tech_tokens=True)) - set(called()) == {"tech_token_income"}
    assert "sell_cards" not in called()
