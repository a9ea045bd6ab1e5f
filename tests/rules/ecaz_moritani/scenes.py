"""Small positions for Terror and for battles."""

from kanly.domain.commands import HOST, CreateGame, StartGame, TakeChair
from kanly.domain.game import Game
from kanly.domain.position import Rules
from kanly.domain.record import TableOptions
from kanly.infra.staging import ScriptedChance
from kanly.infra.stamps import stamp
from tests.kit import Table, position
from tests.rules.ambassadors.scenes import TABR, entered

DUKE = "duke_prad_vidal"
THIRD_BOX = ("ecaz_moritani",)


def new_game(*factions, advanced=False, **wishes):
    """A real setup, the factions seated as given."""
    chance = ScriptedChance()
    for purpose, first in (wishes | {"circles": factions}).items():
        chance.wish(purpose, *first)
    game = Game.blank(position(*factions).game().id, chance)
    game.execute(CreateGame(str(game.id), "5e" * 32, TableOptions(Rules(advanced=advanced)), seeded=True), stamp(HOST))
    for faction in factions:
        game.execute(TakeChair(faction=faction), stamp(HOST))
    game.execute(StartGame(), stamp(HOST))
    return Table(game, chance)


def ambush(token, *others, entrant="atreides", **rules):
    """The Terror token lies in Carthag, and the entrant is about to ship, with 10 spice."""
    scene = position(*dict.fromkeys([entrant, "moritani", *others]), **rules).terror(token, "carthag")
    return scene.spice(entrant, 10).turn_of(entrant)


def revealed(scene, **wishes):
    return entered(scene, **wishes).until("moritani", "terror").do("moritani", "terror", "reveal")


def duel(first, second, *others, **rules):
    """Five forces each in Sietch Tabr, as the Battle phase begins."""
    return position(first, second, *others, **rules).forces(first, TABR, 5).forces(second, TABR, 5).at("battle")


def plan(table, faction, leader, dial=0, **more):
    return table.until(faction, "battle_plan").do(faction, "battle_plan", leader=leader, dial=dial, **more)


def call_traitor(table, faction):
    return table.until(faction, "call_traitor").do(faction, "call_traitor", "call")


def finish_battle(table):
    """Safe defaults until the battle is over."""
    while len(table.events("battle_ended")) < len(table.events("battle_began")):
        table.default()
    return table


def asked_until(table, phase):
    """Take safe defaults until this phase, and give the prompts that came up on the way."""
    asked = []
    while table.p.phase != phase and table.asked:
        asked.append(table.asked[0])
        table.default()
    return asked


def result(table):
    decided = table.events("battle_decided")[-1]
    return decided.winner, decided.totals


def ask_about(scene, faction, advantage):
    """The faction holds a Karama, and wants to be asked about this advantage."""
    return scene.hand(faction, "karama").order(faction, advantage, "ask")
