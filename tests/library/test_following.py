import pytest

import kanly


def test_finished_games_are_followed_by_cursor_and_queried(db):
    games = [kanly.new(["emperor", "guild"], turn_limit=1, seed=seed).play("random", seed=seed) for seed in range(3)]
    with kanly.open(db, create=True) as archive:
        for game in games[:2]:
            archive.add(game)
        (_, first), (cursor, second) = archive.finished()
        assert [first.id, second.id] == [game.id for game in games[:2]] and not list(archive.finished(cursor))
        archive.add(games[2])
        assert [game.id for _, game in archive.finished(cursor)] == [games[2].id]
        assert archive.query("SELECT count(*) AS n FROM seats") == [{"n": 6}]
        with pytest.raises(ValueError, match="one SELECT"):
            archive.query("DELETE FROM seats")
