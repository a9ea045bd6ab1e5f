"""What readers are told of Stronghold Cards."""

from kanly.domain.components.names import name
from kanly.domain.modules.stronghold_cards import StrongholdCards
from kanly.projections.declare import EFFECTS, REASONS, describe, tell
from kanly.projections.phrases import either

tell(
    "stronghold_card_moved",
    either("faction", "{faction} take the card of {stronghold}.", "The card of {stronghold} is set aside."),
)
tell("ties_given_to", "By the card of Habbanya Sietch, {faction} win a tie.")
tell("support_subsidised", "By the card of Arrakeen, the bank pays {amount} of the support of {faction}.")

EFFECTS.add(stronghold_card_copied="{faction} use the card of {detail} in this battle.")
REASONS.add(tueks_sietch_card="by the card of Tuek's Sietch", sietch_tabr_card="by the card of Sietch Tabr")
describe(StrongholdCards, holders=lambda k: [(f"Card of {name(card)}", name(by)) for card, by in k.value.items()])
