import json
import os
import subprocess
import sys
from random import Random

import pytest

from kanly.domain.engine.table import Table
from kanly.domain.rules.phases import charity
from kanly.domain.steps import Step
from kanly.infra.stamps import rules_digest
from kanly.projections.audit import audit
from tests.judge.kit import TABLES, claims, first_with, kanly, played, rechained, replayed, report, stored


def verdict(steps, rules=None, **options):
    found = audit(steps[0].originator_id, claims(steps), rules or rules_digest(), **options)
    return found.verdict, found.step


@pytest.fixture
def export(tmp_path):
    db, file = str(tmp_path / "kanly.db"), tmp_path / "game.jsonl"
    kanly("export", stored(db, played()), "-o", file, "--db", db)
    return file


@pytest.mark.parametrize("factions", TABLES)
def test_an_honest_game_is_sound_when_read_back_from_its_bytes(factions):
    steps = played("honest", factions)
    found = audit(steps[0].originator_id, claims(steps), rules_digest(), [steps[40].link])
    assert (found.verdict, found.step, found.steps) == ("sound", None, len(steps))
    assert found.draws == sum(replayed(steps).position.draws.values())
    assert found.links == {steps[40].link: 41}


def test_an_export_is_sound_in_a_fresh_process_under_another_hash_seed(export):
    command = [sys.executable, "-c", "from kanly.infra.cli import main; main()", "audit", str(export), "--json"]
    for seed in ("1", "4242"):
        done = subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": seed}, capture_output=True, check=True)
        assert json.loads(done.stdout)["verdict"] == "sound"


def leaves(value):
    for key, each in value.items() if isinstance(value, dict) else enumerate(value):
        yield from leaves(each) if isinstance(each, dict | list) else [(value, key)]


def change_a_value(lines, step, rng):
    line = json.loads(lines[step])
    holder, key = rng.choice(list(leaves(line)))
    old = holder[key]
    holder[key] = not old if isinstance(old, bool) else old + 1 if isinstance(old, int | float) else f"{old}0"
    lines[step] = json.dumps(line)


def drop(lines, step, rng):
    del lines[step]


def swap(lines, step, rng):
    other = rng.randrange(step + 1, len(lines))
    lines[step], lines[other] = lines[other], lines[step]


def insert(lines, step, rng):
    lines.insert(step, rng.choice(lines[1:step] + lines[step + 1 :]))


@pytest.mark.parametrize("alter", [change_a_value, drop, swap, insert])
def test_any_alteration_is_named_at_its_step(export, alter):
    rng, honest = Random(alter.__name__), export.read_text().splitlines()
    for step in [1, 2, len(honest) - 2, *rng.sample(range(1, len(honest) - 1), 17)]:
        lines = honest[:]
        alter(lines, step, rng)
        export.write_text("\n".join(lines))
        found = report("audit", export, status=1)
        assert (found["verdict"], found["step"], found["line"]) == ("altered", step, step + 1)


def test_a_file_that_stops_early_is_incomplete_even_in_the_middle_of_a_line(export):
    lines = export.read_text().splitlines()
    for text in ("\n".join(lines[:31]), "\n".join(lines[:32])[:-25]):
        export.write_text(text)
        found = report("audit", export, status=1)
        assert (found["verdict"], found["step"], found["steps"]) == ("incomplete", 31, 30)


def test_nothing_may_follow_the_end(export):
    lines = export.read_text().splitlines()
    export.write_text("\n".join([*lines, lines[-1]]))
    assert report("audit", export, status=1)["step"] == len(lines)


@pytest.mark.parametrize(
    "field", [{"commitment": "0" * 64}, {"game": "00000000-0000-4000-8000-000000000000"}, {"steps": 5}]
)
def test_the_header_must_agree_with_the_steps(export, field):
    header, *lines = export.read_text().splitlines()
    export.write_text("\n".join([json.dumps(json.loads(header) | field), *lines]))
    assert report("audit", export, status=1)["verdict"] == "altered"


@pytest.mark.parametrize("rules", [None, "other rules"])
def test_a_rigged_draw_is_altered_whatever_rules_it_claims(rules):
    def rig(body):
        for event in body["events"]:
            if event["type"] == "pile_shuffled" and event["purpose"] == "deck":
                event["order"].reverse()

    assert verdict(rechained(played(), rig), rules) == ("altered", first_with(played(), "pile_shuffled"))


def test_another_secret_does_not_match_the_commitment():
    def forge(body):
        if body["number"] == 1:
            body["events"][0]["commitment"] = "ab" * 32

    assert verdict(rechained(played(), forge), "other rules") == ("altered", 1)


def test_a_forged_payment_is_not_what_the_rules_give():
    def forge(body):
        for event in body["events"]:
            if event["type"] == "spice_paid" and event["reason"] == "setup":
                event["amount"] += 1

    assert verdict(rechained(played(), forge)) == ("altered", first_with(played(), "spice_paid"))


def test_a_rewrite_that_the_rules_accept_is_exposed_only_by_a_later_kept_link():
    honest = played()

    def forge(body):
        body["at"] += body["number"] == 30

    forged = rechained(honest, forge)
    assert verdict(forged) == verdict(forged, kept_links=[honest[28].link]) == ("sound", None)
    for later in (29, 30, len(honest) - 1):
        assert verdict(forged, kept_links=[honest[later].link]) == ("altered", None)
    # A file can always be cut short of the link; the store cannot be.
    assert verdict(forged[:40], kept_links=[honest[35].link]) == ("incomplete", 41)
    assert verdict(forged[:40], kept_links=[honest[35].link], whole=True) == ("altered", None)


def test_after_a_rule_changes_an_old_game_replays_the_same_and_was_decided_differently(monkeypatch):
    steps = played("honest", TABLES[1])
    end, honest_pay = replayed(steps).state, charity.pay
    paid = [s.body.number for s in steps if any(getattr(e, "reason", "") == "charity" for e in s.body.events)]
    monkeypatch.setattr(charity, "pay", lambda t, rule, a, b, amount, *why: honest_pay(t, rule, a, b, amount + 1, *why))

    reread = [Step.from_line(step.originator_id, step.body.number, step.line()) for step in steps]
    assert replayed(reread).state == end
    found = audit(steps[0].originator_id, claims(steps), "the new rules")
    assert (found.verdict, found.step, found.steps) == ("decided_differently", paid[0], len(steps))
    # Each step is decided from the recorded state, so one difference does not spill into the next step.
    assert {difference.step for difference in found.differences} <= set(paid)
    assert found.differences[0].today["amount"] == found.differences[0].recorded["amount"] + 1


def test_other_rule_ids_and_frame_events_are_no_difference(monkeypatch):
    steps, honest_note = played(), Table.note

    def renumber(body):
        for event in body["events"]:
            if "rule" in event:
                event["rule"] = "OLD-1"

    def note_twice(table, frame, **fields):
        honest_note(table, frame, **fields)
        honest_note(table, frame, **fields)

    assert verdict(rechained(steps, renumber)) == ("altered", 1)
    monkeypatch.setattr(Table, "note", note_twice)
    assert verdict(rechained(steps, renumber), "the new rules") == ("sound", None)
