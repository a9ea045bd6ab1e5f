"""House Richese."""
