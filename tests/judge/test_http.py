import pytest
from fastapi.testclient import TestClient

from kanly.domain.commands import Rewind
from kanly.infra.http import judge
from kanly.infra.http.app import create_app
from kanly.infra.judging.rulings import check_previewed, rule
from kanly.infra.service.service import Service
from kanly.infra.settings import Settings
from kanly.infra.store import Store
from tests.judge.kit import report

JUDGE = "the judge's own credential"
READING = ("replay", "replay/5", "log", "explain/5", "trace?spice=ecaz", "audit", "export")
RULING = {"pause": {}, "resume": {}, "end": {}, "rewind": {"step": 5, "steps": 6}}


class Table:
    """Three people at a started game."""

    def __init__(self, client, **options):
        self.client = client
        first = {"name": "Armand", "faction": "ecaz"}
        opened = client.post("/api/games", json={"player": first, "invitations": 2} | options).json()
        self.id, self.tokens = opened["game"], {"judge": JUDGE, "host": opened["host_token"], "ecaz": opened["token"]}
        for faction, invitation in zip(("fremen", "guild"), opened["invitations"], strict=True):
            self.tokens[faction] = invitation
            self.tokens[faction] = self.post(faction, "join", name=faction, faction=faction).json()["token"]
        assert self.post("host", "start").status_code == 200

    def get(self, who, path):
        return self.client.get(f"/api/games/{self.id}/{path}", headers=self._headers(who))

    def post(self, who, path, **body):
        return self.client.post(f"/api/games/{self.id}/{path}", headers=self._headers(who), json=body)

    def play(self, rounds):
        for seat in ("ecaz", "fremen", "guild") * rounds:
            for prompt in [each for each in self.get(seat, "prompts").json() if each["blocking"]][:1]:
                assert self.post(seat, "commands", prompt=prompt["id"], values=prompt["default"]).status_code == 200

    def _headers(self, who):
        return {"Authorization": f"Bearer {self.tokens[who]}"} if who else {}


@pytest.fixture
def client(db):
    with Store(db) as store, TestClient(create_app(Service(store, Settings(judge_token=JUDGE)))) as client:
        yield client


def test_a_running_games_history_is_the_judges_alone(client):
    table = Table(client, watchers="anyone")
    for path in READING:
        assert [table.get(who, path).status_code for who in ("judge", "ecaz", "host", None)] == [200, 403, 403, 403]
    assert table.get("ecaz", "rewind?step=5").status_code == 403
    for path, body in RULING.items():
        assert [table.post(who, path, reason="Because.", **body).status_code for who in ("host", None)] == [403, 401]
    assert "judge-alone" in table.get("judge", "export").headers["content-disposition"]
    assert table.post("judge", "fork", step=5).json()["code"] == "not_finished"


def test_a_finished_game_opens_to_its_table_but_whispers_stay_with_their_two_seats(client, tmp_path):
    table = Table(client)
    table.post("ecaz", "talk", text="Strike at dawn.", to="fremen")
    assert table.post("judge", "end", reason="Time.", winners=["guild"]).status_code == 200
    assert {table.get("guild", path).status_code for path in READING} == {200}
    assert table.get(None, "export").status_code in (401, 403)
    for path in ("export", "export?whispers=true", "log"):
        told = [who for who in ("ecaz", "fremen", "guild", "host") if "at dawn" in table.get(who, path).text]
        assert told == ["ecaz", "fremen"]
    assert ["at dawn" in table.get("judge", path).text for path in ("export", "export?whispers=true")] == [False, True]

    (tmp_path / "download").write_bytes(table.get("guild", "export").content)
    link = table.get("guild", "view").json()["view"]["link"]
    assert report("audit", tmp_path / "download", "--link", link)["verdict"] == "sound"
    assert table.get("guild", f"audit?link={link}").json()["verdict"] == "sound"
    assert table.get("guild", f"audit?link={'0' * 64}").json()["verdict"] == "altered"


def test_the_operator_erases_a_name_and_a_line_of_talk_and_the_audit_still_passes(client, db):
    table = Table(client)
    table.post("ecaz", "talk", text="Strike at dawn.")
    table.post("guild", "talk", text="Never.")
    table.post("judge", "end", reason="Time.")
    assert [report("erase", table.id, step, "--yes", "--db", db)["erased"] for step in (2, 6, 6)] == [True, True, False]
    for path in ("export", "log", "feed", "view"):
        assert not any(words in table.get("guild", path).text for words in ("Armand", "at dawn"))
    assert "Never." in table.get("guild", "feed").text
    assert table.get("guild", "audit").json()["verdict"] == "sound"


def test_the_replay_shows_any_step_through_any_eyes(client):
    table = Table(client)
    then = table.get("fremen", "view").json()["view"]
    table.play(4)
    outline = table.get("judge", "replay").json()
    assert (outline["first"], outline["marks"][0]["step"]) == (5, 5)
    assert [mark["phase"] for mark in outline["marks"][:2]] == ["setup", "storm"]
    assert table.get("judge", "replay/5?eyes=fremen").json()["view"] == then
    assert table.get("judge", "replay/5?eyes=spectator").json()["view"]["me"] is None
    moment = table.get("judge", "replay/5").json()
    assert sorted(moment["view"]["everyone"]) == sorted(outline["seats"])
    assert {"match", "pile_shuffled"} <= {line["type"] for line in moment["lines"]}
    for path in ("replay/0", "replay/5?eyes=choam", "explain/9999", "trace", "log?card=kindle", "audit?link=x"):
        assert table.get("judge", path).json()["code"] == "malformed"


@pytest.mark.parametrize("path", ["log?seat=ecaz", "replay/5?seat=ecaz", f"audit?links={'0' * 64}"])
def test_a_misspelt_parameter_is_refused_and_not_ignored(client, path):
    refused = Table(client).get("judge", path)
    assert refused.status_code == 422 and "is no parameter" in refused.json()["detail"]


def test_the_judge_pauses_rewinds_ends_and_forks(client):
    table = Table(client)
    table.play(6)
    assert table.post("judge", "rewind", reason="Unseen.", step=5, steps=5).json()["code"] == "preview_stale"
    paused = table.post("judge", "pause", reason="A complaint.").json()["step"]
    preview = table.get("judge", "rewind?step=5").json()
    assert preview["steps"] == paused
    assert "spice_card_turned" in {each["type"] for each in preview["revealed"]}
    assert table.post("judge", "rewind", reason="Upheld.", step=5, steps=paused).json() == {"step": paused + 1}
    assert table.post("judge", "rewind", reason="Upheld.", step=5, steps=paused).status_code == 409
    table.post("judge", "resume", reason="Play on.")
    assert table.get("ecaz", "view").json()["view"]["turn"] == 0
    table.play(2)
    table.post("judge", "end", reason="Time.")

    fork = table.post("judge", "fork", step=paused - 1).json()
    table.id, table.tokens = fork["game"], fork["tokens"]
    table.play(1)
    view = table.get("ecaz", "view").json()["view"]
    assert (view["marks"], view["seat"]) == (["fork"], "ecaz")
    assert view["cursor"] > 5


def test_a_preview_that_goes_stale_just_after_it_was_checked_is_refused(client, monkeypatch):
    table, store = Table(client), client.app.state.service.store
    table.play(2)
    steps = table.get("judge", "rewind?step=5").json()["steps"]

    def overtaken(case, previewed):
        check_previewed(case, previewed)
        monkeypatch.undo()
        rule(store, case.id, Rewind(6, "Another judge was quicker."), steps)

    monkeypatch.setattr(judge, "check_previewed", overtaken)
    assert table.post("judge", "rewind", reason="Upheld.", step=5, steps=steps).json()["code"] == "preview_stale"
    assert table.get("judge", "replay").json()["steps"] == steps + 1


def test_a_fork_is_unlisted_and_waits_for_its_players(client):
    table = Table(client, listed=True, decision_seconds=600)
    assert table.post("judge", "end", reason="Time.").status_code == 200
    fork = table.post("judge", "fork", step=5).json()
    token = {"Authorization": f"Bearer {fork['tokens']['ecaz']}"}
    assert client.get(f"/api/games/{fork['game']}", headers=token).json()["deadline"] is None
    store = client.app.state.service.store
    assert not store.load(store.resolve(fork["game"])).record.options.listed
