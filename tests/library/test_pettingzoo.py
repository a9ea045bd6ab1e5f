import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import kanly
from kanly.infra.library.questions import numbered

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
TABLES = [
    {"factions": ["guild", "fremen"]},
    {"factions": ["ecaz", "moritani", "ixians", "tleilaxu", "choam", "richese"], "advanced": True, "decks": "all"},
    {"advanced": True, "tech_tokens": True, "modules": "all", "house_rules": "all"},
]


@pytest.mark.parametrize("table", TABLES)
def test_pettingzoos_own_tests_pass(table):
    api_test(kanly.pettingzoo.env(**table, turn_limit=1), num_cycles=60)
    seed_test(lambda: kanly.pettingzoo.env(**table, turn_limit=1), num_cycles=20)


def test_winners_get_one_and_the_others_lose_one():
    env, final = kanly.pettingzoo.env(["guild", "emperor"], turn_limit=1), {}
    env.reset(seed=1)
    for agent in env.agent_iter():
        _, final[agent], terminated, _, info = env.last()
        env.step(None if terminated else next(iter(info["choices"])))
    assert final == {"guild": 1, "emperor": -1}


def test_an_observation_holds_the_seats_view_and_only_its_own_question():
    env = kanly.pettingzoo.env(["atreides", "harkonnen"])
    env.reset(seed=1)
    while env.unwrapped.game.phase != "bidding":
        env.step(next(iter(env.infos[env.agent_selection]["choices"])))
    for agent in env.agents:
        seen, view = env.observe(agent), env.unwrapped.game.seat(agent).view
        parts = kanly.pettingzoo.parts(seen["observation"])
        assert (parts["my_spice"][0], parts["my_hand"].sum()) == (view.me.spice, len(view.me.hand))
        assert parts["forces"].sum() == 40
        assert seen["action_mask"].any() == parts["question"].any() == (agent == env.agent_selection)
    with pytest.raises(ValueError, match="action mask"):
        env.step(np.flatnonzero(env.last()[0]["action_mask"] == 0)[0])


def test_words_with_one_hash_get_different_actions():
    words = [f"word {n}" for n in range(300)]
    assert list(numbered(words).values()) == words
