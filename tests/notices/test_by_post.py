"""Six people play a game by post over weeks. Nobody looks at it unless a notice has told them to."""

import re
from collections import Counter
from contextlib import ExitStack
from random import Random

from kanly.domain.table.events import ClockRanOut
from tests.notices.kit import ALWAYS_UP, deliver, listen
from tests.service import kit
from tests.service.kit import Who, ok
from tests.service.people import Person

FACTIONS = ("atreides", "bene_gesserit", "emperor", "fremen", "guild", "harkonnen")
HOUR, DAY = 3600, 86400
VANISHES, REGRETS = "harkonnen", "emperor"
RESTART_DAYS = 5


class Player:
    """Has only a sign-in link and a phone."""

    def __init__(self, faction, token):
        self.faction, self.token, self.heard = faction, token, []

    def follow_link(self, site, notice):
        game = re.search(r"/#/game/(\S+)$", notice)[1]
        passes = ok(site.post(f"/api/me/games/{game}", headers={"Kanly-Player": self.token}))
        return next(Who(site, game, each["token"]) for each in passes if each["chair"])

    def attend(self, site, notice):
        seat = self.follow_link(site, notice)
        proposals = ok(seat.get("/procedure"))["proposals"]
        for proposal in proposals:
            if proposal["may_vote"]:
                ok(seat.post(f"/proposals/{proposal['proposal']}", agree=True))
        # Nobody plays on while a take-back is open, or the table would have to be asked again.
        while not proposals and seat.asked:
            if seat.asked[0]["name"] == "bid":
                seat.do("set_bid_order", choice="pass", until="phase")
            else:
                seat.default()


def test_six_people_play_by_post_through_restarts_a_vanished_player_and_a_take_back(
    tmp_path, inbox, clock, monkeypatch
):
    # At some tables the default prediction of the Bene Gesserit comes true, on the first turn.
    monkeypatch.setattr("kanly.infra.service.lobby.secrets.token_hex", lambda size: "5e" * size)
    db, rng, began = str(tmp_path / "kanly.db"), Random(1), clock()
    with ExitStack() as running:
        site = running.enter_context(kit.site(db, ALWAYS_UP))
        people = {faction: Person(site, faction.title()) for faction in FACTIONS}
        for faction, person in people.items():
            listen(site, inbox, person.token, faction)
        host, *_ = people["atreides"].hosts(people, start=False, pace="post", turn_limit=4, advanced=False)
        listen(site, inbox, host.token, "table")
        ok(host.post("/start"))
        players = [Player(faction, person.token) for faction, person in people.items()]

        restarts, proposed = 0, False
        while not all(" win" in "".join(each.heard) for each in players):
            days = (clock() - began).days
            assert days < 120, "the table has stalled"
            if days // RESTART_DAYS > restarts:
                running.close()
                site, restarts = running.enter_context(kit.site(db, ALWAYS_UP)), restarts + 1
                site.follow()
            # People look at their phones every seven to eleven hours.
            for _ in range(rng.randint(2, 3)):
                clock.tick(3.5 * HOUR)
                site.work()
                clock.tick(300)
                deliver(site)
            for player in players:
                player.heard += (notices := inbox.take(player.faction))
                if notices and player.faction != VANISHES:
                    may_agree = "A bot is playing" in "".join(players[-1].heard)
                    if player.faction == REGRETS and may_agree and not proposed and "Your move" in notices[-1]:
                        proposed = ok(player.follow_link(site, notices[-1]).post("/proposals", kind="take_back"))
                    player.attend(site, notices[-1])

        steps = site.store.steps(host.game)
        kinds = Counter(event.type_name() for step in steps for event in step.body.events)
        assert days >= 12 and restarts >= 2
        assert (kinds["game_rewound"], kinds["proposal_agreed"]) == (1, 4)
        late = {event.faction for step in steps for event in step.body.events if isinstance(event, ClockRanOut)}
        assert late == {VANISHES}
        vanished = "".join(players[-1].heard)
        assert all(told in vanished for told in ("Time is nearly up", "Your time ran out", "A bot is playing"))
        clock.tick(HOUR)
        deliver(site)
        told = "".join(notice for each in players for notice in each.heard) + "".join(log := inbox.take("table"))
        assert "Turn 2" in "".join(log) and not [each for each in players if each.token in told]
        assert ok(host.via(site).as_(kit.JUDGE).get("/audit"))["verdict"] == "sound"
