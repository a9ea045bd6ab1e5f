import re
from collections import Counter

import pytest

from kanly.domain.record import TableOptions
from kanly.infra.history.figures import Scope, survey, wilson
from kanly.infra.history.report import median, percent
from kanly.infra.seating import play_out, seeded_game
from kanly.infra.store import Store
from tests.history.kit import ask, ended, kanly, play, save, simulated, started


@pytest.mark.parametrize(("hits", "n", "low", "high"), [(0, 10, 0, 0.2775), (5, 10, 0.2366, 0.7634), (1, 1, 0.2065, 1)])
def test_wilson_intervals(hits, n, low, high):
    interval = wilson("", hits, n)
    assert (interval.low, interval.high) == pytest.approx((low, high), abs=1e-4)


def test_the_median_of_a_histogram():
    assert [median({3: 1}), median({1: 2, 9: 1}), median({10: 3, 1: 1, 2: 1})] == [3, 1, 10]
    assert median({4: 1, 7: 1}) == 5.5


def test_a_rare_outcome_is_not_shown_as_never():
    assert list(map(percent, (0, 0.004, 0.01, 0.996, 1))) == ["0%", "<1%", "1%", ">99%", "100%"]


def test_a_filter_that_matches_nothing_says_so(tmp_path):
    db, page = str(tmp_path / "kanly.db"), tmp_path / "report.html"
    save(db, simulated(1))
    kanly(db, "report", "-o", page, "--players", 2, "--rules", "basic")
    assert "No finished game matches --rules basic --players 2." in page.read_text(encoding="utf-8")


def test_people_and_bots_are_kept_apart_and_odd_games_left_out(db, tmp_path):
    bots = [simulated(number) for number in range(4)]
    people, mixed = (play(started("guild", "fremen", turn_limit=1, bots=each)) for each in ([], ["guild"]))
    save(db, *bots, people, mixed, started("guild", "fremen"), ended(started("guild", "fremen"), "guild"))
    kanly(db, "report", "-o", tmp_path / "report.html")

    with Store(db) as store:
        crowds = {crowd.id: crowd for crowd in survey(store, Scope()).crowds}
        assert survey(store, Scope("advanced", 6)).games == 2
    assert {name: crowd.games for name, crowd in crowds.items()} == {"people": 1, "mixed": 1, "bots": 4}
    wins = Counter(faction for game in bots for faction in game.position.victory.winners)
    seats = Counter(faction for game in bots for faction in game.position.seats)
    assert {each.label: (each.value, each.n) for each in crowds["bots"].wins} == {
        faction: (wins[faction] / n, n) for faction, n in seats.items()
    }
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    for said in ("These are bot games", "Only 4 games", "Only 1 game.", "Left out: 2 ", "<svg"):
        assert said in page
    assert not re.search(r"<script|<link|src=|url\(|https?:", page)


def test_a_seed_played_twice_counts_once(tmp_path):
    db = str(tmp_path / "kanly.db")
    for seed in ("a", "a", "b"):
        game = seeded_game(seed, {"guild": "random", "fremen": "random"}, TableOptions())
        list(play_out(game, seed))
        save(db, game)
    assert "from 2 games" in kanly(db, "report", "-o", tmp_path / "report.html").stdout


def test_with_no_finished_game_the_page_says_so(tmp_path):
    db = str(tmp_path / "kanly.db")
    save(db, started("guild", "fremen"))
    assert "is a database" in kanly(db, "report", "-o", db, status=2).stderr
    kanly(db, "report", "-o", tmp_path / "report.html")
    assert "nothing to chart" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_each_module_that_was_played_has_a_chart(db):
    game = simulated(7)
    save(db, game)
    (fought,) = ask(db, "SELECT sum(battles) AS n, sum(battles_won) AS won FROM stronghold_cards")
    with Store(db) as store:
        charts = {each.title: each.estimates for each in survey(store, Scope()).crowds[0].modules}
    assert sum(each.n for each in charts["Leader Skills"]) == len(game.position.seats)
    cards = charts.get("Stronghold Cards", [])
    assert (sum(each.n for each in cards), round(sum(each.n * each.value for each in cards))) == (
        fought["n"],
        fought["won"],
    )
