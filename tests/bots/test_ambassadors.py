import pytest

from kanly.domain.components.factions import AMBASSADORS
from kanly.infra.bots import LEVELS
from tests.bots.kit import THINKING, Sitter
from tests.kit import position, reserves

FOUR = ("guild", "fremen", "tleilaxu", "richese")
thinking = pytest.mark.parametrize("level", THINKING)


def embassy(token, **rules):
    return (
        position("moritani", "ecaz", "atreides", "emperor", **rules).ambassador(token, "carthag").spice("moritani", 5)
    )


def entered(staged):
    return staged.turn_of("moritani").play().do("moritani", "shipment", "ship", to="carthag:11", forces=reserves(2))


def see_it_through(table, level):
    """Bots answer everything until the entrant has its turn back."""
    for _ in range(30):
        if "ambassador" not in table.trail:
            return
        faction, name = table.asked[0]
        Sitter(table, faction, level).answer(name)
    raise AssertionError(f"the token is stalled at {table.asked}")


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("action", ["trigger", "trigger_for_ally"])
@pytest.mark.parametrize("token", AMBASSADORS)
def test_a_committed_token_always_finishes(token, action, level):
    """GRANT-14, GRANT-18."""
    staged = embassy(token, advanced=True).allies("ecaz", "atreides").hand("ecaz", "kulon").hand("atreides", "baliset")
    for faction, place in (("ecaz", "arrakeen:10"), ("atreides", "red_chasm:7")):
        staged.forces(faction, place, 5).tanks(faction, 3).spice(faction, 4)
    table = entered(staged).do("ecaz", "ambassador", action)
    see_it_through(table, level)
    assert len(table.events("ambassador_finished")) == 1


@thinking
@pytest.mark.parametrize(
    ("token", "result"), [("guild", "forces_shipped"), ("fremen", "forces_moved"), ("tleilaxu", "forces_revived")]
)
def test_a_bot_triggers_a_grant_and_makes_use_of_it(token, result, level):
    """GRANT-14, GRANT-18."""
    table = entered(embassy(token).forces("ecaz", "red_chasm:7", 5).tanks("ecaz", 4))
    see_it_through(table, level)
    assert [event for event in table.events(result) if event.faction == "ecaz"]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("token", FOUR)
def test_with_nothing_legal_a_token_is_not_stalled(token, level):
    """GRANT-14, GRANT-18."""
    staged = embassy(token).tanks("ecaz", 20 * (token == "guild"))
    table = entered(staged)
    see_it_through(table, level)
    assert table.asked == [("moritani", "move")]


@thinking
def test_a_bot_buys_with_three_spice_and_room(level):
    """GRANT-15, RICHESE-AMB-7."""
    table = entered(embassy("richese").spice("ecaz", 3))
    assert Sitter(table, "ecaz", level).answer("ambassador") == {"action": "trigger"}
    assert (table.spice("ecaz"), len(table.hand("ecaz"))) == (0, 1)


@thinking
@pytest.mark.parametrize(("spice", "hand"), [(2, ()), (9, ("kulon", "baliset", "shield", "hajr"))])
def test_with_no_purchase_and_no_ally_a_bot_leaves_the_token(spice, hand, level):
    """GRANT-15, RICHESE-AMB-7."""
    table = entered(embassy("richese").spice("ecaz", spice).hand("ecaz", *hand))
    assert Sitter(table, "ecaz", level).answer("ambassador") == {"action": "leave"}
    assert table.p.ambassadors["richese"] == "carthag"


@thinking
@pytest.mark.parametrize(("allys_spice", "cards"), [(0, 0), (3, 1)])
def test_a_bot_names_its_ally_without_knowing_its_means(allys_spice, cards, level):
    """GRANT-15, RICHESE-AMB-7."""
    table = entered(embassy("richese").allies("ecaz", "atreides").spice("atreides", allys_spice))
    assert Sitter(table, "ecaz", level).answer("ambassador") == {"action": "trigger_for_ally"}
    assert len(table.hand("atreides")) == cards


@thinking
@pytest.mark.parametrize(
    ("spice", "pool", "copied"),
    [(3, ("richese", "tleilaxu"), "richese"), (2, ("richese", "tleilaxu"), "tleilaxu"), (2, ("richese",), "richese")],
)
def test_a_bot_copies_richese_only_if_it_is_usable_or_the_only_choice(spice, pool, copied, level):
    """GRANT-15, RICHESE-AMB-7."""
    staged = embassy("bene_gesserit").spice("ecaz", spice)
    for token, zone in staged.p.ambassadors.items():
        if zone == "pool" and token not in pool:
            staged.p.ambassadors[token] = "removed"
    table = entered(staged).do("ecaz", "ambassador", "trigger")
    see_it_through(table, level)
    assert [event.effect for event in table.events("ambassador_copied")] == [copied]


@thinking
def test_the_emperors_income_is_a_karama_window_like_any_other(level):
    """GRANT-15."""
    table = entered(embassy("richese", strict_windows=True).spice("ecaz", 3).hand("atreides", "karama"))
    see_it_through(table, level)
    assert (table.spice("emperor"), table.hand("atreides")) == (3, ["karama"])
