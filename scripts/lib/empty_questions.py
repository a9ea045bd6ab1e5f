"""How many response windows a seat with no standing orders is asked in an average turn, whatever it holds."""

import argparse
from collections import Counter
from collections.abc import Sequence
from random import Random

from kanly.domain.commands import BOT, Answer
from kanly.domain.components.cards import EXTRA_DECKS
from kanly.domain.components.factions import FACTIONS
from kanly.domain.engine.modules import OPTION, modules_of_kind
from kanly.domain.position import Rules
from kanly.domain.record import TableOptions
from kanly.domain.table.events import PromptOpened
from kanly.infra.bots import LEVELS
from kanly.infra.seating import LocalSeat, seeded_game
from kanly.infra.stamps import stamp


def per_turn(rules: Rules, games: int, factions: Sequence[str] = ()) -> dict[str, float]:
    """By faction. `easy` bots answer what they are asked and give no orders; they pass in every window."""
    asked: Counter[str] = Counter()
    turns: Counter[str] = Counter()
    for number in range(games):
        rng = Random(number)
        seats = factions or rng.sample(sorted(FACTIONS), 6)
        game = seeded_game(f"questions-{number}", dict.fromkeys(seats, "easy"), TableOptions(rules))
        steps = game.pending_steps
        players = {each: (LEVELS["easy"](rng), LocalSeat(game, each, lambda n, s=steps: s[n:])) for each in seats}
        while awaited := game.awaited():
            prompt = awaited[0]
            bot, seat = players[prompt.faction]
            passing = Answer(prompt.faction, prompt.id, {"action": "pass"})
            game.execute(passing if prompt.window else bot.decide(seat), stamp(BOT))
        asked.update(e.faction for step in steps for e in step.body.events if type(e) is PromptOpened and e.window)
        turns.update(dict.fromkeys(seats, game.position.turn))
    return {faction: asked[faction] / turns[faction] for faction in sorted(turns)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40)
    games = parser.parse_args().games
    everything = Rules(True, EXTRA_DECKS, True, modules=tuple(sorted(modules_of_kind(OPTION))))
    for label, rules in (("Advanced", Rules(advanced=True)), ("Everything", everything)):
        found = per_turn(rules, games)
        by_faction = ", ".join(f"{faction} {count:.1f}" for faction, count in found.items())
        print(f"{label}: {sum(found.values()) / len(found):.1f} a seat ({by_faction})")
