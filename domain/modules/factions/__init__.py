"""The twelve factions. Each reaches the phases through their hooks."""
