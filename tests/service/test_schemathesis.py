"""No request that the OpenAPI document suggests, valid or not, gets a 500 or a reply that breaks its schema."""

from uuid import uuid4

import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from tests.service.kit import JUDGE, ok, open_table

HOSTS = ("/bots", "/start", "/invitations", "/chairs/{chair}", "/close")
JUDGES = (
    "/metrics",
    "/finished",
    "/desk",
    "/calls/",
    "/players/",
    "/leagues",
    "/result",
    "/rescue",
    "replay",
    "/log",
    "explain",
    "/trace",
    "/audit",
    "/export",
    "/import",
    "/pause",
    "/resume",
    "/reseat",
    "/end",
    "/rewind",
    "/fork",
)


def test_no_500(pair):
    schema = schemathesis.openapi.from_url(f"{pair.a.base_url}/openapi.json")
    operations, accepted = [each.ok() for each in schema.get_all_operations()], set()
    for operation in operations:
        path = operation.path
        host, seat, _ = open_table(pair.a, "ecaz", "guild", start=not path.endswith((*HOSTS, "/join", "/faction")))
        token = host.token if path.endswith(HOSTS) else JUDGE if any(part in path for part in JUDGES) else seat.token
        if path.endswith("/join"):
            token = ok(host.post("/invitations"))["invitation"]
        if path.endswith(("/events", "/fork", "/shares", "/prompts")):
            # The stream of a finished game ends.
            ok(host.as_(JUDGE).post("/end", reason="Time"))
        person = ok(pair.a.post("/api/players", json={"name": uuid4().hex}))["token"]
        cases = operation.as_strategy()
        if operation.body or operation.query:
            cases |= operation.as_strategy(generation_mode=schemathesis.GenerationMode.NEGATIVE)
        accepted |= {operation.label} if fuzz(cases, seat.game, token, person) else set()
    assert len(accepted) > len(operations) * 0.7


def fuzz(cases, game, token, person):
    """Whether any case was accepted."""
    statuses = []

    @settings(
        max_examples=12,
        deadline=None,
        derandomize=True,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(cases)
    def send(case):
        if "id" in (case.path_parameters or {}):
            case.path_parameters["id"] = str(game)
        reply = case.call(headers={"Authorization": f"Bearer {token}", "Kanly-Player": person})
        case.validate_response(reply, checks=[not_a_server_error, response_schema_conformance])
        statuses.append(reply.status_code)

    send()
    return min(statuses) < 300
