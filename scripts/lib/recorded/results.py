"""A case's `result`, read from the events of its step."""

from contextlib import suppress
from itertools import product
from typing import TypeVar

from kanly.domain.components.factions import GUILD
from kanly.domain.engine.events import Event
from kanly.domain.engine.refusal import Refusal
from kanly.domain.game import Game
from kanly.domain.position import CACHE, DISCARD, ROW, Position
from kanly.domain.rules.phases.auction import LotClosed
from kanly.domain.rules.phases.battle.events import BattleDecided
from kanly.domain.rules.phases.battle.verdict import TOTALS
from kanly.domain.rules.phases.mentat_pause import GameWon
from kanly.domain.rules.phases.movement import Moving
from kanly.domain.rules.phases.revival import AllowanceUsed
from kanly.domain.rules.pieces.cards import CardTransfer
from kanly.domain.rules.pieces.effects import Shown
from kanly.domain.rules.pieces.spice import BANK, SpiceTransfer
from kanly.domain.rules.pieces.territories import atlas
from scripts.lib.recorded.moves import Json, group_of
from scripts.lib.recorded.verbs.shipment_movement import move_values, relocation

E = TypeVar("E")


def result_of(case: Json, game: Game, start: Position, events: list[Event], prompts: list[str]) -> Json:
    def each(kind: type[E]) -> list[E]:
        return [event for event in events if isinstance(event, kind)]

    def paid(*reasons: str, to: str = BANK) -> int:
        return sum(e.amount for e in each(SpiceTransfer) if e.reason in reasons and e.payee == to)

    result: Json = {"discarded": [event.card for event in each(CardTransfer) if event.to == DISCARD]}
    match case["kind"]:
        case "ambassador" | "terror":
            seen = {event.what: event.items for event in each(Shown)}
            result |= {"triggered": case["kind"] in prompts, "seen_hand": seen.get("cards")}
            result["seen_traitor"] = next(iter(seen.get("traitors", ())), None)
        case "battle":
            for event in each(BattleDecided):
                result |= {name: getattr(event, name) for name in ("aggressor", "defender", "winner", "by")}
                result["totals"] = event.totals if event.by == TOTALS and event.rule != "CACHE-11" else {}
        case "shipment":
            result |= {"cost": paid("shipment"), "guild_receives": paid("shipping_income", to=GUILD)}
        case "revival":
            free = sum(event.free for event in each(AllowanceUsed))
            result |= {"cost": paid("revival"), "free": free, "emperor_cost": paid("ally_share")}
        case "collection":
            result["collected"] = {f: paid("collection", "stronghold_income", to=f) for f in game.position.seats}
        case "victory":
            result |= next(({"winners": event.winners, "by": event.by} for event in each(GameWon)), {})
        case "auction":
            result |= next(({"winner": event.buyer, "price": event.price} for event in each(LotClosed)), {})
            sold = [event for event in each(CardTransfer) if event.source in (ROW, CACHE) and result.get("winner")]
            result["card"] = sold[0].card if sold else None
        case "reach":
            result |= _reach(case, game, start)
    return result


def _reach(case: Json, game: Game, start: Position) -> Json:
    """Every destination for which the move prompt accepts this very group."""
    action, p = case["actions"][0], game.position
    prompts = [each.prompt for each in game.blocking_prompts(action["seat"]) if each.prompt.name == "move"]
    destinations = []
    for prompt, to in product(prompts, atlas(p).on_board):
        aim = action | {"to": to}
        with suppress(Refusal):
            values = relocation(aim, action["seat"], "move").completed(prompt, move_values(aim))
            if to not in action["from"] and prompt.options(values).next is None:
                destinations.append(to)
    counts = list(group_of(action["from"]).values())
    terms = Moving(action["seat"]).range(start)
    aided = not terms.needs_elite or any(each["elite"] for each in counts)
    advisors = any(each.get("advisors") for each in action["from"].values())
    return {"range": terms.of_group(advisors, aided), "destinations": destinations}
