"""Views, `explain` and the judge's tools work from declarations, so a module needs no line in a shared file."""

from copy import deepcopy
from pathlib import Path
from typing import Annotated

import msgspec
import pytest

from kanly.domain.catalogue import EVENTS, STATES
from kanly.domain.engine.events import Fact
from kanly.domain.engine.modules import ModuleState
from kanly.domain.engine.registry import Undeclared
from kanly.domain.engine.secrecy import EachItsOwn, Hidden, Public, SecretEach, knowledge
from kanly.domain.game import Game
from kanly.domain.modules import LISTED
from kanly.domain.position import Position
from kanly.projections import modules
from kanly.projections.declare import EFFECTS, TELLINGS, VIEW_PARTS, describe, tell
from kanly.projections.explain.changes import LEFT_OUT, changes, facts_of
from kanly.projections.log.revealed import disclosures
from kanly.projections.narration import sentence
from kanly.projections.seat.view_types import SeatView
from kanly.projections.seat.views import open_view
from tests.judge.kit import TABLES, played
from tests.kit import position


class Vaults(ModuleState, tag="emperor"):
    opened: Public[int] = 0
    keys: Hidden[list[str]] = []
    savings: EachItsOwn[dict[str, int]] = {}
    debtors: Annotated[list[str], SecretEach(lambda p, index, faction: (faction,))] = []


@pytest.fixture
def table(monkeypatch):
    monkeypatch.setitem(STATES, "emperor", Vaults)
    return position("emperor", "guild").at("storm").play()


def test_a_modules_state_is_in_each_view_as_far_as_its_seat_may_see(table):
    assert table.view("guild").modules == {"emperor": {"opened": 0, "savings": {}, "debtors": []}}
    table.p.modules["emperor"] = Vaults(1, ["iron"], {"emperor": 3, "guild": 5}, ["emperor", "guild"])
    assert table.view("guild").modules["emperor"] == {"opened": 1, "savings": {"guild": 5}, "debtors": ["guild"]}
    assert table.view(None).modules["emperor"] == {"opened": 1, "savings": {}, "debtors": []}
    assert open_view(table.game).modules["emperor"] == msgspec.structs.asdict(table.p.modules["emperor"])


def test_a_module_can_add_to_its_part_of_a_view_and_only_while_in_play(table, monkeypatch):
    for module in ("emperor", "fremen"):
        monkeypatch.setitem(VIEW_PARTS, module, lambda p, eyes: {"keys_left": len(Vaults.of(p).keys)})
    assert {id: part["keys_left"] for id, part in table.view(None).modules.items()} == {"emperor": 0}


def test_a_stored_view_is_read_whatever_state_its_modules_had(table, monkeypatch):
    stored = msgspec.json.encode(table.view("guild"))
    monkeypatch.delitem(STATES, "emperor")
    assert msgspec.json.decode(stored, type=SeatView).modules["emperor"]["opened"] == 0


def test_explain_tells_of_state_that_it_has_no_words_for(table):
    before = deepcopy(table.p)
    table.p.modules["emperor"] = Vaults(opened=2, keys=["iron_key"], savings={"guild": 5})
    assert {(each.what, each.before, each.after) for each in changes(before, table.p)} == {
        ("Emperor: opened", "none", "2"),
        ("Emperor: keys", "none", "Iron Key"),
        ("Emperor: savings, guild", "none", "5"),
    }


@pytest.mark.parametrize("factions", TABLES)
def test_no_field_changes_without_explain_saying_so(factions):
    steps = played("honest", factions)
    game, before = Game.blank(steps[0].originator_id), {}
    for step in steps[:400]:
        game.fold(step)
        pieces = (known for known in knowledge(game.position) if known.field not in LEFT_OUT)
        # A shuffle's order is in its own event.
        now = {k.path: (repr(len(k.value) if k.field == "piles" else k.value), list(facts_of(k))) for k in pieces}
        for path in now.keys() & before.keys():
            assert now[path][0] == before[path][0] or now[path][1] != before[path][1], path
        before = now


def test_a_repeat_or_a_gap_fails_and_is_named():
    with pytest.raises(Undeclared, match="'turn_began' is declared twice"):
        tell("turn_began", "Again.")
    with pytest.raises(Undeclared, match="'recruits' is declared twice"):
        EFFECTS.add(recruits="Again.")
    with pytest.raises(Undeclared, match="no field 'stormy'"):
        describe(Position, stormy=lambda known: ())
    with pytest.raises(Undeclared, match="'spice_sneezed' is not declared"):
        sentence({"type": "spice_sneezed"})


def test_each_declaration_names_a_real_event_and_its_fields():
    assert set(TELLINGS) == {type for type, kind in EVENTS.items() if issubclass(kind, Fact)}
    for type, told in TELLINGS.items():
        assert {*told.shows, *told.mentions} <= set(EVENTS[type].__struct_fields__), type


def test_each_file_is_named_for_a_module():
    (folder,) = map(Path, modules.__path__)
    files = [".".join(each.relative_to(folder).with_suffix("").parts) for each in folder.rglob("[a-z]*.py")]
    for file in files:
        assert any(f"{each}.".startswith(f"{file}.") or file.startswith(f"{each}.") for each in LISTED), file


def test_a_seats_own_sealed_choice_is_no_disclosure_until_it_is_turned_up():
    table = position("emperor", "guild").at("storm").play()
    since = table.game.version
    assert disclosures(table.do("emperor", "dial_storm", dial=2).game.pending_steps, since) == []
    found = disclosures(table.do("guild", "dial_storm", dial=1).game.pending_steps, since)
    assert (found[0].type, found[0].to) == ("storm_distance_set", None)
