"""`cardspeak export`."""

import codecs
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

import typer

from cardspeak.commands.filters import ready_for_spots, with_filters
from cardspeak.commands.options import Db, RulesFile, fail, house_rules, open_store
from cardspeak.commands.progress import progress_bar
from replay.rules.games import GAMES
from replay.wording import printable
from service.sidecar_files import is_database, own_files
from warehouse.db.drafts import draft_of, put_in_place
from warehouse.filters.definitions import Filters

if TYPE_CHECKING:
    from service.export.hands import ExportReport

Logs = Annotated[
    list[Path] | None,
    typer.Argument(metavar="[PATH...]", help="Logs to convert. Default: the hands in the database."),
]
Format = Annotated[str, typer.Option("--format", metavar="F", help="phh, ohh, pokerstars, csv or parquet.")]
Table = Annotated[
    str,
    typer.Option(
        "--table",
        metavar="T",
        help="For csv and parquet: hands, seats, actions, decisions, findings or players.",
    ),
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Default: standard output.")
]
Anonymize = Annotated[
    bool, typer.Option("--anonymize", help="Replace the names of players, tables and files, and all ids.")
]


@with_filters
def export(
    paths: Logs = None,
    *,
    format_key: Format,
    table: Table = "hands",
    output: Output = None,
    db: Db = None,
    rules: RulesFile = None,
    anonymize: Anonymize = False,
    filters: Filters,
) -> None:
    """Write hands for other tools, or tables for a spreadsheet. What is left out is reported."""
    from ingest.files.sources import find_sources
    from ingest.writers.formats import HAND_FORMATS, check_choice
    from service.export.hands import ExportReport, hand_blocks, logged_rulings

    report = ExportReport()
    is_hands = format_key in HAND_FORMATS
    alone = format_key == "phh" and output is not None and output.suffix.lower() == ".phh"
    try:
        check_choice(format_key, table)
        if paths and not is_hands:
            fail("Tables come from the database. Run `cardspeak import` on the logs first.")
        if paths and db:
            fail("Give either logs or --db, not both.")
        if rules and not paths:
            fail("--rules is for logs. Stored hands keep the rules that they were imported with.")
        if output is None and format_key == "parquet" and sys.stdout.isatty():
            fail("Parquet is not text. Name a file with --output.")
        with ExitStack() as stack:
            if paths:
                sources = find_sources(paths)
                _protect(output, paths)
                advance = stack.enter_context(progress_bar(sum(source.size for source in sources)))
                rulings = logged_rulings(sources, filters, house_rules(rules), advance)
                blocks = hand_blocks(rulings, format_key, anonymize, report, alone)
            else:
                from service.export.stored import export_stored

                store = stack.enter_context(open_store(db, only_reads=True))
                _protect(output, [store.path, *own_files(store.path)])
                ready_for_spots(store, filters)
                stored = store.stream(export_stored, filters, format_key, table, anonymize, alone)
                blocks = _blocks(stack.enter_context(closing(stored)), report)
            _write(blocks, output, keep=lambda: bool(report.written) or not is_hands)
    except BrokenPipeError:
        raise  # as under `head`; typer ends quietly
    except (ValueError, OSError) as error:
        fail(str(error))
    if not report.written and not report.left_out and filters.game not in (None, *GAMES):
        fail(f'There is no game "{filters.game}". The games are {", ".join(GAMES)}.')
    for line in report.lines():
        typer.echo(printable(line), err=True)
    if is_hands and report.left_out and not report.written:
        raise typer.Exit(1)


def _blocks(stored: "Iterator[bytes | ExportReport]", report: "ExportReport") -> Iterator[bytes]:
    """The bytes alone. The last item is copied into `report`."""
    for item in stored:
        if isinstance(item, bytes):
            yield item
        else:
            vars(report).update(vars(item))


def _protect(output: Path | None, inputs: list[Path]) -> None:
    if output is None:
        return
    if output.is_dir():
        fail(f"{output} is a folder. Give --output the name of a file.")
    for path in inputs:
        if output.resolve() == path.resolve() or (
            output.exists() and path.exists() and output.samefile(path)
        ):
            fail(f"{output} is what the hands are read from. Choose another --output.")
        if output.exists() and output.resolve().is_relative_to(path.resolve()):
            fail(f"{output} is among the logs being read. Choose another --output.")
    if is_database(output):
        fail(f"{output} is a database, and is never overwritten. Choose another --output.")


def _write(blocks: Iterator[bytes], output: Path | None, keep: Callable[[], bool]) -> None:
    """Writes to standard output, or to a file that takes its name only when whole and if `keep()`."""
    if output is None:
        _send(blocks, sys.stdout.buffer)
        return
    if output.exists() and not output.is_file():  # a pipe or a device, which must not be replaced
        with output.open("wb") as file:
            _send(blocks, file)
        return
    target = output.resolve()
    try:
        with draft_of(target) as draft:
            with draft.open("xb") as file:
                file.writelines(blocks)
            if keep():
                put_in_place(draft, target)
    except OSError as error:
        fail(f"Could not write {output}: {error.strerror or error}.")


def _send(blocks: Iterator[bytes], file: BinaryIO) -> None:
    """A terminal gets no control character but line ends. Anything else gets the bytes as they are."""
    if file.isatty():
        texts = (text.replace("\r\n", "\n") for text in codecs.iterdecode(blocks, "utf-8-sig", "replace"))
        blocks = ("\n".join(map(printable, text.split("\n"))).encode() for text in texts)
    file.writelines(blocks)
    file.flush()
