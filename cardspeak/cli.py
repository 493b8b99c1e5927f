"""The `cardspeak` command."""

import gc
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperGroup

from cardspeak import __version__
from cardspeak.commands.options import fail

# Under each heading of `--help`: a command's module in cardspeak.commands, and its function or group there.
_COMMANDS = {
    "Begin here": {
        "serve": ("serve", "serve"),
        "check": ("check", "check"),
        "import": ("import_", "import_hands"),
        "replay": ("replay", "replay"),
    },
    "Your results": {
        "stats": ("stats", "stats"),
        "tournaments": ("tournaments", "tournaments"),
        "result": ("tournaments", "result"),
        "spots": ("spots", "spots"),
        "people": ("people", "people"),
        "export": ("export", "export"),
    },
    "Fair play": {
        "fairness": ("fairness", "fairness"),
        "audit": ("audit", "audit"),
    },
    "The home game, and calculators": {
        "nights": ("nights", "nights"),
        "who-wins": ("who_wins", "who_wins"),
        "equity": ("equity", "show_equity"),
        "icm": ("icm", "show_icm"),
    },
    "The database": {
        "imports": ("imports", "imports"),
        "remove": ("imports", "remove"),
        "backup": ("backup", "backup"),
        "restore": ("backup", "restore"),
        "recheck": ("recheck", "recheck"),
        "adjust": ("adjust", "adjust"),
        "password": ("password", "password"),
    },
}


# How a limit on memory shows, where it stops a library from loading or a thread from starting.
_NO_MEMORY = ("failed to map segment", "can't start new thread")


def _print_version(asked: bool) -> None:
    if asked:
        from replay.engine import dispatch

        build = "interpreted" if dispatch.__file__.endswith(".py") else "compiled"
        print(f"cardspeak {__version__} ({build})")
        raise typer.Exit


Version = Annotated[
    bool,
    typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and build."),
]


def _cardspeak(version: Version = False) -> None:
    """Referees, replays and charts poker hand histories."""


@contextmanager
def _ending_in_words() -> Iterator[None]:
    """Ends any command that is interrupted, or that the machine fails, with a sentence and its exit code."""
    try:
        yield
    except (typer.Exit, BrokenPipeError):  # as under `head`, where typer ends quietly
        raise
    except (Exception, KeyboardInterrupt) as error:
        if _came_of(error, KeyboardInterrupt):
            _stop()
        if _came_of(error, MemoryError) or any(sign in str(error) for sign in _NO_MEMORY):
            fail("There is not enough memory. Close other programs, or use fewer --workers, and try again.")
        from ingest.pipeline import WorkerError
        from warehouse.db.failures import DatabaseError, is_ctrl_c
        from warehouse.spots.definition import BadSpot

        if is_ctrl_c(error):
            _stop()
        if isinstance(error, DatabaseError | WorkerError | OSError | BadSpot):
            fail(str(error))
        raise


def _stop() -> NoReturn:
    typer.echo("Stopped. Nothing that was stored is lost.", err=True)
    raise typer.Exit(130)


def _came_of(error: BaseException | None, kind: type[BaseException]) -> bool:
    """Whether it is of that kind, or was raised while one was handled, as libraries raise their own."""
    return error is not None and (
        isinstance(error, kind) or _came_of(error.__cause__ or error.__context__, kind)
    )


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        with _ending_in_words():
            return super().invoke(ctx)


def build_app(only: str = "") -> typer.Typer:
    """The command line. Given `only` a command's name, it skips loading the others, for a quick start."""
    app = typer.Typer(
        cls=_Commands, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
    )
    app.callback()(_cardspeak)
    headings = {name: heading for heading, commands in _COMMANDS.items() for name in commands}
    for name in [only] if only in headings else headings:
        module, attribute = _COMMANDS[headings[name]][name]
        command = getattr(import_module(f"cardspeak.commands.{module}"), attribute)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, rich_help_panel=headings[name])
        else:
            app.command(name, rich_help_panel=headings[name])(command)
    return app


def main() -> None:
    gc.set_threshold(20_000)  # a hand makes hundreds of objects, and hardly any that need collecting
    # A player's name may not fit the terminal's encoding.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        with _ending_in_words():  # loading a command takes long enough to be interrupted
            app = build_app(*sys.argv[1:2])
    except typer.Exit as ended:
        sys.exit(ended.exit_code)
    app(prog_name="cardspeak")
