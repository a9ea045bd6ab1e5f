"""Every level plays every module with purpose."""

from collections import Counter

import pytest

from kanly.infra.simulation import Recipe, play
from tests.bots.kit import THINKING, Sitter, take_turn
from tests.kit import position
from tests.rules.leader_skills.scenes import battle
from tests.rules.nexus_cards.scenes import position as nexus_position

thinking = pytest.mark.parametrize("level", THINKING)


@thinking
def test_a_level_plays_whole_games_with_everything_on(level):
    recipe = Recipe.read(players=6, decks="all", bots=level, modules="all", advanced=True, turn_limit=3, check=True)
    seen = Counter(event.type_name() for step in play(recipe, level).pending_steps for event in step.body.events)
    assert seen["battle_decided"] and seen["game_won"]


def with_worlds(*factions):
    staged = position(*factions, modules=("homeworlds",))
    for stronghold in ("arrakeen:10", "carthag:11", "sietch_tabr:14", "habbanya_sietch:17", "tueks_sietch:5"):
        staged.forces(factions[-1], stronghold, 4)
    return staged


@thinking
def test_a_bot_invades_a_world_that_was_left_empty(level):
    table = with_worlds("emperor", "harkonnen").spice("emperor", 3).turn_of("emperor").play()
    take_turn(table, "emperor", level)
    assert table.view("emperor").modules["homeworlds"]["occupiers"] == {"giedi_prime": "emperor"}


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_bot_ships_no_more_than_keeps_its_world_high_if_that_will_do(level):
    """Not `brutal`, which sees that a larger party could take a second stronghold as well."""
    staged = position("atreides", "guild", modules=("homeworlds",)).tanks("atreides", 11).spice("atreides", 6)
    table = staged.turn_of("atreides", done=["guild"]).play()
    take_turn(table, "atreides", level)
    view = table.view("atreides")
    assert view.factions["atreides"].forces and view.modules["homeworlds"]["sides"]["caladan"] == "high"


@thinking
def test_a_bot_defends_its_own_world(level):
    staged = position("atreides", "guild", modules=("homeworlds",)).forces("guild", "caladan", 8)
    table = staged.at("battle").play().until("atreides", "battle_plan")
    assert Sitter(table, "atreides", level).answer("battle_plan")["dial"] >= 3


@thinking
def test_a_bot_takes_the_voice_that_a_nexus_card_lends(level):
    staged = nexus_position("emperor", "guild", "fremen").nexus("emperor", "bene_gesserit")
    table = staged.forces("emperor", "carthag:11", 5).forces("guild", "carthag:11", 5).at("battle").play()
    table.until("emperor", "nexus_card")
    while ("emperor", "nexus_card") in table.asked:
        Sitter(table, "emperor", level).step()
    assert table.view("emperor").battle.sides[1].voice[0] is False
    assert table.view("emperor").me.orders.keys() == {"nexus_card"}


@thinking
@pytest.mark.parametrize(("other", "played"), [("emperor", True), ("fremen", False)])
def test_a_bot_stops_the_voice_in_its_own_battle_and_not_in_any_other(level, other, played):
    staged = nexus_position("bene_gesserit", "emperor", "fremen").nexus("emperor", "bene_gesserit")
    table = staged.forces("bene_gesserit", "carthag:11", 5).forces(other, "carthag:11", 5).at("battle").play()
    table.until("bene_gesserit", "voice").do("bene_gesserit", "voice", "use", command="not_play", card="lasgun")
    assert (Sitter(table, "emperor", level).answer("nexus_card")["action"] == "play") == played


@thinking
def test_a_bot_reveals_the_token_that_it_stands_by(level):
    staged = position("emperor", "harkonnen", modules=("discoveries",)).discovery("spice_stash", "pasty_mesa:7")
    table = staged.forces("emperor", "pasty_mesa:7", 2).at("collection").play()
    Sitter(table, "emperor", level).answer("reveal_discovery")
    assert table.spice("emperor") >= 7


@thinking
def test_a_bot_ships_for_less_with_a_nexus_card(level):
    staged = nexus_position("emperor", "atreides").nexus("emperor", "guild").spice("emperor", 5)
    table = staged.turn_of("emperor").play()
    assert Sitter(table, "emperor", level).answer("shipment")["action"] == "ship_as_guild"


@thinking
@pytest.mark.parametrize(("hand", "action"), [(["crysknife"], "hide"), ([], "show")])
def test_a_bot_hides_a_skilled_leader_only_to_field_it(level, hand, action):
    staged = battle("emperor", "guild").skill("captain_aramsham", "swordmaster_of_ginaz").hand("emperor", *hand)
    table = staged.play().until("emperor", "hide_leader")
    assert Sitter(table, "emperor", level).answer("hide_leader")["action"] == action
    table.until("emperor", "battle_plan")
    fielded = Sitter(table, "emperor", level).answer("battle_plan")["leader"]
    assert fielded != "captain_aramsham" if action == "show" else level != "easy" or fielded == "captain_aramsham"
