"""The Ixians."""
