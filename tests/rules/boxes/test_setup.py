from collections import Counter

import pytest

from kanly.domain.components.forces import Forces
from tests.rules.boxes.helpers import BOTH_BOXES, HMS, new_game, offered, position, seen, who_can_tell


def pile(name, *decks):
    return Counter(position("guild", "emperor", decks=decks).p.piles[name])


def test_the_first_box_adds_its_cards_without_its_factions():
    """E1-1, E1C-1, E1C-13."""
    added = pile("deck", "ixians_tleilaxu") - pile("deck")
    assert sorted(added.elements()) == [
        *("amal", "artillery_strike", "basilia_weapon", "chemistry", "harvester", "hunter_seeker", "kull_wahad"),
        *("poison_blade", "poison_tooth", "shield", "shield_snooper", "snooper", "thumper", "weirding_way"),
    ]
    assert pile("spice_deck", "ixians_tleilaxu") - pile("spice_deck") == {"sandtrout": 1}
    assert pile("traitor_deck", "ixians_tleilaxu") - pile("traitor_deck") == {"cheap_hero": 1}


def test_the_second_box_reprints_and_never_doubles_a_card():
    """E2-1."""
    assert pile("deck", "choam_richese") - pile("deck") == {"poison_tooth": 1, "artillery_strike": 1}
    assert pile("deck", "choam_richese")["karama"] == 2
    assert pile("deck", *BOTH_BOXES) == pile("deck", "ixians_tleilaxu")


@pytest.mark.parametrize(
    ("faction", "spice", "reserves", "limit"),
    [
        ("ixians", 10, Forces(10, 4), 4),
        ("tleilaxu", 5, Forces(20), 4),
        ("choam", 2, Forces(20), 5),
        ("richese", 5, Forces(20), 4),
    ],
)
def test_what_each_faction_starts_with(faction, spice, reserves, limit):
    """IX-1, TLX-1, CHOAM-1, RICH-1."""
    table = new_game(faction, "guild").until(faction, "dial_storm")
    assert (table.spice(faction), table.at(faction, "reserves")) == (spice, reserves)
    assert table.view("guild").factions[faction].hand_limit == limit
    assert table.view("guild").factions[faction].forces == ({HMS: Forces(3, 3)} if faction == "ixians" else {})
    assert len(table.hand(faction)) == 1


def test_only_richese_see_the_cache_and_all_see_its_size():
    """RICH-1, E2-1."""
    table = new_game("richese", "guild").until("richese", "dial_storm")
    assert table.view("richese").me.cache == [
        *("distrans", "juice_of_sapho", "karama", "mirror_weapon", "nullentropy_box", "ornithopter"),
        *("portable_snooper", "residual_poison", "semuta_drug", "stone_burner"),
    ]
    assert table.view("guild").me.cache == []
    assert (table.view("guild").piles["cache"].size, table.view("guild").piles["cache"].top) == (10, None)


def test_the_ixians_keep_one_starting_card_and_the_rest_are_dealt():
    """IX-2, E1K-13: one card per faction is drawn; the second Harkonnen card comes from the deck."""
    table = new_game("ixians", "harkonnen", "guild", strict_windows=True).until("ixians", "starting_card")
    drawn, next_card = seen(table, "ixians", "shown")[0]["items"], table.p.piles["deck"][0]
    assert len(drawn) == 3
    assert offered(table, "ixians", "starting_card", "card") == sorted(set(drawn))
    assert "items" not in seen(table, "guild", "shown")[0]

    table.do("ixians", "starting_card", card=drawn[1])
    assert table.hand("ixians") == [drawn[1]]
    assert len(table.hand("guild")) == 1
    assert sorted(table.hand("guild") + table.hand("harkonnen")) == sorted([drawn[0], drawn[2], next_card])
    assert next_card in table.hand("harkonnen")
    assert [event["to"] for event in seen(table, "ixians", "card_dealt") if "card" in event] == ["ixians"]
    assert table.events("advantage_declared") == []


def test_the_tleilaxu_get_three_face_dancers_from_the_cards_nobody_kept():
    """FD-1."""
    table = new_game("tleilaxu", "guild", "emperor")
    assert sorted(table.asked) == [("emperor", "keep_traitor"), ("guild", "keep_traitor")]
    assert table.p.factions["tleilaxu"].traitors == []

    table.default().default()
    dancers = table.view("tleilaxu").me.traitors
    assert len(dancers) == 3
    assert len(table.p.piles["traitor_deck"]) == 15 - 2 - 3
    assert [event.get("cards") for event in seen(table, "guild", "traitors_dealt") if event["to"] == "tleilaxu"] == [
        None
    ]
    assert table.view("guild").factions["tleilaxu"].revealed_traitors == []


def test_the_auditor_is_a_sixth_leader_in_the_advanced_game_only():
    """AUDIT-1."""
    advanced, basic = (position("choam", "guild", advanced=each).p for each in (True, False))
    assert "auditor" in advanced.leaders
    assert "auditor" in advanced.piles["traitor_deck"]
    assert "auditor" not in basic.leaders
    assert "auditor" not in basic.piles["traitor_deck"]


def test_only_the_top_of_the_discard_pile_shows():
    """E2-2: each card is seen as it is discarded, and the pile cannot be searched."""

    def discarding(buried):
        staged = position("choam", "guild").on_top("discard", buried).hand("choam", "kulon")
        return staged.at("collection").play().do("choam", "sell_cards", "play")

    table = discarding("lasgun")
    assert seen(table, "guild", "card_discarded")[0]["card"] == "kulon"
    assert table.view("guild").piles["discard"].top == "kulon"
    assert who_can_tell(table, discarding("hajr")) == set()
