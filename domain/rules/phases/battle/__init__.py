"""The Battle phase."""
