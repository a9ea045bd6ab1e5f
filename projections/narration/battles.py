"""Sentences for a battle."""

from __future__ import annotations

from kanly.domain.components.names import name
from kanly.projections.declare import EFFECTS, Shown, minor, tell
from kanly.projections.phrases import bonus, with_plan
from kanly.projections.words import fill, listed, word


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
    return f"{name(e['winner'])} win in {name(e['territory'])}, {high} to {low}{measure}{tie}.{_bonuses(e)}"


def _bonuses(e: Shown) -> str:
    counted = [
        f"{name(faction)} {listed(bonus(**each) for each in bonuses)}" for faction, bonuses in e["bonuses"].items()
    ]
    return f" That counts {'; '.join(counted)}." if counted else ""


def _word_lapsed(e: Shown) -> str:
    if e["what"] == "voice":
        return fill("{faction} could not obey the Voice.", e)
    about = {"will_dial_at_least": "dialing at least", "will_lead_with": "leading with"}.get(e["what"], "playing")
    return f"{name(e['faction'])} could not keep their Truthtrance answer about {about} {name(e['subject'])}."


def _settled(e: Shown) -> str:
    parts = [
        f"{verb} {word(key, e[key])}" for verb, key in (("keep", "kept"), ("must part with", "discarded")) if e[key]
    ]
    return f"{name(e['faction'])} {', and '.join(parts)}."


tell("battle_began", "{aggressor} battle {defender} in {territory}.")
tell("leaderless_declared", "{faction} can field no leader, and so no cards.", reveals=True)
tell("plan_sealed", with_plan("{faction} seal their plan"), reveals=False, shows=("plan",))
tell("plan_withdrawn", "{faction} take their plan back.")
tell("plan_revealed", with_plan("{faction} reveal their plan"), reveals=True, shows=("plan",))
tell(
    "traitor_call_sealed",
    lambda e: (
        f"{name(e['faction'])} "
        + {True: "call traitor.", False: "keep quiet.", None: "decide on a traitor call."}[e.get("calls")]
    ),
    reveals=False,
)
tell("traitor_called", "{leader} betrays their side to {side}.", reveals=True)
tell("battle_decided", _decided)
tell("leader_fought", "{leader} can fight only in {territory} for the rest of this turn.")
tell("played_cards_settled", _settled, shows=("kept", "discarded"))
tell("battle_ended", "The battle is over.")
tell(
    "prescience_answered",
    lambda e: f"{name(e['faction'])} fix their {e['element']}" + (f": {name(e['value'])}." if "value" in e else "."),
    shows=("value",),
)
tell("answer_lapsed", lambda e: f"The {e['element']} that {name(e['faction'])} showed fits no plan now, and lapses.")
tell("word_lapsed", _word_lapsed, reveals=True)

EFFECTS.add(ties_settled="Nothing can now change who wins a tie.")
minor("leader_fought", "played_cards_settled", "battle_ended", "traitor_call_sealed")
