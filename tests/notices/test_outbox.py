"""Who is told what, and when; and that it arrives once."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

from kanly.domain.commands import EndGame, Pause, Reseat
from tests.kit import position, reserves
from tests.notices.kit import ALWAYS_UP, add, bearer, deliver, listed, listen
from tests.service import kit
from tests.service.kit import JUDGE, ok, open_table, refusal, seat_at
from tests.service.people import Person

HOUR = 3600


def after(site, clock, seconds):
    deliver(site)
    clock.tick(seconds)
    deliver(site)


def lines(messages):
    """Of one notice, without its link."""
    (message,) = messages
    return message.splitlines()[:-1]


def test_a_move_is_announced_once_then_warned_of_and_its_time_out_told(site, inbox, clock):
    _, ecaz, guild = open_table(site, "ecaz", "guild", decision_seconds=24 * HOUR)
    listen(site, inbox, ecaz.token, "ecaz")
    guild.default()
    after(site, clock, 15)
    assert inbox.take("ecaz") == [f"Your move (setup). You have 23 hours.\nhttp://testserver/#/game/{ecaz.game}"]
    after(site, clock, 17 * HOUR)
    assert inbox.take("ecaz") == []
    after(site, clock, HOUR)
    assert lines(inbox.take("ecaz")) == ["Time is nearly up. Your move (setup). You have 5 hours."]
    clock.tick(6 * HOUR)
    site.work()
    after(site, clock, 15)
    assert "Your time ran out, and the table answered for you." in lines(inbox.take("ecaz"))


def test_a_warning_does_not_come_in_the_tables_quiet_hours(one_site, inbox, clock):
    """Fifteen waking hours from nine in the morning end at nine the next day."""
    night = {"from": "22:00", "to": "07:00"}
    _, ecaz, _ = open_table(one_site, "ecaz", "guild", decision_seconds=15 * HOUR, quiet_hours=night)
    listen(one_site, inbox, ecaz.token, "ecaz")
    after(one_site, clock, 9 * HOUR - 1)
    assert "nearly up" not in inbox.take("ecaz")[0]
    after(one_site, clock, 1)
    assert lines(inbox.take("ecaz")) == ["Time is nearly up. Your move (setup). You have 15 hours."]


def test_a_player_whose_seat_a_substitute_has_hears_nothing_of_it(one_site, inbox, clock):
    paul = Person(one_site, "Paul")
    _, ecaz, guild = paul.hosts({"ecaz": paul, "guild": None})
    listen(one_site, inbox, paul.token, "paul")
    listen(one_site, inbox, ecaz.token, "ecaz")
    invitation = ok(ecaz.post("/substitutes", faction="ecaz"))["invitation"]
    ok(ecaz.as_(invitation).post("/substitute", name="Leto"))
    ok(guild.post("/talk", text="Hello", to="ecaz"))
    after(one_site, clock, HOUR)
    assert inbox.posts == []


def test_a_burst_is_one_notice_with_no_words_and_a_move_made_meanwhile_is_not_asked_for(
    one_site, inbox, clock, tmp_path
):
    table = position("ecaz", "guild", "fremen").spice("guild", 5).turn_of("ecaz").play()
    ecaz, guild, fremen = seat_at(one_site, str(tmp_path / "kanly.db"), table.game).values()
    for seat, topic in ((ecaz, "ecaz"), (fremen, "fremen")):
        listen(one_site, inbox, seat.token, topic)
    for _ in range(3):
        ok(guild.post("/talk", text="Strike at dawn", to="ecaz"))
        after(one_site, clock, 2)
    guild.do("propose_deal", to="ecaz", terms="My Lasgun")
    ecaz.do("shipment", action="pass")
    after(one_site, clock, HOUR)
    assert lines(inbox.take("ecaz")) == ["Spacing Guild have whispered to you.", "Spacing Guild propose a deal."]
    assert not any("Guild" in each for each in inbox.take("fremen"))


def test_a_ruling_and_the_result_are_told_and_a_reseat_ends_the_old_holders_notices(one_site, inbox, clock):
    _, ecaz, guild = open_table(one_site, "ecaz", "guild")
    listen(one_site, inbox, ecaz.token, "ecaz")
    listen(one_site, inbox, guild.token, "guild")
    rule = one_site.service.rule
    one_site.portal.call(rule, ecaz.game, Pause("A dispute"))
    after(one_site, clock, 60)
    assert lines(inbox.take("ecaz")) == lines(inbox.take("guild")) == ["The judge has made a ruling."]
    one_site.portal.call(one_site.service.reseat, ecaz.game, Reseat("guild", "Lost link"))
    one_site.portal.call(rule, ecaz.game, EndGame(winners=("ecaz",), reason="Time"))
    after(one_site, clock, 60)
    assert "Ecaz" in " ".join(lines(inbox.take("ecaz"))) and inbox.take("guild") == []
    assert one_site.store.db.value("SELECT COUNT(*) FROM kanly_receivers") == 1


def test_only_the_seat_hears_that_it_is_asked_in_a_window_and_its_hand_changes_nothing(
    one_site, inbox, clock, tmp_path
):
    heard = []
    for n, cards in enumerate([(), ("karama",)]):
        staged = position("emperor", "guild", "fremen", advanced=True).with_company().hand("guild", *cards)
        game = staged.spice("emperor", 9).turn_of("emperor").game()
        seats = seat_at(one_site, str(tmp_path / "kanly.db"), game)
        for faction, seat in seats.items():
            listen(one_site, inbox, seat.token, f"{faction}{n}")
        seats["emperor"].do("shipment", action="ship", to="carthag:11", forces=reserves(1))
        after(one_site, clock, 20)
        heard.append({faction: [each.splitlines()[0] for each in inbox.take(f"{faction}{n}")] for faction in seats})
    assert heard[0] == heard[1]
    assert [faction for faction, notices in heard[0].items() if notices] == ["guild"]
    assert heard[0]["guild"][0].startswith("You may respond")


def test_a_channel_gets_the_public_log_at_a_time_that_no_hidden_step_moves(one_site, inbox, clock):
    host, ecaz, guild = open_table(one_site, "ecaz", "guild")
    listen(one_site, inbox, host.token, "table")
    assert listed(one_site, ecaz.token)["channel"]
    ok(ecaz.post("/talk", text="Strike at dawn", to="guild"))
    after(one_site, clock, 50)
    while ecaz.view["turn"] == 0:
        next(seat for seat in (ecaz, guild) if seat.asked).default()
    after(one_site, clock, 59)
    assert inbox.take("table") == []
    after(one_site, clock, 1)
    (post,) = inbox.take("table")
    assert "Imperial Basin" in post and "Waiting for" in post
    secrets = [*ecaz.view["me"]["traitors"], *ecaz.view["me"]["hand"], "strike_at_dawn", "whisper"]
    assert not [secret for secret in secrets if secret.replace("_", " ") in post.lower()]


def test_a_notice_arrives_after_a_server_died_sending_it(db, inbox, clock):
    with kit.site(db, ALWAYS_UP) as first:
        _, ecaz, guild = open_table(first, "ecaz", "guild")
        listen(first, inbox, ecaz.token, "ecaz")
        clock.tick(20)
        # It takes the notice from the outbox, and does no more.
        assert len(first.service.post._collect([])[1]) == 1
        ok(guild.post("/talk", text="Hello", to="ecaz"))
    with kit.site(db, ALWAYS_UP) as second:
        after(second, clock, 30)
        assert inbox.take("ecaz") == []
        after(second, clock, 31)
        assert lines(inbox.take("ecaz")) == ["Your move (setup).", "Spacing Guild have whispered to you."]


def test_two_servers_do_not_both_send(db, inbox, clock):
    with kit.site(db, ALWAYS_UP) as a, kit.site(db, ALWAYS_UP) as b, ThreadPoolExecutor() as both:
        _, ecaz, guild = open_table(a, "ecaz", "guild")
        for n in range(8):
            listen(a, inbox, ecaz.token, f"topic{n}")
        for _ in range(4):
            ok(guild.post("/talk", text="Hello", to="ecaz"))
            clock.tick(60)
            list(both.map(deliver, (a, b)))
            assert [len(inbox.take(f"topic{n}")) for n in range(8)] == [1] * 8


def test_a_slow_receiver_holds_up_nothing_and_is_not_sent_to_twice(one_site, inbox, clock):
    _, ecaz, guild = open_table(one_site, "ecaz", "guild")
    listen(one_site, inbox, ecaz.token, "slow")
    listen(one_site, inbox, guild.token, "quick")
    reached, let_go, heard = threading.Event(), threading.Event(), []

    def answer(posted):
        if posted.json["topic"] == "slow":
            reached.set()
            let_go.wait(60)
        return 200, {}

    def tick(seconds):
        clock.tick(seconds)
        one_site.portal.call(one_site.service.post.tick)

    inbox.answer = answer
    while not (reached.is_set() and heard):
        tick(10)
        time.sleep(0.02)
        heard += inbox.take("quick")
    for _ in range(4):
        tick(40)
    guild.default()
    let_go.set()
    deliver(one_site)
    assert len(inbox.take("slow")) == 1


def test_a_failing_receiver_is_tried_less_and_less_often_and_its_owner_sees_why(one_site, inbox, clock):
    _, ecaz, _ = open_table(one_site, "ecaz", "guild")
    listen(one_site, inbox, ecaz.token, "ecaz")
    inbox.answer, inbox.calls[:] = lambda posted: (503, {}), []
    for _ in range(20):
        after(one_site, clock, 30)
    assert len(inbox.calls) == 5
    assert "refused" in listed(one_site, ecaz.token)["receivers"][0]["error"]
    inbox.answer = lambda posted: (200, {})
    after(one_site, clock, HOUR)
    assert len(inbox.take("ecaz")) == 1 and listed(one_site, ecaz.token)["receivers"][0]["error"] is None


def test_a_persons_receiver_covers_their_seats_and_counts_once_beside_the_seats_own(site, inbox, clock):
    person = ok(site.post("/api/players", json={"name": "Paul"}))["token"]
    listen(site, inbox, person, "paul")
    for title in ("First", "Second"):
        host, ecaz, _ = open_table(site, "ecaz", "guild", start=False, title=title)
        ok(site.post(f"{ecaz.path}/claim", headers=ecaz.headers | {"Kanly-Player": person}))
        listen(site, inbox, ecaz.token, "paul")
        ok(host.post("/start"))
    after(site, clock, 15)
    assert sorted(each.json["title"] for each in inbox.posts) == ["First: Ecaz", "Second: Ecaz"]
    assert lines(inbox.take("paul")[:1]) == ["Your move (setup).", "The game has begun."]


def test_receivers_are_their_owners_alone_and_their_addresses_are_never_shown(one_site, inbox):
    host, ecaz, guild = open_table(one_site, "ecaz", "guild")
    reply = add(one_site, ecaz.token, "ntfy", f"{inbox.url}/a-secret-topic")
    assert "a-secret" not in reply.text
    path = f"/api/notices/{ok(reply)['receivers'][0]['receiver']}"
    for other in (guild, host):
        assert listed(one_site, other.token)["receivers"] == []
        assert refusal(one_site.delete(path, headers=other.headers)) == (404, "unknown_receiver")
    assert refusal(one_site.get("/api/notices", headers=bearer(JUDGE))) == (403, "wrong_token")
    assert refusal(one_site.get("/api/notices")) == (401, "token_needed")
    assert refusal(add(one_site, ecaz.token, "email", "paul@example.org")) == (422, "service_not_allowed")
    statuses = [add(one_site, ecaz.token, "ntfy", f"{inbox.url}/topic{n}").status_code for n in range(10)]
    assert statuses == [200] * 9 + [409]
    assert len(ok(one_site.delete(path, headers=ecaz.headers))["receivers"]) == 9
