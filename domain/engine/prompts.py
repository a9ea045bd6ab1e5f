"""Prompts: one description of what is legal.

A prompt's form is an ordinary function. It asks for one field after another, each with only the options
that can still be completed, and then calls `ask.commit()` to get the table on which it emits. The same
function lists options, checks a command, fills in a default and lets a bot choose; only a real command
gets past `commit`.

A person's form starts with every optional field at its default and every other unchosen, unless the form passes
`suggest`. Forces start at the most, or at the fewest once `ask.price` is above nothing: so set the price of the
fewest before asking for them.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, TypeVarTuple

from msgspec import Struct

from kanly.domain.components.forces import Group, together
from kanly.domain.components.ids import FactionId
from kanly.domain.engine.fields import NONE, Bar, Field, ForceGroup, Number, OneOf, Options, SomeOf, Text, Values, YesNo
from kanly.domain.engine.frames import Go, Next
from kanly.domain.engine.refusal import Refusal

if TYPE_CHECKING:
    from kanly.domain.engine.table import Table

S = TypeVar("S", bound=str)
R = TypeVar("R")
A = TypeVarTuple("A")
Chooser: TypeAlias = Callable[[Field], Any]
Form: TypeAlias = Callable[["Ask"], Next]
TEXT_LIMIT = 500


class Prompt(Struct, eq=False, gc=False):
    """A question to one seat. Options are ordered so that taking the first of each is the safe default."""

    seat: FactionId
    name: str
    text: str
    rule: str
    form: Form
    # Nobody else is told that the table waits for this seat.
    private: bool = False
    # A response window: private, and on the clock that the table has for windows.
    window: bool = False
    # The answer that the seat's standing order gives.
    order: Values | None = None
    # That answer is the window's default, and the seat ordered nothing.
    by_default: bool = False
    # The options are public, so the engine answers when there is only one.
    obvious: bool = False
    # Its subject, if that can change while the prompt is open. It then gets a new id, so a late answer is refused.
    about: str = ""

    def options(self, partial: Values, for_a_reader: bool = True) -> Options:
        """The dry run: check `partial`, and give the next field and the price. Never emits or draws."""
        notes: list[str] = []
        ask = Ask(self.rule, partial, _stop_at_a_choice, None, notes if for_a_reader else None)
        try:
            ask.rehearse(self.form)
        except _Unanswered:
            return Options(ask.fields[:-1], ask.answer, ask.fields[-1], ask.price, ask.total, notes)
        return Options(ask.fields, ask.answer, None, ask.price, ask.total, notes)

    def fill(self, choose: Chooser) -> Values:
        """A complete answer, with `choose` called for each field that has a choice."""
        ask = Ask(self.rule, {}, choose)
        ask.rehearse(self.form)
        return ask.answer

    def default(self) -> Values:
        return self.fill(lambda field: field.default())

    def answer(self, t: Table, values: Values, choose: Chooser | None = None) -> Next:
        """With `choose`, the fields that `values` lacks are chosen on the way, and added to it."""
        ask = Ask(self.rule, values, choose or _default_if_optional, t)
        then = self.form(ask)
        ask.commit()
        if choose:
            values |= ask.answer
        return then


Waiting: TypeAlias = Prompt | list[Prompt] | Go | None


def once(work: Callable[[*A], R]) -> Callable[[*A], R]:
    """For what is costly in a form, which runs again for each dry run. A prompt does not outlive its position."""
    done: dict[tuple[*A], R] = {}

    def remembered(*args: *A) -> R:
        if args not in done:
            done[args] = work(*args)
        return done[args]

    return remembered


class _Unanswered(Exception):
    pass


class _Rehearsed(Exception):
    pass


def _stop_at_a_choice(field: Field) -> Any:
    raise _Unanswered


def _default_if_optional(field: Field) -> Any:
    if field.optional:
        return field.default()
    raise Refusal("incomplete_answer", field.rule, f"The answer needs '{field.name}': {field.label}.")


class Ask:
    """Reads an answer field by field. Anything it returns was on offer."""

    __slots__ = ("_choose", "_given", "_notes", "_table", "answer", "fields", "price", "rule", "total")

    def __init__(
        self, rule: str, given: Values, choose: Chooser, table: Table | None = None, notes: list[str] | None = None
    ) -> None:
        """`notes` is given only for a dry run. What just a reader needs is not worked out for a command."""
        self.rule = rule
        self._given = given
        self._choose = choose
        self._table = table
        self._notes = notes
        self.fields: list[Field] = []
        self.answer: Values = {}
        self.price: int | None = None
        self.total: int | float | None = None

    def commit(self) -> Table:
        """The answer is complete and legal: from here on the form may emit."""
        for name in self._given:
            if name not in self.answer:
                raise Refusal("illegal_answer", self.rule, f"'{name[:40]}' is no part of this answer.")
        if self._table is None:
            raise _Rehearsed
        return self._table

    def without_acting(self, form: Form) -> None:
        """Read the fields of a form that is to be carried out later."""
        table, self._table = self._table, None
        self.rehearse(form)
        self._table = table

    def rehearse(self, form: Form) -> None:
        try:
            form(self)
            self.commit()
        except _Rehearsed:
            pass

    @property
    def for_a_reader(self) -> bool:
        """Only then are suggestions and remarks wanted."""
        return self._notes is not None

    def remark(self, sentence: Callable[[], str]) -> None:
        """Say what the answer so far would cost or bring, besides its price. Use only what the seat may know."""
        if self._notes is not None and (note := sentence()):
            self._notes.append(note)

    def _take(self, field: Field) -> Any:
        self.fields.append(field)
        if (name := field.name) in self._given:
            value = self._given[name]
        else:
            value = field.default() if field.forced() else self._choose(field)
        accepted = field.accept(value)
        self.answer[name] = value
        return accepted

    def action(self, *actions: str, blocked: dict[str, Bar] | None = None) -> str:
        value: str = self._take(OneOf("action", "What to do", self.rule, False, "action", actions, blocked or {}))
        return value

    def one_of(
        self,
        name: str,
        label: str,
        of: str,
        options: Sequence[S],
        *,
        blocked: dict[str, Bar] | None = None,
        rule: str = "",
        optional: bool = False,
        suggest: str | None = None,
    ) -> S:
        # A form that opens with "none" chosen would be thrown away by one click.
        if suggest is None and optional and (self.fields or options[0] != NONE):
            suggest = options[0]
        value: S = self._take(OneOf(name, label, rule or self.rule, optional, of, options, blocked or {}, suggest))
        return value

    def one_or_none(
        self, name: str, label: str, of: str, options: Sequence[S], rule: str = "", *, suggest: str | None = None
    ) -> S | None:
        offered: list[Any] = [NONE, *options]
        value: S = self.one_of(name, label, of, offered, rule=rule, optional=True, suggest=suggest)
        return None if value == NONE else value

    def some_of(
        self,
        name: str,
        label: str,
        of: str,
        options: Sequence[S],
        least: int = 0,
        most: int | None = None,
        *,
        suggest: Sequence[str] = (),
    ) -> tuple[S, ...]:
        most = len(options) if most is None else min(most, len(options))
        start = suggest if len(suggest) >= least else None
        value: tuple[S, ...] = self._take(SomeOf(name, label, self.rule, least == 0, of, options, least, most, start))
        return value

    def number(
        self,
        name: str,
        label: str,
        least: int,
        most: int,
        *,
        rule: str = "",
        optional: bool = False,
        suggest: int | None = None,
    ) -> int:
        if suggest is None and optional:
            suggest = least
        value: int = self._take(Number(name, label, rule or self.rule, optional, least, most, (), suggest))
        return value

    def number_among(
        self,
        name: str,
        label: str,
        values: Sequence[int | float],
        *,
        rule: str = "",
        optional: bool = False,
        suggest: int | float | None = None,
    ) -> int | float:
        if suggest is None and optional:
            suggest = values[0]
        field = Number(name, label, rule or self.rule, optional, values[0], values[-1], values, suggest)
        value: int | float = self._take(field)
        return value

    def yes(
        self,
        name: str,
        label: str,
        options: Sequence[bool] = (False, True),
        *,
        rule: str = "",
        optional: bool = False,
        suggest: bool | None = None,
    ) -> bool:
        if suggest not in options:
            suggest = options[0] if optional else None
        value: bool = self._take(YesNo(name, label, rule or self.rule, optional, options, suggest))
        return value

    def forces(
        self,
        name: str,
        label: str,
        available: Group,
        least: int = 1,
        most: int | None = None,
        *,
        least_elite: int = 0,
        rule: str = "",
        costly: bool = False,
    ) -> Group:
        """They are `costly` if more of them cost more, though no price has been set: forces to lose, for one."""
        count = together(available).total
        most = count if most is None else min(most, count)
        field = ForceGroup(name, label, rule or self.rule, least == 0, available, least, most, least_elite)
        if self._notes is not None:
            field.suggested = field.suggestion(free=not (costly or self.price))
        value: Group = self._take(field)
        return value

    def text(self, name: str, label: str, *, optional: bool = False) -> str:
        value: str = self._take(Text(name, label, self.rule, optional, TEXT_LIMIT))
        return value
