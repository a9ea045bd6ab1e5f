"""The game for reinforcement learning. It needs the `rl` extra; docs/library.md describes it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

try:
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("kanly.pettingzoo needs kanly's `rl` extra.", name=error.name) from error

from kanly.infra.library.environment import FIRST_SIX, Environment, Observation
from kanly.infra.library.observation import parts
from kanly.infra.library.questions import WORDS

__all__ = ["WORDS", "env", "parts", "raw_env"]

raw_env = Environment


def env(factions: Iterable[str] = FIRST_SIX, **options: Any) -> OrderEnforcingWrapper[str, Observation, int | None]:
    """An AEC environment. It takes the rules of `kanly.new`, and `any_time`, `max_commands` and `render_mode`."""
    return OrderEnforcingWrapper(Environment(factions, **options))
