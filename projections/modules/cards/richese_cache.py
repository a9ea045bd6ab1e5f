"""What readers are told of the cards in the Richese cache."""

from kanly.projections.declare import EFFECTS, PLAYS, tell

tell("defense_added", "{faction} add the {card} to their plan.", reveals=True)
tell("ties_won_by", "{faction} are now the aggressor, and win a tie.")

EFFECTS.add(
    goes_first="{faction} will go first.",
    goes_last="{faction} will go last.",
    long_flight="{faction} may move one group three territories.",
    two_groups="{faction} may move two different groups.",
)
# It stays in hand until its search is over.
PLAYS.add(nullentropy_box="{source} discard {card}.")
