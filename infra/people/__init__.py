"""People, their seats and their leagues. Like names and tokens they are kept apart from the log, to be erasable."""
