"""Seat views, built by allow-list from the folded state: a new field of the position starts out secret."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, astuple

from kanly.domain.components.factions import LEADERS, MORITANI, RICHESE
from kanly.domain.components.forces import Group
from kanly.domain.components.ids import FactionId
from kanly.domain.engine.fields import Options
from kanly.domain.engine.frames import Frame
from kanly.domain.game import Game
from kanly.domain.position import (
    CACHE,
    DISCARD,
    PENDING,
    REMOVED,
    ROW,
    SPICE_A,
    SPICE_ASIDE,
    SPICE_B,
    SUPPLY,
    TRAITORS_ASIDE,
    LeaderState,
    Lot,
    Plan,
    Position,
    Side,
    hand_sizes_are_open,
    spice_is_open,
)
from kanly.domain.record import FINISHED, Record, TableOptions
from kanly.domain.rules.phases.battle.field import hides_its_forces
from kanly.domain.rules.phases.battle.plans import answers_of
from kanly.domain.rules.phases.mentat_pause import strongholds_needed
from kanly.domain.rules.pieces.cards import hand_limit
from kanly.domain.rules.pieces.territories import at_home, atlas
from kanly.domain.rules.windows import WindowKind
from kanly.domain.table.orders import windows_open_to
from kanly.projections.log.entries import OPEN, Eyes
from kanly.projections.seat import view_types as v
from kanly.projections.seat.ending import ending
from kanly.projections.seat.modules import module_views
from kanly.projections.words import fill

T = TypeVar("T")

FACE_UP = (DISCARD, REMOVED, SPICE_A, SPICE_B, SPICE_ASIDE, TRAITORS_ASIDE)


def seat_view(game: Game, seat: str | None) -> v.SeatView:
    """All that a seat may know, with its prompts. A spectator (None) is a seat with no secrets."""
    view = table_view(game, seat)
    if seat in game.position.factions:
        p, asked = game.position, [*game.blocking_prompts(seat), *game.standing_prompts(seat)]
        view.prompts = [v.PromptSummary(*astuple(each.view())) for each in asked]
        view.windows = [_window(p, FactionId(seat), kind) for kind in windows_open_to(p, FactionId(seat))]
    return view


def table_view(game: Game, seat: str | None) -> v.SeatView:
    """The view without prompts and windows: the part that is a pure fold."""
    return _view(game, seat, [seat] if seat else [])


def open_view(game: Game) -> v.SeatView:
    """Everything face up: for a judge, or once the game is over."""
    p = game.position
    view = _view(game, None, p.seats)
    view.everyone = {faction: _own(p, faction) for faction in p.seats}
    view.pile_order = {pile: cards[:] for pile, cards in sorted(p.piles.items())}
    return view


def view_through(eyes: Eyes, game: Game) -> v.SeatView:
    return open_view(game) if eyes == OPEN else seat_view(game, eyes)


def options_of(game: Game, view: v.SeatView) -> dict[str, Options]:
    """For each of the seat's prompts, the fields up to the first real choice."""
    return {prompt.id: game.prompt(view.seat, prompt.id).options({}) for prompt in view.prompts if view.seat}


def frame_view(frame: Frame) -> v.FrameView:
    fields = frame.public_fields()
    return v.FrameView(frame.kind_name(), frame.stage, fill(frame.caption(), fields), fields)


def plan_view(side: Side, plan: Plan, dialed: bool = True) -> v.PlanView:
    dial, spice = (plan.dial, plan.spice) if dialed else (None, None)
    defense = side.late_defense or plan.defense
    return v.PlanView(plan.leader, plan.weapon, defense, plan.kwisatz_haderach, dial, spice, plan.stake)


class LazyView:
    """`table_view`, with each part built when it is first read. It is good only until the game moves on."""

    def __init__(self, game: Game, seat: str) -> None:
        self._at = _Viewpoint(game, game.state.position, game.state.record, seat, [seat])


class _Part:
    """A descriptor, as `__getattr__` would first raise and catch an error."""

    def __init__(self, name: str) -> None:
        self._name, self._build = name, _PARTS[name]

    def __get__(self, view: LazyView, owner: type) -> Any:
        part = view.__dict__[self._name] = self._build(view._at)
        return part


class _Viewpoint(Struct):
    game: Game
    p: Position
    record: Record
    seat: str | None
    eyes: Collection[str]


_PARTS: dict[str, Callable[[_Viewpoint], Any]] = {
    "game": lambda at: str(at.game.id),
    "seat": lambda at: at.seat,
    "status": lambda at: at.record.status,
    "marks": lambda at: at.record.marks[:],
    "cursor": lambda at: at.record.cursor(at.seat),
    "link": lambda at: at.record.link_shown_to(at.seat),
    "commitment": lambda at: at.record.commitment,
    "secret": lambda at: at.record.secret if at.record.status == FINISHED else None,
    "rules": lambda at: _rules(at.p, at.record.options),
    "chairs": lambda at: [
        v.ChairView(n, chair.faction, chair.bot, chair.name) for n, chair in sorted(at.record.chairs.items())
    ],
    "draft": lambda at: at.record.draft,
    "turn": lambda at: at.p.turn,
    "phase": lambda at: at.p.phase,
    "storm": lambda at: at.p.storm,
    "storm_order": lambda at: at.p.storm_order,
    "shield_wall_destroyed": lambda at: at.p.shield_wall_destroyed,
    "places": lambda at: atlas(at.p).added,
    "spice": lambda at: _sorted(at.p.spice),
    "worm_targets": lambda at: _sorted(at.p.worm_targets),
    "piles": lambda at: {
        pile: v.PileView(len(cards), cards[0] if cards and pile in FACE_UP else None)
        for pile, cards in sorted(at.p.piles.items())
    },
    "factions": lambda at: _factions(at.p),
    "leaders": lambda at: {leader: _leader(leader, state, at.eyes) for leader, state in at.p.leaders.items()},
    "ambassadors": lambda at: _sorted(at.p.ambassadors),
    "terror": lambda at: _terror(at.p) if at.p.terror else None,
    "aftermath": lambda at: at.p.aftermath,
    "mobile_stronghold": lambda at: at.p.mobile_stronghold,
    "last_no_field": lambda at: at.p.last_no_field,
    "inflation": lambda at: at.p.inflation,
    "effects": lambda at: [_effect(key, until) for key, until in sorted(at.p.effects.items())],
    "promises": lambda at: [_as(v.PromiseView, promise) for promise in at.p.promises],
    "deals": lambda at: {id: _as(v.DealView, deal) for id, deal in sorted(at.p.deals.items())},
    "lot": lambda at: _lot(at.p, at.p.lot, at.eyes) if at.p.lot else None,
    "battle": lambda at: _battle(at.p, at.eyes) if at.p.battle else None,
    "winners": lambda at: at.p.victory.winners if at.p.victory else (),
    "won_by": lambda at: at.p.victory.by if at.p.victory else None,
    "ending": lambda at: ending(at.p, at.p.victory) if at.p.victory else None,
    "modules": lambda at: module_views(at.p, at.eyes, face_up=len(at.eyes) > 1),
    "trail": lambda at: [
        frame_view(frame) for frame in at.p.stack if not frame.witnesses() or _sees(at.eyes, frame.witnesses())
    ],
    "waiting_for": lambda at: at.record.waiting.factions,
    "in_window": lambda at: at.record.waiting.window,
    "me": lambda at: _own(at.p, FactionId(at.seat)) if at.seat in at.p.factions else None,
}


for _name in _PARTS:
    setattr(LazyView, _name, _Part(_name))


def _view(game: Game, seat: str | None, eyes: Collection[str]) -> v.SeatView:
    at = _Viewpoint(game, game.position, game.record, seat, eyes)
    return v.SeatView(**{name: part(at) for name, part in _PARTS.items()})


def _sees(eyes: Collection[str], privy: Collection[str | None]) -> bool:
    return any(seat in privy for seat in eyes)


def _as(shape: type[T], value: Struct) -> T:
    return cast("T", {field: getattr(value, field) for field in shape.__annotations__})


def _sorted(mapping: Mapping[Any, T]) -> dict[str, T]:
    """Even the order of keys could tell a story."""
    return dict(sorted(mapping.items()))


def _rules(p: Position, options: TableOptions) -> v.RulesView:
    return v.RulesView(
        **asdict(p.rules),
        decision_seconds=options.decision_seconds,
        window_seconds=options.window_clock,
        watchers=options.watchers,
        strongholds_needed=strongholds_needed(p, allied=False),
        strongholds_needed_allied=strongholds_needed(p, allied=True),
    )


def _window(p: Position, seat: FactionId, kind: WindowKind) -> v.WindowView:
    given = kind.given(p, seat)
    return v.WindowView(
        id=kind.id,
        name=kind.name,
        rule=kind.rule,
        group=kind.group,
        order=kind.order_of(p, seat),
        until=given.until if given else None,
        cards=kind.cards,
        default=kind.by_default(p, seat, concerned=True),
        routine=kind.routine,
        booked_in=kind.booked_in,
    )


def _effect(key: str, until: str) -> v.EffectView:
    effect, faction, detail = key.split("/", 2)
    return v.EffectView(effect, faction, detail, until)


def _factions(p: Position) -> dict[str, v.FactionView]:
    unnamed = [(leader.keeper, leader.dead) for leader in p.leaders.values() if leader.privy]
    open_hands, open_spice, tokens = hand_sizes_are_open(p), spice_is_open(p), sorted(p.tech_tokens.items())
    views: dict[str, v.FactionView] = {}
    for faction in p.seats:
        state = p.factions[faction]
        stacks: Group = {}
        for here in state.forces.values():
            stacks |= here
        views[faction] = v.FactionView(
            circle=state.circle,
            ally=state.ally,
            reserves=state.reserves,
            homes={home: at_home(state, home) for home in state.homes} if state.homes else {},
            tanks=state.tanks,
            forces=_sorted(stacks),
            advisors=_sorted(state.advisors) if state.advisors else {},
            cards=len(state.hand) if open_hands else None,
            spice=state.spice if open_spice else None,
            hand_limit=hand_limit(p, faction),
            strongholds_needed=strongholds_needed(p, state.ally is not None),
            waiting_spice=_sorted(state.waiting_spice) if state.waiting_spice else {},
            revealed_traitors=state.revealed_traitors[:],
            tech_tokens=[token for token, holder in tokens if holder == faction] if tokens else [],
            secret_captives=unnamed.count((faction, False)),
            secret_deaths=unnamed.count((faction, True)),
        )
    return views


def _leader(leader: str, state: LeaderState, eyes: Collection[str]) -> v.LeaderView:
    if state.privy and not _sees(eyes, state.privy):
        return v.LeaderView(state.keeper, False, state.fought_in, False, state.ghola, None)
    # A count of deaths can include an execution that was never named.
    deaths = state.deaths if LEADERS[leader].faction in eyes else None
    captive = state.captor is not None
    return v.LeaderView(state.captor or state.keeper, state.dead, state.fought_in, captive, state.ghola, deaths)


def _terror(p: Position) -> v.TerrorView:
    zones = list(p.terror.values())
    revealed = {token: zone for token, zone in sorted(p.terror.items()) if zone in (REMOVED, PENDING)}
    return v.TerrorView(sorted(zone for zone in zones if zone in atlas(p).places), zones.count(SUPPLY), revealed)


def _lot(p: Position, lot: Lot, eyes: Collection[str]) -> v.LotView:
    known = lot.source == CACHE or _sees(eyes, lot.seen_by) or len(eyes) > 1
    card = (lot.card or p.piles[ROW][0]) if known else None
    bid, bidder = (lot.high.amount, lot.high.faction) if lot.high else (0, None)
    claim = next(filter(None, (frame.public_fields().get("claim") for frame in p.stack)), None) if lot.seller else None
    bidding = (bid, bidder, lot.passed, sorted(lot.sealed))
    return v.LotView(lot.style, lot.source, lot.order, card, *bidding, lot.seller, claim)


def _battle(p: Position, eyes: Collection[str]) -> v.BattleView:
    fight = p.fight
    sides = [_side(p, side, eyes) for side in fight.sides]
    result = (fight.revealed, fight.outcome, fight.winner)
    return v.BattleView(fight.territory, sides, fight.wins_ties, *result, fight.declared, fight.locations)


def _side(p: Position, side: Side, eyes: Collection[str]) -> v.SideView:
    whole = p.fight.revealed or side.lead in eyes
    plan = side.plan if whole else side.plan_seen if side.exposed_to in eyes else None
    shown = plan_view(side, plan, dialed=whole or not hides_its_forces(p, side)) if plan else None
    privy = _sees(eyes, (side.lead, *side.foreseen_by))
    foreseen = {element: value if privy else None for element, value in answers_of(side)}
    element = side.foreseen[0] if side.foreseen else None
    told = (side.voice, element, foreseen.get(element or ""))
    return v.SideView(side.lead, side.troops, side.members, side.escort, *told, side.plan is not None, shown, foreseen)


def _own(p: Position, seat: FactionId) -> v.OwnView:
    state = p.factions[seat]
    ally = p.factions[state.ally] if state.ally else None
    return v.OwnView(
        faction=seat,
        spice=state.spice,
        hand=state.hand[:],
        traitors=state.traitors[:],
        pledge=state.pledge,
        ally_pledge=ally.pledge if ally else 0,
        withheld=state.withheld,
        ally_withholds=ally.withheld if ally else (),
        orders={
            kind: {"choice": order.choice, "until": order.until, "limit": order.limit}
            for kind, order in sorted(state.orders.items())
        },
        learned=[
            {"what": each.what, "about": each.about, "items": each.items, "turn": each.turn}
            for _, each in sorted(state.learned.items())
        ],
        offers=[_as(v.OfferView, offer) for offer in p.offers if seat in (offer.by, offer.to)],
        prediction=state.prediction,
        battle_losses=state.battle_losses,
        terror=_sorted(p.terror) if seat == MORITANI else {},
        no_field=p.no_field if seat == RICHESE else None,
        cache=sorted(p.piles[CACHE]) if seat == RICHESE else [],
    )
