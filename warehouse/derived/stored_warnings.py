"""The audit's warnings as the pages read them, from stored rows. Those of a stale venue are left out."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import polars as pl

from warehouse.audit import query
from warehouse.audit.coverage import Coverage, coverage
from warehouse.audit.warnings import KINDS, same_ids, worded
from warehouse.db.database import Database
from warehouse.derived.stale import AUDIT, is_current
from warehouse.filters.choices import holdings
from warehouse.queries import keyset
from warehouse.queries.hands import id_test

_UNEXCUSED = (
    f"{query.unexcused('(SELECT rowid AS warning_id, * FROM digest.warnings)')} AND {is_current(AUDIT)}"
)
_ORDER = (("played_at", True), ("hand_id", True), ("player", False), ("warning_id", False))


def counts(database: Database) -> dict[str, int]:
    """How many warnings there are of each kind. Samples count only until the user has hands of their own."""
    found = dict(database.rows(f"SELECT kind, count(*) {_counted(database)} GROUP BY kind"))
    return {kind: found.get(kind, 0) for kind in KINDS}


def covered(database: Database) -> Coverage:
    """How much of the hands that `counts` is about could be tested."""
    where = f"{is_current(AUDIT)} AND NOT is_sample" if holdings(database).own else is_current(AUDIT)
    return coverage(database.rows(f"SELECT reasons, sum(times) FROM digest.tallies WHERE {where} GROUP BY 1"))


def of_kind(database: Database, kind: str, start: int, most: int, total: int) -> pl.DataFrame:
    """A page of the `total` warnings of one kind, the latest first, with the columns of `audit`."""
    listing = keyset.Listing(f"{_counted(database)} AND kind = ?", (kind,), _ORDER, ("warning_id",))
    among = id_test("warning_id", keyset.keys_at(database, listing, start, most, total)["warning_id"])
    return worded(
        database, database.frame(f"SELECT * {_UNEXCUSED} AND {among} ORDER BY {listing.ordering()}")
    )


def about(database: Database, hand_ids: Sequence[int]) -> pl.DataFrame:
    """The warnings whose later hand is one of these."""
    among = id_test("hand_id", hand_ids)
    return worded(
        database, database.frame(f"SELECT * {_UNEXCUSED} AND {among} ORDER BY {query.LATEST_FIRST}")
    )


@contextmanager
def recomputed(database: Database, where: str, pause: Callable[[], None]) -> Iterator[dict[str, str]]:
    pause()
    with database.view("changed_ids", same_ids(database)):
        database.execute(f"CREATE OR REPLACE TEMP TABLE new_warnings AS {query.found(where)}")
    yield {
        "warnings": f"SELECT * EXCLUDE (reasons) FROM new_warnings WHERE kind <> '{query.TALLY}'",
        "tallies": f"SELECT venue, is_sample, reasons, times FROM new_warnings WHERE kind = '{query.TALLY}'",
    }
    database.execute("DROP TABLE new_warnings")


def _counted(database: Database) -> str:
    return f"{_UNEXCUSED} AND NOT is_sample" if holdings(database).own else _UNEXCUSED
