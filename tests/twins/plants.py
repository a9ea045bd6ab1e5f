"""The test of the twin test: make each declared secret public in turn, and see that twins show it.

The plants come from the declarations, so a new event, frame or module's state brings its own.
"""

from collections import Counter, defaultdict
from contextlib import contextmanager, suppress
from itertools import chain
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import msgspec

from kanly.domain.catalogue import EVENTS, FRAMES, STATES
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame
from kanly.domain.engine.secrecy import notes
from kanly.domain.game import Game
from kanly.domain.position import DISCARD, FACE_UP, Position
from kanly.infra.recipe import Recipe
from kanly.projections.imagine.veiling import declared, secrets_of, structs_in
from kanly.projections.seat import views
from tests.twins.edits import EditedField, EditedStep, holders
from tests.twins.games import played, sales_to_an_ally
from tests.twins.harvest import games_of_the_rule_tests
from tests.twins.pair import Leak, Scene

# No seat's answer causes these. The twins bring them about themselves: as they start, or all along.
AT_THE_START = {"game_created", "position_set", "game_rewound", "orders_set_aside", "orders_taken_up"}
ALL_ALONG = {"whispered": "order_given", "clock_ran_out_unseen": "window_passed"}
# Tried for one plant in one game, before the next game is played.
SCENES_A_GAME = 12
MOST_SCENES = 200


class Plant(NamedTuple):
    """`where` is event, frame or state. `part` is a field; for an event, or a frame that is itself secret, None."""

    where: str
    kind: type
    part: str | None = None

    def __str__(self):
        name = self.kind.type_name() if self.where == "event" else self.kind.__name__
        return f"{self.where} {name}{f'.{self.part}' if self.part else ''}"

    @contextmanager
    def planted(self):
        if self.where == "event":
            with patch.object(self.kind, "seen", PUBLIC):
                yield
        elif self.part is None:
            with patch.object(self.kind, "witnesses", lambda frame: ()):
                yield
        else:
            leaky = {name: self._leaking(getattr(views, name)) for name in ("seat_view", "table_view")}
            with patch.multiple(views, **leaky):
                yield

    def _leaking(self, honest):
        def view(game, seat):
            seen, (field, _, key) = honest(game, seat), self.part.partition("/")
            values = [getattr(holder, field) for holder in holders(game.position) if isinstance(holder, self.kind)]
            seen.marks = [*seen.marks, repr([value.get(key) for value in values] if key else values)]
            return seen

        return view


def plants():
    """A secret that frames inherit is planted once, in the class that declares it."""
    found = [Plant("event", kind) for kind in EVENTS.values() if kind.seen != PUBLIC]
    found += [Plant("frame", kind) for kind in FRAMES.values() if kind.witnesses is not Frame.witnesses]
    in_state = {kind for root in (Position, *STATES.values()) for kind in _state_in(root)}
    in_frames = {kind for root in FRAMES.values() for kind in structs_in(root)} - in_state
    for where, kinds in (("frame", in_frames), ("state", in_state)):
        found += {Plant(where, _declarer(kind, field), field) for kind in kinds for field in declared(kind)}
    found.remove(Plant("state", Position, "piles"))
    piles = _everything_on_the_table().piles.keys() - FACE_UP | {DISCARD}
    return sorted([*found, *(Plant("state", Position, f"piles/{pile}") for pile in piles)], key=str)


def _state_in(root):
    yield root
    for field in msgspec.structs.fields(root):
        if field.name != "stack":
            yield from structs_in(field.type)


def _declarer(kind, field):
    return next(base for base in reversed(kind.__mro__) if field in notes(base))


def _everything_on_the_table():
    return Recipe.read(players=6, decks="all", modules="all", advanced=True).table("piles").position


def moments_in(game):
    """By plant: the steps from which twins may differ in it."""
    found, live = defaultdict(list), None
    for number, step in enumerate(game.steps, 1):
        for kind in (
            {type(event) for event in step.body.events if _holds_a_secret(event)} if number - 1 in game.running else ()
        ):
            # Bookkeeping has no line in a feed, and can only give away a step that has none.
            if issubclass(kind, Fact) or step.audience() is not None:
                found[Plant("event", kind)].append(number - 1)
        live = Game.replay(live, [step])
        if number in game.running:
            here = {Plant("frame", type(frame)) for frame in live.position.stack if frame.witnesses()}
            for spot in secrets_of(live.position):
                if spot.to is not None and spot.value:
                    part = f"piles/{spot.key}" if spot.field == "piles" else spot.field
                    kind = _declarer(type(spot.holder), spot.field)
                    here |= {Plant(where, kind, part) for where in ("frame", "state")}
            for plant in here:
                found[plant].append(number)
    return found


def _holds_a_secret(event):
    return not event.seen.public or any(getattr(event, field) not in (None, False) for field in event.seen.hidden)


def scenes_for(plant, game, moments):
    name = plant.kind.type_name() if plant.where == "event" else ""
    starts = moments.get(Plant("event", EVENTS[ALL_ALONG[name]]) if name in ALL_ALONG else plant, [])
    if name in AT_THE_START or plant.part in ("frames_opened", "draws"):
        starts = game.running[:1]
    rng, seats = Random(f"{plant}/{game.name}"), game.after(game.running[0]).position.seats
    for seed in range(name not in AT_THE_START, 4 * min(SCENES_A_GAME, (8 if name else 3) * len(starts)), 4):
        # A secret may have been chosen some steps before the event that holds it.
        start = rng.choice(starts)
        earlier = max(game.running[0], start - (rng.choice([0, 0, 2, 5]) if name else plant.part is None))
        yield Scene(game, earlier, rng.choice([None, None, *seats]), start - earlier + bool(name), seed)


def is_caught(plant, scene):
    """Without the plant the scene must pass. If it does not, and no order is to blame, that true leak is raised."""
    try:
        with plant.planted(), suppress(Leak):
            scene.compare()
            return False
        scene.compare()
    except Exception:
        if scene.game.discreet and isinstance(scene, Scene):
            raise
        return False
    return True


def hunt(wanted, games):
    """Yields each plant with the scene that caught it, or None. Edited twins get only what play has left uncaught."""
    left, tries, searched = list(wanted), Counter(), []
    for game in games:
        moments = moments_in(game)
        searched.append(game)
        for plant in left[:]:
            for scene in scenes_for(plant, game, moments) if tries[plant] < MOST_SCENES else ():
                tries[plant] += 1
                if is_caught(plant, scene):
                    left.remove(plant)
                    yield plant, scene
                    break
        if not left:
            return
    for plant in left:
        edits = (edit for game in searched for edit in edits_for(plant, game))
        edits = chain(edits, [EditedStep(searched[0], 2, plant.kind)] * (plant.where == "event"))
        yield plant, next((edit for edit in edits if is_caught(plant, edit)), None)


def edits_for(plant, game):
    if plant.where == "event":
        return (EditedStep(game, step.body.number) for step in game.steps if plant.kind in map(type, step.body.events))
    if plant.part is None or "/" in plant.part:
        return ()
    live, numbers = None, game.running[-2:] if plant.where == "state" else []
    for step in game.steps if plant.where == "frame" else ():
        live = Game.replay(live, [step])
        if any(isinstance(each, plant.kind) for each in holders(live.position.stack)):
            numbers.append(step.body.number)
    return (EditedField(game, number, plant.kind, plant.part) for number in numbers)


def games_to_search(random):
    yield from map(played, range(random))
    yield from sales_to_an_ally()
    yield from games_of_the_rule_tests()
