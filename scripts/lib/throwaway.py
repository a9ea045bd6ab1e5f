"""Processes that tests, soaks and benchmarks start for themselves: a PostgreSQL, and `kanly serve`."""

from __future__ import annotations

import multiprocessing
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any, Self
from uuid import uuid4

ROOT = Path(__file__).resolve().parents[2]
KANLY = (sys.executable, "-m", "kanly")


def postgres_binaries() -> Path | None:
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    found = debian[-1] if debian else shutil.which("initdb")
    return Path(found).resolve().parent if found else None


class Postgres:
    """A server with default durability that listens only on a socket in its own temporary directory.

    Its tables can be on another `disk` than its write-ahead log. One that `follows` another is its standby.
    """

    def __init__(self, disk: Path | None = None, follows: Postgres | None = None) -> None:
        self._disk, self._follows = disk, follows

    def __enter__(self) -> Self:
        binaries = postgres_binaries()
        if binaries is None:
            raise SystemExit("PostgreSQL's binaries are not installed (Debian's package is `postgresql`).")
        self.binaries, self.home = binaries, Path(tempfile.mkdtemp(prefix="kanly-pg-"))
        self._data = Path(tempfile.mkdtemp(dir=self._disk or self.home))
        # initdb will not run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.home, self.user)
            shutil.chown(self._data, self.user)
        common = ("-U", "kanly", "--no-sync", f"--waldir={self.home / 'wal'}")
        if self._follows:
            self._run("pg_basebackup", *common, "-h", str(self._follows.home), "-R", "-c", "fast", "--no-manifest")
        else:
            self._run("initdb", *common, "-A", "trust", "-E", "UTF8", "--locale=C", "--wal-segsize=1")
        self._follows = None
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self.is_running():
            self.stop()
        shutil.rmtree(self._data)
        shutil.rmtree(self.home)

    def start(self) -> None:
        options = f"-c listen_addresses='' -c wal_keep_size=64MB -k {self.home}"
        self._run("pg_ctl", "start", "-w", "-t", "180", "-l", "log", "-o", options)

    def stop(self) -> None:
        """As in a crash: the next start has to recover."""
        self._run("pg_ctl", "stop", "-w", "-t", "180", "-m", "immediate")

    def is_running(self) -> bool:
        return self._run("pg_ctl", "status", check=False) == 0

    @contextmanager
    def frozen(self, *, then_stop: bool = False) -> Iterator[None]:
        """Its processes stand still, and its sockets stay open."""
        first = int((self._data / "postmaster.pid").read_text().split()[0])
        os.kill(first, signal.SIGSTOP)
        processes = [first, *map(int, Path(f"/proc/{first}/task/{first}/children").read_text().split())]
        try:
            _signal(processes, signal.SIGSTOP)
            yield
        finally:
            if then_stop:
                _signal(processes, signal.SIGQUIT)
            _signal(processes, signal.SIGCONT)
            while then_stop and self.is_running():
                time.sleep(0.1)

    def url(self, name: str) -> str:
        return f"postgresql://kanly@/{name}?host={self.home}"

    @contextmanager
    def database(self) -> Iterator[str]:
        name = f"kanly_{uuid4().hex}"
        self.administer(f"CREATE DATABASE {name}")
        try:
            yield self.url(name)
        finally:
            self.administer(f"DROP DATABASE {name} WITH (FORCE)")

    def administer(self, sql: str, *params: object) -> list[tuple[Any, ...]]:
        import psycopg

        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            cursor = connection.execute(sql, params or None)
            return cursor.fetchall() if cursor.description else []

    def _run(self, program: str, *args: str, check: bool = True) -> int:
        command = [self.binaries / program, "-D", self._data, *args]
        return subprocess.run(command, check=check, user=self.user, cwd=self.home, stdout=subprocess.DEVNULL).returncode


def _signal(processes: Sequence[int], number: int) -> None:
    for process in processes:
        with suppress(ProcessLookupError):
            os.kill(process, number)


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


class WallClock:
    """The time of day as forked servers see it. The machine's own is never touched."""

    def __init__(self) -> None:
        self._ahead = multiprocessing.RawValue("d", 0.0)

    def jump(self, seconds: float) -> None:
        self._ahead.value += seconds

    def install(self) -> None:
        real = time.time
        time.time = lambda: real() + self._ahead.value


class ForkedServer(Server):
    """The same, forked from a process that has done the imports, for when it is started a hundred times."""

    def __init__(self, db: str, log: Path, clock: WallClock | None = None, **settings: Any) -> None:
        super().__init__(db, log, **settings)
        self._clock = clock

    def start(self) -> None:
        self._fork = fork(("serve", "--port", str(self.port)), self._env, self.log, self._clock)

    def is_alive(self) -> bool:
        return self._fork.is_alive()

    def kill(self) -> None:
        self._fork.kill()
        self._fork.join()


def fork(args: Sequence[str], env: dict[str, str], log: Path, clock: WallClock | None = None) -> BaseProcess:
    """Start a command of `kanly` from a process that has done the imports."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(
        ["kanly.infra.cli", "kanly.infra.http.app", "kanly.infra.store.postgres", "httpx", __name__]
    )
    process = context.Process(target=_command, args=(args, env, log, clock))
    process.start()
    return process


def _command(args: Sequence[str], env: dict[str, str], log: Path, clock: WallClock | None) -> None:
    from kanly.infra.cli import app

    if clock:
        clock.install()
    os.environ.clear()
    os.environ.update(env)
    output = os.open(log, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(output, stream.fileno())
    app(list(args))
