"""The decks of treachery cards, a module each."""
