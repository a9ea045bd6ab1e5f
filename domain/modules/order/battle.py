"""The order in which modules act in a battle."""

from kanly.domain.rules.phases.battle.battle import AFTER_LOSSES, AFTERMATH, BEFORE_LOSSES, BEFORE_PLANS, PLANS_REVEALED

AFTERMATH.in_order(
    "war_profits", "captive_has_served", "tech_token_spoils", "capture", "audit", "face_dancer", "duke_has_fought"
)
AFTER_LOSSES.in_order("substitution", "assassinate", "spite", "salvage")
BEFORE_LOSSES.in_order("reinforcements", "harass_and_withdraw")
BEFORE_PLANS.in_order(
    "join_forces",
    "show_token_to_lead",
    "voice",
    "residual_poison",
    "prescience",
    "residual_poison_after_prescience",
    "whole_plan",
    "battle_funding",
    "cyborgs",
    "fedaykin",
    "fight_without_spice",
    "kwisatz_haderach",
    "sardaukar",
)
PLANS_REVEALED.in_order("portable_snooper", "weapon_choices", "bare_handed", "sapho_ties")
