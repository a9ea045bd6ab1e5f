"""What readers are told of the base deck."""

from __future__ import annotations

from kanly.domain.components.names import name
from kanly.domain.modules.cards.base_deck.truthtrance import Query
from kanly.projections.declare import PLAYS, SOURCES, Shown, tell
from kanly.projections.phrases import by_value, plain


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

tell("shield_wall_destroyed", "The Shield Wall falls: Arrakeen, Carthag and the Imperial Basin lie open to the storm.")
tell(
    "weapon_use_chosen",
    by_value("use", kill="{faction} use the {card} to kill.", spare="{faction} do not use the {card} to kill."),
)
SOURCES.add(tleilaxu_ghola="by Tleilaxu Ghola")
