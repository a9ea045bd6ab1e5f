import re

import pytest

from kanly.domain.commands import CLOCK, Answer
from kanly.domain.components.cards import CARDS
from kanly.domain.engine.events import Fact
from kanly.domain.game import Game
from kanly.infra.cli import show, show_view
from kanly.infra.stamps import stamp
from kanly.projections.explain import trace
from kanly.projections.explain.chains import ambassador_chains
from kanly.projections.explain.step import explain
from kanly.projections.explain.tree import frame_tree
from kanly.projections.log.entries import OPEN, Filter, game_log
from kanly.projections.seat.views import open_view, options_of, seat_view
from tests.judge.kit import TABLES, played, replayed
from tests.kit import group, position, reserves, seat_feed
from tests.views.test_versions import released_games


def explain_last(table):
    steps = table.game.pending_steps
    return explain(replayed(steps[:-1]), steps[-1])


def worm_ride_onto_an_ambassador():
    table = (
        position("fremen", "ecaz", "bene_gesserit")
        .forces("fremen", "red_chasm:7", 6)
        .ambassador("guild", "carthag")
        .on_top("spice_deck", "shai_hulud", "old_gap")
        .at("spice_blow")
        .play()
        .until("fremen", "worm_ride")
    )
    table.do("fremen", "worm_ride", "move", to="carthag:11", forces=group("red_chasm:7", 4))
    table.do("ecaz", "ambassador", "trigger")
    return table.do("ecaz", "guild_ambassador", "ship", to="arrakeen:10", forces=reserves(4))


def test_a_step_is_explained_inside_its_frames():
    e = explain_last(worm_ride_onto_an_ambassador())
    assert (e.by, e.actor, e.next) == ("player", "ecaz", [("bene_gesserit", "accompany")])
    assert {choice.field: choice.chosen for choice in e.question.choices}["to"] == "Arrakeen"
    frames = [(line.type, line.opened) for line in e.lines if line.kind == "frame"]
    assert frames[-4:] == [("ambassador", False), ("guild_grant", False), ("arrival", True), ("accompaniment", True)]
    grant, shipped = (next(line for line in e.lines if line.type == kind) for kind in ("guild_grant", "forces_shipped"))
    assert (shipped.depth, shipped.rule) == (grant.depth + 1, "GUILD-AMB-1")
    assert ("Ecaz: Arrakeen", "none", "4 forces") in [(c.what, c.before, c.after) for c in e.changes]


def test_the_clock_is_named():
    table = worm_ride_onto_an_ambassador()
    table.game.execute(Answer("bene_gesserit", table.game.awaited()[0].id, {"action": "use"}), stamp(CLOCK))
    e = explain_last(table)
    assert e.who == "The clock, for Bene Gesserit"


def test_a_default_is_told_from_a_standing_order(capsys):
    """TABLE-5: nobody is stopped for the Emperor's income, and only the Guild have said so."""
    staged = position("emperor", "guild", "fremen").spice("guild", 5).order("guild", "karama", "pass")
    table = staged.at("bidding").play().until("guild", "bid").do("guild", "bid", "bid", amount=1)
    while not table.events("lot_closed"):
        table.default()
    e = explain_last(table)
    assert (e.standing_orders, "fremen" in e.defaults, "guild" in e.defaults) == (["guild"], True, False)
    show.explanation(e)
    assert "By standing order, Spacing Guild do not respond" in capsys.readouterr().out


def test_the_demo_finds_a_chain_from_its_cause_to_its_innermost_decision():
    table = worm_ride_onto_an_ambassador()
    deepest = table.game.version
    (chain,) = ambassador_chains(table.default().game.pending_steps)
    assert (chain.depth, chain.deepest) == (3, deepest)
    assert next(line.type for line in chain.lines if line.opened) == "worm_ride"


@pytest.mark.parametrize("factions", TABLES)
def test_every_step_of_every_faction_is_explained_and_can_be_shown(factions, capsys):
    steps = played("honest", factions)
    game = Game.blank(steps[0].originator_id)
    for step in steps:
        e = explain(game, step)
        facts = [(event.type_name(), event.rule) for event in step.body.events if isinstance(event, Fact)]
        assert [(line.type, line.rule) for line in e.lines if line.kind == "event"] == facts
        assert (e.question is not None) == isinstance(step.body.command, Answer)
        show.explanation(e)
        if game.version % 5 == 0:
            for view in (open_view(game), *(seat_view(game, prompt.faction) for prompt in game.awaited()[:1])):
                show_view.view(view, options_of(game, view), game.version)
    assert re.findall(r"\w+_\w+", capsys.readouterr().out) == [], "people read names, not ids"


@pytest.mark.parametrize("seat", [None, "ixians", "moritani"])
def test_a_seats_log_and_tree_hold_just_its_feed(seat):
    steps = played("honest", TABLES[0])
    feed = list(seat_feed(steps, seat))
    log = list(game_log(steps, seat, numbered=False))
    assert [(e.cursor, e.link, e.events) for e in log] == [(e.cursor, e.link, e.events) for e in feed]
    assert {entry.step for entry in log} == {None}
    told = [line.text for line in frame_tree((), steps, seat) if line.kind == "event"]
    assert told == [event["text"] for entry in feed for event in entry.events]


def test_a_filter_looks_only_at_what_the_reader_may_see():
    steps = played("honest", TABLES[0])
    card = next(e.card for s in steps for e in s.body.events if e.type_name() == "card_dealt" and e.to == "harkonnen")
    wanted = Filter(turns=(0,), types=("card_dealt",), cards=(card,))
    assert all(list(game_log(steps, eyes, wanted)) for eyes in (OPEN, "harkonnen"))
    assert list(game_log(steps, None, wanted)) == []


@pytest.mark.parametrize("factions", TABLES)
def test_traces_end_where_the_game_does(factions):
    steps = played("honest", factions)
    p = replayed(steps).position
    for faction, state in p.factions.items():
        ledger = trace.trace_spice(steps, faction)
        assert sum(each.change for each in ledger) == ledger[-1].balance == state.spice
        for card in state.hand[:1]:
            assert f"with {show.name(faction)}" in trace.trace_card(steps, card)[-1].where
        for leader in set(state.traitors[:1]) - set(CARDS):
            assert f"traitor card with {show.name(faction)}" in trace.trace_leader(steps, leader)[-1].where
    for token, holder in p.tech_tokens.items():
        assert trace.trace_token(steps, token)[-1].where == f"with {show.name(holder)}"


def games_with(type, factions):
    for seed in range(30):
        steps = played(f"with {seed}", factions)
        if found := [event for step in steps for event in step.body.events if event.type_name() == type]:
            return steps, found[0]
    pytest.fail(f"no game has {type}")


def sighting(sightings, type):
    return next(each for each in sightings if each.type == type)


def test_a_capture_is_news_to_its_witnesses_alone():
    steps, captured = games_with("leader_captured", ("harkonnen", "atreides", "emperor", "fremen"))
    seen = sighting(trace.trace_leader(steps, captured.leader), "leader_captured")
    assert sorted(seen.seen_by) == sorted(seen.learned) == sorted(captured.witnesses)
    assert "disc captive of Harkonnen" in seen.where


def test_a_terror_token_is_known_to_moritani_until_it_is_revealed():
    steps, revealed = games_with("terror_revealed", ("moritani", "atreides", "emperor"))
    sightings = trace.trace_token(steps, revealed.token)
    assert sighting(sightings, "terror_moved").seen_by == ["moritani"]
    assert sorted(sighting(sightings, "terror_revealed").learned) == ["atreides", "emperor"]


def test_a_no_field_token_is_known_to_richese_until_it_is_revealed():
    steps, _ = games_with("no_field_revealed", ("richese", "emperor"))
    sightings = trace.trace_token(steps, "no_field")
    assert sighting(sightings, "no_field_chosen").learned == ["richese"]
    assert sighting(sightings, "no_field_revealed").learned == ["emperor"]


def test_copies_of_a_card_are_told_apart():
    """ATR-1: the Atreides see two Karamas on sale, one after the other, and each is news."""
    table = position("atreides", "emperor").spice("emperor", 5).on_top("deck", "karama", "karama").at("bidding").play()
    table.until("emperor", "bid").do("emperor", "bid", "bid", amount=1)
    while len(table.events("lot_seen")) < 2:
        table.default()
    sightings = trace.trace_card(table.game.pending_steps, "karama")
    news = [(each.type, each.learned) for each in sightings if each.learned]
    assert news == [("lot_seen", ["atreides"]), ("card_dealt", ["emperor"]), ("lot_seen", ["atreides"])]


def test_a_released_games_pass_that_nobody_ordered_is_told_as_a_default():
    steps = next(released_games())
    game, unordered = Game.blank(steps[0].originator_id), 0
    for step in steps[:120]:
        silent = {seat for seat, state in game.position.factions.items() if not state.orders}
        e = explain(game, step)
        assert not (silent - {e.actor}) & set(e.standing_orders)
        unordered += any(line.type == "passed_by_default" for line in e.lines)
    assert unordered
