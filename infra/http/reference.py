"""Routes for what anyone can read off the box: the manual and the printed components."""

from __future__ import annotations

from typing import Any

from fastapi import APIRouter, Response
from msgspec import Struct

from kanly.domain.components import printed
from kanly.domain.components.names import NAMES
from kanly.domain.components.nexus_cards import NEXUS_USES, NexusUse
from kanly.domain.engine.modules import HOUSE_RULE, MODULES, OPTION
from kanly.infra import manual
from kanly.infra.bots import LEVELS
from kanly.infra.http.wire import reply, returns

router = APIRouter(tags=["Reference"])


class Offered(Struct):
    id: str
    kind: str
    name: str
    summary: str


@router.get("/api/rules", responses=returns(dict[str, manual.Rule]))
def rules() -> Response:
    """Every rule, by id."""
    return reply(manual.rules())


@router.get("/api/rules/{rule}", responses=returns(manual.Rule))
def rule(rule: str) -> Response:
    """One rule, and which part of it is kanly's own ruling."""
    return reply(manual.rule(rule[:40]))


@router.get("/api/cards", responses=returns(dict[str, manual.Note]))
def cards() -> Response:
    """What each treachery card does."""
    return reply(manual.cards())


@router.get("/api/factions", responses=returns(dict[str, manual.FactionSheet]))
def factions() -> Response:
    """Each faction's powers."""
    return reply(manual.factions())


@router.get("/api/tokens", responses=returns(dict[str, dict[str, manual.Note]]))
def tokens() -> Response:
    """What each Ambassador, Terror token and tech token does."""
    return reply(manual.tokens())


@router.get("/api/nexus-cards", responses=returns(dict[str, NexusUse]))
def nexus_cards() -> Response:
    """Each use of each Nexus card."""
    return reply(NEXUS_USES)


@router.get("/api/names", responses=returns(dict[str, str], 200, {"sietch_tabr": "Sietch Tabr"}))
def names() -> Response:
    """The printed name of each id."""
    return reply(NAMES)


@router.get("/api/components", responses=returns(dict[str, Any]))
def components() -> Response:
    """The board, the cards and the factions, as data."""
    return reply({part: printed(part, object) for part in ("board", "cards", "factions")})


@router.get("/api/modules", responses=returns(list[Offered]))
def modules() -> Response:
    """What a new table can name in `modules` (kind `option`) and in `house_rules` (kind `house_rule`)."""
    offered = (each for each in MODULES.values() if each.kind in (OPTION, HOUSE_RULE))
    return reply([Offered(each.id, each.kind, each.name, each.summary) for each in offered])


@router.get("/api/bots", responses=returns(list[str]))
def bots() -> Response:
    """The levels of bot."""
    return reply(list(LEVELS))
