"""Every analyst table, and the tallies that fill them: the base game's, and those that modules declare."""

import kanly.projections.modules  # noqa: F401 (declares the modules' tallies)
from kanly.projections.declare import TALLIES, Declared
from kanly.projections.history.battles import Battles
from kanly.projections.history.board import Arrivals, Control
from kanly.projections.history.cards import CardLives
from kanly.projections.history.economy import Auctions, Ledger
from kanly.projections.history.phases import Phases
from kanly.projections.history.powers import AdvantageUses
from kanly.projections.history.rows import CommandRow, EventRow, GameRow, SeatRow
from kanly.projections.history.schema import AnalystTable, Row
from kanly.projections.history.tally import Tally

_BASE_GAME: tuple[type[Tally], ...] = (Battles, Auctions, CardLives, Arrivals, AdvantageUses, Ledger, Control, Phases)
EVERY_TALLY = (*_BASE_GAME, *(tally for _, tally in sorted(TALLIES.items())))

_WHOLE_GAME: tuple[type[Row], ...] = (GameRow, SeatRow, CommandRow, EventRow)
TABLES = Declared[AnalystTable]("analyst table")
for _row in (*_WHOLE_GAME, *(row for tally in EVERY_TALLY for row in tally.rows)):
    TABLES.add(**{_row.table: AnalystTable.of(_row)})
