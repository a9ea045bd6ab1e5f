"""Terror tokens, their six effects, and Enemy of My Enemy."""

import pytest

from kanly.domain.components.forces import Forces
from tests.kit import group, position, reserves
from tests.rules.ambassadors.scenes import (
    ARRAKEEN,
    BG,
    CARTHAG,
    GATES,
    SAND,
    TABR,
    arrivals,
    entered,
    field,
    lines,
    move,
    offered,
    order_of,
    payments,
    seen_by,
    ship,
)
from tests.rules.ecaz_moritani.scenes import DUKE, ambush, ask_about, asked_until, revealed

PLACE = "place_terror"
FULL_HAND = ("hajr", "kulon", "shield", "snooper")
RESUMED = [("atreides", "move")]


def at_the_pause(*others, **rules):
    return position("moritani", "atreides", *others, **rules).at("mentat_pause")


def place(table, token, territory):
    return table.do("moritani", PLACE, "use", token=token, territory=territory)


def test_once_a_pause_a_token_goes_free_to_a_stronghold_without_one():
    """TERROR-2: in storm or not, and never the Hidden Mobile Stronghold."""
    table = at_the_pause("ixians", storm=14).terror("robbery", "carthag").terror("atomics", "removed").play()
    assert "atomics" not in offered(table, "moritani", PLACE, "token", "use")
    open_to_it = sorted(offered(table, "moritani", PLACE, "territory", "use", token="sabotage"))
    assert open_to_it == ["arrakeen", "habbanya_sietch", "sietch_tabr", "tueks_sietch"]
    place(table, "sabotage", "sietch_tabr")
    assert (table.p.terror["sabotage"], payments(table), table.p.phase) == ("sietch_tabr", [], "storm")


def test_a_placed_token_may_be_moved_instead():
    """TERROR-2, TERROR-3: the move is public, and the face is not."""
    table = place(at_the_pause().terror("robbery", "carthag").play(), "robbery", "arrakeen")
    assert (table.view(None).terror.placed, table.view(None).terror.in_supply) == (["arrakeen"], 5)
    assert [(e["source"], e["to"], "token" in e) for e in lines(table, "atreides", "terror_moved")] == [
        ("carthag", "arrakeen", False)
    ]


@pytest.mark.parametrize("token", ["robbery", "sabotage"], ids=["moving", "placing"])
def test_a_karama_stops_placing_and_moving(token):
    """EMK-6."""
    table = ask_about(at_the_pause().terror("robbery", "carthag"), "atreides", PLACE).play()
    place(table, token, "arrakeen").do("atreides", "karama", "play")
    assert (table.view(None).terror.placed, table.p.phase) == (["carthag"], "storm")


def test_revealing_cannot_be_stopped():
    """EMK-6."""
    table = revealed(ambush("atomics", strict_windows=True).hand("atreides", "karama"))
    assert (table.at("atreides", "tanks"), table.events("advantage_declared")) == (Forces(2), [])


def test_nobody_else_can_tell_a_face_or_follow_a_token_through_the_supply():
    """TERROR-3, EOME-2: not even the new ally."""
    tables = []
    for first, second in (("atomics", "atomics"), ("robbery", "sneak_attack")):
        table = entered(ambush(first, "emperor")).do("moritani", "terror", "offer_alliance")
        table.do("atreides", "alliance_offer", "accept").until("moritani", PLACE)
        tables.append(place(table, second, "arrakeen"))
    for seat in ("atreides", "emperor", None):
        assert seen_by(tables[0], seat) == seen_by(tables[1], seat)


def test_a_passed_token_stays_hidden():
    """TERROR-4, TERROR-3."""
    one, other = (entered(ambush(token)) for token in ("atomics", "robbery"))
    assert seen_by(one, "atreides") == seen_by(other, "atreides")
    for table in (one, other):
        assert table.do("moritani", "terror", "pass").asked == RESUMED
    assert (one.p.terror["atomics"], seen_by(one, "atreides")) == ("carthag", seen_by(other, "atreides"))


@pytest.mark.parametrize("entrant", ["moritani", "emperor"])
def test_moritani_and_their_ally_set_off_nothing(entrant):
    """TERROR-4."""
    scene = ambush("atomics", "emperor", "guild", entrant=entrant).allies("moritani", "emperor")
    assert entered(scene).asked == [(entrant, "move")]


def test_advisors_set_off_terror():
    """TERROR-4."""
    scene = ambush("sabotage", "emperor", entrant=BG, advanced=True).forces("emperor", CARTHAG, 1)
    table = revealed(scene.forces(BG, CARTHAG, 1, advisors=True))
    assert [(e.token, e.territory, e.advisors) for e in table.events("terror_revealed")] == [
        ("sabotage", "carthag", True)
    ]


def test_a_token_is_spent_even_if_it_does_nothing():
    """TERROR-4, TERROR-6: the Kwisatz Haderach is never a victim."""
    five = ("lady_jessica", "thufir_hawat", "gurney_halleck", "duncan_idaho", "dr_wellington_yueh")
    table = revealed(ambush("assassination", advanced=True).dead(*five))
    assert (table.view(None).terror.revealed, table.events("leader_killed")) == ({"assassination": "removed"}, [])
    assert table.asked == RESUMED


@pytest.mark.parametrize(
    ("entrant", "victim", "spice"),
    [
        ("atreides", "gurney_halleck", 4),
        ("tleilaxu", "zoal", 3),
        ("tleilaxu", "lady_jessica", 5),
        ("harkonnen", "duncan_idaho", 2),
        ("choam", "auditor", 2),
        ("atreides", DUKE, 6),
    ],
    ids=["own", "Zoal", "ghola", "captive", "Auditor", "Duke"],
)
def test_assassination_kills_a_random_disc_that_the_entrant_controls(entrant, victim, spice):
    """TERROR-6."""
    scene = ambush("assassination", "atreides", "tleilaxu", "harkonnen", entrant=entrant, advanced=True)
    table = revealed(scene.ghola("lady_jessica").captive("duncan_idaho").duke("atreides"), leader=[victim])
    assert [each["leader"] for each in lines(table, None, "leader_killed")] == [victim]
    assert (table.p.leaders[victim].dead, payments(table, "assassination")) == (True, [("bank", "moritani", spice)])


def test_assassination_spares_the_dead_and_those_that_others_hold():
    """TERROR-6."""
    scene = ambush("assassination", "tleilaxu", "harkonnen", advanced=True).ghola("lady_jessica")
    table = revealed(scene.captive("duncan_idaho").dead("thufir_hawat"))
    assert sorted(table.events("lots_drawn")[0].order) == ["dr_wellington_yueh", "gurney_halleck"]


def test_atomics_kill_every_force_there_and_none_is_a_battle_loss():
    """TERROR-7: advisors die too, and a No-Field is revealed first."""
    scene = ambush("atomics", "richese", BG, advanced=True).no_field(CARTHAG, 3).forces(BG, CARTHAG, 2, advisors=True)
    table = revealed(scene.forces("atreides", GATES, 1))
    assert [table.at(each, "tanks").total for each in ("atreides", "richese", BG)] == [2, 3, 2]
    assert (table.view(None).aftermath, table.p.last_no_field) == ("carthag", 3)
    assert (table.p.factions["atreides"].battle_losses, table.at("atreides", GATES)) == (0, Forces(1))


def test_atomics_kill_moritanis_own_forces():
    """TERROR-7."""
    assert revealed(ambush("atomics").forces("moritani", CARTHAG, 4)).at("moritani", "tanks") == Forces(4)


def in_ruins(*seats, **rules):
    scene = position(*seats, "moritani", **rules).terror("atomics", "removed").spice(seats[0], 9)
    scene.p.aftermath = "sietch_tabr"
    return scene.forces(seats[0], "plastic_basin:14", 3).turn_of(seats[0])


@pytest.mark.parametrize(
    ("faction", "action"), [("atreides", "ship"), ("fremen", "ship"), ("guild", "cross_ship"), ("richese", "no_field")]
)
def test_nobody_ships_into_the_aftermath_but_anyone_may_walk_in(faction, action):
    """TERROR-8."""
    table = in_ruins(faction).play()
    assert table.refused(faction, "shipment", action, to=TABR).rule == "TERROR-8"
    move(table.do(faction, "shipment", "pass"), faction, "plastic_basin:14", TABR, 3)
    asked_until(table, "storm")
    assert table.events("control_counted")[0].control == {"sietch_tabr": faction}


def test_a_worm_still_rides_into_the_aftermath():
    """TERROR-8."""
    scene = in_ruins("fremen").forces("fremen", "red_chasm:7", 2).on_top("spice_deck", "shai_hulud", "old_gap")
    table = move(scene.at("spice_blow").play(), "fremen", "red_chasm:7", TABR, 2, "worm_ride")
    assert table.at("fremen", TABR) == Forces(2)


def hand_limits(table):
    return [table.view(None).factions[each].hand_limit for each in ("moritani", "emperor", "atreides")]


def test_atomics_lower_the_hand_limit_of_moritani_and_their_ally():
    """TERROR-9: only a hand over the limit discards, at random."""
    scene = ambush("atomics", "emperor").allies("moritani", "emperor").hand("moritani", *FULL_HAND)
    table = revealed(scene.hand("emperor", "shield", "shield", "snooper"), discard=["shield"])
    assert (hand_limits(table), table.hand("moritani")) == ([3, 3, 4], ["hajr", "kulon", "snooper"])
    assert len(table.hand("emperor")) == 3


def test_the_penalty_follows_whoever_is_the_ally_now():
    """TERROR-9, EOME-2."""
    scene = in_ruins("atreides", "emperor").allies("moritani", "emperor").terror("robbery", "carthag")
    table = entered(scene.hand("atreides", *FULL_HAND), discard=["kulon"])
    table.do("moritani", "terror", "offer_alliance").do("atreides", "alliance_offer", "accept")
    assert (hand_limits(table), table.hand("atreides")) == ([3, 4, 3], ["hajr", "shield", "snooper"])


def extorted():
    table = revealed(ambush("extortion", "emperor", "choam").spice("emperor", 3).spice("choam", 2))
    assert (table.spice("moritani"), table.view(None).factions["moritani"].waiting_spice) == (0, {"extortion": 5})
    assert table.view(None).terror.revealed == {"extortion": "pending"}
    table.until("atreides", "extortion")
    assert (table.p.phase, table.spice("moritani")) == ("mentat_pause", 5)
    return table.do("atreides", "extortion", "decline")


def test_the_first_payment_ends_the_extortion_for_good():
    """TERROR-10: the spice goes to Moritani."""
    table = extorted().do("emperor", "extortion", "pay")
    assert (table.spice("moritani"), table.spice("emperor"), table.p.terror["extortion"]) == (8, 0, "removed")
    assert table.asked == [("moritani", PLACE)]


def test_unpaid_the_extortion_returns_and_can_be_placed_again_at_once():
    """TERROR-10, TERROR-14: even a seat that cannot pay is asked."""
    table = extorted().do("emperor", "extortion", "decline")
    assert offered(table, "choam", "extortion") == ["decline"]
    table.do("choam", "extortion", "decline")
    assert (table.p.terror["extortion"], table.events("control_counted")) == ("supply", [])
    assert place(table, "extortion", "arrakeen").p.terror["extortion"] == "arrakeen"
    asked_until(table, "storm")
    assert order_of(table, "terror_moved", "control_counted") == ["terror_moved", "control_counted"]


@pytest.mark.parametrize(("has", "taken"), [(0, 0), (1, 1), (7, 4), (8, 4)])
def test_robbery_takes_half_the_spice_behind_the_shield_rounded_up(has, taken):
    """TERROR-11."""
    scene = ambush("robbery").spice("atreides", has + 2)
    scene.p.factions["atreides"].waiting_spice = {"bribes": 6}
    table = revealed(scene).do("moritani", "robbery", "spice")
    assert (table.spice("moritani"), table.spice("atreides"), table.hand("moritani")) == (taken, has - taken, [])
    assert (payments(table, "robbery"), table.asked) == ([("atreides", "moritani", taken)] * bool(taken), RESUMED)


def test_robbery_chooses_without_seeing_the_spice_or_the_card():
    """TERROR-11."""
    one, other = (
        revealed(ambush("robbery").spice("atreides", spice).on_top("deck", card))
        for spice, card in ((2, "lasgun"), (20, "hajr"))
    )
    assert seen_by(one, "moritani") == seen_by(other, "moritani")
    assert one.options("moritani", "robbery", "spice") == other.options("moritani", "robbery", "spice")


@pytest.mark.parametrize("held", [3, 4])
def test_robbery_draws_a_card_and_then_discards_by_choice_if_over_the_limit(held):
    """TERROR-11."""
    table = revealed(ambush("robbery").hand("moritani", *FULL_HAND[:held]).on_top("deck", "lasgun"))
    table.do("moritani", "robbery", "card")
    if held == 4:
        table.do("moritani", "discard", card="snooper")
    assert table.hand("moritani") == ["hajr", "kulon", "lasgun", "shield"]
    assert (table.spice("atreides"), table.asked) == (8, RESUMED)


def test_sabotage_discards_a_random_card_and_moritani_may_give_one_in_secret():
    """TERROR-12."""
    scene = ambush("sabotage", "emperor").hand("atreides", "lasgun", "shield").hand("moritani", "kulon", "hajr")
    table = revealed(scene, discard=["shield"]).do("moritani", "sabotage", card="kulon")
    assert (table.hand("atreides"), table.hand("moritani")) == (["kulon", "lasgun"], ["hajr"])
    assert table.view(None).piles["discard"].top == "shield"
    seen = [lines(table, seat, "card_dealt")[0].get("card") for seat in ("atreides", "moritani", "emperor")]
    assert seen == ["kulon", "kulon", None]


def test_a_karama_on_offer_is_not_safe_from_sabotage():
    """TERROR-12: it is still in the hand."""
    table = ambush("sabotage", "emperor").hand("atreides", "karama").play().do("atreides", "offer_karama", to="emperor")
    ship(table, "atreides").do("moritani", "terror", "reveal")
    assert (table.hand("atreides"), table.p.piles["discard"]) == ([], ["karama"])


@pytest.mark.parametrize("gift", ["none", "kulon"])
def test_sabotage_of_an_empty_hand_still_allows_the_gift(gift):
    """TERROR-12."""
    table = revealed(ambush("sabotage").hand("moritani", "kulon")).do("moritani", "sabotage", card=gift)
    assert (table.hand("atreides"), table.asked) == (["kulon"] * (gift == "kulon"), RESUMED)


@pytest.mark.parametrize("count", [0, 1, 5])
def test_a_sneak_attack_sends_up_to_five_free_and_leaves_the_ordinary_shipment(count):
    """TERROR-13."""
    table = revealed(ambush("sneak_attack").spice("moritani", 3))
    table.refused("moritani", "sneak_attack", forces=reserves(6))
    table.do("moritani", "sneak_attack", forces=reserves(count))
    assert (table.at("moritani", CARTHAG), table.spice("moritani")) == (Forces(count), 3)
    assert arrivals(table)[1:] == [("moritani", CARTHAG, "sneak_attack", count)] * bool(count)
    assert ship(table.until("moritani", "shipment"), "moritani", TABR, 3).at("moritani", TABR) == Forces(3)


def test_a_sneak_attack_is_barred_by_a_full_stronghold_or_by_storm():
    """TERROR-13."""
    table = revealed(ambush("sneak_attack", "emperor").forces("emperor", CARTHAG, 1))
    assert (table.p.terror["sneak_attack"], table.asked) == ("removed", RESUMED)
    scene = ambush("sneak_attack", entrant="fremen", storm=14, advanced=True).terror("sneak_attack", "sietch_tabr")
    table = ship(scene.play(), "fremen", TABR, 4).do("moritani", "terror", "reveal")
    assert (table.at("moritani", TABR), len(table.events("terror_had_no_effect"))) == (Forces(), 1)


def test_a_sneak_attack_enters_the_aftermath_and_the_accompaniment_cannot():
    """TERROR-13, TERROR-8: the Guild cannot stop it, and it earns Heighliners."""
    scene = in_ruins("atreides", "guild", BG, advanced=True, tech_tokens=True).terror("sneak_attack", "sietch_tabr")
    scene.p.tech_tokens = {"heighliners": "guild"}
    table = scene.hand("guild", "karama").play().do("atreides", "shipment", "pass")
    move(table, "atreides", "plastic_basin:14", TABR, 3).do("moritani", "terror", "reveal")
    table.do("moritani", "sneak_attack", forces=reserves(2))
    assert (table.at("moritani", TABR), offered(table, BG, "accompany", "to", "use")) == (Forces(2), ["polar_sink"])
    asked_until(table, "battle")
    assert payments(table) == [("bank", "guild", 1)]


def test_a_sneak_attack_is_limited_by_the_reserves():
    """TERROR-13."""
    assert field(revealed(ambush("sneak_attack").tanks("moritani", 18)), "moritani", "sneak_attack", "forces").max == 2
    assert revealed(ambush("sneak_attack").tanks("moritani", 20)).asked == RESUMED


def courted(scene):
    return entered(scene).do("moritani", "terror", "offer_alliance")


def test_enemy_of_my_enemy_is_not_for_ecaz():
    """EOME-1, TERROR-4."""
    assert offered(entered(ambush("atomics", "emperor", entrant="ecaz")), "moritani", "terror") == ["pass", "reveal"]


def test_an_accepted_offer_ends_both_alliances_and_returns_the_token_unrevealed():
    """EOME-1, EOME-2."""
    table = courted(ambush("atomics", "emperor", "choam").allies("atreides", "choam").allies("moritani", "emperor"))
    table.do("atreides", "alliance_offer", "accept")
    assert [table.p.factions[each].ally for each in table.p.seats] == ["moritani", "atreides", None, None]
    assert (table.p.terror["atomics"], table.events("terror_revealed"), table.asked) == ("supply", [], RESUMED)


def test_a_refused_offer_forces_the_reveal():
    """EOME-2."""
    table = courted(ambush("atomics", "emperor")).do("atreides", "alliance_offer", "refuse")
    assert (table.at("atreides", "tanks"), table.p.factions["moritani"].ally) == (Forces(2), None)


@pytest.mark.parametrize(("then", "zone"), [("pass", "carthag"), ("reveal", "removed")])
def test_after_a_karama_moritani_reveal_or_pass_with_no_new_offer(then, zone):
    """EMK-8."""
    table = courted(ask_about(ambush("atomics", "emperor"), "emperor", "enemy_of_my_enemy"))
    assert offered(table.do("emperor", "karama", "play"), "moritani", "terror") == ["pass", "reveal"]
    table.do("moritani", "terror", then)
    assert (table.p.terror["atomics"], table.p.factions["moritani"].ally) == (zone, None)


def test_new_allies_share_their_territories_this_turn_and_must_part_in_the_next():
    """EOME-3."""
    scene = ambush("atomics", "emperor").forces("moritani", CARTHAG, 3).forces("moritani", SAND, 1)
    table = courted(scene.forces("atreides", SAND, 1)).do("atreides", "alliance_offer", "accept")
    asked_until(table, "storm")
    assert (table.events("forces_killed"), table.events("battle_began")) == ([], [])
    table.until("atreides", "move").do(
        "atreides", "move", "move", from_="carthag", to=ARRAKEEN, forces=group(CARTHAG, 2)
    )
    asked_until(table, "mentat_pause")
    assert [(each.rule, each.taken) for each in table.events("forces_killed")] == [("ALLY-6", {SAND: Forces(1)})]


@pytest.mark.parametrize("gift", ["pledge", "give_spice"])
def test_spice_meant_for_the_old_ally_does_not_reach_the_new_one(gift):
    """EOME-2, TABLE-2."""
    table = entered(ambush("robbery", "guild", entrant="emperor").allies("emperor", "guild"))
    late = table.prompt_id("emperor", gift)
    table.do("moritani", "terror", "offer_alliance").do("emperor", "alliance_offer", "accept")
    assert table.is_stale("emperor", late, amount=1)


def test_robbing_an_empty_purse_says_that_nothing_was_taken():
    """TERROR-11: the sum taken is public."""
    table = revealed(ambush("robbery").spice("atreides", 2)).do("moritani", "robbery", "spice")
    assert [each["token"] for each in table.feed(None) if each["type"] == "terror_had_no_effect"] == ["robbery"]
