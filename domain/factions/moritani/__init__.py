"""House Moritani."""
