"""Any-time plays, and Karamas that are stopped, in the middle of other decisions."""

from tests.kit import position
from tests.rules.base.playing import (
    cancel,
    ready_to_cancel,
)

BG = "bene_gesserit"


def test_a_second_gift_cannot_draw_the_karama_away_from_the_first():
    """KAR-8, EMP-2: no gift lands after one has been cancelled."""
    staged = position("emperor", "guild", "harkonnen").allies("emperor", "guild").spice("emperor", 10)
    table = ready_to_cancel(staged, "harkonnen", "spice_gift").at("storm").play()
    table.do("emperor", "give_spice", amount=9)
    if "give_spice" in table.standing("emperor"):
        table.do("emperor", "give_spice", amount=1)
    cancel(table, "harkonnen").until("emperor", "dial_storm")
    assert (table.spice("emperor"), table.spice("guild")) == (10, 0)
