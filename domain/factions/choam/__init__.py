"""CHOAM."""
