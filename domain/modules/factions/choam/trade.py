"""CHOAM's income: charity, Inflation, cheap revival, card sales and its cut of battles (CHOAM-2 to CHOAM-9)."""

from __future__ import annotations

from collections.abc import Sequence

from kanly.domain.components.cards import WORTHLESS
from kanly.domain.components.factions import CHOAM
from kanly.domain.components.ids import CardId, FactionId
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.fields import Bar
from kanly.domain.engine.frames import Frame, Next, Reserved, done
from kanly.domain.engine.hooks import standing
from kanly.domain.engine.prompts import Ask, Prompt
from kanly.domain.engine.table import Table
from kanly.domain.modules.factions.choam.card_power import CardPower
from kanly.domain.position import BATTLE, GAME, PHASE, PHASES, TURN, Offer, Position, Side
from kanly.domain.rules.karama import advantage, real_karamas
from kanly.domain.rules.phases.battle.battle import AFTERMATH, PLAN_ADVANTAGES, Battle
from kanly.domain.rules.phases.battle.dial import takes_support
from kanly.domain.rules.phases.battle.plans import PLAN_TERMS, PlanTerms
from kanly.domain.rules.phases.battle.weapons import plan_of
from kanly.domain.rules.phases.charity import CHARITY_FACTOR, CHARITY_GIVEN, CHARITY_OPENS, Charity, charity_factor
from kanly.domain.rules.phases.mentat_pause import MENTAT_PAUSE, MentatPause
from kanly.domain.rules.phases.revival_terms import NO_LIMIT, REVIVAL_TERMS, Terms
from kanly.domain.rules.phases.turn import PHASE_CLOSES, Turn
from kanly.domain.rules.pieces.alliances import are_allies, with_ally
from kanly.domain.rules.pieces.cards import CardDealt, can_play, discard, distinct, free_cards, salable_cards
from kanly.domain.rules.pieces.effects import EffectBegan, OfferMade, close_offer, offers
from kanly.domain.rules.pieces.spice import BANK, pay, pledged_to
from kanly.domain.rules.powers import Income, Power
from kanly.domain.rules.special_karama import SpecialKarama, special_ready
from kanly.domain.rules.windows import Window, WindowKind
from kanly.domain.table.deals import NO_BRIBES

DIVIDEND = advantage("dividend", "their income at charity", CHOAM, "CHOAM-2", "E2K-1", until=TURN)
CHEAP_REVIVAL = advantage("cheap_revival", "their cheap, unlimited revival", CHOAM, "CHOAM-4", "E2K-2", until=TURN)
WAR_PROFITS = advantage("war_profits", "their share of battle spice", CHOAM, "CHOAM-8", "E2K-5", advanced=True)
FUNDING = advantage(
    "battle_funding",
    "CHOAM's spice in battle",
    CHOAM,
    "CHOAM-7",
    "E2K-10",
    until=BATTLE,
    with_the_plan=True,
    advanced=True,
)

DOUBLE, CANCEL = "double", "cancel"
INFLATION_PLACED, INFLATION_FLIPPED = "inflation_placed", "inflation_flipped"
SWAP = "card_swap"


@CHARITY_OPENS.of(CHOAM)
def dividend(t: Table, charity: Charity) -> Frame | None:
    return Income(DIVIDEND.id, 2 * len(t.p.seats) * charity_factor(t.p), "CHOAM-2")


@CHARITY_GIVEN.of(CHOAM)
def foot_the_bill(t: Table, faction: FactionId, amount: int) -> None:
    """The bank has paid; CHOAM makes good what it can, unseen, so that a shortfall does not show (CHOAM-3)."""
    if faction != CHOAM and not DIVIDEND.cancelled(t.p):
        pay(t, "CHOAM-2", CHOAM, BANK, min(amount, t.p.factions[CHOAM].spice), "charity", (CHOAM,))


class InflationSet(Fact, frozen=True):
    """The Inflation token shows `double` or `cancel`, or with None has left the game."""

    seen = PUBLIC
    side: str | None

    def apply(self, p: Position) -> None:
        p.inflation = self.side


class PlaceInflation(Power):
    shown = "CHOAM may place the Inflation token"
    announced = "The Inflation token would show {side}"
    advantage = advantage("inflation", "Inflation", CHOAM, "INFL-1", "E2K-4")
    side: str = ""

    def question(self, p: Position) -> str:
        return "Place the Inflation token? It doubles or cancels next turn's charity, and then flips."

    def declare(self, p: Position, ask: Ask) -> None:
        side = ask.one_of("side", "Which side up", "word", (DOUBLE, CANCEL))
        ask.commit().note(self, side=side)

    def take_effect(self, t: Table) -> Next:
        t.emit(EffectBegan("INFL-1", INFLATION_PLACED, GAME))
        t.emit(InflationSet("INFL-1", self.side))
        return None


@MENTAT_PAUSE.of(CHOAM)
def inflation(t: Table, pause: MentatPause) -> Frame | None:
    p = t.p
    if p.inflation is None:
        return None if p.has(INFLATION_PLACED) else PlaceInflation()
    if p.has(INFLATION_FLIPPED):
        t.emit(InflationSet("INFL-1", None))
    else:
        t.emit(EffectBegan("INFL-1", INFLATION_FLIPPED, GAME))
        t.emit(InflationSet("INFL-1", CANCEL if p.inflation == DOUBLE else DOUBLE))
    return None


@CHARITY_FACTOR.of(CHOAM)
def inflated(p: Position) -> int | None:
    return {DOUBLE: 2, CANCEL: 0}.get(p.inflation or "")


@NO_BRIBES.of(CHOAM)
def no_bribes_while_doubled(p: Position) -> Bar | None:
    return Bar("INFL-4", "Bribes are forbidden while Inflation shows Double.") if p.inflation == DOUBLE else None


@REVIVAL_TERMS.of(CHOAM)
def cheap_revival(p: Position, terms: Terms) -> None:
    if terms.faction == CHOAM and terms.may_use(p, CHEAP_REVIVAL):
        terms.limit, terms.price = NO_LIMIT, 1


class Sale(CardPower):
    shown = "CHOAM sell {card}"
    announced = "CHOAM would sell {card}"
    advantage = advantage("card_sale", "the sale of a card", CHOAM, "CHOAM-5", "E2K-3", until=PHASE)

    def take_effect(self, t: Table) -> Next:
        worthless = self.card in WORTHLESS
        discard(t, "CHOAM-5", CHOAM, self.card)
        pay(t, "CHOAM-5", BANK, CHOAM, 2 if worthless else 3, "worthless_card" if worthless else "surplus_card")
        return done()


class SaleWindow(Window):
    shown = "Response window: CHOAM's card sales"
    terms = WindowKind(
        "sell_cards", "CHOAM's card sales", "CHOAM-5", belongs_to=CHOAM, routine=True, booked_in=PHASES, automatic=True
    )
    once = False

    def question(self, p: Position) -> str:
        return "Sell a Worthless card for 2 spice, or a surplus copy for 3?"

    def choices(self, p: Position, seat: FactionId) -> Sequence[str]:
        hand = salable_cards(p, seat)
        salable = [card for card in distinct(hand) if card in WORTHLESS or hand.count(card) > 1]
        return [card for card in salable if not Sale.advantage.cancelled(p, detail=card)]

    def play(self, p: Position, seat: FactionId, choice: str, ask: Ask) -> Frame | None:
        return Sale(CardId(choice))


@PHASE_CLOSES.of(CHOAM)
def sell_cards(t: Table, turn: Turn) -> Frame | None:
    """By default CHOAM is asked once a turn, when it has seen what it bought."""
    return SaleWindow().offer(t, [CHOAM], [CHOAM] if t.p.phase == "bidding" else [])


class CardSwap(Power):
    shown = "CHOAM swap a card with their ally"
    advantage = advantage(SWAP, "a swap of cards with their ally", CHOAM, "CHOAM-6", "E2K-10", until=TURN)

    def take_effect(self, t: Table) -> Next:
        if _agreed(t.p):
            t.emit(EffectBegan("CHOAM-6", SWAP, TURN, CHOAM))
            for offer in _on_offer(t.p):
                close_offer(t, "CHOAM-6", offer, "taken")
                t.emit(CardDealt("CHOAM-6", CardId(offer.item), offer.by, offer.to))
        return None


def _on_offer(p: Position) -> list[Offer]:
    """An offer to a former ally counts for nothing."""
    return [offer for offer in offers(p, SWAP) if are_allies(p, offer.by, offer.to)]


def _agreed(p: Position) -> bool:
    made = _on_offer(p)
    if len(made) < 2 or CardSwap.advantage.cancelled(p):
        return False
    return all(can_play(p, each.by, CardId(each.item)) for each in made)


@standing(CHOAM, anyone=True)
def offer_swap(p: Position, seat: FactionId) -> Prompt | None:
    """Each ally puts up a card in private. If both have when the phase ends, the cards change hands."""
    ally = p.factions[seat].ally
    if ally is None or CHOAM not in with_ally(p, seat) or p.has(SWAP, CHOAM) or CardSwap.advantage.cancelled(p):
        return None
    made = _on_offer(p)
    cards = [] if any(offer.by == seat for offer in made) else distinct(free_cards(p, seat))

    def form(ask: Ask) -> None:
        if ask.action(*(["offer"] if cards else []), *(["call_off"] if made else [])) == "offer":
            card = ask.one_of("card", "The card you give", "card", cards)
            ask.commit().emit(OfferMade("CHOAM-6", SWAP, seat, ally, card))
            return
        t = ask.commit()
        for offer in made:
            close_offer(t, "CHOAM-6", offer, "withdrawn")

    text = "Swap a card with your ally at the end of this phase"
    return Prompt(seat, "offer_swap", text, "CHOAM-6", form, about=ally) if cards or made else None


@PHASE_CLOSES.of(CHOAM)
def card_swap(t: Table, turn: Turn) -> Frame | None:
    return CardSwap() if _agreed(t.p) else None


@PHASE_CLOSES.of(CHOAM)
def swap_agreed_meanwhile(t: Table, turn: Turn) -> Frame | None:
    return card_swap(t, turn)


@PHASE_CLOSES.of(CHOAM)
def sell_after_swap(t: Table, turn: Turn) -> Frame | None:
    """The card that CHOAM has just been given may be sold too."""
    return sell_cards(t, turn) if t.reacted == swap_agreed_meanwhile.__name__ and t.p.has(SWAP, CHOAM) else None


@PLAN_ADVANTAGES.of(CHOAM)
def battle_funding(t: Table, battle: Battle) -> Frame | None:
    ally = t.p.factions[CHOAM].ally
    return FUNDING.challenge(t) if takes_support(t.p) and t.p.fight.led_by(ally) else None


@PLAN_TERMS.of(CHOAM)
def pledged_for_battle(p: Position, side: Side, terms: PlanTerms) -> None:
    if are_allies(p, CHOAM, side.lead) and not FUNDING.cancelled(p):
        terms.pledged = pledged_to(p, side.lead)


@AFTERMATH.of(CHOAM)
def war_profits(t: Table, battle: Battle) -> Frame | None:
    sides = t.p.fight.sides
    if any(side.callers for side in sides):
        return None
    share = sum((plan_of(side).spice - plan_of(side).ally_pays) // 2 for side in sides if side.lead != CHOAM)
    return Income(WAR_PROFITS.id, share, "CHOAM-8") if share else None


class Liquidation(SpecialKarama):
    shown = "CHOAM's special Karama"
    owner, rule = CHOAM, "CHOAM-9"
    cards: tuple[CardId, ...]

    def reserves(self, p: Position, faction: FactionId) -> Reserved | None:
        return Reserved(cards=self.cards) if faction == CHOAM else None

    def take_effect(self, t: Table) -> Next:
        for card in self.cards:
            discard(t, self.rule, CHOAM, card)
        pay(t, self.rule, BANK, CHOAM, 3 * len(self.cards), "special_karama")
        return done()


@standing(CHOAM)
def liquidate(p: Position, seat: FactionId) -> Prompt | None:
    if not special_ready(p, seat):
        return None
    cards = free_cards(p, seat)
    cards.remove(real_karamas(p, seat)[0])

    def form(ask: Ask) -> Next:
        return Liquidation(ask.some_of("cards", "Cards to discard", "card", cards, 1))

    return (
        Prompt(seat, "liquidate", "Special Karama: discard cards for 3 spice each", "CHOAM-9", form) if cards else None
    )
