"""The Spacing Guild, and the Karama that halves a shipment."""

import pytest

from tests.kit import position, reserves
from tests.rules.base.playing import cancel, move, offered, pass_turn, ready_to_cancel, ship

THREE = ("emperor", "guild", "harkonnen")


def turn_of(faction, *factions, **rules):
    staged = position(*(factions or THREE), **rules)
    for each in staged.p.seats:
        staged.spice(each, 10)
    return staged.turn_of(faction)


def purses(table):
    return [table.spice(each) for each in table.p.seats]


def cross(count, start, to):
    return move(count, start, to, action="cross_ship")


def test_others_pay_the_guild_for_shipments():
    """GUILD-1, SHIP-3."""
    assert purses(turn_of("emperor").play().do("emperor", "shipment", **ship(3, "red_chasm:7"))) == [4, 16, 10]


@pytest.mark.parametrize(
    ("shipper", "payer", "spice"),
    [("emperor", "guild", [7, 12, 10]), ("guild", "emperor", [9, 8, 10]), ("emperor", "harkonnen", [3, 18, 9])],
)
def test_each_share_goes_to_the_guild_unless_it_is_the_guilds_own(shipper, payer, spice):
    """GUILD-1, GUILD-4, ALLY-4."""
    table = turn_of(shipper).allies(shipper, payer).play().do(payer, "pledge", amount=1)
    assert purses(table.do(shipper, "shipment", **ship(4, "red_chasm:7", ally_pays=1))) == spice


def test_a_karama_sends_one_payment_to_the_bank():
    """KAR-10, GUILD-1."""
    table = ready_to_cancel(turn_of("emperor"), "emperor", "shipping_income").play()
    assert purses(cancel(table.do("emperor", "shipment", **ship(3, "carthag:11")), "emperor")) == [7, 10, 10]
    table.until("harkonnen", "shipment").do("harkonnen", "shipment", **ship(2, "arrakeen:10")).default()
    assert purses(table) == [7, 12, 8]


@pytest.mark.parametrize(("count", "to", "price"), [(1, "carthag:11", 1), (5, "carthag:11", 3), (5, "red_chasm:7", 5)])
def test_the_guild_pay_the_bank_half_rounded_up_on_the_total(count, to, price):
    """GUILD-2, GEN-2."""
    assert purses(turn_of("guild").play().do("guild", "shipment", **ship(count, to))) == [10, 10 - price, 10]


@pytest.mark.parametrize("shipper", ["guild", "emperor"])
def test_a_karama_makes_the_guild_or_their_ally_choose_again_at_full_price(shipper):
    """KAR-10, KAR-4, GUILD-2."""
    table = ready_to_cancel(turn_of(shipper).allies("emperor", "guild"), "harkonnen", "half_price").play()
    cancel(table.do(shipper, "shipment", **ship(10, "red_chasm:7")), "harkonnen")
    assert (purses(table), table.at(shipper, "reserves").total) == ([10, 10, 10], 20)
    table.refused(shipper, "shipment", **ship(6, "red_chasm:7"))
    assert table.do(shipper, "shipment", **ship(5, "red_chasm:7")).spice(shipper) == 0


@pytest.mark.parametrize(("to", "price"), [("carthag:11", 3), ("old_gap:9", 5)])
def test_the_guild_ship_across_the_planet_priced_by_the_destination(to, price):
    """GUILD-3."""
    table = turn_of("guild").forces("guild", "tueks_sietch:5", 6).play()
    table.do("guild", "shipment", **cross(5, "tueks_sietch:5", to))
    assert (table.at("guild", to).total, table.spice("guild"), table.asked) == (5, 10 - price, [("guild", "move")])


@pytest.mark.parametrize(("count", "price"), [(1, 1), (2, 1), (5, 3)])
def test_the_guild_ship_home_at_one_spice_for_two_forces(count, price):
    """GUILD-3."""
    table = turn_of("guild").forces("guild", "red_chasm:7", 5).play()
    table.do("guild", "shipment", **move(count, "red_chasm:7", "reserves", action="ship_to_reserves"))
    assert (table.at("guild", "reserves").total, table.spice("guild")) == (15 + count, 10 - price)


def test_a_shipment_across_the_planet_respects_the_storm_and_full_strongholds():
    """GUILD-3, STORM-7, GEN-4."""
    staged = turn_of("guild", storm=5).forces("guild", "tueks_sietch:5", 2).forces("guild", "old_gap:9", 2)
    table = staged.forces("emperor", "carthag:11", 1).forces("harkonnen", "carthag:11", 1).play()
    for action in ("cross_ship", "ship_to_reserves"):
        assert offered(table, "guild", "shipment", "from", action=action) == ["old_gap"]
    assert table.refused("guild", "shipment", **cross(1, "old_gap:9", "tueks_sietch:5")).rule == "STORM-7"
    assert table.refused("guild", "shipment", **cross(1, "old_gap:9", "carthag:11")).rule == "GEN-4"
    assert table.refused("guild", "shipment", **cross(1, "old_gap:9", "old_gap:10")).rule == "GUILD-3"


def test_a_karama_leaves_the_guild_only_shipment_from_reserves():
    """KAR-10, GUILD-3: still at half price, which takes a Karama of its own."""
    table = ready_to_cancel(turn_of("guild").forces("guild", "old_gap:9", 2), "emperor", "cross_shipment").play()
    cancel(table.do("guild", "shipment", **cross(2, "old_gap:9", "carthag:11")), "emperor")
    assert offered(table, "guild", "shipment", "action") == ["pass", "ship"]
    assert table.do("guild", "shipment", **ship(4, "carthag:11")).spice("guild") == 8


def test_the_guilds_ally_ships_at_half_price_and_across_the_planet_but_not_home():
    """GUILD-4."""
    table = turn_of("emperor").allies("emperor", "guild").forces("emperor", "old_gap:9", 3).play()
    assert offered(table, "emperor", "shipment", "action") == ["pass", "ship", "cross_ship"]
    assert purses(table.do("emperor", "shipment", **cross(3, "old_gap:9", "carthag:11"))) == [8, 12, 10]


def test_the_guild_may_withhold_their_terms():
    """GUILD-4, ALLY-3."""
    table = turn_of("emperor").allies("emperor", "guild").forces("emperor", "old_gap:9", 3).play()
    table.do("guild", "withhold", advantages=["cross_shipment", "half_price"])
    assert offered(table, "emperor", "shipment", "action") == ["pass", "ship"]
    assert table.do("emperor", "shipment", **ship(4, "carthag:11")).spice("emperor") == 6


def test_a_fremen_ally_may_pay_to_ship_anywhere_outside_the_storm():
    """GUILD-4, FRE-1."""
    table = turn_of("fremen", "fremen", "guild", "emperor", advanced=True, storm=15).allies("fremen", "guild").play()
    answer = {"action": "cross_ship", "from": "reserves", "forces": reserves(4)}
    assert table.refused("fremen", "shipment", to="the_great_flat:15", **answer).rule == "STORM-7"
    table.do("fremen", "shipment", to="arrakeen:10", **answer)
    assert (purses(table), table.at("fremen", "arrakeen").total) == ([8, 12, 10], 4)


def order_of_turns(table, *timing):
    """Who ships in what order, when the Guild answer so each time they are asked."""
    order, timing = [], list(timing)
    while table.p.phase == "shipment_movement":
        seat, name = table.asked[0]
        if name == "turn_order":
            table.do(seat, name, timing.pop(0))
        else:
            order += [seat] * (name == "shipment")
            table.default()
    assert timing == []
    return order


@pytest.mark.parametrize(
    ("timing", "order"),
    [
        (["go_now"], ["guild", "emperor", "harkonnen"]),
        (["wait", "go_now"], ["emperor", "guild", "harkonnen"]),
        (["wait", "wait"], ["emperor", "harkonnen", "guild"]),
    ],
)
def test_the_advanced_guild_take_their_turn_when_they_like(timing, order):
    """GUILD-5: they are asked between turns, never within one."""
    staged = position(*THREE, advanced=True).forces("emperor", "polar_sink", 1)
    assert order_of_turns(staged.at("shipment_movement").play(), *timing) == order


def test_the_basic_guild_go_in_storm_order():
    """GUILD-5, SHIP-1."""
    assert order_of_turns(position(*THREE).at("shipment_movement").play()) == list(THREE)


def test_a_karama_puts_the_guild_back_in_storm_order():
    """KAR-10, GUILD-5."""
    table = ready_to_cancel(position(*THREE, advanced=True), "emperor", "turn_order").at("shipment_movement").play()
    assert order_of_turns(cancel(table.do("guild", "turn_order", "go_now"), "emperor")) == list(THREE)


def test_a_karama_makes_the_guild_go_next_if_their_place_has_passed():
    """KAR-10, GUILD-5."""
    staged = position("guild", "emperor", "harkonnen", advanced=True).at("shipment_movement")
    table = ready_to_cancel(staged, "emperor", "turn_order").play()
    pass_turn(table.do("guild", "turn_order", "wait").do("emperor", "karama", "pass"), "emperor")
    assert order_of_turns(cancel(table.do("guild", "turn_order", "wait"), "emperor")) == ["guild", "harkonnen"]


@pytest.mark.parametrize("ally", ["harkonnen", "guild"])
def test_a_karama_ships_at_half_price_to_the_bank_and_never_at_a_quarter(ally):
    """KAR-2."""
    table = turn_of("emperor").allies("emperor", ally).hand("emperor", "karama").play()
    table.do("emperor", "shipment", **ship(15, "carthag:11", karama="karama"))
    assert (purses(table), table.p.piles["discard"]) == ([2, 10, 10], ["karama"])


def test_a_karama_may_halve_another_factions_shipment():
    """KAR-2."""
    table = turn_of("emperor").hand("harkonnen", "karama").play().do("harkonnen", "offer_karama", to="emperor")
    table.do("emperor", "shipment", **ship(3, "red_chasm:7", karama="harkonnen"))
    assert (purses(table), table.hand("harkonnen")) == ([7, 10, 10], [])


def test_a_karama_halves_only_a_shipment_from_off_planet():
    """KAR-2."""
    table = turn_of("guild").forces("guild", "old_gap:9", 2).hand("guild", "karama").play()
    assert table.refused("guild", "shipment", **cross(2, "old_gap:9", "carthag:11"), karama="karama").rule == "KAR-2"


def test_the_guilds_special_karama_stops_a_shipment_as_it_is_declared():
    """SPK-5, SPK-1: the shipper keeps its forces, spice and card, loses the shipment and may still move."""
    staged = turn_of("emperor", advanced=True).hand("guild", "karama").hand("emperor", "karama")
    table = staged.forces("emperor", "polar_sink", 1).play()
    table.do("emperor", "shipment", **ship(4, "carthag:11", karama="karama")).do("guild", "stop_shipment", "play")
    assert (purses(table), table.at("emperor", "reserves").total) == ([10, 10, 10], 19)
    assert (table.hand("emperor"), table.hand("guild"), table.asked) == (["karama"], [], [("emperor", "move")])
    table.until("harkonnen", "shipment").do("harkonnen", "shipment", **ship(1, "carthag:11"))
    assert table.asked == [("harkonnen", "move")]


def test_the_guild_cannot_stop_a_shipment_that_starts_on_the_planet():
    """SPK-5."""
    table = turn_of("fremen", "fremen", "guild", advanced=True).hand("guild", "karama").play()
    assert table.do("fremen", "shipment", **ship(3, "sietch_tabr:14")).asked == [("fremen", "move")]

    staged = turn_of("emperor", advanced=True).allies("emperor", "guild").forces("emperor", "old_gap:9", 1)
    table = staged.hand("guild", "karama").play().do("emperor", "shipment", **cross(1, "old_gap:9", "carthag:11"))
    assert table.asked == [("emperor", "move")]
