"""What the bots answer to each prompt, a module to a topic. Importing one registers its policies."""

from infra.bots.policies import bidding, diplomacy, ecaz, houses, marching, orders, plans, revival

__all__ = ["bidding", "diplomacy", "ecaz", "houses", "marching", "orders", "plans", "revival"]
