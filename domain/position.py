"""The position: everything on the table, secrets included. Only events change it, and a judge can rewind it."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING, TypeVar

from msgspec import Struct, field

from kanly.domain.components.forces import NO_FORCES, Forces, Group
from kanly.domain.engine import unions

if TYPE_CHECKING:
    from kanly.domain.engine.frames import Frame

F = TypeVar("F", bound="Frame")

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

# Zones of Ambassador and Terror tokens; a placed token's zone is its stronghold.
POOL, SUPPLY, USED, PENDING = "pool", "supply", "used", "pending"

# How long an effect, an offer or a standing order lasts.
GAME, TURN, PHASE, BATTLE, LOT = "game", "turn", "phase", "battle", "lot"


class Data(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Value(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Rules(Value, frozen=True):
    advanced: bool = False
    decks: tuple[str, ...] = ()
    tech_tokens: bool = False
    turn_limit: int = 10
    strict_windows: bool = False


class Order(Value, frozen=True):
    """A standing order: pass, ask or play for a kind of window; or, in an auction, bid up to `limit`."""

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
    circle: int
    reserves: Forces
    tanks: Forces = NO_FORCES
    forces: dict[str, Group] = {}  # by territory, then location; no entry is ever empty
    advisors: dict[str, bool] = {}  # territories where its forces are advisors: are they locked (ADV-10)?
    spice: int = 0
    waiting_spice: dict[str, int] = {}  # in front of the shield: "bribes", "extortion"
    pledge: int = 0
    hand: list[str] = []
    traitors: list[str] = []  # the Tleilaxu's are their Face Dancers
    revealed_traitors: list[str] = []
    ally: str | None = None
    withheld: tuple[str, ...] = ()
    barred: tuple[str, ...] = ()  # "advantage/subject", cancelled for this phase; only it knows the subject
    orders: dict[str, Order] = {}
    learned: dict[str, Learned] = {}
    revived: Revived = field(default_factory=Revived)
    leader_revival_opened: bool = False  # by DUKE-7, which outlasts the deaths that it counts
    battle_losses: int = 0
    prediction: tuple[str, int] | None = None


class LeaderState(Data):
    keeper: str | None  # whose pool it belongs to; Duke Vidal has none while set aside
    captor: str | None = None
    ghola: bool = False
    dead: bool = False
    deaths: int = 0
    fought_in: str | None = None
    privy: tuple[str, ...] = ()  # if not empty, only they know of its capture or execution (INFO-8)


class Offer(Value, frozen=True):
    """A private offer between two seats. It lapses when the phase ends."""

    kind: str
    by: str
    to: str
    item: str
    amount: int | None = None


class Promise(Value, frozen=True):
    """A Truthtrance answer that binds `faction` this turn (CARD-12)."""

    faction: str
    question: str
    subject: str
    answer: bool


class Deal(Value, frozen=True):
    by: str
    to: str
    terms: str
    spice: int = 0
    struck: bool = False
    cancel_asked_by: str | None = None


class Bid(Value, frozen=True):
    faction: str
    amount: int
    ally_pays: int = 0
    karama: str | None = None


class Lot(Data):
    """The card on sale. `source` is the row, the cache, or the seller's hand."""

    style: str
    source: str
    order: tuple[str, ...]
    card: str | None = None  # None: the top of the row
    seller: str | None = None
    seen_by: tuple[str, ...] = ()
    high: Bid | None = None
    last: str | None = None
    passed: tuple[str, ...] = ()
    sealed: dict[str, Bid] = {}


class Plan(Value, frozen=True):
    dial: int | float = 0
    leader: str | None = None
    weapon: str | None = None
    defense: str | None = None
    spice: int = 0
    ally_pays: int = 0
    kwisatz_haderach: bool = False


class Side(Data):
    """One side of a battle. `lead` plans and `troops` are dialed; an `escort` adds half its forces (OCC-5)."""

    lead: str
    troops: str
    members: tuple[str, ...]
    escort: str | None = None
    voice: tuple[bool, str] | None = None  # must it play, or not play, this kind of card?
    foreseen: tuple[str, str] | None = None  # an element of its plan, and the value it is held to
    foreseen_by: tuple[str, ...] = ()
    exposed_to: str | None = None  # SPK-2
    plan_seen: Plan | None = None  # as much of the plan as `exposed_to` was shown
    plan: Plan | None = None
    # Fixed when the plans are revealed, or chosen after it.
    fielded: Forces = NO_FORCES
    escorts: int = 0
    promised: tuple[Promise, ...] = ()  # spent by this plan, and binding on what is added to it
    late_defense: str | None = None
    weapon_use: str | None = None
    bonus: int = 0
    callers: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()  # played, and not yet kept or discarded
    kept: tuple[str, ...] = ()


class Fight(Data):
    """The battle being fought. The aggressor's side is the first."""

    territory: str
    sides: tuple[Side, Side]
    wins_ties: str
    revealed: bool = False
    outcome: str | None = None
    winner: str | None = None
    slain: tuple[str, ...] = ()

    def side_of(self, faction: str) -> Side:
        return self.sides[0] if faction in self.sides[0].members else self.sides[1]

    def against(self, side: Side) -> Side:
        return self.sides[1] if side is self.sides[0] else self.sides[0]

    def led_by(self, faction: str | None) -> Side | None:
        return next((side for side in self.sides if side.lead == faction), None)


class Victory(Value, frozen=True):
    winners: tuple[str, ...]
    by: str


class Position(Data):
    rules: Rules = Rules()
    seats: tuple[str, ...] = ()  # counter-clockwise
    factions: dict[str, FactionState] = {}
    leaders: dict[str, LeaderState] = {}
    turn: int = 0
    phase: str = "setup"

    storm: int = 0
    storm_order: tuple[str, ...] = ()
    storm_card: int | None = None
    dialers: tuple[str, ...] = ()
    shield_wall_destroyed: bool = False
    spice: dict[str, int] = {}
    worm_targets: dict[str, str] = {}  # the last territory of each spice pile

    piles: dict[str, list[str]] = {}
    ambassadors: dict[str, str] = {}
    terror: dict[str, str] = {}
    aftermath: str | None = None
    tech_tokens: dict[str, str] = {}
    mobile_stronghold: str | None = None
    no_field: int | None = None  # the value of the face-down token
    last_no_field: int | None = None
    inflation: str | None = None

    effects: dict[str, str] = {}  # "effect/faction/detail": until when. All are public.
    offers: list[Offer] = []
    promises: list[Promise] = []
    deals: dict[str, Deal] = {}
    deals_made: int = 0
    lot: Lot | None = None
    battle: Fight | None = None
    victory: Victory | None = None

    stack: list[unions.AnyFrame] = []
    frames_opened: int = 0
    draws: dict[str, int] = {}

    def has(self, effect: str, faction: str = "", detail: str = "") -> bool:
        return f"{effect}/{faction}/{detail}" in self.effects

    def expire(self, scope: str) -> None:
        if scope in self.effects.values():
            self.effects = {key: until for key, until in self.effects.items() if until != scope}
        for faction in self.factions.values():
            for order in faction.orders.values():
                if order.until == scope:
                    faction.orders = {kind: each for kind, each in faction.orders.items() if each.until != scope}
                    break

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
        return next(frame for frame in reversed(self.stack) if not frame.witnesses())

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

    def others(self, faction: str | None) -> list[str]:
        """Everyone else, in storm order."""
        return [other for other in self.storm_order if other != faction]
