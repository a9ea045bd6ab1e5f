"""Every event, frame and rule id is accounted for."""

import ast
import re
from pathlib import Path

from kanly import domain
from kanly.domain.catalogue import EVENTS, FRAMES
from kanly.domain.engine.events import Event, Fact
from kanly.domain.engine.frames import Frame
from kanly.infra import manual
from kanly.projections.narration import LINES
from tests.citations import RULE_ID, rules_to_test

TESTS = Path(__file__).parent.parent


def leaves(base):
    return [
        leaf
        for child in base.__subclasses__()
        if child.__module__.startswith("kanly.")
        for leaf in leaves(child) or [child]
    ]


def test_every_event_declares_who_sees_it():
    assert [kind for kind in leaves(Event) if EVENTS.get(kind.type_name()) is not kind] == []
    for kind in EVENTS.values():
        assert {*kind.seen.hidden, *kind.seen.privy} <= set(kind.__struct_fields__), kind


def test_every_frame_declares_its_public_fields():
    assert [kind for kind in leaves(Frame) if FRAMES.get(kind.kind_name()) is not kind] == []
    for kind in FRAMES.values():
        assert {*re.findall(r"{(\w+)}", kind.shown), *kind.also_shown} <= set(kind.__struct_fields__), kind


def test_every_fact_has_a_sentence():
    """Service pitfall 10."""
    assert set(LINES) == {name for name, kind in EVENTS.items() if issubclass(kind, Fact)}


def test_every_rule_id_in_the_engine_has_a_statement():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(domain.__file__).parent.rglob("*.py"))
    assert set(RULE_ID.findall(source)) - {"SHA-256", "UTF-8"} - set(manual.rules()) == set()


def docstrings_of_tests():
    trees = [ast.parse(path.read_text(encoding="utf-8")) for path in TESTS.rglob("test_*.py")]
    tests = [
        node
        for tree in trees
        for node in ast.walk(tree)
        if getattr(node, "name", None) and node.name.startswith("test_")
    ]
    return " ".join(ast.get_docstring(test) or "" for test in tests if isinstance(test, ast.FunctionDef))


def test_every_rule_is_cited_by_a_test():
    """The quick half; that such a test also ran and passed is for tests/citations.py to say."""
    assert sorted(rules_to_test() - set(RULE_ID.findall(docstrings_of_tests()))) == []


def test_every_pitfall_is_cited_by_a_test():
    cited = " ".join(docstrings_of_tests().split())
    assert {int(n) for n in re.findall(r"\bPitfall (\d+)", cited)} == set(range(1, 17))
    assert {int(n) for n in re.findall(r"Service pitfall (\d+)", cited)} == set(range(1, 13))
