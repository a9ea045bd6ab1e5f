"""Games of random play to twin, and quick ways into the middle of one."""

from bisect import bisect_right
from random import Random

import msgspec

from kanly.domain.commands import BOT
from kanly.domain.engine.fields import OneOf
from kanly.domain.game import Game
from kanly.domain.position import Rules
from kanly.domain.record import RUNNING, State
from kanly.domain.rules.phases.turn import PhaseBegan
from kanly.infra.bots.random_bot import RandomBot
from kanly.infra.recipe import Recipe
from kanly.infra.seating import BotSeats, own_history
from kanly.infra.staging import Staging
from kanly.infra.stamps import stamp
from kanly.projections.seat.feed import Feed
from tests.crowded import crowded_position

# Any other order has the engine act on the seat's hand or purse, and whoever gives one has chosen to let that show.
NO_TELL = ("pass", "ask", "withdraw")


class Discreet(RandomBot):
    def choose(self, field):
        if isinstance(field, OneOf) and field.of == "order":
            return self.rng.choice([order for order in field.options if order in NO_TELL])
        return super().choose(field)


def copy_of(game):
    return Game.resumed(game.id, game.version, msgspec.msgpack.decode(msgspec.msgpack.encode(game.state), type=State))


class Played:
    """The steps of a game, and the game after any number of them. In a `discreet` one, no order can be a tell."""

    def __init__(self, name, steps, discreet=True):
        self.name, self.steps, self.discreet = name, steps, discreet
        self.running, self._kept, self._phases, game = [], {}, [0], None
        for number, step in enumerate(steps, 1):
            game = Game.replay(game, [step])
            if number % 16 == 1:
                self._kept[number] = copy_of(game)
            if game.record.status == RUNNING:
                self.running.append(number)
            if any(type(event) is PhaseBegan for event in step.body.events):
                self._phases.append(number - 1)

    def after(self, number):
        start = number - (number - 1) % 16
        return Game.replay(copy_of(self._kept[start]), self.steps[start:number])

    def feed_of_this_phase(self, number, seat):
        """Enough for what a seat is still looking at. All that it saw before, its twin has forgotten."""
        start, feed = self._phases[bisect_right(self._phases, number - 1) - 1], Feed(seat, narrate=False)
        return list(filter(None, map(feed.add, self.steps[start:number])))


def played(seed, modules=None, house_rules=None):
    """Even seeds are whole games, and odd ones start from a crowded position. Lists left as None are drawn."""
    recipe = Recipe(
        bots=("random",),
        tech_tokens=True,
        players=6 if seed % 6 else None,
        turn_limit=4,
        modules=modules,
        house_rules=house_rules,
    ).under(advanced=seed % 8 > 0)
    game = crowded_position(seed, recipe).game(bot="random") if seed % 2 else recipe.table(f"twins-{seed}")
    return _played_on(game, f"game {seed}", seed)


def sales_to_an_ally():
    """What Richese's ally pays for a card is their secret, and so is the Emperor's income from it (AUCT-7, HW-47)."""
    for seed in range(6):
        rules = Rules(strict_windows=True, turn_limit=2, modules=("homeworlds",) * (seed % 2))
        staging = Staging("guild", "richese", "emperor", "atreides", rules=rules).allies("guild", "richese")
        staging.spice("richese", 30).tanks("emperor", 18).p.factions["richese"].pledge = 30
        yield _played_on(staging.at("bidding").game(bot="random"), f"sale {seed}", seed, most=60)


def _played_on(game, name, seed, most=None):
    players = {faction: Discreet(Random(f"{seed}/{faction}")) for faction in game.position.seats}
    bots = BotSeats(game, own_history(game), "", players)
    while game.version != most and (command := bots.next_command()):
        game.execute(command, stamp(BOT))
    return Played(name, game.pending_steps)
