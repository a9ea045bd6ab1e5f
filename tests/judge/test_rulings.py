from random import Random

import pytest

from kanly.domain.commands import Rewind
from kanly.domain.engine.refusal import Refusal
from kanly.domain.game import Stamp
from kanly.infra.judging.rulings import rule
from kanly.infra.seating import BotSeats
from kanly.infra.stamps import stamp
from kanly.infra.store import Store
from tests.judge.kit import TABLES, first_with, kanly, mistake, played, replayed, report, stored


def play_on(store, game_id):
    game = store.load(game_id)
    bots = BotSeats(game, lambda after: [*store.steps(game_id), *game.pending_steps][after:], "on")
    while command := bots.next_command():
        game.execute(command, stamp("bot"))
    store.save(game)


@pytest.mark.parametrize("factions", TABLES)
def test_a_game_reloaded_at_any_step_goes_on_exactly_as_the_uninterrupted_one(db, factions):
    steps = played("honest", factions)
    game, depths = replayed(steps[:1]), {}
    for step in steps[1:-1]:
        game.fold(step)
        depths[len(game.position.stack)] = game.version
    stops = {*depths.values(), *Random(1).sample(range(1, len(steps)), 12)}
    stored(db, steps)
    with Store(db) as store:
        for stop in stops:
            reloaded = store.load(game.id, stop)
            for step in steps[stop : stop + 60]:
                body = step.body
                again = reloaded.execute(body.command, Stamp(body.by, body.at, body.rules, body.key))
                assert again.body.events == body.events
            assert reloaded.position == store.load(game.id, reloaded.version).position


def test_pause_resume_and_end_are_steps_with_reasons_that_everyone_sees(db):
    game = stored(db, played()[:40])
    assert report("pause", game, "--reason", "A complaint.", "--db", db)["status"] == "paused"
    assert "not running" in mistake("pause", game, "--reason", "Again.", "--db", db)
    assert "Give a reason" in mistake("resume", game, "--reason", " ", "--db", db)
    assert report("resume", game, "--reason", "Dismissed.", "--db", db)["status"] == "running"
    assert "no seat" in mistake("end", game, "--reason", "Time.", "--winners", "guild", "--db", db)
    assert report("end", game, "--reason", "Time.", "--winners", "Ecaz", "--db", db)["step"] == 43
    log = kanly("log", game, "--db", db).stdout
    assert all(reason in log for reason in ("A complaint.", "Dismissed.", "Time."))
    assert report("view", game, "--db", db)["winners"] == ["ecaz"]
    assert report("explain", game, 43, "--db", db)["by"] == "judge"
    assert report("audit", game, "--db", db)["verdict"] == "sound"


def test_a_rewind_shows_the_secrets_first_erases_nothing_and_audits_sound(db):
    steps = played()
    now = first_with(steps, "plan_revealed")
    back = first_with(steps, "turn_began")
    game = stored(db, steps[:now])

    preview = report("rewind", game, back, "--db", db)
    assert {"plan_revealed", "spice_card_turned"} <= {each["type"] for each in preview["revealed"]}
    assert all(each["step"] > back and each["type"] != "plan_sealed" for each in preview["revealed"])
    assert "--yes" in mistake("rewind", game, back, "--reason", "A misclick.", "--db", db)
    assert report("games", "--db", db)[0]["steps"] == now

    assert "Shown to" in kanly("rewind", game, back, "--reason", "A misclick.", "--yes", "--db", db).stdout
    with Store(db) as store:
        assert store.steps(steps[0].originator_id)[:now][-1].link == steps[now - 1].link
        assert store.load(steps[0].originator_id).position == replayed(steps[:back]).position
        play_on(store, steps[0].originator_id)
    undone = [entry["step"] for entry in report("log", game, "--open", "--db", db) if entry.get("undone")]
    assert undone == list(range(back + 1, now + 1))
    assert "judge" in kanly("explain", game, now + 1, "--db", db).stdout
    assert (
        report("trace", game, "--spice", "ecaz", "--db", db)[-1]["balance"]
        == (report("view", game, "--seat", "ecaz", "--db", db)["me"]["spice"])
    )
    found = report("audit", game, "--db", db)
    assert (found["verdict"], found["marks"]) == ("sound", ["seeded", "rewound"])


def test_a_rewind_is_refused_if_more_was_revealed_than_the_judge_saw(tmp_path):
    db, now = str(tmp_path / "kanly.db"), first_with(played(), "plan_revealed")
    stored(db, played()[:now])
    with Store(db) as store, pytest.raises(Refusal, match="moved on"):
        rule(store, played()[0].originator_id, Rewind(now - 5, "Why not."), previewed=now - 1)


def test_only_a_running_game_is_rewound_and_only_a_finished_one_forked(tmp_path):
    db = str(tmp_path / "kanly.db")
    running, finished = stored(db, played("other")[:30]), stored(db, played())
    assert "Only a finished game" in mistake("fork", running, 20, "--db", db)
    assert "game is over" in mistake("rewind", finished, 20, "--db", db)
    assert "after the start" in mistake("rewind", running, 2, "--db", db)
    assert "not being played" in mistake("fork", finished, 2, "--db", db)


def test_a_fork_is_a_separate_marked_game_under_a_new_secret(db):
    game = stored(db, played())
    fork = report("fork", game, 60, "--db", db)
    was, copy = (
        report("view", game, "--open", "--at", 60, "--db", db),
        report("view", fork["game"], "--open", "--db", db),
    )
    assert (copy["status"], copy["marks"]) == ("running", ["fork"])
    assert copy["commitment"] != was["commitment"]
    assert (copy["everyone"], copy["trail"]) == (was["everyone"], was["trail"])
    assert sorted(fork["tokens"]) == ["ecaz", "fremen", "harkonnen"]

    played_out = report("fork", game, 60, "--bots", "easy", "--db", db)
    assert report("audit", played_out["game"], "--db", db)["verdict"] == "sound"
    assert report("games", "--db", db)[0] == {"id": game, "status": "finished", "steps": len(played())}


def test_a_game_that_has_lost_its_last_step_is_altered_and_takes_no_ruling(db):
    game, last = stored(db, played()), len(played())
    kanly("rebuild", "--db", db)
    with Store(db) as store, store.db.write() as tx:
        tx.rows("DELETE FROM stored_events WHERE originator_version = ?", [last])
    found = report("audit", game, "--db", db, status=1)
    assert (found["verdict"], found["step"]) == ("altered", last)
    assert f"damaged at step {last}" in kanly("pause", game, "--reason", "Odd.", "--db", db, status=1).stderr
    assert report("games", "--db", db)[0]["steps"] == last - 1
