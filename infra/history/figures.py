"""The numbers in the report. Games of people and games of bots are never pooled."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from kanly.infra.store import Store
from kanly.infra.store.sql import Row, Sql

Z = 1.96  # 95%
# Below this many games or uses, the report says that a figure is weak.
FEW = 30

CROWDS = {
    "people": "humans = players AND seeded = 0",
    "mixed": "humans > 0 AND humans < players AND seeded = 0",
    "bots": "(humans = 0 OR seeded = 1)",
}
PLAYED_OUT = "status = 'finished' AND staged = 0 AND fork = 0 AND victory <> 'judge'"
AMBASSADOR_GAINS = ("spice", "cards", "cards_seen", "forces", "leaders", "alliance")
TERROR_GAINS = ("spice", "cards", "cards_destroyed", "forces", "forces_killed", "leaders_killed")

# By title: what the chart shows, and its cases, each with a game_id, a label and whether it is a hit.
MODULE_SHARES = {
    "Leader Skills": (
        "The win rate of the factions that began with each skill.",
        "SELECT game_id, skill AS label, won AS hit FROM leader_skills JOIN seats USING (game_id, faction)"
        " WHERE phase = 'setup'",
    ),
    "Stronghold Cards": (
        "The share of the battles in its stronghold that the holder of each card won.",
        "SELECT c.game_id, stronghold AS label, s.won AS hit FROM stronghold_cards AS c"
        " JOIN battles AS b ON b.game_id = c.game_id AND b.territory = stronghold"
        " AND b.seq > c.seq AND b.turn <= coalesce(left_turn, b.turn)"
        " JOIN battle_sides AS s ON s.game_id = b.game_id AND s.seq = b.seq AND c.faction IN (s.faction, s.partner)",
    ),
    "Homeworlds": (
        "The share of its games in which each world was low at the end of some phase.",
        "SELECT game_id, world AS label, 1 - min(high) AS hit FROM phase_worlds GROUP BY game_id, world",
    ),
    "Nexus cards": (
        "The share of its draws that ended with each card being played.",
        "SELECT game_id, card AS label, CASE WHEN fate = 'played' THEN 1 ELSE 0 END AS hit FROM nexus_cards",
    ),
    "Discoveries": (
        "The share of the times that each token was placed in which somebody revealed it.",
        "SELECT game_id, token AS label, CASE WHEN revealed_by IS NULL THEN 0 ELSE 1 END AS hit FROM discoveries",
    ),
}


class Scope(NamedTuple):
    rules: str | None = None
    players: int | None = None

    def condition(self) -> str:
        rules = [f"advanced = {int(self.rules == 'advanced')}"] if self.rules else []
        return " AND ".join([PLAYED_OUT, *rules, *([f"players = {self.players:d}"] if self.players else [])])


class Estimate(NamedTuple):
    """A share or a mean of `n` cases, with its 95% interval."""

    label: str
    value: float
    low: float
    high: float
    n: int


class TokenUses(NamedTuple):
    token: str
    uses: int
    outcomes: dict[str, int]
    gains: dict[str, float]  # the mean of each, leaving out those that are 0


class Shares(NamedTuple):
    title: str
    meaning: str
    estimates: list[Estimate]


class Crowd(NamedTuple):
    """All the figures for one kind of table."""

    id: str
    games: int
    span: tuple[str, str]
    tables: list[Row]  # advanced, players, games
    bots: list[Row]  # level, seats
    seats_winning: float
    wins: list[Estimate]
    victories: list[Estimate]
    lengths: dict[int, int]
    prices: dict[int, int]
    cards: list[Estimate]
    battles: list[Estimate]
    ambassadors: list[TokenUses]
    terror: list[TokenUses]
    terror_on_advisors: int
    # Only those that these games have cases for.
    modules: list[Shares]


class Survey(NamedTuple):
    scope: Scope
    crowds: list[Crowd]
    stored: int
    # Whatever the scope.
    played_out: int

    @property
    def games(self) -> int:
        return sum(crowd.games for crowd in self.crowds)

    @property
    def filtered_out(self) -> str | None:
        """If there are games to chart and the scope has none of them, a sentence that says so."""
        if self.crowds or not self.played_out:
            return None
        given = " ".join(f"--{option} {value}" for option, value in self.scope._asdict().items() if value)
        return f"No finished game matches {given}. Without that there are {self.played_out:,} to chart."


def wilson(label: str, hits: int, n: int) -> Estimate:
    """Unlike the usual interval, Wilson's stays honest for few cases and for shares near 0 or 1."""
    share, pull = hits / n, Z * Z / n
    centre = (share + pull / 2) / (1 + pull)
    reach = Z * sqrt(share * (1 - share) / n + pull / (4 * n)) / (1 + pull)
    return Estimate(label, share, centre - reach if hits else 0.0, centre + reach if hits < n else 1.0, n)


def mean_price(label: str, n: int, total: int, squares: int) -> Estimate:
    """The normal interval is too narrow for few cases, so those get none."""
    mean = total / n
    reach = Z * sqrt(max(0.0, squares - n * mean * mean) / (n - 1) / n) if n >= FEW else 0.0
    return Estimate(label, mean, max(0.0, mean - reach), mean + reach, n)


def survey(store: Store, scope: Scope) -> Survey:
    with store.db.read() as sql:
        crowds = [_crowd(sql, name, f"{scope.condition()} AND {condition}") for name, condition in CROWDS.items()]
        stored, played_out = (sql.value(f"SELECT count(*) FROM games WHERE {only}") for only in ("1 = 1", PLAYED_OUT))
        return Survey(scope, [crowd for crowd in crowds if crowd], stored, played_out)


def _crowd(sql: Sql, name: str, condition: str) -> Crowd | None:
    # A seed that is simulated again gives the same game, which is no new evidence.
    chosen = f"SELECT min(game_id) FROM games WHERE {condition} GROUP BY commitment, factions, steps, winners"

    def select(columns: str, table: str, rest: str = "") -> list[Row]:
        return sql.rows(f"SELECT {columns} FROM {table} WHERE game_id IN ({chosen}) {rest}")

    def counts(column: str, table: str, only: str = "") -> list[Row]:
        return select(f"{column}, count(*)", table, f"{only} GROUP BY {column} ORDER BY {column}")

    ((games, first, last),) = select("count(*), min(finished_at), max(finished_at)", "games")
    if not games:
        return None
    wins = select("faction, sum(won), count(*)", "seats", "GROUP BY faction")
    sold = "AND price IS NOT NULL"
    cards = select("card, count(*), sum(price), sum(price * price)", "auctions", f"{sold} GROUP BY card")
    by_outcome = "GROUP BY token, outcome ORDER BY token"
    ambassador_sums = ", ".join(f"sum({gain})" for gain in AMBASSADOR_GAINS)
    terror_sums = ", ".join(f"sum({gain})" for gain in TERROR_GAINS[:-1]) + ", count(leader_killed)"
    return Crowd(
        id=name,
        games=games,
        span=(first[:10], last[:10]),
        tables=counts("advanced, players", "games"),
        bots=counts("bot", "seats", "AND bot IS NOT NULL"),
        seats_winning=sum(won for _, won, _ in wins) / sum(n for _, _, n in wins),
        wins=_ranked([wilson(*row) for row in wins]),
        victories=_shares(counts("victory", "games")),
        lengths=dict(counts("turns", "games")),
        prices=dict(counts("price", "auctions", sold)),
        cards=_ranked([mean_price(card, n, int(total), int(squares)) for card, n, total, squares in cards]),
        battles=_shares(counts("decided_by", "battles")),
        ambassadors=_tokens(
            select(f"token, outcome, count(*), {ambassador_sums}", "ambassador_uses", by_outcome), AMBASSADOR_GAINS
        ),
        terror=_tokens(select(f"token, outcome, count(*), {terror_sums}", "terror_uses", by_outcome), TERROR_GAINS),
        terror_on_advisors=select("count(*)", "terror_uses", "AND advisors = 1")[0][0],
        modules=[
            Shares(title, meaning, _ranked([wilson(label, int(hits), n) for label, hits, n in rows]))
            for title, (meaning, cases) in MODULE_SHARES.items()
            if (rows := select("label, sum(hit), count(*)", f"({cases}) AS cases", "GROUP BY label"))
        ],
    )


def _ranked(estimates: list[Estimate]) -> list[Estimate]:
    return sorted(estimates, key=lambda each: (-each.value, each.label))


def _shares(counts: list[Row]) -> list[Estimate]:
    total = sum(count for _, count in counts)
    return _ranked([wilson(label, count, total) for label, count in counts])


def _tokens(rows: list[Row], gains: Sequence[str]) -> list[TokenUses]:
    """Each row is a token, an outcome, a count, and the sum of each gain."""
    tokens = []
    for token in dict.fromkeys(row[0] for row in rows):
        own = [row for row in rows if row[0] == token]
        uses = sum(row[2] for row in own)
        means = {gain: float(sum(row[index] for row in own)) / uses for index, gain in enumerate(gains, 3)}
        tokens.append(TokenUses(token, uses, {row[1]: row[2] for row in own}, {g: m for g, m in means.items() if m}))
    return sorted(tokens, key=lambda each: -each.uses)
