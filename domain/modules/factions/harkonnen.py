"""House Harkonnen: extra treachery, traitors for an ally, and captured leaders."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from kanly.domain.components.factions import AUDITOR, DUKE_VIDAL, FIVE_LEADERS, HARKONNEN, LEADERS, TLEILAXU
from kanly.domain.components.ids import NO_FACTION, CardId, FactionId, LeaderId
from kanly.domain.components.names import name
from kanly.domain.engine.events import Fact, secret
from kanly.domain.engine.frames import Frame, Next, Reserved, decision, done
from kanly.domain.engine.hooks import Notice, standing
from kanly.domain.engine.modules import faction_module
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.secrecy import Secret
from kanly.domain.engine.table import Table
from kanly.domain.position import Position
from kanly.domain.rules.karama import Advantage, advantage
from kanly.domain.rules.phases.auction import CARD_BOUGHT, Purchase
from kanly.domain.rules.phases.battle.battle import AFTERMATH, Battle, beaten_side
from kanly.domain.rules.phases.battle.traitors import ALLY_CALLS
from kanly.domain.rules.phases.battle.weapons import plan_of
from kanly.domain.rules.phases.bidding import AFTER_THE_ROW, Bidding
from kanly.domain.rules.pieces.alliances import are_allies
from kanly.domain.rules.pieces.cards import CardDealt, draw, free_cards, has_room
from kanly.domain.rules.pieces.leaders import LEADER_DIED, available_leaders, living_leaders
from kanly.domain.rules.pieces.spice import BANK, pay
from kanly.domain.rules.powers import Power
from kanly.domain.rules.special_karama import (
    SpecialKarama,
    SpecialKaramaWindow,
    special_ready,
    special_unspent,
    special_window,
)
from kanly.domain.rules.windows import Window, card_gained

faction_module(HARKONNEN)

# The Harkonnen have chosen to keep this leader.
CAPTIVE_KEPT: Notice[LeaderId] = Notice()

TRAITOR_FOR_ALLY = advantage("traitor_for_ally", "a traitor call for their ally", HARKONNEN, "HAR-3", "KAR-11")


class BonusCard(Power):
    shown = "Harkonnen draw their extra card"
    advantage = advantage("bonus_card", "their extra card", HARKONNEN, "HAR-2", "KAR-11")

    def take_effect(self, t: Table) -> Next:
        if has_room(t.p, HARKONNEN):
            draw(t, "HAR-2", HARKONNEN)
        return None


@CARD_BOUGHT.of(HARKONNEN)
def bonus_card(t: Table, purchase: Purchase) -> Frame | None:
    return BonusCard() if purchase.buyer == HARKONNEN and has_room(t.p, HARKONNEN) else None


@ALLY_CALLS.of(HARKONNEN)
def traitor_for_ally(p: Position, faction: FactionId) -> Advantage | None:
    return TRAITOR_FOR_ALLY if are_allies(p, HARKONNEN, faction) and not TRAITOR_FOR_ALLY.cancelled(p) else None


class CaptiveEvent(Fact, frozen=True):
    """Everyone learns that it happened to a leader of `faction`; only the witnesses learn which (INFO-8)."""

    leader: LeaderId
    faction: FactionId
    witnesses: tuple[FactionId, ...]


class LeaderCaptured(CaptiveEvent, frozen=True):
    """The Harkonnen took a leader."""

    seen = secret("leader", to=("witnesses",))

    def apply(self, p: Position) -> None:
        leader = p.leaders[self.leader]
        leader.captor, leader.privy = HARKONNEN, self.witnesses


class CaptiveExecuted(CaptiveEvent, frozen=True):
    """The captive went face down to the Tanks."""

    seen = secret("leader", "deaths", "witnesses", to=("witnesses",))
    deaths: int

    def apply(self, p: Position) -> None:
        leader = p.leaders[self.leader]
        leader.captor, leader.privy, leader.dead, leader.deaths = None, self.witnesses, True, self.deaths


class CaptiveReleased(CaptiveEvent, frozen=True):
    """A captive went home. Duke Vidal, who has none unless he is a ghola, is set aside."""

    seen = secret("leader", to=("witnesses",))

    def apply(self, p: Position) -> None:
        leader = p.leaders[self.leader]
        leader.captor, leader.privy = None, ()
        if self.leader == DUKE_VIDAL and not leader.ghola:
            leader.keeper = None


def _candidates(p: Position, loser: FactionId) -> list[LeaderId]:
    return [leader for leader in available_leaders(p, loser, p.fight.territory) if leader != AUDITOR]


def _may_have_candidates(p: Position, loser: FactionId) -> bool:
    """As far as the whole table knows: a leader taken in secret may be any that the loser had (INFO-8)."""
    unseen = (disc for disc in p.leaders.values() if disc.privy and disc.keeper == loser)
    has_one = any(leader != AUDITOR for leader in living_leaders(p, loser))
    return bool(_candidates(p, loser)) or (has_one and any(e.fought_in in (None, p.fight.territory) for e in unseen))


def _witnesses(p: Position, *factions: FactionId | None) -> tuple[FactionId, ...]:
    return tuple(sorted({HARKONNEN, *(each for each in factions if each and each in p.factions)}))


def _secret_captives(p: Position, capture: Capture) -> list[LeaderId]:
    return [each for each, disc in p.leaders.items() if disc.captor and disc.privy and disc.keeper == capture.loser]


class Capture(Power):
    shown = "Harkonnen may capture a leader of {loser}"
    advantage = advantage("capture", "their capture of a leader", HARKONNEN, "HAR-4", "KAR-11", advanced=True)
    loser: FactionId
    captive: Annotated[LeaderId, Secret(lambda p, taken: (HARKONNEN, taken.loser), afresh=_secret_captives)] = LeaderId(
        ""
    )

    def question(self, p: Position) -> str:
        return f"Capture a random leader of {name(self.loser)}?"

    def possible(self, p: Position) -> bool:
        return bool(_candidates(p, self.loser))

    def take_effect(self, t: Table) -> Next:
        if not (candidates := _candidates(t.p, self.loser)):
            return done()
        captive = t.draw_lots("HAR-4", "leader", candidates)[0]
        t.emit(LeaderCaptured("HAR-4", captive, self.loser, _witnesses(t.p, self.loser)))
        t.note(self, captive=captive)
        return None

    @decision
    def fate(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            executed = ask.action("keep", "execute") == "execute"
            t = ask.commit()
            if executed:
                deaths = max(2, p.leaders[self.captive].deaths + 1)
                # A ghola or Duke Vidal lies in the Tanks of its own faction, which may revive it.
                witnesses = _witnesses(p, self.loser, TLEILAXU, LEADERS[self.captive].faction)
                t.emit(CaptiveExecuted("HAR-5", self.captive, self.loser, witnesses, deaths))
                pay(t, "HAR-5", BANK, HARKONNEN, 2, "execution")
                LEADER_DIED.tell(t, self.captive)
            else:
                CAPTIVE_KEPT.tell(t, self.captive)
                captives_go_home(t, self.captive)
            return None

        text = f"Keep {name(self.captive)} ({LEADERS[self.captive].strength}) for one battle, or execute for 2 spice?"
        return Prompt(HARKONNEN, "captive", text, "HAR-5", form)


@AFTERMATH.of(HARKONNEN)
def capture(t: Table, battle: Battle) -> Frame | None:
    loser = beaten_side(t.p)
    if not t.p.rules.advanced or t.p.fight.winner != HARKONNEN or loser is None:
        return None
    return Capture(loser.lead) if _may_have_candidates(t.p, loser.lead) else None


def _release(t: Table, rule: str, captive: LeaderId) -> None:
    state = t.p.leaders[captive]
    t.emit(CaptiveReleased(rule, captive, state.keeper or NO_FACTION, state.privy or t.p.seats))


@AFTERMATH.of(HARKONNEN)
def captive_has_served(t: Table, battle: Battle) -> None:
    """It goes home before the capture, which can take it again."""
    side = t.p.fight.led_by(HARKONNEN)
    leader = plan_of(side).disc if side else None
    if leader and t.p.leaders[leader].captor:
        _release(t, "HAR-6", leader)


@LEADER_DIED.of(HARKONNEN)
def captives_go_home(t: Table, leader: LeaderId) -> None:
    leaders = t.p.leaders
    if all(leaders[own].dead or leaders[own].ghola for own in FIVE_LEADERS[HARKONNEN]):
        for captive in [each for each, state in leaders.items() if state.captor]:
            _release(t, "HAR-7", captive)


def _within_reach(p: Position, victim: FactionId) -> list[CardId]:
    """A card sealed in a window can be taken too. Leaving it would show the table that its holder means to play."""
    sealed = [held.cards[0] for each in p.stack if isinstance(each, Window) and (held := each.reserves(p, victim))]
    return list((Counter(p.factions[victim].hand) & Counter([*free_cards(p, victim), *sealed])).elements())


class HandSwap(SpecialKarama):
    shown = "Harkonnen take {count} cards from {victim}"
    owner, rule = HARKONNEN, "SPK-6"
    victim: FactionId
    count: int

    def reserves(self, p: Position, faction: FactionId) -> Reserved | None:
        """Until the cards are back, the Harkonnen play none and nothing else takes their place."""
        if self.stage != "give_back":
            return None
        if faction == HARKONNEN:
            return Reserved(cards=tuple(p.factions[faction].hand))
        return Reserved(room=self.count) if faction == self.victim else None

    def take_effect(self, t: Table) -> Next:
        taken = t.draw_lots(self.rule, "hand", _within_reach(t.p, self.victim))[: self.count]
        for card in taken:
            t.emit(CardDealt(self.rule, card, self.victim, HARKONNEN))
        t.note(self, count=len(taken))
        return None

    @decision
    def give_back(self, p: Position) -> Waiting:
        hand = free_cards(p, HARKONNEN, apart_from=self)
        count = min(self.count, len(hand))

        def form(ask: Ask) -> Next:
            cards = ask.some_of("cards", "The cards to give back", "card", hand, count, count)
            t = ask.commit()
            for card in cards:
                t.emit(CardDealt(self.rule, card, HARKONNEN, self.victim))
            for seat in (HARKONNEN, self.victim):
                card_gained(t, seat)
            return None

        return Prompt(HARKONNEN, "give_back", f"Give {count} of your cards back.", self.rule, form) if count else None


def _victims(p: Position) -> list[FactionId]:
    return [other for other in p.others(HARKONNEN) if p.factions[other].hand]


def _ask_swap(ask: Ask, p: Position) -> HandSwap:
    victim = ask.one_of("faction", "From whom", "faction", _victims(p))
    held = len(p.factions[victim].hand)
    return HandSwap(victim, ask.number("count", "How many cards", 1, held, suggest=held))


@standing(HARKONNEN)
def swap_hands(p: Position, seat: FactionId) -> Prompt | None:
    if p.phase != "bidding" or not (special_ready(p, seat) and _victims(p)):
        return None
    text = "Special Karama: take cards from a hand, and give as many back"
    return Prompt(seat, "swap_hands", text, "SPK-6", lambda ask: _ask_swap(ask, p))


class HandSwapWindow(SpecialKaramaWindow):
    shown = "Response window: the Harkonnen's special Karama"
    terms = special_window("swap_hands_window", "the special Karama that swaps cards", HARKONNEN, "SPK-6")

    def question(self, p: Position) -> str:
        return "Bidding is over. Play your special Karama to take cards from a hand, and give as many back?"

    def choices(self, p: Position, seat: FactionId) -> Sequence[str]:
        return super().choices(p, seat) if _victims(p) else []

    def admits(self, p: Position, seat: FactionId) -> bool:
        return special_unspent(p, seat) and super().admits(p, seat)

    def play(self, p: Position, seat: FactionId, choice: str, ask: Ask) -> Frame | None:
        return _ask_swap(ask, p)


@AFTER_THE_ROW.of(HARKONNEN)
def swap_after_last_lot(t: Table, bidding: Bidding) -> Frame | None:
    """The last sale ends the phase, so the any-time play also gets a moment of its own (GEN-8)."""
    return HandSwapWindow().offer_to_owner(t) if _victims(t.p) else None
