"""Karama windows, any-time plays, bad answers and damaged stores in the middle of an Ambassador."""

import sqlite3
from contextlib import closing

import pytest
from eventsourcing.persistence import IntegrityError

from kanly.domain.commands import PLAYER, Answer
from kanly.domain.components.forces import Forces
from kanly.domain.engine.refusal import Refusal
from kanly.domain.steps import Damaged
from kanly.infra.stamps import stamp
from kanly.infra.store import Store
from tests.kit import Table, reserves
from tests.rules.ambassadors.effects import EFFECTS, choose, effects_had, provided, with_token
from tests.rules.ambassadors.scenes import (
    BG,
    SAND,
    TABR,
    TUEKS,
    embassy,
    entered,
    grant,
    has_resumed,
    offered,
    relocate,
    revive,
    triggered,
    triggered_for_ally,
    walk_to_embassy,
)


def six_seats(token, *others, ally=None):
    return walk_to_embassy(token, BG, "richese", *others, ally=ally, advanced=True)


def lend(table):
    table.do("ecaz", "guild_ambassador", "ask_no_field", to=TABR).do("richese", "lend_no_field", "offer", token=3)
    return table.do("ecaz", "accept_no_field", "accept").do("guild", "stop_shipment", "pass")


# For each power that an effect can set off: a position, the play up to its window, and whether it stood.
POWERS = {
    "accompany": (
        lambda: six_seats("guild"),
        lambda scene: grant(triggered(scene), "ecaz", TABR).do(BG, "accompany", "use", to=TABR),
        lambda table: table.at(BG, TABR) == Forces(1),
    ),
    "intrusion": (
        lambda: six_seats("guild").forces(BG, TABR, 1),
        lambda scene: grant(triggered(scene), "ecaz", TABR).do(BG, "intrusion", "use"),
        lambda table: "sietch_tabr" in table.p.factions[BG].advisors,
    ),
    "flip_to_fighters": (
        lambda: six_seats("fremen", ally=BG).forces("ecaz", TUEKS, 1).forces(BG, TUEKS, 1, advisors=True),
        lambda scene: relocate(triggered_for_ally(scene), BG, TUEKS, "carthag:11", 1).do(BG, "flip_to_fighters", "use"),
        lambda table: not table.p.factions[BG].advisors,
    ),
    "no_field": (
        lambda: six_seats("guild", ally="richese"),
        lambda scene: triggered_for_ally(scene).do("richese", "guild_ambassador", "no_field", to=TABR, token=3),
        lambda table: table.p.no_field == 3,
    ),
    "shipping_income": (
        lambda: six_seats("guild", "guild", ally="richese").spice("ecaz", 1),
        lambda scene: lend(triggered(scene)),
        lambda table: table.spice("guild") == 1,
    ),
    "worthless_cards": (
        lambda: six_seats("fremen", "choam").forces("ecaz", TUEKS, 1).forces("choam", TABR, 1).hand("choam", "baliset"),
        lambda scene: relocate(triggered(scene), "ecaz", TUEKS, TABR, 1).do("choam", "baliset", "play"),
        lambda table: table.at("ecaz", TABR) == Forces(),
    ),
    "enemy_of_my_enemy": (
        lambda: six_seats("guild", "moritani", ally="emperor").terror("atomics", "sietch_tabr"),
        lambda scene: grant(triggered_for_ally(scene), "emperor", TABR).do("moritani", "terror", "offer_alliance"),
        lambda table: table.asked == [("emperor", "alliance_offer")],
    ),
    "revival_income": (
        lambda: six_seats("tleilaxu", "tleilaxu").tanks("ecaz", 1),
        lambda scene: revive(triggered(scene), "ecaz", 1),
        lambda table: table.spice("tleilaxu") == 1,
    ),
    "card_income": (
        lambda: six_seats("richese", "emperor").spice("ecaz", 3),
        triggered,
        lambda table: table.spice("emperor") == 3,
    ),
    "bonus_card": (
        lambda: six_seats("richese", ally="harkonnen").spice("harkonnen", 3),
        triggered_for_ally,
        lambda table: len(table.hand("harkonnen")) == 2,
    ),
}
OWN_TO_THE_SISTERHOOD = ("accompany", "intrusion", "flip_to_fighters")

# The answers given in the window and in the one against a Worthless card, and whether the power stands.
OUTCOMES = {
    "allowed": ([("atreides", "pass"), (BG, "pass")], True),
    "cancelled": ([("atreides", "play")], False),
    "worthless": ([("atreides", "pass"), (BG, "play"), ("atreides", "pass")], False),
    "counter_cancelled": ([("atreides", "pass"), (BG, "play"), ("atreides", "play"), (BG, "pass")], True),
}
WINDOWS = [
    (power, outcome)
    for power in POWERS
    for outcome in OUTCOMES
    if power not in OWN_TO_THE_SISTERHOOD or outcome in ("allowed", "cancelled")
]


def finishes_once(table):
    for _ in range(10):
        if not table.events("ambassador_finished"):
            table.default()
    return len(table.events("ambassador_finished")) == 1


@pytest.mark.parametrize("karama", ["held", "from_the_box", "a_gift"])
@pytest.mark.parametrize(("power", "outcome"), WINDOWS)
def test_each_karama_window_comes_out_each_way(power, outcome, karama):
    """GRANT-20, GRANT-10, GRANT-11, GRANT-5: the Karama may reach its player while the window is open."""
    build, reach, stood = POWERS[power]
    scene = build().hand(BG, "kulon").order(BG, power, "ask").order("atreides", power, "ask")
    scene.order("atreides", "worthless_karama", "ask")
    if karama == "held":
        table = reach(scene.hand("atreides", "karama"))
    elif karama == "from_the_box":
        table = reach(scene.hand("atreides", "nullentropy_box").on_top("discard", "karama"))
        assert offered(table, "atreides", "karama") == ["pass"]
        table.do("atreides", "nullentropy_box").do("atreides", "search_discards", card="karama")
        assert table.spice("atreides") == 8
    else:
        table = reach(scene.hand("richese", "distrans", "karama"))
        assert offered(table, "atreides", "karama") == ["pass"]
        table.do("richese", "distrans", to="atreides")

    answers, stands = OUTCOMES[outcome]
    for seat, answer in answers:
        if seat != BG or power not in OWN_TO_THE_SISTERHOOD:
            assert table.events("ambassador_finished") == []
            table.do(seat, "karama", answer)
    assert stood(table) is stands
    assert table.hand(BG) == ["kulon"] * (outcome in ("allowed", "cancelled"))
    assert finishes_once(table)


def box(table):
    table.do("atreides", "nullentropy_box")
    assert table.asked == [("atreides", "search_discards")]
    table.do("atreides", "search_discards", card="shield")


def gift(table):
    table.do("richese", "give_card", card="stone_burner")


def truthtrance(table):
    table.do("atreides", "truthtrance", to="ecaz", question="free_text", subject="Will you?")
    table.do("ecaz", "answer_truthtrance", answer="yes")


@pytest.mark.parametrize("play", [box, gift, truthtrance])
@pytest.mark.parametrize(
    ("effect", "decision"), [(each, n) for each in EFFECTS for n in range(2 if each == "richese" else 3)]
)
def test_an_any_time_play_interrupts_each_decision_which_then_resumes(play, effect, decision):
    """GRANT-11."""
    scene = provided(with_token(embassy(BG, ally="richese"), BG), "ecaz").on_top("discard", "shield")
    table = entered(scene.hand("atreides", "nullentropy_box", "truthtrance").hand("richese", "stone_burner"))
    decisions = [
        lambda: table.do("ecaz", "ambassador", "trigger"),
        lambda: table.do("ecaz", "copy_ambassador", effect=effect),
        lambda: choose(table, effect),
    ]
    for index, decide in enumerate(decisions):
        if index == decision:
            waiting = table.asked
            play(table)
            assert table.asked == waiting
        decide()
    assert effects_had(table) == [effect]
    assert has_resumed(table)


def test_a_gift_that_fills_the_hand_leaves_no_room_for_the_purchase():
    """GRANT-11, RICHESE-AMB-2."""
    scene = embassy("richese", ally="richese").spice("ecaz", 3).hand("ecaz", "shield", "shield", "snooper")
    table = entered(scene.hand("richese", "stone_burner"))
    gift(table)
    assert table.do("ecaz", "ambassador", "trigger").spice("ecaz") == 3


def test_the_semuta_drug_answers_a_sabotage_inside_a_grant():
    """GRANT-11, FREMEN-AMB-9."""
    scene = embassy("fremen", "moritani", "richese").forces("ecaz", TUEKS, 1).terror("sabotage", "sietch_tabr")
    scene.hand("ecaz", "lasgun").hand("atreides", "semuta_drug").order("atreides", "semuta_drug", "ask")
    table = relocate(triggered(scene), "ecaz", TUEKS, TABR, 1).do("moritani", "terror", "reveal")
    assert table.do("atreides", "semuta_drug", "play").hand("atreides") == ["lasgun"]
    assert has_resumed(table.do("moritani", "sabotage"))


def test_a_card_exchange_agreed_during_an_effect_leaves_the_effect_waiting():
    """GRANT-11: CHOAM and its ally swap when the phase ends."""
    table = triggered(embassy("guild", ally="choam").hand("ecaz", "shield").hand("choam", "lasgun"))
    table.do("ecaz", "offer_swap", "offer").do("choam", "offer_swap", "offer")
    assert has_resumed(grant(table, "ecaz", SAND))
    table.until("atreides", "dial_storm")
    assert (table.hand("ecaz"), table.hand("choam")) == (["lasgun"], ["shield"])


def send(table, seat, prompt_id, **values):
    """The code of the refusal, which must have changed nothing."""
    before = (table.game.version, repr(table.game.state))
    with pytest.raises(Refusal) as caught:
        table.game.execute(Answer(seat, prompt_id, values), stamp(PLAYER))
    assert (table.game.version, repr(table.game.state)) == before
    return caught.value.code


def test_the_wrong_seat_and_a_stale_prompt_are_refused():
    """GRANT-12, AMB-7: Ecaz does not choose for its ally, nor the ally for Ecaz."""
    table = entered(embassy("guild", ally="emperor"))
    offer = table.prompt_id("ecaz", "ambassador")
    assert send(table, "emperor", offer, action="trigger") == "stale_prompt"
    table.do("ecaz", "ambassador", "trigger_for_ally")
    assert send(table, "ecaz", offer, action="trigger") == "stale_prompt"
    choice, answer = table.prompt_id("emperor", "guild_ambassador"), {"action": "ship", "to": SAND}
    assert send(table, "ecaz", choice, forces=reserves(4), **answer) == "stale_prompt"
    grant(table, "emperor", SAND)
    assert send(table, "emperor", choice, forces=reserves(4), **answer) == "stale_prompt"


def test_a_refused_answer_in_a_window_spends_no_karama():
    """GRANT-12."""
    scene = embassy("richese", "emperor").spice("ecaz", 3).hand("atreides", "karama", "kulon")
    table = triggered(scene.order("atreides", "karama", "ask"))
    table.refused("atreides", "karama", "play", card="kulon")
    table.refused("atreides", "karama", "play", card="karama", to=SAND)
    assert table.hand("atreides") == ["karama", "kulon"]


def stored_at_the_copy(path):
    table = triggered(provided(with_token(embassy(BG), BG), "ecaz"))
    store = Store(str(path))
    store.save(table.game)
    return store, table.game.id


def test_two_racing_answers_give_one_payment_one_draw_and_one_finish(tmp_path):
    """GRANT-12."""
    store, game = stored_at_the_copy(tmp_path / "kanly.db")
    first, second = (Table(store.load(game)).do("ecaz", "copy_ambassador", effect="richese") for _ in range(2))
    store.save(first.game)
    with pytest.raises(IntegrityError):
        store.save(second.game)
    table = Table(store.load(game))
    assert (table.spice("ecaz"), table.hand("ecaz"), table.asked) == (6, ["lasgun"], [("atreides", "move")])
    assert sum(step.written.count(b'"ambassador_finished"') for step in store.steps(game)) == 1


@pytest.mark.parametrize(
    ("was", "becomes"),
    [
        ('"beneficiary":"ecaz"', '"beneficiary":"atreides"'),
        ('"copyable":["atreides"', '"copyable":["emperor"'),
        ('"kind":"arrival"', '"kind":"ambassador"'),
        ('"forces":2', '"forces":3'),
    ],
    ids=["beneficiary", "copies", "parent frame", "receipt"],
)
def test_a_stored_game_whose_frames_or_receipts_were_altered_is_refused(tmp_path, was, becomes):
    """GRANT-12."""
    store, game = stored_at_the_copy(tmp_path / "kanly.db")
    with closing(sqlite3.connect(tmp_path / "kanly.db")) as db, db:
        altered = [(line.replace(was.encode(), becomes.encode()), number) for number, line in store.lines(game)]
        db.executemany("UPDATE stored_events SET state = ? WHERE originator_version = ?", altered)
    with pytest.raises(Damaged):
        store.load(game)


def test_a_child_whose_parent_was_lost_is_refused(tmp_path):
    """GRANT-12."""
    store, game = stored_at_the_copy(tmp_path / "kanly.db")
    entry = store.load(game).version - 1
    with closing(sqlite3.connect(tmp_path / "kanly.db")) as db, db:
        db.execute("DELETE FROM stored_events WHERE originator_version = ?", (entry,))
    with pytest.raises(Damaged, match="missing"):
        store.load(game)
