"""The lobby, the directory and table talk."""

from uuid import uuid4

import msgspec

from tests.kit import seat_feed
from tests.service import kit
from tests.service.kit import Who, ok, open_table, refusal


def my_games(site, *who, **params):
    return ok(site.get("/api/my/games", headers={"Kanly-Tokens": ",".join(w.token for w in who)}, params=params))


def test_a_table_from_invitation_to_start(site):
    host, paul = open_table(site, "atreides", start=False, advanced=True, decks=["ecaz_moritani"], turn_limit=4)
    guest = host.as_(ok(host.post("/invitations"))["invitation"])
    assert ok(guest.get())["names"] == {"1": "Player atreides"}
    assert refusal(guest.post("/join", name="Feyd", faction="atreides")) == (409, "faction_taken")
    feyd = host.as_(ok(guest.post("/join", name="Feyd <b>"))["token"])
    assert refusal(guest.post("/join", name="Again")) == (401, "unknown_token")

    ok(paul.post("/faction", faction="ecaz"))
    ok(host.post("/bots", "first-bot", level="random"))
    ok(host.post("/bots", "first-bot", level="random"))
    ok(host.post("/bots", level="random", faction="guild"))
    assert site.delete(f"{host.path}/chairs/3", headers=host.headers).status_code == 204
    table = ok(host.post("/start"))

    assert [chair["number"] for chair in table["view"]["chairs"]] == [1, 2, 4]
    assert table["names"]["2"] == "Feyd <b>" and table["view"]["me"] is None and table["view"]["marks"] == []
    assert paul.view["me"]["faction"] == "ecaz" and feyd.view["seat"] not in (None, "ecaz", "guild")
    assert table["view"]["rules"]["decks"] == ["ecaz_moritani"] and table["view"]["rules"]["turn_limit"] == 4
    assert (
        refusal(host.post("/invitations")) == refusal(paul.post("/faction", faction=None)) == (409, "already_started")
    )


def test_a_table_that_cannot_start_is_not_made_at_all(site):
    assert refusal(site.post("/api/games", json={"player": {"name": "Alone"}, "start": True})) == (409, "too_few_seats")
    assert site.store.games() == []


def test_who_leaves_loses_the_token_and_only_the_host_frees_another_chair(site):
    _, paul, feyd = open_table(site, "atreides", "harkonnen", start=False)
    assert refusal(site.delete(f"{paul.path}/chairs/2", headers=paul.headers)) == (403, "wrong_token")
    assert site.delete(f"{feyd.path}/chairs/2", headers=feyd.headers).status_code == 204
    assert refusal(feyd.get()) == (401, "unknown_token")


def test_a_lost_reply_loses_no_seat(site):
    (host,) = open_table(site, start=False)
    guest, secret = host.as_(ok(host.post("/invitations"))["invitation"]), uuid4().hex
    joined = ok(guest.post("/join", name="Paul", retry_secret=secret))
    assert ok(guest.post("/join", name="Paul", retry_secret=secret)) == joined
    assert refusal(guest.post("/join", name="Paul", retry_secret=uuid4().hex)) == (401, "unknown_token")

    paul = host.as_(joined["token"])
    rotated = ok(paul.post("/token", retry_secret=secret))
    assert ok(paul.post("/token", retry_secret=secret)) == rotated
    assert refusal(paul.post("/token")) == refusal(paul.get()) == (401, "unknown_token")
    assert ok(host.as_(rotated["token"]).get())["chair"] == 1


def test_a_retry_secret_does_not_bring_a_revoked_token_back(one_site):
    (host,), secret = open_table(one_site, start=False, listed=True), uuid4().hex
    ok(host.as_(None).post("/join", name="Paul", retry_secret=secret))
    one_site.delete(f"{host.path}/chairs/1", headers=host.headers)
    assert refusal(host.as_(None).post("/join", name="Paul", retry_secret=secret)) == (409, "secret_reused")


def test_tables_are_unlisted_and_closed_unless_the_host_says_otherwise(site):
    (closed,), (public,) = open_table(site, start=False), open_table(site, start=False, listed=True)
    watched, *_ = open_table(site, "ecaz", "guild", watchers="anyone")
    site.follow()
    assert [table["game"] for table in ok(site.get("/api/games"))] == [str(public.game)]
    assert refusal(closed.as_(None).get()) == refusal(closed.as_(None).post("/join", name="X")) == (401, "token_needed")
    assert ok(public.as_(None).post("/join", name="Stranger"))["chair"] == 1
    assert watched.as_(None).view == watched.view
    assert refusal(Who(site, uuid4(), None).get()) == (404, "unknown_game")


def test_my_games_say_who_is_awaited_and_are_never_behind_my_last_command(site):
    """Service pitfall 6, Service pitfall 12."""
    host, ecaz, guild = open_table(site, "ecaz", "guild")
    _, other = open_table(site, "fremen", start=False)
    site.follow()
    assert [(g["your_turn"], g["host"]) for g in my_games(site, ecaz, other, host)] == [
        (True, False),
        (False, False),
        (False, True),
    ]
    ecaz.default()
    assert my_games(site, ecaz, other, waiting=True) == []
    (listing,) = my_games(site, guild, waiting=True)
    assert listing["waiting_for"] == ["guild"] and listing["faction"] == "guild"
    site.follow()
    assert my_games(site, guild) == [listing]


def test_talk_reaches_only_its_hearers_and_the_log_holds_no_words(site):
    host, ecaz, guild, fremen = open_table(site, "ecaz", "guild", "fremen")
    ok(ecaz.post("/talk", text="Good luck'); DROP TABLE kanly_words; -- 👩‍🚀"))
    before = fremen.view, fremen.feed
    first = ok(ecaz.post("/talk", "k", text="Carthag is yours", to="guild"))
    assert ok(ecaz.post("/talk", "k", text="Carthag is yours", to="guild")) == first

    assert [event["words"] for event in host.events("said")] == ["Good luck'); DROP TABLE kanly_words; -- 👩‍🚀"]
    (whisper,) = guild.events("whispered")
    assert whisper["words"] == "Carthag is yours"
    assert (fremen.view, fremen.feed) == before
    assert not any(b"Carthag is" in line or b"Player" in line for _, line in site.store.lines(host.game))
    site.store.words.erase(host.game, whisper["digest"])
    assert guild.events("whispered")[0]["words"] is None


def test_a_finished_game_pages_and_reads_the_same_from_memory_and_from_the_read_model(db, site):
    opened = {"player": {"name": "Paul"}, "bots": [{"level": "random"}] * 2, "turn_limit": 2, "start": True}
    opened = ok(site.post("/api/games", json=opened))
    paul = Who(site, opened["game"], opened["token"])
    ok(paul.post("/hand-over", bot="random"))
    site.work()
    site.follow()
    view, entries, page = paul.view, [], {"cursor": 0, "more": True}
    while page["more"]:
        page = ok(paul.get("/feed", after=page["cursor"], limit=7))
        entries += page["entries"]

    assert view["status"] == "finished" and page["over"] and page["cursor"] == view["cursor"]
    whole = list(seat_feed(site.store.steps(paul.game), view["seat"]))
    assert entries == msgspec.json.decode(msgspec.json.encode(whole))
    assert refusal(paul.get("/feed", after=view["cursor"] + 1)) == (409, "cursor_ahead")
    with kit.site(db) as restarted:
        assert paul.via(restarted).view == view and len(restarted.service.games) == 0
        kit.alter(site.store, paul.game, 6, b'"at":', b'"at":1')
        assert refusal(paul.via(restarted).get()) == refusal(paul.get("/feed")) == (409, "damaged")


def test_the_cache_is_bounded_and_an_evicted_game_plays_on(db):
    with kit.site(db, live_games=2) as site:
        seats = [open_table(site, "ecaz", "guild")[1] for _ in range(4)]
        for seat in seats:
            assert seat.default()["cursor"] == seat.view["cursor"]
        assert len(site.service.games) == 2


def test_the_manual_and_the_components_are_served(one_site):
    assert ok(one_site.get("/api/rules/table-4")) == ok(one_site.get("/api/rules"))["TABLE-4"]
    assert refusal(one_site.get("/api/rules/TABLE-400")) == (404, "unknown_rule")
    assert ok(one_site.get("/api/names"))["sietch_tabr"] == "Sietch Tabr"
    assert len(ok(one_site.get("/api/factions"))) == 12 and "karama" in ok(one_site.get("/api/cards"))
    assert "guild" in ok(one_site.get("/api/tokens"))["ambassador"] and "random" in ok(one_site.get("/api/bots"))
    assert set(ok(one_site.get("/api/components"))) == {"board", "cards", "factions"}
