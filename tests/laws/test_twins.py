"""Secrets stay on the server."""

from random import Random

import pytest

from kanly.domain.engine.events import PUBLIC
from kanly.domain.modules.factions.ecaz.ambassadors import Placement
from kanly.domain.rules.pieces.cards import CardDealt
from kanly.domain.rules.powers import Power
from kanly.infra.simulation import Recipe, play
from kanly.projections.seat import views
from tests.crowded import play_crowded
from tests.kit import position
from tests.twins import Leak, Twins, compare_twins_of, twin_position

TABLES = [
    ("atreides", "bene_gesserit", "emperor", "fremen", "guild", "harkonnen"),
    ("ecaz", "moritani", "ixians", "tleilaxu", "choam", "richese"),
    ("harkonnen", "richese", "fremen", "moritani", "ixians", "tleilaxu"),
    None,
]


def played(seed):
    recipe = Recipe(TABLES[seed % 4], bots=("random",), advanced=seed % 3 > 0, tech_tokens=True)
    return play(recipe, f"twins-{seed}").pending_steps


@pytest.mark.parametrize("seed", range(12))
def test_nothing_that_a_seat_cannot_know_changes_what_it_sees(seed, record_property):
    """INFO-3, INFO-7, INFO-8, TERROR-3, Service pitfall 2, Service pitfall 3."""
    compared = compare_twins_of(played(seed), seed, every=25)
    record_property("steps compared", compared)
    print(f"{compared} steps compared")
    assert compared > 20


@pytest.mark.parametrize("seed", range(8))
def test_nor_in_a_crowded_position(seed):
    assert compare_twins_of(play_crowded(seed).pending_steps, seed, every=12) > 50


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
        "cache": lambda p: sorted(p.piles["cache"]),
        "face dancers": lambda p: p.factions["tleilaxu"].traitors,
        "terror": lambda p: p.terror,
        "no-field": lambda p: p.no_field,
        "captive": lambda p: p.leaders["ein_calimar"].captor,
        "storm card": lambda p: p.storm_card,
    }
    twins = [twin_position(p, "emperor", Random(seed)) for seed in range(10)]
    assert [name for name, of in secrets.items() if all(of(twin) == of(p) for twin in twins)] == []


def test_a_secret_planted_in_a_view_is_found(monkeypatch):
    honest = views._faction

    def leaky(p, faction):
        view = honest(p, faction)
        view.cards = p.factions[faction].spice
        return view

    monkeypatch.setattr(views, "_faction", leaky)
    with pytest.raises(Leak, match="view"):
        compare_twins_of(played(0), 0)


def test_a_secret_planted_in_an_event_is_found(monkeypatch):
    monkeypatch.setattr(CardDealt, "seen", PUBLIC)
    with pytest.raises(Leak, match="feed"):
        compare_twins_of(played(0), 0, every=10)


def test_a_wait_that_depends_on_a_secret_is_found(monkeypatch):
    """Ecaz is asked to place an Ambassador even when it cannot pay. Skipping it would show that it is poor."""
    stage = Power.stages["offer"]
    skipping = stage._replace(run=lambda power, p: stage.run(power, p) if power.possible(p) else None)
    start = position("ecaz", "emperor").tanks("emperor", 1).at("revival").p

    monkeypatch.setitem(Placement.stages, "offer", skipping)
    monkeypatch.setattr(Placement, "take_effect", lambda self, t: None)
    with pytest.raises(Leak):
        for seed in range(5):
            Twins(start, "emperor", Random(seed)).compare(5)
