"""Twins made by editing what is declared secret, for secrets in which play can seldom be made to differ.

These show that feeds and views keep to the declarations. Only `pair.py` can show that a declaration is too generous.
"""

from typing import NamedTuple

import msgspec
from msgspec.structs import force_setattr, replace

from kanly.domain.engine.secrecy import Secret
from kanly.projections.imagine.veiling import declared
from kanly.projections.seat import views
from kanly.projections.seat.feed import Feed
from tests.twins.games import Played, copy_of
from tests.twins.pair import SECRECY, Leak


class EditedStep(NamedTuple):
    """A spectator's feed of a step, and of the same without its secret events and fields.

    With `made_up`, a kind of event that no game has, the step holds just one of those.
    """

    game: Played
    number: int
    made_up: type | None = None

    def compare(self):
        step = self.game.steps[self.number - 1]
        if kind := self.made_up:
            step = replace(step, body=replace(step.body, events=[kind(*kind.__struct_fields__)]))
        events = [
            replace(event, **dict.fromkeys(secrecy.hidden))
            for event in step.body.events
            if (secrecy := SECRECY[event.type_name()]).public
        ]
        twin = replace(step, body=replace(step.body, events=events))
        ours, theirs = (Feed(None, narrate=False).add(each) for each in (step, twin))
        if ours != theirs:
            raise Leak(f"{self.game.name}, step {self.number}: the feed is {ours} and {theirs}")


class EditedField(NamedTuple):
    """A spectator's view of a position, and of the same with another value in one secret field."""

    game: Played
    number: int
    kind: type
    field: str

    def compare(self):
        real = self.game.after(self.number)
        # Some fields are secret only while their struct names who is privy, which few games bring about.
        for holder in holders(real.position.stack):
            if isinstance(holder, self.kind) and getattr(holder, "privy", None) == ():
                holder.privy = real.position.seats[:1]
        p = (twin := copy_of(real)).position
        for holder in holders(p):
            if isinstance(holder, self.kind):
                note, value = declared(type(holder))[self.field], getattr(holder, self.field)
                if isinstance(note, Secret) and isinstance(value, int | str) and note.to(p, holder) is not None:
                    force_setattr(holder, self.field, value + (1 if isinstance(value, int) else "?"))
                elif value == () and not isinstance(note, Secret) and note.audience(p, holder, 0, p.seats[0]):
                    force_setattr(holder, self.field, p.seats[:1])
        if views.table_view(real, None) != views.table_view(twin, None):
            raise Leak(f"{self.game.name}, after step {self.number}: the view shows {self.field}")


def holders(value):
    """Every struct in a value."""
    if isinstance(value, msgspec.Struct):
        yield value
        value = msgspec.structs.astuple(value)
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ():
        yield from holders(inner)
