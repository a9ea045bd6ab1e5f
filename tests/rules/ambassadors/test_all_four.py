"""What holds for the Guild, Fremen, Tleilaxu and Richese Ambassadors alike."""

from itertools import product

import pytest

from kanly.domain.components.factions import FACTIONS
from kanly.domain.components.forces import Forces
from kanly.infra.bots import LEVELS
from kanly.infra.seating import play_out
from tests.kit import Table, group, reserves
from tests.rules.ambassadors.effects import (
    BYSTANDERS,
    EFFECTS,
    choose,
    effects_had,
    played_through,
    provided,
    set_off,
    with_token,
)
from tests.rules.ambassadors.scenes import (
    ARRAKEEN,
    BG,
    CARTHAG,
    GATES,
    SAND,
    TABR,
    TUEKS,
    arrivals,
    embassy,
    entered,
    grant,
    has_resumed,
    lines,
    move,
    offered,
    order_of,
    payments,
    ride_to_embassy,
    ship,
    triggered,
    triggered_for_ally,
    walk_to_embassy,
    zone,
)

EACH_EFFECT = pytest.mark.parametrize("effect", EFFECTS)
ENTRIES = {"shipment": embassy, "move": walk_to_embassy, "worm_ride": ride_to_embassy}


def situations(effect, beneficiary):
    """Every way to meet the effect, but for the Fremen riding into their own token or their ally's."""
    for source, token, fifth in product(ENTRIES, (effect, BG), (False, True)):
        terms = {"ally": None if beneficiary == "ecaz" else beneficiary}
        if source != "worm_ride":
            terms["entrant"] = "emperor" if beneficiary == "atreides" else "atreides"
        elif "fremen" in (token, beneficiary):
            continue
        yield source, token, fifth, with_token(ENTRIES[source](token, **terms), token, fifth)


@EACH_EFFECT
@pytest.mark.parametrize("beneficiary", FACTIONS)
def test_each_effect_for_each_beneficiary_by_each_way_in(effect, beneficiary):
    """GRANT-18, GRANT-1, GRANT-2, GRANT-3, GRANT-5, AMB-7, AMB-8: by its token or a copy, also as the fifth."""
    for source, token, fifth, scene in situations(effect, beneficiary):
        table = played_through(provided(scene, beneficiary), effect, beneficiary)
        entrant = table.p.seats[0]
        assert effects_had(table, beneficiary) == [effect]
        finished = [(each.token, each.effect, each.beneficiary) for each in table.events("ambassador_finished")]
        assert finished == [(token, effect, beneficiary)]
        assert order_of(table, "ambassador_finished", "ambassadors_drawn")[1:] == ["ambassadors_drawn"] * fifth
        assert [each for each in arrivals(table) if each[0] == entrant] == [(entrant, CARTHAG, source, 2)]
        assert table.p.phase == ("spice_blow" if source == "worm_ride" else "shipment_movement")
        if beneficiary == BG and source == "shipment":
            table.do(BG, "accompany", "decline")
        following = {"shipment": (entrant, "move"), "move": ("ecaz", "shipment"), "worm_ride": (entrant, source)}
        assert table.asked == [following[source]]


@EACH_EFFECT
@pytest.mark.parametrize("copy", [False, True])
@pytest.mark.parametrize("fifth", [False, True])
def test_with_nothing_legal_the_token_is_spent_and_the_effect_finishes_by_itself(effect, copy, fifth):
    """GRANT-6, GRANT-5, GRANT-18, AMB-12."""
    token = BG if copy else effect
    scene = with_token(embassy(token), token, fifth)
    table = set_off(entered(scene.tanks("ecaz", 20) if effect == "guild" else scene), effect)
    assert [(each.beneficiary, each.effect) for each in table.events("ambassador_had_no_effect")] == [("ecaz", effect)]
    assert [each.to for each in table.events("ambassador_triggered")] == ["removed" if copy else "used"]
    assert len(table.events("ambassadors_drawn")) == fifth
    assert table.at("ecaz", "tanks" if effect == "guild" else "reserves") == Forces(20)
    assert has_resumed(table)


@EACH_EFFECT
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("copy", [False, True])
def test_every_bot_level_carries_a_committed_token_through(effect, level, copy):
    """GRANT-18."""
    token = BG if copy else effect
    scene = provided(with_token(embassy(token, BG, ally="emperor"), token), "emperor")
    table = ship(Table(scene.game(bot=level)), "atreides").do("ecaz", "ambassador", "trigger_for_ally")
    steps = play_out(table.game, "seed")
    for _ in range(30):
        if not table.events("ambassador_finished"):
            next(steps)
    assert [(each.token, each.beneficiary) for each in table.events("ambassador_finished")] == [(token, "emperor")]


@pytest.mark.parametrize("effect", EFFECTS[:3])
def test_the_token_is_committed_before_the_effect_and_the_cycle_renews_after_it(effect):
    """GRANT-1, GRANT-5."""
    table = triggered(provided(with_token(embassy(effect), effect, fifth=True), "ecaz"))
    assert (zone(table, "used"), zone(table, "supply")) == (sorted([effect, *BYSTANDERS]), ["ecaz"])
    assert (effects_had(table), table.asked) == ([], [("ecaz", f"{effect}_ambassador")])
    choose(table, effect)
    assert (zone(table, "used"), len(zone(table, "supply"))) == ([], 6)


@EACH_EFFECT
def test_a_copy_removes_the_bene_gesserit_token_and_gives_no_immunity(effect):
    """GRANT-1, AMB-19: the faction on the copied token may be the entrant."""
    table = played_through(provided(with_token(walk_to_embassy(BG, entrant=effect), BG), "ecaz"), effect)
    assert (table.p.ambassadors[BG], table.p.ambassadors[effect]) == ("removed", "pool")
    assert effects_had(table) == [effect]


def test_the_fifth_token_copies_from_the_pool_as_it_was_at_the_trigger():
    """GRANT-1, GRANT-5, AMB-19."""
    table = triggered(with_token(embassy(BG), BG, fifth=True))
    assert offered(table, "ecaz", "copy_ambassador", "effect") == sorted(["atreides", *EFFECTS])


@pytest.mark.parametrize(
    ("scene", "parent"), [(embassy, "faction_turn"), (walk_to_embassy, "faction_turn"), (ride_to_embassy, "worm_ride")]
)
def test_the_phase_and_the_active_seat_stay_what_they_were(scene, parent):
    """GRANT-2, GRANT-3."""
    table = triggered(scene("guild"))
    assert table.p.phase == ("spice_blow" if parent == "worm_ride" else "shipment_movement")
    assert [each.faction for each in table.p.stack if each.kind_name() == parent] == [table.p.seats[0]]
    assert table.asked == [("ecaz", "guild_ambassador")]


def test_the_entrant_carries_on_against_the_changed_board_and_is_charged_once():
    """GRANT-3, FAQ-2: the grant has filled Arrakeen."""
    table = triggered(embassy("guild", "emperor").forces("emperor", ARRAKEEN, 1))
    grant(table, "ecaz", ARRAKEEN)
    refusal = table.refused("atreides", "move", "move", to=ARRAKEEN, forces=group(CARTHAG, 2))
    assert refusal.rule == "GEN-4"
    move(table, "atreides", CARTHAG, GATES, 1)
    assert (payments(table), table.at("atreides", "reserves")) == ([("atreides", "bank", 2)], Forces(18))
    assert table.asked == [("ecaz", "shipment")]


def test_the_remaining_ride_and_the_second_blows_nexus_follow():
    """GRANT-3."""
    scene = ride_to_embassy("guild", "emperor", advanced=True)
    scene.on_top("spice_deck", "shai_hulud", "shai_hulud", "old_gap", "shai_hulud")
    table = grant(triggered(scene), "ecaz", SAND)
    assert len(table.events("nexus_began")) == 1
    move(table, "fremen", "red_chasm:7", TABR, 3, "worm_ride").until("ecaz", "nexus")
    assert (table.at("fremen", TABR), table.p.phase, len(table.events("nexus_began"))) == (Forces(3), "spice_blow", 2)


def takes_its_whole_turn(table, faction="ecaz"):
    ship(table.until(faction, "shipment"), faction, TABR, 5)
    move(table.until(faction, "move"), faction, TUEKS, "south_mesa:5", 1)
    return (table.at(faction, TABR), table.at(faction, "south_mesa:5")) == (Forces(5), Forces(1))


def copy_at(scene):
    return provided(with_token(scene, BG), "ecaz")


def resolved(table, effect):
    choose(set_off(table, effect), effect)
    assert effects_had(table) == [effect]
    return table


@EACH_EFFECT
def test_a_beneficiary_that_has_had_its_turn_gets_no_other(effect):
    """GRANT-4."""
    table = resolved(entered(copy_at(embassy(BG, "emperor")).turn_of("atreides", done=["ecaz"])), effect)
    assert table.do("atreides", "move", "pass").asked == [("emperor", "shipment")]


def with_two_groups():
    return copy_at(walk_to_embassy(BG, "richese")).forces("atreides", "old_gap:10", 1).hand("atreides", "ornithopter")


@EACH_EFFECT
def test_an_ornithopters_second_group_is_still_to_move(effect):
    """GRANT-4, GRANT-19, FREMEN-AMB-10: exactly that group, and once."""
    table = with_two_groups().play().do("atreides", "ornithopter", "two_groups")
    resolved(move(table, "atreides", GATES, CARTHAG, 2), effect)
    assert offered(table, "atreides", "move", "from", "move") == ["old_gap"]
    move(table, "atreides", "old_gap:10", ARRAKEEN, 1)
    assert table.asked == [("ecaz", "shipment")]
    assert takes_its_whole_turn(table)


@EACH_EFFECT
def test_an_ornithopters_last_group_ends_the_flight(effect):
    """GRANT-4, GRANT-19, FREMEN-AMB-10: the card is discarded once."""
    table = with_two_groups().play().do("atreides", "ornithopter", "two_groups")
    resolved(move(move(table, "atreides", "old_gap:10", ARRAKEEN, 1), "atreides", GATES, CARTHAG, 2), effect)
    assert (table.asked, table.p.piles["discard"]) == ([("ecaz", "shipment")], ["ornithopter"])
    assert takes_its_whole_turn(table)


@EACH_EFFECT
def test_hajr_keeps_its_extra_move(effect):
    """GRANT-4."""
    table = copy_at(walk_to_embassy(BG)).hand("atreides", "hajr").play().do("atreides", "hajr")
    resolved(move(table, "atreides", GATES, CARTHAG, 2), effect)
    assert move(table, "atreides", CARTHAG, GATES, 2).asked == [("ecaz", "shipment")]


@EACH_EFFECT
def test_a_karama_rate_and_a_pledge_are_still_there_for_the_ordinary_shipment(effect):
    """GRANT-4, GRANT-19, GUILD-AMB-2."""
    table = copy_at(embassy(BG, ally="harkonnen")).hand("atreides", "karama").spice("harkonnen", 2).play()
    table.do("atreides", "offer_karama", to="ecaz").do("harkonnen", "pledge", amount=2)
    resolved(ship(table, "atreides"), effect).until("ecaz", "shipment")
    before = table.spice("ecaz")
    ship(table, "ecaz", TABR, 6, karama="atreides", ally_pays=2)
    assert (before - table.spice("ecaz"), table.spice("harkonnen"), table.hand("atreides")) == (1, 0, [])


def shippers(table):
    while table.p.phase == "shipment_movement":
        table.default()
    return [each.faction for each in table.events("declined") if each.what == "shipment"]


@EACH_EFFECT
def test_the_guild_out_of_order_keeps_the_order_it_chose(effect):
    """GRANT-4, GRANT-19: and its special Karama is not spent by being offered."""
    scene = copy_at(embassy(BG, "guild", "emperor", advanced=True)).spice("guild", 5).at("shipment_movement")
    table = set_off(ship(scene.play().do("guild", "turn_order", "go_now"), "guild"), effect)
    choose(table, effect).until("guild", "move")
    assert effects_had(table) == [effect]
    assert table.do("guild", "move", "pass").asked == [("atreides", "shipment")]
    assert takes_its_whole_turn(table)
    assert (shippers(table), table.p.has("special_karama_spent", "guild")) == (["atreides", "emperor"], False)


@EACH_EFFECT
def test_the_juice_of_sapho_still_puts_the_beneficiary_last(effect):
    """GRANT-4, GRANT-19."""
    table = copy_at(embassy(BG, "richese")).hand("ecaz", "juice_of_sapho").play().do("ecaz", "juice_of_sapho")
    resolved(ship(table, "atreides"), effect)
    assert table.do("atreides", "move", "pass").asked == [("richese", "shipment")]
    assert takes_its_whole_turn(table)


def promised(answer):
    table = embassy("guild").spice("ecaz", 5).hand("atreides", "truthtrance").play()
    table.do("atreides", "truthtrance", question="will_ship_to", subject="sietch_tabr")
    table.do("ecaz", "answer_truthtrance", answer=answer)
    return ship(table, "atreides").do("ecaz", "ambassador", "trigger")


def test_a_grant_does_not_break_a_promise_about_the_ordinary_shipment():
    """GRANT-4."""
    table = grant(promised("no"), "ecaz", TABR).until("ecaz", "shipment")
    table.refused("ecaz", "shipment", "ship", to=TABR, forces=reserves(1))
    assert has_resumed(promised("yes").do("ecaz", "guild_ambassador", "pass"))


def test_a_grant_does_not_keep_a_promise_about_the_ordinary_shipment():
    """GRANT-4."""
    table = grant(promised("yes"), "ecaz", TABR).until("ecaz", "shipment")
    assert offered(table, "ecaz", "shipment") == ["ship"]
    assert offered(table, "ecaz", "shipment", "to", "ship") == [TABR]


def test_losses_after_the_grant_neither_undo_nor_stall_it():
    """GRANT-7: Atomics kill what has just arrived, and the accompaniment is still offered."""
    table = triggered(walk_to_embassy("guild", "moritani", BG, advanced=True).terror("atomics", "sietch_tabr"))
    grant(table, "ecaz", TABR).do("moritani", "terror", "reveal")
    assert (table.at("ecaz", "tanks"), table.at("ecaz", "reserves")) == (Forces(4), Forces(16))
    assert offered(table, BG, "accompany", "to", "use") == ["polar_sink"]
    assert table.do(BG, "accompany", "use").asked == [("ecaz", "shipment")]


def test_a_no_field_revealed_after_its_arrival_stalls_nothing():
    """GRANT-7."""
    table = triggered_for_ally(walk_to_embassy("guild", BG, ally="richese"))
    table.do("richese", "guild_ambassador", "no_field", to=TABR, token=0).do("richese", "reveal_no_field")
    table.do(BG, "accompany", "use")
    assert (table.at(BG, "polar_sink"), len(table.events("ambassador_finished"))) == (Forces(1), 1)


def blocking(table, seat):
    return [each.name for each in table.view(seat).prompts if each.blocking]


def test_only_the_chooser_has_options_and_everyone_sees_the_stage():
    """GRANT-9."""
    table = entered(with_token(embassy(BG, ally="emperor"), BG))
    where = {"token": BG, "territory": "carthag", "entrant": "atreides"}

    def check(chooser, prompt, stage, beneficiary, effect):
        assert {seat: blocking(table, seat) for seat in table.p.seats} == {
            seat: [prompt] * (seat == chooser) for seat in table.p.seats
        }
        frame = next(each for each in table.view(None).trail if each.kind == "ambassador")
        assert frame.fields == where | {"beneficiary": beneficiary, "effect": effect}
        assert (table.view(None).trail[-1].stage, list(table.view(None).waiting_for)) == (stage, [chooser])

    check("ecaz", "ambassador", "offer", "", "")
    table.do("ecaz", "ambassador", "trigger_for_ally")
    check("emperor", "copy_ambassador", "copy", "emperor", BG)
    table.do("emperor", "copy_ambassador", effect="guild")
    check("emperor", "guild_ambassador", "choose", "emperor", "guild")
    grant(table, "emperor", SAND)
    for seat in (*table.p.seats, None):
        for type in ("ambassador_triggered", "ambassador_copied", "ambassador_finished"):
            assert [each["beneficiary"] for each in lines(table, seat, type)] == ["emperor"]


@EACH_EFFECT
def test_looking_at_options_changes_nothing_and_draws_nothing(effect):
    """GRANT-9."""
    table = triggered(provided(with_token(embassy(BG), BG, fifth=True), "ecaz"))
    before = (table.game.version, repr(table.game.state))
    assert table.options("ecaz", "copy_ambassador", effect=effect).next is None
    assert (table.game.version, repr(table.game.state)) == before


@EACH_EFFECT
def test_an_ordinary_karama_gets_no_window_against_a_triggered_effect(effect):
    """GRANT-10, EMK-3, EMK-11: nor against naming the ally."""
    scene = provided(embassy(effect, ally="choam", strict_windows=True), "choam").hand("atreides", "karama")
    table = played_through(scene, effect, "choam")
    assert (effects_had(table, "choam"), table.events("advantage_declared")) == ([effect], [])
    assert has_resumed(table)
