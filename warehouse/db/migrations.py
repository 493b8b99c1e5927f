"""The schema's version, and the steps that bring an older database up to it."""

import sys
from importlib.resources import files

from duckdb import DuckDBPyConnection

from warehouse.db.views import create_views, has_current_views
from warehouse.derived import decisions, stale, upkeep
from warehouse.user import seating

_WORTH_SHOWING = 20_000  # hands

# STEPS[0] takes version 1 to version 2, and so on. A released step is never edited.
STEPS: list[str] = [
    """
    CREATE SCHEMA rollups;
    CREATE TABLE watched_folders (
        folder VARCHAR NOT NULL,
        house_rules VARCHAR NOT NULL,
        import_id INTEGER,
        stamp VARCHAR NOT NULL
    );
    CREATE TABLE watched_files (
        folder VARCHAR NOT NULL,
        path VARCHAR NOT NULL,
        inode VARCHAR NOT NULL,
        version VARCHAR NOT NULL,
        encoding VARCHAR NOT NULL,
        size BIGINT NOT NULL,
        checksum BIGINT NOT NULL,
        edges BIGINT NOT NULL,
        position BIGINT NOT NULL,
        line BIGINT NOT NULL,
        reports VARCHAR NOT NULL,
        removed BOOLEAN NOT NULL
    );
    """,
    """
    CREATE TABLE ledger_files (
        import_id INTEGER NOT NULL,
        file_index INTEGER NOT NULL,
        copy_id BIGINT NOT NULL,
        night_id BIGINT NOT NULL,
        text VARCHAR NOT NULL
    );
    CREATE TABLE ledger_sessions (
        copy_id BIGINT NOT NULL,
        line BIGINT NOT NULL,
        player_id BIGINT NOT NULL,
        player VARCHAR NOT NULL,
        room_player_id VARCHAR NOT NULL,
        started_at TIMESTAMP,
        ended_at TIMESTAMP,
        buy_in DECIMAL(38, 6) NOT NULL,
        buy_out DECIMAL(38, 6) NOT NULL,
        stack DECIMAL(38, 6) NOT NULL
    );
    CREATE SEQUENCE night_numbers START 1000000001;
    CREATE TABLE stored_nights (
        night_id VARCHAR NOT NULL,
        night_number BIGINT NOT NULL,
        name VARCHAR NOT NULL,
        group_name VARCHAR NOT NULL,
        local_date DATE NOT NULL,
        zone VARCHAR NOT NULL,
        currency VARCHAR NOT NULL,
        rate DECIMAL(18, 6),
        rate_currency VARCHAR NOT NULL,
        players VARCHAR NOT NULL,
        paid VARCHAR NOT NULL,
        live VARCHAR NOT NULL,
        revision INTEGER NOT NULL,
        changed VARCHAR NOT NULL
    );
    CREATE TABLE night_filings (
        night_id BIGINT NOT NULL,
        group_name VARCHAR NOT NULL,
        local_date DATE,
        rate DECIMAL(18, 6),
        rate_currency VARCHAR NOT NULL,
        default_group VARCHAR NOT NULL
    );
    CREATE TABLE night_payments (
        night_id BIGINT NOT NULL,
        payer VARCHAR NOT NULL,
        payee VARCHAR NOT NULL,
        amount DECIMAL(38, 6) NOT NULL,
        currency VARCHAR NOT NULL
    );
    CREATE TABLE night_entries (
        night_id VARCHAR NOT NULL,
        position INTEGER NOT NULL,
        kind VARCHAR NOT NULL,
        hand_id BIGINT,
        entry VARCHAR NOT NULL
    );
    CREATE TABLE group_links (
        link_key VARCHAR NOT NULL,
        group_name VARCHAR NOT NULL,
        night_id BIGINT,
        zone VARCHAR NOT NULL
    );
    CREATE TABLE saved_spots (
        name VARCHAR NOT NULL,
        spot VARCHAR NOT NULL
    );
    CREATE TABLE night_changes (
        night_id VARCHAR NOT NULL,
        change_id VARCHAR NOT NULL
    );
    ALTER TABLE imports ADD COLUMN keeps_rules BOOLEAN DEFAULT false;
    CREATE TABLE known_chunks (
        chunk_id BIGINT NOT NULL,
        place INTEGER NOT NULL,
        hand_id BIGINT NOT NULL,
        copy_id BIGINT NOT NULL,
        line BIGINT NOT NULL,
        format VARCHAR NOT NULL,
        verdict VARCHAR NOT NULL,
        problem VARCHAR
    );
    CREATE TABLE other_heroes (
        hand_id BIGINT NOT NULL,
        player_id BIGINT NOT NULL
    );
    CREATE TABLE reviewed_decisions (
        hand_id BIGINT NOT NULL,
        step INTEGER NOT NULL
    );
    CREATE TABLE summary_files (
        import_id INTEGER NOT NULL,
        file_index INTEGER NOT NULL,
        line BIGINT NOT NULL,
        copy_id BIGINT NOT NULL,
        text VARCHAR NOT NULL
    );
    CREATE TABLE tournament_statements (
        hand_id BIGINT,
        copy_id BIGINT NOT NULL,
        room VARCHAR NOT NULL,
        tournament VARCHAR NOT NULL,
        name VARCHAR NOT NULL,
        hero VARCHAR NOT NULL,
        hero_id BIGINT,
        game VARCHAR,
        betting_limit VARCHAR,
        kind VARCHAR,
        started_at TIMESTAMP,
        level VARCHAR NOT NULL,
        currency VARCHAR,
        prize_currency VARCHAR,
        buy_in DECIMAL(38, 6),
        bounty DECIMAL(38, 6),
        fee DECIMAL(38, 6),
        rebuy_cost DECIMAL(38, 6),
        add_on_cost DECIMAL(38, 6),
        entries BIGINT,
        rebuys BIGINT,
        add_ons BIGINT,
        entrants BIGINT,
        prize_pool DECIMAL(38, 6),
        lists_everyone BOOLEAN NOT NULL,
        knockout BOOLEAN NOT NULL,
        prizes_include_bounties BOOLEAN NOT NULL,
        rebuys_paid DECIMAL(38, 6)
    );
    CREATE TABLE tournament_finishes (
        hand_id BIGINT,
        copy_id BIGINT NOT NULL,
        line BIGINT NOT NULL,
        player_id BIGINT,
        player VARCHAR NOT NULL,
        place BIGINT,
        prize DECIMAL(38, 6),
        ticket VARCHAR NOT NULL,
        bounties DECIMAL(38, 6),
        finish_index INTEGER NOT NULL
    );
    CREATE TABLE tournament_findings (
        hand_id BIGINT,
        copy_id BIGINT NOT NULL,
        code VARCHAR NOT NULL,
        severity VARCHAR NOT NULL,
        line BIGINT NOT NULL,
        message VARCHAR NOT NULL
    );
    CREATE TABLE entered_results (
        room VARCHAR NOT NULL,
        tournament VARCHAR NOT NULL,
        name VARCHAR,
        started_at TIMESTAMP,
        kind VARCHAR,
        currency VARCHAR,
        entries INTEGER,
        cost DECIMAL(18, 6),
        entrants INTEGER,
        place INTEGER,
        prize DECIMAL(18, 6),
        bounties DECIMAL(18, 6),
        recorded_currency VARCHAR,
        recorded_prize_currency VARCHAR
    );
    CREATE TABLE rejudgings (
        import_id INTEGER NOT NULL,
        verdict_before VARCHAR NOT NULL,
        verdict_after VARCHAR NOT NULL,
        hands BIGINT NOT NULL
    );
    """,
]


def current_version() -> int:
    return len(STEPS) + 1


def stored_version(cursor: DuckDBPyConnection) -> int | None:
    """The file's schema version: 0 if it is empty, and None if another program made it."""
    tables = {
        name for (name,) in cursor.execute("SELECT table_name FROM information_schema.tables").fetchall()
    }
    if not tables:
        return 0
    if not tables >= {"schema_version", "sightings"}:
        return None
    version: int | None = cursor.execute("SELECT max(version) FROM schema_version").fetchall()[0][0]
    return version


def is_current(cursor: DuckDBPyConnection, version: int) -> bool:
    """Whether the schema, the narrow tables and the views are all today's."""
    return version == current_version() and all(
        test(cursor) for test in (upkeep.is_current, decisions.is_current, has_current_views)
    )


def migrate(cursor: DuckDBPyConnection, version: int) -> None:
    """Creates or upgrades the schema. Call it in a transaction, so that a failed step changes nothing.

    On a current database, it only rebuilds the narrow tables and views if the catalogue has changed.
    """
    if is_current(cursor, version):
        stale.prepare(cursor)
        return
    if version == 0:
        cursor.execute(files("warehouse").joinpath("schema.sql").read_text(encoding="utf-8"))
    else:
        for step in STEPS[version - 1 :]:
            cursor.execute(step)
    stale.prepare(cursor)
    upkeep.prepare(cursor, _show_progress)
    create_views(cursor)
    seating.settle(cursor)
    cursor.execute("DELETE FROM schema_version")
    cursor.execute("INSERT INTO schema_version VALUES (?)", [current_version()])


def _show_progress(done: int, total: int) -> None:
    """Counts the hands on one line, where there are enough to keep someone waiting."""
    if total >= _WORTH_SHOWING:
        line = f"\rPreparing the statistics: {done:,} of {total:,} hands"
        print(line, end="\n" if done == total else "", file=sys.stderr, flush=True)
