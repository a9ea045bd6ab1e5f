"""Each HTTP route, with a request that it accepts."""

from __future__ import annotations

from typing import Any

import httpx

from scripts.lib.benchmarks.wide.sites import JUDGE, Site

GAME = "/api/games/{id}"


class Client:
    """`ids` fill in the routes' paths."""

    def __init__(self, site: Site, http: httpx.Client) -> None:
        self._site, self._http = site, http
        self.ids: dict[str, object] = {}

    def __call__(self, route: str, token: str | None = None, person: str | None = None, **request: Any) -> Any:
        """A route that does not start with /api or /healthz or /metrics is a game's."""
        method, _, path = route.partition(" ")
        path = path if path.startswith(("/api", "/healthz", "/metrics")) else GAME + path
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        headers |= {"Kanly-Player": person} if person else {}
        with (
            self._site.timing(request.pop("called", f"{method} {path}")),
            self._http.stream(method, path.format_map(self.ids), headers=headers, **request) as reply,
        ):
            if reply.is_success and path.endswith("/events"):
                return next(line for line in reply.iter_lines() if line == "event: ready")
            reply.read()
        if not reply.is_success:
            raise RuntimeError(f"{route} gave {reply.status_code}: {reply.text}")
        return reply.json() if reply.headers.get("content-type") == "application/json" and reply.content else None


def tour(site: Site) -> None:
    with httpx.Client(base_url=site.server.url, timeout=60) as http:
        call = Client(site, http)
        for part in (_reference, _people_and_a_lobby, _play, _procedure, _judging, _review):
            part(site, call)
            site.settle()
        paths = http.get("/openapi.json").json()["paths"]
    every = {f"{method.upper()} {path}" for path in paths for method in paths[path]}
    assert every <= site.times.keys(), f"Not timed: {every - site.times.keys()}"


def _reference(site: Site, call: Client) -> None:
    call.ids["rule"] = "GUILD-AMB-4"
    for name in ("rules", "rules/{rule}", "cards", "factions", "tokens", "nexus-cards", "names", "components"):
        call(f"GET /api/{name}")
    for path in ("/api/modules", "/api/bots", "/api/games", "/healthz"):
        call(f"GET {path}")
    for path in ("/metrics", "/api/desk", "/api/finished"):
        call(f"GET {path}", JUDGE)


def _people_and_a_lobby(site: Site, call: Client) -> None:
    number = next(site.numbers)
    site.person, site.league = f"Host {number}", f"League {number}"
    call.ids |= {"league": site.league, "player": f"Guest {number}", "preset": "Ours"}
    call("POST /api/players", json={"name": call.ids["player"]})
    guest = call("POST /api/players/{player}/token", JUDGE)["token"]
    me = call("POST /api/me/token", person=call("POST /api/players", json={"name": site.person})["token"])["token"]
    for route in ("POST /api/session", "GET /api/session", "DELETE /api/session", "GET /api/me", "GET /api/presets"):
        call(route, person=me)
    call("POST /api/me/presets", person=me, json={"name": "Ours", "options": {"advanced": True}})
    call("DELETE /api/me/presets/{preset}", person=me)
    call("POST /api/leagues", person=me, json={"name": site.league})
    call("POST /api/leagues/{league}/hosts", person=me, json={"player": call.ids["player"]})
    call("DELETE /api/leagues/{league}/hosts/{player}", person=me)

    added = call("POST /api/notices", person=me, json={"service": "ntfy", "address": f"{site.receiver}/topic"})
    call.ids["receiver"] = added["receivers"][0]["receiver"]
    call("POST /api/notices/{receiver}/confirm", person=me, json={"code": "0"})
    for route in ("GET /api/notices", "POST /api/notices/{receiver}/test", "DELETE /api/notices/{receiver}"):
        call(route, person=me)

    closed = call("POST /api/games", json={"player": {"name": "Somebody"}})
    site.lobby = call.ids["id"] = closed["game"]
    call("POST /close", closed["host_token"], json={})
    preset = "Everything" if site.options["modules"] else "Base game"
    table = call("POST /api/games", person=me, json={"player": {}, "league": site.league, "preset": preset})
    call.ids["id"], host = table["game"], table["host_token"]
    seat = call("POST /join", call("POST /invitations", host)["invitation"], json={"name": "Guest"})["token"]
    call("POST /claim", seat, guest)
    call("POST /faction", seat, json={"faction": "ecaz"})
    call.ids["chair"] = call("POST /bots", host, json={"level": "easy"})["view"]["chairs"][-1]["number"]
    call("DELETE /chairs/{chair}", host)
    call("POST /start", host)
    call("GET /api/my/games", call("POST /token", seat, json={})["token"])
    for route in ("GET /api/me/games", "POST /api/me/games/{id}", "GET /api/leagues/{league}"):
        call(route, person=me)
    call("DELETE /api/leagues/{league}/games/{id}", person=me)

    alone = call("POST /api/games", json={"player": {"name": "A"}, "bots": [{"level": "easy"}], "start": True})
    call.ids["id"] = alone["game"]
    call("GET /imagined", alone["token"])


def _play(site: Site, call: Client) -> None:
    game = site.stored()
    call.ids["id"], seat = game.id, game.tokens[game.awaited]
    call("GET ", seat, called="a first look at a running game")
    cursor = call("GET ", seat)["view"]["cursor"]
    prompt = call("GET /prompts", seat)[0]
    call("POST /options", seat, json={"prompt": prompt["id"]})
    call("POST /commands", seat, json={"prompt": prompt["id"], "values": prompt["default"]})
    call("GET /take-back", seat)
    call("POST /talk", seat, json={"text": "Leave Carthag to me."})
    call("POST /marks", seat, json={"talk": cursor})
    call.ids["call"] = call("POST /calls", seat, json={"text": "Was that legal?"})["call"]
    call("POST /calls/{call}", JUDGE, json={"text": "It was."})
    for name in ("feed", "battles", "events", "marks", "calls", "oversight"):
        call(f"GET /{name}", seat)


def _procedure(site: Site, call: Client) -> None:
    game = site.stored()
    call.ids["id"] = game.id
    (faction, seat), (_, other), *_ = ((each, token) for each, token in game.tokens.items() if each != game.awaited)
    call("GET ", seat, called="a first look at a running game")
    call("POST /call-clock", seat)
    call("POST /proposals", seat, json={"kind": "pause"})
    call.ids["proposal"] = call("GET /procedure", other)["proposals"][0]["proposal"]
    call("POST /proposals/{proposal}", other, json={"agree": False})
    invitation = call("POST /substitutes", seat, json={"faction": faction})["invitation"]
    call("POST /substitute", invitation, json={"name": "Stand-in"})
    call("POST /come-back", seat)
    call("POST /hand-over", seat, json={"bot": "easy"})


def _judging(site: Site, call: Client) -> None:
    game, reason = site.stored(), {"reason": "Timing"}
    call.ids["id"] = game.id
    call("GET ", JUDGE, called="a first look at a running game")
    for ruling, fields in (("pause", {}), ("resume", {}), ("reseat", {"seat": "ecaz"})):
        call(f"POST /{ruling}", JUDGE, json=reason | fields)
    steps = call("GET /rewind", JUDGE, params={"step": game.steps - 5})["steps"]
    call("POST /rewind", JUDGE, json=reason | {"step": game.steps - 5, "steps": steps})
    call("POST /end", JUDGE, json=reason)
    call.ids["id"] = site.damaged().id
    call("POST /rescue", JUDGE, json=reason | {"keep": call("GET /rescue", JUDGE)["keep"]})
    call("POST /api/audit", JUDGE, content=site.file.read_bytes())
    call("POST /api/import", JUDGE, content=site.foreign_export().read_bytes())


def _review(site: Site, call: Client) -> None:
    game = site.finished
    call.ids |= {"id": game.id, "step": game.steps - 1}
    for name in ("result", "replay", "replay/{step}", "log", "explain/{step}", "audit", "export"):
        call(f"GET /{name}", JUDGE)
    call("GET /trace", JUDGE, params={"spice": "ecaz"})
    call("POST /fork", JUDGE, json={"step": game.steps - 5})
    call("POST /shares", game.tokens["ecaz"])
    call("DELETE /shares", game.tokens["ecaz"])
