"""The order in which modules act in Charity, Bidding and Revival."""

from kanly.domain.rules.phases.auction import CARD_BOUGHT, LOT_OPENS, PRICE_DUE
from kanly.domain.rules.phases.bidding import AFTER_THE_ROW, BEFORE_THE_ROW
from kanly.domain.rules.phases.charity import CHARITY_OPENS
from kanly.domain.rules.phases.revival import REVIVAL_DECLARED, REVIVED
from kanly.domain.rules.phases.revival_terms import REVIVAL_TERMS

PRICE_DUE.in_order("emperor_pays", "stop_cache_lot", "divert_sale")
CARD_BOUGHT.in_order("card_income", "paid_for_a_card", "replace_card", "replace_bought_card", "bonus_card")
LOT_OPENS.in_order("technology", "bidding_prescience")
BEFORE_THE_ROW.in_order("announce_lot", "inspect_row")
AFTER_THE_ROW.in_order("last_lot", "swap_after_last_lot")
CHARITY_OPENS.in_order("dividend", "charity_always")
REVIVED.in_order("axlotl_tanks", "revival_income", "paid_for_a_revival")
REVIVAL_DECLARED.in_order("bar_revival", "la_la_la")
REVIVAL_TERMS.in_order(
    "cyborg_price",
    "extra_revival",
    "fremen_revival",
    "three_free_revivals",
    "world_revival",
    "revive_auditor",
    "revive_duke",
    "revive_kwisatz_haderach",
    "limits",
    "recruits_in_force",
    "cheap_revival",
    "half_price",
    "revival_apart",
    "no_free_revival",
    "limit_covers_the_free",
    "barred",
)
