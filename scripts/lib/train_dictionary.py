"""Trains a dictionary for packed steps: `python -m scripts.lib.train_dictionary FILE`.

A dictionary is stored format. A new one takes a new first byte in `infra/store/packing.py`, and the old ones stay.
"""

import secrets
import sys
from pathlib import Path
from random import Random

import zstandard
from msgspec.structs import replace

from kanly.domain.commands import PLAYER
from kanly.domain.steps import canonical
from kanly.infra.simulation import Recipe, play

GAMES, BYTES = 150, 128 * 1024


def main(path: Path) -> None:
    if path.exists():
        sys.exit(f"{path} exists. A dictionary never changes.")
    rng, samples = Random(0), []
    for number in range(GAMES):
        extras = None if number % 2 else ()
        bots = rng.choice(("random", "easy", "easy", "medium"))
        recipe = Recipe(bots=(bots,), advanced=number % 4 > 0, players=6, modules=extras, house_rules=extras)
        steps = play(recipe, f"dictionary-{number}").pending_steps
        # Nothing is to be learned from the time, the rules' digest or a key.
        for step in rng.sample(steps, min(len(steps), 400)):
            body = replace(step.body, at=rng.randrange(1_790 * 10**9, 2_000 * 10**9), rules=secrets.token_hex(6))
            if number % 3 == 0:
                body = replace(body, by=PLAYER, key=f"chair{rng.randint(1, 6)}/{secrets.token_hex(16)}")
            samples.append(canonical(body))
    path.write_bytes(zstandard.train_dictionary(BYTES, samples, k=1500, d=8, level=5).as_bytes())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
