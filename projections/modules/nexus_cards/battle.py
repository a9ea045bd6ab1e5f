"""What readers are told of Nexus cards in a battle."""

from kanly.projections.declare import EFFECTS

EFFECTS.add(
    count_as_sardaukar="Five forces of {faction} fight as Sardaukar in this battle.",
    full_strength_suboids="The suboids of {faction} are worth 1 each this turn.",
    traitor_owed="The call of {detail} does not stand. {faction} will draw a new traitor in the Mentat Pause.",
)
