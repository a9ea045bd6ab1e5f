"""The worlds, their sides and their occupiers."""

import pytest

from kanly.domain.commands import HOST, StartGame, TakeChair
from kanly.domain.components.forces import Forces
from kanly.domain.components.homeworlds import WORLDS
from kanly.domain.rules.pieces.territories import atlas
from kanly.infra.stamps import stamp
from tests.kit import Table, group, position, reserves
from tests.rules.base.playing import FOUR_CARDS, dial_storm, lobby, move, offered, pass_turn, ship
from tests.rules.homeworlds.scenes import BG, CARTHAG, SALUSA, SOUTH, TABR, actions, occupier, paid, send, side, worlds


def begun(*factions, **rules):
    game = lobby(modules=("homeworlds",), **rules)
    for faction in factions:
        game.execute(TakeChair(faction=faction), stamp(HOST))
    game.execute(StartGame(), stamp(HOST))
    return Table(game)


def homes(table, faction):
    return table.view(None).factions[faction].homes


@pytest.mark.parametrize(
    ("advanced", "expected"),
    [(False, {"kaitain": Forces(20)}), (True, {"kaitain": Forces(15), SALUSA: Forces(elite=5)})],
)
def test_reserves_start_on_the_worlds_of_seated_factions_all_high(advanced, expected):
    """HW-1, HW-4."""
    table = begun("emperor", "atreides", advanced=advanced).until("emperor", "dial_storm")
    assert homes(table, "emperor") == expected
    assert table.view(None).modules["homeworlds"]["sides"] == dict.fromkeys([*expected, "caladan"], "high")


def test_the_basic_fremen_tell_their_stars_apart_from_the_start():
    """HW-5."""
    table = begun("fremen", "emperor").until("fremen", "place_fremen")
    assert offered(table, "fremen", "place_fremen", "elite") == [0, 1, 2, 3]
    assert table.at("emperor", "reserves") == Forces(20)


def test_without_the_module_no_world_exists():
    """HW-1: fault 1."""
    table = position("emperor", "fremen", advanced=True).spice("emperor", 9).turn_of("emperor").play()
    assert (table.view(None).places, actions(table, "emperor", "shipment")) == ((), ["pass", "ship"])
    assert ("emperor", "move") not in table.do("emperor", "shipment", "pass").asked
    assert position("fremen", "guild").p.factions["fremen"].reserves == Forces(20)


@pytest.mark.parametrize("world", sorted(WORLDS))
def test_each_world_is_high_from_its_number_and_no_other_flips_with_it(world):
    """HW-6, HW-8: fault 3."""
    card = WORLDS[world]
    scene = worlds(card.faction, "ixians" if card.faction == BG else BG, advanced=True).spice(card.faction, 9)
    there = scene.p.factions[card.faction].reserves
    if world == SALUSA:
        scene.forces("emperor", "polar_sink", 0, 3)
    else:
        elites = 0 if world == "kaitain" else there.elite
        scene.forces(card.faction, "polar_sink", there.ordinary - card.high_from, elites)
    table = scene.turn_of(card.faction).play()
    assert side(table, world) == "high"
    table.do(card.faction, "shipment", **(ship(0, TABR, 1) if world == SALUSA else ship(1, TABR)))
    assert [(e.world, e.side, e.cause) for e in table.events("world_flipped")] == [(world, "low", "shipment")]


def test_down_and_up():
    """HW-6, HW-9, HW-10, HW-41: example 1."""
    scene = worlds("atreides", "emperor").tanks("atreides", 4).home("atreides", 10).spice("atreides", 5)
    table = scene.turn_of("atreides").play().do("atreides", "shipment", **ship(5, "arrakeen:10"))
    assert side(table, "caladan") == "low"
    table.until("atreides", "revive")
    assert table.spice("atreides") == 3
    assert offered(table, "atreides", "revive", "ordinary", action="revive") == [0, 1, 2, 3]
    table.do("atreides", "revive", "take_free").until("atreides", "shipment")
    assert (side(table, "caladan"), table.spice("atreides"), table.events("shown")[-1].what) == (
        "high",
        3,
        "spice_card",
    )


def test_a_garrison_is_not_reserves_and_a_world_is_not_on_the_board():
    """HW-2, HW-3, HW-82."""
    scene = worlds("harkonnen", "atreides").taken("caladan", "atreides", "harkonnen", 15).spice("harkonnen", 20)
    table = scene.turn_of("harkonnen").play()
    assert table.refused("harkonnen", "shipment", **ship(6, TABR)).rule == "SHIP-2"
    assert table.do("harkonnen", "shipment", "pass").asked == [("atreides", "move")]
    assert "caladan" not in {*atlas(table.p).territories, *atlas(table.p).strongholds}
    dial_storm(table.until("atreides", "dial_storm"), 3, 3)
    assert (table.at("harkonnen", "caladan"), table.events("control_counted")[0].control) == (Forces(15), {})


def test_arriving_on_an_empty_world_occupies_it_and_leaving_ends_that_at_once():
    """HW-12, HW-13, HW-85: fault 2."""
    scene = worlds("harkonnen", "atreides", "emperor").home("atreides", 0).spice("harkonnen", 9)
    table = scene.turn_of("harkonnen").play().do("harkonnen", "shipment", **ship(2, "caladan"))
    shown = table.view(None).modules["homeworlds"]["worlds"]["caladan"]
    assert (shown["occupier"], shown["side"], shown["forces"]["harkonnen"]["ordinary"]) == ("harkonnen", "low", 2)
    table.until("harkonnen", "dial_storm").until("harkonnen", "shipment")
    send(table, "harkonnen", "ship_to_world", "caladan", "kaitain", 2)
    changes = [(e["occupier"], e["cause"]) for e in table.feed(None) if e["type"] == "occupier_changed"]
    assert changes == [("harkonnen", "shipment"), (None, "shipment")]


def test_a_garrison_occupies_when_the_last_natives_leave():
    """HW-12."""
    scene = worlds("atreides", "harkonnen").home("atreides", 2).forces("harkonnen", "caladan", 1).spice("atreides", 2)
    table = scene.turn_of("atreides").play()
    assert occupier(table, "caladan") is None
    assert occupier(table.do("atreides", "shipment", **ship(2, TABR)), "caladan") == "harkonnen"


@pytest.mark.parametrize(
    ("faction", "world", "count", "act"),
    [
        (BG, "wallach_ix", 11, lambda t: t.do("emperor", "shipment", **ship(3, TABR)).do(BG, "accompany", "use")),
        ("richese", "richese", 10, lambda t: t.do("richese", "reveal_no_field")),
        (
            "moritani",
            "grumman",
            8,
            lambda t: (
                t.do("emperor", "shipment", **ship(3, TABR))
                .do("moritani", "terror", "reveal")
                .do("moritani", "sneak_attack", forces=reserves(1))
            ),
        ),
    ],
)
def test_whatever_takes_reserves_turns_a_world(faction, world, count, act):
    """HW-84, HW-28: fault 2."""
    scene = worlds("emperor", faction).home(faction, count).spice("emperor", 3).turn_of("emperor")
    if faction == "richese":
        scene.no_field(CARTHAG, 3)
    if faction == "moritani":
        scene.terror("sneak_attack", "sietch_tabr")
    table = scene.play()
    assert side(table, world) == "high"
    assert side(act(table), world) == "low"


def nexus(scene):
    return scene.on_top("spice_deck", "shai_hulud", "old_gap").at("spice_blow").play()


def test_an_invader_and_its_victim_cannot_ally_in_a_nexus():
    """HW-17."""
    table = nexus(worlds("harkonnen", "atreides", "emperor").forces("harkonnen", "caladan", 1))
    for faction in ("harkonnen", "atreides"):
        assert offered(table, faction, "nexus", "faction", action="offer") == ["emperor"]


def test_nor_by_a_terror_token_or_the_ecaz_ambassador():
    """HW-17."""
    scene = worlds("emperor", "moritani", "ecaz").forces("emperor", "grumman", 1).forces("ecaz", "kaitain", 1)
    scene.terror("robbery", "carthag").ambassador("ecaz", "carthag").spice("emperor", 3).turn_of("emperor")
    table = scene.play().do("emperor", "shipment", **ship(3, CARTHAG)).do("ecaz", "ambassador", "trigger")
    assert (table.p.leaders["duke_prad_vidal"].keeper, actions(table, "moritani", "terror")) == (
        "ecaz",
        ["pass", "reveal"],
    )


def test_allies_left_together_on_a_world_have_one_turn_and_the_first_occupies():
    """HW-14, HW-18: Ecaz too."""
    scene = worlds("ecaz", "harkonnen", "atreides").home("atreides", 0)
    table = nexus(scene.forces("ecaz", "caladan", 1).forces("harkonnen", "caladan", 1))
    table.do("ecaz", "nexus", "offer", faction="harkonnen").do("harkonnen", "nexus", "accept").until(
        "ecaz", "dial_storm"
    )
    assert (table.events("battle_began"), occupier(table, "caladan")) == ([], "ecaz")
    table.until("ecaz", "shipment").until("ecaz", "dial_storm")
    assert [e.rule for e in table.events("forces_killed")] == ["ALLY-6"]


@pytest.mark.parametrize(("passes", "expected"), [(0, (4, 0)), (3, (1, 3))])
def test_an_occupier_is_paid_and_may_pass_it_to_its_ally(passes, expected):
    """HW-16, HW-86."""
    scene = worlds("emperor", "fremen", "atreides", "guild").allies("emperor", "fremen")
    table = scene.taken("caladan", "atreides", "emperor").taken("junction", "guild", "emperor").at("collection").play()
    assert table.refused("emperor", "pass_income", amount=5).rule == "HW-16"
    table = table.do("emperor", "pass_income", amount=passes) if passes else table.default()
    assert (table.spice("emperor"), table.spice("fremen")) == expected


def test_tribute():
    """HW-53, HW-16, HW-81: example 8, fault 9."""
    scene = (
        worlds("emperor", "fremen", advanced=True)
        .forces("fremen", "the_great_flat:15", 3)
        .spice("the_great_flat:15", 5)
    )
    table = scene.forces("fremen", "tueks_sietch:5", 1).taken(SOUTH, "fremen", "emperor").at("collection").play()
    assert (paid(table, "HW-53"), paid(table, "HW-16"), table.spice("fremen")) == ([("emperor", 3)], [], 3)


def test_low_fremen_pay_no_tribute():
    """HW-53: fault 4."""
    scene = worlds("emperor", "fremen").forces("fremen", "the_great_flat:15", 17, 3).spice("the_great_flat:15", 6)
    assert scene.at("collection").play().spice("fremen") == 6


@pytest.mark.parametrize(
    ("at_home", "desert", "world", "bonus"), [(7, 1, 0, 2), (7, 0, 1, 2), (7, 1, 1, 2), (7, 0, 0, 0), (6, 1, 1, 0)]
)
def test_high_giedi_prime_pays_once_for_desert_or_world(at_home, desert, world, bonus):
    """HW-57."""
    scene = worlds("harkonnen", "atreides", advanced=True).forces("harkonnen", CARTHAG, 1)
    if desert:
        scene.forces("harkonnen", "red_chasm:7", 1).spice("red_chasm:7", 2)
    if world:
        scene.taken("caladan", "atreides", "harkonnen")
    assert sum(amount for _, amount in paid(scene.home("harkonnen", at_home).at("collection").play(), "HW-57")) == bonus


def test_the_baliset_and_gamont_do_not_reach_a_world():
    """HW-84."""
    scene = worlds("choam", "emperor", "atreides").forces("choam", "caladan", 1).forces("emperor", "tupile", 1)
    table = scene.hand("choam", "baliset", "trip_to_gamont").turn_of("choam").play()
    assert "play_worthless" not in table.standing("choam")
    table = (
        worlds("choam", "emperor")
        .taken("tupile", "choam", "emperor")
        .hand("choam", "trip_to_gamont")
        .at("mentat_pause")
        .play()
    )
    assert actions(table.until("choam", "trip_to_gamont"), "choam", "trip_to_gamont") == ["pass"]


def test_the_emperor_moves_between_its_worlds_and_says_where_reserves_come_from():
    """HW-29, HW-30: fault 11."""
    table = (
        worlds("emperor", "atreides", advanced=True)
        .spice("emperor", 9)
        .hand("emperor", "hajr")
        .turn_of("emperor", moving=True)
        .play()
    )
    table.do("emperor", "hajr").do("emperor", "move", **move(4, "kaitain", SALUSA))
    table.do("emperor", "move", "move", from_=SALUSA, to="kaitain", forces=group(SALUSA, 0, 4))
    assert homes(table, "emperor") == {"kaitain": Forces(11, 4), SALUSA: Forces(4, 1)}
    assert (side(table, SALUSA), table.events("arrival_recorded")) == ("low", [])
    pass_turn(table, "atreides").until("emperor", "shipment")
    table.do("emperor", "shipment", **ship(3, TABR, 2, ordinary_from_second=2, elite_from_first=2))
    assert homes(table, "emperor") == {"kaitain": Forces(10, 2), SALUSA: Forces(2, 1)}


def test_an_ornithopter_does_not_fly_between_worlds():
    """HW-30."""
    scene = worlds("emperor", "richese", advanced=True).forces("emperor", TABR, 1).hand("emperor", "ornithopter")
    table = scene.turn_of("emperor", moving=True).play().do("emperor", "ornithopter", "two_groups")
    assert offered(table, "emperor", "move", "from", action="move") == ["sietch_tabr"]


def test_tupiles_discard_comes_before_that_of_the_atomics():
    """HW-67, TERROR-9, EOME-2."""
    scene = worlds("emperor", "guild", "moritani", "choam").taken("tupile", "choam", "guild").allies("emperor", "guild")
    scene.hand("emperor", *FOUR_CARDS, "lasgun").terror("robbery", "sietch_tabr").terror("atomics", "removed")
    scene.p.aftermath = "carthag"
    table = scene.spice("emperor", 1).turn_of("emperor").play().do("emperor", "shipment", **ship(1, TABR))
    table.do("moritani", "terror", "offer_alliance").do("emperor", "alliance_offer", "accept")
    table.do("emperor", "discard", card="kulon")
    assert [e.rule for e in table.events("card_discarded")] == ["HW-67", "TERROR-9"]
    assert table.p.factions["emperor"].ally == "moritani"
