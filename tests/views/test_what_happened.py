"""A player can read what happened: the storm, each battle, a rewind, a decision and the end."""

from datetime import timedelta

import pytest
from freezegun import freeze_time

from kanly.domain.commands import JUDGE, PLAYER, EndGame, Rewind, Say
from kanly.domain.components.forces import Forces, together
from kanly.infra.stamps import stamp
from kanly.projections.log.battles import battle_recaps
from kanly.projections.log.entries import OPEN, game_log
from kanly.projections.log.replay import moment, outline
from kanly.projections.replay import undone_by
from kanly.projections.seat.feed import Feed
from tests.judge.kit import TABLES, played, replayed
from tests.kit import position, seat_feed


def told(table, type, seat=None):
    return [event for event in table.feed(seat) if event["type"] == type]


def rewind(table, step):
    steps = table.game.pending_steps
    table.game.execute(Rewind(step, "A slip."), stamp(JUDGE), lambda to: replayed(steps[:to]).position)


def battle():
    return (
        position("emperor", "guild", "fremen")
        .forces("emperor", "carthag:11", 5)
        .forces("guild", "carthag:11", 4)
        .hand("emperor", "crysknife")
        .hand("guild", "snooper")
        .at("battle")
        .play()
        .until("emperor", "battle_plan")
    )


def fight(table):
    table.do("emperor", "battle_plan", dial=2, leader="hasimir_fenring", weapon="crysknife")
    table.do("guild", "battle_plan", dial=1, leader="staban_tuek", defense="snooper")
    while table.p.battle:
        table.default()
    return table


def test_the_storm_line_has_both_dials_and_the_distance():
    table = position("emperor", "guild").at("storm").play()
    table.do("emperor", "dial_storm", dial=2).do("guild", "dial_storm", dial=3)
    line = told(table, "storm_distance_set")[0]["text"]
    assert line == "Emperor dial 2 and Spacing Guild dial 3, so the storm moves 5 sectors."


def test_a_recap_has_the_plans_the_result_and_the_losses():
    table = fight(battle())
    (recap,) = battle_recaps(table.game.pending_steps, "guild", numbered=False)
    sides = {side.faction: side for side in recap.sides}
    assert (recap.winner, recap.step, recap.text) == ("emperor", None, "Emperor win in Carthag, 8 to 1.")
    assert recap.cursor <= recap.end_cursor <= table.view("guild").cursor
    assert (sides["emperor"].losses.text, sides["emperor"].bounty) == ("Lost 2 forces.", 5)
    assert sides["guild"].losses.text == "Lost 4 forces, Staban Tuek and Snooper."
    assert sides["guild"].plan.defense == "snooper"


@pytest.mark.parametrize("factions", TABLES)
def test_recaps_account_for_every_battle_and_every_force_that_fell_in_one(factions):
    steps = played("honest", factions)
    events = [event for step in steps for event in step.body.events]
    recaps = battle_recaps(steps, None, numbered=True)
    fell = [e for e in events if e.type_name() == "forces_killed" and e.cause in ("battle", "reinforcements")]
    assert [recap.winner for recap in recaps] == [e.winner for e in events if e.type_name() == "battle_decided"] != []
    lost = [heap for recap in recaps for side in recap.sides for heap in side.losses.forces.values()]
    assert sum(lost, Forces()).total == sum(together(e.taken).total for e in fell)


def test_a_rewound_battle_is_marked_in_the_feed_the_log_the_recaps_and_the_replay():
    table = battle()
    back_to, seen = table.game.version, table.view("guild").cursor
    table.game.execute(Say("emperor", "0" * 64, "fremen"), stamp(PLAYER))
    fight(table)
    last = table.view("guild").cursor
    rewind(table, back_to)
    steps = table.game.pending_steps
    assert told(table, "game_rewound", "guild")[0]["undone"] == [(seen + 1, last)]
    log = list(game_log(steps, "guild", numbered=False))
    assert [entry.cursor for entry in log if entry.undone] == list(range(seen + 1, last + 1))
    assert outline(table.game, steps, {}).undone == [(back_to + 1, len(steps) - 1)]
    assert moment(replayed(steps[:-2]), steps, OPEN, {}).undone
    fight(table)
    assert [recap.undone for recap in battle_recaps(steps, None, False)] == [True, False]


def test_a_rewind_to_after_the_result_keeps_the_recap():
    table = fight(battle())
    steps = table.game.pending_steps
    (first,) = battle_recaps(steps, OPEN, True)
    rewind(table, first.step)
    table.do("emperor", "keep_cards", discard=["crysknife"])
    undone, kept = battle_recaps(steps, OPEN, True)
    assert (undone.undone, kept.undone, kept.step) == (True, False, first.step)
    losses = {side.faction: side.losses.text for side in kept.sides}
    assert losses == {"emperor": "Lost 2 forces and Crysknife.", "guild": "Lost 4 forces, Staban Tuek and Snooper."}


def test_a_feed_that_starts_part_of_the_way_in_says_that_it_cannot_place_a_rewind():
    table = fight(battle())
    rewind(table, table.game.version - 1)
    steps = table.game.pending_steps
    feed = Feed(None, len(list(seat_feed(steps[:-1], None))))
    feed.add(steps[-1])
    assert feed.lacks_past


def test_a_rewind_into_an_undone_span_brings_it_back():
    assert undone_by({10: 4}) == {5, 6, 7, 8, 9}
    assert undone_by({10: 4, 13: 7}) == {8, 9, 10, 11, 12}
    assert undone_by({7: 4, 13: 10}) == {5, 6, 11, 12}


def test_the_replay_shows_a_decision_to_its_own_seat_and_to_open_eyes_only():
    with freeze_time("2030-01-01") as clock:
        table = position("emperor", "guild").at("storm").play()
        clock.tick(timedelta(seconds=7))
        table.do("emperor", "dial_storm", dial=2)
    steps = table.game.pending_steps
    seen = {eyes: moment(replayed(steps[:-1]), steps, eyes, {}).decision for eyes in (OPEN, "emperor", "guild", None)}
    assert (seen["guild"], seen[None], seen[OPEN]) == (None, None, seen["emperor"])
    assert [(choice.chosen, choice.offered) for choice in seen[OPEN].choices] == [("2", "1 to 3")]
    assert (seen[OPEN].took_ms, seen[OPEN].deadline) == (7000, None)


def three_strongholds(*factions, **rules):
    staged = position("emperor", *factions, **rules)
    for location in ("arrakeen:10", "carthag:11", "tueks_sietch:5"):
        staged.forces("emperor", location, 1)
    return staged


def ending_of(staged):
    table = staged.at("mentat_pause").play()
    while table.asked:
        table.default()
    return table.view(None).ending


def test_the_end_says_who_held_which_strongholds():
    """WIN-2."""
    ending = ending_of(three_strongholds("guild", "fremen").forces("fremen", "sietch_tabr:14", 1))
    assert ending.text.startswith("Emperor win by holding enough strongholds. Emperor hold ")
    assert (ending.strongholds["carthag"], ending.strongholds["sietch_tabr"]) == (["emperor"], ["fremen"])
    assert (ending.strongholds["habbanya_sietch"], ending.prediction) == ([], None)


def test_the_end_shows_a_prediction_that_won():
    """WIN-6."""
    staged = three_strongholds("guild", "bene_gesserit")
    staged.p.factions["bene_gesserit"].prediction = ("emperor", 2)
    ending = ending_of(staged)
    assert ending.prediction == ("emperor", 2)
    assert "They foretold that Emperor would win on turn 2." in ending.text


def test_the_end_names_the_faction_power_that_won():
    """WIN-4."""
    assert "the Spacing Guild have kept Dune" in ending_of(position("emperor", "guild", turn_limit=2)).text


def test_a_judges_ending_says_so():
    table = battle()
    table.game.execute(EndGame("Late.", ()), stamp(JUDGE))
    assert table.view(None).ending.text == "The judge ended the game, won by nobody."


@pytest.mark.parametrize(("others", "needed"), [(("guild",), 4), (("guild", "fremen"), 3)])
def test_the_view_knows_how_many_strongholds_win(others, needed):
    """WIN-2."""
    rules = position("emperor", *others).at("storm").play().view(None).rules
    assert (rules.strongholds_needed, rules.strongholds_needed_allied) == (needed, 4)


def test_a_free_thing_thrown_away_is_marked():
    """GUILD-AMB-1."""
    table = (
        position("ecaz", "emperor").ambassador("guild", "carthag").spice("emperor", 5).at("shipment_movement").play()
    )
    table.until("emperor", "shipment").do(
        "emperor", "shipment", "ship", to="carthag:11", forces={"reserves": {"ordinary": 1}}
    )
    table.do("ecaz", "ambassador", "trigger").do("ecaz", "guild_ambassador", "pass")
    assert [event["text"] for event in table.feed(None) if event.get("forgone")] == [
        "Ecaz give up the free shipment of the Guild Ambassador."
    ]


def test_free_revivals_left_unused_are_marked():
    """REV-1."""
    table = position("fremen", "guild").tanks("fremen", 5).at("revival").play()
    table.until("fremen", "revive").do("fremen", "revive", "done")
    assert [event["text"] for event in table.feed(None) if event.get("forgone")] == [
        "Fremen are done reviving, and leave 3 free revivals unused."
    ]


def test_a_black_market_lot_shows_its_seller_and_claim_but_not_its_card():
    """MARKET-1."""
    table = (
        position("richese", "guild", advanced=True).hand("richese", "baliset").spice("guild", 5).at("bidding").play()
    )
    prompt = table.game.prompt("richese", table.prompt_id("richese", "black_market"))
    wishes = {"action": "use", "claim": "A {lasgun}."}
    table.do("richese", "black_market", **prompt.fill(lambda field: wishes.get(field.name) or field.default()))
    lot = table.view("guild").lot
    assert (lot.seller, lot.claim, lot.card) == ("richese", "A {lasgun}.", None)
