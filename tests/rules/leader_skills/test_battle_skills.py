"""The Mentat, the Diplomat, the Suk Graduate, the Rihani Decipherer, and the spice under a battle."""

import pytest

from tests.rules.base.playing import ARENA, dead, learned, offered, plan, result, seen
from tests.rules.leader_skills.scenes import battle, finish, fought, paid, skills
from tests.rules.leader_skills.test_totals import REP, duel

FLAT, PLAIN = "the_great_flat:15", "funeral_plain:15"
STRONG = plan("staban_tuek", 5)


@pytest.mark.parametrize(
    ("hand", "options"),
    [(("lasgun", "kulon"), ["lasgun"]), (("shield", "kulon"), ["kulon", "shield"]), ((), ["none"])],
)
def test_the_mentat_is_shown_the_weapon_named_or_any_other_card(hand, options):
    """SKILL-40, SKILL-41."""
    table = duel("mentat", "fremen").hand("guild", *hand).play().do("emperor", "mentat_question", "ask", card="lasgun")
    assert offered(table, "guild", "answer_mentat", "card") == options
    table.default()
    assert learned(table, "emperor")["mentat_answer"] == tuple(options[: bool(hand)])
    assert (seen(table, "fremen", "weapon_named")[0]["card"], "items" in seen(table, "fremen", "shown")[0]) == (
        "lasgun",
        False,
    )
    assert table.asked == [("emperor", "hide_leader")]


def test_the_mentat_names_a_weapon_of_this_game_before_the_voice():
    """SKILL-41, SKILL-22."""
    table = battle("bene_gesserit", "emperor").skill("caid", "mentat").play()
    weapons = offered(table, "emperor", "mentat_question", "card", action="ask")
    assert [card in weapons for card in ("weirding_way", "chemistry", "stone_burner")] == [True, False, False]
    assert table.default().asked == [("bene_gesserit", "voice")]


@pytest.mark.parametrize(("hiding", "leader"), [([], "bashar"), (["emperor"], "caid"), ([], "cheap_hero")])
def test_the_diplomat_copies_a_defense_for_whoever_leads_and_the_card_is_spent(hiding, leader):
    """SKILL-43, SKILL-45."""
    guild = REP | {"weapon": "stunner", "defense": "shield"}
    table = finish(fought(duel("diplomat"), hiding, emperor=plan(leader, 3, weapon="kulon"), guild=guild))
    assert (result(table).winner, result(table).slain, table.hand("emperor")) == ("emperor", (), [])


@pytest.mark.parametrize(
    ("hiding", "emperor", "guild"),
    [
        (["emperor"], {"weapon": "kulon"}, {"defense": "shield"}),
        ([], {"weapon": "kulon", "defense": "snooper"}, {"defense": "shield"}),
        ([], {"weapon": "kulon"}, {"defense": "baliset"}),
        ([], {"weapon": "kulon"}, {"defense": "reinforcements"}),
    ],
)
def test_there_is_no_copy_without_every_condition(hiding, emperor, guild):
    """SKILL-43, SKILL-44, SKILL-15."""
    table = fought(duel("diplomat"), hiding, emperor=plan("bashar", **emperor), guild=REP | guild)
    assert ("emperor", "copy_defense") not in table.asked


def test_by_default_only_a_copy_that_saves_the_leader_is_made_and_a_late_snooper_can_be_copied():
    """SKILL-43, SKILL-44."""
    table = fought(duel("diplomat"), emperor=plan("bashar", weapon="kulon"), guild=REP | {"defense": "shield"})
    assert offered(table, "emperor", "copy_defense", "action") == ["decline", "copy"]
    staged = duel("diplomat", "richese").hand("guild", "portable_snooper")
    table = fought(staged, emperor=plan("bashar", defense="kulon"), guild=REP | {"weapon": "chaumas"})
    assert dead(finish(table.do("guild", "portable_snooper", "play"))) == []


def test_moritanis_ally_cannot_keep_the_copying_card():
    """SKILL-45."""
    staged = duel("diplomat", "moritani").allies("emperor", "moritani")
    table = fought(
        staged, emperor=plan("bashar", weapon="kulon", defense="baliset"), guild=STRONG | {"defense": "shield"}
    )
    table.do("emperor", "copy_defense", "copy", card="kulon").until("emperor", "keep_card")
    assert offered(table, "emperor", "keep_card", "card", action="use") == ["baliset"]


def beaten_fremen(staged=None, **cards):
    staged = staged or battle("fremen", "guild", forces=(9, 5), at=FLAT)
    return fought(staged.skill("otheym", "diplomat"), ["fremen"], fremen=plan("otheym", 2, **cards), guild=STRONG)


def test_a_retreat():
    """SKILL-46, SKILL-47: worked example 6. It is chosen once the result is known, and the limit is enforced."""
    table = beaten_fremen()
    assert result(table).winner == "guild"
    assert table.refused("fremen", "retreat", "retreat", to=PLAIN, ordinary=6).code == "illegal_answer"
    table.do("fremen", "retreat", "retreat", to=PLAIN, ordinary=5)
    assert (table.at("fremen", PLAIN).total, table.at("fremen", "tanks").total, table.events("arrival_recorded")) == (
        5,
        4,
        [],
    )


def test_a_retreat_needs_an_empty_neighbour_that_is_no_stronghold_and_clear_of_the_storm():
    """SKILL-46."""
    table = beaten_fremen(
        battle("fremen", "guild", "emperor", forces=(9, 5), at=FLAT, storm=16).forces("emperor", PLAIN, 1)
    )
    places = offered(table, "fremen", "retreat", "to", action="retreat")
    assert places and not [each for each in places if each.endswith(":16") or each in (PLAIN, FLAT)]
    table = beaten_fremen(battle("fremen", "guild", forces=(9, 5), at="imperial_basin:10"))
    assert not {"arrakeen:10", "carthag:11"} & set(offered(table, "fremen", "retreat", "to", action="retreat"))


def test_what_stays_behind_must_make_up_the_dial():
    """SKILL-47."""
    table = beaten_fremen(battle("fremen", "guild", forces=(4, 5), at=FLAT))
    assert offered(table, "fremen", "retreat", "ordinary", action="retreat") == [1, 2]
    assert not beaten_fremen(weapon="harass_and_withdraw").p.battle


def test_ecaz_retreats_only_the_half_that_was_not_added():
    """SKILL-47."""
    staged = battle("guild", "emperor", "ecaz", at=FLAT).allies("ecaz", "emperor").forces("ecaz", FLAT, 5)
    table = fought(staged.skill("sanya_ecaz", "diplomat"), ["ecaz"], ecaz=plan("sanya_ecaz"), guild=STRONG)
    assert offered(table, "ecaz", "retreat", "ordinary", action="retreat") == [1, 2]


def test_a_loser_that_retreats_still_gives_up_a_tech_token():
    """SKILL-67."""
    staged = battle("fremen", "guild", forces=(9, 5), at=FLAT, tech_tokens=True)
    staged.p.tech_tokens["heighliners"] = "fremen"
    table = finish(beaten_fremen(staged).do("fremen", "retreat", "retreat", to=PLAIN, ordinary=5))
    assert table.p.tech_tokens["heighliners"] == "guild"


def test_nobody_retreats_from_two_traitors():
    """SKILL-26."""
    staged = battle("fremen", "guild", at=FLAT).skill("otheym", "diplomat").traitors("fremen", "guild_rep")
    table = fought(
        staged.traitors("guild", "otheym"), ["fremen"], ["fremen", "guild"], fremen=plan("otheym"), guild=REP
    )
    assert (table.p.battle, table.at("fremen", "tanks").total) == (None, 5)


@pytest.mark.parametrize(
    ("hiding", "leader", "weapon", "after"),
    [
        ([], "bashar", None, (4, 1, 3)),
        (["emperor"], "caid", None, (2, 2, 4)),
        (["emperor"], "caid", "stunner", (5, 0, 3)),
    ],
)
def test_the_suk_graduate(hiding, leader, weapon, after):
    """SKILL-63, SKILL-64, SKILL-16: worked example 5."""
    guild = REP | ({"weapon": weapon} if weapon else {})
    table = finish(fought(duel("suk_graduate", forces=(8, 1)), hiding, emperor=plan(leader, 5), guild=guild))
    assert (
        table.at("emperor", "tanks").total,
        table.at("emperor", "reserves").total - 12,
        table.at("emperor", ARENA).total,
    ) == after
    assert ("caid" in skills(table)) == (weapon is None)


def test_the_suk_graduate_saves_among_the_losses_picked_an_elite_by_default_and_may_save_none():
    """SKILL-63, SKILL-64, SKILL-65."""

    def won(hiding, leader):
        staged = (
            duel("suk_graduate", forces=(2, 1), advanced=True).forces("emperor", ARENA, elite=1).spice("emperor", 3)
        )
        return fought(staged, hiding, emperor=plan(leader, 4, spice=3), guild=REP)

    table = won([], "bashar").default()
    assert (table.at("emperor", "tanks").ordinary, table.at("emperor", "tanks").elite) == (2, 0)
    assert (paid(table, "battle_support"), table.events("forces_revived")) == ([("emperor", "bank", 3)], [])
    assert won(["emperor"], "caid").default().at("emperor", ARENA).elite == 1
    assert won(["emperor"], "caid").do("emperor", "save_forces", "choose").at("emperor", "tanks").total == 3


def test_saved_forces_are_no_losses_and_suboids_replace_only_cyborgs_that_died():
    """SKILL-66."""
    staged = battle("atreides", "guild", advanced=True).skill("gurney_halleck", "suk_graduate")
    table = finish(fought(staged, atreides=plan("thufir_hawat", 1), guild=REP))
    assert table.p.factions["atreides"].battle_losses == 1
    staged = (
        battle("ixians", "guild", forces=(2, 1))
        .forces("ixians", ARENA, elite=1)
        .skill("kailea_vernius", "suk_graduate")
    )
    table = fought(staged, ixians=plan("dominic_vernius", 2), guild=REP)
    assert (table.p.battle, table.at("ixians", "tanks").total) == (None, 0)


@pytest.mark.parametrize(
    ("lead", "leader", "tanks"), [("ecaz", "bindikk_narvi", (1, 2)), ("emperor", "bashar", (2, 1))]
)
def test_of_two_partners_only_the_leads_own_forces_are_saved(lead, leader, tanks):
    """SKILL-66."""
    staged = battle("guild", "emperor", "ecaz").allies("ecaz", "emperor").forces("ecaz", ARENA, 4)
    table = (
        staged.skill("sanya_ecaz" if lead == "ecaz" else "caid", "suk_graduate")
        .play()
        .do("ecaz", "name_lead", lead=lead)
    )
    table.until(lead, "battle_plan").do(lead, "battle_plan", **plan(leader, 2)).do("guild", "battle_plan", **REP)
    assert (finish(table).at("ecaz", "tanks").total, table.at("emperor", "tanks").total) == tanks


def test_the_rihani_sees_two_traitor_cards_after_a_win_only():
    """SKILL-54."""
    table = fought(duel("rihani_decipherer"), emperor=plan("bashar"), guild=REP)
    assert len(learned(table, "emperor")["undealt_traitors"]) == 2
    assert ("items" in seen(table, "guild", "shown")[0], table.events("pile_shuffled")[0].purpose) == (
        False,
        "traitor_deck",
    )
    assert learned(fought(duel("rihani_decipherer"), emperor=plan("bashar"), guild=STRONG), "emperor") == {}


def test_fielded_it_then_draws_two_and_may_give_up_an_unused_traitor_for_one():
    """SKILL-55, SKILL-56, SKILL-26: the traitor that won this battle is used."""
    staged = duel("rihani_decipherer").traitors("emperor", "guild_rep", "master_bewt")
    table = fought(staged, ["emperor"], ["emperor"], emperor=plan("caid"), guild=REP)
    assert set(learned(table, "emperor")) == {"undealt_traitors", "deciphered_traitors"}
    assert offered(table, "emperor", "exchange_traitor", "give_up", action="exchange") == ["master_bewt"]
    kept = offered(table, "emperor", "exchange_traitor", "keep", action="exchange")[0]
    table.do("emperor", "exchange_traitor", "exchange", keep=kept)
    assert table.p.factions["emperor"].traitors == sorted(["guild_rep", kept])
    assert seen(table, None, "traitor_revealed")[-1]["card"] == "master_bewt"


def test_a_lead_with_no_unused_traitor_is_asked_all_the_same():
    """SKILL-56."""
    table = fought(duel("rihani_decipherer"), ["emperor"], emperor=plan("caid"), guild=REP)
    assert offered(table, "emperor", "exchange_traitor", "action") == ["decline"]
    assert table.default().p.factions["emperor"].traitors == []


@pytest.mark.parametrize(
    ("mine", "theirs", "taken"), [({}, {}, 5), ({"weapon": "stunner"}, {}, 5), ({}, {"weapon": "stunner"}, 0)]
)
def test_the_smuggler_takes_spice_if_its_own_leader_lives(mine, theirs, taken):
    """SKILL-62: worked example 7."""
    staged = battle("atreides", "guild", at=FLAT, forces=(1, 6)).skill("thufir_hawat", "smuggler").spice(FLAT, 8)
    table = fought(staged, ["atreides"], atreides=plan("thufir_hawat", **mine), guild=plan("guild_rep", 6, **theirs))
    assert (result(table).winner, sum(amount for *_, amount in paid(table, "smuggler"))) == ("guild", taken)


@pytest.mark.parametrize(("spice", "dial", "added"), [(4, 1, [3]), (4, 5, []), (1, 1, []), (0, 1, [])])
def test_the_sandmaster_adds_to_spice_that_is_left_where_it_still_has_a_force(spice, dial, added):
    """SKILL-59, SKILL-62."""
    staged = duel("sandmaster", at=FLAT).skill("guild_rep", "smuggler")
    table = fought(
        staged.spice(FLAT, spice) if spice else staged, ["emperor", "guild"], emperor=plan("caid", dial), guild=REP
    )
    assert [amount for _, payee, amount in paid(table, "sandmaster") if payee == FLAT] == added
