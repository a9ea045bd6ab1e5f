"""The Nexus cards that cancel an advantage, exchange traitors, or discard a card."""

import pytest

from tests.kit import group
from tests.rules.base.playing import ARENA, buy, fight, offered, plan, seen
from tests.rules.nexus_cards.scenes import card_of, play, position

BG = "bene_gesserit"


def battle(aggressor, defender, *others, **rules):
    return position(aggressor, defender, *others, **rules).forces(aggressor, ARENA, 5).forces(defender, ARENA, 5)


def test_a_bystander_betrays_prescience_before_the_answer():
    """NXC-21."""
    table = battle("atreides", "emperor", "guild").nexus("guild", "atreides").at("battle").play()
    play(table.do("atreides", "prescience", "use", element="weapon"), "guild")
    assert [name for _, name in table.asked] == ["battle_plan", "battle_plan"]


def test_the_voice_is_betrayed_in_an_allys_battle():
    """NXC-24: an advantage is matched to its use, and not to its owner."""
    staged = battle("emperor", "guild", BG).allies("emperor", BG).nexus("guild", BG).hand("guild", "stunner")
    table = staged.at("battle").play().do(BG, "voice", "use", command="not_play", card="projectile_weapon")
    assert offered(play(table, "guild"), "guild", "battle_plan", "weapon", leader="guild_rep") == ["none", "stunner"]


def test_sardaukar_are_betrayed_even_under_the_lead_of_ecaz():
    """NXC-28, NXC-69."""
    staged = battle("ecaz", "guild", "emperor", advanced=True).allies("ecaz", "emperor").forces("emperor", ARENA, 0, 2)
    table = staged.spice("ecaz", 9).nexus("guild", "emperor").at("battle").play().do("ecaz", "name_lead", lead="ecaz")
    table.default().default()  # As far as the others know, its card could lend it the Voice or Prescience.
    assert play(table, "guild").options("ecaz", "battle_plan", leader="whitmore_bludd").next.max == 2


def test_the_fremen_lose_their_range_for_the_phase():
    """NXC-33: Hajr's move too."""
    staged = position("fremen", "guild").forces("fremen", "the_great_flat:15", 3).nexus("guild", "fremen")
    table = staged.hand("fremen", "hajr").turn_of("fremen", moving=True).play().do("fremen", "hajr")
    far = {"from_": "the_great_flat", "to": "sietch_tabr:14", "forces": group("the_great_flat:15", 1)}
    play(table.do("fremen", "move", "move", **far), "guild")
    table.do("fremen", "move", "move", **far | {"to": "funeral_plain:15"})
    assert table.refused("fremen", "move", "move", **far).code


def test_the_ixian_swap_is_betrayed_and_neither_card_shows():
    """NXC-45."""
    staged = position("ixians", "guild", advanced=True).hand("ixians", "kulon").nexus("guild", "ixians")
    table = play(staged.at("bidding").play().until("ixians", "technology").do("ixians", "technology", "use"), "guild")
    assert (table.hand("ixians"), "kulon" in str(seen(table, "guild", "nexus_card_played"))) == (["kulon"], False)


def test_an_advanced_use_opens_nothing_in_a_basic_game():
    """NXC-67."""
    table = position("emperor", "ixians", BG, "guild").at("storm").play()
    advanced = {f"nexus_{use}" for use in ("flip_advisors", "stop_sardaukar", "count_as_sardaukar", "stop_technology")}
    windows = {each.id for seat in table.p.seats for each in table.view(seat).windows}
    assert ("nexus_stop_voice" in windows, windows & advanced) == (True, set())


def revealed_plans():
    staged = battle("harkonnen", "emperor").nexus("harkonnen", "harkonnen").traitors("harkonnen", "burseg")
    staged.p.piles["traitor_deck"].sort(key=lambda card: card != "caid")
    table = staged.at("battle").play().until("harkonnen", "battle_plan")
    table.do("harkonnen", "battle_plan", **plan("umman_kudu"))
    return table.do("emperor", "battle_plan", **plan("caid"))


def test_the_harkonnen_exchange_a_traitor_even_as_they_are_asked_to_call():
    """NXC-41."""
    table = (
        revealed_plans().do("harkonnen", "exchange_one_traitor").do("harkonnen", "return_traitors", cards=["burseg"])
    )
    assert offered(table, "harkonnen", "call_traitor", "action") == ["keep_quiet", "call"]
    assert "burseg" not in str(table.feed("emperor")[-4:])


def test_by_default_the_new_traitor_goes_back_and_after_their_answer_it_is_too_late():
    """NXC-41."""
    assert revealed_plans().do("harkonnen", "exchange_one_traitor").default().p.factions["harkonnen"].traitors == [
        "burseg"
    ]
    assert "exchange_one_traitor" not in revealed_plans().do("harkonnen", "call_traitor", "keep_quiet").standing(
        "harkonnen"
    )


@pytest.mark.parametrize("kept", [True, False])
def test_after_an_exchange_nobody_can_tell_if_a_called_traitor_is_still_held(kept):
    """NXC-42, NXC-43."""
    staged = position("emperor", "guild").nexus("guild", "harkonnen").traitors("guild", "caid")
    staged.p.factions["guild"].revealed_traitors = ["caid"]
    table = play(staged.at("mentat_pause").play(), "guild")
    new = [card for card in table.p.factions["guild"].traitors if card != "caid"]
    table.do("guild", "return_traitors", cards=new if kept else ["caid", new[0]])
    assert (table.view("emperor").factions["guild"].revealed_traitors, len(table.p.factions["guild"].traitors)) == (
        [],
        1,
    )
    assert table.p.factions["guild"].used_in_secret == ["caid"] * kept


def tleilaxu(card):
    staged = position("tleilaxu", "emperor").nexus("tleilaxu", card).traitors("tleilaxu", "bashar", "burseg", "caid")
    staged.p.factions["tleilaxu"].revealed_traitors = ["bashar", "caid"]
    return staged


def test_a_revealed_face_dancer_cannot_be_exchanged():
    """NXC-42."""
    table = play(tleilaxu("harkonnen").at("mentat_pause").play(), "tleilaxu")
    assert not {"bashar", "caid"} & set(offered(table, "tleilaxu", "return_traitors", "cards"))


def test_revealed_face_dancers_are_replaced_before_they_are_shuffled_in():
    """NXC-49."""
    state = tleilaxu("tleilaxu").at("storm").play().do("tleilaxu", "renew_face_dancers").p.factions["tleilaxu"]
    assert (len(state.traitors), {"bashar", "burseg", "caid"} & set(state.traitors)) == (3, {"burseg"})
    assert state.revealed_traitors == []


def test_a_use_that_its_holder_can_see_to_be_empty_is_not_offered():
    """NXC-14."""
    staged = position("tleilaxu", "emperor").nexus("tleilaxu", "tleilaxu").traitors("tleilaxu", "caid")
    assert "renew_face_dancers" not in staged.at("storm").play().standing("tleilaxu")


def test_a_bought_card_is_replaced_before_the_harkonnen_draw_their_extra_one():
    """NXC-47: and only its buyer is asked."""
    staged = position("harkonnen", "guild").nexus("harkonnen", "ixians").nexus("guild", "ecaz").spice("harkonnen", 1)
    table = buy(staged.on_top("deck", "kulon", "baliset", "lasgun", "hajr").at("bidding").play(), "harkonnen", 1)
    table.default()  # As far as the others know, its card could make the lot free.
    assert table.asked == [("harkonnen", "nexus_card")]
    assert (play(table, "harkonnen").hand("harkonnen"), table.p.piles["discard"]) == (["hajr", "lasgun"], ["kulon"])


@pytest.mark.parametrize("hand", [["kulon"], []])
def test_choam_is_made_to_discard_and_gets_nothing(hand):
    """NXC-51, NXC-14: the card is spent whatever it finds."""
    table = position("guild", "choam").nexus("guild", "choam").hand("choam", *hand).at("storm").play()
    table.do("guild", "random_discard")
    assert (table.p.piles["discard"], table.spice("choam"), card_of(table, "guild")) == (hand, 0, None)


def test_a_worthless_card_is_sold_as_collection_ends():
    """NXC-53."""
    table = position("guild", "emperor").nexus("guild", "choam").hand("guild", "kulon", "hajr").at("collection").play()
    assert (play(table, "guild").hand("guild"), table.spice("guild")) == (["hajr"], 2)


@pytest.mark.parametrize(("traitor", "answer"), [("guild_rep", "yes"), ("caid", "no")])
def test_only_the_two_learn_whether_a_traitor_is_held(traitor, answer):
    """NXC-62."""
    staged = position("guild", "emperor", "tleilaxu").nexus("guild", "ecaz").traitors("emperor", traitor)
    table = staged.at("storm").play()
    assert offered(table, "guild", "ask_about_traitors", "faction") == ["emperor"]
    table.do("guild", "ask_about_traitors")
    assert [seen(table, seat, "shown")[0].get("items") for seat in ("guild", "emperor", "tleilaxu")] == [
        (answer,),
        (answer,),
        None,
    ]


def test_the_harkonnen_exchange_a_traitor_at_any_point_of_a_battle_of_others():
    """NXC-41: they give no answer there."""
    staged = battle("guild", "emperor", "harkonnen").nexus("harkonnen", "harkonnen").hand("emperor", "shield")
    table = fight(staged.at("battle").play(), guild=plan("guild_rep"), emperor=plan("caid", 1, defense="shield"))
    table.until("emperor", "keep_cards").do("harkonnen", "exchange_one_traitor").default()
    assert (card_of(table, "harkonnen"), table.asked) == (None, [("emperor", "keep_cards")])
