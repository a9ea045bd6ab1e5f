"""Moritani's setup, and what it does after a lost battle (MOR-1, MOR-3, ASSN-1 to ASSN-5, EMK-2)."""

from __future__ import annotations

from kanly.domain.board.places import territory_of
from kanly.domain.components.factions import LEADERS, MORITANI
from kanly.domain.components.forces import Forces
from kanly.domain.components.ids import NO_CARD, NO_FACTION, CardId, FactionId
from kanly.domain.components.names import name
from kanly.domain.engine.frames import Frame, Next, decision
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.position import GAME, TRAITORS_ASIDE, TURN, Position
from kanly.domain.rules.karama import advantage
from kanly.domain.rules.phases.battle.battle import (
    CARDS_AT_STAKE,
    Battle,
    beaten_side,
    keepable,
    settle_cards,
    winning_side,
)
from kanly.domain.rules.phases.battle.verdict import TOTALS
from kanly.domain.rules.phases.battle.weapons import plan_of
from kanly.domain.rules.phases.mentat_pause import MENTAT_PAUSE, MentatPause
from kanly.domain.rules.phases.setup import DEPLOYMENT, Setup
from kanly.domain.rules.pieces.cards import TraitorRevealed, TraitorSetAside, draw_traitors
from kanly.domain.rules.pieces.effects import EffectBegan
from kanly.domain.rules.pieces.forces import place
from kanly.domain.rules.pieces.leaders import kill_leader
from kanly.domain.rules.pieces.spice import BANK, pay
from kanly.domain.rules.pieces.territories import atlas, present
from kanly.domain.rules.powers import Power, decline
from kanly.domain.rules.special_karama import SpecialKarama, SpecialKaramaWindow, special_window

# Effects: this faction has had a leader assassinated; this card was used for it; the advantage is gone.
TARGETED, CARD_SPENT, FORFEITED = "assassination_used", "assassination_card", "assassination_forfeited"


class MoritaniStart(Frame):
    shown = "Moritani place their forces"

    @decision
    def choose(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            empty = [location for location in atlas(p).open_to_all if not present(p, territory_of(location))]
            to = ask.one_of("to", "Where", "location", empty)
            place(ask.commit(), "MOR-1", MORITANI, Forces(6), to, "setup")
            return None

        return Prompt(MORITANI, "place_start", "Place your six forces in an empty territory.", "MOR-1", form)


@DEPLOYMENT.of(MORITANI)
def moritani_start(t: Table, setup: Setup) -> Frame | None:
    return MoritaniStart()


class Assassinate(Frame):
    shown = "Moritani may assassinate a leader of {opponent}"
    opponent: FactionId

    @decision
    def choose(self, p: Position) -> Waiting:
        faced = plan_of(p.fight.side_of(self.opponent)).leader
        traitors = p.factions[MORITANI].traitors
        targets = [
            disc.id
            for card in traitors
            if (disc := LEADERS.get(card)) and disc.faction == self.opponent and card != faced
        ]

        def form(ask: Ask) -> Next:
            if (target := ask.one_or_none("leader", "Your traitor card", "leader", targets)) is None:
                return decline(ask, MORITANI, "assassinate")
            t = ask.commit()
            t.emit(TraitorRevealed("ASSN-1", MORITANI, target, "assassination"))
            t.emit(EffectBegan("ASSN-3", TARGETED, GAME, self.opponent))
            t.emit(EffectBegan("ASSN-4", CARD_SPENT, TURN, MORITANI, target))
            bounty = 0 if p.leaders[target].dead else LEADERS[target].strength
            kill_leader(t, "ASSN-2", target, "assassination")
            pay(t, "ASSN-2", BANK, MORITANI, bounty, "assassination")
            return None

        return Prompt(MORITANI, "assassinate", f"Assassinate a leader of {name(self.opponent)}?", "ASSN-1", form)


@CARDS_AT_STAKE.of(MORITANI)
def assassinate(t: Table, battle: Battle) -> Frame | None:
    p, side = t.p, t.p.fight.led_by(MORITANI)
    if side is None or not p.rules.advanced or p.has(FORFEITED, MORITANI):
        return None
    if MORITANI in side.callers:
        t.emit(EffectBegan("ASSN-3", FORFEITED, GAME, MORITANI))
    enemy = p.fight.against(side)
    survived = plan_of(enemy).leader in LEADERS and enemy.lead not in p.fight.slain
    lost = p.fight.outcome == TOTALS and p.fight.winner == enemy.lead
    return Assassinate(enemy.lead) if lost and survived and not p.has(TARGETED, enemy.lead) else None


@MENTAT_PAUSE.of(MORITANI)
def new_traitors(t: Table, pause: MentatPause) -> None:
    for card in t.p.factions[MORITANI].traitors[:]:
        if t.p.has(CARD_SPENT, MORITANI, card):
            t.emit(TraitorSetAside("ASSN-4", (card,), MORITANI, TRAITORS_ASIDE))
            draw_traitors(t, "ASSN-4", MORITANI, 1)


class Spite(SpecialKarama):
    shown = "Moritani decide on the winner's cards"
    owner, rule = MORITANI, "EMK-2"
    kept: tuple[CardId, ...]
    discarded: tuple[CardId, ...]

    def take_effect(self, t: Table) -> Next:
        settle_cards(t, self.rule, t.p.fight.side_of(t.p.fight.winner or NO_FACTION), self.kept, self.discarded)
        return None


class SpiteWindow(SpecialKaramaWindow):
    shown = "Response window: Moritani's special Karama"
    terms = special_window("spite", "the special Karama on the winner's cards", MORITANI, "EMK-2")

    def play(self, p: Position, seat: FactionId, choice: str, ask: Ask) -> Frame | None:
        cards = keepable(p, p.fight.side_of(p.fight.winner or NO_FACTION))
        discarded = ask.some_of("discard", "Cards the winner must discard", "card", cards)
        rest = [card for card in cards if card not in discarded]
        return Spite(ask.some_of("keep", "Cards the winner must keep", "card", rest), discarded)


@CARDS_AT_STAKE.of(MORITANI)
def spite(t: Table, battle: Battle) -> Frame | None:
    winner, loser = winning_side(t.p), beaten_side(t.p)
    return (
        SpiteWindow().offer_to_owner(t)
        if winner and loser and loser.lead == MORITANI and keepable(t.p, winner)
        else None
    )


class Salvage(Power):
    shown = "{ally} may keep a card"
    announced = "{ally} would keep {card}"
    advantage = advantage(
        "keep_card",
        "keeping a card after a defeat",
        MORITANI,
        "MOR-3",
        "EMK-10",
        lent=True,
        claim="may keep a card as Moritani's ally",
    )
    ally: FactionId
    card: CardId = NO_CARD

    def user(self) -> FactionId:
        return self.ally

    def question(self, p: Position) -> str:
        return "You lost, but as Moritani's ally you may keep one card that you played."

    def declare(self, p: Position, ask: Ask) -> None:
        card = ask.one_of("card", "Which card", "card", keepable(p, p.fight.side_of(self.ally)))
        ask.commit().note(self, card=card)

    def take_effect(self, t: Table) -> Next:
        settle_cards(t, "MOR-3", t.p.fight.side_of(self.ally), (self.card,), ())
        return None


@CARDS_AT_STAKE.of(MORITANI)
def salvage(t: Table, battle: Battle) -> Frame | None:
    loser = beaten_side(t.p)
    return (
        Salvage(loser.lead) if loser and Salvage.advantage.lent_to(t.p, loser.lead) and keepable(t.p, loser) else None
    )
