"""Finds a position for each action of each prompt that the engine can raise.

Random play finds most. For the rest this file is a pytest plugin, which watches the rule tests that name them.
"""

import ast
import os
import pickle
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from copy import deepcopy
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch
from uuid import uuid4

import pytest

from kanly import domain
from kanly.domain.board.places import atlas_with, territory_of
from kanly.domain.commands import HOST, PLAYER, Answer, CreateGame, StartGame, TakeChair
from kanly.domain.components.cards import CARDS, EXTRA_DECKS
from kanly.domain.components.factions import AMBASSADORS, FACTIONS, FIVE_LEADERS, TECH_TOKENS, TERROR_TOKENS
from kanly.domain.engine.fields import Number, OneOf, YesNo
from kanly.domain.engine.modules import HOUSE_RULE, OPTION, modules_of_kind
from kanly.domain.engine.prompts import Prompt
from kanly.domain.game import Game
from kanly.domain.modules.factions.ixians.mobile_stronghold import MOBILE_STRONGHOLD
from kanly.domain.modules.nexus_cards.deck import NEXUS_DECK, NexusCards
from kanly.domain.position import CACHE, DECK, Position, Rules
from kanly.domain.record import RUNNING, TableOptions
from kanly.infra.staging import Staging
from kanly.infra.stamps import stamp
from tests.kit import Table

CITIES = atlas_with().strongholds
PHASES = ("storm", "bidding", "revival", "shipment_movement", "shipment_movement", "battle")
ALWAYS_THERE = {"set_order", "set_bid_order", "bribe", "propose_deal", "pledge", "withhold"}
GAMES, STEPS = 150, 70
ROOT = Path(__file__).parents[2]


class Situation(NamedTuple):
    site: tuple[str, int]
    prompt: str
    actions: list[str | None]
    position: Position
    seat: str


@cache
def prompt_sites():
    """Every place in the rules' source that makes a Prompt, as (file, line), with the words to look for in tests."""
    return {
        (str(file), node.lineno): clues_in(node)
        for file in Path(domain.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text()))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Prompt"
    }


def clues_in(call):
    """The prompt's name and its rule, if they are written out."""
    name, rule = (each.value if isinstance(each, ast.Constant) else None for each in call.args[1:4:2])
    return name and f'"{name}"', rule


class Finder:
    def __init__(self):
        self.found, self._seen, self._site_of = [], set(), {}

    @contextmanager
    def watching(self):
        def noting_the_site(*args, **more):
            prompt, caller = Prompt(*args, **more), sys._getframe(1)
            self._site_of[prompt.name, prompt.text] = (caller.f_code.co_filename, caller.f_lineno)
            return prompt

        files = {file for file, _ in prompt_sites()}
        with ExitStack() as patches:
            for name, module in list(sys.modules.items()):
                if name.startswith("kanly.domain") and module.__file__ in files:
                    patches.enter_context(patch.object(module, "Prompt", noting_the_site))
            yield

    def look_at(self, game, prompt, blocking):
        site = self._site_of[prompt.name, prompt.text]
        if actions := [each for each in actions_of(prompt, blocking) if (site, prompt.name, each) not in self._seen]:
            self.keep(Situation(site, prompt.name, actions, deepcopy(game.position), prompt.seat))

    def keep(self, situation):
        keys = {(situation.site, situation.prompt, each) for each in situation.actions}
        if not keys <= self._seen:
            self._seen |= keys
            self.found.append(situation)

    @property
    def missing(self):
        return prompt_sites().keys() - {each.site for each in self.found}


@cache
def situations():
    finder = Finder()
    with finder.watching():
        for seed in range(GAMES):
            rng = Random(seed)
            factions, rules = rng.sample(sorted(FACTIONS), 6), some_rules(rng)
            game = fresh(rng, factions, rules) if seed % 10 == 0 else crowded(rng, factions, rules)
            for prompt, blocking in played(game, rng):
                finder.look_at(game, prompt, blocking)
    for clue in range(2):
        for situation in of_the_rule_tests({prompt_sites()[site][clue] for site in finder.missing}):
            finder.keep(situation)
    return finder.found


def of_the_rule_tests(clues):
    """From the file that speaks most of each."""
    texts = {str(file): file.read_text() for file in sorted((ROOT / "tests/rules").rglob("test_*.py"))}
    files = sorted({max(texts, key=lambda file: texts[file].count(clue)) for clue in clues if clue})
    if not files:
        return []
    with TemporaryDirectory() as folder:
        path = Path(folder, "situations")
        command = [sys.executable, "-m", "pytest", "-p", __name__, "-p", "no:cacheprovider", *files]
        subprocess.run(command, cwd=ROOT, env=os.environ | {"SITUATIONS": str(path)}, stdout=subprocess.DEVNULL)
        return pickle.loads(path.read_bytes())


@pytest.fixture(scope="session", autouse=True)
def watch_the_answers():
    finder, prompt_id = Finder(), Table.prompt_id

    def watched(table, seat, name):
        blocking = table.game.blocking_prompts(seat)
        for asked in blocking + table.game.standing_prompts(seat):
            if asked.prompt.name == name:
                finder.look_at(table.game, asked.prompt, asked in blocking)
        return prompt_id(table, seat, name)

    with finder.watching(), patch.object(Table, "prompt_id", watched):
        yield
    Path(os.environ["SITUATIONS"]).write_bytes(pickle.dumps(finder.found))


def actions_of(prompt, blocking):
    """Its actions, or one None if it has no such field. A question that leaves no choice would show no controls."""
    options = prompt.options({})
    if blocking and not options.next and list(options.answer) == ["action"]:
        return []
    first = [*options.fields, options.next][0]
    return list(first.options) if first and first.name == "action" else [None]


def some_rules(rng):
    """Whatever modules and house rules there are, each in half the games."""
    modules, house_rules = (
        [each for each in modules_of_kind(kind) if rng.random() < 0.5] for kind in (OPTION, HOUSE_RULE)
    )
    return Rules(True, EXTRA_DECKS, True, modules=tuple(sorted(modules)), house_rules=tuple(sorted(house_rules)))


def fresh(rng, factions, rules):
    game = Game.blank(uuid4())
    game.execute(CreateGame(str(game.id), rng.randbytes(32).hex(), TableOptions(rules), seeded=True), stamp(HOST))
    for faction in factions:
        game.execute(TakeChair(faction=faction), stamp(HOST))
    game.execute(StartGame(), stamp(HOST))
    return game


def crowded(rng, factions, rules):
    """Allies, special cards, dead leaders and set traps: what a random game takes long to come by."""
    staged = Staging(*factions, rules=rules)
    p = staged.p
    for pair in (factions[:2], factions[2:4]):
        staged.allies(*pair)
    staged.hand(factions[0], "karama").hand(factions[5], "karama")
    p.tech_tokens = dict(zip(TECH_TOKENS, [factions[0], *factions[:2]], strict=True))
    if NEXUS_DECK in p.piles:
        rng.shuffle(p.piles[NEXUS_DECK])
        NexusCards.to_change(p).held = {faction: p.piles[NEXUS_DECK].pop() for faction in factions[4:]}
    if "bene_gesserit" in factions:
        staged.forces("bene_gesserit", "old_gap:10", 1, advisors=True)
        staged.forces(next(each for each in reversed(factions) if each != "bene_gesserit"), "old_gap:10", 1)
    if "ixians" in factions:
        staged.forces("ixians", MOBILE_STRONGHOLD, 1)
    specials = [card for card in p.piles[DECK] + p.piles[CACHE] if CARDS[card].category == "special"]
    cards = rng.sample(specials, 6) + rng.sample([card for card in p.piles[DECK] if card not in specials], 12)
    traitors = rng.sample(p.piles["traitor_deck"], 18)
    for n, faction in enumerate(factions):
        staged.spice(faction, 15).tanks(faction, 2).dead(rng.choice(FIVE_LEADERS[faction]))
        staged.hand(faction, *cards[n::6]).traitors(faction, *traitors[n::6][: 3 if faction == "tleilaxu" else 1])
        staged.forces(faction, ("pasty_mesa:6", "red_chasm:7")[n % 2], 2, p.factions[faction].reserves.elite // 2)
        for window in ("karama", "storm_cards"):
            staged.order(faction, window, "play")
    if ally := p.factions.get("ecaz") and p.factions["ecaz"].ally:
        staged.forces("ecaz", "the_great_flat:15", 2).forces(ally, "the_great_flat:15", 2)
        staged.spice("the_great_flat:15", 7)
    for city, token, terror in zip(CITIES, rng.sample(AMBASSADORS, 4), rng.sample(TERROR_TOKENS, 4), strict=False):
        if "ecaz" in factions:
            staged.ambassador(token, city)
        if "moritani" in factions:
            staged.terror(terror, city)
    return staged.at(rng.choice(PHASES)).game()


def played(game, rng):
    """Each prompt of the seat that is to act, before each step."""

    def choose(field):
        """Seldom pass, and crowd into strongholds."""
        if isinstance(field, OneOf) and field.name == "action":
            return rng.choice(field.options[1:] if rng.random() < 0.6 else field.options)
        if isinstance(field, OneOf) and field.of == "location" and rng.random() < 0.7:
            return rng.choice([each for each in field.options if territory_of(each) in CITIES] or field.options)
        if isinstance(field, Number):
            return rng.choice((field.only or range(field.min, field.max + 1))[:4])
        return rng.choice(field.options) if isinstance(field, OneOf | YesNo) else field.default()

    for _ in range(STEPS):
        if game.record.status != RUNNING:
            return
        seat = rng.choice(game.position.seats) if rng.random() < 0.2 else game.awaited()[0].faction
        blocking = game.blocking_prompts(seat)
        asked = [*blocking, *game.standing_prompts(seat)]
        yield from ((each.prompt, each in blocking) for each in asked)
        plays = [each for each in asked if each.prompt.name not in ALWAYS_THERE]
        chosen = asked[0] if blocking and rng.random() < 0.7 else rng.choice(plays or asked)
        game.execute(Answer(seat, chosen.view().id, chosen.prompt.fill(choose)), stamp(PLAYER))
