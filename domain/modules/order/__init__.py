"""The order of each hook's providers, where it matters. A released moment may gain names, but keeps its order."""
