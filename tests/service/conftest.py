from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest

from kanly.infra.store import Store
from scripts.lib.throwaway import Server
from tests.service import kit


@pytest.fixture
def site(db):
    with kit.site(db) as client:
        yield client


@pytest.fixture
def one_site(tmp_path):
    """For what does not depend on the kind of database."""
    with kit.site(str(tmp_path / "kanly.db")) as client:
        yield client


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def pair(request, tmp_path_factory):
    """Two real server processes, `a` and `b`, on one database."""
    home = tmp_path_factory.mktemp("pair")
    with ExitStack() as stack:
        db = str(home / "kanly.db")
        if request.param == "postgresql":
            db = stack.enter_context(request.getfixturevalue("postgres").database())
        # A fuzzed address can be a valid one, and no test may call a real service.
        servers = [Server(db, home / "log", notice_services="none", **kit.GENEROUS) for _ in range(2)]
        # Both start at once on an empty database, which is a race of its own.
        for server in servers:
            server.start()
            stack.callback(server.kill)
        for server in servers:
            server.wait()
        a, b = (stack.enter_context(httpx.Client(base_url=server.url, timeout=60)) for server in servers)
        # A server listens before it has finished starting, and answers only after.
        for client in (a, b):
            client.get("/healthz")
        own = db if request.param == "sqlite" else f"{db}&application_name=tests"
        yield SimpleNamespace(a=a, b=b, db=db, store=stack.enter_context(Store(own)), log=home / "log")
