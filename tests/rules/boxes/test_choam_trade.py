import pytest

from kanly.domain.components.forces import Forces
from tests.kit import group
from tests.rules.boxes.helpers import (
    battle,
    call_traitor,
    discards,
    finish_battle,
    offered,
    plan,
    position,
    seen,
    sell_to,
    who_can_tell,
)


def choam(*others, **rules):
    return position("choam", *(others or ("guild", "emperor")), **rules)


def purses(table):
    return [table.spice(each) for each in table.p.seats]


def test_choam_may_hold_five_cards():
    """CHOAM-1, E2K-11: no Karama is asked for."""
    table = sell_to(choam("guild").purses(5).full_hand("choam").karama("guild", "karama").at("bidding").play(), "choam")
    assert len(table.hand("choam")) == 5
    assert table.do("guild", "bid", "pass").asked == [("choam", "sell_cards")]
    assert table.events("advantage_declared") == []


def test_choam_gets_two_per_faction_and_then_pays_the_charity():
    """CHOAM-2: its income comes before any claim, so it has none of its own."""
    assert purses(choam().spice("emperor", 1).at("charity").play()) == [6 - 2 - 1, 2, 2]


def test_choam_pays_the_advanced_bene_gesserit():
    """CHOAM-2."""
    assert purses(choam("bene_gesserit", advanced=True).purses(5).at("charity").play()) == [5 + 4 - 2, 7]


def claim_after_a_bribe(own):
    staged = position("guild", "choam", "emperor").spice("choam", own).spice("emperor", 2).at("charity")
    table = staged.order("guild", "charity", "ask").order("choam", "charity", "pass").play()
    return table.do("choam", "bribe", to="emperor", amount=5).do("guild", "charity", "play")


def test_the_bank_makes_up_what_choam_cannot_pay_and_the_split_is_not_shown():
    """CHOAM-3."""
    short, rich = claim_after_a_bribe(0), claim_after_a_bribe(9)
    assert (purses(short), purses(rich)) == ([2, 0, 2], [2, 8, 2])
    assert who_can_tell(short, rich) == {"choam"}


def test_choams_own_claim_comes_from_the_bank():
    """CHOAM-3."""
    table = choam().purses(2).spice("choam", 0).order("choam", "charity", "ask").at("charity").play()
    assert purses(table.do("choam", "bribe", to="emperor", amount=5).do("choam", "charity", "play")) == [2, 2, 2]


def inflated(side, *others, **rules):
    staged = choam(*others, **rules).at("charity")
    staged.p.inflation = side
    return staged


@pytest.mark.parametrize(("side", "after"), [(None, [2, 2, 2]), ("double", [4, 4, 3])])
def test_a_karama_stops_the_income_and_the_bank_pays_everyone(side, after):
    """E2K-1: Inflation applies, and CHOAM claims like anyone."""
    table = inflated(side).spice("emperor", 1).karama("guild", "dividend").play()
    assert purses(table.do("guild", "karama", "play")) == after


def test_double_doubles_the_income_and_each_claim():
    """INFL-2: who may claim is unchanged."""
    staged = inflated("double", "guild", "emperor", "harkonnen", "bene_gesserit", advanced=True)
    table = staged.spice("emperor", 1).spice("harkonnen", 2).spice("bene_gesserit", 5).play()
    assert purses(table) == [20 - 4 - 2 - 4, 4, 3, 2, 9]


def test_cancel_stops_all_charity():
    """INFL-3."""
    assert purses(inflated("cancel", "guild", "bene_gesserit", advanced=True).spice("bene_gesserit", 5).play()) == [
        0,
        0,
        5,
    ]


@pytest.mark.parametrize(("side", "flipped"), [("double", "cancel"), ("cancel", "double")])
def test_the_token_is_placed_flips_and_leaves_for_good(side, flipped):
    """INFL-1, E2K-4: no Karama is asked for against the flip."""
    table = choam("guild").karama("guild", "inflation").at("mentat_pause").play()
    table.do("choam", "inflation", "use", side=side).do("guild", "karama", "pass")
    shown, asked = {}, set()
    while table.p.turn < 6:
        shown[table.p.turn] = shown.get(table.p.turn, table.view("guild").inflation)
        asked.add(table.asked[0][1])
        table.default()
    assert shown == {2: side, 3: side, 4: flipped, 5: None}
    assert not asked & {"inflation", "karama"}
    income = [each.amount for each in table.events("spice_paid") if each.reason == "dividend"]
    assert income == [8, 4]


def test_a_karama_puts_inflation_off_to_a_later_turn():
    """E2K-4."""
    table = choam().karama("guild", "inflation").at("mentat_pause").play()
    table.do("choam", "inflation", "use", side="double").do("guild", "karama", "play")
    assert table.until("choam", "inflation").p.turn == 3
    assert table.p.inflation is None


@pytest.mark.parametrize(("side", "allowed"), [("double", False), ("cancel", True)])
def test_no_bribes_while_double_is_up(side, allowed):
    """INFL-4: nor as part of a deal."""
    table = inflated(side).purses(5).play()
    assert ("bribe" in table.standing("guild")) == allowed
    assert (offered(table, "guild", "propose_deal", "spice") != [0]) == allowed


def test_earlier_bribes_are_collected_under_double():
    """INFL-4."""
    staged = inflated("double").at("mentat_pause")
    staged.p.factions["guild"].waiting_spice = {"bribes": 3}
    assert staged.play().spice("guild") == 3


@pytest.mark.parametrize("count", [1, 9])
def test_choam_revives_any_number_at_one_each_and_none_free(count):
    """CHOAM-4: leaders are as usual."""
    table = choam().spice("choam", 20).tanks("choam", 9).dead("lady_jalma").at("revival").play()
    assert offered(table, "choam", "revive", "leader", "revive") == ["none"]
    table.do("choam", "revive", "revive", ordinary=count)
    assert (table.at("choam", "tanks").total, table.spice("choam")) == (9 - count, 20 - count)


@pytest.mark.parametrize(("raised", "limit"), [(False, 3), (True, 5)])
def test_a_karama_makes_choam_revive_like_anyone(raised, limit):
    """E2K-2."""
    table = (
        choam("guild", "tleilaxu")
        .spice("choam", 20)
        .tanks("choam", 9)
        .karama("guild", "cheap_revival")
        .at("revival")
        .play()
    )
    if raised:
        table.do("tleilaxu", "raise_limit", factions=["choam"])
    table.do("choam", "revive", "revive", ordinary=2).do("guild", "karama", "play")
    assert offered(table, "choam", "revive", "ordinary", "revive")[-1] == limit
    table.do("choam", "revive", "revive", ordinary=limit)
    assert (table.at("choam", "tanks"), table.spice("choam")) == (Forces(9 - limit), 20 - 2 * limit)


def selling(*hand):
    return choam().hand("choam", *hand).at("collection")


def test_choam_sells_worthless_cards_for_two_and_surplus_copies_for_three():
    """CHOAM-5: the last copy stays, and everyone sees what was sold."""
    table = selling("kulon", "cheap_hero", "cheap_hero", "cheap_hero", "lasgun").play()
    assert offered(table, "choam", "sell_cards", "card", "play") == ["cheap_hero", "kulon"]
    for card, spice in (("kulon", 2), ("cheap_hero", 5), ("cheap_hero", 8)):
        assert table.do("choam", "sell_cards", "play", card=card).spice("choam") == spice
    assert (offered(table, "choam", "sell_cards"), table.hand("choam")) == (["pass"], ["cheap_hero", "lasgun"])
    assert [event["card"] for event in seen(table, None, "card_discarded")] == ["kulon", "cheap_hero", "cheap_hero"]


def test_copies_must_have_the_same_name():
    """CHOAM-5: the three Snoopers differ and Karamas match."""
    table = (
        choam("richese")
        .hand("choam", "snooper", "shield_snooper", "portable_snooper", "karama", "karama")
        .at("collection")
        .play()
    )
    assert offered(table, "choam", "sell_cards", "card", "play") == ["karama"]


def test_choam_may_sell_at_the_end_of_every_phase():
    """CHOAM-5."""
    table, phases = choam().at("storm").play(), []
    while table.until("choam", "sell_cards").p.turn == 2:
        phases.append(table.p.phase)
        table.default()
    assert len(phases) == len(set(phases)) == 9


def test_a_karama_bars_the_sale_of_that_card_for_the_phase():
    """E2K-3."""
    table = selling("kulon", "baliset").karama("guild", "card_sale").play()
    table.do("choam", "sell_cards", "play", card="kulon").do("guild", "karama", "play")
    assert (table.hand("choam"), table.spice("choam")) == (["baliset", "kulon"], 0)
    assert offered(table, "choam", "sell_cards", "card", "play") == ["baliset"]
    table.do("choam", "sell_cards", "pass").until("choam", "sell_cards")
    assert offered(table, "choam", "sell_cards", "card", "play") == ["baliset", "kulon"]


def swapping():
    staged = choam().allies("choam", "guild").hand("choam", "lasgun", "hajr", "crysknife", "chaumas", "kulon")
    return staged.hand("guild", "truthtrance").full_hand("guild").tanks("emperor", 1).at("revival")


def agree(table, card="lasgun"):
    return table.do("choam", "offer_swap", "offer", card=card).do("guild", "offer_swap", "offer", card="truthtrance")


def test_the_allies_swap_a_card_at_the_end_of_a_phase_once_a_turn():
    """CHOAM-6: full hands may swap; all learn of it, and only the pair see the cards."""
    table = agree(swapping().play())
    assert "lasgun" in table.hand("choam")
    table.do("emperor", "revive", "done")
    assert (len(table.hand("choam")), len(table.hand("guild"))) == (5, 4)
    assert ("truthtrance" in table.hand("choam"), "lasgun" in table.hand("guild")) == (True, True)
    assert len(seen(table, "emperor", "card_dealt")) == 2
    assert who_can_tell(table, agree(swapping().play(), "hajr").do("emperor", "revive", "done")) == {"choam", "guild"}
    assert "offer_swap" not in table.until("choam", "shipment").standing("choam")
    assert "offer_swap" in table.until("choam", "dial_storm").standing("choam")


def test_a_swap_needs_both_and_a_refused_offer_does_not_use_it_up():
    """CHOAM-6."""
    table = swapping().play().do("choam", "offer_swap", "offer", card="lasgun").do("guild", "offer_swap", "call_off")
    table.do("choam", "offer_swap", "offer", card="hajr").until("choam", "shipment")
    assert table.events("card_dealt") == []
    assert "offer_swap" in table.standing("choam")
    assert "offer_swap" not in table.standing("emperor")


def test_a_swap_agreed_while_choam_is_asked_for_its_sales_is_made():
    """CHOAM-6: that is the end of the phase too."""
    table = agree(swapping().play().until("choam", "sell_cards")).do("choam", "sell_cards", "pass")
    assert "lasgun" in table.hand("guild")


def test_a_card_offered_for_a_swap_and_then_lost_in_battle_is_not_swapped():
    """CHOAM-6."""
    staged = (
        battle("choam", "emperor", "guild")
        .allies("choam", "guild")
        .hand("choam", "shield")
        .hand("guild", "truthtrance")
    )
    table = agree(staged.play(), "shield")
    finish_battle(plan(plan(table, "choam", "viscount_tull", defense="shield"), "emperor", "hasimir_fenring"))
    assert (table.hand("choam"), table.hand("guild"), discards(table)) == ([], ["truthtrance"], ["shield"])


def test_offering_a_card_for_a_swap_does_not_hide_it_from_the_harkonnen():
    """CHOAM-6, SPK-6: they take at random from the whole hand."""
    staged = choam("guild", "harkonnen", advanced=True).allies("choam", "guild").hand("choam", "lasgun")
    table = staged.karama("harkonnen").at("bidding").play().do("choam", "offer_swap", "offer")
    assert table.do("harkonnen", "swap_hands", faction="choam").hand("harkonnen") == ["lasgun"]


def test_a_karama_stops_swaps_for_the_turn():
    """E2K-10."""
    table = (
        agree(swapping().karama("emperor", "card_swap").play())
        .do("emperor", "revive", "done")
        .do("emperor", "karama", "play")
    )
    assert "lasgun" in table.hand("choam")
    assert "offer_swap" not in table.until("choam", "shipment").standing("choam")


def funded(**rules):
    staged = battle("guild", "emperor", "choam", advanced=True, **rules).allies("choam", "guild")
    return staged.spice("choam", 9).spice("guild", 2)


@pytest.mark.parametrize(("share", "after"), [(2, [0, 0, 9 - 2 + 1]), (4, [2, 0, 9 - 4])])
def test_choam_may_pay_some_or_all_of_its_allys_battle_spice(share, after):
    """CHOAM-7, CHOAM-8: its own spice earns it nothing."""
    table = funded().play().do("choam", "pledge", amount=4)
    plan(table, "guild", "staban_tuek", 4, spice=4, ally_pays=share)
    assert who_can_tell(table, plan(funded().play(), "guild", "staban_tuek")) == {"choam", "guild"}
    finish_battle(plan(table, "emperor", "caid"))
    assert purses(table) == after


def test_a_sealed_plan_holds_back_each_allys_share_and_nobody_elses_spice():
    """CHOAM-7, DEAL-3."""
    staged = battle("guild", "emperor", "choam", "fremen", advanced=True).allies("choam", "guild")
    table = staged.spice("choam", 9).spice("guild", 2).spice("fremen", 3).play().do("choam", "pledge", amount=4)
    plan(table, "guild", "staban_tuek", 4, spice=4, ally_pays=3)
    assert [offered(table, seat, "bribe", "amount")[-1] for seat in ("guild", "choam", "fremen")] == [1, 6, 3]


def test_no_other_ally_funds_a_battle():
    """CHOAM-7."""
    table = battle("guild", "choam", "emperor", advanced=True).allies("guild", "emperor").spice("emperor", 9).play()
    assert offered(table.do("emperor", "pledge", amount=9), "guild", "battle_plan", "dial")[-1] == 2.5


def test_a_karama_before_the_plans_stops_the_funding():
    """E2K-10."""
    table = (
        funded()
        .karama("emperor", "battle_funding")
        .play()
        .do("choam", "pledge", amount=9)
        .do("emperor", "karama", "play")
    )
    assert offered(table, "guild", "battle_plan", "dial")[-1] == 3.5


def supported(staged, first, second, **played):
    table = staged.purses(5).play()
    plan(
        table,
        table.p.seats[0],
        offered(table, table.p.seats[0], "battle_plan", "leader")[0],
        first,
        spice=first,
        **played,
    )
    return plan(table, "emperor", "caid", second, spice=second)


@pytest.mark.parametrize(("first", "second", "share"), [(3, 3, 2), (4, 2, 3), (1, 1, 0)])
def test_choam_gets_half_of_each_sides_battle_spice_rounded_down(first, second, share):
    """CHOAM-8."""
    table = supported(battle("guild", "emperor", "choam", advanced=True), first, second)
    finish_battle(table)
    assert purses(table) == [5 - first, 5 - second, 5 + share]


def test_choam_gets_half_from_its_own_opponent_and_nothing_back_of_its_own():
    """CHOAM-8."""
    table = supported(battle("choam", "emperor", advanced=True), 4, 5)
    table.until("choam", "sell_cards")
    assert purses(table) == [5 - 4 + 2, 0]


def test_choam_gets_nothing_when_a_traitor_is_revealed():
    """CHOAM-8."""
    table = supported(battle("guild", "emperor", "choam", advanced=True).traitors("guild", "caid"), 4, 4)
    finish_battle(call_traitor(table, "guild"))
    assert table.spice("choam") == 5


def test_an_explosion_still_pays_choam():
    """CHOAM-8."""
    staged = battle("guild", "emperor", "choam", advanced=True).hand("guild", "lasgun", "shield")
    table = supported(staged, 4, 2, weapon="lasgun", defense="shield")
    assert (finish_battle(table).by, table.spice("choam")) == ("explosion", 8)


def test_a_karama_leaves_the_battle_spice_with_the_bank():
    """E2K-5."""
    table = supported(battle("guild", "emperor", "choam", advanced=True).karama("guild", "war_profits"), 4, 4)
    assert purses(table.until("guild", "karama").do("guild", "karama", "play")) == [1, 1, 5]


def test_the_special_karama_turns_any_cards_into_three_spice_each():
    """CHOAM-9, E2K-11: once a game, not the Karama spent, and no Karama can stop it."""
    staged = (
        choam(advanced=True)
        .hand("choam", "karama", "karama", "kulon", "lasgun", "hajr")
        .order("guild", "karama", "ask")
    )
    table = staged.turn_of("guild").play()
    assert offered(table, "choam", "liquidate", "cards") == ["hajr", "karama", "kulon", "lasgun"]
    table.do("choam", "liquidate", cards=["kulon", "lasgun"])
    assert (table.spice("choam"), table.hand("choam")) == (6, ["hajr", "karama"])
    assert (table.asked, "liquidate" in table.standing("choam")) == ([("guild", "shipment")], False)


def test_the_special_karama_is_for_the_advanced_game():
    """CHOAM-9."""
    assert "liquidate" not in choam().hand("choam", "karama", "kulon").turn_of("guild").play().standing("choam")


def test_the_special_karama_cannot_sell_a_card_in_a_battle_plan():
    """CHOAM-9."""
    table = battle("choam", "guild", advanced=True).hand("choam", "karama", "stunner", "hajr").play()
    assert offered(plan(table, "choam", "lady_jalma", weapon="stunner"), "choam", "liquidate", "cards") == ["hajr"]


def test_a_special_karama_cannot_be_started_again_while_kull_wahad_is_awaited():
    """WORTH-3, SPK-1: once a game."""
    table = choam(advanced=True).tanks("emperor", 9).hand("emperor", "karama", "karama").at("revival").play()
    table.do("emperor", "imperial_revival", "forces", forces=group("tanks", 3))
    assert table.asked == [("choam", "kull_wahad")]
    assert "imperial_revival" not in table.standing("emperor")


@pytest.mark.parametrize(("seat", "card"), [("guild", "hajr"), ("choam", "crysknife")])
def test_an_offer_between_former_allies_does_not_stand_in_the_way_of_a_swap(seat, card):
    """CHOAM-6: CHOAM leaves the Guild for Moritani in the middle of the phase."""
    staged = position("choam", "guild", "moritani").purses(5).allies("choam", "guild").terror("robbery", "carthag")
    staged.hand("choam", "lasgun", "crysknife").hand("guild", "hajr").hand("moritani", "shield")
    table = staged.turn_of("choam").play().do(seat, "offer_swap", "offer", card=card)
    table.do("choam", "shipment", "ship", to="carthag:11", forces={"reserves": {"ordinary": 1}})
    table.do("moritani", "terror", "offer_alliance").do("choam", "alliance_offer", "accept")
    table.do("choam", "offer_swap", "offer", card="lasgun").do("moritani", "offer_swap", "offer", card="shield")
    table.until("choam", "inflation")
    assert [table.hand(each) for each in table.p.seats] == [["crysknife", "shield"], ["hajr"], ["lasgun"]]


def test_the_side_of_the_inflation_token_is_declared_before_a_karama_is_asked_for():
    """E2K-4."""
    table = (
        choam().karama("guild", "inflation").at("mentat_pause").play().do("choam", "inflation", "use", side="cancel")
    )
    assert table.view("guild").trail[-2].fields == {"side": "cancel"}
    assert "would show Cancel" in table.view("guild").prompts[0].text
