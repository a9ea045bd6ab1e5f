"""The rules of Dune. Pure: no I/O, no clock, no chance of its own."""
