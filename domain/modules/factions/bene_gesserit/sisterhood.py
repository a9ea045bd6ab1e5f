"""The prediction, the Voice, charity and Worthless cards."""

from __future__ import annotations

from kanly.domain.components.factions import BENE_GESSERIT
from kanly.domain.components.ids import FactionId
from kanly.domain.components.names import name
from kanly.domain.engine.events import PUBLIC, Fact, secret
from kanly.domain.engine.frames import Frame, Next, decision
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.position import BATTLE, Position, Victory
from kanly.domain.rules.karama import CANCELLED_WITH_THE_PLAN, WORTHLESS_AS_KARAMA, Advantage, advantage
from kanly.domain.rules.phases.battle.battle import COMMANDS, Battle, backed_side
from kanly.domain.rules.phases.battle.weapons import KINDS, NAMED_CARDS, cards_in_game
from kanly.domain.rules.phases.charity import CHARITY_OPENS, Charity, give_charity
from kanly.domain.rules.phases.mentat_pause import USURPED
from kanly.domain.rules.phases.setup import BEFORE_TRAITORS, Setup
from kanly.domain.rules.powers import Power


class PredictionMade(Fact, frozen=True):
    """The Bene Gesserit named a winner and a turn, in secret."""

    seen = secret("winner", "turn", to=("faction",))
    faction: FactionId
    winner: FactionId
    turn: int

    def apply(self, p: Position) -> None:
        p.factions[self.faction].prediction = (self.winner, self.turn)


class Prediction(Frame):
    shown = "The Bene Gesserit predict"

    @decision
    def predict(self, p: Position) -> Waiting:
        def form(ask: Ask) -> Next:
            winner = ask.one_of("faction", "Who will win", "faction", p.others(BENE_GESSERIT))
            turn = ask.number("turn", "On which turn", 1, p.rules.turn_limit)
            ask.commit().emit(PredictionMade("BG-1", BENE_GESSERIT, winner, turn))
            return None

        return Prompt(BENE_GESSERIT, "predict", "Predict who will win, and when.", "BG-1", form)


@BEFORE_TRAITORS.of(BENE_GESSERIT)
def prediction(t: Table, setup: Setup) -> Frame | None:
    return Prediction()


@USURPED.of(BENE_GESSERIT)
def prediction_comes_true(p: Position, won: Victory) -> Victory | None:
    came_true = p.factions[BENE_GESSERIT].prediction in [(winner, p.turn) for winner in won.winners]
    return Victory((BENE_GESSERIT,), "prediction") if came_true else None


class VoiceUsed(Fact, frozen=True):
    """This side `must` play this kind of card, or must not, if it can obey."""

    seen = PUBLIC
    faction: FactionId
    must: bool
    card: str

    def apply(self, p: Position) -> None:
        p.fight.side_of(self.faction).voice = (self.must, self.card)


class VoiceLifted(Fact, frozen=True):
    """A Karama freed this side from the Voice."""

    seen = PUBLIC
    faction: FactionId

    def apply(self, p: Position) -> None:
        p.fight.side_of(self.faction).voice = None


def ask_command(ask: Ask, p: Position) -> tuple[bool, str]:
    """Whether the opponent must play, and what."""
    must = ask.one_of("command", "Order them to", "word", ("not_play", "play")) == "play"
    in_game = cards_in_game(p)
    kinds = [*KINDS, "worthless", *(card for card in NAMED_CARDS if card in in_game)]
    return must, ask.one_of("card", "Which card, or kind of card", "card", kinds)


class Voice(Power):
    shown = "The Voice on {opponent}"
    advantage = advantage("voice", "the Voice", BENE_GESSERIT, "BG-3", "KAR-7", until=BATTLE, with_the_plan=True)
    opponent: FactionId
    must: bool = False
    card: str = ""

    def caption(self) -> str:
        if not self.card:
            return self.shown
        return "{opponent} must play {card}" if self.must else "{opponent} must not play {card}"

    def question(self, p: Position) -> str:
        return f"Use the Voice on {name(self.opponent)}?"

    def declare(self, p: Position, ask: Ask) -> None:
        must, card = ask_command(ask, p)
        ask.commit().note(self, must=must, card=card)

    def take_effect(self, t: Table) -> Next:
        t.emit(VoiceUsed("BG-3" if t.p.fight.led_by(BENE_GESSERIT) else "BG-4", self.opponent, self.must, self.card))
        return None


@COMMANDS.of(BENE_GESSERIT)
def voice(t: Table, battle: Battle) -> Frame | None:
    side = backed_side(t.p, BENE_GESSERIT)
    return Voice(t.p.fight.against(side).lead) if side else None


@CANCELLED_WITH_THE_PLAN.of(BENE_GESSERIT)
def voice_is_lifted(t: Table, advantage: str, by: FactionId) -> None:
    if advantage == Voice.advantage.id:
        t.emit(VoiceLifted("KAR-7", by))


class SisterhoodCharity(Power):
    shown = "The Bene Gesserit take charity"
    advantage = advantage("charity_always", "their right to charity", BENE_GESSERIT, "BG-5", "KAR-7", advanced=True)

    def take_effect(self, t: Table) -> Next:
        give_charity(t, "BG-5", BENE_GESSERIT, 2)
        return None


@CHARITY_OPENS.of(BENE_GESSERIT)
def charity_always(t: Table, charity: Charity) -> Frame | None:
    return SisterhoodCharity() if t.p.rules.advanced else None


CONVERSION = advantage(
    "worthless_karama", "a Worthless card as a Karama", BENE_GESSERIT, "BG-6", "KAR-7", advanced=True
)


@WORTHLESS_AS_KARAMA.of(BENE_GESSERIT)
def worthless_karama(p: Position, faction: FactionId) -> Advantage | None:
    return CONVERSION if faction == BENE_GESSERIT and p.rules.advanced else None
