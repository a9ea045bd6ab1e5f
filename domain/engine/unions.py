"""Names for "any event", "any frame" and "any module's state" in stored types.

A decoder needs the union of every concrete class, which exists only once all rules are imported.
`domain.catalogue` binds these names then; type checkers see the base classes.
"""

from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from kanly.domain.commands import Command
    from kanly.domain.engine.events import Event
    from kanly.domain.engine.frames import Frame
    from kanly.domain.engine.modules import ModuleState

    AnyCommand: TypeAlias = Command
    AnyEvent: TypeAlias = Event
    AnyFrame: TypeAlias = Frame
    AnyState: TypeAlias = ModuleState

# The classes of event and frame that a decoder knows.
STORED: set[type] = set()
