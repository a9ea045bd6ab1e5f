"""Nexus cards. A bot is asked in their windows whatever it holds, and gives no order for them (NXC-17)."""

from __future__ import annotations

from collections.abc import Callable

from kanly.domain.components.nexus_cards import NEXUS_USES, mode_of
from kanly.infra.bots.cards import worth, worth_keeping
from kanly.infra.bots.player import answers, plays
from kanly.infra.bots.policies import plans
from kanly.infra.bots.policies.tricks import PLAY
from kanly.infra.bots.situation import Situation
from kanly.infra.bots.wishes import Wishes

_BY_RULE = {use.rule: use.id for use in NEXUS_USES.values()}


def _fighting(s: Situation) -> bool:
    return s.view.battle is not None and any(side.lead == s.me for side in s.view.battle.sides)


def _against_us_or_a_contender(s: Situation) -> bool:
    """The card's faction, or its ally, has more to gain from this battle than we can allow."""
    sides = s.view.battle.sides if s.view.battle else ()
    backed = s.side_of(_held(s) or s.me)
    return any(side.lead in backed and (_fighting(s) or s.is_a_contender(side.lead)) for side in sides)


def _dear(s: Situation) -> bool:
    return s.view.lot is not None and s.view.lot.high_bid >= 3


# By use: whether this is the moment for it. Any other use is taken at the first chance, as a card is lost on allying.
_WORTH_IT: dict[str, Callable[[Situation], bool]] = {
    **dict.fromkeys(("stop_voice", "stop_prescience", "stop_sardaukar", "stop_traitor"), _against_us_or_a_contender),
    "stop_face_dancer": lambda s: s.view.battle is not None and s.view.battle.winner == s.me,
    **dict.fromkeys(("free_card", "emperor_pays", "divert_sale"), _dear),
    "flip_advisors": lambda s: any(s.stack(each).total >= s.threat(each) for each in s.mine.advisors),
    "second_shipment": lambda s: s.spice >= 3 and s.mine.reserves.total >= 3,
    "take_shipment_payment": lambda s: s.frame().get("count", 3) >= 3,
    "replace_bought_card": lambda s: worth_keeping(s, s.memory.last_card or "") < 2,
}


def _held(s: Situation) -> str | None:
    card: str | None = s.view.modules["nexus_cards"]["held"].get(s.me)
    return card


def _has_a_use(s: Situation) -> bool:
    card = _held(s) or ""
    mode = mode_of(card, s.me, s.view.factions)
    return any((use.card, use.mode) == (card, mode) and (s.advanced or not use.advanced) for use in NEXUS_USES.values())


@answers("draw_nexus_card", "confirm_nexus_card")
def draw(s: Situation) -> Wishes:
    return {"action": "keep" if _has_a_use(s) else "draw"}


@answers("nexus_card")
def in_a_window(s: Situation) -> Wishes | None:
    use = _BY_RULE.get(s.prompt.rule, "")
    if "play" not in s.offered() or not _WORTH_IT.get(use, lambda s: True)(s):
        return None
    details = (plans.voice(s) or {}) | (plans.prescience(s) or {}) if s.view.battle else {}
    if use != "borrow_voice":
        details["card"] = lambda card: worth(s, card)
    details["territories"] = lambda each: s.stack(each).total >= s.threat(each)
    return details | PLAY | {"territory": lambda each: sum(s.stack(each, rival).total for rival in s.rivals)}


@answers("return_traitors")
def return_traitors(s: Situation) -> Wishes:
    return {"cards": lambda card: -s.use_as_a_traitor(card)}


@plays("exchange_one_traitor", before=("shipment",))
@plays("renew_face_dancers", before=("shipment",))
@plays("take_duke_vidal", before=("shipment",))
def at_the_first_chance(s: Situation) -> Wishes:
    return {}


@plays("random_discard", before=("battle_plan",))
def disarm_choam(s: Situation) -> Wishes | None:
    return {} if s.battle_sides()[1].lead == "choam" else None


@plays("ask_about_traitors", before=("battle_plan",))
def ask_about_traitors(s: Situation) -> Wishes | None:
    opponent = s.battle_sides()[1].lead
    return {"faction": opponent} if opponent in s.offered("faction") else None


@plays("return_terror_token", before=("shipment",))
def clear_the_way(s: Situation) -> Wishes:
    """From the softest stronghold, which is where we would go."""
    return {"territory": lambda each: -s.threat(each) - 99 * (each in s.held(s.me))}


@plays("send_ally_home", before=("revive",))
def send_ally_home(s: Situation) -> Wishes:
    return {"territory": lambda each: s.threat(each) + 9 * (each in s.strongholds)}
