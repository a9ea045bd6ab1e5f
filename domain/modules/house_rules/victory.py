"""House rules for victory (HOUSE-15, HOUSE-16)."""

from __future__ import annotations

from kanly.domain.components.board import SHIELD_WALL
from kanly.domain.components.ids import TerritoryId
from kanly.domain.engine.frames import Frame
from kanly.domain.engine.modules import house_rule
from kanly.domain.engine.table import Table
from kanly.domain.position import GAME, SPICE_A, SPICE_B, Position
from kanly.domain.rules.phases.mentat_pause import ALSO_COUNTS, WIN_STRUCK_OUT
from kanly.domain.rules.phases.spice_blow import BLOW_REVEALED, WORM_APPEARS, worm_of
from kanly.domain.rules.pieces.effects import EffectBegan

WALL = house_rule(
    "shield_wall_stronghold",
    "Shield Wall stronghold",
    "After the fourth worm, the Shield Wall counts as a stronghold for victory.",
).id
NO_GUILD_VICTORY = house_rule(
    "no_guild_victory", "No Guild victory", "When time runs out, the Guild does not win by default."
).id

WORMS_FOR_THE_WALL = 4


def count_worms(t: Table, frame: Frame) -> None:
    """Those drawn lie in the discards, and the fourth is counted before the deck can run out."""
    drawn = sum(worm_of(t.p, card) is not None for pile in (SPICE_A, SPICE_B) for card in t.p.piles[pile])
    if drawn >= WORMS_FOR_THE_WALL and not t.p.has(WALL):
        t.emit(EffectBegan("HOUSE-15", WALL, GAME))


BLOW_REVEALED.of(WALL)(count_worms)
WORM_APPEARS.of(WALL)(count_worms)


@ALSO_COUNTS.of(WALL)
def shield_wall(p: Position) -> TerritoryId | None:
    return SHIELD_WALL if p.has(WALL) else None


@WIN_STRUCK_OUT.of(NO_GUILD_VICTORY)
def no_win_by_default(p: Position, rule: str) -> str | None:
    return "HOUSE-16" if rule == "WIN-4" else None
