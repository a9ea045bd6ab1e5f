"""Karama, and the cards that are played outside a battle plan."""

from __future__ import annotations

from kanly.domain.board.places import territory_of
from kanly.domain.components.board import SECTORS, SHIELD_WALL
from kanly.domain.components.cards import KARAMA
from kanly.domain.components.factions import FREMEN
from kanly.domain.rules.phases.battle.weapons import POISONS
from kanly.infra.bots.cards import worth, worth_keeping
from kanly.infra.bots.odds import SHIELD, SNOOPER, VOICED, Odds
from kanly.infra.bots.player import answers, plays
from kanly.infra.bots.situation import Situation
from kanly.infra.bots.skills import Skill
from kanly.infra.bots.wishes import Wishes

PLAY = {"action": "play"}
BATTLE_POWERS = ("voice", "prescience", "traitor_for_ally", "fedaykin", "sardaukar", "fight_without_spice")


def in_a_battle_that_matters(s: Situation) -> bool:
    battle = s.view.battle
    if battle is None or not any(side.lead in s.side for side in battle.sides):
        return False
    return battle.territory in s.strongholds and s.stack(battle.territory, s.battle_sides()[0].troops).total >= 3


@answers("karama", needs=Skill.PLAYS_TRICKS)
def cancel(s: Situation) -> Wishes | None:
    window = s.frame("karama_window")
    if window["faction"] in s.side or window["advantage"] not in BATTLE_POWERS or not in_a_battle_that_matters(s):
        return None
    return PLAY | {"card": lambda card: card != KARAMA}


def cancel_with_the_plan(s: Situation) -> Wishes:
    """The same choice, where it comes as the first field of a battle plan."""
    if not (s.can(Skill.PLAYS_TRICKS) and in_a_battle_that_matters(s)):
        return {}
    return {"cancel": BATTLE_POWERS, "karama": lambda card: card != KARAMA}


@answers("harvester", "thumper", "amal", needs=Skill.PLAYS_TRICKS)
def make_room(s: Situation) -> Wishes:
    """These cards are worth less than their place in the hand. A standing order does the same at other tables."""
    return PLAY


@answers("portable_snooper", needs=Skill.PLAYS_TRICKS)
def portable_snooper(s: Situation) -> Wishes | None:
    theirs = s.battle_sides()[1].plan
    return PLAY if theirs and theirs.weapon in POISONS else None


@answers("semuta_drug", needs=Skill.USES_ITS_POWERS)
def semuta_drug(s: Situation) -> Wishes:
    return PLAY | {"card": lambda card: worth(s, card)}


@plays("juice_of_sapho", before=("shipment",), needs=Skill.USES_ITS_POWERS)
def juice_of_sapho(s: Situation) -> Wishes | None:
    """Nobody can answer the last shipment."""
    to_come = [each for each in s.still_to_ship if each in s.rivals]
    return {"order": "shipment"} if len(to_come) >= 2 and "shipment" in s.offered("order") else None


@plays("nullentropy_box", before=("shipment",), needs=Skill.PLAYS_TRICKS)
def nullentropy_box(s: Situation) -> Wishes | None:
    return {} if any(worth(s, card) >= 4 for card in s.memory.cards["discard"]) else None


@plays("distrans", before=("shipment",), needs=Skill.PLAYS_TRICKS)
def distrans(s: Situation) -> Wishes | None:
    dud = min(s.offered("card", {"to": s.offered("to")[0]}), key=lambda card: worth_keeping(s, card))
    return {"to": s.rivals, "card": dud} if worth_keeping(s, dud) < 1.5 else None


@plays("ornithopter", before=("move",), needs=Skill.PLAYS_TRICKS)
def ornithopter(s: Situation) -> Wishes | None:
    spare = any(forces.total > 5 for forces in s.mine.forces.values())
    return {"action": "two_groups" if s.has_ornithopters(s.me) else "long_flight"} if spare else None


@plays("truthtrance", before=("battle_plan",), needs=Skill.PLAYS_TRICKS)
def truthtrance(s: Situation) -> Wishes | None:
    """Pin down their weapon if we can choose a defense to match, and otherwise their defense."""
    opponent = s.battle_sides()[1].lead
    holding, own = Odds(s).holding(opponent), Odds(s).holding(s.me)
    asked = {each["subject"] for each in s.view.promises if each["faction"] == opponent}
    kinds = (
        ("poison_weapon", "projectile_weapon")
        if own[SHIELD] or own[SNOOPER]
        else ("poison_defense", "projectile_defense")
    )
    kind = max((each for each in kinds if each not in asked), key=lambda each: holding[VOICED[each][0]], default=None)
    return {"to": opponent, "question": "will_play", "subject": kind} if kind else None


@answers("answer_truthtrance")
def answer_truthtrance(s: Situation) -> Wishes | None:
    """Promise a card only if it is in the hand. Words a bot cannot read get the default, that it cannot know."""
    query = s.memory.last_query
    if query.get("question") != "will_play":
        return None
    holding = Odds(s).holding(s.me)
    held = query["subject"] in s.hand or any(holding[kind] for kind in VOICED.get(query["subject"], ()))
    return {"answer": "yes" if held else "no"}


def _storm_toll(s: Situation, distance: int, wall_down: bool = False) -> float:
    """What a storm of this length costs the others, less what it costs us."""
    toll = 0.0
    for faction, state in s.view.factions.items():
        weight = (-1.0 if faction in s.side else 2 * s.weights.spite) / (2 if faction == FREMEN and s.advanced else 1)
        for location, forces in state.forces.items():
            territory = territory_of(location)
            opened = wall_down and territory in ("arrakeen", "carthag", "imperial_basin")
            hit = (
                s.atlas.sector_of[location] > 0
                and s.sectors_ahead(location) <= distance
                and (opened or s.exposed(location))
            )
            if hit or (wall_down and territory == SHIELD_WALL):
                toll += weight * (forces.total + 6 * (territory in s.strongholds))
    return toll


def storm_merit(s: Situation, distance: int) -> float:
    """The storm also sets the order, and to ship last is to have the last word."""
    return _storm_toll(s, distance) + 3 * ((s.mine.circle - s.view.storm - distance - 1) % SECTORS) / SECTORS


@answers("dial_storm", needs=Skill.PLAYS_TRICKS)
def dial_storm(s: Situation) -> Wishes:
    if s.view.turn == 1:
        return {"dial": s.rng.randint(0, 20)}
    dials = (1, 2, 3)
    return {"dial": max(dials, key=lambda ours: sum(storm_merit(s, ours + theirs) for theirs in dials))}


@answers("storm_cards", needs=Skill.PLAYS_TRICKS)
def storm_cards(s: Situation) -> Wishes | None:
    if "play" not in s.offered():
        return None
    cards, coming = s.offered("card", PLAY), s.memory.storm_distance
    if "family_atomics" in cards and _storm_toll(s, coming, wall_down=True) >= _storm_toll(s, coming):
        return PLAY | {"card": "family_atomics"}

    if "weather_control" in cards:
        return PLAY | {"card": "weather_control", "sectors": max(range(11), key=lambda each: storm_merit(s, each))}
    return None
