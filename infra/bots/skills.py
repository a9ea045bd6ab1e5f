"""What a bot knows how to do. Each level has every skill of the one below, and more."""

from __future__ import annotations

from enum import Flag, auto


class Skill(Flag):
    """Where two skills answer one prompt, the later wins."""

    RULES_OF_THUMB = auto()


EASY = Skill.RULES_OF_THUMB
MEDIUM = EASY
HARD = MEDIUM
BRUTAL = HARD
