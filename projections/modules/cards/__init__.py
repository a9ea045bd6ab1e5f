"""What readers are told of the treachery cards."""
