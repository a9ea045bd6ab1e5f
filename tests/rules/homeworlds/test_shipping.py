"""Shipments to and from worlds, the Guild's offer, and the cards that act in Shipment and Movement."""

from random import Random

import pytest

from kanly.domain.components.forces import Forces
from kanly.domain.modules.nexus_cards.deck import NexusCards
from kanly.domain.rules.phases.shipment import Shipping
from kanly.projections.imagine import imagine
from tests.kit import group, reserves
from tests.rules.base.playing import cancel, offered, ready_to_cancel, ship
from tests.rules.homeworlds.scenes import (
    BG,
    CARTHAG,
    FLAT,
    SALUSA,
    SINK,
    TABR,
    actions,
    ever_asked,
    occupier,
    paid,
    send,
    side,
    worlds,
)


def heighliners(table):
    return table.p.has("tech_token_triggered", detail="heighliners")


def shipping(shipper, *others, **rules):
    scene = worlds(shipper, *others, tech_tokens=True, **rules).spice(shipper, 10).turn_of(shipper)
    scene.p.tech_tokens["heighliners"] = others[0]
    return scene


@pytest.mark.parametrize(
    ("shipper", "allied", "price"), [("emperor", False, 5), ("emperor", True, 3), ("guild", False, 3)]
)
def test_a_force_costs_one_to_a_world_and_half_for_the_guilds_side(shipper, allied, price):
    """HW-19, HW-20, HW-83: fault 5."""
    scene = shipping(shipper, "atreides", "guild" if shipper != "guild" else "emperor")
    table = (scene.allies("emperor", "guild") if allied else scene).play().do(shipper, "shipment", **ship(5, "caladan"))
    assert (table.spice(shipper), table.at(shipper, "caladan"), heighliners(table)) == (
        10 - price,
        Forces(5),
        shipper != "guild",
    )
    assert paid(table, "GUILD-1") == ([] if shipper == "guild" else [("guild", price)])


def test_a_world_holds_any_number_but_never_allies():
    """HW-21, HW-23: nor does an ordinary shipment go home."""
    scene = (
        shipping("emperor", "ecaz", "atreides", "harkonnen", "guild")
        .allies("emperor", "ecaz")
        .forces("ecaz", "junction", 1)
    )
    table = scene.forces("harkonnen", "caladan", 1).forces("guild", "caladan", 1).play()
    assert {table.refused("emperor", "shipment", **ship(1, to)).rule for to in ("ecaz", "junction")} == {"HW-21"}
    table.refused("emperor", "shipment", **ship(1, "kaitain"))
    assert table.do("emperor", "shipment", **ship(1, "caladan")).at("emperor", "caladan") == Forces(1)


@pytest.mark.parametrize(
    ("action", "origin", "to", "price", "accompanied"),
    [
        ("cross_ship", TABR, "wallach_ix", 2, False),
        ("ship_from_world", "caladan", "reserves", 2, False),
        ("ship_from_world", "caladan", FLAT, 4, True),
        ("ship_to_world", "caladan", "wallach_ix", 2, False),
    ],
)
def test_the_guilds_own_routes(action, origin, to, price, accompanied):
    """HW-22, HW-23, HW-24, HW-25."""
    table = send(shipping("guild", "atreides", BG).forces("guild", origin, 4).play(), "guild", action, origin, to, 4)
    assert (table.spice("guild"), (BG, "accompany") in table.asked) == (10 - price, accompanied)
    assert table.at("guild", to).total == (20 if to == "reserves" else 4)


def test_the_guilds_ally_has_none_of_those_routes_and_a_karama_takes_them():
    """HW-22."""
    table = (
        shipping("emperor", "atreides", "guild")
        .allies("emperor", "guild")
        .forces("emperor", "caladan", 1)
        .forces("emperor", TABR, 1)
        .play()
    )
    assert "ship_from_world" not in actions(table, "emperor", "shipment")
    assert "caladan" not in offered(table, "emperor", "shipment", "to", action="cross_ship")
    scene = ready_to_cancel(shipping("guild", "atreides").forces("guild", "caladan", 1), "atreides", "cross_shipment")
    table = cancel(send(scene.play(), "guild", "ship_from_world", "caladan", TABR, 1), "atreides")
    assert actions(table, "guild", "shipment") == ["pass", "ship"]


def test_a_garrisons_shipment_is_from_off_planet():
    """HW-24: Karama halves it, and the Guild can stop it."""
    scene = (
        shipping("emperor", "atreides", "guild", advanced=True)
        .forces("emperor", "caladan", 4)
        .hand("emperor", "karama")
    )
    table = send(scene.play(), "emperor", "ship_to_world", "caladan", "junction", 4, karama="karama")
    assert table.do("guild", "stop_shipment", "pass").spice("emperor") == 8


def test_the_fremen_pay_to_reach_a_world_and_still_send_reserves_free():
    """HW-26, HW-83: fault 6."""
    table = send(shipping("fremen", "atreides").play(), "fremen", "ship_to_world", "reserves", "caladan", 3)
    assert (table.spice("fremen"), heighliners(table)) == (7, True)
    table = (
        shipping("fremen", "atreides")
        .forces("atreides", "southern_hemisphere", 1)
        .play()
        .do("fremen", "shipment", **ship(3, TABR))
    )
    assert (table.spice("fremen"), heighliners(table)) == (10, False)


def test_nothing_reacts_to_a_landing_on_a_world():
    """HW-25, HW-27: fault 5."""
    table = shipping("emperor", BG, "atreides", advanced=True).forces(BG, "caladan", 2).play()
    table.do("emperor", "shipment", **ship(2, "caladan"))
    assert (table.asked, table.events("arrival_recorded")) == ([("emperor", "move")], [])


def with_offer(scene, price="half"):
    table = scene.play()
    return table.do("guild", "offer_transport", price=price, factions=[table.p.seats[0]])


def test_an_offer():
    """HW-54, HW-55, HW-22, HW-25, HW-83: example 6."""
    scene = shipping("atreides", "guild", BG, advanced=True).forces("atreides", CARTHAG, 5)
    table = send(with_offer(scene), "atreides", "guild_transport", CARTHAG, "caladan", 5)
    assert (table.at("atreides", "reserves"), table.spice("guild"), heighliners(table)) == (Forces(20), 3, True)
    assert (BG, "accompany") not in table.asked
    assert table.until("guild", "bid").view(None).modules["homeworlds"]["offers"] == {}
    table = shipping("atreides", "guild", BG).allies("atreides", "guild").forces("atreides", CARTHAG, 5).play()
    assert "caladan" not in offered(table, "atreides", "shipment", "to", action="cross_ship")


def test_an_offer_can_be_changed_or_withdrawn_and_needs_a_high_junction():
    """HW-55."""
    table = with_offer(shipping("fremen", "guild")).do("guild", "offer_transport", price="full", factions=["fremen"])
    assert table.options("fremen", "shipment", "guild_transport", to=FLAT, forces=reserves(3)).price == 6
    table.do("guild", "offer_transport", price="withdrawn", factions=["fremen"])
    assert "guild_transport" not in actions(table, "fremen", "shipment")
    assert "offer_transport" not in shipping("fremen", "guild").home("guild", 4).play().standing("guild")


def test_under_an_offer_the_emperor_picks_its_world_and_advisors_stay_on_the_board():
    """HW-54, HW-27, HW-29."""
    table = with_offer(shipping("emperor", "guild", advanced=True).forces("emperor", TABR, 2))
    assert SALUSA not in offered(table, "emperor", "shipment", "to", action="guild_transport", from_="reserves")
    send(table, "emperor", "guild_transport", TABR, SALUSA, 2)
    assert table.view(None).factions["emperor"].homes[SALUSA] == Forces(2, 5)
    table = with_offer(shipping(BG, "guild", advanced=True).forces("guild", TABR, 1).forces(BG, TABR, 1, advisors=True))
    assert not {"junction", "wallach_ix"} & set(
        offered(table, BG, "shipment", "to", action="guild_transport", from_="sietch_tabr")
    )


@pytest.mark.parametrize(("holder", "expected"), [(None, (5, 3, 0)), ("atreides", (5, 3, 2)), ("emperor", (7, 3, 0))])
def test_low_junction_halves_a_fare(holder, expected):
    """HW-56."""
    scene = shipping("emperor", "guild", "atreides")
    table = (scene.taken("junction", "guild", holder) if holder else scene.home("guild", 4)).play()
    table.do("emperor", "shipment", **ship(5, TABR))
    assert tuple(map(table.spice, ("emperor", "guild", "atreides"))) == expected


def test_the_shipment_that_occupies_junction_is_judged_before_it():
    """HW-7, HW-56: fault 7."""
    table = shipping("emperor", "guild").home("guild", 0).play().do("emperor", "shipment", **ship(4, "junction"))
    assert (occupier(table, "junction"), table.spice("emperor"), table.spice("guild")) == ("emperor", 6, 2)


def test_low_caladan_does_not_see_the_spice_card():
    """HW-41."""
    assert worlds("atreides", "guild").home("atreides", 5).at("shipment_movement").play().events("shown") == []


def test_high_wallach_ix_sends_two_but_only_to_the_polar_sink():
    """HW-43."""
    table = shipping("emperor", BG, advanced=True).play().do("emperor", "shipment", **ship(1, TABR))
    table.refused(BG, "accompany", "use", to=TABR, count=2)
    assert table.do(BG, "accompany", "use", to=SINK, count=2).at(BG, SINK) == Forces(2)


def test_low_wallach_ix_sends_none():
    """HW-44."""
    table = shipping("emperor", BG).home(BG, 10).play().do("emperor", "shipment", **ship(1, TABR))
    assert table.asked == [("emperor", "move")]


@pytest.mark.parametrize(("ordinary", "moves"), [(1, True), (0, False)])
def test_low_ix_anchors_the_mobile_stronghold(ordinary, moves):
    """HW-60: fault 5, it is never offered a world."""

    def scene():
        crewed = worlds("ixians", "guild", advanced=True).forces("ixians", "hidden_mobile_stronghold", 1, 3)
        return crewed.home("ixians", ordinary).hand("ixians", "karama")

    table = scene().at("storm").play()
    assert (("ixians", "move_stronghold") in table.asked) == moves
    assert not moves or "junction" not in offered(table, "ixians", "move_stronghold", "to", action="use")
    assert ("extra_journey" in scene().turn_of("ixians").play().standing("ixians")) == moves


def test_a_no_field_with_an_escort():
    """HW-68, HW-69, HW-28: example 11."""
    table = shipping("richese", "emperor").home("richese", 10).play()
    table.do("richese", "shipment", "no_field", to=TABR, token=5, escort=reserves(3))
    assert (table.spice("richese"), side(table, "richese"), len(table.events("arrival_recorded"))) == (6, "low", 1)
    leaving = {"from": "sietch_tabr", "to": "plastic_basin:14"}
    table.refused("richese", "move", "move", **leaving, forces=group(TABR, 3, no_field=1))
    table.do("richese", "reveal_no_field")
    assert (table.at("richese", TABR), table.at("richese", "reserves")) == (Forces(8), Forces(2))


def test_an_escort_comes_from_what_an_earlier_token_leaves():
    """HW-68."""
    table = shipping("richese", "emperor").home("richese", 10).no_field(CARTHAG, 5).play()
    table.refused("richese", "shipment", "no_field", to=TABR, token=3, escort=reserves(6))
    assert table.do("richese", "shipment", "no_field", to=TABR, token=3, escort=reserves(5)).at(
        "richese", CARTHAG
    ) == Forces(5)


def test_even_the_zero_token_occupies_a_world_and_earns():
    """HW-28: fault 12."""
    table = (
        shipping("richese", "atreides")
        .home("atreides", 0)
        .play()
        .do("richese", "shipment", "no_field", to="caladan", token=0)
    )
    assert (table.spice("richese"), occupier(table, "caladan")) == (9, "richese")
    assert paid(table.until("richese", "dial_storm"), "HW-16") == [("richese", 2)]


def test_a_token_shipped_home_is_revealed_first():
    """HW-28."""
    table = with_offer(shipping("richese", "guild").no_field(TABR, 3))
    table.do(
        "richese", "shipment", "guild_transport", from_="sietch_tabr", to="richese", forces=group(TABR, no_field=1)
    )
    assert (table.p.last_no_field, table.at("richese", "reserves")) == (3, Forces(20))


@pytest.mark.parametrize("token", ["guild", "fremen"])
def test_a_grant_neither_reaches_a_world_nor_draws_on_a_garrison(token):
    """HW-31, GRANT-13."""
    scene = (
        shipping("emperor", "ecaz", "atreides")
        .ambassador(token, "carthag")
        .forces("ecaz", "caladan", 2)
        .home("ecaz", 7)
    )
    table = scene.play().do("emperor", "shipment", **ship(1, CARTHAG)).do("ecaz", "ambassador", "trigger")
    prompt, action = f"{token}_ambassador", "ship" if token == "guild" else "move"
    assert offered(table, "ecaz", prompt, "from", action=action) == ["reserves" if token == "guild" else SINK]
    assert not {"caladan", "kaitain", "ecaz"} & set(offered(table, "ecaz", prompt, "to", action=action))
    assert token != "guild" or side(table.do("ecaz", prompt, **ship(1, TABR)), "ecaz") == "low"


def terrorised(*tokens, at_home=8, **rules):
    scene = shipping("emperor", "moritani", "guild", **rules).home("moritani", at_home)
    for token in tokens:
        scene.terror(token, "sietch_tabr")
    return scene


@pytest.mark.parametrize(("count", "asked"), [(2, False), (3, True)])
def test_low_grumman_needs_three_to_enter(count, asked):
    """HW-79: those already there are none."""
    table = (
        terrorised("robbery", at_home=7)
        .forces("emperor", TABR, 5)
        .play()
        .do("emperor", "shipment", **ship(count, TABR))
    )
    assert (table.asked == [("moritani", "terror")]) == asked


def test_those_that_the_storm_kills_on_landing_have_not_entered():
    """HW-79."""
    scene = worlds("fremen", "moritani", advanced=True, storm=14).home("moritani", 7).terror("robbery", "sietch_tabr")
    assert not ever_asked(
        scene.turn_of("fremen").play().do("fremen", "shipment", **ship(5, TABR)), "moritani", "terror", "bidding"
    )


def test_grummans_occupier_and_its_ally_set_off_no_terror():
    """HW-80."""
    table = terrorised("robbery", at_home=0).forces("guild", "grumman", 1).allies("emperor", "guild").play()
    assert table.do("emperor", "shipment", **ship(3, TABR)).asked == [("emperor", "move")]


def test_tokens_in_one_stronghold_are_used_one_after_another_with_one_offer():
    """HW-78."""
    table = terrorised("robbery", "extortion", "atomics").play().do("emperor", "shipment", **ship(3, TABR))
    table.do("moritani", "terror", "offer_alliance", token="atomics").do("emperor", "alliance_offer", "refuse")
    assert actions(table, "moritani", "terror") == ["pass", "reveal"]
    table.do("moritani", "terror", "reveal", token="extortion").do("moritani", "terror", "pass")
    assert [e.token for e in table.events("terror_revealed")] == ["atomics", "extortion"]
    assert table.p.terror["robbery"] == "sietch_tabr"


def test_an_alliance_returns_only_the_token_picked():
    """HW-78."""
    table = terrorised("robbery", "sabotage").play().do("emperor", "shipment", **ship(3, TABR))
    table.do("moritani", "terror", "offer_alliance", token="sabotage").do("emperor", "alliance_offer", "accept")
    assert (table.p.terror["robbery"], table.p.terror["sabotage"], table.asked) == (
        "sietch_tabr",
        "supply",
        [("emperor", "move")],
    )
    assert "sabotage" not in repr(table.feed("emperor"))


@pytest.mark.parametrize("takes_back", [False, True])
def test_high_grumman_stacks_a_token_or_takes_one_back_but_not_both(takes_back):
    """HW-76, HW-77: fault 7."""
    table = (
        worlds("moritani", "emperor")
        .terror("robbery", "sietch_tabr")
        .terror("atomics", "carthag")
        .at("collection")
        .play()
    )
    table.do(
        "moritani",
        "take_back_terror",
        **({"action": "use", "token": "atomics"} if takes_back else {"action": "decline"}),
    )
    places = offered(table, "moritani", "place_terror", "territory", action="use", token="sabotage")
    assert ("sietch_tabr" in places, "carthag" in places, table.spice("moritani")) == (
        not takes_back,
        True,
        4 * takes_back,
    )
    assert "atomics" not in repr(table.feed("emperor"))


def test_a_faction_with_only_a_pinned_token_is_asked_to_move_so_that_it_can_reveal():
    """HW-69, NOFIELD-4."""
    table = worlds("richese", "emperor").tanks("richese", 11).no_field(TABR, 3).turn_of("richese", moving=True).play()
    assert actions(table, "richese", "move") == ["pass"]
    assert actions(table.do("richese", "reveal_no_field"), "richese", "move") == ["pass", "move"]


def test_a_faction_with_no_reserves_is_asked_to_ship_while_the_guild_could_make_an_offer():
    """HW-54."""
    table = with_offer(shipping("atreides", "guild").home("atreides", 0))
    assert actions(table, "atreides", "shipment") == ["pass", "guild_transport"]


def test_an_offer_is_fixed_once_a_shipment_is_declared_under_it():
    """HW-55."""
    scene = shipping("atreides", "guild", modules=("nexus_cards",)).forces("atreides", CARTHAG, 1)
    scene.p.piles["nexus_deck"].remove("guild")
    NexusCards.to_change(scene.p).held["atreides"] = "guild"
    table = send(with_offer(scene), "atreides", "guild_transport", CARTHAG, TABR, 1)
    assert (table.asked, "offer_transport" in table.standing("guild")) == ([("atreides", "nexus_card")], False)


def test_low_junction_does_not_show_how_the_guild_and_its_ally_split_a_fare():
    """HW-56, INFO-5."""
    frames = []
    for share in (0, 4):
        scene = shipping("atreides", "guild", "emperor").allies("atreides", "guild").home("guild", 2).spice("guild", 9)
        ready_to_cancel(scene, "emperor", "shipping_income").p.factions["guild"].pledge = 4
        table = scene.play().do("atreides", "shipment", **ship(10, CARTHAG, ally_pays=share))
        frames.append(imagine(table.p, "emperor", (), Random(0)).frame(Shipping))
    assert frames[0] == frames[1]


def test_a_second_token_can_follow_a_first_that_has_turned_grumman_low():
    """HW-78, HW-79, HW-84: the side is read once for an entry."""
    scene = worlds("emperor", "moritani").tanks("moritani", 12).spice("emperor", 3).turn_of("emperor")
    table = scene.terror("sneak_attack", "sietch_tabr").terror("robbery", "sietch_tabr").play()
    table.do("emperor", "shipment", **ship(1, TABR)).do("moritani", "terror", "reveal", token="sneak_attack")
    table.do("moritani", "sneak_attack", forces=reserves(1))
    assert (side(table, "grumman"), table.asked) == ("low", [("moritani", "terror")])
