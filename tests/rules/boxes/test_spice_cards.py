import pytest

from kanly.domain.components.forces import Forces
from tests.rules.boxes.helpers import discards, position, seen

CHASM, OLD_GAP, FLAT = "red_chasm:7", "old_gap:10", "the_great_flat:15"


def blow(*cards, factions=("guild", "emperor", "harkonnen"), **rules):
    """Red Chasm is on top of pile A, and Sihaya Ridge of pile B. Old Gap blows 6 and the Great Flat 10."""
    return position(*factions, **rules).purses(2).on_top("spice_deck", *cards).at("spice_blow")


def nexuses(table):
    return len(table.events("nexus_began"))


def test_a_harvester_doubles_the_blow_but_not_the_spice_already_there():
    """E1C-13."""
    table = blow("old_gap").spice(OLD_GAP, 3).ready("emperor", "harvester").play()
    assert table.view("guild").piles["spice_a"].top == "old_gap"
    table.do("emperor", "harvester", "play")
    assert (table.p.spice, discards(table)) == ({OLD_GAP: 15}, ["harvester"])


def test_a_harvested_blow_in_storm_still_places_nothing():
    """E1C-13."""
    assert (
        blow("old_gap", storm=10).ready("emperor", "harvester").play().do("emperor", "harvester", "play").p.spice == {}
    )


@pytest.mark.parametrize(("answers", "spice"), [(("play", "pass"), (12, 10)), (("pass", "play"), (6, 20))])
def test_a_harvester_doubles_either_advanced_blow_and_only_that_one(answers, spice):
    """E1C-13."""
    table = blow("old_gap", "the_great_flat", advanced=True).ready("emperor", "harvester").play()
    for answer in answers:
        table.do("emperor", "harvester", answer)
    assert table.p.spice == {OLD_GAP: spice[0], FLAT: spice[1]}


def test_a_thumper_calls_a_worm_with_its_nexus_and_its_ride():
    """E1C-14: the blow is then drawn as usual, and no card joins the spice piles."""
    staged = (
        blow("old_gap", factions=("guild", "emperor", "fremen")).forces("guild", CHASM, 3).forces("fremen", CHASM, 2)
    )
    table = staged.spice(CHASM, 8).ready("emperor", "thumper").play()
    assert table.events("spice_card_turned") == []
    table.do("emperor", "thumper", "play").until("fremen", "worm_ride")
    assert (table.at("guild", "tanks"), table.p.spice, nexuses(table)) == (Forces(3), {OLD_GAP: 6}, 1)
    assert (table.p.piles["spice_a"], discards(table)) == (["old_gap"], ["thumper"])


def test_a_thumper_is_the_first_worm_of_pile_a():
    """E1C-14: so the Fremen may place the next one."""
    staged = blow("shai_hulud", "old_gap", factions=("guild", "emperor", "fremen"), advanced=True)
    table = staged.ready("emperor", "thumper").play().do("emperor", "thumper", "play")
    assert table.events("worm_appeared")[0].territory == "red_chasm"
    assert table.asked == [("fremen", "place_worm")]


def test_a_thumper_is_offered_once_a_phase_and_not_on_turn_one():
    """E1C-14."""
    table = blow("old_gap", "the_great_flat", advanced=True).ready("emperor", "thumper").play()
    assert table.do("emperor", "thumper", "pass").p.phase == "bidding"
    assert blow("old_gap", turn=1).ready("emperor", "thumper").play().p.phase == "bidding"


def test_amal_takes_half_of_everyones_spice_rounded_up():
    """E1C-15: the player's too; uncollected bribes are safe, and each loss is public."""
    staged = position("guild", "emperor", "harkonnen").spice("guild", 5).spice("emperor", 12).spice("harkonnen", 1)
    table = staged.ready("guild", "amal").at("revival").play().do("emperor", "bribe", to="harkonnen", amount=4)
    assert (table.p.phase, table.asked) == ("shipment_movement", [("guild", "amal")])
    table.do("guild", "amal", "play")
    assert [table.spice(each) for each in table.p.seats] == [2, 4, 0]
    assert (table.p.factions["harkonnen"].waiting_spice, discards(table)) == ({"bribes": 4}, ["amal"])
    assert [event["amount"] for event in seen(table, None, "spice_paid") if event["reason"] == "amal"] == [3, 4, 1]


def test_amal_comes_before_anything_in_any_phase():
    """E1C-15: played as Charity opens, it makes a faction poor enough to claim."""
    table = blow("old_gap").ready("guild", "amal").play().do("guild", "amal", "play")
    assert [each.amount for each in table.events("spice_paid") if each.reason == "charity"] == [1, 1, 1]
    phases = set()
    while len(phases) < 9:
        phases.add(table.until("guild", "amal").p.phase)
        table.default()
    assert table.p.turn == 3


def test_the_sandtrout_ends_every_alliance_and_is_set_aside():
    """TROUT-1: another card is turned, and it is not doubled."""
    staged = blow("sandtrout", "old_gap", factions=("guild", "emperor", "harkonnen", "atreides"))
    table = staged.allies("guild", "emperor").allies("harkonnen", "atreides").play()
    assert [state.ally for state in table.p.factions.values()] == [None] * 4
    assert (table.view(None).piles["spice_aside"].top, table.p.spice, nexuses(table)) == ("sandtrout", {OLD_GAP: 6}, 0)


def test_the_sandtrout_stays_out_of_a_reshuffle():
    """TROUT-1."""
    staged = blow().on_top("spice_aside", "sandtrout")
    table = staged.on_top("spice_a", *staged.p.piles["spice_deck"]).play(spice_deck=["old_gap"])
    assert (table.p.piles["spice_aside"], len(table.p.piles["spice_deck"])) == (["sandtrout"], 20)


def test_the_next_worm_does_nothing_and_the_blow_is_doubled():
    """TROUT-1, TROUT-2: it waited from an earlier turn; no Nexus, nothing devoured, no ride."""
    staged = blow("shai_hulud", "old_gap", factions=("guild", "emperor", "fremen")).on_top("spice_aside", "sandtrout")
    table = staged.forces("guild", CHASM, 3).forces("fremen", CHASM, 2).spice(CHASM, 8).play()
    assert (table.p.phase, nexuses(table)) == ("bidding", 0)
    assert (table.at("guild", CHASM), table.p.spice) == (Forces(3), {CHASM: 8, OLD_GAP: 12})
    assert (sorted(table.p.piles["spice_a"]), table.p.piles["spice_aside"]) == (
        ["old_gap", "sandtrout", "shai_hulud"],
        [],
    )


def test_the_sandtrout_waits_across_piles():
    """TROUT-1, TROUT-2."""
    table = blow("sandtrout", "old_gap", "shai_hulud", "the_great_flat", advanced=True).play()
    assert (table.p.spice, nexuses(table)) == ({OLD_GAP: 6, FLAT: 20}, 0)


def test_a_second_worm_is_an_ordinary_first_worm_and_nothing_is_doubled():
    """TROUT-2."""
    table = blow("sandtrout", "shai_hulud", "shai_hulud", "old_gap").forces("guild", CHASM, 3).play()
    assert (table.at("guild", "tanks"), table.p.spice, nexuses(table)) == (Forces(3), {OLD_GAP: 6}, 1)


def test_a_thumper_sets_off_the_sandtrout_and_a_harvester_doubles_again():
    """TROUT-3."""
    staged = blow("old_gap").on_top("spice_aside", "sandtrout").forces("guild", CHASM, 3)
    table = staged.ready("guild", "thumper").ready("guild", "harvester").play()
    table.do("guild", "thumper", "play").do("guild", "harvester", "play")
    assert (table.at("guild", CHASM), table.p.spice, nexuses(table)) == (Forces(3), {OLD_GAP: 24}, 0)


def test_a_nexus_already_caused_is_still_held():
    """TROUT-3."""
    table = blow("shai_hulud", "sandtrout", "shai_hulud", "old_gap").play()
    assert (table.p.spice, nexuses(table)) == ({OLD_GAP: 12}, 1)


def test_a_worm_summoned_by_the_fremen_does_not_set_it_off():
    """TROUT-3."""
    staged = blow("old_gap", "the_great_flat", factions=("guild", "emperor", "fremen"), advanced=True)
    table = staged.on_top("spice_aside", "sandtrout").forces("guild", CHASM, 3).hand("fremen", "karama").play()
    table.do("fremen", "summon_worm_window", "play", territory="red_chasm")
    assert (table.at("guild", "tanks"), table.p.piles["spice_aside"], nexuses(table)) == (Forces(3), ["sandtrout"], 1)


def test_the_ignored_worms_of_turn_one_do_not_set_it_off():
    """TROUT-4."""
    table = blow("sandtrout", "shai_hulud", "old_gap", turn=1).play()
    assert (table.p.spice, table.p.piles["spice_aside"]) == ({OLD_GAP: 6}, ["sandtrout"])
    assert table.p.piles["spice_deck"].count("shai_hulud") == 6
