"""Plays a chain, loading the game from its store for every decision, and writes down what happened."""

import inspect
from pathlib import Path

import msgspec

from kanly.domain.components.factions import FACTIONS
from kanly.domain.engine.events import Fact
from kanly.infra.store import Store
from tests.kit import Table

HERE = Path(__file__).parent


def golden(chain):
    return HERE / f"{chain.__name__}.txt"


def play(chain, folder):
    """The transcript, and the table as the store holds it at the end."""
    scene, answers = chain()
    store, game = Store(str(folder / f"{chain.__name__}.db")), scene.game()
    store.save(game)
    table = Table(store.load(game.id))
    text = [f"# {line}".rstrip() for line in inspect.getdoc(chain).splitlines()]
    text += ["#", "# Written by scripts/generate from chains.py.", ""]
    text += [*_standing(table), *_private(table).values()]

    for seat, prompt, values in answers:
        before = _private(table)
        decided = table.do(seat, prompt, **values).game
        facts = [event for event in decided.pending_steps[-1].body.events if isinstance(event, Fact)]
        store.save(decided)
        table = Table(store.load(game.id))
        assert table.game.state == decided.state

        words = [value if key == "action" else f"{key}={_plain(value)}" for key, value in values.items()]
        text += ["", " ".join([">", seat, prompt, *words])]
        text += [_row("" if index else "events", _fact(fact)) for index, fact in enumerate(filter(_is_seen, facts))]
        text += [*_standing(table), *(row for each, row in _private(table).items() if row != before[each])]
    return "\n".join(text) + "\n", table


def _row(label, text):
    return f"  {label:<14}{text}"


def _standing(table):
    stack = " > ".join(type(frame).__name__ for frame in table.p.stack[2:])
    return [_row("stack", stack), _row("waiting", ", ".join(" ".join(each) for each in table.asked))]


def _private(table):
    own = {seat: table.view(seat).me for seat in table.p.seats}
    return {seat: _row(seat, f"sees spice={me.spice} hand={_plain(me.hand)}") for seat, me in own.items()}


def _is_seen(fact):
    return fact.seen.public or fact.privy()


def _fact(fact):
    fields = {key: value for key, value in msgspec.to_builtins(fact).items() if key not in ("type", "rule")}
    line = f"{type(fact).__name__}({', '.join(f'{key}={_plain(value)}' for key, value in fields.items())})  {fact.rule}"
    if fact.seen.public and not fact.seen.hidden:
        return line
    privy = " and ".join(each for each in fact.privy() if each in FACTIONS) or "nobody"
    return f"{line}  [{', '.join(fact.seen.hidden) or 'all'} seen only by {privy}]"


def _plain(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_plain(each)}" for key, each in value.items() if each) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_plain, value)) + "]"
    return str(value)
