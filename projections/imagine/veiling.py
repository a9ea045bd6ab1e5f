"""A position with every declared secret blanked out, as one seat knows it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import force_setattr

from kanly.domain.components.ids import NO_FACTION, FactionId
from kanly.domain.engine.registry import Undeclared
from kanly.domain.engine.secrecy import EVERYONE, OPEN, Audience, Secret, SecretEach, notes
from kanly.domain.position import DISCARD, FactionState, LeaderState, Position
from kanly.projections.imagine.shared import FORESEEN, SHARED, family_of

UNKNOWN = "?"
_EMPTY: tuple[object, ...] = (None, "", (), [], {})


class Spot(NamedTuple):
    """A secret field of `holder`; with a `key`, one entry of it."""

    holder: Struct
    field: str
    key: Any
    note: Secret | SecretEach
    to: Audience

    @property
    def value(self) -> Any:
        whole = getattr(self.holder, self.field)
        return whole if self.key is None else whole[self.key]

    @property
    def family(self) -> str | None:
        """The face-down pieces that it holds some of."""
        return family_of(self.key) if (type(self.holder), self.field) == (Position, "piles") else self.note.among

    def put(self, value: Any) -> None:
        """Only ever on a copy of a position, which is why even a frozen struct is changed in place."""
        if self.key is not None:
            whole = getattr(self.holder, self.field)
            changed = dict(whole) if isinstance(whole, dict) else list(whole)
            changed[self.key] = value
            value = type(whole)(changed)
        force_setattr(self.holder, self.field, value)


class Unnamed(NamedTuple):
    """A leader of `keeper` that was captured or executed in secret (INFO-8)."""

    keeper: FactionId
    captor: FactionId
    dead: bool


@dataclass
class Veiled:
    """Two positions that a seat cannot tell apart are equal once veiled. Dealing it uses it up."""

    p: Position
    # By family, the pieces that lie face down somewhere, sorted.
    face_down: dict[str, list[str]] = field(default_factory=dict)
    unnamed: list[Unnamed] = field(default_factory=list)
    blanks: list[Spot] = field(default_factory=list, compare=False)


def veil(p: Position, seat: str | None, keep_choices: bool = False) -> Veiled:
    """`keep_choices` leaves alone what cannot be dealt, such as orders and offers, and is for the twin test."""
    veiled = Veiled(p := copied(p))
    if not keep_choices:
        _forget_the_bookkeeping(p, seat)
    unseen = [spot for spot in secrets_of(p) if spot.to is not None and (seat is None or seat not in spot.to)]
    _send_captives_home(veiled, seat)
    # Last first, so that dropping an entry of a sequence moves none that is still to come.
    for spot in reversed(unseen):
        if (type(spot.holder), spot.field) == (Position, "terror"):
            veiled.blanks.append(spot)
        elif spot.family:
            _turn_face_down(veiled, spot, spot.family)
        elif spot.note.afresh:
            if spot.value not in _EMPTY:
                # Which element of a plan was foreseen is public (INFO-9).
                spot.put((spot.value[0], UNKNOWN) if spot.field in FORESEEN else UNKNOWN)
                veiled.blanks.append(spot)
        elif not keep_choices:
            _forget(spot)
    veiled.blanks.reverse()
    tokens = [spot.key for spot in veiled.blanks if spot.holder is p and spot.field == "terror"]
    p.terror |= dict(zip(tokens, sorted(p.terror[token] for token in tokens), strict=True))
    p.modules = {key: state for key, state in p.modules.items() if state != type(state)()}
    for pieces in veiled.face_down.values():
        pieces.sort()
    return veiled


def copied(p: Position) -> Position:
    """Ten times as quick as `deepcopy`. Keys come out sorted, as even their order could tell a story."""
    copy: Position = msgspec.msgpack.decode(msgspec.msgpack.encode(p, order="deterministic"), type=Position)
    copy.factions = {faction: copy.factions[faction] for faction in p.factions}
    return copy


def secrets_of(p: Position) -> list[Spot]:
    """Everything that is declared secret, in the position and then in its frames from the bottom up."""
    found: list[Spot] = []
    for holder in (p, *p.stack):
        _gather(p, holder, found)
    return found


@cache
def declared(kind: type[Struct]) -> dict[str, Secret | SecretEach]:
    """The secret fields of a struct, each with what it could be."""
    found = {name: note for name, note in notes(kind).items() if note is not OPEN and name != "stack"}
    return {name: SHARED[kind, name](note) if (kind, name) in SHARED else note for name, note in found.items()}


def _gather(p: Position, holder: Struct, found: list[Spot]) -> None:
    kind: type[Struct] = type(holder)
    for name, note, untouched in _secret_fields(kind):
        if (value := getattr(holder, name)) == untouched:
            continue
        if isinstance(note, Secret):
            found.append(Spot(holder, name, None, note, note.to(p, holder)))
        else:
            for key, entry in value.items() if isinstance(value, dict) else enumerate(value):
                found.append(Spot(holder, name, key, note, note.audience(p, holder, key, entry)))
    for name in _nesting(kind):
        value, secret = getattr(holder, name), declared(kind).get(name)
        if secret is None or (isinstance(secret, Secret) and secret.to(p, holder) is EVERYONE):
            for inner in value.values() if type(value) is dict else value if type(value) in (list, tuple) else (value,):
                if isinstance(inner, Struct):
                    _gather(p, inner, found)


@cache
def _secret_fields(kind: type[Struct]) -> list[tuple[str, Secret | SecretEach, object]]:
    """Each with the value, if any, at which there is nothing to hide. Most fields have it, most of the time."""
    return [
        (name, note, UNKNOWN if note.afresh or note.among else _default(kind, name)())
        for name, note in declared(kind).items()
    ]


@cache
def _nesting(kind: type[Struct]) -> list[str]:
    """The fields that can hold a struct with secrets of its own."""
    fields = msgspec.structs.fields(kind)
    return [each.name for each in fields if each.name != "stack" and any(map(declared, structs_in(each.type)))]


def structs_in(hint: Any) -> Iterator[type[Struct]]:
    """The kinds of struct that a value of this type can hold, at any depth."""
    if isinstance(hint, type) and issubclass(hint, Struct):
        yield hint
        inner = [each.type for each in msgspec.structs.fields(hint)]
    else:
        inner = list(getattr(hint, "__args__", ()))
    for each in inner:
        yield from structs_in(each)


def _forget_the_bookkeeping(p: Position, seat: str | None) -> None:
    p.stack = [frame for frame in p.stack if not frame.witnesses() or seat in frame.witnesses()]
    for serial, frame in enumerate(p.stack, 1):
        frame.serial = serial
    p.frames_opened, p.draws = len(p.stack), {}


def _send_captives_home(veiled: Veiled, seat: str | None) -> None:
    for leader, disc in veiled.p.leaders.items():
        if disc.privy and seat not in disc.privy:
            veiled.unnamed.append(Unnamed(disc.keeper or NO_FACTION, disc.captor or NO_FACTION, disc.dead))
            veiled.p.leaders[leader] = LeaderState(disc.keeper, ghola=disc.ghola, fought_in=disc.fought_in)
    veiled.unnamed.sort()


def _turn_face_down(veiled: Veiled, spot: Spot, family: str) -> None:
    pieces, value = veiled.face_down.setdefault(family, []), spot.value

    def blank(piece: str) -> str:
        pieces.append(piece)
        return UNKNOWN

    if isinstance(spot.holder, Position | FactionState):
        # The top card of the discards lies face up (INFO-6).
        shown = value[:1] if spot.key == DISCARD else []
        pieces += value[len(shown) :]
        spot.put(shown + [UNKNOWN] * (len(value) - len(shown)))
    else:
        spot.put(each_piece(value, blank))
    veiled.blanks.append(spot)


def each_piece(value: Any, change: Any) -> Any:
    """The same shape, with each id in it changed."""
    if isinstance(value, dict):
        return {key: each_piece(inner, change) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return type(value)([each_piece(inner, change) for inner in value])
    return change(value) if value and isinstance(value, str) else value


def _forget(spot: Spot) -> None:
    whole = getattr(spot.holder, spot.field)
    if spot.key is None:
        rest = _default(type(spot.holder), spot.field)()
    elif isinstance(whole, dict):
        rest = {key: entry for key, entry in whole.items() if key != spot.key}
    else:
        rest = whole[: spot.key] + whole[spot.key + 1 :]
    force_setattr(spot.holder, spot.field, rest)


@cache
def _default(kind: type[Struct], name: str) -> Any:
    info = next(each for each in msgspec.structs.fields(kind) if each.name == name)
    if info.required:
        raise Undeclared(f"{kind.__name__}.{name} is secret, and has no default and no `among` or `afresh`.")
    return (lambda: info.default) if info.default_factory is msgspec.NODEFAULT else info.default_factory
