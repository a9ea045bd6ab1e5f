"""An event-sourced rules service for the Dune board game. docs/library.md describes the names below."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "2.0.0"

if TYPE_CHECKING:
    from kanly import pettingzoo as pettingzoo
    from kanly.domain.engine.refusal import Refusal
    from kanly.infra.history.custom import ReadModel
    from kanly.infra.library.archive import Archive, read
    from kanly.infra.library.archive import open as open
    from kanly.infra.library.bots import Bot, bot
    from kanly.infra.library.game import Game
    from kanly.infra.library.new import new
    from kanly.infra.library.remote import ServerError, connect
    from kanly.infra.library.seat import Prompt, Seat
else:
    # Each name is loaded when it is first used, as the command line and the server import this package too.
    _HOMES = {
        "Refusal": "domain.engine.refusal",
        **dict.fromkeys(("Archive", "open", "read"), "infra.library.archive"),
        **dict.fromkeys(("Bot", "bot"), "infra.library.bots"),
        "ReadModel": "infra.history.custom",
        "Game": "infra.library.game",
        "new": "infra.library.new",
        **dict.fromkeys(("ServerError", "connect"), "infra.library.remote"),
        **dict.fromkeys(("Prompt", "Seat"), "infra.library.seat"),
    }

    def __getattr__(name):
        if name == "pettingzoo":
            return import_module("kanly.pettingzoo")
        if name not in _HOMES:
            raise AttributeError(f"module 'kanly' has no attribute {name!r}")
        return globals().setdefault(name, getattr(import_module(f"kanly.{_HOMES[name]}"), name))

    def __dir__():
        return sorted({*globals(), *_HOMES, "pettingzoo"})


# `open` is left out, so that `from kanly import *` does not hide Python's own.
__all__ = [
    "Archive",
    "Bot",
    "Game",
    "Prompt",
    "ReadModel",
    "Refusal",
    "Seat",
    "ServerError",
    "bot",
    "connect",
    "new",
    "read",
]
