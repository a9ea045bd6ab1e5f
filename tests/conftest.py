import freezegun
import pytest

# Under a frozen clock the pool's scheduler misses its own stop, and each close waits five seconds for it.
freezegun.configure(extend_ignore_list=["psycopg_pool"])

pytest.register_assert_rewrite("tests.kit", "tests.service.kit")
pytest_plugins = ["tests.databases", "tests.citations"]


def pytest_collection_modifyitems(items):
    """The longest tests start first, so that no core waits for them at the end."""
    items.sort(key=lambda item: (item.path.parent.name != "web", item.path.name != "test_prompts.py"))
