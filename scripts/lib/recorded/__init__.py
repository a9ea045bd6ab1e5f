"""Cases recorded from another engine: a position, one step of play, and what that step changed."""
