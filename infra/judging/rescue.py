"""Rescuing a damaged game: it is kept up to its last sound step, and the rest is set aside, not erased."""

from __future__ import annotations

from uuid import UUID

from msgspec import Struct

from kanly.domain.commands import JUDGE, Pause, Resume
from kanly.domain.engine.refusal import Refusal
from kanly.domain.game import Game
from kanly.domain.record import PAUSED, RUNNING
from kanly.domain.steps import Damaged, Step
from kanly.infra.judging.case import has_lost_its_end
from kanly.infra.judging.parts import length_of
from kanly.infra.judging.rulings import RULE
from kanly.infra.people import schema
from kanly.infra.service.credentials import revoking_chairs_after
from kanly.infra.stamps import stamp
from kanly.infra.store import Store
from kanly.infra.store.packing import THE_END


class Rescue(Struct):
    """The game is kept up to step `keep`. If it `had_ended` after that, its secret is known to all who saw the end."""

    game: UUID
    damage: str
    keep: int
    turn: int
    phase: str
    set_aside: int
    had_ended: bool
    status: str


def preview_rescue(store: Store, game: UUID) -> Rescue:
    return _examined(store, game)[0]


def rescue(store: Store, game: UUID, keep: int, reason: str) -> Rescue:
    """`keep` is as the preview gave it. A game in play is paused, so that its table is told and no clock runs."""
    found, sound = _examined(store, game)
    if found.keep != keep:
        raise Refusal("preview_stale", RULE, f"The last sound step is {found.keep}, not {keep}. Look again.")
    if sound.record.status == PAUSED:
        sound.execute(Resume(reason), stamp(JUDGE))
    if sound.record.status == RUNNING:
        sound.execute(Pause(reason), stamp(JUDGE))
    schema.prepare(store)
    # The next to sit down would be given the number of a chair that was set aside.
    chairs = revoking_chairs_after(game, sound.record.chairs_made)
    found.set_aside, found.status = store.set_aside(game, keep, sound.pending_steps, [chairs]), sound.record.status
    return found


def _examined(store: Store, id: UUID) -> tuple[Rescue, Game]:
    lines, game = store.lines(id, upto=length_of(store, id)), Game.blank(id)
    try:
        for number, line in lines:
            game.fold(Step.from_line(id, number, line))
    except Damaged as damaged:
        keep, damage = game.version, f"Step {game.version + 1} is damaged: {damaged.reason}."
        if not keep:
            raise Refusal("no_sound_step", RULE, f"{damage} There is nothing before it to keep.") from None
        # The step that failed may have changed the game half-way.
        game = store.load(id, at=keep)
    else:
        keep, damage = game.version, f"Step {game.version + 1} is missing: the database had it, and has lost it."
        if not has_lost_its_end(store, id):
            raise Refusal("not_damaged", RULE, f"Game {id} is not damaged.")
    rest, position = lines[keep:], game.position
    had_ended = any(THE_END in line for _, line in rest)
    return Rescue(id, damage, keep, position.turn, position.phase, len(rest), had_ended, game.record.status), game
