"""Rewinds, forks, bots and clocks: what makes a count right or wrong."""

from copy import deepcopy

import pytest
from freezegun import freeze_time

from kanly.domain.commands import (
    HOST,
    JUDGE,
    PLAYER,
    HandOver,
    Motion,
    Pause,
    Propose,
    Resume,
    SeatSubstitute,
    SetPosition,
)
from kanly.domain.steps import Damaged, Step
from kanly.infra.stamps import stamp
from kanly.projections.history.fold import rows_of
from kanly.projections.history.tables import TABLES
from tests.history.kit import SIX, has, lobby, play, replayed, rewind, simulated, started, tables
from tests.kit import Table, position, reserves

TIDY = [name for name, table in TABLES.items() if "seq" in table.key and name != "events"]


def happenings(rows):
    places = ("game_id", "seq", "step")
    return {table: [{k: v for k, v in row.items() if k not in places} for row in rows[table]] for table in TIDY}


@pytest.mark.parametrize("moves", [60, 250])
def test_a_rewound_game_counts_like_one_that_never_took_the_detour(moves):
    def opening(seed):
        return play(started(*SIX, advanced=True, turn_limit=6), moves, seed)

    # Only a running game can be rewound.
    seed, game = next((seed, game) for seed in range(20) if (game := play(opening(seed), 90, seed=2)).awaited())
    straight, fork_in_the_road = play(opening(seed), seed=1), game.version - 90
    rewind(game, fork_in_the_road)
    rows = tables(play(game, seed=1))

    assert happenings(rows) == happenings(tables(straight))
    undone = list(range(fork_in_the_road + 1, fork_in_the_road + 91))
    assert [row["step"] for row in rows["commands"] if row["rewound"]] == undone
    assert {row["step"] for row in rows["events"] if row["rewound"]} <= set(undone)
    assert len([row for row in rows["events"] if not row["rewound"]]) == len(tables(straight)["events"]) + 1
    has(rows["games"][0], rewinds=1, standard=1)


def test_a_rewind_into_a_rewound_span_brings_that_part_back():
    game = play(started("atreides", "harkonnen"), 16)
    assert game.version == 20
    rewind(game, 10)
    play(game, 3)
    rewind(game, 15)
    rows = tables(game)
    assert [row["step"] for row in rows["commands"] if row["rewound"]] == list(range(16, 25))
    has(rows["games"][0], rewinds=2, victory="judge", winners="", standard=0)


def test_a_fork_may_start_inside_anything_and_counts_only_what_followed():
    parent = simulated(1)
    firsts = {}
    game = replayed(parent, 1)
    for step in parent.pending_steps[1:-1]:
        game.fold(step)
        if game.position.stack:
            firsts.setdefault((type(game.position.stack[-1]), game.position.stack[-1].stage), step.body.number)
    assert len(firsts) > 10
    for step in firsts.values():
        start = deepcopy(replayed(parent, step).position)
        fork = lobby(*start.seats, advanced=start.rules.advanced)
        fork.execute(SetPosition(start, (str(parent.id), step)), stamp(JUDGE))
        rows = tables(play(fork, 25))

        has(rows["games"][0], fork=1, staged=0, standard=0, forked_from=str(parent.id), forked_at_step=step)
        assert len(rows["battles"]) == len(Table(fork).events("battle_decided"))
        for faction, state in fork.position.factions.items():
            assert sum(row["amount"] for row in rows["spice_ledger"] if row["faction"] == faction) == state.spice


def test_a_seat_that_a_bot_ever_held_is_not_human():
    """Service pitfall 11."""
    game = play(started("atreides", "harkonnen", "fremen", bots=["fremen"], turn_limit=1), 3)
    game.execute(HandOver(2, "easy"), stamp(HOST))
    game.execute(HandOver(2, None), stamp(HOST))
    rows = tables(play(game))
    assert [(row["faction"], row["human"], row["bot"], row["handed_to_bot"]) for row in rows["seats"]] == [
        ("atreides", 1, None, 0),
        ("harkonnen", 0, "easy", 1),
        ("fremen", 0, "random", 0),
    ]
    has(rows["games"][0], players=3, humans=1, seeded=0, standard=1)


def test_thinking_time_leaves_out_a_pause_and_times_are_true():
    """Service pitfall 11."""
    with freeze_time("2030-05-06 07:08:09.250") as clock:
        table = position("atreides", "harkonnen").turn_of("atreides").play()
        clock.tick(7)
        table.game.execute(Pause("Lunch"), stamp(JUDGE))
        clock.tick(3600)
        table.game.execute(Resume("Fed"), stamp(JUDGE))
        clock.tick(5)
        table.default()
        rows = tables(table.game)
    has(
        rows["commands"][-2], sent_by=PLAYER, faction="atreides", thinking_ms=12_000, sent_at="2030-05-06T08:08:21.250Z"
    )
    has(rows["games"][0], staged=1, started_at="2030-05-06T07:08:09.250Z", finished_at="2030-05-06T08:08:21.250Z")


def test_an_event_has_its_turn_phase_and_frames():
    table = position("atreides", "harkonnen", turn=4).spice("atreides", 9).turn_of("atreides").play()
    table.do("atreides", table.asked[0][1], "ship", to="tueks_sietch:5", forces=reserves(3))
    events = {row["type"]: row for row in tables(table.game)["events"]}
    arrival = events["arrival_recorded"]
    has(arrival, turn=4, phase="shipment_movement", rule="ENTRY-1", frame="arrival", parent_frame="shipping")
    has(arrival, trail="shipment_and_movement/faction_turn/shipping/arrival")
    has(events["forces_shipped"], faction="atreides", frame_id=arrival["parent_frame_id"])
    has(events["chair_taken"], turn=0, phase="lobby", frame=None)


def test_an_altered_game_gives_no_rows():
    steps = list(simulated(0).pending_steps)
    steps[30] = Step.from_line(steps[30].originator_id, 31, steps[30].line().replace(b'"by":"bot"', b'"by":"player"'))
    with pytest.raises(Damaged, match="step 31"):
        rows_of(steps)


def test_a_seat_that_a_substitute_ever_held_is_marked():
    game = play(started("atreides", "harkonnen", turn_limit=1), 3)
    game.execute(Propose("atreides", Motion("substitute", faction="atreides")), stamp(PLAYER))
    game.execute(SeatSubstitute("atreides", "1" * 64), stamp(HOST))
    assert [(row["human"], row["substituted"]) for row in tables(play(game))["seats"]] == [(1, 1), (1, 0)]
