"""How the base game and each module say what readers are told of them. A name that is declared twice fails at once."""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from kanly.domain.engine.registry import Undeclared
from kanly.domain.engine.secrecy import Known
from kanly.domain.position import Position
from kanly.projections.history.tally import Tally

T = TypeVar("T")

# An event as its reader may see it. A hidden field is simply missing.
Shown = Mapping[str, Any]
# A template whose fields are ids or numbers, or a function. A player's own words never go through a template.
Line = str | Callable[[Shown], str]


def load(package: str, path: Iterable[str]) -> None:
    """Run the declarations of every file in a package."""
    for file in pkgutil.walk_packages(path, f"{package}."):
        importlib.import_module(file.name)


class Declared(dict[str, T]):
    def __init__(self, what: str) -> None:
        self.what = what

    def add(self, **entries: T) -> None:
        if repeated := sorted(entries.keys() & self.keys()):
            raise Undeclared(f"The {self.what} {repeated[0]!r} is declared twice.")
        self.update(entries)

    def __missing__(self, key: str) -> T:
        raise Undeclared(f"The {self.what} {key!r} is not declared. Add it to its module's file in projections/.")


class Telling(NamedTuple):
    line: Line
    reveals: bool | None
    shows: tuple[str, ...]
    mentions: tuple[str, ...]
    forgoes: Callable[[Shown], object] | None


TELLINGS = Declared[Telling]("sentence for the event")


def tell(
    type: str,
    line: Line,
    *,
    reveals: bool | None = None,
    shows: tuple[str, ...] = (),
    mentions: tuple[str, ...] = (),
    forgoes: Callable[[Shown], object] | None = None,
) -> None:
    """The sentence for a type of event, and what a judge's tools must know of it.

    `reveals`: it turns up something that was hidden, which a rewind cannot take back. Left out, that holds for an
    event with a hidden field that some seat sees; a seat's own sealed choice says False.
    `shows`: the fields that hold a card, a leader or a token itself, beside those named for one.
    `mentions`: the fields that speak of a piece without showing it, as the Voice does.
    `forgoes`: whether something free was thrown away.
    """
    TELLINGS.add(**{type: Telling(line, reveals, shows, mentions, forgoes)})


MINOR = Declared[None]("minor event")


def minor(*types: str) -> None:
    """Events that are bookkeeping to a player, which a short log leaves out unless something was forgone."""
    MINOR.add(**dict.fromkeys(types))


# Words for the values of events that every module shares.
EFFECTS = Declared[str]("sentence for the effect")  # effect_began: a template
OFFERS = Declared[Line]("sentence for the offer")  # offer_made
PLAYS = Declared[str]("sentence for playing the card")  # card_played, where "X play it" would be wrong
TRAITOR_USES = Declared[str]("sentence for the use of a traitor card")  # traitor_revealed
DECLINED = Declared[str]("wording of the choice declined")  # "Fremen [do not ride the worm]."
FORGONE = Declared[str]("wording of the free thing declined")  # the same, for what cost nothing
REASONS = Declared[str]("wording of the reason for a payment")  # "Guild pay 3 spice [for the shipment]."
SOURCES = Declared[str]("wording of the right to move pieces")  # "Fremen move 3 forces to Carthag [on the worm]."
DEATHS = Declared[str]("wording of the cause of death")  # "Guild lose 3 forces in Old Gap [to the storm]."
LOTS = Declared[str]("wording of the purpose of a draw")  # "Lots are drawn for [the factions]."
SIGHTS = Declared[str]("wording of the thing shown")  # "Atreides see [the top spice card]."
BONUSES = Declared[str]("wording of the bonus")  # "+2 for [the Kwisatz Haderach]"; left out, its name
PILES = Declared[str]("name of the pile")


class Win(NamedTuple):
    """A way to win: "Guild win [how].", and the rule in a sentence."""

    how: str
    why: str = ""


WINS = Declared[Win]("wording of the victory")


class Tokens(NamedTuple):
    """Tokens that `kanly trace` can follow. `places` gives each one in the game, and where it is, if anywhere.

    `shown` says whether an event shows one, if that is not told by its id being in the event.
    """

    places: Callable[[Position], Mapping[str, str | None]]
    shown: Callable[[Shown], bool] | None = None


TOKENS = Declared[Tokens]("kind of token")

# Each a label and a value, in words.
Facts = Iterable[tuple[str, str]]
Describer = Callable[[Known], Facts]
STATE_WORDS = Declared[Describer]("wording of the field")


def describe(holder: type, **fields: Describer) -> None:
    """Better words for fields of state than the plain ones that `explain` makes from their names."""
    if unknown := sorted(fields.keys() - set(getattr(holder, "__struct_fields__", ()))):
        raise Undeclared(f"{holder.__name__} has no field {unknown[0]!r}.")
    STATE_WORDS.add(**{f"{holder.__name__}.{field}": describer for field, describer in fields.items()})


# By module: what its part of a view has beside its state, such as the size of a hidden deck. It is given the seats
# whose secrets may be shown.
VIEW_PARTS = Declared[Callable[[Position, Collection[str]], dict[str, Any]]]("view part of the module")
# What fills a module's analyst tables.
TALLIES = Declared[type[Tally]]("tally")


class RuleText(NamedTuple):
    text: str
    ruling: str | None


RULES = Declared[RuleText]("text of the rule")


def rule(id: str, text: str, ruling: str | None = None) -> None:
    """A rule's statement for the manual. `ruling` is what kanly decides where the rulebook is silent."""
    RULES.add(**{id: RuleText(text, ruling)})
