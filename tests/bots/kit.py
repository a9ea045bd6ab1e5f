"""Letting one bot answer at a table that the test otherwise plays by hand."""

from random import Random

import pytest

from kanly.domain.commands import BOT
from kanly.infra.bots import LEVELS
from kanly.infra.bots.seat import in_full
from kanly.infra.seating import LocalSeat
from kanly.infra.stamps import stamp

THINKING = [level for level in LEVELS if level != "random"]


def from_level(level):
    return THINKING[THINKING.index(level) :]


def level_and_up(level):
    return pytest.mark.parametrize("level", from_level(level))


def take_turn(table, faction, level):
    sitter = Sitter(table, faction, level)
    for prompt in ("shipment", "move"):
        if (faction, prompt) in table.asked:
            sitter.answer(prompt)


class Sitter:
    def __init__(self, table, faction, level):
        self.table, self.faction, self.bot = table, faction, LEVELS[level](Random(1))
        self.seat = LocalSeat(table.game, faction, lambda after: table.game.pending_steps[after:])

    def answer(self, name):
        """Its answer to the prompt of this name, after any any-time plays that it makes first."""
        assert (self.faction, name) in self.table.asked, self.table.asked
        while True:
            waiting = {each.id for each in self.seat.blocking() if each.name == name}
            command = in_full(self.bot.decide(self.seat), self.seat)
            self.table.game.execute(command, stamp(BOT))
            if command.prompt in waiting:
                return command.values

    def step(self):
        """Its next command alone."""
        return self.table.game.execute(self.bot.decide(self.seat), stamp(BOT)).body.command.values

    def interjections(self):
        """All that it does unasked, which must come to an end."""
        made = []
        while move := self.bot.interject(self.seat):
            command = self.table.game.execute(move, stamp(BOT)).body.command
            made.append((command.prompt.partition(".")[0], command.values))
            assert len(made) < 20, made
        return made
