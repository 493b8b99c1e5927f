"""Exports from the warehouse: hands read again from their texts, or tables."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import polars as pl

from ingest.writers.aliases import Aliases
from ingest.writers.formats import HAND_FORMATS
from ingest.writers.tables import csv_blocks, parquet_blocks
from replay.engine.referee import judge
from replay.record.findings import CODES
from service.export.hands import ExportReport, hand_blocks
from service.imports.copies import merge
from service.imports.decisions import catch_up
from warehouse.db.database import Database
from warehouse.filters.definitions import Filters
from warehouse.load.copies import copies_of
from warehouse.queries.exporting import Scope, hand_batches, hands_not_valid, table_batches, with_spot_columns
from warehouse.user.saved_spots import saved_spots

_TEXTS_IN_A_BATCH = 2_000

# Text in Cardspeak's own words. When names are replaced, a column that is not listed here is
# replaced or emptied, so a new one cannot leak.
_NAMELESS = (
    *("format", "game", "betting_limit", "house_rules", "currency", "verdict", "winners", "board"),
    *("last_street_name", "winning_class", "winning_line", "position", "cards", "action", "code", "severity"),
    *("line", "made_hand", "cards_known", "board_high", "holding", "draw", "best_line", "starting_hand"),
)


def stored_blocks(
    database: Database,
    scope: Scope,
    format_key: str,
    table: str,
    anonymize: bool,
    report: ExportReport,
    alone: bool = False,
) -> Iterator[bytes]:
    if format_key in HAND_FORMATS:
        batches = hand_batches(database, scope, partial(copies_of, database), _TEXTS_IN_A_BATCH)
        rulings = (merge(held)[1] for batch in batches for held in batch)
        return hand_blocks(rulings, format_key, anonymize, report, alone)
    frames = _frames(database, scope, table, anonymize, report)
    return csv_blocks(frames) if format_key == "csv" else parquet_blocks(frames)


def export_stored(
    database: Database, filters: Filters, format_key: str, table: str, anonymize: bool, alone: bool
) -> Iterator[bytes | ExportReport]:
    """`stored_blocks` for a caller in another process: the blocks, and then the report on them."""
    report = ExportReport()
    yield from stored_blocks(database, Scope(filters), format_key, table, anonymize, report, alone)
    yield report


def _frames(
    database: Database, scope: Scope, table: str, anonymize: bool, report: ExportReport
) -> Iterator[pl.DataFrame]:
    report.unit = "row"
    if table == "players" and (count := hands_not_valid(database, scope)):
        report.left_out["statistics count only valid hands."] = count
    if table == "decisions" and (count := catch_up(database, scope.filters)):
        report.left_out["their decisions are not worked out yet. `cardspeak adjust` does that."] = count
    saved = (
        saved_spots(database) if table == "players" and not anonymize else []
    )  # their names may name people
    if saved and (count := catch_up(database, scope.filters.without_spots())):
        report.left_out["saved spots lack them until `cardspeak adjust` works out their decisions."] = count
    aliases = Aliases()
    for rows in table_batches(database, scope, table):
        frame = with_spot_columns(database, scope, rows, saved) if saved else rows
        report.written += len(frame)
        yield _disguised(database, frame, aliases) if anonymize else frame


def _disguised(database: Database, frame: pl.DataFrame, aliases: Aliases) -> pl.DataFrame:
    messages = _messages(database, frame, aliases) if "message" in frame.columns else {}
    stand_ins: dict[str, Callable[[dict[str, Any]], object]] = {
        "player": lambda row: aliases.player(row["player_id"], row.get("seat", 0)),
        "player_id": lambda row: row["player_id"] and aliases.number("Player", row["player_id"]),
        "room": lambda row: aliases.room(row["room"], row.get("format", "phh")),
        "hand_number": lambda row: aliases.serial(row["room"], row["hand_number"]),
        "tournament": lambda row: aliases.serial(row["room"], row["tournament"]),
        "table_name": lambda row: aliases.label("Table", row["table_name"]),
        "source": lambda row: aliases.label("File", row["source"]),
        "message": lambda row: (
            messages.get((row["hand_id"], row["finding_index"], row["code"]))
            or f"{CODES.get(row['code'], ('', row['code']))[1]}."
        ),
    }
    needed = {*stand_ins, "seat", "format", "hand_id", "finding_index", "code"}
    named = [name for name in frame.columns if name in stand_ins]
    rows = frame.select(name for name in frame.columns if name in needed).to_dicts() if named else []
    replaced = [pl.Series(name, [stand_ins[name](row) for row in rows], frame.schema[name]) for name in named]
    unknown = [
        pl.lit(None, pl.String).alias(name)
        for name, kind in frame.schema.items()
        if kind == pl.String and name not in _NAMELESS and name not in stand_ins
    ]
    return frame.with_columns(*replaced, *unknown)


def _messages(
    database: Database, findings: pl.DataFrame, aliases: Aliases
) -> dict[tuple[int, int, str], str]:
    """The referee's words, with the new names. A reader's finding may quote the log, so is not here."""
    messages = {}
    for held in copies_of(database, findings["hand_id"].unique().to_list()):
        _, ruling = merge(held)
        aliases.disguise(ruling.hand)
        for index, finding in enumerate(judge(ruling.hand).findings, 1):
            if finding not in ruling.hand.findings:
                messages[held.hand_id, index, finding.code] = finding.message
    return messages
