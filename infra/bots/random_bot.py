"""The fuzzer: picks among all legal options, any-time plays included."""

from __future__ import annotations

from typing import Any

from kanly.domain.commands import Choosing
from kanly.domain.engine.fields import Field, ForceGroup, Number, OneOf, SomeOf, Text, Values, YesNo
from kanly.infra.bots.seat import Bot, Seat

# The chance, for each seat between two commands, of an any-time play.
ANY_TIME = 0.02


class RandomBot(Bot):
    def decide(self, seat: Seat) -> Choosing:
        prompt = self.rng.choice(seat.blocking())
        return Choosing(seat.faction, prompt.id, self.choose)

    def interject(self, seat: Seat) -> Choosing | None:
        if self.rng.random() >= ANY_TIME or not (prompts := seat.standing()):
            return None
        prompt = self.rng.choice(prompts)
        return Choosing(seat.faction, prompt.id, self.choose)

    def choose(self, field: Field) -> Any:
        rng = self.rng
        if isinstance(field, (OneOf, YesNo)):
            return field.options[int(rng.random() * len(field.options))]
        match field:
            case Number() if field.only:
                return rng.choice(field.only)
            case Number():
                # Low values are likelier, or every purse would be empty after the first auction.
                return field.min + int(rng.random() ** 2 * (field.max - field.min + 1))
            case SomeOf():
                return rng.sample(field.options, rng.randint(field.min, field.max))
            case Text():
                return "Whatever the spice wills."
            case ForceGroup():
                return self._forces(field)

    def _forces(self, field: ForceGroup) -> Values:
        tokens = [
            (place, kind)
            for place, forces in sorted(field.available.items())
            for kind, count in (("elite", forces.elite), ("ordinary", forces.ordinary), ("no_field", forces.no_field))
            for _ in range(count)
        ]
        required = [token for token in tokens if token[1] == "elite"][: field.min_elite]
        for token in required:
            tokens.remove(token)
        group: Values = {}
        for place, kind in required + self.rng.sample(tokens, self.rng.randint(field.min, field.max) - len(required)):
            counts = group.setdefault(place, {})
            counts[kind] = counts.get(kind, 0) + 1
        return group
