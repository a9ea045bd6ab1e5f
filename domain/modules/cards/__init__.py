"""Treachery cards that are played outside a battle plan, and the optional components."""
