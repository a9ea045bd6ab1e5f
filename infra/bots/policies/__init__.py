"""What the bots answer to each prompt, a module to a topic. Importing one registers its policies."""

from infra.bots.policies import (
    battles,
    bidding,
    budget,
    campaigns,
    diplomacy,
    ecaz,
    houses,
    marching,
    orders,
    plans,
    politics,
    revival,
    tricks,
)

__all__ = [
    "battles",
    "bidding",
    "budget",
    "campaigns",
    "diplomacy",
    "ecaz",
    "houses",
    "marching",
    "orders",
    "plans",
    "politics",
    "revival",
    "tricks",
]
