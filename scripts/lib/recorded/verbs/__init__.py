"""Each verb of the recordings, where the rulebook has it. Importing this registers them."""

from scripts.lib.recorded.verbs import (
    any_time,
    battle,
    bidding,
    entries,
    karama,
    payouts,
    revival,
    setup,
    shipment_movement,
    spice_blow,
    storm,
)

__all__ = [
    "any_time",
    "battle",
    "bidding",
    "entries",
    "karama",
    "payouts",
    "revival",
    "setup",
    "shipment_movement",
    "spice_blow",
    "storm",
]
