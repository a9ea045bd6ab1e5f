"""The game of docs/judging.md. `python -m tests.judge.dispute kanly.db` stores it, to follow the page by hand."""

import sys
from hashlib import sha256
from uuid import UUID

from kanly.domain.commands import HOST, PLAYER, CreateGame, StartGame, TakeChair
from kanly.domain.game import Game
from kanly.domain.position import Rules
from kanly.domain.record import TableOptions
from kanly.infra.stamps import stamp
from kanly.infra.store import Store
from tests.kit import Table, reserves

ID = UUID("d15b07ed-0000-4000-8000-000000000000")
# One under which the first card on sale is a Karama.
SECRET = sha256(b"dispute 7").hexdigest()


def disputed_game():
    """The Guild buy a card on turn 1. On turn 4 it turns out to be a Karama, and stops the Emperor's shipment."""
    game = Game.blank(ID)
    options = TableOptions(Rules(advanced=True))
    game.execute(CreateGame(str(ID), SECRET, options), stamp(HOST))
    for faction in ("atreides", "emperor", "guild"):
        game.execute(TakeChair(faction=faction), stamp(PLAYER))
    game.execute(StartGame(), stamp(HOST))
    table = Table(game).until("guild", "bid").do("guild", "bid", "bid", amount=2)
    while (table.p.turn, table.asked) != (4, [("emperor", "shipment")]):
        table.default()
    table.do("emperor", "shipment", "ship", to="tueks_sietch:5", forces=reserves(8))
    table.do("guild", "stop_shipment", "play")
    return game


if __name__ == "__main__":
    with Store(sys.argv[1]) as store:
        store.save(disputed_game())
