import httpx
import pytest

from scripts.lib.throwaway import Server
from tests.service.kit import GENEROUS, ok


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("library")
    server = Server(str(home / "kanly.db"), home / "log", **GENEROUS)
    server.start()
    try:
        server.wait()
        yield server
    finally:
        server.kill()


@pytest.fixture
def table(server):
    """What `kanly.connect` takes, for the Emperor at a short game against a bot."""
    wanted = {"player": {"name": "Bot", "faction": "emperor"}, "bots": [{"level": "easy", "faction": "guild"}]}
    opened = ok(httpx.post(f"{server.url}/api/games", json=wanted | {"turn_limit": 2, "start": True}, timeout=60))
    return {"url": server.url, "game_id": opened["game"], "token": opened["token"]}
