"""Family Atomics as a Planetologist's Special card is no Worthless card."""

from tests.rules.base.playing import offered
from tests.rules.leader_skills.scenes import battle, hide


def against(opponent):
    return battle(opponent, "emperor").skill("caid", "planetologist").hand("emperor", "family_atomics").play()


def test_prescience_is_told_of_no_weapon_and_the_card_can_still_be_played():
    """SKILL-52."""
    table = against("atreides").do("atreides", "prescience", "use", element="weapon")
    assert offered(table, "emperor", "answer_prescience", "weapon") == ["none"]
    hide(table, "emperor").until("emperor", "battle_plan")
    assert "family_atomics" in offered(table, "emperor", "battle_plan", "weapon", leader="caid")


def test_a_voice_for_a_worthless_card_does_not_compel_it():
    """SKILL-52, BG-3."""
    table = against("bene_gesserit").do("bene_gesserit", "voice", "use", command="play", card="worthless")
    assert offered(table, "emperor", "hide_leader", "action") == ["show", "hide"]


def test_a_voice_against_worthless_cards_does_not_forbid_it():
    """SKILL-52, BG-3."""
    table = against("bene_gesserit")
    table.do("bene_gesserit", "voice", "use", command="not_play", card="worthless")
    hide(table, "emperor").until("emperor", "battle_plan")
    assert "family_atomics" in offered(table, "emperor", "battle_plan", "weapon", leader="caid")
