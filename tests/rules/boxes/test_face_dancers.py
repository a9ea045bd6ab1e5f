import pytest

from kanly.domain.components.forces import Forces
from tests.kit import group, reserves
from tests.rules.boxes.helpers import (
    HMS,
    TABR,
    asked_until,
    battle,
    call_traitor,
    dead,
    field,
    finish_battle,
    offered,
    plan,
    position,
    seen,
    who_can_tell,
)

DANCERS = ("staban_tuek", "bashar", "wykk")


def watched(dancers=DANCERS, **rules):
    return battle("guild", "emperor", "tleilaxu", **rules).traitors("tleilaxu", *dancers)


def guild_wins(staged, leader="staban_tuek", **rest):
    table = plan(plan(staged.play(), "guild", leader, 2, **rest), "emperor", "caid")
    return table.until("tleilaxu", "face_dancer")


@pytest.mark.parametrize(("leader", "strength"), [("hasimir_fenring", 6), ("bashar", 2), ("cheap_hero", 0)])
def test_zoal_is_as_strong_as_the_opposing_leader(leader, strength):
    """TLX-2, E1K-13."""
    table = battle("tleilaxu", "emperor").hand("emperor", "cheap_hero").karama("emperor", "karama").play()
    plan(plan(table, "tleilaxu", "zoal", 1), "emperor", leader)
    assert finish_battle(table).totals == {"tleilaxu": strength + 1, "emperor": strength}
    assert table.events("advantage_declared") == []


def test_zoal_adds_nothing_to_the_total_shown_before_the_reveal():
    """TLX-2, INFO-3: the opposing leader is not known yet."""
    table = plan(battle("tleilaxu", "emperor").play(), "emperor", "hasimir_fenring")
    assert table.options("tleilaxu", "battle_plan", leader="zoal", dial=2).total == 2


def test_zoal_is_worth_nothing_against_no_leader():
    """TLX-2."""
    table = (
        battle("tleilaxu", "guild").dead("staban_tuek", "esmar_tuek", "master_bewt", "soo_soo_sook", "guild_rep").play()
    )
    assert finish_battle(plan(plan(table, "tleilaxu", "zoal"), "guild", "none", 1)).totals == {
        "tleilaxu": 0,
        "guild": 1,
    }


def test_zoal_does_not_copy_the_kwisatz_haderach():
    """TLX-2."""
    staged = battle("tleilaxu", "atreides", advanced=True)
    staged.p.factions["atreides"].battle_losses = 7
    table = plan(plan(staged.play(), "tleilaxu", "zoal"), "atreides", "gurney_halleck", kwisatz_haderach=True)
    assert finish_battle(table).totals == {"tleilaxu": 4, "atreides": 6}


@pytest.mark.parametrize("as_traitor", [False, True])
def test_zoals_death_pays_what_he_was_worth(as_traitor):
    """TLX-2."""
    table = battle("tleilaxu", "emperor").hand("emperor", "crysknife").traitors("emperor", "zoal").play()
    plan(plan(table, "tleilaxu", "zoal"), "emperor", "hasimir_fenring", weapon="crysknife")
    finish_battle(call_traitor(table, "emperor") if as_traitor else table)
    assert (dead(table), table.spice("emperor")) == ({"zoal"}, 6)


def test_the_tleilaxu_never_call_a_traitor_nor_dance_after_their_own_win():
    """FD-1, FD-2."""
    table = battle("tleilaxu", "guild").traitors("tleilaxu", "guild_rep", "wykk").play()
    plan(plan(table, "tleilaxu", "wykk"), "guild", "guild_rep")
    assert asked_until(table, "battle_ended") == [("guild", "call_traitor")]


def test_a_face_dancer_kills_the_leader_and_replaces_the_survivors():
    """FD-2, FD-4, FD-5, FD-7, E1K-13: from reserves and from the planet, free, and nobody is paid."""
    table = guild_wins(watched().forces("tleilaxu", "red_chasm:7", 2).karama("guild", "karama"))
    assert field(table, "tleilaxu", "face_dancer", "forces", "reveal").max == 3
    table.do("tleilaxu", "face_dancer", "reveal", forces=reserves(1) | group("red_chasm:7", 2))
    assert dead(table) == {"staban_tuek"}
    assert [table.at("guild", place).total for place in (TABR, "tanks", "reserves")] == [0, 2, 18]
    assert [table.at("tleilaxu", place).total for place in (TABR, "red_chasm", "reserves")] == [3, 0, 17]
    assert table.events("spice_paid") == table.events("arrival_recorded") == table.events("advantage_declared") == []
    assert table.view("emperor").factions["tleilaxu"].revealed_traitors == ["staban_tuek"]


def test_the_tleilaxu_may_put_nothing_there():
    """FD-5."""
    table = guild_wins(watched()).do("tleilaxu", "face_dancer", "reveal")
    assert (table.at("guild", TABR), table.at("tleilaxu", TABR)) == (Forces(), Forces())


def test_the_window_depends_on_the_win_and_never_on_a_match():
    """FD-2, FD-1."""
    match, no_match = guild_wins(watched()), guild_wins(watched(("guild_rep", "bashar", "wykk")))
    assert offered(no_match, "tleilaxu", "face_dancer") == ["decline"]
    assert who_can_tell(match, no_match) == {"tleilaxu"}
    assert who_can_tell(match.default(), no_match.default()) == {"tleilaxu"}
    assert (dead(match), match.at("guild", TABR)) == (set(), Forces(3))


def test_the_losers_leader_is_no_face_dancer():
    """FD-2."""
    assert offered(guild_wins(watched(("caid", "bashar", "wykk"))), "tleilaxu", "face_dancer") == ["decline"]


def test_a_face_dancer_works_against_an_ally():
    """FD-2."""
    table = guild_wins(watched().allies("tleilaxu", "guild")).do(
        "tleilaxu", "face_dancer", "reveal", forces=reserves(3)
    )
    assert table.at("tleilaxu", TABR) == Forces(3)


def test_a_face_dancer_works_though_the_leader_died_and_the_win_stands():
    """FD-2, FD-3, FD-4: the bounty, the kept card and the tech token stay; the leader dies once."""
    staged = watched(tech_tokens=True).tech("emperor", "heighliners").hand("emperor", "chaumas").hand("guild", "shield")
    table = plan(staged.play(), "guild", "staban_tuek", 4, defense="shield")
    plan(table, "emperor", "caid", weapon="chaumas").until("tleilaxu", "face_dancer")
    table.do("tleilaxu", "face_dancer", "reveal", forces=reserves(1))
    assert (table.spice("guild"), table.hand("guild"), table.p.tech_tokens) == (5, ["shield"], {"heighliners": "guild"})
    assert (table.at("emperor", "tanks"), table.at("tleilaxu", TABR)) == (Forces(5), Forces(1))
    assert table.p.leaders["staban_tuek"].deaths == 1


def test_a_face_dancer_works_after_a_traitor_call():
    """FD-2."""
    table = plan(plan(watched().traitors("guild", "caid").play(), "guild", "staban_tuek", 2), "emperor", "caid")
    call_traitor(table, "guild").until("tleilaxu", "face_dancer")
    table.do("tleilaxu", "face_dancer", "reveal", forces=reserves(5))
    assert (dead(table), table.at("tleilaxu", TABR)) == ({"caid", "staban_tuek"}, Forces(5))


def test_the_kwisatz_haderach_is_no_guard_against_a_face_dancer():
    """FD-2."""
    staged = battle("atreides", "guild", "tleilaxu", advanced=True).traitors("tleilaxu", "lady_jessica", "wykk")
    staged.p.factions["atreides"].battle_losses = 7
    table = plan(plan(staged.play(), "atreides", "lady_jessica", kwisatz_haderach=True), "guild", "guild_rep")
    assert dead(table.until("tleilaxu", "face_dancer").do("tleilaxu", "face_dancer", "reveal")) == {"lady_jessica"}


def test_the_cheap_hero_card_matches_a_cheap_hero():
    """FD-2."""
    table = watched(("cheap_hero", "wykk")).hand("guild", "cheap_hero").play()
    plan(plan(table, "guild", "cheap_hero", 3), "emperor", "caid").until("tleilaxu", "face_dancer")
    assert table.do("tleilaxu", "face_dancer", "reveal", forces=reserves(2)).at("tleilaxu", TABR) == Forces(2)


def test_a_battle_with_no_winner_gives_no_chance():
    """FD-2."""
    table = watched().hand("guild", "lasgun", "shield").play()
    plan(plan(table, "guild", "staban_tuek", weapon="lasgun", defense="shield"), "emperor", "bashar")
    assert ("tleilaxu", "face_dancer") not in asked_until(table, "battle_ended")


def test_a_win_without_a_leader_gives_no_chance():
    """FD-2."""
    table = watched().dead("staban_tuek", "esmar_tuek", "master_bewt", "soo_soo_sook", "guild_rep").play()
    plan(plan(table, "guild", "none", 4), "emperor", "caid")
    assert ("tleilaxu", "face_dancer") not in asked_until(table, "battle_ended")
    assert finish_battle(table).winner == "guild"


def test_the_face_dancer_comes_after_the_ixian_swap():
    """FD-3."""
    staged = battle("ixians", "guild", "tleilaxu", forces=(1, 1)).forces("ixians", TABR, 0, 1)
    table = plan(
        plan(staged.traitors("tleilaxu", "ctair_pilru", "wykk").play(), "ixians", "ctair_pilru", 2),
        "guild",
        "guild_rep",
    )
    table.until("ixians", "substitution").do("ixians", "substitution", "use").do("tleilaxu", "face_dancer", "reveal")
    assert (table.at("ixians", "tanks"), table.at("ixians", "reserves")) == (Forces(1), Forces(12, 7))


def in_pasty_mesa(*others, **rules):
    staged = position("guild", "emperor", "tleilaxu", *others, **rules).traitors("tleilaxu", *DANCERS).at("battle")
    return staged.forces("guild", "pasty_mesa:5", 5).forces("emperor", "pasty_mesa:5", 1)


def test_the_tleilaxu_choose_the_sectors_and_may_come_from_under_the_storm():
    """FD-6."""
    table = guild_wins(in_pasty_mesa(storm=17).forces("tleilaxu", "habbanya_sietch:17", 3))
    sectors = group("pasty_mesa:6", 1) | group("pasty_mesa:8", 2)
    table.do("tleilaxu", "face_dancer", "reveal", forces=group("habbanya_sietch:17", 3), to=sectors)
    assert table.view(None).factions["tleilaxu"].forces == {"pasty_mesa:6": Forces(1), "pasty_mesa:8": Forces(2)}


def test_a_face_dancer_can_enter_the_mobile_stronghold():
    """FD-6."""
    staged = position("guild", "emperor", "tleilaxu", "ixians").traitors("tleilaxu", *DANCERS).at("battle")
    table = guild_wins(staged.forces("guild", HMS, 5).forces("emperor", HMS, 1))
    assert table.do("tleilaxu", "face_dancer", "reveal", forces=reserves(3)).at("tleilaxu", HMS) == Forces(3)


def test_a_third_faction_stays_and_must_be_fought():
    """FD-5, FD-6."""
    table = guild_wins(in_pasty_mesa("harkonnen").forces("harkonnen", "pasty_mesa:6", 2))
    table.do("tleilaxu", "face_dancer", "reveal", forces=reserves(3), to=group("pasty_mesa:5", 3))
    assert table.at("harkonnen", "pasty_mesa") == Forces(2)
    assert table.asked == [("tleilaxu", "battle_plan"), ("harkonnen", "battle_plan")]


def test_nothing_is_placed_beside_an_ally_that_remains():
    """FD-6."""
    table = guild_wins(
        in_pasty_mesa("harkonnen").allies("tleilaxu", "harkonnen").forces("harkonnen", "pasty_mesa:6", 2)
    )
    assert field(table, "tleilaxu", "face_dancer", "forces", "reveal").max == 0
    assert table.do("tleilaxu", "face_dancer", "reveal").at("guild", "pasty_mesa") == Forces()


def with_revealed(staged, *cards):
    staged.p.factions["tleilaxu"].revealed_traitors = sorted(cards)
    return staged


def test_a_revealed_face_dancer_is_spent():
    """FD-7."""
    table = guild_wins(with_revealed(watched(), "staban_tuek"))
    assert offered(table, "tleilaxu", "face_dancer") == ["decline"]


def test_the_second_face_dancer_brings_no_new_ones():
    """FD-7."""
    table = guild_wins(with_revealed(watched(), "bashar")).do("tleilaxu", "face_dancer", "reveal")
    assert table.view("tleilaxu").me.traitors == sorted(DANCERS)


def test_after_the_third_all_are_shuffled_back_and_three_are_drawn():
    """FD-7, E1K-13: an old one can come again."""
    table = guild_wins(with_revealed(watched().karama("guild", "karama"), "bashar", "wykk"))
    table.chance.wish("traitor_deck", "zoal", "bashar", "caid")
    table.do("tleilaxu", "face_dancer", "reveal")
    assert table.view("tleilaxu").me.traitors == ["bashar", "caid", "zoal"]
    assert table.view("guild").factions["tleilaxu"].revealed_traitors == []
    assert table.events("advantage_declared") == []


def pause():
    return position("tleilaxu", "guild", "emperor").traitors("tleilaxu", *DANCERS).at("mentat_pause")


def exchanged(old, new):
    return pause().play(traitor_deck=[new]).do("tleilaxu", "exchange_face_dancer", "use", leader=old)


def test_one_face_dancer_may_be_exchanged_in_each_mentat_pause():
    """FD-8: all learn that it happened, and only the Tleilaxu see the cards."""
    table = exchanged("wykk", "caid")
    assert table.view("tleilaxu").me.traitors == ["bashar", "caid", "staban_tuek"]
    assert table.p.turn == 3
    assert len(seen(table, "guild", "traitors_dealt")) == 2
    assert who_can_tell(table, exchanged("bashar", "zoal")) == {"tleilaxu"}


def test_the_exchange_may_bring_the_same_card():
    """FD-8."""
    assert exchanged("wykk", "wykk").view("tleilaxu").me.traitors == sorted(DANCERS)


def test_a_revealed_face_dancer_cannot_be_exchanged():
    """FD-8."""
    table = with_revealed(pause(), "wykk").play()
    assert offered(table, "tleilaxu", "exchange_face_dancer", "leader", "use") == ["bashar", "staban_tuek"]


def test_a_karama_stops_the_exchange():
    """E1K-8."""
    table = pause().karama("guild", "exchange_face_dancer").play(traitor_deck=["caid"])
    table.do("tleilaxu", "exchange_face_dancer", "use", leader="wykk").do("guild", "karama", "play")
    assert (table.view("tleilaxu").me.traitors, table.p.turn) == (sorted(DANCERS), 3)


def test_the_replacements_may_come_from_the_same_territory():
    """FD-5, FD-6: from anywhere on the planet, so also from its sector under the storm."""
    table = guild_wins(in_pasty_mesa(storm=8).forces("tleilaxu", "pasty_mesa:8", 2))
    table.do("tleilaxu", "face_dancer", "reveal", forces=group("pasty_mesa:8", 2), to=group("pasty_mesa:5", 2))
    assert table.at("tleilaxu", "pasty_mesa:5") == table.at("tleilaxu", "pasty_mesa") == Forces(2)


def test_nothing_is_placed_beside_what_the_storm_kept_of_an_allied_winner():
    """FD-6, BAT-3: the forces in the storm took no part in the battle, so they remain."""
    table = guild_wins(in_pasty_mesa(storm=6).allies("tleilaxu", "guild").forces("guild", "pasty_mesa:6", 2))
    assert field(table, "tleilaxu", "face_dancer", "forces", "reveal").max == 0
    assert table.do("tleilaxu", "face_dancer", "reveal").at("guild", "pasty_mesa") == Forces(2)
