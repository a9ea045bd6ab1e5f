"""House Ecaz."""
