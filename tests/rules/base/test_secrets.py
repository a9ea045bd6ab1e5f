"""What is public and what is secret. Two games that differ only in a secret must look the same to others."""

import pytest

from kanly.domain.components.forces import Forces
from tests.kit import position
from tests.rules.base.playing import battlefield, buy, fight, known_to, plan, seal, seen, ship

OUTSIDERS = ("guild", "harkonnen", None)


def staged(**rules):
    return position("emperor", "guild", "harkonnen", **rules).allies("emperor", "guild")


def test_a_spectator_sees_the_board_the_tanks_the_reserves_and_the_piles():
    """INFO-1, INFO-2."""
    board = staged(advanced=True, storm=3).forces("emperor", "carthag:11", 2, 1).tanks("emperor", 3, 2).dead("caid")
    view = board.spice("old_gap:10", 6).hand("guild", "lasgun").at("storm").play().view(None)
    emperor = view.factions["emperor"]
    assert (emperor.forces, emperor.tanks, emperor.reserves) == (
        {"carthag:11": Forces(2, 1)},
        Forces(3, 2),
        Forces(10, 2),
    )
    assert (view.turn, view.storm, view.storm_order) == (2, 3, ("guild", "harkonnen", "emperor"))
    assert (emperor.ally, view.spice, view.leaders["caid"].dead) == ("guild", {"old_gap:10": 6}, True)
    assert (view.piles["deck"].size, view.me) == (32, None)


def test_bids_passes_prices_and_shipments_are_public():
    """INFO-1, INFO-5."""
    table = buy(position("guild", "harkonnen").spice("guild", 9).at("bidding").play(), "guild", 3).until(
        "guild", "shipment"
    )
    table.do("guild", "shipment", **ship(4, "carthag:11"))
    assert [each["amount"] for each in seen(table, None, "bid_placed")] == [3]
    assert seen(table, None, "bid_passed")[0]["faction"] == "harkonnen"
    assert [(each["payer"], each["amount"]) for each in seen(table, None, "spice_paid")] == [("guild", 3), ("guild", 2)]
    assert seen(table, None, "forces_shipped")[0]["taken"] == {"reserves": {"ordinary": 4}}


def test_a_spent_special_karama_is_public():
    """INFO-1, SPK-1."""
    table = staged(advanced=True).dead("caid").hand("emperor", "karama").at("revival").play()
    effects = table.do("emperor", "imperial_revival", "leader").view(None).effects
    assert [(each.effect, each.faction) for each in effects] == [("special_karama_spent", "emperor")]


@pytest.mark.parametrize("seat", OUTSIDERS)
def test_cards_traitors_and_spice_are_hidden_even_from_an_ally(seat):
    """INFO-3, INFO-5."""
    one = staged().hand("emperor", "lasgun").traitors("emperor", "guild_rep").spice("emperor", 3)
    other = staged().hand("emperor", "kulon").traitors("emperor", "feyd_rautha").spice("emperor", 9)
    assert known_to(one.at("bidding").play(), seat) == known_to(other.at("bidding").play(), seat)
    me = one.play().view("emperor").me
    assert (me.hand, me.traitors, me.spice) == (["lasgun"], ["guild_rep"], 3)


@pytest.mark.parametrize("seat", OUTSIDERS)
def test_a_plan_is_secret_until_the_reveal_and_public_after(seat):
    """INFO-3, INFO-1."""
    field = battlefield("emperor", "harkonnen", "guild").allies("emperor", "guild").hand("emperor", "lasgun")
    one, other = (seal(field.play(), emperor=each) for each in (plan("caid", 4, weapon="lasgun"), plan("bashar")))
    assert known_to(one, seat) == known_to(other, seat)
    shown = seal(one, harkonnen=plan("umman_kudu")).view(seat).battle.sides[0].plan
    assert (shown.leader, shown.weapon, shown.dial) == ("caid", "lasgun", 4)


@pytest.mark.parametrize(("phase", "size"), [("bidding", 2), ("storm", None), ("shipment_movement", None)])
def test_hand_sizes_show_in_bidding_and_only_then(phase, size):
    """INFO-4."""
    assert staged().hand("emperor", "lasgun", "kulon").at(phase).play().view("guild").factions["emperor"].cards == size


@pytest.mark.parametrize("seat", ["fremen", None])
def test_only_the_allies_see_how_a_payment_was_split(seat):
    """INFO-5, ALLY-4."""
    board = position("emperor", "guild", "fremen").allies("emperor", "guild").spice("emperor", 9).spice("guild", 9)
    tables = []
    for share in (0, 1):
        table = buy(board.at("bidding").play().do("guild", "pledge", amount=4), "emperor", 2, ally_pays=share)
        tables.append(
            table.until("emperor", "shipment").do("emperor", "shipment", **ship(4, "carthag:11", ally_pays=share))
        )
    assert known_to(tables[0], seat) == known_to(tables[1], seat)


def test_discards_are_seen_as_they_fall_and_afterwards_only_the_top_one():
    """INFO-6."""
    table = battlefield("emperor", "guild").hand("guild", "kulon", "snooper").play()
    fight(table, emperor=plan("caid"), guild=plan("guild_rep", weapon="kulon", defense="snooper"))
    assert [each["card"] for each in seen(table, None, "card_discarded")] == ["kulon", "snooper"]
    view = table.view("guild")
    assert (view.piles["discard"].size, view.piles["discard"].top, "kulon" in repr(view)) == (2, "snooper", False)


def test_only_the_top_spice_discard_shows():
    """INFO-6."""
    view = staged().on_top("spice_deck", "shai_hulud", "old_gap").at("spice_blow").play().view(None)
    assert (view.piles["spice_a"].size, view.piles["spice_a"].top, "shai_hulud" in repr(view)) == (2, "old_gap", False)


@pytest.mark.parametrize("seat", ["emperor", None])
def test_nobody_knows_the_order_of_a_deck_or_the_row(seat):
    """INFO-7."""
    other = staged().on_top("deck", "lasgun", "hajr", "stunner", "kulon").on_top("spice_deck", "old_gap")
    other.p.piles["traitor_deck"].reverse()
    assert known_to(staged().at("bidding").play(), seat) == known_to(other.at("bidding").play(), seat)


@pytest.mark.parametrize("phase", ["revival", "battle"])
def test_nothing_that_others_are_asked_gives_away_an_executed_leader(phase):
    """INFO-8."""
    tables = []
    for leader in ("caid", "burseg"):
        field = (
            battlefield("harkonnen", "emperor", "guild", advanced=True).tanks("guild", 1).hand("guild", "truthtrance")
        )
        field.forces("guild", "carthag:11", 1).forces("emperor", "carthag:11", 1)
        table = fight(field.play(leader=[leader]), harkonnen=plan("feyd_rautha"), emperor=plan("bashar"))
        table.do("harkonnen", "capture", "use").do("harkonnen", "captive", "execute")
        if phase == "revival":
            fight(table, emperor=plan("hasimir_fenring"), guild=plan("guild_rep")).until("guild", "revive")
        tables.append(table)
    assert known_to(tables[0], "guild") == known_to(tables[1], "guild")
    one, other = (table.options("guild", "truthtrance", to="emperor", question="has_traitor") for table in tables)
    assert one == other
