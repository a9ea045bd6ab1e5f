"""A shown element, the Voice and a Truthtrance promise are each kept, or lapse in the open."""

import pytest
from msgspec.structs import replace

from kanly.domain.invariants import violations
from tests.rules.base.playing import EMPERORS_FIVE, battlefield, fight, offered, plan, seal, seen

DECKS = ("ixians_tleilaxu",)


def answered(staged, seat, element, value):
    table = staged.play().until("atreides", "prescience").do("atreides", "prescience", "use", element=element)
    return table.until(seat, "answer_prescience").do(seat, "answer_prescience", **{element: value})


def test_a_pledge_behind_a_shown_dial_cannot_be_lowered_or_spent():
    """ATR-3, CHOAM-7."""
    staged = battlefield("atreides", "guild", "choam", advanced=True).allies("guild", "choam").spice("choam", 7)
    staged.p.factions["choam"].pledge = 5
    table = answered(staged, "guild", "dial", 5).until("guild", "battle_plan")
    assert offered(table, "choam", "pledge", "amount") == [5, 6, 7]
    assert offered(table, "choam", "bribe", "amount") == [1, 2]
    assert offered(table, "guild", "battle_plan", "dial") == [5]
    seal(table, guild=plan("guild_rep", 5, spice=5, ally_pays=5), atreides=plan("duncan_idaho"))
    assert offered(table, "choam", "pledge", "amount")[0] == 0


def test_what_an_ally_may_do_does_not_tell_it_the_shown_dial():
    """ATR-3."""

    def options(dial):
        staged = battlefield("atreides", "guild", "choam", advanced=True).allies("guild", "choam").spice("choam", 7)
        staged.p.factions["choam"].pledge = 5
        table = answered(staged, "guild", "dial", dial)
        return [offered(table, "choam", prompt, "amount") for prompt in ("pledge", "bribe")]

    assert options(0) == options(5)


def test_the_card_that_a_shown_card_needs_beside_it_cannot_be_given_away():
    """ATR-3, E1C-5."""
    staged = battlefield("atreides", "guild", "richese", decks=DECKS)
    table = answered(staged.hand("guild", "chemistry", "shield", "stunner", "distrans"), "guild", "weapon", "chemistry")
    assert offered(table, "guild", "distrans", "card") == ["stunner"]


def test_the_cheap_hero_that_lets_a_shown_card_be_played_cannot_be_given_away():
    """ATR-3, BAT-6."""
    staged = battlefield("atreides", "emperor", "richese").dead(*EMPERORS_FIVE)
    table = answered(staged.hand("emperor", "cheap_hero", "stunner", "distrans"), "emperor", "weapon", "stunner")
    assert "distrans" not in table.standing("emperor")


def test_a_side_that_showed_no_leader_may_revive_only_forces():
    """ATR-3, CARD-10."""
    staged = (
        battlefield("atreides", "emperor").dead(*EMPERORS_FIVE).tanks("emperor", 2).hand("emperor", "tleilaxu_ghola")
    )
    table = answered(staged, "emperor", "leader", "none")
    assert offered(table, "emperor", "tleilaxu_ghola", "action") == ["forces"]


def test_a_side_that_showed_no_leader_may_not_search_out_a_cheap_hero():
    """ATR-3, CACHE-4."""
    staged = battlefield("atreides", "emperor", "richese").dead(*EMPERORS_FIVE).spice("emperor", 2)
    staged.hand("emperor", "nullentropy_box").on_top("discard", "cheap_hero", "shield", "snooper")
    table = answered(staged, "emperor", "leader", "none").do("emperor", "nullentropy_box")
    assert offered(table, "emperor", "search_discards", "card") == ["shield", "snooper"]


def test_a_karama_that_makes_a_shown_dial_impossible_has_it_shown_again():
    """ATR-3, KAR-8."""
    staged = battlefield("atreides", "emperor", forces=(5, 0), advanced=True).spice("emperor", 2)
    staged.forces("emperor", "habbanya_sietch:17", elite=2).hand("atreides", "karama")
    table = answered(staged, "emperor", "dial", 4).until("atreides", "battle_plan")
    table.do("atreides", "battle_plan", cancel="sardaukar", karama="karama")
    assert table.asked == [("emperor", "answer_prescience")]
    assert (len(seen(table, None, "answer_lapsed")), table.view("atreides").battle.sides[1].foreseen_value) == (1, None)
    table.do("emperor", "answer_prescience", dial=1.5)
    assert table.view("atreides").battle.sides[1].foreseen_value == "1.5"
    assert offered(table, "emperor", "battle_plan", "dial") == [1.5]


def test_a_third_factions_gift_that_makes_an_answer_impossible_has_it_shown_again():
    """ATR-3, CACHE-3."""
    staged = (
        battlefield("atreides", "emperor", "richese").dead(*EMPERORS_FIVE).hand("richese", "distrans", "cheap_hero")
    )
    table = answered(staged, "emperor", "leader", "none").until("emperor", "battle_plan")
    table.do("richese", "distrans", to="emperor", card="cheap_hero")
    table.until("emperor", "answer_prescience").do("emperor", "answer_prescience")
    assert table.view("atreides").battle.sides[1].foreseen_value == "cheap_hero"


@pytest.mark.parametrize(("hand", "weapon", "lapses"), [("chaumas", "chaumas", 0), ("stunner", "none", 1)])
def test_a_voice_that_cannot_be_obeyed_lapses_at_the_reveal_and_no_sooner(hand, weapon, lapses):
    """BG-3."""
    table = battlefield("bene_gesserit", "guild").hand("guild", hand).play()
    table.do("bene_gesserit", "voice", "use", command="play", card="poison_weapon")
    seal(table, guild=plan("guild_rep", weapon=weapon))
    assert seen(table, None, "word_lapsed") == []
    fight(table, bene_gesserit=plan("alia"))
    assert len(seen(table, None, "word_lapsed")) == lapses


def test_a_truthtrance_promise_that_can_no_longer_be_kept_lapses_in_the_open():
    """CARD-12."""
    staged = battlefield("emperor", "guild", advanced=True).spice("guild", 5).hand("emperor", "truthtrance")
    table = staged.play().until("guild", "battle_plan")
    table.do("emperor", "truthtrance", to="guild", question="will_dial_at_least", subject=5)
    table.do("guild", "answer_truthtrance", answer="yes").do("guild", "bribe", to="emperor", amount=1)
    fight(table, guild=plan("guild_rep", 2), emperor=plan("bashar"))
    (lapse,) = seen(table, None, "word_lapsed")
    assert lapse["text"] == "Spacing Guild could not keep their Truthtrance answer about dialing at least 5."


def test_the_law_finds_a_plan_that_breaks_a_word_in_silence():
    """ATR-3, BG-3."""
    table = seal(answered(battlefield("atreides", "guild"), "guild", "dial", 3), guild=plan("guild_rep", 3))
    side = table.p.fight.side_of("guild")
    side.plan = replace(side.plan, dial=2)
    assert violations(table.p) == ["the plan of guild has not the dial that they showed"]
    table = seal(battlefield("emperor", "guild").play(), guild=plan("guild_rep"), emperor=plan("bashar"))
    table.p.fight.side_of("guild").voice = (True, "lasgun")
    assert violations(table.p) == ["the plan of guild goes against voice lasgun, and nobody was told"]
