"""Everything optional: factions, decks and tech tokens."""
