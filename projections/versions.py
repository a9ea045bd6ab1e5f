"""The versions of the stored read models. Raising one makes every database rebuild that model's tables."""

VIEWS = 2
HISTORY = 3
