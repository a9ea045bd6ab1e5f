"""The game as a PettingZoo AEC environment."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from kanly.infra.judging.lookup import BadInput
from kanly.infra.library import observation
from kanly.infra.library.board import board
from kanly.infra.library.game import Game
from kanly.infra.library.new import new
from kanly.infra.library.questions import ACTIONS, Question, next_question

FIRST_SIX = ("atreides", "bene_gesserit", "emperor", "fremen", "guild", "harkonnen")
Observation = dict[str, NDArray[Any]]


class Environment(AECEnv[str, Observation, int | None]):  # type: ignore[misc]
    """An agent is a faction, and an action is one choice towards the answer to one of its prompts."""

    metadata: dict[str, Any] = {"name": "kanly_v0", "render_modes": ["ansi", "svg"], "is_parallelizable": False}
    game: Game
    infos: dict[str, dict[str, Any]]

    def __init__(
        self,
        factions: Iterable[str] = FIRST_SIX,
        *,
        any_time: bool = True,
        max_commands: int = 20_000,
        render_mode: str | None = None,
        **rules: Any,
    ) -> None:
        """`rules` are those of `kanly.new`."""
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise BadInput(f"There is no render mode {render_mode!r}; choose ansi or svg.")
        self.render_mode, self._any_time, self._max_commands, self._rules = render_mode, any_time, max_commands, rules
        self.possible_agents = sorted(new(factions, seed=0, **rules).factions)
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, observation.HIGHEST, (observation.SIZE,), np.float32),
                action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._rng = Random()
        self._said: list[str] = []
        self._question: Question | None = None
        self._seen: dict[str, NDArray[np.float32]] = {}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = Random(int(seed))
        self.game = new(self.possible_agents, seed=self._rng.getrandbits(128), **self._rules)
        self.agents = self.possible_agents[:]
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self._said, self._seen = [], {}
        self._play_on()

    def observe(self, agent: str) -> Observation:
        if agent not in self._seen:
            self._seen[agent] = observation.of_view(self.game.seat(agent).view)
        question = self._question if agent == self.agent_selection else None
        mask = np.zeros(ACTIONS, np.int8)
        mask[list(question.choices if question else ())] = 1
        return {"observation": observation.with_question(self._seen[agent], question), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self._question is None:
            self._was_dead_step(action)
            return
        if action is None or int(action) not in self._question.choices:
            raise BadInput(f"Action {action} is not open to {self.agent_selection}; see the action mask.")
        self._said.append(self._question.choices[int(action)])
        self._play_on()

    def render(self) -> str | None:
        return {"ansi": repr(self.game), "svg": board(self.game.view)}.get(self.render_mode or "")

    def close(self) -> None:
        """There is nothing to release."""

    def _play_on(self) -> None:
        """On to the next real choice. A prompt with only one answer is given it."""
        game, self._question = self.game, None
        self.infos = {agent: {} for agent in self.agents}
        while not game.over and game.steps < self._max_commands:
            self.agent_selection = game.waiting_for[0]
            seat = game.seat(self.agent_selection)
            asked = next_question(seat, self._said, self._any_time)
            if isinstance(asked, Question):
                self._question, self.infos[seat.faction] = asked, asked._asdict()
                return
            seat.answer(*asked)
            self._said, self._seen = [], {}
        self.agent_selection = self.agents[0]
        for agent in self.agents:
            self.terminations[agent], self.truncations[agent] = game.over, not game.over
            self.rewards[agent] = (1.0 if agent in game.winners else -1.0) if game.over else 0.0
        self._accumulate_rewards()
