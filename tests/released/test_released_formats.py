"""What users stored with a release opens, whole, in every later one (Service pitfall 1)."""

import json
import lzma
from copy import deepcopy
from uuid import UUID

import pytest

import kanly
from kanly.domain import steps, upcasting
from kanly.domain.catalogue import FRAMES
from kanly.domain.commands import BOT, HOST, HandOver
from kanly.domain.game import Game
from kanly.domain.invariants import violations
from kanly.domain.record import FINISHED, RUNNING
from kanly.domain.steps import Step, canonical, link_of
from kanly.domain.upcasting import FORMAT, READ_AS_WRITTEN, UPCASTERS, NewerFormat
from kanly.infra.deleting import Deleter
from kanly.infra.follower import Follower
from kanly.infra.judging.audits import audit_file, import_file
from kanly.infra.judging.exports import read_export
from kanly.infra.parallel import Workers
from kanly.infra.rebuilding import rebuild_all
from kanly.infra.seating import BotSeats
from kanly.infra.service.read_models import read_models
from kanly.infra.simulation import Recipe, play
from kanly.infra.stamps import stamp
from kanly.infra.store import Store
from tests.released.corpus import FOLDERS, HERE, incompatibilities, outcome, resting_places, schema, stopped_games

each_format = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
PARTS = 4


def unpacked(path, tmp_path):
    (tmp_path / path.stem).write_bytes(lzma.decompress(path.read_bytes()))
    return tmp_path / path.stem


def expected(folder):
    return json.loads((folder / "outcomes.json").read_text())


def play_to_the_end(game):
    for number, chair in game.record.chairs.items():
        if chair.bot != "random":
            game.execute(HandOver(number, "random"), stamp(HOST))
    bots = BotSeats(game, lambda after: [], "on")
    while command := bots.next_command():
        game.execute(command, stamp(BOT))
    assert game.record.status == FINISHED
    assert violations(game.position) == []


@pytest.mark.parametrize("format", READ_AS_WRITTEN)
def test_the_schema_changes_only_with_a_new_format_and_an_upcaster(format):
    released = json.loads((HERE / f"format_{format}" / "schema.json").read_text())
    assert list(incompatibilities(released, schema())) == [], "raise FORMAT and add an upcaster: docs/format.md"
    assert [*sorted(UPCASTERS), *READ_AS_WRITTEN] == list(range(1, FORMAT + 1))


def test_that_check_notices_each_kind_of_change():
    released, today = schema(), deepcopy(schema())
    del today["types"]["SpicePaid"]["properties"]["amount"]
    today["types"]["Flipped"]["required"].append("why")
    today["types"]["Auction"]["properties"]["buyer"]["default"] = "ecaz"
    today["stages"]["arrival"].reverse()
    today["moments"]["ENTRY"].remove("terror")
    assert len(list(incompatibilities(released, today))) == 5


@each_format
def test_a_released_database_opens_and_its_games_go_on(folder, tmp_path):
    """Service pitfall 1."""
    with Store(str(unpacked(folder / "games.db.xz", tmp_path))) as store:
        games = {str(id): store.load(id) for id in store.ids()}
        assert {id: outcome(game) for id, game in games.items()} == expected(folder)
        for game in games.values():
            if game.record.status == RUNNING:
                play_to_the_end(game)
                store.save(game)
                assert store.load(game.id).state == game.state


@each_format
def test_the_read_models_of_a_released_database_are_remade_even_if_that_is_cut_short(folder, tmp_path):
    db = str(unpacked(folder / "games.db.xz", tmp_path))
    lobby = next(UUID(id) for id, then in expected(folder).items() if then["status"] == "lobby")
    with Store(db) as store:
        Deleter(store).delete(lobby)
        with pytest.raises(ZeroDivisionError):
            rebuild_all(store, db, Workers(1), lambda steps: 1 / 0)
        rebuild_all(store, db, Workers(1))
        assert [each for model in read_models() for each in Follower(store, model).check()] == []
        assert store.db.value("SELECT MAX(format) FROM kanly_format") == FORMAT
    with kanly.open(db) as archive:
        wins = archive.query("SELECT game_id FROM events WHERE type = 'game_finished'")
    assert {row["game_id"] for row in wins} == {id for id, then in expected(folder).items() if then["winners"]}


@each_format
def test_released_exports_import_and_are_intact(folder, tmp_path, db):
    files = [read_export(unpacked(path, tmp_path)) for path in sorted(folder.glob("export-*.jsonl.xz"))]
    assert files
    with Store(db) as store:
        for file in files:
            assert audit_file(file).verdict in ("sound", "decided_differently")
            game = import_file(store, file).game
            assert outcome(store.load(game)) == expected(folder)[str(game)]


@each_format
@pytest.mark.parametrize("part", range(PARTS))
def test_games_stopped_in_every_frame_fold_as_they_did_and_can_be_finished(folder, part):
    for game, then in list(stopped_games(folder))[part::PARTS]:
        assert outcome(game) == then
        play_to_the_end(game)


def test_the_latest_format_has_a_game_stopped_at_every_decision():
    places = {place[:2] for game, _ in stopped_games(FOLDERS[-1]) for place in resting_places(game)}
    released = json.loads((FOLDERS[-1] / "schema.json").read_text())["stages"]
    # Every Power inherits an offer, which one that asks nothing passes through.
    decisions = {
        (name, stage)
        for name, stages in released.items()
        for stage in stages
        if FRAMES[name].stages[stage].decides and (stage != "offer" or asks_first(FRAMES[name]))
    }
    assert sorted(decisions - places) == []


def asks_first(kind):
    return not hasattr(kind, "question") or "question" in vars(kind) or "offer" in vars(kind)


def test_a_game_of_an_earlier_format_is_upcast_and_goes_on(monkeypatch, db):
    """The next format, in rehearsal: here the old one called a payment's `amount` its `sum`."""
    live = play(Recipe(("ecaz", "guild", "fremen"), bots=("random",)), "upcast")
    half, secret, link, old = live.pending_steps[:150], bytes.fromhex(live.record.secret), "", Game.blank(live.id)
    for step in half:
        body = json.loads(step.written)
        for event in body["events"]:
            if event["type"] == "spice_paid":
                event["sum"] = event.pop("amount")
        link = link_of(secret, link, canonical(body))
        old.pending_steps.append(Step(live.id, step.originator_version, link, canonical(body), step.body))

    def sum_becomes_amount(step):
        for event in step["events"]:
            if event["type"] == "spice_paid":
                event["amount"] = event.pop("sum")
        return step

    with Store(db) as store:
        store.save(old)
        written = store.lines(live.id)
        for module in ("kanly.domain.upcasting", "kanly.domain.game"):
            monkeypatch.setattr(f"{module}.FORMAT", FORMAT + 1)
        monkeypatch.setattr(steps, "READ_AS_WRITTEN", (FORMAT + 1,))
        monkeypatch.setitem(upcasting.UPCASTERS, FORMAT, sum_becomes_amount)
        game = store.load(live.id)
        assert game.position == Game.replay(None, half).position
        play_to_the_end(game)
        store.save(game)
        assert store.load(live.id).state == game.state
        assert store.lines(live.id)[:150] == written


def test_a_step_from_a_newer_format_is_refused_clearly():
    with pytest.raises(NewerFormat, match=f"format {FORMAT + 1}.*Upgrade kanly"):
        steps.Step.read(UUID(int=1), 1, "0" * 64, canonical({"format": FORMAT + 1, "shape": "unknown"}))
