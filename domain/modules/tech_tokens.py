"""The three tech tokens (TECH-1 to TECH-6)."""

from __future__ import annotations

from collections.abc import Iterator

from kanly.domain.components.factions import BENE_GESSERIT, GUILD, TECH_TOKENS, TLEILAXU
from kanly.domain.components.ids import FactionId
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, decision
from kanly.domain.engine.modules import COMPONENT, Module
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.invariants import INVARIANTS
from kanly.domain.position import PHASE, Position
from kanly.domain.rules.phases.arrival import SHIPPED_FROM_OFF_PLANET
from kanly.domain.rules.phases.battle.battle import AFTERMATH, Battle, beaten_side
from kanly.domain.rules.phases.charity import CHARITY_GIVEN
from kanly.domain.rules.phases.mentat_pause import EXTRA_STRONGHOLDS
from kanly.domain.rules.phases.revival import REVIVED, RevivalReceipt
from kanly.domain.rules.phases.setup import DEPLOYMENT, Setup
from kanly.domain.rules.phases.storm import STORM_PASSED, Storm
from kanly.domain.rules.phases.turn import PHASE_CLOSES, Turn
from kanly.domain.rules.pieces.effects import EffectBegan
from kanly.domain.rules.pieces.spice import BANK, pay

TECH = Module("tech_tokens", COMPONENT, lambda rules, seats: rules.tech_tokens).id
TRIGGERED = "tech_token_triggered"


class TechTokenTaken(Fact, frozen=True):
    """A faction got a tech token."""

    seen = PUBLIC
    token: str
    faction: FactionId

    def apply(self, p: Position) -> None:
        p.tech_tokens[self.token] = self.faction


def tokens_of(p: Position, faction: FactionId | None) -> list[str]:
    return sorted(token for token, holder in p.tech_tokens.items() if holder == faction)


@DEPLOYMENT.of(TECH)
def own_tech_tokens(t: Table, setup: Setup) -> None:
    for token, faction in TECH_TOKENS.items():
        if faction in t.p.factions:
            t.emit(TechTokenTaken("TECH-1", token, faction))


@STORM_PASSED.of(TECH)
def deal_tech_tokens(t: Table, storm: Storm) -> None:
    p = t.p
    if p.turn == 1 and (left := TECH_TOKENS.keys() - p.tech_tokens.keys()):
        takers = [faction for faction in p.storm_order if not tokens_of(p, faction)]
        for token, faction in zip(t.draw_lots("TECH-1", "tech_tokens", left), takers, strict=False):
            t.emit(TechTokenTaken("TECH-1", token, faction))


def _trigger(t: Table, token: str) -> None:
    if token in t.p.tech_tokens and not t.p.has(TRIGGERED, detail=token):
        t.emit(EffectBegan("TECH-2", TRIGGERED, PHASE, detail=token))


@CHARITY_GIVEN.of(TECH)
def spice_production(t: Table, faction: FactionId, amount: int) -> None:
    if faction != BENE_GESSERIT:
        _trigger(t, "spice_production")


@REVIVED.of(TECH)
def axlotl_tanks(t: Table, receipt: RevivalReceipt) -> None:
    if receipt.source == "revival" and receipt.free and receipt.faction != TLEILAXU:
        _trigger(t, "axlotl_tanks")


@SHIPPED_FROM_OFF_PLANET.of(TECH)
def heighliners(t: Table, faction: FactionId) -> None:
    if t.p.phase == "shipment_movement" and faction != GUILD:
        _trigger(t, "heighliners")


@PHASE_CLOSES.of(TECH)
def tech_token_income(t: Table, turn: Turn) -> None:
    for token, holder in sorted(t.p.tech_tokens.items()):
        if t.p.has(TRIGGERED, detail=token):
            pay(t, "TECH-2", BANK, holder, len(tokens_of(t.p, holder)), token)


class TakeTechToken(Frame):
    shown = "{faction} take a tech token"
    faction: FactionId
    loser: FactionId

    @decision
    def choose(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            token = ask.one_of("token", "Which token", "tech", tokens_of(p, self.loser))
            ask.commit().emit(TechTokenTaken("TECH-5", token, self.faction))
            return None

        return Prompt(
            self.faction, "take_tech_token", "Take a tech token from the loser.", "TECH-5", form, obvious=True
        )


@AFTERMATH.of(TECH)
def tech_token_spoils(t: Table, battle: Battle) -> Frame | None:
    loser, winner = beaten_side(t.p), t.p.fight.winner
    return TakeTechToken(winner, loser.lead) if winner and loser and tokens_of(t.p, loser.lead) else None


@EXTRA_STRONGHOLDS.of(TECH)
def a_full_set(p: Position, faction: FactionId) -> int | None:
    return 1 if len(tokens_of(p, faction)) == len(TECH_TOKENS) else None


@INVARIANTS.of(TECH)
def tech_tokens_accounted_for(p: Position) -> Iterator[str]:
    if not (p.tech_tokens.keys() <= TECH_TOKENS.keys() and set(p.tech_tokens.values()) <= p.factions.keys()):
        yield "a tech token is misplaced"
