"""The four hardest chains: for each a position, and the answers given from it."""

from tests.kit import group, position, reserves

BG = "bene_gesserit"


def worm_ride_sets_off_everything():
    """A worm ride meets the fifth Ambassador, the Guild's, which Ecaz triggers for its ally.

    The free shipment brings Intrusion and an accompanying advisor, whom Sabotage strikes.
    The cycle renews once, at the end, and the second ride and the second blow follow.
    """
    scene = (
        position("fremen", "ecaz", "emperor", BG, "moritani", advanced=True)
        .allies("ecaz", "emperor")
        .forces("fremen", "red_chasm:7", 6)
        .forces(BG, "arrakeen:10", 2)
        .cohort("guild", used=["atreides", "choam", "harkonnen", "ixians"])
        .ambassador("guild", "carthag")
        .terror("sabotage", "arrakeen")
        .hand(BG, "lasgun")
        .hand("moritani", "kulon")
        .order("fremen", "summon_worm_window", "pass")
        .on_top("spice_deck", "shai_hulud", "shai_hulud", "old_gap", "shai_hulud", "hagga_basin")
        .at("spice_blow")
    )
    return scene, [
        ("fremen", "place_worm", {"action": "decline"}),
        *((seat, "nexus", {"action": "done"}) for seat in scene.p.seats),
        ("fremen", "worm_ride", {"action": "move", "to": "carthag:11", "forces": group("red_chasm:7", 4)}),
        ("ecaz", "ambassador", {"action": "trigger_for_ally"}),
        ("emperor", "guild_ambassador", {"action": "ship", "to": "arrakeen:10", "forces": reserves(3, 1)}),
        (BG, "intrusion", {"action": "use"}),
        ("moritani", "terror", {"action": "pass"}),
        (BG, "accompany", {"action": "use", "to": "arrakeen:10"}),
        ("moritani", "terror", {"action": "reveal"}),
        ("moritani", "sabotage", {"card": "kulon"}),
        ("fremen", "worm_ride", {"action": "move", "to": "sietch_tabr:14", "forces": group("red_chasm:7", 2)}),
    ]


def relocation_ends_an_alliance():
    """A shipment meets the Bene Gesserit Ambassador, and Ecaz's ally copies the Fremen's.

    It relocates onto a Terror token and leaves Ecaz for Moritani. The entrant then makes its move.
    """
    scene = (
        position("atreides", "ecaz", "emperor", "moritani")
        .allies("ecaz", "emperor")
        .spice("atreides", 5)
        .forces("emperor", "pasty_mesa:6", 5)
        .cohort(BG, "atreides", "emperor", "guild", "harkonnen")
        .ambassador(BG, "carthag")
        .terror("atomics", "sietch_tabr")
        .turn_of("atreides")
    )
    return scene, [
        ("atreides", "shipment", {"action": "ship", "to": "carthag:11", "forces": reserves(3)}),
        ("ecaz", "ambassador", {"action": "trigger_for_ally"}),
        ("emperor", "copy_ambassador", {"effect": "fremen"}),
        ("emperor", "fremen_ambassador", {"to": "sietch_tabr:14", "forces": group("pasty_mesa:6", 4)}),
        ("moritani", "terror", {"action": "offer_alliance"}),
        ("emperor", "alliance_offer", {"action": "accept"}),
        ("atreides", "move", {"action": "move", "to": "arrakeen:10", "forces": group("carthag:11", 1)}),
    ]


def guild_stops_the_grant():
    """The Guild's special Karama stops the Guild Ambassador's shipment. Ecaz later ships as usual."""
    scene = (
        position("atreides", "ecaz", "guild", advanced=True)
        .spice("atreides", 5)
        .spice("ecaz", 5)
        .ambassador("guild", "carthag")
        .hand("guild", "karama")
        .turn_of("atreides")
    )
    return scene, [
        ("atreides", "shipment", {"action": "ship", "to": "carthag:11", "forces": reserves(3)}),
        ("guild", "stop_shipment", {"action": "pass"}),
        ("ecaz", "ambassador", {"action": "trigger"}),
        ("ecaz", "guild_ambassador", {"action": "ship", "to": "arrakeen:10", "forces": reserves(4)}),
        ("guild", "stop_shipment", {"action": "play"}),
        ("atreides", "move", {"action": "pass"}),
        ("guild", "turn_order", {"action": "wait"}),
        ("ecaz", "shipment", {"action": "ship", "to": "arrakeen:10", "forces": reserves(5)}),
    ]


def karama_against_a_worthless_karama():
    """The Richese Ambassador buys a card for a Harkonnen ally.

    The Bene Gesserit play a Worthless card against the Emperor's income, and the Emperor cancels that
    conversion in turn. The income stands, and the Harkonnen draw their bonus.
    """
    scene = (
        position("atreides", "ecaz", "harkonnen", "emperor", BG, advanced=True)
        .allies("ecaz", "harkonnen")
        .forces("atreides", "imperial_basin:11", 3)
        .spice("harkonnen", 4)
        .ambassador("richese", "carthag")
        .hand(BG, "baliset")
        .hand("emperor", "karama")
        .order(BG, "card_income", "ask")
        .order("emperor", "worthless_karama", "ask")
        .on_top("deck", "lasgun", "shield")
        .turn_of("atreides", moving=True)
    )
    return scene, [
        ("atreides", "move", {"action": "move", "to": "carthag:11", "forces": group("imperial_basin:11", 3)}),
        ("ecaz", "ambassador", {"action": "trigger_for_ally"}),
        (BG, "karama", {"action": "play", "card": "baliset"}),
        ("emperor", "karama", {"action": "play", "card": "karama"}),
        (BG, "karama", {"action": "pass"}),
    ]


CHAINS = (
    worm_ride_sets_off_everything,
    relocation_ends_an_alliance,
    guild_stops_the_grant,
    karama_against_a_worthless_karama,
)
