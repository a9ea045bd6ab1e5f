"""The ten cards of Richese's cache. Any faction may come to hold them."""

from kanly.domain.components import cards
from kanly.domain.components.factions import RICHESE
from kanly.domain.engine.modules import CARDS, Module
from kanly.domain.position import CACHE, Position
from kanly.domain.rules.phases.setup import BOX_CONTENTS, Box

CACHE_DECK = Module("richese_cache", CARDS, lambda rules, seats: RICHESE in seats).id


@BOX_CONTENTS.of(CACHE_DECK)
def fill_the_cache(p: Position, box: Box) -> None:
    box.piles[CACHE] += cards.CACHE
