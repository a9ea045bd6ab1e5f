import os
import shlex

import pytest

from kanly.domain.engine.prompts import Prompt
from kanly.domain.rules.phases.turn import TurnBegan
from kanly.domain.rules.pieces.cards import CardDealt
from kanly.domain.steps import Step
from kanly.infra.simulation import Recipe, seeds
from tests.judge.kit import kanly, report

FUZZ = ("simulate", "--factions", "random", "--bots", "random", "--check", "--no-store")


@pytest.mark.parametrize("rules", [("--rules", "basic"), ("--rules", "advanced", "--tech-tokens")])
def test_random_games_keep_every_invariant(rules):
    result = report(*FUZZ, *rules, "--games", 10, "--seed", 2)
    assert (result["games"], result["finished"], result["events"]["game_finished"]) == (10, 10, 10)
    assert result["commands"] > 0 < sum(result["wins"].values())
    assert os.listdir() == []


def test_the_same_seed_gives_the_same_play_under_new_ids(db):
    run = ("simulate", "--games", 2, "--seed", 5, "--factions", "ecaz,Bene Gesserit", "--bots", "easy,random")
    first, second = (report(*run, "--db", db) | {"seconds": 0} for _ in range(2))
    assert first == second
    games = report("games", "--db", db)
    assert len({game["id"] for game in games}) == 4
    assert sum(game["steps"] for game in games) == 2 * first["commands"]
    chairs = report("view", games[0]["id"], "--db", db)["chairs"]
    assert [(chair["faction"], chair["bot"]) for chair in chairs] == [("ecaz", "easy"), ("bene_gesserit", "random")]


def test_random_tables_come_in_every_size_with_every_faction_and_mix_of_decks():
    positions = [Recipe().table(seed).position for seed in seeds("1", 60)]
    assert {len(p.seats) for p in positions} == {2, 3, 4, 5, 6}
    assert len({seat for p in positions for seat in p.seats}) == 12
    assert len({p.rules.decks for p in positions}) == 8


def mint_spice(monkeypatch):
    def apply(event, p, honest=TurnBegan.apply):
        honest(event, p)
        p.factions[p.seats[0]].spice += 1

    monkeypatch.setattr(TurnBegan, "apply", apply)


def lose_a_card(monkeypatch):
    monkeypatch.setattr(CardDealt, "apply", lambda event, p: p.piles["deck"].pop())


def offer_too_much(monkeypatch):
    monkeypatch.setattr(Prompt, "fill", lambda *args, honest=Prompt.fill: honest(*args) | {"bribe_the_judge": 1})


def forget_an_event(monkeypatch):
    def from_line(game, number, line, honest=Step.from_line):
        step = honest(game, number, line)
        step.body.events[:] = [event for event in step.body.events if event.type_name() != "game_finished"]
        return step

    monkeypatch.setattr(Step, "from_line", from_line)


@pytest.mark.parametrize(
    ("plant", "problem"),
    [
        (mint_spice, "spice moved without a transfer"),
        (lose_a_card, "cards are lost"),
        (offer_too_much, "a bot's answer was refused"),
        (forget_an_event, "replay"),
    ],
)
def test_a_planted_fault_is_found_with_the_command_that_repeats_it(monkeypatch, plant, problem):
    plant(monkeypatch)
    run = (*FUZZ[:2], "atreides,fremen", *FUZZ[3:], "--games", 2, "--seed", 9)
    failure = report(*run, status=1)["failures"][-1]
    assert problem in failure["problem"]
    again = shlex.split(kanly(*run, status=1).stderr.rpartition("To see it again: kanly ")[2])
    assert report(*again, status=1)["failures"] == [failure]
