"""`cardspeak fairness`."""

import json
import shutil
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardspeak.commands.filters import ready_for_spots, with_filters
from cardspeak.commands.options import Db, Json, fail, failing, open_store
from cardspeak.commands.progress import stages
from replay.wording import counted, printable
from warehouse.filters.definitions import Filters

if TYPE_CHECKING:
    from service.fairness.outcome import Report, Result

_HANDS_SHOWN = 5

Html = Annotated[
    Path | None, typer.Option("--html", metavar="FILE", help="Also write a report to print or send.")
]
HideNames = Annotated[bool, typer.Option("--hide-names", help="Put stand-ins for the players' names.")]


@with_filters
def fairness(
    db: Db = None,
    html: Html = None,
    hide_names: HideNames = False,
    as_json: Json = False,
    *,
    filters: Filters,
) -> None:
    """Test whether the deal is honest, the rake is right, and any two players help each other."""
    from dashboard.pages.fair_play.printable import check_target, save
    from service.fairness import answer, operations
    from warehouse.stats.stats_json import check_game

    with open_store(db, only_reads=True) as store:
        with failing(ValueError):
            store.run(check_game, filters.game)
            if html is not None:
                check_target(html, store.path)
        ready_for_spots(store, filters)
        with stages() as show:
            report = store.run(operations.fairness, filters, hide_names, html is not None, show)
    if html is not None:
        try:
            save(report, html)
        except OSError as error:
            fail(f"Could not write {html}: {error.strerror or error}.")
        typer.echo(f"Wrote {printable(str(html))}", err=True)
    if as_json:
        print(json.dumps(answer.as_json(report), allow_nan=False))
    else:
        print("\n".join(_wrapped(printable(line)) for line in _lines(report)))


def _wrapped(line: str) -> str:
    """On a terminal, broken between words and kept under its heading."""
    if not sys.stdout.isatty():
        return line
    indent = len(line) - len(line.lstrip())
    return textwrap.fill(
        line, shutil.get_terminal_size().columns, subsequent_indent=" " * (indent and indent + 2)
    )


def _lines(report: "Report") -> Iterator[str]:
    from service.fairness import answer
    from service.fairness.outcome import room_name

    said = answer.answer(report)
    yield from filter(None, [f"{said.headline}.", *said.sentences, answer.sample_note(report.coverage)])
    if not report.coverage.hands and not answer.left_out(report.coverage):
        return
    if report.luck:
        yield from ("", report.luck.words)
    for result in report.flagged:
        yield ""
        yield f"FLAGGED  {room_name(result.room)}: {result.title}"
        yield from (f"  {line}" for line in _details(result) if line)
    passed = list(answer.passed(report).items())
    for room, results in passed[:1]:
        yield from ("", f"{room_name(room.room)}: nothing found")
        for each in results:
            yield f"  {each.title}"
            yield from (f"    {line}" for line in _figures(each))
    if others := passed[1:]:
        yield from ("", "Nothing found either (--room shows one room's tests)")
        yield from (f"  {room_name(room.room)}: {counted(len(results), 'test')}" for room, results in others)
    yield ""
    yield "Not tested"
    yield from (f"  {gap.titles}{gap.rest}" for gap in answer.untested(report))
    yield from (f"  {sentence}" for sentence in answer.left_out(report.coverage).values())
    yield f"  {answer.BEYOND_THE_TESTS}"


def _figures(result: "Result") -> list[str]:
    power = "" if result.flagged else result.could_reveal
    parts = {"Expected": result.expected, "Seen": result.seen, "Could reveal": power}
    return [f"{name}: {text}" for name, text in parts.items() if text]


def _details(result: "Result") -> Iterator[str]:
    from service.fairness.answer import odds

    yield from (result.concern, *_figures(result), odds(result))
    for hand in result.hands[:_HANDS_SHOWN]:
        yield f"Hand {hand.number + ' ' if hand.number else ''}(id {hand.hand_id}): {hand.note}"
