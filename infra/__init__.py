"""Everything that touches the world or sends commands."""
