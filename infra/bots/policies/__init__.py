"""What the bots answer to each prompt, a module to a topic. Importing one registers its policies."""

from kanly.infra.bots.policies import (
    battles,
    bidding,
    budget,
    campaigns,
    choam,
    diplomacy,
    ecaz,
    houses,
    marching,
    orders,
    plans,
    politics,
    revival,
    special_karama,
    tricks,
)

__all__ = [
    "battles",
    "bidding",
    "budget",
    "campaigns",
    "choam",
    "diplomacy",
    "ecaz",
    "houses",
    "marching",
    "orders",
    "plans",
    "politics",
    "revival",
    "special_karama",
    "tricks",
]
