"""What readers are told of Discoveries."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import Annotated as Col
from typing import Any

from kanly.domain.components.discoveries import TYPE_AT
from kanly.domain.components.names import name
from kanly.domain.engine.events import Event
from kanly.domain.engine.secrecy import Known
from kanly.domain.modules.discoveries.tokens import Discoveries, DiscoveryPlaced, DiscoveryRevealed
from kanly.domain.position import Position
from kanly.projections.declare import (
    DEATHS,
    DECLINED,
    PILES,
    REASONS,
    SOURCES,
    TALLIES,
    VIEW_PARTS,
    Facts,
    Shown,
    describe,
    tell,
)
from kanly.projections.history.schema import Happening, Row
from kanly.projections.history.tally import Tally, Watcher, When
from kanly.projections.phrases import by_value, either, if_seen


def _placed(e: Shown) -> str:
    face = f": the {name(e['token'])}" if "token" in e else ""
    return f"A {name(TYPE_AT[e['spot']])} token goes face down in {name(e['spot'])}{face}."


def _face_down(known: Known) -> Facts:
    return [(f"Discovery token in {name(known.key)}", name(known.value))]


tell("discovery_placed", _placed)
tell(
    "discovery_looked_at",
    if_seen("token", "{faction} look at the token in {spot}: the {token}.", "{faction} look at the token in {spot}."),
)
tell(
    "discovery_revealed",
    by_value(
        "to",
        site="{faction} reveal the {token}, which is now a territory within {spot}.",
        held="{faction} reveal the {token} token in {spot}, and keep it.",
        removed="{faction} reveal the {token} in {spot}.",
    ),
    reveals=True,
)
tell("discovery_card_retired", "The {card} card leaves the game.")
tell("ornithopter_spent", "{faction} spend the Ornithopter token.")
tell("nexus_vote_cast", either("yes", "{faction} vote for a Nexus.", "{faction} vote against a Nexus."))
tell("nexus_vote_decided", either("carried", "The vote is carried.", "The vote fails, so there is no Nexus."))
tell("sites_opened", "Those who stand outside may now enter the {sites}.")
tell("storm_nudged", "From the Testing Station, {faction} make the storm's distance {distance}.")

PILES.add(hiereg_pool="the Hiereg pool", smuggler_pool="the Smuggler pool")
DEATHS.add(discovery="to the spice blow")
REASONS.add(
    spice_stash="from the Spice Stash",
    cistern="from the Cistern",
    jacurutu_sietch="for the undialed dead of Jacurutu",
)
SOURCES.add(great_maker="on the Great Maker", site_entry="as the site opens")
DECLINED.add(
    reveal_discovery="leave the token face down",
    ride_great_maker="do not ride the Great Maker",
    enter_site="stay outside",
    testing_station="leave the storm's distance as it is",
)
describe(
    Discoveries,
    hiereg=_face_down,
    smuggler=_face_down,
    sites=lambda k: [(name(site), f"in {name(spot)}") for site, spot in k.value],
)


def _tokens(p: Position, eyes: Collection[str]) -> dict[str, Any]:
    """The type of each face-down token. A face that these eyes know is under that type, by spot."""
    return {"types": {spot: TYPE_AT[spot] for spot in Discoveries.of(p).spots}}


VIEW_PARTS.add(discoveries=_tokens)


class DiscoveryRow(Happening):
    """One row for each Discovery token that was placed. Who stood in a site is in `phase_forces`."""

    table = "discoveries"
    token: Col[str, "The token."]
    territory: Col[str, "Where it was placed."]
    type: Col[str, "`hiereg` or `smuggler`."]
    revealed_by: Col[str | None, "Who turned it up; null if nobody did."] = None
    revealed_turn: Col[int | None, "The turn in which they did."] = None


class DiscoveryTokens(Tally):
    rows = (DiscoveryRow,)

    def __init__(self, add: Callable[[Row], None]) -> None:
        super().__init__(add)
        self.face_down: dict[str, DiscoveryRow] = {}

    def watchers(self) -> dict[type[Event], Watcher]:
        return {DiscoveryPlaced: self._placed, DiscoveryRevealed: self._revealed}

    def _placed(self, event: DiscoveryPlaced, p: Position, when: When) -> None:
        row = self.face_down[event.spot] = DiscoveryRow(*when, event.token, event.spot, TYPE_AT[event.spot])
        self.add(row)

    def _revealed(self, event: DiscoveryRevealed, p: Position, when: When) -> None:
        if row := self.face_down.pop(event.spot, None):
            row.revealed_by, row.revealed_turn = event.faction, p.turn


TALLIES.add(discoveries=DiscoveryTokens)
