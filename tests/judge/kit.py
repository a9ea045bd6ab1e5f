"""Games to dispute, forgeries of them, and the command line."""

import json
from functools import cache

from typer.testing import CliRunner

from kanly.domain.game import Game
from kanly.domain.steps import Step, canonical, link_of
from kanly.infra.cli import app
from kanly.infra.simulation import Recipe, play
from kanly.infra.store import Store

# Between them, all twelve factions.
TABLES = (
    ("atreides", "harkonnen", "ixians", "richese", "ecaz", "moritani"),
    ("bene_gesserit", "emperor", "fremen", "guild", "tleilaxu", "choam"),
)
ALL_DECKS = ("choam_richese", "ecaz_moritani", "ixians_tleilaxu")


@cache
def played(seed="small", factions=("ecaz", "fremen", "harkonnen"), bots="random"):
    """The steps of a finished game."""
    plan = Recipe(factions, ALL_DECKS, (bots,), advanced=True, tech_tokens=True)
    return tuple(play(plan, seed).pending_steps)


def replayed(steps):
    return Game.replay(None, steps)


def stored(db, steps):
    with Store(db) as store:
        store.save(*steps)
    return str(steps[0].originator_id)


def claims(steps):
    return [(step.link, step.written) for step in steps]


def rechained(steps, forge):
    """What an operator, who has the secret, can do: `forge` changes each body as a dict, and the links are redone."""
    secret, link, forged = bytes.fromhex(steps[0].body.events[0].secret), "", []
    for step in steps:
        body = json.loads(step.written)
        forge(body)
        written = canonical(body)
        link = link_of(secret, link, written)
        forged.append(Step.read(step.originator_id, body["number"], link, written))
    return forged


def first_with(steps, type):
    return next(step.body.number for step in steps if any(e.type_name() == type for e in step.body.events))


def kanly(*args, status=0, **options):
    result = CliRunner().invoke(app, [str(arg) for arg in args], catch_exceptions=False, **options)
    assert result.exit_code == status, result.output
    return result


def report(*args, status=0):
    return json.loads(kanly(*args, "--json", status=status).stdout)


def mistake(*args):
    """The one line that a user's mistake gets."""
    result = kanly(*args, status=2)
    assert result.stderr.startswith("kanly: ")
    assert result.stderr.count("\n") == 1
    return result.stderr
