"""House rules that mix the Basic and Advanced games (HOUSE-5 to HOUSE-8)."""

from __future__ import annotations

from kanly.domain.components.factions import FREMEN
from kanly.domain.engine.hooks import instead_of
from kanly.domain.engine.modules import house_rule
from kanly.domain.engine.table import Table
from kanly.domain.modules.factions.ecaz.occupy import SharedIncome
from kanly.domain.modules.factions.fremen import draw_storm_card
from kanly.domain.position import Position
from kanly.domain.rules.phases.battle.dial import WITHOUT_SUPPORT
from kanly.domain.rules.phases.collection import STRONGHOLDS_PAY, income_rule
from kanly.domain.rules.phases.spice_blow import ONE_BLOW
from kanly.domain.rules.phases.storm import STORM_PASSED, Storm

BASIC_COMBAT = house_rule("basic_combat", "Basic combat", "An Advanced game in which forces fight without spice.").id
SINGLE_BLOW = house_rule(
    "single_blow", "Single spice blow", "An Advanced game with one blow a turn and no stronghold income."
).id
INCOME = house_rule(
    "stronghold_income", "Stronghold income", "Arrakeen, Carthag and Tuek's Sietch pay spice in any game."
).id
STORM_DECK = house_rule("storm_deck", "Storm deck", "Storm cards move the storm in any game, in place of the dials.").id


@WITHOUT_SUPPORT.of(BASIC_COMBAT)
def all_count_as_supported(p: Position) -> bool:
    return True


@ONE_BLOW.of(SINGLE_BLOW)
def one_blow(p: Position) -> bool:
    return True


@STRONGHOLDS_PAY.of(INCOME)
def income_in_any_game(p: Position) -> str:
    return "HOUSE-7"


@STRONGHOLDS_PAY.of(SINGLE_BLOW)
def no_income(p: Position) -> str:
    return ""


STRONGHOLDS_PAY.in_order("income_in_any_game", "no_income")


@instead_of(SharedIncome).of(SINGLE_BLOW)
def nothing_to_share(p: Position, income: SharedIncome) -> SharedIncome | None:
    return income if income_rule(p) else None


@STORM_PASSED.of(STORM_DECK)
def storm_card_in_any_game(t: Table, storm: Storm) -> None:
    if not (t.p.rules.advanced and FREMEN in t.p.factions):
        draw_storm_card(t, "HOUSE-8")
