"""The `kanly` command. Each module holds a few subcommands, and is loaded only when one of them is wanted."""

from __future__ import annotations

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from kanly import __version__
from kanly.infra.cli.common import CLOSED_PIPE, Mistake, reporting_mistakes

# The panels of `kanly --help`, and in each the modules with their subcommands.
PANELS: dict[str, dict[str, tuple[str, ...]]] = {
    "Play": {"demo": ("demo",), "simulate": ("simulate", "arena")},
    "Read a game": {"read": ("games", "view", "log", "explain", "trace", "rule")},
    "Files and proof": {"files": ("audit", "export", "import")},
    "Rule on a game": {"rulings": ("pause", "resume", "rewind", "reseat", "rescue", "end", "fork")},
    "Query history": {"analyse": ("query", "dump", "report"), "leagues": ("standings",)},
    "Run the service": {"operate": ("serve", "rebuild", "erase"), "removing": ("delete", "prune", "forget")},
}
_HOMES = {
    name: (panel, f"{__name__}.{module}")
    for panel, modules in PANELS.items()
    for module, names in modules.items()
    for name in names
}
# Their options choose what is shown. To keep only the last of two would be a wrong answer that looks right.
_SELECTIVE = ("view", "log", "trace", "report")


class _Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(_HOMES)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        # For a misspelt name all are loaded, so that Typer can suggest the right one.
        for name in [cmd_name] if cmd_name in _HOMES else _HOMES:
            panel, module = _HOMES[name]
            if name not in self.commands:
                for command in typer.main.get_group(import_module(module).app).commands.values():
                    vars(command)["rich_help_panel"] = panel
                    self.add_command(command)
        return self.commands.get(cmd_name)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name, command, rest = super().resolve_command(ctx, args)
        if name in _SELECTIVE and command:
            given = [each.partition("=")[0] for each in rest]
            for option in command.params:
                if not option.multiple and option.name not in ("db", "as_json") and given.count(option.opts[0]) > 1:
                    raise Mistake(f"`kanly {name}` takes one {option.opts[0]} at a time.")
        return name, command, rest

    def invoke(self, ctx: Any) -> Any:
        try:
            with reporting_mistakes():
                try:
                    return super().invoke(ctx)
                finally:
                    sys.stdout.flush()
        except BrokenPipeError:
            # Python would flush once more on its way out, and complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise typer.Exit(CLOSED_PIPE) from None


app = typer.Typer(cls=_Commands, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"kanly {__version__}")
        raise typer.Exit


@app.callback()
def kanly(
    db: Annotated[str | None, typer.Option(hidden=True)] = None,
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """An event-sourced rules service for the Dune board game. Start with `kanly demo`.

    Exit status: 0 fine, 1 a finding (a failed audit or check), 2 bad input.
    """
    if db is not None:
        raise Mistake("--db goes after the subcommand, as in `kanly games --db FILE`.")


def main() -> None:
    # Loading the rules and folding a game make many objects and next to no cycles; looking for those is wasted.
    gc.set_threshold(100_000)
    # So is looking for them once more on the way out.
    atexit.register(gc.freeze)
    # Trees, names and CSV are UTF-8 whatever the locale, as in a pipe on Windows.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    app(prog_name="kanly")
