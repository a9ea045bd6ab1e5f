"""A game's log, its outline, and what a span of it revealed."""
