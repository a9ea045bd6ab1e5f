import re
import shlex
from pathlib import Path

from kanly.infra.store import Store
from tests.judge.dispute import disputed_game
from tests.judge.kit import kanly

PAGE = Path(__file__).parents[2] / "docs/judging.md"


def test_the_worked_dispute_runs_as_the_page_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("KANLY_DB", raising=False)
    game = disputed_game()
    link = game.pending_steps[14].link
    with Store("kanly.db") as store:
        store.save(game)
    blocks = re.findall(r"```console\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    runs = "".join(blocks).split("$ kanly ")[1:]
    assert len(runs) > 10
    for run in runs:
        command, *expected = run.splitlines()
        finding = any(line.startswith("Incomplete") for line in expected)
        output = kanly(*shlex.split(command.replace("LINK", link)), status=int(finding)).stdout
        printed = (" ".join(line.split()) for line in output.splitlines())
        for line in expected:
            pattern = re.escape(" ".join(line.split())).replace("…", ".*")
            assert line == "…" or any(re.fullmatch(pattern, each) for each in printed), f"{line}\nis not in\n{output}"
