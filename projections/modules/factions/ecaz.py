"""What readers are told of Ecaz."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated as Col

from kanly.domain.components.forces import together
from kanly.domain.components.names import name
from kanly.domain.engine.events import Event, Fact
from kanly.domain.modules.factions.duke_vidal import DukeChangedHands
from kanly.domain.modules.factions.ecaz.ambassadors import (
    Ambassador,
    AmbassadorCopied,
    AmbassadorFinished,
    AmbassadorHadNoEffect,
    AmbassadorPlaced,
    AmbassadorTriggered,
    Placement,
)
from kanly.domain.position import Position
from kanly.domain.rules.pieces.alliances import AllianceFormed
from kanly.domain.rules.pieces.cards import CardDealt, CardDiscarded
from kanly.domain.rules.pieces.effects import Shown
from kanly.domain.rules.pieces.forces import ForcesMoved, ForcesRevived, ForcesShipped
from kanly.domain.rules.pieces.leaders import LeaderRevived, LeaderRevivedUnseen
from kanly.domain.rules.pieces.spice import SpicePaid
from kanly.domain.rules.powers import Declined
from kanly.projections.declare import (
    BONUSES,
    DECLINED,
    EFFECTS,
    FORGONE,
    LOTS,
    REASONS,
    SOURCES,
    TALLIES,
    TOKENS,
    Tokens,
    describe,
    minor,
    tell,
)
from kanly.projections.history.schema import NO, YES, Flag, Happening, Row
from kanly.projections.history.tally import Tally, Watcher, When
from kanly.projections.phrases import amounts, either, zone_name
from kanly.projections.words import fill

tell(
    "side_joined",
    either(
        "escort",
        "{members} fight as one: {lead} lead, the forces of {troops} are dialed, and {escort} add half of theirs.",
        "{lead} must dial their own forces, and their partner adds nothing.",
    ),
)
tell("dial_raised", "{faction} add {bonus} to their dial.")
tell("spice_split", lambda e: f"The spice of {name(e['territory'])} is shared: {amounts(e['shares'])}.")
tell("ambassadors_drawn", "Ecaz draw the Ambassadors {supply}.", reveals=True, shows=("supply",))
tell("ambassador_placed", "Ecaz place the {token} Ambassador in {territory}.")
tell("ambassador_returned", "The {token} Ambassador returns from {territory} to Ecaz's supply.")
tell(
    "ambassador_triggered",
    lambda e: (
        fill("Ecaz trigger the {token} Ambassador as {entrant} enter {territory}", e)
        + ("." if e["beneficiary"] == "ecaz" else f", for their ally {name(e['beneficiary'])}.")
    ),
)
tell("ambassador_copied", "{beneficiary} copy the effect of the {effect} Ambassador.")
tell(
    "ambassador_had_no_effect",
    lambda e: fill(
        "{beneficiary} get no card." if e["effect"] == "richese" else "The {effect} Ambassador has no effect.", e
    ),
)
tell("ambassador_finished", "The {token} Ambassador is finished.")

REASONS.add(ambassador="for the Ambassador")
SOURCES.add(
    guild_ambassador="by the Guild Ambassador",
    fremen_ambassador="by the Fremen Ambassador",
    tleilaxu_ambassador="by the Tleilaxu Ambassador",
)
LOTS.add(ambassadors="the Ambassadors", loyalty="Ecaz's loyal leader")
DECLINED.add(
    ambassador="leave the Ambassador where it is",
    choam_ambassador="discard nothing",
    lend_duke="do not lend Duke Vidal",
    place_ambassador="place no more Ambassadors",
)
FORGONE.add(
    guild_ambassador="give up the free shipment of the Guild Ambassador",
    tleilaxu_ambassador="give up the free revival of the Tleilaxu Ambassador",
)
EFFECTS.add(duke_on_loan="{faction} have Duke Vidal for this turn only.")
TOKENS.add(ambassadors=Tokens(lambda p: {token: zone_name(zone) for token, zone in p.ambassadors.items()}))
describe(
    Position, ambassadors=lambda k: [(f"{name(token)} Ambassador", zone_name(zone)) for token, zone in k.value.items()]
)


class AmbassadorUseRow(Happening):
    """One row for each Ambassador triggered. The gains are the effect's own, not those of what it set off."""

    table = "ambassador_uses"
    token: Col[str, "The token."]
    effect: Col[str, "Its effect: the token's own, unless the Bene Gesserit token copied another."]
    territory: Col[str, "Where it stood."]
    entrant: Col[str, "Who met it."]
    beneficiary: Col[str, "Ecaz or their ally."]
    cost: Col[int | None, "What Ecaz paid to place it; null if it stood in a staged or forked position."]
    outcome: Col[
        str, "`used`, `declined`, `no_effect` (it could not be used) or `unfinished` (a judge ended the game)."
    ]
    spice: Col[int, "The spice that the beneficiary gained, less what it paid."] = 0
    cards: Col[int, "Treachery cards drawn."] = 0
    cards_discarded: Col[int, "Treachery cards given up."] = 0
    cards_seen: Col[int, "Treachery or traitor cards looked at."] = 0
    forces: Col[int, "Forces shipped, moved or revived."] = 0
    leaders: Col[int, "Leaders revived, or Duke Vidal gained."] = 0
    alliance: Col[Flag, "It made Ecaz and the entrant allies."] = NO


class AmbassadorUses(Tally):
    """Anything can be played in the middle of an effect, so a gain counts only if its rule or cause is its own."""

    rows = (AmbassadorUseRow,)

    def __init__(self, add: Callable[[Row], None]) -> None:
        super().__init__(add)
        self.costs: dict[str, int] = {}
        self.by_frame: dict[int, AmbassadorUseRow] = {}

    def watchers(self) -> dict[type[Event], Watcher]:
        effects: tuple[type[Event], ...] = (
            *(AmbassadorCopied, AmbassadorHadNoEffect, AmbassadorFinished, Declined, SpicePaid, CardDealt),
            *(CardDiscarded, Shown, ForcesShipped, ForcesMoved, ForcesRevived, LeaderRevived, LeaderRevivedUnseen),
            *(DukeChangedHands, AllianceFormed),
        )
        starts: dict[type[Event], Watcher] = {AmbassadorPlaced: self._placed, AmbassadorTriggered: self._triggered}
        return starts | dict.fromkeys(effects, self._effect)

    def _placed(self, event: AmbassadorPlaced, p: Position, when: When) -> None:
        self.costs[event.token] = p.frame(Placement).price

    def _triggered(self, event: AmbassadorTriggered, p: Position, when: When) -> None:
        token, cost = event.token, self.costs.get(event.token)
        row = AmbassadorUseRow(
            *when, token, token, event.territory, event.entrant, event.beneficiary, cost, "unfinished"
        )
        self.by_frame[p.stack[-1].serial] = row
        self.add(row)

    def _effect(self, event: Fact, p: Position, when: When) -> None:
        if "AMB-" not in event.rule and type(event) is not AmbassadorFinished:
            return
        frame = p.enclosing(Ambassador)
        if frame is None or (row := self.by_frame.get(frame.serial)) is None:
            return
        match event:
            case AmbassadorCopied():
                row.effect = event.effect
            case AmbassadorHadNoEffect():
                row.outcome = "no_effect"
            case Declined() if event.what == f"{row.effect}_ambassador":
                row.outcome = "declined"
            case AmbassadorFinished() if row.outcome == "unfinished":
                row.outcome = "used"
            case SpicePaid():
                row.spice += event.amount * ((event.payee == row.beneficiary) - (event.payer == row.beneficiary))
            case CardDealt(to=row.beneficiary):
                row.cards += 1
            case CardDiscarded(source=row.beneficiary):
                row.cards_discarded += 1
            case Shown():
                row.cards_seen += len(event.items)
            case ForcesShipped() | ForcesMoved() | ForcesRevived() if event.cause == f"{row.effect}_ambassador":
                row.forces += together(event.taken).total
            case LeaderRevived() | LeaderRevivedUnseen() | DukeChangedHands():
                row.leaders += 1
            case AllianceFormed():
                row.alliance = YES


TALLIES.add(ambassador_uses=AmbassadorUses)
BONUSES.add(escort="their partner's forces", special_karama="their special Karama")
minor("ambassador_finished")
