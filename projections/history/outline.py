"""The rows of `games` and `seats`."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import lru_cache

from kanly.domain.components.forces import together
from kanly.domain.components.ids import FactionId
from kanly.domain.engine.events import Event
from kanly.domain.position import Position
from kanly.domain.record import LOBBY, State
from kanly.domain.table.events import ChairHandedOver, GameRewound, GameStarted, PositionSet
from kanly.domain.table.procedure_events import SubstituteSeated
from kanly.projections.history.rows import GameRow, SeatRow
from kanly.projections.history.schema import Time, flag

_FRACTIONS = [f".{ms:03}Z" for ms in range(1000)]


def iso(ms: int) -> Time:
    return Time(_second(ms // 1000) + _FRACTIONS[ms % 1000])


@lru_cache(maxsize=16)
def _second(seconds: int) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%S")


class Outline:
    """What the final state forgets: when play began, who ever stood in, and the rewinds. No rewind undoes these."""

    NOTED = frozenset({GameStarted, PositionSet, ChairHandedOver, SubstituteSeated, GameRewound})

    def __init__(self, game_id: str, state: State) -> None:
        self.game_id, self.state = game_id, state
        self.started_at: Time | None = None
        self.rewinds = 0
        self.bots: dict[int, str] = {}
        self.people: set[int] = set()
        self.substituted: set[str] = set()

    def note(self, event: Event) -> None:
        """Call before the event is kept."""
        record = self.state.record
        if isinstance(event, GameRewound):
            self.rewinds += 1
        elif isinstance(event, SubstituteSeated):
            self.substituted.add(event.faction)
        elif isinstance(event, ChairHandedOver):
            if event.bot and record.status != LOBBY:
                self.bots[event.chair] = event.bot
        else:
            self.started_at = iso(record.now)
            self.bots = self._bots_now()
            self.people = record.chairs.keys() - self.bots.keys()

    def public_row(self) -> GameRow:
        """Only what the whole table knows, so it is safe while the game runs."""
        record = self.state.record
        options, rules = record.options, record.options.rules
        parent, step = record.forked_from or (None, None)
        return GameRow(
            game_id=self.game_id,
            status=record.status,
            created_at=iso(record.created_at),
            started_at=self.started_at,
            advanced=flag(rules.advanced),
            tech_tokens=flag(rules.tech_tokens),
            decks=",".join(sorted(rules.decks)),
            turn_limit=rules.turn_limit,
            strict_windows=flag(rules.strict_windows),
            decision_seconds=options.decision_seconds,
            window_seconds=options.window_clock,
            players=len(record.chairs),
            humans=len(record.chairs) - len(self.bots | self._bots_now()),
            factions=",".join(sorted(chair.faction for chair in record.chairs.values() if chair.faction)),
            commitment=record.commitment,
            seeded=flag("seeded" in record.marks),
            staged=flag("staged" in record.marks),
            fork=flag(parent),
            forked_from=parent,
            forked_at_step=step,
            rewinds=self.rewinds,
            standard=flag(False),
            modules=",".join(sorted(rules.modules)),
            house_rules=",".join(sorted(rules.house_rules)),
        )

    def final_row(self, steps: int, digests: str) -> GameRow:
        row, p = self.public_row(), self.state.position
        assert p.victory is not None, "a finished game has a result"
        row.standard = flag(not (row.seeded or row.staged or row.fork or p.victory.by == "judge"))
        row.finished_at, row.steps, row.turns = iso(self.state.record.now), steps, p.turn
        row.winners, row.victory, row.rules_digests = ",".join(sorted(p.victory.winners)), p.victory.by, digests
        return row

    def seat_rows(self) -> Iterator[SeatRow]:
        p: Position = self.state.position
        for number, chair in self.state.record.chairs.items():
            faction = FactionId(chair.faction or "")
            state = p.factions[faction]
            yield SeatRow(
                game_id=self.game_id,
                faction=faction,
                chair=number,
                circle=state.circle,
                human=flag(number not in self.bots),
                bot=self.bots.get(number),
                handed_to_bot=flag(number in self.bots and number in self.people),
                won=flag(p.victory and faction in p.victory.winners),
                ally=state.ally,
                final_spice=state.spice,
                final_forces=sum(together(group).total for group in state.forces.values()),
                final_tech_tokens=list(p.tech_tokens.values()).count(faction),
                substituted=flag(faction in self.substituted),
            )

    def _bots_now(self) -> dict[int, str]:
        return {number: chair.bot for number, chair in self.state.record.chairs.items() if chair.bot}
