"""Spice blows, worms and the Nexus."""

import pytest

from tests.kit import position
from tests.rules.base.playing import move, offered, seen

THREE = ("emperor", "guild", "harkonnen")
WORM = "shai_hulud"


def blow(*cards, factions=THREE, **rules):
    """The last territory on pile A is the Red Chasm, and on pile B Sihaya Ridge."""
    return position(*factions, **rules).on_top("spice_deck", *cards).at("spice_blow")


def nexus(*factions):
    return blow(WORM, "old_gap", factions=factions or THREE)


def leave_nexus(table):
    for seat, name in table.asked:
        table.do(seat, name, "done")
    return table


def allies(table):
    return {faction: view.ally for faction, view in table.view(None).factions.items() if view.ally}


def test_a_blow_adds_its_spice_to_what_lies_there():
    """BLOW-1."""
    table = blow("old_gap", "red_chasm").spice("old_gap:10", 3).play()
    assert (table.p.spice, table.p.piles["spice_a"]) == ({"old_gap:10": 9}, ["old_gap"])
    assert table.events("nexus_began") == []


@pytest.mark.parametrize(("sector", "spice"), [(10, {}), (9, {"old_gap:10": 6})])
def test_no_spice_blows_in_the_storms_own_sector(sector, spice):
    """BLOW-1."""
    assert blow("old_gap", storm=sector).play().p.spice == spice


def test_a_worm_on_the_first_turn_is_set_aside_and_shuffled_back():
    """BLOW-2."""
    table = blow(WORM, WORM, "old_gap", turn=1).play()
    assert (table.events("worm_appeared"), table.events("nexus_began")) == ([], [])
    assert (table.p.piles["spice_a"], table.p.piles["spice_deck"].count(WORM)) == (["old_gap"], 6)
    assert [each.purpose for each in table.events("pile_shuffled")] == ["spice_deck"]


def test_a_worm_destroys_the_whole_territory_of_the_last_card_storm_or_not():
    """BLOW-3."""
    staged = blow(WORM, "old_gap", storm=6).spice("the_minor_erg:8", 8).forces("emperor", "pasty_mesa:6", 1)
    staged.p.worm_targets["spice_a"] = "the_minor_erg"
    table = staged.forces("guild", "the_minor_erg:5", 2).forces("emperor", "the_minor_erg:6", 3).play()
    assert [table.at(each, "tanks").total for each in THREE] == [3, 2, 0]
    assert table.p.spice == {"old_gap:10": 6}


def test_a_worm_never_takes_the_spice_that_its_own_blow_places():
    """BLOW-3."""
    assert blow(WORM, "red_chasm").spice("red_chasm:7", 5).play().p.spice == {"red_chasm:7": 8}


def test_further_worms_come_up_in_the_same_territory_and_share_one_nexus():
    """BLOW-4, BLOW-5."""
    table = leave_nexus(blow(WORM, WORM, WORM, "old_gap").forces("guild", "old_gap:10", 2).play())
    assert [each.territory for each in table.events("worm_appeared")] == ["red_chasm"] * 3
    assert (len(table.events("nexus_began")), table.p.phase, table.at("guild", "old_gap").total) == (1, "bidding", 2)


def test_the_spice_is_placed_then_comes_the_nexus_and_then_the_ride():
    """BLOW-5."""
    table = nexus("emperor", "guild", "fremen").forces("fremen", "red_chasm:7", 2).play()
    assert (table.p.spice, {name for _, name in table.asked}) == ({"old_gap:10": 6}, {"nexus"})
    assert leave_nexus(table).asked == [("fremen", "worm_ride")]


def test_the_advanced_game_has_two_blows_each_with_its_own_pile_and_nexus():
    """BLOW-6."""
    table = blow(WORM, "old_gap", WORM, "broken_land", advanced=True).forces("guild", "sihaya_ridge:9", 2).play()
    assert (table.p.spice, table.at("guild", "tanks").total) == ({"old_gap:10": 6}, 0)
    leave_nexus(table)
    assert (table.p.spice, table.at("guild", "tanks").total) == ({"old_gap:10": 6, "broken_land:12": 8}, 2)
    assert (table.p.piles["spice_a"], table.p.piles["spice_b"]) == (["old_gap", WORM], ["broken_land", WORM])
    assert len(table.events("nexus_began")) == 2


def test_an_empty_deck_is_made_anew_from_both_piles_and_the_worms_target_is_remembered():
    """BLOW-7."""
    staged = blow(advanced=True).forces("guild", "red_chasm:7", 2)
    piles = staged.p.piles
    piles["spice_a"], piles["spice_b"], piles["spice_deck"] = piles["spice_deck"][:9], piles["spice_deck"][9:], []
    table = staged.play(spice_deck=[WORM, "old_gap"])
    assert (table.at("guild", "tanks").total, len(table.p.piles["spice_deck"]), table.p.piles["spice_b"]) == (2, 19, [])


def test_two_players_have_no_nexus_though_worms_devour_and_are_ridden():
    """COUNT-2."""
    table = nexus("guild", "fremen").forces("guild", "red_chasm:7", 2).forces("fremen", "red_chasm:7", 2).play()
    assert (table.asked, table.at("guild", "tanks").total) == ([("fremen", "worm_ride")], 2)
    assert table.do("fremen", "worm_ride", **move(2, "red_chasm:7", "carthag:11")).at("fremen", "carthag").total == 2
    assert table.events("nexus_began") == []


def test_an_alliance_takes_the_consent_of_both_and_is_public():
    """ALLY-1, COUNT-3: three players may ally."""
    table = nexus().play()
    table.refused("guild", "nexus", "accept", faction="emperor")
    table.do("emperor", "nexus", "offer", faction="guild")
    assert allies(table) == {}
    table.refused("harkonnen", "nexus", "accept", faction="emperor")
    table.do("guild", "nexus", "accept", faction="emperor")
    assert allies(table) == {"emperor": "guild", "guild": "emperor"}
    assert len(seen(table, None, "alliance_formed")) == 1


def test_a_faction_has_at_most_one_ally():
    """ALLY-1."""
    table = nexus().play().do("emperor", "nexus", "offer", faction="guild")
    table.do("emperor", "nexus", "offer", faction="harkonnen").do("harkonnen", "nexus", "offer", faction="guild")
    table.do("guild", "nexus", "accept", faction="emperor")
    assert "accept" not in offered(table, "harkonnen", "nexus", "action")
    assert offered(table, "guild", "nexus", "action") == ["done", "break"]


def test_either_ally_may_break_alone_and_both_may_ally_anew():
    """ALLY-2: the one who was left is asked again, even if it had said it was done."""
    table = nexus(*THREE, "atreides").allies("emperor", "guild").play().do("emperor", "nexus", "done")
    assert allies(table.do("guild", "nexus", "break")) == {}
    table.do("guild", "nexus", "offer", faction="harkonnen").do("harkonnen", "nexus", "accept")
    table.do("emperor", "nexus", "offer", faction="atreides").do("atreides", "nexus", "accept")
    assert allies(table) == {"guild": "harkonnen", "harkonnen": "guild", "emperor": "atreides", "atreides": "emperor"}


def test_an_alliance_lasts_and_the_nexus_ends_when_all_are_done():
    """ALLY-1, ALLY-2: afterwards nothing can form or break one."""
    table = nexus().allies("emperor", "guild").play().do("emperor", "nexus", "done").do("guild", "nexus", "done")
    assert table.asked == [("harkonnen", "nexus")]
    table.do("harkonnen", "nexus", "done")
    assert (table.p.phase, allies(table)) == ("bidding", {"emperor": "guild", "guild": "emperor"})
    assert "nexus" not in [prompt.name for prompt in table.view("guild").prompts]


def test_an_offer_calls_back_a_faction_that_was_done():
    """ALLY-2."""
    table = nexus().play().do("guild", "nexus", "done").do("emperor", "nexus", "offer", faction="guild")
    assert allies(table.do("guild", "nexus", "accept")) == {"emperor": "guild", "guild": "emperor"}


def test_a_pledge_ends_with_the_alliance():
    """ALLY-2, ALLY-4."""
    table = nexus().allies("emperor", "guild").spice("emperor", 5).play().do("emperor", "pledge", amount=5)
    table.do("guild", "nexus", "break").do("emperor", "nexus", "offer", faction="harkonnen")
    assert table.do("harkonnen", "nexus", "accept").view("harkonnen").me.ally_pledge == 0
