"""docs/format.md is enough to check a game without kanly."""

import lzma
import subprocess
import sys
from pathlib import Path

import pytest

from tests.judge.kit import first_with, kanly, played, rechained, report, stored
from tests.service import kit
from tests.service.kit import JUDGE, Who, ok

HERE = Path(__file__).parent
AWKWARD = 'é 👩 "quoted" \\ /'


def verified(file):
    ran = subprocess.run([sys.executable, "-I", "-S", HERE / "verifier.py", file], capture_output=True, text=True)
    return (ran.stdout + ran.stderr).strip()


@pytest.fixture
def source(tmp_path):
    return str(tmp_path / "kanly.db")


def exported(game, db):
    file = Path(db).with_suffix(".jsonl")
    kanly("export", game, "-o", file, "--db", db)
    return file


def test_it_agrees_with_the_audit_on_entropy_talk_a_rewind_and_a_fork(source):
    table = {"player": {"name": AWKWARD, "faction": "ecaz", "entropy": AWKWARD}, "turn_limit": 6, "start": True}
    with kit.site(source) as site:
        bots = [{"level": "random", "faction": faction} for faction in ("harkonnen", "tleilaxu")]
        opened = ok(site.post("/api/games", json=table | {"bots": bots, "advanced": True}))
        seat = Who(site, opened["game"], opened["token"])
        start = site.store.load(seat.game).version
        ok(seat.post("/talk", text=AWKWARD))
        while seat.view["turn"] < 2:
            site.work()
            if seat.asked:
                seat.default()
        site.work()  # A bot that moved after the preview would outdate it.
        steps = ok(seat.as_(JUDGE).get("/rewind", step=start))["steps"]
        ok(seat.as_(JUDGE).post("/rewind", step=start, steps=steps, reason=AWKWARD))
        ok(seat.post("/hand-over", bot="random"))
        site.work()
    fork = report("fork", seat.game, start + 5, "--bots", "random", "--db", source)["game"]
    for game in (seat.game, fork):
        audit = report("audit", game, "--db", source)
        assert audit["draws"] and verified(exported(game, source)) == f"{audit['draws']} draws"


def test_it_reads_what_the_release_exported(tmp_path):
    file = tmp_path / "released.jsonl"
    file.write_bytes(lzma.decompress(min((HERE.parent / "released/format_1").glob("export-*.xz")).read_bytes()))
    assert verified(file).endswith(" draws")


def test_it_finds_a_stacked_deck_and_a_changed_step(source):
    def stack(body):
        for event in body["events"]:
            if event["type"] == "pile_shuffled":
                event["order"].sort()

    file = exported(stored(source, rechained(played(), stack)), source)
    assert verified(file) == f"wrong: a draw of step {first_with(played(), 'pile_shuffled')}"
    file.write_bytes(file.read_bytes().replace(b'"number":2,', b'"number":2,"key":"k",'))
    assert verified(file) == "wrong: the link of step 2"
