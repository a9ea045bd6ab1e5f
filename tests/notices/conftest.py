import pytest
from freezegun import freeze_time

from tests.notices import kit
from tests.service import kit as service


@pytest.fixture
def inbox(monkeypatch):
    """The operator's own server, which is on loopback."""
    with kit.receiver() as receiver:
        monkeypatch.setenv("KANLY_NOTICE_HOSTS", receiver.url)
        monkeypatch.setenv("no_proxy", "*")
        yield receiver


@pytest.fixture
def clock(monkeypatch):
    import apprise.plugins.ntfy  # noqa: F401  Its classes must not be made from a frozen datetime.

    # freezegun would give the real time to whatever runs within five calls of a thread's start.
    monkeypatch.setattr("freezegun.api.call_stack_inspection_limit", 1)
    with freeze_time("2030-01-07 09:00", real_asyncio=True, ignore=["_pytest"]) as frozen:
        yield frozen


@pytest.fixture
def site(db, inbox, clock):
    with service.site(db, kit.ALWAYS_UP) as client:
        yield client


@pytest.fixture
def one_site(tmp_path, inbox, clock):
    with service.site(str(tmp_path / "kanly.db"), kit.ALWAYS_UP) as client:
        yield client
