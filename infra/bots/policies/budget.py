"""Spending spice where it buys most: cards by what they add to the hand, revivals by how thin the ranks are."""

from __future__ import annotations

from kanly.domain.components.cards import KARAMA
from kanly.domain.components.factions import EMPEROR, GUILD, HARKONNEN, RICHESE
from kanly.domain.engine.fields import NONE, Number
from kanly.infra.bots.cards import worth, worth_keeping
from kanly.infra.bots.odds import Odds
from kanly.infra.bots.outlook import spice_worth
from kanly.infra.bots.player import answers, plays
from kanly.infra.bots.policies.revival import by_nexus_card
from kanly.infra.bots.situation import Situation, strength_of
from kanly.infra.bots.skills import Skill
from kanly.infra.bots.wishes import ALL, Wishes

# What each force in reserves takes off the worth of reviving another.
GLUT = 0.09
WAR_CHEST = 8


def _cost(s: Situation, price: int, pledged: int = 0) -> float:
    own = min(s.spice, max(0, price - pledged))
    return spice_worth(s.spice) - spice_worth(s.spice - own)


def _card_on_sale(s: Situation) -> float:
    unseen = Odds(s).unseen
    average = sum(worth(s, card) * copies for card, copies in unseen.items()) / max(1, unseen.total())
    card = s.view.lot.card if s.view.lot else None
    bonus = s.me == HARKONNEN and len(s.hand) + 1 < s.mine.hand_limit
    value = worth(s, card) if card else average
    # A poor card takes up the room of a better one.
    return s.weights.card * (value + 0.5 * average * bonus - 1.0 * (value < 2))


def _limit(s: Situation, value: float) -> int:
    """Half the purse is kept for the shipment, and wealth is no reason to overpay: another card soon comes up."""
    pledge = s.own.ally_pledge
    # What the Emperor lends for a card is paid straight back to it.
    rate = 0.05 if s.ally == EMPEROR else 0.5
    prices = range(min((s.spice + 1) // 2 + pledge, round(value) + pledge * (s.ally == EMPEROR)) + 1)
    return max((each for each in prices if _cost(s, each, pledge) + rate * min(each, pledge) <= value), default=0)


@answers("bid", needs=Skill.BUDGETS)
def bid(s: Situation) -> Wishes | None:
    lot = s.view.lot
    if lot is None or lot.high_bidder in s.side:
        return None
    value = _card_on_sale(s)
    limit = _limit(s, value)
    if s.can(Skill.PLAYS_TRICKS) and lot.high_bid >= min(limit, 2) and "take_with_karama" in s.offered():
        card = s.offered("karama", {"action": "take_with_karama"})[-1]
        if card != KARAMA or (lot.high_bid >= limit and value > s.weights.card * worth_keeping(s, KARAMA)):
            return {"action": "take_with_karama", "karama": card}
    if lot.high_bid >= limit:
        return None
    amount = max(lot.high_bid + 1, int(limit * (0.8 if lot.style == "once_around" and s.me != RICHESE else 0.3)))
    return {"action": "bid", "karama": NONE, "amount": amount, "ally_pays": ALL}


@answers("silent_bid", needs=Skill.BUDGETS)
def silent_bid(s: Situation) -> Wishes:
    return {"amount": _limit(s, _card_on_sale(s)) * (0.5 if s.me == RICHESE else 0.8), "ally_pays": ALL}


def _leader(s: Situation, leader: str) -> float:
    """A leader matters as far as it would be the first or the second choice."""
    best, second, *_ = (*map(strength_of, s.leaders(s.me)), -3, -2)
    return 2.0 * max(0, strength_of(leader) - best) + 1.0 * max(0, strength_of(leader) - second)


@answers("revive", needs=Skill.BUDGETS)
def revive(s: Situation) -> Wishes:
    if wishes := by_nexus_card(s):
        return wishes
    leaders = [each for each in s.offered("leader", {"action": "revive"}) if each != NONE]
    choices = []
    for leader in (NONE, *sorted(leaders, key=strength_of)[-1:]):
        partial: Wishes = {"action": "revive", "leader": leader}
        elite = s.field("elite", partial)
        for elites in range(int(elite.max) + 1 if isinstance(elite, Number) else 1):
            ordinary = s.field("ordinary", partial | {"elite": elites})
            for count in range(int(ordinary.max) + 1 if isinstance(ordinary, Number) else 1):
                wishes = partial | {"elite": elites, "ordinary": count}
                price = s.seat.options(s.prompt.id, wishes).price or 0
                value = sum(
                    max(0.1, s.weights.recruit - GLUT * (s.mine.reserves.total + n)) for n in range(count + elites)
                )
                value += s.weights.recruit * 0.7 * elites + (_leader(s, leader) if leader != NONE else 0)
                choices.append((value - _cost(s, price), wishes))
    return max(choices, key=lambda choice: choice[0])[1] | {"extra_elite": ALL, "extra_ordinary": ALL}


@plays("ask_early_revival", before=("revive",), needs=Skill.BUDGETS)
def ask_early_revival(s: Situation) -> Wishes | None:
    """Once a turn, whatever the answer."""
    leader = max(s.offered("leader"), key=strength_of)
    price = 0 if s.ally == "tleilaxu" else strength_of(leader) + 1
    wanted = price <= s.spice and _leader(s, leader) > _cost(s, price)
    return {"leader": leader} if wanted and "early_revival" not in s.memory.asked_this_turn else None


def _to_spare(s: Situation) -> int:
    """What our ally may draw on in this phase."""
    fronts = sum(s.stack(each).total for each in s.strongholds if s.enemies(each)) * s.advanced
    match s.view.phase:
        case "bidding":
            return s.spice if s.me == EMPEROR else s.spice - WAR_CHEST - 4 * (len(s.hand) < s.mine.hand_limit)
        case "revival" if s.me == EMPEROR:
            return s.spice - WAR_CHEST
        case "shipment_movement" | "battle":
            to_ship = 0 if s.me in s.memory.have_marched else s.mine.reserves.total * (s.me != "fremen")
            return s.spice - fronts - min(WAR_CHEST, to_ship * (1 + s.advanced) // (1 + (GUILD in s.side)))
    return s.own.pledge


@plays("pledge", when=lambda glance: glance.ally_is_awaited, needs=Skill.BACKS_ITS_ALLY)
def pledge(s: Situation) -> Wishes | None:
    field = s.field("amount")
    if not isinstance(field, Number):
        return None
    amount = max(0, min(int(field.max), _to_spare(s)))
    return {"amount": amount} if amount != s.own.pledge else None


@plays(
    "give_spice",
    when=lambda glance: glance.ally_is_awaited and glance.phase == "shipment_movement",
    needs=Skill.BACKS_ITS_ALLY,
)
def give_spice(s: Situation) -> Wishes | None:
    """A pledge cannot support forces in battle; a gift can."""
    if s.ally is None or not s.advanced:
        return None
    gift = min(_to_spare(s) - WAR_CHEST, WAR_CHEST - s.memory.purses.get(s.ally, 0))
    return {"amount": gift} if gift > 1 else None
