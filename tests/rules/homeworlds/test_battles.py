"""Battles on a world, and the cards that act in any battle."""

import pytest

from kanly.domain.components.forces import Forces
from kanly.projections.narration import sentence
from tests.kit import group
from tests.rules.base.playing import cancel, fight, offered, plan, ready_to_cancel, result, seal, seen, ship
from tests.rules.homeworlds.scenes import BG, CARTHAG, SALUSA, SINK, TABR, ever_asked, occupier, paid, side, worlds

DUKE = "duke_prad_vidal"
BOX = {"decks": ("ecaz_moritani",)}


def test_an_invasion():
    """HW-20, HW-32, HW-33, HW-12, HW-16, HW-57: example 2."""
    scene = worlds("harkonnen", "atreides", "guild").home("harkonnen", 10).home("atreides", 4).spice("harkonnen", 7)
    table = scene.turn_of("harkonnen").play().do("harkonnen", "shipment", **ship(7, "caladan"))
    fight(table, harkonnen=plan("beast_rabban", 4), atreides=plan("gurney_halleck", 2))
    assert (result(table).totals, result(table).winner) == ({"harkonnen": 8, "atreides": 8}, "harkonnen")
    assert (table.at("atreides", "tanks"), table.at("harkonnen", "caladan"), occupier(table, "caladan")) == (
        Forces(4),
        Forces(3),
        "harkonnen",
    )
    assert (table.spice("guild"), table.spice("harkonnen")) == (7, 2)


def invaded(native="atreides", world="caladan", at_home=8, by="harkonnen", others=(), **rules):
    return worlds(by, native, *others, **rules).home(native, at_home).forces(by, world, 6).at("battle")


@pytest.mark.parametrize(("at_home", "total"), [(11, 3), (10, 2)])
def test_the_battle_value_goes_by_the_side_and_outlives_the_leader(at_home, total):
    """HW-33."""
    table = invaded(BG, "wallach_ix", at_home).hand("harkonnen", "chaumas").play()
    fight(table, harkonnen=plan("umman_kudu", weapon="chaumas"), bene_gesserit=plan("alia"))
    assert result(table).totals == {"harkonnen": 1, BG: total}


def test_a_winner_with_no_force_left_never_occupies():
    """HW-12."""
    table = fight(invaded().play(), harkonnen=plan("feyd_rautha", 6), atreides=plan("duncan_idaho"))
    assert (result(table).winner, table.events("occupier_changed")) == ("harkonnen", [])


def test_only_the_native_is_asked_for_a_traitor():
    """HW-34: fault 5. Not the Harkonnen for their ally either."""
    table = invaded(by="emperor", others=["harkonnen"]).allies("atreides", "harkonnen").play()
    assert seal(table, emperor=plan("caid"), atreides=plan("duncan_idaho")).asked == [("atreides", "call_traitor")]


@pytest.mark.parametrize(("native", "world", "asked"), [("atreides", "caladan", False), ("tleilaxu", "tleilax", True)])
def test_a_face_dancer_is_revealed_on_tleilax_alone(native, world, asked):
    """HW-35, HW-12, HW-23."""
    scene = invaded(native, world, 1, others=["tleilaxu"] * (not asked)).traitors(
        "tleilaxu", "feyd_rautha", "piter_de_vries"
    )
    table = fight(scene.play(), harkonnen=plan("feyd_rautha", 2), **{native: plan("blin" if asked else "duncan_idaho")})
    assert (table.asked == [("tleilaxu", "face_dancer")]) == asked
    if asked:
        table.do("tleilaxu", "face_dancer", "reveal", forces=group(SINK, 4))
        assert (table.at("tleilaxu", "reserves"), table.at("harkonnen", "reserves")) == (Forces(4), Forces(18))
        assert table.events("occupier_changed") == []


def test_an_explosion():
    """HW-36: example 3."""
    table = invaded(BG, "wallach_ix", 12, "emperor").hand("emperor", "lasgun").hand(BG, "shield").play()
    fight(table, emperor=plan("caid", weapon="lasgun"), bene_gesserit=plan("alia", 5, defense="shield"))
    assert (table.at("emperor", "tanks"), table.at(BG, "reserves"), side(table, "wallach_ix")) == (
        Forces(6),
        Forces(9),
        "low",
    )
    assert table.p.leaders["alia"].dead and table.p.leaders["caid"].dead


def test_a_native_that_looks_on_at_an_explosion_chooses_its_losses():
    """HW-36, HW-86."""
    scene = worlds("harkonnen", "emperor", "ixians").forces("harkonnen", "ix", 2).forces("emperor", "ix", 2)
    table = (
        scene.hand("harkonnen", "lasgun", "shield")
        .at("battle")
        .play()
        .do("harkonnen", "pick_battle", against="emperor")
    )
    fight(table, harkonnen=plan("umman_kudu", weapon="lasgun", defense="shield"), emperor=plan("caid"))
    assert offered(table, "ixians", "take_losses", "elite") == [0, 1, 2]
    assert table.default().at("ixians", "tanks") == Forces(2)


def test_at_home_nobody_withdraws_and_reinforcements_cannot_be_dialed():
    """HW-37."""
    table = (
        invaded(**BOX).hand("atreides", "harass_and_withdraw", "reinforcements").play().until("atreides", "battle_plan")
    )
    assert offered(table, "atreides", "battle_plan", "weapon") == ["none", "reinforcements"]
    assert max(offered(table, "atreides", "battle_plan", "dial", leader="lady_jessica", weapon="reinforcements")) == 5
    fight(table, harkonnen=plan("umman_kudu"), atreides=plan("lady_jessica", 5, weapon="reinforcements"))
    assert table.at("atreides", "tanks") == Forces(8)


def test_ecaz_and_its_ally_fight_apart_on_a_world_and_moritani_hires_no_duke_there():
    """HW-38."""
    scene = (
        worlds("ecaz", "emperor", "atreides")
        .allies("ecaz", "emperor")
        .forces("ecaz", "caladan", 2)
        .forces("emperor", "caladan", 2)
    )
    assert scene.at("battle").play().until("ecaz", "battle_plan").events("side_joined") == []
    scene = worlds("moritani", "emperor", "atreides").forces("moritani", "caladan", 1).forces("moritani", "kaitain", 1)
    assert scene.at("shipment_movement").play().until("moritani", "pick_battle").p.leaders[DUKE].keeper is None


def test_forces_revived_in_the_battle_phase_must_fight_the_garrison():
    """HW-39, HW-23."""
    scene = worlds("harkonnen", "emperor", "atreides").tanks("atreides", 3).taken("caladan", "atreides", "harkonnen")
    table = (
        scene.forces("harkonnen", TABR, 1)
        .forces("emperor", TABR, 1)
        .hand("atreides", "tleilaxu_ghola")
        .at("battle")
        .play()
    )
    table.do("atreides", "tleilaxu_ghola", "forces", forces=group("tanks", 3)).until("atreides", "battle_plan")
    assert table.p.fight.territory == "caladan"


def test_revival_does_not_liberate():
    """HW-13, HW-15, HW-9: example 10."""
    scene = worlds("moritani", "guild").tanks("moritani", 8).taken("grumman", "moritani", "guild", 3)
    table = scene.hand("moritani", "tleilaxu_ghola").at("revival").play().do("moritani", "revive", "take_free")
    table.do("moritani", "tleilaxu_ghola", "forces", forces=group("tanks", 5))
    assert (table.at("moritani", "reserves"), side(table, "grumman"), occupier(table, "grumman")) == (
        Forces(8),
        "low",
        "guild",
    )
    fight(table, moritani=plan("lupino_ord", 2), guild=plan("guild_rep"))
    assert (table.at("moritani", "reserves"), side(table, "grumman"), occupier(table, "grumman")) == (
        Forces(6),
        "low",
        None,
    )


def in_carthag(first, second, *others, **rules):
    return worlds(first, second, *others, **rules).forces(first, CARTHAG, 2).forces(second, CARTHAG, 2).at("battle")


@pytest.mark.parametrize(("at_home", "dial", "asked"), [(6, 1, True), (5, 1, False), (6, 2, False)])
def test_high_caladan_adds_a_force_to_the_survivors_of_a_win(at_home, dial, asked):
    """HW-40: fault 9. It comes before a Face Dancer."""
    table = in_carthag("atreides", "emperor", "tleilaxu").home("atreides", at_home).play()
    fight(table, atreides=plan("lady_jessica", dial), emperor=plan("bashar"))
    assert (table.asked == [("atreides", "caladan_force")]) == asked
    if asked:
        table.do("atreides", "caladan_force", "use")
        assert (table.at("atreides", CARTHAG), side(table, "caladan"), table.events("arrival_recorded")) == (
            Forces(2),
            "low",
            [],
        )


def test_the_log_says_in_words_why_caladan_turned():
    """HW-85, HW-40."""
    table = in_carthag("atreides", "emperor").home("atreides", 6).play()
    fight(table, atreides=plan("lady_jessica", 1), emperor=plan("bashar")).do("atreides", "caladan_force", "use")
    assert [sentence(e) for e in seen(table, None, "world_flipped")] == [
        "Caladan turns low, with a population of 5 after a force joins the winners."
    ]


def test_caladan_adds_nothing_at_home_or_where_ecaz_led():
    """HW-40: fault 12."""
    table = fight(invaded().play(), harkonnen=plan("umman_kudu"), atreides=plan("lady_jessica"))
    assert not ever_asked(table, "atreides", "caladan_force", "storm")
    table = in_carthag("atreides", "emperor", "ecaz").allies("atreides", "ecaz").forces("ecaz", CARTHAG, 2).play()
    fight(table.do("ecaz", "name_lead", lead="ecaz"), ecaz=plan("sanya_ecaz"), emperor=plan("bashar"))
    assert not ever_asked(table, "atreides", "caladan_force", "storm")


def test_caladan_adds_nothing_to_a_world_that_holds_the_allys_garrison():
    """HW-40, HW-21."""
    scene = worlds("atreides", "emperor", "guild").allies("atreides", "guild").home("emperor", 1)
    table = scene.forces("atreides", "kaitain", 2).forces("guild", "kaitain", 1).at("battle").play()
    fight(table, atreides=plan("lady_jessica", 1), emperor=plan("bashar"))
    assert result(table).winner == "atreides"
    assert not ever_asked(table, "atreides", "caladan_force", "storm")


def test_the_voice_has_no_hold_on_the_ally_of_wallach_ixs_occupier():
    """HW-45."""
    table = in_carthag(BG, "emperor", "guild").allies("emperor", "guild").taken("wallach_ix", BG, "guild").play()
    assert (BG, "battle_plan") in table.asked


@pytest.mark.parametrize(
    ("enemy", "occupied", "highest"), [("harkonnen", False, 5.5), ("fremen", False, 3.5), ("harkonnen", True, 2.5)]
)
def test_sardaukar(enemy, occupied, highest):
    """HW-48, HW-50: example 5."""
    scene = in_carthag("emperor", enemy, advanced=True).forces("emperor", CARTHAG, 0, 2).spice("emperor", 1)
    if occupied:
        scene.forces("emperor", SINK, 0, 3).forces(enemy, SALUSA, 1)
    table = scene.play().until("emperor", "battle_plan")
    assert max(offered(table, "emperor", "battle_plan", "dial")) == highest


def test_a_karama_leaves_the_sardaukar_their_worlds_gift():
    """HW-11, HW-48."""
    scene = in_carthag("emperor", "guild", advanced=True).forces("emperor", CARTHAG, 0, 2)
    table = cancel(ready_to_cancel(scene, "guild", "sardaukar").play(), "guild").until("emperor", "battle_plan")
    assert max(offered(table, "emperor", "battle_plan", "dial")) == 3


def test_a_sealed_plan_keeps_its_strengths_when_salusa_turns():
    """HW-39."""
    scene = in_carthag("emperor", "guild", advanced=True).forces("emperor", CARTHAG, 0, 3).tanks("emperor", 0, 1)
    table = seal(scene.hand("emperor", "tleilaxu_ghola").spice("emperor", 5).play(), emperor=plan("caid", 8, spice=5))
    assert side(table.do("emperor", "tleilaxu_ghola", "forces", forces=group("tanks", 0, 1)), SALUSA) == "high"
    assert fight(table, guild=plan("guild_rep")).at("emperor", "tanks") == Forces(2, 3)


def test_basic_stars_fight_as_ordinary_forces():
    """HW-5."""
    table = in_carthag("fremen", "guild").forces("fremen", CARTHAG, 0, 2).play()
    assert max(offered(table, "fremen", "battle_plan", "dial")) == 4


def test_no_face_dancer_against_the_occupier_of_tleilax():
    """HW-64."""
    table = in_carthag("emperor", "guild", "tleilaxu").taken("tleilax", "tleilaxu", "emperor").play()
    assert not ever_asked(
        fight(table, emperor=plan("caid"), guild=plan("guild_rep")), "tleilaxu", "face_dancer", "storm"
    )


@pytest.mark.parametrize(
    ("at_home", "card", "spice"), [(7, "chaumas", 3), (7, "poison_blade", 3), (7, "stunner", 0), (6, "chaumas", 0)]
)
def test_high_ecaz_is_paid_for_each_poison_weapon_discarded(at_home, card, spice):
    """HW-71."""
    scene = in_carthag("emperor", "guild", "ecaz", decks=("ixians_tleilaxu",)).home("ecaz", at_home).hand("guild", card)
    table = fight(scene.play(), emperor=plan("caid", 2), guild=plan("guild_rep", weapon=card))
    assert sum(amount for _, amount in paid(table, "HW-71")) == spice


@pytest.mark.parametrize(
    ("at_home", "second", "wins"), [(7, "caladan", True), (6, "caladan", False), (7, SALUSA, False)]
)
def test_ecazs_other_victory(at_home, second, wins):
    """HW-72, HW-82: example 12."""
    scene = worlds("ecaz", "guild", "emperor", "atreides", advanced=True).allies("ecaz", "guild").home("atreides", 0)
    scene.forces("ecaz", "tueks_sietch:5", 1).forces("guild", "tueks_sietch:5", 1).taken("kaitain", "emperor", "ecaz")
    table = scene.forces("guild", second, 1).home("ecaz", at_home).at("mentat_pause").play()
    assert (table.p.victory and table.p.victory.winners) == (("ecaz", "guild") if wins else None)


def test_low_ecaz_lets_the_opponent_name_the_lead():
    """HW-73, HW-86."""
    table = (
        in_carthag("guild", "emperor", "ecaz").allies("guild", "ecaz").forces("ecaz", CARTHAG, 2).home("ecaz", 6).play()
    )
    assert table.asked == [("emperor", "name_lead")]
    assert table.default().p.fight.side_of("ecaz").lead == "ecaz"


def duke_claimed(scene):
    scene.home("ecaz", 0).allies("emperor", "guild").spice("emperor", 9).spice("guild", 9).turn_of("emperor")
    return scene.play().do("emperor", "shipment", **ship(2, "ecaz"))


def test_the_occupier_of_ecaz_takes_the_duke_from_anyone_and_keeps_him_after_a_battle():
    """HW-74: faults 9 and 10."""
    scene = worlds("emperor", "guild", "ecaz", "harkonnen").duke("ecaz").captive(DUKE)
    table = duke_claimed(scene.forces("guild", TABR, 1).forces("harkonnen", TABR, 1)).do(
        "emperor", "take_duke", faction="guild"
    )
    fight(table, guild=plan(DUKE), harkonnen=plan("umman_kudu")).until("guild", "bid")
    assert (table.p.leaders[DUKE].keeper, table.p.leaders[DUKE].captor) == ("guild", None)


def test_the_duke_leaves_with_the_alliance_and_with_the_occupation():
    """HW-74: fault 10."""
    table = duke_claimed(worlds("emperor", "guild", "ecaz").on_top("spice_deck", "shai_hulud", "old_gap"))
    table.do("emperor", "take_duke", faction="guild").until("guild", "nexus").do("guild", "nexus", "break")
    assert table.p.leaders[DUKE].keeper == "emperor"
    table.until("emperor", "shipment").do(
        "emperor", "shipment", "ship_to_world", to="junction", forces=group("ecaz", 2)
    )
    assert table.p.leaders[DUKE].keeper is None


def test_a_captive_duke_who_is_let_go_outside_a_battle_goes_to_the_occupier():
    """HW-74, HAR-7, DUKE-8."""
    scene = worlds("harkonnen", "emperor", "ecaz", "moritani", advanced=True).taken("ecaz", "ecaz", "emperor")
    scene.duke("emperor").captive(DUKE).dead("feyd_rautha", "beast_rabban", "piter_de_vries", "captain_iakin_nefud")
    scene.terror("assassination", "sietch_tabr").spice("harkonnen", 1).turn_of("harkonnen")
    table = scene.play(leader=["umman_kudu"]).do("harkonnen", "shipment", **ship(1, TABR))
    duke = table.do("moritani", "terror", "reveal").p.leaders[DUKE]
    assert (duke.captor, duke.keeper) == (None, "emperor")


def test_the_occupiers_side_revives_the_duke_in_ecazs_place():
    """HW-75."""
    scene = (
        worlds("emperor", "guild", "ecaz", "tleilaxu", advanced=True)
        .taken("ecaz", "ecaz", "emperor")
        .allies("emperor", "guild")
    )
    table = scene.dead(DUKE, "blin").spice("guild", 5).spice("ecaz", 9).spice("tleilaxu", 9).at("revival").play()
    for faction in ("ecaz", "tleilaxu"):
        assert DUKE not in offered(table, faction, "revive", "leader", action="revive")
    duke = table.do("guild", "revive", "revive", leader=DUKE).until("guild", "shipment").p.leaders[DUKE]
    assert (duke.dead, duke.keeper, duke.ghola, table.spice("guild")) == (False, "guild", False, 0)


def test_reinforcements_die_on_top_of_an_explosion_that_goes_by_the_side_before_them():
    """HW-37, HW-36, HW-7."""
    table = invaded(BG, "wallach_ix", 11, **BOX).hand("harkonnen", "lasgun").hand(BG, "shield", "reinforcements").play()
    native = plan("alia", weapon="reinforcements", defense="shield")
    assert fight(table, harkonnen=plan("umman_kudu", weapon="lasgun"), bene_gesserit=native).at(BG, "tanks") == Forces(
        6
    )
