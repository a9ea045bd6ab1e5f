"""An imagined game fits all that its seat has seen, and holds nothing else of the true one."""

from random import Random

import pytest

from kanly.domain.components.factions import FIVE_LEADERS
from kanly.domain.invariants import violations
from kanly.domain.position import DECK, ROW
from kanly.infra.seating import game_from
from kanly.projections.imagine import imagine
from kanly.projections.imagine.recall import Recall
from kanly.projections.seat.feed import Feed
from tests.imagining import imagine_throughout
from tests.kit import Table, position
from tests.rules.base.playing import battlefield, plan
from tests.rules.leader_skills import scenes as skills
from tests.rules.nexus_cards import scenes as nexus
from tests.twins.games import played


def feed_of(steps, seat):
    return list(filter(None, map(Feed(seat, narrate=False).add, steps)))


def guesses(table, seat):
    feed = feed_of(table.game.pending_steps, seat)
    return [imagine(table.game.position, seat, feed, Random(seed)) for seed in range(20)]


@pytest.mark.parametrize("seed", range(8, 12))
def test_an_imagined_game_fits_the_seat_is_the_same_for_twins_and_can_be_played_on(seed):
    assert imagine_throughout(played(seed), seed, every=20) > 0


@pytest.mark.parametrize("seed", [2, 4])
def test_what_a_seat_recalls_is_true(seed):
    game = played(seed)
    sure = 0
    for number in game.running[20::20]:
        p = game.after(number).position
        for seat in p.seats[:3]:
            recall = Recall().read(feed_of(game.steps[:number], seat))
            heaps = p.piles | {faction: state.hand for faction, state in p.factions.items()}
            for card, copies in recall.cards[DECK].copies.items():
                assert all(any(card in heaps[place] for place in places) for places in copies), (number, seat, card)
                sure += sum(len(places) == 1 for places in copies)
            assert all(p.piles[pile][0] == card for pile, card in recall.top.items())
            assert recall.spice[seat] == p.factions[seat].spice
    assert sure > 100


def test_the_atreides_remember_a_card_that_they_saw_sold():
    table = position("emperor", "atreides", "guild").spice("emperor", 5).on_top(DECK, "lasgun").at("bidding").play()
    assert all(p.piles[ROW][0] == "lasgun" for p in guesses(table, "atreides"))
    table.do("emperor", "bid", action="bid", amount=2)
    table.do("atreides", "bid", action="pass")
    table.do("guild", "bid", action="pass")
    assert all(p.factions["emperor"].hand == ["lasgun"] for p in guesses(table, "atreides"))
    assert len({p.factions["emperor"].hand[0] for p in guesses(table, "guild")}) > 5


@pytest.mark.parametrize(
    ("question", "subject", "holds"),
    [
        ("holds_card", "lasgun", lambda state: "lasgun" in state.hand),
        ("holds_card", "poison_defense", lambda state: "snooper" in state.hand),
        ("holds_card", "shield", lambda state: "shield" not in state.hand),
        ("has_traitor", "bashar", lambda state: state.traitors == ["bashar"]),
        ("has_spice_at_least", 30, lambda state: state.spice >= 30),
    ],
)
def test_a_truthtrance_answer_holds(question, subject, holds):
    staged = position("emperor", "guild").hand("emperor", "truthtrance").hand("guild", "lasgun", "snooper")
    table = staged.traitors("guild", "bashar").spice("guild", 31).turn_of("emperor").play()
    table.do("emperor", "truthtrance", to="guild", question=question, subject=subject)
    if ("guild", "answer_truthtrance") in table.asked:
        table.default()
    assert all(holds(p.factions["guild"]) for p in guesses(table, "emperor"))


def test_a_side_with_no_leader_that_has_shown_a_card_is_imagined_with_a_cheap_hero():
    staged = battlefield("atreides", "emperor").dead(*FIVE_LEADERS["emperor"]).hand("emperor", "cheap_hero", "kulon")
    table = staged.play().do("atreides", "prescience", "use", element="weapon")
    table.do("emperor", "answer_prescience", weapon="kulon")
    table.do("emperor", "battle_plan", leader="cheap_hero", weapon="kulon", dial=1)
    for guess in guesses(table, "atreides"):
        assert (guess.factions["emperor"].hand, violations(guess)) == (["cheap_hero", "kulon"], [])


def drawing_for_the_rihani():
    staged = skills.battle("emperor", "guild").skill("caid", "rihani_decipherer").traitors("emperor", "master_bewt")
    return skills.fought(staged, ["emperor"], emperor=plan("caid", 3), guild=plan("guild_rep")), "exchange_traitor"


def drawing_for_a_nexus_card():
    staged = nexus.position("harkonnen", "guild").nexus("harkonnen", "harkonnen").traitors("harkonnen", "master_bewt")
    return staged.turn_of("guild").play().do("harkonnen", "exchange_one_traitor"), "return_traitors"


@pytest.mark.parametrize("scene", [drawing_for_the_rihani, drawing_for_a_nexus_card])
def test_an_imagined_game_goes_on_while_another_seat_holds_drawn_traitors(scene):
    table, prompt = scene()
    ((seat, asked),) = table.asked
    assert asked == prompt
    for guess in guesses(table, "guild"):
        imagined = Table(game_from(guess, "imagined")).default()
        assert len(imagined.p.factions[seat].traitors) == 1
