"""Service pitfall 2: who may call what, and the stated limits."""

import logging
import re

import pytest
from typer.testing import CliRunner

from kanly.domain.commands import EndGame
from kanly.infra.cli import app
from kanly.infra.service.logs import JsonLines
from tests.service import kit
from tests.service.kit import JUDGE, ok, open_table, refusal

VIEWERS = {"seat", "other seat", "host", "judge"}
SEATS = {"seat", "other seat"}
# Each has receivers of its own. With no token it is the person in the header.
NOTIFIED = SEATS | {"host", "other game's seat", "other game's host", "person", "none"}
# Who gets past each route of a running, unlisted game. A route that is not named here is the judge's alone.
ADMITTED = {
    "GET ": VIEWERS,
    "GET /battles": VIEWERS,
    "GET /feed": VIEWERS,
    "GET /events": VIEWERS,
    "GET /imagined": SEATS,
    "GET /prompts": SEATS,
    "POST /commands": SEATS,
    "POST /options": SEATS,
    "POST /talk": SEATS,
    "POST /faction": SEATS,
    "POST /hand-over": SEATS,
    "POST /invitations": {"host"},
    "POST /bots": {"host"},
    "POST /start": {"host"},
    "POST /join": {"invitation"},
    "DELETE /chairs/{chair}": {"seat", "host"},
    "GET /marks": SEATS,
    "POST /marks": SEATS,
    "POST /shares": SEATS | {"host"},
    "DELETE /shares": SEATS | {"host"},
    "POST /claim": SEATS | {"host"},
    "POST /calls": SEATS,
    "GET /calls": SEATS | {"judge"},
    "GET /oversight": VIEWERS,
    "POST /close": {"host", "judge"},
    "GET /procedure": VIEWERS,
    "GET /take-back": SEATS,
    "POST /call-clock": SEATS,
    "POST /proposals": SEATS,
    "POST /proposals/{proposal}": SEATS,
    "POST /substitutes": SEATS,
    "POST /substitute": set(),
    "POST /come-back": SEATS,
    "GET /api/notices": NOTIFIED,
    "POST /api/notices": NOTIFIED,
    "DELETE /api/notices/{receiver}": NOTIFIED,
    "POST /api/notices/{receiver}/confirm": NOTIFIED,
    "POST /api/notices/{receiver}/test": NOTIFIED,
    "POST /token": SEATS | {"host"},
}
OPEN_TO_ALL = re.compile(
    r"/healthz|/api/(games|rules.*|cards|factions|tokens|names|components|nexus-cards|modules|bots|presets|players)"
)
# A person's sign-in opens these, and no token of a game does. Their tests are in test_people and test_leagues.
PERSONAL = re.compile(r"/api/(me|me/.*|session|leagues.*)")


def test_every_route_with_every_kind_of_token(site):
    host, ecaz, guild = open_table(site, "ecaz", "guild", start=False)
    invitation = ok(host.post("/invitations"))["invitation"]
    ok(host.post("/start"))
    other_host, stranger = open_table(site, "ecaz", start=False)
    tokens = {
        "none": None,
        "made up": "x" * 43,
        "other game's seat": stranger.token,
        "other game's host": other_host.token,
        "other game's invitation": ok(other_host.post("/invitations"))["invitation"],
        "invitation": invitation,
        "seat": ecaz.token,
        "other seat": guild.token,
        "host": host.token,
        "judge": JUDGE,
    }
    paths = ok(site.get("/openapi.json"))["paths"]
    routes = [(method.upper(), path) for path in paths for method in paths[path] if not OPEN_TO_ALL.fullmatch(path)]
    routes.remove(("GET", "/api/my/games"))
    for method, path in [route for route in routes if PERSONAL.fullmatch(route[1])]:
        routes.remove((method, path))
        url = path.format(id=host.game, league="x", player="x", preset="x")
        if (method, path) not in (("DELETE", "/api/session"), ("GET", "/api/leagues/{league}")):
            for headers in ({}, ecaz.headers, {"Kanly-Player": ecaz.token}, {"Kanly-Player": JUDGE}):
                body = {"name": "x"} if method == "POST" else None
                assert site.request(method, url, headers=headers, json=body).status_code == 401, path
    person = ok(site.post("/api/players", json={"name": "Stranger"}))["token"]
    tokens["person"], site.headers["Kanly-Player"] = person, person
    assert len(routes) > len(ADMITTED) + 5

    for method, path in sorted(routes, key=lambda route: route[1].endswith("/token")):
        route = f"{method} {path.removeprefix('/api/games/{id}')}"
        # The cursor ends a stream before it begins, and the body is too poor for anything but joining.
        url = path.format(id=host.game, chair=1, step=1, call=1, proposal=1, player="x", receiver="x") + (
            "?after=999" if route == "GET /events" else ""
        )
        body = {"name": "Stranger"} if route in ("POST /join", "POST /substitute") else {}
        for who, token in tokens.items():
            before = site.store.head()
            reply = site.request(method, url, headers=host.as_(token).headers, json=None if method == "GET" else body)
            assert reply.status_code < 500, (route, who)
            assert (reply.status_code not in (401, 403)) == (who in ADMITTED.get(route, {"judge"})), (route, who)
            if reply.status_code in (401, 403):
                assert refusal(reply) and site.store.head() == before
    assert refusal(site.get("/api/my/games")) == (401, "token_needed")
    assert ok(site.get("/api/my/games", headers=host.as_("x" * 43).headers)) == []


def test_a_seat_answers_only_for_itself_and_the_host_sees_no_secret(site):
    host, ecaz, guild = open_table(site, "ecaz", "guild")
    prompt = ecaz.asked[0]
    assert refusal(guild.post("/commands", prompt="p1", values=prompt["default"])) == (409, "illegal_answer")
    assert refusal(guild.post("/commands", prompt="p1", seat="ecaz")) == (422, "malformed")
    secret, traitors = site.store.load(host.game).record.secret, ecaz.view["me"]["traitors"]
    assert traitors and host.view["me"] is None and host.view == host.as_(JUDGE).view
    assert not any(secret in str((each.view, each.feed)) for each in (host, ecaz))
    assert [["cards" in event for event in each.events("traitors_dealt")].count(True) for each in (host, ecaz)] == [
        0,
        1,
    ]


def test_the_history_opens_to_the_table_when_the_game_ends(site):
    host, ecaz, _ = open_table(site, "ecaz", "guild")
    assert refusal(ecaz.get("/export")) == (403, "still_running")
    site.portal.call(site.service.rule, host.game, EndGame("Time"))
    assert ecaz.view["secret"] in ecaz.get("/export").text
    assert refusal(host.as_(None).get("/export")) == (401, "token_needed")


@pytest.mark.parametrize("field", ["seed", "secret", "seeded", "position"])
def test_chance_cannot_be_chosen_over_http(one_site, field):
    assert refusal(one_site.post("/api/games", json={field: "1"})) == (422, "malformed")


def test_there_is_no_judge_by_default_and_a_short_credential_is_refused(tmp_path):
    with kit.site(str(tmp_path / "kanly.db"), judge_token=None) as site:
        for token in ("None", JUDGE):
            assert refusal(site.get("/metrics", headers={"Authorization": f"Bearer {token}"})) == (403, "wrong_token")
    result = CliRunner().invoke(app, ["serve", "--db", str(tmp_path / "no.db")], env={"KANLY_JUDGE_TOKEN": "hunter2"})
    assert result.exit_code == 2 and "KANLY_JUDGE_TOKEN" in result.stderr and "hunter2" not in result.stderr


def test_no_token_is_stored_or_logged(pair):
    host, ecaz, _ = open_table(pair.a, "ecaz", "guild")
    ecaz.default()
    with pair.store.db.read() as connection:
        stored = str([connection.rows(f"SELECT * FROM {table}") for table in connection.tables()])
    logged = pair.log.read_text()
    assert all(line.startswith('{"time": ') for line in logged.splitlines())
    assert not any(token in stored + logged for token in (host.token, ecaz.token, JUDGE))


def test_a_logged_exception_keeps_its_message_to_itself():
    error = KeyError("the hand holds a karama")
    line = JsonLines().format(logging.makeLogRecord({"msg": "A request failed.", "exc_info": (KeyError, error, None)}))
    assert "KeyError" in line and "karama" not in line


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (b" " * 20_000, (413, "too_large")),
        (iter([b" " * 9000] * 2), (413, "too_large")),
        (b"[" * 8000 + b"]" * 8000, (400, "too_deep")),
        (b'{"bots":' + b"[" * 8 + b"]" * 8 + b"}", (400, "too_deep")),
        (b'{"turn_limit": NaN}', (400, "not_json")),
        (b'{"player": {"name": "\\ud800"}}', (400, "not_json")),
        (b'{"player": {"name": "\xff"}}', (400, "not_json")),
        (b'{"player": {"name": "a\\u0000b"}}', (422, "malformed")),
        (b'{"player": {"name": "  "}}', (422, "malformed")),
        (b'{"player": {"name": "%s"}}' % (b"x" * 41), (422, "malformed")),
        (b'{"bots": [{"level": "mentat"}]}', (422, "malformed")),
        (b'{"decision_seconds": 0}', (422, "malformed")),
    ],
    ids=lambda value: value[1] if isinstance(value, tuple) else "",
)
def test_a_bad_body_is_refused_by_name(one_site, body, expected):
    assert refusal(one_site.post("/api/games", content=body, headers={"Content-Type": "application/json"})) == expected
    assert one_site.store.head() == 0


def test_a_body_must_say_that_it_is_json_and_may_have_a_bom(one_site):
    assert refusal(one_site.post("/api/games", data={"listed": "true"})) == (415, "not_json")
    saved = b'\xef\xbb\xbf{\r\n"listed": true\r\n}\r\n'
    reply = one_site.post("/api/games", content=saved, headers={"Content-Type": "application/json"})
    assert reply.status_code == 201 and reply.headers["cache-control"] == "no-store"
    assert refusal(one_site.get("/api/nothing")) == (404, "not_found")


@pytest.mark.parametrize(
    ("setting", "code"),
    [
        ("requests_per_second", "too_many_requests"),
        ("tables_per_hour", "too_many_requests"),
        ("max_tables", "too_many_tables"),
    ],
)
def test_rates_and_tables_are_limited(tmp_path, setting, code):
    with kit.site(str(tmp_path / "kanly.db"), **{setting: 1}) as site:
        ok(site.post("/api/games"))
        site.follow()
        refused = next(reply for _ in range(50) if (reply := site.post("/api/games")).is_error)
    assert refusal(refused) == (429, code) and refused.headers["retry-after"]


def test_a_seat_that_floods_the_table_can_still_answer(tmp_path):
    with kit.site(str(tmp_path / "kanly.db"), commands_per_seat=2) as site:
        _, ecaz, guild = open_table(site, "ecaz", "guild")
        assert refusal(ecaz.post("/talk", text="x" * 501)) == (422, "malformed")
        assert [ecaz.post("/talk", text="Spice").status_code for _ in range(3)] == [200, 200, 409]
        ok(guild.post("/talk", text="Enough"))
        ecaz.default()
