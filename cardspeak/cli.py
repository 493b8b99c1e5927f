"""The `cardspeak` command."""

import io
import sys
from typing import Annotated

import typer

from cardspeak import __version__
from cardspeak.commands import (
    adjust,
    audit,
    backup,
    check,
    equity,
    export,
    import_,
    imports,
    nights,
    password,
    people,
    recheck,
    replay,
    serve,
    stats,
    who_wins,
)

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command("serve")(serve.serve)
app.command("check")(check.check)
app.command("replay")(replay.replay)
app.command("import")(import_.import_hands)
app.command("stats")(stats.stats)
app.command("equity")(equity.equity)
app.command("who-wins")(who_wins.who_wins)
app.command("adjust")(adjust.adjust)
app.command("export")(export.export)
app.command("nights")(nights.nights)
app.add_typer(people.people, name="people")
app.command("audit")(audit.audit)
app.command("imports")(imports.imports)
app.command("remove")(imports.remove)
app.command("backup")(backup.backup)
app.command("restore")(backup.restore)
app.command("recheck")(recheck.recheck)
app.command("password")(password.password)


def _print_version(asked: bool) -> None:
    if asked:
        from replay import engine

        build = "interpreted" if engine.__file__.endswith(".py") else "compiled"
        print(f"cardspeak {__version__} ({build})")
        raise typer.Exit


Version = Annotated[
    bool,
    typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and build."),
]


@app.callback()
def _cardspeak(version: Version = False) -> None:
    """Referees, replays and charts poker hand histories."""


def main() -> None:
    # A player's name may not fit the terminal's encoding.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    app(prog_name="cardspeak")
