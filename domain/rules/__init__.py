"""The base game: its phases and pieces, Karama, response windows and powers."""
