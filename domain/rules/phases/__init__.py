"""The turn and its nine phases, a module each."""
