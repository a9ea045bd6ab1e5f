"""The twin test: change only what a seat cannot know, and nothing that the seat is shown may change.

pair.py       a played game and its twin, and the laws that hold between them
revealing.py  the short list of public events that may tell twins apart
edits.py      twins made by editing a step or a field
games.py      the games that are twinned
harvest.py    the games of the rule tests, which reach rare secrets
plants.py     the test of the test: each secret is made public in turn
"""
