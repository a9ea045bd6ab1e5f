"""The Bene Gesserit's advisors and fighters."""

import pytest

from kanly.domain.commands import HOST, StartGame, TakeChair
from kanly.infra.stamps import stamp
from tests.kit import Table, position
from tests.rules.base.playing import (
    ARENA,
    advisors,
    battlefield,
    cancel,
    dial_storm,
    fight,
    lobby,
    move,
    offered,
    pass_turn,
    plan,
    ready_to_cancel,
    ship,
)

BG = "bene_gesserit"


def board(**rules):
    return position("emperor", BG, "harkonnen", advanced=True, **rules).spice("emperor", 9).spice(BG, 9)


def advising(place, count=2, host="harkonnen", **rules):
    return board(**rules).forces(host, place, 1).forces(BG, place, count, advisors=True)


def moves(staged, *how):
    return staged.turn_of(BG, moving=True).play().do(BG, "move", **move(*how))


def accompanied(staged, to):
    table = staged.turn_of("emperor").play().do("emperor", "shipment", **ship(1, to))
    return table.until(BG, "accompany").do(BG, "accompany", "use", to=to).until("emperor", "move")


def test_advisors_do_not_battle_collect_earn_or_contest():
    """ADV-3, GEN-3."""
    staged = advising("carthag:11").forces("harkonnen", "old_gap:9", 1).spice("old_gap:10", 6).spice(BG, 0)
    staged.forces(BG, "old_gap:10", 2, advisors=True).forces("harkonnen", "arrakeen:10", 1).forces(
        "harkonnen", ARENA, 1
    )
    table = staged.at("battle").play()
    assert (table.events("battle_began"), table.spice(BG), table.p.spice) == ([], 0, {"old_gap:10": 6})
    assert table.view(None).winners == ("harkonnen",)


def test_advisors_do_not_fill_a_stronghold():
    """ADV-3, GEN-4."""
    table = advising("carthag:11").turn_of("emperor").play().do("emperor", "shipment", **ship(1, "carthag:11"))
    assert table.at("emperor", "carthag").total == 1


def test_advisors_give_no_ornithopters_and_use_none():
    """ADV-3."""
    table = advising("carthag:11").forces(BG, "red_chasm:7", 1).turn_of(BG, moving=True).play()
    table.refused(BG, "move", **move(1, "red_chasm:7", "shield_wall:8"))
    table = advising("red_chasm:7").forces(BG, "carthag:11", 1).turn_of(BG, moving=True).play()
    table.refused(BG, "move", **move(1, "red_chasm:7", "shield_wall:8"))
    assert table.do(BG, "move", **move(1, "carthag:11", "polar_sink")).at(BG, "polar_sink").total == 1


def test_advisors_die_to_storm_worm_and_explosion():
    """ADV-3."""
    assert dial_storm(advising("meridian:2").at("storm").play()).at(BG, "tanks").total == 2
    assert advising("red_chasm:7").on_top("spice_deck", "shai_hulud").at("spice_blow").play().at(BG, "tanks").total == 2
    table = advising(ARENA).forces("emperor", ARENA, 1).hand("emperor", "lasgun", "shield").at("battle").play()
    fight(table, emperor=plan("caid", weapon="lasgun", defense="shield"), harkonnen=plan("umman_kudu"))
    assert table.at(BG, "tanks").total == 2


def test_the_free_force_may_go_with_the_shipment_as_an_advisor():
    """ADV-4: to that very location, and even where two factions now are."""
    table = board().turn_of("emperor").play().do("emperor", "shipment", **ship(1, "old_gap:9"))
    assert offered(table, BG, "accompany", "to", action="use") == ["polar_sink", "old_gap:9"]
    table = accompanied(board().forces("harkonnen", "carthag:11", 1), "carthag:11")
    assert (table.at(BG, "carthag").total, advisors(table), table.spice(BG)) == (1, ["carthag"], 9)


@pytest.mark.parametrize(("intrusion", "as_advisors"), [("decline", []), ("use", ["carthag"])])
def test_intrusion_comes_first_and_the_free_force_takes_the_kind_that_is_there(intrusion, as_advisors):
    """SHIP-4, ADV-4, ADV-1, ADV-7."""
    table = (
        board().forces(BG, "carthag:11", 2).turn_of("emperor").play().do("emperor", "shipment", **ship(1, "carthag:11"))
    )
    assert table.asked == [(BG, "intrusion")]
    table.do(BG, "intrusion", intrusion).do(BG, "accompany", "use", to="carthag:11")
    assert (table.at(BG, "carthag").total, advisors(table), table.asked) == (3, as_advisors, [("emperor", "move")])


@pytest.mark.parametrize("ally", ["emperor", "harkonnen"])
def test_the_free_force_never_joins_an_ally(ally):
    """ADV-4."""
    table = board().allies(BG, ally).forces("harkonnen", "old_gap:11", 1).turn_of("emperor").play()
    table.do("emperor", "shipment", **ship(1, "old_gap:9"))
    assert offered(table, BG, "accompany", "to", action="use") == ["polar_sink"]


def test_in_the_polar_sink_they_are_always_fighters():
    """ADV-1."""
    assert advisors(accompanied(board(), "polar_sink")) == []
    table = moves(advising("arsunt:11").forces("emperor", "polar_sink", 1), 2, "arsunt:11", "polar_sink")
    assert (advisors(table), table.asked) == ([], [("emperor", "shipment")])
    table = (
        board().forces(BG, "polar_sink", 1).turn_of("emperor").play().do("emperor", "shipment", **ship(1, "polar_sink"))
    )
    assert table.asked == [(BG, "accompany")]


def test_their_own_shipment_arrives_as_fighters_unless_it_joins_advisors():
    """ADV-5, ADV-1, GEN-4: only advisors can enter a full stronghold."""
    staged = advising("carthag:11").forces("emperor", "carthag:11", 1).forces("emperor", "arrakeen:10", 1).turn_of(BG)
    assert advisors(staged.play().do(BG, "shipment", **ship(2, "arrakeen:10"))) == ["carthag"]
    table = staged.play().do(BG, "shipment", **ship(2, "carthag:11"))
    assert (table.at(BG, "carthag").total, advisors(table), table.asked) == (4, ["carthag"], [(BG, "move")])
    table = staged.forces("harkonnen", "arrakeen:10", 1).play()
    assert table.refused(BG, "shipment", **ship(2, "arrakeen:10")).rule == "GEN-4"


def test_what_moves_in_takes_the_kind_already_there():
    """ADV-1, ADV-5."""
    table = moves(advising("old_gap:11").forces(BG, "basin:9", 1), 1, "basin:9", "old_gap:9")
    assert (advisors(table), table.asked) == (["old_gap"], [("emperor", "shipment")])
    staged = advising("old_gap:9").forces(BG, "basin:9", 1).forces("emperor", "basin:9", 1)
    assert advisors(moves(staged, 2, "old_gap:9", "basin:9")) == []


@pytest.mark.parametrize(("choice", "as_advisors"), [("decline", ["arrakeen", "old_gap"]), ("use", ["old_gap"])])
def test_advisors_that_move_among_strangers_may_stay_advisors_or_flip(choice, as_advisors):
    """ADV-6."""
    table = moves(advising("old_gap:10").forces("emperor", "arrakeen:10", 1), 1, "old_gap:10", "arrakeen:10")
    assert advisors(table.do(BG, "flip_to_fighters", choice)) == as_advisors


def test_advisors_may_enter_a_full_stronghold_but_not_flip_there():
    """ADV-9, GEN-4."""
    staged = advising("old_gap:10").forces("emperor", "arrakeen:10", 1).forces("harkonnen", "arrakeen:10", 1)
    table = moves(staged, 2, "old_gap:10", "arrakeen:10")
    assert (advisors(table), table.asked) == (["arrakeen"], [("emperor", "shipment")])


def test_each_new_arrival_gives_the_choice_of_intrusion_again():
    """ADV-7: all their fighters in the territory flip together."""
    staged = board().forces(BG, "old_gap:9", 1).forces(BG, "old_gap:11", 1).forces("emperor", "basin:9", 1)
    table = staged.turn_of("emperor").play().do("emperor", "shipment", **ship(1, "old_gap:10"))
    table.do(BG, "intrusion", "decline").do(BG, "accompany", "decline")
    table.do("emperor", "move", **move(1, "basin:9", "old_gap:9")).do(BG, "intrusion", "use")
    assert advisors(table) == ["old_gap"]


def test_a_worm_ride_is_an_intrusion():
    """ADV-7, FRE-4."""
    staged = position("fremen", BG, advanced=True).forces("fremen", "red_chasm:7", 2).forces(BG, "carthag:11", 1)
    table = staged.on_top("spice_deck", "shai_hulud").at("spice_blow").play().until("fremen", "worm_ride")
    assert table.do("fremen", "worm_ride", **move(2, "red_chasm:7", "carthag:11")).asked == [(BG, "intrusion")]


def test_there_is_no_intrusion_by_passing_through_by_an_ally_or_in_the_basic_game():
    """ADV-7."""
    staged = (
        board().forces(BG, "habbanya_ridge_flat:17", 1).forces("emperor", ARENA, 1).forces("emperor", "carthag:11", 1)
    )
    table = staged.turn_of("emperor", moving=True).play().do("emperor", "move", **move(1, ARENA, "habbanya_erg:16"))
    assert table.asked == [(BG, "shipment")]
    for staged in (board().allies(BG, "emperor"), position("emperor", BG).spice("emperor", 9)):
        table = staged.forces(BG, "carthag:11", 1).turn_of("emperor").play()
        assert table.do("emperor", "shipment", **ship(1, "carthag:11")).asked == [(BG, "accompany")]


def two_posts():
    return advising("carthag:11").forces("emperor", ARENA, 1).forces(BG, ARENA, 1, advisors=True)


def test_battle_is_declared_territory_by_territory_before_the_first_shipment():
    """ADV-8."""
    table = two_posts().at("shipment_movement").play().do(BG, "declare_battle", territories=["carthag"])
    assert (advisors(table), table.asked) == (["habbanya_sietch"], [("emperor", "shipment")])
    assert table.until(BG, "voice").p.battle.territory == "carthag"


def test_they_cannot_declare_battle_beside_an_ally_in_storm_or_in_a_full_stronghold():
    """ADV-9."""
    staged = two_posts().forces("emperor", "tueks_sietch:5", 1).forces("harkonnen", "tueks_sietch:5", 1)
    staged.forces(BG, "tueks_sietch:5", 1, advisors=True).forces("harkonnen", "meridian:2", 1)
    staged.forces(BG, "meridian:1", 1, advisors=True).allies(BG, "emperor")
    assert offered(staged.at("shipment_movement").play(), BG, "declare_battle", "territories") == ["carthag"]


def test_accompanying_advisors_carry_their_lock_when_they_move():
    """ADV-10: it covers those they joined, too."""
    staged = advising("old_gap:10").forces("harkonnen", "arrakeen:10", 1)
    table = pass_turn(accompanied(staged, "old_gap:10"), "emperor").default()
    table.do(BG, "move", **move(1, "old_gap:10", "arrakeen:10"))
    assert table.asked == [("harkonnen", "shipment")]
    assert table.view(None).factions[BG].advisors == {"arrakeen": True, "old_gap": True}


def test_the_lock_spreads_to_advisors_they_join_and_ends_with_the_turn():
    """ADV-10."""
    table = pass_turn(accompanied(advising("arrakeen:10"), "old_gap:10"), "emperor").default()
    table.do(BG, "move", **move(1, "old_gap:10", "arrakeen:10"))
    assert table.view(None).factions[BG].advisors == {"arrakeen": True}
    table.until(BG, "declare_battle").do(BG, "declare_battle", territories=["arrakeen"])
    assert (table.p.turn, advisors(table)) == (3, [])


def test_advisors_left_alone_become_fighters_at_once_even_when_locked():
    """ADV-11, KAR-7: a forced flip cannot be cancelled."""
    table = accompanied(ready_to_cancel(board(), "harkonnen", "flip_to_fighters"), "carthag:11")
    table.do("emperor", "move", **move(1, "carthag:11", "tsimpo:11"))
    assert (advisors(table), table.asked) == ([], [(BG, "shipment")])


def test_advisors_that_move_to_an_empty_territory_are_fighters():
    """ADV-11."""
    assert advisors(moves(advising("old_gap:10"), 1, "old_gap:10", "arrakeen:10")) == ["old_gap"]


def test_advisors_left_alone_by_the_storm_or_a_battle_become_fighters():
    """ADV-11: in time to collect."""
    staged = board().forces("harkonnen", "meridian:2", 1).forces(BG, "meridian:1", 1, advisors=True)
    assert advisors(dial_storm(staged.at("storm").play())) == []

    staged = battlefield("emperor", "harkonnen", BG, forces=(1, 1), at="red_chasm:7", advanced=True)
    table = staged.forces(BG, "red_chasm:7", 1, advisors=True).spice("red_chasm:7", 8).play()
    fight(table, emperor=plan("caid", 0.5), harkonnen=plan("umman_kudu"))
    assert (advisors(table), table.spice(BG)) == ([], 2)


def test_a_karama_stops_a_flip_after_a_move():
    """KAR-7, ADV-6."""
    staged = ready_to_cancel(advising("old_gap:10").forces("emperor", "arrakeen:10", 1), "emperor", "flip_to_fighters")
    table = moves(staged, 2, "old_gap:10", "arrakeen:10").do(BG, "flip_to_fighters", "use")
    assert advisors(cancel(table, "emperor")) == ["arrakeen"]


def test_a_karama_stops_an_intrusion():
    """KAR-7, ADV-7."""
    table = ready_to_cancel(board().forces(BG, "carthag:11", 2), "emperor", "intrusion").turn_of("emperor").play()
    table.do("emperor", "shipment", **ship(1, "carthag:11")).do(BG, "intrusion", "use")
    assert advisors(cancel(table, "emperor")) == []


def test_a_karama_stops_one_group_of_a_declaration():
    """KAR-7, ADV-8."""
    table = ready_to_cancel(two_posts(), "emperor", "flip_to_fighters").at("shipment_movement").play()
    table.do(BG, "declare_battle", territories=["carthag", "habbanya_sietch"])
    assert advisors(cancel(table, "emperor").do("emperor", "karama", "pass")) == ["carthag"]


def test_the_first_advisor_is_placed_once_and_never_stands_in_the_polar_sink():
    """ADV-2."""
    game = lobby(advanced=True)
    for faction in ("bene_gesserit", "atreides"):
        game.execute(TakeChair(faction=faction), stamp(HOST))
    game.execute(StartGame(), stamp(HOST))
    table = Table(game).until("bene_gesserit", "place_advisor").do("bene_gesserit", "place_advisor", to="arrakeen:10")
    placed = [(list(e.taken), e.to) for e in table.events("forces_placed") if e.faction == "bene_gesserit"]
    assert placed == [(["reserves"], "arrakeen:10")]
