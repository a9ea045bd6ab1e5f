"""Laws that hold at every step of any game. `scripts/soak` runs the same over thousands."""

import pytest

from kanly.domain.record import FINISHED
from kanly.infra.simulation import Recipe, play
from tests.crowded import play_crowded


@pytest.mark.parametrize("seed", range(16))
def test_random_games_keep_every_law(seed):
    """GEN-2, COUNT-1, Pitfall 13, Service pitfall 6."""
    advanced = seed % 2 == 1
    game = play(Recipe(bots=("random",), advanced=advanced, tech_tokens=advanced, check=True), f"laws-{seed}")
    assert game.record.status == FINISHED


@pytest.mark.parametrize("seed", range(20))
def test_crowded_positions_keep_every_law(seed):
    """ENTRY-5, GRANT-5: however deep the interrupts go, each triggered Ambassador finishes exactly once."""
    game = play_crowded(seed)
    types = [event.type_name() for step in game.pending_steps for event in step.body.events]
    assert game.record.status == FINISHED
    assert types.count("ambassador_triggered") == types.count("ambassador_finished")
