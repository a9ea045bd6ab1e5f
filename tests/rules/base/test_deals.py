"""Deals, bribes and the Emperor's gifts."""

import pytest

from tests.kit import position
from tests.rules.base.playing import cancel, known_to, offered, plan, ready_to_cancel, seen

TERMS = "I stay out of Carthag this turn."


def market(**rules):
    return position("emperor", "guild", "harkonnen", **rules).spice("emperor", 5).spice("guild", 5).at("storm")


def proposed(staged=None, **more):
    return (staged or market()).play().do("guild", "propose_deal", to="emperor", terms=TERMS, **more)


def deal(table):
    return table.view(None).deals.get("deal_1")


def waiting(table, faction):
    return table.view(None).factions[faction].waiting_spice


def test_a_deal_is_stated_openly_and_struck_by_the_other_side():
    """DEAL-1, DEAL-5."""
    table = proposed()
    assert (deal(table)["terms"], deal(table)["struck"]) == (TERMS, False)
    assert "answer_deal" not in table.standing("harkonnen")
    table.refused("guild", "answer_deal", "accept")
    assert deal(table.do("emperor", "answer_deal", "accept"))["struck"]


@pytest.mark.parametrize("seat", ["guild", "emperor"])
def test_a_proposal_may_be_withdrawn_or_refused(seat):
    """DEAL-1."""
    assert deal(proposed().do(seat, "answer_deal", "cancel")) is None


def test_only_both_parties_together_cancel_a_deal():
    """DEAL-1."""
    table = proposed().do("emperor", "answer_deal", "accept").do("guild", "answer_deal", "cancel")
    assert (deal(table)["struck"], "answer_deal" in table.standing("guild")) == (True, False)
    assert deal(table.do("emperor", "answer_deal", "cancel")) is None


def test_a_deal_moves_nothing_but_its_bribe_whatever_its_words_say():
    """DEAL-2, DEAL-5."""
    table = market().hand("guild", "lasgun").play()
    table.refused("guild", "propose_deal", to="emperor", terms="My Lasgun.", card="lasgun")
    table.do("guild", "propose_deal", to="emperor", terms="My Lasgun for 3 spice.", spice=3)
    table.do("emperor", "answer_deal", "accept")
    assert (table.hand("guild"), table.hand("emperor")) == (["lasgun"], [])
    assert (table.spice("emperor"), table.spice("guild"), waiting(table, "guild")) == (2, 5, {"bribes": 3})


def test_a_deal_whose_bribe_cannot_be_paid_cannot_be_accepted():
    """DEAL-3."""
    assert offered(proposed(spice=6), "emperor", "answer_deal", "action") == ["cancel"]


@pytest.mark.parametrize("advanced", [False, True])
def test_a_bribe_waits_in_public_unspendable_until_the_mentat_pause(advanced):
    """DEAL-3, DEAL-4, WIN-1, INFO-5."""
    table = market(advanced=advanced).turn_of("harkonnen").play().do("emperor", "bribe", to="harkonnen", amount=3)
    assert (table.spice("emperor"), waiting(table, "harkonnen")) == (2, {"bribes": 3})
    assert (offered(table, "harkonnen", "shipment", "action"), "bribe" in table.standing("harkonnen")) == (
        ["pass"],
        False,
    )
    table.until("emperor", "dial_storm")
    assert (table.spice("harkonnen"), waiting(table, "harkonnen")) == (3, {})


@pytest.mark.parametrize("amount", [0, -1, 6, 1.5])
def test_a_bribe_is_whole_spice_that_the_payer_has(amount):
    """DEAL-3, GEN-2."""
    assert market().play().refused("guild", "bribe", to="emperor", amount=amount).rule == "DEAL-3"


def test_allies_do_not_bribe_each_other():
    """DEAL-3, ALLY-4."""
    table = market().allies("guild", "emperor").play()
    assert offered(table, "guild", "bribe", "to") == ["harkonnen"]
    table.refused("guild", "propose_deal", to="emperor", terms=TERMS, spice=1)
    assert "give_spice" not in table.standing("guild")


def test_bribes_may_be_paid_in_the_mentat_pause():
    """DEAL-3: the Moritani give the pause a decision to wait for."""
    table = position("guild", "moritani").spice("guild", 5).at("mentat_pause").play()
    assert (table.p.phase, "bribe" in table.standing("guild")) == ("mentat_pause", True)
    table.do("moritani", "propose_deal", terms=TERMS, spice=1).do("guild", "answer_deal", "accept")
    assert table.spice("guild") == 4


def test_the_emperor_gives_an_ally_spice_that_is_spendable_at_once():
    """EMP-2."""
    table = market().allies("emperor", "harkonnen").turn_of("harkonnen").play()
    table.refused("emperor", "give_spice", amount=6)
    table.do("emperor", "give_spice", amount=2)
    assert (table.spice("emperor"), table.spice("harkonnen")) == (3, 2)
    assert offered(table, "harkonnen", "shipment", "action") == ["pass", "ship"]
    assert "give_spice" not in market().play().standing("emperor")


def test_only_the_allies_see_the_amount_of_a_gift_or_a_pledge():
    """INFO-5, EMP-2."""
    staged = market().allies("emperor", "harkonnen")
    small, large = (
        staged.play().do("emperor", "give_spice", amount=n).do("emperor", "pledge", amount=n) for n in (1, 2)
    )
    assert known_to(small, "guild") == known_to(large, "guild")
    assert (seen(large, "harkonnen", "spice_paid_unseen")[0]["amount"], large.view("harkonnen").me.ally_pledge) == (
        2,
        2,
    )


def test_a_karama_stops_that_gift_and_any_more_this_phase():
    """KAR-8, KAR-4, EMP-2."""
    table = ready_to_cancel(market().allies("emperor", "harkonnen"), "guild", "spice_gift").play()
    cancel(table.do("emperor", "give_spice", amount=2), "guild")
    assert (table.spice("emperor"), table.spice("harkonnen"), "give_spice" in table.standing("emperor")) == (
        5,
        0,
        False,
    )
    assert "give_spice" in table.default().default().standing("emperor")


@pytest.mark.parametrize(("spent", "purse", "struck"), [(0, 2, 1), (4, 1, 0)])
def test_a_bribe_that_a_deal_offers_is_paid_on_acceptance_or_else_the_deal_is_off(spent, purse, struck):
    """DEAL-1, DEAL-3."""
    table = position("atreides", "guild", "fremen").spice("atreides", 5).at("storm").play()
    table.do("atreides", "propose_deal", to="guild", terms="Stay out of Carthag", offer=3)
    if spent:
        table.do("atreides", "bribe", to="fremen", amount=spent)
    table.do("guild", "answer_deal", deal="deal_1", action="accept")
    assert (table.spice("atreides"), len(table.events("deal_struck")), len(table.p.deals)) == (purse, struck, struck)


@pytest.mark.parametrize("spent", [0, 4])
def test_an_offered_bribe_cannot_sound_out_a_sealed_plan(spent):
    """DEAL-3, INFO-5."""
    staged = position("emperor", "guild", advanced=True).spice("guild", 5)
    table = staged.forces("guild", "carthag:11", 4).forces("emperor", "carthag:11", 4).at("battle").play()
    table.do("guild", "propose_deal", terms=TERMS, offer=3).until("guild", "battle_plan")
    table.do("guild", "battle_plan", **plan("guild_rep", spent, spice=spent))
    assert offered(table, "emperor", "answer_deal", "action") == ["cancel"]


@pytest.mark.parametrize("bid", [0, 4])
def test_an_offered_bribe_cannot_sound_out_a_silent_bid(bid):
    """DEAL-3, INFO-5."""
    table = position("emperor", "guild", "richese").spice("guild", 5).at("bidding").play()
    table.do("guild", "propose_deal", to="emperor", terms=TERMS, offer=3).do("richese", "announce_lot", when="first")
    table.do("richese", "cache_lot", card="distrans", style="silent")
    assert "accept" in offered(table, "emperor", "answer_deal", "action")
    table.do("guild", "silent_bid", amount=bid)
    assert offered(table, "emperor", "answer_deal", "action") == ["cancel"]
