"""Lists of players, a row for each person in each currency, from valid hands.

The order is worked out once, from the columns that it needs. A page is then a slice of it, however far
down, and only its own players' figures are added up.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import polars as pl

from replay.findings import VALID
from warehouse.catalogue import STATISTICS
from warehouse.database import Database
from warehouse.filters import Clause, Filters
from warehouse.queries.grid import Window, narrowed
from warehouse.queries.merged import MERGED, PERSON_ID
from warehouse.rollups import figures
from warehouse.rollups.kept import PLAYERS, PLAYERS_IN_FULL
from warehouse.rollups.reading import summed
from warehouse.rollups.remembering import remembered

_ROW = ["player_id", "currency"]
_ABOUT = {
    "player": "coalesce(max(m.person), max(r.player))",
    "room": "if(min(r.room) = max(r.room), max(r.room), 'Several')",
    "is_sample": "bool_and(r.is_sample)",
}


def ranked(database: Database, filters: Filters, columns: Mapping[str, str], window: Window) -> pl.DataFrame:
    """The `player_id` and `currency` of every row that meets the window's conditions, in its order."""

    def rank() -> pl.DataFrame:
        for name, _ in window.order:
            if name not in columns:
                raise ValueError(f"Cannot sort by {name!r}")
        asked = [f'"{name}" {"DESC" if descends else "ASC"} NULLS LAST' for name, descends in window.order]
        order = ", ".join([*asked, "hands DESC", *_ROW])
        used = [name for name, _ in window.order] + [each.column for each in window.conditions]
        source, values = narrowed(_listed(database, filters, used), columns, window.conditions)
        return database.frame(f"SELECT {', '.join(_ROW)} {source} ORDER BY {order}", values)

    return remembered(database, ("ranked", filters, window.order, window.conditions), rank)


def page(
    database: Database, filters: Filters, keys: Iterable[str], columns: Mapping[str, str], window: Window
) -> tuple[pl.DataFrame, int]:
    """The window's rows, with these statistics, and how many rows there are in all."""
    everyone = ranked(database, filters, columns, window)
    shown = everyone.slice(window.start, window.size)
    leads = shown["player_id"].to_list()
    merged = database.rows(
        f"SELECT s.player_id FROM player_people s {MERGED} WHERE m.lead_id IN (SELECT unnest(?::BIGINT[]))",
        [leads],
    )
    ids = ", ".join(map(str, {*leads, *(member for (member,) in merged)}))
    only = f"r.player_id IN ({ids})" if ids else "false"
    rows = database.frame(*_listed(database, filters, [*_ABOUT, *keys], only))
    return shown.join(rows, on=_ROW, maintain_order="left"), everyone.height


def _listed(database: Database, filters: Filters, wanted: list[str], only: str = "true") -> Clause:
    columns = [f"{sql} AS {name}" for name, sql in _ABOUT.items() if name in wanted]
    columns.append(figures.columns(key for key in wanted if key in STATISTICS))
    return summed(
        database,
        PLAYERS,
        replace(filters, verdict=VALID),
        ", ".join(columns),
        {"player_id": PERSON_ID.replace("s.", "r."), "currency": "r.currency"},
        joined=MERGED.replace("s.player_id", "r.player_id"),
        only=only,
        instead=PLAYERS_IN_FULL,
    )
