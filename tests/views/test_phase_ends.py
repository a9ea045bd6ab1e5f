"""The table as a phase ended, although the step that ends it goes on into the next."""

from uuid import UUID

import pytest

from kanly.infra.judging.case import Case
from kanly.infra.judging.lookup import BadInput
from kanly.infra.store import Store
from kanly.projections.log.entries import OPEN
from tests.history.kit import play, rewind, started, tables
from tests.judge.kit import stored


def case_of(game, tmp_path):
    id = stored(db := str(tmp_path / "kanly.db"), game.pending_steps)
    with Store(db) as store:
        return Case(store, UUID(id))


def test_each_view_agrees_with_the_state_tables_even_after_a_rewind(tmp_path):
    game = play(started("emperor", "guild", "fremen", turn_limit=2), 30)
    rewind(game, 12)
    rows = tables(play(game, seed=1))["phase_factions"]
    case = case_of(game, tmp_path)
    assert len(rows) == len({(row["turn"], row["phase"], row["faction"]) for row in rows}) >= 30
    for row in rows:
        view, step = case.view_at(row["faction"], row["turn"], row["phase"])
        assert (view.turn, view.phase, step) == (row["turn"], row["phase"], row["step"])
        assert (view.me.spice, ",".join(view.me.hand), view.prompts) == (row["spice"], row["hand"], [])
    assert case.view_at(OPEN, 1)[0].phase == "mentat_pause"


def test_a_turn_or_phase_that_has_not_ended_is_refused(tmp_path):
    case = case_of(play(started("emperor", "guild", "fremen"), 8), tmp_path)
    turn = case.now.position.turn
    for asked in ((turn, None), (turn, "Mentat Pause"), (9, "storm")):
        with pytest.raises(BadInput, match="has no end of"):
            case.view_at(None, *asked)
