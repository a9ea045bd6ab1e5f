"""Duke Vidal as Moritani's to keep, and as a ghola."""

import pytest

from tests.rules.ambassadors.scenes import CARTHAG, TABR, embassy, triggered, triggered_for_ally
from tests.rules.ecaz_moritani.scenes import DUKE, duel, finish_battle, plan
from tests.rules.ecaz_moritani.test_duke_vidal import (
    at_battle,
    at_revival,
    keeper,
    next_turn,
    revivable,
    take_duke,
    two_fronts,
)


def test_moritani_keep_a_duke_that_they_got_as_ecazs_ally():
    """DUKE-2, DUKE-4, AMB-20."""
    table = take_duke(triggered_for_ally(embassy("ecaz", ally="moritani")), "moritani")
    assert keeper(next_turn(table)) == "moritani"


def test_the_tleilaxu_ambassador_revives_him_to_be_set_aside():
    """TLEILAXU-AMB-4, DUKE-6: Ecaz never holds him on the way."""
    table = triggered(embassy("tleilaxu").dead(DUKE)).do("ecaz", "tleilaxu_ambassador", "leader", leader=DUKE)
    assert (keeper(table), table.p.leaders[DUKE].dead, table.events("duke_changed_hands")) == (None, False, [])


@pytest.mark.parametrize("with_ecaz", [True, False])
def test_the_tleilaxu_make_him_a_ghola_for_three(with_ecaz):
    """DUKE-5, GHOLA-2."""
    scene = duel("tleilaxu", "ecaz" if with_ecaz else "moritani", advanced=True).dead(DUKE, "wykk").spice("tleilaxu", 3)
    table = scene.at("revival").play().do("tleilaxu", "revive", "revive", leader=DUKE)
    assert (keeper(table), table.p.leaders[DUKE].ghola, table.spice("tleilaxu")) == ("tleilaxu", True, 0)


def test_a_ghola_duke_stays_after_a_battle():
    """DUKE-4, DUKE-5."""
    table = duel("tleilaxu", "ecaz", advanced=True).ghola(DUKE).play()
    assert keeper(finish_battle(plan(plan(table, "tleilaxu", DUKE), "ecaz", "sanya_ecaz"))) == "tleilaxu"


def test_neither_ecaz_nor_moritani_can_take_a_ghola_duke():
    """AMB-20, DUKE-3."""
    table = triggered(embassy("ecaz", "tleilaxu", advanced=True).ghola(DUKE)).do("atreides", "alliance_offer", "accept")
    assert (keeper(table), ("ecaz", "lend_duke") in table.asked) == ("tleilaxu", False)
    assert keeper(at_battle(two_fronts(TABR, CARTHAG, others=["tleilaxu"], advanced=True).ghola(DUKE))) == "tleilaxu"


def test_dead_again_he_is_open_to_ecaz_and_to_a_new_ghola_but_not_to_the_tleilaxus_ghola_card():
    """DUKE-5, GHOLA-4."""
    scene = at_revival("tleilaxu", advanced=True).ghola(DUKE).dead("wykk").spice("tleilaxu", 9)
    table = scene.hand("tleilaxu", "tleilaxu_ghola").play()
    assert (revivable(table), revivable(table, "tleilaxu")) == ({DUKE}, {DUKE, "wykk"})
    assert table.refused("tleilaxu", "tleilaxu_ghola", "leader", leader=DUKE).rule == "CARD-10"
    table.do("ecaz", "revive", "revive", leader=DUKE).until("tleilaxu", "revive")
    assert (keeper(table), table.p.leaders[DUKE].ghola) == (None, False)


def test_a_captured_ghola_duke_goes_home_to_the_tleilaxu():
    """DUKE-8."""
    table = duel("harkonnen", "ecaz", "tleilaxu", advanced=True).ghola(DUKE).captive(DUKE).play()
    finish_battle(plan(plan(table, "harkonnen", DUKE), "ecaz", "sanya_ecaz"))
    assert (table.p.leaders[DUKE].captor, keeper(table)) == (None, "tleilaxu")
