"""The order in which modules act on the board: storm, worms, shipment, movement, arrival and collection."""

from kanly.domain.rules.phases.arrival import ENTRY, LANDED
from kanly.domain.rules.phases.collection import BEFORE_COLLECTING, COLLECTED
from kanly.domain.rules.phases.movement import MOVE_DETAILS, RANGE
from kanly.domain.rules.phases.shipment import ROUTES, SHIPMENT_PAID
from kanly.domain.rules.phases.shipment_movement import SHIPPING_CLOSES, SHIPPING_OPENS
from kanly.domain.rules.phases.spice_blow import BLOW_PLACED, BLOW_REVEALED, WORM_APPEARS
from kanly.domain.rules.phases.storm import STORM_ANNOUNCED, STORM_OPENS, STORM_PASSED, STORM_STRIKES

ENTRY.in_order("intrusion", "ambassador", "terror", "accompaniment")
LANDED.in_order("landed_in_storm", "flip_after_moving")
BEFORE_COLLECTING.in_order("orgiz", "share_spice", "shared_income")
COLLECTED.in_order("world_income", "take_back_terror", "discover")
ROUTES.in_order("send_reserves", "guild_routes", "world_routes", "card_routes")
MOVE_DETAILS.in_order("second_territory", "spice_on_the_way")
SHIPMENT_PAID.in_order("shipping_income", "paid_for_a_shipment")
RANGE.in_order(
    "cyborg_range", "fremen_range", "planetologist_range", "kulon", "flight", "token_flight", "between_own_worlds"
)
SHIPPING_CLOSES.in_order("reveal_window", "hire_duke")
SHIPPING_OPENS.in_order("spice_prescience", "declare_battle")
BLOW_REVEALED.in_order("discovery_blast")
BLOW_PLACED.in_order("place_discovery", "summon_worm_window", "vote_on_a_nexus")
WORM_APPEARS.in_order("place_worm", "worm_immunity", "spare_ally", "escape_worm", "worm_among_nobody")
STORM_OPENS.in_order("enter_sites", "move_stronghold")
STORM_ANNOUNCED.in_order("storm_cards", "testing_station")
STORM_PASSED.in_order("place_stronghold", "deal_tech_tokens", "storm_forecast")
STORM_STRIKES.in_order("jubba_cloak", "storm_shelter")
