"""Everyone's figures, from valid hands. An anonymous seat is nobody, so it has no row."""

from collections.abc import Sequence

import polars as pl

from warehouse.database import Database
from warehouse.filters import Filters
from warehouse.queries import ranking
from warehouse.queries.grid import NUMBER, TEXT, Window
from warehouse.queries.player import Row


def columns(keys: Sequence[str]) -> dict[str, str]:
    return {"player": TEXT, "room": TEXT, "hands": NUMBER} | dict.fromkeys(keys, NUMBER)


def player_count(database: Database, filters: Filters) -> int:
    return _ids(database, filters).n_unique()


def player_ids(database: Database, filters: Filters) -> set[int]:
    return set(_ids(database, filters))


def players(
    database: Database, filters: Filters, keys: Sequence[str], window: Window
) -> tuple[list[Row], int]:
    """The window's rows, and how many there are in all. A player has a row for each currency."""
    rows, total = ranking.page(database, filters, keys, columns(keys), window)
    return rows.to_dicts(), total


def most_seen(database: Database, filters: Filters, keys: Sequence[str], most: int) -> list[Row]:
    """Each in the currency that they played for most."""
    rows, _ = ranking.page(database, filters, keys, {}, Window(size=most))
    return rows.unique("player_id", keep="first", maintain_order=True).to_dicts()


def _ids(database: Database, filters: Filters) -> pl.Series:
    return ranking.ranked(database, filters, {}, Window())["player_id"]
