"""The eight Discovery tokens, and the spice cards that bring them."""

from msgspec import Struct

from kanly.domain.components import printed
from kanly.domain.components.ids import CardId, TerritoryId


class Token(Struct, frozen=True):
    id: str
    name: str
    type: str
    # It becomes a territory when it is revealed.
    site: bool
    rules: tuple[str, ...]
    stronghold: bool = False


class DiscoveryCard(Struct, frozen=True):
    """Its spice blows at `location`, and a token of its `type` goes on `spot`."""

    id: str
    location: str
    amount: int
    type: str
    spot: str


class _Box(Struct):
    seen_by: dict[str, str]
    tokens: list[Token]
    cards: list[DiscoveryCard]


_BOX = printed("discoveries", _Box)

HIEREG, SMUGGLER = "hiereg", "smuggler"
# The faction that sees each token of a type from the moment it is placed.
SEEN_BY = _BOX.seen_by
DISCOVERY_TOKENS = {token.id: token for token in _BOX.tokens}
DISCOVERY_CARDS = {card.id: card for card in _BOX.cards}
TYPE_AT = {card.spot: card.type for card in _BOX.cards}
GREAT_MAKER = "great_maker"

JACURUTU = TerritoryId("jacurutu_sietch")
CISTERN = TerritoryId("cistern")
TESTING_STATION = TerritoryId("ecological_testing_station")
SHRINE = TerritoryId("shrine")
ORGIZ = TerritoryId("orgiz_processing_station")
CARD_STASH = "treachery_card_stash"
SPICE_STASH = "spice_stash"
ORNITHOPTER_TOKEN = CardId("ornithopter")
