"""What may tell twins apart. Add a line only if the rules make that secret public there."""

# Public events that turn a secret face up: by type, by `type.field` if only that field does, or by rule.
REVEALING = {
    # Chance.
    *("spice_card_turned", "storm_distance_set", "ambassadors_drawn", "TECH-1", "traitor_set_aside"),
    # Sealed answers.
    *("plan_revealed", "bids_opened", "traitor_revealed", "karama_tried", "CHOAM-6"),
    # Tokens. Moritani's answer names a token, and the table sees where that one lay.
    *("no_field_revealed", "terror_revealed", "terror_had_no_effect", "terror_moved.source"),
    *("discovery_revealed", "nexus_card_discarded", "skill_learned", "stance_taken", "skilled_captive_named"),
    # Hands, purses and leaders, where a rule acts on them in the open.
    *("truthtrance_answered", "leaderless_declared", "ambassador_had_no_effect", "lot_reopened"),
    *("CHAR-1", "E1C-15", "TERROR-6", "TERROR-9", "TERROR-11", "TERROR-12", "CACHE-9", "IX-5", "NXC-51"),
    *("ASSN-2", "DUKE-3", "DUKE-4"),
    # The prediction, and the game's own secret.
    *("game_won", "game_finished"),
}

# Public events that change only secret state, so that two answers can differ in them and leave the same table.
OPEN_CHOICES = {"spice_paid", "card_buried.bottom", "shown.about", "shown.to"}

# Secret events that change no state, so that no declaration of state can vouch for them.
PRIVATE_WORDS = {
    "whispered",
    "clock_ran_out_unseen",
    "standing_order_followed",
    "passed_by_standing_order",
    "passed_by_default",
    "chance_missed",
    "traitor_call_sealed.calls",
    "stance_sealed.hides",
}

# Fields of an answer that name a card, and are announced with an intent before the card is played.
ANNOUNCED = {"karama"}
