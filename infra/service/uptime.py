"""Time that counts on nobody's clock: when no move could be stored, and when the wall clock jumped.

Every server beats once a second. A gap between two beats, of any servers, is put on record as an outage. A wall clock
that jumps forward leaves just such a gap, and one that is set back leaves an outage that ends before it began.
"""

from __future__ import annotations

import logging
import time
from typing import NamedTuple

from kanly.infra.stamps import now_ms
from kanly.infra.store import Store
from kanly.infra.store.appending import rehearse
from kanly.infra.store.sql import Sql
from kanly.projections.clocks import Clock

log = logging.getLogger("kanly.uptime")

BEAT_MS = 1000
# A longer silence between two beats is an outage. So is a shorter one in which a write failed or a beat was held up.
SILENCE_MS = 3000
# A server reports a write that failed within this time, unless it is cut off while the others work.
REPORTED_WITHIN_MS = 10_000
_SINCE_THE_LAST_BEAT = 2**62

_OUTAGES = "CREATE TABLE kanly_outages (began BIGINT NOT NULL, ended BIGINT NOT NULL, number BIGINT PRIMARY KEY)"


class Outage(NamedTuple):
    began: int
    ended: int
    number: int = 0

    @property
    def set_back(self) -> int:
        return max(self.began - self.ended, 0)


class Uptime:
    def __init__(self, store: Store, silence_ms: int = SILENCE_MS) -> None:
        self._db, self._silence_ms = store.db, silence_ms
        self.outages: list[Outage] = []
        # The latest time up to which every outage is known.
        self.last_beat = 0
        # The database answers, but takes no steps.
        self.not_storing = False
        self._failures: list[int] = []
        with self._db.write(lock="schema") as tx:
            _make_tables(tx)

    def write_failed(self, since: int) -> None:
        """No clock runs from then until a step can be stored again."""
        self._failures.append(since)

    def beat(self) -> None:
        """For one thread at a time. Raises if the outage goes on."""
        failures = self._failures[:]
        try:
            stalled = self._beat(min(failures, default=None), recovered=False)
        except Exception:
            self.not_storing = False
            self._failures[: len(failures)] = [min(failures, default=_SINCE_THE_LAST_BEAT)]
            raise
        self.not_storing = stalled
        del self._failures[: len(failures)]
        if stalled:
            rehearse(self._db)
            self._beat(None, recovered=True)
            self.not_storing = False

    def is_due(self, now: int) -> bool:
        return not (self.is_sure(now) and 0 <= now - self.last_beat < BEAT_MS)

    def has_jumped(self, now: int) -> bool:
        return self.last_beat > 0 and abs(now - self.last_beat) > self._silence_ms

    def is_sure(self, now: int) -> bool:
        """False if an outage may be under way, or may have just ended and is not yet on record."""
        return abs(now - self.last_beat) <= self._silence_ms and not (self._failures or self.not_storing)

    def deadline(self, clock: Clock | None) -> int | None:
        if clock is None:
            return None
        now, outages = now_ms(), self.outages
        if self.last_beat and not self.is_sure(now):
            outages = [*outages, Outage(self.last_beat, now)]
        return clock.deadline(outages, _first_to_count(outages, clock.since, now))

    def _beat(self, failed: int | None, *, recovered: bool) -> bool:
        """Gives whether some server has failed to store a step, and none has yet seen that it can."""
        asked = time.monotonic()
        with self._db.write(lock="heartbeat") as tx:
            now, held_up = now_ms(), time.monotonic() - asked > self._silence_ms / 3000
            last, stalled = next(iter(tx.rows("SELECT at, stalled FROM kanly_heartbeat")), (now, False))
            outages = self._read_outages(tx)
            if failed is not None and not stalled:
                earliest = max(last - REPORTED_WITHIN_MS, outages[-1].ended if outages else 0)
                last, stalled = min(last, max(failed, earliest)), True
            if recovered or not stalled:
                if abs(now - last) > self._silence_ms or ((stalled or held_up) and now > last):
                    outages = [*outages, Outage(last, now, len(outages) + 1)]
                    tx.rows("INSERT INTO kanly_outages VALUES (?, ?, ?)", outages[-1])
                    what = "The clock was set back by" if now < last else "Clocks stood still for"
                    log.warning("%s %.1f seconds.", what, abs(now - last) / 1000)
                    last = now
                last, stalled = max(now, last), False
            tx.rows(
                "INSERT INTO kanly_heartbeat VALUES (1, ?, ?)"
                " ON CONFLICT (id) DO UPDATE SET at = excluded.at, stalled = excluded.stalled",
                [last, stalled],
            )
        self.outages, self.last_beat = outages, last if stalled else now
        return bool(stalled)

    def _read_outages(self, tx: Sql) -> list[Outage]:
        """The same list if there is none new. All are read again if the database has lost the last that we know."""
        sql = "SELECT began, ended, number FROM kanly_outages WHERE number >= ? ORDER BY number"
        known = self.outages
        latest = [Outage(*row) for row in tx.rows(sql, [len(known)])]
        if known and latest[:1] == known[-1:]:
            return known + latest[1:] if latest[1:] else known
        return [Outage(*row) for row in tx.rows(sql, [0])] if known else latest


def _first_to_count(outages: list[Outage], since: int, now: int) -> int:
    """A clock that was set back shows some times twice. The later is taken if it has come, which costs nobody time."""
    until, first = now, None
    for index in range(len(outages), 0, -1):
        outage = outages[index - 1]
        if outage.set_back:
            if outage.ended - SILENCE_MS <= since <= until + SILENCE_MS:
                return index
            first = index if first is None else first
            until = outage.began
    # A time that the clock has never shown came from another machine, and is taken as it is.
    return 0 if first is None or since <= until + SILENCE_MS else first


def _make_tables(tx: Sql) -> None:
    tx.rows("CREATE TABLE IF NOT EXISTS kanly_heartbeat (id BIGINT PRIMARY KEY, at BIGINT NOT NULL)")
    if "stalled" not in tx.columns("kanly_heartbeat"):
        tx.rows("ALTER TABLE kanly_heartbeat ADD COLUMN stalled BOOLEAN NOT NULL DEFAULT FALSE")
    if "number" not in (columns := tx.columns("kanly_outages")):
        earlier = tx.rows("SELECT began, ended FROM kanly_outages ORDER BY ended") if columns else []
        tx.rows("DROP TABLE IF EXISTS kanly_outages")
        tx.rows(_OUTAGES)
        tx.insert("kanly_outages", Outage._fields, [(*row, number) for number, row in enumerate(earlier, 1)])
