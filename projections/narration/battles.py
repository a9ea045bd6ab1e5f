"""Sentences for a battle."""

from __future__ import annotations

from kanly.domain.components.names import name
from kanly.projections.narration.phrases import Line, Shown, by_value, either, plan
from kanly.projections.words import fill, word


def _decided(e: Shown) -> str:
    if e["by"] != "totals":
        results = {
            "traitor": "{winner} win in {territory} by treachery, and lose nothing.",
            "both_traitors": "Both leaders are traitors, and both sides lose in {territory}.",
            "explosion": "Lasgun meets Shield: everything in {territory} is destroyed.",
        }
        return fill(results[e["by"]], e)
    high, low = sorted(e["totals"].values(), reverse=True)
    measure = " undialed forces" if e["rule"] == "CACHE-11" else ""
    why = "the aggressor wins a tie" if e["winner"] == e["aggressor"] else "a tie in this battle is theirs"
    tie = f", as {why}" if high == low else ""
    return f"{name(e['winner'])} win in {name(e['territory'])}, {high} to {low}{measure}{tie}."


def _settled(e: Shown) -> str:
    parts = [
        f"{verb} {word(key, e[key])}" for verb, key in (("keep", "kept"), ("must part with", "discarded")) if e[key]
    ]
    return f"{name(e['faction'])} {', and '.join(parts)}."


def _with_plan(text: str) -> Line:
    return lambda e: fill(text, e) + (f": {plan(e['plan'], e.get('dial_hidden', False))}." if "plan" in e else ".")


LINES: dict[str, Line] = {
    "battle_began": "{aggressor} battle {defender} in {territory}.",
    "side_joined": either(
        "escort",
        "{members} fight as one: {lead} lead, the forces of {troops} are dialed, and {escort} add half of theirs.",
        "{lead} must dial their own forces, and their partner adds nothing.",
    ),
    "voice_used": either(
        "must", "The Voice: {faction} must play {card}.", "The Voice: {faction} must not play {card}."
    ),
    "prescience_asked": lambda e: f"Atreides use Prescience on the {e['element']} of {name(e['faction'])}.",
    "prescience_answered": lambda e: (
        f"{name(e['faction'])} fix their {e['element']}" + (f": {name(e['value'])}." if "value" in e else ".")
    ),
    "plan_demanded": "{faction} must seal their plan first, and show it to {to}.",
    "plan_seen": _with_plan("{to} see the plan of {faction}"),
    "leaderless_declared": "{faction} can field no leader, and so no cards.",
    "plan_sealed": _with_plan("{faction} seal their plan"),
    "plan_withdrawn": "{faction} take their plan back.",
    "plan_revealed": _with_plan("{faction} reveal their plan"),
    "defense_added": "{faction} add the {card} to their plan.",
    "weapon_use_chosen": by_value(
        "use", kill="{faction} use the {card} to kill.", spare="{faction} do not use the {card} to kill."
    ),
    "dial_raised": "{faction} add {bonus} to their dial.",
    "ties_won_by": "{faction} are now the aggressor, and win a tie.",
    "traitor_call_sealed": lambda e: (
        f"{name(e['faction'])} "
        + {True: "call traitor.", False: "keep quiet.", None: "decide on a traitor call."}[e.get("calls")]
    ),
    "traitor_called": "{leader} betrays their side to {side}.",
    "battle_decided": _decided,
    "leader_fought": "{leader} can fight only in {territory} for the rest of this turn.",
    "played_cards_settled": _settled,
    "battle_losses_counted": "{faction} have lost {total} of the 7 forces that wake the Kwisatz Haderach.",
    "battle_ended": "The battle is over.",
}
