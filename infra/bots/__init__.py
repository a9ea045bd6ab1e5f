"""Bots. They see one seat's view, feed and prompts, and never the game's state."""

from kanly.infra.bots import policies, skills
from kanly.infra.bots.player import Player
from kanly.infra.bots.random_bot import RandomBot
from kanly.infra.bots.seat import Bot

__all__ = ["LEVELS", "policies"]


class Easy(Player):
    skills = skills.EASY


class Medium(Player):
    skills = skills.MEDIUM


class Hard(Player):
    skills = skills.HARD


class Brutal(Player):
    skills = skills.BRUTAL


LEVELS: dict[str, type[Bot]] = {"random": RandomBot, "easy": Easy, "medium": Medium, "hard": Hard, "brutal": Brutal}
