"""Writing batches of judged hands. Call these inside a transaction."""

from collections.abc import Sequence

import polars as pl

from replay.record.findings import ERROR, UNREADABLE, VERDICTS
from warehouse.db.database import Database
from warehouse.derived import decisions, upkeep
from warehouse.load import known_chunks
from warehouse.load.columns import Frames, Part, file_indexes, part_indexes
from warehouse.load.copies import RULES_ORDER
from warehouse.load.imports import save_files
from warehouse.load.not_hands import IS_HAND
from warehouse.load.reports import Counts, ImportReport
from warehouse.tournaments import statements
from warehouse.user import seating

# All that can be rebuilt from the copies
JUDGED_TABLES = ("hands", "seats", "actions", "findings", "ledger_entries")

_KEY = ["key_high", "key_low"]

# The hands in `seen` that are stored under other house rules than these.
_RULED_OTHERWISE = f"""
SELECT hand_id FROM sightings SEMI JOIN seen USING (hand_id) JOIN imports USING (import_id)
GROUP BY hand_id HAVING arg_max(house_rules, {RULES_ORDER}) <> ?
"""


def load(database: Database, report: ImportReport, frames: Frames, parts: Sequence[Part]) -> list[int]:
    """Stores the new hands and a sighting of every hand, and counts them in the report.

    Returns the ids of the stored hands that must be judged again, since they have a further copy or other
    house rules. Ledgers and summaries are passed over.
    """
    sources = pl.Series([file.source for file in report.files], dtype=pl.String)
    files = file_indexes(parts)
    hands = frames.hands.with_columns(
        part=part_indexes(parts), file_index=files, source=sources.gather(files)
    )
    hands = _with_problems(identify(database, hands.filter(IS_HAND)), frames.findings)
    known_chunks.remember(database, parts, hands)
    if any(part.is_known for part in parts):
        recalled = known_chunks.recall(database, parts).with_columns(is_new=False)
        hands = pl.concat([hands, recalled], how="diagonal").sort("part", maintain_order=True)
    if hands.is_empty():
        return []
    stale = _store(database, report, frames, hands)
    if not hands["is_new"].all() and _keeps_rules(database, report):
        hands = _with_kept_verdicts(database, hands)
    _count(database, report, hands)
    return stale


def store(database: Database, report: ImportReport, frames: Frames, chosen: pl.DataFrame) -> list[int]:
    """As `load`, but counts nothing. `chosen` has rows of `frames.hands`, with `file_index` and `source`."""
    return _store(database, report, frames, identify(database, chosen))


def _store(database: Database, report: ImportReport, frames: Frames, hands: pl.DataFrame) -> list[int]:
    hands = hands.with_columns(import_id=report.import_id, is_sample=report.is_sample)
    new, seen = hands.filter("is_new"), hands.filter(~pl.col("is_new"))
    if new.height:
        _insert_judged(database, new, frames)
        _insert(database, "copies", new)
    stale = _store_duplicates(database, report, seen) if seen.height else []
    _insert(database, "sightings", hands)
    return stale


def replace(database: Database, frames: Frames, origins: list[tuple[int, int, str, bool]]) -> None:
    """Stores fresh rulings. `origins` has each one's hand id, import id, source and sample mark."""
    names = ["hand_id", "import_id", "source", "is_sample"]
    hands = frames.hands.hstack(pl.DataFrame(origins, schema=names, orient="row"))
    delete_judged(database, hands)
    _insert_judged(database, hands, frames)


def delete_judged(database: Database, hands: pl.DataFrame) -> None:
    """Takes these hands' rows away, and their narrow rows. Their copies stay."""
    with database.view("deleted", hands.select("hand_id")):
        upkeep.subtract(database.cursor(), "deleted")
        decisions.forget(database.cursor(), "deleted")
        statements.forget_hands(database, "deleted")
        for table in (*JUDGED_TABLES, "other_heroes"):
            database.execute(f"DELETE FROM {table} WHERE hand_id IN (FROM deleted)")


def identify(database: Database, hands: pl.DataFrame) -> pl.DataFrame:
    """Adds `hand_id` and `is_new`. Ids rise in the order stored, which lets a lookup skip most of a table."""
    keys = hands.select(_KEY).unique(maintain_order=True)
    with database.view("keys", keys):
        known = database.frame("SELECT * FROM hand_keys SEMI JOIN keys USING (key_high, key_low)")
    next_id = database.value("SELECT coalesce(max(hand_id), 0) + 1 FROM hand_keys")
    fresh = keys.join(known, on=_KEY, how="anti", maintain_order="left").with_columns(
        hand_id=pl.int_range(pl.len(), dtype=pl.Int64) + next_id
    )
    _insert(database, "hand_keys", fresh)
    stored = known["hand_id"]
    if known.height:
        with database.view("known", known.select("hand_id")):
            stored = database.frame("SELECT hand_id FROM hands SEMI JOIN known USING (hand_id)")["hand_id"]
    return hands.join(pl.concat([known, fresh]), on=_KEY, how="left", maintain_order="left").with_columns(
        is_new=pl.col("hand_id").is_first_distinct() & ~pl.col("hand_id").is_in(stored.implode())
    )


def _store_duplicates(database: Database, report: ImportReport, seen: pl.DataFrame) -> list[int]:
    """Stores any new texts of hands that are already stored. Returns the ids to judge again."""
    seen = seen.unique(["hand_id", "copy_id"], keep="first", maintain_order=True)
    with database.view("seen", seen.select("hand_id", "copy_id")):
        held = database.frame("SELECT hand_id, copy_id FROM copies SEMI JOIN seen USING (hand_id, copy_id)")
        ruled_otherwise: list[int] = []
        if not _keeps_rules(database, report):
            ruled_otherwise = database.frame(_RULED_OTHERWISE, [report.house_rules])["hand_id"].to_list()
        if not report.is_sample:
            marked = "is_sample AND hand_id IN (SELECT hand_id FROM seen)"
            with upkeep.changing(database.cursor(), f"(FROM hands WHERE {marked})"):
                database.execute(f"UPDATE hands SET is_sample = false WHERE {marked}")
    further = seen.join(held, on=["hand_id", "copy_id"], how="anti", maintain_order="left")
    _insert(database, "copies", further)
    return sorted({*further["hand_id"], *ruled_otherwise})


def _keeps_rules(database: Database, report: ImportReport) -> bool:
    return bool(database.value("SELECT keeps_rules FROM imports WHERE import_id = ?", [report.import_id]))


def _with_kept_verdicts(database: Database, hands: pl.DataFrame) -> pl.DataFrame:
    """Gives a hand that keeps its house rules its stored verdict: this copy was judged without them."""
    with database.view("seen", hands.filter(~pl.col("is_new")).select("hand_id")):
        kept = database.frame(
            f"SELECT hand_id, verdict FROM hands WHERE hand_id IN ({_RULED_OTHERWISE})", [""]
        )
    return hands.update(kept.cast({"verdict": hands.schema["verdict"]}), on="hand_id")


def _with_problems(hands: pl.DataFrame, findings: pl.DataFrame) -> pl.DataFrame:
    """Adds `problem`: an unreadable hand's first error."""
    causes = findings.filter(severity=ERROR).unique("row", keep="first").select("row", problem="message")
    causes = causes.join(hands.select("row", "verdict").filter(verdict=UNREADABLE), on="row", how="semi")
    return hands.join(causes, on="row", how="left", maintain_order="left")


def _count(database: Database, report: ImportReport, hands: pl.DataFrame) -> None:
    """Adds the hands to their files' reports, each under the verdict of that file's own copy."""
    tallies = hands.group_by("file_index").agg(
        pl.first("format"),
        pl.col("problem").filter(verdict=UNREADABLE).first(),
        hands=pl.len(),
        new=pl.sum("is_new"),
        duplicates=(~pl.col("is_new")).sum(),
        **{verdict: (pl.col("verdict") == verdict).sum() for verdict in VERDICTS},
    )
    for index, format_key, problem, *counts in tallies.iter_rows():
        file = report.files[index]
        file.format = file.format or format_key
        file.problem = file.problem or problem or ""
        file.counts += Counts(*counts)
    save_files(database, report.import_id, {index: report.files[index] for index in tallies["file_index"]})


def _insert_judged(database: Database, hands: pl.DataFrame, frames: Frames) -> None:
    """Inserts `hands`, which are rows of the frames with their ids, and all that belongs to them."""
    owners = frames.hands.select("row").join(
        hands.select("row", "hand_id"), on="row", how="left", maintain_order="left"
    )["hand_id"]
    seats, actions, findings, entries = (
        rows.with_columns(owners.gather(rows["row"])).drop_nulls("hand_id")
        for rows in (frames.seats, frames.actions, frames.findings, frames.ledger_entries)
    )
    for table, rows in zip(JUDGED_TABLES, (hands, seats, actions, findings, entries), strict=True):
        _insert(database, table, rows)
    _add_players(database, seats, frames.hands["room"])
    with database.view("added", hands.select("hand_id", "verdict")):
        upkeep.add(database.cursor(), "added")
        decisions.expect(database.cursor(), "added")
    seating.settle_after(database.cursor(), seats)


def _add_players(database: Database, seats: pl.DataFrame, rooms: pl.Series) -> None:
    players = (
        seats.drop_nulls("player_id")
        .group_by("player_id", maintain_order=True)
        .agg(pl.first("row", "room_player_id"), pl.first("player").alias("name"))
    )
    players = players.with_columns(rooms.gather(players["row"]))
    if players.height:
        with database.view("met", players):
            database.execute(
                """INSERT INTO players SELECT player_id, room, room_player_id, name
                   FROM met ANTI JOIN players USING (player_id)"""
            )


def _insert(database: Database, table: str, rows: pl.DataFrame) -> None:
    """Takes the table's columns from the frame by name, and turns millionths into exact decimals."""
    if not rows.height:
        return
    columns = database.cursor().execute(f"FROM {table} LIMIT 0").description
    values = [
        f'"{name}"::DECIMAL(18, 0) * 0.000001' if str(kind).startswith("DECIMAL") else f'"{name}"'
        for name, kind, *_ in columns
    ]
    with database.view("incoming", rows.select(name for name, *_ in columns)):
        database.execute(f"INSERT INTO {table} SELECT {', '.join(values)} FROM incoming")
