"""An event-sourced rules service for the Dune board game."""

__version__ = "1.0.0"
