import pytest

from tests.rules.boxes.helpers import battle, call_traitor, dead, finish_battle, offered, plan, position, who_can_tell


def revival(*others, advanced=True):
    return position("tleilaxu", *(others or ("guild",)), advanced=advanced).purses(20).at("revival")


def leaders(table, seat="tleilaxu"):
    return offered(table, seat, "revive", "leader", "revive")[1:]


def test_a_ghola_costs_half_its_strength_and_is_public():
    """GHOLA-1, GHOLA-5: face up or down, until they have five."""
    table = revival().dead("blin", "wykk", "staban_tuek", "guild_rep").dead("esmar_tuek", deaths=2).play()
    table.do("tleilaxu", "revive", "revive", leader="staban_tuek", more=True)
    assert leaders(table) == ["blin", "esmar_tuek", "guild_rep", "wykk"]
    table.do("tleilaxu", "revive", "revive", leader="esmar_tuek", more=True)
    assert (table.spice("tleilaxu"), table.spice("guild")) == (20 - 3 - 2, 20)
    disc = table.view(None).leaders["staban_tuek"]
    assert (disc.holder, disc.ghola, disc.dead) == ("tleilaxu", True, False)
    assert leaders(table) == ["blin", "wykk"]


def test_their_own_leaders_may_be_revived_beyond_five():
    """GHOLA-1."""
    table = revival().ghola("staban_tuek").dead("blin").play().do("tleilaxu", "revive", "revive", leader="blin")
    assert dead(table) == set()


def test_a_leader_held_by_the_harkonnen_does_not_count_toward_the_five():
    """GHOLA-1."""
    assert leaders(revival("guild", "harkonnen").dead("guild_rep").play()) == []
    assert leaders(revival("guild", "harkonnen").dead("guild_rep").captive("blin").play()) == ["guild_rep"]


def test_there_are_no_gholas_in_the_basic_game():
    """GHOLA-1."""
    assert leaders(revival(advanced=False).dead("blin", "guild_rep").play()) == ["blin"]


def test_two_discs_are_never_gholas():
    """GHOLA-2, AUDIT-6."""
    staged = revival("atreides", "choam", "ecaz").dead("blin", "kwisatz_haderach", "auditor")
    assert leaders(staged.play()) == ["blin"]


def test_a_karama_stops_that_ghola_for_the_turn():
    """E1K-12: another may be grown."""
    table = revival().dead("blin", "staban_tuek", "guild_rep").karama("guild", "gholas").play()
    table.do("tleilaxu", "revive", "revive", leader="staban_tuek").do("guild", "karama", "play")
    assert (table.spice("tleilaxu"), leaders(table)) == (20, ["blin", "guild_rep"])


def test_a_ghola_fights_for_the_tleilaxu_at_its_printed_strength():
    """GHOLA-3."""
    table = battle("tleilaxu", "guild", advanced=True).ghola("staban_tuek").play()
    assert "staban_tuek" not in offered(table, "guild", "battle_plan", "leader")
    plan(plan(table, "tleilaxu", "staban_tuek"), "guild", "esmar_tuek")
    assert finish_battle(table).totals == {"tleilaxu": 5, "guild": 3}


def test_a_gholas_traitor_card_still_works():
    """GHOLA-3, GHOLA-4: dead, it stays theirs."""
    table = battle("tleilaxu", "guild", advanced=True).ghola("staban_tuek").traitors("guild", "staban_tuek").play()
    call_traitor(plan(plan(table, "tleilaxu", "staban_tuek"), "guild", "esmar_tuek"), "guild")
    assert (finish_battle(table).winner, table.spice("guild")) == ("guild", 5)
    disc = table.view(None).leaders["staban_tuek"]
    assert (disc.holder, disc.ghola, disc.dead) == ("tleilaxu", True, True)


def test_a_captured_ghola_returns_to_the_tleilaxu():
    """GHOLA-3."""
    table = (
        battle("harkonnen", "emperor", "tleilaxu", "guild", advanced=True)
        .ghola("guild_rep")
        .captive("guild_rep")
        .play()
    )
    finish_battle(plan(plan(table, "harkonnen", "guild_rep"), "emperor", "caid"))
    assert table.view(None).leaders["guild_rep"].holder == "tleilaxu"


def test_a_ghola_does_not_keep_its_first_factions_revival_shut():
    """GHOLA-3: the other four, dead twice, may come back."""
    four = ["esmar_tuek", "guild_rep", "master_bewt", "soo_soo_sook"]
    assert leaders(revival().ghola("staban_tuek").dead(*four, deaths=2).play(), "guild") == four


def test_a_living_ghola_cannot_be_sold_back():
    """GHOLA-4."""
    table = revival().ghola("staban_tuek").dead("guild_rep").play()
    assert offered(table, "guild", "ask_early_revival", "leader") == ["guild_rep"]


@pytest.mark.parametrize("by_card", [True, False])
def test_the_tleilaxu_may_revive_a_dead_ghola_again(by_card):
    """GHOLA-4: its first faction cannot, even with Tleilaxu Ghola."""
    staged = revival().ghola("staban_tuek").dead("staban_tuek", "blin")
    table = staged.hand("tleilaxu" if by_card else "guild", "tleilaxu_ghola").play()
    assert "tleilaxu_ghola" not in table.standing("guild")
    if by_card:
        table.do("tleilaxu", "tleilaxu_ghola", "leader", leader="staban_tuek")
    else:
        table.do("tleilaxu", "revive", "revive", leader="staban_tuek")
    assert (dead(table), table.view(None).leaders["staban_tuek"].holder) == ({"blin"}, "tleilaxu")


def test_its_first_faction_regains_a_dead_ghola_by_a_deal_at_any_revival():
    """GHOLA-4: even while its ordinary revival is open."""
    staged = (
        revival().ghola("staban_tuek").dead("staban_tuek", "esmar_tuek", "guild_rep", "master_bewt", "soo_soo_sook")
    )
    table = staged.play()
    assert "staban_tuek" not in leaders(table, "guild")
    assert offered(table, "guild", "ask_early_revival", "leader") == ["staban_tuek"]
    table.do("guild", "ask_early_revival").do("tleilaxu", "price_early_revival", "name_price", price=1)
    disc = table.do("guild", "accept_early_revival", "accept").view(None).leaders["staban_tuek"]
    assert (disc.holder, disc.ghola, disc.dead) == ("guild", False, False)


def test_the_tleilaxu_see_an_executed_leader():
    """GHOLA-5."""
    table = battle("harkonnen", "guild", "tleilaxu", "emperor", advanced=True).play(leader=["esmar_tuek"])
    plan(plan(table, "harkonnen", "feyd_rautha"), "guild", "guild_rep").until("harkonnen", "capture")
    table.do("harkonnen", "capture", "use").do("harkonnen", "captive", "execute")
    assert table.view("tleilaxu").leaders["esmar_tuek"].dead
    assert not table.view("emperor").leaders["esmar_tuek"].dead


def executed(leader, loser, led_by, staging):
    staged = staging(battle("harkonnen", loser, "emperor", "ecaz", advanced=True))
    table = plan(plan(staged.play(leader=[leader]), "harkonnen", "feyd_rautha", 2), loser, led_by)
    table.until("harkonnen", "capture").do("harkonnen", "capture", "use").do("harkonnen", "captive", "execute")
    while table.p.phase != "revival":
        table.default()
    return table


@pytest.mark.parametrize(
    ("loser", "led_by", "own", "borrowed", "owner", "staging"),
    [
        ("tleilaxu", "blin", "wykk", "caid", "emperor", lambda staged: staged.ghola("caid")),
        (
            *("guild", "guild_rep", "esmar_tuek", "duke_prad_vidal", "ecaz"),
            lambda staged: staged.duke("guild"),
        ),
    ],
)
def test_who_is_asked_to_revive_does_not_show_whose_disc_was_executed(loser, led_by, own, borrowed, owner, staging):
    """INFO-8, GHOLA-4, DUKE-6: its own faction, which may revive it, is told."""
    one, other = (executed(leader, loser, led_by, staging) for leader in (own, borrowed))
    assert who_can_tell(one, other) == {"harkonnen", loser, owner}
    assert other.view(owner).leaders[borrowed].dead
