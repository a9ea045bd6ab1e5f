import pytest

from kanly.domain.components.forces import Forces
from tests.rules.boxes.helpers import (
    TABR,
    asked_until,
    battle,
    call_traitor,
    dead,
    discards,
    finish_battle,
    offered,
    plan,
    seen,
    who_can_tell,
)

DEFENSES = (None, "shield", "snooper", "shield_snooper", "weirding_way", "chemistry")
PROJECTILE = "dies lives dies lives lives dies"
POISON = "dies dies lives lives dies lives"
TABLE = {
    "crysknife": PROJECTILE,
    "hunter_seeker": PROJECTILE,
    "weirding_way": PROJECTILE,
    "chaumas": POISON,
    "basilia_weapon": POISON,
    "chemistry": POISON,
    "poison_blade": "dies dies dies lives dies dies",
    "poison_tooth": "dies dies dies dies dies lives",
    "artillery_strike": "dies lives dies lives dies dies",
    "lasgun": "dies explodes dies explodes dies dies",
}
# There is one Weirding Way and one Chemistry, so neither meets itself.
CELLS = [
    (attack, defense, fate)
    for attack, row in TABLE.items()
    for defense, fate in zip(DEFENSES, row.split(), strict=True)
    if attack != defense
]


def cards(weapon=None, defense=None):
    return {slot: card for slot, card in (("weapon", weapon), ("defense", defense)) if card}


def revealed(guild, emperor, staged=None, dials=(0, 0)):
    """Staban Tuek (5), the aggressor, meets Caid (3), each with these cards."""
    staged = (staged or battle("guild", "emperor")).hand("guild", *guild.values()).hand("emperor", *emperor.values())
    return plan(plan(staged.play(), "guild", "staban_tuek", dials[0], **guild), "emperor", "caid", dials[1], **emperor)


@pytest.mark.parametrize(("attack", "defense", "fate"), CELLS)
def test_whether_a_leader_survives_the_opposing_weapon(attack, defense, fate):
    """E1C-10, E1C-1, E1C-2, E1C-3, E1C-4, E1C-5."""
    table = revealed(
        cards(attack, "snooper" if attack == "chemistry" else None),
        cards("stunner" if defense == "weirding_way" else None, defense),
    )
    if attack == "poison_tooth":
        table.do("guild", "use_weapon", "kill")
    result = finish_battle(table)
    assert ("explodes" if result.by == "explosion" else "dies" if "caid" in dead(table) else "lives") == fate


@pytest.mark.parametrize(
    ("attack", "defense", "fate"), [c for c in CELLS if c[0] in ("poison_tooth", "artillery_strike")]
)
def test_whether_a_leader_survives_its_own_tooth_or_artillery(attack, defense, fate):
    """E1C-10, E1C-7, E1C-8."""
    table = revealed(cards(attack, defense), {})
    if attack == "poison_tooth":
        table.do("guild", "use_weapon", "kill")
    finish_battle(table)
    assert dead(table) == ({"caid", "staban_tuek"} if fate == "dies" else {"caid"})


@pytest.mark.parametrize(("defense", "by"), [("shield_snooper", "explosion"), ("weirding_way", "totals")])
def test_a_lasgun_beside_its_own_defense(defense, by):
    """E1C-3, E1C-4: the Shield Snooper is a Shield and the Weirding Way is not."""
    assert finish_battle(revealed(cards("lasgun", defense), {})).by == by


@pytest.mark.parametrize("slot", ["weapon", "defense"])
def test_kull_wahad_is_worthless_in_either_slot(slot):
    """E1C-1."""
    table = revealed({slot: "kull_wahad"}, cards("crysknife"))
    finish_battle(table)
    assert dead(table) == {"staban_tuek"}


def pairs(table, seat="guild"):
    return {
        (weapon, defense)
        for weapon in offered(table, seat, "battle_plan", "weapon")
        for defense in offered(table, seat, "battle_plan", "defense", weapon=weapon)
    }


@pytest.mark.parametrize(
    ("hand", "legal"),
    [
        (["weirding_way"], {("weirding_way", "none")}),
        (["chemistry"], {("none", "chemistry")}),
        (["weirding_way", "stunner"], {("weirding_way", "none"), ("stunner", "none"), ("stunner", "weirding_way")}),
        (["chemistry", "shield"], {("none", "chemistry"), ("none", "shield"), ("chemistry", "shield")}),
        (
            ["weirding_way", "chemistry"],
            {("weirding_way", "none"), ("none", "chemistry"), ("weirding_way", "chemistry")},
        ),
        (
            ["weirding_way", "kulon"],
            {("weirding_way", "none"), ("weirding_way", "kulon"), ("kulon", "none"), ("none", "kulon")},
        ),
        (["chemistry", "kulon"], {("none", "chemistry"), ("kulon", "chemistry"), ("kulon", "none"), ("none", "kulon")}),
    ],
)
def test_a_second_role_needs_a_real_card_in_the_other_slot(hand, legal):
    """E1C-4, E1C-5, E1C-6."""
    assert pairs(battle("guild", "emperor").hand("guild", *hand).play()) == legal | {("none", "none")}


@pytest.mark.parametrize(
    ("played", "attack"), [(cards("weirding_way"), "crysknife"), (cards("chemistry", "shield"), "chaumas")]
)
def test_a_card_in_the_weapon_slot_does_not_defend(played, attack):
    """E1C-6."""
    table = revealed(played, cards(attack))
    finish_battle(table)
    assert dead(table) == {"staban_tuek", "caid"}


def test_a_card_in_the_defense_slot_does_not_attack():
    """E1C-6."""
    table = revealed(cards("chaumas", "weirding_way"), cards(None, "chemistry"))
    finish_battle(table)
    assert dead(table) == set()


def test_a_used_tooth_pays_for_both_leaders_and_is_discarded_by_the_winner():
    """E1C-7: the choice is public, and comes after the reveal and before traitor calls."""
    table = revealed(cards("poison_tooth"), {}, dials=(2, 1))
    assert table.asked == [("guild", "use_weapon")]
    assert table.view("emperor").battle.revealed
    table.do("guild", "use_weapon", "kill")
    (choice,) = seen(table, "emperor", "weapon_use_chosen")
    assert (choice["card"], choice["use"], choice["rule"]) == ("poison_tooth", "kill", "E1C-7")
    assert finish_battle(table).totals == {"guild": 2, "emperor": 1}
    assert (table.spice("guild"), table.hand("guild"), discards(table)) == (8, [], ["poison_tooth"])


def test_an_unused_tooth_does_nothing_and_the_winner_may_keep_it():
    """E1C-7."""
    table = revealed(cards("poison_tooth"), {}).do("guild", "use_weapon", "spare")
    assert finish_battle(table).totals == {"guild": 5, "emperor": 3}
    assert (dead(table), table.hand("guild")) == (set(), ["poison_tooth"])


def test_the_loser_discards_an_unused_tooth():
    """E1C-7."""
    table = revealed({}, cards("poison_tooth")).do("emperor", "use_weapon", "spare")
    finish_battle(table)
    assert discards(table) == ["poison_tooth"]


@pytest.mark.parametrize(("dials", "winner"), [((1, 2), "emperor"), ((2, 2), "guild"), ((3, 2), "guild")])
def test_under_artillery_the_higher_dial_wins_and_nobody_is_paid(dials, winner):
    """E1C-8: a surviving leader adds nothing, and even the winner discards it."""
    table = revealed(cards("artillery_strike", "shield"), {}, dials=dials)
    result = finish_battle(table)
    assert (result.winner, result.totals) == (winner, {"guild": dials[0], "emperor": dials[1]})
    assert (dead(table), table.spice(winner)) == ({"caid"}, 0)
    assert table.hand("guild") == (["shield"] if winner == "guild" else [])


def test_the_weapon_opposite_the_artillery_still_kills_and_pays_nothing():
    """E1C-8."""
    table = revealed(cards("artillery_strike", "shield"), cards("chaumas", "shield_snooper"), dials=(0, 1))
    assert finish_battle(table).totals == {"guild": 0, "emperor": 1}
    assert (dead(table), table.spice("emperor")) == ({"staban_tuek"}, 0)


def awoken(*factions, **rules):
    staged = battle(*factions, advanced=True, **rules)
    staged.p.factions["atreides"].battle_losses = 7
    return staged


def test_under_artillery_the_kwisatz_haderach_adds_nothing():
    """E1C-8."""
    table = awoken("guild", "atreides").hand("guild", "artillery_strike").hand("atreides", "shield").play()
    plan(table, "guild", "guild_rep", 1, weapon="artillery_strike")
    plan(table, "atreides", "lady_jessica", 0.5, defense="shield", kwisatz_haderach=True)
    assert finish_battle(table).totals == {"guild": 1, "atreides": 0.5}


@pytest.mark.parametrize("weapon", ["poison_tooth", "artillery_strike"])
def test_a_sole_traitor_caller_keeps_its_leader_and_its_tooth_or_artillery(weapon):
    """E1C-9."""
    table = revealed(cards(weapon), {}, battle("guild", "emperor").traitors("guild", "caid"))
    if weapon == "poison_tooth":
        table.do("guild", "use_weapon", "kill")
    assert finish_battle(call_traitor(table, "guild")).by == "traitor"
    assert (dead(table), table.hand("guild"), table.spice("guild")) == ({"caid"}, [weapon], 3)


def test_an_explosion_comes_before_the_artillery():
    """E1C-9."""
    table = revealed(cards("artillery_strike", "shield"), cards("lasgun"), dials=(5, 0))
    assert (finish_battle(table).by, dead(table)) == ("explosion", {"staban_tuek", "caid"})


@pytest.mark.parametrize(
    "played",
    [
        cards("poison_blade", "shield_snooper"),
        cards("weirding_way", "chemistry"),
        cards("hunter_seeker"),
        cards("basilia_weapon"),
    ],
)
def test_the_winner_may_keep_the_other_cards(played):
    """E1C-9."""
    table = revealed(played, {})
    finish_battle(table)
    assert table.hand("guild") == sorted(played.values())


def voiced(command, card, *hand):
    table = battle("bene_gesserit", "guild").hand("guild", *hand).play()
    return table.do("bene_gesserit", "voice", "use", command=command, card=card)


NOTHING = ("none", "none")


@pytest.mark.parametrize(
    ("kind", "card", "pair"),
    [
        ("projectile_weapon", "poison_blade", ("poison_blade", "none")),
        ("poison_weapon", "poison_blade", ("poison_blade", "none")),
        ("projectile_defense", "shield_snooper", ("none", "shield_snooper")),
        ("poison_defense", "shield_snooper", ("none", "shield_snooper")),
        ("poison_weapon", "poison_tooth", ("poison_tooth", "none")),
        ("projectile_weapon", "weirding_way", ("weirding_way", "none")),
        ("poison_defense", "chemistry", ("none", "chemistry")),
        *(
            (card, card, (card, "none"))
            for card in ("poison_blade", "weirding_way", "poison_tooth", "artillery_strike")
        ),
        *((card, card, ("none", card)) for card in ("shield_snooper", "chemistry")),
    ],
)
def test_the_voice_reaches_a_card_by_its_kind_or_its_name(kind, card, pair):
    """E1C-11."""
    assert pairs(voiced("play", kind, card)) == {pair}
    assert pairs(voiced("not_play", kind, card)) == {NOTHING}


@pytest.mark.parametrize(
    ("kind", "card"),
    [
        ("projectile_weapon", "artillery_strike"),
        ("poison_weapon", "artillery_strike"),
        ("projectile_weapon", "poison_tooth"),
    ],
)
@pytest.mark.parametrize("command", ["play", "not_play"])
def test_the_voice_misses_a_card_of_another_kind(command, kind, card):
    """E1C-11."""
    assert pairs(voiced(command, kind, card)) == {NOTHING, (card, "none")}


@pytest.mark.parametrize(
    ("kind", "hand", "legal"),
    [
        ("projectile_weapon", ["weirding_way", "chaumas"], {("chaumas", "none"), ("chaumas", "weirding_way")}),
        ("projectile_defense", ["weirding_way", "chaumas"], {("chaumas", "none"), ("weirding_way", "none")}),
        ("poison_defense", ["chemistry", "shield"], {("none", "shield"), ("chemistry", "shield")}),
        ("poison_weapon", ["chemistry", "shield"], {("none", "shield"), ("none", "chemistry")}),
    ],
)
def test_do_not_play_bars_a_card_by_the_role_it_would_have(kind, hand, legal):
    """E1C-11."""
    assert pairs(voiced("not_play", kind, *hand)) == legal | {NOTHING}


@pytest.mark.parametrize(
    ("kind", "hand"), [("projectile_defense", ["weirding_way", "chaumas"]), ("poison_weapon", ["chemistry", "shield"])]
)
def test_play_never_compels_a_second_role(kind, hand):
    """E1C-11."""
    assert pairs(voiced("play", kind, *hand)) == pairs(voiced("play", "lasgun", *hand))
    assert NOTHING in pairs(voiced("play", kind, *hand))


def test_a_side_that_must_obey_may_do_so_with_a_second_role():
    """E1C-11, BG-3: it chooses the card and the slot."""
    legal = pairs(voiced("play", "projectile_defense", "shield", "weirding_way", "chaumas"))
    assert legal == {(weapon, "shield") for weapon in ("none", "chaumas", "weirding_way")} | {
        ("chaumas", "weirding_way")
    }


def test_the_voice_reaches_kull_wahad_as_a_worthless_card():
    """E1C-1."""
    assert pairs(voiced("play", "worthless", "kull_wahad")) == {("kull_wahad", "none"), ("none", "kull_wahad")}
    assert pairs(voiced("not_play", "worthless", "kull_wahad")) == {NOTHING}


def test_artillery_slays_nobody_on_a_side_without_a_leader():
    """E1C-8."""
    staged = battle("guild", "emperor").dead("hasimir_fenring", "captain_aramsham", "burseg", "caid", "bashar")
    table = plan(staged.hand("guild", "artillery_strike").play(), "guild", "guild_rep", weapon="artillery_strike")
    assert finish_battle(plan(table, "emperor", "none")).slain == ("guild",)


def test_a_compelled_tooth_may_go_unused():
    """E1C-11."""
    table = plan(voiced("play", "poison_tooth", "poison_tooth"), "guild", "guild_rep", weapon="poison_tooth")
    finish_battle(plan(table, "bene_gesserit", "alia").do("guild", "use_weapon", "spare"))
    assert dead(table) == set()


def test_prescience_shows_the_card_in_that_slot_and_nothing_else():
    """E1C-12: the Weirding Way as a defense does not show which weapon is beside it."""

    def foreseen(weapon):
        table = battle("atreides", "guild", "emperor").hand("guild", "weirding_way", weapon).play()
        return table.do("atreides", "prescience", "use", element="defense").do(
            "guild", "answer_prescience", defense="weirding_way"
        )

    table = foreseen("stunner")
    assert table.view("atreides").battle.sides[1].foreseen_value == "weirding_way"
    assert table.view("emperor").battle.sides[1].foreseen_value is None
    assert pairs(table) == {("stunner", "weirding_way")}
    assert who_can_tell(table, foreseen("chaumas")) == {"guild"}


def test_the_cheap_hero_traitor_matches_any_cheap_hero_again_and_again():
    """E1-2: it pays no spice."""
    staged = battle("guild", "emperor").forces("guild", "carthag:11", 1).forces("emperor", "carthag:11", 1)
    table = staged.hand("emperor", "cheap_hero", "cheap_hero").traitors("guild", "cheap_hero").play()
    table.do("guild", "pick_battle", territory="carthag")
    for _ in range(2):
        call_traitor(plan(plan(table, "guild", "guild_rep"), "emperor", "cheap_hero", 1), "guild")
        table.do("emperor", "call_traitor", "keep_quiet")
    assert [(each.winner, each.by) for each in table.events("battle_decided")] == [("guild", "traitor")] * 2
    assert (table.spice("guild"), table.at("guild", TABR), table.at("emperor", "tanks")) == (0, Forces(5), Forces(6))


def test_the_kwisatz_haderach_guards_a_cheap_hero():
    """E1-2."""
    table = awoken("guild", "atreides").hand("atreides", "cheap_hero").traitors("guild", "cheap_hero").play()
    plan(plan(table, "guild", "guild_rep"), "atreides", "cheap_hero", kwisatz_haderach=True)
    assert ("guild", "call_traitor") not in asked_until(table, "battle_ended")
    assert finish_battle(table).totals == {"guild": 1, "atreides": 2}


def test_without_the_first_box_nobody_is_asked_about_a_cheap_hero():
    """E1-2."""
    table = battle("guild", "emperor", decks=()).hand("emperor", "cheap_hero").play()
    assert plan(plan(table, "guild", "guild_rep"), "emperor", "cheap_hero").asked == [("emperor", "call_traitor")]
