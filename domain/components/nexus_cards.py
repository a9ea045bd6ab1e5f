"""The twelve Nexus cards. Each bears a faction's id, and has uses in three modes (NXC-9)."""

from collections.abc import Collection

from msgspec import Struct

from kanly.domain.components import printed
from kanly.domain.components.ids import FactionId

BETRAYAL, CUNNING, SECRET_ALLY = "betrayal", "cunning", "secret_ally"


class NexusUse(Struct, frozen=True):
    id: str
    card: str
    mode: str
    rule: str
    text: str
    advanced: bool


NEXUS_USES = {use.id: use for use in printed("nexus_cards", list[NexusUse])}


def mode_of(card: str, holder: FactionId, seats: Collection[str]) -> str:
    return CUNNING if card == holder else BETRAYAL if card in seats else SECRET_ALLY
