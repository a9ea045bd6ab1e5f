"""Skills on worlds, in discovered sites, and against Nexus cards."""

from kanly.domain.modules.discoveries.tokens import BY_TOKEN, Discoveries
from tests.rules.base.playing import move, offered, plan, result, seal, ship
from tests.rules.discoveries.scenes import GARA, Scene
from tests.rules.leader_skills.scenes import battle, finish, fought, paid, position, totals
from tests.rules.leader_skills.test_travel import AID, ERG, GREAT, RIDGE, fields_of
from tests.rules.nexus_cards.scenes import play

JACURUTU = "jacurutu_sietch"


def on_caladan():
    staged = position("atreides", "guild", modules=("homeworlds",)).tanks("atreides", 15)
    return staged.forces("guild", "caladan", 8).at("battle")


def test_on_a_world_a_skill_adds_to_the_battle_value_and_nobody_retreats():
    """SKILL-68."""
    staged = on_caladan().skill("duncan_idaho", "mentat").skill("guild_rep", "diplomat")
    table = fought(staged, ["atreides", "guild"], atreides=plan("duncan_idaho"), guild=plan("guild_rep"))
    assert [bonus.what for bonus in result(table).bonuses["atreides"]] == ["mentat", "battle_value"]
    assert (table.p.battle, table.at("guild", "tanks").total) == (None, 8)


def test_a_world_is_no_stronghold_and_a_natives_saved_forces_stay_at_home():
    """SKILL-68."""
    staged = on_caladan().skill("duncan_idaho", "suk_graduate").skill("guild_rep", "bureaucrat")
    table = finish(fought(staged, ["atreides", "guild"], atreides=plan("duncan_idaho", 4), guild=plan("guild_rep")))
    assert [bonus.what for bonus in result(table).bonuses["atreides"]] == ["battle_value"]
    assert table.at("atreides", "reserves").total == 4


def test_a_move_between_the_emperors_worlds_takes_no_aid():
    """SKILL-69."""
    staged = position("emperor", "guild", advanced=True, modules=("homeworlds",)).skill("caid", "planetologist")
    table = staged.forces("emperor", GREAT, 1).turn_of("emperor", moving=True).play()
    origins = [offered(table, "emperor", "move", "from", action="move", aids=aids) for aids in ([], AID)]
    assert ["kaitain" in each for each in origins] == [True, False]


def with_site(site, *factions, **rules):
    return Scene.site(position(*factions, modules=("discoveries",), **rules), site)


def test_the_smuggler_ships_into_an_empty_site_whoever_stands_outside():
    """SKILL-71."""
    staged = with_site("cistern", "atreides", "guild").skill("duncan_idaho", "smuggler").forces("guild", GARA, 1)
    table = staged.spice("atreides", 3).turn_of("atreides").play()
    assert "one_more" in fields_of(table, "atreides", "shipment", **ship(1, "cistern"))


def test_jacurutu_counts_for_the_bureaucrat_and_pays_nothing_for_those_who_retreat_from_it():
    """SKILL-71."""
    staged = with_site(JACURUTU, "emperor", "guild").skill("caid", "bureaucrat").skill("staban_tuek", "diplomat")
    staged.forces("emperor", JACURUTU, 5).forces("guild", JACURUTU, 7).at("battle")
    table = fought(staged, ["emperor", "guild"], emperor=plan("caid", 5), guild=plan("staban_tuek", 1))
    assert totals(table)["guild"] == 5
    table.do("guild", "retreat", "retreat", to=GARA, ordinary=4)
    assert [event.amount for event in table.events("spice_paid") if event.rule == "DISC-40"] == [2]


def test_nobody_retreats_into_jacurutu():
    """SKILL-71."""
    for site, open_ in ((JACURUTU, False), ("cistern", True)):
        staged = with_site(site, "emperor", "guild").skill("guild_rep", "diplomat")
        staged.forces("emperor", GARA, 5).forces("guild", GARA, 5).at("battle")
        table = fought(staged, ["guild"], emperor=plan("caid"), guild=plan("guild_rep"))
        assert (site in offered(table, "guild", "retreat", "to", action="retreat")) == open_


def test_a_flight_by_the_ornithopter_token_may_start_from_two_territories_and_gather_spice():
    """SKILL-72."""

    def flying(skill):
        staged = position("atreides", "guild", modules=("discoveries",)).skill("duncan_idaho", skill)
        staged.p.piles["smuggler_pool"].remove("ornithopter")
        Discoveries.to_change(staged.p).ornithopter = "atreides"
        staged.forces("atreides", GREAT, 1).forces("atreides", "polar_sink", 1).spice(ERG, 2)
        return staged.turn_of("atreides", moving=True).play()

    flight = move(1, GREAT, RIDGE) | {"aids": [BY_TOKEN]}
    table = flying("planetologist").do("atreides", "move", **flight, also_from="polar_sink")
    assert table.at("atreides", RIDGE).total == 2
    assert paid(flying("sandmaster").do("atreides", "move", **flight, spice_from=["habbanya_erg"]), "sandmaster") == [
        (ERG, "atreides", 1)
    ]


def test_a_call_that_a_nexus_card_undoes_saves_a_skilled_leader_and_its_bonus():
    """NXC-71."""
    staged = (
        battle("harkonnen", "emperor", modules=("nexus_cards",)).skill("caid", "mentat").traitors("harkonnen", "caid")
    )
    table = fought(
        staged.nexus("emperor", "harkonnen"),
        ["emperor"],
        ["harkonnen"],
        harkonnen=plan("umman_kudu"),
        emperor=plan("caid"),
    )
    assert totals(play(table, "emperor"))["emperor"] == 5


def test_a_fare_that_a_nexus_card_takes_is_paid_to_its_holder():
    """NXC-71."""
    staged = position("atreides", "emperor", "guild", "fremen", modules=("nexus_cards",)).nexus("fremen", "guild")
    table = staged.skill("duncan_idaho", "bureaucrat").spice("emperor", 9).turn_of("emperor").play()
    play(table.do("emperor", "shipment", **ship(4, GREAT)), "fremen").do("atreides", "bureaucrat", "play")
    assert (table.spice("fremen"), table.spice("guild")) == (6, 0)


def test_a_price_that_a_nexus_card_sends_to_the_bank_is_the_bankers():
    """NXC-71."""
    staged = position("richese", "guild", "fremen", advanced=True, modules=("nexus_cards",)).nexus("fremen", "richese")
    table = staged.skill("chani", "spice_banker").spice("guild", 5).at("bidding").play()
    table.until("richese", "announce_lot").do("richese", "announce_lot", when="first").until("richese", "cache_lot")
    for seat, _ in table.do("richese", "cache_lot", card="distrans", style="silent").asked:
        table.do(seat, "silent_bid", amount=5 * (seat == "guild"))
    assert len(paid(play(table, "fremen"), "spice_banker")) == 1


def with_spent_atomics(**more):
    staged = battle("emperor", "guild", house_rules=("atomics_discarded",), advanced=True, **more)
    staged.p.shield_wall_destroyed = True
    return staged


def test_spent_atomics_earn_at_tueks_and_stay_with_a_winner():
    """HOUSE-12, HOLD-12."""
    staged = with_spent_atomics(at="tueks_sietch:5", modules=("stronghold_cards",)).holds("emperor", "tueks_sietch")
    table = finish(fought(staged, emperor=plan("caid", weapon="family_atomics"), guild=plan("guild_rep")))
    assert (len(paid(table, "tueks_sietch_card")), table.hand("emperor")) == (1, ["family_atomics"])


def test_a_diplomat_copies_with_spent_atomics():
    """HOUSE-12, SKILL-43."""
    staged = with_spent_atomics().skill("bashar", "diplomat").hand("emperor", "family_atomics").hand("guild", "snooper")
    table = staged.play().until("emperor", "battle_plan")
    seal(table, emperor=plan("caid", defense="family_atomics"), guild=plan("guild_rep", defense="snooper"))
    assert ("emperor", "copy_defense") in table.asked
