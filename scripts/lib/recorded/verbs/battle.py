"""One battle, from its choice to the Face Dancer."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator

from kanly.domain.components.factions import (
    CHOAM,
    IXIANS,
)
from kanly.domain.components.forces import NO_FORCES, Forces, Group, together
from kanly.domain.engine.fields import Values
from kanly.domain.position import Plan, Position
from kanly.domain.rules.phases.battle.battle import Battle
from kanly.domain.rules.phases.battle.losses import TakeLosses
from kanly.domain.rules.phases.battle.phase import battles_of
from kanly.domain.rules.phases.battle.plans import element_of
from kanly.domain.rules.phases.battle.weapons import POISON_TOOTH, attack_of
from kanly.domain.rules.pieces.territories import forces_in, partner_of
from scripts.lib.recorded.moves import (
    Action,
    Json,
    Move,
    counts,
    play,
    use,
    verb,
)


@verb("choose_battle")
def choose_battle(a: Action) -> Iterator[Move]:
    fact = {"type": "battle_began", "territory": a["territory"], "aggressor": a.seat}

    def picked(p: Position) -> Values:
        """Ecaz and its ally are one enemy, whichever of the two is named (OCC-3)."""
        side = (a["against"], partner_of(p, a["against"]))
        named = [each for each in battles_of(p, a.seat).get(a["territory"], ()) if each in side]
        return {"territory": a["territory"], "against": [*named, a["against"]][0]}

    yield Move(a.seat, "pick_battle", picked, optional=True, fact=fact, in_turn=True)


@verb("choose_fighter")
def choose_fighter(a: Action) -> Iterator[Move]:
    yield Move(a.seat, "name_lead", {"lead": a["fighter"]})


@verb("voice")
def voice(a: Action) -> Iterator[Move]:
    yield use(a, command=a["command"], card=a["card"])


@verb("prescience")
def prescience(a: Action) -> Iterator[Move]:
    yield use(a, element=a["element"])


@verb("karama_see_plan")
def karama_see_plan(a: Action) -> Iterator[Move]:
    yield play(a, "whole_plan", faction=a["against"])


@verb("residual_poison", "portable_snooper")
def battle_card(a: Action) -> Iterator[Move]:
    yield play(a)


@verb("plan")
def plan(a: Action) -> Iterator[Move]:
    seat, share = a.seat, a.get("ally_pays", 0)
    made = Plan(a.get("dial", 0), a.get("leader"), a.get("weapon"), a.get("defense"))

    def foreseen(p: Position) -> Values:
        element = getattr(p.stack[-1], "element")  # noqa: B009
        return {element: made.dial if element == "dial" else element_of(made, element)}

    yield Move(seat, "answer_prescience", foreseen, optional=True, pledge=share, repeats=True)
    values = {slot: a.get(slot) or "none" for slot in ("leader", "weapon", "defense")}
    values |= {"dial": made.dial, "spice": a.get("spice", 0), "ally_pays": share}
    yield Move(seat, "battle_plan", values | {"kwisatz_haderach": a.get("kwisatz_haderach", False)}, pledge=share)
    yield _losses(a)
    # The Tooth is withheld for the whole battle, so a Mirror Weapon's copy too.
    tooth = {"action": "spare" if a.in_battle("withhold_poison_tooth") else "kill"}
    yield Move(seat, "use_weapon", tooth, _has_tooth(seat), optional=True)


def _losses(a: Action) -> Move:
    dialed = Forces(a.get("ordinary", 0), a.get("elite", 0))

    def is_this_side(p: Position) -> bool:
        return p.battle is not None and p.frame(TakeLosses).faction in p.battle.side_of(a.seat).members

    def values(p: Position) -> Values:
        frame, side = p.frame(TakeLosses), p.fight.side_of(a.seat)
        lost = frame.sets[0] if frame.faction == side.escort else side.fielded - dialed if frame.to_reserves else dialed
        chosen = {} if frame.to_reserves else _sectors_lost(a, frame.faction)
        if frame.cause == "explosion":  # Whatever was dialed (HW-36).
            lost = together(chosen) if chosen else frame.sets[0]
        return {
            "ordinary": lost.ordinary,
            "elite": lost.elite,
            "ordinary_from": pick(frame.among, "ordinary", lost.ordinary, chosen),
            "elite_from": pick(frame.among, "elite", lost.elite, chosen),
        }

    return Move("", "take_losses", values, is_this_side, optional=True, repeats=True)


def _sectors_lost(a: Action, faction: str) -> Group:
    chosen = (each["from"] for each in a.in_battle("take_losses") if each.get("seat") == faction)
    return {place: Forces(**counts(each)) for place, each in next(chosen, {}).items()}


def pick(group: Group, kind: str, count: int, preferred: Group) -> Json:
    """So many forces of one kind out of the group, the preferred ones first."""
    taken: Counter[str] = Counter()
    for wanted in (preferred, group):
        for place, forces in sorted(group.items()):
            most = getattr(forces.at_most(wanted.get(place, NO_FORCES)), kind)
            taken[place] += max(0, min(count - taken.total(), most - taken[place]))
    return {place: {kind: part} for place, part in taken.items() if part}


def _has_tooth(seat: str) -> Callable[[Position], bool]:
    return lambda p: attack_of(p.fight, p.fight.side_of(seat)) == POISON_TOOTH


@verb("take_losses", "withhold_poison_tooth")
def read_with_the_plan(a: Action) -> list[Move]:
    return []


@verb("stone_burner")
def stone_burner(a: Action) -> Iterator[Move]:
    values = {"action": "kill" if a["choice"] == "kill" else "spare"}
    yield Move(a.seat, "use_weapon", values, lambda p: not _has_tooth(a.seat)(p))


@verb("karama_add_to_dial")
def karama_add_to_dial(a: Action) -> Iterator[Move]:
    yield play(a, "bare_handed")


@verb("call_traitor")
def call_traitor(a: Action) -> Iterator[Move]:
    yield Move(a.seat, "call_traitor", {"action": "call"})


@verb("substitute_suboids")
def substitute_suboids(a: Action) -> Iterator[Move]:
    def values(p: Position) -> Values:
        here, lost = forces_in(p, IXIANS, p.fight.territory), p.frame(Battle).winners_losses
        chosen = _sectors_lost(a, IXIANS)
        still_to_lose = {place: forces - lost.get(place, NO_FORCES) for place, forces in chosen.items()}
        to_save = {place: forces - chosen.get(place, NO_FORCES) for place, forces in lost.items()}
        return {
            "action": "use",
            "suboids": pick(here, "ordinary", a["count"], still_to_lose),
            "cyborgs": pick(lost, "elite", a["count"], to_save),
        }

    yield Move(IXIANS, "substitution", values)


@verb("assassinate")
def assassinate(a: Action) -> Iterator[Move]:
    yield Move(a.seat, "assassinate", {"leader": a["leader"]})


@verb("karama_force_cards")
def karama_force_cards(a: Action) -> Iterator[Move]:
    yield play(a, "spite", discard=a.get("discard", []), keep=a.get("keep", []))


@verb("keep_card")
def keep_card(a: Action) -> Iterator[Move]:
    yield use(a, card=a["card"])


@verb("discard")
def discard(a: Action) -> Iterator[Move]:
    """A winner's played cards, or those over the hand limit."""
    plans = (each for each in a.in_battle("plan") if each["seat"] == a.seat)
    played = {each.get(slot) for each in plans for slot in ("leader", "weapon", "defense")}
    played |= {each["do"] for each in a.in_battle("portable_snooper")}
    if played.issuperset(a["cards"]) and a.phase == "battle":
        yield Move(a.seat, "keep_cards", {"discard": a["cards"]})
    else:
        yield from (Move(a.seat, "discard", {"card": card}) for card in a["cards"])


@verb("capture_leader")
def capture_leader(a: Action) -> Iterator[Move]:
    yield use(a, "capture")
    if a.get("fate"):
        yield Move(a.seat, "captive", {"action": "keep" if a["fate"] == "keep" else "execute"})


@verb("audit")
def audit(a: Action) -> Iterator[Move]:
    yield use(a)


@verb("pay_off_audit")
def pay_off_audit(a: Action) -> Iterator[Move]:
    if not a.in_battle("audit"):
        yield Move(CHOAM, "audit", {"action": "use"})
    yield Move(a.seat, "pay_off_audit", {"action": "pay"})


@verb("face_dance")
def face_dance(a: Action) -> Iterator[Move]:
    taken = a.get("from", {}) | ({"reserves": a["from_reserves"]} if a.get("from_reserves") else {})
    forces, to = ({place: {"ordinary": n} for place, n in each.items()} for each in (taken, a.get("to", {})))
    yield Move(a.seat, "face_dancer", {"action": "reveal"}).add_if_asked(forces=forces, to=to)
    # Where someone may object, the forces are named afterwards.
    yield Move(a.seat, "face_dancer_forces", {"forces": forces, "to": to}, optional=True)
