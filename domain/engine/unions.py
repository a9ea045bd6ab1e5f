"""Names for "any event" and "any frame" in stored types.

A decoder needs the union of every concrete class, which exists only once all rules are imported.
`domain.catalogue` binds these two names then; type checkers see the base classes.
"""

from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from kanly.domain.engine.events import Event
    from kanly.domain.engine.frames import Frame

    AnyEvent: TypeAlias = Event
    AnyFrame: TypeAlias = Frame
