"""How far a seat has read."""

from tests.service.kit import ok, open_table, refusal

UNREAD = {"answered": 0, "talk": 0, "whispers": 0, "deals": 0, "battles": 0, "rulings": 0, "timeouts": 0}


def test_marks_only_rise_belong_to_one_seat_and_outlive_its_token(site):
    _, ecaz, guild = open_table(site, "ecaz", "guild")
    steps = site.store.head()
    assert ok(ecaz.post("/marks", talk=3, answered=1)) == UNREAD | {"talk": 3, "answered": 1}
    assert ok(ecaz.post("/marks", talk=2, answered=2)) == UNREAD | {"talk": 3, "answered": 2}
    assert ok(guild.get("/marks")) == UNREAD
    assert site.store.head() == steps
    again = ecaz.as_(ok(ecaz.post("/token"))["token"])
    assert ok(again.get("/marks")) == UNREAD | {"talk": 3, "answered": 2}


def test_a_mark_is_a_cursor_of_the_seats_own_feed(one_site):
    _, ecaz, _ = open_table(one_site, "ecaz", "guild")
    end = ecaz.view["cursor"]
    assert refusal(ecaz.post("/marks", talk=end + 1, deals=1)) == (409, "cursor_ahead")
    for body in ({"talk": -1}, {"talk": "3"}, {"other": 1}):
        assert refusal(ecaz.post("/marks", **body)) == (422, "malformed")
    assert ok(ecaz.post("/marks", talk=end)) == UNREAD | {"talk": end}
