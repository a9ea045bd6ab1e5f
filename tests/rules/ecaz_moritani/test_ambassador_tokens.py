"""Placing, triggering and renewing Ambassadors, and the effects that need no other phase."""

import pytest

from kanly.domain.components.forces import Forces
from tests.kit import position
from tests.rules.ambassadors.scenes import (
    BG,
    CARTHAG,
    GATES,
    HMS,
    embassy,
    entered,
    has_resumed,
    lines,
    move,
    offered,
    payments,
    seen_by,
    ship,
    triggered,
    triggered_for_ally,
    walk_to_embassy,
    zone,
)
from tests.rules.ecaz_moritani.scenes import ambush, ask_about, asked_until, duel, finish_battle, plan, revealed

PLACE = "place_ambassador"
STRONGHOLDS = ["arrakeen", "carthag", "habbanya_sietch", "sietch_tabr", "tueks_sietch"]


def at_revival(*others, spice=6, **rules):
    return position("ecaz", "emperor", *others, **rules).spice("ecaz", spice).at("revival")


def place(table, token, territory):
    return table.do("ecaz", PLACE, "use", token=token, territory=territory)


def test_the_turns_nth_placement_costs_n_spice():
    """AMB-4, AMB-2: three cost 6, paid to the bank."""
    table = at_revival(spice=9).play()
    for price, (token, territory) in enumerate(zip(("guild", "ecaz", "fremen"), STRONGHOLDS, strict=False), 1):
        assert table.options("ecaz", PLACE, "use").price == price
        assert place(table, token, territory).view(None).ambassadors[token] == territory
    assert payments(table) == [("ecaz", "bank", 1), ("ecaz", "bank", 2), ("ecaz", "bank", 3)]
    assert offered(table, "ecaz", PLACE) == ["decline"]


def test_the_price_starts_again_next_turn():
    """AMB-4."""
    table = place(at_revival().play(), "guild", "carthag").do("ecaz", PLACE, "decline").until("ecaz", PLACE)
    assert (table.p.turn, table.options("ecaz", PLACE, "use").price) == (3, 1)


def test_only_supply_tokens_go_and_only_to_free_strongholds_out_of_storm():
    """AMB-4: a placed token cannot be moved."""
    table = at_revival(storm=10).cohort("guild", "choam", "fremen", used=["atreides", "emperor"]).play()
    place(table, "guild", "carthag")
    assert offered(table, "ecaz", PLACE, "token", "use") == ["choam", "ecaz", "fremen"]
    assert sorted(offered(table, "ecaz", PLACE, "territory", "use", token="ecaz")) == STRONGHOLDS[2:]


def test_with_no_token_or_no_stronghold_left_ecaz_is_not_asked():
    """AMB-4."""
    scene = at_revival()
    for token, stronghold in zip(("atreides", "emperor", "fremen", "guild", "harkonnen"), STRONGHOLDS, strict=True):
        scene.ambassador(token, stronghold)
    assert scene.play().asked == [("ecaz", "shipment")]
    scene = at_revival().cohort("guild", used=["atreides", "emperor", "fremen", "choam"]).ambassador("ecaz", "carthag")
    assert place(scene.play(), "guild", "arrakeen").asked == [("ecaz", "shipment")]


@pytest.mark.parametrize(("turn", "open"), [(1, False), (2, True)])
def test_the_mobile_stronghold_takes_a_token_once_it_is_on_the_map(turn, open):
    """AMB-5."""
    assert (
        HMS in offered(at_revival("ixians", turn=turn).play(), "ecaz", PLACE, "territory", "use", token="ecaz")
    ) is open


def test_ecaz_pays_from_its_own_spice_after_everyone_has_revived():
    """AMB-5."""
    table = at_revival(spice=0).allies("ecaz", "emperor").spice("emperor", 5).tanks("emperor", 1).play()
    assert table.asked == [("emperor", "revive")]
    table.do("emperor", "pledge", amount=5).do("emperor", "revive", "take_free")
    assert offered(table, "ecaz", PLACE) == ["decline"]


def test_placement_comes_after_the_axlotl_tanks_have_paid_and_choam_has_sold():
    """AMB-5, TECH-2, CHOAM-5."""
    scene = at_revival("choam", spice=0, tech_tokens=True).tanks("emperor", 1)
    scene.p.tech_tokens["axlotl_tanks"] = "ecaz"
    table = scene.play().do("emperor", "revive", "take_free").do("choam", "la_la_la", "pass")
    place(table.do("choam", "sell_cards", "pass"), "guild", "carthag")
    assert (table.p.ambassadors["guild"], table.spice("ecaz")) == ("carthag", 0)


def test_spice_spent_during_the_karama_window_places_nothing():
    """AMB-4."""
    table = place(ask_about(at_revival(spice=1), "emperor", PLACE).play(), "guild", "carthag")
    table.do("ecaz", "bribe", amount=1).do("emperor", "karama", "pass")
    assert (table.p.ambassadors["guild"], table.spice("ecaz")) == ("supply", 0)


def test_a_karama_ends_the_turns_placement_and_the_stopped_one_costs_nothing():
    """EMK-3, GRANT-10."""
    table = place(ask_about(at_revival(), "emperor", PLACE).play(), "guild", "carthag").do("emperor", "karama", "pass")
    place(table, "fremen", "arrakeen").do("emperor", "karama", "play")
    assert (table.p.ambassadors["guild"], table.p.ambassadors["fremen"]) == ("carthag", "supply")
    assert (table.spice("ecaz"), table.asked) == (5, [("ecaz", "shipment")])


@pytest.mark.parametrize("entrant", ["ecaz", "harkonnen", "emperor"], ids=["ecaz", "its ally", "the token's faction"])
def test_three_factions_never_trigger_a_token(entrant):
    """AMB-6."""
    table = entered(embassy("emperor", "guild", ally="harkonnen", entrant=entrant))
    assert (table.asked, table.p.ambassadors["emperor"]) == ([(entrant, "move")], "carthag")


@pytest.mark.parametrize(("flip", "waiting"), [("decline", "shipment"), ("use", "ambassador")])
def test_advisors_trigger_nothing_unless_they_arrive_as_fighters(flip, waiting):
    """AMB-6."""
    scene = embassy("emperor", "guild", entrant=BG, advanced=True).forces("guild", GATES, 1).forces("guild", CARTHAG, 1)
    table = scene.forces(BG, GATES, 2, advisors=True).turn_of(BG, moving=True, done=["guild"]).play()
    assert move(table, BG, GATES, CARTHAG, 2).do(BG, "flip_to_fighters", flip).asked == [("ecaz", waiting)]


def test_a_declined_token_stays_for_the_next_entry():
    """AMB-6."""
    table = entered(embassy("emperor").forces("atreides", GATES, 1)).do("ecaz", "ambassador", "leave")
    assert (table.p.ambassadors["emperor"], table.events("ambassador_finished")) == ("carthag", [])
    assert [(each.faction, each.what) for each in table.events("declined")] == [("ecaz", "ambassador")]
    assert move(table, "atreides", GATES, CARTHAG, 1).asked == [("ecaz", "ambassador")]


@pytest.mark.parametrize(
    ("trigger", "rule", "gets"), [(triggered, "AMB-6", "ecaz"), (triggered_for_ally, "AMB-7", "choam")]
)
def test_the_emperor_token_pays_the_named_beneficiary_five_at_once(trigger, rule, gets):
    """AMB-7, AMB-8, AMB-9, AMB-16: the ally is not asked."""
    table = trigger(embassy("emperor", ally="choam"))
    assert payments(table, "ambassador") == [("bank", gets, 5)]
    assert [(each.rule, each.beneficiary) for each in table.events("ambassador_triggered")] == [(rule, gets)]
    assert table.p.ambassadors["emperor"] == "used"
    assert has_resumed(table)


def test_without_an_ally_ecaz_can_only_name_itself():
    """AMB-7."""
    assert offered(entered(embassy("emperor", "choam")), "ecaz", "ambassador") == ["leave", "trigger"]


@pytest.mark.parametrize(("token", "goes"), [("ecaz", "supply"), (BG, "removed"), ("fremen", "used")])
def test_where_a_triggered_token_goes(token, goes):
    """AMB-9, AMB-2."""
    assert triggered(embassy(token)).view(None).ambassadors[token] == goes


def test_after_the_fifth_token_five_are_drawn_from_the_pool_and_the_used():
    """AMB-10: the ecaz token stays where it is."""
    scene = embassy("emperor").cohort("emperor", used=["atreides", "fremen", "guild", "harkonnen"])
    drawn = ["atreides", "choam", "emperor", "richese", "tleilaxu"]
    table = triggered(scene.ambassador("emperor", "carthag").ambassador("ecaz", "arrakeen"), ambassadors=drawn)
    assert (zone(table, "supply"), table.p.ambassadors["ecaz"]) == (drawn, "arrakeen")
    assert zone(table, "pool") == [BG, "fremen", "guild", "harkonnen", "ixians"]


def test_the_bene_gesserit_token_counts_as_triggered_and_never_returns():
    """AMB-9, AMB-10."""
    scene = embassy("emperor").cohort("emperor", BG, used=["atreides", "fremen", "guild"])
    table = triggered(scene.ambassador("emperor", "carthag").ambassador(BG, "removed"))
    assert [len(zone(table, each)) for each in ("supply", "pool")] == [6, 4]
    assert zone(table, "removed") == [BG]


@pytest.mark.parametrize("where", ["supply", "arrakeen"])
def test_the_cycle_waits_for_every_token_of_the_cohort(where):
    """AMB-10."""
    scene = embassy("emperor").cohort("emperor", "guild", used=["atreides", "fremen", "harkonnen"])
    table = triggered(scene.ambassador("emperor", "carthag").ambassador("guild", where))
    assert (len(zone(table, "used")), table.events("ambassadors_drawn")) == (4, [])


@pytest.mark.parametrize(("wall_gone", "left_in"), [(False, "arrakeen"), (True, "supply")])
def test_the_storm_returns_a_token_only_where_it_can_do_harm(wall_gone, left_in):
    """AMB-11, TERROR-5: it passes Arrakeen and stops short of Carthag."""
    scene = position("ecaz", "moritani", storm=8).ambassador("guild", "arrakeen").ambassador("fremen", "carthag")
    scene.p.shield_wall_destroyed = wall_gone
    table = scene.terror("robbery", "arrakeen").at("storm").play().default().default()
    assert (table.p.storm, table.p.ambassadors["guild"], table.p.ambassadors["fremen"]) == (10, left_in, "carthag")
    assert (table.p.terror["robbery"], table.events("ambassador_triggered")) == ("arrakeen", [])


def test_an_explosion_returns_the_ambassador_unrefunded_and_leaves_terror():
    """AMB-11, TERROR-5."""
    scene = duel("emperor", "guild", "ecaz", "moritani").hand("emperor", "lasgun").hand("guild", "shield")
    table = scene.ambassador("atreides", "sietch_tabr").terror("robbery", "sietch_tabr").play()
    finish_battle(plan(plan(table, "emperor", "burseg", weapon="lasgun"), "guild", "guild_rep", defense="shield"))
    assert [(each.token, each.territory) for each in table.events("ambassador_returned")] == [
        ("atreides", "sietch_tabr")
    ]
    assert (table.p.ambassadors["atreides"], table.p.terror["robbery"], table.spice("ecaz")) == (
        "supply",
        "sietch_tabr",
        0,
    )


def test_atomics_return_the_ambassador():
    """AMB-11."""
    assert revealed(ambush("atomics", "ecaz").ambassador("guild", "carthag")).p.ambassadors["guild"] == "supply"


@pytest.mark.parametrize("token", ["harkonnen", "choam", "ixians"])
def test_an_effect_with_nothing_to_work_on_still_spends_the_token(token):
    """AMB-12, AMB-18: with an empty hand nothing is drawn."""
    table = triggered(embassy(token))
    assert [(each.rule, each.effect) for each in table.events("ambassador_had_no_effect")] == [("AMB-12", token)]
    assert (table.p.ambassadors[token], table.hand("ecaz")) == ("used", [])
    assert has_resumed(table)


def test_the_atreides_token_shows_the_entrants_hand_to_the_beneficiary_alone():
    """AMB-14, AMB-13."""
    one, other = (
        triggered_for_ally(embassy("atreides", ally="choam", entrant="emperor").hand("emperor", "shield", card))
        for card in ("lasgun", "hajr")
    )
    learned = [(each["what"], each["about"], list(each["items"])) for each in one.view("choam").me.learned]
    assert learned == [("cards", "emperor", ["lasgun", "shield"])]
    for seat in ("ecaz", None):
        assert seen_by(one, seat) == seen_by(other, seat)


def test_the_harkonnen_token_shows_one_random_traitor_and_the_entrant_learns_which():
    """AMB-15, AMB-19: a copy works against the Harkonnen."""
    scene = embassy(BG, ally="choam", entrant="harkonnen").cohort(BG, "atreides", "emperor", "fremen", "guild")
    scene.ambassador(BG, "carthag").traitors("harkonnen", "feyd_rautha", "ilesa_ecaz", "sanya_ecaz")
    table = triggered_for_ally(scene, traitor=["ilesa_ecaz"]).do("choam", "copy_ambassador", effect="harkonnen")
    seen = {seat: [list(each.get("items", ())) for each in lines(table, seat, "shown")] for seat in table.p.seats}
    assert seen == {"choam": [["ilesa_ecaz"]], "harkonnen": [["ilesa_ecaz"]], "ecaz": [[]]}
    assert [(each.what, each.about) for each in table.events("shown")] == [("traitors", "harkonnen")]


def test_of_the_tleilaxu_it_shows_an_unrevealed_face_dancer():
    """AMB-15."""
    scene = embassy("harkonnen", entrant="tleilaxu").traitors("tleilaxu", "blin", "ilesa_ecaz", "wykk")
    scene.p.factions["tleilaxu"].revealed_traitors = ["blin", "ilesa_ecaz"]
    assert [each.items for each in triggered(scene).events("shown")] == [("wykk",)]


def test_a_traitor_that_was_once_called_is_still_held():
    """AMB-15."""
    scene = embassy("harkonnen").traitors("atreides", "ilesa_ecaz")
    scene.p.factions["atreides"].revealed_traitors = ["ilesa_ecaz"]
    assert [each.items for each in triggered(scene).events("shown")] == [("ilesa_ecaz",)]


@pytest.mark.parametrize("sold", [[], ["kulon"], ["kulon", "shield", "shield"]])
def test_the_choam_token_buys_any_number_of_cards_for_three_each(sold):
    """AMB-17."""
    table = triggered_for_ally(embassy("choam", ally="emperor").hand("emperor", "kulon", "shield", "shield"))
    table.refused("emperor", "choam_ambassador", discard=["kulon", "kulon"])
    table.do("emperor", "choam_ambassador", discard=sold)
    assert (table.spice("emperor"), len(table.hand("emperor"))) == (3 * len(sold), 3 - len(sold))
    assert sorted(table.p.piles["discard"]) == sold
    assert has_resumed(table)


def test_the_ixian_token_exchanges_one_card_and_is_no_purchase():
    """AMB-18, AMB-13: no Harkonnen bonus and no income."""
    scene = embassy("ixians", "emperor", ally="harkonnen").hand("harkonnen", "kulon", "shield").on_top("deck", "lasgun")
    table = triggered_for_ally(scene).do("harkonnen", "ixian_ambassador", discard="kulon")
    assert (table.hand("harkonnen"), table.p.piles["discard"], table.spice("emperor")) == (
        ["lasgun", "shield"],
        ["kulon"],
        0,
    )
    assert ["card" in each for each in lines(table, "ecaz", "card_dealt")] == [False]
    assert has_resumed(table)


def test_a_hand_given_away_meanwhile_exchanges_nothing():
    """AMB-18, GRANT-11."""
    table = triggered(embassy("ixians", "richese").hand("ecaz", "distrans", "kulon"))
    table.do("ecaz", "distrans", to="atreides")
    assert table.hand("ecaz") == []
    assert has_resumed(table)


def test_the_bene_gesserit_token_copies_one_of_the_five_in_the_pool():
    """AMB-19: never ecaz, nor a token of the cohort, wherever that is."""
    scene = embassy(BG).cohort(BG, "guild", "fremen", used=["atreides", "harkonnen"]).ambassador(BG, "carthag")
    table = triggered(scene.ambassador("guild", "arrakeen"))
    assert offered(table, "ecaz", "copy_ambassador", "effect") == ["choam", "emperor", "ixians", "richese", "tleilaxu"]
    table.do("ecaz", "copy_ambassador", effect="emperor")
    assert (table.spice("ecaz"), table.p.ambassadors["emperor"]) == (5, "pool")


def test_an_effect_uses_up_nobodys_shipment_or_move():
    """AMB-8."""
    table = triggered(walk_to_embassy("emperor"))
    ship(table, "ecaz", CARTHAG, 5)
    assert (table.at("ecaz", CARTHAG), table.asked) == (Forces(5), [("ecaz", "move")])
    assert ("ecaz", "ambassador") not in asked_until(table, "battle")
