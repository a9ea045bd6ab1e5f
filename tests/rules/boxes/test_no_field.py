import pytest

from kanly.domain.components.forces import Forces
from tests.kit import group, reserves
from tests.rules.boxes.helpers import (
    TABR,
    battle,
    dead,
    field,
    finish_battle,
    offered,
    plan,
    position,
    seen,
    who_can_tell,
)

CHASM, CARTHAG = "red_chasm:7", "carthag:11"
TOKEN = Forces(no_field=1)


def richese(*others, **rules):
    return position("richese", *(others or ("guild", "emperor")), **rules).purses(10)


def shipped(staged, token, to=TABR):
    return staged.turn_of("richese").play().do("richese", "shipment", "no_field", to=to, token=token)


def tokens(table):
    return offered(table, "richese", "shipment", "token", "no_field")


@pytest.mark.parametrize(("to", "price"), [(TABR, 1), (CHASM, 2)])
def test_a_token_ships_face_down_at_the_price_of_one_force(to, price):
    """NOFIELD-1, RICH-1: no forces leave the reserves, and only Richese knows the value."""
    table = shipped(richese(), 5, to)
    assert (table.view("guild").factions["richese"].forces, table.at("richese", "reserves")) == (
        {to: TOKEN},
        Forces(20),
    )
    assert (table.spice("richese"), table.spice("guild"), table.view("richese").me.no_field) == (
        10 - price,
        10 + price,
        5,
    )
    assert table.asked == [("richese", "move")]
    assert who_can_tell(table, shipped(richese(), 0, to)) == {"richese"}


def test_a_token_may_exceed_the_reserves_but_obeys_the_usual_limits():
    """NOFIELD-1."""
    table = richese().tanks("richese", 20).forces("guild", TABR, 1).forces("emperor", TABR, 1).turn_of("richese").play()
    assert tokens(table) == [0, 3, 5]
    assert table.refused("richese", "shipment", "no_field", to=TABR, token=5).rule == "GEN-4"
    assert table.refused("richese", "shipment", "no_field", to="meridian:1", token=5).rule == "STORM-7"


def test_a_token_on_the_planet_is_revealed_before_another_is_placed():
    """NOFIELD-2: and it cannot be used twice running."""
    table = richese().no_field(CHASM, 3).turn_of("richese").play()
    assert tokens(table) == [0, 5]
    table.do("richese", "shipment", "no_field", to=TABR, token=5)
    assert table.view(None).factions["richese"].forces == {CHASM: Forces(3), TABR: TOKEN}
    assert table.view(None).last_no_field is None


def test_the_last_token_stays_public_and_barred_however_many_turns_pass():
    """NOFIELD-2."""
    table = shipped(richese(), 3).do("richese", "reveal_no_field")
    for _ in range(2):
        table.default().until("richese", "shipment")
    assert (table.p.turn, table.view("guild").last_no_field, tokens(table)) == (4, 3, [0, 5])


@pytest.mark.parametrize("company", [0, 2])
def test_a_token_moves_alone_or_in_a_group(company):
    """NOFIELD-3, E2K-11: no Karama touches a token already placed."""
    table = (
        richese()
        .no_field(CHASM, 0)
        .forces("richese", CHASM, 2)
        .karama("guild", "karama")
        .turn_of("richese", moving=True)
        .play()
    )
    table.do("richese", "move", "move", to="pasty_mesa:7", forces=group(CHASM, company, no_field=1))
    assert (table.at("richese", "pasty_mesa"), table.events("advantage_declared")) == (Forces(company, no_field=1), [])


def test_even_the_zero_fills_and_controls_a_stronghold():
    """NOFIELD-3."""
    table = richese().no_field(TABR, 0).forces("emperor", TABR, 1).turn_of("guild").play()
    assert table.refused("guild", "shipment", "ship", to=TABR, forces=reserves(1)).rule == "GEN-4"
    staged = richese().no_field(TABR, 0).forces("richese", CARTHAG, 1).forces("richese", "arrakeen:10", 1)
    assert staged.at("mentat_pause").play().p.victory.winners == ("richese",)


@pytest.mark.parametrize("value", [0, 5])
def test_a_token_collects_as_one_force(value):
    """NOFIELD-3."""
    assert richese().no_field(CHASM, value).spice(CHASM, 8).at("collection").play().spice("richese") == 12


@pytest.mark.parametrize(
    ("other", "prompt"), [("bene_gesserit", "accompany"), ("ecaz", "ambassador"), ("moritani", "terror")]
)
def test_a_tokens_arrival_is_an_entry_and_its_reveal_is_not(other, prompt):
    """NOFIELD-3, NOFIELD-4."""
    staged = richese(other)
    if other == "ecaz":
        staged.ambassador("emperor", "sietch_tabr")
    if other == "moritani":
        staged.terror("robbery", "sietch_tabr")
    table = shipped(staged, 3)
    assert table.asked == [(other, prompt)]
    table.default().until("richese", "move").do("richese", "reveal_no_field")
    assert (table.asked, table.at("richese", TABR)) == ([("richese", "move")], Forces(3))


@pytest.mark.parametrize(("value", "tanks", "forces"), [(5, 0, 5), (5, 18, 2), (0, 0, 0)])
def test_a_revealed_token_brings_its_value_or_all_the_reserves(value, tanks, forces):
    """NOFIELD-4: in public, at any time before the Battle phase."""
    table = (
        richese().no_field(TABR, value).tanks("richese", tanks).turn_of("guild").play().do("richese", "reveal_no_field")
    )
    assert (table.at("richese", TABR), table.at("richese", "reserves")) == (Forces(forces), Forces(20 - tanks - forces))
    assert seen(table, None, "no_field_revealed")[0]["value"] == value


def test_a_token_cannot_be_revealed_from_the_battle_phase_to_the_turns_end():
    """NOFIELD-4."""
    table = battle("guild", "emperor", "richese", "choam").no_field(CHASM, 3).play()
    allowed = {}
    while table.p.phase != "spice_blow":
        allowed[table.p.phase] = "reveal_no_field" in table.standing("richese")
        table.default()
    assert allowed == {"battle": False, "collection": False, "mentat_pause": False, "storm": True}


@pytest.mark.parametrize("phase", ["storm", "spice_blow"])
def test_storm_and_worm_reveal_a_token_and_kill_its_forces(phase):
    """NOFIELD-5."""
    table = (
        richese(storm=6)
        .no_field(CHASM, 5)
        .forces("richese", CHASM, 1)
        .on_top("spice_deck", *["shai_hulud"] * (phase != "storm"))
        .at(phase)
        .play()
    )
    table.until("richese", "announce_lot")
    assert (table.at("richese", "tanks"), table.at("richese", CHASM), table.view(None).last_no_field) == (
        Forces(6),
        Forces(),
        5,
    )


def test_an_explosion_between_others_reveals_and_kills_a_token():
    """NOFIELD-5."""
    staged = (
        position("guild", "emperor", "richese").forces("guild", CHASM, 1).forces("emperor", CHASM, 1).no_field(CHASM, 3)
    )
    table = staged.hand("guild", "lasgun", "shield").at("battle").play().do("guild", "pick_battle", against="emperor")
    finish_battle(plan(plan(table, "guild", "guild_rep", weapon="lasgun", defense="shield"), "emperor", "caid"))
    assert table.at("richese", "tanks") == Forces(3)


def hidden(value, opponent="guild", real=0, **rules):
    return battle("richese", opponent, forces=(real, 5), **rules).no_field(TABR, value)


@pytest.mark.parametrize(("value", "real", "tanks", "most"), [(5, 0, 0, 5), (3, 2, 0, 5), (5, 1, 17, 3), (0, 0, 0, 0)])
def test_richese_plans_with_the_forces_the_token_will_produce(value, real, tanks, most):
    """NOFIELD-6."""
    assert offered(hidden(value, real=real).tanks("richese", tanks).play(), "richese", "battle_plan", "dial") == list(
        range(most + 1)
    )


def test_the_token_is_revealed_with_the_plans_and_not_before():
    """NOFIELD-6, CACHE-14."""
    table = plan(hidden(5).play(), "richese", "ein_calimar", 2)
    assert who_can_tell(table, plan(hidden(0).play(), "richese", "ein_calimar")) == {"richese"}
    assert plan(table, "guild", "staban_tuek", 1).view("guild").factions["richese"].forces == {TABR: Forces(5)}
    assert finish_battle(table).winner == "richese"
    assert (table.at("richese", TABR), table.at("richese", "tanks")) == (Forces(3), Forces(2))


def test_a_losing_token_loses_all_its_forces():
    """NOFIELD-6."""
    table = plan(plan(hidden(5).play(), "richese", "talis_balt"), "guild", "staban_tuek")
    assert (finish_battle(table).winner, table.at("richese", "tanks")) == ("guild", Forces(5))


def test_the_zero_fights_with_leader_and_cards_and_can_win():
    """NOFIELD-6: though it then holds nothing."""
    table = plan(
        plan(hidden(0).hand("richese", "stunner").play(), "richese", "ein_calimar", weapon="stunner"),
        "guild",
        "staban_tuek",
        4,
    )
    assert (finish_battle(table).winner, dead(table), table.spice("richese")) == ("richese", {"staban_tuek"}, 5)
    assert (table.at("richese", TABR), table.at("guild", "tanks")) == (Forces(), Forces(5))


def test_prescience_cannot_ask_the_dial_behind_a_token():
    """NOFIELD-7: with the token elsewhere it can."""
    table = hidden(3, "atreides").play()
    assert offered(table, "atreides", "prescience", "element", "use") == ["leader", "weapon", "defense"]
    assert table.refused("atreides", "prescience", "use", element="dial").rule == "NOFIELD-7"
    assert "dial" in offered(
        battle("richese", "atreides").no_field(CHASM, 3).play(), "atreides", "prescience", "element", "use"
    )


def test_the_atreides_special_karama_shows_the_plan_without_dial_and_spice():
    """NOFIELD-7."""

    def exposed(dial):
        table = hidden(5, "atreides", advanced=True).spice("richese", 5).hand("atreides", "karama").play()
        return plan(
            table.until("atreides", "whole_plan").do("atreides", "whole_plan", "play"),
            "richese",
            "lady_helena",
            dial,
            spice=dial,
        )

    shown = exposed(4).view("atreides").battle.sides[0].plan
    assert (shown.leader, shown.dial, shown.spice) == ("lady_helena", None, None)
    assert who_can_tell(exposed(4), exposed(1)) == {"richese"}


def test_a_token_adds_nothing_to_the_opponents_dial_nor_to_a_battle_elsewhere():
    """NOFIELD-6."""
    for staged, own in ((hidden(3, real=1), 4), (battle("richese", "guild").no_field(CHASM, 3), 5)):
        table = staged.play()
        assert [offered(table, seat, "battle_plan", "dial")[-1] for seat in ("richese", "guild")] == [own, 5]


def allied(ally="emperor", third="guild", **rules):
    return position(ally, "richese", third, **rules).purses(10).allies(ally, "richese").turn_of(ally)


def offer(table, token, to=TABR, pays=0, **request):
    table.do(table.p.seats[0], "shipment", "ask_no_field", to=to, **request)
    return table.do("richese", "lend_no_field", "offer", token=token, pays=pays)


def test_the_ally_lands_exactly_the_tokens_value_and_chooses_the_kinds():
    """NOFIELD-8, NOFIELD-2: Richese's own token is revealed, and it keeps its own shipment."""
    table = allied(advanced=True, third="harkonnen").no_field(CHASM, 3).play()
    table.do("emperor", "shipment", "ask_no_field", to=TABR)
    assert offered(table, "richese", "lend_no_field", "token", "offer") == [0, 5]
    table.do("richese", "lend_no_field", "offer", token=5)
    table.refused("emperor", "accept_no_field", "accept", forces=reserves(4))
    table.do("emperor", "accept_no_field", "accept", forces=reserves(3, 2))
    assert (table.at("emperor", TABR), table.at("richese", CHASM), table.view(None).last_no_field) == (
        Forces(3, 2),
        Forces(3),
        5,
    )
    assert table.asked == [("emperor", "move")]
    assert tokens(table.until("richese", "shipment")) == [0, 3]


@pytest.mark.parametrize(("token", "tanks", "landed"), [(5, 18, 2), (0, 0, 0)])
def test_the_ally_lands_no_more_than_its_reserves_or_the_token(token, tanks, landed):
    """NOFIELD-8."""
    table = offer(allied().tanks("emperor", tanks).play(), token).do("emperor", "accept_no_field", "accept")
    assert (table.at("emperor", TABR), table.spice("emperor")) == (Forces(landed), 9)


def test_only_the_pair_see_the_offer_and_both_must_agree():
    """NOFIELD-8."""
    table = offer(allied().play(), 5)
    assert who_can_tell(table, allied().play()) == {"emperor", "richese"}
    table.do("emperor", "accept_no_field", "decline").do("emperor", "shipment", "ask_no_field", to=TABR).do(
        "richese", "lend_no_field", "refuse"
    )
    assert (table.asked, table.at("emperor", TABR)) == ([("emperor", "shipment")], Forces())
    assert who_can_tell(table, allied().play()) == {"emperor", "richese"}


@pytest.mark.parametrize(
    ("ally", "third", "to", "pays", "after"),
    [
        ("emperor", "guild", TABR, 0, [9, 10, 11]),
        ("emperor", "guild", CHASM, 0, [8, 10, 12]),
        ("emperor", "guild", CHASM, 1, [9, 9, 12]),
        ("emperor", "guild", CHASM, 2, [10, 8, 12]),
        ("emperor", "harkonnen", CHASM, 0, [8, 10, 10]),
        ("guild", "emperor", CHASM, 0, [9, 10, 10]),
        ("guild", "emperor", CHASM, 1, [10, 9, 10]),
    ],
)
def test_who_pays_whom_for_the_allys_token(ally, third, to, pays, after):
    """NOFIELD-9."""
    table = offer(allied(ally, third).play(), 5, to, pays).do(ally, "accept_no_field", "accept")
    assert ([table.spice(each) for each in table.p.seats], table.at(ally, to)) == (after, Forces(5))


def test_with_a_karama_the_allys_token_costs_one_to_the_bank():
    """NOFIELD-9."""
    table = offer(allied().hand("emperor", "karama").play(), 5, CHASM, karama="karama").do(
        "emperor", "accept_no_field", "accept"
    )
    assert ([table.spice(each) for each in table.p.seats], table.hand("emperor")) == ([9, 10, 10], [])


def test_neither_the_fremen_nor_a_stranger_can_use_a_token():
    """NOFIELD-9, NOFIELD-8."""
    assert offered(allied("fremen").play(), "fremen", "shipment") == ["pass", "ship"]
    assert offered(richese().turn_of("emperor").play(), "emperor", "shipment") == ["pass", "ship"]


def granted(staged):
    """The Harkonnen set off the Guild Ambassador."""
    table = staged.purses(10).ambassador("guild", "carthag").turn_of("harkonnen").play()
    return table.do("harkonnen", "shipment", "ship", to=CARTHAG, forces=reserves(1))


def test_richeses_own_token_replaces_the_guild_ambassadors_shipment_free():
    """NOFIELD-10."""
    table = granted(position("harkonnen", "ecaz", "richese").allies("ecaz", "richese"))
    table.do("ecaz", "ambassador", "trigger_for_ally").do("richese", "guild_ambassador", "no_field", to=CHASM, token=5)
    assert (table.at("richese", CHASM), table.spice("richese")) == (TOKEN, 10)


@pytest.mark.parametrize(("tanks", "available"), [(15, [0, 3]), (16, [0, 3, 5])])
def test_an_allys_token_in_that_grant_still_costs_and_lands_at_most_four(tanks, available):
    """NOFIELD-10."""
    table = granted(position("harkonnen", "ecaz", "richese").allies("ecaz", "richese").tanks("ecaz", tanks))
    table.do("ecaz", "ambassador", "trigger").do("ecaz", "guild_ambassador", "ask_no_field", to=CHASM)
    assert offered(table, "richese", "lend_no_field", "token", "offer") == available
    table.do("richese", "lend_no_field", "offer", token=available[-1]).do("ecaz", "accept_no_field", "accept")
    assert (table.at("ecaz", CHASM), table.spice("ecaz")) == (Forces(min(4, available[-1])), 8)


def test_a_karama_stops_the_token_and_reveals_nothing():
    """E2K-9: an ordinary shipment is still allowed."""
    table, other = (
        shipped(richese().no_field(CHASM, 3).karama("guild", "no_field"), token).do("guild", "karama", "play")
        for token in (0, 5)
    )
    assert (table.at("richese", CHASM), table.spice("richese"), offered(table, "richese", "shipment")) == (
        TOKEN,
        10,
        ["pass", "ship"],
    )
    assert who_can_tell(table, other) <= {"richese"}
    assert field(table, "richese", "shipment", "forces", "ship", to=TABR).max == 10


def test_a_karama_stops_the_allys_token_and_none_is_used_up():
    """E2K-9."""
    table, other = (
        offer(allied().karama("guild", "no_field").play(), token)
        .do("emperor", "accept_no_field", "accept")
        .do("guild", "karama", "play")
        for token in (3, 5)
    )
    assert (offered(table, "emperor", "shipment"), who_can_tell(table, other)) == (
        ["pass", "ship"],
        {"emperor", "richese"},
    )
    assert tokens(table.until("richese", "shipment")) == [0, 3, 5]


def test_richese_cannot_spend_the_share_that_it_has_offered():
    """NOFIELD-9: the share is held while the ally decides, and is free again if the ally declines."""
    table = offer(allied().spice("richese", 3).play(), 3, to=CHASM, pays=2)
    assert offered(table, "richese", "bribe", "amount") == [1]
    table.do("emperor", "accept_no_field", "decline")
    assert offered(table, "richese", "bribe", "amount") == [1, 2, 3]
    offer(table, 3, to=CHASM, pays=2).do("richese", "bribe", to="guild", amount=1)
    table.do("emperor", "accept_no_field", "accept")
    assert (table.spice("richese"), table.at("emperor", CHASM)) == (0, Forces(3))


@pytest.mark.parametrize("play", [("reveal_window", "play"), ("reveal_no_field",)])
def test_the_token_can_be_revealed_after_the_last_move(play):
    """GEN-8, NOFIELD-4."""
    staged = position("richese", "emperor").no_field(TABR, 3).turn_of("emperor", moving=True, done=["richese"])
    table = staged.with_company().play()
    assert table.asked == [("richese", "reveal_window")]
    assert table.do("richese", *play).at("richese", TABR) == Forces(3)
    assert table.p.phase != "shipment_movement"
