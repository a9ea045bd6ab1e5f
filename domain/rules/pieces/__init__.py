"""What can be done to pieces, apart from the right to do it. Phases, cards and factions share these."""
