import pytest

from tests.rules.boxes.helpers import (
    asked_until,
    battle,
    call_traitor,
    dead,
    finish_battle,
    offered,
    plan,
    position,
    seen,
    who_can_tell,
)

HAND = ("hajr", "kulon", "truthtrance")


def audited(*others, hand=HAND, opponent="guild", **rules):
    return battle("choam", opponent, *(others or ("emperor",)), advanced=True, **rules).hand(opponent, *hand)


def fought(staged, leader="staban_tuek", wish=(), **played):
    table = staged.hand("guild", *played.values()).play(hand=wish)
    return plan(plan(table, "choam", "auditor"), "guild", leader, **played)


def audit(table):
    return table.until("choam", "audit").do("choam", "audit", "use")


def cards_seen(table, seat="choam"):
    return list(seen(table, seat, "shown")[0]["items"])


@pytest.mark.parametrize(("leader", "winner"), [("staban_tuek", "guild"), ("guild_rep", "choam")])
def test_a_living_auditor_sees_two_random_cards_won_or_lost(leader, winner):
    """AUDIT-1, AUDIT-2: the opponent learns which."""
    table = audit(fought(audited(), leader, ["truthtrance", "hajr"])).do("guild", "pay_off_audit", "decline")
    assert (finish_battle(table).winner, finish_battle(table).totals["choam"]) == (winner, 2)
    assert cards_seen(table) == cards_seen(table, "guild") == ["hajr", "truthtrance"]
    other_cards = audit(fought(audited(), leader, ["kulon"])).do("guild", "pay_off_audit", "decline")
    assert who_can_tell(table, other_cards) == {"choam", "guild"}


def test_everyone_learns_how_many_cards_were_seen():
    """AUDIT-2."""
    one, two = (audit(fought(audited(hand=HAND[:count]))).do("guild", "pay_off_audit", "decline") for count in (1, 2))
    assert (len(cards_seen(one)), len(cards_seen(two))) == (1, 2)
    assert one.feed(None)[1:] != two.feed(None)[1:]  # The first event holds the game's id.


def test_a_dead_auditor_sees_one_card_and_never_one_that_was_played():
    """AUDIT-2."""
    table = audit(fought(audited(), weapon="chaumas")).do("guild", "pay_off_audit", "decline")
    assert (dead(table), cards_seen(table)) == ({"auditor"}, ["hajr"])


def test_a_second_copy_of_a_played_card_can_be_seen():
    """AUDIT-2: if fewer cards remain, that is the number."""
    table = audit(fought(audited(hand=["shield"]), defense="shield")).do("guild", "pay_off_audit", "decline")
    assert cards_seen(table) == ["shield"]


def test_there_is_no_audit_after_another_leaders_battle():
    """AUDIT-2."""
    table = plan(plan(audited().play(), "choam", "lady_jalma"), "guild", "guild_rep")
    assert ("choam", "audit") not in asked_until(table, "battle_ended")


@pytest.mark.parametrize(("cards", "price"), [(3, 2), (1, 1)])
def test_the_opponent_may_pay_one_spice_a_card_to_stop_it(cards, price):
    """AUDIT-3."""
    table = audit(fought(audited(hand=HAND[:cards]).spice("guild", 2))).do("guild", "pay_off_audit", "pay")
    assert (table.spice("guild"), table.spice("choam"), table.events("shown")) == (2 - price, price, [])


def test_there_is_no_part_payment():
    """AUDIT-3."""
    assert offered(audit(fought(audited().spice("guild", 1))), "guild", "pay_off_audit") == ["decline"]


@pytest.mark.parametrize("played", [{}, {"weapon": "lasgun", "defense": "shield"}])
def test_death_as_a_traitor_or_in_an_explosion_gives_one_card(played):
    """AUDIT-4, AUDIT-1."""
    table = fought(audited(hand=HAND[:2]).traitors("guild", "auditor"), **played)
    audit(table if played else call_traitor(table, "guild")).do("guild", "pay_off_audit", "decline")
    assert (finish_battle(table).by, cards_seen(table)) == ("explosion" if played else "traitor", ["hajr"])


def test_the_order_of_the_aftermath():
    """AUDIT-4, FD-3: discards, CHOAM's share, tech token, capture, audit, Face Dancer."""
    staged = audited("tleilaxu", opponent="harkonnen", tech_tokens=True).tech("choam", "heighliners", "axlotl_tanks")
    table = staged.spice("harkonnen", 2).hand("harkonnen", "shield").order("tleilaxu", "war_profits", "ask").play()
    plan(plan(table, "choam", "auditor"), "harkonnen", "feyd_rautha", 2, spice=2, defense="shield")
    assert [name for _, name in asked_until(table, "battle_ended") if name != "call_traitor"] == [
        "keep_cards",
        "karama",
        "take_tech_token",
        "capture",
        "audit",
        "face_dancer",
    ]


def test_a_karama_stops_the_audit_and_the_payment():
    """E2K-6."""
    table = audit(fought(audited().spice("guild", 2).karama("emperor", "audit"))).do("emperor", "karama", "play")
    assert ("guild", "pay_off_audit") not in asked_until(table, "battle_ended")
    assert (table.spice("guild"), table.events("shown")) == (2, [])


FIVE = ["duke_verdun", "frankos_aru", "lady_jalma", "rajiv_londine", "viscount_tull"]


def revival(*leaders):
    return position("choam", "guild", advanced=True).spice("choam", 9).dead(*leaders).at("revival")


def test_the_auditor_comes_back_for_two_however_many_leaders_live():
    """AUDIT-5, E2K-11: no Karama can stop it."""
    table = revival("auditor").karama("guild", "karama").play().do("choam", "revive", "revive", leader="auditor")
    assert (dead(table), table.spice("choam")) == (set(), 7)


def test_nobody_else_revives_the_auditor():
    """AUDIT-5."""
    assert offered(revival("auditor", "guild_rep").play(), "guild", "revive", "leader", "revive") == ["none"]


def test_the_auditor_is_the_one_leader_of_the_turn():
    """AUDIT-5."""
    table = revival("auditor", *FIVE).play().do("choam", "revive", "revive", leader="auditor", more=True)
    assert offered(table, "choam", "revive", "leader", "revive") == ["none"]


def test_a_living_auditor_does_not_keep_the_other_five_in_the_tanks():
    """AUDIT-5."""
    assert offered(revival(*FIVE).play(), "choam", "revive", "leader", "revive") == ["none", *FIVE]


def test_tleilaxu_ghola_revives_the_auditor():
    """AUDIT-5."""
    assert (
        dead(revival("auditor").hand("choam", "tleilaxu_ghola").play().do("choam", "tleilaxu_ghola", "leader")) == set()
    )


def test_the_auditor_cannot_be_captured():
    """AUDIT-6."""
    table = plan(
        plan(audited(opponent="harkonnen").dead(*FIVE[1:]).play(), "choam", "auditor"), "harkonnen", "feyd_rautha"
    )
    table.until("harkonnen", "capture").do("harkonnen", "capture", "use")
    assert table.events("lots_drawn")[0].order == ("duke_verdun",)
