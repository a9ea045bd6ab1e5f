"""The Richese Ambassador: an automatic purchase."""

import pytest

from kanly.infra.bots import LEVELS
from kanly.infra.seating import play_out
from tests.kit import Table
from tests.rules.ambassadors.scenes import (
    BG,
    embassy,
    entered,
    has_resumed,
    lines,
    log,
    offered,
    payments,
    seen_by,
    ship,
    triggered,
    triggered_for_ally,
)

THREE_CARDS = ("shield", "shield", "snooper")


def shop(*others, buyer="ecaz", spice=3, **rules):
    scene = embassy("richese", *others, ally=None if buyer == "ecaz" else buyer, **rules)
    return scene.spice(buyer, spice).on_top("deck", "lasgun", "hajr")


def test_the_beneficiary_pays_three_and_draws_the_top_card_unasked():
    """RICHESE-AMB-1, RICHESE-AMB-7, AMB-25, GRANT-6."""
    table = triggered(shop(spice=7))
    assert (table.spice("ecaz"), table.hand("ecaz")) == (4, ["lasgun"])
    assert payments(table, "treachery_card") == [("ecaz", "bank", 3)]
    assert table.events("ambassador_had_no_effect") == []
    assert has_resumed(table)


def test_three_spice_and_one_free_place_are_enough():
    """RICHESE-AMB-2."""
    table = triggered(shop().hand("ecaz", *THREE_CARDS))
    assert (table.spice("ecaz"), len(table.hand("ecaz"))) == (0, 4)


def test_an_empty_deck_is_reshuffled_from_the_discards():
    """RICHESE-AMB-2."""
    scene = shop()
    scene.p.piles["discard"], scene.p.piles["deck"] = scene.p.piles["deck"], []
    assert triggered(scene, deck=["stunner"]).hand("ecaz") == ["stunner"]


def test_spice_pledged_by_the_ally_does_not_count():
    """RICHESE-AMB-2."""
    table = entered(embassy("richese", ally="choam").spice("ecaz", 2).spice("choam", 9))
    table.do("choam", "pledge", amount=9).do("ecaz", "ambassador", "trigger")
    assert (table.spice("ecaz"), table.hand("ecaz"), table.view("ecaz").me.ally_pledge) == (2, [], 9)


def test_the_current_hand_limit_counts():
    """RICHESE-AMB-2, TERROR-9."""
    scene = shop(buyer="moritani").hand("moritani", *THREE_CARDS).terror("atomics", "removed")
    scene.p.aftermath = "arrakeen"
    assert triggered_for_ally(scene).spice("moritani") == 3


def too_poor(scene):
    return scene.spice("choam", 2)


def full_hand(scene):
    return scene.hand("choam", *THREE_CARDS, "snooper", "snooper")


def no_card_to_draw(scene):
    scene.p.piles["removed"], scene.p.piles["deck"] = scene.p.piles["deck"], []
    return scene


def test_every_failure_looks_the_same_and_opens_no_window():
    """RICHESE-AMB-2, RICHESE-AMB-3, RICHESE-AMB-7, AMB-12: CHOAM's hand is full at five."""
    tables = []
    for cause in (too_poor, full_hand, no_card_to_draw):
        table = entered(cause(shop("emperor", buyer="choam")).order("atreides", "card_income", "ask"))
        before = (table.spice("choam"), table.hand("choam")[:])
        tables.append(table.do("ecaz", "ambassador", "trigger_for_ally"))
        assert (table.spice("choam"), table.hand("choam")) == before
        assert (table.spice("emperor"), table.p.ambassadors["richese"]) == (0, "used")
        assert [(e.beneficiary, e.effect) for e in table.events("ambassador_had_no_effect")] == [("choam", "richese")]
        assert has_resumed(table)
    for seat in ("ecaz", "choam", "atreides", "emperor", None):
        assert log(tables[0], seat) == log(tables[1], seat) == log(tables[2], seat)


@pytest.mark.parametrize("token", ["richese", BG])
def test_ecaz_cannot_tell_whether_its_ally_can_buy(token):
    """RICHESE-AMB-4, RICHESE-AMB-7, AMB-12: the deck is public in size, so the spare cards lie with a third seat."""
    cards = (*THREE_CARDS, "snooper")
    tables = [
        entered(embassy(token, ally="emperor").spice("emperor", spice).hand(holder, *cards))
        for spice, holder in ((9, "atreides"), (0, "atreides"), (9, "emperor"))
    ]
    for table in tables:
        assert offered(table, "ecaz", "ambassador") == ["leave", "trigger", "trigger_for_ally"]
        assert seen_by(table, "ecaz") == seen_by(tables[0], "ecaz")
    if token == BG:
        for table in tables:
            table.do("ecaz", "ambassador", "trigger_for_ally")
        assert seen_by(tables[0], "ecaz") == seen_by(tables[1], "ecaz") == seen_by(tables[2], "ecaz")


def test_the_payment_is_public_and_the_card_is_secret():
    """RICHESE-AMB-5, RICHESE-AMB-7, AMB-13: not even Ecaz sees its ally's card, and nobody sees it beforehand."""
    one, other = (
        entered(embassy("richese", ally="emperor").spice("emperor", 3).on_top("deck", card))
        for card in ("lasgun", "hajr")
    )
    for seat in ("emperor", "ecaz", "atreides", None):
        assert seen_by(one, seat) == seen_by(other, seat)
    for table in (one, other):
        table.do("ecaz", "ambassador", "trigger_for_ally")
    for seat in ("ecaz", "atreides", None):
        assert seen_by(one, seat) == seen_by(other, seat)
    assert [(each["payer"], each["amount"]) for each in lines(one, None, "spice_paid")][-1] == ("emperor", 3)
    assert [each["card"] for each in lines(one, "emperor", "card_dealt")] == ["lasgun"]


def test_a_seated_emperor_takes_the_price_unless_it_is_the_buyer():
    """RICHESE-AMB-6."""
    assert triggered(shop("emperor")).spice("emperor") == 3
    assert triggered_for_ally(shop(buyer="emperor")).spice("emperor") == 0


def test_seated_richese_get_nothing():
    """RICHESE-AMB-6."""
    assert triggered(shop("richese")).spice("richese") == 0


@pytest.mark.parametrize(("held", "drawn"), [(6, {"lasgun", "hajr"}), (7, {"lasgun"})])
def test_a_harkonnen_buyer_with_room_draws_its_bonus(held, drawn):
    """RICHESE-AMB-6."""
    cards = (["shield"] * 4 + ["snooper"] * 3)[:held]
    table = triggered_for_ally(shop(buyer="harkonnen").hand("harkonnen", *cards))
    assert (set(table.hand("harkonnen")) - set(cards), table.spice("harkonnen")) == (drawn, 0)


@pytest.mark.parametrize("income", ["pass", "play"])
@pytest.mark.parametrize("bonus", ["pass", "play"])
def test_a_karama_cancels_the_income_or_the_bonus_separately(income, bonus):
    """RICHESE-AMB-6, GRANT-10: never the purchase."""
    scene = shop("emperor", buyer="harkonnen").hand("atreides", "karama", "karama").order("atreides", "karama", "ask")
    table = triggered_for_ally(scene).do("atreides", "karama", income).do("atreides", "karama", bonus)
    assert table.spice("emperor") == (3 if income == "pass" else 0)
    assert table.hand("harkonnen") == (["hajr", "lasgun"] if bonus == "pass" else ["lasgun"])
    assert table.spice("harkonnen") == 0
    assert has_resumed(table)


def test_the_ixian_allys_replacement_belongs_to_bidding():
    """RICHESE-AMB-6."""
    table = triggered(embassy("richese", ally="ixians").spice("ecaz", 3).on_top("deck", "lasgun"))
    assert table.hand("ecaz") == ["lasgun"]
    assert has_resumed(table)


THINKING_BOTS = pytest.mark.parametrize("level", [level for level in LEVELS if level != "random"])


def left_to_bots(scene, level):
    """Atreides ship to Carthag, and bots play until the entrant has its move."""
    table = ship(Table(scene.game(bot=level)), "atreides")
    steps = play_out(table.game, "seed")
    while table.asked != [("atreides", "move")]:
        next(steps)
    return table


@THINKING_BOTS
def test_a_bot_buys_if_it_can_and_otherwise_leaves_the_token(level):
    """RICHESE-AMB-7."""
    assert left_to_bots(shop(spice=9), level).hand("ecaz") == ["lasgun"]
    for scene in (shop(spice=2), shop(spice=9).hand("ecaz", *THREE_CARDS, "snooper")):
        assert left_to_bots(scene, level).p.ambassadors["richese"] == "carthag"


@THINKING_BOTS
def test_a_bot_names_its_ally_without_knowing_whether_it_can_pay(level):
    """RICHESE-AMB-7, RICHESE-AMB-4."""
    poor, rich = (left_to_bots(shop(buyer="emperor", spice=spice), level) for spice in (0, 9))
    assert (poor.hand("emperor"), rich.hand("emperor")) == ([], ["lasgun"])
    assert [each.beneficiary for each in poor.events("ambassador_had_no_effect")] == ["emperor"]


@THINKING_BOTS
def test_a_bot_that_cannot_pay_copies_something_else(level):
    """RICHESE-AMB-7."""
    scene = embassy(BG).cohort(BG, "atreides", "choam", "fremen", "harkonnen").ambassador(BG, "carthag")
    (copied,) = left_to_bots(scene, level).events("ambassador_copied")
    assert copied.effect != "richese"
