"""Places and paths."""
