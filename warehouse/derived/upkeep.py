"""Keeping the narrow tables and the summaries true. Call these in the transaction that changes the hands.

The summaries cover the hands up to the id in `narrow.summed`, and queries scan the later ones. So an import
only appends narrow rows, which `tidy` sums up at its end. A change to an earlier hand appends its sums,
negative if it goes. `chosen` is SQL for a table or subquery with a `hand_id` column.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256

from duckdb import DuckDBPyConnection

from warehouse.derived import decisions, stale
from warehouse.derived.narrow import FLAGGED, MASKS, NAME, PACKED, SETTING, TABLES, WITH_SEATS, read
from warehouse.derived.scans import SUMMARIES

Progress = Callable[[int, int], None]  # takes the hands done, and all of them

_HANDS_AT_ONCE = 100_000  # bounds the memory
_SUMMED_AT_ONCE = 1_000_000
WORTH_SUMMING = 25  # hands. Summing up one takes as long as many, and queries scan so few in no time.
# A summary is compacted once it has more rows than: a factor * its compact size + spare rows.
_GROWTH, _SPARE_ROWS = 1.2, 2_000

_CODES = """
CREATE TABLE narrow.names AS SELECT 0 AS name_id, {name} FROM seats LIMIT 0;
CREATE TABLE narrow.settings AS SELECT 0 AS setting_id, {setting} FROM hands, (SELECT 0 AS hero) LIMIT 0;
CREATE TABLE narrow.flags AS SELECT 0 AS flags_id, {masks}, 0::BIGINT AS tallies FROM seats LIMIT 0;
CREATE TABLE narrow.summed AS SELECT 0::BIGINT AS hand_id;
CREATE TABLE narrow.sizes (name VARCHAR, compact_rows BIGINT);
""".format(name=", ".join(NAME), setting=", ".join(SETTING), masks=", ".join(MASKS))


def add(cursor: DuckDBPyConnection, chosen: str) -> None:
    """Adds the hands. Call it once they are stored, with their seats, actions and findings."""
    for among in _runs(cursor, chosen):
        stale.mark(cursor, among)
        _insert(cursor, among)


def subtract(cursor: DuckDBPyConnection, chosen: str) -> None:
    """Takes the hands out. Call it before they are deleted."""
    for among in _runs(cursor, chosen):
        stale.mark(cursor, among)
        _delete(cursor, among)


@contextmanager
def changing(cursor: DuckDBPyConnection, chosen: str, only_column: str = "") -> Iterator[None]:
    """Surrounds an update of the hands. With `only_column`, their nights and warnings stay current."""
    cursor.execute(f"CREATE TEMPORARY TABLE changing AS SELECT hand_id FROM {chosen}")
    yield
    for among in _runs(cursor, "changing"):
        if not only_column:
            stale.mark(cursor, among)
        _delete(cursor, among)
        _insert(cursor, among)
    cursor.execute("DROP TABLE changing")


def tidy(cursor: DuckDBPyConnection, thorough: bool = False) -> None:
    """Sums up the latest hands and compacts the summaries, for speed alone. Call it when a job ends.

    If `thorough`, it also erases every row, and so every player's name, of hands that have gone.
    """
    mark, last = cursor.execute(
        "SELECT hand_id, (SELECT max(hand_id) FROM narrow.hands) FROM narrow.summed"
    ).fetchall()[0]
    if thorough or (last or 0) - mark >= WORTH_SUMMING:
        for start in range(mark, last or 0, _SUMMED_AT_ONCE):
            _sum_up(cursor, f"hand_id > {start} AND hand_id <= {start + _SUMMED_AT_ONCE}")
        cursor.execute("UPDATE narrow.summed SET hand_id = greatest(hand_id, ?)", [last])
    _compact(cursor, thorough)
    if thorough:
        cursor.execute(
            """DELETE FROM narrow.names WHERE name_id NOT IN (SELECT name_id FROM narrow.sums_players);
            DELETE FROM narrow.flags WHERE flags_id NOT IN (SELECT flags_id FROM narrow.sums_flags);
            DELETE FROM narrow.settings WHERE setting_id NOT IN (SELECT setting_id FROM narrow.sums_hands)"""
        )


def is_current(cursor: DuckDBPyConnection) -> bool:
    """Whether the stored tables were made by today's definitions."""
    made = "FROM duckdb_tables() WHERE schema_name = 'narrow' AND table_name = 'settings' AND comment = ?"
    return bool(cursor.execute(made, [_signature()]).fetchall())


def prepare(cursor: DuckDBPyConnection, progress: Progress = lambda done, total: None) -> None:
    """Builds the tables from the stored hands, unless they are current."""
    if is_current(cursor):
        decisions.prepare(cursor)
        return
    cursor.execute(
        f"""DROP SCHEMA IF EXISTS rollups CASCADE;  -- which earlier releases kept in their place
        DROP SCHEMA IF EXISTS narrow CASCADE; CREATE SCHEMA narrow; {_CODES}
        COMMENT ON TABLE narrow.settings IS '{_signature()}'"""
    )
    with _staged(cursor, "false"):
        for table, (rows, *_) in TABLES.items():
            cursor.execute(f"CREATE TABLE narrow.{table} AS {rows.format(among='false')}")
    for name, scan in SUMMARIES.items():
        cursor.execute(f"CREATE TABLE narrow.sums_{name} AS {scan.sums(read(scan.table))}")
        cursor.execute("INSERT INTO narrow.sizes VALUES (?, 0)", [name])
    decisions.prepare(cursor)
    total = cursor.execute("SELECT count(*) FROM hands").fetchall()[0][0]
    if not total:
        return
    progress(0, total)
    with decisions.copying(cursor) as copy:
        for among in _runs(cursor, "hands"):
            _insert(cursor, among)
            copy(among)
            progress(cursor.execute("SELECT count(*) FROM narrow.hands").fetchall()[0][0], total)
    tidy(cursor)


def _signature() -> str:
    return sha256(repr([_CODES, WITH_SEATS, TABLES, SUMMARIES]).encode()).hexdigest()


def _runs(cursor: DuckDBPyConnection, chosen: str) -> Iterator[str]:
    """A test of `hand_id` for each run of the hands. Its range lets DuckDB skip blocks."""
    runs = cursor.execute(
        f"""SELECT min(hand_id), max(hand_id), count(DISTINCT hand_id) FROM {chosen}
            GROUP BY (hand_id - (SELECT min(hand_id) FROM {chosen})) // {_HANDS_AT_ONCE} ORDER BY 1"""
    ).fetchall()
    for first, last, hands in runs:
        within = f"hand_id BETWEEN {first} AND {last}"
        yield within if hands > last - first else f"{within} AND hand_id IN (SELECT hand_id FROM {chosen})"


def _insert(cursor: DuckDBPyConnection, among: str) -> None:
    with _staged(cursor, among):
        for table, queries in TABLES.items():
            for rows in queries:
                cursor.execute(f"INSERT INTO narrow.{table} {rows.format(among=among)}")
    _correct(cursor, among, "")
    decisions.follow(cursor, among)


def _delete(cursor: DuckDBPyConnection, among: str) -> None:
    _correct(cursor, among, "-")
    for table in TABLES:
        cursor.execute(f"DELETE FROM narrow.{table} WHERE {among}")


def _correct(cursor: DuckDBPyConnection, among: str, sign: str) -> None:
    """Appends the sums of those of the hands that the summaries cover."""
    summed = f"{among} AND hand_id <= {cursor.execute('FROM narrow.summed').fetchall()[0][0]}"
    if cursor.execute(f"SELECT 1 FROM narrow.hands WHERE {summed} LIMIT 1").fetchall():
        _sum_up(cursor, summed, sign)


def _sum_up(cursor: DuckDBPyConnection, where: str, sign: str = "") -> None:
    for name, scan in SUMMARIES.items():
        rows = f"(FROM {read(scan.table)} WHERE {where})"
        cursor.execute(f"INSERT INTO narrow.sums_{name} {scan.sums(rows, sign)}")


@contextmanager
def _staged(cursor: DuckDBPyConnection, among: str) -> Iterator[None]:
    """Gives the hands and their seats codes, as `new_hands`, `new_seats` and `flagged_seats`."""
    stored = f"(SELECT *, {PACKED} AS tallies FROM seats s WHERE {among})"
    _number(cursor, stored, "names", "name_id", NAME)
    _number(cursor, stored, "flags", "flags_id", FLAGGED)
    cursor.execute(
        f"""CREATE TEMPORARY VIEW new_seats AS {_coded(stored, "names", "name_id", NAME)};
        CREATE TEMPORARY VIEW flagged_seats AS {_coded("new_seats", "flags", "flags_id", FLAGGED)}"""
    )
    cursor.execute(f"CREATE TEMPORARY TABLE with_seats AS {WITH_SEATS.format(among=among)}")
    _number(cursor, "with_seats", "settings", "setting_id", SETTING)
    hands = _coded("with_seats", "settings", "setting_id", SETTING)
    cursor.execute(f"CREATE TEMPORARY TABLE new_hands AS {hands}")
    yield
    cursor.execute(
        "DROP TABLE new_hands; DROP VIEW flagged_seats; DROP VIEW new_seats; DROP TABLE with_seats"
    )


def _number(cursor: DuckDBPyConnection, rows: str, table: str, code: str, columns: tuple[str, ...]) -> None:
    """Gives codes to the rows' new combinations of the columns."""
    cursor.execute(
        f"""INSERT INTO narrow.{table}
        SELECT (SELECT coalesce(max({code}), 0) FROM narrow.{table}) + row_number() OVER (), own.*
        FROM (SELECT DISTINCT {", ".join(columns)} FROM {rows}) own
        ANTI JOIN narrow.{table} known ON {_same(columns)}"""
    )


def _coded(rows: str, table: str, code: str, columns: tuple[str, ...]) -> str:
    """A query for the rows with their codes."""
    return f"SELECT own.*, known.{code} FROM {rows} own JOIN narrow.{table} known ON {_same(columns)}"


def _same(columns: tuple[str, ...]) -> str:
    return " AND ".join(f"own.{name} IS NOT DISTINCT FROM known.{name}" for name in columns)


def _compact(cursor: DuckDBPyConnection, always: bool) -> None:
    """Merges the rows of each group into one, in the summaries that have grown."""
    for name, compact in cursor.execute("FROM narrow.sizes").fetchall():
        table, scan = f"narrow.sums_{name}", SUMMARIES[name]
        rows = cursor.execute(f"SELECT count(*) FROM {table}").fetchall()[0][0]
        if not always and rows <= _GROWTH * compact + _SPARE_ROWS:
            continue
        by = ", ".join(["setting_id", *scan.parts])
        sums = ", ".join(
            f"{'fsum' if measure.kind == 'DOUBLE' else 'sum'}({key})::{measure.kind} AS {key}"
            for key, measure in scan.measures.items()
        )
        cursor.execute(
            f"""CREATE OR REPLACE TABLE {table} AS
                SELECT {by}, {sums} FROM {table} r GROUP BY {by} HAVING sum(r.n) <> 0;
                UPDATE narrow.sizes SET compact_rows = (SELECT count(*) FROM {table}) WHERE name = '{name}'"""
        )
