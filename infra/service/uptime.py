"""When no server was up. That time does not count on anybody's clock."""

from __future__ import annotations

from kanly.infra.store import Store
from kanly.projections.directory import Clock

BEAT_MS = 1000
# A longer silence between two beats, of any servers, is an outage.
SILENCE_MS = 3000


class Uptime:
    def __init__(self, store: Store, silence_ms: int = SILENCE_MS) -> None:
        self._db, self._silence_ms = store.db, silence_ms
        self._outages: list[tuple[int, int]] = []
        self.last_beat = 0
        with self._db.write(lock="schema") as tx:
            tx.rows("CREATE TABLE IF NOT EXISTS kanly_heartbeat (id BIGINT PRIMARY KEY, at BIGINT NOT NULL)")
            tx.rows("CREATE TABLE IF NOT EXISTS kanly_outages (began BIGINT NOT NULL, ended BIGINT PRIMARY KEY)")

    def beat(self, now: int) -> None:
        with self._db.write(lock="heartbeat") as tx:
            last = tx.value("SELECT at FROM kanly_heartbeat")
            if last is not None and now - last > self._silence_ms:
                tx.rows("INSERT INTO kanly_outages VALUES (?, ?) ON CONFLICT DO NOTHING", [last, now])
            tx.rows(
                "INSERT INTO kanly_heartbeat VALUES (1, ?) ON CONFLICT (id) DO UPDATE SET at = excluded.at",
                [max(now, last or 0)],
            )
            known = self._outages[-1][1] if self._outages else 0
            recent = tx.rows("SELECT began, ended FROM kanly_outages WHERE ended > ? ORDER BY ended", [known])
        self._outages = self._outages + recent
        self.last_beat = now

    def is_sure(self, now: int) -> bool:
        """False if an outage may have just ended and is not yet on record."""
        return now - self.last_beat <= self._silence_ms

    def deadline(self, clock: Clock | None) -> int | None:
        if clock is None:
            return None
        deadline = clock.runs_out
        for began, ended in self._outages:
            if began < deadline and ended > clock.since:
                deadline += ended - max(began, clock.since)
        return deadline
