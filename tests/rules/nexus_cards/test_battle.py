"""Nexus cards in a battle."""

import pytest

from kanly.domain.components.forces import Forces
from tests.rules.base.playing import ARENA, fight, learned, offered, plan, result, seen
from tests.rules.nexus_cards.scenes import card_of, discarded, play, position


def battle(aggressor, defender, *others, forces=(5, 5), **rules):
    staged = position(aggressor, defender, *others, **rules)
    return staged.forces(aggressor, ARENA, forces[0]).forces(defender, ARENA, forces[1]).at("battle")


def is_asked_about(table, seat, use):
    return (seat, "nexus_card") in table.asked and table.p.stack[-1].use.id == use


def reach(table, seat, use):
    while not is_asked_about(table, seat, use):
        assert table.p.battle, f"{seat} were never asked about {use}"
        table.default()
    return table


def asked_about(table, seat):
    """Every use that the seat is asked about in the rest of the battle."""
    uses = []
    while table.p.battle:
        uses += [table.p.stack[-1].use.id] if table.asked[0] == (seat, "nexus_card") else []
        table.default()
    return uses


def test_atreides_see_a_second_element_and_both_answers_fit_one_plan():
    """NXC-22."""
    staged = battle("atreides", "guild", decks=("ixians_tleilaxu",)).hand("guild", "chemistry", "shield")
    table = (
        staged.nexus("atreides", "atreides")
        .play()
        .until("atreides", "prescience")
        .do("atreides", "prescience", "use", element="weapon")
    )
    table.do("guild", "answer_prescience", weapon="chemistry")
    assert offered(table, "atreides", "nexus_card", "element", action="play") == ["leader", "defense", "dial"]
    play(table, "atreides", element="defense")
    assert offered(table, "guild", "answer_prescience", "defense") == ["shield"]
    table.do("guild", "answer_prescience")
    assert table.view("atreides").battle.sides[1].foreseen == {"weapon": "chemistry", "defense": "shield"}
    assert table.view(None).battle.sides[1].foreseen == {"weapon": None, "defense": None}


def test_there_is_no_second_element_without_a_first():
    """NXC-22."""
    assert "second_element" not in asked_about(
        battle("atreides", "guild").nexus("atreides", "atreides").play(), "atreides"
    )


def test_borrowed_prescience_binds_and_only_the_holder_sees_the_answer():
    """NXC-23, NXC-11."""
    staged = battle("emperor", "guild", "fremen").nexus("emperor", "atreides").hand("guild", "karama")
    table = play(reach(staged.play(), "emperor", "borrow_prescience"), "emperor", element="dial")
    table.do("guild", "answer_prescience", dial=3)
    assert seen(table, None, "prescience_asked")[0]["text"] == "Emperor use Prescience on the dial of Spacing Guild."
    assert ["value" in seen(table, seat, "prescience_answered")[0] for seat in ("emperor", "fremen")] == [True, False]
    assert table.options("guild", "battle_plan").next.name == "leader"
    assert offered(table, "guild", "battle_plan", "dial") == [3]


def test_borrowed_prescience_cannot_ask_the_dial_of_a_no_field():
    """NXC-23, NOFIELD-7."""
    staged = battle("emperor", "richese", forces=(5, 0)).no_field(ARENA, 3).nexus("emperor", "atreides")
    table = reach(staged.play(), "emperor", "borrow_prescience")
    assert "dial" not in offered(table, "emperor", "nexus_card", "element", action="play")


def test_a_borrowed_voice_comes_before_prescience():
    """NXC-26."""
    table = battle("atreides", "guild").nexus("guild", "bene_gesserit").hand("atreides", "shield").play()
    play(table, "guild", command="not_play", card="projectile_defense")
    assert (table.asked, discarded(table)) == ([("atreides", "prescience")], ["bene_gesserit"])
    assert offered(table.until("atreides", "battle_plan"), "atreides", "battle_plan", "defense") == ["none"]


def test_against_partners_the_opponent_is_their_lead():
    """NXC-69."""
    staged = battle("guild", "emperor", "ecaz").allies("ecaz", "emperor").forces("ecaz", ARENA, 2)
    table = staged.nexus("guild", "bene_gesserit").play().do("ecaz", "name_lead", lead="ecaz")
    play(table, "guild", command="play", card="lasgun")
    assert table.events("voice_used")[0].faction == "ecaz"


def test_sardaukar_that_ecaz_dials_can_be_betrayed():
    """NXC-69, NXC-28."""
    staged = battle("guild", "emperor", "ecaz", forces=(5, 0), advanced=True).forces("emperor", ARENA, elite=2)
    staged.allies("ecaz", "emperor").forces("ecaz", ARENA, 2).nexus("guild", "emperor")
    table = play(reach(staged.play().do("ecaz", "name_lead", lead="ecaz"), "guild", "stop_sardaukar"), "guild")
    assert offered(table.until("ecaz", "battle_plan"), "ecaz", "battle_plan", "dial")[-1] == 1


def test_borrowed_sardaukar():
    """NXC-29, NXC-10: worked example 5. Unplayed, the card counts for nothing."""
    staged = (
        battle("emperor", "harkonnen", forces=(7, 1), advanced=True).spice("emperor", 3).nexus("emperor", "emperor")
    )
    table = staged.play().until("emperor", "battle_plan")
    assert offered(table, "emperor", "battle_plan", "dial")[-1] == 5
    table = play(reach(staged.play(), "emperor", "count_as_sardaukar"), "emperor").until("emperor", "battle_plan")
    assert offered(table, "emperor", "battle_plan", "dial")[-1] == 9
    fight(table, emperor=plan("bashar", 9, spice=3), harkonnen=plan("umman_kudu"))
    assert (table.at("emperor", "tanks").ordinary, table.at("emperor", "tanks").elite) == (7, 0)


@pytest.mark.parametrize(("enemy", "elites"), [("fremen", 0), ("guild", 1)])
def test_no_forces_are_borrowed_against_the_fremen_or_beside_real_sardaukar(enemy, elites):
    """NXC-29."""
    staged = battle("emperor", enemy, advanced=True).forces("emperor", ARENA, elite=elites).nexus("emperor", "emperor")
    assert "count_as_sardaukar" not in asked_about(staged.play(), "emperor")


def test_suboids_are_worth_one_in_every_battle_of_the_turn():
    """NXC-46: worked example 6."""
    staged = battle("ixians", "guild", forces=(4, 1), advanced=True).forces("ixians", ARENA, elite=2).spice("ixians", 1)
    staged.forces("ixians", "old_gap:10", 3).forces("guild", "old_gap:10", 1).nexus("ixians", "ixians")
    table = staged.play().do("ixians", "pick_battle", territory="habbanya_sietch")
    play(reach(table, "ixians", "full_strength_suboids"), "ixians").until("ixians", "battle_plan")
    assert offered(table, "ixians", "battle_plan", "dial")[-1] == 7
    fight(table, ixians=plan("dominic_vernius"), guild=plan("guild_rep")).until("ixians", "battle_plan")
    assert offered(table, "ixians", "battle_plan", "dial")[-1] == 3
    while table.p.turn == 2:
        table.default()
    assert not table.p.has("full_strength_suboids", "ixians")


def test_a_call_undone():
    """NXC-40: worked example 4."""
    staged = battle("harkonnen", "fremen", "emperor").traitors("harkonnen", "stilgar", "chani", "caid", "burseg")
    table = staged.nexus("emperor", "harkonnen").play()
    fight(table, ["harkonnen"], harkonnen=plan("umman_kudu", 1), fremen=plan("stilgar", 2))
    play(table, "emperor")
    assert (result(table).totals, table.at("fremen", "tanks").total) == ({"harkonnen": 2, "fremen": 9}, 2)
    dealt = [(event.source, event.to, len(event.cards)) for event in table.events("traitors_dealt")]
    assert dealt == [("harkonnen", "traitor_deck", 1), ("traitor_deck", "harkonnen", 1)]
    assert [event["phase"] for event in seen(table, None, "phase_began")][-2:] == ["mentat_pause", "storm"]


def test_when_both_called_the_other_is_left_a_lone_caller():
    """NXC-40."""
    staged = battle("harkonnen", "fremen").traitors("harkonnen", "stilgar").traitors("fremen", "umman_kudu")
    table = staged.nexus("fremen", "harkonnen").play()
    fight(table, ["harkonnen", "fremen"], harkonnen=plan("umman_kudu"), fremen=plan("stilgar"))
    assert (result(play(table, "fremen")).by, result(table).winner) == ("traitor", "fremen")


def test_a_call_for_an_ally_can_be_undone_too():
    """NXC-40, HAR-3."""
    staged = battle("guild", "fremen", "harkonnen").allies("guild", "harkonnen").traitors("harkonnen", "stilgar")
    table = fight(
        staged.nexus("fremen", "harkonnen").play(), ["harkonnen"], guild=plan("guild_rep"), fremen=plan("stilgar")
    )
    assert result(play(table, "fremen")).by == "totals"


@pytest.mark.parametrize("betrayed", [True, False])
def test_a_face_dancer_can_be_stopped_before_any_force_is_named(betrayed):
    """NXC-48, FD-7."""
    staged = battle("emperor", "guild", "tleilaxu").traitors("tleilaxu", "caid").nexus("guild", "tleilaxu")
    table = fight(staged.play(), emperor=plan("caid"), guild=plan("guild_rep")).until("tleilaxu", "face_dancer")
    table.do("tleilaxu", "face_dancer", "reveal").do("guild", "nexus_card", "play" if betrayed else "pass")
    if not betrayed:
        table.do("tleilaxu", "face_dancer_forces", forces={"reserves": {"ordinary": 2}})
    after = (table.p.leaders["caid"].dead, table.at("emperor", ARENA).total, table.at("tleilaxu", ARENA).total)
    assert after == ((False, 5, 0) if betrayed else (True, 0, 2))
    assert len(table.p.factions["tleilaxu"].traitors) == 3


@pytest.mark.parametrize(("hand", "shown"), [(("shield", "lasgun"), ("lasgun",)), (("shield",), ())])
def test_a_winner_sees_a_card_that_was_not_played(hand, shown):
    """NXC-54."""
    table = battle("emperor", "guild", "fremen").hand("guild", *hand).nexus("emperor", "choam").play()
    fight(table, emperor=plan("caid"), guild=plan("guild_rep", defense="shield"))
    play(reach(table, "emperor", "look_after_win"), "emperor")
    assert (learned(table, "emperor")["some_cards"], "items" in seen(table, "fremen", "shown")[0]) == (shown, False)


def test_a_loser_keeps_one_card_that_a_winner_could():
    """NXC-66."""
    table = battle("emperor", "guild").hand("guild", "cheap_hero", "shield", "kulon").nexus("guild", "moritani").play()
    fight(table, emperor=plan("caid"), guild=plan("cheap_hero", weapon="kulon", defense="shield"))
    assert offered(table, "guild", "nexus_card", "card", action="play") == ["kulon", "shield"]
    assert (play(table, "guild", card="shield").hand("guild"), card_of(table, "guild")) == (["shield"], None)


def test_truthtrance_may_ask_about_a_nexus_card():
    """NXC-7."""
    table = position("emperor", "guild").nexus("guild", "choam").hand("emperor", "truthtrance").at("storm").play()
    table.do("emperor", "truthtrance", to="guild", question="holds_nexus_card", subject="choam")
    assert "do you hold the CHOAM Nexus card?" in seen(table, None, "truthtrance_asked")[0]["text"]
    assert (table.events("truthtrance_answered")[0].answer, table.p.promises) == ("yes", [])


def test_the_voice_can_be_cancelled_before_answering_a_borrowed_prescience():
    """NXC-23, KAR-7: the answer would otherwise be fixed under the Voice."""
    staged = battle("bene_gesserit", "guild").nexus("bene_gesserit", "atreides").hand("guild", "karama", "stunner")
    table = staged.play().do("bene_gesserit", "voice", "use", command="not_play", card="projectile_weapon")
    play(reach(table, "bene_gesserit", "borrow_prescience"), "bene_gesserit", element="weapon")
    table.do("guild", "answer_prescience", cancel="voice", karama="karama")
    assert "stunner" in offered(table, "guild", "answer_prescience", "weapon")


def test_the_first_answer_cannot_be_cancelled_with_the_second():
    """NXC-22, NXC-11."""
    table = battle("atreides", "guild").nexus("atreides", "atreides").hand("guild", "karama").play()
    table.until("atreides", "prescience").do("atreides", "prescience", "use", element="dial")
    play(table.do("guild", "answer_prescience", dial=1), "atreides", element="leader")
    table.refused("guild", "answer_prescience", cancel="prescience", karama="karama")


@pytest.mark.parametrize(("house_rules", "open_"), [((), ["pass", "play"]), (("open_hand_sizes",), ["pass"])])
def test_no_look_is_offered_at_a_hand_that_is_known_to_be_empty(house_rules, open_):
    """NXC-54, NXC-14, HOUSE-18."""
    table = battle("emperor", "guild", house_rules=house_rules).nexus("emperor", "choam").play()
    fight(table, emperor=plan("caid"), guild=plan("guild_rep"))
    assert offered(reach(table, "emperor", "look_after_win"), "emperor", "nexus_card", "action") == open_


def test_a_sardaukar_that_joins_borrowed_ones_is_lost_as_itself():
    """NXC-29, HW-39."""
    scene = position("emperor", "guild", advanced=True, modules=("homeworlds",)).nexus("emperor", "emperor")
    scene.tanks("emperor", 0, 5).hand("emperor", "tleilaxu_ghola").spice("emperor", 3)
    scene.p.factions["emperor"].at_second_home = Forces(2)
    table = scene.forces("guild", "salusa_secundus", 1).at("battle").play()
    play(reach(table, "emperor", "count_as_sardaukar"), "emperor").until("emperor", "battle_plan")
    table.do("emperor", "tleilaxu_ghola", "forces", forces={"tanks": {"elite": 1}})
    fight(table, emperor=plan("caid", 6, spice=3), guild=plan("guild_rep"))
    while table.p.battle:
        table.default()
    assert table.at("emperor", "tanks") == Forces(2, 5)
