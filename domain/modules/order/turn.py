"""The order in which modules act in setup, between phases and in the Mentat Pause."""

from kanly.domain.engine.hooks import BETWEEN_STAGES
from kanly.domain.rules.phases.mentat_pause import DEFAULT_WIN, MENTAT_PAUSE
from kanly.domain.rules.phases.setup import BEFORE_TRAITORS, DEPLOYMENT
from kanly.domain.rules.phases.turn import PHASE_CLOSES

BETWEEN_STAGES.in_order(
    "advisors_left_alone",
    "semuta_drug",
    "fedaykin_return",
    "poison_bounty",
    "take_stock",
    "tupile_place_lost",
    "vidal_follows_the_occupier",
)
DEFAULT_WIN.in_order("guardians_of_dune", "stalemate", "with_no_guild")
MENTAT_PAUSE.in_order(
    "new_traitors",
    "exchange_two_traitors",
    "ransom",
    "place_terror",
    "exchange_face_dancer",
    "inflation",
    "trip_to_gamont",
)
BEFORE_TRAITORS.in_order("prediction", "first_skills", "loyalty")
DEPLOYMENT.in_order(
    "fremen_start", "ecaz_start", "first_advisor", "moritani_start", "first_cohort", "own_tech_tokens", "terror_supply"
)
PHASE_CLOSES.in_order(
    "tech_token_income",
    "nexus_draws",
    "sell_worthless_card",
    "card_swap",
    "sell_cards",
    "place_ambassadors",
    "swap_agreed_meanwhile",
    "sell_after_swap",
    "duke_leaves_at_turns_end",
)
