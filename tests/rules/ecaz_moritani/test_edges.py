"""Where a power must stay silent: its piece is gone, its owner is a bystander, or the table is too small."""

import pytest

from tests.kit import position
from tests.rules.ambassadors.scenes import (
    ARRAKEEN,
    BG,
    CARTHAG,
    HABBANYA,
    HMS,
    SAND,
    TABR,
    TUEKS,
    embassy,
    entered,
    grant,
    offered,
    payments,
    ship,
    triggered_for_ally,
)
from tests.rules.ecaz_moritani.scenes import DUKE, ambush, ask_about, asked_until, duel, finish_battle, plan, revealed


def test_another_factions_arrival_lets_no_advisors_flip():
    """ADV-6: only their own move does."""
    scene = position("atreides", BG, "emperor", advanced=True).forces("emperor", CARTHAG, 1).spice("atreides", 2)
    table = ship(scene.forces(BG, CARTHAG, 1, advisors=True).turn_of("atreides").play(), "atreides")
    assert table.asked == [(BG, "accompany")]


@pytest.mark.parametrize(("sent", "asked"), [(1, ("emperor", "shipment")), (2, (BG, "intrusion"))])
def test_fremen_who_all_die_in_the_storm_do_not_intrude(sent, asked):
    """ENTRY-4, ADV-7, FRE-10."""
    scene = position("fremen", "emperor", BG, advanced=True, storm=14).forces(BG, TABR, 2)
    assert ship(scene.turn_of("fremen", done=[BG]).play(), "fremen", TABR, sent).asked == [asked]


def test_the_free_force_cannot_follow_a_grant_into_the_sheltered_stronghold_under_the_storm():
    """GUILD-AMB-3, GUILD-AMB-8, STORM-7."""
    scene = embassy("guild", BG, ally="ixians", advanced=True, storm=15)
    scene.p.mobile_stronghold = SAND
    table = grant(triggered_for_ally(scene), "ixians", HMS)
    assert offered(table, BG, "accompany", "to", "use") == ["polar_sink"]


def test_moritani_are_not_asked_to_place_with_no_token_left():
    """TERROR-2."""
    scene = position("moritani", "emperor").at("mentat_pause")
    scene.p.terror = dict.fromkeys(scene.p.terror, "removed")
    assert scene.play().p.phase == "storm"


def test_moritani_are_not_asked_to_place_with_a_token_in_every_stronghold():
    """TERROR-2."""
    scene = position("moritani", "emperor").at("mentat_pause")
    for token, place in zip(scene.p.terror, (ARRAKEEN, CARTHAG, HABBANYA, TABR, TUEKS), strict=False):
        scene.terror(token, place.partition(":")[0])
    assert scene.play().p.phase == "storm"


def test_two_seats_have_no_enemy_of_my_enemy():
    """COUNT-2, EOME-1."""
    assert offered(entered(ambush("robbery")), "moritani", "terror") == ["pass", "reveal"]


@pytest.mark.parametrize(("ally", "asked"), [("emperor", ("atreides", "move")), ("ecaz", ("moritani", "sneak_attack"))])
def test_a_sneak_attack_joins_no_ally_but_ecaz(ally, asked):
    """TERROR-13, OCC-1."""
    assert revealed(ambush("sneak_attack", ally).allies("moritani", ally).forces(ally, CARTHAG, 1)).asked == [asked]


def test_moritanis_ally_is_not_asked_to_keep_a_card_that_no_winner_could():
    """MOR-3, BAT-11."""
    table = duel("emperor", "guild", "moritani").allies("guild", "moritani").hand("guild", "cheap_hero").play()
    plan(plan(table, "emperor", "caid", 1), "guild", "cheap_hero")
    assert ("guild", "keep_card") not in asked_until(table, "mentat_pause")
    assert table.hand("guild") == []


def test_the_cheap_hero_traitor_card_assassinates_nobody():
    """ASSN-1."""
    scene = duel("emperor", "moritani", advanced=True, decks=("ixians_tleilaxu",)).traitors("moritani", "cheap_hero")
    table = plan(plan(scene.play(), "emperor", "caid", 1), "moritani", "vando_terboli").until("moritani", "assassinate")
    assert offered(table, "moritani", "assassinate", "leader") == ["none"]


def test_a_duke_killed_in_battle_is_not_set_aside():
    """DUKE-4, DUKE-5: neither after the battle nor at the end of Moritani's turn with him."""
    table = duel("emperor", "moritani").duke("moritani").hand("emperor", "stunner").play()
    asked_until(plan(plan(table, "emperor", "caid", weapon="stunner"), "moritani", DUKE), "storm")
    assert (table.p.leaders[DUKE].dead, table.events("duke_changed_hands")) == (True, [])


def test_an_ally_fights_alone_where_ecaz_has_no_forces():
    """OCC-2."""
    table = duel("emperor", "guild", "ecaz").allies("ecaz", "emperor").play()
    assert table.asked == [("emperor", "battle_plan"), ("guild", "battle_plan")]


def test_partners_stand_by_while_two_others_fight_in_their_territory():
    """OCC-3, BAT-2."""
    scene = position("atreides", "guild", "ecaz", "emperor").allies("ecaz", "emperor").at("battle")
    for faction in scene.p.seats:
        scene.forces(faction, SAND, 2)
    table = scene.play().do("atreides", "pick_battle", against="guild")
    plan(plan(table, "atreides", "thufir_hawat"), "guild", "guild_rep").until("ecaz", "name_lead")
    assert (len(table.events("battle_ended")), table.events("side_joined")) == (1, [])


def test_partners_share_only_what_they_themselves_collect():
    """OCC-9: a third faction that the storm kept from battle takes its own."""
    scene = position("ecaz", "emperor", "guild", storm=2).allies("ecaz", "emperor").at("collection")
    scene.forces("ecaz", "cielago_north:3", 1).forces("emperor", "cielago_north:3", 2).spice("cielago_north:3", 8)
    table = scene.forces("guild", "cielago_north:1", 1).spice("cielago_north:1", 2).play()
    table.do("ecaz", "share_spice", "halve")
    assert [table.spice(each) for each in ("ecaz", "emperor", "guild")] == [3, 3, 2]


@pytest.mark.parametrize(("advanced", "ecaz_in"), [(False, CARTHAG), (True, ARRAKEEN)])
def test_only_a_shared_stronghold_in_the_advanced_game_opens_its_income_to_a_karama(advanced, ecaz_in):
    """OCC-10, EMK-5."""
    scene = position("ecaz", "emperor", "guild", advanced=advanced).allies("ecaz", "emperor").at("collection")
    table = scene.forces("ecaz", ecaz_in, 1).forces("emperor", CARTHAG, 1).play()
    assert (table.events("advantage_declared"), len(payments(table))) == ([], 2 * advanced)


def test_a_late_portable_snooper_rules_out_ecazs_special_karama():
    """EMK-1, CACHE-10."""
    scene = duel("ecaz", "emperor", "richese", advanced=True).hand("ecaz", "karama", "portable_snooper")
    table = scene.order("ecaz", "portable_snooper", "ask").play()
    plan(plan(table, "ecaz", "bindikk_narvi"), "emperor", "hasimir_fenring").do("ecaz", "portable_snooper", "play")
    assert ("ecaz", "bare_handed") not in table.asked
    assert finish_battle(table).events("dial_raised") == []


def test_an_occupation_that_begins_while_moritanis_claim_waits_keeps_the_duke():
    """HW-74, DUKE-3: a No-Field of 0 is revealed, and leaves the Emperor alone on Ecaz."""
    scene = position("moritani", "ecaz", "emperor", "richese", modules=("homeworlds",)).tanks("ecaz", 20)
    for stronghold in (CARTHAG, TABR):
        scene.forces("moritani", stronghold, 1).forces("emperor", stronghold, 1)
    scene.forces("emperor", "ecaz", 1).no_field("ecaz", 0)
    table = ask_about(scene, "emperor", "hire_duke").turn_of("moritani").play()
    while "hire_duke" not in table.trail:
        table.default()
    assert table.do("richese", "reveal_no_field").p.leaders[DUKE].keeper == "emperor"
    assert table.default().p.leaders[DUKE].keeper == "emperor"
