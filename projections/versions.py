"""The versions of the stored read models. Raising one makes every database rebuild that model's tables.

Each line is a version, with a digest of what it stores. A test gives the line to add when that changes.
"""

VIEWS_DIGESTS = (
    "released",
    "unreleased",
    "2243764aaf51",
    "d36bad14e0ed",
    "efb901e1bc2d",
    "b0c6601b7e77",
    "25260e07de16",
    "58546758faab",
    "af2042dd749e",
    "f1734935dc6a",
    "21a4f0689c9a",
    "fed90f0c50e3",
)
HISTORY_DIGESTS = (
    "unreleased",
    "released",
    "unreleased",
    "f5d293233c02",
    "b6e2a26d7893",
    "ccc291d0424e",
    "dbb231b4fc53",
    "c57634d884aa",
    "22d7178dbc37",
    "1069d555b486",
)
VIEWS, HISTORY = len(VIEWS_DIGESTS), len(HISTORY_DIGESTS)
