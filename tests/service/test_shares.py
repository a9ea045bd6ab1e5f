"""A finished game's replay, opened to a friend by one of its players."""

import pytest

from kanly.domain.commands import EndGame
from kanly.infra.service import shares
from tests.service.kit import ok, open_table, refusal

WHISPER, SPEECH = "Strike at dawn", "Good game"


def finish(site, who):
    site.portal.call(site.service.rule, who.game, EndGame("Time"))


def friend_of(player):
    return player.as_(ok(player.post("/shares"))["share"])


def test_a_friend_reviews_the_game_without_the_sharers_whispers_and_can_do_nothing_else(site):
    _, ecaz, _ = open_table(site, "ecaz", "guild")
    ok(ecaz.post("/talk", text=WHISPER, to="guild"))
    ok(ecaz.post("/talk", text=SPEECH))
    assert refusal(ecaz.post("/shares")) == (409, "still_running")
    finish(site, ecaz)
    friend = friend_of(ecaz)
    steps = ok(friend.get("/replay"))["steps"]

    def all_that_is_read_by(who):
        replies = [who.get("/export"), who.get("/audit"), who.get("/log"), who.get("/log", eyes="ecaz")]
        replies += [who.get(f"/replay/{step}", eyes="ecaz") for step in range(steps - 2, steps + 1)]
        replies += [who.get(f"/explain/{step}") for step in range(steps - 2, steps + 1)]
        assert all(reply.is_success for reply in replies)
        return "".join(reply.text for reply in replies) + who.get("/feed").text

    assert WHISPER in all_that_is_read_by(ecaz)
    assert SPEECH in all_that_is_read_by(friend)
    assert WHISPER not in all_that_is_read_by(friend) + friend.get("/export", whispers=True).text
    for reply in (friend.post("/shares"), friend.post("/token"), friend.get("/marks"), friend.get("/prompts")):
        assert refusal(reply) == (403, "wrong_token")
    other, _ = open_table(site, "ecaz", start=False)
    assert refusal(other.as_(friend.token).get("/replay")) == (403, "wrong_token")


@pytest.mark.parametrize("stopping", [0, 1])
def test_a_player_ends_their_own_links_and_nobody_elses(site, stopping):
    players = open_table(site, "ecaz", "guild")
    finish(site, players[0])
    friends = [friend_of(player) for player in players]
    assert site.delete(players[stopping].path + "/shares", headers=players[stopping].headers).status_code == 204
    assert refusal(friends.pop(stopping).get("/replay")) == (401, "unknown_token")
    assert all(each.get("/replay").is_success for each in [*friends, *players, friend_of(players[stopping])])


def test_a_player_can_make_only_so_many_links(one_site, monkeypatch):
    monkeypatch.setattr(shares, "MOST_SHARES", 1)
    _, ecaz, guild = open_table(one_site, "ecaz", "guild")
    finish(one_site, ecaz)
    ok(ecaz.post("/shares"))
    assert refusal(ecaz.post("/shares")) == (409, "too_many_shares")
    ok(guild.post("/shares"))
