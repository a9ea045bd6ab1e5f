"""The analyst's tables, as pure folds: a game's steps in, its rows out."""
