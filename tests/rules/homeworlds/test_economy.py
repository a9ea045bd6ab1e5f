"""What the worlds do in Charity, Bidding and Revival."""

import pytest

from kanly.domain.components.factions import FIVE_LEADERS
from kanly.domain.components.forces import Forces
from kanly.projections.narration import sentence
from tests.kit import group, reserves
from tests.rules.base.playing import FOUR_CARDS, buy, cancel, learned, offered, ready_to_cancel, seen, ship
from tests.rules.homeworlds.scenes import (
    CARTHAG,
    SALUSA,
    SINK,
    SOUTH,
    TABR,
    actions,
    ever_asked,
    paid,
    side,
    worlds,
)


@pytest.mark.parametrize(("inflation", "spice"), [(None, 3), ("double", 5), ("cancel", 0)])
def test_a_low_world_adds_one_to_charity_from_the_bank(inflation, spice):
    """HW-10: fault 8."""
    scene = worlds("atreides", "choam").home("atreides", 5).home("choam", 5).at("charity")
    scene.p.inflation = inflation
    table = scene.play().until("atreides", "bid")
    assert (table.spice("atreides"), paid(table, "HW-10")) == (spice, [("atreides", 1)] * bool(spice))


def test_a_low_salusa_gives_no_charity_and_halves_no_price():
    """HW-8, HW-10, HW-47: fault 3."""
    table = (
        worlds("guild", "emperor", advanced=True).forces("emperor", SINK, 0, 5).spice("guild", 4).at("charity").play()
    )
    assert buy(table, "guild", 4).spice("emperor") == 2 + 4


@pytest.mark.parametrize(("recruits", "count"), [(False, 4), (True, 7)])
def test_low_fremen(recruits, count):
    """HW-9, HW-7: example 7, fault 8."""
    scene = worlds("fremen", "guild", decks=("ecaz_moritani",)).tanks("fremen", 8, 1).forces("fremen", TABR, 0, 2)
    table = scene.home("fremen", 2).hand("guild", "recruits").at("revival").play()
    (table.do("guild", "recruits") if recruits else table).do("fremen", "revive", "take_free")
    assert (table.at("fremen", "reserves"), table.p.phase) == (Forces(count + 1, 1), "shipment_movement")


def test_la_la_la_stops_the_extra_free_revival_too():
    """HW-9."""
    table = (
        worlds("atreides", "choam")
        .tanks("atreides", 4)
        .home("atreides", 1)
        .hand("choam", "la_la_la")
        .at("revival")
        .play()
    )
    table.do("choam", "play_worthless", card="la_la_la", faction="atreides")
    assert "take_free" not in actions(table, "atreides", "revive")


def test_a_free_revival_that_exists_only_by_a_low_world_is_one_like_any_other():
    """HW-83, HW-7."""
    table = (
        worlds("choam", "tleilaxu")
        .tanks("choam", 1)
        .home("choam", 10)
        .at("revival")
        .play()
        .do("choam", "revive", "take_free")
    )
    assert (side(table, "tupile"), table.spice("tleilaxu")) == ("high", 1)


def test_with_salusa_low_a_sardaukar_is_bought_and_goes_there():
    """HW-49, HW-29: faults 11 and 12."""
    scene = worlds("emperor", "guild", advanced=True).tanks("emperor", 1, 4).spice("emperor", 2).at("revival")
    table = scene.play()
    assert table.options("emperor", "revive", "revive", elite=1, ordinary=0).price == 2
    table.do("emperor", "revive", "revive", elite=1, ordinary=1)
    assert (table.spice("emperor"), table.view(None).factions["emperor"].homes[SALUSA]) == (0, Forces(elite=2))


def fedaykin(**rules):
    scene = worlds("fremen", "moritani", storm=13, **rules).tanks("fremen", 1, 2).terror("robbery", "sietch_tabr")
    return scene.forces("fremen", TABR, 1).forces("fremen", "plastic_basin:13", 1).at("revival")


def test_revived_fedaykin_may_join_the_fremen_and_that_is_an_entry():
    """HW-51, HW-52, HW-5: in Basic REV-4 does not limit them."""
    table = fedaykin().play().do("fremen", "revive", "take_free")
    assert offered(table, "fremen", "place_revived", "to", action="use") == [
        "plastic_basin:12",
        "plastic_basin:14",
        TABR,
    ]
    table.do("fremen", "place_revived", "use", to=TABR, forces=reserves(0, 2))
    assert (table.at("fremen", TABR), table.asked, table.p.phase) == (Forces(1, 2), [("moritani", "terror")], "revival")


def test_a_fedaykin_revived_by_a_ghola_makes_no_entry():
    """HW-52."""
    table = fedaykin(advanced=True).hand("fremen", "tleilaxu_ghola").play()
    table.do("fremen", "tleilaxu_ghola", "forces", forces=group("tanks", 0, 1)).do(
        "fremen", "place_revived", "use", to=TABR
    )
    assert (table.at("fremen", TABR), table.events("arrival_recorded"), side(table, SOUTH)) == (
        Forces(1, 1),
        [],
        "high",
    )


@pytest.mark.parametrize(("bought", "price", "at_home"), [(2, 6, 13), (1, 5, 11)])
def test_cyborgs(bought, price, at_home):
    """HW-59: example 9, fault 8."""
    scene = worlds("ixians", "guild").tanks("ixians", 6, 3).home("ixians", 2).spice("ixians", 6).at("revival")
    table = scene.play().do("ixians", "revive", "revive", elite=2, ordinary=1, paid_elite=bought)
    assert (table.spice("ixians"), table.at("ixians", "reserves").total) == (6 - price, at_home)


@pytest.mark.parametrize("to", [CARTHAG, "junction"])
def test_high_tleilax_sends_its_free_revivals_on(to):
    """HW-62: not those paid for."""
    table = worlds("tleilaxu", "guild").tanks("tleilaxu", 3).spice("tleilaxu", 1).at("revival").play()
    table.do("tleilaxu", "revive", "revive", ordinary=3)
    table.refused("tleilaxu", "place_revived", "use", to=to, forces=reserves(3))
    table.do("tleilaxu", "place_revived", "use", to=to, forces=reserves(2))
    assert (table.at("tleilaxu", to), len(table.events("arrival_recorded")), table.spice("guild")) == (
        Forces(2),
        to == CARTHAG,
        0,
    )


def test_the_log_says_in_words_how_the_tleilaxu_came_to_occupy():
    """HW-85, HW-62, HW-12."""
    table = worlds("tleilaxu", "guild").tanks("tleilaxu", 2).home("guild", 0).at("revival").play()
    table.do("tleilaxu", "revive", "take_free").do(
        "tleilaxu", "place_revived", "use", to="junction", forces=reserves(2)
    )
    assert [sentence(e) for e in seen(table, None, "occupier_changed")] == [
        "Tleilaxu occupy Junction, after revived forces are sent on."
    ]


def test_tleilax_low_as_revival_begins_earns_only_for_its_own():
    """HW-63, HW-7: fault 7."""
    table = worlds("tleilaxu", "guild").tanks("tleilaxu", 3).tanks("guild", 1).home("tleilaxu", 8).at("bidding").play()
    table.until("tleilaxu", "revive").do("tleilaxu", "revive", "take_free").do("guild", "revive", "take_free")
    assert (side(table, "tleilax"), table.spice("tleilaxu"), table.p.phase) == ("high", 1, "shipment_movement")


def auction(*factions, **rules):
    scene = worlds(*factions, **rules).at("bidding")
    for faction in factions:
        scene.spice(faction, 10)
    return scene


def test_caladans_occupier_sees_the_card_even_if_the_atreides_may_not():
    """HW-42, HW-11."""
    scene = auction("guild", "atreides", "emperor").taken("caladan", "atreides", "guild").allies("guild", "emperor")
    table = cancel(ready_to_cancel(scene, "emperor", "bidding_prescience").play(), "emperor")
    assert [bool(table.view(seat).lot.card) for seat in table.p.seats] == [True, False, False]


@pytest.mark.parametrize(("at_home", "asked"), [(5, True), (4, False)])
def test_high_kaitain_pays_to_discard(at_home, asked):
    """HW-46, HW-71."""
    table = (
        auction("emperor", "ecaz")
        .home("emperor", at_home)
        .hand("emperor", "chaumas", "kulon", "shield")
        .spice("emperor", 5)
        .play()
    )
    table.do("emperor", "bid", "pass").do("ecaz", "bid", "pass")
    assert (table.asked == [("emperor", "kaitain_discard")]) == asked
    if asked:
        table.refused("emperor", "kaitain_discard", cards=["chaumas", "kulon", "shield"])
        table.do("emperor", "kaitain_discard", cards=["chaumas", "kulon"])
        assert (table.hand("emperor"), table.spice("emperor"), table.spice("ecaz")) == (["shield"], 1, 13)


@pytest.mark.parametrize(
    ("occupied", "karama", "expected"), [(False, False, (13, 5)), (True, False, (13, 7)), (True, True, (10, 7))]
)
def test_half_a_payment(occupied, karama, expected):
    """HW-47, HW-11: example 4."""
    scene = auction("guild", "emperor", "fremen")
    scene = scene.taken("kaitain", "emperor", "guild") if occupied else scene.home("emperor", 4)
    table = buy((ready_to_cancel(scene, "fremen", "card_income") if karama else scene).play(), "guild", 5)
    if karama:
        cancel(table, "fremen")
    assert (table.spice("emperor"), table.spice("guild")) == expected


@pytest.mark.parametrize(
    ("named", "full", "taker"), [("guild", None, "guild"), ("emperor", None, "emperor"), ("guild", "guild", "emperor")]
)
def test_the_harkonnens_extra_card_goes_to_their_occupiers(named, full, taker):
    """HW-58."""
    scene = (
        auction("harkonnen", "guild", "emperor").taken("giedi_prime", "harkonnen", "guild").allies("guild", "emperor")
    )
    table = buy((scene.hand(full, *FOUR_CARDS) if full else scene).play(), "harkonnen", 1).do(
        "guild", "extra_card", faction=named
    )
    assert ([e.to for e in table.events("card_dealt") if e.rule == "HW-58"], len(table.hand("harkonnen"))) == (
        [taker],
        1,
    )


def test_the_occupier_of_ix_inspects_the_row_and_no_karama_stops_it():
    """HW-61, HW-11."""
    table = ready_to_cancel(
        auction("guild", "ixians", "emperor").taken("ix", "ixians", "guild"), "emperor", "inspect_row"
    ).play()
    assert (table.asked, len(learned(table, "guild")["cards"]), learned(table, "ixians")) == (
        [("guild", "inspect_row")],
        4,
        {},
    )
    assert len(table.default().p.piles["row"]) == 3


def test_the_occupier_of_richese_picks_the_cache_card_and_takes_half():
    """HW-70."""
    table = (
        auction("emperor", "guild", "richese")
        .taken("richese", "richese", "guild")
        .play()
        .do("richese", "announce_lot", when="first")
    )
    table.do("guild", "pick_cache_card", card="distrans")
    assert offered(table, "richese", "cache_lot", "card") == ["distrans"]
    table.do("richese", "cache_lot", style="silent")
    for seat, amount in (("emperor", 5), ("guild", 0), ("richese", 0)):
        table.do(seat, "silent_bid", amount=amount)
    assert (table.hand("emperor"), table.spice("richese"), table.spice("guild")) == (["distrans"], 13, 12)


@pytest.mark.parametrize(("at_home", "cards"), [(11, ["shield"]), (10, ["kulon", "shield"])])
def test_high_tupile_sells_no_worthless_card(at_home, cards):
    """HW-65."""
    table = (
        worlds("choam", "guild")
        .home("choam", at_home)
        .hand("choam", "kulon", "shield", "shield")
        .at("collection")
        .play()
    )
    assert offered(table, "choam", "sell_cards", "card", action="play") == cards


def test_nor_through_the_choam_ambassador():
    """HW-65."""
    scene = (
        worlds("emperor", "ecaz", "choam")
        .allies("ecaz", "choam")
        .ambassador("choam", "carthag")
        .hand("choam", "kulon", "shield")
    )
    table = scene.spice("emperor", 1).turn_of("emperor").play().do("emperor", "shipment", **ship(1, CARTHAG))
    assert offered(table.do("ecaz", "ambassador", "trigger_for_ally"), "choam", "choam_ambassador", "discard") == [
        "shield"
    ]


def test_low_tupile_looks_into_a_faction_once():
    """HW-66, HW-85."""
    scene = worlds("choam", "guild", "emperor").forces("choam", "junction", 1).home("choam", 10).spice("guild", 7)
    table = (
        scene.hand("guild", "chaumas", "lasgun", "shield")
        .turn_of("choam")
        .play()
        .do("choam", "tupile_ask", count="weapons")
    )
    assert (learned(table, "choam")["accounts"], learned(table, "emperor")) == (("7 spice", "2 weapons"), {})
    assert (table.view("emperor").modules["homeworlds"]["asked"], "tupile_ask" in table.standing("choam")) == (
        ["guild"],
        False,
    )


def holding_tupile():
    scene = (
        worlds("guild", "emperor", "choam")
        .taken("tupile", "choam", "guild")
        .allies("guild", "emperor")
        .spice("guild", 5)
    )
    return scene.hand("guild", *FOUR_CARDS, "lasgun").hand("emperor", *["shield"] * 4, "stunner")


def test_tupiles_extra_place_goes_with_the_occupation():
    """HW-67."""
    table = holding_tupile().turn_of("guild").play()
    assert "tupile_ask" not in table.standing("choam")
    table.do("guild", "shipment", "ship_from_world", to="reserves", forces=group("tupile", 2))
    table.do("guild", "discard", card="kulon").do("emperor", "discard", card="shield")
    assert (len(table.hand("guild")), len(table.hand("emperor"))) == (4, 4)


def test_and_with_the_alliance_and_no_other_world_gives_one():
    """HW-67: fault 4."""
    table = holding_tupile().on_top("spice_deck", "shai_hulud", "old_gap").at("spice_blow").play()
    assert table.do("guild", "nexus", "break").asked == [("emperor", "discard")]
    scene = auction("guild", "atreides").taken("caladan", "atreides", "guild").hand("guild", *FOUR_CARDS)
    assert not ever_asked(scene.play(), "guild", "bid", "shipment_movement")


def test_a_dead_duke_opens_ecazs_leader_revival_under_occupation_too():
    """DUKE-7, HW-75: the occupier takes Ecaz's place in DUKE-5 and DUKE-6 only."""
    four = FIVE_LEADERS["ecaz"][:4]
    scene = (
        worlds("ecaz", "emperor").taken("ecaz", "ecaz", "emperor").dead("duke_prad_vidal", *four).tanks("emperor", 1)
    )
    table = scene.spice("ecaz", 9).at("revival").play()
    assert set(offered(table, "ecaz", "revive", "leader", action="revive")) == {"none", *four}


def test_the_log_names_the_occupier_of_ix_as_putting_a_card_back():
    """HW-61."""
    table = worlds("guild", "ixians").taken("ix", "ixians", "guild").at("bidding").play().default()
    assert [sentence(e) for e in seen(table, None, "card_buried")] == ["Spacing Guild put a card under the deck."]


def test_richese_cannot_spend_the_occupiers_half():
    """HW-70."""
    scene = worlds("harkonnen", "guild", "richese").taken("richese", "richese", "guild").spice("harkonnen", 6)
    table = ready_to_cancel(scene, "guild", "bonus_card").at("bidding").play()
    table.do("richese", "announce_lot", when="first").do("guild", "pick_cache_card", card="distrans")
    table.do("richese", "cache_lot", style="silent")
    for seat, amount in (("harkonnen", 6), ("guild", 0), ("richese", 0)):
        table.do(seat, "silent_bid", amount=amount)
    assert table.asked == [("guild", "karama")]
    most = max(offered(table, "richese", "bribe", "amount", to="harkonnen"))
    table.do("richese", "bribe", to="harkonnen", amount=most).default()
    assert paid(table, "HW-70") == [("guild", 3)]
