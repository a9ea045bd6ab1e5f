"""What must hold of every imagined game, checked at many points of a played one."""

from random import Random

from kanly.domain.invariants import violations
from kanly.infra.library.game import imagined
from kanly.projections.imagine import imagine
from kanly.projections.imagine.veiling import veil
from kanly.projections.seat.feed import Feed
from tests.twins.pair import twin_position


def imagine_throughout(game, seed, every=30):
    """Returns at how many points. `game` is a `Played`."""
    rng = Random(seed)
    points = [number for number in game.running if rng.random() < 1 / every]
    for number in points:
        real = game.after(number)
        # Most searches start where the seat is asked.
        seat = rng.choice([real.awaited()[0].faction, rng.choice(real.position.seats)])
        try:
            _check(real, seat, list(filter(None, map(Feed(seat, narrate=False).add, game.steps[:number]))), rng)
        except Exception as error:
            raise AssertionError(f"{game.name}, imagined after step {number} by {seat}: {error!r}") from error
    return len(points)


def _check(real, seat, feed, rng):
    p, seed = real.position, rng.random()
    guess = imagine(p, seat, feed, Random(seed))
    assert violations(guess) == []
    assert veil(guess, seat) == veil(p, seat), "it does not fit what the seat knows"
    assert imagine(twin_position(p, seat, rng), seat, feed, Random(seed)) == guess, "a twin imagines otherwise"
    world = imagined(p, seat, feed, seed)
    for asked in real.blocking_prompts(seat):
        assert world.seat(seat).options(asked.prompt.name) == asked.prompt.options({}), "the seat has other options"
    last = world.steps + 25
    world.play("random", seed, until=lambda game: game.steps >= last)
    assert violations(world._engine.position) == []
