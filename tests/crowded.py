"""Positions crowded with tokens, advisors and Karamas. Random play from the start rarely gets this deep."""

from random import Random

from msgspec.structs import replace

from kanly.domain.board import places
from kanly.domain.commands import BOT
from kanly.domain.components.cards import EXTRA_DECKS, WORTHLESS
from kanly.domain.components.factions import AMBASSADORS, FACTIONS, FIVE_LEADERS, TECH_TOKENS, TERROR_TOKENS
from kanly.domain.position import CACHE, DECK, SPICE_DECK, TRAITOR_DECK, Rules
from kanly.domain.rules.pieces.cards import hand_limit
from kanly.domain.rules.pieces.territories import full_strongholds, present
from kanly.domain.table.orders import windows_open_to
from kanly.infra.seating import BotSeats, own_history
from kanly.infra.simulation import Recipe, Referee
from kanly.infra.staging import Staging
from kanly.infra.stamps import stamp

PLAIN = Recipe()
MAP = places.atlas_with()
CITIES, SAND = MAP.strongholds, MAP.of_kind(places.SAND)
INTERRUPTS = ["karama", "karama", "karama", "truthtrance", "tleilaxu_ghola", "hajr", "thumper", "weather_control"]
INTERRUPTS += ["nullentropy_box", "distrans", "ornithopter", "semuta_drug", "juice_of_sapho", "portable_snooper"]
INTERRUPTS += ["family_atomics", "harass_and_withdraw", "reinforcements", "stone_burner", *sorted(WORTHLESS)]


def crowded_position(seed, recipe=PLAIN):
    """Of the recipe, only its modules and house rules count."""
    rng = Random(seed)
    core = ["ecaz", "moritani", "bene_gesserit"]
    factions = core + rng.sample(sorted(set(FACTIONS) - set(core)), 3)
    rng.shuffle(factions)
    rules = Rules(rng.random() < 0.9, EXTRA_DECKS, True, turn_limit=4, strict_windows=rng.random() < 0.1)
    drawn = recipe.under(rules.advanced).draw(str(seed))[1].rules
    rules = replace(rules, modules=drawn.modules, house_rules=drawn.house_rules)
    staging = Staging(*factions, rules=rules, turn=3, storm=rng.randint(1, 18))
    if rng.random() < 0.8:
        staging.allies("ecaz", rng.choice([each for each in factions if each != "ecaz"]))
    single = [each for each in factions if not staging.p.factions[each].ally]
    staging.allies(*rng.sample(single, 2))
    _tokens(staging, rng)
    _forces(staging, rng)
    _cards(staging, rng)
    if "fremen" in factions and rng.random() < 0.6:
        staging.forces("fremen", "red_chasm:7", 5).on_top(SPICE_DECK, "shai_hulud", "shai_hulud")
        return staging.at("spice_blow")
    return staging.at(rng.choice(["shipment_movement"] * 4 + ["storm", "bidding", "battle"]))


def _tokens(staging, rng):
    cohort = rng.sample([token for token in AMBASSADORS if token != "ecaz"], 5)
    used = cohort[: rng.randint(0, 3)]
    staging.cohort(*cohort[len(used) :], used=used)
    for token, city in zip(
        rng.sample([*cohort[len(used) :], "ecaz"], 6 - len(used)), rng.sample(CITIES, 5), strict=False
    ):
        staging.ambassador(token, city)
    for token, city in zip(rng.sample(TERROR_TOKENS, 5), CITIES, strict=True):
        staging.terror(token, city)
    staging.p.tech_tokens = {token: rng.choice(staging.p.seats) for token in TECH_TOKENS}


def _forces(staging, rng):
    p = staging.p
    for faction in sorted(p.seats, key=lambda each: each == "bene_gesserit"):
        staging.spice(faction, rng.randint(0, 20)).tanks(faction, rng.randint(0, 3))
        staging.dead(*rng.sample(FIVE_LEADERS[faction], rng.choice([0, 1, 2, 5])))
        for territory in [*rng.sample(CITIES, 3 if faction == "bene_gesserit" else 1), rng.choice(SAND)]:
            company = faction == "bene_gesserit" and p.rules.advanced and present(p, territory)
            advisors = bool(company) and rng.random() < 0.5
            if advisors or territory not in full_strongholds(p, faction):
                elite = min(p.factions[faction].reserves.elite, rng.randint(0, 1))
                staging.forces(faction, rng.choice(MAP.locations_in[territory]), rng.randint(1, 2), elite, advisors)
    if "richese" in p.seats and rng.random() < 0.5:
        staging.no_field(
            rng.choice([each for each in MAP.on_board if each.split(":")[0] in SAND]), rng.choice([0, 3, 5])
        )


def _cards(staging, rng):
    p = staging.p
    for card in rng.sample(INTERRUPTS, len(INTERRUPTS)):
        faction = "choam" if card in WORTHLESS and "choam" in p.seats and rng.random() < 0.6 else rng.choice(p.seats)
        if card in p.piles[DECK] + p.piles[CACHE] and len(p.factions[faction].hand) < hand_limit(p, faction):
            staging.hand(faction, card)
    for pile in (DECK, SPICE_DECK, TRAITOR_DECK):
        rng.shuffle(p.piles[pile])
    for faction in p.seats:
        staging.traitors(faction, *p.piles[TRAITOR_DECK][: FACTIONS[faction].traitors_kept or 3])
        for window in windows_open_to(p, faction):
            if rng.random() < 0.3:
                staging.order(faction, window.id, "ask")


def play_crowded(seed, recipe=PLAIN):
    """Two turns of random play from a crowded position, with every law checked after every step."""
    game = crowded_position(seed, recipe).game(bot="random")
    referee = Referee(game)
    bots = BotSeats(game, own_history(game), str(seed))
    while command := bots.next_command():
        step = game.execute(command, stamp(BOT))
        referee.check(step)
    referee.check_replay()
    return game
