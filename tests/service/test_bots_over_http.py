"""A bot's way through the API: few requests, through a proxy that fails, and with a generated client."""

import importlib
import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import httpx
import pytest

from scripts.lib.throwaway import ROOT
from tests.service.kit import JUDGE, ok, open_table, refusal

(BOT,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(encoding="utf-8"), re.DOTALL)
on_sqlite = pytest.mark.parametrize("pair", ["sqlite"], indirect=True)


class Proxy(httpx.HTTPTransport):
    """It passes each request on, and loses the replies whose numbers are `lost`."""

    def __init__(self, lost=()):
        super().__init__()
        self.lost, self.requests = lost, 0

    def handle_request(self, request):
        reply = super().handle_request(request)
        self.requests += 1
        if self.requests not in self.lost:
            return reply
        reply.close()
        if self.requests % 2:
            return httpx.Response(502, text="Bad Gateway")
        raise httpx.ReadError("The line dropped.")


def run_the_bot(pair, monkeypatch, proxy):
    names = {}
    with monkeypatch.context() as patch:
        patch.setattr(httpx, "Client", partial(httpx.Client, transport=proxy))
        patch.setattr(sys, "argv", ["bot.py", str(pair.a.base_url)])
        random.seed(1)
        exec(BOT, names)
    return pair.store.resolve(names["table"]["game"])


@on_sqlite
def test_the_documented_bot_plays_through_a_failing_proxy(pair, monkeypatch, capsys):
    before = set(pair.store.ids())
    game = run_the_bot(pair, monkeypatch, Proxy(lost=(1, 4, 7)))
    assert re.fullmatch(r"Winners:( \w+)+\n", capsys.readouterr().out)
    assert set(pair.store.ids()) - before == {game}


@on_sqlite
def test_the_released_bot_still_plays(pair):
    bot = Path(__file__).parent / "released/bot.txt"
    printed = subprocess.check_output([sys.executable, bot, str(pair.a.base_url)], text=True, timeout=300)
    assert re.fullmatch(r"Winners:( \w+)+\n", printed)


def test_an_answer_takes_one_request_for_each_of_its_choices(one_site):
    site = one_site
    _, *seats = open_table(site, "fremen", "guild", turn_limit=1)
    rng, status, asked_again = random.Random(1), "running", 0
    while status != "finished":
        seat = next(seat for seat in seats if seat.asked)
        prompt = seat.asked[0]
        options, before = prompt["options"], site.store.head()
        assert options == ok(seat.post("/options", prompt=prompt["id"]))
        while True:
            field, values = options["next"], prompt["default"]
            if field and field["type"] in ("one_of", "yes_no"):
                values = options["answer"] | {field["name"]: rng.choice(field["options"])}
            body = {"prompt": prompt["id"], "values": values, "partial": True}
            reply = ok(seat.post("/commands", prompt["id"], **body))
            if reply["stored"]:
                break
            options, asked_again = reply["prompts"][0]["options"], asked_again + 1
            assert site.store.head() == before
            assert options == ok(seat.post("/options", prompt=prompt["id"], values=values))
        assert ok(seat.post("/commands", prompt["id"], **body)) == reply
        assert reply["prompts"] == seat.asked and site.store.head() == before + 1
        status = reply["status"]
    assert asked_again


def test_a_reply_waits_for_the_next_decision_and_a_plain_one_is_as_it_was(pair):
    host, ecaz, guild = open_table(pair.a, "ecaz", "guild")

    def answer(seat, wait):
        body = {"prompt": seat.asked[0]["id"], "values": seat.asked[0]["default"]}
        return ok(seat.client.post(f"{seat.path}/commands", params={"wait": wait}, json=body, headers=seat.headers))

    assert answer(ecaz, 0.05)["prompts"] == []
    with ThreadPoolExecutor(1) as thread:
        waiting = thread.submit(ecaz.get, "/prompts", wait=10)
        while not ecaz.asked:
            assert guild.via(pair.b).default().keys() == {"cursor", "link"}
        assert ok(waiting.result())[0]["id"] == ecaz.asked[0]["id"]
    ok(host.as_(JUDGE).post("/end", reason="Time"))
    assert ok(ecaz.get("/prompts", wait=10)) == []
    assert refusal(ecaz.get("/prompts", wait=11)) == (422, "malformed")


def test_the_document_says_which_token_is_optional_and_what_each_route_gives(one_site):
    document = ok(one_site.get("/openapi.json"))
    routes = [route for path in document["paths"].values() for route in path.values()]
    by_name = {route["operationId"]: route for route in routes}
    assert len(by_name) == len(routes) and not [name for name in by_name if "api_" in name]
    optional = {name for name, route in by_name.items() if {} in route.get("security", ())}
    assert optional >= {"view", "feed", "events", "join", "my_games", "export"}
    assert not optional & {"send_command", "talk", "invite", "rotate_token", "pause"}
    reseated = by_name["reseat"]["responses"]["200"]["content"]["application/json"]["schema"]["$ref"]
    assert document["components"]["schemas"][reseated.rpartition("/")[2]]["required"] == [
        "game",
        "step",
        "faction",
        "token",
    ]


@on_sqlite
def test_a_generated_client_plays_a_game(pair, tmp_path, monkeypatch):
    url = str(pair.a.base_url)
    (tmp_path / "config.yml").write_text("post_hooks: []")
    generate = [sys.executable, "-m", "openapi_python_client", "generate", "--url", f"{url}/openapi.json"]
    options = ["--meta", "none", "--output-path", "generated", "--config", "config.yml", "--fail-on-warning"]
    made = subprocess.run([*generate, *options], cwd=tmp_path, capture_output=True, text=True)
    assert (made.returncode, made.stderr) == (0, ""), made.stdout
    monkeypatch.syspath_prepend(tmp_path)
    generated, models = (importlib.import_module(name) for name in ("generated", "generated.models"))

    def call(route, token, *args, **named):
        with generated.AuthenticatedClient(url, token, raise_on_unexpected_status=True) as client:
            reply = importlib.import_module(f"generated.api.{route}").sync(*args, client=client, **named)
        assert not isinstance(reply, models.Problem), reply
        return reply

    table = {"player": {"name": "Generated"}, "bots": [{"level": "random"}], "turn_limit": 2, "start": True}
    opened = call("tables.create_table", "none", body=models.NewTable.from_dict(table))
    game = opened.game
    reseating = models.Reseating.from_dict(
        {"reason": "A test", "seat": call("play.view", opened.token, game).view.seat}
    )
    token, prompts = call("judge.reseat", JUDGE, game, body=reseating).token, []
    while prompts or call("play.view", token, game).view.status != "finished":
        prompts = prompts or [each for each in call("play.prompts", token, game, wait=10) if each.blocking]
        if prompts:
            body = models.Commanding.from_dict({"prompt": prompts[0].id, "values": prompts[0].default.to_dict()})
            prompts = call("play.send_command", token, game, body=body, wait=10).prompts
    steps = call("judge.outline", token, game).steps
    assert call("judge.moment", token, game, steps).view.status == "finished"
    assert call("judge.explain", token, game, steps - 1).step == steps - 1
    assert call("play.feed", token, game).entries and call("judge.log", token, game)
    assert call("judge.audit", token, game).verdict == "sound"
    assert len(call("judge.export", token, game).splitlines()) == steps + 1


def test_a_game_is_imagined_only_by_a_seat_that_is_alone_with_bots(one_site):
    _, ecaz, guild = open_table(one_site, "ecaz", "guild")
    ok(guild.post("/hand-over", bot="random"))
    assert refusal(ecaz.get("/imagined")) == (409, "people_at_the_table")
    _, alone = open_table(one_site, "ecaz", bots=[{"level": "random", "faction": "guild"}])
    imagined, real = ok(alone.get("/imagined")), one_site.store.load(alone.game).position
    assert tuple(imagined["seats"]) == real.seats and imagined["piles"] != real.piles
