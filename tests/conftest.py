import secrets
from random import Random
from types import SimpleNamespace

import freezegun
import pytest

# Under a frozen clock the pool's scheduler misses its own stop, and each close waits five seconds for it.
freezegun.configure(extend_ignore_list=["psycopg_pool"])

pytest.register_assert_rewrite("tests.kit", "tests.service.kit")
pytest_plugins = ["tests.databases", "tests.citations"]


@pytest.fixture(autouse=True)
def same_tables_in_every_run(request, monkeypatch):
    """A table that this process opens or forks is drawn from the test's name, so a test cannot pass by luck."""
    rng = Random(request.node.nodeid)
    seeded = SimpleNamespace(**vars(secrets) | {"token_hex": lambda size: rng.randbytes(size).hex()})
    for module in ("service.lobby", "judging.forks"):
        monkeypatch.setattr(f"kanly.infra.{module}.secrets", seeded)


def pytest_collection_modifyitems(items):
    """The longest tests start first, so that no core waits for them at the end."""
    items.sort(key=lambda item: (item.path.parent.name != "web", item.path.name != "test_prompts.py"))
