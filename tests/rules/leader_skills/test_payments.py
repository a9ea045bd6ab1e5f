"""The Bureaucrat and the Spice Banker."""

import pytest

from tests.kit import group, reserves
from tests.rules.base.playing import ARENA, buy, offered, plan, ship
from tests.rules.homeworlds.scenes import send
from tests.rules.leader_skills.scenes import battle, finish, fought, paid, position

FLAT = "the_great_flat:15"
ASKED = ("atreides", "bureaucrat")


def watched(skill, *factions, **rules):
    staged = position("atreides", *factions, **rules).skill("duncan_idaho", skill)
    for faction in factions:
        staged.spice(faction, 20)
    return staged


def waiting(table, faction="atreides"):
    return table.p.factions[faction].waiting_spice.get("bribes", 0)


def earned(table):
    return len(paid(table, "spice_banker"))


def test_once_a_phase():
    """SKILL-34, SKILL-35: worked example 3. Passing keeps the use."""
    table = watched("bureaucrat", "harkonnen", "emperor").at("bidding").play()
    buy(table, "harkonnen", 5).do(*ASKED, "pass")
    buy(table, "harkonnen", 6).do(*ASKED, "play")
    assert ASKED not in buy(table, "harkonnen", 7).asked
    assert (table.spice("emperor"), table.spice("harkonnen")) == (20 + 16, 20 - 18)


@pytest.mark.parametrize(("buyer", "price"), [("harkonnen", 4), ("emperor", 6), ("atreides", 6)])
def test_the_bureaucrat_needs_five_between_two_other_factions(buyer, price):
    """SKILL-34."""
    table = watched("bureaucrat", "harkonnen", "emperor").spice("atreides", 9).at("bidding").play()
    assert ASKED not in buy(table, buyer, price).asked


def test_the_recipient_cannot_spend_the_two_meanwhile():
    """SKILL-35."""
    staged = position("atreides", "harkonnen", "emperor").skill("duncan_idaho", "bureaucrat").spice("harkonnen", 9)
    assert offered(buy(staged.at("bidding").play(), "harkonnen", 5), "emperor", "bribe", "amount") == [1, 2, 3]


def test_a_bribe_counts_when_it_is_paid_and_a_gift_does_not():
    """SKILL-34, SKILL-32."""
    table = watched("bureaucrat", "guild", "emperor", "fremen").allies("emperor", "fremen").at("storm").play()
    assert ASKED not in table.do("emperor", "give_spice", amount=9).asked
    table.do("guild", "bribe", to="emperor", amount=5).do(*ASKED, "play")
    assert waiting(table, "emperor") == 3
    assert table.feed(None)[-1]["text"] == "2 of the spice that waits for Emperor goes to the bank, by the Bureaucrat."


@pytest.mark.parametrize("share", [0, 3, 6])
def test_allies_shares_count_together_whatever_the_split(share):
    """SKILL-31."""
    staged = watched("bureaucrat", "emperor", "guild").allies("emperor", "guild")
    staged.p.factions["guild"].pledge = 6
    table = staged.turn_of("emperor").play().do("emperor", "shipment", **ship(6, FLAT, ally_pays=share))
    assert table.asked == [ASKED]


def test_revivals_are_one_payment_that_counts_when_it_reaches_five():
    """SKILL-31."""
    table = watched("bureaucrat", "emperor", "tleilaxu").tanks("emperor", 5).at("revival").play()
    table.do("tleilaxu", "raise_limit", factions=["emperor"])
    asked = []
    for count in (3, 1, 1):
        table.do("emperor", "revive", "revive", ordinary=count, more=True)
        asked.append(ASKED in table.asked)
        if asked[-1]:
            table.do(*ASKED, "pass")
    assert asked == [False, True, False]


def test_a_payment_that_a_karama_turns_to_the_bank_is_the_bankers():
    """SKILL-33."""
    staged = (
        watched("bureaucrat", "harkonnen", "emperor", "fremen").skill("chani", "spice_banker").hand("fremen", "karama")
    )
    table = buy(staged.order("fremen", "card_income", "play").at("bidding").play(), "harkonnen", 6)
    assert (ASKED in table.asked, waiting(table, "fremen"), table.spice("emperor")) == (False, 1, 20)


def test_the_bankers_turn():
    """SKILL-37, SKILL-38: worked example 4. Revival counts without the Tleilaxu."""
    staged = position("emperor", "guild", "fremen").skill("chani", "spice_banker").spice("emperor", 9).spice("guild", 4)
    table = buy(buy(staged.tanks("guild", 3).at("bidding").play(), "emperor", 4), "emperor", 5)
    assert waiting(table, "fremen") == 1
    table.until("guild", "revive").do("guild", "revive", "revive", ordinary=3)
    assert (waiting(table, "fremen"), table.spice("fremen")) == (2, 0)
    assert table.until("emperor", "dial_storm").spice("fremen") == 2


def test_the_banker_earns_nothing_from_its_own_payments_or_from_amal():
    """SKILL-37, SKILL-32."""
    table = watched("spice_banker", "harkonnen").spice("atreides", 9).turn_of("atreides").play()
    assert earned(table.do("atreides", "shipment", **ship(4, FLAT))) == 0
    staged = watched("spice_banker", "harkonnen").hand("harkonnen", "amal").order("harkonnen", "amal", "ask")
    table = staged.at("revival").play().until("harkonnen", "amal").do("harkonnen", "amal", "play")
    assert (table.spice("harkonnen"), earned(table)) == (10, 0)


def test_a_turns_ambassadors_are_one_payment():
    """SKILL-31."""
    table = watched("spice_banker", "ecaz").at("revival").play().until("ecaz", "place_ambassador")
    counts = []
    for token, stronghold in (("atreides", "carthag"), ("emperor", "arrakeen"), ("fremen", "sietch_tabr")):
        counts.append(earned(table.do("ecaz", "place_ambassador", "use", token=token, territory=stronghold)))
    assert counts == [0, 0, 1]


@pytest.mark.parametrize(("holds", "interest"), [((), 1), (("arrakeen",), 0)])
def test_support_is_paid_to_the_bank_whatever_choam_earns_but_the_banks_own_part_is_no_payment(holds, interest):
    """SKILL-32, SKILL-20, HOLD-7."""
    staged = battle("emperor", "guild", "choam", at="arrakeen:10", advanced=True, modules=("stronghold_cards",))
    staged.skill("frankos_aru", "spice_banker").spice("emperor", 4).holds("emperor", *holds)
    assert earned(finish(fought(staged, emperor=plan("caid", 4, spice=4), guild=plan("guild_rep")))) == interest


@pytest.mark.parametrize(
    ("hiding", "leader", "interest"),
    [([], "staban_tuek", 1), (["guild"], "staban_tuek", 0), (["guild"], "guild_rep", 1)],
)
def test_a_hidden_banker_watches_only_if_it_is_fielded(hiding, leader, interest):
    """SKILL-15."""
    staged = battle("emperor", "guild", advanced=True).skill("guild_rep", "spice_banker").spice("emperor", 4)
    assert earned(finish(fought(staged, hiding, emperor=plan("caid", 4, spice=4), guild=plan(leader)))) == interest


@pytest.mark.parametrize(("action", "emperor", "interest"), [("pass", 5, 1), ("play", 4, 0)])
def test_on_a_low_world_the_two_come_off_before_the_rest_is_halved(action, emperor, interest):
    """SKILL-70."""
    staged = watched("bureaucrat", "harkonnen", "emperor", modules=("homeworlds",)).skill("caid", "spice_banker")
    table = buy(staged.tanks("emperor", 18).at("bidding").play(), "harkonnen", 9).do(*ASKED, action)
    assert (table.spice("emperor") - 20, earned(table)) == (emperor, interest)


def test_the_richese_ambassador_is_below_both_thresholds():
    """SKILL-21."""
    staged = watched("spice_banker", "guild", "ecaz").ambassador("richese", "habbanya_sietch")
    table = staged.turn_of("guild").play().do("guild", "shipment", "ship", to=ARENA, forces=reserves(1))
    assert (len(table.do("ecaz", "ambassador", "trigger").hand("ecaz")), earned(table)) == (1, 0)


def with_low_junction(*factions):
    """The Guild has nobody at home."""
    return watched("spice_banker", "guild", *factions, modules=("homeworlds",)).forces("guild", "polar_sink", 20)


@pytest.mark.parametrize("allied", [False, True])
def test_an_occupied_junction_takes_nothing_off_what_the_guild_pays_the_bank(allied):
    """SKILL-37, SKILL-70, HW-56."""
    staged = with_low_junction("emperor", "fremen").forces("emperor", "junction", 1)
    table = (staged.allies("guild", "fremen") if allied else staged).turn_of("guild").play()
    table.do("guild", "shipment", "cross_ship", from_="polar_sink", to=FLAT, forces=group("polar_sink", 4))
    assert (table.spice("guild"), earned(table)) == (16, 1)


@pytest.mark.parametrize(("action", "guild", "interest"), [("pass", 4, 1), ("play", 3, 0)])
def test_the_bank_keeps_half_the_fare_of_the_shipment_that_occupies_junction(action, guild, interest):
    """SKILL-70, HW-7: the new occupier got no half, and hands over nothing."""
    table = with_low_junction("emperor", "fremen").skill("chani", "bureaucrat").turn_of("emperor").play()
    table.do("emperor", "shipment", **ship(8, "junction")).do("fremen", "bureaucrat", action)
    assert (table.spice("emperor"), table.spice("guild") - 20, earned(table)) == (12, guild, interest)


@pytest.mark.parametrize(("action", "each"), [("pass", 4), ("play", 3)])
def test_the_occupier_has_half_the_fare_of_the_shipment_that_leaves_junction(action, each):
    """SKILL-70, HW-7: the bank kept no half."""
    staged = with_low_junction("emperor", "fremen").skill("chani", "bureaucrat").forces("emperor", "junction", 8)
    table = send(staged.turn_of("emperor").play(), "emperor", "ship_to_world", "junction", "caladan", 8)
    table.do("fremen", "bureaucrat", action)
    assert (table.spice("emperor") - 12, table.spice("guild") - 20, earned(table)) == (each, each, 0)
