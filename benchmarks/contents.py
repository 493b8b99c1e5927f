"""What a database holds, in a form that can be compared with another's."""

import tempfile
from pathlib import Path

import polars as pl
from polars.testing import assert_frame_equal

from warehouse.db import backups
from warehouse.db.database import Database
from warehouse.derived import narrow, scans, totals
from warehouse.filters.definitions import Filters
from warehouse.load.loading import JUDGED_TABLES
from warehouse.stats.stats_json import stats_json

TABLES = (*JUDGED_TABLES, "hand_keys", "copies", "players", "player_people")
_REBUILT: dict[str, dict[str, pl.DataFrame]] = {}


def contents(database: Database) -> dict[str, object]:
    """Every value but each hand's `import_id`, and the statistics as `stats --json` has them."""
    stats = {f"stats of {name}": stats_json(database, Filters(player=name)) for name in (None, "me")}
    return _digests(database) | stats


def inconsistencies(database: Database) -> list[str]:
    """Includes each private table that differs from one made afresh from the hands."""
    found = backups.faults(database)
    if database.value("SELECT coalesce(sum(hands), 0) - (SELECT count(*) FROM sightings) FROM import_files"):
        found.append("the imports' reports do not count the hands")
    fresh = _fresh_derived(database)
    for name, kept in _derived(database).items():
        try:
            assert_frame_equal(kept, fresh[name], rel_tol=1e-9, abs_tol=1e-6)
        except AssertionError:
            found.append(f"`narrow.{name}` is wrong")
    return found


def _digests(database: Database) -> dict[str, object]:
    digest = "SELECT count(*), sum(hash(row(*COLUMNS(lambda name: name <> 'import_id')))) FROM {}"
    return {table: database.rows(digest.format(table)) for table in TABLES}


def _fresh_derived(database: Database) -> dict[str, pl.DataFrame]:
    """Made once for the same rows."""
    rows = repr(_digests(database))
    if rows not in _REBUILT:
        with tempfile.TemporaryDirectory() as folder:
            database.copy_to(path := Path(folder) / "copy.duckdb")
            with Database(path) as copy:
                copy.execute("COMMENT ON TABLE narrow.settings IS 'to be rebuilt'")
            with Database(path) as rebuilt:
                _REBUILT[rows] = _derived(rebuilt)
    return _REBUILT[rows]


def _derived(database: Database) -> dict[str, pl.DataFrame]:
    """Each summary as a page reads it, and a digest of each narrow table, without their codes."""
    frames = {}
    setting = ", ".join(name for name in narrow.SETTING if name != "hero")
    meanings = {"name_id": "player_id, player", "flags_id": ", ".join(narrow.FLAGGED)}
    for name, scan in scans.SUMMARIES.items():
        rows, values = totals.sums(database, scan, Filters(include_samples=True))
        by = ", ".join([setting, *(meanings.get(part, part) for part in scan.parts)])
        named = "JOIN narrow.names USING (name_id, is_hero)" if "name_id" in scan.parts else ""
        sums = ", ".join(f"coalesce(sum({name}), 0)::DOUBLE AS {name}" for name in scan.measures)
        frames[f"sums_{name}"] = database.frame(
            f"SELECT {by}, {sums} FROM {rows} r {named} GROUP BY {by} HAVING sum(r.n) <> 0 ORDER BY {by}",
            values,
        )
    for table in narrow.TABLES:
        columns = "COLUMNS(lambda name: name NOT IN ('setting_id', 'name_id', 'flags_id', 'added'))"
        frames[table] = database.frame(
            f"SELECT bit_xor(hash(row(*{columns})))::VARCHAR AS bits FROM narrow.{table}"
        )
    return frames
