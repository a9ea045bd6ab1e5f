"""What readers are told of the cards that come with Ecaz and Moritani."""

from kanly.projections.declare import EFFECTS, SOURCES

EFFECTS.add(
    recruits="Every free revival rate is doubled this turn, and the limit is 7.",
    withdrew="The undialed forces of {faction} withdraw.",
)
SOURCES.add(harass_and_withdraw="by Harass and Withdraw")
