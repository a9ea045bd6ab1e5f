"""A case's actions, as answers to the engine's prompts. One action may take several."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from kanly.domain.components.board import FREMEN_REACH, TERRITORY_OF
from kanly.domain.components.factions import BENE_GESSERIT, CHOAM, ECAZ, FREMEN, GUILD, IXIANS, MORITANI, RICHESE
from kanly.domain.components.forces import NO_FORCES, Forces, Group
from kanly.domain.engine.fields import Values
from kanly.domain.modules.factions.ecaz.occupy import ShareSpice
from kanly.domain.position import Position
from kanly.domain.rules.phases.battle.battle import Battle
from kanly.domain.rules.phases.battle.losses import TakeLosses
from kanly.domain.rules.phases.battle.weapons import POISON_TOOTH, attack_of
from kanly.domain.rules.phases.movement import Moving, Survey
from scripts.lib.recorded.positions import Json


@dataclass
class Move:
    seat: str
    prompt: str
    values: Values | Callable[[Position], Values]
    # Tells this prompt from another of the same name.
    fits: Callable[[Position], bool] = lambda p: True
    # The engine makes a decision itself when there is no real choice.
    may_be_obvious: bool = False
    # The fact that shows it was this very decision that the engine made: its `type` and some of its fields.
    fact: Json | None = None
    any_time: bool = False
    # Any-time plays that must come just before it: a pledge, or the offer of a Karama.
    first: list["Move"] = field(default_factory=list)
    repeats: bool = False


def _counts(a: Json) -> Json:
    return {"ordinary": a.get("ordinary", 0) + a.get("advisors", 0), "elite": a.get("elite", 0)} | (
        {"no_field": 1} if a.get("no_field") is True else {}
    )


def group_of(a: Json) -> Json:
    return {location: _counts(counts) for location, counts in a["from"].items()}


def _top_has(**fields: Any) -> Callable[[Position], bool]:
    return lambda p: all(getattr(p.stack[-1], name) == value for name, value in fields.items())


def _pledge(p: Position, seat: str, amount: int) -> list[Move]:
    ally = p.factions[seat].ally
    return [Move(ally, "pledge", {"amount": amount}, any_time=True)] if ally and amount else []


def _share(a: Json) -> Values:
    return {"ally_pays": a.get("ally_pays", 0)}


def _shipment(p: Position, a: Json) -> Iterator[Move]:
    seat, to = a["seat"], a.get("to", "reserves")
    first = _pledge(p, seat, a.get("ally_pays", 0))
    values: Values = {"to": to}
    if giver := a.get("karama_from"):
        first.append(Move(giver, "offer_karama", {"to": seat, "card": a["karama"]}, any_time=True))
    if a.get("karama"):
        values["karama"] = giver or a["karama"]
    if "no_field" in a and seat != RICHESE:
        yield Move(seat, "shipment", values | {"action": "ask_no_field"}, first=first)
        yield Move(RICHESE, "lend_no_field", {"action": "offer", "token": a["no_field"], "pays": a.get("ally_pays", 0)})
        yield Move(seat, "accept_no_field", {"action": "accept", "forces": {"reserves": _counts(a)}})
        return
    if "no_field" in a:
        values |= {"action": "no_field", "token": a["no_field"]}
    elif "from" in a:
        values |= {"action": a["do"], "from": TERRITORY_OF[a["from"]], "forces": {a["from"]: _counts(a)}}
    else:
        by_guild = seat == FREMEN and p.factions[seat].ally == GUILD and to not in FREMEN_REACH
        values |= {
            "action": "cross_ship" if by_guild else "ship",
            "from": "reserves",
            "forces": {"reserves": _counts(a)},
        }
    yield Move(seat, "shipment", values | _share(a), first=first)


def move_values(p: Position, a: Json) -> Values:
    origin, group = TERRITORY_OF[next(iter(a["from"]))], group_of(a)
    values = {"action": "move", "from": origin, "to": a["to"], "forces": group}
    move = p.stack[-1]
    if isinstance(move, Moving):
        # Where the storm splits their territory, Ixians are asked whether the group needs a cyborg's range.
        survey = Survey(p, move)
        near, far = (survey.sources(origin, a["to"], aided) for aided in (False, True))
        if survey.range.needs_elite and near != far:
            values["with_elite"] = not group.keys() <= near.keys()
    return values


def _move(a: Json, seat: str, prompt: str) -> Iterator[Move]:
    yield Move(seat, prompt, lambda p: move_values(p, a))
    if any(counts.get("advisors") for counts in a["from"].values()) and not a.get("as_advisors"):
        yield Move(seat, "flip_to_fighters", {"action": "use"}, may_be_obvious=True)


def _free_revival(a: Json) -> Values:
    forces = {"forces": {"tanks": _counts(a)}} if a.get("ordinary") or a.get("elite") else {}
    return {"action": "leader", "leader": a["leader"]} | forces if a.get("leader") else {"action": "forces"} | forces


def _ambassador(a: Json) -> Iterator[Move]:
    seat, effect = a["beneficiary"], a.get("copy") or a["token"]
    here = _top_has(territory=a["territory"], entrant=a["entrant"])
    yield Move(ECAZ, "ambassador", {"action": "trigger" if seat == ECAZ else "trigger_for_ally"}, here)
    if a.get("copy"):
        yield Move(seat, "copy_ambassador", {"effect": effect})
    if effect == "choam" and a.get("discard"):
        yield Move(seat, "choam_ambassador", {"discard": a["discard"]})
    elif effect == "ixians" and a.get("discard"):
        yield Move(seat, "ixian_ambassador", {"discard": a["discard"][0]})
    elif effect == "guild" and (a.get("ordinary") or a.get("elite")):
        yield Move(seat, "guild_ambassador", {"action": "ship", "to": a["to"], "forces": {"reserves": _counts(a)}})
    elif effect == "fremen" and a.get("from"):
        yield from _move(a | {"as_advisors": a.get("as_advisors", True)}, seat, "fremen_ambassador")
    elif effect == "tleilaxu" and (a.get("leader") or a.get("ordinary") or a.get("elite")):
        yield Move(seat, "tleilaxu_ambassador", _free_revival(a))
    elif effect == "ecaz" and a.get("choice"):
        fact = {"type": "alliance_offered" if a["choice"] == "alliance" else "duke_changed_hands", "rule": "AMB-20"}
        yield Move(seat, "ecaz_ambassador", {"action": a["choice"]}, may_be_obvious=True, fact=fact)
        if a.get("lend_duke_vidal"):
            yield Move(ECAZ, "lend_duke", {"action": "lend"}, may_be_obvious=True)


def terror_revealed(a: Json) -> Json:
    return {"type": "terror_revealed", "territory": a["territory"], "entrant": a["entrant"]}


def _terror(a: Json) -> Iterator[Move]:
    here = _top_has(territory=a["territory"], entrant=a["entrant"])
    yield Move(
        MORITANI,
        "terror",
        {"action": "reveal"},
        here,
        may_be_obvious=True,
        fact=terror_revealed(a) | {"token": a["token"]},
    )
    if a["token"] == "robbery":
        yield Move(MORITANI, "robbery", {"action": a["choice"]})
    elif a.get("give"):
        yield Move(MORITANI, "sabotage", {"card": a["give"]})
    elif a["token"] == "sneak_attack" and a.get("ordinary"):
        yield Move(MORITANI, "sneak_attack", {"forces": {"reserves": _counts(a)}})


def _plan(p: Position, a: Json, case: Json) -> Iterator[Move]:
    seat, dialed = a["seat"], Forces(a.get("ordinary", 0), a.get("elite", 0))
    values = {slot: a.get(slot) or "none" for slot in ("leader", "weapon", "defense")}
    values |= {
        "dial": a.get("dial", 0),
        "spice": a.get("spice", 0),
        "kwisatz_haderach": a.get("kwisatz_haderach", False),
    }
    yield Move(seat, "battle_plan", values | _share(a), first=_pledge(p, seat, a.get("ally_pays", 0)))

    def is_this_side(p: Position) -> bool:
        return p.battle is not None and p.frame(TakeLosses).faction in p.battle.side_of(seat).members

    def losses(p: Position) -> Values:
        frame, side = p.frame(TakeLosses), p.fight.side_of(seat)
        lost = frame.sets[0] if frame.faction == side.escort else side.fielded - dialed if frame.to_reserves else dialed
        chosen = {} if frame.to_reserves else _sectors_lost(case, frame.faction)
        return {
            "ordinary": lost.ordinary,
            "elite": lost.elite,
            "ordinary_from": _pick(frame.among, "ordinary", lost.ordinary, chosen),
            "elite_from": _pick(frame.among, "elite", lost.elite, chosen),
        }

    for member in filter(None, (seat, p.factions[seat].ally)):
        yield Move(member, "take_losses", losses, is_this_side, may_be_obvious=True, repeats=True)
    # A case withholds the Tooth for the whole battle, so a Mirror Weapon's copy too.
    withheld = any(each["do"] == "withhold_poison_tooth" for each in case["actions"])
    yield Move(seat, "use_weapon", {"action": "spare" if withheld else "kill"}, _has_tooth(seat), may_be_obvious=True)


def _has_tooth(seat: str) -> Callable[[Position], bool]:
    return lambda p: attack_of(p.fight, p.fight.side_of(seat)) == POISON_TOOTH


def _substitution(a: Json, case: Json) -> Callable[[Position], Values]:
    def values(p: Position) -> Values:
        here, lost = p.factions[IXIANS].forces[p.fight.territory], p.frame(Battle).winners_losses
        chosen = _sectors_lost(case, IXIANS)
        still_to_lose = {place: forces - lost.get(place, NO_FORCES) for place, forces in chosen.items()}
        to_save = {place: forces - chosen.get(place, NO_FORCES) for place, forces in lost.items()}
        return {
            "action": "use",
            "suboids": _pick(here, "ordinary", a["count"], still_to_lose),
            "cyborgs": _pick(lost, "elite", a["count"], to_save),
        }

    return values


def _sectors_lost(case: Json, faction: str) -> Group:
    chosen = (each["from"] for each in case["actions"] if (each["do"], each.get("seat")) == ("take_losses", faction))
    return {place: Forces(**_counts(counts)) for place, counts in next(chosen, {}).items()}


def _pick(group: Group, kind: str, count: int, preferred: Group) -> Json:
    """So many forces of one kind out of the group, the preferred ones first."""
    taken: Counter[str] = Counter()
    for wanted in (preferred, group):
        for place, forces in sorted(group.items()):
            most = getattr(forces.at_most(wanted.get(place, NO_FORCES)), kind)
            taken[place] += max(0, min(count - taken.total(), most - taken[place]))
    return {place: {kind: part} for place, part in taken.items() if part}


def _face_dance(a: Json) -> Values:
    taken = a.get("from", {}) | ({"reserves": a["from_reserves"]} if a.get("from_reserves") else {})
    forces, to = ({place: {"ordinary": n} for place, n in counts.items()} for counts in (taken, a.get("to", {})))
    return {"action": "reveal", "forces": forces, "to": to}


def _revival(p: Position, a: Json) -> Move:
    extra = a.get("emperor_pays_for", {})
    values = {"action": "revive", "leader": a.get("leader") or "none", **_counts(a)}
    values |= {f"extra_{kind}": count for kind, count in _counts(extra).items()}
    ally = p.factions[a["seat"]].ally
    return Move(
        a["seat"], "revive", values, first=_pledge(p, a["seat"], p.factions[ally].spice if extra and ally else 0)
    )


def _bid(p: Position, a: Json, style: str) -> Move:
    seat, first = a["seat"], _pledge(p, a["seat"], a.get("ally_pays", 0))
    if style == "silent":
        return Move(seat, "silent_bid", {"amount": a.get("amount", 0)} | _share(a), first=first)
    if a["do"] == "pass":
        # Richese is not asked to bid last on a lot that nobody wants (AUCT-6).
        return Move(seat, "bid", {"action": "pass"}, may_be_obvious=True)
    how = {"karama": a["karama"]} if a.get("karama") else _share(a)
    return Move(seat, "bid", {"action": "bid", "amount": a["amount"]} | how, first=[] if a.get("karama") else first)


def _split(a: Json) -> Iterator[Move]:
    def here(p: Position) -> bool:
        return bool(p.frame(ShareSpice).territories[0] == a["territory"])

    yield Move(ECAZ, "share_spice", {"action": "propose", "share": a["shares"].get(ECAZ, 0)}, here)
    yield Move("", "agree_share", {"action": "accept"}, here)


def moves_for(p: Position, a: Json, case: Json) -> Iterator[Move]:
    seat, verb = a.get("seat") or "", a["do"]
    at_entry = _top_has(territory=a.get("territory"), entrant=a.get("entrant"))
    match verb:
        case "ship" | "cross_ship" | "ship_to_reserves":
            yield from _shipment(p, a)
        case "move":
            yield from _move(a, seat, "move")
        case "storm_losses":
            counts = _counts(a)
            yield Move(seat, "take_losses", counts, lambda p: a["location"] in p.frame(TakeLosses).among, True)
        case "flip_to_advisors":
            yield Move(seat, "intrusion", {"action": "use"}, _top_has(territory=a["territory"]))
        case "accompany":
            fits = (lambda p: True) if a["to"] == "polar_sink" else _top_has(shipped_to=a["to"])
            yield Move(BENE_GESSERIT, "accompany", {"action": "use", "to": a["to"]}, fits)
        case "place_ambassador" | "place_terror":
            yield Move(seat, verb, {"action": "use", "token": a["token"], "territory": a["territory"]})
        case "decline_ambassador":
            yield Move(seat, "ambassador", {"action": "leave"}, at_entry)
        case "decline_terror" | "offer_alliance":
            yield Move(seat, "terror", {"action": "pass" if verb == "decline_terror" else verb}, at_entry)
        case "trigger_ambassador":
            yield from _ambassador(a)
        case "accept_alliance" | "refuse_alliance":
            yield Move(seat, "alliance_offer", {"action": verb.removesuffix("_alliance")})
        case "reveal_terror":
            yield from _terror(a)
        case "discard" if p.phase == "battle":
            yield Move(seat, "keep_cards", {"discard": a["cards"]})
        case "discard":
            yield from (Move(seat, "discard", {"card": card}) for card in a["cards"])
        case "choose_battle":
            fact = {"type": "battle_began", "territory": a["territory"], "aggressor": seat, "defender": a["against"]}
            picked = {"territory": a["territory"], "against": a["against"]}
            yield Move(seat, "pick_battle", picked, may_be_obvious=True, fact=fact)
        case "choose_fighter":
            yield Move(ECAZ, "name_lead", {"lead": a["fighter"]})
        case "voice":
            yield Move(seat, "voice", {"action": "use", "command": a["command"], "card": a["card"]})
        case "plan":
            yield from _plan(p, a, case)
        case "call_traitor":
            yield Move(seat, verb, {"action": "call"})
        case "portable_snooper":
            yield Move(seat, verb, {"action": "play"})
        case "stone_burner":
            use = {"action": "kill" if a["choice"] == "kill" else "spare"}
            yield Move(seat, "use_weapon", use, lambda p: not _has_tooth(seat)(p))
        case "substitute_suboids":
            yield Move(IXIANS, "substitution", _substitution(a, case))
        case "take_tech_token":
            fact = {"type": "tech_token_taken", "token": a["token"], "faction": seat}
            yield Move(seat, verb, {"token": a["token"]}, may_be_obvious=True, fact=fact)
        case "capture_leader":
            yield Move(seat, "capture", {"action": "use"})
            yield Move(seat, "captive", {"action": "keep" if a["fate"] == "keep" else "execute"})
        case "keep_card":
            yield Move(seat, verb, {"action": "use", "card": a["card"]})
        case "assassinate":
            yield Move(seat, verb, {"leader": a["leader"]})
        case "pay_off_audit":
            yield Move(CHOAM, "audit", {"action": "use"})
            yield Move(seat, verb, {"action": "pay"})
        case "face_dance":
            yield Move(seat, "face_dancer", _face_dance(a))
        case "revive":
            yield _revival(p, a)
        case "tleilaxu_ghola":
            yield Move(seat, verb, _free_revival(a), any_time=True)
        case "family_atomics" | "weather_control":
            sectors = {"sectors": a.get("sectors", 0)} if verb == "weather_control" else {}
            yield Move(seat, "storm_cards", {"action": "play", "card": verb} | sectors)
        case "jubba_cloak":
            yield Move(seat, verb, {"action": "play", "territory": TERRITORY_OF[a["location"]]})
        case "split_spice":
            yield from _split(a)
        case "bid" | "pass":
            yield _bid(p, a, case["before"]["auction"]["type"])
        case "karama_buy":
            yield Move(seat, "bid", {"action": "take_with_karama", "karama": a["karama"]})
        case "take_losses" | "withhold_poison_tooth" | "move_storm" | "collect_spice" | "check_victory" | "reach":
            pass  # Read with the plan, or done by the table.
        case _:
            raise ValueError(f"unknown action {verb!r}")
