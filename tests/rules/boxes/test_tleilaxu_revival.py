import pytest

from kanly.domain.components.forces import Forces
from tests.kit import group
from tests.rules.boxes.helpers import dead, discards, offered, position, seen, who_can_tell

GUILD_LEADERS = ("staban_tuek", "esmar_tuek", "master_bewt", "soo_soo_sook", "guild_rep")


def revival(*others, **rules):
    return position("tleilaxu", *(others or ("guild", "emperor")), **rules).purses(20).at("revival")


def most(table, seat, name="ordinary"):
    return offered(table, seat, "revive", name, "revive")[-1]


@pytest.mark.parametrize(("count", "price"), [(2, 0), (3, 1), (4, 2), (12, 10)])
def test_the_tleilaxu_revive_two_free_and_any_number_at_one_each(count, price):
    """TLX-1, TLX-4, TLX-6: they pay the bank, which pays them 1 for their own free revival."""
    table = revival().tanks("tleilaxu", 12).play().do("tleilaxu", "revive", "revive", ordinary=count)
    assert (table.at("tleilaxu", "tanks").total, table.spice("tleilaxu")) == (12 - count, 20 - price + 1)


def test_the_tleilaxu_revive_any_of_their_leaders_at_half_strength():
    """TLX-4, TLX-3: face up or down, while others live; Zoal costs 3."""
    table = revival().dead("hidar_fen_ajidica", "zoal", "blin").dead("master_zaaf", deaths=2).play()
    left = []
    for leader in ("hidar_fen_ajidica", "master_zaaf", "blin", "zoal"):
        left.append(table.do("tleilaxu", "revive", "revive", leader=leader, more=True).spice("tleilaxu"))
    assert left == [18, 16, 15, 12]
    assert dead(table) == set()


def test_others_pay_the_tleilaxu_for_forces_and_leaders():
    """TLX-5, TLX-6."""
    table = revival().tanks("guild", 3).dead(*GUILD_LEADERS).play()
    table.do("guild", "revive", "revive", leader="staban_tuek", ordinary=3)
    assert (table.spice("guild"), table.spice("tleilaxu")) == (20 - 5 - 4, 20 + 5 + 4 + 1)


def test_the_bank_pays_once_per_faction_that_revives_free():
    """TLX-6: whatever the number of forces or of requests."""
    table = revival("fremen", "atreides").tanks("fremen", 3).tanks("atreides", 2).play()
    table.do("fremen", "revive", "take_free")
    table.do("atreides", "revive", "revive", ordinary=1, more=True).do("atreides", "revive", "take_free")
    assert table.spice("tleilaxu") == 22


@pytest.mark.parametrize("player", ["guild", "tleilaxu"])
def test_the_bank_pays_one_whenever_anyone_plays_tleilaxu_ghola(player):
    """TLX-6: in any phase."""
    table = revival().tanks(player, 5).hand(player, "tleilaxu_ghola").turn_of("guild").play()
    assert table.do(player, "tleilaxu_ghola", "forces", forces=group("tanks", 5)).spice("tleilaxu") == 21


def test_the_emperors_special_karama_earns_them_nothing():
    """TLX-6."""
    table = revival(advanced=True).tanks("emperor", 3).hand("emperor", "karama").play()
    table.do("emperor", "imperial_revival", "forces", forces=group("tanks", 3))
    assert (table.at("emperor", "tanks"), table.spice("tleilaxu")) == (Forces(), 20)


def test_a_raised_limit_is_five_at_the_usual_rate_and_price():
    """TLX-7: only for the faction they choose."""
    table = revival().tanks("guild", 9).tanks("emperor", 9).play()
    assert most(table, "guild") == 3
    table.do("tleilaxu", "raise_limit", factions=["guild"])
    assert (most(table, "guild"), most(table, "emperor")) == (5, 3)
    assert table.do("guild", "revive", "revive", ordinary=5).spice("guild") == 12


def test_a_limit_is_raised_only_in_revival_and_only_for_that_turn():
    """TLX-7."""
    table = revival("guild").tanks("guild", 9).play().do("tleilaxu", "raise_limit", factions=["guild"])
    assert "raise_limit" not in table.standing("tleilaxu")
    table.do("guild", "revive", "done").until("guild", "shipment").until("guild", "bid")
    assert "raise_limit" not in table.standing("tleilaxu")
    assert most(table.until("guild", "revive"), "guild") == 3


def test_a_faction_that_had_finished_may_use_a_limit_raised_later():
    """TLX-7."""
    table = revival().tanks("guild", 9).play().do("guild", "revive", "revive", ordinary=3)
    assert most(table.do("tleilaxu", "raise_limit", factions=["guild"]), "guild") == 2


def test_the_emperors_three_come_on_top_and_are_paid_to_the_tleilaxu():
    """TLX-7, TLX-5."""
    table = revival().allies("guild", "emperor").tanks("guild", 9).play().do("emperor", "pledge", amount=20)
    table.do("tleilaxu", "raise_limit", factions=["guild"])
    assert most(table, "guild", "extra_ordinary") == 3
    table.do("guild", "revive", "revive", ordinary=5, extra_ordinary=3)
    assert table.at("guild", "tanks") == Forces(1)
    assert [table.spice(each) for each in ("guild", "emperor", "tleilaxu")] == [12, 14, 35]


def test_a_raised_limit_leaves_sardaukar_at_one():
    """TLX-7."""
    table = revival(advanced=True).tanks("emperor", 0, 5).play().do("tleilaxu", "raise_limit", factions=["emperor"])
    assert most(table, "emperor", "elite") == 1


def test_with_the_tleilaxu_the_fremen_may_pay_for_revivals():
    """TLX-8."""
    table = revival("fremen").tanks("fremen", 9).play()
    assert most(table, "fremen") == 3
    table.do("tleilaxu", "raise_limit", factions=["fremen"]).do("fremen", "revive", "revive", ordinary=5)
    assert (table.at("fremen", "tanks"), table.spice("fremen")) == (Forces(4), 16)


def test_the_ally_revives_at_half_price_forces_and_leader_apart():
    """TLX-10: a bill of 3 for a cyborg and 5 for a leader becomes 2 and 3."""
    staged = revival("ixians", "guild").allies("tleilaxu", "ixians").tanks("ixians", 0, 2)
    table = staged.dead("ctair_pilru", "tessia_vernius", "dominic_vernius", "kailea_vernius", "cammar_pilru").play()
    table.do("ixians", "revive", "revive", leader="ctair_pilru", elite=2)
    assert (table.spice("ixians"), table.spice("tleilaxu")) == (15, 26)


def test_the_allys_bill_for_the_turn_is_halved_as_one_sum():
    """TLX-10: 3 and 3 in two requests cost 3."""
    table = revival("ixians", "guild").allies("tleilaxu", "ixians").tanks("ixians", 0, 3).play()
    table.do("ixians", "revive", "revive", elite=2, more=True).do("ixians", "revive", "revive", elite=1)
    assert table.spice("ixians") == 17


def test_the_tleilaxu_may_withhold_the_half_price():
    """TLX-10."""
    table = revival().allies("tleilaxu", "guild").tanks("guild", 3).play()
    table.do("tleilaxu", "withhold", advantages=["revival_discount"]).do("guild", "revive", "revive", ordinary=3)
    assert table.spice("guild") == 16


@pytest.mark.parametrize("faction", ["tleilaxu", "guild"])
def test_a_karama_brings_a_limit_back_to_three(faction):
    """E1K-9: the cancelled revival costs nothing and is declared afresh."""
    table = revival().tanks(faction, 9).karama("emperor", "revival_limit").play()
    table.do("tleilaxu", "raise_limit", factions=["guild"])
    table.do(faction, "revive", "revive", ordinary=5).do("emperor", "karama", "play")
    assert (table.at(faction, "tanks"), table.spice(faction), most(table, faction)) == (Forces(9), 20, 3)


@pytest.mark.parametrize(("faction", "left"), [("tleilaxu", 20 - 2 + 1), ("guild", 20 - 4)])
def test_a_karama_brings_back_the_full_price(faction, left):
    """E1K-10."""
    table = revival().allies("tleilaxu", "guild").tanks(faction, 9).karama("emperor", "revival_discount").play()
    table.do(faction, "revive", "revive", ordinary=3).do("emperor", "karama", "play")
    assert (table.at(faction, "tanks"), table.spice(faction)) == (Forces(9), 20)
    assert table.do(faction, "revive", "revive", ordinary=3).spice(faction) == left


def test_a_karama_leaves_one_revivals_spice_with_the_bank():
    """E1K-11: the revival stands, and the next one pays as usual."""
    table = revival().tanks("guild", 3).tanks("emperor", 2).karama("emperor", "revival_income").play()
    table.do("guild", "revive", "revive", ordinary=3).do("emperor", "karama", "play")
    assert (table.at("guild", "tanks"), table.spice("guild"), table.spice("tleilaxu")) == (Forces(), 16, 20)
    table.do("emperor", "revive", "revive", ordinary=2).do("emperor", "karama", "pass")
    assert table.spice("tleilaxu") == 23


def asking(staged, leader, price, faction="guild"):
    table = staged.play().do(faction, "ask_early_revival", leader=leader)
    return table.do("tleilaxu", "price_early_revival", "name_price", price=price)


@pytest.mark.parametrize(("price", "deaths"), [(0, 1), (7, 2)])
def test_a_leader_comes_back_early_at_the_agreed_price(price, deaths):
    """TLX-9, TLX-10: face up or down; the price is public, is not halved for an ally, and uses the turn's leader."""
    staged = revival().allies("tleilaxu", "guild").dead("staban_tuek", "guild_rep", deaths=deaths)
    table = asking(staged, "staban_tuek", price).do("guild", "accept_early_revival", "accept")
    assert dead(table) == {"guild_rep"}
    assert (table.spice("guild"), table.spice("tleilaxu")) == (20 - price, 20 + price)
    assert seen(table, "emperor", "leader_revived")[0]["leader"] == "staban_tuek"
    assert sum(event["amount"] for event in seen(table, "emperor", "spice_paid")) == price
    assert "ask_early_revival" not in table.standing("guild")


def test_only_the_two_see_the_request_and_the_offer():
    """TLX-9."""

    def staged():
        return revival().dead("staban_tuek", "guild_rep")

    assert who_can_tell(asking(staged(), "staban_tuek", 4), staged().play()) == {"guild", "tleilaxu"}


def test_either_side_may_walk_away():
    """TLX-9: and nobody accepts a price that it cannot pay."""
    table = asking(revival().dead("staban_tuek"), "staban_tuek", 21)
    assert offered(table, "guild", "accept_early_revival") == ["decline"]
    table.do("guild", "accept_early_revival", "decline").do("guild", "ask_early_revival")
    table.do("tleilaxu", "price_early_revival", "refuse")
    assert (dead(table), table.spice("guild")) == ({"staban_tuek"}, 20)


def test_a_late_price_does_not_fall_on_the_next_request():
    """TLX-9, TABLE-2. Service pitfall 4."""
    table = revival().dead("staban_tuek", "caid").play().do("guild", "ask_early_revival")
    late = table.prompt_id("tleilaxu", "price_early_revival")
    assert table.do("emperor", "ask_early_revival").prompt_id("tleilaxu", "price_early_revival") == late
    assert table.do("guild", "revive", "done").is_stale("tleilaxu", late, "name_price", price=0)
    table.do("tleilaxu", "price_early_revival", "name_price", price=9).do("emperor", "accept_early_revival", "accept")
    assert (dead(table), table.spice("emperor")) == ({"staban_tuek"}, 11)


def test_there_is_no_early_revival_once_the_duke_has_opened_ordinary_revival():
    """TLX-9, DUKE-7."""
    four = ("sanya_ecaz", "whitmore_bludd", "ilesa_ecaz", "rivvy_dinari")
    assert "ask_early_revival" in revival("ecaz").dead(*four).play().standing("ecaz")
    assert "ask_early_revival" not in revival("ecaz").dead(*four, "duke_prad_vidal").play().standing("ecaz")


def test_there_is_no_early_revival_once_ordinary_revival_is_open():
    """TLX-9."""
    assert "ask_early_revival" not in revival().dead(*GUILD_LEADERS).play().standing("guild")


def test_the_kwisatz_haderach_may_come_back_early():
    """TLX-9."""
    table = asking(revival("atreides", advanced=True).dead("kwisatz_haderach"), "kwisatz_haderach", 1, "atreides")
    assert dead(table.do("atreides", "accept_early_revival", "accept")) == set()


def executed(leader):
    """The Guild leader is in the Tanks face down, as an execution leaves it."""
    staged = revival("guild", "harkonnen", "emperor", advanced=True).dead(leader, deaths=2)
    staged.p.leaders[leader].privy = ("guild", "harkonnen", "tleilaxu")
    return staged


def test_a_leader_whose_death_was_secret_comes_back_unnamed():
    """TLX-9."""
    one, other = (
        asking(executed(leader), leader, 2).do("guild", "accept_early_revival", "accept")
        for leader in ("staban_tuek", "guild_rep")
    )
    assert dead(one) == set()
    assert who_can_tell(one, other) == {"guild", "harkonnen", "tleilaxu"}


def test_a_karama_stops_that_early_revival_for_the_turn():
    """E1K-12: nothing is paid, and another leader may be asked for."""
    staged = revival().dead("staban_tuek", "guild_rep").karama("emperor", "early_revival")
    table = (
        asking(staged, "staban_tuek", 4).do("guild", "accept_early_revival", "accept").do("emperor", "karama", "play")
    )
    assert (dead(table), table.spice("guild")) == ({"staban_tuek", "guild_rep"}, 20)
    assert offered(table, "guild", "ask_early_revival", "leader") == ["guild_rep"]


def test_a_cancelled_ghola_does_not_name_an_executed_leader():
    """E1K-12, INFO-8: it was neither fielded, killed in public nor revived."""
    one, other = (
        executed(leader)
        .dead("blin")
        .karama("emperor", "gholas")
        .play()
        .do("tleilaxu", "revive", "revive", leader=leader)
        .do("emperor", "karama", "play")
        for leader in ("esmar_tuek", "master_bewt")
    )
    assert who_can_tell(one, other) == {"guild", "harkonnen", "tleilaxu"}


def barred(staged, faction="guild", **request):
    table = staged.hand("tleilaxu", "karama").play()
    return table.do(faction, "revive", "revive", **request).do("tleilaxu", "bar_revival", "play")


def test_the_special_karama_bars_free_paid_early_and_emperor_paid_revival():
    """TLX-11: nothing is paid, other factions revive as usual, and it is once a game."""
    staged = revival(advanced=True).allies("guild", "emperor").tanks("guild", 6).tanks("emperor", 1).dead("guild_rep")
    table = barred(staged.hand("tleilaxu", "karama"), ordinary=3).do("emperor", "pledge", amount=20)
    assert (table.at("guild", "tanks"), table.spice("guild"), discards(table)) == (Forces(6), 20, ["karama"])
    assert (most(table, "guild"), most(table, "guild", "extra_ordinary")) == (0, 0)
    assert "take_free" not in offered(table, "guild", "revive")
    assert "ask_early_revival" not in table.standing("guild")
    assert table.do("emperor", "revive", "take_free").at("emperor", "tanks") == Forces()


def test_the_special_karama_may_be_played_before_any_declaration_but_only_in_revival():
    """TLX-11."""
    table = revival(advanced=True).tanks("guild", 3).hand("tleilaxu", "karama").play()
    assert most(table.do("tleilaxu", "bar_from_reviving", faction="guild"), "guild") == 0
    later = revival(advanced=True).tanks("guild", 3).hand("tleilaxu", "karama").turn_of("guild").play()
    assert "bar_from_reviving" not in later.standing("tleilaxu")


def test_the_special_karama_bars_leaders_too():
    """TLX-11."""
    table = barred(revival(advanced=True).dead(*GUILD_LEADERS), leader="guild_rep")
    assert dead(table) == set(GUILD_LEADERS)
    assert offered(table, "guild", "revive", "leader", "revive") == ["none"]


def test_a_barred_faction_keeps_tleilaxu_ghola_and_the_emperors_special_karama():
    """TLX-11."""
    staged = revival(advanced=True).tanks("emperor", 9).hand("emperor", "karama", "tleilaxu_ghola")
    table = barred(staged, "emperor", ordinary=1)
    table.do("emperor", "tleilaxu_ghola", "forces", forces=group("tanks", 5))
    table.do("emperor", "imperial_revival", "forces", forces=group("tanks", 3))
    assert table.at("emperor", "tanks") == Forces(1)


def test_a_finished_revival_stands_when_a_later_one_is_barred():
    """TLX-11."""
    table = revival(advanced=True).tanks("guild", 3).hand("tleilaxu", "karama").play()
    table.do("guild", "revive", "revive", ordinary=1, more=True).do("tleilaxu", "bar_revival", "pass")
    table.do("guild", "revive", "revive", ordinary=2).do("tleilaxu", "bar_revival", "play")
    assert table.at("guild", "tanks") == Forces(2)


def test_the_window_to_bar_a_revival_opens_whatever_they_hold():
    """TLX-11: so that waiting tells nothing."""
    table = revival(advanced=True).tanks("guild", 3).play().do("guild", "revive", "take_free")
    assert offered(table, "tleilaxu", "bar_revival") == ["pass"]


def test_a_limit_raised_against_a_declared_revival_lets_that_faction_revive_more():
    """TLX-7: as it does when raised just after that revival."""
    scene = position("atreides", "tleilaxu", "guild", advanced=True).hand("tleilaxu", "karama")
    table = scene.tanks("atreides", 12).spice("atreides", 20).at("revival").play()
    table.do("atreides", "revive", "revive", ordinary=3)
    assert table.asked == [("tleilaxu", "bar_revival")]
    table.do("tleilaxu", "raise_limit", factions=["atreides"]).until("atreides", "revive")
    assert table.p.turn == 2
