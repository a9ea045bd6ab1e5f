"""The Guild, Fremen, Tleilaxu and Richese Ambassadors.

They reach into shipment, movement, revival and buying without being any of them. Each is a source of its
own for the shared operation, so none of them spends or resets anything ordinary (GRANT-4).
"""

from __future__ import annotations

from collections.abc import Collection

from kanly.domain.board.places import MOBILE, territory_of
from kanly.domain.components.factions import FREMEN, GUILD, RICHESE, TLEILAXU
from kanly.domain.components.ids import NO_CARD, CardId, FactionId
from kanly.domain.engine.frames import Frame, Next, decision, finally_
from kanly.domain.engine.prompts import Ask, Prompt, Waiting
from kanly.domain.engine.table import Table
from kanly.domain.modules.factions.ecaz.ambassadors import Ambassador, effect_of
from kanly.domain.position import DECK, Position
from kanly.domain.rules.phases.auction import Purchase
from kanly.domain.rules.phases.movement import Moving, Survey
from kanly.domain.rules.phases.revival import RevivalReceipt, ask_free_revival, revive_free
from kanly.domain.rules.phases.routes import Limits, Route
from kanly.domain.rules.phases.shipment import Shipping
from kanly.domain.rules.pieces.cards import can_draw, draw, has_room
from kanly.domain.rules.pieces.forces import revivable
from kanly.domain.rules.pieces.leaders import may_have_dead_discs, own_dead_discs
from kanly.domain.rules.pieces.spice import BANK, free_spice, pay
from kanly.domain.rules.pieces.territories import IN_STORM, atlas
from kanly.domain.rules.powers import decline

MOST_FORCES = 4
CARD_PRICE = 3


class GuildGrant(Shipping):
    shown = "{faction} may ship free"
    source, rule = "guild_ambassador", "GUILD-AMB-1"
    text = f"Guild Ambassador: ship up to {MOST_FORCES} forces from your reserves, free."

    def own_routes(self, p: Position) -> list[Route]:
        route = self.plain_route(p)
        route.free = True
        for sheltered in atlas(p).of_kind(MOBILE):  # GUILD-AMB-3
            if route.barred.get(sheltered) is IN_STORM:
                del route.barred[sheltered]
        return [route]

    def limits(self, p: Position) -> list[Limits]:
        return [Limits(most=MOST_FORCES)]

    def karama_choices(self, p: Position) -> dict[str, tuple[CardId, FactionId]]:
        return {}


@effect_of(GUILD)
def free_shipment(t: Table, ambassador: Ambassador) -> Frame | None:
    grant = GuildGrant(ambassador.beneficiary)
    return ambassador.grant(t, grant, if_any=grant.has_a_choice(t.p))


class FremenGrant(Moving):
    shown = "{faction} relocate a group"
    source, rule = "fremen_ambassador", "FREMEN-AMB-2"
    text = "Fremen Ambassador: move one group of your forces to anywhere."
    compulsory = True

    def reach_without_a_path(self, p: Position, start: str) -> Collection[str]:
        now = atlas(p)
        next_door = (each.id for each in now.added if each.within and territory_of(each.within) == territory_of(start))
        return {*now.landings(self.faction), *next_door}  # FREMEN-AMB-5


@effect_of(FREMEN)
def free_relocation(t: Table, ambassador: Ambassador) -> Frame | None:
    grant = FremenGrant(ambassador.beneficiary)
    return ambassador.grant(t, grant, if_any=Survey(t.p, grant).has_a_move())


class TleilaxuGrant(Frame):
    shown = "{faction} may revive free"
    faction: FactionId

    def has_a_choice(self, p: Position) -> bool:
        """From public facts. A dead disc that another faction claims is no choice (HW-75)."""
        secret_death = any(disc.dead and disc.privy for disc in p.leaders.values())
        leader = may_have_dead_discs(p, self.faction) if secret_death else own_dead_discs(p, self.faction)
        return bool(revivable(p, self.faction) or leader)

    @decision
    def choose(self, p: Position) -> Waiting:
        faction, source = self.faction, "tleilaxu_ambassador"

        def form(ask: Ask) -> Next:
            request = ask_free_revival(ask, p, faction, own_dead_discs(p, faction), MOST_FORCES, least=0)
            if not revive_free(ask.commit(), "TLEILAXU-AMB-1", faction, request, source):
                return decline(ask, faction, source)
            return finally_(RevivalReceipt(faction, source, free=True))

        text = f"Tleilaxu Ambassador: revive one leader, or up to {MOST_FORCES} forces, free."
        return Prompt(faction, source, text, "TLEILAXU-AMB-1", form) if self.has_a_choice(p) else None


@effect_of(TLEILAXU)
def free_revival(t: Table, ambassador: Ambassador) -> Frame | None:
    grant = TleilaxuGrant(ambassador.beneficiary)
    return ambassador.grant(t, grant, if_any=grant.has_a_choice(t.p))


@effect_of(RICHESE)
def automatic_purchase(t: Table, ambassador: Ambassador) -> Frame | None:
    p, buyer = t.p, ambassador.beneficiary
    if not (has_room(p, buyer) and free_spice(p, buyer) >= CARD_PRICE and can_draw(p)):
        ambassador.no_effect(t)
        return None
    pay(t, "RICHESE-AMB-1", buyer, BANK, CARD_PRICE, "treachery_card")
    return Purchase(buyer, draw(t, "RICHESE-AMB-1", buyer) or NO_CARD, DECK, CARD_PRICE)
