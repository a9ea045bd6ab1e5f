import json
import sys

import pytest
from typer.testing import CliRunner

from kanly.infra.arena import Match, interval, ratings
from kanly.infra.cli import app

OWN_BOTS = """
import kanly

class Idle(kanly.Bot):
    def decide(self, seat):
        return seat.blocking[0], seat.blocking[0].default

class Cheat(kanly.Bot):
    def decide(self, seat):
        return seat.blocking[0], {"action": "win"}
"""


@pytest.fixture
def kanly(tmp_path, monkeypatch):
    (tmp_path / "own_bots.py").write_text(OWN_BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    return lambda line: CliRunner().invoke(app, line.split())


def test_an_arena_ranks_a_users_bot_below_easy(kanly):
    result = kanly("arena own_bots:Idle easy --games 16 --factions atreides,harkonnen --seed 1 --jobs 1 --json")
    report = json.loads(result.stdout)
    (match,) = report["matches"]
    assert match["games"] == 16 and match["low"] <= match["share"] <= match["high"] < 0.5
    assert [each["bot"] for each in report["bots"]] == ["easy", "own_bots:Idle"]


def test_several_jobs_play_and_store_the_same_games(kanly):
    line = "simulate --games 3 --seed 1 --players 2 --bots own_bots:Idle,random --json"
    alone, shared = (json.loads(kanly(f"{line} --jobs {jobs} --db {jobs}.db").stdout) for jobs in (1, 2))
    assert alone | {"seconds": 0} == shared | {"seconds": 0} and sum(alone["played"].values()) == 6
    first, second = (json.loads(kanly(f"games --json --db {jobs}.db").stdout) for jobs in (1, 2))
    assert [game["steps"] for game in first] == [game["steps"] for game in second]
    assert kanly(f"audit {second[0]['id']} --db 2.db").exit_code == 0


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("simulate --bots nowhere:Bot", 2, "No module named 'nowhere'"),
        ("simulate --bots own_bots:Missing", 2, "no subclass of kanly.Bot called Missing"),
        ("simulate --players 3 --factions guild,fremen", 2, "2 factions are named, for 3 players"),
        ("simulate --games 1 --no-store --bots own_bots:Cheat", 1, "a bot's answer was refused"),
        ("arena easy", 2, "two or more different bots"),
        ("arena easy random --games 5", 2, "must be even"),
        ("arena easy own_bots:Cheat --games 4 --jobs 1", 1, "a bot's answer was refused"),
    ],
)
def test_a_mistake_is_named(kanly, line, status, said):
    result = kanly(line)
    assert result.exit_code == status and said in result.stderr


def test_an_interval_narrows_with_the_deals_and_never_closes():
    assert interval([1.0] * 2)[1] < 0.5 < interval([1.0] * 20)[1] < 1
    assert interval([0.0, 1.0] * 200) == pytest.approx((0.5, 0.451, 0.549), abs=0.001)


def test_ratings_follow_the_shares_in_any_order():
    matches = [Match("a", "b", 999, 0.64, 0, 1), Match("b", "c", 999, 0.64, 0, 1), Match("a", "c", 999, 0.76, 0, 1)]
    for each in (matches, matches[::-1]):
        assert {bot: round(rating) for bot, (rating, _) in ratings(each).items()} == {"a": 1600, "b": 1500, "c": 1400}
