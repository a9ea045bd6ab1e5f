"""What response windows do for a player who changes no setting: no lost chance, no tell, few waits."""

from uuid import uuid4

import pytest

from kanly.domain.commands import HOST, CreateGame, HandOver, StartGame, TakeChair
from kanly.domain.game import Game
from kanly.domain.position import Rules
from kanly.domain.record import TableOptions
from kanly.infra.stamps import stamp
from scripts.lib.empty_questions import per_turn
from tests.kit import Table, position
from tests.rules.base.playing import SIX, battlefield, known_to, offered, plan, seen

BG = "bene_gesserit"


def storm(*holdings, **rules):
    staged = position("emperor", "guild", "harkonnen", **rules).with_company()
    for seat, card in holdings:
        staged.hand(seat, card)
    return staged.at("storm")


def dialed(staged):
    return staged.play().do("emperor", "dial_storm", dial=1).do("harkonnen", "dial_storm", dial=1)


def voiced(card="karama"):
    staged = battlefield(BG, "emperor", "guild").with_company().hand("emperor", card, "stunner").hand("guild", "karama")
    return staged.play().do(BG, "voice", "use", command="not_play", card="projectile_weapon")


def test_every_seat_is_asked_about_the_storm_at_once_whatever_it_holds():
    """TABLE-5, STORM-4."""
    armed, unarmed = dialed(storm(("guild", "weather_control"))), dialed(storm(("guild", "kulon")))
    assert armed.asked == unarmed.asked == [(seat, "storm_cards") for seat in ("emperor", "guild", "harkonnen")]
    assert known_to(armed, "emperor") == known_to(unarmed, "emperor")


def test_nobody_is_stopped_for_a_card_that_is_known_to_be_spent():
    """TABLE-5."""
    assert dialed(storm().on_top("discard", "weather_control")).events("storm_moved")


def test_a_card_that_may_have_left_the_discards_in_secret_is_not_known_to_be_spent():
    """TABLE-5, CACHE-4: the window opens whichever card the Box took."""
    staged = position("emperor", "richese").with_company().on_top("discard", "weather_control", "kulon")
    table = staged.hand("emperor", "nullentropy_box").spice("emperor", 2).at("storm").play()
    table.do("emperor", "nullentropy_box").do("emperor", "search_discards", card="kulon")
    assert table.until("richese", "storm_cards").asked == [("emperor", "storm_cards"), ("richese", "storm_cards")]


def test_a_later_seats_play_is_sealed_until_those_before_it_have_passed():
    """TABLE-5, GEN-7."""
    table = dialed(storm(("harkonnen", "weather_control")))
    before = known_to(table, "emperor")
    table.do("harkonnen", "storm_cards", "play", sectors=7)
    assert (known_to(table, "emperor"), table.hand("harkonnen")) == (before, ["weather_control"])
    table.do("guild", "storm_cards", "pass").do("emperor", "storm_cards", "pass")
    assert (table.hand("harkonnen"), table.events("storm_distance_set")[-1].distance) == ([], 7)


def test_the_earlier_seat_wins_however_quick_the_later_one_was():
    """GEN-7, KAR-1: the sealed card is not spent."""
    staged = position("emperor", "guild", "atreides", strict_windows=True).hand("emperor", "karama")
    table = staged.hand("guild", "karama").at("bidding").play()
    table.do("guild", "karama", "play").do("emperor", "karama", "play")
    assert (table.hand("emperor"), table.hand("guild")) == ([], ["karama"])
    assert table.events("advantage_cancelled")[0].by == "emperor"


def test_a_sealed_card_cannot_be_used_for_anything_else():
    """TABLE-5."""
    staged = position("emperor", "harkonnen", "atreides", advanced=True, strict_windows=True)
    table = staged.hand("harkonnen", "karama").hand("emperor", "kulon").at("bidding").play()
    assert "swap_hands" in table.standing("harkonnen")
    assert "swap_hands" not in table.do("harkonnen", "karama", "play").standing("harkonnen")


def test_an_answer_sealed_before_another_play_is_asked_for_again():
    """STORM-4, GEN-7: the storm that it answered is no longer the one that is coming."""
    staged = storm(("emperor", "weather_control"), ("guild", "family_atomics")).forces("guild", "shield_wall:8", 1)
    table = dialed(staged).do("guild", "storm_cards", "play").do("emperor", "storm_cards", "play", sectors=0)
    assert (table.hand("guild"), ("guild", "storm_cards") in table.asked) == (["family_atomics"], True)


def test_the_voice_costs_no_wait_and_is_cancelled_from_the_battle_plan():
    """TABLE-5, KAR-7, KAR-4: the other side, which planned on it, plans again."""
    table = voiced().do(BG, "battle_plan", **plan("alia"))
    assert offered(table, "emperor", "battle_plan", "weapon", cancel="none", leader="caid") == ["none"]
    table.do("emperor", "battle_plan", cancel="voice")
    assert sorted(table.asked) == [(BG, "battle_plan"), ("emperor", "battle_plan")]
    assert offered(table, "emperor", "battle_plan", "weapon", leader="caid") == ["none", "stunner"]
    assert table.hand("emperor") == ["stunner"]


def test_the_voice_looks_the_same_whether_or_not_its_target_can_cancel_it():
    """TABLE-5."""
    assert known_to(voiced("karama"), BG) == known_to(voiced("kulon"), BG)


def test_a_bystander_who_held_a_karama_is_told_in_private():
    """TABLE-5."""
    table = voiced()
    assert [(e["window"], e["card"]) for e in seen(table, "guild", "chance_missed")] == [("voice", "karama")]
    assert seen(table, "emperor", "chance_missed") == seen(table, None, "chance_missed") == []


def test_prescience_is_cancelled_in_place_of_the_answer_and_not_after_it():
    """TABLE-5, KAR-6."""
    staged = battlefield("atreides", "emperor").with_company().hand("emperor", "karama")
    cancelled, answered = (staged.play().do("atreides", "prescience", "use", element="dial") for _ in range(2))
    cancelled.do("emperor", "answer_prescience", cancel="prescience")
    assert (cancelled.events("prescience_answered"), len(cancelled.asked)) == ([], 2)
    answered.do("emperor", "answer_prescience", dial=2)
    assert answered.refused("emperor", "battle_plan", cancel="prescience").code


def test_a_strength_is_cancelled_from_the_battle_plan():
    """TABLE-5, KAR-8, KAR-4."""
    staged = battlefield("emperor", "guild", forces=(0, 3), advanced=True).forces("emperor", "habbanya_sietch:17", 0, 2)
    table = staged.with_company().spice("emperor", 2).hand("guild", "karama").play()
    table.do("emperor", "battle_plan", **plan("caid", 4)).do("guild", "battle_plan", cancel="sardaukar")
    assert table.options("emperor", "battle_plan", leader="caid").next.max == 2


def test_a_seat_is_asked_about_a_power_that_is_aimed_at_it():
    """TABLE-5, ADV-7."""
    staged = position("emperor", BG, "harkonnen", advanced=True).with_company().forces(BG, "carthag:11", 2)
    table = staged.spice("emperor", 3).turn_of("emperor").play()
    table.do("emperor", "shipment", "ship", to="carthag:11", forces={"reserves": {"ordinary": 1}})
    assert table.do(BG, "intrusion", "use").asked == [("emperor", "karama")]


def test_the_record_tells_a_default_from_an_order():
    """TABLE-5."""
    table = position("emperor", "guild", "atreides").order("guild", "karama", "pass").at("bidding").play()
    assert [e.factions for e in table.events("passed_by_standing_order")] == [("guild",)]
    assert [e.factions for e in table.events("passed_by_default")] == [("emperor",)]
    assert all(
        e.by_default for e in position("emperor", "guild").at("charity").play().events("standing_order_followed")
    )


@pytest.mark.parametrize(("card", "asked"), [("karama", "karama"), ("kulon", "bid")])
def test_ask_me_only_if_i_can_play(card, asked):
    """TABLE-5."""
    staged = position("emperor", "atreides").hand("emperor", card).order("emperor", "karama", "ask_if_able")
    assert staged.at("bidding").play().asked == [("emperor", asked)]


def test_amal_is_booked_for_a_phase_and_the_booking_serves_once():
    """TABLE-5, E1C-15."""
    staged = position("emperor", "harkonnen", decks=("ixians_tleilaxu",)).with_company().hand("emperor", "amal")
    table = staged.spice("harkonnen", 8).at("storm").play()
    table.do("emperor", "book_window", phase="bidding", choice="play").until("emperor", "bid")
    assert (table.spice("harkonnen"), table.hand("emperor")) == (4, [])
    assert table.until("emperor", "shipment").view("emperor").me.orders == {}


def test_choam_is_asked_about_sales_once_a_turn_and_when_it_books_one():
    """TABLE-5, CHOAM-5."""
    table = position("choam", "harkonnen").with_company().hand("choam", "kulon").at("storm").play()
    table.do("choam", "book_window", phase="charity", choice="ask")
    phases = []
    while table.p.turn == 2:
        phases += [table.p.phase] * (("choam", "sell_cards") in table.asked)
        table.default()
    assert phases == ["charity", "bidding"]


def seated(*bots):
    game = Game.blank(uuid4())
    game.execute(CreateGame(str(game.id), "5e" * 32, TableOptions()), stamp(HOST))
    for faction, bot in zip(SIX, bots, strict=False):
        game.execute(TakeChair(name=None if bot else "a hash", bot=bot, faction=faction), stamp(HOST))
    game.execute(StartGame(), stamp(HOST))
    return Table(game)


def storm_order_of(table, seat):
    return next(each.order for each in table.view(seat).windows if each.id == "storm_cards")


def test_a_person_alone_with_bots_is_asked_only_when_they_can_play():
    """TABLE-5: until a second person takes a seat."""
    table = seated(None, "easy", "easy")
    assert (storm_order_of(table, "atreides"), storm_order_of(table, BG)) == ("ask_if_able", "ask")
    table.game.execute(HandOver(2, None), stamp(HOST))
    assert storm_order_of(table, "atreides") == storm_order_of(seated(None, None, "easy"), "atreides") == "ask"


def test_a_players_orders_wait_while_a_bot_has_the_seat():
    """TABLE-9: and the bot's end with it."""
    table = seated(None, None).do("atreides", "set_order", window="storm_cards", choice="pass")
    table.game.execute(HandOver(1, "easy"), stamp(HOST))
    assert table.view("atreides").me.orders == {}
    table.do("atreides", "set_order", window="karama", choice="ask")
    table.game.execute(HandOver(1, None), stamp(HOST))
    assert list(table.view("atreides").me.orders) == ["storm_cards"]


def test_a_seat_that_holds_nothing_gets_at_most_four_empty_questions_a_turn():
    """TABLE-5."""
    assert max(per_turn(Rules(advanced=True), games=3, factions=SIX).values()) <= 4
