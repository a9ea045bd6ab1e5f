import os
import subprocess
import sys
from collections import Counter
from itertools import cycle, pairwise
from pathlib import Path

import pytest

from kanly.domain.commands import BOT
from kanly.domain.components.cards import EXTRA_DECKS
from kanly.domain.components.factions import FACTIONS
from kanly.domain.engine.modules import OPTION, modules_of_kind
from kanly.domain.invariants import violations
from kanly.domain.position import Rules
from kanly.domain.record import TableOptions
from kanly.domain.steps import canonical
from kanly.infra.bots import LEVELS
from kanly.infra.seating import BotSeats, play_out, seeded_game
from kanly.infra.stamps import stamp
from tests.bots.kit import THINKING
from tests.bots.ladder import pair_of_games

HALVES = sorted(FACTIONS)[::2], sorted(FACTIONS)[1::2]


def table_of(seed, factions, levels, **rules):
    return seeded_game(seed, dict(zip(factions, cycle(levels))), TableOptions(Rules(**rules)))


def commands(seed, **rules):
    game = table_of(seed, HALVES[0], THINKING, **rules)
    return [step.body.command for step in play_out(game, seed)]


@pytest.mark.parametrize("advanced", [False, True])
@pytest.mark.parametrize("level", THINKING)
def test_each_level_plays_all_twelve_factions_to_a_win(level, advanced):
    for factions in HALVES:
        game = table_of(level, factions, [level], advanced=advanced, decks=EXTRA_DECKS, tech_tokens=True, turn_limit=4)
        steps = list(play_out(game, level))
        assert game.position.victory.winners
        assert violations(game.position) == []
        assert any(event.type_name() == "battle_decided" for step in steps for event in step.body.events)


@pytest.mark.parametrize("seats", [2, 3, 5])
def test_bots_cope_with_erratic_company_at_a_strict_table_and_give_no_orders(seats):
    factions = HALVES[seats % 2][-seats:]
    levels = ["brutal", "random", "hard", "random", "easy"]
    game = table_of("strict", factions, levels, advanced=True, strict_windows=True, turn_limit=4)
    assert not any(step.body.command.prompt.startswith("set_order") for step in list(play_out(game, "strict")))
    assert game.position.victory.winners


def test_easy_games_have_battles_alliances_ambassadors_and_terror():
    seen = Counter()
    for seed in "abcd":
        game = table_of(seed, ["ecaz", "moritani", "atreides", "guild", "emperor", "fremen"], ["easy"])
        seen.update(event.type_name() for step in play_out(game, seed) for event in step.body.events)
        seen[game.position.victory.by] += 1
    wanted = {"battle_decided", "alliance_formed", "ambassador_triggered", "terror_revealed", "strongholds"}
    assert wanted <= seen.keys()


def test_easy_trounces_random():
    assert sum(pair_of_games(seed, "easy", "random") for seed in range(4)) >= 3


def test_each_level_has_every_skill_of_the_one_below_and_more():
    for lower, upper in pairwise(LEVELS[level].skills for level in THINKING):
        assert lower in upper
        assert lower != upper


def test_bots_made_afresh_play_on_as_the_old_ones_would_have():
    rules = {"advanced": True, "turn_limit": 4}
    game, played = table_of("restart", HALVES[0], THINKING, **rules), []
    while not game.position.victory:
        if len(played) % 23 == 0:
            bots = BotSeats(game, lambda after: game.pending_steps[after:], "restart")
        played.append(game.execute(bots.next_command(), stamp(BOT)).body.command)
    assert played == commands("restart", **rules)


def test_choosing_as_the_form_runs_writes_the_step_that_a_filled_answer_does():
    rules = {"advanced": True, "turn_limit": 4, "decks": EXTRA_DECKS, "modules": tuple(modules_of_kind(OPTION))}
    filled, chosen = (table_of("choosing", HALVES[1], ["random"], **rules) for _ in range(2))
    bots = BotSeats(filled, lambda after: filled.pending_steps[after:], "choosing")
    for step in play_out(chosen, "choosing"):
        body = filled.execute(bots.next_command(), stamp(BOT)).body
        assert canonical([body.command, body.events]) == canonical([step.body.command, step.body.events])
    assert filled.position.victory


def test_play_does_not_depend_on_the_hash_seed():
    script = f"from {__name__} import commands; print(commands('hash', advanced=True, turn_limit=3))"
    env, root = os.environ | {"PYTHONHASHSEED": "4711"}, Path(__file__).parents[2]
    run = subprocess.run([sys.executable, "-c", script], env=env, cwd=root, capture_output=True, text=True)
    assert run.stdout.strip() == str(commands("hash", advanced=True, turn_limit=3)), run.stderr
