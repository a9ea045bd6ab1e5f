"""tests/citations.py, run on a small suite of its own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

CONFTEST = """
import tests.citations
tests.citations.rules_to_test = lambda: {"A1-1", "A1-2", "A1-3", "A1-4"}
"""
SUITE = '''
import pytest

def test_that_passes():
    """A1-1."""
    assert len("a") == 1

@pytest.mark.skip
def test_that_is_skipped():
    """A1-2."""
    assert len("a") == 1

def test_that_is_empty():
    """A1-3."""

@pytest.mark.xfail
def test_that_is_expected_to_fail():
    """A1-4."""
    assert len("a") == 2
'''


@pytest.fixture
def run(tmp_path):
    (tmp_path / "suite").mkdir()
    (tmp_path / "pytest.ini").write_text("[pytest]\ntestpaths = suite\n")
    (tmp_path / "conftest.py").write_text(CONFTEST)
    (tmp_path / "suite/test_small.py").write_text(SUITE)
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2]), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", "-p", "tests.citations", "-p", "xdist.plugin"]
    return lambda *args: subprocess.run([*command, *args], cwd=tmp_path, env=env, capture_output=True, text=True)


@pytest.mark.parametrize("args", [(), ("suite", "-n", "1")])
def test_a_skipped_empty_or_failing_test_does_not_count(run, args):
    result = run(*args)
    assert result.returncode == 1
    assert "\nA1-2, A1-3, A1-4\n" in result.stdout


@pytest.mark.parametrize("args", [("suite/test_small.py",), ("-k", "passes")])
def test_part_of_the_suite_is_not_judged(run, args):
    assert run(*args).returncode == 0
