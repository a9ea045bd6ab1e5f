"""The Ecaz Ambassador, and Duke Vidal changing hands."""

import pytest

from tests.kit import position
from tests.rules.ambassadors.scenes import (
    ARRAKEEN,
    CARTHAG,
    HMS,
    SAND,
    TABR,
    embassy,
    has_resumed,
    offered,
    ride_to_embassy,
    seen_by,
    ship,
    triggered,
    triggered_for_ally,
)
from tests.rules.ecaz_moritani.scenes import (
    DUKE,
    ambush,
    ask_about,
    asked_until,
    call_traitor,
    duel,
    finish_battle,
    plan,
    result,
)

FOUR = ("sanya_ecaz", "whitmore_bludd", "ilesa_ecaz", "rivvy_dinari")
CHOICE = "ecaz_ambassador"


def keeper(table):
    return table.p.leaders[DUKE].keeper


def next_turn(table):
    asked_until(table, "storm")
    return table


def take_duke(table, faction="ecaz"):
    return table.do(faction, CHOICE, "duke_vidal") if (faction, CHOICE) in table.asked else table


def offer_alliance(scene):
    table = triggered(scene)
    return table.do("ecaz", CHOICE, "alliance") if ("ecaz", CHOICE) in table.asked else table


@pytest.mark.parametrize("holder", [None, "moritani"])
def test_ecaz_takes_the_duke_even_from_moritani_and_keeps_him_across_turns(holder):
    """AMB-20, DUKE-2."""
    table = triggered(embassy("ecaz", "moritani").duke(holder))
    assert offered(table, "ecaz", CHOICE) == ["duke_vidal", "alliance"]
    assert has_resumed(table.do("ecaz", CHOICE, "duke_vidal"))
    assert (keeper(next_turn(table)), table.p.factions["ecaz"].ally) == ("ecaz", None)


@pytest.mark.parametrize("fate", ["dead", "captive"])
def test_a_dead_or_captured_duke_is_neither_taken_nor_lent_but_the_alliance_is_offered(fate):
    """AMB-20, AMB-21."""
    table = offer_alliance(getattr(embassy("ecaz", "harkonnen", advanced=True).duke("ecaz"), fate)(DUKE))
    table.do("atreides", "alliance_offer", "accept")
    if fate == "captive":  # The capture is secret, so Ecaz is asked all the same.
        assert offered(table, "ecaz", "lend_duke") == ["decline"]
        table.default()
    assert (table.p.factions["ecaz"].ally, table.events("duke_changed_hands")) == ("atreides", [])
    assert has_resumed(table)


def test_the_wait_for_ecaz_does_not_show_who_was_captured():
    """AMB-20, TLEILAXU-AMB-8: a third seat cannot tell whether the Harkonnen's secret captive is the Duke."""
    one, other = (
        triggered(embassy("ecaz", "harkonnen", advanced=True).duke("ecaz").captive(leader))
        for leader in (DUKE, "sanya_ecaz")
    )
    assert seen_by(one, "atreides") == seen_by(other, "atreides")


def test_with_the_duke_dead_and_no_alliance_possible_nothing_happens():
    """AMB-12, AMB-20, AMB-9."""
    table = triggered(embassy("ecaz", ally="emperor").dead(DUKE))
    assert (len(table.events("ambassador_had_no_effect")), table.p.ambassadors["ecaz"]) == (1, "supply")
    assert has_resumed(table)


@pytest.mark.parametrize("allied", ["ecaz", "atreides", None], ids=["ecaz allied", "entrant allied", "two players"])
def test_the_alliance_needs_both_to_be_unallied(allied):
    """AMB-20."""
    scene = embassy("ecaz", "emperor").allies(allied, "emperor") if allied else embassy("ecaz")
    table = take_duke(triggered(scene))
    assert (keeper(table), table.events("alliance_offered")) == ("ecaz", [])
    assert has_resumed(table)


def test_an_existing_ally_can_only_take_the_duke_and_holds_him_across_turns():
    """AMB-21, DUKE-2."""
    table = take_duke(triggered_for_ally(embassy("ecaz", ally="emperor")), "emperor")
    assert has_resumed(table)
    assert keeper(next_turn(table)) == "emperor"


def test_a_refused_alliance_ends_the_effect():
    """AMB-21."""
    table = offer_alliance(embassy("ecaz", "emperor")).do("atreides", "alliance_offer", "refuse")
    assert (keeper(table), table.p.factions["ecaz"].ally) == (None, None)
    assert [(each.faction, each.to) for each in table.events("alliance_offered")] == [("ecaz", "atreides")]
    assert [(each.faction, each.offered_by) for each in table.events("alliance_refused")] == [("atreides", "ecaz")]
    assert has_resumed(table)


@pytest.mark.parametrize("holder", [None, "ecaz", "moritani"])
def test_the_alliance_starts_at_once_and_the_duke_may_be_lent_for_the_turn(holder):
    """AMB-20, AMB-21, DUKE-4."""
    table = offer_alliance(embassy("ecaz", "moritani").duke(holder)).do("atreides", "alliance_offer", "accept")
    assert table.p.factions["atreides"].ally == "ecaz"
    assert has_resumed(table.do("ecaz", "lend_duke", "lend"))
    assert keeper(table.until("moritani", "place_terror")) == "atreides"
    assert keeper(next_turn(table)) is None


def test_the_loan_may_be_withheld():
    """AMB-20."""
    table = offer_alliance(embassy("ecaz", "emperor").duke("ecaz")).do("atreides", "alliance_offer", "accept")
    assert keeper(next_turn(table.do("ecaz", "lend_duke", "decline"))) == "ecaz"


def test_a_loan_does_not_end_with_the_alliance():
    """DUKE-4: Enemy of My Enemy takes the new ally on the very same entry."""
    table = offer_alliance(ambush("robbery", "ecaz").ambassador("ecaz", "carthag"))
    table.do("atreides", "alliance_offer", "accept").do("ecaz", "lend_duke", "lend")
    table.do("moritani", "terror", "offer_alliance").do("atreides", "alliance_offer", "accept")
    assert (table.p.factions["ecaz"].ally, keeper(table)) == (None, "atreides")


def test_a_lent_duke_who_is_then_given_outright_stays():
    """DUKE-2, DUKE-4."""
    table = offer_alliance(ride_to_embassy("ecaz", "emperor").spice("ecaz", 5).spice("emperor", 5))
    table.do("fremen", "alliance_offer", "accept").do("ecaz", "lend_duke", "lend").until("ecaz", "place_ambassador")
    table.do("ecaz", "place_ambassador", "use", token="ecaz", territory="arrakeen")
    ship(table.until("emperor", "shipment"), "emperor", ARRAKEEN).do("ecaz", "ambassador", "trigger_for_ally")
    assert keeper(next_turn(take_duke(table, "fremen"))) == "fremen"


def two_fronts(*places, others=("ecaz",), **rules):
    scene = position("emperor", "moritani", *others, **rules)
    for place in places:
        scene.forces("emperor", place, 2).forces("moritani", place, 2)
    return scene.at("shipment_movement")


def at_battle(scene):
    table = scene.play()
    asked_until(table, "battle")
    return table


@pytest.mark.parametrize("holder", [None, "ecaz", "emperor"])
def test_moritani_gain_the_duke_from_any_holder_for_battles_in_two_strongholds(holder):
    """DUKE-3."""
    assert keeper(at_battle(two_fronts(TABR, CARTHAG).duke(holder))) == "moritani"


def test_the_mobile_stronghold_counts_and_ecaz_need_not_play():
    """DUKE-3, DUKE-1."""
    assert keeper(at_battle(two_fronts(TABR, HMS, others=["ixians"]))) == "moritani"


@pytest.mark.parametrize(
    "scene",
    [
        lambda: two_fronts(TABR, SAND),
        lambda: two_fronts(TABR).forces("moritani", CARTHAG, 1),
        lambda: two_fronts(TABR).forces("moritani", CARTHAG, 1).forces("ecaz", CARTHAG, 1),
        lambda: two_fronts(TABR, CARTHAG).allies("ecaz", "emperor").forces("ecaz", CARTHAG, 1),
        lambda: two_fronts(TABR, CARTHAG, storm=11),
        lambda: two_fronts(TABR, CARTHAG).dead(DUKE),
        lambda: two_fronts(TABR, CARTHAG, others=["harkonnen"], advanced=True).captive(DUKE),
    ],
    ids=["sand", "no enemy", "against Ecaz", "Ecaz there too", "in storm", "dead", "captured"],
)
def test_otherwise_moritani_do_not_gain_him(scene):
    """DUKE-3."""
    assert at_battle(scene()).events("duke_changed_hands") == []


def test_a_karama_keeps_the_duke_from_moritani():
    """EMK-7."""
    table = ask_about(two_fronts(TABR, CARTHAG).duke("ecaz"), "ecaz", "hire_duke").play().until("ecaz", "karama")
    assert (keeper(table.do("ecaz", "karama", "play")), table.p.phase) == ("ecaz", "battle")


def test_a_karama_has_no_window_once_moritani_hold_him():
    """EMK-7."""
    table = ask_about(two_fronts(TABR, CARTHAG).duke("moritani"), "ecaz", "hire_duke").play()
    assert ("ecaz", "karama") not in asked_until(table, "battle")


@pytest.mark.parametrize("holder", ["ecaz", "moritani"])
@pytest.mark.parametrize("dial", [0, 5], ids=["won", "lost"])
def test_the_duke_fights_once_at_strength_six_and_is_set_aside(holder, dial):
    """DUKE-1, DUKE-4."""
    table = finish_battle(
        plan(plan(duel(holder, "emperor").duke(holder).play(), holder, DUKE), "emperor", "bashar", dial)
    )
    assert (result(table)[1][holder], keeper(table), table.p.leaders[DUKE].dead) == (6, None, False)


@pytest.mark.parametrize(("holder", "after"), [("ecaz", "ecaz"), ("moritani", None)])
def test_unused_he_leaves_moritani_at_the_end_of_the_turn_but_not_ecaz(holder, after):
    """DUKE-2, DUKE-4."""
    table = duel("ecaz", "moritani").duke(holder).play()
    plan(plan(table, "ecaz", "sanya_ecaz"), "moritani", "lupino_ord").until("moritani", "place_terror")
    assert (keeper(table), keeper(next_turn(table))) == (holder, after)


def test_he_is_worth_six_as_a_bounty():
    """DUKE-6."""
    table = duel("ecaz", "emperor").duke("ecaz").hand("emperor", "stunner").play()
    finish_battle(plan(plan(table, "ecaz", DUKE), "emperor", "bashar", weapon="stunner"))
    assert (table.p.leaders[DUKE].dead, table.spice("emperor")) == (True, 6)


def at_revival(*others, **rules):
    return position("ecaz", *others, **rules).spice("ecaz", 20).dead(DUKE).at("revival")


def revivable(table, faction="ecaz"):
    return set(offered(table, faction, "revive", "leader", "revive")) - {"none"}


def test_only_ecaz_revives_him_even_by_ghola_card():
    """DUKE-5, DUKE-6: he is then set aside."""
    scene = at_revival("moritani", "tleilaxu").duke("moritani").dead("wykk", "lupino_ord")
    table = scene.spice("tleilaxu", 20).hand("moritani", "tleilaxu_ghola").play()
    assert revivable(table, "tleilaxu") == {"wykk"}
    assert offered(table, "moritani", "tleilaxu_ghola", "leader", "leader") == ["lupino_ord"]
    table = at_revival("moritani").duke("moritani").hand("ecaz", "tleilaxu_ghola").play()
    assert (keeper(table.do("ecaz", "tleilaxu_ghola", "leader", leader=DUKE)), table.p.leaders[DUKE].dead) == (
        None,
        False,
    )


@pytest.mark.parametrize("deaths", [1, 3])
def test_ecaz_revives_him_for_five_however_many_leaders_are_dead(deaths):
    """DUKE-6, EMK-11: dying again never locks him, and a Karama gets no window."""
    table = at_revival("emperor", strict_windows=True).dead(DUKE, deaths=deaths).dead("sanya_ecaz").play()
    assert revivable(table) == {DUKE}
    table.do("ecaz", "revive", "revive", leader=DUKE)
    assert (table.spice("ecaz"), keeper(table), table.p.leaders[DUKE].dead) == (15, None, False)
    assert table.events("advantage_declared") == []


def test_he_costs_three_for_the_tleilaxus_ally_and_they_are_paid():
    """DUKE-6."""
    table = at_revival("tleilaxu", "emperor").allies("ecaz", "tleilaxu").play()
    table.do("ecaz", "revive", "revive", leader=DUKE)
    assert (table.spice("ecaz"), table.spice("tleilaxu")) == (17, 3)


def test_he_is_the_one_leader_revival_of_the_turn():
    """DUKE-6."""
    table = at_revival("emperor").dead(*FOUR, "bindikk_narvi").tanks("ecaz", 1).play()
    assert revivable(table.do("ecaz", "revive", "revive", leader=DUKE, more=True)) == set()


def test_leader_revival_opens_at_five_in_the_tanks_counting_the_duke():
    """DUKE-7, EMK-11."""
    assert revivable(at_revival("emperor").dead(*FOUR[:3]).play()) == {DUKE}
    assert revivable(at_revival("emperor").dead(*FOUR).play()) == {DUKE, *FOUR}
    alive = position("ecaz", "emperor").spice("ecaz", 20).dead(*FOUR).tanks("ecaz", 1).at("revival")
    assert revivable(alive.play()) == set()


def three_dead_with_the_duke():
    scene = ambush("assassination", entrant="ecaz").dead(DUKE, *FOUR[:3]).tanks("ecaz", 9)
    return scene.spice("ecaz", 20).hand("ecaz", "tleilaxu_ghola")


def assassinated(table):
    return ship(table, "ecaz").do("moritani", "terror", "reveal")


@pytest.mark.parametrize("first", [DUKE, "sanya_ecaz"])
def test_leader_revival_stays_open_once_the_duke_has_opened_it(first):
    """DUKE-7: as in the base cycle, until all are back."""
    table = assassinated(three_dead_with_the_duke().play(leader=[FOUR[3]])).until("ecaz", "revive")
    table.do("ecaz", "revive", "revive", leader=first)
    assert revivable(table.until("ecaz", "revive")) == {DUKE, *FOUR} - {first}


def test_a_duke_who_was_back_before_the_fourth_death_does_not_open_leader_revival():
    """DUKE-7: the five must lie in the Tanks together."""
    table = three_dead_with_the_duke().play(leader=[FOUR[3]]).do("ecaz", "tleilaxu_ghola", "leader", leader=DUKE)
    assert assassinated(table).p.leaders[FOUR[3]].dead
    assert revivable(table.until("ecaz", "revive")) == set()


def test_a_secret_execution_opens_leader_revival_and_tells_only_ecaz():
    """DUKE-7, INFO-8: it stays open though the Duke is back before Revival."""
    scene = duel("harkonnen", "ecaz", advanced=True).dead(DUKE, *FOUR[:3]).spice("ecaz", 20)
    table = scene.hand("ecaz", "tleilaxu_ghola").play(leader=[FOUR[3]])
    plan(plan(table, "harkonnen", "feyd_rautha", 1), "ecaz", "bindikk_narvi").until("harkonnen", "capture")
    table.do("harkonnen", "capture", "use").do("harkonnen", "captive", "execute")
    told = [seat for seat in table.p.seats if any(e["type"] == "leader_revival_opened" for e in table.feed(seat))]
    table.do("ecaz", "tleilaxu_ghola", "leader", leader=DUKE)
    assert (told, revivable(table.until("ecaz", "revive"))) == (["ecaz"], set(FOUR[:3]))


def test_a_leader_killed_twice_waits_for_the_ordinary_discs_and_not_for_the_duke():
    """DUKE-7."""
    twice = at_revival("emperor").dead(*FOUR, "bindikk_narvi").dead("sanya_ecaz", deaths=2)
    assert "sanya_ecaz" not in revivable(twice.play())
    assert "sanya_ecaz" in revivable(at_revival("emperor").dead(*FOUR, "bindikk_narvi", deaths=2).play())


def test_harkonnen_capture_him_after_he_has_fought_and_later_set_him_aside():
    """DUKE-8."""
    scene = duel("harkonnen", "ecaz", advanced=True).duke("ecaz").forces("harkonnen", CARTHAG, 1)
    table = scene.forces("ecaz", CARTHAG, 1).play(leader=[DUKE])
    table.do("harkonnen", "pick_battle", territory="sietch_tabr")
    plan(plan(table, "harkonnen", "feyd_rautha", 1), "ecaz", DUKE).until("harkonnen", "capture")
    table.do("harkonnen", "capture", "use").do("harkonnen", "captive", "keep")
    assert table.p.leaders[DUKE].captor == "harkonnen"

    table = duel("harkonnen", "ecaz", advanced=True).duke("ecaz").captive(DUKE).play()
    finish_battle(plan(plan(table, "harkonnen", DUKE), "ecaz", "sanya_ecaz"))
    assert (table.p.leaders[DUKE].captor, keeper(table)) == (None, None)


def test_nobody_is_asked_to_call_the_duke_traitor():
    """DUKE-1: and he is set aside after a win by traitor too."""
    table = duel("ecaz", "emperor").duke("ecaz").traitors("ecaz", "bashar").play()
    assert plan(plan(table, "ecaz", DUKE), "emperor", "bashar").asked == [("ecaz", "call_traitor")]
    assert keeper(finish_battle(call_traitor(table, "ecaz"))) is None


@pytest.mark.parametrize("others", [[], ["emperor"]], ids=["two players", "entrant allied"])
def test_with_no_alliance_to_offer_ecaz_takes_the_duke_unasked(others):
    """AMB-20, COUNT-2, GRANT-6."""
    scene = embassy("ecaz", *others)
    table = triggered(scene.allies("atreides", "emperor") if others else scene)
    assert (keeper(table), has_resumed(table)) == ("ecaz", True)


def test_with_the_duke_dead_the_alliance_is_offered_unasked():
    """AMB-21, GRANT-6."""
    assert triggered(embassy("ecaz", "emperor").dead(DUKE)).asked == [("atreides", "alliance_offer")]
