"""Leagues: who can put a table into one, and how its games count."""

import re

import pytest
from openskill.models import PlackettLuce

from kanly.infra.people.ratings import Seat, standings_from
from scripts.lib.throwaway import ROOT
from tests.judge.kit import kanly, mistake, report
from tests.service.kit import JUDGE, ok, refusal
from tests.service.people import Person, won_by

SPRING = "/api/leagues/spring-league"


@pytest.fixture
def club(site):
    return [Person(site, name) for name in ("Alia", "Paul", "Feyd")]


def standings(site):
    site.follow()
    return {each.pop("name"): each for each in ok(site.get(SPRING))["standings"]}


def test_strangers_cannot_put_a_game_into_a_league(site, club):
    alia, paul, feyd = club
    assert refusal(site.post("/api/games", json={"league": "Spring League"})) == (401, "player_needed")
    assert refusal(paul.ask("POST", "/api/games", league="Spring League", start=True)) == (409, "too_few_seats")
    assert refusal(site.get(SPRING)) == (404, "unknown_league")
    host, *_ = alia.hosts({}, start=False, league="Spring League")
    assert (ok(host.get())["league"], ok(site.get(SPRING))["organiser"]["name"]) == ("spring-league", "Alia")
    assert refusal(paul.ask("POST", "/api/leagues", name="SPRING  league!")) == (409, "name_taken")
    assert refusal(paul.ask("POST", "/api/games", league="spring league")) == (403, "not_your_league")

    ok(alia.ask("POST", f"{SPRING}/hosts", player="paul"))
    ok(paul.ask("POST", "/api/games", league="spring-league"))
    assert ok(paul.ask("GET", "/api/me"))["leagues"] == [
        {"league": "spring-league", "name": "Spring League", "organiser": False}
    ]
    for method, path in (("POST", "hosts"), ("DELETE", "hosts/Paul"), ("DELETE", f"games/{host.game}")):
        assert refusal(paul.ask(method, f"{SPRING}/{path}", player="Feyd")) == (403, "not_your_league")
    alia.ask("DELETE", f"{SPRING}/hosts/{paul.player}")
    assert refusal(paul.ask("POST", "/api/games", league="spring-league")) == (403, "not_your_league")
    ok(site.post("/api/games", json={"league": "spring-league"}, headers=host.as_(JUDGE).headers))
    site.follow()
    # A game's id can be enough to watch it.
    assert [len(ok(each.ask("GET", SPRING))["games"]) for each in (alia, feyd)] == [3, 0]


def test_standings_are_the_same_on_the_page_on_the_command_line_and_in_sql(db, site, club):
    alia, paul, feyd = club
    seats, league = {"ecaz": alia, "guild": paul, "fremen": feyd}, {"league": "Spring League"}
    won_by(alia.hosts(seats, **league), "ecaz", "guild")
    won_by(alia.hosts(seats, **league), "ecaz")
    won_by(alia.hosts(seats, **league))
    won_by(alia.hosts(seats), "fremen")
    alia.hosts(seats, **league)

    model = PlackettLuce()
    expected = model.rate(model.rate([[model.rating()] for _ in club], ranks=[0, 0, 1]), ranks=[0, 1, 1])
    printed = report("standings", "--league", "Spring League", "--db", db)
    assert [(each["player"], each["games"], each["wins"], each["rating"]) for each in printed] == [
        (person.player, 2, wins, round(rating.ordinal(), 2))
        for person, wins, (rating,) in zip(club, (2, 1, 0), expected, strict=True)
    ]
    assert ok(site.get(SPRING))["standings"] == printed
    rows = report("query", "SELECT player, round(rating, 2) AS rating FROM standings ORDER BY place", "--db", db)
    assert rows == [{"player": each["player"], "rating": each["rating"]} for each in printed]
    (documented,) = re.findall(r"```sql\n(.*?)```", (ROOT / "docs/leagues.md").read_text(encoding="utf-8"), re.DOTALL)
    assert report("query", documented, "--db", db)[0] == {
        "player": alia.player,
        "faction": "ecaz",
        "games": 2,
        "wins": 2,
    }
    assert "Alia" in kanly("standings", "--db", db).stdout
    assert "no league called" in mistake("standings", "--league", "Autumn", "--db", db)
    mistake("query", "SELECT * FROM kanly_people", "--db", db)

    site.follow()
    kanly("rebuild", "--check", "--db", db)
    with site.store.db.write() as tx:
        tx.rows("UPDATE standings SET wins = 9")
    assert "standings" in kanly("rebuild", "--check", "--db", db, status=1).stdout
    kanly("rebuild", "--db", db)
    assert report("standings", "--db", db) == printed


def test_standings_follow_a_late_claim_and_a_struck_game_and_mark_who_really_played(site, club):
    alia, paul, feyd = club
    league = {"league": "Spring League"}
    host, _, guest = won_by(alia.hosts({"ecaz": alia, "guild": None}, **league), "guild")
    assert list(standings(site)) == ["Alia"]
    ok(paul.claim(guest))
    assert list(standings(site)) == ["Paul", "Alia"]
    alia.ask("DELETE", f"{SPRING}/games/{host.game}")
    assert standings(site) == {}

    bots = [{"level": "random", "faction": "fremen"}]
    host, ecaz, _ = table = alia.hosts({"ecaz": alia, "guild": paul}, bots=bots, **league)
    ok(ecaz.post("/hand-over", bot="random"))
    ok(feyd.claim(host.as_(ok(host.as_(JUDGE).post("/reseat", seat="guild", reason="Paul left."))["token"])))
    won_by(table, "fremen")
    marks = {name: (each["wins"], each["taken_over"], each["with_bots"]) for name, each in standings(site).items()}
    assert marks == {"Alia": (0, 1, 1), "Paul": (0, 1, 1)}


def test_allies_gain_alike_and_two_chairs_gain_nothing():
    def game(*seats):
        return [Seat(str(number), player, won, False, False) for number, (player, won) in enumerate(seats)]

    a, b, c = standings_from([game(("a", True), ("b", True), ("c", False), (None, False))])
    assert a.mu == b.mu > 25 > c.mu
    (both,) = standings_from([game(("a", True), ("a", False))])
    assert (both.games, both.wins, both.rating) == (1, 1, 0)


def test_a_guest_who_substitutes_is_marked_too(one_site):
    alia = Person(one_site, "Alia")
    host, ecaz, _ = table = alia.hosts({"ecaz": alia, "guild": None}, league="Spring League")
    ok(host.as_(ok(ecaz.post("/substitutes", faction="ecaz"))["invitation"]).post("/substitute", name="Sanya"))
    won_by(table, "ecaz")
    assert standings(one_site)["Alia"]["taken_over"] == 1
