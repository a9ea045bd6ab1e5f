"""When a decision's time is up (TABLE-6). The record knows of no outage, so a server passes those in."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct

from kanly.domain.record import RUNNING, WINDOW, OpenPrompt, QuietHours, Record

MINUTE_MS, DAY_MS = 60_000, 86_400_000
# When each began and ended. One that ends before it began is the wall clock being set back.
Outages = Sequence[tuple[int, ...]]


class Clock(Struct, frozen=True, omit_defaults=True):
    """Times are in milliseconds since 1970. After its `seconds` it runs on what `overtime` has left of the `bank`."""

    since: int
    seconds: int
    quiet: QuietHours | None = None
    bank: int = 0
    overtime: tuple[tuple[int, int], ...] = ()

    @property
    def runs_out(self) -> int:
        return self.deadline()

    def deadline(self, outages: Outages = (), first: int = 0) -> int:
        """The outages before the `first` were over when it started."""
        since = self._waking(self.since)
        deadline = since + self.seconds * 1000 + self.bank_left(outages)
        for outage in outages[first:]:
            began, ended = self._waking(outage[0]), self._waking(outage[1])
            if ended < began:
                since, deadline = since + ended - began, deadline + ended - began
            elif began < deadline and ended > since:
                deadline += ended - max(began, since)
        return self._on_the_wall(deadline)

    def bank_left(self, outages: Outages = ()) -> int:
        left = self.bank * 1000
        for since, until in self.overtime:
            stopped = sum(self._between(max(outage[0], since), min(outage[1], until)) for outage in outages)
            left -= max(self._between(since, until) - stopped - self.seconds * 1000, 0)
        return max(left, 0)

    def _between(self, since: int, until: int) -> int:
        return max(self._waking(until) - self._waking(since), 0)

    def _waking(self, time: int) -> int:
        """The time on a clock that stands still in quiet hours."""
        if self.quiet is None:
            return time
        days, since_morning = divmod(time - self.quiet.end * MINUTE_MS, DAY_MS)
        return days * _day(self.quiet) + min(since_morning, _day(self.quiet))

    def _on_the_wall(self, waking: int) -> int:
        if self.quiet is None:
            return waking
        days, since_morning = divmod(waking - 1, _day(self.quiet))
        return days * DAY_MS + since_morning + 1 + self.quiet.end * MINUTE_MS


def clock_of(record: Record, prompt: OpenPrompt) -> Clock | None:
    """No other seat's answer moves it. A bank serves only for what the table knows it waits for."""
    known = not prompt.window and prompt.faction in record.waiting.factions
    return _clock(record, prompt.window, prompt.at, prompt.faction if known else None)


def table_clock(record: Record) -> Clock | None:
    """The first to run out of the clocks that everyone knows of."""
    if record.status != RUNNING:
        return None
    clocks = [
        _clock(record, record.waiting.window, since, None if seat == WINDOW else seat)
        for seat, since in record.waiting_since().items()
    ]
    return min(filter(None, clocks), key=lambda clock: clock.runs_out, default=None)


def bank_of(record: Record, seat: str) -> Clock | None:
    """For its `bank_left`."""
    return _clock(record, False, record.now, seat) if record.options.bank_seconds else None


def _clock(record: Record, window: bool, since: int, banker: str | None) -> Clock | None:
    options = record.options
    seconds = options.window_clock if window else options.decision_seconds
    if seconds is None:
        called = record.called_at >= since
        return Clock(record.called_at, options.call_seconds, options.quiet_hours) if called else None
    if banker is None or banker in record.banks_spent:
        return Clock(since, seconds, options.quiet_hours)
    return Clock(since, seconds, options.quiet_hours, options.bank_seconds, record.overtime.get(banker, ()))


def _day(quiet: QuietHours) -> int:
    return (quiet.start - quiet.end) * MINUTE_MS % DAY_MS
