"""A judge's rulings on a stored game."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from uuid import UUID

from eventsourcing.persistence import IntegrityError
from msgspec import Struct

from kanly.domain.commands import JUDGE, EndGame, Pause, Reseat, Resume, Rewind
from kanly.domain.engine.refusal import Refusal
from kanly.domain.game import Game
from kanly.domain.record import RUNNING
from kanly.infra.judging.case import Case
from kanly.infra.people import schema
from kanly.infra.service.credentials import NewToken, chair_of, new_token, replacing_chair
from kanly.infra.stamps import stamp
from kanly.infra.store import Store
from kanly.infra.store.holds import releasing
from kanly.infra.store.sql import Statement
from kanly.projections.log.revealed import Disclosure

RULE = "TABLE-7"
# A running server may append between our load and our save.
ATTEMPTS = 20


class RewindPreview(Struct):
    """What a rewind to `step` would take back, when the game has `steps` steps."""

    step: int
    turn: int
    phase: str
    steps: int
    revealed: list[Disclosure]


def rule(
    store: Store,
    game: UUID,
    ruling: Pause | Resume | Reseat | EndGame | Rewind,
    previewed: int | None = None,
    also: Callable[[Game], Sequence[Statement]] = lambda game: (),
) -> Game:
    """Append the ruling, and commit with it what `also` gives.

    A rewind names how many steps the game had when its judge saw the preview.
    """
    for _ in range(ATTEMPTS):
        case = Case(store, game)
        if isinstance(ruling, Rewind):
            check_previewed(case, previewed)
        if isinstance(ruling, Resume):
            statements = resume(case.now, ruling, store.is_held(game))
        else:
            case.now.execute(ruling, stamp(JUDGE), case.position_after)
            statements = [*also(case.now)]
        try:
            store.save(case.now, also=statements)
        except IntegrityError:
            continue
        return case.now
    raise Refusal("busy", RULE, "The game keeps moving on; try again.")


def resume(game: Game, ruling: Resume, held: bool) -> list[Statement]:
    """Decide the ruling, and give what is to be committed with it.

    The record of a held game may say that it runs. It is paused first, so that its clocks start afresh.
    """
    if held and game.record.status == RUNNING:
        game.execute(Pause(ruling.reason), stamp(JUDGE))
    game.execute(ruling, stamp(JUDGE))
    return [releasing(game.id)]


def reseat(store: Store, game: UUID, ruling: Reseat) -> NewToken:
    """The step, the end of the old token and the new one are committed together."""
    schema.prepare(store)
    token = new_token()
    ruled = rule(store, game, ruling, also=lambda now: replacing_chair(token, game, chair_of(now, ruling.faction)))
    return NewToken(game, ruled.version, ruling.faction, token)


def preview_rewind(case: Case, step: int) -> RewindPreview:
    """Refused if the rewind itself would be."""
    then = case.position_after(step)
    case.after(len(case.steps)).decide(Rewind(step, "A dry run."), stamp(JUDGE), case.position_after)
    return RewindPreview(step, then.turn, then.phase, len(case.steps), case.revealed_since(step))


def check_previewed(case: Case, previewed: int | None) -> None:
    """The judge must have seen all that the rewind takes back; and one preview serves for one rewind."""
    since = case.steps[previewed:]
    if previewed is None or case.revealed_since(previewed) or any(isinstance(s.body.command, Rewind) for s in since):
        raise Refusal("preview_stale", RULE, "The game has moved on since the preview. Pause it, and look again.")
