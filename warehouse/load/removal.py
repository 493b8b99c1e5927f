"""Taking an import out again. Call these inside one transaction."""

from warehouse.db.database import Database, DatabaseError
from warehouse.derived import decisions, upkeep
from warehouse.load import known_chunks, ledger_files, summary_files
from warehouse.load.loading import JUDGED_TABLES
from warehouse.load.reports import RUNNING
from warehouse.nights import stored
from warehouse.queries import unreadable_files
from warehouse.queries.imports import is_recorded
from warehouse.tournaments import statements
from warehouse.user import seating

# Each hand that the import supplied, with the first of its other sightings.
_AFFECTED = """
CREATE TEMPORARY TABLE affected AS
SELECT hand_id,
       min(struct_pack(import_id, file_index, line)) FILTER (import_id <> $1) AS other,
       bool_and(is_sample) FILTER (import_id <> $1) AS is_sample,
       min(copy_id) <> max(copy_id) OR min(house_rules) <> max(house_rules) AS differs
FROM sightings JOIN imports USING (import_id)
WHERE hand_id IN (SELECT hand_id FROM sightings WHERE import_id = $1)
GROUP BY hand_id
"""

_FALL_BACK = """
UPDATE hands SET import_id = f.import_id, source = f.source, line = a.other.line, is_sample = a.is_sample
FROM affected a JOIN import_files f ON f.import_id = a.other.import_id AND f.file_index = a.other.file_index
WHERE hands.hand_id = a.hand_id
"""

# Findings and ledger entries name lines of the file, so they are made again when the file changes.
_STALE = """
SELECT hand_id FROM affected
WHERE other IS NOT NULL AND (
    differs OR hand_id IN (SELECT hand_id FROM findings UNION ALL SELECT hand_id FROM ledger_entries)
)
ORDER BY hand_id
"""

# A result that was tried out on a sample would otherwise stay behind as the user's own money.
_ENTERED_FOR_SAMPLES = """
DELETE FROM entered_results WHERE (room, tournament) IN (
    SELECT (room, tournament) FROM tournament_statements WHERE copy_id IN (
        SELECT copy_id FROM summary_files JOIN imports USING (import_id) WHERE import_id = ? AND is_sample))
"""


def withdraw(database: Database, import_id: int) -> tuple[int, list[int]]:
    """Removes an import. Returns how many hands went, and the ids of others that must be judged again."""
    status = database.value("SELECT status FROM imports WHERE import_id = ?", [import_id])
    if status is None:
        raise LookupError(f"There is no import {import_id}.")
    if status == RUNNING:
        raise DatabaseError(f"Import {import_id} is still running. Cancel it, or let it finish.")
    if is_recorded(database, import_id):
        stored.erase_recorded(database)
    database.execute(_ENTERED_FOR_SAMPLES, [import_id])
    database.execute(_AFFECTED, [import_id])
    gone = database.value(
        f"SELECT count(*) FROM affected WHERE other IS NULL AND hand_id NOT IN {unreadable_files.IDS}"
    )
    upkeep.subtract(database.cursor(), "affected")
    decisions.forget(database.cursor(), "(FROM affected WHERE other IS NULL)")
    statements.forget_hands(database, "(FROM affected WHERE other IS NULL)")
    ledger_files.withdraw(database, import_id)
    summary_files.withdraw(database, import_id)
    for table in ("sightings", "import_files", "rejudgings", "imports"):
        database.execute(f"DELETE FROM {table} WHERE import_id = ?", [import_id])
    for table in (*JUDGED_TABLES, "other_heroes"):
        database.execute(
            f"DELETE FROM {table} WHERE hand_id IN (SELECT hand_id FROM affected WHERE other IS NULL)"
        )
    database.execute(
        """DELETE FROM copies c WHERE hand_id IN (SELECT hand_id FROM affected)
           AND NOT EXISTS (FROM sightings s WHERE s.hand_id = c.hand_id AND s.copy_id = c.copy_id)"""
    )
    known_chunks.forget(database, "affected")
    database.execute(_FALL_BACK)
    upkeep.add(database.cursor(), "(FROM affected WHERE other IS NOT NULL)")
    stale = database.frame(_STALE)["hand_id"].to_list()
    database.execute("DROP TABLE affected")
    upkeep.tidy(database.cursor(), thorough=True)
    return gone, stale


def forget_absent_players(database: Database) -> None:
    """Deletes the players who have no hand or summary left. The user's merges stay, in case they return."""
    seated = """SELECT player_id FROM seats WHERE player_id IS NOT NULL
        UNION ALL SELECT hero_id FROM tournament_statements WHERE hero_id IS NOT NULL"""
    database.execute(f"DELETE FROM players WHERE player_id NOT IN ({seated})")
    seating.settle(database.cursor())
