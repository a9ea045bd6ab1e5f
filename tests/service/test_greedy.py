"""One client cannot hurt the others."""

import asyncio
import json
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import httpx
import pytest
import uvicorn
from starlette.requests import ClientDisconnect

from kanly.infra.http import connection, judge, queue
from kanly.infra.http.app import create_app, listen
from kanly.infra.judging.exporting import Export
from kanly.infra.service.service import Service
from kanly.infra.settings import Settings
from kanly.infra.store import Store
from tests.service import kit
from tests.service.kit import JUDGE, ok, open_table, refusal


@contextmanager
def serving(db):
    """A real server in this process, so that a test can shorten its limits and watch its work."""
    with Store(db) as store, listen("127.0.0.1", 0) as listener:
        app = create_app(Service(store, Settings(**kit.GENEROUS)))
        config = uvicorn.Config(app, http=connection.Connection, log_config=None, timeout_graceful_shutdown=1)
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=[[listener]])
        address = listener.getsockname()
        thread.start()
        try:
            with httpx.Client(base_url=f"http://127.0.0.1:{address[1]}", timeout=60) as client:
                client.connect = lambda: socket.create_connection(address, timeout=60)
                yield client
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def server(tmp_path):
    with serving(str(tmp_path / "kanly.db")) as client:
        yield client


def until(condition):
    give_up = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.01)


def code_of(line):
    return json.loads(line.makefile("rb").read().partition(b"\r\n\r\n")[2])["code"]


def finished_table(client):
    host, *seats = open_table(client, "ecaz", "guild")
    ok(host.as_(JUDGE).post("/end", reason="Time"))
    return host.as_(JUDGE), *seats


def asking(seat, path):
    line = seat.client.connect()
    line.sendall(f"GET {seat.path}{path} HTTP/1.1\r\nHost: k\r\nAuthorization: Bearer {seat.token}\r\n\r\n".encode())
    return line


@pytest.mark.parametrize("start", [b"GET /", b"GET / HTTP/1.1\r\nX: ", b"GET / HTTP/1.1\r\n" + b"X: y\r\n" * 5000])
def test_headers_have_a_size(server, start):
    with server.connect() as line:
        line.sendall(start.ljust(connection.LARGEST_HEAD, b"a"))
        assert code_of(line) == "headers_too_large"
    for _ in range(3):
        ok(server.get("/api/bots", headers={"X": "a" * 30_000}))


@pytest.mark.parametrize(
    "endless",
    [
        b"POST /api/games HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\nTrailer: ",
        b"POST /api/games HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n1;extension=",
        b"GET /api/bots HTTP/1.1\r\nContent-Length: 99999999999999\r\n\r\n",
        b"POST /api/import HTTP/1.1\r\nContent-Length: 99999999999999\r\n\r\n",
    ],
)
def test_nothing_else_can_be_sent_without_end(server, monkeypatch, endless):
    monkeypatch.setattr(connection, "HEAD_SECONDS", 0.3)
    with server.connect() as line, pytest.raises(ConnectionError):
        line.sendall(endless)
        until(lambda: line.sendall(b"a" * 10_000))


def test_requests_cannot_be_piled_up_on_one_connection(server):
    with server.connect() as line, pytest.raises(ConnectionError):
        until(lambda: line.sendall(b"GET /api/rules HTTP/1.1\r\n\r\n" * 100))


def test_headers_have_a_time(server, monkeypatch):
    monkeypatch.setattr(connection, "HEAD_SECONDS", 1)
    with server.connect() as silent, server.connect() as slow, server.connect() as rude:
        slow.sendall(b"GET / HTTP/1.1\r\nX")
        rude.sendall(b"\x00\r\n\r\n")
        assert (silent.recv(1), code_of(slow), code_of(rude)) == (b"", "too_slow", "not_http")


def test_a_caller_has_a_few_audits_at_once_which_others_pass_and_which_end_when_it_leaves(db, monkeypatch):
    audit, asked, running = judge.auditing_game, [], []

    def endless():
        running.append(True)
        try:
            while True:
                time.sleep(0.001)
                yield
        finally:
            running.pop()

    with serving(db) as server:
        the_judge, greedy, other = finished_table(server)
        monkeypatch.setattr(judge, "auditing_game", lambda *args: asked.append(1) or endless())
        with ExitStack() as lines:
            for _ in range(queue.AT_ONCE):
                lines.enter_context(asking(greedy, "/audit"))
            until(lambda: len(asked) == queue.AT_ONCE and running)
            assert refusal(greedy.get("/log")) == (429, "too_many_at_once")
            monkeypatch.setattr(judge, "auditing_game", audit)
            assert ok(the_judge.get("/audit"))["verdict"] == ok(other.get("/audit"))["verdict"] == "sound"
            assert len(running) == 1
        until(lambda: greedy.get("/log").is_success)


def test_an_export_is_made_only_as_it_is_read_and_a_reader_who_stalls_is_dropped(server, monkeypatch):
    made = []

    def endless(self):
        while True:
            made.append(1)
            yield b"x" * 100_000

    monkeypatch.setattr(Export, "chunks", endless)
    monkeypatch.setattr(connection, "UNREAD_SECONDS", 0.5)
    monkeypatch.setattr(queue, "AT_ONCE", 1)
    _, seat, _ = finished_table(server)
    with asking(seat, "/export"):
        until(lambda: made)
        until(lambda: seat.get("/replay").is_success)
    # The system's buffers hold a few megabytes.
    assert len(made) < 300


def test_a_caller_who_has_had_its_share_waits_and_nobody_else_does(monkeypatch):
    monkeypatch.setattr(queue, "BURST_SECONDS", 0)
    monkeypatch.setattr(queue, "SHARE", 1e-9)
    gone, line = set(), queue.Queue()

    async def ask(who, metered=True):
        async def is_disconnected():
            return who in gone

        with line.entered(SimpleNamespace(is_disconnected=is_disconnected), who, metered) as ticket:
            return await ticket.run(lambda: sum(range(100_000)) and who)

    async def scene():
        await ask("greedy")
        again = asyncio.create_task(ask("greedy"))
        assert [await ask("other"), await ask("judge", False), await ask("judge", False)] == ["other", "judge", "judge"]
        gone.add("greedy")
        with pytest.raises(ClientDisconnect):
            await again

    # Playwright keeps an event loop running in the main thread.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, scene()).result()
