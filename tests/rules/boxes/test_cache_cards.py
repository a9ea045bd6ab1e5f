import pytest

from kanly.domain.components.forces import Forces
from tests.kit import group, reserves
from tests.rules.boxes.helpers import (
    HMS,
    TABR,
    battle,
    discards,
    field,
    finish_battle,
    offered,
    plan,
    position,
    seen,
    sell_to,
    who_can_tell,
)
from tests.rules.nexus_cards.scenes import position as nexus_position

CHASM, MESA = "red_chasm:7", "pasty_mesa:7"


def holding(*cards, others=("emperor", "richese"), **rules):
    """The Guild hold the cards."""
    return position("guild", *others, **rules).purses(10).hand("guild", *cards)


def test_the_cache_karama_is_an_ordinary_karama():
    """CACHE-2."""
    table = holding().at("bidding").play().do("richese", "announce_lot", when="first")
    sell_to(table.do("richese", "cache_lot", card="karama", style="once_around", direction="clockwise"), "guild")
    on_sale = table.p.piles["row"][0]
    assert (table.do("guild", "bid", "take_with_karama").hand("guild"), discards(table)) == ([on_sale], ["karama"])


def test_distrans_gives_another_card_to_a_faction_with_room():
    """CACHE-3, E2K-11: only giver and receiver see the card, and no Karama can stop it."""
    table, other = (
        holding("distrans", "lasgun", "hajr").full_hand("richese").karama("emperor", "karama").turn_of("emperor").play()
        for _ in range(2)
    )
    assert offered(table, "guild", "distrans", "to") == ["emperor"]
    assert offered(table, "guild", "distrans", "card") == ["hajr", "lasgun"]
    table.do("guild", "distrans", card="lasgun")
    assert (table.hand("guild"), table.hand("emperor"), discards(table)) == (
        ["hajr"],
        ["karama", "lasgun"],
        ["distrans"],
    )
    assert table.asked == [("emperor", "shipment")]
    assert who_can_tell(table, other.do("guild", "distrans", card="hajr")) == {"guild", "emperor"}


@pytest.mark.parametrize("style", ["silent", "once_around"])
def test_distrans_is_barred_from_a_lots_first_bid_or_pass_until_it_is_settled(style):
    """CACHE-3."""
    table = holding("distrans", "lasgun").at("bidding").play().do("richese", "announce_lot", when="first")
    table.do(
        "richese", "cache_lot", card="karama", style=style, **({} if style == "silent" else {"direction": "clockwise"})
    )
    assert "distrans" in table.standing("guild")
    assert "distrans" not in table.default().standing("guild")
    assert "distrans" in table.until("richese", "unwanted_lot").standing("guild")


def boxed(buried="lasgun"):
    return holding("nullentropy_box").full_hand("guild").on_top("discard", "kulon", "hajr", buried).turn_of("emperor")


def test_the_nullentropy_box_takes_any_discard_for_two_spice():
    """CACHE-4: a full hand may do it; the pile is shuffled and the Box goes on top."""
    table = boxed().play(discard=["kulon", "hajr"])
    assert "lasgun" not in repr(table.view("guild").me)
    table.do("guild", "nullentropy_box")
    assert (table.spice("guild"), offered(table, "guild", "search_discards", "card")) == (
        8,
        ["hajr", "kulon", "lasgun"],
    )
    table.do("guild", "search_discards", card="lasgun")
    assert ("lasgun" in table.hand("guild"), len(table.hand("guild"))) == (True, 4)
    assert (table.p.piles["discard"], table.asked) == (["nullentropy_box", "kulon", "hajr"], [("emperor", "shipment")])


def test_only_the_player_sees_the_pile_and_the_choice():
    """CACHE-4, E2-2."""
    one, other = (
        boxed(buried).play().do("guild", "nullentropy_box").do("guild", "search_discards", card=taken)
        for buried, taken in (("lasgun", "lasgun"), ("amal", "kulon"))
    )
    assert who_can_tell(one, other) == {"guild"}


def test_the_box_needs_two_spice_and_something_to_take():
    """CACHE-4."""
    assert "nullentropy_box" in boxed().spice("guild", 2).play().standing("guild")
    assert "nullentropy_box" not in boxed().spice("guild", 1).play().standing("guild")
    assert "nullentropy_box" not in holding("nullentropy_box").turn_of("emperor").play().standing("guild")


def test_the_semuta_drug_takes_one_of_several_discards():
    """CACHE-5: a full hand may do it, and everyone sees the card."""
    staged = (
        battle("guild", "emperor", "richese").hand("emperor", "crysknife", "shield").ready("richese", "semuta_drug")
    )
    table = plan(staged.full_hand("richese").play(), "guild", "staban_tuek", 5)
    plan(table, "emperor", "caid", weapon="crysknife", defense="shield").until("richese", "semuta_drug")
    assert offered(table, "richese", "semuta_drug", "card", "play") == ["crysknife", "shield"]
    table.do("richese", "semuta_drug", "play", card="crysknife")
    assert ("crysknife" in table.hand("richese"), len(table.hand("richese"))) == (True, 4)
    assert (discards(table), seen(table, None, "card_taken")[0]["card"]) == (["semuta_drug", "shield"], "crysknife")


def test_the_semuta_drug_takes_a_played_card_but_never_ones_own():
    """CACHE-5."""
    staged = holding("hajr").forces("guild", CHASM, 1).turn_of("guild", moving=True)
    assert staged.ready("guild", "semuta_drug").play().do("guild", "hajr").asked == [("guild", "move")]
    table = (
        holding("hajr").forces("guild", CHASM, 1).turn_of("guild", moving=True).ready("emperor", "semuta_drug").play()
    )
    table.do("guild", "hajr").do("emperor", "semuta_drug", "play").do("guild", "move", "move", to=MESA)
    assert (table.hand("emperor"), table.asked) == (["hajr"], [("guild", "move")])


def test_the_semuta_drug_waits_until_a_karamas_effect_is_over():
    """CACHE-5."""
    table = holding(advanced=True).hand("richese", "karama").ready("guild", "semuta_drug").turn_of("emperor").play()
    table.do("richese", "buy_from_cache", card="ornithopter")
    assert (table.asked, table.hand("richese")) == ([("guild", "semuta_drug")], ["ornithopter"])


def test_the_semuta_drug_comes_before_a_further_decision_of_the_effect():
    """CACHE-5."""
    staged = position("harkonnen", "emperor", "richese", advanced=True).hand("harkonnen", "karama", "shield")
    table = staged.hand("emperor", "crysknife").ready("richese", "semuta_drug").at("bidding").play()
    table.do("harkonnen", "swap_hands", faction="emperor", count=1)
    assert (table.asked, table.hand("emperor")) == ([("richese", "semuta_drug")], [])
    table.do("richese", "semuta_drug", "play").do("harkonnen", "give_back", cards=["shield"])
    assert (table.hand("richese"), table.hand("emperor")) == (["karama"], ["shield"])


def test_a_card_removed_from_the_game_is_no_discard():
    """CACHE-5."""
    table = holding().ready("guild", "semuta_drug").at("bidding").play()
    table.until("richese", "unwanted_lot").do("richese", "unwanted_lot", "remove")
    assert table.asked == [("guild", "bid")]


def flying(*cards):
    return holding("ornithopter", *cards).forces("guild", CHASM, 4).turn_of("guild", moving=True)


def places(table, seat="guild", origin="red_chasm"):
    return offered(table, seat, "move", "to", "move", from_=origin)


def test_the_ornithopter_moves_one_group_three_territories():
    """CACHE-6."""
    table = flying().play().do("guild", "ornithopter", "long_flight")
    assert ("sihaya_ridge:9" in places(table), "basin:9" in places(table)) == (True, False)
    table.do("guild", "move", "move", to="sihaya_ridge:9", forces=group(CHASM, 2))
    assert (table.asked, discards(table)) == ([("emperor", "shipment")], ["ornithopter"])


def test_the_ornithopter_obeys_storm_and_occupancy():
    """CACHE-6."""
    staged = holding("ornithopter", storm=8).forces("guild", CHASM, 4).forces("emperor", "tueks_sietch:5", 1)
    table = (
        staged.forces("richese", "tueks_sietch:5", 1)
        .turn_of("guild", moving=True)
        .play()
        .do("guild", "ornithopter", "long_flight")
    )
    assert "harg_pass:5" in places(table)
    assert not {"gara_kulon:8", "sihaya_ridge:9", "tueks_sietch:5"} & set(places(table))


def test_the_ornithopter_moves_two_different_groups_at_normal_range():
    """CACHE-6: they may start together, and no force is in both."""
    table = flying().forces("guild", MESA, 1).play().do("guild", "ornithopter", "two_groups")
    assert "gara_kulon:8" not in places(table)
    table.do("guild", "move", "move", from_="red_chasm", to=MESA, forces=group(CHASM, 2))
    assert offered(table, "guild", "move", "from", "move") == ["pasty_mesa", "red_chasm"]
    table.refused("guild", "move", "move", from_="pasty_mesa", to="gara_kulon:8", forces=group(MESA, 2))
    table.do("guild", "move", "move", from_="pasty_mesa", to="gara_kulon:8", forces=group(MESA, 1))
    assert table.asked == [("emperor", "shipment")]


def test_a_no_field_that_has_flown_does_not_fly_again_as_forces():
    """CACHE-6, NOFIELD-4."""
    staged = position("richese", "guild").hand("richese", "ornithopter").no_field(CHASM, 3).forces("richese", TABR, 1)
    table = staged.turn_of("richese", moving=True).play().do("richese", "ornithopter", "two_groups")
    table.do("richese", "move", "move", from_="red_chasm", to=MESA).do("richese", "reveal_no_field")
    assert offered(table, "richese", "move", "from", "move") == ["sietch_tabr"]


def test_hajrs_move_is_extra_to_the_ornithopters():
    """CACHE-6: and has the normal range."""
    table = flying("hajr").play().do("guild", "ornithopter", "long_flight").do("guild", "hajr")
    table.do("guild", "move", "move", to="sihaya_ridge:9", forces=group(CHASM, 2))
    assert (MESA in places(table), "gara_kulon:8" in places(table)) == (True, False)


@pytest.mark.parametrize(
    ("flight", "farthest", "too_far"),
    [("long_flight", "sihaya_ridge:9", "basin:9"), ("two_groups", "gara_kulon:8", "sihaya_ridge:9")],
)
def test_the_kulon_adds_to_normal_range_and_not_to_the_three(flight, farthest, too_far):
    """CACHE-6."""
    table = (
        position("choam", "richese")
        .hand("choam", "ornithopter", "kulon")
        .forces("choam", CHASM, 4)
        .turn_of("choam", moving=True)
        .play()
    )
    table.do("choam", "play_worthless").do("choam", "ornithopter", flight)
    assert (farthest in places(table, "choam"), too_far in places(table, "choam")) == (True, False)


def sapho(holder, *factions, **rules):
    return (
        position(*(factions or ("guild", "emperor", "richese")), **rules)
        .purses(10)
        .ready(holder, "juice_of_sapho", "sapho_order")
    )


def order_of(table, prompt, event):
    """Who is asked this prompt, taking safe defaults until there is one more such event."""
    order, before = [], len(table.events(event))
    while len(table.events(event)) == before:
        order += [table.asked[0][0]] * (table.asked[0][1] == prompt)
        table.default()
    return order


@pytest.mark.parametrize(
    ("place", "order"),
    [("goes_first", ["emperor", "guild", "richese"]), ("goes_last", ["guild", "richese", "emperor"])],
)
def test_sapho_goes_first_or_last_in_shipment_and_movement(place, order):
    """CACHE-7, CACHE-8: nobody acts twice, and the next turn is as usual."""
    table = sapho("emperor").at("shipment_movement").play().do("emperor", "sapho_order", "play", place=place)
    assert (discards(table), order_of(table, "shipment", "turn_began")) == (["juice_of_sapho"], order)
    assert order_of(table, "shipment", "turn_began") == ["emperor", "richese", "guild"]


def test_sapho_goes_last_even_after_the_guild():
    """CACHE-7."""
    table = (
        sapho("emperor", advanced=True)
        .at("shipment_movement")
        .play()
        .do("emperor", "sapho_order", "play", place="goes_last")
    )
    table.do("guild", "turn_order", "wait").do("richese", "shipment", "pass")
    assert order_of(table, "shipment", "turn_began") == ["guild", "emperor"]


def guild_deciding(*factions):
    staged = position(*factions, advanced=True).hand("emperor", "juice_of_sapho")
    return staged.at("shipment_movement")


def test_the_guild_cannot_wave_through_a_faction_that_has_just_gone_last():
    """CACHE-7, GUILD-5, TABLE-2."""
    table = guild_deciding("guild", "emperor", "richese").play()
    late = table.prompt_id("guild", "turn_order")
    assert table.do("emperor", "juice_of_sapho").is_stale("guild", late, "wait")
    assert table.do("guild", "turn_order", "wait").asked == [("richese", "shipment")]


def test_sapho_goes_last_while_the_guilds_wait_is_open_to_a_karama():
    """CACHE-7, GUILD-5."""
    table = guild_deciding("guild", "emperor", "richese").karama("richese", "turn_order").play()
    table.do("guild", "turn_order", "wait").do("emperor", "juice_of_sapho").do("richese", "karama", "pass")
    assert table.asked == [("richese", "shipment")]


def test_the_guild_may_still_wait_when_sapho_makes_them_the_next_in_order():
    """CACHE-7, GUILD-5."""
    table = guild_deciding("emperor", "guild", "richese").play().do("emperor", "juice_of_sapho")
    assert table.do("guild", "turn_order", "wait").asked == [("richese", "shipment")]


def test_sapho_goes_first_even_before_the_guild():
    """CACHE-7."""
    table = (
        sapho("emperor", advanced=True)
        .at("shipment_movement")
        .play()
        .do("emperor", "sapho_order", "play", place="goes_first")
    )
    assert table.asked == [("emperor", "shipment")]


def test_after_someone_has_acted_only_last_is_open_and_only_to_those_who_have_not():
    """CACHE-8."""
    table = sapho("emperor").turn_of("guild").play().do("guild", "shipment", "ship", to=TABR, forces=reserves(1))
    assert order_of(table.do("emperor", "juice_of_sapho"), "shipment", "turn_began") == ["richese", "emperor"]
    assert "juice_of_sapho" not in sapho("guild").turn_of("emperor", done=["guild"]).play().standing("guild")


def test_the_first_player_may_go_last_until_it_has_shipped_or_passed():
    """CACHE-8."""
    table, acted = (
        holding("juice_of_sapho").forces("guild", CHASM, 1).at("shipment_movement").play() for _ in range(2)
    )
    assert "juice_of_sapho" not in acted.do("guild", "shipment", "pass").standing("guild")
    assert order_of(table.do("guild", "juice_of_sapho"), "shipment", "turn_began") == ["emperor", "richese", "guild"]


def once_around(staged):
    table = staged.at("bidding").play().do("richese", "announce_lot", when="first")
    return table.do("richese", "cache_lot", card="karama", style="once_around", direction="counter_clockwise")


def test_sapho_bids_last_in_once_around_after_richese():
    """CACHE-7, CACHE-8: for that one lot."""
    table = once_around(sapho("guild")).do("guild", "sapho_order", "play", place="goes_last")
    table.do("emperor", "bid", "bid", amount=1).do("richese", "bid", "bid", amount=2).do(
        "guild", "bid", "bid", amount=3
    )
    assert table.hand("guild") == ["karama"]
    assert order_of(table, "bid", "lot_closed") == ["guild", "emperor", "richese"]


def test_a_faction_that_is_asked_for_its_once_around_bid_may_still_go_last():
    """CACHE-8: it has not acted yet."""
    table = once_around(holding("juice_of_sapho"))
    assert table.asked == [("guild", "bid")]
    assert table.do("guild", "juice_of_sapho", order="lot").asked == [("emperor", "bid")]


def test_sapho_opens_the_remaining_ordinary_lots():
    """CACHE-8."""
    table = sapho("richese").at("bidding").play().do("richese", "announce_lot", when="last")
    table.do("richese", "sapho_order", "play", place="goes_first")
    assert table.asked == [("richese", "bid")]
    assert sell_to(table, "guild").asked == [("richese", "bid")]


def test_silent_ties_keep_storm_order():
    """CACHE-8."""
    table = sapho("richese").at("bidding").play().do("richese", "announce_lot", when="last")
    table.do("richese", "sapho_order", "play", place="goes_first").until("richese", "cache_lot")
    table.do("richese", "cache_lot", card="karama", style="silent")
    for seat in table.p.seats:
        table.do(seat, "silent_bid", amount=2)
    assert table.hand("guild") == ["karama"]


def test_sapho_changes_who_chooses_battles():
    """CACHE-8."""
    table = battle("guild", "emperor", "richese").ready("emperor", "juice_of_sapho", "sapho_order").play()
    table.do("emperor", "sapho_order", "play", place="goes_first")
    assert table.events("battle_began")[0].aggressor == "emperor"


@pytest.mark.parametrize(
    ("answer", "dial", "winner"), [("play", 0, "emperor"), ("pass", 0, "guild"), ("play", 1, "guild")]
)
def test_sapho_wins_a_tie_after_the_plans_are_revealed(answer, dial, winner):
    """CACHE-7, CACHE-8."""
    table = battle("guild", "emperor", "richese").ready("emperor", "juice_of_sapho", "sapho_ties").play()
    plan(plan(table, "guild", "esmar_tuek", dial), "emperor", "caid").do("emperor", "sapho_ties", answer)
    assert (finish_battle(table).winner, table.at(winner, TABR)) == (winner, Forces(5 - dial))
    assert discards(table) == ["juice_of_sapho"] * (answer == "play")


def test_sapho_goes_last_in_battles_only_until_its_holder_has_picked_one():
    """CACHE-8: nor does a later aggressor's pick open it again."""
    staged = battle("guild", "emperor", "richese").hand("guild", "juice_of_sapho")
    staged.forces("guild", CHASM, 1).forces("richese", CHASM, 1).forces("emperor", MESA, 1).forces("richese", MESA, 1)
    table = staged.play()
    assert "juice_of_sapho" in table.standing("guild")
    assert "juice_of_sapho" not in table.do("guild", "pick_battle", territory="red_chasm").standing("guild")
    while table.events("battle_began")[-1].aggressor == "guild":
        table.default()
    assert (table.p.battle.territory, "juice_of_sapho" in table.standing("guild")) == ("pasty_mesa", False)


def test_with_no_battle_there_is_no_order_for_sapho_to_change():
    """CACHE-8, BAT-1."""
    assert sapho("emperor").at("battle").play().p.phase == "storm"


def test_a_card_shown_to_prescience_cannot_be_given_away():
    """ATR-3, CACHE-3."""
    table = battle("atreides", "guild", "richese").hand("guild", "distrans", "stunner", "kulon").play()
    table.do("atreides", "prescience", "use", element="weapon").do("guild", "answer_prescience", weapon="stunner")
    assert offered(table, "guild", "distrans", "card") == ["kulon"]


def test_a_played_card_cannot_be_given_away_until_the_winner_has_kept_it():
    """BAT-11, CACHE-3."""
    staged = battle("harkonnen", "guild", "richese", advanced=True).hand("harkonnen", "distrans", "shield", "kulon")
    table = plan(plan(staged.play(), "harkonnen", "feyd_rautha", defense="shield"), "guild", "guild_rep")
    assert offered(table.until("harkonnen", "keep_cards"), "harkonnen", "distrans", "card") == ["kulon"]
    assert table.default().asked == [("harkonnen", "capture")]
    assert offered(table, "harkonnen", "distrans", "card") == ["kulon", "shield"]


def with_a_betrayer():
    staged = nexus_position("richese", "guild", "emperor", "fremen", advanced=True).nexus("fremen", "richese")
    return staged.spice("richese", 5).spice("emperor", 5).hand("guild", "distrans", "lasgun")


def test_distrans_stays_barred_between_the_opening_of_silent_bids_and_the_payment():
    """CACHE-3, NXC-56."""
    table = with_a_betrayer().at("bidding").play().until("richese", "announce_lot")
    table.do("richese", "announce_lot", when="first").do("richese", "cache_lot", card="karama", style="silent")
    for seat, _ in table.asked:
        table.do(seat, "silent_bid", amount=3 * (seat == "emperor"))
    assert table.asked == [("fremen", "nexus_card")]
    assert "distrans" not in table.standing("guild")
    assert "distrans" in table.default().standing("guild")


def test_distrans_cannot_take_the_place_of_a_card_that_richese_is_buying():
    """CACHE-3, RICH-4, NXC-55: the Karama has left a full hand, and its place is for the card."""
    table = with_a_betrayer().hand("richese", "karama", "kulon", "hajr", "baliset").at("storm").play()
    table.do("richese", "buy_from_cache", card="ornithopter")
    assert table.asked == [("fremen", "nexus_card")]
    assert offered(table, "guild", "distrans", "to") == ["emperor", "fremen"]
    assert table.default().hand("richese") == ["baliset", "hajr", "kulon", "ornithopter"]


@pytest.mark.parametrize("on_arrival", [False, True])
def test_a_flown_no_field_grounds_only_the_forces_that_it_brought(on_arrival):
    """CACHE-6, NOFIELD-4: the 5 finds 2 in reserves, so the 3 that were already there are still a second group."""
    staged = position("richese", "bene_gesserit", advanced=True).hand("richese", "ornithopter").no_field(CHASM, 5)
    staged.forces("richese", MESA, 3).tanks("richese", 15).forces("bene_gesserit", MESA, 1)
    table = staged.turn_of("richese", moving=True).play().do("richese", "ornithopter", "two_groups")
    table.do("richese", "move", "move", from_="red_chasm", to=MESA)
    assert table.asked[0][0] == "bene_gesserit"
    (table if on_arrival else table.default()).do("richese", "reveal_no_field")
    table = table.default() if on_arrival else table
    assert table.asked == [("richese", "move")]
    assert field(table, "richese", "move", "forces", "move", to=CHASM).available == {MESA: Forces(3)}


def test_the_ornithopter_can_carry_a_group_that_has_no_ordinary_move():
    """CACHE-6, HMS-7, ALLY-5: the only neighbour holds the ally, so no move of range 1 can end there."""
    staged = position("ixians", "guild", "richese").allies("ixians", "guild").pointing_at("red_chasm:7")
    staged.forces("ixians", HMS, 3).forces("guild", "red_chasm:7", 1).hand("ixians", "ornithopter")
    table = staged.turn_of("ixians").play().do("ixians", "shipment", "pass")
    table.do("ixians", "ornithopter", "long_flight")
    table.do("ixians", "move", "move", to="pasty_mesa:7", forces=group(HMS, 3))
    assert table.at("ixians", "pasty_mesa").total == 3
