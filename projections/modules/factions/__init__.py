"""What readers are told of each faction."""
