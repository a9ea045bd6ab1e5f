"""Terror tokens: placed face down, and revealed or traded for an alliance (TERROR-1 to TERROR-5, EOME-1 to EOME-3)."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Annotated

from kanly.domain.board.places import MOBILE
from kanly.domain.components.factions import ECAZ, MORITANI, TERROR_TOKENS
from kanly.domain.components.ids import NOWHERE, FactionId, TerritoryId
from kanly.domain.components.names import name
from kanly.domain.engine.events import PUBLIC, Fact, secret
from kanly.domain.engine.frames import Frame, Next, decision, done, go, stage
from kanly.domain.engine.hooks import Question
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.registry import Registry
from kanly.domain.engine.secrecy import Secret, only_to
from kanly.domain.engine.table import Table
from kanly.domain.invariants import INVARIANTS
from kanly.domain.position import PENDING, REMOVED, SUPPLY, Position
from kanly.domain.rules.karama import CANCELLED, advantage
from kanly.domain.rules.phases.arrival import ENTRY, Arrival
from kanly.domain.rules.phases.mentat_pause import MENTAT_PAUSE, MentatPause
from kanly.domain.rules.phases.setup import DEPLOYMENT, Setup
from kanly.domain.rules.pieces.alliances import (
    AllianceOffered,
    AllianceRefused,
    end_alliance,
    form_alliance,
    may_ally,
    with_ally,
)
from kanly.domain.rules.pieces.territories import atlas
from kanly.domain.rules.powers import Power, decline

# May the token of the Mentat Pause go where others lie?
MAY_STACK: Question[bool] = Question()

ENEMY_OF_MY_ENEMY = advantage("enemy_of_my_enemy", "Enemy of My Enemy", MORITANI, "EOME-1", "EMK-8")

# What each token does to the entrant, by its id: it acts at once, or gives the frame that does.
Effect = Callable[[Table, "Terror"], Frame | None]
EFFECTS: Registry[Effect] = Registry("Terror effect")


def effect_of(token: str) -> Callable[[Effect], Effect]:
    return lambda effect: EFFECTS.add(token, effect)


class TerrorSupplied(Fact, frozen=True):
    """Moritani got their tokens."""

    seen = PUBLIC
    tokens: tuple[str, ...]

    def apply(self, p: Position) -> None:
        p.terror = dict.fromkeys(self.tokens, SUPPLY)


class TerrorMove(Fact, frozen=True):
    token: str
    source: str
    to: str
    faction: FactionId = MORITANI

    def apply(self, p: Position) -> None:
        p.terror[self.token] = self.to


class TerrorMoved(TerrorMove, frozen=True):
    """A token went face down between the supply and a stronghold, or from one stronghold to another."""

    seen = secret("token", to=("faction",))


class TerrorTokenSettled(TerrorMove, frozen=True):
    """A revealed token is to wait for the Mentat Pause, or afterwards goes back to the supply or out of the game."""

    seen = PUBLIC


class TerrorRevealed(Fact, frozen=True):
    """A token was turned up against an entrant, and is spent."""

    seen = PUBLIC
    token: str
    territory: TerritoryId
    entrant: FactionId
    advisors: bool = False

    def apply(self, p: Position) -> None:
        p.terror[self.token] = REMOVED


class TerrorHadNoEffect(Fact, frozen=True):
    """The token found nothing to act on."""

    seen = PUBLIC
    token: str


def tokens_in(p: Position, zone: str) -> list[str]:
    return sorted(token for token, lies_in in p.terror.items() if lies_in == zone)


def token_in(p: Position, territory: TerritoryId) -> str | None:
    return next(iter(tokens_in(p, territory)), None)


@DEPLOYMENT.of(MORITANI)
def terror_supply(t: Table, setup: Setup) -> None:
    t.emit(TerrorSupplied("TERROR-1", TERROR_TOKENS))


def placed_tokens(p: Position) -> list[str]:
    return sorted(token for token, zone in p.terror.items() if zone in atlas(p).places)


def _at_hand(p: Position) -> list[str]:
    return sorted([*tokens_in(p, SUPPLY), *placed_tokens(p)])


def vacancies(p: Position) -> list[str]:
    now, taken = atlas(p), () if MAY_STACK.first(p) else p.terror.values()
    return [each for each in now.strongholds if now.places[each].kind != MOBILE and each not in taken]


class TerrorPlacement(Power):
    shown = "Moritani may place a Terror token"
    announced = "A Terror token would lie in {territory}"
    advantage = advantage(
        "place_terror",
        "the placing of a Terror token",
        MORITANI,
        "TERROR-2",
        "EMK-6",
        claim="are about to place or move a Terror token",
    )
    token: Annotated[str, Secret(only_to(MORITANI), afresh=lambda p, _: _at_hand(p))] = ""
    territory: TerritoryId = NOWHERE

    def has_a_place(self, p: Position) -> bool:
        """From public facts."""
        return bool(vacancies(p))

    @decision
    def offer(self, p: Position) -> Waiting:
        return super().offer(p) if self.has_a_place(p) else done()

    def question(self, p: Position) -> str:
        return "Place a Terror token face down in a stronghold, or move one?"

    def declare(self, p: Position, ask: Ask) -> None:
        token = ask.one_of("token", "Which token", "terror", _at_hand(p))
        territory = ask.one_of(
            "territory", "Which stronghold", "territory", [e for e in vacancies(p) if e != p.terror[token]]
        )
        ask.commit().note(self, token=token, territory=territory)

    def take_effect(self, t: Table) -> Next:
        t.emit(TerrorMoved("TERROR-2", self.token, t.p.terror[self.token], self.territory))
        return None


@MENTAT_PAUSE.of(MORITANI)
def place_terror(t: Table, pause: MentatPause) -> Frame | None:
    return TerrorPlacement() if _at_hand(t.p) else None


@ENTRY.of(MORITANI)
def terror(t: Table, arrival: Arrival) -> Frame | None:
    frame = Terror(arrival.territory, arrival.entrant)
    return frame if frame.is_live(t.p) else None


class Terror(Frame):
    shown = "Terror in {territory}, met by {entrant}"
    territory: TerritoryId
    entrant: FactionId
    may_offer: bool = True
    # The one that Moritani picked, where several lie (HW-78).
    token: Annotated[str, Secret(only_to(MORITANI))] = ""

    def picked(self, p: Position) -> str:
        here = tokens_in(p, self.territory)
        return self.token if self.token in here else here[0]

    def is_live(self, p: Position) -> bool:
        return bool(tokens_in(p, self.territory)) and self.entrant not in with_ally(p, MORITANI)

    @decision
    def offer(self, p: Position) -> Waiting:
        if not self.is_live(p):
            return done()
        here = tokens_in(p, self.territory)
        may_offer = self.may_offer and self.entrant != ECAZ and may_ally(p, MORITANI, self.entrant)

        def form(ask: Ask) -> Next:
            action = ask.action("pass", "reveal", *(["offer_alliance"] if may_offer else []))
            if action == "pass":
                return decline(ask, MORITANI, "terror")
            if len(here) > 1:
                token = ask.one_of("token", "Which token", "terror", here)
                ask.commit().note(self, token=token)
            if action == "reveal":
                return go("reveal")
            ask.commit().emit(AllianceOffered("EOME-1", MORITANI, self.entrant))
            return None

        tokens = " or ".join(map(name, here))
        text = f"{name(self.entrant)} have entered {name(self.territory)}. Reveal {tokens}?"
        return Prompt(MORITANI, "terror", text, "TERROR-4", form)

    @stage
    def challenge(self, t: Table) -> Next:
        # The entrant can simply refuse. Those who would lose an ally cannot.
        jilted = [t.p.factions[each].ally or "" for each in (self.entrant, MORITANI)]
        return ENEMY_OF_MY_ENEMY.challenge(t, aimed_at=jilted)

    @stage
    def challenged(self, t: Table) -> Next:
        if t.outcome != CANCELLED:
            return None
        t.note(self, may_offer=False)
        return go("offer")

    @decision
    def answer(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            if ask.action("refuse", "accept") == "refuse":
                t = ask.commit()
                t.emit(AllianceRefused("EOME-2", self.entrant, MORITANI))
                t.note(self, may_offer=False)
                return None
            self._leave_old_allies(ask.commit())
            return go("ally")

        text = "Moritani offer you an alliance, in place of any you have. Refuse, and their Terror token is revealed."
        return Prompt(self.entrant, "alliance_offer", text, "EOME-2", form) if self.is_live(p) else done()

    @stage
    def reveal(self, t: Table) -> Next:
        token = self.picked(t.p)
        advisors = self.territory in t.p.factions[self.entrant].advisors
        t.emit(TerrorRevealed("TERROR-4", token, self.territory, self.entrant, advisors))
        return go("offer", EFFECTS[token](t, self))

    @stage
    def ally(self, t: Table) -> Next:
        """A stage of its own, so that what the old alliances gave is given up first (HW-67)."""
        form_alliance(t, "EOME-2", MORITANI, self.entrant)
        return None

    def _leave_old_allies(self, t: Table) -> None:
        p = t.p
        t.emit(TerrorMoved("EOME-2", self.picked(p), self.territory, SUPPLY))
        for faction in (MORITANI, self.entrant):
            end_alliance(t, "EOME-2", faction)


@INVARIANTS.of(MORITANI)
def terror_accounted_for(p: Position) -> Iterator[str]:
    zones = {SUPPLY, PENDING, REMOVED, *atlas(p).territories}
    if (p.terror or p.turn) and (p.terror.keys() != set(TERROR_TOKENS) or not zones.issuperset(p.terror.values())):
        yield "a token of moritani is lost or misplaced"
