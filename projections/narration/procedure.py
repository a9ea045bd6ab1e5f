"""Sentences for what a table does about itself."""

from __future__ import annotations

from kanly.domain.components.names import name
from kanly.projections.declare import Shown, rule, tell
from kanly.projections.words import listed

_UNITS = (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1))


def duration(seconds: int) -> str:
    unit, count = next((unit, seconds // size) for unit, size in _UNITS if seconds % size == 0)
    return f"{count} {unit}{'s' * (count != 1)}"


def time_of_day(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def proposed(by: str, motion: Shown) -> str:
    seat, revealed = name(motion["faction"]) if motion.get("faction") else "", motion.get("revealed")
    moves = "their last move" if motion.get("moves", 1) == 1 else f"their last {motion['moves']} moves"
    since = f"Revealed since then: {listed(revealed)}" if revealed else "Nothing hidden was shown since then"
    what = {
        "pause": "to pause the game",
        "resume": "to play on",
        "clocks": f"other clocks: {_clocks(motion.get('clocks') or {})}",
        "bot": f"that a bot takes the seat of {seat}",
        "substitute": f"that a substitute of their choice takes the seat of {seat}",
        "take_back": f"to take back {moves}, and all play after it. {since}",
    }
    return f"{name(by)} propose {what[motion['kind']]}."


def _clocks(clocks: Shown) -> str:
    seconds, window, quiet = (clocks.get(field) for field in ("decision_seconds", "window_seconds", "quiet_hours"))
    parts = [f"{duration(seconds)} for a decision" if seconds else "no clock on decisions"]
    parts += [f"{duration(window)} for a response"] if window else []
    parts += [f"a bank of {duration(clocks['bank_seconds'])}"] if clocks.get("bank_seconds") else []
    parts += [f"quiet hours from {time_of_day(quiet['start'])} to {time_of_day(quiet['end'])} UTC"] if quiet else []
    return listed(parts)


def _closed(e: Shown) -> str:
    if e["how"] == "refused":
        return f"{name(e['faction'])} refuse the proposal of {name(e['by'])}."
    return f"The proposal of {name(e['by'])} {'has' if e['how'] == 'lapsed' else 'is'} {e['how']}."


tell("table_closed", lambda e: f"The table is closed: “{e['reason']}”" if e.get("reason") else "The table is closed.")
tell("clock_called", lambda e: f"{name(e['faction'])} call the clock: whoever is awaited has {duration(e['seconds'])}.")
tell("clocks_changed", lambda e: f"The table now has {_clocks(e['clocks'])}.")
tell("proposal_made", lambda e: proposed(e["faction"], e["motion"]), reveals=False)
tell("proposal_agreed", "{faction} agree to the proposal of {by}.")
tell("proposal_closed", _closed)
tell("seat_vacated", "{by} may invite a substitute for {faction}.")
tell("substitute_seated", "A substitute now plays {faction}.")
tell("player_came_back", "The player of {faction} takes the seat back from the substitute.")

rule(
    "TABLE-12",
    "A seat whose clock has run out goes on with its bank, if the table has one and knows that it waits for that seat."
    " No clock runs in quiet hours. Where there is no clock, any seat may call one on whoever is awaited.",
)
rule(
    "TABLE-13",
    "A table pauses, or changes its clocks, when every person at it agrees. It plays on when half of them do.",
)
rule(
    "TABLE-14",
    "A bot takes a seat that has timed out too often in a row. A bot or a substitute takes one when all the other"
    " people agree. A lone voter can only put in a bot, and only after a time-out. The player can always come back.",
)
rule(
    "TABLE-15",
    "A seat may take back its last move if it has seen nobody act since, and nothing hidden was shown. Anything more"
    " needs the consent of every other person, who is told what kind of thing was revealed. It is a recorded rewind.",
)
