import pytest

pytest.register_assert_rewrite("tests.kit", "tests.service.kit")
pytest_plugins = ["tests.databases", "tests.citations"]
