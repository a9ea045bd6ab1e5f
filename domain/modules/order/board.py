"""The order in which modules act on the board: storm, worms, shipment, movement, arrival and collection."""

from kanly.domain.rules.phases.arrival import ENTRY, LANDED
from kanly.domain.rules.phases.collection import BEFORE_COLLECTING
from kanly.domain.rules.phases.movement import RANGE
from kanly.domain.rules.phases.shipment import ROUTES
from kanly.domain.rules.phases.shipment_movement import SHIPPING_CLOSES, SHIPPING_OPENS
from kanly.domain.rules.phases.spice_blow import WORM_APPEARS
from kanly.domain.rules.phases.storm import STORM_PASSED, STORM_STRIKES

ENTRY.in_order("intrusion", "ambassador", "terror", "accompaniment")
LANDED.in_order("landed_in_storm", "flip_after_moving")
BEFORE_COLLECTING.in_order("share_spice", "shared_income")
RANGE.in_order("cyborg_range", "fremen_range", "kulon", "flight")
ROUTES.in_order("send_reserves", "guild_routes")
SHIPPING_CLOSES.in_order("reveal_window", "hire_duke")
SHIPPING_OPENS.in_order("spice_prescience", "declare_battle")
WORM_APPEARS.in_order("place_worm", "worm_immunity", "spare_ally")
STORM_PASSED.in_order("place_stronghold", "deal_tech_tokens", "storm_forecast")
STORM_STRIKES.in_order("jubba_cloak", "storm_shelter")
