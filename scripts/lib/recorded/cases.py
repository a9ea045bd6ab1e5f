"""Playing one case through the real engine."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import combinations, product

from kanly.domain.components.board import PLAYER_CIRCLES
from kanly.domain.components.factions import MORITANI
from kanly.domain.engine.events import Event
from kanly.domain.engine.frames import Frame, FrameClosed
from kanly.domain.engine.refusal import Refusal
from kanly.domain.game import Game
from kanly.domain.modules.factions.bene_gesserit.advisors import Flipped
from kanly.domain.modules.factions.ecaz.ambassadors import Placement
from kanly.domain.modules.factions.moritani.terror import TerrorPlacement
from kanly.domain.modules.factions.richese.auctions import OnceAround, Silent
from kanly.domain.position import CACHE, DECK, ROW, Position
from kanly.domain.record import OpenPrompt
from kanly.domain.rules.phases.auction import Auction
from kanly.domain.rules.phases.battle.battle import Battle
from kanly.domain.rules.phases.battle.phase import BattlePhase
from kanly.domain.rules.phases.bidding import Bidding
from kanly.domain.rules.phases.collection import Collection
from kanly.domain.rules.phases.mentat_pause import MentatPause
from kanly.domain.rules.phases.movement import Moving
from kanly.domain.rules.phases.revival import Revival, RevivalReceipt
from kanly.domain.rules.phases.shipment import Shipping
from kanly.domain.rules.phases.shipment_movement import FactionTurn
from kanly.domain.rules.phases.storm import Storm, storm_order
from kanly.domain.rules.phases.turn import PhaseBegan
from kanly.domain.rules.windows import ASK
from kanly.infra.staging import Staging
from scripts.lib.recorded.driver import Driver
from scripts.lib.recorded.moves import Json, Move, actions_of, is_fact, moves_for
from scripts.lib.recorded.positions import compared, described, lay_out, patched, rules_of, without_blanks
from scripts.lib.recorded.results import result_of
from scripts.lib.recorded.verbs.entries import terror_revealed

INPUTS = {
    *("rules", "turn", "phase", "to_act", "step", "done", "seats", "fought_in", "recruits_played", "auction"),
    *("deck_top", "prediction", "times_killed", "revival_limit_raised"),
}
# Prompts that the case itself must answer; any other is optional, and is declined.
NEVER_DECLINED = {"shipment", "move", "bid", "silent_bid", "battle_plan", "pick_battle", "revive", "dial_storm"}
WINDOW_OF = {"family_atomics": "storm_cards", "weather_control": "storm_cards", "portable_snooper": "portable_snooper"}


class RecordedChance:
    """Makes the case's `random` outcomes happen."""

    def __init__(self, actions: list[Json]) -> None:
        self.wanted: dict[str, list[str]] = {}
        for random in (action.get("random", {}) for action in actions):
            # Moritani discard before their ally, who may have to discard a card that they hold too.
            discards = sorted(random.get("discards", {}).items(), key=lambda each: each[0] != MORITANI)
            for purpose, items in (
                ("leader", [random.get("leader")]),
                ("traitor", [random.get("traitor")]),
                ("ambassadors", random.get("ambassadors", [])),
                ("traitor_deck", random.get("face_dancers", [])),
                ("discard", [card for _, cards in discards for card in cards]),
            ):
                self.wanted.setdefault(purpose, []).extend(filter(None, items))

    def shuffled(self, purpose: str, count: int, items: Sequence[str]) -> list[str]:
        wanted, rest = self.wanted.get(purpose, []), list(items)
        first = [item for item in wanted if item in rest][: 5 if purpose in ("ambassadors", "traitor_deck") else 1]
        for item in first:
            wanted.remove(item)
            rest.remove(item)
        return first + rest


def set_up(before: Json, after: Json) -> Staging:
    staging = Staging(*before["seats"], rules=rules_of(before["rules"]), turn=before["turn"], storm=before["storm"])
    _seat(staging.p, before, after)
    lay_out(staging, before)
    return staging


def _seatings(count: int) -> Iterator[tuple[int, ...]]:
    for circles in combinations(PLAYER_CIRCLES, count):
        yield from (circles[start:] + circles[:start] for start in range(count))


def _seat(p: Position, before: Json, after: Json) -> None:
    """A case does not say which circles a small table uses, so take any that fit the storm orders it gives."""
    orders = [(each["storm"], tuple(each["storm_order"])) for each in (before, before | after)]
    for wanted in (orders, orders[:1]):
        for circles in _seatings(len(p.seats)):
            for faction, circle in zip(p.seats, circles, strict=True):
                p.factions[faction].circle = circle
            if all(storm_order(p, storm) == order for storm, order in wanted):
                p.storm_order = orders[0][1]
                return
    raise ValueError("no seating gives this storm order")


def stand_at(staging: Staging, case: Json) -> type[Frame]:
    """Open the frames in which the step happens, and give the kind whose closing ends it."""
    before, verbs = case["before"], {action["do"]: action for action in case["actions"]}
    phase = before["phase"]
    if "tleilaxu_ghola" in verbs:
        # An any-time play needs only that the table waits for something, and the dials wait in any position.
        staging.at(phase, Storm(stage="dialing"))
        return RevivalReceipt
    if phase == "shipment_movement":
        moving = before.get("step") == "move"
        staging.turn_of(before["to_act"], moving=moving, done=before.get("done", ()))
        return FactionTurn if case["kind"] == "illegal" else Moving if moving else Shipping
    if phase == "bidding":
        lot = before["auction"]
        kind = {"normal": Auction, "once_around": OnceAround, "silent": Silent}[lot["type"]]
        if kind is Auction:
            staging.on_top(ROW, *lot["cards"])
        source, card, seller = (ROW, None, None) if kind is Auction else (CACHE, lot["cards"][0], "richese")
        staging.at(phase, Bidding(stage="lots"), kind(source, tuple(lot["order"]), card, seller))
        return kind
    frames: tuple[Frame, ...]
    if phase == "storm":
        frames = (Storm(stage="announced", distance=verbs["move_storm"].get("sectors", 0)),)
    elif "place_ambassador" in verbs:
        frames = (Placement(),)
    elif "place_terror" in verbs:
        frames = (MentatPause(stage="check_victory"), TerrorPlacement())
    else:
        frames = (
            {
                "revival": Revival(),
                "battle": BattlePhase(stage="pick"),
                "collection": Collection(),
                "mentat_pause": MentatPause(stage="check_victory"),
            }[phase],
        )
    staging.at(phase, *frames)
    return {Revival: RevivalReceipt, BattlePhase: Battle}.get(type(frames[-1]), type(frames[-1]))


class Step:
    """Follows the game's events up to the end of the step, since one command can run on past it."""

    def __init__(self, game: Game, start: Position, last_frame: type[Frame], too_late: Json | None) -> None:
        self.game, self.position, self.last_frame, self.too_late = game, deepcopy(start), last_frame, too_late
        # The position just before the fact `too_late`, once that has happened.
        self.in_time: Json | None = None
        self.events: list[Event] = []
        self.prompts: list[str] = []
        self.over = False
        self.driver = Driver(game, self.follow)
        self.follow(game.pending_steps[-1].body.events)

    def follow(self, events: list[Event]) -> None:
        closing = False
        for event in events:
            # Advisors that the step left alone flip as part of it (ADV-11).
            if self.over or (closing and not isinstance(event, Flipped)) or isinstance(event, PhaseBegan):
                self.over = True
                return
            if self.too_late and is_fact(event, self.too_late):
                self.in_time = described(self.position)
            closing |= isinstance(event, FrameClosed) and type(self.position.stack[-1]) is self.last_frame
            event.apply(self.position)
            self.events.append(event)
        self.over = closing or not self.position.stack
        self.prompts += [prompt.name for prompt in self.game.awaited() if not self.over]

    def next_move(self, moves: list[Move]) -> tuple[Move, Move, OpenPrompt | None] | None:
        """The first move that can be made, the way to make it, and its prompt unless it is an any-time play."""
        for move in moves:
            if move.during:
                return move, move, None
            for way in filter(None, (move, move.otherwise)):
                if prompt := self.driver.asked(way):
                    return move, way, prompt
        return None

    def made_by_itself(self, move: Move) -> bool:
        return move.optional and (move.fact is None or any(is_fact(event, move.fact) for event in self.events))

    def decline(self) -> bool:
        for prompt in self.driver.awaited():
            if prompt.name not in NEVER_DECLINED:
                self.driver.decline(prompt)
                return True
        return False

    def play(self, moves: list[Move], until: list[Move] | None = None) -> None:
        """Make the moves as the rules ask for them, declining all else; stop early if one of `until` is due."""
        while not (self.over or (until and self.in_time)):
            if found := self.next_move(moves):
                move, way, prompt = found
                if not move.repeats:
                    moves.remove(move)
                if prompt:
                    self.driver.answer(way, prompt)
                else:
                    self.driver.interrupt(way)
            elif (until and self.next_move(until)) or not self.decline():
                return


def differences(case: Json) -> list[str]:
    case = without_blanks(case) | {"after": case.get("after") or {}}
    before, after, actions = case["before"], case["after"], case["actions"]
    staging = set_up(before, after)
    last_frame = stand_at(staging, case)
    staging.on_top(DECK, *before.get("deck_top", ()))
    for action in actions:
        if action["do"] in WINDOW_OF:
            staging.order(action["seat"], WINDOW_OF[action["do"]], ASK)
    moves = [moves_for(action) for action in actions_of(actions, before["phase"])]
    illegal = moves.pop() if case["kind"] == "illegal" else None
    too_late = None if illegal is None else _too_late_for(actions[-1])
    step = Step(staging.game(RecordedChance(actions)), staging.p, last_frame, too_late)
    to_make = [move for each in moves for move in each]
    if case["kind"] != "reach":
        step.play(to_make, until=illegal)
    problems = [f"{move.seat} were never asked {move.prompt}" for move in to_make if not move.optional]
    found, wanted = step.in_time or described(step.position), patched(before, after)
    if illegal is not None:
        problems += [] if _is_refused(step, illegal) else ["the last action was accepted"]
    else:
        if not step.over and case["kind"] != "reach":
            problems.append(f"stuck at {[(each.faction, each.name) for each in step.game.awaited()]}")
        recorded = {key: value for key, value in case.get("result", {}).items() if key != "ally_occupied"}
        found["result"] = result_of(case, step.game, staging.p, step.events, step.prompts)
        wanted["result"] = recorded
    return problems + compared(found, wanted, INPUTS)


def _too_late_for(action: Json) -> Json | None:
    """The fact with which the engine goes past this action by itself, where the rules leave no choice."""
    if action["do"] in ("decline_terror", "reveal_terror"):
        return terror_revealed(action)
    return {"type": "battle_decided"} if action["do"] == "call_traitor" else None


def _is_refused(step: Step, moves: list[Move]) -> bool:
    """One of the action's answers is refused, or the rules never give the chance to make it."""
    moves = [move for move in moves if not move.repeats]
    try:
        step.play(moves)
        # Out of turn, the answer goes to the prompt that another seat has.
        for move, prompt in product(moves[:1], step.game.awaited()):
            if prompt.name == move.prompt and prompt.faction != move.seat and not step.over:
                step.driver.answer(move, prompt)
                return False
    except Refusal:
        return True
    return not all(map(step.made_by_itself, moves))
