"""What a client is told when it fails, and what happens when it tries again."""

import mimetypes
import re
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from freezegun import freeze_time

from tests.service import kit
from tests.service.kit import Who, ok, open_table, refusal

TABLE = {"player": {"name": "Paul"}, "invitations": 2}
JARGON = re.compile(r"Bearer|pattern|[\[\]^$\\{}]|Input should|String should|body\.|UUID|validation", re.IGNORECASE)


def create(client, key, **body):
    return client.post("/api/games", json=TABLE | body, headers={"Idempotency-Key": key})


def test_a_table_is_opened_once_under_a_key_and_the_repeat_is_free(db):
    key = uuid4().hex
    with kit.site(db, tables_per_hour=1) as site:
        first = ok(create(site, key))
        assert ok(create(site, f'"{key}"')) == first
        assert refusal(create(site, key, advanced=True)) == (409, "key_reused")
        assert len(site.store.games()) == 1
        assert ok(Who(site, first["game"], first["token"]).get())["chair"] == first["chair"]
        assert refusal(Who(site, first["game"], key).get()) == (401, "unknown_token")
        assert key not in str(site.store.db.rows("SELECT * FROM kanly_credentials"))


def test_a_repeat_that_overtakes_the_first_gets_the_same_table(pair):
    key = uuid4().hex
    with ThreadPoolExecutor(6) as threads:
        replies = list(threads.map(lambda client: ok(create(client, key)), [pair.a, pair.b] * 3))
    assert replies == replies[:1] * 6


def test_a_key_that_a_stranger_might_also_choose_gives_nobody_s_tokens_away(one_site):
    first, second = (ok(create(one_site, "1")) for _ in range(2))
    assert first["game"] != second["game"] and first["host_token"] != second["host_token"]


def test_an_invitation_is_made_once_under_a_key(site):
    host, *_ = open_table(site, "ecaz", "guild", start=False)
    first = ok(host.post("/invitations", "k"))
    assert ok(host.post("/invitations", '"k"')) == first != ok(host.post("/invitations", "another"))
    ok(host.as_(first["invitation"]).post("/join", name="Feyd"))
    ok(host.post("/start"))
    assert ok(host.post("/invitations", "k")) == first
    assert refusal(host.as_(first["invitation"]).get()) == (401, "unknown_token")


def test_a_key_is_the_same_in_quotes(site):
    _, ecaz, _ = open_table(site, "ecaz", "guild")
    assert ok(ecaz.post("/talk", '"k"', text="Once")) == ok(ecaz.post("/talk", "k", text="Once"))
    for bad in ('"k', '""', "a b", "k" * 65):
        assert refusal(ecaz.post("/talk", bad, text="Once")) == (422, "malformed")


def test_retry_after_is_the_real_wait(tmp_path):
    with freeze_time(real_asyncio=True) as clock, kit.site(str(tmp_path / "kanly.db"), tables_per_hour=2) as site:
        ok(site.post("/api/games"))
        ok(site.post("/api/games"))
        assert site.post("/api/games").headers["retry-after"] == "1800"
        clock.tick(1790.5)
        assert site.post("/api/games").headers["retry-after"] == "10"
        clock.tick(10)
        ok(site.post("/api/games"))


def test_paging_loses_no_table_of_those_made_at_once(site):
    made = []
    with freeze_time(real_asyncio=True) as clock:
        for at_once in (1, 7, 2, 3, 1):
            made += [ok(site.post("/api/games", json={"listed": True}))["game"] for _ in range(at_once)]
            clock.tick()
    site.follow()
    pages = [ok(site.get("/api/games", params={"limit": 3}))]
    while pages[-1]:
        pages.append(ok(site.get("/api/games", params={"limit": 3, "before": pages[-1][-1]["created_at"]})))
    assert [len(page) for page in pages] == [4, 9, 1, 0]
    assert sorted(table["game"] for page in pages for table in page) == sorted(made)


@pytest.mark.parametrize(
    ("body", "field", "detail"),
    [
        ({"player": {"name": "a\nb"}}, "player.name", "The name must be one line of ordinary text."),
        ({"player": {"name": " "}}, "player.name", "The name cannot be empty."),
        ({"player": {"name": "x" * 41}}, "player.name", "The name can have at most 40 characters."),
        ({"player": {}}, "player.name", "The name is missing."),
        ({"turn_limit": 31}, "turn_limit", "The number of turns can be at most 30."),
        ({"turn_limit": 2.5}, "turn_limit", "The number of turns must be a whole number."),
        ({"watchers": "all"}, "watchers", "'watchers' must be nobody or anyone."),
        ({"name": "Paul"}, "name", "'name' is no part of this request."),
        ([], None, "The request's body must be a JSON object."),
    ],
)
def test_a_malformed_body_gets_a_sentence(one_site, body, field, detail):
    problem = one_site.post("/api/games", json=body).json()
    assert (problem.get("field"), problem["detail"]) == (field, detail)


def test_no_route_answers_a_mistake_in_jargon(one_site):
    host, seat, _ = open_table(one_site, "ecaz", "guild", start=False)
    paths, details = ok(one_site.get("/openapi.json"))["paths"], set()
    routes = [(method, path) for path in paths for method in paths[path] if not path.endswith("/events")]
    for method, path in routes:
        for game, who in [
            ("0b9f", seat),
            *((host.game, host.as_(each)) for each in (None, seat.token, kit.JUDGE)),
        ]:
            body = None if method == "get" else {"text": "\t\x00", "reason": 3, "retry_secret": "x"}
            url = path.format_map(defaultdict(lambda: "x", id=game))
            reply = one_site.request(method, url, headers=who.headers | {"Idempotency-Key": "a b"}, json=body)
            if reply.is_error and path != "/healthz":
                details.add(reply.json()["detail"])
    assert "The game's id in this link is mistyped or cut short." in details
    assert [detail for detail in details if JARGON.search(detail)] == []


def test_a_script_is_served_as_one_whatever_the_system_says(one_site, monkeypatch):
    mimetypes.init()
    for suffix in (".js", ".css", ".html"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    served = [
        one_site.get(path).headers["content-type"] for path in ("/static/js/main.js", "/static/css/base.css", "/")
    ]
    assert served == [f"text/{kind}; charset=utf-8" for kind in ("javascript", "css", "html")]
