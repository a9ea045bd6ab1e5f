"""Leader Skills."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from kanly.domain.board.places import territory_of
from kanly.domain.components.factions import GUILD
from kanly.domain.components.forces import RESERVES, Forces
from kanly.domain.components.skills import BUREAUCRAT, PLANETOLOGIST, RIHANI, SPICE_BANKER
from kanly.domain.engine.fields import Field, OneOf, Values
from kanly.domain.modules.leader_skills import SKILLED
from kanly.domain.modules.leader_skills.learning import NewSkill
from kanly.domain.modules.leader_skills.payments import LEAST_FOR_THE_BUREAUCRAT, Payment
from kanly.domain.modules.leader_skills.skills import SKILL_DECK, LeaderSkills, fields
from kanly.domain.position import TRAITOR_DECK, Position
from kanly.domain.rules.phases.battle.battle import Battle, winning_side
from kanly.domain.rules.phases.battle.losses import TakeLosses
from kanly.domain.table.deals import BRIBES
from kanly.infra.staging import Staging
from scripts.lib.recorded.chance import OWN_WAYS, UNORDERED_PILES, RecordedChance
from scripts.lib.recorded.driver import DECLINING
from scripts.lib.recorded.moves import Action, Json, Move, amends, answering, counts, group_of, play, verb
from scripts.lib.recorded.positions import describes, lays_out
from scripts.lib.recorded.rulings import Situation, departs_from
from scripts.lib.recorded.verbs.battle import pick
from scripts.lib.recorded.verbs.shipment_movement import SHIPMENTS, has_an_elite


def _next_deals(chance: RecordedChance, p: Position, deck: Sequence[str]) -> list[str]:
    """The deck is shuffled after every deal but those of setup, so only the next one has to be right."""
    if isinstance(p.stack[-1], NewSkill):
        chance.use(p, "skills")
    while p.phase == "setup" and LeaderSkills.of(p).skills and chance.use(p, "skills"):
        pass
    deals = chance.to_come(p, "skills")
    if p.phase == "setup" and not LeaderSkills.of(p).skills:
        deals = sorted(deals[: len(p.seats)], key=lambda deal: p.seats.index(deal["to"]))
    return [skill for deal in deals for skill in deal["items"]]


def _glimpse(chance: RecordedChance, p: Position, cards: Sequence[str]) -> list[str] | None:
    """The Decipherer's look comes straight before a shuffle of the deck, which is where its draw is used up."""
    if not isinstance(p.stack[-1], Battle):
        return None
    return next((each["items"] for each in chance.to_come(p, "rihani")), None)


def _after_a_glimpse(chance: RecordedChance, p: Position, cards: Sequence[str]) -> list[str] | None:
    side = winning_side(p) if isinstance(p.stack[-1], Battle) else None
    seen = chance.use(p, "rihani") if side else None
    return seen if side and fields(p, side, RIHANI) else None


OWN_WAYS.update({SKILL_DECK: _next_deals, "traitor": _glimpse, TRAITOR_DECK: _after_a_glimpse})
UNORDERED_PILES.append(SKILL_DECK)
DECLINING["copy_defense"] = lambda p, seat: {"action": "decline"}


@verb("choose_skill")
def choose_skill(a: Action) -> Iterator[Move]:
    if a.phase == "setup":
        yield Move(a.seat, a.verb, {"skill": a["skill"], "leader": a["leader"]})
        return
    revival = max((index for index, each in enumerate(a.earlier) if each.get("leader") == a["leader"]), default=None)
    draw = Move(a.seat, "draw_skills", {"action": "draw"}, lambda p: p.frame(NewSkill).leader == a["leader"])
    yield replace(draw, follows=revival)
    yield Move(a.seat, a.verb, {"skill": a["skill"]}, follows=revival)


@verb("hide_leader")
def hide_leader(a: Action) -> Iterator[Move]:
    yield Move(a.seat, a.verb, {"action": "hide"})


@verb("mentat_question")
def mentat_question(a: Action) -> Iterator[Move]:
    yield Move(a.seat, a.verb, {"action": "ask", "card": a["card"]})


@verb("mentat_answer")
def mentat_answer(a: Action) -> Iterator[Move]:
    yield Move(a.seat, "answer_mentat", {"card": a.get("card") or "none"})


@verb("diplomat_copy")
def diplomat_copy(a: Action) -> Iterator[Move]:
    yield Move(a.seat, "copy_defense", {"action": "copy", "card": a["card"]})


@verb("retreat")
def retreat(a: Action) -> Iterator[Move]:
    values: Values = {"action": "retreat", "to": a["to"]}
    for kind in ("ordinary", "elite"):
        values[kind] = sum(each.get(kind, 0) for each in a["from"].values())
        values[f"{kind}_from"] = {place: {kind: each[kind]} for place, each in a["from"].items() if each.get(kind)}
    yield Move(a.seat, a.verb, values)


@verb("suk_graduate")
def suk_graduate(a: Action) -> Iterator[Move]:
    stays = Forces(**counts(a.get("stays", {})))
    saved, staying = stays + Forces(**counts(a.get("to_reserves", {}))), {a["stays_at"]: stays} if stays else {}

    def values(p: Position) -> Values:
        lost = p.frame(TakeLosses).picked
        ordinary, elite = pick(lost, "ordinary", saved.ordinary, staying), pick(lost, "elite", saved.elite, staying)
        forces = {place: ordinary.get(place, {}) | elite.get(place, {}) for place in ordinary | elite}
        return {"action": "choose", "forces": forces}

    move = Move(a.seat, "save_forces", values, optional=True)
    move.add_if_asked(stays={place: counts(a["stays"]) for place in staying})
    yield move


@verb("rihani_exchange")
def rihani_exchange(a: Action) -> Iterator[Move]:
    yield Move(a.seat, "exchange_traitor", {"action": "exchange", "keep": a["keep"], "give_up": a["give_up"]})


@verb("bureaucrat")
def bureaucrat(a: Action) -> Iterator[Move]:
    move = replace(play(a), fits=lambda p: p.frame(Payment).payee == a["against"], reaction=True)
    # An early revival is listed together with the rest of its faction's revival, and paid for first.
    match a.earlier[-2:]:
        case [{"do": "early_revival", "price": price}, {"do": "revive"}] if price >= LEAST_FOR_THE_BUREAUCRAT:
            move.follows = a.index - 2
    yield move


@amends("banker")
def stake(a: Action, moves: list[Move]) -> None:
    for move in answering(moves, "battle_plan"):
        move.add(stake=a["banker"])


@amends("smuggled")
def smuggled(a: Action, moves: list[Move]) -> None:
    for move in answering(moves, "shipment", "accept_no_field"):
        move.add_if_asked(one_more={a.get("from", RESERVES): counts(a["smuggled"])})


@amends("planetologist")
def planetologist(a: Action, moves: list[Move]) -> None:
    for move in answering(moves, "move"):
        if a["planetologist"] == "range":
            move.change(lambda p, values: values | {"aids": [*values.get("aids", ()), PLANETOLOGIST]})
            continue
        group, origin = group_of(a["from"]), territory_of(next(iter(a["from"])))
        first = {place: each for place, each in group.items() if territory_of(place) == origin}
        rest = {place: each for place, each in group.items() if place not in first}
        move.add(forces=first, also_from=territory_of(next(iter(rest))), also_forces=rest)
        move.add_if_asked(with_elite=has_an_elite(first), also_with_elite=has_an_elite(rest))


@amends("sandmaster")
def sandmaster(a: Action, moves: list[Move]) -> None:
    def way(field: Field) -> Any:
        ways = field.options if isinstance(field, OneOf) else ()
        return next((each for each in ways if set(a["sandmaster"]) <= set(each.split("_and_"))), field.default())

    for move in answering(moves, "move"):
        move.add(spice_from=a["sandmaster"])
        move.if_asked["by_way_of"] = way


@lays_out
def teach(staging: Staging, position: Json) -> None:
    p = staging.p
    if SKILLED not in p.rules.modules:
        return
    LeaderSkills.to_change(p).skills = dict(position.get("skills", {}))
    p.piles[SKILL_DECK] = list(position.get("skill_deck", ()))
    for leader in position.get("skills", ()):
        p.leaders[leader].privy = ()
    for faction, sheet in position["factions"].items():
        if sheet.get("spice_banked"):
            p.factions[faction].waiting_spice[BRIBES] = sheet["spice_banked"]


@describes
def skills(p: Position, position: Json) -> None:
    if SKILLED not in p.rules.modules:
        return
    known = LeaderSkills.of(p).skills
    position |= {"skills": dict(known), "skill_deck": list(p.piles[SKILL_DECK])}
    position["skills_not_shown"] = [leader for leader in known if p.leaders[leader].captor]
    for faction, sheet in position["factions"].items():
        sheet["spice_banked"] = p.factions[faction].waiting_spice.get(BRIBES, 0)
        sheet["spice_pending"] -= sheet["spice_banked"]


@departs_from("SKILL-31")
def guilds_share_is_a_payment(s: Situation) -> bool:
    """There the Guild's part of its ally's fare is a payment to the bank, which shows how the two split it."""
    allies = [each for pair in s.before.get("alliances", ()) if GUILD in pair for each in pair]
    watched = not {SPICE_BANKER, BUREAUCRAT}.isdisjoint(s.before.get("skills", {}).values())
    return watched and any(a.seat in allies and a.get("ally_pays") for a in s.all(*SHIPMENTS))


@departs_from("E1C-15")
def amal_after_the_bankers_spice(s: Situation) -> bool:
    waiting = any(sheet.get("spice_banked") for sheet in s.before["factions"].values())
    return s.phase == "mentat_pause" and waiting and bool(s.all("amal"))
