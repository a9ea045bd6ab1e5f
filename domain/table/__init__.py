"""The table around the game: the lobby, who is asked what, talk and the judge."""
