"""The shape of a seat's view. Bots and clients need nothing but this, the prompt fields and the commands."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any, TypedDict

from msgspec import Meta, Struct

from kanly.domain.board.places import Place
from kanly.domain.components.forces import Forces
from kanly.domain.components.ids import CardId, FactionId, TerritoryId


class ChairView(Struct):
    """`name` is the salted hash under which the player's name is kept."""

    number: int
    faction: str | None
    bot: str | None
    name: str | None


class RulesView(Struct):
    advanced: bool
    decks: tuple[str, ...]
    tech_tokens: bool
    turn_limit: int
    strict_windows: bool
    modules: tuple[str, ...]
    house_rules: tuple[str, ...]
    decision_seconds: int | None
    window_seconds: int | None
    watchers: str
    strongholds_needed: int
    strongholds_needed_allied: int


class FactionView(Struct):
    """What everyone knows of a faction. `cards` is None outside Bidding (INFO-4) and `spice` always (INFO-5),
    unless the table plays with them open.
    """

    circle: int
    ally: str | None
    reserves: Forces
    homes: dict[str, Forces]  # where those reserves stand, if they stand anywhere
    tanks: Forces
    forces: dict[str, Forces]  # by location
    advisors: dict[str, bool]  # territories where they are advisors: locked or not
    cards: int | None
    spice: int | None
    hand_limit: int
    strongholds_needed: int  # with its ally, if it has one
    waiting_spice: dict[str, int]
    revealed_traitors: list[str]
    tech_tokens: list[str]
    # How many of its leaders were captured or executed without being named (INFO-8).
    secret_captives: int
    secret_deaths: int


class LeaderView(Struct):
    """A leader as this seat knows it. One that was captured in secret still shows at home."""

    holder: str | None
    dead: bool
    fought_in: str | None
    captive: bool
    ghola: bool
    deaths: int | None


class TerrorView(Struct):
    placed: list[str]
    in_supply: int
    revealed: dict[str, str]  # token: "removed" or "pending"


class PileView(Struct):
    size: int
    top: str | None


class LotView(Struct):
    """`claim` is what a seller says of its card, in its own words."""

    style: str
    source: str
    order: tuple[str, ...]
    card: str | None
    high_bid: int
    high_bidder: str | None
    passed: tuple[str, ...]
    sealed: list[FactionId]
    seller: str | None
    claim: str | None


class PlanView(Struct):
    """`dial` and `spice` are None when the plan was seen without them (NOFIELD-7)."""

    leader: str | None
    weapon: CardId | None
    defense: CardId | None
    kwisatz_haderach: bool
    dial: int | float | None
    spice: int | None
    stake: int  # spice for a bonus, apart from support


class SideView(Struct):
    lead: str
    troops: str
    members: tuple[str, ...]
    escort: str | None
    voice: tuple[bool, str] | None
    foreseen_element: str | None
    foreseen_value: str | None
    sealed: bool
    plan: PlanView | None
    foreseen: dict[str, str | None]  # every element that it has shown; a second comes only by a Nexus card


class BattleView(Struct):
    territory: str
    sides: list[SideView]
    wins_ties: str
    revealed: bool
    outcome: str | None
    winner: str | None
    declared: tuple[tuple[str, str], ...]  # each advantage that a lead may yet cancel, and who uses it
    locations: tuple[str, ...]  # if the storm leaves only these to fight in


class EndingView(Struct):
    """Why the game ended. `strongholds` gives who held each: nobody, one faction, or two partners."""

    by: str
    text: str
    strongholds: dict[TerritoryId, list[FactionId]]
    prediction: tuple[str, int] | None


class EffectView(Struct):
    effect: str
    faction: str
    detail: str
    until: str


class FrameView(Struct):
    """One step of the trail: an open frame, with its public fields."""

    kind: str
    stage: str
    text: str
    fields: dict[str, Any]


class WindowView(Struct):
    """A kind of response window, this seat's standing order for it, and the cards that fit it."""

    id: str
    name: str
    rule: str
    group: str
    order: str
    until: str | None
    cards: tuple[str, ...]
    default: str  # what the seat does, with no order, when the moment concerns it
    routine: bool  # it concerns only the seats that it is aimed at
    booked_in: tuple[str, ...]  # the phases for which it can be booked ahead


class PromptSummary(Struct):
    """A standing prompt (an any-time play) is not `blocking`."""

    id: str
    name: str
    text: str
    rule: str
    blocking: bool
    window: bool


class OrderView(TypedDict):
    choice: str
    until: str
    limit: int


class LearnedView(TypedDict):
    """Something that this seat was shown in private, as it was then."""

    what: str
    about: str
    items: tuple[str, ...]
    turn: int


class OfferView(TypedDict):
    kind: str
    by: str
    to: str
    item: str
    amount: int | None


class PromiseView(TypedDict):
    """A Truthtrance answer that binds `faction` this turn."""

    faction: str
    question: str
    subject: str
    answer: bool


class DealView(TypedDict):
    """`spice` is the bribe that `by` asks of `to`."""

    by: str
    to: str
    terms: str
    spice: int
    struck: bool
    cancel_asked_by: str | None


class OwnView(Struct):
    """What lies behind a seat's shield. The Tleilaxu's `traitors` are their Face Dancers."""

    faction: FactionId
    spice: int
    hand: list[CardId]
    traitors: list[str]
    pledge: int
    ally_pledge: int
    withheld: tuple[str, ...]
    ally_withholds: tuple[str, ...]
    orders: dict[str, OrderView]
    learned: list[LearnedView]
    offers: list[OfferView]
    prediction: tuple[str, int] | None
    battle_losses: int
    terror: dict[str, str]
    no_field: int | None
    cache: list[str]


class SeatView(Struct):
    """`seat` is None for a spectator. `cursor` counts the steps that exist for this seat, and `link` is its proof."""

    game: str
    seat: str | None
    status: str
    marks: list[str]
    cursor: int
    link: str
    commitment: str
    secret: str | None
    rules: RulesView
    chairs: list[ChairView]
    draft: tuple[int, ...]  # the chairs that have yet to pick a faction in turn (HOUSE-4)

    turn: int
    phase: str
    storm: int
    storm_order: tuple[str, ...]
    shield_wall_destroyed: bool
    places: tuple[Place, ...]  # those beyond the printed map
    spice: dict[str, int]
    worm_targets: dict[str, str]
    piles: dict[str, PileView]
    factions: dict[str, FactionView]
    leaders: dict[str, LeaderView]
    ambassadors: dict[str, str]  # token: its zone, or its stronghold
    terror: TerrorView | None
    aftermath: str | None
    mobile_stronghold: str | None
    last_no_field: int | None
    inflation: str | None
    effects: list[EffectView]
    promises: list[PromiseView]
    deals: dict[str, DealView]
    lot: LotView | None
    battle: BattleView | None
    winners: tuple[str, ...]
    won_by: str | None
    ending: EndingView | None
    modules: dict[str, dict[str, Any]]  # by module in play: the fields of its state that this seat may see

    trail: list[FrameView]
    waiting_for: tuple[str, ...]
    in_window: bool

    me: OwnView | None
    # Worked out by the rules when read, so never stored.
    prompts: list[PromptSummary] = []
    windows: list[WindowView] = []
    # Only with everything open: every seat's secrets, and the order of every pile.
    everyone: dict[str, OwnView] = {}
    pile_order: dict[str, list[str]] = {}


if TYPE_CHECKING:
    from kanly.projections.seat.event_types import SeenEvent as SeenEvent
else:
    # Open, so that a client of this version can read a newer server's events.
    _TEXT, _FLAG = {"type": "string"}, {"type": "boolean"}
    _COMMON = {"type": _TEXT, "rule": _TEXT, "text": _TEXT, "forgone": _FLAG, "minor": _FLAG}
    SeenEvent = Annotated[
        dict[str, Any], Meta(extra_json_schema={"properties": _COMMON, "required": ["type", "rule", "text"]})
    ]


class FeedEntry(Struct):
    """A step as one seat may see it. Each event has its visible fields, its `type`, and a sentence as `text`."""

    cursor: int
    link: str
    at: int
    turn: int
    phase: str
    events: list[SeenEvent]
