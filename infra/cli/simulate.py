"""`kanly simulate` and `kanly arena`: games between bots."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from kanly.infra.cli.common import (
    DEFAULT_DB,
    FINDING,
    AsJson,
    Cluster,
    Db,
    Jobs,
    Mistake,
    RuleSet,
    first_seed,
    open_store,
    print_json,
    progress,
)

if TYPE_CHECKING:
    from kanly.infra.simulation import Failure, Recipe, Tally

app = typer.Typer()

BOT_HELP = "random, easy, medium, hard, brutal, or your own as package.module:Class"

Seed = Annotated[
    str | None, typer.Option(metavar="S", help="The same seed gives the same play. By default, a new one.")
]
Factions = Annotated[
    str, typer.Option(metavar="A,B,C", help="Two to six faction ids, or `random` to draw a table for each game.")
]
Rules = Annotated[RuleSet, typer.Option(case_sensitive=False, help="Which rules.")]
TechTokens = Annotated[bool, typer.Option("--tech-tokens", help="Play with the tech tokens.")]
Decks = Annotated[
    str | None,
    typer.Option(
        metavar="BOX,BOX",
        help="Add these boxes' treachery cards: ixians_tleilaxu, choam_richese, ecaz_moritani; or `all`, `none`, "
        "`random`. By default none, but random with `--factions random`.",
    ),
]
Modules = Annotated[
    str, typer.Option(metavar="A,B", help="Optional modules, such as homeworlds; or `all`, `none`, `random`.")
]
HouseRules = Annotated[str, typer.Option(metavar="A,B", help="House rules by id; or `all`, `none`, `random`.")]


@app.command()
def simulate(
    games: Annotated[int, typer.Option(min=1, metavar="N", help="How many games.")] = 10,
    seed: Seed = None,
    factions: Factions = "random",
    players: Annotated[
        int | None, typer.Option(metavar="N", help="How many factions to draw. By default two to six, at random.")
    ] = None,
    rules: Rules = RuleSet.basic,
    tech_tokens: TechTokens = False,
    decks: Decks = None,
    modules: Modules = "none",
    house_rules: HouseRules = "none",
    bots: Annotated[str, typer.Option(metavar="BOT,...", help=f"{BOT_HELP}; several go round in order.")] = "easy",
    jobs: Jobs = None,
    cluster: Cluster = None,
    check: Annotated[bool, typer.Option("--check", help="Test the invariants after every step.")] = False,
    no_store: Annotated[bool, typer.Option("--no-store", help="Keep nothing.")] = False,
    db: Db = DEFAULT_DB,
    as_json: AsJson = False,
) -> None:
    """Play games between bots, and store them."""
    import time
    from contextlib import nullcontext

    from kanly.infra.parallel import Workers
    from kanly.infra.simulation import Failure, Recipe, Tally, play_all, seeds

    recipe = Recipe.read(
        factions=factions,
        players=players,
        decks=_decks(decks, factions),
        modules=modules,
        house_rules=house_rules,
        bots=bots,
        advanced=rules == RuleSet.advanced,
        tech_tokens=tech_tokens,
        check=check,
        watchers="anyone",
    )
    first = first_seed(seed)
    tally, failures, began = Tally(), [], time.perf_counter()
    with nullcontext() if no_store else open_store(db, create=True) as store, progress("Playing", games) as advance:
        for outcome in play_all(
            recipe, list(seeds(first, games)), Workers(jobs, cluster), store.save if store else None
        ):
            if isinstance(outcome, Failure):
                tally.games += 1
                failures.append({"seed": outcome.seed, "step": outcome.step, "problem": outcome.problem})
                _report(outcome, recipe, trace=games == 1)
            else:
                tally.merge(outcome)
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


@app.command()
def arena(
    bots: Annotated[list[str], typer.Argument(metavar="BOT BOT...", help=f"Two or more of {BOT_HELP}.")],
    games: Annotated[int, typer.Option(min=4, metavar="N", help="How many games each two bots play.")] = 100,
    seed: Seed = None,
    factions: Factions = "random",
    players: Annotated[int | None, typer.Option(metavar="N", help="How many factions to draw; by default six.")] = None,
    rules: Rules = RuleSet.basic,
    tech_tokens: TechTokens = False,
    decks: Decks = None,
    modules: Modules = "none",
    house_rules: HouseRules = "none",
    jobs: Jobs = None,
    cluster: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Match each two bots, and give their shares of the wins, with 95% intervals, and their ratings.

    Each deal is played twice, with the seats swapped, so that the luck of the deal cancels. Nothing is stored.
    """
    from kanly.infra.arena import contest
    from kanly.infra.cli.ink import columns
    from kanly.infra.parallel import Workers
    from kanly.infra.simulation import Failure, Recipe

    if games % 2:
        raise Mistake("--games must be even, as each deal is played twice.")
    recipe = Recipe.read(
        factions=factions,
        players=6 if players is None and _drawn(factions) else players,
        decks=_decks(decks, factions),
        modules=modules,
        house_rules=house_rules,
        advanced=rules == RuleSet.advanced,
        tech_tokens=tech_tokens,
    )
    names = [name for typed in bots for name in typed.split(",") if name.strip()]
    try:
        with progress("Playing", games * len(names) * (len(names) - 1) // 2) as advance:
            result = contest(names, recipe, games // 2, first_seed(seed), Workers(jobs, cluster), advance)
    except Failure as failure:
        print(f"kanly: {failure}", file=sys.stderr)
        raise typer.Exit(FINDING) from failure
    if as_json:
        print_json(result)
        return
    print(f"From seed {result.seed}:\n")
    matches = [(m.bot, m.against, m.games, f"{m.share:.1%}", f"{m.low:.1%} to {m.high:.1%}") for m in result.matches]
    columns(("Bot", "Against", "Games", "Share of wins", "95% interval"), matches, right=(2, 3))
    print()
    ratings = [(r.bot, r.games, f"{r.share:.1%}", f"{r.rating:.0f} ± {r.margin:.0f}") for r in result.bots]
    columns(("Bot", "Games", "Share of wins", "Rating"), ratings, right=(1, 2, 3))


def _drawn(factions: str) -> bool:
    return factions.strip().lower() == "random"


def _decks(typed: str | None, factions: str) -> str:
    return typed or ("random" if _drawn(factions) else "none")


def _report(failure: Failure, recipe: Recipe, trace: bool) -> None:
    import shlex
    import traceback

    if trace and failure.__cause__:
        traceback.print_exception(failure.__cause__)
    again = ["kanly", "simulate", "--games", "1", "--seed", failure.seed, *recipe.flags(), "--no-store"]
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
