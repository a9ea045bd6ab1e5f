"""A damaged game is rescued, and an imported one stands still."""

import pytest
from freezegun import freeze_time

from kanly.infra.store import Store
from tests.judge.kit import kanly, mistake, played, report, stored
from tests.service import kit
from tests.service.kit import JUDGE, Who, ok, open_table, refusal


def lose(store, first, last):
    with store.db.write() as tx:
        tx.rows("DELETE FROM stored_events WHERE originator_version BETWEEN ? AND ?", [first, last])


def test_a_game_with_a_gap_is_kept_up_to_it_and_nothing_is_erased(db):
    game = stored(db, played())
    assert "not damaged" in mistake("rescue", game, "--db", db)
    with Store(db) as store:
        lose(store, 21, 23)
    kanly("rebuild", "--db", db, status=1)
    looked = kanly("rescue", game, "--db", db).stdout
    assert "Step 21 is damaged" in looked and "its secret is out" in looked and "Nothing was changed" in looked
    assert "--yes" in mistake("rescue", game, "--reason", "A failover.", "--db", db)
    assert "Give a reason" in mistake("rescue", game, "--reason", " ", "--yes", "--db", db)
    assert report("games", "--db", db)[0]["status"] == "damaged"

    rescued = report("rescue", game, "--reason", "A failover.", "--yes", "--db", db)
    assert (rescued["keep"], rescued["set_aside"]) == (20, len(played()) - 23)
    assert report("games", "--db", db) == [{"id": game, "status": "paused", "steps": 21}]
    assert report("audit", game, "--db", db, status=1)["verdict"] == "incomplete"
    assert report("query", "SELECT status FROM games", "--db", db) == [{"status": "paused"}]
    aside = report("rescue", game, "--set-aside", "--db", db)
    assert [each["stored"].encode() for each in aside] == [step.line() for step in played()[23:]]
    assert report("resume", game, "--reason", "Play on.", "--db", db)["status"] == "running"


@pytest.mark.parametrize("damage", ["altered", "lost its end"])
def test_play_goes_on_after_a_rescue_over_http(db, damage):
    with kit.site(db) as site:
        host, ecaz, _ = open_table(site, "ecaz", "guild")
        before, steps = ecaz.asked[0]["id"], site.store.load(host.game).version
        ecaz.default()
        site.follow()
        if damage == "altered":
            kit.alter(site.store, host.game, steps + 1, b'"at":', b'"at":1')
        else:
            lose(site.store, steps + 1, steps + 1)
    with kit.site(db) as site:
        judge, ecaz = Who(site, host.game, JUDGE), ecaz.via(site)
        assert refusal(ecaz.get()) == (409, "damaged")
        assert ok(judge.get("/rescue"))["keep"] == steps
        assert refusal(judge.post("/rescue", keep=steps - 1, reason="Mended.")) == (409, "preview_stale")
        assert ok(judge.post("/rescue", keep=steps, reason="Mended."))["status"] == "paused"
        assert refusal(judge.post("/rescue", keep=steps, reason="Mended.")) == (409, "not_damaged")
        assert ecaz.events("game_paused")[0]["reason"] == "Mended."
        ok(judge.post("/resume", reason="Play on."))
        assert ecaz.asked[0]["id"] == before
        ecaz.default()
        site.follow()
    kanly("rebuild", "--check", "--db", db)


def test_a_chair_that_was_set_aside_takes_its_token_with_it(db):
    with kit.site(db) as site:
        host, ecaz, guild = open_table(site, "ecaz", "guild", start=False, listed=True)
        kit.alter(site.store, host.game, 3, b'"at":', b'"at":1')
    assert report("rescue", host.game, "--reason", "Mended.", "--yes", "--db", db)["status"] == "lobby"
    with kit.site(db) as site:
        assert ok(Who(site, host.game, None).post("/join", name="Newcomer"))["chair"] == 2
        assert ok(ecaz.via(site).get())["chair"] == 1 and refusal(guild.via(site).get()) == (401, "unknown_token")


@pytest.mark.parametrize(("db", "by"), [("sqlite", "command line"), ("postgresql", "http")], indirect=["db"])
def test_an_imported_game_stands_still_until_it_is_resumed(db, tmp_path, by):
    file, elsewhere = tmp_path / "evidence.jsonl", str(tmp_path / "elsewhere.db")
    table = {"player": {"name": "Paul", "faction": "ecaz"}, "bots": [{"level": "random", "faction": "guild"}]}
    with freeze_time(real_asyncio=True) as clock:
        with kit.site(elsewhere) as site:
            game = ok(site.post("/api/games", json=table | {"decision_seconds": 5, "start": True}))["game"]
            kanly("export", game, "-o", file, "--db", elsewhere)
        assert "kanly resume" in kanly("import", file, "--db", db).stdout
        assert "held" in kanly("games", "--db", db).stdout
        with kit.site(db, silence_ms=10**9) as site:
            judge = Who(site, game, JUDGE)
            for _ in range(3):
                site.follow()
                clock.tick(60)
                site.work()
            download = judge.get("/export")
            assert download.content == file.read_bytes() and download.headers["kanly-holds"] == "every-secret"
            assert "for-the-judge-alone" in download.headers["content-disposition"]

            paul = judge.as_(ok(judge.post("/reseat", seat="ecaz", reason="He plays here."))["token"])
            assert refusal(paul.post("/talk", text="May I?")) == (409, "held")
            assert refusal(judge.post("/resume", reason=" ")) == (409, "reason_needed")
            if by == "http":
                ok(judge.post("/resume", reason="Play on."))
            else:
                kanly("resume", game, "--reason", "Play on.", "--db", db)
            ok(paul.post("/talk", text="Thank you."))
            site.work()
            senders = {step.body.by for step in site.store.steps(paul.game)}
            assert "bot" in senders and "clock" not in senders
            assert refusal(judge.post("/resume", reason="Again.")) == (409, "wrong_status")


def test_nobody_can_join_an_imported_lobby(db, tmp_path):
    with kit.site(str(tmp_path / "elsewhere.db")) as site:
        (host,) = open_table(site, start=False, listed=True)
        export = host.as_(JUDGE).get("/export").content
    with kit.site(db) as site:
        assert ok(site.post("/api/import", content=export, headers=host.as_(JUDGE).headers))["held"]
        assert refusal(Who(site, host.game, None).post("/join", name="Stranger")) == (409, "held")
