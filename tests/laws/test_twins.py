"""Secrets stay on the server. `scripts/soak secrets` plants every leak; a sample of them is planted here."""

from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from kanly.domain.catalogue import EVENTS
from kanly.domain.commands import PLAYER, Answer
from kanly.domain.modules.factions.ecaz.ambassadors import Placement
from kanly.domain.modules.factions.ixians.technology import Technology
from kanly.domain.rules.powers import Power
from kanly.infra.stamps import stamp
from kanly.projections.imagine import veiling
from tests.kit import position
from tests.twins.games import Played, played
from tests.twins.pair import Leak, Scene, compare_twins_of, twin_position
from tests.twins.plants import hunt, plants
from tests.twins.revealing import OPEN_CHOICES, PRIVATE_WORDS, REVEALING

game = cache(played)
SAMPLE = [
    *("event bid_placed", "event bid_sealed", "event card_dealt", "event game_created", "event offer_made"),
    *("event order_given", "event plan_sealed", "event prediction_made", "event storm_dialed", "event whispered"),
    *("frame Storm.dials", "frame TerrorPlacement.token", "frame Window.asked"),
    *("state FactionState.hand", "state Position.offers", "state Position.piles/deck", "state Side.plan"),
]


@pytest.mark.parametrize("seed", range(6))
def test_nothing_that_a_seat_cannot_know_changes_what_it_sees(seed, record_property):
    """INFO-3, INFO-7, INFO-8, TERROR-3, Service pitfall 2, Service pitfall 3."""
    compared = compare_twins_of(game(seed), seed)
    record_property("steps compared", compared)
    print(f"{compared} steps compared")
    assert compared > 10


def test_planted_leaks_are_caught():
    wanted = [plant for plant in plants() if str(plant) in SAMPLE]
    assert len(wanted) == len(SAMPLE)
    assert [str(plant) for plant, scene in hunt(wanted, map(game, range(60))) if scene is None] == []


def test_the_lists_of_what_may_differ_name_only_events():
    named = {name.partition(".")[0] for name in REVEALING | OPEN_CHOICES | PRIVATE_WORDS if name.islower()}
    assert named - EVENTS.keys() == set()


def test_a_twin_differs_in_every_kind_of_secret():
    p = (
        position("emperor", "harkonnen", "moritani", "richese", "tleilaxu", "ixians", advanced=True)
        .hand("richese", "distrans", "shield")
        .traitors("tleilaxu", "bashar", "caid", "burseg")
        .terror("atomics", "carthag")
        .no_field("arrakeen:10", 3)
        .captive("ein_calimar")
        .at("storm")
        .p
    )
    p.storm_card = 2
    secrets = {
        "hand": lambda p: p.factions["richese"].hand,
        "spice": lambda p: p.factions["richese"].spice,
        "deck": lambda p: p.piles["deck"],
        "face dancers": lambda p: p.factions["tleilaxu"].traitors,
        "terror": lambda p: p.terror,
        "no-field": lambda p: p.no_field,
        "captive": lambda p: p.leaders["ein_calimar"].captor,
        "storm card": lambda p: p.storm_card,
    }
    twins = [twin_position(p, "emperor", Random(seed)) for seed in range(10)]
    assert [name for name, of in secrets.items() if all(of(twin) == of(p) for twin in twins)] == []


def compare_from_the_start(table, seat, answers):
    """Play these answers, or with None the default, and twin them under several seeds."""
    live = table.game
    start = live.version
    for values in answers:
        asked = live.blocking_prompts(live.awaited()[0].faction)[0]
        live.execute(Answer(asked.prompt.seat, asked.id, values or asked.prompt.default()), stamp(PLAYER))
    for seed in range(1, 30):
        Scene(Played("staged", live.pending_steps), start, seat, len(answers), seed).compare()


def test_a_wait_that_depends_on_a_secret_is_found(monkeypatch):
    """Ecaz is asked to place an Ambassador even when it cannot pay. Skipping it would show that it is poor."""

    def compare():
        table = position("ecaz", "emperor").tanks("emperor", 1).at("revival").with_company().play()
        compare_from_the_start(table, "emperor", [None])

    compare()
    stage = Power.stages["offer"]
    skipping = replace(stage, run=lambda power, p: stage.run(power, p) if power.possible(p) else None)
    monkeypatch.setitem(Placement.stages, "offer", skipping)
    monkeypatch.setattr(Placement, "take_effect", lambda self, t: None)
    with pytest.raises(Leak):
        compare()


def test_a_secret_that_a_frame_does_not_declare_is_found(monkeypatch):
    def compare():
        staged = position("ixians", "emperor", advanced=True).hand("ixians", "lasgun", "shield").spice("emperor", 5)
        table = staged.order("emperor", "technology", "ask").at("bidding").with_company().play()
        table.until("ixians", "technology")
        compare_from_the_start(table, "emperor", [{"action": "use", "card": "lasgun"}])

    compare()
    declared = veiling._secret_fields
    monkeypatch.setattr(veiling, "_secret_fields", lambda kind: [] if kind is Technology else declared(kind))
    with pytest.raises(Leak, match="not told of /stack/technology/card"):
        compare()
