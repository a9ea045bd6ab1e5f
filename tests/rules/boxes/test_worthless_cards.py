import pytest

from kanly.domain.components.forces import Forces
from tests.kit import group, reserves
from tests.rules.boxes.helpers import HMS, TABR, discards, offered, position, seen, sell_to, who_can_tell

CHASM, MESA = "red_chasm:7", "pasty_mesa:7"


def choam(*others, holds=(), **rules):
    return position("choam", *(others or ("guild", "emperor")), **rules).purses(10).hand("choam", *holds)


def beside_choam(holds=("baliset",)):
    return choam(holds=holds).forces("choam", "pasty_mesa:5", 1).forces("guild", CHASM, 3)


def walk_in(staged):
    return (
        staged.turn_of("guild", moving=True)
        .play()
        .do("guild", "move", "move", from_="red_chasm", to=MESA, forces=group(CHASM, 3))
    )


def test_the_baliset_turns_a_declared_move_back():
    """WORTH-1: the move is not spent and may go elsewhere."""
    table = walk_in(beside_choam()).do("choam", "baliset", "play")
    assert table.refused("guild", "move", "move", to="pasty_mesa:8", forces=group(CHASM, 3)).rule == "WORTH-1"
    table.do("guild", "move", "move", to="south_mesa:6", forces=group(CHASM, 3))
    assert (table.at("guild", "south_mesa"), discards(table)) == (Forces(3), ["baliset"])


def test_the_window_opens_whether_or_not_choam_holds_the_card():
    """WORTH-1."""
    assert offered(walk_in(beside_choam(["hajr"])), "choam", "baliset") == ["pass"]
    assert who_can_tell(walk_in(beside_choam()), walk_in(beside_choam(["hajr"]))) == {"choam"}


def barred_in_advance(staged):
    table = staged.turn_of("guild").play()
    return table.do("choam", "play_worthless", card="baliset", faction="guild", territory="pasty_mesa")


def test_the_baliset_bars_neither_shipping_in_nor_a_change_of_sector():
    """WORTH-1."""
    table = barred_in_advance(beside_choam()).do("guild", "shipment", "ship", to=MESA, forces=reserves(1))
    table.do("guild", "move", "move", from_="pasty_mesa", to="pasty_mesa:8")
    assert table.at("guild", "pasty_mesa:8") == Forces(1)


def test_the_baliset_bars_one_faction_and_only_from_ending_there():
    """WORTH-1."""
    table = barred_in_advance(beside_choam().forces("guild", "carthag:11", 1).forces("emperor", "gara_kulon:8", 1))
    places = offered(table.do("guild", "shipment", "pass"), "guild", "move", "to", "move", from_="red_chasm")
    assert (MESA in places, "gara_kulon:8" in places) == (False, True)
    assert MESA in offered(table.until("emperor", "move"), "emperor", "move", "to", "move")


def test_the_baliset_lapses_when_choam_leaves():
    """WORTH-1."""
    table = beside_choam().turn_of("choam", moving=True).play()
    table.do("choam", "play_worthless", card="baliset", faction="guild").do(
        "choam", "move", "move", to="tueks_sietch:5"
    )
    assert MESA in offered(table.until("guild", "move"), "guild", "move", "to", "move")


def test_the_baliset_does_not_answer_a_worm_ride():
    """WORTH-1."""
    staged = choam("fremen", holds=["baliset"]).forces("choam", TABR, 1).forces("fremen", CHASM, 1)
    table = staged.on_top("spice_deck", "shai_hulud").at("spice_blow").play()
    assert "play_worthless" not in table.standing("choam")
    assert table.do("fremen", "worm_ride", "move", to=TABR).at("fremen", TABR) == Forces(1)


def test_the_baliset_answers_an_ambassadors_move():
    """WORTH-1."""
    staged = choam("guild", "ecaz", holds=["baliset"]).forces("choam", TABR, 1).forces("ecaz", CHASM, 1)
    table = staged.ambassador("fremen", "carthag").turn_of("guild").play()
    table.do("guild", "shipment", "ship", to="carthag:11", forces=reserves(1)).do("ecaz", "ambassador", "trigger")
    table.do("ecaz", "fremen_ambassador", "move", to=TABR).do("choam", "baliset", "play")
    assert TABR not in offered(table, "ecaz", "fremen_ambassador", "to", "move")


def test_choams_ally_has_no_use_for_worthless_cards():
    """WORTH-1, WORTH-4."""
    table = (
        choam()
        .allies("choam", "guild")
        .forces("guild", CHASM, 1)
        .hand("guild", "baliset", "kulon")
        .turn_of("guild")
        .play()
    )
    assert "play_worthless" not in table.standing("guild")


def caught_by_the_storm(staged):
    staged.forces("choam", "the_minor_erg:7", 2).forces("choam", "the_minor_erg:8", 1).forces("choam", CHASM, 4)
    table = staged.forces("guild", "the_minor_erg:8", 3).spice("the_minor_erg:8", 8).at("storm").play()
    return table.default().default().do("choam", "jubba_cloak", "play", territory="the_minor_erg")


def test_the_jubba_cloak_saves_choams_forces_in_all_sectors_of_one_territory():
    """WORTH-2: other factions and spice are not covered."""
    table = caught_by_the_storm(choam(holds=["jubba_cloak"], storm=6))
    assert (table.at("choam", "the_minor_erg"), table.at("choam", "tanks")) == (Forces(3), Forces(4))
    assert (table.at("guild", "tanks"), table.p.spice, discards(table)) == (Forces(3), {}, ["jubba_cloak"])


def test_a_karama_stops_the_effect_and_the_card_stays_in_hand():
    """E2K-3."""
    table = caught_by_the_storm(choam(holds=["jubba_cloak"], storm=6).karama("guild", "worthless_cards"))
    table.do("guild", "karama", "play")
    assert (table.at("choam", "tanks"), table.hand("choam")) == (Forces(7), ["jubba_cloak"])


def test_a_cancelled_card_is_barred_from_that_use_for_the_phase():
    """E2K-3: CHOAM's other cards are not, and it may still be sold."""
    staged = beside_choam(["kulon", "baliset"]).karama("guild", "worthless_cards")
    table = staged.turn_of("choam").play().do("choam", "play_worthless", card="kulon").do("guild", "karama", "play")
    assert offered(table, "choam", "play_worthless", "card") == ["baliset"]
    assert offered(table.until("choam", "sell_cards"), "choam", "sell_cards", "card", "play") == ["baliset", "kulon"]


def test_kull_wahad_bars_a_faction_from_every_karama_for_the_phase():
    """WORTH-3: the card stays in hand, known to all."""
    table = choam(holds=["kull_wahad"]).hand("guild", "karama", "karama").at("bidding").play().until("guild", "bid")
    table.do("guild", "bid", "take_with_karama").do("choam", "kull_wahad", "play").do("guild", "karama", "pass")
    assert (table.hand("guild"), discards(table)) == (["karama", "karama"], ["kull_wahad"])
    assert seen(table, "emperor", "karama_tried")[0]["card"] == "karama"
    assert offered(table, "guild", "bid") == ["pass", "bid"]
    assert offered(table.until("guild", "shipment"), "guild", "shipment", "karama", "ship") == ["none", "karama"]


def test_kull_wahad_stops_a_karama_from_cancelling():
    """WORTH-3."""
    table = choam(holds=["kull_wahad"]).karama("guild", "dividend").at("charity").play()
    table.do("guild", "karama", "play").do("choam", "kull_wahad", "play").until("choam", "sell_cards")
    assert (table.spice("choam"), table.hand("guild")) == (16, ["karama"])


def test_a_special_karama_that_is_barred_stays_unspent():
    """WORTH-3."""
    table = (
        choam(holds=["kull_wahad"], advanced=True).tanks("emperor", 9).hand("emperor", "karama").at("revival").play()
    )
    table.do("emperor", "imperial_revival", "forces", forces=group("tanks", 3)).do("choam", "kull_wahad", "play")
    assert (table.at("emperor", "tanks"), "imperial_revival" in table.standing("emperor")) == (Forces(9), False)
    table.do("emperor", "revive", "done").until("emperor", "revive")
    assert "imperial_revival" in table.standing("emperor")


def test_kull_wahad_bars_a_bene_gesserit_worthless_card():
    """WORTH-3."""
    table = (
        choam("bene_gesserit", holds=["kull_wahad"], advanced=True).hand("bene_gesserit", "kulon").at("bidding").play()
    )
    table.until("bene_gesserit", "bid").do("bene_gesserit", "bid", "take_with_karama").do("choam", "kull_wahad", "play")
    assert table.hand("bene_gesserit") == ["kulon"]


def test_only_a_different_karama_cancels_kull_wahad():
    """WORTH-3, E2K-3."""
    staged = choam(holds=["kull_wahad"]).karama("guild", "worthless_cards").karama("emperor", "worthless_cards")
    table = staged.on_top("deck", "lasgun").at("bidding").play().until("guild", "bid")
    table.do("guild", "bid", "take_with_karama").do("choam", "kull_wahad", "play")
    assert offered(table, "guild", "karama") == ["pass"]
    table.do("guild", "karama", "pass").do("emperor", "karama", "play").until("emperor", "bid")
    assert (table.hand("guild"), table.hand("choam")) == (["lasgun"], ["kull_wahad"])


def test_the_auction_starts_again_when_the_winning_bid_cannot_be_paid():
    """WORTH-3."""
    table = choam(holds=["kull_wahad"]).hand("guild", "karama").on_top("deck", "lasgun").at("bidding").play()
    table.until("guild", "bid").do("guild", "bid", "bid", karama="karama", amount=30).until("choam", "kull_wahad")
    table.do("choam", "kull_wahad", "play")
    assert (table.view(None).lot.high_bid, table.asked) == (0, [("choam", "bid")])
    assert sell_to(table, "emperor").hand("emperor") == ["lasgun"]


@pytest.mark.parametrize(
    ("city", "farthest", "too_far"), [(False, "gara_kulon:8", "sihaya_ridge:9"), (True, "basin:9", "broken_land:11")]
)
def test_the_kulon_adds_one_territory_of_range(city, farthest, too_far):
    """WORTH-4."""
    staged = choam(holds=["kulon"]).forces("choam", CHASM, 1).forces("choam", "carthag:11" if city else TABR, 1)
    table = staged.turn_of("choam", moving=True).play()
    assert farthest not in offered(table, "choam", "move", "to", "move", from_="red_chasm")
    places = offered(table.do("choam", "play_worthless"), "choam", "move", "to", "move", from_="red_chasm")
    assert (farthest in places, too_far in places, discards(table)) == (True, False, ["kulon"])


def test_the_kulon_lasts_for_every_move_of_choams_own_turn():
    """WORTH-4."""
    table = choam(holds=["kulon", "hajr"]).forces("choam", CHASM, 1).turn_of("choam", moving=True).play()
    table.do("choam", "play_worthless").do("choam", "hajr").do("choam", "move", "move", to="gara_kulon:8")
    assert table.do("choam", "move", "move", to=CHASM).at("choam", CHASM) == Forces(1)
    assert "play_worthless" not in choam(holds=["kulon"]).turn_of("guild").play().standing("choam")


def test_la_la_la_answers_a_free_revival_which_is_chosen_afresh():
    """WORTH-5: paid revival up to the limit and Tleilaxu Ghola remain, and others revive free."""
    table = (
        choam(holds=["la_la_la"])
        .tanks("guild", 9)
        .tanks("emperor", 1)
        .hand("guild", "tleilaxu_ghola")
        .at("revival")
        .play()
    )
    table.do("guild", "revive", "take_free").do("choam", "la_la_la", "play")
    assert (table.at("guild", "tanks"), offered(table, "guild", "revive")) == (Forces(9), ["done", "revive"])
    table.do("guild", "revive", "revive", ordinary=3).do("guild", "tleilaxu_ghola", "forces", forces=group("tanks", 5))
    assert (table.at("guild", "tanks"), table.spice("guild")) == (Forces(1), 4)
    assert "take_free" in offered(table, "emperor", "revive")


def test_a_revival_chosen_as_free_is_not_charged_for_after_la_la_la():
    """WORTH-5, TABLE-2."""
    table = choam(holds=["la_la_la"]).tanks("guild", 9).at("revival").play()
    late = table.prompt_id("guild", "revive")
    assert table.do("choam", "play_worthless", faction="guild").is_stale("guild", late, "revive", ordinary=1)


def test_la_la_la_takes_away_an_allied_fremens_three():
    """WORTH-5."""
    table = (
        choam("guild", "fremen", holds=["la_la_la"]).allies("guild", "fremen").tanks("guild", 3).at("revival").play()
    )
    table.do("choam", "play_worthless", faction="guild").do("guild", "revive", "revive", ordinary=3)
    assert table.spice("guild") == 4


@pytest.mark.parametrize(("third", "most"), [("guild", 0), ("tleilaxu", 3)])
def test_after_la_la_la_the_fremen_can_pay_only_with_the_tleilaxu_in_the_game(third, most):
    """WORTH-5, TLX-8."""
    table = choam("fremen", third, holds=["la_la_la"]).tanks("fremen", 5).at("revival").play()
    assert (
        offered(table.do("choam", "play_worthless", faction="fremen"), "fremen", "revive", "ordinary", "revive")[-1]
        == most
    )


def trip(staged, faction, location, **kind):
    table = staged.hand("choam", "trip_to_gamont").at("mentat_pause").play().until("choam", "trip_to_gamont")
    assert "choam" not in offered(table, "choam", "trip_to_gamont", "faction", "play")
    return table.do("choam", "trip_to_gamont", "play", faction=faction, location=location, **kind)


def test_a_trip_to_gamont_comes_before_victory_is_checked():
    """WORTH-6."""
    staged = (
        choam()
        .forces("choam", CHASM, 1)
        .forces("guild", TABR, 1)
        .forces("guild", "carthag:11", 1)
        .forces("guild", "arrakeen:10", 1)
    )
    table = trip(staged, "guild", TABR)
    assert (table.p.victory, table.at("guild", "reserves"), discards(table)) == (None, Forces(18), ["trip_to_gamont"])


@pytest.mark.parametrize(
    ("location", "elite", "left"), [(HMS, True, Forces(2, 1)), ("meridian:1", False, Forces(1, 2))]
)
def test_choam_picks_the_kind_even_in_storm_or_in_the_mobile_stronghold(location, elite, left):
    """WORTH-6."""
    assert (
        trip(choam("ixians").forces("ixians", location, 2, 2), "ixians", location, elite=elite).at("ixians", location)
        == left
    )


def test_an_advisor_can_be_sent_to_gamont():
    """WORTH-6."""
    staged = (
        choam("bene_gesserit", advanced=True).forces("choam", TABR, 1).forces("bene_gesserit", TABR, 2, advisors=True)
    )
    assert trip(staged, "bene_gesserit", TABR).at("bene_gesserit", TABR) == Forces(1)


@pytest.mark.parametrize(("value", "left"), [(3, 2), (0, 0)])
def test_a_no_field_is_revealed_and_one_force_goes_back(value, left):
    """WORTH-6, NOFIELD-5: on a 0 the card is still spent."""
    table = trip(choam("richese").no_field(TABR, value), "richese", TABR)
    assert (table.at("richese", TABR), table.view(None).last_no_field, discards(table)) == (
        Forces(left),
        value,
        ["trip_to_gamont"],
    )


def test_the_target_of_a_card_is_declared_before_a_karama_is_asked_for():
    """E2K-3, WORTH-6."""
    table = trip(choam().forces("guild", TABR, 1).karama("guild", "worthless_cards"), "guild", TABR)
    assert table.asked == [("guild", "karama")]
    assert table.view("guild").trail[-2].fields == {"card": "trip_to_gamont", "faction": "guild", "place": TABR}
    assert "Trip to Gamont against Spacing Guild in Sietch Tabr" in table.view("guild").prompts[0].text


def test_a_paid_revival_does_not_cost_choam_its_chance_at_the_first_free_one():
    """WORTH-5, TABLE-5."""
    staged = choam("tleilaxu", "guild", holds=["la_la_la"]).dead("zoal").tanks("guild", 3).with_company()
    table = staged.at("revival").play().do("tleilaxu", "revive", "revive", leader="zoal")
    assert table.do("guild", "revive", "take_free").asked == [("choam", "la_la_la")]
