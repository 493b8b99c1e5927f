"""`cardspeak import`."""

import json
from dataclasses import asdict, astuple
from pathlib import PurePath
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
    fail,
    house_rules,
)
from cardspeak.commands.stored import counted, new_table, opened, plain_console, printable

if TYPE_CHECKING:
    from warehouse.reports import ImportReport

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
    from ingest.importing import import_sources
    from ingest.sources import find_sources
    from warehouse.reports import CANCELLED

    house = house_rules(rules)
    try:
        sources = find_sources(paths)
    except OSError as error:
        fail(str(error))
    name = str(paths[0]) + (f" and {len(paths) - 1:,} more" if len(paths) > 1 else "")
    with cluster_at(scheduler, workers) as cluster, opened(db, create=True) as database:
        with cancel_on_ctrl_c() as cancel, progress_bar(sum(source.size for source in sources)) as advance:
            report = import_sources(
                database,
                sources,
                name=name,
                house=house,
                workers=workers,
                cluster=cluster,
                progress=advance,
                cancel=cancel,
            )
        if as_json:
            print(json.dumps(asdict(report.totals)))
        else:
            _show(report)
    if report.status == CANCELLED:
        typer.echo("Stopped. The hands read so far are stored, and the same command adds the rest.", err=True)
        raise typer.Exit(130)


def _show(report: "ImportReport") -> None:
    from warehouse.reports import COUNTS

    console = plain_console()
    totals = report.totals
    # Of many files, those with the most to look into.
    files = report.files
    if len(files) > _FILES_LISTED:
        files = sorted(files, key=lambda file: file.counts.valid - file.counts.hands)[:_FILES_LISTED]
    table = new_table(["File"], [name.capitalize() for name in COUNTS])
    for file in files:
        table.add_row(
            printable(PurePath(file.source).name), *[f"{count:,}" for count in astuple(file.counts)]
        )
    if len(report.files) > 1:
        table.add_section()
        table.add_row(f"All {len(report.files):,} files", *[f"{n:,}" for n in astuple(totals)], style="bold")
    console.print(table)
    console.print()
    for file in files:
        if file.problem:
            console.print(printable(f"{file.source}: {file.problem}"), style="yellow", soft_wrap=True)
    console.print(f"Import {report.import_id} stored {counted(totals.new, 'new hand')}.", style="bold")
    if totals.valid < totals.hands:
        console.print("To see what is wrong, run `cardspeak check` or `cardspeak serve`.")
