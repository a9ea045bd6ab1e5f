"""Many games, very long ones, and files that are no game at all."""

import io
import json
from pathlib import Path

import pytest

from kanly.domain.commands import JUDGE, PLAYER, EndGame, Say
from kanly.infra.judging import exports, finished
from kanly.infra.judging.audits import audit_file
from kanly.infra.judging.lookup import BadInput
from kanly.infra.stamps import stamp
from kanly.infra.store import Store
from kanly.infra.store.words import salted
from tests.judge.kit import kanly, mistake, played, replayed, report, stored
from tests.service import kit
from tests.service.kit import ok, open_table, refusal

HEADER = {"kind": "kanly game", "format": 1, "game": "0" * 32, "commitment": "0" * 64, "steps": 9}


def test_games_are_exported_audited_and_imported_by_the_folder(db, tmp_path):
    source, folder = str(tmp_path / "source.db"), tmp_path / "games"
    over = [stored(source, played(seed)) for seed in ("small", "another")]
    running = stored(source, played("a third")[:30])
    assert [each["game"] for each in report("export", "--finished", "-o", folder, "--db", source)] == over
    (folder / "._hidden.jsonl").write_bytes(b"\0")
    assert "Sound: 2 of 2 games." in kanly("audit", folder).stdout
    assert [each["verdict"] for each in report("audit", over[0], running, "--db", source, status=1)] == [
        "sound",
        "incomplete",
    ]
    assert "--link" in mistake("audit", "--all", "--link", "0" * 64, "--db", source)
    assert "--all" in mistake("export", "-o", folder, "--db", source)

    (folder / "broken.jsonl").write_text("{}")
    result = kanly("import", folder, "--json", "--db", db, status=2)
    assert "broken.jsonl, line 1" in result.stderr
    assert sorted(each["game"] for each in json.loads(result.stdout)) == sorted(over)
    assert len(report("audit", "--all", "--db", db)) == 2
    written = {each["game"]: Path(each["file"]) for each in report("export", "--all", "-o", folder, "--db", source)}
    assert "judge-alone" in written[running].name and written[running].stat().st_mode & 0o077 == 0


def test_talk_can_fill_more_than_any_step_and_come_back_whole(db, tmp_path, monkeypatch):
    monkeypatch.setattr(exports, "LONGEST_STEP", 200_000)
    source, file, again = str(tmp_path / "source.db"), tmp_path / "long.jsonl", tmp_path / "again.jsonl"
    game, talk = replayed(played()[:30]), [salted("👩" * 500) for _ in range(450)]
    for words in talk:
        game.execute(Say("ecaz", words.digest), stamp(PLAYER))
    game.execute(EndGame("Enough."), stamp(JUDGE))
    with Store(source) as store:
        store.save(*played()[:30], game, also=[words.kept_for(game.id) for words in talk])
        store.words.erase(game.id, min(talk).digest)
    kanly("export", game.id, "-o", file, "--db", source)
    assert len(json.loads(file.read_bytes().partition(b"\n")[0])["words"]) == 449
    assert report("import", file, "--db", db)["verdict"] == "sound"
    kanly("export", game.id, "-o", again, "--db", db)
    assert again.read_bytes() == file.read_bytes()


class Endless(io.RawIOBase):
    def __init__(self, start, filler):
        self.rest, self.filler, self.given = start, filler * 10_000, 0

    def readable(self):
        return True

    def readinto(self, buffer):
        self.rest = self.rest or self.filler
        size = min(len(buffer), len(self.rest))
        buffer[:size], self.rest, self.given = self.rest[:size], self.rest[size:], self.given + size
        assert self.given < 2 * exports.LONGEST_STEP
        return size


@pytest.mark.parametrize("start", [b"", json.dumps(HEADER).encode() + b"\n"])
@pytest.mark.parametrize("filler", [b"{}\n", b"\n", b"[{},", b" ", b"\0", b"\xff"])
def test_junk_is_refused_by_its_beginning(start, filler):
    try:
        refused = audit_file(exports.ExportFile("junk", io.BufferedReader(Endless(start, filler)))).reason
    except BadInput as error:
        refused = str(error)
    assert "line" in refused


def test_finished_games_are_followed_by_cursor(db, monkeypatch):
    monkeypatch.setattr(finished, "STEPS_A_PAGE", 7)
    with kit.site(db) as site:
        judges = [open_table(site, "ecaz", "guild")[0].as_(kit.JUDGE) for _ in range(4)]

        def ask(after):
            return site.get("/api/finished", params={"after": after, "limit": 1}, headers=judges[0].headers)

        def follow(cursor):
            games, page = [], {"cursor": cursor, "more": True}
            while page["more"]:
                page = ok(ask(page["cursor"]))
                games += [each["game"] for each in page["games"]]
            return games, page["cursor"]

        ok(judges[3].post("/pause", reason='"type":"game_finished"'))
        for judge in (judges[2], judges[0]):
            ok(judge.post("/end", reason="Time"))
        games, cursor = follow(0)
        assert games == [str(judges[2].game), str(judges[0].game)] and follow(cursor) == ([], cursor)
        ok(judges[1].post("/end", reason="Time"))
        assert follow(cursor)[0] == [str(judges[1].game)]
        assert refusal(ask(2**70)) == (409, "cursor_ahead")
