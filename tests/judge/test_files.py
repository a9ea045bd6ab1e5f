import json
import stat

import pytest

from kanly.domain.commands import PLAYER, Say
from kanly.infra.cli.ink import when
from kanly.infra.stamps import stamp
from kanly.infra.store import Store
from kanly.infra.store.words import salted
from tests.judge.kit import kanly, mistake, played, replayed, report, stored


@pytest.fixture
def source(tmp_path):
    return str(tmp_path / "source.db")


@pytest.fixture
def export(tmp_path, source):
    file = tmp_path / "game.jsonl"
    kanly("export", stored(source, played()), "-o", file, "--db", source)
    return file


def test_an_import_is_the_same_game_and_a_second_changes_nothing(db, export, tmp_path):
    game, again = str(played()[0].originator_id), tmp_path / "again.jsonl"
    assert report("import", export, "--db", db)["added"] == len(played())
    assert report("import", export, "--db", db)["added"] == 0
    assert report("games", "--db", db) == [{"id": game, "status": "finished", "steps": len(played())}]
    assert report("audit", game, "--db", db)["verdict"] == "sound"
    kanly("export", game, "-o", again, "--db", db)
    assert again.read_bytes() == export.read_bytes()


def test_a_later_export_adds_only_the_new_steps(db, export):
    game = stored(db, played()[:30])
    assert report("import", export, "--db", db)["added"] == len(played()) - 30
    assert report("audit", game, "--db", db)["verdict"] == "sound"


def test_another_history_of_a_stored_game_is_refused(db, export):
    game = stored(db, played()[:30])
    kanly("pause", game, "--reason", "Here it goes another way.", "--db", db)
    assert "line 32" in mistake("import", export, "--db", db)
    assert report("games", "--db", db)[0]["steps"] == 31


def test_a_file_that_an_editor_saved_again_is_sound(export, tmp_path):
    def reordered(line):
        return json.dumps(json.loads(line, object_pairs_hook=lambda pairs: dict(reversed(pairs))))

    clean = export.read_bytes()
    lines = [f" {reordered(line)}\t" for line in export.read_text().splitlines()]
    export.write_bytes(("\r\n" + "\r\n\r\n".join(lines)).encode("utf-8-sig"))
    assert report("audit", export)["verdict"] == "sound"
    game = report("import", export, "--db", tmp_path / "new.db")["game"]
    kanly("export", game, "-o", export, "--db", tmp_path / "new.db")
    assert export.read_bytes() == clean


@pytest.mark.parametrize(
    "damage",
    [
        lambda lines: [*lines[:20], lines[20][:50], *lines[21:]],
        lambda lines: [*lines[:20], b"\xff\xfe", *lines[21:]],
        lambda lines: [*lines[:20], b"[" * 100_000, *lines[21:]],
        lambda lines: [*lines[:20], b"[]", *lines[21:]],
        lambda lines: [*lines[:20], *lines[21:]],
        lambda lines: lines[:21],
    ],
)
def test_a_damaged_file_gets_its_line_and_nothing_is_stored(export, damage, tmp_path):
    export.write_bytes(b"\n".join(damage(export.read_bytes().splitlines())))
    assert "line 21" in mistake("import", export, "--db", tmp_path / "new.db")
    assert not (tmp_path / "new.db").exists() or report("games", "--db", tmp_path / "new.db") == []


def test_what_is_no_export_of_ours_is_refused_clearly(export):
    header, steps = export.read_text().split("\n", 1)
    for text, message in [
        ("", "starts with its header"),
        (steps, "starts with its header"),
        (json.dumps(json.loads(header) | {"format": 99, "novelty": 1}), "Upgrade kanly"),
        (json.dumps(json.loads(header) | {"format": "1"}), "'format' is wrong"),
        (json.dumps(json.loads(header) | {"game": "x"}), "'game' is wrong"),
    ]:
        export.write_text(text)
        assert message in mistake("audit", export)


def test_a_running_game_is_exported_for_the_judge_alone(source, tmp_path):
    file = tmp_path / "running.jsonl"
    file.write_text("an older file that everyone can read")
    file.chmod(0o644)
    result = kanly("export", stored(source, played()[:30]), "-o", file, "--db", source)
    assert "judge alone" in result.stderr
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert report("audit", file, status=1)["verdict"] == "incomplete"


def test_a_damaged_store_is_a_finding_and_can_still_be_exported(db, tmp_path):
    game = stored(db, played())
    with Store(db) as store, store.db.write() as tx:
        forged = played()[19].line().replace(b'"by":"bot"', b'"by":"god"')
        tx.rows("UPDATE stored_events SET state = ? WHERE originator_version = 20", [forged])
    assert "step 20" in kanly("view", game, "--db", db, status=1).stderr
    kanly("export", game, "-o", tmp_path / "evidence", "--db", db)
    assert report("audit", game, "--db", db, status=1)["step"] == 20
    assert report("audit", tmp_path / "evidence", status=1)["step"] == 20


def test_the_list_of_games_shows_damage_that_a_read_model_met_until_it_is_mended(db):
    stored(db, played())
    line, put = played()[19].line(), "UPDATE stored_events SET state = ? WHERE originator_version = 20"
    with Store(db) as store, store.db.write() as tx:
        tx.rows(put, [line.replace(b'"by":"bot"', b'"by":"god"')])
    kanly("rebuild", "--db", db, status=1)
    assert report("games", "--db", db)[0]["status"] == "damaged"
    assert "kanly audit" in kanly("games", "--db", db).stderr
    with Store(db) as store, store.db.write() as tx:
        tx.rows(put, [line])
    mended = kanly("games", "--db", db).stdout.splitlines()[1].split(maxsplit=1)[1]
    assert mended.startswith("finished")
    assert mended.endswith(f"{when(played()[0].body.at)}  ecaz fremen harkonnen")


def test_the_list_of_games_shows_a_game_that_has_lost_its_end(db):
    stored(db, played())
    kanly("rebuild", "--db", db)
    with Store(db) as store, store.db.write() as tx:
        tx.rows("DELETE FROM stored_events WHERE originator_version > 40")
    assert report("games", "--db", db)[0]["status"] == "damaged"


def test_whispers_are_left_out_unless_asked_for_and_words_cannot_be_forged(source, tmp_path):
    game, file = replayed(played()[:30]), tmp_path / "talk.jsonl"
    aloud, whisper = salted("Peace, for now."), salted("Strike at dawn.")
    game.execute(Say("ecaz", aloud.digest), stamp(PLAYER))
    game.execute(Say("ecaz", whisper.digest, "fremen"), stamp(PLAYER))
    with Store(source) as store:
        store.save(*played()[:30], game, also=[aloud.kept_for(game.id), whisper.kept_for(game.id)])
    for options, expected in [(["--no-words"], []), ([], [aloud]), (["--whispers"], [aloud, whisper])]:
        kanly("export", game.id, "-o", file, "--db", source, *options)
        assert [each for each in (aloud, whisper) if each.words in file.read_text()] == expected
        assert report("audit", file, status=1)["steps"] == 32

    kanly("import", file, "--db", tmp_path / "new.db")
    heard = {
        seat: kanly("log", game.id, "--seat", seat, "--db", tmp_path / "new.db").stdout for seat in game.position.seats
    }
    assert [seat for seat, log in heard.items() if "at dawn" in log and "Peace" in log] == [
        s for s in heard if s != "harkonnen"
    ]

    file.write_text(file.read_text().replace("Peace", "War"))
    found = report("audit", file, status=1)
    assert (found["verdict"], found["step"]) == ("altered", 31)
