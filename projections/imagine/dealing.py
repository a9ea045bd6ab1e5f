"""Filling the blanks of a veiled position, in keeping with what the seat recalls."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import ceil
from typing import Any

import msgspec

from kanly.domain.components.cards import CACHE as CACHE_CARDS
from kanly.domain.components.cards import CARDS
from kanly.domain.components.factions import ATREIDES, AUDITOR, HARKONNEN, KWISATZ_HADERACH, LEADERS, TLEILAXU
from kanly.domain.components.ids import FactionId
from kanly.domain.engine.chance import KeyedChance
from kanly.domain.engine.fields import Field, Number, OneOf
from kanly.domain.engine.table import Table
from kanly.domain.modules.cards.base_deck.truthtrance import FACTS, Query, true_answers
from kanly.domain.position import CACHE, DECK, DISCARD, TRAITOR_DECK, FactionState, Plan, Position, Side, spice_is_open
from kanly.domain.rules.phases.battle.plans import answers_of, element_of, legal_dials, legal_lineups, plan_prompt
from kanly.projections.imagine.cards import share_out
from kanly.projections.imagine.dice import Dice
from kanly.projections.imagine.recall import Recall
from kanly.projections.imagine.shared import FORESEEN
from kanly.projections.imagine.veiling import UNKNOWN, Spot, Veiled, each_piece

_BARRED = {CACHE: frozenset(CARDS) - frozenset(CACHE_CARDS)}
_NEVER_CAPTURED = (AUDITOR, KWISATZ_HADERACH)
# Deals that are tried for one that bears out every Truthtrance answer.
_TRIES = 300


def deal(veiled: Veiled, recall: Recall, dice: Dice) -> Position:
    return _Dealer(veiled, recall, dice).deal()


class _Dealer:
    def __init__(self, veiled: Veiled, recall: Recall, dice: Dice) -> None:
        self.p, self.veiled, self.recall, self.dice = veiled.p, veiled, recall, dice
        self.heaps = {self._place(spot): (spot, spot.value) for spot in veiled.blanks if spot.family}
        self.values = [spot for spot in veiled.blanks if spot.note.afresh and not isinstance(spot.holder, Side)]
        # The lot repeats what its auction's frame says.
        self.values.sort(key=lambda spot: spot.holder is self.p.lot)
        # By heap: the pieces that everyone knows it to hold.
        self.needed: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def deal(self) -> Position:
        p = self.p
        self._terror_tokens()
        self._leaders()
        unsealed = self._unseal_plans()
        for faction, state in p.factions.items():
            self.needed[f"{TRAITOR_DECK}/{faction}"].update(state.revealed_traitors)
        for pile, card in self.recall.top.items():
            self.needed[next((heap for heap in self.heaps if heap.endswith(f"/{pile}")), "")][card] += 1
        for card in p.piles.get(DISCARD, ())[:1]:
            self.recall.cards[DECK].moved(card, DISCARD, "face up")
        for _ in range(_TRIES):
            for family in sorted(self.veiled.face_down):
                self._pieces(family)
            for spot in self.values:
                spot.put(self.dice.choice(self._candidates(spot)))
            if not self._lacks_reserved_cards() and self._bears_out_truthtrances() and self._bears_out_answers():
                break
        self._top_up_purses()
        for side, sealed, foreseen in unsealed:
            self._plan(side, sealed, foreseen)
        return p

    def _faction(self, spot: Spot) -> FactionId | None:
        return next((faction for faction, state in self.p.factions.items() if state is spot.holder), None)

    def _place(self, spot: Spot) -> str:
        """A heap's family, and its hand or pile as events name it."""
        if spot.holder is self.p or isinstance(spot.holder, FactionState):
            return f"{spot.family}/{self._faction(spot) or spot.key}"
        return f"{spot.family}/{next(str(n) for n, each in enumerate(self.veiled.blanks) if each is spot)}"

    def _pieces(self, family: str) -> None:
        heaps = {name.partition("/")[2]: heap for name, heap in self.heaps.items() if heap[0].family == family}
        room = {place: _blanks_in(shape) for place, (_, shape) in heaps.items()}
        needed = {place: sorted(self.needed[f"{family}/{place}"].elements()) for place in heaps}
        dealt = share_out(self.veiled.face_down[family], room, needed, self.recall.cards[family], _BARRED, self.dice)
        for place, (spot, shape) in heaps.items():
            pieces, top = dealt[place], self.recall.top.get(place)
            if top in pieces:
                pieces.insert(0, pieces.pop(pieces.index(top)))
            # A hand is kept sorted. A deck, which nobody sees, is not.
            if spot.to and type(shape) in (list, tuple):
                pieces.sort()
            spot.put(_filled(shape, pieces))

    def _candidates(self, spot: Spot) -> Sequence[Any]:
        recall, faction = self.recall, self._faction(spot)
        if spot.holder is self.p and spot.field in recall.shown:
            return [recall.shown[spot.field]]
        if faction and recall.from_the_start and spot.field == "spice":
            return [recall.spice[faction]]
        assert spot.note.afresh is not None
        found = spot.note.afresh(self.p, spot.holder if spot.key is None else spot.key)
        if faction and recall.from_the_start and spot.field == "battle_losses":
            return [min(max(found), recall.battle_losses[faction]) if faction == ATREIDES else 0]
        if faction and spot.field == "spice":
            # All that is known is the least that it has been seen to hold.
            return [recall.spice[faction] + more for more in found]
        if spot.holder is self.p and spot.field == "no_field":
            return [token for token in found if token != recall.no_field_before]
        # With nothing that it could be, it names a card that has since gone, and nothing reads it any more.
        return found or sorted(CARDS)

    def _lacks_reserved_cards(self) -> bool:
        """A card that is being played in the open must be in its player's hand, at the next try if not at this."""
        lacks, face_down = False, Counter(self.veiled.face_down.get(DECK, ()))
        for faction, state in self.p.factions.items():
            for frame in self.p.stack if (heap := f"{DECK}/{faction}") in self.heaps else ():
                reserved = Counter[str](held.cards if (held := frame.reserves(self.p, faction)) else ()) & face_down
                missing = Counter({card: reserved[card] for card in reserved - Counter(state.hand)})
                lacks |= not missing <= self.needed[heap]
                self.needed[heap] |= missing
        return lacks

    def _bears_out_truthtrances(self) -> bool:
        return all(
            truth["answer"] in true_answers(self.p, truth["faction"], msgspec.convert(truth["query"], Query))
            for truth in self.recall.truths
            if truth["query"]["question"] in FACTS
        )

    def _bears_out_answers(self) -> bool:
        """What a side has shown tells of more than itself: one with no leader that shows a card has a Cheap Hero."""
        for side in self.p.battle.sides if self.p.battle and not self.p.battle.revealed else ():
            shown = [(element, value) for element, value in answers_of(side) if element != "dial"]
            lineups = legal_lineups(self.p, side) if shown and side.plan is None else ()
            if any(element_of(plan, element) != value for plan in lineups for element, value in shown):
                return False
        return True

    def _top_up_purses(self) -> None:
        """Whoever has bid or declared a payment in the open can meet it."""
        for spot in self.values:
            if spot.field == "spice" and (faction := self._faction(spot)):
                reserved = sum(held.spice for frame in self.p.stack if (held := frame.reserves(self.p, faction)))
                spot.put(max(spot.value, reserved + self.p.factions[faction].pledge))

    def _terror_tokens(self) -> None:
        tokens = [spot.key for spot in self.veiled.blanks if spot.holder is self.p and spot.field == "terror"]
        zones = [self.p.terror[token] for token in tokens]
        self.dice.shuffle(zones)
        self.p.terror |= dict(zip(tokens, zones, strict=True))

    def _leaders(self) -> None:
        p = self.p
        for leader, disc in p.leaders.items():
            disc.deaths = disc.deaths or max(self.recall.deaths[leader], int(disc.dead or disc.ghola))
        sides = p.battle.sides if p.battle else ()
        shown = [plan.leader for side in sides for plan in (side.plan, side.plan_seen) if isinstance(plan, Plan)]
        shown += [value for side in sides for _, value in answers_of(side)]
        # The capture of a skilled leader does not stay secret (SKILL-9).
        shown += getattr(p.modules.get("leader_skills"), "skills", ())
        for keeper, captor, dead in self.veiled.unnamed:
            at_home = [
                leader
                for leader, disc in p.leaders.items()
                if disc.keeper == keeper and not (disc.dead or disc.captor) and leader not in _NEVER_CAPTURED
            ]
            unseen = [leader for leader in at_home if leader not in shown and not p.leaders[leader].fought_in]
            disc = p.leaders[leader := self.dice.choice(unseen or at_home)]
            privy = {HARKONNEN, keeper, *((TLEILAXU, LEADERS[leader].faction) if dead else ())}
            disc.captor, disc.dead, disc.privy = captor or None, dead, tuple(sorted(privy & p.factions.keys()))
            disc.deaths = max(2, disc.deaths + 1) if dead else disc.deaths

    def _unseal_plans(self) -> list[tuple[Side, bool, dict[str, str]]]:
        """Each side, with whether its plan is to be made again, and by field the elements to be foreseen again."""
        found = []
        for side in self.p.battle.sides if self.p.battle else ():
            blank = {spot.field for spot in self.veiled.blanks if spot.holder is side}
            elements = {field: getattr(side, field)[0] for field in FORESEEN if field in blank}
            for field in elements:
                setattr(side, field, None)
            if "plan" in blank:
                side.plan = None if "plan_seen" in blank else side.plan_seen
            found.append((side, "plan" in blank and side.plan is None, elements))
        return found

    def _plan(self, side: Side, sealed: bool, elements: dict[str, str]) -> None:
        p, lead = self.p, self.p.factions[side.lead]
        if sealed:
            for element, value in answers_of(side):
                if element == "dial" and p.rules.advanced and not spice_is_open(p):
                    lead.spice = max(lead.spice, ceil(float(value)))
            prompt = plan_prompt(p, side)
            prompt.answer(Table(p, KeyedChance("00", ())), prompt.fill(self._choose))
        for field, element in elements.items():
            plans = [Plan(dial) for dial in legal_dials(p, side)] if element == "dial" else legal_lineups(p, side)
            setattr(side, field, (element, element_of(side.plan or self.dice.choice(plans), element)))
        if side.plan_seen and not isinstance(side.plan_seen, Plan):
            side.plan_seen = side.plan

    def _choose(self, field: Field) -> Any:
        if isinstance(field, OneOf) and field.of in ("leader", "card"):
            return self.dice.choice(field.options)
        return self.dice.choice(field.only) if isinstance(field, Number) and field.only else field.default()


def _blanks_in(shape: Any) -> int:
    found: list[str] = []
    each_piece(shape, found.append)
    return found.count(UNKNOWN)


def _filled(shape: Any, pieces: list[str]) -> Any:
    rest = iter(pieces)
    return each_piece(shape, lambda piece: next(rest) if piece == UNKNOWN else piece)
