"""House rules for the lobby and setup."""

from uuid import uuid4

import pytest

from kanly.domain.commands import HOST, CreateGame, HandOver, LeaveChair, PickFaction, StartGame, TakeChair
from kanly.domain.engine.refusal import Refusal
from kanly.domain.game import Game
from kanly.domain.position import Rules
from kanly.domain.record import TableOptions
from kanly.infra.staging import ScriptedChance
from kanly.infra.stamps import stamp
from tests.kit import Table, position
from tests.rules.base.playing import battlefield, fight, plan, result

OWN = ("feyd_rautha", "beast_rabban")


def started(house_rule, *chairs, wishes=()):
    chance = ScriptedChance()
    for wish in wishes:
        chance.wish(*wish)
    game = Game.blank(uuid4(), chance)
    create = CreateGame(str(game.id), "5e" * 32, TableOptions(Rules(house_rules=(house_rule,))), seeded=True)
    return send(Table(game, chance), create, *chairs, StartGame())


def send(table, *commands):
    for command in commands:
        table.game.execute(command, stamp(HOST))
    return table


def dealt_to_the_harkonnen(*deals):
    chairs = (TakeChair(faction=each) for each in ("emperor", "harkonnen"))
    return started("harkonnen_mulligan", *chairs, wishes=[("traitor_deck", *cards) for cards in deals])


def test_the_harkonnen_draw_again_as_often_as_two_are_their_own():
    """HOUSE-1."""
    fair = ("bashar", "burseg", "caid", "feyd_rautha")
    table = dealt_to_the_harkonnen(OWN, OWN, fair)
    assert table.p.factions["emperor"].traitors == []
    table.do("harkonnen", "mulligan", "draw_again").do("harkonnen", "mulligan", "draw_again")
    assert table.refused("harkonnen", "mulligan", "draw_again").rule == "HOUSE-1"
    table.do("harkonnen", "mulligan", "keep")
    assert (table.p.factions["harkonnen"].traitors, len(table.p.factions["emperor"].traitors)) == (list(fair), 4)
    assert [event["type"] for event in table.feed("emperor")].count("mulligan_taken") == 2


def test_they_keep_by_default():
    """HOUSE-1."""
    assert set(OWN) <= set(dealt_to_the_harkonnen(OWN).default().p.factions["harkonnen"].traitors)


def test_the_cheap_hero_traitor_works_without_its_box():
    """HOUSE-2."""
    scene = battlefield("emperor", "guild", house_rules=("cheap_hero_traitor",)).traitors("guild", "cheap_hero")
    table = fight(
        scene.hand("emperor", "cheap_hero").play(), ["guild"], emperor=plan("cheap_hero", 5), guild=plan("guild_rep")
    )
    assert result(table).winner == "guild"


@pytest.mark.parametrize("decks", [(), ("ixians_tleilaxu",)])
def test_sandtrout_ends_alliances_with_or_without_its_box(decks):
    """HOUSE-3: there is only ever one."""
    scene = position("emperor", "guild", "fremen", decks=decks, house_rules=("sandtrout",)).allies("emperor", "guild")
    table = scene.on_top("spice_deck", "sandtrout", "old_gap").at("spice_blow").play()
    assert (table.p.factions["guild"].ally, "sandtrout" in table.p.piles["spice_deck"]) == (None, False)


def draft():
    """Chair 3 picks first, then the bot in chair 4, then chair 1. Chair 2 came with its faction."""
    chairs = (TakeChair(), TakeChair(faction="guild"), TakeChair(), TakeChair(bot="easy"))
    return started("faction_draft", *chairs, wishes=[("draft", "3", "4", "1")])


def factions(table):
    return [chair.faction for chair in table.game.record.chairs.values()]


def test_chairs_with_no_faction_pick_in_turn_and_then_the_game_starts():
    """HOUSE-4."""
    table = draft()
    assert (table.game.record.status, table.view(None).draft) == ("lobby", (3, 4, 1))
    send(table, PickFaction(3, "fremen"), PickFaction(1, "emperor"))
    assert (table.game.record.status, factions(table)) == ("running", ["emperor", "guild", "fremen", "atreides"])
    assert {each.rule for each in table.events("faction_picked")} == {"HOUSE-4"}


@pytest.mark.parametrize(
    "command", [PickFaction(1, "fremen"), PickFaction(2, None), PickFaction(3, "guild"), TakeChair(), LeaveChair(1)]
)
def test_nothing_else_changes_the_chairs_during_a_draft(command):
    """HOUSE-4."""
    with pytest.raises(Refusal):
        send(draft(), command)


@pytest.mark.parametrize("command", [PickFaction(3, None), StartGame(), HandOver(3, "easy")])
def test_a_chair_that_does_not_pick_draws(command):
    """HOUSE-4."""
    table = send(draft(), command)
    assert (factions(table), table.game.record.draft) == ([None, "guild", "atreides", "bene_gesserit"], (1,))
