"""Talking to the service, in this process or over a socket."""

import json
from contextlib import asynccontextmanager, contextmanager
from uuid import UUID

from fastapi.testclient import TestClient

from kanly.infra.http.app import create_app
from kanly.infra.service.credentials import Credentials
from kanly.infra.service.service import Service
from kanly.infra.service.uptime import Uptime
from kanly.infra.settings import Settings
from kanly.infra.store import Store

JUDGE = "the-judge-of-the-change"
GENEROUS = {"judge_token": JUDGE, "requests_per_second": 10**6, "tables_per_hour": 10**6}


class Site(TestClient):
    """One server process whose background work is done only when a test asks for it."""

    def work(self):
        self.portal.call(self.service.worker.tick)
        self.portal.call(self.service.worker.settle)

    def follow(self):
        for following in self.service.following.values():
            following.follower.catch_up()


@contextmanager
def site(db, silence_ms=None, **settings):
    with Store(db) as store:
        service = Service(store, Settings(**GENEROUS | settings), Uptime(store, silence_ms) if silence_ms else None)

        @asynccontextmanager
        async def no_background_work(app):
            yield
            await service.close()

        app = create_app(service)
        app.router.lifespan_context = no_background_work
        with Site(app) as client:
            client.service, client.store = service, store
            yield client


class Who:
    """One token at one game, through one client. Paths are those after /api/games/{id}."""

    def __init__(self, client, game, token):
        self.client, self.game, self.token = client, UUID(str(game)), token
        self.path = f"/api/games/{game}"
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def via(self, client):
        return Who(client, self.game, self.token)

    def as_(self, token):
        return Who(self.client, self.game, token)

    def get(self, path="", **params):
        return self.client.get(self.path + path, headers=self.headers, params=params)

    def post(self, path, key=None, /, **body):
        headers = self.headers | ({"Idempotency-Key": key} if key else {})
        return self.client.post(self.path + path, headers=headers, json=body)

    @property
    def view(self):
        return ok(self.get())["view"]

    @property
    def asked(self):
        return [prompt for prompt in ok(self.get("/prompts")) if prompt["blocking"]]

    def prompt(self, name):
        return next(prompt for prompt in ok(self.get("/prompts")) if prompt["name"] == name)

    def do(self, name, /, **values):
        return ok(self.post("/commands", prompt=self.prompt(name)["id"], values=values))

    def default(self):
        prompt = self.asked[0]
        return ok(self.post("/commands", prompt=prompt["id"], values=prompt["default"]))

    @property
    def feed(self):
        return ok(self.get("/feed", limit=1000))["entries"]

    def events(self, type):
        return [event for entry in self.feed for event in entry["events"] if event["type"] == type]

    @contextmanager
    def stream(self, **headers):
        """The (event, data) pairs of a stream. Only over a socket."""
        with self.client.stream("GET", self.path + "/events", headers=self.headers | headers) as reply:
            assert reply.status_code == 200, reply.read()
            yield frames(reply.iter_lines())


def frames(lines):
    for line in lines:
        if line.startswith("event: "):
            event = line.removeprefix("event: ")
        elif line.startswith("data: "):
            yield event, json.loads(line.removeprefix("data: "))


def until_ready(stream):
    """The entries that come first, and the table that follows them."""
    entries = []
    for event, data in stream:
        if event == "ready":
            return entries, data
        entries.append(data)
    raise AssertionError("the stream closed early")


def ok(reply):
    assert reply.is_success, reply.text
    return reply.json()


def refusal(reply):
    """The status and code of a reply that has to be a problem document."""
    assert reply.headers["content-type"] == "application/problem+json", reply.text
    problem = reply.json()
    assert problem["status"] == reply.status_code and problem["detail"] and problem["title"]
    return reply.status_code, problem["code"]


def open_table(client, *factions, start=True, **options):
    """The host, and then a player for each faction."""
    opened = ok(client.post("/api/games", json=options | {"invitations": len(factions)}))
    host = Who(client, opened["game"], opened["host_token"])
    seats = [
        host.as_(ok(host.as_(invitation).post("/join", name=f"Player {faction}", faction=faction))["token"])
        for faction, invitation in zip(factions, opened["invitations"], strict=True)
    ]
    if start:
        ok(host.post("/start"))
    return host, *seats


def seat_at(client, db, game):
    """Store a game that was set up by hand, and give a player for each of its factions."""
    with Store(db) as store:
        credentials = Credentials(store)
        store.save(game)
        return {
            chair.faction: Who(client, game.id, credentials.issue_seat(game.id, number))
            for number, chair in game.record.chairs.items()
        }


def alter(store, game, number, old, new):
    """Change a stored step as somebody with access to the database might."""
    ((_, line),) = store.lines(game, number - 1, number)
    assert old in line
    with store.db.write() as tx:
        sql = "UPDATE stored_events SET state = ? WHERE originator_id = ? AND originator_version = ?"
        tx.rows(sql, [line.replace(old, new), game.hex, number])
