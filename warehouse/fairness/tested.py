"""Which hands the tests of fair play look at."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from replay.record.traits import RECORDED
from warehouse.db.database import Database
from warehouse.fairness.copies import COPIES
from warehouse.filters.definitions import Filters
from warehouse.user.saved_spots import with_saved_spots

# The recorder gives each hand an `_id`, and an export names the hand that it copies. Another log may call its
# room by the same name, and is taken at its word if it has hole cards in nearly every hand.
_RECORDED = f"""
WITH at_home AS (FROM hands WHERE room = '{RECORDED}')
SELECT hand_id FROM at_home JOIN copies USING (hand_id, copy_id)
JOIN (SELECT hand_id, count(cards) > 0 AS has_cards FROM seats SEMI JOIN at_home USING (hand_id) GROUP BY ALL)
    USING (hand_id)
QUALIFY avg(has_cards::INTEGER) OVER (PARTITION BY import_id) < 0.95
    OR at_home.format <> 'phh' OR regexp_matches(text, '(?m)^_(id|copy_of) = ')"""


@dataclass(frozen=True)
class Tested:
    """The valid hands that meet the filters, each once."""

    database: Database
    filters: Filters
    last_id: int | None = None  # keeps out the hands that an import adds while the tests run

    def frame(self, sql: str) -> pl.DataFrame:
        """Runs a query in which `tested` stands for those rows of `hands`. It may begin with its own WITH.

        `chosen` is the same with every verdict, and `recorded` is the property of that name.
        """
        with self.database.view("second_copies", self.copies), self.database.view("recorded", self.recorded):
            return self._frame(
                sql, "true" if self.copies.is_empty() else "hand_id NOT IN (FROM second_copies)"
            )

    @cached_property
    def recorded(self) -> pl.DataFrame:
        """The `hand_id` of each hand whose cards were entered only when they mattered."""
        return self.database.frame(_RECORDED)

    def once(self, query: Callable[["Tested"], pl.DataFrame]) -> pl.DataFrame:
        """What `query` gives for these hands, kept for the next test that asks."""
        if query not in self._kept:
            self._kept[query] = query(self)
        return self._kept[query]

    @cached_property
    def _kept(self) -> dict[object, pl.DataFrame]:
        return {}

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
