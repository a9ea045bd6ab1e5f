"""Every source of arrival, crossed with every subset of reactions and every answer to them (ENTRY-4).

`Referee` restates the order of an arrival from the rules, apart from the engine. Each path through its
questions is played on the engine, which must ask the same questions and end with the same board.
"""

from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from kanly.domain.board.places import atlas_with, territory_of
from kanly.domain.commands import PLAYER, Answer
from kanly.domain.engine.fields import ForceGroup, OneOf
from kanly.domain.game import Game
from kanly.domain.invariants import violations
from kanly.domain.modules.discoveries.tokens import Discoveries
from kanly.infra.stamps import stamp
from tests.kit import Table, group, position, reserves
from tests.rules.ambassadors.scenes import BG, TABR, arrivals, entered, ride_to_embassy, walk_to_embassy
from tests.rules.nexus_cards.scenes import position as nexus_position

STRONGHOLDS = atlas_with().strongholds
NEXT_DOOR = "plastic_basin:14"
SHIP = {"action": "ship", "to": TABR, "forces": reserves(2)}
MOVE = {"action": "move", "from": "plastic_basin", "to": TABR, "forces": group(NEXT_DOOR, 2)}
RIDE = {"action": "move", "to": TABR, "forces": group("red_chasm:7", 2)}

# The entrant, its prompt, its answer, and whether it comes from off-planet.
DIRECT = {
    "shipment": ("atreides", "shipment", SHIP, True),
    "fremen_sending": ("fremen", "shipment", SHIP, False),
    "cross_shipment": ("guild", "shipment", MOVE | {"action": "cross_ship"}, False),
    "move": ("atreides", "move", MOVE, False),
    "bene_gesserit_move": (BG, "move", MOVE, False),
    "worm_ride": ("fremen", "worm_ride", RIDE, False),
}
# Sources that Homeworlds, Discoveries and Nexus cards add, in the same form.
LANDING = {"to": TABR, "forces": reserves(2)}
BY_MODULE = {
    "garrison": (
        "guild",
        "shipment",
        MOVE | {"action": "ship_from_world", "from": "ecaz", "forces": group("ecaz", 2)},
        True,
    ),
    "guilds_offer": ("atreides", "shipment", MOVE | {"action": "guild_transport"}, False),
    "free_revival": ("tleilaxu", "place_revived", LANDING | {"action": "use"}, False),
    "great_maker": ("fremen", "ride_great_maker", LANDING | {"action": "ride"}, False),
    "ornithopter_token": ("atreides", "move", MOVE | {"aids": ["ornithopter_token"]}, False),
    "five_as_one": ("atreides", "shipment", LANDING | {"action": "five_as_one"}, True),
}
GRANTED = {
    f"{effect}_grant_for_{beneficiary}_in_{phase}": (effect, beneficiary, scene)
    for effect, beneficiary in (("guild", "harkonnen"), ("guild", "ecaz"), ("fremen", "harkonnen"), ("fremen", BG))
    for phase, scene in (("shipment", walk_to_embassy), ("spice_blow", ride_to_embassy))
}


class Referee:
    """Sietch Tabr, and what lies in wait there. Accompaniment and Sneak Attack arise as arrivals inside others."""

    def __init__(self, script, ally, fighters, ambassador, terror, reserves):
        self.script, self.ally = list(script), ally
        self.ambassador, self.terror, self.reserves = ambassador, terror, reserves
        self.there, self.advisors = ({BG: 1} if fighters else {}), False
        self.questions, self.forks, self.entries, self.triggered = [], [], [], []

    def ask(self, seat, prompt, *answers):
        """The script's next answer; past its end the first, noting the others as paths still to take."""
        taken = [index for *_, index in self.questions]
        index = self.script.pop(0) if self.script else None
        if index is None:
            self.forks += [[*taken, other] for other in range(1, len(answers))]
        answers = [each if isinstance(each, dict) else {"action": each} for each in answers]
        self.questions.append((seat, prompt, answers, index or 0))
        return index or 0

    def arrive(self, entrant, count, off_planet):
        self.there[entrant] = self.there.get(entrant, 0) + count
        self.entries.append((entrant, TABR, count))
        if entrant != BG and BG in self.there and not self.advisors:
            self.advisors = bool(self.ask(BG, "intrusion", "decline", "use"))
        if self.ambassador and entrant not in ("ecaz", self.ally) and not (entrant == BG and self.advisors):
            self.offer_ambassador()
        if self.terror:
            self.offer_terror(entrant)
        if off_planet and entrant != BG and self.reserves:
            self.accompany()

    def offer_ambassador(self):
        if answer := self.ask("ecaz", "ambassador", "leave", "trigger", *["trigger_for_ally"] * bool(self.ally)):
            self.ambassador = False
            self.triggered.append("ecaz" if answer == 1 else self.ally)

    def offer_terror(self, entrant):
        answer = self.ask("moritani", "terror", "pass", "reveal", *["offer_alliance"] * (entrant != "ecaz"))
        if not answer:
            return
        token, self.terror = self.terror, None
        if answer == 2 and self.ask(entrant, "alliance_offer", "refuse", "accept"):
            self.ally = None if self.ally == entrant else self.ally
        elif token == "sneak_attack":
            self.sneak_attack()

    def sneak_attack(self):
        if len(self.sides()) < 2 and self.ask("moritani", "sneak_attack", {}, {"forces": reserves(3)}):
            self.arrive("moritani", 3, off_planet=True)

    def sides(self):
        occupiers = [each for each in self.there if each != BG or not self.advisors]
        return {"ecaz" if each == self.ally else each for each in occupiers}

    def accompany(self):
        answer = self.ask(BG, "accompany", "decline", *({"action": "use", "to": to} for to in ("polar_sink", TABR)))
        if answer == 1:
            self.entries.append((BG, "polar_sink", 1))
        elif answer == 2:
            self.advisors = self.advisors or BG not in self.there
            self.arrive(BG, 1, off_planet=False)


def lay_in_wait(scene, fighters, ambassador, terror, bg_reserves):
    if fighters:
        scene.forces(BG, TABR, 1)
    if ambassador:
        scene.ambassador("emperor", "sietch_tabr")
    if terror:
        scene.terror(terror, "sietch_tabr")
    return scene if bg_reserves else scene.tanks(BG, scene.p.factions[BG].reserves.total)


def by_a_module(source, reactions):
    entrant, prompt, *_ = arrival = BY_MODULE[source]
    seats = dict.fromkeys([entrant, "ecaz", "harkonnen", BG, "moritani", "guild"])
    scene = nexus_position(*seats, advanced=True, modules=("discoveries", "homeworlds")).allies("ecaz", "harkonnen")
    lay_in_wait(scene.spice(entrant, 5).forces(entrant, NEXT_DOOR, 2), *reactions)
    if source == "free_revival":
        table = scene.tanks(entrant, 2).tanks("guild", 1).at("revival").play().do(entrant, "revive", "take_free")
        return table, arrival, "harkonnen", None
    if source == "great_maker":
        scene.on_top("spice_deck", "great_maker", "old_gap", "south_mesa").at("spice_blow")
        return scene.play().until(entrant, prompt), arrival, "harkonnen", (entrant, "summon_worm_window")
    scene.discovery("ornithopter", "pasty_mesa:7", revealed_by="atreides" if entrant == "atreides" else "ecaz")
    if source == "five_as_one":
        scene.nexus(entrant, "richese").nexus_discards("guild")
    table = (
        scene.forces("guild", "ecaz", 2)
        .order("guild", "stop_shipment", "pass")
        .turn_of(entrant, moving=prompt == "move", done=["guild"] * (entrant != "guild"))
        .play()
    )
    if source == "guilds_offer":
        table.do("guild", "offer_transport", price="half", factions=[entrant])
    return table, arrival, "harkonnen", (entrant, "move") if prompt == "shipment" else ("ecaz", "shipment")


def about_to_arrive(source, reactions):
    """The table, the arrival as in DIRECT, Ecaz's ally, and the prompt with which the parent resumes."""
    if source in BY_MODULE:
        return by_a_module(source, reactions)
    if source in GRANTED:
        effect, entrant, scene = GRANTED[source]
        ally = "harkonnen" if entrant == "ecaz" else entrant
        scene = scene(BG, BG, "moritani", ally=ally, advanced=True).forces(entrant, NEXT_DOOR, 2)
        scene.cohort(BG, "emperor", "atreides", "choam", "ixians").ambassador(BG, "carthag")
        table = entered(lay_in_wait(scene, *reactions))
        table.do("ecaz", "ambassador", "trigger" if entrant == "ecaz" else "trigger_for_ally")
        table.do(entrant, "copy_ambassador", effect=effect)
        arrival = (entrant, f"{effect}_ambassador", SHIP if effect == "guild" else MOVE, effect == "guild")
        return table, arrival, ally, ("fremen", "worm_ride") if "spice_blow" in source else ("ecaz", "shipment")
    entrant, prompt, *_ = arrival = DIRECT[source]
    scene = position(*dict.fromkeys([entrant, "ecaz", "harkonnen", BG, "moritani"]), advanced=True)
    scene.allies("ecaz", "harkonnen").spice(entrant, 5).forces(entrant, NEXT_DOOR, 2)
    if prompt == "worm_ride":
        scene.forces("fremen", "red_chasm:7", 6).on_top("spice_deck", "shai_hulud", "shai_hulud", "old_gap")
        scene.at("spice_blow")
    else:
        scene.turn_of(entrant, moving=prompt == "move")
    resumes = {"shipment": (entrant, "move"), "move": ("ecaz", "shipment"), "worm_ride": (entrant, prompt)}[prompt]
    return lay_in_wait(scene, *reactions).play().until(entrant, prompt), arrival, "harkonnen", resumes


def answer(table, seat, prompt, values):
    assert table.asked == [(seat, prompt)]
    table.game.execute(Answer(seat, table.game.awaited()[0].id, values), stamp(PLAYER))


@pytest.mark.parametrize(
    ("source", "terror"),
    [*product([*DIRECT, *GRANTED], [None, "extortion", "sneak_attack"]), *product(BY_MODULE, ["sneak_attack"])],
)
def test_every_answer_to_every_reaction_resumes_the_parent_once(source, terror):
    """ENTRY-1, ENTRY-4, ENTRY-5, ENTRY-6, ENTRY-7, GRANT-3, GRANT-5, GUILD-AMB-8, FREMEN-AMB-9, TERROR-13."""
    for fighters, ambassador, bg_reserves in product((False, True), repeat=3):
        reactions = (fighters, ambassador, terror, bg_reserves)
        start, (entrant, prompt, values, off_planet), ally, resumes = about_to_arrive(source, reactions)
        scripts = [[]]
        while scripts:
            referee = Referee(scripts.pop(), ally, *reactions)
            referee.arrive(entrant, 2, off_planet)
            scripts += referee.forks

            table = Table(Game.replay(None, start.game.pending_steps))
            answer(table, entrant, prompt, values)
            for seat, name, answers, index in referee.questions:
                if "action" in answers[0]:
                    options = table.options(seat, name).next.options
                    assert set(options) == {each["action"] for each in answers}
                answer(table, seat, name, answers[index])

            assert (table.asked, table.p.phase) == ([resumes] if resumes else table.asked, start.p.phase)
            assert resumes or table.trail[-1] == "revival"
            assert [(who, to, count) for who, to, _, count in arrivals(table)] == referee.entries
            outer = [entrant] * (source in GRANTED)
            assert [each.beneficiary for each in table.events("ambassador_finished")] == referee.triggered + outer
            assert {each: n for each in table.p.seats if (n := table.at(each, TABR).total)} == referee.there
            assert ("sietch_tabr" in table.p.factions[BG].advisors) == referee.advisors
            assert violations(table.p) == []


@pytest.mark.parametrize("source", ["shipment", "move", "fremen_sending", "worm_ride"])
def test_a_revealed_site_meets_an_arrival_as_a_printed_stronghold_does(source):
    """DISC-34, DISC-39, ENTRY-4: Jacurutu is laid where it is as near as Sietch Tabr."""
    entrant, prompt, values, off_planet = DIRECT[source]
    scene = position(*dict.fromkeys([entrant, "ecaz", BG, "moritani"]), advanced=True, modules=("discoveries",))
    scene.discovery("jacurutu_sietch", "meridian:1", revealed_by=entrant)
    Discoveries.to_change(scene.p).sites = (("jacurutu_sietch", "plastic_basin:13"),)
    scene.spice(entrant, 5).forces(entrant, NEXT_DOOR, 2).forces(BG, "jacurutu_sietch", 1)
    scene.ambassador("emperor", "jacurutu_sietch").terror("extortion", "jacurutu_sietch")
    if prompt == "worm_ride":
        scene.forces("fremen", "red_chasm:7", 6).on_top("spice_deck", "shai_hulud", "old_gap").at("spice_blow")
    else:
        scene.turn_of(entrant, moving=prompt == "move")
    table = scene.play().until(entrant, prompt)
    answer(table, entrant, prompt, values | {"to": "jacurutu_sietch"})
    referee = Referee([], None, True, True, "extortion", True)
    referee.arrive(entrant, 2, off_planet)
    for seat, name, answers, index in referee.questions:
        answer(table, seat, name, answers[index])
    assert "arrival" not in table.trail


def crowded(rng):
    """Every stronghold has both tokens, advisors stand about, and everyone is asked in every window."""
    others = rng.sample(["guild", "richese", "choam", "tleilaxu", "emperor", "harkonnen", "ixians"], 2)
    seats = rng.sample(["fremen", "ecaz", BG, "moritani", *others], 6)
    scene = position(*seats, advanced=True, strict_windows=True).allies("ecaz", rng.choice([BG, *others]))
    tokens = [BG, "guild", *rng.sample(["fremen", "tleilaxu", "richese", "choam", "ixians"], 3)]
    scene.cohort(*tokens)
    places = [atlas_with().locations_in[each][0] for each in STRONGHOLDS]
    for place, token, terror in zip(places, rng.sample(tokens, 5), rng.sample(sorted(scene.p.terror), 5), strict=True):
        scene.ambassador(token, territory_of(place)).terror(terror, territory_of(place))
        if rng.random() < 0.5:
            scene.forces(BG, place, 1)
        elif rng.random() < 0.5:
            scene.forces("moritani", place, 1).forces(BG, place, 1, advisors=True)
    for faction in seats:
        scene.spice(faction, 12).tanks(faction, 2).forces(faction, "polar_sink", 2)
    scene.hand(rng.choice(seats), "karama").hand(rng.choice(seats), "karama").hand(BG, "kulon", "la_la_la")
    scene.hand("choam" if "choam" in seats else "moritani", "baliset").forces("fremen", "red_chasm:7", 6)
    return scene.on_top("spice_deck", "shai_hulud", "shai_hulud", "old_gap").at("spice_blow")


def meddling(rng):
    """Random answers that favour acting over passing, and strongholds over sand."""

    def choose(field):
        if isinstance(field, ForceGroup):
            return replace(field, min=rng.randint(field.min, min(field.max, max(field.min, 3)))).default()
        if not isinstance(field, OneOf):
            return field.default()
        bold = [each for each in field.options if territory_of(each) in STRONGHOLDS] or field.options[1:]
        return rng.choice(bold if bold and rng.random() < 0.7 else field.options)

    return choose


def test_random_play_from_crowded_positions_finishes_every_ambassador_once():
    """GRANT-5, GRANT-8, ENTRY-5: pieces are conserved and somebody has a legal answer at every step."""
    depths = []
    for seed in range(200):
        if seed >= 20 and max(depths) >= 3:
            break
        rng = Random(seed)
        table = Table(crowded(rng).game())
        while table.p.phase in ("spice_blow", "charity", "bidding", "revival", "shipment_movement"):
            asked = table.game.awaited()[0]
            prompt = table.game.prompt(asked.faction, asked.id)
            lively = table.p.phase in ("spice_blow", "shipment_movement") and asked.name != "nexus"
            values = prompt.fill(meddling(rng)) if lively else prompt.default()
            table.game.execute(Answer(asked.faction, asked.id, values), stamp(PLAYER))
            if lively:
                assert violations(table.p) == [], seed
                depths.append(table.trail.count("arrival"))
        triggered, finished = (table.events(f"ambassador_{what}") for what in ("triggered", "finished"))
        assert sorted(each.token for each in triggered) == sorted(each.token for each in finished), seed
    assert max(depths) >= 3
