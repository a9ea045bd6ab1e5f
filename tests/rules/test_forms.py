"""What a form starts at for a person, and what it tells them. A clock's default stays apart from both."""

import pytest

from tests.kit import group, position, reserves


def untouched(table, seat, name, action=None, **chosen):
    """The options once every suggestion has been taken."""
    while (options := table.options(seat, name, action, **chosen)).next and options.next.suggested is not None:
        chosen[options.next.name] = options.next.suggested
    return options


def counts(forces):
    return {place: {kind: count for kind, count in there.items() if count} for place, there in forces.items()}


def test_forces_that_cost_spice_start_at_the_fewest_and_a_move_with_all():
    table = position("emperor", "guild", advanced=True).spice("emperor", 9).forces("emperor", "carthag:11", 4, 2)
    table = table.turn_of("emperor").play()
    assert untouched(table, "emperor", "shipment", "ship", to="arrakeen:10").answer["forces"] == counts(reserves(1))
    table.do("emperor", "shipment", "pass")
    moved = untouched(table, "emperor", "move", "move", to="arsunt:12").answer["forces"]
    assert moved == counts(group("carthag:11", 4, 2))


def test_a_revival_starts_with_the_free_forces_and_says_when_some_are_left():
    """REV-1."""
    table = position("fremen", "guild", advanced=True).tanks("fremen", 5, 2).at("revival").play()
    start = untouched(table, "fremen", "revive", "revive")
    assert (start.answer["elite"], start.answer["ordinary"], start.price, start.notes) == (1, 2, 0, [])
    assert untouched(table, "fremen", "revive", "revive", ordinary=0).notes == ["Free revivals left unused: 2."]


def test_a_free_revival_starts_at_its_most_with_the_elite():
    """CARD-10."""
    staged = position("emperor", "guild", advanced=True).tanks("emperor", 7, 2).hand("emperor", "tleilaxu_ghola")
    table = staged.turn_of("guild").play()
    assert untouched(table, "emperor", "tleilaxu_ghola", "forces").answer["forces"] == counts(group("tanks", 4, 1))


def test_a_no_field_token_is_chosen():
    """NOFIELD-2."""
    table = position("richese", "guild").spice("richese", 5).turn_of("richese").play()
    assert untouched(table, "richese", "shipment", "no_field", to="carthag:11").next.name == "token"


@pytest.mark.parametrize(
    ("elites", "dial", "spice", "note"),
    [
        (0, 4.5, 2, "If you win, this dial costs 7 forces. With 4 spice: 5 forces."),
        (0, 0, 0, "If you win, this dial costs 0 forces."),
        (1, 1, 0, "If you win, this dial costs 2 forces, or 1 Sardaukar. With 1 spice: 1 force."),
    ],
)
def test_a_plan_says_which_forces_its_dial_costs(elites, dial, spice, note):
    """BAT-11, SUP-4."""
    staged = position("emperor", "guild", storm=3, advanced=True).spice("emperor", 9)
    table = staged.forces("emperor", "carthag:11", 7, elites).forces("guild", "carthag:11", 1).at("battle").play()
    assert untouched(table, "emperor", "battle_plan", leader="bashar").next.name == "dial"
    plan = untouched(table, "emperor", "battle_plan", leader="bashar", dial=dial)
    assert (plan.price, plan.notes) == (spice, [note])
