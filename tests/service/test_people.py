"""People: their names, their sign-in, their seats and their presets."""

import re
from uuid import uuid4

import pytest

from kanly.domain.engine.modules import OPTION, modules_of_kind
from kanly.infra.people.erasing import erase_person
from kanly.infra.people.people import find
from tests.judge.kit import kanly, report
from tests.service.kit import JUDGE, Who, ok, open_table, refusal
from tests.service.people import Person, won_by


def test_a_name_is_taken_in_every_case_and_form(site):
    Person(site, "Zoë Straße")
    for same in ("zoe\u0308 STRASSE", " Zoë\u00a0 Straße ", "\uff3aoë Stra\u200bße", "Zoë\ufe0f Straße\u3164"):
        assert refusal(site.post("/api/players", json={"name": same})) == (409, "name_taken")
    assert refusal(site.post("/api/players", json={"name": "\u200b"})) == (422, "malformed")
    Person(site, "Zoe Straße")


def test_a_lost_reply_loses_nobody_their_name(site):
    key = {"Idempotency-Key": uuid4().hex}
    first, again = (ok(site.post("/api/players", json={"name": "Paul"}, headers=key)) for _ in range(2))
    renewing = key | {"Kanly-Player": first["token"]}
    assert first == again
    assert ok(site.post("/api/me/token", headers=renewing)) == ok(site.post("/api/me/token", headers=renewing))
    assert refusal(site.post("/api/players", json={"name": "Paul"}, headers=key)) == (409, "name_taken")


def test_a_person_s_games_follow_them_with_what_waits_first(site):
    paul, feyd = Person(site, "Paul"), Person(site, "Feyd")
    slow, *_ = paul.hosts({"ecaz": paul, "guild": feyd}, title="By post", decision_seconds=9000)
    quick, *_ = feyd.hosts({"ecaz": paul, "guild": None}, decision_seconds=600)
    over, *_ = won_by(feyd.hosts({"ecaz": paul, "guild": feyd}))
    hosted, _ = paul.hosts({"ecaz": feyd}, start=False)
    lagging = paul.games
    site.follow()
    assert paul.games == lagging
    assert [(g["game"], g["your_turn"], g["host"]) for g in lagging] == [
        (str(quick.game), True, False),
        (str(slow.game), True, True),
        (str(hosted.game), False, True),
        (str(over.game), False, False),
    ]
    assert (lagging[1]["title"], lagging[0]["names"]) == ("By post", {"1": "Paul", "2": "A guest"})
    (seat,) = paul.seats_at(quick.game)
    seat.default()
    assert paul.games[0]["game"] == str(slow.game) and feyd.seats_at(uuid4()) == []
    assert ok(seat.get())["people"] == {"1": {"player": paul.player, "name": "Paul"}}


def test_a_guest_s_seat_is_claimed_by_one_person_and_two_chairs_are_shown(site):
    paul, feyd = Person(site, "Paul"), Person(site, "Feyd")
    _, ecaz, guild, fremen = open_table(site, "ecaz", "guild", "fremen")
    assert ok(paul.claim(ecaz))["doubled"] == [] == ok(paul.claim(ecaz))["doubled"]
    assert refusal(feyd.claim(ecaz)) == refusal(feyd.claim(paul.seats_at(ecaz.game)[0])) == (409, "seat_claimed")
    ok(paul.claim(fremen))
    assert ok(guild.get())["doubled"] == [1, 3]
    assert {seat.view["seat"] for seat in paul.seats_at(ecaz.game)} == {"ecaz", "fremen"}


def test_revoking_a_sign_in_ends_what_it_opened(site):
    paul = Person(site, "Paul")
    host, ecaz, _ = Person(site, "Feyd").hosts({"ecaz": paul, "guild": None})
    (stolen,), old = paul.seats_at(host.game), paul.token
    new = ok(paul.ask("POST", "/api/me/token"))["token"]
    assert refusal(stolen.get()) == (401, "unknown_token")
    assert refusal(paul.ask("GET", "/api/me")) == refusal(paul.ask("POST", "/api/me/token")) == (401, "unknown_player")
    paul.token = new
    assert paul.seats_at(host.game)[0].view == ecaz.view

    paul.token = ok(site.post("/api/players/PAUL/token", headers=host.as_(JUDGE).headers))["token"]
    assert ok(paul.ask("GET", "/api/me"))["name"] == "Paul"
    assert any("The judge made a new sign-in" in note["text"] for note in ok(ecaz.get("/oversight")))
    with site.store.db.read() as connection:
        stored = str([connection.rows(f"SELECT * FROM {table}") for table in connection.tables()])
    assert not any(token in stored for token in (old, new, paul.token, stolen.token))


@pytest.mark.parametrize("how", ["reseated", "removed", "replaced by another"])
def test_whatever_ends_a_seat_s_token_ends_its_person_s_way_in(one_site, how):
    paul = Person(one_site, "Paul")
    host, ecaz, _ = Person(one_site, "Feyd").hosts({"ecaz": paul, "guild": None}, start=how != "removed")
    (by_sign_in,) = paul.seats_at(host.game)
    if how == "reseated":
        ok(host.as_(JUDGE).post("/reseat", seat="ecaz", reason="A substitute."))
    elif how == "removed":
        one_site.delete(f"{host.path}/chairs/1", headers=host.headers)
    else:
        ok(ecaz.post("/token"))
    assert paul.games == paul.seats_at(host.game) == []
    for seat in (ecaz, by_sign_in):
        assert refusal(seat.get()) == (401, "unknown_token")
        assert seat.get().json().get("why", "replaced by another") == how


def test_a_person_who_replaces_their_seat_s_token_keeps_the_seat(one_site):
    paul = Person(one_site, "Paul")
    host, ecaz, _ = Person(one_site, "Feyd").hosts({"ecaz": paul, "guild": None})
    ok(paul.ask("POST", f"{host.path}/token", ecaz.token))
    ok(paul.seats_at(host.game)[0].post("/token"))
    assert paul.seats_at(host.game)[0].view["seat"] == "ecaz"


def test_a_cookie_gives_the_sign_in_back_and_opens_nothing_else(one_site):
    paul = Person(one_site, "Paul")
    cookie = paul.ask("POST", "/api/session").headers["set-cookie"]
    assert all(part in cookie for part in ("HttpOnly", "SameSite=strict", "Path=/api/session", "Max-Age=34560000"))
    assert ok(one_site.get("/api/session"))["token"] == paul.token
    assert refusal(one_site.get("/api/me", headers={"Cookie": cookie})) == (401, "player_needed")
    one_site.delete("/api/session")
    assert refusal(one_site.get("/api/session")) == (401, "player_needed")


def test_a_preset_gives_a_table_its_rules_unless_the_table_says_otherwise(site):
    paul, feyd = Person(site, "Paul"), Person(site, "Feyd")

    def rules(**options):
        return site.store.load(paul.hosts({}, start=False, **options)[0].game).record.options.rules

    everything = rules(preset="Everything", tech_tokens=False)
    assert (everything.advanced, len(everything.decks), everything.tech_tokens) == (True, 3, False)
    assert list(everything.modules) == sorted(modules_of_kind(OPTION)) and rules(preset="base-game") == rules()
    for options in ({"advanced": True}, {"decks": ["ecaz_moritani"]}):
        ok(paul.ask("POST", "/api/me/presets", name="Our Friday", options=options))
    assert rules(preset="our-friday") == rules(decks=["ecaz_moritani"])
    assert refusal(feyd.ask("POST", "/api/games", preset="our-friday")) == (422, "malformed")
    assert refusal(paul.ask("POST", "/api/me/presets", name="everything", options={})) == (409, "name_taken")
    assert refusal(paul.ask("POST", "/api/me/presets", name="x", options={"modules": ["y"]})) == (422, "malformed")
    paul.ask("DELETE", "/api/me/presets/our-friday")
    assert ok(paul.ask("GET", "/api/presets")) == ok(site.get("/api/presets"))


def test_full_lobbies_leave_the_list_without_cutting_a_page_short(site):
    (waiting, _) = open_table(site, "ecaz", start=False, listed=True, title="Come in")
    for _ in range(3):
        ok(site.post("/api/games", json={"listed": True, "bots": [{"level": "random"}] * 6}))
    open_table(site, "ecaz", "guild", listed=True)
    site.follow()
    (lobby,) = ok(site.get("/api/games", params={"open": True, "limit": 1}))
    assert (lobby["game"], lobby["title"], lobby["names"]) == (str(waiting.game), "Come in", {"1": "Player ecaz"})
    assert [(each["status"], len(each["names"])) for each in ok(site.get("/api/games"))] == [
        ("running", 0),
        ("lobby", 1),
    ]


def test_a_shared_result_has_names_and_no_seat(one_site):
    paul = Person(one_site, "Paul")
    _, ecaz, _ = won_by(paul.hosts({"ecaz": paul, "guild": None}, title="The final"), "ecaz")
    result = ok(Who(one_site, ecaz.game, ok(ecaz.post("/shares"))["share"]).get("/result"))
    assert (result["title"], result["names"]["1"], result["view"]["me"]) == ("The final", "Paul", None)


def test_the_command_line_shows_names(db, site):
    paul = Person(site, "Paul")
    host, *_ = paul.hosts({"ecaz": paul, "guild": None}, title="The final", league="Spring")
    open_table(site, "ecaz", "guild")
    (found,) = report("games", "--find", "PAUL", "--db", db)
    assert (found["players"], found["league"]) == ({"ecaz": "Paul", "guild": "A guest"}, "Spring")
    assert (
        "ecaz (Paul) guild (A guest)" in (listed := kanly("games", "--db", db).stdout)
        and "The final in Spring" in listed
    )
    for command in ("view", "log"):
        assert "Players: Paul (Ecaz), A guest (Spacing Guild)" in kanly(command, host.game, "--db", db).stdout
    assert re.search(r"^ +2  \d\d:\d\d:\d\d  ", kanly("log", host.game, "--times", "--db", db).stdout, re.MULTILINE)
    assert [each["step"] for each in report("log", host.game, "--open", "--from", 2, "--to", 3, "--db", db)] == [2, 3]


def test_an_erased_person_leaves_whole_games_and_no_word(db, site):
    paul, feyd = Person(site, "Muad'Dib"), Person(site, "Feyd")
    host, ecaz, guild = table = paul.hosts({"ecaz": paul, "guild": feyd}, league="Spring")
    ok(ecaz.post("/talk", text="Muad'Dib speaks", to="guild"))
    ok(ecaz.post("/calls", text="Muad'Dib calls"))
    ok(guild.post("/talk", text="Feyd speaks"))
    won_by(table, "ecaz")
    site.follow()
    assert erase_person(site.store, find(site.store, paul.player)) == 1
    with site.store.db.read() as connection:
        stored = str([connection.rows(f"SELECT * FROM {table}") for table in connection.tables()])
    assert "Muad" not in stored and "Feyd speaks" in stored
    assert refusal(paul.ask("GET", "/api/me")) == (401, "unknown_player")
    assert [each["name"] for each in report("standings", "--db", db)] == ["Feyd"]
    assert report("audit", host.game, "--db", db)["verdict"] == "sound"
    kanly("rebuild", "--check", "--db", db)
    Person(site, "Muad'Dib")


@pytest.mark.parametrize("closer", ["host", "judge"])
def test_a_closed_lobby_says_so_and_leaves_the_lists(one_site, closer):
    paul = Person(one_site, "Paul")
    host, ecaz = paul.hosts({"ecaz": paul}, start=False, listed=True)
    guest, by = host.as_(ok(host.post("/invitations"))["invitation"]), host if closer == "host" else host.as_(JUDGE)
    assert ok(by.post("/close", reason="Not tonight."))["view"]["status"] == ecaz.view["status"] == "closed"
    assert ecaz.events("table_closed")[0]["reason"] == "Not tonight."
    assert refusal(guest.get()) == refusal(host.as_(None).get()) == (403, "table_closed")
    assert guest.post("/join", name="Late").status_code == host.post("/start").status_code == 409
    one_site.follow()
    assert ok(one_site.get("/api/games")) == paul.games == [] and one_site.service.directory.tables_in_use() == 0
    started, *_ = open_table(one_site, "ecaz", "guild")
    assert refusal(started.post("/close")) == (409, "already_started")


def test_while_a_substitute_plays_the_seat_is_not_its_person_s(one_site):
    paul = Person(one_site, "Paul")
    host, ecaz, guild = Person(one_site, "Feyd").hosts({"ecaz": paul, "guild": None})
    ok(host.as_(ok(ecaz.post("/substitutes", faction="ecaz"))["invitation"]).post("/substitute", name="Sanya"))
    assert [each["your_turn"] for each in paul.games] == [False] and ok(guild.get())["people"] == {}
    (away,) = paul.seats_at(host.game)
    assert away.view["me"] is None
    ok(away.post("/come-back"))
    assert [each["your_turn"] for each in paul.games] == [True]
