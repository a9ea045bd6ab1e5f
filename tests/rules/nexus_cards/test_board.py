"""The Nexus cards that act on shipments, worms and tokens."""

import pytest

from kanly.domain.components.forces import Forces
from tests.kit import group, reserves
from tests.rules.base.playing import cancel, known_to, move, offered, ready_to_cancel, ship
from tests.rules.homeworlds.scenes import actions, ever_asked, occupier, send
from tests.rules.nexus_cards.scenes import card_of, play, position

BG, WORM = "bene_gesserit", "shai_hulud"
TABR, CARTHAG, FLAT, CHASM = "sietch_tabr:14", "carthag:11", "the_great_flat:15", "red_chasm:7"
WORLDS = {"modules": ("homeworlds",)}


def advising(storm=1):
    scene = position(BG, "emperor", advanced=True, storm=storm).nexus(BG, BG).turn_of(BG)
    for place in (TABR, CARTHAG):
        scene.forces("emperor", place, 1).forces(BG, place, 1, advisors=True)
    scene.p.factions[BG].advisors["carthag"] = True
    return scene


def test_advisors_flip_in_their_own_turn_even_if_locked():
    """NXC-25, NXC-18."""
    table = advising().play().do(BG, "flip_advisors", territories=["carthag", "sietch_tabr"])
    assert (table.p.factions[BG].advisors, table.asked, card_of(table, BG)) == ({}, [(BG, "shipment")], None)
    table = advising(storm=14).play().until(BG, "nexus_card")
    assert offered(table, BG, "nexus_card", "territories", action="play") == ["carthag"]
    assert list(play(table, BG, territories=["carthag"]).p.factions[BG].advisors) == ["sietch_tabr"]


def worms(*factions, cards=(WORM, WORM, "old_gap"), **rules):
    return position(*factions, **rules).on_top("spice_deck", *cards).at("spice_blow")


def test_a_betrayal_stops_the_ride_declared_and_all_after_it():
    """NXC-32."""
    table = worms("fremen", "emperor").nexus("emperor", "fremen").forces("fremen", CHASM, 4).play()
    play(table.do("fremen", "worm_ride", **move(2, CHASM, CARTHAG)), "emperor")
    assert (table.at("fremen", CHASM), table.p.phase) == (Forces(4), "bidding")


def test_and_the_great_makers_ride():
    """NXC-75, NXC-32."""
    table = (
        worms("fremen", "emperor", cards=("great_maker", "old_gap"), modules=("discoveries",))
        .nexus("emperor", "fremen")
        .play()
    )
    play(table.do("fremen", "ride_great_maker", "ride", to=CARTHAG, forces=reserves(3)), "emperor")
    assert (table.at("fremen", "reserves"), table.p.phase) == (Forces(20), "bidding")


@pytest.mark.parametrize("worm", [WORM, "great_maker"])
def test_a_worm_among_no_forces_is_ridden_from_any_sand_and_only_once(worm):
    """NXC-34, NXC-75, NXC-68."""
    scene = worms("fremen", "moritani", cards=(worm, "old_gap"), modules=("discoveries",)).nexus("fremen", "fremen")
    table = play(
        scene.forces("fremen", FLAT, 3).forces("fremen", TABR, 1).terror("robbery", "carthag").play(), "fremen"
    )
    assert offered(table, "fremen", "worm_ride", "from", action="move") == ["the_great_flat"]
    table.do("fremen", "worm_ride", **move(3, FLAT, CARTHAG))
    assert (card_of(table, "fremen"), table.do("moritani", "terror", "pass").p.phase) == (None, "bidding")


def test_any_force_that_the_worm_finds_spoils_that():
    """NXC-34."""
    scene = worms("fremen", "emperor", cards=(WORM, "old_gap")).nexus("fremen", "fremen").forces("fremen", FLAT, 3)
    assert scene.forces("emperor", CHASM, 1).play().p.phase == "bidding"


def test_a_secret_ally_escapes_the_worm_with_its_token_face_down():
    """NXC-35."""
    scene = (
        worms("richese", "emperor")
        .nexus("richese", "fremen")
        .no_field(CHASM, 3)
        .forces("emperor", CHASM, 1)
        .spice(CHASM, 8)
    )
    table = play(scene.play(), "richese")
    assert (table.p.no_field, table.at("emperor", "tanks"), CHASM in table.p.spice) == (3, Forces(1), False)


def test_but_not_a_discovery_card():
    """NXC-75."""
    scene = worms("emperor", "guild", cards=("old_gap_discovery",), modules=("discoveries",)).nexus("emperor", "fremen")
    assert scene.forces("emperor", "old_gap:10", 2).play().at("emperor", "tanks") == Forces(2)


def fare(card, shipper="emperor", spice=8, **rules):
    return (
        position("emperor", "atreides", "guild", **rules).nexus("atreides", card).spice(shipper, spice).turn_of(shipper)
    )


def test_a_window_tells_nothing():
    """NXC-37, NXC-15, NXC-20: example 2."""
    tables = [fare(card).play().do("emperor", "shipment", **ship(3, CARTHAG)) for card in ("guild", "emperor")]
    assert [actions(table, "atreides", "nexus_card") for table in tables] == [["pass", "play"], ["pass"]]
    assert known_to(tables[0], "emperor") == known_to(tables[1], "emperor")
    table = fare("emperor").nexus_discards("guild").play().do("emperor", "shipment", **ship(3, CARTHAG))
    assert table.asked == [("emperor", "move")]


def test_taking_a_payment():
    """NXC-37: example 3."""
    table = play(fare("guild").play().do("emperor", "shipment", **ship(4, FLAT)), "atreides")
    assert (table.spice("atreides"), table.spice("guild"), table.at("emperor", FLAT)) == (8, 0, Forces(4))
    table = fare("guild", "atreides", 5).play()
    table.refused("atreides", "shipment", **ship(6, CARTHAG))
    assert play(table.do("atreides", "shipment", **ship(5, CARTHAG)), "atreides").spice("atreides") == 5


def test_it_leaves_junctions_occupier_nothing():
    """NXC-72."""
    table = fare("guild", **WORLDS).forces("guild", "polar_sink", 20).forces("emperor", "junction", 1).play()
    play(table.do("emperor", "shipment", **ship(4, "caladan")), "atreides")
    assert (occupier(table, "junction"), *map(table.spice, table.p.seats)) == ("emperor", 4, 4, 0)


def test_the_guild_ships_again_and_only_hajr_moves_after_that():
    """NXC-38."""
    scene = (
        position("guild", "emperor").nexus("guild", "guild").spice("guild", 5).hand("guild", "hajr").turn_of("guild")
    )
    table = scene.play().do("guild", "shipment", **ship(2, CARTHAG)).do("guild", "move", "pass")
    send(play(table, "guild"), "guild", "cross_ship", CARTHAG, TABR, 2)
    assert (table.spice("guild"), card_of(table, "guild"), table.asked) == (3, None, [("guild", "one_more_move")])
    table.do("guild", "one_more_move", "play").do("guild", "move", **move(2, TABR, "plastic_basin:14"))
    assert table.asked == [("emperor", "shipment")]


def test_guild_rates_without_the_guild():
    """NXC-39, NXC-68: example 9."""
    scene = position("harkonnen", BG).nexus("harkonnen", "guild").spice("harkonnen", 5).forces("harkonnen", CARTHAG, 5)
    table = scene.turn_of("harkonnen").play()
    assert (
        table.options(
            "harkonnen", "shipment", "ship_as_guild", from_="carthag", to="reserves", forces=group(CARTHAG, 5)
        ).price
        == 3
    )
    send(table, "harkonnen", "ship_as_guild", CARTHAG, FLAT, 5)
    assert (table.spice("harkonnen"), card_of(table, "harkonnen"), table.asked) == (0, None, [("harkonnen", "move")])


@pytest.mark.parametrize(("card", "open_"), [("guild", ["pass", "ship_as_guild"]), ("richese", ["pass"])])
def test_a_candidate_with_no_reserves_is_asked_to_ship_whatever_it_holds(card, open_):
    """NXC-18."""
    scene = position("harkonnen", BG).nexus("harkonnen", card).spice("harkonnen", 5).forces("harkonnen", CARTHAG, 20)
    assert actions(scene.turn_of("harkonnen").play(), "harkonnen", "shipment") == open_


def test_with_homeworlds_it_takes_a_garrison_home_or_on_but_not_to_the_board():
    """NXC-72."""
    scene = position("harkonnen", BG, "emperor", **WORLDS).nexus("harkonnen", "guild").spice("harkonnen", 5)
    table = scene.forces("harkonnen", "kaitain", 2).forces("harkonnen", CARTHAG, 2).turn_of("harkonnen").play()
    assert offered(table, "harkonnen", "shipment", "to", action="ship_as_guild", from_="kaitain") == [
        "wallach_ix",
        "reserves",
    ]
    assert "kaitain" not in offered(table, "harkonnen", "shipment", "to", action="ship_as_guild", from_="carthag")


def two_tokens(**rules):
    scene = position("richese", "moritani", "guild", **rules).nexus("richese", "richese").spice("richese", 3)
    scene.forces("richese", "polar_sink", 8).terror("robbery", "sietch_tabr").p.last_no_field = 0
    return scene.nexus_discards("guild").turn_of("richese")


TWO = {"action": "two_no_fields", "to": TABR, "token": 5, "revealed_token": 3}


def test_two_no_fields():
    """NXC-57: example 8."""
    table = two_tokens().play().do("richese", "shipment", **TWO)
    assert (table.at("richese", TABR), table.at("richese", "reserves"), table.spice("richese")) == (
        Forces(3, 0, 1),
        Forces(9),
        2,
    )
    assert (table.p.no_field, table.do("moritani", "terror", "pass").asked) == (5, [("richese", "move")])


def test_an_escort_joins_them_at_its_own_price():
    """NXC-72."""
    table = two_tokens(**WORLDS).play().do("richese", "shipment", **TWO, escort=reserves(2))
    assert (table.at("richese", TABR), table.spice("richese")) == (Forces(5, 0, 1), 0)


def test_a_shipment_that_is_stopped_shows_the_card_and_no_token():
    """NXC-12, NXC-57."""
    table = (
        two_tokens(advanced=True)
        .hand("guild", "karama")
        .play()
        .do("richese", "shipment", **TWO)
        .do("guild", "stop_shipment", "play")
    )
    assert (table.view("guild").modules["nexus_cards"]["held"], table.events("second_no_field_revealed")) == (
        {"richese": "richese"},
        [],
    )


@pytest.mark.parametrize("holder", ["emperor", "fremen"])
def test_five_travel_at_the_price_of_one(holder):
    """NXC-58, NXC-70: the Fremen's reserves are still on the planet."""
    scene = position(holder, "guild", tech_tokens=True).nexus(holder, "richese").spice(holder, 2).turn_of(holder)
    scene.p.tech_tokens["heighliners"] = "guild"
    table = scene.nexus_discards("guild").play()
    table.refused(holder, "shipment", "five_as_one", to=CHASM, forces=reserves(6))
    table.do(holder, "shipment", "five_as_one", to=CHASM, forces=reserves(5))
    assert (table.spice("guild"), table.p.has("tech_token_triggered", detail="heighliners")) == (2, holder == "emperor")


def test_no_card_changes_a_grant():
    """NXC-68."""
    scene = (
        position("emperor", "ecaz")
        .nexus("ecaz", "richese")
        .ambassador("guild", "carthag")
        .spice("emperor", 1)
        .spice("ecaz", 2)
    )
    table = (
        scene.turn_of("emperor")
        .play()
        .do("emperor", "shipment", **ship(1, CARTHAG))
        .do("ecaz", "ambassador", "trigger")
    )
    assert actions(table, "ecaz", "guild_ambassador") == ["pass", "ship"]


def sharing(**rules):
    scene = position("emperor", "ecaz", "richese", storm=14, **rules).allies("ecaz", "richese").nexus("emperor", "ecaz")
    return scene.forces("ecaz", TABR, 1).forces("richese", TABR, 1).no_field(TABR, 3)


def test_ecazs_ally_is_sent_home_before_shipment_and_movement():
    """NXC-59."""
    table = sharing().at("bidding").play().do("emperor", "send_ally_home")
    assert (table.at("richese", "reserves"), table.p.last_no_field) == (Forces(20), 3)
    table = sharing().at("revival").play().until("emperor", "nexus_card")
    assert "send_ally_home" not in table.default().standing("emperor")
    assert (
        play(sharing().at("revival").play().until("emperor", "nexus_card"), "emperor").at("richese", TABR) == Forces()
    )


def test_a_world_is_no_territory_for_these_cards():
    """NXC-74."""
    table = sharing(**WORLDS).forces("ecaz", "kaitain", 1).forces("richese", "kaitain", 1).at("bidding").play()
    assert offered(table, "emperor", "send_ally_home", "territory") == ["sietch_tabr"]
    table = (
        position("moritani", "emperor", **WORLDS)
        .nexus("moritani", "moritani")
        .nexus_discards("harkonnen")
        .at("mentat_pause")
        .play()
    )
    assert "kaitain" not in offered(table, "moritani", "place_terror", "territory", action="use", terror_anywhere=True)


def test_a_terror_token_goes_back_unseen_but_not_during_an_entry():
    """NXC-63."""
    scene = (
        position("emperor", "moritani")
        .nexus("emperor", "moritani")
        .terror("robbery", "carthag")
        .terror("atomics", "carthag")
    )
    table = (
        scene.spice("emperor", 1)
        .turn_of("emperor")
        .play(terror=["robbery"])
        .do("emperor", "shipment", **ship(1, CARTHAG))
    )
    assert "return_terror_token" not in table.standing("emperor")
    table.do("moritani", "terror", "pass").do("emperor", "return_terror_token")
    assert (table.p.terror["robbery"], table.p.terror["atomics"], "robbery" in repr(table.feed("emperor"))) == (
        "supply",
        "carthag",
        False,
    )


@pytest.mark.parametrize("stopped", [False, True])
def test_terror_goes_anywhere_unless_a_karama_stops_the_placing(stopped):
    """NXC-64, NXC-12."""
    scene = (
        position("moritani", "emperor")
        .nexus("moritani", "moritani")
        .nexus_discards("harkonnen")
        .terror("robbery", "old_gap")
        .at("mentat_pause")
    )
    table = (ready_to_cancel(scene, "emperor", "place_terror") if stopped else scene).play()
    table.do("moritani", "place_terror", "use", terror_anywhere=True, token="atomics", territory="old_gap")
    table = cancel(table, "emperor") if stopped else table
    assert (table.p.terror["atomics"], card_of(table, "moritani")) == (
        ("supply", "moritani") if stopped else ("old_gap", None)
    )


def mined(token, territory, **rules):
    return position("emperor", "moritani", BG, **rules).terror(token, territory).spice("emperor", 4).turn_of("emperor")


def test_terror_works_where_it_lies():
    """NXC-65."""
    table = mined("atomics", "old_gap").forces(BG, "old_gap:11", 1).spice("old_gap:10", 6).play()
    table.do("emperor", "shipment", **ship(1, "old_gap:9")).do("moritani", "terror", "reveal")
    assert (table.at(BG, "tanks"), table.p.spice) == (Forces(1), {"old_gap:10": 6})
    table = (
        mined("atomics", "polar_sink")
        .play()
        .do("emperor", "shipment", **ship(1, "polar_sink"))
        .do("moritani", "terror", "reveal")
    )
    assert not ever_asked(table, BG, "accompany", "bidding")
    table = (
        mined("sneak_attack", "old_gap", storm=10)
        .play()
        .do("emperor", "shipment", **ship(1, "old_gap:9"))
        .do("moritani", "terror", "reveal")
    )
    assert offered(table, "moritani", "sneak_attack", "to", forces=reserves(2)) == ["old_gap:9", "old_gap:11"]


def test_shipping_home_by_the_card_triggers_heighliners_where_home_is_a_world():
    """NXC-72, HW-83."""
    scene = position("harkonnen", BG, tech_tokens=True, **WORLDS).nexus("harkonnen", "guild").spice("harkonnen", 1)
    scene.forces("harkonnen", CARTHAG, 3).turn_of("harkonnen").p.tech_tokens["heighliners"] = BG
    table = send(scene.play(), "harkonnen", "ship_as_guild", CARTHAG, "reserves", 2)
    assert table.p.has("tech_token_triggered", detail="heighliners")


@pytest.mark.parametrize(("holder", "elites"), [("emperor", 0), ("guild", 1)])
@pytest.mark.parametrize("occupied", [False, True])
def test_with_salusa_occupied_no_window_opens_for_the_sardaukar(holder, elites, occupied):
    """NXC-74, HW-50."""
    scene = position("emperor", "guild", advanced=True, **WORLDS).nexus(holder, "emperor")
    scene.nexus_discards(*(card for card in scene.p.piles["nexus_deck"])).forces("emperor", "polar_sink", 0, 5 - elites)
    scene.forces("emperor", TABR, 3, elites).forces("guild", TABR, 1).at("battle")
    table = (scene.forces("guild", "salusa_secundus", 1) if occupied else scene).play()
    assert (table.asked == [(holder, "nexus_card")]) != occupied


def test_the_ally_is_not_sent_home_while_it_picks_what_the_storm_has_killed():
    """NXC-59, FRE-9."""
    scene = position("emperor", "ecaz", "fremen", advanced=True, storm=8).allies("ecaz", "fremen")
    scene.nexus("emperor", "ecaz").forces("ecaz", "old_gap:11", 1).forces("fremen", "old_gap:9", 2, 2).p.storm_card = 1
    table = scene.at("storm").play().until("fremen", "take_losses")
    assert "send_ally_home" not in table.standing("emperor")
    table.default().do("emperor", "send_ally_home")
    assert (table.at("fremen", "tanks").total, table.at("fremen", "reserves").total) == (2, 18)


def test_the_guild_can_stop_five_fremen_bound_for_a_world():
    """NXC-58, NXC-12, HW-24: only their way to the board starts on the planet."""
    scene = position("fremen", "guild", advanced=True, **WORLDS).nexus("fremen", "richese").nexus_discards("guild")
    scene.spice("fremen", 2).hand("guild", "karama").turn_of("fremen")
    table = scene.play().do("fremen", "shipment", "five_as_one", to=CARTHAG, forces=reserves(5))
    assert table.at("fremen", CARTHAG) == Forces(5)
    table = scene.play().do("fremen", "shipment", "five_as_one", to="junction", forces=reserves(5))
    table.do("guild", "stop_shipment", "play")
    assert (table.at("fremen", "junction"), card_of(table, "fremen")) == (Forces(), "richese")


@pytest.mark.parametrize(("rules", "more", "left"), [({}, {}, 4), (WORLDS, {"escort": reserves(4)}, 0)])
def test_a_no_field_token_travels_at_guild_rates_too(rules, more, left):
    """NXC-39, NOFIELD-1, HW-68."""
    scene = position("richese", "emperor", **rules).nexus("richese", "guild").spice("richese", 5).turn_of("richese")
    table = scene.play().do("richese", "shipment", "no_field_as_guild", to=FLAT, token=3, **more)
    assert (table.p.no_field, table.spice("richese"), card_of(table, "richese")) == (3, left, None)


def test_a_guild_that_cannot_pay_is_offered_no_second_shipment():
    """NXC-38, NXC-14: it is still asked, as its purse is secret."""
    table = position("guild", "emperor").nexus("guild", "guild").turn_of("guild").play().until("guild", "nexus_card")
    assert actions(table, "guild", "nexus_card") == ["pass"]
