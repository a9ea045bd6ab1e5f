"""The kinds of id. Each is a plain string when the game runs and when it is stored; the type checker tells them apart.

A value that can be of several kinds stays `str`: a payer may be the bank, and a pile may hold cards of any deck.
"""

from typing import NewType

FactionId = NewType("FactionId", str)
# A disc. A battle plan's leader and a traitor card stay `str`, since either may be a Cheap Hero.
LeaderId = NewType("LeaderId", str)
# A treachery card's face. Spice, traitor and Nexus cards stay `str`.
CardId = NewType("CardId", str)
# Any place where forces can stand, on the map or off it.
TerritoryId = NewType("TerritoryId", str)

NO_FACTION = FactionId("")
NO_CARD = CardId("")
NOWHERE = TerritoryId("")
