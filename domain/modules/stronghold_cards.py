"""Stronghold Cards: an advantage in battle for whoever held a stronghold as the turn ended (HOLD-1 to HOLD-13)."""

from __future__ import annotations

from collections.abc import Iterator

from kanly.domain.components.ids import CardId, FactionId, TerritoryId
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, decision
from kanly.domain.engine.modules import ModuleState, optional_module
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.secrecy import Public
from kanly.domain.engine.table import Table
from kanly.domain.invariants import INVARIANTS
from kanly.domain.modules.factions.ixians.mobile_stronghold import MOBILE_STRONGHOLD
from kanly.domain.position import BATTLE, PHASES, Position, Side
from kanly.domain.rules.phases.battle.battle import BATTLE_OPENS, RESULT_FIXED, SPOILS, TIES_SETTLED, Battle
from kanly.domain.rules.phases.battle.plans import PLAN_TERMS, PlanTerms, bank_pays, worthless_played
from kanly.domain.rules.phases.battle.verdict import TRAITOR
from kanly.domain.rules.phases.battle.weapons import KINDS, POISON_DEFENSES, PROTECTION, attack_of, plan_of
from kanly.domain.rules.phases.turn import PHASE_CLOSES, Turn
from kanly.domain.rules.pieces.effects import EffectBegan
from kanly.domain.rules.pieces.spice import BANK, pay
from kanly.domain.rules.pieces.territories import controller

HOLD = optional_module(
    "stronghold_cards", "Stronghold Cards", "Holding a stronghold gives an advantage in battle there.", advanced=True
).id

# A card bears the id of its stronghold.
CARDS = ARRAKEEN, CARTHAG, HABBANYA, TABR, TUEKS, MOBILE = (
    "arrakeen",
    "carthag",
    "habbanya_sietch",
    "sietch_tabr",
    "tueks_sietch",
    MOBILE_STRONGHOLD,
)
SUBSIDY, FOR_A_WORTHLESS_CARD = 2, 2
# An effect on a faction: the card whose advantage it has in the Hidden Mobile Stronghold.
COPIED = "stronghold_card_copied"


class StrongholdCards(ModuleState):
    holders: Public[dict[str, FactionId]] = {}  # by card


class StrongholdCardMoved(Fact, frozen=True):
    """A Stronghold Card went to the faction that controls its stronghold, or with None was set aside."""

    seen = PUBLIC
    stronghold: TerritoryId
    faction: FactionId | None

    def apply(self, p: Position) -> None:
        holders = StrongholdCards.to_change(p).holders
        if self.faction:
            holders[self.stronghold] = self.faction
        else:
            del holders[self.stronghold]


class TiesGivenTo(Fact, frozen=True):
    """By the card of Habbanya Sietch, this side wins a tie."""

    seen = PUBLIC
    faction: FactionId

    def apply(self, p: Position) -> None:
        p.fight.wins_ties = self.faction


class SupportSubsidised(Fact, frozen=True):
    """By the card of Arrakeen, the bank paid this much of a side's support."""

    seen = PUBLIC
    faction: FactionId
    amount: int


@PHASE_CLOSES.of(HOLD)
def stronghold_cards_change_hands(t: Table, turn: Turn) -> None:
    for card in map(TerritoryId, CARDS) if t.p.phase == PHASES[-1] else ():
        if (faction := controller(t.p, card)) != StrongholdCards.of(t.p).holders.get(card):
            t.emit(StrongholdCardMoved("HOLD-2", card, faction))


def _side_with(p: Position, card: str) -> Side | None:
    """The side that has this card's advantage in the battle (HOLD-5)."""
    side = p.fight.led_by(StrongholdCards.of(p).holders.get(card))
    return side if side and (p.fight.territory == card or p.has(COPIED, side.lead, card)) else None


class CopyCard(Frame):
    shown = "{faction} name another Stronghold Card"
    faction: FactionId
    cards: tuple[str, ...]

    @decision
    def choose(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            card = ask.one_of("card", "Which card", "stronghold_card", self.cards)
            ask.commit().emit(EffectBegan("HOLD-13", COPIED, BATTLE, self.faction, card))
            return None

        text = "Name another of your Stronghold Cards, to have its advantage in this battle."
        return Prompt(self.faction, "copy_stronghold_card", text, "HOLD-13", form, obvious=True)


@BATTLE_OPENS.of(HOLD)
def copy_stronghold_card(t: Table, battle: Battle) -> Frame | None:
    if (side := _side_with(t.p, MOBILE)) is None:
        return None
    others = tuple(card for card in CARDS[:-1] if StrongholdCards.of(t.p).holders.get(card) == side.lead)
    return CopyCard(side.lead, others) if others else None


@BATTLE_OPENS.of(HOLD)
def habbanya_ties(t: Table, battle: Battle) -> None:
    if side := _side_with(t.p, HABBANYA):
        t.emit(TiesGivenTo("HOLD-10", side.lead))
        t.emit(EffectBegan("HOLD-10", TIES_SETTLED, BATTLE))


@PLAN_TERMS.of(HOLD)
def arrakeen_subsidy(p: Position, side: Side, terms: PlanTerms) -> None:
    if _side_with(p, ARRAKEEN) is side:
        terms.subsidy += SUBSIDY


@RESULT_FIXED.of(HOLD)
def arrakeen_has_paid(t: Table, battle: Battle) -> None:
    fight, side = t.p.fight, _side_with(t.p, ARRAKEEN)
    if side and plan_of(side).spice and not (fight.outcome == TRAITOR and fight.winner == side.lead):
        t.emit(SupportSubsidised("HOLD-6", side.lead, bank_pays(t.p, side, plan_of(side))))


@PROTECTION.of(HOLD)
def carthag_snooper(p: Position, side: Side, defenses: list[CardId]) -> None:
    poisons = attack_of(p.fight, side) in KINDS["poison_weapon"][1]
    if _side_with(p, CARTHAG) is side and defenses and POISON_DEFENSES.isdisjoint(defenses) and not poisons:
        defenses.append(CardId("snooper"))


@RESULT_FIXED.of(HOLD)
def tueks_trade(t: Table, battle: Battle) -> None:
    if side := _side_with(t.p, TUEKS):
        cards = len(worthless_played(t.p, side))
        pay(t, "HOLD-12", BANK, side.lead, FOR_A_WORTHLESS_CARD * cards, "tueks_sietch_card")


@SPOILS.of(HOLD)
def tabr_spoils(t: Table, battle: Battle) -> None:
    side = _side_with(t.p, TABR)
    if side and side.lead == t.p.fight.winner:
        pay(t, "HOLD-11", BANK, side.lead, int(plan_of(t.p.fight.against(side)).dial), "sietch_tabr_card")


@INVARIANTS.of(HOLD)
def stronghold_cards_accounted_for(p: Position) -> Iterator[str]:
    if any(card not in CARDS or holder not in p.factions for card, holder in StrongholdCards.of(p).holders.items()):
        yield "a Stronghold Card is misplaced"
