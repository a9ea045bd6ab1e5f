"""Faction advantages, and the Karama that cancels one (KAR-1)."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Annotated

from kanly.domain.components.cards import KARAMA, WORTHLESS
from kanly.domain.components.ids import NO_FACTION, CardId, FactionId
from kanly.domain.components.names import name, token_name
from kanly.domain.engine.events import PUBLIC, Fact, only
from kanly.domain.engine.fields import NONE
from kanly.domain.engine.frames import Frame, Go, Next, Reserved, done, go, stage
from kanly.domain.engine.hooks import Moment, Notice, Question
from kanly.domain.engine.prompts import Ask
from kanly.domain.engine.secrecy import EVERYONE, Audience, Secret
from kanly.domain.engine.table import Table
from kanly.domain.position import Position, Rules, Side
from kanly.domain.rules.pieces.cards import distinct, free_cards, play_card, playable_as
from kanly.domain.rules.pieces.effects import EffectBegan
from kanly.domain.rules.windows import PASS, PLAYED, STOPPED, WINDOWS, Window, WindowKind

CANCELLED = "cancelled"
KARAMA_BARRED = "karama_barred"

# The advantage by which this faction may play a Worthless card as a Karama.
WORTHLESS_AS_KARAMA: Question[FactionId, Advantage] = Question()
# A Karama is about to be played; barring its player stops it.
KARAMA_TRIED: Moment[KaramaPlay] = Moment()
# This advantage was cancelled by this lead after it had taken effect, and before the plans were revealed.
CANCELLED_WITH_THE_PLAN: Notice[str, FactionId] = Notice()
# A Karama has cancelled this faction's use of this advantage.
CANCELLED_BY_KARAMA: Notice[str, FactionId] = Notice()
# The rule by which an earlier cancellation of this advantage still holds for this faction, whatever its own rule says.
STAYS_CANCELLED: Question[str, FactionId, str] = Question()
# Something else that could cancel this advantage, used by this faction, if no Karama does. From public facts.
SECOND_OBJECTION: Question[str, FactionId, Objection] = Question()
# It gives the frame that asks, which closes with CANCELLED or with nothing.
Objection = Callable[[Table], Frame | None]


@dataclass(frozen=True)
class Advantage(WindowKind):
    """A power that a Karama can cancel: for that one use, or `until` the end of something."""

    owner: FactionId = NO_FACTION
    karama_rule: str = "KAR-1"
    until: str | None = None
    # The ally has it unless the owner withholds it, and the owner is not asked each time (ALLY-3).
    lent: bool = False
    # A cancellation holds this phase for the one card or leader it was used on, which stays secret.
    secret_subject: bool = False
    # What its user is said to do, where "use it" would mislead or read badly.
    claim: str = ""
    # The opposing lead is about to be asked something anyway, and may cancel it there.
    with_the_plan: bool = False

    def declared_by(self, faction: FactionId) -> str:
        return f"{name(faction)} {self.claim or f'use {self.name}'}."

    def in_game(self, rules: Rules, seats: tuple[FactionId, ...]) -> bool:
        return self.owner in seats and super().in_game(rules, seats)

    def open_to(self, seat: FactionId) -> bool:
        return seat != self.owner

    def cancelled(self, p: Position, faction: FactionId | None = None, detail: str = "") -> bool:
        if p.effects and STAYS_CANCELLED.first(p, self.id, faction or self.owner):
            return True
        if self.secret_subject:
            return f"{self.id}/{detail}" in p.factions[faction or self.owner].barred
        return bool(p.effects) and p.has(f"cancelled_{self.id}", faction or self.owner, detail)

    def lent_to(self, p: Position, faction: FactionId) -> bool:
        owner = p.factions[self.owner]
        return owner.ally == faction and self.id not in owner.withheld

    def challenge(
        self, t: Table, faction: FactionId | None = None, detail: str = "", aimed_at: Collection[str] | None = None
    ) -> Frame | None:
        """Declare a use by `faction` (the owner, or its ally). The next stage sees CANCELLED if it was.

        It concerns those that it is `aimed_at`. Left out, those are its user's opponents in the battle, if any.
        """
        p, faction = t.p, faction or self.owner
        if rule := STAYS_CANCELLED.first(p, self.id, faction):
            t.emit(AdvantageStillCancelled(rule, self.id, faction))
            return StillCancelled(self.id)
        others = [seat for seat in p.storm_order if seat != faction and seat != self.owner]
        opposed = opposing_side(p, faction) if aimed_at is None else None
        second = SECOND_OBJECTION.first(p, self.id, faction)
        later = [opposed.lead] if opposed and not second and self._can_wait(p) else []
        t.emit(AdvantageDeclared(self.rule, self.id, faction, bool(later)))
        concerned = opposed.members if opposed else aimed_at or ()
        return KaramaWindow(self.id, faction, detail).offer(t, others, concerned, later) or (
            second(t) if second else None
        )

    def _can_wait(self, p: Position) -> bool:
        """A plan that is shown first cannot be made again (SPK-2), so nothing may change under it."""
        return self.with_the_plan and not p.rules.strict_windows and not any(side.exposed_to for side in p.fight.sides)

    def cancel(self, t: Table, faction: FactionId, by: FactionId, detail: str = "", rule: str = "") -> None:
        rule = rule or self.karama_rule
        t.emit(AdvantageCancelled(rule, self.id, faction, by))
        if rule == self.karama_rule:
            CANCELLED_BY_KARAMA.tell(t, self.id, faction)
        if self.secret_subject:
            t.emit(UseBarred(rule, self.id, faction, detail))
        elif self.until:
            t.emit(EffectBegan(rule, f"cancelled_{self.id}", self.until, faction, detail))


def opposing_side(p: Position, faction: FactionId) -> Side | None:
    """The side that the faction, or its ally, is fighting."""
    for side in p.battle.sides if p.battle else ():
        if faction in side.members or p.factions[faction].ally in side.members:
            return p.fight.against(side)
    return None


def advantage(
    id: str,
    name: str,
    owner: FactionId,
    rule: str,
    karama_rule: str,
    *,
    until: str | None = None,
    advanced: bool = False,
    lent: bool = False,
    secret_subject: bool = False,
    claim: str = "",
    with_the_plan: bool = False,
    module: str | None = None,
) -> Advantage:
    return Advantage(
        id,
        name,
        rule,
        cards=(KARAMA,),
        routine=not with_the_plan,
        automatic=True,
        group=KARAMA,
        module=module,
        advanced=advanced,
        owner=owner,
        karama_rule=karama_rule,
        until=until,
        lent=lent,
        secret_subject=secret_subject,
        claim=claim,
        with_the_plan=with_the_plan,
    )


def advantage_named(id: str) -> Advantage:
    found = WINDOWS[id]
    assert isinstance(found, Advantage)
    return found


class AdvantageDeclared(Fact, frozen=True):
    """A faction is about to use an advantage. A Karama may cancel it: now, or also `with_the_plan`."""

    seen = PUBLIC
    advantage: str
    faction: FactionId
    with_the_plan: bool = False

    def apply(self, p: Position) -> None:
        if self.with_the_plan:
            p.fight.declared += ((self.advantage, self.faction),)


class AdvantageCancelled(Fact, frozen=True):
    """A Karama, or another card, stopped that use of the advantage."""

    seen = PUBLIC
    advantage: str
    faction: FactionId
    by: FactionId

    def apply(self, p: Position) -> None:
        if p.battle:
            p.battle.declared = tuple(use for use in p.battle.declared if use != (self.advantage, self.faction))


class AdvantageStillCancelled(Fact, frozen=True):
    """The moment for an advantage came, and an earlier cancellation still held."""

    seen = PUBLIC
    advantage: str
    faction: FactionId


class StillCancelled(Frame):
    shown = "{advantage} is still cancelled"
    advantage: str

    @stage
    def close(self, t: Table) -> Next:
        return done(CANCELLED)


class UseBarred(Fact, frozen=True):
    """The faction may not use the advantage on this card or leader again this phase."""

    seen = only("faction")
    advantage: str
    faction: FactionId
    subject: str

    def apply(self, p: Position) -> None:
        p.factions[self.faction].barred += (f"{self.advantage}/{self.subject}",)


def karamas(p: Position, faction: FactionId, without: Sequence[str] = ()) -> list[CardId]:
    """The cards that the faction could play as a Karama now, real ones first."""
    if not p.factions[faction].hand:
        return []
    cards = playable_as(p, faction, KARAMA)
    if (
        (conversion := WORTHLESS_AS_KARAMA.first(p, faction))
        and conversion.id not in without
        and not conversion.cancelled(p)
    ):
        cards += [card for card in distinct(free_cards(p, faction)) if card in WORTHLESS]
    return [] if cards and p.has(KARAMA_BARRED, faction) else cards


def real_karamas(p: Position, faction: FactionId) -> list[CardId]:
    """Those that can pay for a special power, and cannot be cancelled."""
    return [card for card in karamas(p, faction) if card not in WORTHLESS]


class KaramaTried(Fact, frozen=True):
    """A faction showed a card to play as a Karama."""

    seen = PUBLIC
    faction: FactionId
    card: CardId
    use: str


class KaramaPlay(Frame):
    """Every Karama goes through here, whatever its use. Closes with PLAYED or STOPPED."""

    shown = "{faction} play {card} as a Karama"
    faction: FactionId
    card: CardId
    use: str
    rule: str

    def reserves(self, p: Position, faction: FactionId) -> Reserved | None:
        return Reserved(cards=(self.card,)) if faction == self.faction and self.stage != "stands" else None

    @stage
    def show(self, t: Table) -> Next:
        t.emit(KaramaTried(self.rule, self.faction, self.card, self.use))
        return None

    @stage
    def tried(self, t: Table) -> Next:
        return KARAMA_TRIED.run(t, self)

    @stage
    def spend(self, t: Table) -> Next:
        if t.p.has(KARAMA_BARRED, self.faction) or self.card not in t.p.factions[self.faction].hand:
            return done(STOPPED)
        play_card(t, self.rule, self.faction, self.card)
        conversion = WORTHLESS_AS_KARAMA.first(t.p, self.faction) if self.card in WORTHLESS else None
        occasion = t.p.parent_of(self)
        aimed_at = [occasion.faction] if isinstance(occasion, Cancelling) else []
        return (conversion and conversion.challenge(t, aimed_at=aimed_at)) or done(PLAYED)

    @stage
    def stands(self, t: Table) -> Next:
        if t.outcome != CANCELLED:
            return done(PLAYED)
        if conversion := WORTHLESS_AS_KARAMA.first(t.p, self.faction):
            occasion = t.p.parent_of(self)
            t.note(occasion, without=(*occasion.without, conversion.id))
        return done(STOPPED)


def _knows_the_subject(p: Position, window: KaramaWindow) -> Audience:
    return (window.faction,) if window.window_kind().secret_subject else EVERYONE


class KaramaWindow(Window):
    shown = "Response window: Karama against {advantage} ({faction})"
    advantage: str
    faction: FactionId
    detail: Annotated[str, Secret(_knows_the_subject)] = ""

    def window_kind(self) -> Advantage:
        return advantage_named(self.advantage)

    def question(self, p: Position) -> str:
        use, details = p.parent_of(self), ""
        if (caption := use.caption()) != use.shown:
            fields = {key: (token_name if key == "token" else name)(str(e)) for key, e in use.public_fields().items()}
            details = f" {caption.format_map(fields)}."
        return f"{self.window_kind().declared_by(self.faction)}{details} Cancel it with a Karama?"

    def choices(self, p: Position, seat: FactionId) -> Sequence[str]:
        return karamas(p, seat, self.without)

    def might_play(self, p: Position, seat: FactionId) -> bool:
        return super().might_play(p, seat) or WORTHLESS_AS_KARAMA.first(p, seat) is not None

    def play(self, p: Position, seat: FactionId, choice: str, ask: Ask) -> Frame | None:
        return KaramaPlay(seat, CardId(choice), "cancel", "KAR-1")

    def succeed(self, t: Table) -> Next:
        self.window_kind().cancel(t, self.faction, self.next_to_answer() or NO_FACTION, self.detail)
        return done(CANCELLED)

    def goes_by(self, p: Position) -> Go:
        return go("second_objection") if SECOND_OBJECTION.first(p, self.advantage, self.faction) else done()

    @stage
    def second_objection(self, t: Table) -> Next:
        second = SECOND_OBJECTION.first(t.p, self.advantage, self.faction)
        return second(t) if second else None

    @stage
    def settled(self, t: Table) -> Next:
        return done(t.outcome)


class KaramaWithThePlan(Frame):
    """A Karama that a lead plays in place of its answer. It is then asked again."""

    shown = "{by} would cancel {advantage} ({faction})"
    advantage: str
    faction: FactionId
    by: FactionId
    card: CardId

    @stage
    def play(self, t: Table) -> Next:
        return KaramaPlay(self.by, self.card, "cancel", "KAR-1")

    @stage
    def resolve(self, t: Table) -> Next:
        if t.outcome != STOPPED:
            advantage_named(self.advantage).cancel(t, self.faction, self.by)
            CANCELLED_WITH_THE_PLAN.tell(t, self.advantage, self.by)
        elif self.without:
            # One prompt can cancel several advantages, and each is an occasion of its own (KAR-7).
            asking = t.p.parent_of(self)
            t.note(asking, without=(*asking.without, *(f"{each}/{self.advantage}" for each in self.without)))
        return None


Cancelling = KaramaWindow | KaramaWithThePlan


def ask_karama(ask: Ask, p: Position, lead: FactionId, among: Callable[[str], bool]) -> Frame | None:
    """One more option of a lead's prompt: to cancel what the other side has declared, if no window asked it to."""
    if not p.fight.declared or not karamas(p, lead):
        return None

    def cards(id: str) -> list[CardId]:
        return karamas(p, lead, [each.removesuffix(f"/{id}") for each in p.stack[-1].without])

    users = {
        id: user
        for id, user in p.fight.declared
        if among(id)
        and cards(id)
        and opposing_side(p, user) is p.fight.side_of(lead)
        and ((order := WINDOWS[id].given(p, lead)) is None or order.choice == PASS)
    }
    if not users or not (
        id := ask.one_or_none("cancel", "First cancel with a Karama", "window", list(users), "KAR-1", suggest=NONE)
    ):
        return None
    return KaramaWithThePlan(id, users[id], lead, ask.one_of("karama", "Which card", "card", cards(id), rule="KAR-1"))
