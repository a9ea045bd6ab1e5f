"""The judge's desk, calls for the judge, and the record of looks."""

from freezegun import freeze_time

from tests.judge.kit import kanly
from tests.service import kit
from tests.service.kit import JUDGE, ok, open_table, refusal
from tests.service.people import Person, won_by


def desk(site, **params):
    site.follow()
    return ok(site.get("/api/desk", params=params, headers={"Authorization": f"Bearer {JUDGE}"}))


def found(site, **params):
    return [row["table"]["game"] for row in desk(site, **params)]


def test_a_table_is_found_by_person_guest_title_league_or_id(site):
    zoe = Person(site, "Zoë")
    hers, *_ = zoe.hosts({"ecaz": zoe, "guild": None}, title="100% Melange", league="Été League")
    other, ecaz, _ = open_table(site, "ecaz", "guild")
    ok(ecaz.post("/talk", text="melange"))
    for text in ("ZOË", zoe.player, "a GUEST", "0% mel", "melange", "ÉTÉ league", str(hers.game)[:8]):
        assert found(site, q=text, limit=1) == [str(hers.game)], text
    assert found(site, q="player ecaz") == [str(other.game)]
    assert found(site, q="_") == found(site, q="\\") == found(site, status="lobby") == []


def test_stalled_tables_say_why(db):
    with freeze_time(real_asyncio=True) as clock, kit.site(db, silence_ms=10**12) as site:
        tables = {
            "no clock": open_table(site, "ecaz", "guild"),
            "not been started": open_table(site, start=False),
            "should have moved": open_table(site, "ecaz", "guild", decision_seconds=60),
            "damaged": open_table(site, "ecaz", "guild"),
        }
        open_table(site, "ecaz", "guild", decision_seconds=30 * 24 * 3600)
        won_by(open_table(site, "ecaz", "guild"))
        kit.alter(site.store, tables["damaged"][0].game, 3, b'"at":', b'"at":1')
        assert found(site, stalled=True) == [str(tables["damaged"][0].game)]
        clock.tick(24 * 3600)
        stalled = {row["table"]["game"]: row["stalled"] for row in desk(site, stalled=True)}
        assert len(stalled) == 4 and all(why in stalled[str(table[0].game)] for why, table in tables.items())
        assert len(found(site)) == 6


def test_a_call_is_between_its_seat_and_the_judge(site):
    host, ecaz, guild, fremen = open_table(site, "ecaz", "guild", "fremen")
    judge = host.as_(JUDGE)
    ok(guild.post("/talk", text="A hidden step", to="fremen"))
    moment = ok(ecaz.post("/talk", text="This one"))["cursor"]
    ecaz.default()
    ok(guild.post("/calls", text="Another's call"))
    before = fremen.view, ok(fremen.get("/calls")), ok(fremen.get("/oversight"))
    call = ok(ecaz.post("/calls", "k", text="I hold the Lasgun, and yet", cursor=moment))
    assert ok(ecaz.post("/calls", "k", text="I hold the Lasgun, and yet", cursor=moment)) == call
    assert (call["call"], call["step"]) == ("1-1", None)
    assert refusal(ecaz.post("/calls", text="Later", cursor=99)) == (409, "cursor_ahead")
    assert (fremen.view, ok(fremen.get("/calls")), ok(fremen.get("/oversight"))) == before

    assert ok(judge.get("/calls"))[1]["step"] == moment + 1 and desk(site, called=True)[0]["calls"] == 2
    for each in ("1-1", "2-1"):
        ok(judge.post(f"/calls/{each}", text=f"Answer {each}"))
    assert [each["answer"] for each in ok(ecaz.get("/calls"))] == ["Answer 1-1"] and desk(site, called=True) == []
    assert refusal(judge.post("/calls/9-9", text="Nobody")) == (404, "unknown_call")


def test_every_look_at_a_running_game_is_on_its_record(db, site, tmp_path):
    table = host, ecaz, guild = open_table(site, "ecaz", "guild")
    judge, game = host.as_(JUDGE), host.game
    ecaz.default()

    def notes(kind="look"):
        return sum(note["times"] for note in ok(guild.get("/oversight")) if note["kind"] == kind)

    def look_in_every_way():
        for path in ("/replay", "/replay/4", "/log", "/explain/4", "/trace?spice=ecaz", "/audit", "/export"):
            assert site.get(judge.path + path, headers=judge.headers).is_success
            yield
        for args in (
            ["view", "--open"],
            ["view", "--seat", "ecaz"],
            ["log", "--open"],
            ["explain", 4],
            ["trace", "--spice", "ecaz"],
            ["export", "-o", tmp_path / "file"],
        ):
            kanly(args[0], game, *args[1:], "--db", db)
            yield

    ok(judge.get())
    kanly("log", game, "--db", db)
    assert [notes() for _ in look_in_every_way()] == list(range(1, 14))
    ok(judge.get("/rewind", step=4))
    kanly("rewind", game, 4, "--db", db)
    ok(ecaz.post("/token"))
    kanly("reseat", game, "--seat", "ecaz", "--reason", "Lost.", "--db", db)
    assert (notes(), notes("token")) == (15, 2)
    won_by(table)
    assert {notes() for _ in look_in_every_way()} == {15}
