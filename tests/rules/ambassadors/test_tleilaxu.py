"""The Tleilaxu Ambassador: a free revival."""

import pytest

from kanly.domain.components.forces import Forces
from kanly.domain.engine.refusal import Refusal
from tests.kit import group, position
from tests.rules.ambassadors.scenes import (
    BG,
    TABR,
    embassy,
    field,
    has_resumed,
    lines,
    offered,
    payments,
    revive,
    ride_to_embassy,
    seen_by,
    ship,
    triggered,
    triggered_for_ally,
)

GRANT, DUKE = "tleilaxu_ambassador", "duke_prad_vidal"


def leaders(table, faction):
    return offered(table, faction, GRANT, "leader", "leader")


def after_revival(scene):
    """Start a phase earlier, so that the turn's ordinary revival is really played."""
    return scene.at("revival").play()


def trigger_now(table, action="trigger"):
    return ship(table.until("atreides", "shipment"), "atreides").do("ecaz", "ambassador", action)


def test_four_mixed_forces_return_to_reserves_free():
    """TLEILAXU-AMB-1, TLEILAXU-AMB-9, AMB-24, GRANT-2, GRANT-8."""
    table = triggered_for_ally(embassy("tleilaxu", ally="emperor", advanced=True).tanks("emperor", 5, 2))
    revive(table, "emperor", 3, 1)
    assert (table.at("emperor", "tanks"), table.at("emperor", "reserves")) == (Forces(2, 1), Forces(13, 4))
    assert payments(table) == [("atreides", "bank", 2)]
    assert [(each.rule, each.cause) for each in table.events("forces_revived")] == [("TLEILAXU-AMB-1", GRANT)]
    assert table.events("phase_began") == []
    assert has_resumed(table)


def test_five_forces_or_a_leader_with_forces_are_refused():
    """TLEILAXU-AMB-1, TLEILAXU-AMB-9."""
    table = triggered(embassy("tleilaxu").tanks("ecaz", 6).dead("sanya_ecaz", "ilesa_ecaz"))
    table.refused("ecaz", GRANT, "forces", forces=group("tanks", 5))
    table.refused("ecaz", GRANT, "forces", forces=group("tanks", 1), leader="sanya_ecaz")
    table.refused("ecaz", GRANT, "leader", forces=group("tanks", 1), leader="sanya_ecaz")
    table.do("ecaz", GRANT, "leader", leader="sanya_ecaz")
    assert (table.p.leaders["sanya_ecaz"].dead, table.p.leaders["ilesa_ecaz"].dead) == (False, True)
    assert table.at("ecaz", "tanks") == Forces(6)
    assert has_resumed(table)


def test_zero_spends_the_token_and_earns_the_tleilaxu_nothing():
    """TLEILAXU-AMB-1, TLEILAXU-AMB-6."""
    table = revive(triggered(embassy("tleilaxu", "tleilaxu").tanks("ecaz", 2)), "ecaz", 0)
    assert (table.at("ecaz", "tanks"), table.spice("tleilaxu")) == (Forces(2), 0)
    assert table.p.ambassadors["tleilaxu"] == "used"
    assert has_resumed(table)


def test_zero_is_an_answer_even_when_only_a_leader_is_dead():
    """TLEILAXU-AMB-1."""
    table = triggered(embassy("tleilaxu").dead("sanya_ecaz")).do("ecaz", GRANT, "forces")
    assert table.p.leaders["sanya_ecaz"].dead
    assert has_resumed(table)


@pytest.mark.parametrize("ally", ["tleilaxu", "choam", "fremen"])
def test_neither_recruits_nor_a_factions_own_terms_raise_the_four(ally):
    """TLEILAXU-AMB-1, EMCARD-3."""
    scene = embassy("tleilaxu", ally=ally, decks=("ecaz_moritani",)).tanks(ally, 15).hand("atreides", "recruits")
    table = trigger_now(after_revival(scene).do("atreides", "recruits"), "trigger_for_ally")
    assert field(table, ally, GRANT, "forces", "forces").max == 4


def test_it_follows_a_full_ordinary_revival():
    """TLEILAXU-AMB-2, TLEILAXU-AMB-9."""
    table = after_revival(embassy("tleilaxu").tanks("ecaz", 7).spice("ecaz", 7).dead(DUKE, "sanya_ecaz"))
    trigger_now(table.do("ecaz", "revive", "revive", ordinary=3, leader=DUKE))
    assert leaders(table, "ecaz") == ["sanya_ecaz"]
    assert revive(table, "ecaz", 4).at("ecaz", "tanks") == Forces()


@pytest.mark.parametrize("leader", [False, True])
def test_before_revival_it_leaves_the_ordinary_allowances_whole(leader):
    """TLEILAXU-AMB-2, TLEILAXU-AMB-9, GRANT-4: two free, one paid, a leader and the Emperor's three extras."""
    scene = ride_to_embassy("tleilaxu", ally="emperor").tanks("ecaz", 10).dead(DUKE, "sanya_ecaz")
    table = triggered(scene.spice("ecaz", 7).spice("emperor", 6))
    table.do("ecaz", GRANT, "leader", leader="sanya_ecaz") if leader else revive(table, "ecaz", 4)
    table.until("ecaz", "revive").do("emperor", "pledge", amount=6)
    table.do("ecaz", "revive", "revive", ordinary=3, leader=DUKE, extra_ordinary=3)
    assert (table.at("ecaz", "tanks"), table.spice("ecaz")) == (Forces(4 if leader else 0), 0)


@pytest.mark.parametrize("ally", ["emperor", "fremen"])
def test_only_one_sardaukar_or_fedaykin_returns(ally):
    """TLEILAXU-AMB-3."""
    table = triggered_for_ally(embassy("tleilaxu", ally=ally, advanced=True).tanks(ally, 2, 2))
    table.refused(ally, GRANT, "forces", forces=group("tanks", 0, 2))
    assert revive(table, ally, 2, 1).at(ally, "tanks") == Forces(0, 1)


def test_an_elite_revived_in_revival_uses_up_the_turns_one():
    """TLEILAXU-AMB-3, TLEILAXU-AMB-9."""
    table = after_revival(embassy("tleilaxu", ally="emperor", advanced=True).tanks("emperor", 2, 2))
    trigger_now(table.do("emperor", "revive", "revive", elite=1), "trigger_for_ally")
    assert field(table, "emperor", GRANT, "forces", "forces").available == {"tanks": Forces(2)}


def test_an_elite_revived_here_uses_up_the_turns_one_until_the_next_turn():
    """TLEILAXU-AMB-3."""
    scene = ride_to_embassy("tleilaxu", ally="emperor", advanced=True).tanks("emperor", 1, 2).spice("emperor", 9)
    table = revive(triggered_for_ally(scene), "emperor", 0, 1).until("emperor", "revive")
    table.refused("emperor", "revive", "revive", elite=1)
    table.do("emperor", "revive", "done").until("emperor", "revive").do("emperor", "revive", "revive", elite=1)
    assert (table.p.turn, table.at("emperor", "tanks")) == (3, Forces(1))


def test_with_only_a_second_elite_dead_the_effect_finishes_by_itself():
    """TLEILAXU-AMB-3, GRANT-6."""
    table = after_revival(embassy("tleilaxu", ally="emperor", advanced=True).tanks("emperor", 0, 2))
    assert has_resumed(trigger_now(table.do("emperor", "revive", "revive", elite=1), "trigger_for_ally"))


def test_cyborgs_have_no_limit():
    """TLEILAXU-AMB-3."""
    table = triggered_for_ally(embassy("tleilaxu", ally="ixians").tanks("ixians", 0, 5))
    assert revive(table, "ixians", 0, 4).at("ixians", "tanks") == Forces(0, 1)


@pytest.mark.parametrize(
    ("ally", "leader"), [("choam", "auditor"), ("atreides", "kwisatz_haderach"), ("emperor", "hasimir_fenring")]
)
def test_any_dead_disc_returns_whatever_the_cycle_with_its_count_of_deaths(ally, leader):
    """TLEILAXU-AMB-4, TLEILAXU-AMB-5, TLEILAXU-AMB-9."""
    scene = embassy("tleilaxu", ally=ally, entrant="harkonnen", advanced=True).dead(leader, deaths=2)
    table = triggered_for_ally(scene.dead("sanya_ecaz", "feyd_rautha", DUKE))
    assert leaders(table, ally) == [leader]
    disc = table.do(ally, GRANT, "leader", leader=leader).p.leaders[leader]
    assert (disc.dead, disc.deaths, disc.keeper, table.spice(ally)) == (False, 2, ally, 0)


def test_a_dead_ghola_comes_home_and_living_captives_and_gholas_do_not():
    """TLEILAXU-AMB-4, TLEILAXU-AMB-9."""
    scene = embassy("tleilaxu", "tleilaxu", "harkonnen", advanced=True).captive("ilesa_ecaz").ghola("rivvy_dinari")
    table = triggered(scene.ghola("sanya_ecaz").dead("sanya_ecaz", deaths=2))
    assert leaders(table, "ecaz") == ["sanya_ecaz"]
    disc = table.do("ecaz", GRANT, "leader").p.leaders["sanya_ecaz"]
    assert (disc.dead, disc.keeper, disc.ghola) == (False, "ecaz", False)


def test_the_tleilaxu_cannot_revive_their_dead_ghola_of_another_faction():
    """TLEILAXU-AMB-4."""
    scene = embassy("tleilaxu", ally="tleilaxu", advanced=True).ghola("duncan_idaho").dead("duncan_idaho", "wykk")
    assert leaders(triggered_for_ally(scene), "tleilaxu") == ["wykk"]


def test_only_ecaz_revives_the_duke():
    """TLEILAXU-AMB-4, TLEILAXU-AMB-9, DUKE-5, DUKE-6: even if he died in the ally's service."""

    def scene():
        return embassy("tleilaxu", ally="moritani").duke("moritani").dead(DUKE)

    table = triggered_for_ally(scene())
    assert table.p.leaders[DUKE].dead
    assert has_resumed(table)
    disc = triggered(scene()).do("ecaz", GRANT, "leader", leader=DUKE).p.leaders[DUKE]
    assert (disc.dead, disc.ghola) == (False, False)


def test_a_leader_killed_in_battle_is_revived_and_fielded_again():
    """TLEILAXU-AMB-5, TLEILAXU-AMB-9."""
    scene = position("emperor", "ecaz").ambassador("tleilaxu", "carthag").spice("emperor", 9).hand("emperor", "stunner")
    scene.forces("emperor", TABR, 2).forces("ecaz", TABR, 1).forces("ecaz", "carthag:11", 1)
    table = scene.at("battle").play()
    table.do("emperor", "battle_plan", leader="burseg", weapon="stunner", dial=0)
    table.do("ecaz", "battle_plan", leader="sanya_ecaz", dial=0).until("emperor", "shipment")
    assert table.p.leaders["sanya_ecaz"].dead
    ship(table, "emperor").do("ecaz", "ambassador", "trigger").do("ecaz", GRANT, "leader", leader="sanya_ecaz")
    table.until("ecaz", "battle_plan").do("ecaz", "battle_plan", leader="sanya_ecaz", dial=0)
    table.do("emperor", "battle_plan", leader="burseg", dial=0).until("emperor", "dial_storm")
    assert (table.events("battle_decided")[-1].winner, table.p.leaders["sanya_ecaz"].deaths) == ("ecaz", 1)


@pytest.mark.parametrize("answer", [{"action": "leader"}, {"action": "forces", "forces": group("tanks", 4)}])
def test_seated_tleilaxu_earn_one_spice(answer):
    """TLEILAXU-AMB-6."""
    table = triggered(embassy("tleilaxu", "tleilaxu").tanks("ecaz", 4).dead("sanya_ecaz"))
    assert payments(table.do("ecaz", GRANT, **answer))[1:] == [("bank", "tleilaxu", 1)]
    assert has_resumed(table)


def test_the_tleilaxu_do_not_earn_again_after_that_factions_free_revival():
    """TLEILAXU-AMB-6: another faction's free revival is no bar."""

    def earned(action, faction):
        scene = embassy("tleilaxu", "tleilaxu", ally="emperor").tanks("ecaz", 6).tanks("emperor", 6)
        table = after_revival(scene).do("ecaz", "revive", "take_free").do("emperor", "revive", "done")
        return revive(trigger_now(table, action), faction, 4).spice("tleilaxu")

    assert (earned("trigger", "ecaz"), earned("trigger_for_ally", "emperor")) == (1, 2)


def test_earning_it_here_uses_up_that_turns_payment():
    """TLEILAXU-AMB-6."""
    table = triggered(ride_to_embassy("tleilaxu", "tleilaxu").tanks("ecaz", 6).spice("tleilaxu", 5))
    revive(table, "ecaz", 4).until("ecaz", "revive").do("ecaz", "revive", "take_free")
    assert (table.at("ecaz", "tanks"), table.spice("tleilaxu")) == (Forces(), 6)


def test_a_karama_cancels_the_spice_and_not_the_revival():
    """TLEILAXU-AMB-6, GRANT-10."""
    scene = embassy("tleilaxu", "tleilaxu").tanks("ecaz", 4).hand("atreides", "karama")
    table = revive(triggered(scene.order("atreides", "karama", "ask")), "ecaz", 4).do("atreides", "karama", "play")
    assert (table.at("ecaz", "tanks"), table.spice("tleilaxu")) == (Forces(), 0)
    assert has_resumed(table)


def test_nothing_that_belongs_to_the_revival_phase_applies():
    """TLEILAXU-AMB-7: no Axlotl Tanks, special Karama, La La La or Ghola card."""
    scene = embassy("tleilaxu", "tleilaxu", "choam", advanced=True, tech_tokens=True).tanks("ecaz", 4)
    scene.p.tech_tokens = {"axlotl_tanks": "choam"}
    table = triggered(scene.hand("tleilaxu", "karama").hand("choam", "la_la_la").hand("ecaz", "tleilaxu_ghola"))
    assert "play_worthless" not in table.standing("choam")
    assert has_resumed(revive(table, "ecaz", 4))
    assert (table.hand("ecaz"), table.spice("tleilaxu")) == (["tleilaxu_ghola"], 1)
    while table.p.phase == "shipment_movement":
        table.default()
    assert payments(table, "axlotl_tanks") == []


def executed(scene, leader):
    scene.dead(leader, deaths=2).p.leaders[leader].privy = ("ecaz", "harkonnen")
    return scene


def test_the_revived_leader_is_public_and_the_other_candidates_are_not():
    """TLEILAXU-AMB-8, TLEILAXU-AMB-4, TLEILAXU-AMB-9: even one who was executed as a captive."""
    tables = [
        triggered(executed(executed(embassy("tleilaxu", "harkonnen", advanced=True), "sanya_ecaz"), other))
        for other in ("ilesa_ecaz", "bindikk_narvi")
    ]
    assert seen_by(tables[0], "atreides") == seen_by(tables[1], "atreides")
    for table in tables:
        table.do("ecaz", GRANT, "leader", leader="sanya_ecaz")
        assert [each["leader"] for each in lines(table, None, "leader_revived")] == ["sanya_ecaz"]
    assert seen_by(tables[0], "atreides") == seen_by(tables[1], "atreides")


def test_a_refusal_does_not_say_who_holds_the_duke():
    """TLEILAXU-AMB-8."""

    def message(captured):
        scene = embassy("tleilaxu", "harkonnen", "moritani", advanced=True).duke("moritani").dead("sanya_ecaz")
        table = triggered(scene.captive(DUKE if captured else "lupino_ord"))
        return table.refused("ecaz", GRANT, "leader", leader=DUKE).message

    assert message(captured=True) == message(captured=False)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda p: p.leaders.pop("sanya_ecaz"),
        lambda p: setattr(p.leaders["sanya_ecaz"], "keeper", BG),
        lambda p: setattr(p.factions["ecaz"], "tanks", Forces(4)),
    ],
    ids=["missing disc", "disc in another's pool", "impossible Tanks"],
)
def test_a_position_with_impossible_discs_or_tanks_is_refused(spoil):
    """TLEILAXU-AMB-9."""
    scene = embassy("tleilaxu", BG)
    spoil(scene.p)
    with pytest.raises(Refusal, match="cannot arise"):
        scene.play()


def test_tanks_emptied_meanwhile_end_the_effect():
    """GRANT-6, GRANT-11."""
    table = triggered(embassy("tleilaxu").tanks("ecaz", 2).hand("ecaz", "tleilaxu_ghola"))
    assert has_resumed(table.do("ecaz", "tleilaxu_ghola", "forces", forces=group("tanks", 2)))


def test_a_dead_duke_whom_an_occupier_claims_leaves_nothing_to_choose():
    """GRANT-6, HW-75."""
    scene = embassy("tleilaxu", "emperor", modules=("homeworlds",)).dead(DUKE)
    table = triggered(scene.forces("emperor", "ecaz", 1).occupier("ecaz", "emperor"))
    assert has_resumed(table)
    assert len(table.events("ambassador_had_no_effect")) == 1
