"""A table that keeps itself moving (TABLE-12, TABLE-13, TABLE-14, TABLE-15)."""

import pytest
from freezegun import freeze_time

from kanly.domain.commands import Pause
from kanly.infra.judging.audits import audit_game
from tests.kit import position, reserves
from tests.service import kit
from tests.service.kit import ok, open_table, refusal
from tests.service.test_fair_clocks import defaults, left, staged

HOUR, DAY = 3600, 24 * 3600
THREE = ("ecaz", "guild", "fremen")


@pytest.fixture
def clock():
    with freeze_time("2030-01-01 12:00", real_asyncio=True) as frozen:
        yield frozen


@pytest.fixture
def site(db, clock):
    """A server that is up through every jump. What is played at it must audit and read as a log."""

    def wait(seconds):
        clock.tick(seconds)
        site.work()

    with kit.site(db, 10**12) as site:
        site.wait = wait
        yield site
        assert {audit_game(site.store, game).verdict for game in site.store.ids()} <= {"sound", "incomplete"}
        site.follow()
        assert not any(each.follower.damaged() for each in site.service.following.values())


def procedure(seat):
    return ok(seat.get("/procedure"))


def agree(*seats):
    for seat in seats:
        ok(seat.post(f"/proposals/{procedure(seat)['proposals'][0]['proposal']}", agree=True))


def shipping(site, db, **options):
    start = position("emperor", "guild", "fremen").spice("emperor", 9).turn_of("emperor")
    seats = staged(site, db, start, **{"take_backs": True} | options)
    seats["emperor"].do("shipment", action="ship", to="carthag:11", forces=reserves(2))
    return seats.values()


def test_a_pace_sets_the_clocks_and_a_guest_sees_them_before_sitting_down(site):
    (host,) = open_table(site, start=False, pace="post", quiet_hours={"from": "22:00", "to": "07:00"}, bank_seconds=60)
    assert procedure(host.as_(ok(host.post("/invitations"))["invitation"]))["clocks"] == {
        "pace": "post",
        "decision_seconds": DAY,
        "window_seconds": None,
        "bank_seconds": 60,
        "quiet_hours": {"from": "22:00", "to": "07:00"},
    }


def test_no_clock_runs_in_quiet_hours(site):
    _, ecaz, _ = open_table(site, "ecaz", "guild", decision_seconds=DAY, quiet_hours={"from": "22:00", "to": "07:00"})
    # Ten hours until the night, and fourteen more from seven in the morning.
    assert left(ecaz) == (10 + 9 + 14) * HOUR
    site.wait(33 * HOUR - 1)
    assert not defaults(site, ecaz)
    site.wait(1)
    assert defaults(site, ecaz)


def test_a_bank_pays_for_just_the_time_past_the_clock(site):
    """TABLE-12."""
    host, ecaz, guild = open_table(site, "ecaz", "guild", decision_seconds=10, bank_seconds=100)
    site.wait(5)
    guild.default()
    site.wait(35)
    assert left(ecaz) == left(host) == 70
    ecaz.default()
    assert procedure(host)["banks"] == {"ecaz": 70, "guild": 100}
    while not ecaz.asked or ecaz.asked[0]["window"]:
        (ecaz if ecaz.asked else guild).default()
    assert left(ecaz) == 80
    site.wait(80)
    assert defaults(site, ecaz) and procedure(host)["banks"]["ecaz"] == 0


def test_an_outage_costs_nothing_from_a_bank(db, clock):
    with kit.site(db) as site:
        site.work()
        host, ecaz, _ = open_table(site, "ecaz", "guild", decision_seconds=10, bank_seconds=100)
        clock.tick(HOUR)
        site.work()
        ecaz.default()
        assert procedure(host)["banks"]["ecaz"] == 100


def test_any_seat_can_call_the_clock_once_on_a_wait_that_has_none(site):
    _, ecaz, guild = open_table(site, "ecaz", "guild", pace="live", decision_seconds=None)
    guild.default()
    assert refusal(ecaz.post("/call-clock")) == (409, "own_turn")
    site.wait(DAY)
    assert "call_clock" in procedure(guild)["may"]
    ok(guild.post("/call-clock"))
    site.wait(100)
    assert refusal(guild.post("/call-clock")) == (409, "on_the_clock") and left(ecaz) == left(guild) == 200
    site.wait(200)
    assert len(defaults(site, ecaz)) == 1 and ok(ecaz.get())["deadline"] is None


def test_a_table_pauses_when_all_agree_and_plays_on_when_half_do(site):
    """TABLE-13."""
    host, ecaz, guild, fremen = open_table(site, *THREE, decision_seconds=10)
    ok(ecaz.post("/proposals", kind="pause"))
    ok(guild.post("/proposals/1", agree=False))
    assert refusal(fremen.post("/proposals/1", agree=True)) == (409, "stale_proposal")
    ok(ecaz.post("/proposals", kind="pause"))
    agree(guild)
    assert host.view["status"] == "running" and procedure(fremen)["proposals"][0]["awaited"] == ["fremen"]
    agree(fremen)
    site.wait(DAY)
    ok(ecaz.post("/proposals", kind="resume"))
    agree(guild)
    assert (host.view["status"], left(host), defaults(site, host)) == ("running", 10, [])
    site.portal.call(site.service.rule, host.game, Pause("A dispute"))
    assert refusal(ecaz.post("/proposals", kind="resume")) == (409, "paused")


def test_a_table_changes_its_clocks_by_consent(site):
    host, ecaz, guild = open_table(site, "ecaz", "guild", pace="live")
    ok(ecaz.post("/proposals", kind="clocks", clocks={"pace": "post"}))
    assert "1 day for a decision and a bank of 2 days" in procedure(guild)["proposals"][0]["text"]
    site.wait(60)
    agree(guild)
    assert left(host) == 3 * DAY


def test_a_bot_takes_a_seat_that_keeps_timing_out_until_its_player_is_back(site):
    """TABLE-14."""
    _, ecaz, guild = open_table(site, "ecaz", "guild", decision_seconds=10)
    while not guild.events("chair_handed_over"):
        guild.default() if guild.asked else site.wait(10)
    assert len(guild.events("clock_ran_out")) == 3
    assert [(e["faction"], e["why"]) for e in guild.events("chair_handed_over")] == [("ecaz", "absent")]
    assert procedure(ecaz)["may"] == ["come_back"]
    ok(ecaz.post("/come-back"))
    assert not any(chair["bot"] for chair in guild.view["chairs"])


def test_the_last_person_keeps_their_seat(site):
    host, *_ = open_table(site, "ecaz", "guild", decision_seconds=10, absent_after=1)
    for _ in range(4):
        site.wait(10)
    assert sum(not chair["bot"] for chair in host.view["chairs"]) == 1


def test_one_player_cannot_vote_out_the_only_other_who_has_not_timed_out(site):
    _, ecaz, guild = open_table(site, "ecaz", "guild", decision_seconds=10)
    guild.default()
    assert refusal(guild.post("/proposals", kind="bot", faction="ecaz")) == (409, "no_second")
    site.wait(10)
    assert refusal(guild.post("/proposals", kind="substitute", faction="ecaz")) == (409, "no_second")
    ok(guild.post("/proposals", kind="bot", faction="ecaz"))
    assert ecaz.events("chair_handed_over")[0]["why"] == "voted"


def test_a_substitute_takes_a_seat_by_vote_and_its_player_can_come_back(site):
    _, ecaz, guild, fremen = open_table(site, *THREE)
    assert refusal(guild.post("/substitutes", faction="ecaz")) == (409, "no_vacancy")
    ok(guild.post("/proposals", kind="substitute", faction="ecaz"))
    assert refusal(ecaz.post("/proposals/1", agree=False)) == (409, "no_vote")
    agree(fremen)
    assert refusal(fremen.post("/substitutes", faction="ecaz")) == (409, "no_vacancy")
    guest = guild.as_(ok(guild.post("/substitutes", faction="ecaz"))["invitation"])
    assert refusal(guest.get())[0] == 403
    stand_in = guest.as_(ok(guest.post("/substitute", name="Sanya"))["token"])
    assert refusal(guest.post("/substitute", name="Again"))[0] == 401
    assert stand_in.view["seat"] == "ecaz" and ok(guild.get())["names"]["1"] == "Sanya"
    assert ecaz.view["seat"] is None and refusal(ecaz.post("/talk", text="Hello"))[0] == 403
    ok(ecaz.post("/come-back"))
    assert ecaz.view["seat"] == "ecaz" and ok(guild.get())["names"]["1"] == "Player ecaz"
    assert refusal(stand_in.get())[0] == 401 and guild.events("player_came_back")


def test_a_player_can_find_their_own_substitute(site):
    _, ecaz, _ = open_table(site, "ecaz", "guild")
    guest = ecaz.as_(ok(ecaz.post("/substitutes", faction="ecaz"))["invitation"])
    assert guest.as_(ok(guest.post("/substitute", name="Sanya"))["token"]).asked


def test_a_last_move_is_taken_back_at_once_and_only_once_for_its_key(site, db):
    """TABLE-15."""
    emperor, guild, _ = shipping(site, db)
    ok(guild.post("/talk", text="Really?"))
    assert ok(emperor.get("/take-back")) == {"at_once": True, "revealed": [], "voters": []}
    first = ok(emperor.post("/proposals", "key", kind="take_back"))
    assert ok(emperor.post("/proposals", "key", kind="take_back")) == first
    assert (emperor.view["me"]["spice"], emperor.asked[0]["name"]) == (9, "shipment")
    assert [event["agreed"] for event in guild.events("game_rewound")] == [True]
    assert refusal(emperor.post("/proposals", kind="take_back")) == (409, "nothing_to_take_back")


def test_a_move_that_another_has_followed_needs_everybodys_consent(site, db):
    emperor, guild, fremen = shipping(site, db)
    emperor.default()
    (guild if guild.asked else fremen).default()
    ok(emperor.post("/proposals", kind="take_back", moves=2))
    assert "step" not in guild.events("proposal_made")[0]
    agree(guild)
    assert emperor.view["me"]["spice"] == 7
    agree(fremen)
    assert emperor.view["me"]["spice"] == 9


def test_voters_are_told_what_was_revealed_and_asked_again_if_more_is(site, db):
    battle = position("emperor", "guild").forces("emperor", "carthag:11", 5).forces("guild", "carthag:11", 5)
    emperor, guild = staged(site, db, battle.at("battle"), take_backs=True).values()
    while not emperor.asked or emperor.asked[0]["name"] != "battle_plan":
        (emperor if emperor.asked else guild).default()
    guild.default()
    emperor.default()
    ok(emperor.post("/proposals", kind="take_back"))
    assert "plan revealed (2)" in procedure(guild)["proposals"][0]["text"]
    while guild.view["phase"] != "bidding":
        (guild if guild.asked else emperor).default()
    agree(guild)
    assert not guild.events("game_rewound") and "plan revealed (2), " in procedure(guild)["proposals"][0]["text"]
    agree(guild)
    assert emperor.asked[0]["name"] == "battle_plan"


def test_a_hidden_play_does_not_show_in_what_can_be_taken_back(site, db):
    emperor, guild, _ = shipping(site, db)
    before = procedure(emperor), ok(emperor.get("/take-back"))
    guild.do("set_order", window="karama", choice="ask")
    assert (procedure(emperor), ok(emperor.get("/take-back"))) == before


def test_a_table_can_play_without_take_backs(site, db):
    emperor, *_ = shipping(site, db, take_backs=False)
    assert "take_back" not in procedure(emperor)["may"]
    assert refusal(emperor.post("/proposals", kind="take_back")) == (409, "no_take_backs")
