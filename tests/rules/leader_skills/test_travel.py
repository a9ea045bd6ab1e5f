"""The Smuggler's shipment, and the Planetologist's and the Sandmaster's moves."""

import pytest

from tests.kit import group, reserves
from tests.rules.base.playing import ARENA, advisors, move, offered, ship
from tests.rules.leader_skills.scenes import paid, position

# Each borders the next.
GREAT, GREATER, ERG, RIDGE = "the_great_flat:15", "the_greater_flat:16", "habbanya_erg:16", "habbanya_ridge_flat:17"
PLAIN, PASS = "funeral_plain:15", "wind_pass:15"
AID = ["planetologist"]


def fields_of(table, seat, prompt, **given):
    while (options := table.options(seat, prompt, **given)).next:
        given[options.next.name] = options.next.default()
    return [field.name for field in options.fields]


def smuggling(faction="atreides", leader="thufir_hawat", *others, **rules):
    return position(faction, "harkonnen", *others, **rules).skill(leader, "smuggler").spice(faction, 9)


def test_the_smuggler_lands_one_more_free_in_one_shipment():
    """SKILL-60, SKILL-67: worked example 7."""
    table = smuggling(tech_tokens=True).turn_of("atreides")
    table.p.tech_tokens["heighliners"] = "harkonnen"
    table = table.play().do("atreides", "shipment", **ship(3, ARENA, one_more=reserves(1)))
    assert (table.at("atreides", ARENA).total, table.spice("atreides")) == (4, 6)
    assert (
        [event.forces for event in table.events("arrival_recorded")],
        table.p.has("tech_token_triggered", "", "heighliners"),
    ) == ([4], True)


def test_any_force_there_spoils_it_and_the_fremen_never_have_it():
    """SKILL-60, SKILL-61."""
    table = smuggling().forces("atreides", ARENA, 1).turn_of("atreides").play()
    assert "one_more" not in fields_of(table, "atreides", "shipment", **ship(3, ARENA))
    table = smuggling("fremen", "chani").turn_of("fremen").play()
    assert "one_more" not in fields_of(
        table,
        "fremen",
        "shipment",
        action="ship"
        if "ship" in offered(table, "fremen", "shipment", "action")
        else offered(table, "fremen", "shipment", "action")[1],
    )
    table = smuggling("guild", "guild_rep").forces("guild", GREAT, 3).turn_of("guild").play().until("guild", "shipment")
    assert "one_more" not in fields_of(table, "guild", "shipment", action="cross_ship", to=ARENA)


def test_a_real_force_goes_beside_a_no_field_token():
    """SKILL-61."""
    table = smuggling("richese", "ein_calimar").turn_of("richese").play()
    table.do("richese", "shipment", "no_field", to=ARENA, token=3, one_more=reserves(1))
    assert (table.at("richese", ARENA).ordinary, table.at("richese", ARENA).no_field, table.spice("richese")) == (
        1,
        1,
        8,
    )


def test_an_ally_with_a_borrowed_no_field_brings_one_more():
    """SKILL-61."""
    table = smuggling("atreides", "thufir_hawat", "richese").allies("atreides", "richese").turn_of("atreides").play()
    table.do("atreides", "shipment", "ask_no_field", to=ARENA)
    ((_, lend),) = table.asked
    table.do(
        "richese",
        lend,
        **table.game.prompt("richese", table.prompt_id("richese", lend)).fill(
            lambda f: f.options[-1] if f.name == "action" else 3 if f.name == "token" else f.default()
        ),
    )
    assert table.do("atreides", "accept_no_field", "accept", one_more=reserves(1)).at("atreides", ARENA).total == 4


def test_the_smuggler_never_ships_to_a_world():
    """SKILL-69."""
    table = smuggling(modules=("homeworlds",)).tanks("harkonnen", 20).turn_of("atreides").play()
    assert "one_more" not in fields_of(table, "atreides", "shipment", **ship(2, "giedi_prime"))
    assert "one_more" in fields_of(table, "atreides", "shipment", **ship(2, ARENA))


@pytest.mark.parametrize(
    ("token", "skill"), [("guild", "smuggler"), ("fremen", "planetologist"), ("fremen", "sandmaster")]
)
def test_an_ambassadors_grant_gets_no_help(token, skill):
    """SKILL-21."""
    staged = position("harkonnen", "ecaz").skill("sanya_ecaz", skill).ambassador(token, "carthag").spice("harkonnen", 1)
    staged.forces("ecaz", GREAT, 2).forces("ecaz", PLAIN, 2).spice(GREATER, 3)
    table = (
        staged.turn_of("harkonnen")
        .play()
        .do("harkonnen", "shipment", **ship(1, "carthag:11"))
        .do("ecaz", "ambassador", "trigger")
    )
    given = fields_of(table, "ecaz", f"{token}_ambassador", action="ship" if token == "guild" else "move", to=GREATER)
    assert not {"one_more", "aids", "also_from", "spice_from"} & set(given)


def moving(faction, leader, skill, *others, **rules):
    return position(faction, "harkonnen", *others, **rules).skill(leader, skill).forces(faction, GREAT, 3)


def reaches(table, seat, to, **given):
    return to in offered(table, seat, "move", "to", action="move", **{"from": "the_great_flat"}, **given)


def test_the_planetologist_adds_one_to_the_range():
    """SKILL-48, SKILL-49."""
    table = moving("atreides", "duncan_idaho", "planetologist").turn_of("atreides", moving=True).play()
    assert [reaches(table, "atreides", ERG, aids=aids) for aids in ([], AID)] == [False, True]
    assert not reaches(table, "atreides", RIDGE, aids=AID)


def test_the_fremen_go_three_or_from_two_territories_but_not_both():
    """SKILL-48, SKILL-50: worked example 9. The two parts make one entry."""
    table = moving("fremen", "jamis", "planetologist").forces("fremen", RIDGE, 2).turn_of("fremen", moving=True).play()
    assert reaches(table, "fremen", RIDGE, aids=AID)
    assert "also_from" not in fields_of(table, "fremen", "move", aids=AID, **move(3, GREAT, ERG))
    table.do("fremen", "move", **move(3, GREAT, ERG), also_from="habbanya_ridge_flat", also_forces=group(RIDGE, 2))
    assert (table.at("fremen", ERG).total, [event.forces for event in table.events("arrival_recorded")]) == (5, [5])


@pytest.mark.parametrize(("to", "declared"), [(ERG, 0), (RIDGE, 1)])
def test_a_move_that_needs_only_the_aid_uses_no_advantage(to, declared):
    """SKILL-49."""
    table = moving("fremen", "jamis", "planetologist").turn_of("fremen", moving=True).play()
    table.do("fremen", "move", aids=AID, **move(3, GREAT, to))
    assert sum(event.advantage == "fremen_range" for event in table.events("advantage_declared")) == declared


def test_a_cyborg_speeds_only_the_part_that_it_starts_with():
    """SKILL-50."""
    staged = moving("ixians", "dominic_vernius", "planetologist").forces("ixians", "habbanya_sietch:17", elite=1)
    table = staged.turn_of("ixians", moving=True).play()
    assert "also_from" not in fields_of(table, "ixians", "move", **move(0, ARENA, ERG, elite=1))


def test_advisors_go_two_and_beside_fighters_end_as_fighters():
    """SKILL-49, SKILL-50."""
    staged = (
        position("bene_gesserit", "harkonnen", advanced=True)
        .skill("alia", "planetologist")
        .forces("harkonnen", GREAT, 1)
    )
    staged.forces("bene_gesserit", GREAT, 2, advisors=True).forces("bene_gesserit", ERG, 1).forces(
        "harkonnen", GREATER, 1
    )
    table = staged.turn_of("bene_gesserit", moving=True).play()
    assert reaches(table, "bene_gesserit", ERG, aids=AID)
    table.do("bene_gesserit", "move", **move(2, GREAT, GREATER), also_from="habbanya_erg")
    assert (table.at("bene_gesserit", GREATER).total, advisors(table)) == (3, [])


def test_an_ornithopter_cards_flight_starts_from_one_territory():
    """SKILL-50."""
    staged = (
        moving("atreides", "duncan_idaho", "planetologist", "richese")
        .forces("atreides", ERG, 1)
        .hand("atreides", "ornithopter")
    )
    table = staged.turn_of("atreides", moving=True).play()
    assert "also_from" in fields_of(table, "atreides", "move", **move(3, GREAT, GREATER))
    table.do(
        "atreides", "ornithopter", **table.game.prompt("atreides", table.prompt_id("atreides", "ornithopter")).default()
    )
    assert "also_from" not in fields_of(table, "atreides", "move", **move(3, GREAT, GREATER))


def sandmaster(*heaps, faction="atreides", leader="duncan_idaho", flying=True, **rules):
    staged = moving(faction, leader, "sandmaster", **rules)
    for location in heaps:
        staged.spice(location, 4)
    return (staged.forces(faction, "carthag:11", 1) if flying else staged).turn_of(faction, moving=True).play()


def test_the_sandmaster_takes_one_from_each_territory_on_its_way_but_not_from_its_start():
    """SKILL-57, SKILL-58: the spice leaves the board and reaches the faction."""
    table = sandmaster(GREAT, GREATER, ERG)
    named = offered(table, "atreides", "move", "spice_from", **move(3, GREAT, RIDGE))
    assert named == ["habbanya_erg", "the_greater_flat"]
    table.do("atreides", "move", **move(3, GREAT, RIDGE), spice_from=named)
    assert sorted(paid(table, "sandmaster")) == [(ERG, "atreides", 1), (GREATER, "atreides", 1)]


def test_one_path_must_cover_all_that_are_named_and_need_not_be_the_shortest():
    """SKILL-58."""
    table = sandmaster(PLAIN, ERG)
    ways = offered(table, "atreides", "move", "by_way_of", **move(3, GREAT, GREATER))
    assert ways == ["funeral_plain", "habbanya_erg"]
    both = {"by_way_of": ways[0], "spice_from": ways}
    assert table.refused("atreides", "move", **move(3, GREAT, GREATER), **both).code == "illegal_answer"
    assert paid(table.do("atreides", "move", **move(3, GREAT, GREATER)), "sandmaster") == []


def test_a_detour_by_the_fremen_range_is_open_to_karama():
    """SKILL-58, FRE-2."""
    table = sandmaster(PASS, faction="fremen", leader="jamis", flying=False)
    table.do("fremen", "move", **move(3, GREAT, GREATER), spice_from=["wind_pass"])
    assert [event.advantage for event in table.events("advantage_declared")] == ["fremen_range"]


def test_advisors_take_no_spice():
    """SKILL-58."""
    staged = position("bene_gesserit", "harkonnen", advanced=True).skill("alia", "sandmaster").spice(GREATER, 4)
    staged.forces("harkonnen", GREAT, 1).forces("bene_gesserit", GREAT, 2, advisors=True)
    table = staged.turn_of("bene_gesserit", moving=True).play()
    assert "spice_from" not in fields_of(table, "bene_gesserit", "move", **move(2, GREAT, GREATER))


@pytest.mark.parametrize("first", [0, 1])
def test_one_of_the_planetologists_two_territories_may_be_the_destination(first):
    """SKILL-50. Only the forces from outside enter."""
    parts = [(3, GREAT), (2, "habbanya_erg:17")]
    (count, start), (more, other) = parts[first], parts[1 - first]
    staged = moving("fremen", "jamis", "planetologist").forces("fremen", "habbanya_erg:17", 2)
    table = staged.turn_of("fremen", moving=True).play()
    table.do("fremen", "move", **move(count, start, ERG), also_from=other.split(":")[0], also_forces=group(other, more))
    assert (table.at("fremen", ERG).total, [event.forces for event in table.events("arrival_recorded")]) == (5, [3])
