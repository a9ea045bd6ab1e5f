"""A played game and its twin, as one seat sees them.

The twin starts with every secret dealt afresh and another source of chance. It then follows the game, with the other
seats' answers changed wherever that should not show. Events and state each declare their own secrets, and each set of
declarations is held against the other:

- Where the two positions are equal once veiled, the seat's views, options, refusals and feeds are equal.
- Where the two feeds are equal, so are the veiled positions.
- The same command gives the same feed, unless a revealing event comes first.
"""

from random import Random
from typing import NamedTuple
from uuid import UUID

import msgspec

from kanly.domain.catalogue import EVENTS
from kanly.domain.commands import (
    CLOCK,
    HOST,
    JUDGE,
    PLAYER,
    Answer,
    CreateGame,
    HandOver,
    Rewind,
    Say,
    SetPosition,
    TakeChair,
)
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import FrameNoted
from kanly.domain.engine.refusal import Refusal
from kanly.domain.game import Game, Stamp
from kanly.domain.position import SPICE_PILES, TRAITOR_PILES, TREACHERY_PILES, Order, spice_is_open
from kanly.domain.record import RUNNING, TableOptions
from kanly.domain.rules.pieces.effects import OfferClosed
from kanly.projections.imagine import imagine
from kanly.projections.imagine.dealing import deal
from kanly.projections.imagine.recall import Recall
from kanly.projections.imagine.veiling import UNKNOWN, copied, veil
from kanly.projections.seat import views
from kanly.projections.seat.feed import Feed
from tests.twins.games import Discreet, Played, copy_of
from tests.twins.revealing import ANNOUNCED, OPEN_CHOICES, PRIVATE_WORDS, REVEALING

# As declared, before any leak is planted.
SECRECY = {name: kind.seen for name, kind in EVENTS.items()}
# The one order in which twins that play on may differ. It changes nothing but whom a window waits for.
NO_KARAMA = ("karama", Order("pass"))
FACE_DOWN = ("card", "terror")


class Leak(AssertionError):
    pass


class Scene(NamedTuple):
    """Twins from the point after `start` steps. The same scene always goes the same way."""

    game: Played
    start: int
    seat: str | None
    length: int
    seed: int = 0

    def compare(self):
        """How many steps were compared."""
        try:
            return Twins(self).compare()
        except Leak as leak:
            raise Leak(f"{self.game.name}, from step {self.start}, seed {self.seed}, as {self.seat}: {leak}") from None


def compare_twins_of(game, seed, every=25, length=25):
    """Twin a game at many points, each time for another seat. Returns how many steps were compared."""
    rng, seats = Random(seed), [*game.after(game.running[0]).position.seats, None]
    starts = [number for number in game.running if rng.random() < 1 / every]
    return sum(Scene(game, start, rng.choice(seats), length, seed).compare() for start in [game.running[0], *starts])


def twin_position(p, seat, rng, feed=()):
    """Private choices stay, as they decide who is asked what; `Twins` has them made differently instead."""
    recall = Recall().read(feed)
    recall.from_the_start = False
    veiled = veil(p, seat, keep_choices=True)
    purses = [faction for faction, state in veiled.p.factions.items() if state.spice == UNKNOWN]
    twin = deal(veiled, recall, rng)
    for faction in purses:
        # A poorer twin would soon be unable to follow.
        if rng.random() < 0.8:
            twin.factions[faction].spice = max(twin.factions[faction].spice, p.factions[faction].spice + 1)
    return twin


def _shuffle_the_modules_piles(p, rng):
    for pile in sorted(p.piles.keys() - {*TREACHERY_PILES, *TRAITOR_PILES, *SPICE_PILES}):
        rng.shuffle(p.piles[pile])


class Outcome(NamedTuple):
    """A game after a command, with what the seat was told of it (None if nothing) and what it now knows."""

    game: Game
    told: list | None
    known: object
    step: object = None
    # Gives the game as it was before.
    before: object = None


NO_STEP = Outcome(None, None, None)


class Twins:
    def __init__(self, scene):
        self.scene, self.seat = scene, scene.seat
        self.rng = Random(f"{scene.start}/{scene.seat}/{scene.seed}")
        self.bot = Discreet(self.rng)

    def compare(self):
        played, start, seat, length, _ = self.scene
        real, feed = played.after(start), played.feed_of_this_phase(start, seat)
        self.real = Outcome(real, None, veil(real.position, seat))
        self._at_a_standstill(imagine(real.position, seat, feed, self.rng))
        twin = copy_of(real)
        twin.record.secret = self.rng.randbytes(32).hex()
        if self.rng.random() < 0.7:
            twin.state.position = twin_position(real.position, seat, self.rng, feed)
        else:
            # With little else changed the twin can follow for longer, and past the turning of a spice card.
            _shuffle_the_modules_piles(twin.position, self.rng)
        if self.rng.random() < 0.3 and not real.record.waiting.window:
            twin.position.factions[self.rng.choice(twin.position.others(seat))].orders.setdefault(*NO_KARAMA)
        self.twin = Outcome(twin, None, veil(twin.position, seat))
        if self.twin.known != self.real.known:
            raise Leak(f"dealing afresh changed what the seat knows: {_where(self.real.known, self.twin.known)}")
        steps = played.steps[start : start + length]
        for compared, step in enumerate(steps):
            self._views_agree(real, self.twin.game)
            self._options_agree(real, self.twin.game)
            self._slip_in_a_step()
            if not (isinstance(step.body.command, Answer) and self._follow(step)):
                return compared + 1
        return len(steps)

    def _at_a_standstill(self, imagined):
        """Here even orders, offers and who is being asked differ, and what a game starts from or goes back to."""
        real, other = self.real.game, copy_of(self.real.game)
        other.state.position = imagined
        self._views_agree(real, other, views.table_view)
        if self.scene.seed % 4 == 0 and self.scene.start == self.scene.game.running[0]:
            twin = twin_position(real.position, self.seat, self.rng)
            ours, theirs = (_begun_and_rewound(p, self.seat, n) for n, p in enumerate([real.position, twin]))
            if ours != theirs:
                raise Leak(f"the feed differs: {_where(ours, theirs)}")

    def _follow(self, step):
        """Play the step in the game, and in the twin. False if the two can now be told apart, as the rules allow."""
        command, before, twin = step.body.command, self.real, self.twin.game
        name = before.game.prompt(command.seat, command.prompt).name
        was_asked, other_terms = self._asked(before.game), _in_private(before.game) != _in_private(twin)
        before.game.fold(step)
        real = self.real = self._outcome(before.game, step, lambda: self.scene.game.after(step.body.number - 1))
        if command.seat != self.seat and real.known == before.known and self._asked(real.game) == was_asked:
            self._may_pass_unseen(real, NO_STEP, "in a step that changed nothing but secrets")
        if real.told is None and real.known != before.known:
            raise Leak(f"{name} is hidden from the seat, and changed {_where(before.known, real.known)}")
        asked = [each for each in _prompts(twin, command.seat) if each.prompt.name == name]
        if not asked:
            return self._cannot_follow(command, f"{name} is not asked")
        varied = [self._vary(asked[0], command) for _ in range(2 * (command.seat != self.seat))]
        try:
            same = self._play(Answer(command.seat, asked[0].id, command.values))
        except Refusal as refusal:
            same = self._cannot_follow(command, refusal)
        if any(each and _turns_up_a_sealed_response(each.step) for each in (real, same)):
            return False
        if same and (_waits_by_order(real.game, same.game) or (other_terms and _takes_up_an_offer(step))):
            return False
        if same and same.told != real.told:
            if not any(self._reveals(*pair) for pair in _differing(real.told, same.told)):
                raise Leak(f"the feed differs after {name}: {_differing(real.told, same.told)}")
            same = None
        if same and same.known != real.known:
            raise Leak(f"after {name}, the seat was not told of {_where(real.known, same.known)}")
        alike = (each for each in (*varied, same) if each and _asks_alike(real.game, each.game))
        self.twin = next((each for each in alike if self._tied_up(each.game) == self._tied_up(real.game)), None)
        return self.twin is not None and real.game.record.status == RUNNING

    def _asked(self, game):
        return [prompt.id for prompt in game.awaited() if prompt.faction == self.seat]

    def _tied_up(self, game):
        """A seat can tell how much of its pledge its ally's high bid holds, by what is left to spend (BID-5)."""
        p = game.position
        high = p.lot and p.lot.high
        return high.ally_pays if high and p.factions[high.faction].ally == self.seat and self.seat else 0

    def _cannot_follow(self, command, why):
        if command.seat == self.seat:
            raise Leak(f"only the twin turned the seat down: {why}")
        return False

    def _vary(self, asked, command):
        """Another seat answers otherwise in one field, or by its clock. Gives the outcome if it is still a twin."""
        changed, by = self.rng.choice([*command.values, *command.values, None]), PLAYER
        if changed is None and asked.open:
            by = CLOCK
        different = []

        def choose(field):
            if field.name != changed and field.name in command.values and _accepts(field, command.values[field.name]):
                return command.values[field.name]
            different.append(field)
            return self.bot.choose(field)

        values = asked.prompt.fill(choose)
        if values == command.values and by != CLOCK:
            return None
        real, other = self.real, self._play(Answer(command.seat, asked.id, values), by)
        if _waits_by_order(real.game, other.game):
            return None
        doing = f"when {command.seat} answer {asked.prompt.name} with {values} and not {command.values}"
        for event, instead in _differing(real.told, other.told):
            if instead and self._is_private(event, instead):
                raise Leak(f"the feed differs {doing}: {event} and {instead}")
        if other.known == real.known and self._asked(other.game) == self._asked(real.game):
            return other if self._may_pass_unseen(real, other, doing) and self._seen_alike(other) else None
        if other.told == real.told and not _only_an_intent_differs(real, other, different, self.seat):
            raise Leak(f"{doing}, the seat is not told of {_where(real.known, other.known)}")
        return None

    def _slip_in_a_step(self):
        """Another seat whispers or makes an any-time play, in the twin alone."""
        twin = self.twin.game
        sly, *others = self.rng.sample(twin.position.others(self.seat), len(twin.position.others(self.seat)))
        if others and self.rng.random() < 0.1:
            other, doing = self._play(Say(sly, "0" * 64, others[0])), "a whisper"
        elif self.rng.random() < 0.3 and (plays := twin.standing_prompts(sly)):
            asked = self.rng.choice(plays)
            other, doing = self._play(Answer(sly, asked.id, asked.prompt.fill(self.bot.choose))), asked.prompt.name
        else:
            return
        alike = other.known == self.real.known and self._asked(other.game) == self._asked(twin)
        unseen = alike and self._may_pass_unseen(other, NO_STEP, f"after {doing} by {sly}")
        if unseen and self._seen_alike(other) and _asks_alike(twin, other.game):
            self.twin = other

    def _play(self, command, by=PLAYER):
        game = copy_of(before := self.twin.game)
        step = game.execute(command, Stamp(by, self.real.game.record.now, "twin"))
        return self._outcome(game, step, lambda: copy_of(before))

    def _outcome(self, game, step, before):
        entry = Feed(self.seat, narrate=False).add(step)
        return Outcome(game, entry and entry.events, veil(game.position, self.seat), step, before)

    def _may_pass_unseen(self, ours, theirs, doing):
        """For two steps that leave the seat knowing the same. False if one of them said something in the open."""
        if ours.told == theirs.told:
            return True
        pairs = _differing(ours.told, theirs.told)
        if any(self._reveals(*pair) or _listed(OPEN_CHOICES, *pair) for pair in pairs):
            return False
        if not pairs:
            public = [event.type_name() for each in (ours, theirs) if each.step for event in each.step.body.events]
            raise Leak(f"the step exists in only one {doing}: {public}")
        at = _first_difference(ours.told or [], theirs.told or [])
        found = [self._leading_up_to(each, at) for each in (ours, theirs) if len(each.told or ()) > at]
        for (p, event), (_, other) in zip(found, found[::-1], strict=True):
            if not self._shows_a_secret(p, event, other if pairs[0][1] else None):
                return False
        raise Leak(f"the feed differs {doing}: {pairs}")

    def _leading_up_to(self, outcome, index):
        """The event that the seat was told of at this index, and the position just before it."""
        p = outcome.before().position
        for event in outcome.step.body.events:
            if isinstance(event, Fact) and event.shown_to(self.seat) and (index := index - 1) < 0:
                return p, event
            event.apply(p)
        raise IndexError(index)

    def _shows_a_secret(self, p, event, instead):
        """Does the event change only secrets, beside what the other one would have changed?"""
        if (name := event.type_name()) in PRIVATE_WORDS or not SECRECY[name].public:
            return True
        ours, theirs = copied(p), copied(p)
        event.apply(ours)
        try:
            if instead:
                instead.apply(theirs)
        except ValueError:
            # It names a card that lies elsewhere in this game.
            return True
        return ours != theirs and veil(ours, self.seat) == veil(theirs, self.seat)

    def _is_private(self, event, other):
        """They differ in a secret, whatever goes on to be shown in the same step."""
        hidden = any(event.get(field) != other.get(field) for field in SECRECY[event["type"]].hidden)
        revealed = self._reveals(event, other) or self._reveals(other, event)
        return (hidden or _listed(PRIVATE_WORDS, event, other)) and not revealed

    def _reveals(self, event, other):
        name = event["type"]
        if _listed(REVEALING, event, other) or (event["rule"] in REVEALING and SECRECY[name] == PUBLIC):
            return True
        if name == "spice_paid" and spice_is_open(self.real.game.position):  # HOUSE-17
            return True
        privy = [event.get(field) for field in SECRECY[name].privy]
        return self.seat is not None and any(self.seat in (e if isinstance(e, list | tuple) else [e]) for e in privy)

    def _seen_alike(self, other):
        self._views_agree(self.real.game, other.game)
        return True

    def _views_agree(self, real, twin, view=None):
        ours, theirs = ((view or views.seat_view)(game, self.seat) for game in (real, twin))
        theirs.link = ours.link
        if ours != theirs:
            raise Leak(f"the view differs in {_where(ours, theirs)}")

    def _options_agree(self, real, twin):
        for asked in _prompts(real, self.seat) if self.seat else ():
            if asked.open or self.rng.random() < 0.2:
                answer = asked.prompt.fill(self.bot.choose)
                wrong = answer | {self.rng.choice([*answer, "action"]): self.rng.choice([99, "arrakeen:10"])}
                for partial in (answer, wrong):
                    ours, theirs = (_options(game.prompt(self.seat, asked.id), partial) for game in (real, twin))
                    if ours != theirs:
                        raise Leak(f"the {asked.prompt.name} prompt differs in {_where(ours, theirs)}")


def _prompts(game, seat):
    return game.blocking_prompts(seat) + game.standing_prompts(seat)


def _accepts(field, value):
    try:
        field.accept(value)
    except Refusal:
        return False
    return True


def _options(prompt, partial):
    try:
        return prompt.options(partial)
    except Refusal as refusal:
        return refusal.code, refusal.rule, refusal.message


def _awaited(game):
    return [(each.faction, each.name) for each in game.awaited()]


def _orders(game):
    return [set(state.orders.items()) for state in game.position.factions.values()]


def _turns_up_a_sealed_response(step):
    """The last pass before it makes another seat's play public, and the twin never sealed that one."""
    return any(isinstance(event, FrameNoted) and "sealed" in event.fields for event in step.body.events)


def _in_private(game):
    return [frame for frame in game.position.stack if frame.witnesses()]


def _takes_up_an_offer(step):
    """Its terms were private, and are now what the seat has declared."""
    return any(isinstance(event, OfferClosed) and event.how == "taken" for event in step.body.events)


def _waits_by_order(real, twin):
    """Whom the table waits for may follow from standing orders."""
    return _orders(real) != _orders(twin) and _awaited(real) != _awaited(twin)


def _asks_alike(real, twin):
    """Twins play on only with the same orders, and the same powers withheld from allies."""
    ours, theirs = (
        (
            _awaited(game),
            [orders - {NO_KARAMA} for orders in _orders(game)],
            [state.withheld for state in game.position.factions.values()],
        )
        for game in (real, twin)
    )
    return ours == theirs


def _only_an_intent_differs(real, other, fields, seat):
    """What a seat has declared is public, though no event tells of it until it is done; a face-down piece is not."""
    stack, other.known.p.stack = other.known.p.stack, real.known.p.stack
    only_frames = real.known == other.known
    other.known.p.stack = stack
    # With a piece that the twin lacks, the field that was to be varied comes second.
    pieces = [getattr(f, "of", "") in FACE_DOWN and f.name not in ANNOUNCED for f in fields[:2]]
    names_a_piece = pieces and all(pieces)
    trails = [views.table_view(each.game, seat).trail for each in (real, other)]
    return only_frames and (not names_a_piece or trails[0] != trails[1])


def _listed(names, event, other):
    fields = {f"{event['type']}.{field}" for field in event if other is None or event[field] != other.get(field)}
    return event["type"] in names or fields <= names


def _first_difference(ours, theirs):
    return next((n for n, (a, b) in enumerate(zip(ours, theirs, strict=False)) if a != b), min(len(ours), len(theirs)))


def _differing(ours, theirs):
    """The first events that differ, each with its opposite number if that is of the same type."""
    ours, theirs = ours or [], theirs or []
    at = _first_difference(ours, theirs)
    first = ours[at : at + 1] + theirs[at : at + 1]
    alike = len(first) == 2 and first[0]["type"] == first[1]["type"]
    return [(event, first[1 - n] if alike else None) for n, event in enumerate(first)]


def _where(ours, theirs, path=""):
    """The first place in which two things differ."""
    if not path:
        ours, theirs = (msgspec.to_builtins(getattr(each, "p", each)) for each in (ours, theirs))
    if isinstance(ours, dict) and isinstance(theirs, dict):
        inner = [(key, ours.get(key), theirs.get(key)) for key in ours | theirs]
    elif isinstance(ours, list | tuple) and isinstance(theirs, list | tuple) and len(ours) == len(theirs):
        inner = [(a.get("kind", n) if isinstance(a, dict) else n, a, theirs[n]) for n, a in enumerate(ours)]
    else:
        inner = []
    for key, a, b in inner:
        if a != b:
            return _where(a, b, f"{path}/{key}")
    return f"{path}: {str(ours)[:600]} and {str(theirs)[:600]}"


def _begun_and_rewound(p, seat, variant):
    """The feed of a game that is made, set to this position, handed over and rewound. A variant has more secrets."""
    game, stamp = Game.blank(UUID(int=1)), Stamp(HOST, 0, "twin")
    game.execute(CreateGame(str(game.id), f"7{variant}" * 32, TableOptions(p.rules)), stamp)
    for faction in p.seats:
        game.execute(TakeChair(faction=faction), stamp)
    others, p = p.others(seat), copied(p)
    p.factions[others[0]].orders = {"amal": Order("pass")} if variant else {}
    game.execute(SetPosition(p), stamp)
    for bot in ("easy", None):
        game.execute(HandOver(p.seats.index(others[0]) + 1, bot), stamp)
    for _ in range(variant if len(others) > 1 else 0):
        game.execute(Say(others[0], "0" * 64, others[1]), stamp)
    back_to = game.version
    game.execute(Say(others[0], "0" * 64, None), stamp)
    game.execute(Rewind(back_to, "To compare"), Stamp(JUDGE, 0, "twin"), lambda step: copied(p))
    entries = filter(None, map(Feed(seat).add, game.pending_steps))
    # The commitment is the hash of the secret, and is left out like the links.
    return [event | {"commitment": "", "text": ""} for entry in entries for event in entry.events]
