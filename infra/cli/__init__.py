"""The `kanly` command. Each module holds a few subcommands, and imports what is heavy only when one runs."""

from __future__ import annotations

from importlib import import_module
from importlib.util import find_spec
from typing import Any

import typer
from typer.core import TyperGroup

from infra.cli.common import reporting_mistakes

MODULES = ("demo", "simulate", "read", "files", "rulings", "analyse", "operate")


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        with reporting_mistakes():
            return super().invoke(ctx)


app = typer.Typer(cls=_Commands, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def kanly() -> None:
    """An event-sourced rules service for the Dune board game. Start with `kanly demo`.

    Exit status: 0 fine, 1 a finding (a failed audit or check), 2 bad input.
    """


for _name in MODULES:
    if find_spec(f"{__name__}.{_name}"):
        app.add_typer(import_module(f"{__name__}.{_name}").app)


def main() -> None:
    app(prog_name="kanly")
