"""`kanly simulate`: games between bots."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from kanly.infra.cli.common import (
    DEFAULT_DB,
    FINDING,
    AsJson,
    Db,
    Mistake,
    RuleSet,
    choose_several,
    first_seed,
    open_store,
    print_json,
    progress,
)

if TYPE_CHECKING:
    from kanly.infra.simulation import Failure, Recipe, Tally

app = typer.Typer()

RANDOM, NONE, ALL = "random", "none", "all"


@app.command()
def simulate(
    games: Annotated[int, typer.Option(min=1, metavar="N", help="How many games.")] = 10,
    seed: Annotated[
        str | None, typer.Option(metavar="S", help="The same seed gives the same play. By default, a new one.")
    ] = None,
    factions: Annotated[
        str, typer.Option(metavar="A,B,C", help="Two to six faction ids, or `random` to draw a table for each game.")
    ] = RANDOM,
    rules: Annotated[RuleSet, typer.Option(case_sensitive=False, help="Which rules.")] = RuleSet.basic,
    tech_tokens: Annotated[bool, typer.Option("--tech-tokens", help="Play with the tech tokens.")] = False,
    decks: Annotated[
        str | None,
        typer.Option(
            metavar="BOX,BOX",
            help="Add these boxes' treachery cards: ixians_tleilaxu, choam_richese, ecaz_moritani; or `all`, `none`, "
            "`random`. By default none, but random with `--factions random`.",
        ),
    ] = None,
    bots: Annotated[
        str, typer.Option(metavar="LEVEL,...", help="random, easy, medium, hard or brutal; several go round in order.")
    ] = "easy",
    check: Annotated[bool, typer.Option("--check", help="Test the invariants after every step.")] = False,
    no_store: Annotated[bool, typer.Option("--no-store", help="Keep nothing.")] = False,
    db: Db = DEFAULT_DB,
    as_json: AsJson = False,
) -> None:
    """Play games between bots, and store them."""
    import time
    from contextlib import nullcontext

    from kanly.infra.simulation import Failure, Tally, play, seeds

    recipe = _recipe(factions, decks, bots, rules == RuleSet.advanced, tech_tokens, check)
    first = first_seed(seed)
    tally, failures, began = Tally(), [], time.perf_counter()
    with nullcontext() if no_store else open_store(db, create=True) as store, progress("Playing", games) as advance:
        for each in seeds(first, games):
            try:
                game = play(recipe, each)
            except Failure as failure:
                tally.games += 1
                failures.append({"seed": each, "step": failure.step, "problem": failure.problem})
                _report(failure, recipe, trace=games == 1)
            else:
                tally.add(game)
                if store:
                    store.save(game)
            advance(1)
    seconds = time.perf_counter() - began
    if as_json:
        wins = {faction: tally.wins[faction] for faction in sorted(tally.played)}
        counts = {name: dict(sorted(getattr(tally, name).items())) for name in ("played", "victories", "events")}
        totals = {"games": tally.games, "finished": tally.finished, "commands": tally.commands}
        print_json(totals | {"seconds": round(seconds, 3), "seed": first, "wins": wins, "failures": failures} | counts)
    else:
        _summarise(tally, seconds, first, check and not failures)
    if failures:
        raise typer.Exit(FINDING)


def _recipe(factions: str, decks: str | None, bots: str, advanced: bool, tech_tokens: bool, check: bool) -> Recipe:
    from kanly.domain.components.cards import EXTRA_DECKS
    from kanly.domain.components.factions import FACTIONS
    from kanly.infra.bots import LEVELS
    from kanly.infra.simulation import TABLE_SIZES, Recipe

    table = None if factions.lower() == RANDOM else choose_several("faction", factions, FACTIONS)
    if table and (len(table) not in TABLE_SIZES or len(set(table)) != len(table)):
        raise Mistake("--factions takes two to six different factions, or `random`.")
    levels = choose_several("bot level", bots, LEVELS)
    if len(levels) > (seats := len(table) if table else TABLE_SIZES[-1]):
        raise Mistake(f"--bots names {len(levels)} levels, for a table of {seats}.")
    decks = (decks or (NONE if table else RANDOM)).lower()
    named = {RANDOM: None, NONE: (), ALL: EXTRA_DECKS}
    boxes = named[decks] if decks in named else tuple(sorted(set(choose_several("box", decks, EXTRA_DECKS))))
    return Recipe(table, boxes, levels, advanced, tech_tokens, check, watchers="anyone")


def _report(failure: Failure, recipe: Recipe, trace: bool) -> None:
    import shlex
    import traceback

    if trace and failure.__cause__:
        traceback.print_exception(failure.__cause__)
    again = [
        *("kanly", "simulate", "--games", "1", "--seed", failure.seed),
        *("--factions", ",".join(recipe.factions or [RANDOM]), "--rules", "advanced" if recipe.advanced else "basic"),
        *(
            "--decks",
            RANDOM if recipe.decks is None else ",".join(recipe.decks) or NONE,
            "--bots",
            ",".join(recipe.bots),
        ),
        *["--tech-tokens"] * recipe.tech_tokens,
        *["--check"] * recipe.check,
        "--no-store",
    ]
    print(f"{failure}\n  To see it again: {shlex.join(again)}", file=sys.stderr)


def _summarise(tally: Tally, seconds: float, seed: str, checked: bool) -> None:
    from kanly.domain.components.names import name
    from kanly.infra.cli.ink import columns, counted

    print(
        f"{tally.finished} of {counted(tally.games, 'game')} finished, from seed {seed}: "
        f"{counted(tally.commands, 'command')} in {seconds:.1f} s."
    )
    if checked:
        print("Every invariant held after every step, and every replay equals its live game.")
    ranked = sorted(tally.played, key=lambda faction: (-tally.wins[faction] / tally.played[faction], faction))
    rows = [(name(f), tally.played[f], tally.wins[f], f"{tally.wins[f] / tally.played[f]:.0%}") for f in ranked]
    if rows:
        print()
        columns(("Faction", "Games", "Wins", "Share"), rows, right=(1, 2, 3))
        print("\nWon by " + ", ".join(f"{by.replace('_', ' ')} {n}" for by, n in tally.victories.most_common()) + ".")
