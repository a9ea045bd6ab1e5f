"""The twin test: change only what a seat cannot know, and nothing that the seat is shown may change."""

from copy import deepcopy
from random import Random
from uuid import UUID

import msgspec
from msgspec.structs import replace

from kanly.domain.commands import HOST, PLAYER, Answer, CreateGame, Say, SetPosition, TakeChair
from kanly.domain.components.cards import CACHE as CACHE_CARDS
from kanly.domain.components.factions import LEADERS, NO_FIELD_TOKENS
from kanly.domain.engine.refusal import Refusal
from kanly.domain.game import Game, Stamp
from kanly.domain.position import CACHE, DECK, DISCARD, PENDING, REMOVED, ROW, SPICE_DECK, TRAITOR_DECK, Order
from kanly.domain.record import RUNNING, TableOptions
from kanly.domain.rules.phases.storm import Storm
from kanly.infra.bots.random_bot import RandomBot
from kanly.projections.seat.feed import Feed
from kanly.projections.seat.views import seat_view

STAMP = Stamp(PLAYER, 0, "twin")


def twin_position(position, seat, rng):
    """A copy in which everything that `seat` cannot know is different."""
    p = deepcopy(position)
    # Cards and leaders that an open decision names stay put, or the twin would not be a possible position.
    reserved = [frame.reserves(p, faction) for frame in p.stack for faction in p.seats]
    under_way = msgspec.json.encode([reserved, p.stack, p.offers, p.battle, p.lot]).decode()
    pinned = lambda id: f'"{id}"' in under_way  # noqa: E731
    others = [state for faction, state in p.factions.items() if faction != seat]
    _cards(p, seat, others, pinned, rng)
    _mix([(s.traitors, s.revealed_traitors) for s in others] + [(p.piles[TRAITOR_DECK], ())], pinned, rng)
    for state in others:
        state.hand.sort()
        state.traitors.sort()
        state.spice += rng.randint(0, 4) if p.turn else 0
        state.prediction = state.prediction and (rng.choice(p.seats), rng.randint(1, 10))
        state.battle_losses = rng.randint(state.battle_losses, 7) if p.rules.advanced else 0
    rng.shuffle(p.piles[SPICE_DECK])
    p.storm_card = p.storm_card and rng.randint(1, 6)
    _tokens(p, seat, rng)
    _captives(p, seat, pinned, rng)
    _sealed_answers(p, seat, rng)
    return p


def _mix(heaps, pinned, rng):
    slots = [
        (heap, i) for heap, fixed in heaps for i, card in enumerate(heap) if not pinned(card) and card not in fixed
    ]
    cards = [heap[i] for heap, i in slots]
    rng.shuffle(cards)
    for (heap, i), card in zip(slots, cards, strict=True):
        heap[i] = card


def _cards(p, seat, others, pinned, rng):
    looking = (
        seat == "ixians" and p.stack[-1:] and any(f.kind_name() in ("inspection", "starting_cards") for f in p.stack)
    )
    seen = p.piles[ROW] if looking else p.piles[ROW][:1] if p.lot and seat in p.lot.seen_by else []
    heaps = [(state.hand, ()) for state in others] + [(p.piles[DECK], ()), (p.piles[ROW], seen[:])]
    _mix(heaps, pinned, rng)
    if seat != "richese":
        _mix([*heaps, (p.piles[CACHE], ())], lambda card: card not in CACHE_CARDS or pinned(card), rng)
    if not pinned("semuta_window"):
        p.piles[DISCARD][1:] = rng.sample(p.piles[DISCARD][1:], len(p.piles[DISCARD][1:]))


def _tokens(p, seat, rng):
    if seat != "moritani" and not any(frame.kind_name() == "terror_placement" and frame.token for frame in p.stack):
        hidden = [token for token, zone in p.terror.items() if zone not in (REMOVED, PENDING)]
        p.terror |= dict(zip(hidden, rng.sample([p.terror[token] for token in hidden], len(hidden)), strict=True))
    # A plan, or a loan, already rests on the value; and Ecaz is shown it when it leads Richese's forces.
    if p.no_field is not None and seat != "richese" and not (p.battle and seat == p.factions["richese"].ally):
        settled = p.battle or any(frame.kind_name().endswith(("shipping", "guild_grant")) for frame in p.stack)
        p.no_field = p.no_field if settled else rng.choice(NO_FIELD_TOKENS)


def _captives(p, seat, pinned, rng):
    for leader, state in list(p.leaders.items()):
        if not state.privy or seat in state.privy or pinned(leader) or LEADERS[leader].special:
            continue
        doubles = [
            each
            for each, other in p.leaders.items()
            if (other.keeper, other.ghola, other.fought_in) == (state.keeper, state.ghola, state.fought_in)
            and not (other.dead or other.captor or pinned(each) or LEADERS[each].special or other.ghola)
        ]
        if doubles:
            double = rng.choice(doubles)
            p.leaders[leader], p.leaders[double] = p.leaders[double], p.leaders[leader]


def _sealed_answers(p, seat, rng):
    if (storm := p.enclosing(Storm)) and storm.stage == "dialing":
        storm.dials = {each: dial if each == seat else rng.randint(1, 3) for each, dial in storm.dials.items()}
    for faction, bid in p.lot.sealed.items() if p.lot else ():
        if faction != seat and not bid.ally_pays:
            p.lot.sealed[faction] = replace(bid, amount=rng.randint(0, bid.amount))
    for side in p.battle.sides if p.battle and not p.battle.revealed else ():
        if side.plan and side.lead != seat and not (side.foreseen or side.exposed_to or side.plan.ally_pays):
            side.plan = replace(side.plan, dial=0, spice=0, weapon=None, defense=None)


# Events that may show a secret. The comparison stops at the first difference only if it is one of these.
REVEALING = {
    *("spice_card_turned", "storm_distance_set", "plan_revealed", "bids_opened", "no_field_revealed"),
    *("terror_revealed", "terror_had_no_effect", "game_won", "truthtrance_answered", "leaderless_declared"),
    *("ambassador_had_no_effect", "lot_reopened"),
}
REVEALING_RULES = {
    *(
        "CHAR-1",
        "E1C-15",
        "TERROR-6",
        "TERROR-9",
        "TERROR-11",
        "TERROR-12",
        "CACHE-9",
        "IX-5",
        "ASSN-2",
        "DUKE-3",
        "DUKE-4",
    ),
    "ALLY-4",  # A pledge shrinks with the spice behind it.
}


def _reveals(event, seat):
    if event["type"] in REVEALING or event["rule"] in REVEALING_RULES:
        return True
    shown_to = [event.get(field) for field in ("to", "source", "faction")] + [*event.get("witnesses", ())]
    shown_to += event["to"] if isinstance(event.get("to"), list | tuple) else []
    looks = ("card_dealt", "shown", "lot_seen", "plan_seen", "traitors_dealt", "leader_captured", "captive_")
    return event["type"].startswith(looks) and seat in shown_to


class Leak(AssertionError):
    pass


class Twins:
    """A position and its twin, played on with the same commands."""

    def __init__(self, position, seat, rng):
        self.seat, self.rng, self.bot = seat, rng, RandomBot(rng)
        position = deepcopy(position)
        for state in position.factions.values():
            state.orders = {kind: order for kind, order in state.orders.items() if not _may_show_a_hand(order)}
        self.games = [_start(position), _start(twin_position(position, seat, rng))]
        self.feeds = [Feed(seat, narrate=True), Feed(seat, narrate=True)]

    def compare(self, steps):
        """Play on for up to this many steps, and return how many were compared."""
        for compared in range(steps):
            if not self._feeds_agree() or self.games[0].record.status != RUNNING:
                return compared
            self._views_agree()
            self._slip_in_a_hidden_step()
            if not self._play_one():
                return compared + 1
        return steps

    def _feeds_agree(self):
        first, second = (
            [(entry.cursor, entry.events) for entry in map(feed.add, game.collect_events()) if entry]
            for game, feed in zip(self.games, self.feeds, strict=True)
        )
        if first == second:
            return True
        ours, theirs = ([event for _, events in entries for event in events] for entries in (first, second))
        at = next((i for i, pair in enumerate(zip(ours, theirs, strict=False)) if pair[0] != pair[1]), None)
        differing = (
            [ours[at], theirs[at]] if at is not None else max(ours, theirs, key=len)[min(len(ours), len(theirs)) :][:1]
        )
        if not any(_reveals(event, self.seat) for event in differing):
            raise Leak(f"the feed of {self.seat} differs: {differing or (first, second)}")
        return False

    def _views_agree(self):
        first, second = (msgspec.to_builtins(seat_view(game, self.seat)) | {"link": ""} for game in self.games)
        for field in first:
            if first[field] != second[field]:
                raise Leak(f"the view of {self.seat} differs in {field}: {first[field]} and {second[field]}")
        for prompt in first["prompts"]:
            if prompt["blocking"] or self.rng.random() < 0.2:
                self._options_agree(*(game.prompt(self.seat, prompt["id"]) for game in self.games))

    def _options_agree(self, first, second):
        answer = first.fill(self.bot.choose)
        for partial in (answer, answer | {self.rng.choice([*answer, "action"]): self.rng.choice([99, "arrakeen:10"])}):
            if (ours := _outcome(first, partial)) != (theirs := _outcome(second, partial)):
                raise Leak(f"the {first.name} prompt of {self.seat} differs: {ours} and {theirs}")

    def _slip_in_a_hidden_step(self):
        twin, others = self.games[1], self.games[1].position.others(self.seat)
        if len(others) > 1 and self.rng.random() < 0.1:
            twin.execute(Say(others[0], "0" * 64, others[1]), STAMP)
        sly = self.rng.choice(others)
        asked = twin.standing_prompt(sly, "set_order")
        if asked and "charity" not in twin.position.factions[sly].orders and self.rng.random() < 0.1:
            twin.execute(Answer(sly, asked.id, {"window": "charity", "choice": "withdraw"}), STAMP)

    def _play_one(self):
        game, twin = self.games
        seat = self.rng.choice(game.position.seats)
        plays = game.standing_prompts(seat) if self.rng.random() < 0.1 else []
        if not plays:
            seat = self.rng.choice(game.awaited()).faction
        asked = self.rng.choice(plays or game.blocking_prompts(seat))
        values = asked.prompt.fill(self.bot.choose)
        if _may_show_a_hand(Order(values.get("choice", ""))):
            return True
        mirrored = _as_seen_from_outside(asked.prompt.name, values, game.position, twin.position)
        same = [
            each
            for each in twin.blocking_prompts(seat) + twin.standing_prompts(seat)
            if each.prompt.name == asked.prompt.name
        ]
        try:
            twin.execute(Answer(seat, same[0].id if same else asked.id, mirrored), STAMP)
        except Refusal as refusal:
            if seat == self.seat:
                raise Leak(f"only the twin refused {seat}: {refusal}") from refusal
            return False
        game.execute(Answer(seat, asked.id, values), STAMP)
        return True


def _may_show_a_hand(order):
    """A seat that has the engine play or bid for it has chosen to let that show."""
    return order.choice in ("play", "bid")


def _as_seen_from_outside(prompt, values, p, twin):
    """The same Terror move means the token that lies in the same place."""
    if prompt != "place_terror" or "token" not in values or p.terror == twin.terror:
        return values
    return values | {"token": next(token for token, zone in twin.terror.items() if zone == p.terror[values["token"]])}


def _outcome(prompt, partial):
    try:
        return msgspec.to_builtins(prompt.options(partial))
    except Refusal as refusal:
        return refusal.code, refusal.rule, refusal.message


def _start(position):
    game, stamp = Game.blank(UUID(int=1)), replace(STAMP, by=HOST)
    game.execute(CreateGame(str(game.id), "7a" * 32, TableOptions(position.rules)), stamp)
    for faction in position.seats:
        game.execute(TakeChair(faction=faction), stamp)
    game.execute(SetPosition(position), stamp)
    return game


def compare_twins_of(steps, seed, every=60, length=40):
    """Twin a played game at many points, each time for another seat. Returns how many steps were compared."""
    rng, game, compared = Random(seed), None, 0
    for step in steps:
        game = Game.replay(game, [step])
        if game.record.status == RUNNING and rng.random() < 1 / every:
            compared += Twins(game.position, rng.choice([*game.position.seats, None]), rng).compare(length)
    return compared
