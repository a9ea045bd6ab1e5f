"""Playing real commands from a small position."""

import pytest

from kanly.domain.commands import PLAYER, Answer
from kanly.domain.components.forces import together
from kanly.domain.engine.events import Fact
from kanly.domain.engine.refusal import Refusal
from kanly.domain.invariants import violations
from kanly.domain.position import Order, Rules
from kanly.domain.rules.pieces.territories import forces_at
from kanly.domain.rules.windows import ASK, ASK_IF_ABLE
from kanly.domain.table.orders import windows_open_to
from kanly.infra.staging import ScriptedChance, Staging
from kanly.infra.stamps import stamp
from kanly.projections.seat.feed import Feed
from kanly.projections.seat.views import seat_view


class Position(Staging):
    """So that a test states only what matters, a seat is stopped in its faction's own windows, or where it can play."""

    quiet = True

    def with_company(self):
        """Each seat is asked whatever it holds, as at a table of people."""
        self.quiet = False
        return self

    def game(self, chance=None, bot=None):
        for seat, state in self.p.factions.items() if self.quiet else ():
            state.when_concerned = ASK_IF_ABLE
            own = [kind.id for kind in windows_open_to(self.p, seat) if kind.belongs_to]
            state.orders = dict.fromkeys(own, Order(ASK)) | state.orders
        return super().game(chance, bot)

    def play(self, **wishes):
        """Start the game. Each keyword is a purpose of chance and what its next draw begins with."""
        chance = ScriptedChance()
        for purpose, first in wishes.items():
            chance.wish(purpose, *first)
        return Table(self.game(chance), chance)


def position(*factions, turn=2, storm=1, **rules):
    """`rules` are advanced, decks, tech_tokens, turn_limit, strict_windows, modules and house_rules."""
    return Position(*factions, rules=Rules(**rules), turn=turn, storm=storm)


def reserves(ordinary=0, elite=0):
    return group("reserves", ordinary, elite)


def group(place, ordinary=0, elite=0, no_field=0):
    return {place: {"ordinary": ordinary, "elite": elite, "no_field": no_field}}


class Table:
    def __init__(self, game, chance=None):
        self.game, self.chance = game, chance

    @property
    def p(self):
        return self.game.position

    @property
    def asked(self):
        """The blocking prompts, as (seat, name)."""
        return [(prompt.faction, prompt.name) for prompt in self.game.awaited()]

    @property
    def trail(self):
        return [frame.kind_name() for frame in self.p.stack]

    def standing(self, seat):
        return [asked.prompt.name for asked in self.game.standing_prompts(seat)]

    def prompt_id(self, seat, name):
        """A window that nobody ordered goes by if the test is after something else."""
        prompts = self.game.blocking_prompts(seat) + self.game.standing_prompts(seat)
        found = [each.id for each in prompts if each.prompt.name == name]
        if (
            not found
            and (awaited := self.game.awaited())
            and self.game.prompt(awaited[0].faction, awaited[0].id).by_default
        ):
            return self.default().prompt_id(seat, name)
        assert found, f"{seat} has no prompt {name!r}; the table asks {self.asked}"
        return found[0]

    def do(self, seat, name, action=None, /, **values):
        """Answer the seat's prompt of this name. A trailing underscore is dropped: `from_` is the field `from`."""
        command = Answer(seat, self.prompt_id(seat, name), _values(action, values))
        self.game.execute(command, stamp(PLAYER))
        assert violations(self.p) == []
        return self

    def refused(self, seat, name, action=None, /, **values):
        """The refusal of an answer, which must have changed nothing."""
        before = (self.game.version, repr(self.game.state))
        with pytest.raises(Refusal) as caught:
            self.do(seat, name, action, **values)
        assert (self.game.version, repr(self.game.state)) == before
        return caught.value

    def is_stale(self, seat, prompt_id, action=None, /, **values):
        """Is an answer to the prompt that had this id refused as coming too late?"""
        try:
            self.game.execute(Answer(seat, prompt_id, _values(action, values)), stamp(PLAYER))
        except Refusal as refusal:
            return refusal.code == "stale_prompt"
        return False

    def options(self, seat, name, action=None, /, **partial):
        return self.game.prompt(seat, self.prompt_id(seat, name)).options(_values(action, partial))

    def default(self):
        """Give the first waiting prompt its safe default."""
        prompt = self.game.awaited()[0]
        values = self.game.prompt(prompt.faction, prompt.id).default()
        self.game.execute(Answer(prompt.faction, prompt.id, values), stamp(PLAYER))
        assert violations(self.p) == []
        return self

    def until(self, seat, name):
        """Take safe defaults until this prompt comes up."""
        while (seat, name) not in self.asked:
            assert self.asked, f"the game ended before {seat} was asked {name!r}"
            self.default()
        return self

    def events(self, type=None):
        """The facts so far, hidden ones too; all, or those of one type."""
        facts = [e for step in self.game.pending_steps for e in step.body.events if isinstance(e, Fact)]
        return [event for event in facts if type in (None, event.type_name())]

    def view(self, seat):
        return seat_view(self.game, seat)

    def feed(self, seat):
        """The events that the seat has seen, as dicts."""
        return [event for entry in seat_feed(self.game.pending_steps, seat) for event in entry.events]

    def spice(self, faction):
        return self.p.factions[faction].spice

    def hand(self, faction):
        return self.p.factions[faction].hand

    def at(self, faction, place):
        """Forces at a location, in a territory, in "reserves" or in "tanks"."""
        state = self.p.factions[faction]
        if place in ("reserves", "tanks"):
            return getattr(state, place)
        return forces_at(self.p, faction, place) if ":" in place else together(state.forces.get(place, {}))


def _values(action, values):
    return ({"action": action} if action else {}) | {key.removesuffix("_"): value for key, value in values.items()}


def seat_feed(steps, seat):
    return filter(None, map(Feed(seat).add, steps))
