"""The Bene Gesserit."""
