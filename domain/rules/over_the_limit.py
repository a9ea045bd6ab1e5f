"""A hand that is over its limit is cut down, by its holder's choice (BID-1)."""

from __future__ import annotations

from typing import Annotated

from kanly.domain.components.ids import FactionId
from kanly.domain.engine.frames import Frame, Next, again, decision
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.secrecy import Secret
from kanly.domain.position import Position
from kanly.domain.rules.pieces.cards import discard, distinct, free_cards, hand_limit


class DiscardDown(Frame):
    """Whether a faction is asked follows from the size of its hand, which anyone can count (INFO-4)."""

    shown = "Hands are cut down to their limit"
    factions: tuple[FactionId, ...]
    rule: str
    # The card to discard by default.
    newest: Annotated[str, Secret(lambda p, frame: frame.factions)] = ""

    @decision
    def choose(self, p: Position) -> Waiting:
        over = (discard_prompt(p, each, self.rule, self.newest) for each in p.storm_order if each in self.factions)
        return next(filter(None, over), None)


def discard_prompt(p: Position, faction: FactionId, rule: str, first: str = "") -> Prompt | None:
    """For a decision that is asked again until the hand fits."""
    cards = sorted(distinct(free_cards(p, faction)), key=lambda card: card != first)
    if len(p.factions[faction].hand) <= hand_limit(p, faction) or not cards:
        return None

    def form(ask: Ask) -> Next:
        card = ask.one_of("card", "The card to discard", "card", cards)
        discard(ask.commit(), rule, faction, card)
        return again()

    return Prompt(faction, "discard", "Your hand is over its limit. Discard a card.", rule, form)
