"""Shorthand for the rule tests of the first two expansions."""

from msgspec.structs import replace

from kanly.domain.engine.fields import Number
from kanly.domain.position import Rules
from kanly.domain.record import TableOptions
from kanly.infra.seating import seeded_game
from tests.kit import Position, Table

BOTH_BOXES = ("ixians_tleilaxu", "choam_richese")
HMS = "hidden_mobile_stronghold"
TABR = "sietch_tabr:14"


class BoxPosition(Position):
    def karama(self, faction, *windows):
        """The faction holds a Karama, and wants to be asked in these windows. CHOAM without Kull Wahad passes."""
        if "choam" in self.p.seats and "kull_wahad" not in self.p.factions["choam"].hand:
            self.order("choam", "kull_wahad", "pass")
        for window in windows:
            self.order(faction, window, "ask")
        return self.hand(faction, "karama")

    def ready(self, faction, card, window=None):
        """The faction holds the card, and wants to be asked in its window."""
        return self.hand(faction, card).order(faction, window or card, "ask")

    def purses(self, amount):
        for faction in self.p.seats:
            self.spice(faction, amount)
        return self

    def full_hand(self, faction):
        """Fill up a hand of four with cards that nothing else here needs."""
        for _ in range(4 - len(self.p.factions[faction].hand)):
            self.hand(faction, next(card for card in _FILLERS if card in self.p.piles["deck"]))
        return self

    def pointing_at(self, location):
        self.p.mobile_stronghold = location
        return self

    def tech(self, faction, *tokens):
        self.p.tech_tokens |= dict.fromkeys(tokens, faction)
        return self


_FILLERS = (
    *("slip_tip", "stunner", "maula_pistol", "gom_jabbar", "ellaca_drug", "chaumurky"),
    *("hunter_seeker", "basilia_weapon", "shield", "snooper"),
)


def position(*factions, turn=2, storm=1, decks=BOTH_BOXES, **rules):
    return BoxPosition(*factions, rules=Rules(decks=decks, **rules), turn=turn, storm=storm)


def new_game(*factions, seed="boxes", **rules):
    """A game from its real setup."""
    return Table(seeded_game(seed, dict.fromkeys(factions, "random"), TableOptions(Rules(**rules))))


def battle(aggressor, defender, *others, forces=(5, 5), **rules):
    """Two factions in Sietch Tabr as the Battle phase opens."""
    staged = position(aggressor, defender, *others, **rules).at("battle")
    for faction, count in zip((aggressor, defender), forces, strict=True):
        if count:
            staged.forces(faction, TABR, count)
    return staged


def plan(table, seat, leader, dial=0, **rest):
    return table.until(seat, "battle_plan").do(seat, "battle_plan", leader=leader, dial=dial, **rest)


def call_traitor(table, seat):
    return table.until(seat, "call_traitor").do(seat, "call_traitor", "call")


def finish_battle(table):
    """Take safe defaults to the end of the battle, and give its result."""
    while not table.events("battle_ended"):
        table.default()
    return table.events("battle_decided")[0]


def asked_until(table, event):
    """Take safe defaults until such an event happens, and give everything that was asked on the way."""
    asked = []
    while not table.events(event):
        asked.append(table.asked[0])
        table.default()
    return asked


def sell_to(table, buyer, amount=1, **rest):
    """Everyone else passes on this lot."""
    sold = len(table.events("lot_closed"))
    table.until(buyer, "bid").do(buyer, "bid", "bid", amount=amount, **rest)
    while len(table.events("lot_closed")) == sold:
        table.default()
    return table


def field(table, seat, prompt, name, action=None, /, **partial):
    """A field of the prompt, the earlier ones being as given or else their defaults."""
    while True:
        options = table.options(seat, prompt, action, **partial)
        for each in (*options.fields, options.next):
            if each is not None and each.name == name:
                return each
        assert options.next is not None, f"{prompt} has no field {name!r}"
        partial[options.next.name] = options.next.default()


def offered(table, seat, prompt, name="action", action=None, /, **partial):
    found = field(table, seat, prompt, name, action, **partial)
    if isinstance(found, Number):
        return list(found.only or range(found.min, found.max + 1))
    return list(found.options)


def dead(table):
    return {leader for leader, state in table.p.leaders.items() if state.dead}


def discards(table):
    return sorted(table.p.piles["discard"])


def seen(table, seat, type):
    return [event for event in table.feed(seat) if event["type"] == type]


def who_can_tell(one, other):
    """The seats whose view or feed differs between two games; a spectator counts as "spectator"."""

    def knowledge(table, seat):
        feed = [event for event in table.feed(seat) if event["type"] != "game_created"]
        return replace(table.view(seat), game="", link="", commitment=""), feed

    return {seat or "spectator" for seat in (*one.p.seats, None) if knowledge(one, seat) != knowledge(other, seat)}
