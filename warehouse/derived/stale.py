"""The tables of the stored nights and audit warnings, and the record of which are out of date.

Both are worked out from all the hands of a venue, which is one tournament or one named cash table. So a
change to a hand makes its whole venue stale. The tables are in the private schema `digest`.
"""

from duckdb import DuckDBPyConnection

from warehouse.db.traits import format_has, room_has

# The venue of `hands h`. A room whose logs may rename a table is one venue.
VENUE = f"""concat_ws(chr(31), h.room, h.tournament,
    if(h.tournament = '' AND NOT h.{room_has("renames_tables")}, h.table_name, ''))"""

# The two subjects, as the column `digest` names them
AUDIT = "audit"
NIGHTS = "nights"

# Raise it when the audit or the nights change their rules or tables: each database then starts afresh.
_VERSION = "3"

_TABLES = """
DROP SCHEMA IF EXISTS digest CASCADE;
CREATE SCHEMA digest;
CREATE SEQUENCE digest.change_ids;
CREATE TABLE digest.stale (
    change_id BIGINT, digest VARCHAR, venue VARCHAR, first_id BIGINT, last_id BIGINT, hands BIGINT);
CREATE TABLE digest.venues (digest VARCHAR, venue VARCHAR, first_id BIGINT, last_id BIGINT, hands BIGINT);
CREATE TABLE digest.warnings (
    venue VARCHAR, is_sample BOOLEAN, kind VARCHAR, hand_id BIGINT, previous_hand_id BIGINT,
    player VARCHAR, had DECIMAL(38, 6), brought DECIMAL(38, 6), stack DECIMAL(38, 6), amount DECIMAL(38, 6),
    logs_buy_ins BOOLEAN, may_be_top_up BOOLEAN, skipped BIGINT,
    changed STRUCT(player VARCHAR, change DECIMAL(38, 6))[],
    paid_in DECIMAL(38, 6), paid_out DECIMAL(38, 6), held DECIMAL(38, 6), raked DECIMAL(38, 6),
    room VARCHAR, table_name VARCHAR, currency VARCHAR, bb_unit DECIMAL(18, 6), played_at TIMESTAMP,
    hand_number VARCHAR, source VARCHAR, format VARCHAR, previous_hand_number VARCHAR, times BIGINT,
    button VARCHAR, last_button VARCHAR, passed_over VARCHAR[], blind_stayed BOOLEAN);
CREATE TABLE digest.tallies (venue VARCHAR, is_sample BOOLEAN, reasons VARCHAR, times BIGINT);
CREATE TABLE digest.nights (
    venue VARCHAR, night_id BIGINT, name VARCHAR, is_sample BOOLEAN, currency VARCHAR,
    started_at TIMESTAMP, ended_at TIMESTAMP, hands BIGINT, imbalance DECIMAL(38, 6), has_gaps BOOLEAN,
    date DATE, "group" VARCHAR,
    hand_ids BIGINT[], first_id BIGINT, last_id BIGINT, before_id BIGINT, after_id BIGINT,
    player_ids BIGINT[]);
CREATE TABLE digest.night_results (
    venue VARCHAR, night_id BIGINT, place INTEGER, identity VARCHAR, name VARCHAR, own_name VARCHAR,
    room_player_id VARCHAR, net DECIMAL(38, 6), hands BIGINT, bought_in DECIMAL(38, 6));
CREATE TABLE digest.merges (player_id BIGINT, person_id INTEGER, name VARCHAR);
"""

_MARK = f"""
INSERT INTO digest.stale
SELECT nextval('digest.change_ids'), * FROM (
    SELECT unnest(if(at_home, ['{AUDIT}', '{NIGHTS}'], ['{AUDIT}'])), venue, first_id, last_id, hands FROM (
        SELECT {VENUE} AS venue, min(hand_id) AS first_id, max(hand_id) AS last_id, count(*) AS hands,
            bool_or(h.tournament = '' AND h.{format_has("home_games")}) AS at_home
        FROM hands h WHERE {{}} GROUP BY 1))"""


def prepare(cursor: DuckDBPyConnection) -> None:
    """Creates the tables, with every venue stale, unless they exist in this version."""
    made = "FROM duckdb_tables() WHERE schema_name = 'digest' AND table_name = 'stale' AND comment = ?"
    if not cursor.execute(made, [_VERSION]).fetchall():
        cursor.execute(f"{_TABLES} COMMENT ON TABLE digest.stale IS '{_VERSION}'")
        mark(cursor, "true")


def mark(cursor: DuckDBPyConnection, where: str) -> None:
    """Makes the venues of these stored `hands h` stale. Call it in the transaction that changes them."""
    cursor.execute(_MARK.format(where))


def is_current(subject: str) -> str:
    """A condition that a stored row's venue is not stale. `subject` is AUDIT or NIGHTS."""
    return f"venue NOT IN (SELECT venue FROM digest.stale WHERE digest = '{subject}')"
