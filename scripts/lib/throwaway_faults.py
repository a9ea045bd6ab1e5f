"""What tests and the soak need to give their own database a bad day: a line to cut, a standby, and a disk to fill."""

from __future__ import annotations

import os
import shutil
import socket
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self

from kanly.infra.store import Store
from scripts.lib.throwaway import Postgres

SOCKET = ".s.PGSQL.5432"


def wait_until(condition: Callable[[], object], what: str, seconds: float = 180) -> None:
    give_up = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > give_up:
            raise AssertionError(f"After {seconds} seconds it is still not so that {what}.")
        time.sleep(0.2)


class Line:
    """The way to a PostgreSQL: a socket in the directory `home` that passes bytes on to the one in `to`."""

    def __init__(self, to: Path) -> None:
        self.to, self._holes, self._swallowing = to, 0, False

    def __enter__(self) -> Self:
        self.home = Path(tempfile.mkdtemp(prefix="kanly-line-"))
        self._listener = socket.create_server(str(self.home / SOCKET), family=socket.AF_UNIX)
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._listener, suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        shutil.rmtree(self.home)

    @contextmanager
    def black_hole(self) -> Iterator[None]:
        """Nothing gets through and nothing is refused. The connections of that time stay silent for ever."""
        self._holes, self._swallowing = self._holes + 1, True
        try:
            yield
        finally:
            self._holes, self._swallowing = self._holes + 1, False

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                threading.Thread(target=self._join, args=(self._listener.accept()[0],), daemon=True).start()

    def _join(self, client: socket.socket) -> None:
        holes = -1 if self._swallowing else self._holes
        with client, socket.socket(socket.AF_UNIX) as server, suppress(OSError):
            if holes >= 0:
                server.connect(str(self.to / SOCKET))
                threading.Thread(target=self._pass_on, args=(server, client, holes), daemon=True).start()
            self._pass_on(client, server, holes)
            server.shutdown(socket.SHUT_RDWR)

    def _pass_on(self, source: socket.socket, sink: socket.socket, holes: int) -> None:
        with suppress(OSError):
            while data := source.recv(65536):
                if holes == self._holes:
                    sink.sendall(data)
        if holes == self._holes:
            with suppress(OSError):
                sink.shutdown(socket.SHUT_RDWR)


class Disk:
    """A directory on a small file system of its own, if this user may mount one."""

    def __enter__(self) -> Self:
        self.home = Path(tempfile.mkdtemp(prefix="kanly-disk-"))
        mount = ["mount", "-t", "tmpfs", "-o", "size=256m,mode=755", "tmpfs", str(self.home)]
        self.is_own = subprocess.run(mount, capture_output=True).returncode == 0
        self.home.chmod(0o755)
        return self

    def __exit__(self, *_: object) -> None:
        if self.is_own:
            subprocess.run(["umount", "--lazy", self.home], check=True)
        shutil.rmtree(self.home)

    @contextmanager
    def full(self) -> Iterator[None]:
        assert self.is_own, "only a file system of our own is filled"
        with tempfile.TemporaryFile(dir=self.home, buffering=0) as filler:
            with suppress(OSError):
                os.posix_fallocate(filler.fileno(), 0, shutil.disk_usage(self.home).free)
            yield


@contextmanager
def log_refusing(db: str) -> Iterator[None]:
    """What a full disk does, with no disk to fill: the log takes no new row, while an update still succeeds."""
    on_postgres = [
        "CREATE OR REPLACE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql"
        " AS 'BEGIN RAISE EXCEPTION ''No space left on device'' USING ERRCODE = ''disk_full''; END'",
        "CREATE TRIGGER no_room BEFORE INSERT ON stored_events EXECUTE FUNCTION no_room()",
    ]
    # An overflow is the one way for a trigger to fail without breaking a constraint.
    on_sqlite = ["CREATE TRIGGER no_room BEFORE INSERT ON stored_events BEGIN SELECT abs(-9223372036854775808); END"]
    with Store(db) as store:
        sqlite = store.db.kind == "sqlite"
        with store.db.write() as tx:
            for statement in on_sqlite if sqlite else on_postgres:
                tx.rows(statement)
        try:
            yield
        finally:
            with store.db.write() as tx:
                tx.rows("DROP TRIGGER no_room" if sqlite else "DROP TRIGGER no_room ON stored_events")


class Pair:
    """The two machines of docs/operations.md: a primary and a synchronous standby, both named in `url`."""

    def __init__(self, disk: Path | None = None) -> None:
        self._disk = disk

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            self.primary = Postgres(self._disk).__enter__()
            stack.callback(lambda: self.primary.__exit__())
            self.standby: Postgres | None = None
            stack.callback(self.drop_standby)
            # The primary's comes first.
            self.lines = [stack.enter_context(Line(self.primary.home)), stack.enter_context(Line(Path("/nowhere")))]
            self.url = f"postgresql://kanly@/postgres?host={self.lines[0].home},{self.lines[1].home}"
            self.add_standby()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def add_standby(self) -> None:
        self.standby = Postgres(self._disk, follows=self.primary).__enter__()
        self.lines[1].to = self.standby.home
        self.wait_for_standby(True)
        sql = "SELECT 1 FROM pg_stat_replication WHERE sync_state = 'sync' AND flush_lsn >= %s"
        ((written,),) = self.primary.administer("SELECT pg_current_wal_flush_lsn()")
        wait_until(lambda: self.primary.administer(sql, written), "the standby has every commit")

    def drop_standby(self) -> None:
        if self.standby:
            self.standby.__exit__()
            self.standby = None

    def wait_for_standby(self, wait: bool, server: Postgres | None = None) -> None:
        server = server or self.primary
        server.administer(f"ALTER SYSTEM SET synchronous_standby_names = '{'*' if wait else ''}'")
        server.administer("SELECT pg_reload_conf()")

    def promote(self) -> None:
        """The former primary is left as it is, in `standby`, until `drop_standby`."""
        assert self.standby
        self.wait_for_standby(False, self.standby)
        self.standby.administer("SELECT pg_promote(true, 180)")
        self.primary, self.standby = self.standby, self.primary
        self.lines.reverse()
