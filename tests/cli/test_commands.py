import os
import shlex
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from kanly.infra.cli import PANELS
from scripts.lib.throwaway import KANLY
from tests.judge.kit import kanly, mistake, played, replayed, report, stored
from tests.kit import position

ROOT = Path(__file__).parents[2]
COMMANDS = [name for modules in PANELS.values() for names in modules.values() for name in names]


@pytest.fixture
def game():
    return stored("kanly.db", played())[:8]


def test_the_demo_shows_a_real_chain_and_its_suggestions_work():
    out = kanly("demo", "--seed", "1").stdout
    (listed,) = report("games")
    triggered = report("log", listed["id"], "--type", "ambassador_triggered")
    assert any(entry["events"][0]["text"] in out for entry in triggered)
    assert all(part in out for part in ("└─", "Hand:", "Sound."))
    suggested = [shlex.split(line.split("  ")[1]) for line in out.splitlines() if line.startswith("  kanly ")]
    assert len(suggested) > 4
    for _, command, *args in suggested:
        if command not in ("serve", "simulate"):
            assert kanly(command, *args).stdout


def test_every_command_has_help_and_a_place_in_the_reference():
    reference, overview = (ROOT / "docs/cli.md").read_text(), kanly("--help").stdout
    for command in COMMANDS:
        assert command in overview
        assert "Usage:" in kanly(command, "--help").stdout
        assert f"kanly {command}" in reference


def test_the_database_is_the_option_then_the_variable_then_a_file_here(monkeypatch):
    assert report("games") == []
    assert os.listdir() == []
    play = ("simulate", "--games", 1, "--factions", "ecaz,fremen", "--bots", "random")
    kanly(*play)
    monkeypatch.setenv("KANLY_DB", "variable.db")
    kanly(*play)
    kanly(*play, "--db", "option.db")
    assert [len(report("games", "--db", db)) for db in ("kanly.db", "variable.db", "option.db")] == [1, 1, 1]


def test_a_view_is_a_seats_at_a_step_with_its_options(game):
    then = replayed(played()[:50])
    asked = then.awaited()[0]
    view = report("view", game, "--seat", asked.faction.upper(), "--at", 50)
    assert view["me"]["hand"] == then.position.factions[asked.faction].hand
    assert view["secret"] is None
    assert asked.id in view["options"]
    assert "Asked: " in kanly("view", game, "--seat", asked.faction, "--at", 50).stdout
    spectator = report("view", game, "--at", 50)
    assert (spectator["me"], spectator["everyone"], spectator["options"]) == (None, {}, {})


def test_log_filters_combine(game):
    shipped = next(e for e in report("log", game, "--type", "forces_shipped") if e["turn"] > 1)
    event = shipped["events"][0]
    territory = event["to"].partition(":")[0]
    filters = ("--turn", shipped["turn"], "--phase", shipped["phase"], "--faction", event["faction"])
    found = report("log", game, *filters, "--territory", territory)
    assert event in [each for entry in found for each in entry["events"]]
    assert {(entry["turn"], entry["phase"]) for entry in found} == {(shipped["turn"], shipped["phase"])}
    assert all(territory in str(each) and event["faction"] in str(each) for entry in found for each in entry["events"])
    assert kanly("log", game, "--turn", 99).stdout == "No event matches.\n"


def test_an_empty_filter_is_no_filter(game):
    empty = [part for option in ("--phase", "--faction", "--type", "--territory", "--card") for part in (option, "")]
    assert report("log", game, *empty) == report("log", game)


@pytest.mark.parametrize("file", ["kanly.db", "kanly.db-wal", "kanly.db-shm", "other.db"])
def test_no_output_replaces_a_database(game, file):
    stored("other.db", played()[:9])
    assert "is a database" in mistake("export", game, "-o", file)
    assert "is a database" in mistake("report", "-o", file)
    assert [report("games", "--db", db)[0]["steps"] for db in ("kanly.db", "other.db")] == [len(played()), 9]


def test_a_seats_log_of_a_running_game_has_no_step_numbers():
    game = stored("kanly.db", played()[:60])
    assert not any("step" in entry for entry in report("log", game, "--seat", "ecaz"))
    assert [entry["step"] for entry in report("log", game, "--open")] == list(range(1, 61))


def test_a_rule_says_whether_it_is_ours():
    assert report("rule", "guild-amb-4")["id"] == "GUILD-AMB-4"
    assert (report("rule", "SPK-4")["ours"], report("rule", "TABLE-2")["ours"]) == (True, False)
    assert "Our ruling" in kanly("rule", "SPK-4").stdout


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("view nosuch", "no game nosuch"),
        ("view GAME --db elsewhere.db", "no database at elsewhere.db"),
        ("view GAME --db notes.txt", "not a database"),
        ("games --db ~kanly.db", "no database at ~kanly.db"),
        ("games --db mysql://here", "postgresql://"),
        ("view GAME --seat guild", "choose from ecaz, fremen, harkonnen"),
        ("view GAME --seat open", "no seat"),
        ("view GAME --at 0", "steps 1 to"),
        ("view GAME --seat ecaz --open", "not both"),
        ("explain GAME 99999999999999999999", "steps 1 to"),
        ("log GAME --card karma", "Did you mean karama"),
        ("log GAME --type shipped", "forces_shipped"),
        ("trace GAME", "just one thing"),
        ("audit missing.jsonl", "No such file"),
        ("audit .", "has no export"),
        ("audit GAME --link abc", "64 hexadecimal"),
        ("export GAME -o no/such/place", "Cannot write"),
        ("rule GUILD-AMB-99", "Did you mean"),
        ("query SELECT --timeout nan", "number of seconds"),
        ("erase GAME 1", "no name or talk"),
        ("simulate --factions ecaz", "two to six"),
        ("simulate --factions ecaz,ecaz", "different"),
        ("simulate --factions ecaz,corrino", "no faction 'corrino'"),
        ("simulate --factions ecaz,fremen --bots easy,easy,easy", "table of 2"),
        ("simulate --bots clever", "choose from random"),
        ("simulate --decks base", "no box"),
        ("simulate --bots ,", "no bot level"),
        ("simulate --seed caf\udce9", "--seed must be"),
        ("demo --seed caf\udce9", "--seed must be"),
        ("report -o caf\udce9.html --json", "not UTF-8"),
        ("--db kanly.db games", "after the subcommand"),
        ("log notes.txt", "kanly import"),
        ("audit kanly.db", "not an export"),
        ("trace GAME --token zzz", "such as"),
        ("export GAME -o - --json", "both"),
        ("query notes.txt", "query - < notes.txt"),
        ("dump --parquet notes.txt", "names a folder"),
        ("serve --host 127.0.0.1:8000", "the port goes in --port"),
        ("serve --host http://127.0.0.1", "an address alone"),
    ],
)
def test_a_mistake_gets_one_clear_line(game, command, message):
    Path("notes.txt").write_text("These are not the games you are looking for. " * 9)
    assert message in mistake(*command.replace("GAME", game).split())
    assert not Path("elsewhere.db").exists()


def test_a_view_loads_no_server_and_no_other_driver(game):
    code = "import sys; from kanly.infra.cli import app; app(sys.argv[1:], standalone_mode=False); print(*sys.modules)"
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run([sys.executable, "-c", code, "view", game], env=env, capture_output=True, check=True)
    assert not {"fastapi", "psycopg", "rich", "kanly.infra.bots"} & set(done.stdout.decode().splitlines()[-1].split())


def test_a_port_in_use_is_named_and_no_database_is_left_behind():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Choose another with --port" in mistake("serve", "--port", taken.getsockname()[1])
    assert os.listdir() == []


def test_an_export_can_be_piped(game):
    kanly("export", game, "-o", "game.jsonl")
    assert kanly("export", game, "-o", "-").stdout_bytes == Path("game.jsonl").read_bytes()
    assert not Path("-").exists()


def test_options_are_taken_in_any_case_and_with_a_stray_comma():
    typed = ("--factions", "Ecaz, Fremen,", "--rules", "Advanced", "--decks", "All", "--bots", "Random")
    assert report("simulate", "--games", 1, *typed)["played"] == {"ecaz": 1, "fremen": 1}
    assert [report("report", "--rules", rules)["games"] for rules in ("Advanced", "BASIC")] == [1, 0]


def test_output_is_utf_8_in_any_locale(game):
    env = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "cp1252"}
    assert "└─" in subprocess.check_output([*KANLY, "explain", game, "50"], env=env).decode()


def test_a_short_judges_token_is_refused_and_not_shown(monkeypatch):
    monkeypatch.setenv("KANLY_JUDGE_TOKEN", "melange")
    refusal = mistake("serve")
    assert "KANLY_JUDGE_TOKEN" in refusal and "16 characters" in refusal and "melange" not in refusal


def test_a_dump_without_pyarrow_says_how_to_get_it_for_this_python(game, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert f"{sys.executable} -m pip install pyarrow" in mistake("dump", "--parquet", "history")


def test_a_card_with_and_in_its_name_reads_as_one_card():
    staged = position("ecaz", "fremen", decks=("ecaz_moritani",)).hand("ecaz", "harass_and_withdraw", "snooper")
    game = stored("kanly.db", staged.turn_of("ecaz").game().pending_steps)
    assert "Harass and Withdraw, Snooper" in kanly("view", game, "--seat", "ecaz").stdout


def test_a_fork_says_how_to_take_a_seat_in_a_browser(game):
    said = kanly("fork", game, 50).stdout
    assert f"/#/seat/{report('games')[1]['id']}/TOKEN" in said
