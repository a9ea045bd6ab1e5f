"""What kind of game to play, as `kanly simulate`, `kanly arena` and `kanly.new` are told it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from random import Random
from typing import Any, TypeAlias

from kanly.domain.components.cards import EXTRA_DECKS
from kanly.domain.components.factions import FACTIONS
from kanly.domain.engine.modules import HOUSE_RULE, OPTION, modules_of_kind
from kanly.domain.game import Game
from kanly.domain.position import Rules
from kanly.domain.record import TableOptions
from kanly.infra.judging.lookup import BadInput, look_up
from kanly.infra.library.bots import checked_name
from kanly.infra.seating import seeded_game

TABLE_SIZES = range(2, 7)
RANDOM, NONE, ALL = "random", "none", "all"
# Names, or one text with commas between them.
Typed: TypeAlias = str | Iterable[str]


@dataclass(frozen=True)
class Recipe:
    """A list left as None is drawn for each game, and so is the number of players."""

    factions: tuple[str, ...] | None = None
    decks: tuple[str, ...] | None = None
    bots: tuple[str, ...] = ("easy",)
    advanced: bool = False
    tech_tokens: bool = False
    check: bool = False
    watchers: str = "nobody"
    players: int | None = None
    turn_limit: int = 10
    modules: tuple[str, ...] | None = ()
    house_rules: tuple[str, ...] | None = ()

    @classmethod
    def read(
        cls,
        *,
        factions: Typed = RANDOM,
        players: int | None = None,
        decks: Typed = (),
        bots: Typed = (),
        modules: Typed = (),
        house_rules: Typed = (),
        **rest: Any,
    ) -> Recipe:
        """From what a person typed. It raises BadInput."""
        table = None if _word(factions) == RANDOM else tuple(look_up("faction", f, FACTIONS) for f in _names(factions))
        if table is not None and (len(table) not in TABLE_SIZES or len(set(table)) != len(table)):
            raise BadInput("A table takes two to six different factions, or `random`.")
        if players is not None and players not in TABLE_SIZES:
            raise BadInput(f"A table takes two to six players, not {players}.")
        if table and players and players != len(table):
            raise BadInput(f"{len(table)} factions are named, for {players} players.")
        levels = tuple(map(checked_name, _names(bots)))
        if len(levels) > (seats := len(table) if table else players or TABLE_SIZES[-1]):
            raise BadInput(f"{len(levels)} bots are named, for a table of {seats}.")
        # One that is named at a Basic table is refused with its reason, as the table is made.
        advanced = _word(modules) != ALL or rest.get("advanced", False)
        rest["modules"] = _some("module", modules, modules_of_kind(OPTION, advanced))
        if unfit := sorted(set(rest["modules"] or ()) - set(modules_of_kind(OPTION, rest.get("advanced", False)))):
            raise BadInput(f"The module {unfit[0]!r} needs the Advanced game.")
        rest["house_rules"] = _some("house rule", house_rules, modules_of_kind(HOUSE_RULE))
        return cls(table, _some("box", decks, EXTRA_DECKS), levels, players=players, **rest)

    def under(self, advanced: bool) -> Recipe:
        """The same in the Basic or the Advanced game, less any module that it does not take."""
        fit = modules_of_kind(OPTION, advanced)
        return replace(self, advanced=advanced, modules=self.modules and tuple(m for m in self.modules if m in fit))

    def draw(self, seed: str) -> tuple[Sequence[str], TableOptions]:
        """The factions and the rules of this seed's game."""
        rng = Random(f"{seed}/table")
        factions = self.factions or rng.sample(sorted(FACTIONS), self.players or rng.choice(TABLE_SIZES))
        rules = Rules(
            self.advanced,
            _drawn(self.decks, EXTRA_DECKS, rng),
            self.tech_tokens,
            self.turn_limit,
            modules=tuple(sorted(_drawn(self.modules, modules_of_kind(OPTION, self.advanced), rng))),
            house_rules=tuple(sorted(_drawn(self.house_rules, modules_of_kind(HOUSE_RULE), rng))),
        )
        return factions, TableOptions(rules, watchers=self.watchers)

    def table(self, seed: str) -> Game:
        """A started game. The bots go round its factions in order; with none, every chair is a player's."""
        factions, options = self.draw(seed)
        return seeded_game(seed, dict(zip(factions, cycle(self.bots or [None]))), options)

    def flags(self) -> list[str]:
        """The same, as the options of `kanly simulate`."""
        return [
            *("--factions", _typed(self.factions), "--rules", "advanced" if self.advanced else "basic"),
            *("--decks", _typed(self.decks), "--bots", _typed(self.bots)),
            *(["--modules", _typed(self.modules)] if self.modules != () else []),
            *(["--house-rules", _typed(self.house_rules)] if self.house_rules != () else []),
            *(["--players", str(self.players)] if self.players else []),
            *["--tech-tokens"] * self.tech_tokens,
            *["--check"] * self.check,
        ]


def _word(typed: Typed) -> str | None:
    return typed.strip().lower() if isinstance(typed, str) else None


def _names(typed: Typed) -> list[str]:
    """A stray comma is forgiven."""
    return ([each for each in typed.split(",") if each.strip()] or [""]) if isinstance(typed, str) else list(typed)


def _some(what: str, typed: Typed, ids: Collection[str]) -> tuple[str, ...] | None:
    if (word := _word(typed)) == RANDOM:
        return None
    if word in (ALL, NONE):
        return tuple(ids) if word == ALL else ()
    return tuple(sorted({look_up(what, each, ids) for each in _names(typed)}))


def _drawn(chosen: tuple[str, ...] | None, ids: Collection[str], rng: Random) -> tuple[str, ...]:
    return tuple(each for each in ids if rng.random() < 0.5) if chosen is None else chosen


def _typed(names: tuple[str, ...] | None) -> str:
    return RANDOM if names is None else ",".join(names) or NONE
