"""Processes that tests, soaks and benchmarks start for themselves: a PostgreSQL, and `kanly serve`."""

from __future__ import annotations

import multiprocessing
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self
from uuid import uuid4

ROOT = Path(__file__).resolve().parents[2]
KANLY = (sys.executable, "-m", "kanly")


def postgres_binaries() -> Path | None:
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    found = debian[-1] if debian else shutil.which("initdb")
    return Path(found).resolve().parent if found else None


class Postgres:
    """A server with default durability that listens only on a socket in its own temporary directory."""

    def __enter__(self) -> Self:
        binaries = postgres_binaries()
        if binaries is None:
            raise SystemExit("PostgreSQL's binaries are not installed (Debian's package is `postgresql`).")
        self.binaries, self.home = binaries, Path(tempfile.mkdtemp(prefix="kanly-pg-"))
        # initdb will not run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.home, self._user)
        self._run("initdb", "-U", "kanly", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        shutil.rmtree(self.home)

    def start(self) -> None:
        self._run("pg_ctl", "start", "-w", "-l", "log", "-o", f"-c listen_addresses='' -k {self.home}")

    def stop(self) -> None:
        """As in a crash: the next start has to recover."""
        self._run("pg_ctl", "stop", "-w", "-m", "immediate")

    def url(self, name: str) -> str:
        return f"postgresql://kanly@/{name}?host={self.home}"

    @contextmanager
    def database(self) -> Iterator[str]:
        name = f"kanly_{uuid4().hex}"
        self._administer(f"CREATE DATABASE {name}")
        try:
            yield self.url(name)
        finally:
            self._administer(f"DROP DATABASE {name} WITH (FORCE)")

    def _administer(self, sql: str) -> None:
        import psycopg

        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(sql)

    def _run(self, program: str, *args: str) -> None:
        command = [self.binaries / program, "-D", self.home / "data", *args]
        subprocess.run(command, check=True, user=self._user, cwd=self.home, stdout=subprocess.DEVNULL)


class Server:
    """`kanly serve` on a loopback port that it keeps through restarts. `settings` become KANLY_ variables."""

    def __init__(self, db: str, log: Path, program: Sequence[str] = (*KANLY, "serve"), **settings: object) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url, self.log = f"http://127.0.0.1:{self.port}", log
        self._command = [*program, "--port", str(self.port)]
        self._env = {name: value for name, value in os.environ.items() if not name.startswith("KANLY_")}
        self._env |= {f"KANLY_{name.upper()}": str(value) for name, value in (settings | {"db": db}).items()}

    def __enter__(self) -> Self:
        self.start()
        try:
            self.wait()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def start(self) -> None:
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(self._command, env=self._env, cwd=ROOT, stdout=log, stderr=log)

    def wait(self, seconds: float = 90) -> None:
        give_up = time.monotonic() + seconds
        while self.is_alive() and time.monotonic() < give_up:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.05)
        raise RuntimeError(f"The server did not start:\n{self.log.read_text()[-3000:]}")

    def is_alive(self) -> bool:
        return self.process.poll() is None

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


class ForkedServer(Server):
    """The same, forked from a process that has done the imports, for when it is started a hundred times."""

    def start(self) -> None:
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(
            ["kanly.infra.cli", "kanly.infra.http.app", "kanly.infra.http.judge", "httpx", "psycopg"]
        )
        self._fork = context.Process(target=_serve, args=(self._env, self.log, self.port))
        self._fork.start()

    def is_alive(self) -> bool:
        return self._fork.is_alive()

    def kill(self) -> None:
        self._fork.kill()
        self._fork.join()


def _serve(env: dict[str, str], log: Path, port: int) -> None:
    from kanly.infra.cli import app

    os.environ.clear()
    os.environ.update(env)
    os.dup2(os.open(log, os.O_WRONLY | os.O_CREAT | os.O_APPEND), sys.stderr.fileno())
    app(["serve", "--port", str(port)])
