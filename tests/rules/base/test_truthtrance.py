"""Truthtrance: facts that the table answers, promises that it enforces, and words that it records."""

import pytest

from tests.kit import position
from tests.rules.base.playing import ARENA, SIETCH, battlefield, fight, known_to, offered, plan, seal, seen, ship


def holding(staged, count=1):
    return staged.hand("fremen", *["truthtrance"] * count)


def suspect():
    staged = position("emperor", "guild", "fremen").hand("guild", "stunner", "kulon").traitors("guild", "caid")
    return holding(staged).spice("guild", 7).at("storm")


def duel(count=1, **rules):
    return holding(battlefield("emperor", "guild", "fremen", **rules), count).hand("guild", "stunner", "shield")


def shipper(spice=9, count=1):
    return holding(position("emperor", "fremen"), count).spice("emperor", spice).turn_of("emperor")


def ask(table, question, subject, to="guild", **more):
    return table.do("fremen", "truthtrance", to=to, question=question, subject=subject, **more)


def promise(table, question, subject, answer, to="guild"):
    return ask(table, question, subject, to).do(to, "answer_truthtrance", answer=answer)


def answer_heard(table):
    return seen(table, None, "truthtrance_answered")[-1]["answer"]


def true_answers(table, seat="guild"):
    return offered(table, seat, "answer_truthtrance", "answer")


@pytest.mark.parametrize(
    ("question", "subject", "answer"),
    [
        ("holds_card", "stunner", "yes"),
        ("holds_card", "crysknife", "no"),
        ("holds_card", "projectile_weapon", "yes"),
        ("holds_card", "poison_weapon", "no"),
        ("holds_card", "projectile_defense", "no"),
        ("holds_card", "worthless", "yes"),
        ("has_traitor", "caid", "yes"),
        ("has_traitor", "bashar", "no"),
        ("has_traitor_of", "emperor", "yes"),
        ("has_traitor_of", "fremen", "no"),
        ("has_spice_at_least", 7, "yes"),
        ("has_spice_at_least", 8, "no"),
    ],
)
def test_a_question_of_fact_is_answered_truly_and_in_public(question, subject, answer):
    """CARD-11, INFO-1."""
    table = ask(suspect().play(), question, subject)
    assert (answer_heard(table), table.hand("fremen"), table.p.piles["discard"]) == (answer, [], ["truthtrance"])
    assert seen(table, None, "truthtrance_asked")[0]["query"] == {"question": question, "subject": str(subject)}


@pytest.mark.parametrize(
    ("card", "joined", "spice", "answer"),
    [
        ("stunner", "and", 7, "yes"),
        ("stunner", "and", 8, "no"),
        ("lasgun", "and", 7, "no"),
        ("stunner", "or", 8, "yes"),
        ("lasgun", "or", 7, "yes"),
        ("lasgun", "or", 8, "no"),
    ],
)
def test_two_facts_may_be_joined_for_one_answer(card, joined, spice, answer):
    """CARD-11."""
    second = {"joined": joined, "second_question": "has_spice_at_least", "second_subject": spice}
    assert answer_heard(ask(suspect().play(), "holds_card", card, **second)) == answer


def test_only_the_holder_asks_and_only_another_faction():
    """CARD-11."""
    table = suspect().play()
    assert "truthtrance" not in table.standing("guild")
    assert table.refused("fremen", "truthtrance", to="fremen", question="holds_card", subject="kulon").rule == "CARD-11"


def test_play_stops_until_a_question_in_words_is_answered():
    """CARD-11: the words are recorded as they are."""
    table = ask(suspect().play(), "free_text", "Is <b>Arrakeen</b> your aim?")
    assert table.asked == [("guild", "answer_truthtrance")]
    table.do("guild", "answer_truthtrance", answer="yes")
    assert (answer_heard(table), table.hand("fremen"), table.asked[0]) == ("yes", [], ("emperor", "dial_storm"))
    assert seen(table, None, "truthtrance_asked")[0]["query"]["subject"] == "Is <b>Arrakeen</b> your aim?"


@pytest.mark.parametrize("words", ["x" * 501, "two\nlines", 5])
def test_a_question_is_one_short_line(words):
    """CARD-11, TABLE-3."""
    assert (
        suspect().play().refused("fremen", "truthtrance", to="guild", question="free_text", subject=words).rule
        == "CARD-11"
    )


def test_if_the_answer_cannot_be_known_the_asker_takes_the_card_back_or_asks_again():
    """CARD-12."""
    table = promise(suspect().play(), "free_text", "Will a worm come?", "cannot_know").do(
        "fremen", "ask_again", "take_back"
    )
    assert table.hand("fremen") == ["truthtrance"]
    promise(table, "free_text", "Will two?", "cannot_know")
    table.do("fremen", "ask_again", "ask", to="guild", question="holds_card", subject="kulon")
    assert (answer_heard(table), table.hand("fremen")) == ("yes", [])


@pytest.mark.parametrize(
    ("question", "subject", "answer", "field", "left"),
    [
        ("will_play", "projectile_weapon", "yes", "weapon", ["stunner"]),
        ("will_play", "projectile_weapon", "no", "weapon", ["none"]),
        ("will_play", "shield", "yes", "defense", ["shield"]),
        ("will_lead_with", "guild_rep", "yes", "leader", ["guild_rep"]),
        ("will_lead_with", "guild_rep", "no", "leader", ["esmar_tuek", "master_bewt", "soo_soo_sook", "staban_tuek"]),
        ("will_dial_at_least", 3, "yes", "dial", [3, 4, 5]),
        ("will_dial_at_least", 3, "no", "dial", [0, 1, 2]),
    ],
)
def test_an_answer_about_a_plan_binds_that_side_alone(question, subject, answer, field, left):
    """CARD-12, BAT-5."""
    table = duel().hand("emperor", "crysknife").play()
    before = offered(table, "emperor", "battle_plan", field)
    promise(table, question, subject, answer)
    assert (offered(table, "guild", "battle_plan", field), offered(table, "emperor", "battle_plan", field)) == (
        left,
        before,
    )


@pytest.mark.parametrize(("question", "subject"), [("will_play", "lasgun"), ("will_dial_at_least", 6)])
def test_a_side_cannot_promise_what_it_cannot_do_but_is_still_asked(question, subject):
    """CARD-11, CARD-12."""
    assert true_answers(ask(duel().play(), question, subject)) == ["no"]


def test_a_sealed_plan_is_answered_for_as_it_stands_and_stays_bound_if_taken_back():
    """CARD-11, CARD-12, BAT-5."""
    table = ask(seal(duel().play(), guild=plan("guild_rep", weapon="stunner")), "will_play", "stunner")
    assert true_answers(table) == ["yes"]
    assert offered(table.default().do("guild", "withdraw_plan"), "guild", "battle_plan", "weapon") == ["stunner"]


def test_a_second_answer_cannot_contradict_the_first():
    """CARD-11, CARD-12."""
    table = promise(duel(count=2).play(), "will_dial_at_least", 4, "yes")
    assert true_answers(ask(table, "will_dial_at_least", 2)) == ["yes"]


def before_the_battle(*cards, **rules):
    staged = position("emperor", "guild", "fremen", **rules).forces("emperor", ARENA, 5).forces("guild", ARENA, 5)
    return holding(staged, 2).hand("guild", *cards).turn_of("emperor")


@pytest.mark.parametrize(
    ("first", "second", "true"),
    [
        (("will_lead_with", "guild_rep", "yes"), ("will_lead_with", "esmar_tuek"), ["no"]),
        (("will_lead_with", "guild_rep", "no"), ("will_lead_with", "esmar_tuek"), ["no", "yes"]),
        (("will_dial_at_least", 4, "yes"), ("will_dial_at_least", 2), ["yes"]),
        (("will_dial_at_least", 2, "no"), ("will_dial_at_least", 4), ["no"]),
        (("will_dial_at_least", 2, "yes"), ("will_dial_at_least", 4), ["no", "yes"]),
        (("will_play", "lasgun", "yes"), ("will_play", "crysknife"), ["no"]),
        (("will_play", "crysknife", "yes"), ("will_play", "projectile_weapon"), ["yes"]),
        (("will_play", "projectile_weapon", "no"), ("will_play", "crysknife"), ["no"]),
        (("will_play", "stunner", "yes"), ("will_play", "shield"), ["no", "yes"]),
        (("will_play", "stunner", "yes"), ("will_lead_with", "guild_rep"), ["no", "yes"]),
        # Only a Poison Blade is of both kinds, and the Guild hold none.
        (("will_play", "projectile_weapon", "yes"), ("will_play", "poison_weapon"), ["no"]),
    ],
)
def test_two_answers_before_the_battle_can_be_kept_together(first, second, true):
    """CARD-11, CARD-12."""
    table = promise(before_the_battle("stunner", "chaumas", decks=("ixians_tleilaxu",)).play(), *first)
    assert true_answers(ask(table, *second)) == true


def test_one_card_may_keep_two_promises():
    """CARD-12, E1C-11."""
    table = before_the_battle("stunner", "chaumas", "poison_blade", decks=("ixians_tleilaxu",)).play()
    promise(promise(table, "will_play", "projectile_weapon", "yes"), "will_play", "poison_weapon", "yes")
    assert offered(table.until("guild", "battle_plan"), "guild", "battle_plan", "weapon") == ["poison_blade"]


def test_a_side_with_two_leaders_cannot_rule_out_both():
    """CARD-12, BAT-6."""
    table = before_the_battle().dead("staban_tuek", "master_bewt", "soo_soo_sook").play()
    promise(table, "will_lead_with", "guild_rep", "no")
    assert true_answers(ask(table, "will_lead_with", "esmar_tuek")) == ["yes"]


def test_a_promise_that_can_no_longer_be_kept_is_not_repeated():
    """CARD-11, CARD-12: the Voice has since forbidden it."""
    staged = holding(battlefield("bene_gesserit", "guild", "fremen"), 2).hand("guild", "stunner")
    table = promise(staged.play(), "will_play", "stunner", "yes")
    table.do("bene_gesserit", "voice", "use", command="not_play", card="projectile_weapon")
    assert true_answers(ask(table, "will_play", "stunner")) == ["no"]


@pytest.mark.parametrize(("subject", "may_add"), [("poison_defense", False), ("lasgun", True)])
def test_a_promise_not_to_play_a_card_outlasts_the_reveal(subject, may_add):
    """CARD-12, CACHE-10."""
    staged = holding(battlefield("richese", "guild", "fremen")).hand("guild", "portable_snooper")
    table = promise(staged.order("guild", "portable_snooper", "ask").play(), "will_play", subject, "no")
    seal(table, richese=plan("talis_balt"), guild=plan("guild_rep"))
    assert (("guild", "portable_snooper") in table.asked) is may_add


def test_a_promise_about_a_plan_is_spent_by_that_battle():
    """CARD-12."""
    staged = duel().forces("emperor", "sietch_tabr:14", 1).forces("guild", "sietch_tabr:14", 1)
    table = promise(staged.play().do("emperor", "pick_battle", territory=SIETCH), "will_dial_at_least", 1, "yes")
    fight(table, emperor=plan("hasimir_fenring"), guild=plan("guild_rep", 1))
    assert offered(table, "guild", "battle_plan", "dial") == [0, 1]


def test_a_promise_about_a_plan_outlasts_the_battles_of_others():
    """CARD-12."""
    staged = duel().forces("fremen", "sietch_tabr:14", 1).forces("guild", "sietch_tabr:14", 1)
    table = staged.hand("emperor", "truthtrance").play()
    table.do("emperor", "truthtrance", to="fremen", question="will_lead_with", subject="jamis")
    fight(table.do("fremen", "answer_truthtrance", answer="yes"), emperor=plan("caid"), guild=plan("guild_rep"))
    assert offered(table.until("fremen", "battle_plan"), "fremen", "battle_plan", "leader") == ["jamis"]


def test_a_battle_spends_only_the_promises_about_its_plans():
    """CARD-12: the table still shows the turn's other answers."""
    staged = shipper().forces("emperor", ARENA, 1).forces("fremen", ARENA, 1).hand("emperor", "shield")
    table = promise(staged.play(), "will_ship_at_least", 1, "no", to="emperor")
    fight(table, emperor=plan("hasimir_fenring", defense="shield"), fremen=plan("jamis"))
    assert [each["question"] for each in table.view(None).promises] == ["will_ship_at_least"]


def test_a_promise_binds_only_as_far_as_the_faction_stays_able():
    """CARD-12: the Voice, used afterwards, forbids what it promised."""
    staged = holding(battlefield("bene_gesserit", "guild", "fremen")).hand("guild", "stunner")
    table = promise(staged.play(), "will_play", "stunner", "yes")
    table.do("bene_gesserit", "voice", "use", command="not_play", card="projectile_weapon")
    assert offered(table, "guild", "battle_plan", "weapon") == ["none"]


def test_a_promise_to_ship_to_a_territory_binds():
    """CARD-12."""
    table = promise(shipper().play(), "will_ship_to", "old_gap", "yes", to="emperor")
    assert offered(table, "emperor", "shipment", "action") == ["ship"]
    assert offered(table, "emperor", "shipment", "to") == ["old_gap:10", "old_gap:11", "old_gap:9"]


def test_a_promise_not_to_ship_there_binds_until_the_turn_ends():
    """CARD-12."""
    table = promise(shipper().play(), "will_ship_to", "carthag", "no", to="emperor")
    table.refused("emperor", "shipment", **ship(1, "carthag:11"))
    table.do("emperor", "shipment", "pass").until("emperor", "shipment").do(
        "emperor", "shipment", **ship(1, "carthag:11")
    )
    assert (table.p.turn, table.at("emperor", "carthag").total) == (3, 1)


@pytest.mark.parametrize(("answer", "refused", "accepted"), [("yes", 3, 4), ("no", 4, 3)])
def test_a_promise_about_the_size_of_a_shipment_binds(answer, refused, accepted):
    """CARD-12."""
    table = promise(shipper().play(), "will_ship_at_least", 4, answer, to="emperor")
    table.refused("emperor", "shipment", **ship(refused, "carthag:11"))
    assert table.do("emperor", "shipment", **ship(accepted, "carthag:11")).at("emperor", "carthag").total == accepted


def test_a_shipper_that_can_no_longer_keep_its_word_is_not_stuck():
    """CARD-12."""
    table = promise(shipper(spice=1).play(), "will_ship_to", "carthag", "yes", to="emperor")
    assert offered(table.do("emperor", "bribe", amount=1), "emperor", "shipment", "action") == ["pass"]


def test_a_shipper_that_can_keep_only_one_of_two_promises_keeps_that_one():
    """CARD-12."""
    table = promise(shipper(spice=4, count=2).play(), "will_ship_at_least", 4, "yes", to="emperor")
    promise(table, "will_ship_to", "carthag", "yes", to="emperor").do("emperor", "bribe", amount=2)
    assert offered(table, "emperor", "shipment", "action") == ["ship"]
    assert offered(table, "emperor", "shipment", "to") == ["carthag:11"]


def richeses_ally(count=1):
    staged = position("emperor", "richese", "fremen").allies("emperor", "richese").spice("emperor", 9)
    return holding(staged, count).turn_of("emperor").play()


def test_a_lent_no_field_is_no_way_round_a_promise():
    """CARD-12, NOFIELD-8."""
    table = promise(richeses_ally(), "will_ship_to", "carthag", "no", to="emperor")
    table.refused("emperor", "shipment", "ask_no_field", to="carthag:11")
    assert table.do("emperor", "shipment", "ask_no_field", to=ARENA).asked == [("richese", "lend_no_field")]


def test_a_lent_no_field_may_keep_a_promise():
    """CARD-12, NOFIELD-8."""
    table = promise(richeses_ally(2), "will_ship_to", "carthag", "yes", to="emperor")
    promise(table, "will_ship_at_least", 4, "yes", to="emperor")
    assert offered(table, "emperor", "shipment", "to", action="ask_no_field") == ["carthag:11"]
    table.do("emperor", "shipment", "ask_no_field")
    assert offered(table, "richese", "lend_no_field", "token", action="offer") == [5]


def test_a_truthtrance_does_not_show_that_allies_are_bargaining():
    """NOFIELD-8, GUILD-AMB-16: afterwards the table seems to wait for the shipper again."""
    bargaining, idle = richeses_ally().do("emperor", "shipment", "ask_no_field", to=ARENA), richeses_ally()
    for table in (bargaining, idle):
        promise(table, "free_text", "Are you well?", "yes", to="richese")
    assert known_to(bargaining, "fremen") == known_to(idle, "fremen")
    assert known_to(bargaining.do("richese", "lend_no_field", "refuse"), "fremen") == known_to(idle, "fremen")


@pytest.mark.parametrize(
    ("first", "second", "true"),
    [
        (("will_ship_to", "carthag", "yes"), ("will_ship_to", "arrakeen"), ["no"]),
        (("will_ship_to", "carthag", "yes"), ("will_ship_at_least", 1), ["yes"]),
        (("will_ship_at_least", 4, "yes"), ("will_ship_at_least", 2), ["yes"]),
        (("will_ship_at_least", 2, "no"), ("will_ship_at_least", 4), ["no"]),
        (("will_ship_at_least", 1, "no"), ("will_ship_to", "carthag"), ["no"]),
    ],
)
def test_a_second_answer_about_a_shipment_cannot_contradict_the_first(first, second, true):
    """CARD-11, CARD-12."""
    table = promise(shipper(count=2).play(), *first, to="emperor")
    assert true_answers(ask(table, *second, to="emperor"), "emperor") == true


@pytest.mark.parametrize(("question", "subject"), [("will_ship_at_least", 10), ("will_ship_to", "meridian")])
def test_a_shipper_cannot_promise_a_shipment_it_cannot_make(question, subject):
    """CARD-11: "yes" would be a lie that binds it to nothing. It has 1 spice, and it is its turn."""
    assert true_answers(ask(shipper(spice=1).play(), question, subject, to="emperor"), "emperor") == ["no"]


def test_a_shipment_that_is_over_is_not_asked_about():
    """CARD-12."""
    table = shipper().play().do("emperor", "shipment", **ship(1, "carthag:11"))
    assert "will_ship_to" not in offered(table, "fremen", "truthtrance", "question")
