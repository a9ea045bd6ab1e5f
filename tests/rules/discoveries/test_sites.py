"""Sites as places, and what each does."""

import pytest

from kanly.domain.components.forces import Forces
from kanly.domain.game import Game
from tests.kit import Table, group, reserves
from tests.rules.base.playing import dial_storm, fight, move, offered, plan, ship
from tests.rules.discoveries.scenes import (
    BASIN,
    BG,
    CISTERN,
    GARA,
    JACURUTU,
    MERIDIAN,
    MESA,
    ORGIZ,
    SHRINE,
    STATION,
    WORM,
    discovering,
)
from tests.rules.homeworlds.scenes import SOUTH, actions, ever_asked, paid

HMS = "hidden_mobile_stronghold"


def test_in_before_the_storm():
    """DISC-25, DISC-31, DISC-30, DISC-42: example 7, fault 3."""
    scene = (
        discovering("emperor", "guild", turn=3, storm=17)
        .discovery(CISTERN, MERIDIAN)
        .forces("emperor", "meridian:2", 5)
    )
    table = scene.at("collection").play().do("emperor", "reveal_discovery", "reveal")
    assert (table.spice("emperor"), table.p.turn, [each.id for each in table.view(None).places]) == (0, 4, [CISTERN])
    table = Table(Game.replay(None, table.game.pending_steps))
    dial_storm(table.do("emperor", "enter_site", forces=group("meridian:2", 3)), 2, 2)
    assert (table.at("emperor", CISTERN), table.at("emperor", "tanks")) == (Forces(3), Forces(2))
    assert not ever_asked(table.until("emperor", "dial_storm"), "emperor", "enter_site", "bidding")
    assert paid(table, "DISC-42") == [("emperor", 2)]


def test_two_factions_enter_in_storm_order_despite_the_storm_and_that_is_an_entry():
    """DISC-32, DISC-29, DISC-48, DISC-34: before the mobile stronghold moves."""
    scene = (
        discovering(BG, "emperor", "guild", "ixians", advanced=True)
        .discovery(SHRINE, MERIDIAN)
        .forces("ixians", HMS, 1)
    )
    for faction in (BG, "emperor", "guild"):
        scene.forces(faction, MERIDIAN, 1)
    table = scene.at("collection").play().do(BG, "reveal_discovery", "reveal")
    table.do(BG, "enter_site", forces=group(MERIDIAN, 1)).do("emperor", "enter_site", forces=group(MERIDIAN, 1))
    assert table.do(BG, "intrusion", "decline").asked == [("ixians", "move_stronghold")]


def test_getting_there():
    """DISC-26, DISC-27, DISC-30, DISC-49: example 8."""

    def scene(faction, storm=9):
        staged = discovering(faction, "atreides", storm=storm).site(JACURUTU, MERIDIAN).spice(faction, 4)
        return staged.forces(faction, "habbanya_sietch:17", 1).forces(faction, "meridian:2", 1).turn_of(faction)

    assert [scene(f).play().do(f, "shipment", **ship(4, JACURUTU)).spice(f) for f in ("emperor", "guild")] == [0, 2]
    far = move(1, "habbanya_sietch:17", JACURUTU)
    scene("fremen").play().do("fremen", "shipment", "pass").refused("fremen", "move", **far)
    table = scene("emperor").play().do("emperor", "shipment", **ship(1, "carthag:11")).do("emperor", "move", **far)
    assert [e.to for e in table.events("arrival_recorded")] == ["carthag:11", JACURUTU]
    table = scene("emperor", storm=1).play()
    assert table.refused("emperor", "shipment", **ship(1, JACURUTU)).rule == "STORM-7"
    table.do("emperor", "shipment", "pass").refused("emperor", "move", **move(1, "meridian:2", JACURUTU))


@pytest.mark.parametrize(("spot", "reached"), [(BASIN, True), (MESA, False), ("false_wall_west:17", False)])
def test_the_fremen_send_reserves_only_to_a_site_in_the_plastic_basin(spot, reached):
    """DISC-28."""
    table = discovering("fremen", "guild").site(ORGIZ, spot).turn_of("fremen").play()
    assert (ORGIZ in offered(table, "fremen", "shipment", "to", action="ship")) == reached


def test_under_the_storm_the_fremen_land_whole_and_nobody_fights():
    """DISC-30."""
    scene = discovering("fremen", "emperor", advanced=True, storm=13).site(ORGIZ, BASIN).forces("emperor", ORGIZ, 1)
    table = scene.turn_of("fremen").play().do("fremen", "shipment", **ship(4, ORGIZ)).until("fremen", "bid")
    assert (table.at("fremen", ORGIZ), table.events("battle_began")) == (Forces(4), [])


def test_a_site_holds_two_and_is_apart_from_its_host():
    """DISC-29, DISC-33, DISC-17: fault 4, it is no stronghold for Terror or for the harvest."""
    scene = (
        discovering("moritani", "emperor", "guild")
        .site(CISTERN)
        .forces("emperor", CISTERN, 1)
        .forces("guild", CISTERN, 1)
    )
    assert (
        scene.spice("moritani", 1).turn_of("moritani").play().refused("moritani", "shipment", **ship(1, CISTERN)).rule
        == "GEN-4"
    )
    scene = (
        discovering("moritani", "emperor")
        .site(CISTERN)
        .forces("emperor", CISTERN, 1)
        .forces("moritani", GARA, 1)
        .spice(GARA, 5)
    )
    table = scene.forces("emperor", "red_chasm:7", 1).spice("red_chasm:7", 5).at("battle").play()
    assert (table.events("battle_began"), table.spice("emperor"), table.p.spice[GARA]) == ([], 2 + 2, 3)
    assert CISTERN not in offered(table, "moritani", "place_terror", "territory", action="use")


def test_advisors_and_a_no_field_stand_in_a_site_which_serves_only_the_token():
    """DISC-34, DISC-37: fault 3."""
    table = discovering("richese", BG, advanced=True).site(CISTERN).spice("richese", 1).turn_of("richese").play()
    table.do("richese", "shipment", "no_field", to=CISTERN, token=0).do(BG, "accompany", "use", to=CISTERN)
    assert table.view(None).factions[BG].forces == {CISTERN: Forces(1)}
    assert paid(table.until("richese", "dial_storm"), "DISC-42") == [("richese", 2)]


@pytest.mark.parametrize(("token", "action"), [("guild", "ship"), ("fremen", "move")])
@pytest.mark.parametrize("storm", [1, 8])
def test_a_grant_reaches_a_site_that_is_out_of_the_storm(token, action, storm):
    """DISC-35, GRANT-13."""
    scene = (
        discovering("emperor", "ecaz", storm=storm)
        .site(SHRINE)
        .ambassador(token, "carthag")
        .forces("ecaz", "polar_sink", 1)
    )
    table = scene.spice("emperor", 1).turn_of("emperor").play().do("emperor", "shipment", **ship(1, "carthag:11"))
    table.do("ecaz", "ambassador", "trigger")
    assert (SHRINE in offered(table, "ecaz", f"{token}_ambassador", "to", action=action)) == (storm == 1)


def test_the_mobile_stronghold_points_at_a_spot_but_not_at_a_site():
    """DISC-36."""
    scene = discovering("ixians", "guild").site(SHRINE).forces("ixians", HMS, 1).at("storm")
    scene.p.mobile_stronghold = "shield_wall:8"
    table = scene.play()
    assert SHRINE not in offered(table, "ixians", "move_stronghold", "to", action="use")
    table.do("ixians", "move_stronghold", "use", to=GARA).until("ixians", "move")
    assert SHRINE not in offered(table, "ixians", "move", "to", action="move")


@pytest.mark.parametrize(("site", "wins"), [(JACURUTU, True), (SHRINE, False)])
def test_only_jacurutu_counts_for_victory(site, wins):
    """DISC-38, DISC-49."""
    scene = discovering("emperor", "guild", "atreides").site(site).forces("emperor", site, 1)
    table = (
        scene.forces("emperor", "sietch_tabr:14", 1).forces("emperor", "tueks_sietch:5", 1).at("mentat_pause").play()
    )
    assert bool(table.p.victory) == wins


def test_jacurutu_takes_tokens_which_the_storm_leaves_and_atomics_kills_only_inside():
    """DISC-39."""
    scene = (
        discovering("emperor", "ecaz", "moritani", storm=6)
        .site(JACURUTU)
        .ambassador("guild", JACURUTU)
        .spice("emperor", 5)
    )
    table = scene.at("mentat_pause").play().do("moritani", "place_terror", "use", token="atomics", territory=JACURUTU)
    dial_storm(table, 1, 2).until("emperor", "shipment")
    assert table.p.ambassadors["guild"] == JACURUTU
    table.do("emperor", "shipment", **ship(2, JACURUTU)).do("ecaz", "ambassador", "leave").do(
        "moritani", "terror", "reveal"
    )
    assert (table.at("emperor", "tanks"), [each.id for each in table.view(None).places]) == (Forces(2), [JACURUTU])


def in_jacurutu(*others, **rules):
    scene = discovering("emperor", "harkonnen", *others, advanced=True, **rules).site(JACURUTU).spice("harkonnen", 2)
    return scene.forces("emperor", JACURUTU, 2).forces("harkonnen", JACURUTU, 7).at("battle")


@pytest.mark.parametrize(("card", "spice"), [("none", 3), ("harass_and_withdraw", 0)])
def test_jacurutu(card, spice):
    """DISC-40, DISC-41: example 11."""
    table = in_jacurutu(decks=("ecaz_moritani",)).hand("harkonnen", "harass_and_withdraw").play()
    fight(table, emperor=plan("hasimir_fenring", 1), harkonnen=plan("umman_kudu", 3, spice=2, weapon=card))
    assert (table.at("emperor", JACURUTU), table.spice("emperor")) == (Forces(), spice)


def test_against_ecaz_and_its_ally_half_of_ecazs_forces_count():
    """DISC-41."""
    table = (
        in_jacurutu("ecaz")
        .allies("harkonnen", "ecaz")
        .forces("ecaz", JACURUTU, 3)
        .play()
        .do("ecaz", "name_lead", lead="harkonnen")
    )
    fight(table, emperor=plan("hasimir_fenring", 1), harkonnen=plan("umman_kudu", 3, spice=2))
    assert table.spice("emperor") == 3 + 1


def stationed():
    scene = discovering("emperor", "guild", storm=6).site(STATION, MERIDIAN)
    return scene.forces("emperor", STATION, 1).forces("guild", STATION, 1).at("storm")


@pytest.mark.parametrize(("changes", "sector"), [(["one_less"], 9), (["none", "none"], 10), (["none", "one_more"], 11)])
def test_the_testing_station(changes, sector):
    """DISC-43, DISC-37: example 9. It changes once at most."""
    table = dial_storm(stationed().play(), 2, 2)
    for seat, change in zip(
        ("guild", "emperor") if table.p.storm_order[0] == "guild" else ("emperor", "guild"), changes, strict=False
    ):
        table.do(seat, "testing_station", change=change)
    assert table.p.storm == sector


def test_weather_control_leaves_the_station_no_say():
    """DISC-43, DISC-48: example 9."""
    table = dial_storm(stationed().hand("guild", "weather_control").play(), 2, 2)
    assert table.do("guild", "storm_cards", "play", sectors=2).p.storm == 8


def enshrined(card, inside=True):
    scene = discovering("emperor", "guild", advanced=True).site(SHRINE).forces("emperor", SHRINE if inside else GARA, 1)
    return scene.hand("emperor", card).spice("emperor", 4)


def test_at_the_shrine_a_truthtrance_is_a_karama_for_every_use():
    """DISC-44, DISC-45: fault 7."""
    table = (
        enshrined("truthtrance")
        .turn_of("emperor")
        .play()
        .do("emperor", "shipment", **ship(4, "carthag:11", karama="truthtrance"))
    )
    assert (table.until("emperor", "move").spice("emperor"), table.p.piles["discard"]) == (2, ["truthtrance"])
    assert "take_with_karama" in actions(enshrined("truthtrance").at("bidding").play(), "emperor", "bid")
    table = (
        enshrined("truthtrance")
        .tanks("emperor", 3)
        .at("revival")
        .play()
        .do("emperor", "imperial_revival", "forces", forces=group("tanks", 3))
    )
    assert (table.at("emperor", "tanks"), table.hand("emperor")) == (Forces(), [])
    table = enshrined("truthtrance").order("emperor", "half_price", "ask").spice("guild", 2).turn_of("guild").play()
    assert (
        table.do("guild", "shipment", **ship(2, "carthag:11"))
        .do("emperor", "karama", "play")
        .events("advantage_cancelled")
    )


def test_and_a_karama_is_a_truthtrance_but_only_inside():
    """DISC-44."""
    assert "truthtrance" not in enshrined("karama", inside=False).at("bidding").play().standing("emperor")
    table = (
        enshrined("karama")
        .at("bidding")
        .play()
        .do("emperor", "truthtrance", to="guild", question="has_spice_at_least", subject=1)
    )
    assert table.p.piles["discard"] == ["karama"]


def test_orgiz():
    """DISC-46: example 10, fault 6."""
    scene = (
        discovering("guild", "atreides", "fremen").site(ORGIZ, MESA).forces("guild", ORGIZ, 1).spice("south_mesa:5", 10)
    )
    for faction, location, count, spice in (
        ("atreides", "broken_land:12", 3, 8),
        ("fremen", "funeral_plain:15", 3, 6),
        ("guild", "red_chasm:7", 2, 4),
    ):
        scene.forces(faction, location, count).spice(location, spice)
    table = scene.at("collection").play()
    assert (list(map(table.spice, table.p.seats)), table.p.spice) == (
        [6, 5, 5],
        {"broken_land:12": 2, "south_mesa:5": 10},
    )


def test_orgiz_takes_before_partners_share_and_only_its_first_occupant_does():
    """DISC-47."""
    scene = (
        discovering("guild", "emperor", "ecaz", "atreides", storm=1)
        .site(ORGIZ, MESA)
        .allies("ecaz", "atreides")
        .spice("red_chasm:7", 8)
    )
    scene.forces("guild", ORGIZ, 1).forces("emperor", ORGIZ, 1).forces("ecaz", "red_chasm:7", 2).forces(
        "atreides", "red_chasm:7", 2
    )
    table = scene.at("collection").play().default()
    assert list(map(table.spice, table.p.seats)) == [1, 0, 3, 4]


@pytest.mark.parametrize("seats", [("ecaz", "atreides"), ("atreides", "ecaz")])
def test_orgiz_takes_nothing_from_a_blow_that_its_occupant_shares_with_a_partner(seats):
    """DISC-46, OCC-9: either could carry it all, and storm order makes no difference."""
    scene = discovering(*seats, "guild").site(ORGIZ, MESA).allies(*seats).spice("red_chasm:7", 6)
    scene.forces("atreides", ORGIZ, 1).forces("ecaz", "red_chasm:7", 3).forces("atreides", "red_chasm:7", 3)
    table = scene.at("collection").play().do("ecaz", "share_spice", "halve")
    assert (table.spice("ecaz"), table.spice("atreides")) == (3, 3)


def test_with_no_site_revealed_a_turn_runs_as_ever():
    """DISC-25: fault 1."""
    table = (
        discovering("emperor", "guild", "fremen")
        .discovery(STATION, GARA)
        .spice("emperor", 5)
        .blows(WORM, "old_gap")
        .play()
    )
    assert table.until("emperor", "dial_storm").until("emperor", "bid").view(None).places == ()


def test_with_homeworlds_the_cistern_pays_tribute_and_revived_forces_reach_a_site():
    """DISC-50, HW-81."""
    scene = discovering("emperor", "fremen", modules=("homeworlds",)).site(CISTERN).forces("fremen", CISTERN, 17, 3)
    assert paid(scene.forces("emperor", SOUTH, 1).at("collection").play(), "HW-53") == [("emperor", 1)]
    table = (
        discovering("tleilaxu", "guild", modules=("homeworlds",)).site(SHRINE).tanks("tleilaxu", 2).at("revival").play()
    )
    table.do("tleilaxu", "revive", "take_free").do("tleilaxu", "place_revived", "use", to=SHRINE, forces=reserves(2))
    assert table.at("tleilaxu", SHRINE) == Forces(2)
