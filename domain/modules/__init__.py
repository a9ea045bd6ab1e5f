"""Everything that a table may play with or without, each in one file or folder."""

# The one list of them. Nothing else is loaded, so nothing else can put an event in a stored game.
LISTED = (
    "cards.base_deck",
    "cards.choam_richese",
    "cards.ecaz_moritani",
    "cards.ixians_tleilaxu",
    "cards.richese_cache",
    "discoveries",
    "factions.atreides",
    "factions.bene_gesserit",
    "factions.choam",
    "factions.duke_vidal",
    "factions.ecaz",
    "factions.emperor",
    "factions.fremen",
    "factions.guild",
    "factions.harkonnen",
    "factions.ixians",
    "factions.moritani",
    "factions.richese",
    "factions.tleilaxu",
    "homeworlds",
    "nexus_cards",
    "house_rules",
    "tech_tokens",
)
