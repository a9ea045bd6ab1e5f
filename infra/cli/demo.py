"""`kanly demo`: play, store, replay, look through two seats' eyes, and audit."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from kanly.infra.cli.common import DEFAULT_DB, FINDING, AsJson, Db, first_seed, open_store, print_json, progress

if TYPE_CHECKING:
    from kanly.domain.game import Game
    from kanly.infra.judging.case import Case
    from kanly.projections.explain.chains import Chain

app = typer.Typer()

# Factions whose powers set each other off when somebody enters a stronghold.
TABLE = ("ecaz", "bene_gesserit", "fremen", "guild", "moritani", "harkonnen")
GAMES_TRIED = 8
DEEP_ENOUGH = 3


@app.command()
def demo(
    seed: Annotated[str | None, typer.Option(metavar="S", help="The same seed gives the same demo.")] = None,
    db: Db = DEFAULT_DB,
    as_json: AsJson = False,
) -> None:
    """Play and store a whole game, show an Ambassador chain and two seats' views of it, and audit the record."""
    from kanly.infra.cli import show
    from kanly.infra.cli.ink import heading, say
    from kanly.infra.judging.audits import audit_game
    from kanly.infra.judging.case import Case
    from kanly.projections.audit import SOUND

    seed = first_seed(seed)
    with open_store(db, create=True) as store:
        game, chain = _play(seed)
        store.save(game)
        case, report = Case(store, game.id), audit_game(store, game.id)
    if as_json:
        print_json({"game": game.id, "seed": seed, "steps": game.version, "chain": chain.lines, "audit": report})
    else:
        _introduce(case, seed, db)
        heading("2. An Ambassador chain from that game")
        say("Each interruption is a frame on one stack. The margin numbers the steps; each event cites its rule.\n")
        show.tree(chain.lines, numbered=True)
        heading(f"3. The middle of that chain, replayed to step {chain.deepest}, as two seats saw it")
        _two_views(case.after(chain.deepest))
        heading("4. The audit of the stored game")
        show.verdict(report)
        _suggest(case, chain, db)
    if report.verdict != SOUND:
        raise typer.Exit(FINDING)


def _play(seed: str) -> tuple[Game, Chain]:
    """Bots do as they please, so a few games are played, and the one with the deepest chain is kept."""
    from kanly.infra.simulation import Recipe, play, seeds
    from kanly.projections.explain.chains import ambassador_chains

    plan = Recipe(TABLE, decks=("ecaz_moritani",), advanced=True, watchers="anyone")
    found: list[tuple[Game, Chain]] = []
    with progress("Bots are playing", None) as advance:
        for tried, each in enumerate(seeds(seed, 100 * GAMES_TRIED), 1):
            game = play(plan, each)
            found += [(game, chain) for chain in ambassador_chains(game.pending_steps)]
            advance(1)
            if found and (tried >= GAMES_TRIED or max(chain.rank() for _, chain in found) >= (True, DEEP_ENOUGH)):
                break
    return max(found, key=lambda pair: pair[1].rank())


def _introduce(case: Case, seed: str, db: str) -> None:
    from kanly.infra.cli.ink import bold, say
    from kanly.infra.cli.show import seats

    p, events = case.now.position, sum(len(step.body.events) for step in case.steps)
    assert p.victory is not None
    say(bold("1. A whole game of Dune, Advanced rules, played by six bots"))
    say(f"{seats(p.seats)} sat down (seed {seed}).")
    say(f"{seats(p.victory.winners)} won on turn {p.turn} ({p.victory.by.replace('_', ' ')}).")
    where = "PostgreSQL" if "://" in db else db
    say(f"Its {len(case.steps):,} steps and their {events:,} events are in {where}, as game {case.id}.")


def _two_views(game: Game) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from kanly.domain.components.names import name
    from kanly.infra.cli.show_view import shield
    from kanly.projections.explain.step import offered
    from kanly.projections.seat.views import options_of, seat_view

    asked = [prompt.faction for prompt in game.awaited()]
    entrants = [getattr(frame, "entrant") for frame in game.position.stack if hasattr(frame, "entrant")]  # noqa: B009
    table, cells = Table(box=box.ROUNDED), []
    for seat in list(dict.fromkeys([*asked[:1], *entrants, *game.position.seats]))[:2]:
        view = seat_view(game, seat)
        assert view.me is not None
        rows = [row for row in shield(view.me) if row[0] != "Standing orders"]
        for prompt in view.prompts:
            if prompt.blocking and (field := options_of(game, view)[prompt.id].next):
                rows += [("Asked", prompt.text), (field.label, offered(field, seat))]
        if seat not in asked:
            rows.append(("Waiting for", ", ".join(map(name, view.waiting_for)) or "a response window"))
        table.add_column(name(seat), ratio=1)
        cells.append(Text("\n").join(Text.assemble((f"{label}: ", "dim"), value) for label, value in rows))
    table.add_row(*cells)
    table.expand = True
    Console(width=min(Console().width, 110)).print(table)


def _suggest(case: Case, chain: Chain, db: str) -> None:
    import shlex

    from kanly.infra.cli.ink import columns, heading, say

    game, rule = str(case.id)[:8], next(line.rule for line in chain.lines if line.type == "ambassador_triggered")
    where = "" if db == DEFAULT_DB else " --db URL" if "://" in db else f" --db {shlex.quote(db)}"
    heading("What to try next")
    suggestions = [
        (f"kanly explain {game} {chain.deepest}{where}", "why that step went as it did"),
        (f"kanly view {game} --seat ecaz --at {chain.deepest}{where}", "the whole table, as Ecaz saw it"),
        (f"kanly log {game} --type ambassador_triggered{where}", "every Ambassador of the game"),
        (f"kanly trace {game} --card karama{where}", "who held each Karama, and who knew"),
        (f"kanly rule {rule}", "the rule behind an event"),
        (f"kanly simulate --games 20{where}", "more games, to ask questions of with `kanly query`"),
        (f"kanly serve{where}", "play in a browser"),
    ]
    columns((), suggestions, indent="  ")
    say(f"While that serves, watch this chain at http://127.0.0.1:8000/#/replay/{case.id}/{chain.deepest}")
