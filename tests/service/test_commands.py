"""What happens to a command when something goes wrong."""

import pytest
from eventsourcing.persistence import IntegrityError, OperationalError

from kanly.domain.table import play
from tests.kit import position, reserves
from tests.service import kit
from tests.service.kit import ok, open_table, refusal, seat_at


@pytest.fixture
def shipping(db, site):
    game = position("atreides", "guild").spice("atreides", 10).turn_of("atreides").game()
    return seat_at(site, db, game)["atreides"]


def ship(seat, key=None, count=3):
    values = {"action": "ship", "to": "carthag:11", "forces": reserves(count)}
    return seat.post("/commands", key, prompt="p1", values=values)


def test_options_lead_to_an_accepted_answer_and_show_its_price(shipping):
    """Service pitfall 10."""
    before = shipping.view
    partial = ok(shipping.post("/options", prompt="p1", values={"action": "ship", "to": "carthag:11"}))
    assert partial["next"]["type"] == "force_group"
    whole = ok(shipping.post("/options", prompt="p1", values=partial["answer"] | {"forces": reserves(3)}))
    assert (whole["next"], whole["price"], shipping.view) == (None, 3, before)

    refused = ship(shipping, count=11)
    assert refusal(refused) == (409, "illegal_answer") and shipping.view == before
    assert ok(shipping.client.get(f"/api/rules/{refused.json()['rule']}"))["text"]
    assert ok(ship(shipping)) == {"cursor": shipping.view["cursor"], "link": shipping.view["link"]}
    assert shipping.view["me"]["spice"] == 7 and shipping.events("spice_paid")[-1]["rule"]


def test_a_retry_gets_the_first_result_even_after_a_restart_and_a_rotation(db, shipping):
    """TABLE-4, Service pitfall 4, Service pitfall 5."""
    first = ok(ship(shipping, "k"))
    shipping.default()
    rotated = shipping.as_(ok(shipping.post("/token"))["token"])
    with kit.site(db) as restarted:
        seat = rotated.via(restarted)
        assert ok(ship(seat, "k")) == first
        assert refusal(ship(seat, "k", count=2)) == (409, "key_reused")
        assert refusal(ship(seat, "another")) == (409, "stale_prompt")
        assert len(seat.events("forces_shipped")) == 1


def test_keys_are_per_seat(site):
    _, *seats = open_table(site, "ecaz", "guild")
    for seat in seats:
        ok(seat.post("/commands", "k", prompt="p1", values=seat.asked[0]["default"]))
    assert all(prompt["id"] != "p1" for seat in seats for prompt in seat.asked)


def test_a_rule_that_fails_half_way_changes_nothing_and_blocks_nothing(shipping, monkeypatch):
    """Service pitfall 6."""
    before, answer = shipping.view, play.answer

    def half_way(*args):
        answer(*args)
        raise KeyError("karama")

    with monkeypatch.context() as patch:
        patch.setattr(play, "answer", half_way)
        failed = ship(shipping)
    assert refusal(failed) == (500, "fault") and "karama" not in failed.text
    assert shipping.view == before
    ok(ship(shipping))


@pytest.mark.parametrize(
    ("committed", "error", "status"),
    [(False, OperationalError, 503), (True, OperationalError, 503), (True, IntegrityError, 200)],
)
def test_an_append_whose_outcome_is_unknown_counts_once(site, shipping, monkeypatch, committed, error, status):
    """Service pitfall 5. The library sends an insert again after a dropped connection, which gives IntegrityError."""
    save = site.store.save

    def connection_drops(*args, **kwargs):
        monkeypatch.undo()
        if committed:
            save(*args, **kwargs)
        raise error

    monkeypatch.setattr(site.store, "save", connection_drops)
    assert ship(shipping, "k").status_code == status
    assert shipping.view["me"]["spice"] == (7 if committed else 10)
    ok(ship(shipping, "k"))
    assert shipping.view["me"]["spice"] == 7


def test_a_game_that_lost_its_last_step_is_refused_until_the_operator_accepts_that(db, site, shipping):
    """GRANT-12."""
    ok(ship(shipping))
    site.follow()
    last = site.store.load(shipping.game).version
    with site.store.db.write() as tx:
        tx.rows("DELETE FROM stored_events WHERE originator_version = ?", [last])
    with kit.site(db) as restarted:
        assert (
            ship(shipping.via(restarted)).json()["detail"]
            == f"Game {shipping.game} is damaged at step {last}. The judge can rescue it."
        )
        for following in restarted.service.following.values():
            following.follower.rebuild()
        assert shipping.via(restarted).view["me"]["spice"] == 10


def test_a_game_stored_under_other_rules_goes_on(db, site, monkeypatch):
    """Service pitfall 1."""
    with monkeypatch.context() as patch:
        patch.setattr("kanly.infra.stamps.rules_digest", lambda: "older rules")
        _, ecaz, _ = open_table(site, "ecaz", "guild")
    with kit.site(db) as upgraded:
        assert ecaz.via(upgraded).view == ecaz.view
        ecaz.via(upgraded).default()
    *old, new = (step.body.rules for step in site.store.steps(ecaz.game))
    assert set(old) == {"older rules"} != {new}


def test_a_bid_by_post_is_private_and_stops_at_its_limit(db, site):
    """TABLE-5, Service pitfall 9."""
    game = position("atreides", "guild").spice("atreides", 9).spice("guild", 9).at("bidding").game()
    atreides, guild = seat_at(site, db, game).values()
    while atreides.asked[0]["name"] != "bid":
        atreides.default()
    before = atreides.view, atreides.feed
    guild.do("set_bid_order", choice="bid", limit=4)
    assert (atreides.view, atreides.feed) == before
    assert guild.view["me"]["orders"]["bidding"] == {"choice": "bid", "until": "lot", "limit": 4}

    atreides.do("bid", action="bid", amount=3)
    assert (atreides.view["lot"]["high_bidder"], atreides.view["lot"]["high_bid"]) == ("guild", 4)
    atreides.do("bid", action="bid", amount=5)
    assert len(atreides.view["me"]["hand"]) == 1 and guild.view["me"]["orders"] == {}


def test_a_seat_that_is_taken_back_from_a_bot_has_its_own_orders(site):
    _, ecaz, _ = open_table(site, "ecaz", "guild", advanced=True)
    ecaz.do("set_order", window="karama", choice="ask")
    own = ecaz.view["me"]["orders"]
    ok(ecaz.post("/hand-over", bot="hard"))
    site.work()
    ok(ecaz.post("/hand-over", bot=None))
    assert ecaz.view["me"]["orders"] == own != {}
