"""What readers are told of Truthtrance."""

from __future__ import annotations

from kanly.domain.components.names import name
from kanly.domain.modules.cards.base_deck.truthtrance import Query
from kanly.projections.declare import (
    PLAYS,
    Shown,
    tell,
)
from kanly.projections.phrases import (
    plain,
)


def _question(e: Shown) -> str:
    return f"{name(e['faction'])} ask {name(e['to'])} under Truthtrance: {Query(**e['query']).in_words()}"


tell("truthtrance_asked", _question)
tell(
    "truthtrance_answered",
    lambda e: (
        f"{name(e['faction'])} answer: {plain(e['answer'])}." + (" That binds them this turn." if e["binds"] else "")
    ),
    reveals=True,
    mentions=("query",),
)
tell("truthtrance_taken_back", "{faction} take their Truthtrance back.")

# It stays in hand until it is answered.
PLAYS.add(truthtrance="{source} discard {card}.")
