"""Which hands the tests of fair play look at."""

from dataclasses import dataclass
from functools import cached_property

import polars as pl

from warehouse.db.database import Database
from warehouse.fairness.copies import COPIES
from warehouse.filters.definitions import Filters
from warehouse.user.saved_spots import with_saved_spots


@dataclass(frozen=True)
class Tested:
    """The valid hands that meet the filters, each once."""

    database: Database
    filters: Filters
    last_id: int | None = None  # keeps out the hands that an import adds while the tests run

    def frame(self, sql: str) -> pl.DataFrame:
        """Runs a query in which `tested` stands for those rows of `hands`. It may begin with its own WITH.

        `chosen` is the same with every verdict.
        """
        if self.copies.is_empty():
            return self._frame(sql, "true")
        with self.database.view("second_copies", self.copies):
            return self._frame(sql, "hand_id NOT IN (FROM second_copies)")

    @cached_property
    def copies(self) -> pl.DataFrame:
        """The `hand_id` of each hand that is left out, since it is also stored under another."""
        return self._frame(COPIES, "true")

    def _frame(self, sql: str, condition: str) -> pl.DataFrame:
        where, given = with_saved_spots(self.database, self.filters).where()
        if self.last_id is not None:
            where += f" AND h.hand_id <= {self.last_id:d}"
        return self.database.frame(
            f"""WITH chosen AS NOT MATERIALIZED (FROM hands h WHERE {where} AND {condition}),
            tested AS NOT MATERIALIZED (FROM chosen WHERE verdict = 'valid') FROM ({sql})""",
            given,
        )
