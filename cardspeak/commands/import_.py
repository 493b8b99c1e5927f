"""`cardspeak import`."""

import json
import os
from contextlib import closing
from dataclasses import asdict
from functools import partial
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

import typer

from cardspeak.commands.options import (
    Db,
    Json,
    Paths,
    RulesFile,
    Scheduler,
    Workers,
    cluster_at,
    database_path,
    house_rules,
    open_store,
)
from cardspeak.commands.tables import new_table, plain_console
from replay.wording import counted, printable, summaries_text
from service.sidecar_files import own_files

if TYPE_CHECKING:
    from ingest.files.sources import Source
    from warehouse.load.reports import FileReport, ImportReport


_FILES_LISTED = 20


def import_hands(
    paths: Paths,
    db: Db = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """Referee hand logs and store them. Hands that are already stored are not added again."""
    from cardspeak.commands.progress import cancel_on_ctrl_c, progress_bar
    from ingest.files.sources import find_sources
    from service.imports.importing import house_text, import_judged, mark_unfinished
    from service.imports.judging import judge_sources
    from service.remote.store import Title
    from warehouse.load.imports import list_imports
    from warehouse.load.known_chunks import known_chunks
    from warehouse.load.reports import CANCELLED

    house = house_rules(rules)
    sources = _logs_only(find_sources(paths), database_path(db))
    name = str(paths[0]) + (f" and {len(paths) - 1:,} more" if len(paths) > 1 else "")
    files = [(source.name, source.size) for source in sources]
    title = Title("Refereeing", name, sum(size for _, size in files))
    with cluster_at(scheduler, workers) as cluster, open_store(db, create=True) as store:
        known = partial(store.run, known_chunks)
        # The logs are read and refereed here, so a server needs no access to them and keeps its speed.
        with (
            cancel_on_ctrl_c() as cancel,
            progress_bar(title.total) as advance,
            closing(judge_sources(sources, house_text(house), known, workers, cluster)) as judged,
        ):
            report = store.job(
                title, import_judged, name, files, house, judged, progress=advance, cancel=cancel
            )
        stopped = report.status == CANCELLED
        if stopped and cancel.is_set():  # and not stopped from the dashboard
            store.run(mark_unfinished, report)
        if as_json:
            others = {"ledgers": report.ledgers, "summaries": report.summaries}
            print(json.dumps(asdict(report.totals) | {key: count for key, count in others.items() if count}))
        else:
            hands_only = store.run(list_imports, True) if report.totals.unreadable else []
            _show(next((each for each in hands_only if each.import_id == report.import_id), report))
    if stopped:
        typer.echo("Stopped. The hands read so far are stored, and the same command adds the rest.", err=True)
        raise typer.Exit(130)


def _logs_only(sources: "list[Source]", database: Path) -> "list[Source]":
    """The sources less the database's own files. Reading the database would drop our lock on it."""
    own = {path.name: str(path) for path in own_files(database)}
    return [
        source
        for source in sources
        if (path := own.get(os.path.basename(source.name))) is None or path != os.path.realpath(source.name)
    ]


def _troubles(file: "FileReport") -> int:
    return file.counts.hands - file.counts.valid + bool(file.problem)


def _show(report: "ImportReport") -> None:
    from warehouse.load.reports import COUNTS, Counts

    console = plain_console()
    totals = report.totals
    files = report.files
    if len(files) > _FILES_LISTED:
        files = sorted(filter(_troubles, files), key=_troubles, reverse=True)[:_FILES_LISTED]
    # A column of noughts would take the room that the files' names need.
    shown = [name for name in COUNTS if getattr(totals, name) or name in ("hands", "new", "valid")]

    def figures(counts: Counts) -> list[str]:
        return [f"{getattr(counts, name):,}" for name in shown]

    table = new_table(["File"], [name.capitalize() for name in shown])
    for file in files:
        name = printable(PurePath(file.source).name)
        name += " (ledger)" if file.ledgers else " (summary)" if file.summaries else ""
        table.add_row(name, *figures(file.counts))
    if others := len(report.files) - len(files):
        faultless = sum(map(_troubles, files)) == sum(map(_troubles, report.files))
        table.add_row(counted(others, "other file" if files else "file") + " with no fault" * faultless)
    if len(report.files) > 1:
        table.add_section()
        table.add_row(f"All {len(report.files):,} files", *figures(totals), style="bold")
    console.print(table)
    console.print()
    for file in files:
        if file.problem:
            console.print(printable(f"{file.source}: {file.problem}"), style="yellow", soft_wrap=True)
    console.print(f"Import {report.import_id} stored {counted(totals.new, 'new hand')}.", style="bold")
    if report.ledgers:
        console.print(f"Read {counted(report.ledgers, 'PokerNow ledger')}. See `cardspeak nights`.")
    if report.summaries:
        console.print(f"Read {summaries_text(report.summaries)}. See `cardspeak tournaments`.")
    if unread := sum(bool(file.problem) and not file.counts.unreadable for file in report.files):
        console.print(f"{counted(unread, 'file')} could not be read.")
    if totals.valid < totals.hands:
        console.print("To see what is wrong, run `cardspeak check` or `cardspeak serve`.")
