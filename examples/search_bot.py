"""A bot that searches for its battle plans, on kanly's public API alone. For all else it asks `easy`.

kanly arena examples.search_bot:SearchBot easy --rules advanced
"""

from statistics import fmean
from typing import Any

import kanly

Plan = dict[str, Any]

STRONGHOLDS = ("arrakeen", "carthag", "sietch_tabr", "habbanya_sietch", "tueks_sietch", "hidden_mobile_stronghold")
# How many plans are left after each round, and in how many more imagined games each is then tried.
ROUNDS = ((14, 1), (7, 2), (3, 4))


class SearchBot(kanly.Bot):
    def __init__(self, seed: int | str | None = None) -> None:
        super().__init__(seed)
        self.easy = kanly.bot("easy", self.rng.getrandbits(64))

    def interject(self, seat: kanly.Seat) -> tuple[kanly.Prompt, Plan] | None:
        return self.easy.interject(seat)

    def decide(self, seat: kanly.Seat) -> tuple[kanly.Prompt, Plan]:
        prompt, usual = self.easy.decide(seat)
        if prompt.name != "battle_plan":
            return prompt, usual
        plans = self.candidates(prompt, usual)
        tried: list[tuple[Plan, list[float]]] = [(plan, []) for plan in plans]
        for kept, worlds in ROUNDS:
            tried = tried[:kept]
            for _ in range(worlds if len(tried) > 1 else 0):
                # Every plan meets the same imagined hands, so that luck cancels.
                world = seat.imagine(seed := self.rng.getrandbits(64))
                for rival in map(world.seat, world.factions):
                    # A sealed plan is imagined at random. Taken back, it is made as `easy` would make it.
                    if any(each.name == "withdraw_plan" for each in rival.standing):
                        rival.answer("withdraw_plan")
                for plan, scores in tried:
                    scores.append(fight(world.clone(), seat.faction, plan, seed))
            tried.sort(key=lambda each: -fmean(each[1] or [0]))
        return prompt, tried[0][0]

    def candidates(self, prompt: kanly.Prompt, usual: Plan) -> list[Plan]:
        """The usual plan at dials from none to all, and then with one other thing changed."""
        plans = [usual]
        for share in (0, 0.2, 0.4, 0.6, 0.8, 0.99, 1):
            plans.append(self.varied(prompt, usual, share, None))
        for _ in range(16):
            plans.append(
                self.varied(prompt, usual, self.rng.random(), self.rng.choice(["leader", "weapon", "defense"]))
            )
        return [plan for index, plan in enumerate(plans) if plan not in plans[:index]]

    def varied(self, prompt: kanly.Prompt, usual: Plan, share: float, changed: str | None) -> Plan:
        def choose(field: Any) -> Any:
            if field.name == "dial":
                return field.only[int(share * (len(field.only) - 1))]
            if field.name == changed:
                return self.rng.choice(field.options)
            wanted = usual.get(field.name)
            return wanted if wanted in getattr(field, "options", ()) else field.default()

        return prompt.fill(choose)


def fight(game: kanly.Game, me: str, plan: Plan, seed: int) -> float:
    """Play the battle out with this plan, and say how the table then looks."""
    game.seat(me).answer("battle_plan", plan)
    turn = game.turn

    def settled(game: kanly.Game) -> bool:
        asked = [prompt.name for faction in game.waiting_for for prompt in game.seat(faction).blocking]
        return game.turn != turn or game.phase != "battle" or "pick_battle" in asked or game.steps > last

    last = game.steps + 10
    return worth(game.play("easy", seed, until=settled), me)


def worth(game: kanly.Game, me: str) -> float:
    if game.over:
        return 100 if me in game.winners else -100
    view = game.seat(me).view
    ours = {me, view.factions[me].ally}
    score = 0.5 * view.me.spice + len(view.me.hand) if view.me else 0.0
    for faction, seen in view.factions.items():
        garrisons = [forces.total for place, forces in seen.forces.items() if place.split(":")[0] in STRONGHOLDS]
        leaders = sum(not leader.dead for leader in view.leaders.values() if leader.holder == faction)
        strength = 8 * len(garrisons) + 0.5 * sum(garrisons) - seen.tanks.total + 2 * leaders
        score += strength if faction in ours else -0.4 * strength
    return score
