"""Ambassador tokens: placed, triggered and renewed (AMB-1 to AMB-13, AMB-19, GRANT-1 to GRANT-7)."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from kanly.domain.components.factions import AMBASSADORS, BENE_GESSERIT, ECAZ
from kanly.domain.components.ids import NO_FACTION, NOWHERE, FactionId, TerritoryId
from kanly.domain.components.names import name, token_name
from kanly.domain.engine.events import PUBLIC, Fact
from kanly.domain.engine.frames import Frame, Next, decision, done, go, stage
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.registry import Registry
from kanly.domain.engine.table import Table
from kanly.domain.invariants import INVARIANTS, misplaced
from kanly.domain.position import POOL, REMOVED, SUPPLY, USED, Position
from kanly.domain.rules.karama import advantage
from kanly.domain.rules.phases.arrival import ENTRY, Arrival
from kanly.domain.rules.phases.setup import DEPLOYMENT, Setup
from kanly.domain.rules.phases.turn import PHASE_CLOSES, Turn
from kanly.domain.rules.pieces.alliances import with_ally
from kanly.domain.rules.pieces.forces import LAID_WASTE
from kanly.domain.rules.pieces.spice import BANK, free_spice, pay
from kanly.domain.rules.pieces.territories import atlas, in_storm, strongholds_on_map
from kanly.domain.rules.powers import Power, decline

COHORT = 5

# What each token does, by its id: it acts at once, or gives the frame that does.
Effect = Callable[[Table, "Ambassador"], Frame | None]
EFFECTS: Registry[Effect] = Registry("Ambassador effect")


def effect_of(token: str) -> Callable[[Effect], Effect]:
    return lambda effect: EFFECTS.add(token, effect)


class AmbassadorsDrawn(Fact, frozen=True):
    """A new cohort came to the supply; the `pool` tokens are those left undrawn."""

    seen = PUBLIC
    supply: tuple[str, ...]
    pool: tuple[str, ...]

    def apply(self, p: Position) -> None:
        p.ambassadors |= dict.fromkeys(self.supply, SUPPLY) | dict.fromkeys(self.pool, POOL)


class AmbassadorMove(Fact, frozen=True):
    token: str
    territory: TerritoryId


class AmbassadorPlaced(AmbassadorMove, frozen=True):
    """A token went face up into a stronghold."""

    seen = PUBLIC

    def apply(self, p: Position) -> None:
        p.ambassadors[self.token] = self.territory


class AmbassadorReturned(AmbassadorMove, frozen=True):
    """A storm or an explosion sent a token back to the supply."""

    seen = PUBLIC

    def apply(self, p: Position) -> None:
        p.ambassadors[self.token] = SUPPLY


class AmbassadorTriggered(AmbassadorMove, frozen=True):
    """Ecaz committed a token, which went to the zone `to`. Its effect follows."""

    seen = PUBLIC
    entrant: FactionId
    beneficiary: FactionId
    to: str

    def apply(self, p: Position) -> None:
        p.ambassadors[self.token] = self.to


class AmbassadorCopied(Fact, frozen=True):
    """The Bene Gesserit token took on the effect of one in the pool."""

    seen = PUBLIC
    beneficiary: FactionId
    effect: str


class AmbassadorHadNoEffect(Fact, frozen=True):
    """The effect could not be carried out. No reason is given, and the token stays spent."""

    seen = PUBLIC
    beneficiary: FactionId
    effect: str


class AmbassadorFinished(Fact, frozen=True):
    """The effect and all that it set off have resolved."""

    seen = PUBLIC
    token: str
    effect: str
    beneficiary: FactionId


def tokens_in(p: Position, zone: str) -> list[str]:
    return sorted(token for token, where in p.ambassadors.items() if where == zone)


def _draw_cohort(t: Table, rule: str, candidates: list[str], also: tuple[str, ...] = ()) -> None:
    order = t.draw_lots(rule, "ambassadors", candidates)
    t.emit(AmbassadorsDrawn(rule, tuple(sorted(order[:COHORT] + also)), tuple(sorted(order[COHORT:]))))


@DEPLOYMENT.of(ECAZ)
def first_cohort(t: Table, setup: Setup) -> None:
    _draw_cohort(t, "AMB-3", [token for token in AMBASSADORS if token != ECAZ], also=(ECAZ,))


def _vacancies(p: Position) -> list[str]:
    taken = p.ambassadors.values()
    return [
        each for each in strongholds_on_map(p) if each not in taken and not in_storm(p, atlas(p).locations_in[each][0])
    ]


class Placement(Power):
    shown = "Ecaz may place Ambassadors"
    announced = "The {token} Ambassador would stand in {territory}"
    advantage = advantage(
        "place_ambassador",
        "the placing of an Ambassador",
        ECAZ,
        "AMB-4",
        "EMK-3",
        claim="are about to place an Ambassador",
    )
    price: int = 1
    token: str = ""
    territory: TerritoryId = NOWHERE

    @decision
    def offer(self, p: Position) -> Waiting:
        return super().offer(p) if tokens_in(p, SUPPLY) and _vacancies(p) else done()

    def question(self, p: Position) -> str:
        return f"Place an Ambassador in a stronghold for {self.price} spice?"

    def possible(self, p: Position) -> bool:
        return free_spice(p, ECAZ) >= self.price

    def declare(self, p: Position, ask: Ask) -> None:
        ask.price = self.price
        token = ask.one_of("token", "Which Ambassador", "ambassador", tokens_in(p, SUPPLY))
        territory = ask.one_of("territory", "Which stronghold", "territory", _vacancies(p))
        ask.commit().note(self, token=token, territory=territory)

    def take_effect(self, t: Table) -> Next:
        if self.possible(t.p):
            pay(t, "AMB-4", ECAZ, BANK, self.price, "ambassador")
            t.emit(AmbassadorPlaced("AMB-4", self.token, self.territory))
            t.note(self, price=self.price + 1)
        return go("offer")


@PHASE_CLOSES.of(ECAZ)
def place_ambassadors(t: Table, turn: Turn) -> Frame | None:
    return Placement() if t.p.phase == "revival" else None


@LAID_WASTE.of(ECAZ)
def ambassador_flees(t: Table, territory: TerritoryId) -> None:
    for token in tokens_in(t.p, territory):
        t.emit(AmbassadorReturned("AMB-11", token, territory))


@ENTRY.of(ECAZ)
def ambassador(t: Table, arrival: Arrival) -> Frame | None:
    p, entrant = t.p, arrival.entrant
    for token in tokens_in(p, arrival.territory):
        if entrant not in (token, *with_ally(p, ECAZ)) and not arrival.as_advisors(p):
            return Ambassador(token, arrival.territory, entrant)
    return None


class Ambassador(Frame):
    """The physical `token` and the `effect` are separate facts (GRANT-1)."""

    shown = "{token} Ambassador in {territory}, met by {entrant}"
    also_shown = ("beneficiary", "effect")
    token: str
    territory: TerritoryId
    entrant: FactionId
    beneficiary: FactionId = NO_FACTION
    effect: str = ""
    copyable: tuple[str, ...] = ()

    def no_effect(self, t: Table) -> None:
        t.emit(AmbassadorHadNoEffect("AMB-12", self.beneficiary, self.effect))

    def grant(self, t: Table, choice: Frame, *, if_any: object) -> Frame | None:
        """With nothing to choose from, the effect finishes by itself (GRANT-6)."""
        if if_any:
            return choice
        self.no_effect(t)
        return None

    @decision
    def offer(self, p: Position) -> Waiting:
        ally = p.factions[ECAZ].ally

        def form(ask: Ask) -> Next:
            action = ask.action("leave", "trigger", *(["trigger_for_ally"] if ally else []))
            if action == "leave":
                return decline(ask, ECAZ, "ambassador")
            beneficiary = ally if ally and action == "trigger_for_ally" else ECAZ
            zone = SUPPLY if self.token == ECAZ else REMOVED if self.token == BENE_GESSERIT else USED
            t = ask.commit()
            rule = "AMB-6" if beneficiary == ECAZ else "AMB-7"
            t.emit(AmbassadorTriggered(rule, self.token, self.territory, self.entrant, beneficiary, zone))
            copyable = tuple(tokens_in(p, POOL)) if self.token == BENE_GESSERIT else ()
            t.note(self, beneficiary=beneficiary, effect=self.token, copyable=copyable)
            return None

        entry = f"{name(self.entrant)} have entered {name(self.territory)}"
        text = f"{entry}. Trigger the {token_name(self.token)} Ambassador?"
        return Prompt(ECAZ, "ambassador", text, "AMB-6", form)

    @decision
    def copy(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            effect = ask.one_of("effect", "Which effect", "ambassador", self.copyable)
            t = ask.commit()
            t.emit(AmbassadorCopied("AMB-19", self.beneficiary, effect))
            t.note(self, effect=effect)
            return None

        text = "Choose the effect that the Bene Gesserit Ambassador copies. The token is removed either way."
        return Prompt(self.beneficiary, "copy_ambassador", text, "AMB-19", form) if self.copyable else None

    @stage
    def resolve(self, t: Table) -> Next:
        return EFFECTS[self.effect](t, self)

    @stage
    def finish(self, t: Table) -> Next:
        p = t.p
        t.emit(AmbassadorFinished("GRANT-5", self.token, self.effect, self.beneficiary))
        outermost = not any(isinstance(frame, Ambassador) for frame in p.stack[:-1])
        spent = all(zone in (POOL, USED, REMOVED) for token, zone in p.ambassadors.items() if token != ECAZ)
        if outermost and spent:
            _draw_cohort(t, "AMB-10", tokens_in(p, POOL) + tokens_in(p, USED))
        return None


@INVARIANTS.of(ECAZ)
def ambassadors_accounted_for(p: Position) -> Iterator[str]:
    if (p.ambassadors or p.turn) and misplaced(p, p.ambassadors, AMBASSADORS, (POOL, SUPPLY, USED, REMOVED)):
        yield "a token of ecaz is lost or misplaced"
