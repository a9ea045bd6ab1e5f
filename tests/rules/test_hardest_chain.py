from tests.kit import group, position, reserves


def test_a_karama_against_the_accompaniment_leaves_the_grant_and_the_rides():
    """GRANT-3, GRANT-10, GUILD-AMB-8: worm ride, Ambassador, free shipment, accompaniment, Karama, next ride."""
    table = (
        position("fremen", "ecaz", "bene_gesserit")
        .forces("fremen", "red_chasm:7", 6)
        .ambassador("guild", "carthag")
        .hand("fremen", "karama")
        .order("fremen", "accompany", "ask")
        .on_top("spice_deck", "shai_hulud", "shai_hulud", "old_gap")
        .at("spice_blow")
        .play()
        .until("fremen", "worm_ride")
    )
    table.do("fremen", "worm_ride", "move", to="carthag:11", forces=group("red_chasm:7", 4))
    table.do("ecaz", "ambassador", "trigger")
    table.do("ecaz", "guild_ambassador", "ship", to="arrakeen:10", forces=reserves(4))
    table.do("bene_gesserit", "accompany", "use")
    assert table.trail[-7:] == [
        "worm_ride",
        "arrival",
        "ambassador",
        "guild_grant",
        "arrival",
        "accompaniment",
        "karama_window",
    ]
    table.do("fremen", "karama", "play")

    assert table.at("ecaz", "arrakeen").total == 4
    assert table.at("bene_gesserit", "polar_sink").total == 0
    assert table.asked == [("fremen", "worm_ride")]
