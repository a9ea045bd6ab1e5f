"""What a seat is told before it decides on a Karama: the use as it was declared, and nothing secret."""

from kanly.projections.narration import sentence
from tests.kit import position
from tests.rules.base.playing import battlefield, move, plan, ready_to_cancel, seen, ship

BG = "bene_gesserit"


def question(table, seat):
    return next(prompt.text for prompt in table.view(seat).prompts if prompt.name == "karama")


def test_the_voice_is_heard_before_it_can_be_cancelled():
    """KAR-1, BG-3, INFO-1."""
    for command, words in (("play", "must play Lasgun"), ("not_play", "must not play Lasgun")):
        table = ready_to_cancel(battlefield(BG, "emperor"), "emperor", "voice").play()
        assert "Lasgun" not in table.view(None).trail[-1].text
        table.do(BG, "voice", "use", command=command, card="lasgun")
        assert f"Emperor {words}" in question(table, "emperor")
        assert words in table.view(None).trail[-2].text


def test_prescience_names_its_element_in_the_question():
    """KAR-6, ATR-3."""
    table = ready_to_cancel(battlefield("atreides", "emperor"), "emperor", "prescience").play()
    assert "Weapon" in question(table.do("atreides", "prescience", "use", element="weapon"), "emperor")


def test_a_placed_worm_names_its_territory():
    """KAR-9, FRE-8."""
    staged = position("fremen", "emperor", advanced=True).on_top("spice_deck", "shai_hulud", "shai_hulud")
    table = ready_to_cancel(staged, "emperor", "place_worm").at("spice_blow").play()
    assert "Old Gap" in question(table.do("fremen", "place_worm", "use", territory="old_gap"), "emperor")


def test_a_longer_move_names_its_destination():
    """KAR-9, FRE-2."""
    staged = position("fremen", "emperor").forces("fremen", "imperial_basin:10", 3).turn_of("fremen", moving=True)
    table = ready_to_cancel(staged, "emperor", "fremen_range").play()
    table.do("fremen", "move", **move(3, "imperial_basin:10", "broken_land:11"))
    assert "Broken Land" in question(table, "emperor")


def test_the_free_force_names_where_it_would_land():
    """KAR-7, ADV-4."""
    staged = position("emperor", BG, advanced=True).spice("emperor", 2).turn_of("emperor")
    table = ready_to_cancel(staged, "emperor", "accompany").play().do("emperor", "shipment", **ship(2, "carthag:11"))
    assert "Polar Sink" in question(table.do(BG, "accompany", "use", to="polar_sink"), "emperor")


def test_an_ambassador_is_named_with_its_stronghold():
    """EMK-3, AMB-13."""
    staged = position("ecaz", "emperor").spice("ecaz", 1).at("revival")
    table = ready_to_cancel(staged, "emperor", "place_ambassador").play()
    table.do("ecaz", "place_ambassador", "use", token="guild", territory="carthag")
    assert "Guild Ambassador would stand in Carthag" in question(table, "emperor")


def test_a_terror_token_shows_its_stronghold_and_never_its_face():
    """EMK-6, TERROR-3."""
    told = []
    for token in ("atomics", "robbery"):
        table = ready_to_cancel(position("moritani", "emperor"), "emperor", "place_terror").at("mentat_pause").play()
        table.do("moritani", "place_terror", "use", token=token, territory="carthag")
        told.append((question(table, "emperor"), table.view("emperor").trail))
    assert told[0] == told[1]
    assert "Carthag" in told[0][0]


def test_moritanis_ally_names_the_card_it_would_keep():
    """EMK-10, MOR-3."""
    staged = battlefield("emperor", "guild", "moritani").allies("guild", "moritani").hand("guild", "shield")
    table = ready_to_cancel(staged, "emperor", "keep_card").play()
    table.do("emperor", "battle_plan", **plan("caid", 4))
    table.do("guild", "battle_plan", **plan("guild_rep", defense="shield")).until("guild", "keep_card")
    assert "Shield" in question(table.do("guild", "keep_card", "use"), "emperor")


def test_nobody_is_told_that_a_kwisatz_haderach_is_used_which_may_be_asleep():
    """KAR-6, KH-1, INFO-3."""
    staged = ready_to_cancel(battlefield("atreides", "emperor", advanced=True), "emperor", "kwisatz_haderach")
    table = staged.play().until("emperor", "karama")
    told = "Atreides may use the Kwisatz Haderach, if it has awoken."
    assert question(table, "emperor").startswith(told)
    assert sentence(seen(table, None, "advantage_declared")[-1]) == told


def test_the_guild_say_whether_they_would_go_early_or_late():
    """KAR-10, GUILD-5."""
    for seats, action, words in ((("emperor", "guild"), "go_now", "go now"), (("guild", "emperor"), "wait", "wait")):
        staged = ready_to_cancel(position(*seats, advanced=True), "emperor", "turn_order").at("shipment_movement")
        assert f"would {words}." in question(staged.play().do("guild", "turn_order", action), "emperor")


def test_each_declared_flip_names_its_territory():
    """KAR-7, ADV-8."""
    staged = position(BG, "emperor", advanced=True).at("shipment_movement")
    for place in ("arrakeen:10", "carthag:11"):
        staged.forces("emperor", place, 1).forces(BG, place, 1, advisors=True)
    table = ready_to_cancel(staged, "emperor", "flip_to_fighters").play()
    table.do(BG, "declare_battle", territories=["arrakeen", "carthag"])
    assert "Arrakeen" in question(table, "emperor")
    assert "Carthag" in question(table.do("emperor", "karama", "pass"), "emperor")
