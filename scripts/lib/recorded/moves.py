"""A recorded action, as answers to the engine's prompts. One action may take several."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from kanly.domain.engine.events import Event
from kanly.domain.engine.fields import Field, Values
from kanly.domain.engine.prompts import Prompt
from kanly.domain.position import Position

Json = dict[str, Any]

# "A play that may be made at any time is made while a bid, revival, shipment, move or plan is awaited."
AT_ANY_TIME = frozenset(["bid", "silent_bid", "revive", "shipment", "move", "battle_plan"])


@dataclass(eq=False)
class Move:
    # Empty for whoever is asked.
    seat: str
    prompt: str
    # None uses a power in whatever way comes first.
    values: Values | Callable[[Position], Values] | None
    # Tells this prompt from another of the same name.
    fits: Callable[[Position], bool] = lambda p: True
    # It may never be asked for: the engine makes a decision itself when there is no real choice.
    optional: bool = False
    # The fact that shows it was this very decision that the engine made: its `type` and some of its fields.
    fact: Json | None = None
    # For an any-time play, the prompts that it interrupts.
    during: Collection[str] = ()
    # The any-time play is that of the seat's ally.
    by_ally: bool = False
    # What the ally must have pledged, as far as its spice goes.
    pledge: int = 0
    # Any-time plays that must come just before it, such as the offer of a Karama.
    first: list[Move] = field(default_factory=list)
    repeats: bool = False
    # Another way to do the same.
    otherwise: Move | None = None
    # Nothing listed before it may come after it, and nothing listed after it may come before it.
    in_turn: bool = False
    # It answers the last of the actions listed before it, unless the order of the phase's actions is free.
    reaction: bool = False
    # It answers that action in any phase.
    at_once: bool = False
    # A prompt that refuses it is not the one it is meant for.
    patient: bool = False
    # Whoever else is asked at the same time declines.
    alone: bool = False
    # It is listed late, and belongs straight after the action with this index.
    follows: int | None = None
    # The subject of the prompt, where that alone tells it from another.
    about: str = ""
    # Fields that the prompt has only at times, each with how to choose.
    if_asked: dict[str, Callable[[Field], Any]] = field(default_factory=dict)

    def change(self, how: Callable[[Position, Values], Values]) -> None:
        old = self.values
        self.values = lambda p: how(p, old(p) if callable(old) else old or {})

    def add(self, **fields: Any) -> None:
        self.change(lambda p, values: values | fields)

    def add_if_asked(self, **fields: Any) -> Move:
        self.if_asked = self.if_asked | {name: _always(value) for name, value in fields.items()}
        return self

    def completed(self, prompt: Prompt, values: Values) -> Values:
        while self.if_asked and (asked := prompt.options(values).next):
            if asked.name not in self.if_asked and not asked.optional:
                break
            values = values | {asked.name: self.if_asked.get(asked.name, type(asked).default)(asked)}
        return values


def _always(value: Any) -> Callable[[Field], Any]:
    return lambda field: value


class Action(Json):
    """An action, which knows its place among those of its phase."""

    def __init__(self, listed: list[Json], index: int, phase: str) -> None:
        super().__init__(listed[index])
        self.listed, self.index, self.phase = listed, index, phase
        self.verb: str = self["do"]
        self.seat: str = self.get("seat") or ""

    @property
    def earlier(self) -> list[Json]:
        return self.listed[: self.index]

    @property
    def later(self) -> list[Json]:
        return self.listed[self.index + 1 :]

    def in_battle(self, verb: str) -> list[Json]:
        """The actions with this verb in the same battle, which runs from one `choose_battle` to the next."""
        starts = [index for index, each in enumerate(self.listed) if each["do"] == "choose_battle"]
        start = max((index for index in starts if index <= self.index), default=0)
        end = min((index for index in starts if index > self.index), default=None)
        return [each for each in self.listed[start:end] if each["do"] == verb]

    def __str__(self) -> str:
        fields = "".join(f" {name}={value}" for name, value in self.items() if name not in ("seat", "do"))
        return f"action {self.index} ({self.seat} {self.verb}{fields})".replace("( ", "(")


Verb = Callable[[Action], Iterable[Move]]
Amendment = Callable[[Action, list[Move]], None]
VERBS: dict[str, Verb] = {}
AMENDMENTS: dict[str, list[Amendment]] = {}


def verb(*names: str) -> Callable[[Verb], Verb]:
    def register(translate: Verb) -> Verb:
        VERBS.update(dict.fromkeys(names, translate))
        return translate

    return register


def amends(field: str) -> Callable[[Amendment], Amendment]:
    """Register what a field does to the moves of any action that has it, whatever the verb."""

    def register(amend: Amendment) -> Amendment:
        AMENDMENTS.setdefault(field, []).append(amend)
        return amend

    return register


def moves_for(action: Action) -> list[Move]:
    if action.verb not in VERBS:
        raise ValueError(f"unknown action {action.verb!r}")
    moves = list(VERBS[action.verb](action))
    # The blow comes last, as it narrows whatever moves the other fields leave.
    for name in sorted(action, key=lambda name: name == "blow"):
        for amend in AMENDMENTS.get(name, ()):
            amend(action, moves)
    return moves


def answering(moves: list[Move], *prompts: str) -> list[Move]:
    return [move for move in moves if move.prompt in prompts]


def actions_of(listed: list[Json], phase: str) -> Iterator[Action]:
    return (Action(listed, index, phase) for index in range(len(listed)))


def is_fact(event: Event, fact: Json) -> bool:
    fields = (getattr(event, name) == value for name, value in fact.items() if name != "type")
    return event.type_name() == fact["type"] and all(fields)


def top_has(**fields: Any) -> Callable[[Position], bool]:
    return lambda p: all(getattr(p.stack[-1], name, None) == value for name, value in fields.items())


def counts(a: Json) -> Json:
    return {"ordinary": a.get("ordinary", 0) + a.get("advisors", 0), "elite": a.get("elite", 0)} | (
        {"no_field": 1} if a.get("no_field") is True else {}
    )


def group_of(group: Json) -> Json:
    return {location: counts(each) for location, each in group.items()}


def use(a: Action, prompt: str = "", **fields: Any) -> Move:
    """A faction power. Its prompt has the verb's name, unless another is given."""
    return Move(a.seat, prompt or a.verb, {"action": "use"} | fields)


def play(a: Action, window: str = "", **fields: Any) -> Move:
    """A play in a response window. The window has the verb's name, unless another is given."""
    return Move(a.seat, window or a.verb, {"action": "play"} | fields)


def any_time(a: Action, prompt: str = "", **fields: Any) -> Move:
    """An any-time play. Its standing prompt has the verb's name, unless another is given."""
    return Move(a.seat, prompt or a.verb, fields, during=AT_ANY_TIME)
