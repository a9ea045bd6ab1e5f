from pathlib import Path

import pytest

pytest.register_assert_rewrite("tests.kit")
pytest_plugins = ["tests.databases"] if (Path(__file__).parent / "databases.py").exists() else []
