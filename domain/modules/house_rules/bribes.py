"""House rules for bribes (HOUSE-13, HOUSE-14). With both, there are none."""

from __future__ import annotations

from kanly.domain.engine.fields import Bar
from kanly.domain.engine.modules import house_rule
from kanly.domain.position import Position
from kanly.domain.table.deals import BRIBES_PAID_AT_ONCE, NO_BRIBES

IMMEDIATE = house_rule("immediate_bribes", "Immediate bribes", "A bribe can be spent at once.").id
NONE_AT_ALL = house_rule("no_bribes", "No bribes", "Deals are made with words alone, and never with spice.").id


@BRIBES_PAID_AT_ONCE.of(IMMEDIATE)
def straight_behind_the_shield(p: Position) -> str:
    return "HOUSE-13"


@NO_BRIBES.of(NONE_AT_ALL)
def forbidden_at_this_table(p: Position) -> Bar:
    return Bar("HOUSE-14", "This table plays without bribes.")
