"""The Tleilaxu."""
