"""The position: everything on the table, secrets included. Only events change it, and a judge can rewind it.

Each field says who may see it (`engine.secrecy`). A module's state goes in `Position.modules`. The fields here that
belong to one faction stay because released steps hold whole positions.
"""

from __future__ import annotations

from collections.abc import Mapping
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Any, TypeVar, cast

from msgspec import Struct, field

from kanly.domain.components.factions import LEADERS, MORITANI, RICHESE
from kanly.domain.components.forces import NO_FORCES, Forces, Group
from kanly.domain.components.ids import CardId, FactionId, LeaderId, TerritoryId
from kanly.domain.engine import unions
from kanly.domain.engine.hooks import Poll
from kanly.domain.engine.secrecy import EVERYONE, Audience, EachItsOwn, Hidden, Public, Secret, SecretEach

if TYPE_CHECKING:
    from kanly.domain.engine.frames import Frame

F = TypeVar("F", bound="Frame")
T = TypeVar("T")

PHASES = (
    "storm",
    "spice_blow",
    "charity",
    "bidding",
    "revival",
    "shipment_movement",
    "battle",
    "collection",
    "mentat_pause",
)

# Piles of cards. The top card is the first.
DECK, DISCARD, ROW, CACHE, REMOVED = "deck", "discard", "row", "cache", "removed"
TRAITOR_DECK, TRAITORS_ASIDE = "traitor_deck", "traitors_aside"
SPICE_DECK, SPICE_A, SPICE_B, SPICE_ASIDE = "spice_deck", "spice_a", "spice_b", "spice_aside"
TREACHERY_PILES = (DECK, DISCARD, ROW, CACHE, REMOVED)
TRAITOR_PILES = (TRAITOR_DECK, TRAITORS_ASIDE)
SPICE_PILES = (SPICE_DECK, SPICE_A, SPICE_B, SPICE_ASIDE)
FACE_UP = (DISCARD, REMOVED, SPICE_A, SPICE_B, SPICE_ASIDE, TRAITORS_ASIDE)

# An effect on a pile: a card has left it in secret.
TAKEN_UNSEEN = "taken_unseen"

# Zones of Ambassador and Terror tokens; a placed token's zone is its stronghold.
POOL, SUPPLY, USED, PENDING = "pool", "supply", "used", "pending"

# How long an effect, an offer or a standing order lasts.
GAME, TURN, PHASE, BATTLE, LOT = "game", "turn", "phase", "battle", "lot"


# What everyone sees at this table, although it is usually behind a shield.
OPEN_TO_ALL: Poll[str] = Poll()
SPICE_HELD, HAND_SIZES = "spice", "hand_sizes"


def spice_is_open(p: Position) -> bool:
    return SPICE_HELD in OPEN_TO_ALL.all(p)


def hand_sizes_are_open(p: Position) -> bool:
    """INFO-4."""
    return p.phase == "bidding" or HAND_SIZES in OPEN_TO_ALL.all(p)


def _purse(p: Position, state: FactionState) -> Audience:
    return EVERYONE if spice_is_open(p) else _its_faction(p, state)


def _its_faction(p: Position, state: FactionState) -> Audience:
    return [faction for faction, each in p.factions.items() if each is state]


def _with_ally(p: Position, state: FactionState) -> Audience:
    return [*(_its_faction(p, state) or ()), state.ally]


def _in_on_it(p: Position, disc: LeaderState) -> Audience:
    return disc.privy or EVERYONE


def _own_faction(p: Position, disc: LeaderState) -> Audience:
    """A count of deaths can include an execution that was never named."""
    return [LEADERS[leader].faction for leader, each in p.leaders.items() if each is disc]


def _bidder(p: Position, bid: Bid) -> Audience:
    return (bid.faction,)


def _seen_the_lot(p: Position, lot: Lot) -> Audience:
    return EVERYONE if lot.source == CACHE else lot.seen_by


def _foreseen_by(p: Position, side: Side) -> Audience:
    return (side.lead, *side.foreseen_by)


def _exposed_to(p: Position, side: Side) -> Audience:
    return (side.lead, side.exposed_to)


def _until_revealed(p: Position, side: Side) -> Audience:
    return EVERYONE if p.fight.revealed else (side.lead,)


def _pile(p: Position, pile: str, cards: list[str]) -> Audience:
    """Everyone can count a pile, and remember what went into it or came out of it face up."""
    return EVERYONE if p.is_known(pile) else (RICHESE,) if pile == CACHE else ()


def _terror_token(p: Position, token: str, zone: str) -> Audience:
    return EVERYONE if zone in (REMOVED, PENDING) else (MORITANI,)


def _richese(p: Position, holder: Position) -> Audience:
    return (RICHESE,)


def _parties(p: Position, index: int, offer: Offer) -> Audience:
    return (offer.by, offer.to)


Own = Annotated[T, Secret(_its_faction)]
WithAlly = Annotated[T, Secret(_with_ally)]


class Data(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Value(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Rules(Value, frozen=True, cache_hash=True):
    advanced: bool = False
    decks: tuple[str, ...] = ()
    tech_tokens: bool = False
    turn_limit: int = 10
    strict_windows: bool = False
    modules: tuple[str, ...] = ()
    house_rules: tuple[str, ...] = ()


class Order(Value, frozen=True):
    """A standing order: pass, ask, ask_if_able or play for a kind of window; or, in an auction, bid up to `limit`."""

    choice: str
    until: str = GAME
    limit: int = 0


class Learned(Value, frozen=True):
    """Something a seat was shown in private, as it was then."""

    what: str
    about: str
    items: tuple[str, ...]
    turn: int


class Revived(Data):
    """What a faction has revived this turn. `elites` counts every means (REV-4); the rest, only ordinary revival."""

    elites: int = 0
    forces: int = 0
    free: int = 0
    leaders: int = 0
    extra: int = 0
    bill: int = 0


class FactionState(Data):
    circle: Public[int]
    reserves: Public[Forces]
    tanks: Public[Forces] = NO_FORCES
    forces: Public[dict[TerritoryId, Group]] = {}  # by territory, then location; no entry is ever empty
    advisors: Public[
        dict[TerritoryId, bool]
    ] = {}  # territories where its forces are advisors: are they locked (ADV-10)?
    spice: Annotated[int, Secret(_purse)] = 0
    waiting_spice: Public[dict[str, int]] = {}  # in front of the shield: "bribes", "extortion"
    pledge: WithAlly[int] = 0
    hand: Own[list[CardId]] = []
    traitors: Own[list[str]] = []  # the Tleilaxu's are their Face Dancers
    revealed_traitors: Public[list[str]] = []
    used_in_secret: Own[list[str]] = []  # traitors that were revealed, when nobody can say if they are still held
    ally: Public[FactionId | None] = None
    withheld: WithAlly[tuple[str, ...]] = ()
    barred: Own[tuple[str, ...]] = ()  # "advantage/subject", cancelled for this phase; only it knows the subject
    orders: Own[dict[str, Order]] = {}
    orders_aside: Own[dict[str, Order]] = {}  # its player's, while a bot has the seat
    when_concerned: Public[str] = "ask"  # what it does in a window that concerns it, with no order
    learned: Own[dict[str, Learned]] = {}
    revived: Public[Revived] = field(default_factory=Revived)
    leader_revival_opened: Own[bool] = False  # by DUKE-7, which outlasts the deaths that it counts
    battle_losses: Own[int] = 0
    prediction: Own[tuple[str, int] | None] = None
    homes: Public[tuple[TerritoryId, ...]] = ()  # the places where its reserves stand, if they stand anywhere
    at_second_home: Public[Forces] = NO_FORCES  # the part of `reserves` that is not at the first


class LeaderState(Data):
    keeper: Public[FactionId | None]  # whose pool it belongs to; Duke Vidal has none while set aside
    captor: Annotated[FactionId | None, Secret(_in_on_it)] = None
    ghola: Public[bool] = False
    dead: Annotated[bool, Secret(_in_on_it)] = False
    deaths: Annotated[int, Secret(_own_faction)] = 0
    fought_in: Public[TerritoryId | None] = None
    privy: Annotated[
        tuple[FactionId, ...], Secret(_in_on_it)
    ] = ()  # if not empty, only they know of its capture or execution (INFO-8)


class Offer(Value, frozen=True):
    """A private offer between two seats. It lapses when the phase ends."""

    kind: str
    by: FactionId
    to: FactionId
    item: str
    amount: int | None = None


class Promise(Value, frozen=True):
    """A Truthtrance answer that binds `faction` this turn (CARD-12)."""

    faction: FactionId
    question: str
    subject: str
    answer: bool


class Deal(Value, frozen=True):
    by: FactionId
    to: FactionId
    terms: str
    spice: int = 0
    struck: bool = False
    cancel_asked_by: FactionId | None = None
    offer: int = 0


class Bid(Value, frozen=True):
    faction: Public[FactionId]
    amount: Public[int]
    ally_pays: Annotated[int, Secret(_bidder)] = 0
    karama: Annotated[CardId | None, Secret(_bidder)] = None


class Lot(Data):
    """The card on sale. `source` is the row, the cache, or the seller's hand."""

    style: Public[str]
    source: Public[str]
    order: Public[tuple[FactionId, ...]]
    card: Annotated[CardId | None, Secret(_seen_the_lot)] = None  # None: the top of the row
    seller: Public[FactionId | None] = None
    seen_by: Public[tuple[FactionId, ...]] = ()
    high: Public[Bid | None] = None
    last: Public[FactionId | None] = None
    passed: Public[tuple[FactionId, ...]] = ()
    sealed: EachItsOwn[dict[FactionId, Bid]] = {}


class Plan(Value, frozen=True):
    dial: int | float = 0
    leader: str | None = None
    weapon: CardId | None = None
    defense: CardId | None = None
    spice: int = 0
    ally_pays: int = 0
    kwisatz_haderach: bool = False
    stake: int = 0  # spice that is no support, where a module lets the plan commit some
    as_special: bool = False  # the card in the weapon's slot could be Worthless in some games, and is not here

    @property
    def disc(self) -> LeaderId | None:
        """Its leader, unless that is a Cheap Hero."""
        return LEADERS[self.leader].id if self.leader in LEADERS else None


class Side(Data):
    """One side of a battle. `lead` plans and `troops` are dialed; an `escort` adds half its forces (OCC-5)."""

    lead: Public[FactionId]
    troops: Public[FactionId]
    members: Public[tuple[FactionId, ...]]
    escort: Public[FactionId | None] = None
    voice: Public[tuple[bool, str] | None] = None  # must it play, or not play, this kind of card?
    foreseen: Annotated[tuple[str, str] | None, Secret(_foreseen_by)] = (
        None  # an element of its plan, and the value it is held to
    )
    foreseen_too: Annotated[tuple[str, str] | None, Secret(_foreseen_by)] = None  # a second element
    foreseen_by: Public[tuple[FactionId, ...]] = ()
    exposed_to: Public[FactionId | None] = None  # SPK-2
    plan_seen: Annotated[Plan | None, Secret(_exposed_to)] = None  # as much of the plan as `exposed_to` was shown
    plan: Annotated[Plan | None, Secret(_until_revealed)] = None
    # Fixed when the plans are revealed, or chosen after it.
    fielded: Public[Forces] = NO_FORCES
    escorts: Public[int] = 0
    promised: Public[tuple[Promise, ...]] = ()  # spent by this plan, and binding on what is added to it
    late_defense: Public[CardId | None] = None
    weapon_use: Public[str | None] = None
    bonus: Public[int] = 0
    callers: Public[tuple[FactionId, ...]] = ()
    cards: Public[tuple[CardId, ...]] = ()  # played, and not yet kept or discarded
    kept: Public[tuple[CardId, ...]] = ()
    lapsed: Public[tuple[tuple[str, str], ...]] = ()  # the Voice or promises that the plan could not keep


class Fight(Data):
    """The battle being fought. The aggressor's side is the first."""

    territory: Public[TerritoryId]
    sides: Public[tuple[Side, Side]]
    wins_ties: Public[FactionId]
    revealed: Public[bool] = False
    outcome: Public[str | None] = None
    winner: Public[FactionId | None] = None
    slain: Public[tuple[FactionId, ...]] = ()
    declared: Public[tuple[tuple[str, FactionId], ...]] = ()  # what a lead may yet cancel, and who uses it
    locations: Public[tuple[str, ...]] = ()  # if the storm leaves only these to fight in (BAT-3)

    def side_of(self, faction: FactionId) -> Side:
        return self.sides[0] if faction in self.sides[0].members else self.sides[1]

    def against(self, side: Side) -> Side:
        return self.sides[1] if side is self.sides[0] else self.sides[0]

    def led_by(self, faction: FactionId | None) -> Side | None:
        return next((side for side in self.sides if side.lead == faction), None)


class Victory(Value, frozen=True):
    winners: tuple[FactionId, ...]
    by: str


def _lapse(orders: dict[str, Order], scope: str) -> None:
    for kind in tuple(orders):
        if orders[kind].until == scope:
            del orders[kind]


class Position(Data):
    rules: Public[Rules] = Rules()
    seats: Public[tuple[FactionId, ...]] = ()  # counter-clockwise
    factions: Public[dict[FactionId, FactionState]] = {}
    leaders: Public[dict[LeaderId, LeaderState]] = {}
    turn: Public[int] = 0
    phase: Public[str] = "setup"

    storm: Public[int] = 0
    storm_order: Public[tuple[FactionId, ...]] = ()
    storm_card: Hidden[int | None] = None
    dialers: Public[tuple[FactionId, ...]] = ()
    shield_wall_destroyed: Public[bool] = False
    spice: Public[dict[str, int]] = {}
    worm_targets: Public[dict[str, TerritoryId]] = {}  # the last territory of each spice pile

    piles: Annotated[dict[str, list[str]], SecretEach(_pile)] = {}
    ambassadors: Public[dict[str, str]] = {}
    terror: Annotated[dict[str, str], SecretEach(_terror_token)] = {}
    aftermath: Public[TerritoryId | None] = None
    tech_tokens: Public[dict[str, FactionId]] = {}
    mobile_stronghold: Public[str | None] = None
    no_field: Annotated[int | None, Secret(_richese)] = None  # the value of the face-down token
    last_no_field: Public[int | None] = None
    inflation: Public[str | None] = None

    effects: Public[dict[str, str]] = {}  # "effect/faction/detail": until when. All are public.
    offers: Annotated[list[Offer], SecretEach(_parties)] = []
    promises: Public[list[Promise]] = []
    deals: Public[dict[str, Deal]] = {}
    deals_made: Public[int] = 0
    lot: Public[Lot | None] = None
    battle: Public[Fight | None] = None
    victory: Public[Victory | None] = None

    stack: Hidden[list[unions.AnyFrame]] = []  # each frame says what of it is public
    frames_opened: Hidden[int] = 0
    draws: Hidden[dict[str, int]] = {}
    modules: Public[dict[str, unions.AnyState]] = {}

    def has(self, effect: str, faction: str = "", detail: str = "") -> bool:
        return f"{effect}/{faction}/{detail}" in self.effects if self.effects else False

    def holder(self, name: str) -> FactionState | None:
        """The faction of this name, where the name may as well be a pile's, a place's or the bank's."""
        factions: Mapping[Any, FactionState] = self.factions
        return factions.get(name)

    def cards_in(self, pile: str) -> list[CardId]:
        """A pile of treachery cards itself, and no copy."""
        return cast("list[CardId]", self.piles[pile])

    def is_known(self, pile: str) -> bool:
        """Could anyone say which cards are in it?"""
        return (pile in FACE_UP or pile == CACHE) and not self.has(TAKEN_UNSEEN, detail=pile)

    def expire(self, scope: str) -> None:
        if scope in self.effects.values():
            self.effects = {key: until for key, until in self.effects.items() if until != scope}
        for faction in self.factions.values():
            if faction.orders:
                _lapse(faction.orders, scope)
            if faction.orders_aside:
                _lapse(faction.orders_aside, scope)

    def enclosing(self, kind: type[F]) -> F | None:
        """The innermost open frame of this kind."""
        for frame in reversed(self.stack):
            if isinstance(frame, kind):
                return frame
        return None

    def frame(self, kind: type[F]) -> F:
        frame = self.enclosing(kind)
        assert frame is not None, f"no {kind.__name__} frame is open"
        return frame

    def parent_of(self, frame: Frame) -> Frame:
        return next(parent for parent, child in pairwise(self.stack) if child is frame)

    @property
    def public_frame(self) -> Frame:
        """The innermost frame that everyone knows to be open."""
        depth = -1
        while self.stack[depth].witnesses():
            depth -= 1
        return self.stack[depth]

    @property
    def fight(self) -> Fight:
        assert self.battle is not None, "no battle is being fought"
        return self.battle

    @property
    def on_sale(self) -> Lot:
        assert self.lot is not None, "no card is on sale"
        return self.lot

    @property
    def lot_label(self) -> str:
        """Tells the card on sale from the game's other lots, by public facts alone."""
        return f"{self.turn}-{self.on_sale.source}-{len(self.piles[ROW])}"

    def others(self, faction: FactionId | None) -> list[FactionId]:
        """Everyone else, in storm order."""
        return [other for other in self.storm_order if other != faction]
