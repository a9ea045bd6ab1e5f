"""The Harkonnen's special Karama once the last card is sold."""

from tests.kit import position


def after_the_last_lot(*hand):
    scene = position("harkonnen", "emperor", advanced=True).hand("harkonnen", *hand).hand("emperor", "lasgun")
    return scene.with_company().at("bidding").play().do("harkonnen", "bid", "pass").do("emperor", "bid", "pass")


def test_they_may_still_swap_cards():
    """GEN-8, SPK-6."""
    table = after_the_last_lot("karama", "kulon")
    table.do("harkonnen", "swap_hands_window", "play", faction="emperor", count=1).until("harkonnen", "give_back")
    table.do("harkonnen", "give_back", cards=["kulon"])
    assert (table.hand("harkonnen"), table.hand("emperor")) == (["lasgun"], ["kulon"])


def test_the_wait_does_not_show_whether_they_hold_a_karama():
    """GEN-8."""
    armed, unarmed = after_the_last_lot("karama"), after_the_last_lot("kulon")
    assert armed.asked == unarmed.asked == [("harkonnen", "swap_hands_window")]
    assert armed.feed("emperor")[-3:] == unarmed.feed("emperor")[-3:]
