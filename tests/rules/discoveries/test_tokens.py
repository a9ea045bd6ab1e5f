"""Looking at tokens and revealing them: the stashes and the Ornithopter."""

from kanly.domain.components.forces import Forces
from tests.rules.base.playing import FOUR_CARDS, known_to, move, offered
from tests.rules.discoveries.scenes import BG, GARA, MESA, discovering, faces, tokens


def test_who_may_look():
    """DISC-18, DISC-19, DISC-20, DISC-21: example 5, fault 5."""
    scene = discovering(BG, "guild", "atreides", advanced=True, storm=5).discovery("spice_stash", MESA)
    table = scene.forces("atreides", "pasty_mesa:5", 1).forces(BG, MESA, 2, advisors=True).at("collection").play()
    assert table.asked == [("atreides", "reveal_discovery")]
    assert [faces(table, seat) for seat in table.p.seats] == [{}, {MESA: "spice_stash"}, {MESA: "spice_stash"}]
    assert (table.do("atreides", "reveal_discovery", "reveal").spice("atreides"), tokens(table).removed) == (
        7,
        ("spice_stash",),
    )


def test_a_token_that_is_left_stays_known_and_the_next_in_storm_order_may_reveal_it():
    """DISC-19, DISC-20, DISC-51."""
    scene = (
        discovering("ecaz", "emperor", "atreides")
        .allies("ecaz", "emperor")
        .discovery("shrine", GARA)
        .discovery("spice_stash", MESA)
    )
    table = (
        scene.forces("ecaz", GARA, 1)
        .forces("emperor", GARA, 1)
        .forces("ecaz", MESA, 1)
        .at("collection")
        .play()
        .default()
    )
    assert (faces(table, "ecaz"), table.asked) == ({GARA: "shrine"}, [("emperor", "reveal_discovery")])
    table.do("emperor", "reveal_discovery", "reveal").default().until("ecaz", "dial_storm").until(
        "ecaz", "reveal_discovery"
    )
    assert (tokens(table).sites, table.p.turn) == ((("shrine", GARA),), 3)


def test_a_face_that_a_seat_has_not_seen_shows_nowhere():
    """DISC-3, DISC-17: fault 2. Nor is it a destination for one who has."""
    tables = [
        discovering("fremen", "emperor")
        .discovery(token, GARA)
        .forces("fremen", GARA, 1)
        .turn_of("fremen", moving=True)
        .play()
        for token in ("shrine", "cistern")
    ]
    assert "shrine" not in offered(tables[0], "fremen", "move", "to", action="move")
    first, second = (known_to(table.until("fremen", "dial_storm"), "emperor") for table in tables)
    assert first == second


def test_a_full_hand():
    """DISC-22, DISC-51: example 6."""
    scene = discovering("harkonnen", "emperor").discovery("treachery_card_stash", MESA).forces("harkonnen", MESA, 1)
    table = scene.hand("harkonnen", *FOUR_CARDS, *["shield"] * 4).on_top("deck", "lasgun").at("collection").play()
    assert len(table.do("harkonnen", "reveal_discovery", "reveal").hand("harkonnen")) == 9
    assert "lasgun" not in repr(table.feed("emperor"))
    assert (table.default().p.piles["discard"], table.spice("emperor")) == (["lasgun"], 0)


def flying(faction, *others, **rules):
    scene = discovering(faction, *others, **rules).discovery("ornithopter", MESA, revealed_by=faction)
    return scene.forces(faction, "red_chasm:7", 4).turn_of(faction, moving=True)


FLIGHT = move(4, "red_chasm:7", "imperial_basin:9") | {"aids": ["ornithopter_token"]}


def test_the_ornithopter():
    """DISC-23, DISC-24: example 12, fault 9."""
    table = flying("guild", "emperor").hand("guild", "hajr").play()
    table.refused("guild", "move", **FLIGHT | {"aids": []})
    table.do("guild", "move", **FLIGHT).do("guild", "hajr")
    assert (table.at("guild", "imperial_basin"), tokens(table).ornithopter, table.hand("guild")) == (
        Forces(4),
        None,
        [],
    )
    assert "red_chasm:7" not in offered(table, "guild", "move", "to", action="move")


def test_it_is_kept_if_the_baliset_stops_the_move():
    """DISC-24."""
    table = flying("guild", "choam").forces("choam", "imperial_basin:9", 1).hand("choam", "baliset").play()
    table.do("guild", "move", **FLIGHT).do("choam", "baliset", "play")
    assert (table.asked, tokens(table).ornithopter) == ([("guild", "move")], "guild")


def test_it_adds_neither_to_kulon_nor_to_the_ornithopter_card():
    """DISC-24."""
    table = (
        flying("choam", "richese")
        .hand("choam", "kulon", "ornithopter")
        .play()
        .do("choam", "play_worthless", card="kulon")
    )
    assert "carthag:11" not in offered(table, "choam", "move", "to", action="move", aids=["ornithopter_token"])
    table.do("choam", "ornithopter", "long_flight").refused("choam", "move", **FLIGHT)
