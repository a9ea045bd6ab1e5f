"""What a bot knows how to do. Each level has every skill of the one below, and more."""

from __future__ import annotations

from enum import Flag, auto


class Skill(Flag):
    """Where two skills answer one prompt, the later wins."""

    RULES_OF_THUMB = auto()
    VALUES_MARCHES = auto()
    BUDGETS = auto()
    WEIGHS_PLANS = auto()
    REMEMBERS = auto()
    READS_OPPONENTS = auto()
    EYES_THE_WIN = auto()
    USES_ITS_POWERS = auto()
    BACKS_ITS_ALLY = auto()
    COMBINES = auto()
    LOOKS_AHEAD = auto()
    PLAYS_TRICKS = auto()
    PICKS_ALLIES = auto()
    SCHEMES = auto()
    EXPECTS_TO_BE_READ = auto()
    EXPERIENCED = auto()


EASY = Skill.RULES_OF_THUMB
MEDIUM = EASY | Skill.WEIGHS_PLANS | Skill.REMEMBERS
HARD = (
    MEDIUM | Skill.VALUES_MARCHES | Skill.EYES_THE_WIN | Skill.BUDGETS | Skill.USES_ITS_POWERS | Skill.READS_OPPONENTS
)
BRUTAL = (
    HARD
    | Skill.BACKS_ITS_ALLY
    | Skill.COMBINES
    | Skill.LOOKS_AHEAD
    | Skill.PLAYS_TRICKS
    | Skill.PICKS_ALLIES
    | Skill.SCHEMES
    | Skill.EXPECTS_TO_BE_READ
    | Skill.EXPERIENCED
)
