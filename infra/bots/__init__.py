"""Bots. They see one seat's view, feed and prompts, and never the game's state."""

from infra.bots.random_bot import RandomBot
from infra.bots.seat import Bot

LEVELS: dict[str, type[Bot]] = {"random": RandomBot}
