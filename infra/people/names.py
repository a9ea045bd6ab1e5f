"""When two names are the same name."""

from __future__ import annotations

import re
import unicodedata

from kanly.infra.judging.lookup import BadInput

# Besides the format characters, these take no room or look like a space: joiners, fillers and variation selectors.
_UNSEEN = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def folded(name: str) -> str:
    """The same whatever its case, its Unicode form, its spacing and any characters that cannot be seen."""
    plain = _UNSEEN.sub("", unicodedata.normalize("NFKD", name))
    plain = "".join(each for each in plain if each.isspace() or unicodedata.category(each) not in ("Cf", "Cc"))
    return " ".join(unicodedata.normalize("NFKC", plain.casefold()).split())


def slug(name: str) -> str:
    """The id of a league or a preset: "Spring League" is spring-league."""
    kept = "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in folded(name))
    if not kept.strip():
        raise BadInput("The name needs a letter or a digit.")
    return "-".join(kept.split())
