"""TABLE-7 and service pitfall 8: a seat gets a new token by a ruling that the whole table sees."""

from concurrent.futures import ThreadPoolExecutor

from tests.judge.kit import kanly, mistake, played, report, stored
from tests.service import kit
from tests.service.kit import JUDGE, Who, ok, open_table, refusal, until_ready


def test_the_new_token_takes_the_seat_and_the_old_one_is_dead(site):
    host, ecaz, guild = open_table(site, "ecaz", "guild")
    judge, asked = host.as_(JUDGE), ecaz.asked
    assert refusal(judge.post("/reseat", seat="ecaz", reason=" ")) == (409, "reason_needed")
    assert refusal(judge.post("/reseat", seat="fremen", reason="Lost.")) == (409, "unknown_faction")
    assert ecaz.asked == asked

    again = ecaz.as_(ok(judge.post("/reseat", seat="ecaz", reason="A lost phone."))["token"])
    assert refusal(ecaz.get()) == (401, "unknown_token")
    assert again.asked == asked
    again.default()
    for each in (host, guild, again):
        (event,) = each.events("reseated")
        assert (event["faction"], event["reason"], event["rule"]) == ("ecaz", "A lost phone.", "TABLE-7")
    ok(judge.post("/end", reason="Time."))
    assert ok(judge.get("/audit"))["verdict"] == "sound"
    assert again.token not in judge.get("/export").text
    assert refusal(judge.post("/reseat", seat="ecaz", reason="Too late.")) == (409, "game_over")


def test_the_old_tokens_streams_close_in_every_process(pair):
    host, ecaz, guild = open_table(pair.a, "ecaz", "guild")
    with ecaz.stream() as here, ecaz.via(pair.b).stream() as there, guild.stream() as other:
        until_ready(here), until_ready(there), until_ready(other)
        ok(host.as_(JUDGE).post("/reseat", seat="ecaz", reason="Stolen."))
        assert "end" not in dict([*here, *there])
        assert next(other)[1]["events"][0]["type"] == "reseated"


def test_a_thief_cannot_keep_the_seat_by_rotating_the_token(pair):
    host, thief, _ = open_table(pair.a, "ecaz", "guild")

    def keep_rotating(thief):
        for _ in range(500):
            if (reply := thief.post("/token")).is_error:
                return refusal(reply)
            thief = thief.as_(reply.json()["token"])
        return "still seated"

    with ThreadPoolExecutor(1) as pool:
        for _ in range(5):
            rotating = pool.submit(keep_rotating, thief.via(pair.b))
            thief = thief.as_(ok(host.as_(JUDGE).post("/reseat", seat="ecaz", reason="Stolen."))["token"])
            assert rotating.result() == (401, "unknown_token")


def test_an_imported_game_gets_its_tokens_from_the_command_line(db, tmp_path):
    elsewhere, file = str(tmp_path / "elsewhere.db"), tmp_path / "game.jsonl"
    game = stored(elsewhere, played()[:60])
    kanly("export", game, "-o", file, "--db", elsewhere)
    kanly("import", file, "--db", db)
    ruling = ("reseat", game, "--reason", "The game has moved.", "--db", db, "--seat")
    assert "no seat 'guild'" in mistake(*ruling, "guild")
    first = report(*ruling, "Ecaz")
    second = kanly(*ruling, "ecaz").stdout.split("/")[-1].strip()
    with kit.site(db) as site:
        assert refusal(Who(site, game, first["token"]).get()) == (401, "unknown_token")
        assert Who(site, game, second).view["seat"] == "ecaz"
    assert "gives the seat of Ecaz a new token" in kanly("log", game, "--type", "reseated", "--db", db).stdout
    assert report("explain", game, first["step"], "--db", db)["by"] == "judge"
    audit = report("audit", game, "--db", db, status=1)
    assert (audit["verdict"], audit["steps"], audit["differences"]) == ("incomplete", 62, [])
