import copy
import pickle
from random import Random
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

import kanly
from kanly.infra.cli import app


def started(*factions, **rules):
    game = kanly.new(factions or ("atreides", "emperor", "harkonnen"), seed=1, **rules)
    return game.play("easy", seed=1, until=lambda game: game.phase == "shipment_movement")


def story(game):
    return [entry.events for entry in game.seat(game.factions[0]).feed][1:-1]


def test_a_seed_repeats_a_game_and_none_draws_a_new_one():
    first, second = (kanly.new(players=3, seed=7, turn_limit=2).play("easy", seed=7) for _ in range(2))
    assert first.over and first.winners and story(first) == story(second)
    assert kanly.new().open_view.pile_order != kanly.new().open_view.pile_order


@pytest.mark.parametrize(
    ("wrong", "named"),
    [
        ({"factions": ["atreides", "sardaukar"]}, "no faction 'sardaukar'"),
        ({"factions": ["atreides"]}, "two to six different"),
        ({"players": 9}, "not 9"),
        ({"modules": ["sandworms"]}, "no module 'sandworms'"),
        ({"modules": ["stronghold_cards"]}, "needs the Advanced game"),
    ],
)
def test_a_wrong_table_is_a_value_error_that_names_the_cause(wrong, named):
    with pytest.raises(ValueError, match=named):
        kanly.new(**wrong)


def test_a_game_clones_and_pickles_at_every_decision():
    game, rng, seen = kanly.new(players=6, advanced=True, modules="all", turn_limit=3, seed=3), Random(3), set()
    while not game.over:
        prompt = game.seat(faction := game.waiting_for[0]).blocking[0]
        values = prompt.random(rng)
        twins = [game.clone(), pickle.loads(pickle.dumps(game))] if prompt.name not in seen else []
        seen.add(prompt.name)
        for each in (game, *twins):
            each.seat(faction).answer(prompt, values)
            assert each._engine.position == game._engine.position
    assert len(seen) > 10


def test_a_copy_is_independent():
    game = started()
    before = game.open_view
    for other in (game.clone(), copy.deepcopy(game), game.at(game.steps), game.seat("emperor").imagine(1)):
        assert other.play("random", seed=1, until=lambda other: other.turn > 1).steps != game.steps
    assert game.open_view == before


def test_a_refusal_changes_nothing():
    game = started()
    seat, steps = game.seat(game.waiting_for[0]), game.steps
    prompt = seat.blocking[0]
    with pytest.raises(kanly.Refusal, match="'action' must be"):
        seat.answer(prompt, action="dance")
    with pytest.raises(kanly.Refusal, match="That prompt is for"):
        game.seat(next(each for each in game.factions if each != seat.faction)).answer(prompt, prompt.default)
    with pytest.raises(kanly.Refusal, match="open now: shipment"):
        seat.answer("bid")
    assert game.steps == steps
    seat.answer(prompt, default := prompt.default)
    with pytest.raises(kanly.Refusal, match="not open"):
        seat.answer(prompt, default)


def test_play_stops_at_a_seat_with_no_bot():
    game = kanly.new(["guild", "fremen"], seed=1).play({"guild": "easy"})
    assert game.waiting_for == ("fremen",)


def test_an_imagined_game_keeps_the_seats_own_secrets_and_no_others():
    game = started()
    seat = game.seat(game.waiting_for[0])
    worlds = [seat.imagine(seed).open_view for seed in (1, 1, 2, 3, 4)]
    assert worlds[0].pile_order == worlds[1].pile_order
    assert all(world.everyone[seat.faction].hand == seat.view.me.hand for world in worlds)
    for faction, true in game.open_view.everyone.items():
        assert all(
            (w.everyone[faction].spice, len(w.everyone[faction].hand)) == (true.spice, len(true.hand)) for w in worlds
        )
        assert faction == seat.faction or any(world.everyone[faction].traitors != true.traitors for world in worlds)
    with pytest.raises(ValueError, match="nothing to imagine"):
        game.play("random", seed=1).seat(seat.faction).imagine()


def test_the_board_shows_the_forces_and_only_a_seats_own_hand():
    game = started()
    public, own = (
        " ".join(ElementTree.fromstring(each._repr_svg_()).itertext()) for each in (game, game.seat("emperor"))
    )
    assert "Arrakeen" in public and " 10 " in public and "Card:" not in public
    assert own.count("Card:") == len(game.seat("emperor").view.me.hand) > 0


def test_stored_games_open_at_any_step(db, tmp_path):
    game = kanly.new(["guild", "fremen"], seed=1, turn_limit=1).play("easy", seed=1)
    with kanly.open(db, create=True) as archive:
        archive.add(game)
        with pytest.raises(ValueError, match="stored already"):
            archive.add(game.clone())
        assert (len(archive), archive.ids) == (1, [game.id])
        assert archive[game.id[:6]].open_view == game.open_view
        assert archive.game(game.id, step=9).play("easy").over
    CliRunner().invoke(app, ["export", game.id, "-o", str(path := tmp_path / "game.jsonl"), "--db", db])
    assert kanly.read(path, step=9).open_view == game.at(9).open_view
    path.write_bytes(b"\n".join(path.read_bytes().splitlines()[:-1]))
    with pytest.raises(ValueError, match="stops after"):
        kanly.read(path)
    with pytest.raises(FileNotFoundError):
        kanly.open(tmp_path / "mistyped.db")


def test_a_local_seats_options_have_the_suggestions_that_a_remote_one_gets():
    game = kanly.new(factions=["emperor", "guild"], seed=1)
    game.play("easy", 1, until=lambda game: "shipment" in [each.name for each in game.seat("emperor").blocking])
    options = game.seat("emperor").options("shipment", {"action": "ship", "to": "arrakeen:10"})
    assert options.next.suggested == {"reserves": {"ordinary": 1}}
