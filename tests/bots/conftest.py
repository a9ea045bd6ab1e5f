import pytest


@pytest.fixture(autouse=True)
def no_policy_fails(caplog):
    """A bot falls back on the default when a policy raises, which would otherwise hide the fault."""
    yield
    assert [
        record.getMessage() for record in caplog.get_records("call") if record.name.startswith("kanly.infra.bots")
    ] == []
