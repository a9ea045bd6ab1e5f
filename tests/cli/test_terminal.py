"""What reaches a terminal or a pipe, and what is asked there."""

import os
import subprocess
from pathlib import Path

import pytest

from kanly.domain.commands import JUDGE, PLAYER, EndGame, Say
from kanly.domain.position import PHASES
from kanly.infra.cli.show import moment
from kanly.infra.stamps import stamp
from kanly.infra.store import Store
from kanly.infra.store.words import salted
from scripts.lib.throwaway import KANLY
from tests.judge.kit import kanly, mistake, played, rechained, replayed, report, stored

HOSTILE = "\x1b]0;title\x07\x9b2J"


@pytest.fixture
def game():
    return stored("kanly.db", played())


def spoken(text):
    game, words = replayed(played()[:30]), salted(text)
    game.execute(Say("ecaz", words.digest, "fremen"), stamp(PLAYER))
    game.execute(EndGame("The reason"), stamp(JUDGE))
    return [*played()[:30], *game.pending_steps], words.kept_for(game.id)


def is_inert(result):
    return not set(result.stdout + result.stderr) & set("\x1b\x07\x9b")


def test_no_error_echoes_a_control_code(game):
    Path("junk").write_text(f'{{"kind":"kanly game","format":1,"{HOSTILE}":1}}')
    for args in (
        ["view", HOSTILE],
        ["view", game, "--seat", HOSTILE],
        ["view", game, "--at", HOSTILE],
        ["games", "--db", HOSTILE],
        ["games", f"--{HOSTILE}"],
        ["audit", HOSTILE],
        ["audit", "junk"],
        ["rule", HOSTILE],
        ["query", f'SELECT * FROM "{HOSTILE}"'],
        [HOSTILE],
    ):
        assert is_inert(kanly(*args, status=2)), args


def test_nor_does_the_output_of_a_hostile_game():
    def forge(body):
        body["rules"] = HOSTILE
        if body["number"] == 32:
            body["by"] = body["command"]["reason"] = body["events"][0]["reason"] = body["events"][0]["rule"] = HOSTILE

    steps, words = spoken(HOSTILE)
    with Store("kanly.db") as store:
        store.save(*rechained(steps, forge), also=[words])
    game, reasons = steps[0].originator_id, "SELECT payload->>'reason' FROM events"
    for args in (
        ["log", game, "--open"],
        ["explain", game, 31],
        ["explain", game, 32],
        ["view", game],
        ["query", reasons],
    ):
        assert is_inert(kanly(*args)) and is_inert(kanly(*args, "--json")), args
    assert is_inert(kanly("export", game, "-o", HOSTILE)) and is_inert(kanly("audit", HOSTILE, game, status=1))
    assert is_inert(kanly("erase", game, 31, status=2))
    assert {"payload->>'reason'": HOSTILE} in report("query", reasons)


@pytest.mark.parametrize("args", [["log", "GAME"], ["export", "GAME", "-o", "-"], ["query", "SELECT 1", "--csv"]])
def test_a_closed_pipe_is_no_finding(game, args):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*KANLY, *(game if each == "GAME" else each for each in args)]
    ran = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (141, b"")


def test_erase_shows_the_words_and_asks(monkeypatch):
    steps, words = spoken("Strike at dawn.")
    with Store("kanly.db") as store:
        store.save(*steps, also=[words])
    game = steps[0].originator_id
    assert "--yes" in mistake("erase", game, 31)
    monkeypatch.setattr("kanly.infra.cli.common._is_attended", lambda: True)
    declined = kanly("erase", game, 31, input="\n").stdout
    assert "Ecaz whispered to Fremen:\n  Strike at dawn." in declined and "Nothing was changed." in declined
    assert "at dawn" in kanly("log", game, "--open").stdout
    kanly("erase", game, 31, input="y\n")
    assert "at dawn" not in kanly("log", game, "--open").stdout


def test_a_repeated_filter_takes_either_value_or_is_refused(game):
    def events(*filters):
        return {(entry["step"], str(event)) for entry in report("log", game, *filters) for event in entry["events"]}

    for option, one, other in (("--faction", "ecaz", "fremen"), ("--turn", 1, 2), ("--phase", "storm", "bidding")):
        first, second = events(option, one), events(option, other)
        assert events(option, one, option, other) == first | second != second
    assert "one --card" in mistake("trace", game, "--card", "karama", "--card=shield")
    assert "one --seat" in mistake("view", game, "--seat", "ecaz", "--seat", "fremen")


def test_a_view_is_of_a_step_or_of_the_end_of_a_phase(game):
    view = report("view", game, "--turn", 2, "--phase", "Shipment and Movement")
    assert (view["turn"], view["phase"]) == (2, "shipment_movement")
    assert "needs a --turn" in mistake("view", game, "--phase", "storm")
    assert "not both" in mistake("view", game, "--turn", 1, "--at", 9)


def test_a_phase_can_be_named_as_it_is_printed(game):
    for phase in PHASES:
        printed = moment(1, phase).partition(", ")[2]
        assert report("log", game, "--phase", printed) == report("log", game, "--phase", phase)
