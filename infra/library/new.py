"""`kanly.new`."""

from __future__ import annotations

from collections.abc import Iterable

from kanly.infra.library.game import Game, seed_text
from kanly.infra.library.seat import Seed
from kanly.infra.recipe import Recipe


def new(
    factions: Iterable[str] | None = None,
    *,
    players: int | None = None,
    advanced: bool = False,
    tech_tokens: bool = False,
    decks: Iterable[str] = (),
    modules: Iterable[str] = (),
    house_rules: Iterable[str] = (),
    turn_limit: int = 10,
    seed: Seed = None,
) -> Game:
    """A game at its first decision. Without `factions`, as many as `players` are drawn, or else six."""
    recipe = Recipe.read(
        factions="random" if factions is None else factions,
        players=6 if factions is None and players is None else players,
        decks=decks,
        modules=modules,
        house_rules=house_rules,
        advanced=advanced,
        tech_tokens=tech_tokens,
        turn_limit=turn_limit,
    )
    return Game(recipe.table(seed_text(seed)))
