"""Whether a database can be read to its last byte, and its tables agree with each other."""

from warehouse.database import Database
from warehouse.loading import JUDGED_TABLES

# What is wrong if the query finds a row
_FAULTS = {
    "a hand is stored twice": "FROM hands GROUP BY hand_id HAVING count(*) > 1",
    "a hand has no identity": "FROM hands ANTI JOIN hand_keys USING (hand_id)",
    "a hand has no text": "FROM hands ANTI JOIN copies USING (hand_id)",
    "a hand came from no import": "FROM hands ANTI JOIN sightings USING (hand_id)",
    "an import is missing": "FROM sightings ANTI JOIN imports USING (import_id)",
    **{
        f"a row of `{table}` has no hand": f"FROM {table} ANTI JOIN hands USING (hand_id)"
        for table in ("copies", "sightings", *JUDGED_TABLES[1:])
    },
    "seats are missing": "WHERE (SELECT sum(players) FROM hands) <> (SELECT count(*) FROM seats)",
    "the totals do not count the hands": (
        "WHERE (SELECT coalesce(sum(n), 0) FROM rollups.hands) <> (SELECT count(*) FROM hands)"
    ),
}


def faults(database: Database) -> list[str]:
    """Raises DatabaseError for a block that fails its checksum, which DuckDB tests whenever it reads one."""
    tables = "SELECT schema_name, table_name FROM duckdb_tables() WHERE database_name = current_database()"
    for names in database.rows(tables):
        table = ".".join('"{}"'.format(name.replace('"', '""')) for name in names)
        database.rows(f"SELECT bit_xor(hash(COLUMNS(*))) FROM {table}")
    return [fault for fault, sql in _FAULTS.items() if database.value(f"SELECT EXISTS (SELECT 1 {sql})")]
