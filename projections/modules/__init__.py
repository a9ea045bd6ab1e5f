"""A file for each module, named as in `domain/modules/`. Each is found here, and declares its words and its rows."""

from kanly.projections.declare import RULES, RuleText, load

load(__name__, __path__)


def rule_texts() -> dict[str, RuleText]:
    return RULES
