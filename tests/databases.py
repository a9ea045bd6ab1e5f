"""The `db` fixture: a fresh database setting, once on SQLite and once on a throwaway PostgreSQL."""

import os

import pytest

from scripts.lib.throwaway import Postgres, postgres_binaries


def missing(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


@pytest.fixture(scope="session")
def postgres():
    if postgres_binaries() is None:
        missing("PostgreSQL's binaries are not installed (Debian's package is `postgresql`)")
    with Postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def db(request, tmp_path):
    if request.param == "sqlite":
        yield str(tmp_path / "kanly.db")
    else:
        with request.getfixturevalue("postgres").database() as url:
            yield url
