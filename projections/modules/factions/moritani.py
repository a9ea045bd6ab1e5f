"""What readers are told of Moritani."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated as Col

from kanly.domain.components.factions import MORITANI
from kanly.domain.components.forces import together
from kanly.domain.components.names import name
from kanly.domain.engine.events import Event, Fact
from kanly.domain.modules.factions.moritani.terror import Terror, TerrorHadNoEffect, TerrorRevealed
from kanly.domain.modules.factions.moritani.terror_effects import EXTORTION
from kanly.domain.position import Position
from kanly.domain.rules.pieces.alliances import AllianceRefused
from kanly.domain.rules.pieces.cards import CardDealt, CardDiscarded
from kanly.domain.rules.pieces.forces import ForcesKilled, ForcesShipped
from kanly.domain.rules.pieces.leaders import LeaderKilled
from kanly.domain.rules.pieces.spice import SpicePaid
from kanly.domain.rules.powers import Declined
from kanly.projections.declare import (
    DECLINED,
    EFFECTS,
    FORGONE,
    SOURCES,
    TALLIES,
    TOKENS,
    TRAITOR_USES,
    Shown,
    Tokens,
    describe,
    tell,
)
from kanly.projections.history.schema import Flag, Happening, Row, flag
from kanly.projections.history.tally import Tally, Watcher, When
from kanly.projections.phrases import by_value, labelled, zone_name


def _terror_moved(e: Shown) -> str:
    token = name(e["token"]) if "token" in e else "a Terror token"
    if e["source"] == "supply":
        return f"Moritani place {token} face down in {name(e['to'])}."
    return (
        f"Moritani move {token} from {name(e['source'])} to {'their supply' if e['to'] == 'supply' else name(e['to'])}."
    )


tell("terror_supplied", "Moritani take their six Terror tokens.", shows=("tokens",))
tell("terror_moved", _terror_moved, reveals=False)
tell("terror_revealed", "Moritani reveal {token} in {territory} against {entrant}.", reveals=True)
tell("terror_had_no_effect", "{token} has no effect.")
tell(
    "terror_token_settled",
    by_value(
        "to",
        pending="The {token} token waits for the Mentat Pause.",
        supply="The {token} token returns to Moritani's supply.",
        removed="The {token} token leaves the game.",
    ),
)
tell("aftermath_left", "The Atomics Aftermath lies on {territory}: nobody may ship there again.")

SOURCES.add(sneak_attack="in a Sneak Attack")
DECLINED.add(
    terror="leave the Terror token face down",
    sabotage_gift="give no card",
    assassinate="assassinate nobody",
    place_terror="place no Terror token",
)
FORGONE.add(sneak_attack="send nobody on the Sneak Attack")
EFFECTS.add(
    truce="{faction} may stay with their new ally in {detail} this turn.",
    assassination_used="Moritani may not assassinate a leader of {faction} again.",
    assassination_card="Moritani will replace the card of {detail} in the Mentat Pause.",
    assassination_forfeited="By calling a traitor, Moritani give up Assassinate Leaders.",
)
TRAITOR_USES.add(assassination="{faction} reveal the traitor card of {card}, to assassinate.")
TOKENS.add(terror=Tokens(lambda p: {token: zone_name(zone) for token, zone in p.terror.items()}))
describe(
    Position,
    terror=lambda k: [(f"{name(k.key)} Terror token", zone_name(k.value))],
    aftermath=labelled("Atomics Aftermath"),
)


class TerrorUseRow(Happening):
    """One row for each Terror token revealed."""

    table = "terror_uses"
    token: Col[str, "The token."]
    territory: Col[str, "Where it lay."]
    entrant: Col[str, "Whom it hit."]
    advisors: Col[Flag, "It hit Bene Gesserit advisors."]
    alliance_refused: Col[Flag, "The entrant had just refused Moritani's alliance."]
    outcome: Col[str, "`used`, `declined` (no Sneak Attack was sent) or `no_effect` (it found nothing to act on)."]
    spice: Col[int, "The spice that Moritani gained, a ransom for Extortion included."] = 0
    cards: Col[int, "Treachery cards that Moritani drew."] = 0
    cards_destroyed: Col[int, "Treachery cards that the entrant lost."] = 0
    forces: Col[int, "Forces sent in by Sneak Attack."] = 0
    forces_killed: Col[int, "Forces of any faction killed by Atomics."] = 0
    leader_killed: Col[str | None, "The leader assassinated."] = None


class TerrorUses(Tally):
    """Anything can be played in the middle of an effect, so a gain counts only if its rule or cause is its own."""

    rows = (TerrorUseRow,)

    def __init__(self, add: Callable[[Row], None]) -> None:
        super().__init__(add)
        self.refused_in = 0
        self.extortion: TerrorUseRow | None = None
        self.by_frame: dict[int, TerrorUseRow] = {}

    def watchers(self) -> dict[type[Event], Watcher]:
        effects: tuple[type[Event], ...] = (
            *(TerrorHadNoEffect, Declined, SpicePaid, CardDealt, CardDiscarded),
            *(ForcesShipped, ForcesKilled, LeaderKilled),
        )
        starts: dict[type[Event], Watcher] = {AllianceRefused: self._refused, TerrorRevealed: self._revealed}
        return starts | dict.fromkeys(effects, self._effect)

    def _refused(self, event: AllianceRefused, p: Position, when: When) -> None:
        self.refused_in = p.stack[-1].serial

    def _revealed(self, event: TerrorRevealed, p: Position, when: When) -> None:
        frame = p.stack[-1].serial
        row = self.by_frame[frame] = TerrorUseRow(
            *when,
            event.token,
            event.territory,
            event.entrant,
            flag(event.advisors),
            flag(self.refused_in == frame),
            "used",
        )
        if event.token == EXTORTION:
            self.extortion = row
        self.add(row)

    def _effect(self, event: Fact, p: Position, when: When) -> None:
        if not event.rule.startswith("TERROR-"):
            return
        # Extortion pays at the Mentat Pause, long after its frame has closed.
        frame = p.enclosing(Terror)
        if (row := self.by_frame.get(frame.serial) if frame else self.extortion) is None:
            return
        match event:
            case SpicePaid() if event.payee == MORITANI:
                row.spice += event.amount
            case _ if frame is None:
                pass
            case TerrorHadNoEffect():
                row.outcome = "no_effect"
            case Declined(what=row.token):
                row.outcome = "declined"
            case CardDealt() if event.to == MORITANI:
                row.cards += 1
            case CardDiscarded(source=row.entrant):
                row.cards_destroyed += 1
            case ForcesShipped():
                row.forces += together(event.taken).total
            case ForcesKilled():
                row.forces_killed += together(event.taken).total
            case LeaderKilled():
                row.leader_killed = event.leader


TALLIES.add(terror_uses=TerrorUses)
