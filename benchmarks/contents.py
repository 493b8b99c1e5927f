"""What a database holds, in a form that can be compared with another's."""

import tempfile
from pathlib import Path

import polars as pl
from polars.testing import assert_frame_equal

from warehouse import soundness
from warehouse.database import Database
from warehouse.filters import Filters
from warehouse.loading import JUDGED_TABLES
from warehouse.rollups.kept import ROLLUPS
from warehouse.stats_json import stats_json

TABLES = (*JUDGED_TABLES, "hand_keys", "copies", "players", "player_people")


def contents(database: Database) -> dict[str, object]:
    """Every value but each hand's `import_id`, and the statistics as `stats --json` has them."""
    digest = "SELECT count(*), sum(hash(row(*COLUMNS(lambda name: name <> 'import_id')))) FROM {}"
    found: dict[str, object] = {table: database.rows(digest.format(table)) for table in TABLES}
    return found | {f"stats of {name}": stats_json(database, Filters(player=name)) for name in (None, "me")}


def inconsistencies(database: Database) -> list[str]:
    """Includes each rollup that differs from one made afresh from the hands."""
    found = soundness.faults(database)
    if database.value("SELECT coalesce(sum(hands), 0) - (SELECT count(*) FROM sightings) FROM import_files"):
        found.append("the imports' reports do not count the hands")
    with tempfile.TemporaryDirectory() as folder:
        database.copy_to(path := Path(folder) / "copy.duckdb")
        with Database(path) as copy:
            copy.execute("COMMENT ON TABLE rollups.settings IS 'to be rebuilt'")
        with Database(path) as rebuilt:
            for (name, kept), fresh in zip(
                _rollups(database).items(), _rollups(rebuilt).values(), strict=True
            ):
                try:
                    assert_frame_equal(kept, fresh, rel_tol=1e-9, abs_tol=1e-6)
                except AssertionError:
                    found.append(f"the rollup `{name}` is wrong")
    return found


def _rollups(database: Database) -> dict[str, pl.DataFrame]:
    frames = {}
    for rollup in ROLLUPS:
        by = ", ".join([rollup.key, *rollup.parts])
        sums = ", ".join(f"sum({name})::DOUBLE AS {name}" for name in rollup.measures)
        frames[rollup.name] = database.frame(
            f"""SELECT {by}, {sums} FROM rollups.{rollup.name} r
                GROUP BY {by} HAVING sum(r.n) <> 0 ORDER BY {by}"""
        )
    return frames
