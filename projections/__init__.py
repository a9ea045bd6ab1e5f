"""Pure folds over steps and events."""
