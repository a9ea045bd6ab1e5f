"""The discovery cards and the Great Maker."""

import pytest

from kanly.domain.components.forces import Forces
from tests.kit import position, reserves
from tests.rules.base.playing import SIX, cancel, learned, offered, ready_to_cancel
from tests.rules.discoveries.scenes import BG, GARA, JACURUTU, MAKER, MESA, WORM, discovering, faces, tokens
from tests.rules.homeworlds.scenes import SOUTH, ever_asked, side

HAGGA = "hagga_basin_discovery"
IX = {"decks": ("ixians_tleilaxu",)}


def test_the_box_adds_seven_cards_and_two_pools_and_takes_nothing_out():
    """DISC-1, DISC-2: fault 8."""
    piles = discovering("emperor", "guild").p.piles
    assert (len(piles["spice_deck"]), piles["spice_deck"].count(WORM)) == (28, 6)
    assert (len(piles["hiereg_pool"]), len(piles["smuggler_pool"])) == (4, 4)
    assert len(position("emperor", "guild").p.piles["spice_deck"]) == 21


@pytest.mark.parametrize("turn", [1, 2])
def test_a_discovery_blow(turn):
    """DISC-4, DISC-5, DISC-6, DISC-7, DISC-8, DISC-18, DISC-3: example 1, fault 9."""
    scene = (
        discovering("fremen", BG, "guild", advanced=True, turn=turn)
        .spice("hagga_basin:13", 4)
        .allies("fremen", "guild")
    )
    scene.forces("fremen", "hagga_basin:13", 1).forces(BG, "hagga_basin:12", 2, advisors=True)
    table = scene.blows(HAGGA, "old_gap").play().until("fremen", "bid")
    assert (table.at("fremen", "tanks"), table.at(BG, "tanks"), table.p.spice["hagga_basin:13"]) == (
        Forces(1),
        Forces(2),
        6,
    )
    assert [faces(table, seat) for seat in ("fremen", "guild", None)] == [{GARA: "cistern"}, {}, {}]
    assert (table.view(None).modules["discoveries"]["types"], table.events("nexus_began")) == ({GARA: "hiereg"}, [])
    assert "cistern" not in repr((table.feed("guild"), table.view("guild")))


def test_under_the_storm():
    """DISC-7, DISC-8, DISC-9, DISC-17: example 2."""
    table = discovering("emperor", "guild", storm=15).blows("funeral_plain_discovery", WORM, "old_gap").play()
    assert (table.p.spice, list(faces(table, "guild"))) == ({}, [MESA])
    table.until("emperor", "dial_storm").until("emperor", "bid")
    assert ([e.territory for e in table.events("worm_appeared")], tokens(table).spots) == (["funeral_plain"], (MESA,))


def test_the_atreides_foresee_the_card_and_a_harvester_doubles_only_the_spice():
    """DISC-9, DISC-7."""
    scene = discovering("atreides", "guild", **IX).on_top("spice_deck", HAGGA).hand("guild", "harvester")
    table = scene.at("shipment_movement").play()
    assert learned(table, "atreides") == {"spice_card": (HAGGA,)}
    table.until("guild", "harvester").do("guild", "harvester", "play")
    assert (table.p.spice, tokens(table).spots) == ({"hagga_basin:13": 12}, (GARA,))


def test_discovery_cards_are_not_shuffled_back():
    """DISC-10: fault 8."""
    scene = discovering("emperor", "guild").at("spice_blow")
    scene.p.piles["spice_a"], scene.p.piles["spice_deck"] = scene.p.piles["spice_deck"], []
    piles = scene.play().p.piles
    again = piles["spice_deck"] + piles["spice_a"]
    assert (len(again), MAKER in again, HAGGA in again) == (22, True, False)


def test_on_turn_one_the_great_maker_is_shuffled_back():
    """DISC-11."""
    table = discovering("fremen", "guild", "emperor", turn=1).blows(MAKER, "old_gap").play()
    assert (table.p.phase, MAKER in table.p.piles["spice_deck"], table.events("worm_appeared")) == ("bidding", True, [])


def test_a_tied_vote():
    """DISC-11, DISC-12, DISC-14, DISC-15: example 3."""
    scene = (
        discovering(*SIX, advanced=True, turn=4)
        .forces("fremen", "red_chasm:7", 2)
        .forces(BG, "red_chasm:7", 3, advisors=True)
    )
    table = scene.blows(MAKER, "old_gap", "south_mesa").play().until("atreides", "nexus_vote")
    assert (table.at(BG, "tanks"), table.p.spice) == (Forces(3), {"old_gap:10": 6})
    for seat, vote in zip(SIX, ["yes", "no"] * 3, strict=True):
        table.do(seat, "nexus_vote", vote=vote)
    table.do("fremen", "ride_great_maker", "ride", to="carthag:11", forces=reserves(6))
    assert not ever_asked(table, "fremen", "worm_ride", "bidding")
    assert (table.at("fremen", "carthag"), table.at("fremen", "red_chasm"), table.events("nexus_began")) == (
        Forces(6),
        Forces(2),
        [],
    )
    assert [(e.entrant, e.off_planet) for e in table.events("arrival_recorded")] == [("fremen", False)]


@pytest.mark.parametrize(("vote", "then"), [("yes", "nexus"), (None, "bid")])
def test_the_vote_stops_once_it_is_certain_and_defaults_to_no(vote, then):
    """DISC-12, DISC-51."""
    table = discovering("emperor", "guild", "atreides").blows(MAKER, "old_gap").play()
    for seat in ("emperor", "guild"):
        table = table.do(seat, "nexus_vote", vote=vote) if vote else table.default()
    assert table.asked[0] == ("emperor", then)


@pytest.mark.parametrize(
    ("worms", "rides"),
    [((WORM, MAKER), ["worm_ride", "ride_great_maker"]), ((MAKER, WORM), ["ride_great_maker", "worm_ride"])],
)
def test_two_worms(worms, rides):
    """DISC-13, DISC-14: example 4."""
    table = (
        discovering("fremen", "guild", "emperor", turn=5)
        .forces("fremen", "red_chasm:7", 1)
        .blows(*worms, "south_mesa")
        .play()
    )
    assert table.asked[0] == ("fremen", "nexus")
    assert [table.default().default().default().asked[0][1], table.default().asked[0][1]] == rides


def test_two_players_do_not_vote_and_a_summoned_worm_ends_the_last_vote():
    """DISC-13."""
    assert discovering("emperor", "guild").blows(MAKER, "old_gap").play().p.phase == "bidding"
    scene = (
        discovering("fremen", "guild", "emperor", advanced=True)
        .hand("fremen", "karama")
        .blows("old_gap", MAKER, "south_mesa")
    )
    table = scene.play().until("fremen", "nexus_vote").do("fremen", "summon_worm", territory="basin")
    assert table.asked == [("fremen", "ride_great_maker")]
    assert len(table.until("fremen", "bid").events("nexus_began")) == 1


def test_a_karama_has_the_fremen_devoured_but_not_their_ride():
    """DISC-15, DISC-14, DISC-27."""
    scene = discovering("fremen", "ixians").site(JACURUTU).forces("fremen", "red_chasm:7", 1).blows(MAKER, "old_gap")
    table = cancel(ready_to_cancel(scene, "ixians", "worm_immunity").play(), "ixians")
    places = offered(table, "fremen", "ride_great_maker", "to", action="ride")
    assert (
        table.at("fremen", "tanks"),
        JACURUTU in places,
        {"hidden_mobile_stronghold", "meridian:1"} & set(places),
    ) == (Forces(1), True, set())


def test_a_sandtrout_takes_the_great_maker():
    """DISC-16."""
    table = (
        discovering("fremen", "guild", "emperor", **IX)
        .forces("guild", "red_chasm:7", 1)
        .blows("sandtrout", MAKER, "old_gap")
        .play()
    )
    assert (table.p.phase, table.at("guild", "tanks"), table.p.spice) == ("bidding", Forces(), {"old_gap:10": 12})


def test_with_homeworlds_the_riders_leave_the_southern_hemisphere():
    """DISC-50."""
    table = discovering("fremen", "guild", modules=("homeworlds",)).blows(MAKER, "old_gap").play()
    assert "junction" not in offered(table, "fremen", "ride_great_maker", "to", action="ride")
    assert side(table.do("fremen", "ride_great_maker", "ride", to="carthag:11", forces=reserves(17, 1)), SOUTH) == "low"
