"""The faults. Each function makes one, lets it last, and takes it away again."""

from __future__ import annotations

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from random import Random

import httpx

from kanly.infra.store import Store
from scripts.lib.soak_service.players import Venue
from scripts.lib.throwaway import ForkedServer, WallClock, fork
from scripts.lib.throwaway_faults import Disk, Pair, log_refusing, wait_until

HOUR = 3600
# Longer than the time that a slow player has left.
LONGEST_SECONDS = 8


@dataclass
class Site:
    """Two servers, their database and their players. `pair` is None on SQLite."""

    db: str
    pair: Pair | None
    disk: Disk
    clock: WallClock
    servers: list[ForkedServer]
    venue: Venue
    rng: Random
    shortest: float

    @property
    def postgres(self) -> Pair:
        assert self.pair
        return self.pair

    def linger(self) -> None:
        time.sleep(self.rng.uniform(self.shortest, LONGEST_SECONDS))

    def stay_down(self) -> None:
        with self.outage():
            self.linger()

    @contextmanager
    def outage(self) -> Iterator[None]:
        """No move can be stored in this time."""
        began = time.time()
        yield
        self.venue.outages.append((began, time.time()))

    def play_on(self) -> None:
        moves = self.venue.moves
        wait_until(lambda: self.venue.moves > moves or self.venue.closing.is_set(), "a player can move")

    def recover(self) -> None:
        wait_until(lambda: all(self._is_well(server) for server in self.servers), "both servers are healthy")
        self.play_on()

    @contextmanager
    def losing(self) -> Iterator[None]:
        """The database may lose what it commits in this time."""
        with self.venue.losing:
            began = time.monotonic()
            yield
            self.venue.losses.append((began, time.monotonic()))

    def _is_well(self, server: ForkedServer) -> bool:
        assert server.is_alive(), "A server ended by itself."
        with suppress(httpx.TransportError):
            return self.venue.http.get(f"{server.url}/healthz").is_success
        return False


def server_killed(site: Site) -> None:
    _restart(site.rng.sample(site.servers, 1))


def both_servers_killed(site: Site) -> None:
    _restart(site.servers, site.stay_down)


def rebuild_killed(site: Site) -> None:
    """Just after it has marked a rebuild as begun, unless it is done first."""
    process = fork(("rebuild", "--db", site.db), {}, site.servers[0].log.with_suffix(".rebuild"))
    with Store(site.db) as store:
        while process.is_alive():
            if store.db.value("SELECT COUNT(*) FROM kanly_followers WHERE rebuilt_to IS NOT NULL"):
                process.kill()
            time.sleep(0.05)


def clock_jumped(site: Site) -> None:
    """An hour either way. Mostly it is put right a little later."""
    jump = site.rng.choice((HOUR, -HOUR))
    site.clock.jump(jump)
    time.sleep(site.rng.uniform(0.2, 3))
    if site.rng.random() < 0.7:
        site.clock.jump(-jump)


def disk_filled(site: Site) -> None:
    with site.disk.full() if site.disk.is_own else log_refusing(site.db):
        began = time.time()
        site.linger()
        # The last pages have room for a few steps, so it is an outage from the first move that is refused.
        if refused := [at for at in site.venue.refused_at if at > began]:
            site.venue.outages.append((refused[0], refused[-1]))
    # PostgreSQL stops if it cannot write a checkpoint.
    for server in (site.pair.primary, site.pair.standby) if site.pair else ():
        if server and not server.is_running():
            server.start()


def database_crashed(site: Site) -> None:
    site.postgres.primary.stop()
    with site.outage():
        time.sleep(site.rng.uniform(0, 4))
    site.postgres.primary.start()


def database_frozen(site: Site) -> None:
    with site.postgres.primary.frozen():
        site.stay_down()


def black_hole(site: Site) -> None:
    with site.postgres.lines[0].black_hole():
        site.stay_down()


def synchronous_standby_promoted(site: Site) -> None:
    """The primary is frozen, and stays so until play has gone on without it."""
    pair = site.postgres
    with pair.primary.frozen(then_stop=True):
        with site.outage():
            time.sleep(site.rng.uniform(0, 4))
        pair.promote()
        site.recover()
    pair.drop_standby()
    pair.add_standby()


def asynchronous_standby_promoted(site: Site) -> None:
    pair = site.postgres
    assert pair.standby
    with site.losing():
        pair.wait_for_standby(False)
        pair.standby.stop()
        time.sleep(2)
        pair.primary.stop()
        with site.outage():
            pair.standby.start()
        pair.promote()
    pair.drop_standby()
    pair.add_standby()


def file_locked(site: Site) -> None:
    with closing(sqlite3.connect(site.db, timeout=60)) as other:
        other.execute("BEGIN IMMEDIATE")
        site.stay_down()


def backup_restored(site: Site) -> None:
    with site.losing(), closing(sqlite3.connect(site.db)) as live, closing(sqlite3.connect(":memory:")) as backup:
        live.backup(backup)
        time.sleep(2)
        backup.backup(live)


def _restart(servers: list[ForkedServer], meanwhile: Callable[[], None] = lambda: None) -> None:
    for server in servers:
        server.kill()
    meanwhile()
    for server in servers:
        server.start()


_ANYWHERE = (server_killed, rebuild_killed, clock_jumped, disk_filled)
FAULTS: dict[str, tuple[Callable[[Site], None], ...]] = {
    "sqlite": (*_ANYWHERE, both_servers_killed, file_locked, backup_restored),
    "postgresql": (
        *_ANYWHERE,
        database_crashed,
        database_frozen,
        black_hole,
        synchronous_standby_promoted,
        asynchronous_standby_promoted,
    ),
}
