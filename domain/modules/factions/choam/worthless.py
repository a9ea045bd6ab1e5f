"""What CHOAM does with Worthless cards (WORTH-1 to WORTH-6)."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Protocol

from kanly.domain.board.places import territory_of
from kanly.domain.components.factions import CHOAM
from kanly.domain.components.forces import Forces, together
from kanly.domain.components.ids import CardId, FactionId
from kanly.domain.components.names import name
from kanly.domain.engine.fields import Bar
from kanly.domain.engine.frames import Frame, Next, done, stage
from kanly.domain.engine.hooks import Question, standing
from kanly.domain.engine.prompts import Ask, Prompt
from kanly.domain.engine.table import Table
from kanly.domain.modules.factions.choam.card_power import CardPower
from kanly.domain.position import PHASE, Position, Rules
from kanly.domain.rules.karama import KARAMA_BARRED, KARAMA_TRIED, KaramaPlay, advantage
from kanly.domain.rules.phases.mentat_pause import MENTAT_PAUSE, MentatPause
from kanly.domain.rules.phases.movement import MOVE_BARS, MOVE_DECLARED, RANGE, Moving, Range
from kanly.domain.rules.phases.revival import REVIVAL_DECLARED, Reviving, open_revival
from kanly.domain.rules.phases.revival_terms import REVIVAL_TERMS, Terms
from kanly.domain.rules.phases.shipment_movement import own_turn
from kanly.domain.rules.phases.storm import STORM_STRIKES, Storm
from kanly.domain.rules.pieces.cards import can_play, distinct, free_cards, play_card
from kanly.domain.rules.pieces.effects import EffectBegan
from kanly.domain.rules.pieces.forces import UNCOVER, withdraw
from kanly.domain.rules.pieces.territories import forces_at, occupies, on_board
from kanly.domain.rules.windows import PASS, Window, WindowKind

BALISET, JUBBA_CLOAK, KULL_WAHAD = CardId("baliset"), CardId("jubba_cloak"), CardId("kull_wahad")
KULON, LA_LA_LA, GAMONT = CardId("kulon"), CardId("la_la_la"), CardId("trip_to_gamont")
RULES = {
    BALISET: "WORTH-1",
    JUBBA_CLOAK: "WORTH-2",
    KULL_WAHAD: "WORTH-3",
    KULON: "WORTH-4",
    LA_LA_LA: "WORTH-5",
    GAMONT: "WORTH-6",
}


class Substitute(Protocol):
    """Something that lets CHOAM discard any card for the effect of any Worthless one, beyond a Karama's reach."""

    label: str

    def held(self, p: Position) -> bool: ...

    def spend(self, t: Table, card: CardId) -> None: ...


# One that CHOAM might have now, as far as the whole table knows.
SUBSTITUTE: Question[Substitute] = Question()
KEPT_OUT = Bar("WORTH-1", "CHOAM's Baliset keeps you out this phase.")


class WorthlessPlay(CardPower):
    """Most of these cards just put an effect of their own name in force, on `faction` in `place`."""

    shown = "CHOAM play {card}"
    advantage = advantage("worthless_cards", "a Worthless card's effect", CHOAM, "WORTH-1", "E2K-3", until=PHASE)
    faction: FactionId
    place: str = ""
    elite: bool = False

    def caption(self) -> str:
        target = " against {faction}" * (self.faction != CHOAM) + " in {place}" * bool(self.place)
        return "CHOAM would play {card}" + target

    def aimed_at(self, p: Position) -> Collection[str]:
        return [self.faction]

    def take_effect(self, t: Table) -> Next:
        play_card(t, RULES[self.card], CHOAM, self.card)
        self.act(t)
        return done()

    def act(self, t: Table) -> None:
        rule = RULES[self.card]
        if self.card == GAMONT:
            self._send_home(t)
            return
        effect = KARAMA_BARRED if self.card == KULL_WAHAD else self.card
        t.emit(EffectBegan(rule, effect, PHASE, self.faction, self.place))
        if self.card == JUBBA_CLOAK:
            storm = t.p.frame(Storm)
            t.note(storm, spared=(*storm.spared, (CHOAM, self.place)))

    def _send_home(self, t: Table) -> None:
        if forces_at(t.p, self.faction, self.place).no_field:
            UNCOVER.tell(t)
        one = (Forces(elite=1) if self.elite else Forces(1)).at_most(forces_at(t.p, self.faction, self.place))
        withdraw(t, RULES[GAMONT], self.faction, {self.place: one}, GAMONT)


def _playable(p: Position, card: CardId) -> bool:
    return can_play(p, CHOAM, card) and not WorthlessPlay.advantage.cancelled(p, detail=card)


def _substitute(p: Position) -> Substitute | None:
    found = SUBSTITUTE.first(p)
    return found if found and found.held(p) and free_cards(p, CHOAM) else None


def _paid_for(ask: Ask, p: Position, play: WorthlessPlay) -> Frame | None:
    """The play, if it is made with the card itself. With a substitute it takes effect at once."""
    if substitute := _substitute(p):
        ways = (False, True) if _playable(p, play.card) else (True,)
        if ask.yes("substitute", substitute.label, ways, optional=True):
            card = ask.one_of("discard", "The card to discard", "card", distinct(free_cards(p, CHOAM)))
            substitute.spend(ask.commit(), card)
            play.act(ask.commit())
            return None
    return play


class EffectKind(WindowKind):
    """With a substitute, the effect can be had in a game without the card."""

    def in_game(self, rules: Rules, seats: tuple[FactionId, ...]) -> bool:
        return super().in_game(rules, seats) or (CHOAM in seats and bool(SUBSTITUTE.in_play(Position(rules, seats))))


def _kind(card: CardId, automatic: bool, deck: str | None = None) -> WindowKind:
    return EffectKind(card, name(card), RULES[card], (card,), belongs_to=CHOAM, automatic=automatic, module=deck)


class WorthlessWindow(Window):
    """It opens whether or not CHOAM holds the card."""

    def choices(self, p: Position, seat: FactionId) -> Sequence[str]:
        return [card for card in self.terms.cards if _playable(p, card) or _substitute(p)]

    def might_play(self, p: Position, seat: FactionId) -> bool:
        return super().might_play(p, seat) or SUBSTITUTE.first(p) is not None

    def _prompt(self, p: Position, seat: FactionId) -> Prompt:
        prompt = super()._prompt(p, seat)
        if prompt.order and not _playable(p, CardId(self.terms.id)):
            prompt.order = {"action": PASS}  # No standing order spends a substitute.
        return prompt

    @stage
    def played(self, t: Table) -> Next:
        """A cancelled card may not be tried again, so CHOAM is not asked twice."""
        return done()


class BalisetWindow(WorthlessWindow):
    shown = "Response window: {faction} would move {count} to {to}"
    terms = _kind(BALISET, automatic=True)
    faction: FactionId
    count: int
    to: str

    def question(self, p: Position) -> str:
        return f"{name(self.faction)} would move {self.count} to {name(self.to)}. Keep them out with the Baliset?"

    def play(self, p: Position, seat: FactionId, choice: str, ask: Ask) -> Frame | None:
        return _paid_for(ask, p, WorthlessPlay(CardId(choice), self.faction, territory_of(self.to)))


@MOVE_DECLARED.of(CHOAM)
def baliset(t: Table, move: Moving) -> Frame | None:
    p = t.p
    if p.phase != "shipment_movement" or move.faction == CHOAM or not move.leaves_territory():
        return None
    if not occupies(p, CHOAM, territory_of(move.to)):
        return None
    return BalisetWindow(move.faction, together(move.group).total, move.to).offer(t, [CHOAM])


@MOVE_BARS.of(CHOAM)
def kept_out(p: Position, move: Moving) -> dict[str, Bar] | None:
    return {each: KEPT_OUT for each in p.factions[CHOAM].forces if p.has(BALISET, move.faction, each)}


class JubbaCloakWindow(WorthlessWindow):
    shown = "Response window: Jubba Cloak"
    terms = _kind(JUBBA_CLOAK, automatic=False)

    def choices(self, p: Position, seat: FactionId) -> Sequence[str]:
        return super().choices(p, seat) if p.frame(Storm).caught(p, CHOAM) else []

    def play(self, p: Position, seat: FactionId, choice: str, ask: Ask) -> Frame | None:
        caught = sorted({territory_of(location) for location in p.frame(Storm).caught(p, CHOAM)})
        territory = ask.one_of("territory", "Where your forces survive", "territory", caught)
        return _paid_for(ask, p, WorthlessPlay(CardId(choice), CHOAM, territory))


@STORM_STRIKES.of(CHOAM)
def jubba_cloak(t: Table, storm: Storm) -> Frame | None:
    return JubbaCloakWindow().offer(t, [CHOAM]) if storm.caught(t.p, CHOAM) else None


class KullWahadWindow(WorthlessWindow):
    shown = "Response window: Kull Wahad against {faction}"
    terms = _kind(KULL_WAHAD, automatic=True, deck="ixians_tleilaxu")
    faction: FactionId

    def question(self, p: Position) -> str:
        return f"{name(self.faction)} are playing a Karama. Bar it with Kull Wahad?"

    def play(self, p: Position, seat: FactionId, choice: str, ask: Ask) -> Frame | None:
        return _paid_for(ask, p, WorthlessPlay(CardId(choice), self.faction))


@KARAMA_TRIED.of(CHOAM)
def kull_wahad(t: Table, play: KaramaPlay) -> Frame | None:
    possible = KullWahadWindow.terms.module in t.p.rules.decks or SUBSTITUTE.first(t.p)
    return KullWahadWindow(play.faction).offer(t, [CHOAM]) if possible and play.faction != CHOAM else None


class LaLaLaWindow(WorthlessWindow):
    shown = "Response window: {faction} would revive free"
    terms = _kind(LA_LA_LA, automatic=True)
    faction: FactionId

    def question(self, p: Position) -> str:
        return f"{name(self.faction)} are about to revive free. Deny it with La, La, La?"

    def play(self, p: Position, seat: FactionId, choice: str, ask: Ask) -> Frame | None:
        return _paid_for(ask, p, WorthlessPlay(CardId(choice), self.faction))


@REVIVAL_DECLARED.of(CHOAM)
def la_la_la(t: Table, reviving: Reviving) -> Frame | None:
    """By default CHOAM is asked at the first free revival, and can then deny any of the others too."""
    p = t.p
    fits = reviving.faction != CHOAM and reviving.takes_free(p)
    first = not any(p.factions[other].revived.free for other in p.others(CHOAM))
    return LaLaLaWindow(reviving.faction).offer(t, [CHOAM], [CHOAM] * first) if fits else None


@REVIVAL_TERMS.of(CHOAM)
def no_free_revival(p: Position, terms: Terms) -> None:
    if p.has(LA_LA_LA, terms.faction):
        terms.free = 0


def _on_the_board(p: Position) -> list[FactionId]:
    return [other for other in p.others(CHOAM) if on_board(p, other)]


class GamontWindow(WorthlessWindow):
    shown = "Response window: Trip to Gamont"
    terms = _kind(GAMONT, automatic=False)

    def choices(self, p: Position, seat: FactionId) -> Sequence[str]:
        return super().choices(p, seat) if _on_the_board(p) else []

    def play(self, p: Position, seat: FactionId, choice: str, ask: Ask) -> Frame | None:
        faction = ask.one_of("faction", "Whose force", "faction", _on_the_board(p))
        places = sorted(location for each in on_board(p, faction) for location in p.factions[faction].forces[each])
        place = ask.one_of("location", "From where", "location", places)
        there = forces_at(p, faction, place)
        kinds = [elite for elite, count in ((False, there.total - there.elite), (True, there.elite)) if count]
        elite = ask.yes("elite", "An elite force", kinds, optional=True)
        return _paid_for(ask, p, WorthlessPlay(CardId(choice), faction, place, elite))


@MENTAT_PAUSE.of(CHOAM)
def trip_to_gamont(t: Table, pause: MentatPause) -> Frame | None:
    return GamontWindow().offer(t, [CHOAM])


@RANGE.of(CHOAM)
def kulon(p: Position, move: Moving, terms: Range) -> None:
    if p.has(KULON, move.faction):
        terms.plain += 1


@standing(CHOAM)
def play_worthless(p: Position, seat: FactionId) -> Prompt | None:
    """The three that need not wait for something to answer."""
    held = on_board(p, seat) if p.phase == "shipment_movement" else []
    fits = {BALISET: held, KULON: own_turn(p, seat), LA_LA_LA: open_revival(p)}
    cards = [card for card, now in fits.items() if now and (_playable(p, card) or _substitute(p))]

    def form(ask: Ask) -> Next:
        card = ask.one_of("card", "Which card", "card", cards)
        faction = seat if card == KULON else ask.one_of("faction", "Against whom", "faction", p.others(seat))
        territory = ask.one_of("territory", "Where", "territory", held) if card == BALISET else ""
        return _paid_for(ask, p, WorthlessPlay(card, faction, territory))

    return Prompt(seat, "play_worthless", "Play a Worthless card for its effect", "WORTH-1", form) if cards else None
