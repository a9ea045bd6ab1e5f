"""Reading an opponent: sit in its chair with each hand that it may hold, and see what plan a sound player makes."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from kanly.domain.components.cards import CHEAP_HERO
from kanly.domain.components.factions import ATREIDES
from kanly.domain.rules.phases.battle.weapons import DEFENSES, WEAPONS
from kanly.infra.bots.odds import KINDS, Arms
from kanly.infra.bots.opponent import Guess
from kanly.infra.bots.skills import HARD
from kanly.infra.bots.wheel import AWAKENING_LOSSES, RatedPlan, Wheel

DEALS = 100
# Of the hands dealt, only the commonest are played out.
HANDS = 7
# The share of trust left to the general model, since not every opponent is a sound player.
DOUBT = 0.2
# The chances that the opponent dials one less than we work out, just that, and one more.
SLIP = (0.12, 0.76, 0.12)

_KIND_OF = {card: kind for kind, cards in KINDS.items() for card in cards}


class Secrets(NamedTuple):
    """What lies behind the opponent's shield, as far as it bears on a battle."""

    hand: tuple[str, ...]
    no_field: int | None


def guesses(wheel: Wheel, depth: int) -> list[Guess]:
    """At depth 0, the general model. At each depth beyond, the opponent is taken to read us one step less deep."""
    general = wheel.opponent.guess()
    if depth == 0 or wheel.theirs.plan:
        return [general]
    likely = _deals(wheel).most_common(HANDS)
    chairs = [_their_wheel(wheel, secrets) for secrets, _ in likely]
    # What they make of us hardly depends on their own hand.
    their_guesses = guesses(chairs[0], depth - 1)
    share = (1 - DOUBT) / sum(count for _, count in likely)
    read = [
        _as_guess(chair.best_against(their_guesses), chair.most, share * count)
        for chair, (_, count) in zip(chairs, likely, strict=True)
    ]
    return [general._replace(chance=DOUBT), *read]


def _deals(wheel: Wheel) -> Counter[Secrets]:
    """The cards that we know it holds, and the rest dealt from those unseen. Cards that fight alike count as one."""
    s, odds, theirs = wheel.s, wheel.odds, wheel.theirs
    known = list(odds.known_cards(theirs.lead))
    shown = [theirs.foreseen_value] if theirs.foreseen_value in WEAPONS | DEFENSES | {CHEAP_HERO} else []
    known += [card for card in shown if card and card not in known]
    unseen = sorted(odds.unseen.elements())
    hidden = min(len(unseen), max(0, odds.hand_size(theirs.lead) - len(known)))
    tokens = (3, 5, 5) if s.stack(wheel.territory, theirs.troops).no_field else (None,)
    deals: Counter[Secrets] = Counter()
    for _ in range(DEALS):
        cards = (card if card in shown else _KIND_OF.get(card, card) for card in known + s.rng.sample(unseen, hidden))
        hand = {card for card in cards if card in WEAPONS or card in DEFENSES or card == CHEAP_HERO}
        deals[Secrets(tuple(sorted(hand)), s.rng.choice(tokens))] += 1
    return deals


def _their_wheel(wheel: Wheel, secrets: Secrets) -> Wheel:
    s, opponent = wheel.s, wheel.theirs.lead
    behind_the_shield = replace(
        s.own,
        faction=opponent,
        spice=wheel.odds.purse(opponent),
        hand=list(secrets.hand),
        no_field=secrets.no_field,
        traitors=[],
        ally_pledge=0,
        learned=[],
        prediction=None,
        battle_losses=AWAKENING_LOSSES * (s.view.turn > 3),
    )
    # The Atreides saw every card that we bought.
    memory = s.memory.as_known_to_others(s.me, s.hand if opponent == ATREIDES else None)
    return Wheel(s.imagined(behind_the_shield, memory, HARD))


def _as_guess(plan: RatedPlan, most: float, chance: float) -> Guess:
    halves = round(2 * plan.dial)
    dials = [0.0] * (halves + 3)
    for slip, share in zip((-2, 0, 2), SLIP, strict=True):
        dials[min(round(2 * most), max(0, halves + slip))] += share
    leader, weapon, defense = plan.lineup
    return Guess.of(chance, {leader: 1.0}, Arms({weapon: 1.0}, {defense: 1.0}), dials)
