"""Importing and auditing an export over HTTP."""

from http.client import HTTPConnection

import pytest

from kanly.infra.http import uploads
from kanly.infra.judging import exporting
from kanly.infra.store import Store
from scripts.lib.throwaway import Server
from tests.judge.kit import played, stored
from tests.service import kit
from tests.service.kit import JUDGE, ok, refusal

AS_JUDGE = {"Authorization": f"Bearer {JUDGE}"}
PATHS = ("/api/audit", "/api/import")


@pytest.fixture
def export(tmp_path):
    game = stored(str(tmp_path / "elsewhere.db"), played())
    with Store(str(tmp_path / "elsewhere.db")) as store:
        return b"".join(exporting.export(store, store.resolve(game)).chunks())


def test_an_export_is_audited_and_imported_whole_or_not_at_all(db, export):
    with kit.site(db) as site:

        def send(path, content, **params):
            return site.post(path, content=content, headers=AS_JUDGE, params=params)

        resaved = b"\xef\xbb\xbf" + export.replace(b"\n", b"\r\n\r\n")
        altered = export.replace(b'"number":9,', b'"number":90,')
        assert ok(send("/api/audit", resaved, link=played()[9].link))["verdict"] == "sound"
        assert ok(send("/api/audit", export, link="0" * 64))["verdict"] == "altered"
        assert ok(send("/api/audit", altered))["step"] == 9
        for bad in (altered, export[:-500], b"", b"\xff"):
            reply = send("/api/import", bad)
            assert refusal(reply) == (422, "malformed") and "line" in reply.json()["detail"]
        assert refusal(send("/api/games", export)) == (413, "too_large")
        assert site.store.head() == 0

        assert [ok(send("/api/import", resaved))["added"] for _ in range(2)] == [len(played()), 0]
        assert site.get(f"/api/games/{played()[0].originator_id}/export", headers=AS_JUDGE).content == export


def test_a_stranger_or_too_long_a_body_is_refused_before_any_of_it_is_sent(tmp_path):
    server = Server(str(tmp_path / "kanly.db"), tmp_path / "log", **kit.GENEROUS)

    def announce(path, size, headers):
        connection = HTTPConnection(server.url.removeprefix("http://"), timeout=30)
        try:
            connection.request("POST", path, headers=headers | {"Content-Length": str(size)})
            return connection.getresponse().status
        finally:
            connection.close()

    server.start()
    try:
        server.wait()
        for path in PATHS:
            assert announce(path, 1000, {}) == 401
            assert announce(path, 1000, {"Authorization": "Bearer another"}) == 403
            assert announce(path, uploads.LARGEST_UPLOAD + 1, AS_JUDGE) == 413
    finally:
        server.kill()


def test_a_body_of_unstated_length_has_the_same_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(uploads, "LARGEST_UPLOAD", 1000)
    with kit.site(str(tmp_path / "kanly.db")) as site:
        for path in PATHS:
            assert refusal(site.post(path, content=iter([b" " * 600] * 2), headers=AS_JUDGE)) == (413, "too_large")
