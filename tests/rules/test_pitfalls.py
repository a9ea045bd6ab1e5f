"""Situations that other Dune engines have got wrong, or that players have argued over."""

import pytest

from kanly.domain.commands import PLAYER, Answer
from kanly.domain.components.forces import Forces
from kanly.domain.engine.refusal import Refusal
from kanly.infra.stamps import stamp
from tests.kit import position
from tests.rules.base.playing import (
    ARENA,
    SIETCH,
    SIX,
    advisors,
    battlefield,
    dead,
    fight,
    known_to,
    move,
    offered,
    plan,
    result,
)

BG = "bene_gesserit"


def test_a_traitor_win_is_free_elite_forces_included():
    """Pitfall 1. TRAI-2, SUP-3: 3 spice kept, 4 for Rabban, and 2 from Carthag when spice is collected."""
    staged = battlefield("emperor", "harkonnen", forces=(3, 4), at="carthag:11", advanced=True).spice("emperor", 3)
    table = staged.forces("emperor", "carthag:11", elite=2).traitors("emperor", "beast_rabban").play()
    fight(table, calls=["emperor"], emperor=plan("caid", 5, spice=3), harkonnen=plan("beast_rabban"))
    assert (table.at("emperor", "carthag"), table.spice("emperor")) == (Forces(3, 2), 3 + 4 + 2)
    assert (dead(table), table.at("harkonnen", "tanks").total) == (["beast_rabban"], 4)


def test_a_worthless_card_is_not_a_weapon():
    """Pitfall 2. CARD-5."""
    table = battlefield("atreides", "harkonnen").hand("atreides", "baliset").play()
    fight(table, atreides=plan("duncan_idaho", 2, weapon="baliset"), harkonnen=plan("beast_rabban", 1))
    assert (result(table).winner, result(table).totals) == ("harkonnen", {"atreides": 4, "harkonnen": 5})
    assert (dead(table), table.at("harkonnen", "tanks").total, table.spice("harkonnen")) == ([], 1, 0)
    assert table.p.piles["discard"] == ["baliset"]


def test_the_voice_comes_before_prescience_whoever_is_quicker():
    """Pitfall 3. BAT-4."""
    table = battlefield("atreides", BG).play()
    early = Answer("atreides", "p1", {"action": "use", "element": "weapon"})
    with pytest.raises(Refusal):
        table.game.execute(early, stamp(PLAYER))
    assert table.asked == [(BG, "voice")]
    table.do(BG, "voice", "use", command="not_play", card="lasgun").game.execute(early, stamp(PLAYER))
    assert table.asked == [(BG, "answer_prescience")]


def test_sardaukar_may_fight_without_spice():
    """Pitfall 4. SUP-1, SUP-4."""
    table = battlefield("emperor", "harkonnen", forces=(0, 1), advanced=True).forces("emperor", ARENA, elite=2).play()
    assert table.refused("emperor", "battle_plan", **plan("caid", 3)).rule == "SUP-2"
    fight(table, emperor=plan("caid", 2), harkonnen=plan("umman_kudu"))
    assert (result(table).winner, table.at("emperor", "tanks"), table.at("emperor", SIETCH).total) == (
        "emperor",
        Forces(elite=2),
        0,
    )


@pytest.mark.parametrize(("storm", "battles"), [(1, 1), (17, 0)])
def test_battles_are_per_territory_unless_the_storm_lies_between(storm, battles):
    """Pitfall 5. BAT-1."""
    staged = position("atreides", "harkonnen", storm=storm).forces("atreides", "false_wall_west:16", 2)
    table = staged.forces("harkonnen", "false_wall_west:18", 2).at("battle").play()
    assert len(table.events("battle_began")) == battles
    assert [table.at(each, "false_wall_west").total for each in table.p.seats] == [2, 2]


def test_the_harkonnen_capture_only_an_eligible_leader():
    """Pitfall 6. HAR-4."""
    staged = battlefield("harkonnen", "atreides", advanced=True).dead("dr_wellington_yueh").hand("harkonnen", "stunner")
    staged.forces("harkonnen", "sietch_tabr:14", 1).forces("atreides", "sietch_tabr:14", 1)
    table = staged.play().do("harkonnen", "pick_battle", territory="sietch_tabr")
    fight(table, harkonnen=plan("umman_kudu"), atreides=plan("gurney_halleck"))
    fight(table, harkonnen=plan("feyd_rautha", weapon="stunner"), atreides=plan("thufir_hawat"))
    table.do("harkonnen", "keep_cards").do("harkonnen", "capture", "use")
    assert sorted(table.events("lots_drawn")[-1].order) == ["duncan_idaho", "lady_jessica"]


def test_ecaz_and_their_ally_do_not_fight_each_other():
    """Pitfall 7. OCC-1, ALLY-6, BAT-1."""
    staged = battlefield("ecaz", "atreides", "guild", forces=(3, 3), at="sietch_tabr:14").allies("ecaz", "atreides")
    table = staged.at("shipment_movement").play().until("ecaz", "dial_storm")
    assert table.events("battle_began") == []
    assert (table.at("ecaz", "sietch_tabr").total, table.at("atreides", "sietch_tabr").total) == (3, 3)


def test_the_worm_eats_before_the_nexus():
    """Pitfall 8. BLOW-3, BLOW-5, FRE-5."""
    staged = position("harkonnen", "fremen", "guild", turn=3).forces("harkonnen", "broken_land:11", 4)
    staged.p.worm_targets["spice_a"] = "broken_land"
    table = staged.on_top("spice_deck", "shai_hulud", "old_gap").at("spice_blow").play()
    assert table.at("harkonnen", "tanks").total == 4
    table.do("harkonnen", "nexus", "offer", faction="fremen").do("fremen", "nexus", "accept").until("harkonnen", "bid")
    assert (table.p.factions["harkonnen"].ally, table.at("harkonnen", "tanks").total) == ("fremen", 4)


def test_the_bene_gesserit_accompany_only_shipments_from_off_planet():
    """Pitfall 9. BG-2, GUILD-3."""
    table = position("guild", BG).forces("guild", "tueks_sietch:5", 3).spice("guild", 2).turn_of("guild").play()
    table.do("guild", "shipment", **move(3, "tueks_sietch:5", ARENA, action="cross_ship"))
    assert (table.asked, table.at(BG, "reserves").total) == ([("guild", "move")], 20)


def test_fighters_do_not_become_advisors_by_moving():
    """Pitfall 10. ADV-5."""
    staged = (
        position(BG, "atreides", advanced=True).forces(BG, "imperial_basin:10", 3).forces("atreides", "arrakeen:10", 2)
    )
    table = staged.turn_of(BG, moving=True).play()
    table.refused(BG, "move", **move(3, "imperial_basin:10", "arrakeen:10"), advisors=True)
    table.do(BG, "move", **move(3, "imperial_basin:10", "arrakeen:10"))
    assert (advisors(table), table.asked) == ([], [("atreides", "shipment")])
    assert table.until(BG, "voice").p.battle.territory == "arrakeen"


def test_an_auction_with_no_bidders():
    """Pitfall 11. BID-1, BID-2, BID-7."""
    staged = position(*SIX).tanks("guild", 1).at("bidding")
    for faction in SIX:
        staged.hand(faction, *staged.p.piles["deck"][: 8 if faction == "harkonnen" else 4])
    table = staged.play()
    assert (table.p.piles["deck"], table.events("card_dealt")) == (staged.p.piles["deck"], [])
    assert table.asked == [("guild", "revive")]


@pytest.mark.parametrize("requests", [[3], [1, 1, 1]])
def test_the_tleilaxu_earn_per_faction_not_per_force_or_request(requests):
    """Pitfall 12. TLX-6."""
    table = position("fremen", "atreides", "tleilaxu").tanks("fremen", 3).tanks("atreides", 2).at("revival").play()
    for count in requests:
        table.do("fremen", "revive", "revive", ordinary=count, more=True)
    table.do("atreides", "revive", "take_free").until("fremen", "shipment")
    assert (table.at("fremen", "tanks").total, table.at("atreides", "tanks").total, table.spice("tleilaxu")) == (
        0,
        0,
        2,
    )


def test_a_leader_exists_once():
    """Pitfall 13. GHOLA-1."""
    table = (
        position("tleilaxu", "fremen", advanced=True).dead("blin", "wykk", "otheym").spice("tleilaxu", 9).at("revival")
    )
    table = table.play().do("tleilaxu", "revive", "revive", leader="otheym", more=True)
    table.refused("tleilaxu", "revive", "revive", leader="otheym")
    otheym = table.view(None).leaders["otheym"]
    assert (otheym.holder, otheym.dead, table.spice("tleilaxu")) == ("tleilaxu", False, 6)
    assert offered(table, "tleilaxu", "revive", "leader", action="revive") == ["none", "blin", "wykk"]


def test_extortion_money_goes_to_the_moritani():
    """Pitfall 14. TERROR-10."""
    staged = position("emperor", "moritani").terror("extortion", "carthag").forces("emperor", "tsimpo:11", 1)
    table = staged.spice("emperor", 5).turn_of("emperor", moving=True).play()
    table.do("emperor", "move", **move(1, "tsimpo:11", "carthag:11")).do("moritani", "terror", "reveal")
    table.until("emperor", "extortion").do("emperor", "extortion", "pay")
    assert (table.spice("moritani"), table.spice("emperor"), table.p.terror["extortion"]) == (8, 2, "removed")


@pytest.mark.parametrize("seat", ["guild", None])
def test_a_secret_choice_does_not_show_by_subtraction(seat):
    """Pitfall 15. RICH-4."""
    staged = position("richese", "guild", advanced=True).hand("richese", "karama").spice("richese", 3).at("storm")
    tables = [staged.play().do("richese", "buy_from_cache", card=card) for card in ("ornithopter", "stone_burner")]
    assert [table.hand("richese") for table in tables] == [["ornithopter"], ["stone_burner"]]
    assert known_to(tables[0], seat) == known_to(tables[1], seat)


def test_cancelled_charity_is_cancelled_for_everyone():
    """Pitfall 16. INFL-1, CHAR-1, BG-5."""
    staged = position("fremen", BG, "choam", advanced=True).spice(BG, 5).at("charity")
    staged.p.inflation = "cancel"
    table = staged.play().until("fremen", "bid")
    assert (table.spice("fremen"), table.spice(BG)) == (0, 5)
