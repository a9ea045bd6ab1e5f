"""The order in which modules act within each step of a battle (SKILL-22)."""

from kanly.domain.rules.phases.battle import battle, dial, plans, weapons

battle.SIDES_FORM.in_order("join_forces", "show_token_to_lead")
battle.BATTLE_OPENS.in_order("copy_stronghold_card", "habbanya_ties", "mentat_question")
battle.COMMANDS.in_order("voice", "borrow_voice")
battle.FORESIGHT.in_order(
    "residual_poison", "prescience", "borrow_prescience", "second_element", "residual_poison_after_prescience"
)
battle.PLAN_ADVANTAGES.in_order(
    "whole_plan", "battle_funding", "cyborgs", "fedaykin", "fight_without_spice", "kwisatz_haderach", "sardaukar"
)
battle.PLANS_REVEALED.in_order("portable_snooper", "copy_defense", "weapon_choices", "bare_handed", "sapho_ties")
battle.RESULT_FIXED.in_order("arrakeen_has_paid", "stakes_are_paid", "tueks_trade", "smuggle")
battle.DEPARTURES.in_order("reinforcements", "explosion_at_home", "harass_and_withdraw", "retreat")
battle.SPOILS.in_order("tabr_spoils", "raise_spice", "glimpse_traitors", "decipher")
battle.CARDS_AT_STAKE.in_order("assassinate", "spite", "salvage", "keep_a_card")
battle.AFTERMATH.in_order(
    "war_profits",
    "captive_has_served",
    "tech_token_spoils",
    "capture",
    "audit",
    "look_after_win",
    "caladan_force",
    "face_dancer",
    "duke_has_fought",
    "skills_shown_again",
)
dial.STRENGTH.in_order("fremen_strength", "ixian_strength", "sardaukar_strength", "nexus_strength", "trained_on_salusa")
plans.BEFORE_SEALING.in_order("answer_again", "hide_after_all")
weapons.PROTECTION.in_order("copied_defense", "carthag_snooper")
