"""Stored hands as polars frames. docs/reference/python.md has examples."""

import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any, Self, TypeVar

import polars as pl

from cardspeak.commands.options import database_path
from dashboard.pages.fair_play import printable
from service.fairness.answer import as_json
from service.fairness.operations import fairness
from service.people import whose_tournaments
from service.remote.client import NoServer, Remote, served
from service.remote.opening import in_use
from service.spots import prepare_spots
from service.tournaments.reading import tournaments
from warehouse.db import read_only
from warehouse.db.database import DatabaseBusy, DatabaseError
from warehouse.filters.definitions import FILTERS, Filters
from warehouse.tournaments.frame import frame_of

T = TypeVar("T")


class HandDatabase:
    """A database that is open for reading: through `cardspeak serve`, if that has it.

    Otherwise it holds the file. Close it, or use `with`, so that imports can run again.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._absolute = path.absolute()
        self._closed = False
        self._source = _reach(path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._closed = True
        if isinstance(self._source, read_only.Reader):
            self._source.close()

    def table(self, name: str) -> pl.DataFrame:
        """Any table or view, whole."""
        return self._read(read_only.table, name)

    def hands(self) -> pl.DataFrame:
        return self.table("hands")

    def seats(self) -> pl.DataFrame:
        return self.table("seats")

    def seat_facts(self) -> pl.DataFrame:
        return self.table("seat_facts")

    def actions(self) -> pl.DataFrame:
        return self.table("actions")

    def decisions(self) -> pl.DataFrame:
        """It is complete once `cardspeak adjust` has run, or `cardspeak serve` has had time."""
        return self.table("decisions")

    def findings(self) -> pl.DataFrame:
        return self.table("findings")

    def players(self) -> pl.DataFrame:
        return self.table("players")

    def player_stats(self) -> pl.DataFrame:
        return self.table("player_stats")

    def sql(self, query: str, parameters: Sequence[object] = ()) -> pl.DataFrame:
        """One SELECT statement, with a parameter for each `?`."""
        return self._read(read_only.select, query, list(parameters))

    def stats(self, **filters: object) -> pl.DataFrame:
        """The columns of `player_stats` and of saved spots, from the valid hands that the filters choose."""
        chosen = Filters(**{name: _filter(name, filters[name]) for name in filters})
        if behind := self._read(prepare_spots, chosen, True):
            warnings.warn(f"{behind} `cardspeak adjust` does that.", stacklevel=2)
        return self._read(read_only.stats, chosen)

    def tournaments(self, **filters: object) -> pl.DataFrame:
        """A row for each of your tournaments, as `cardspeak tournaments --json`, but with decimals."""
        chosen = Filters(**{name: _filter(name, filters[name]) for name in filters})
        if behind := self._read(prepare_spots, chosen):
            warnings.warn(f"{behind} `cardspeak adjust` does that.", stacklevel=2)
        if question := self._read(whose_tournaments, chosen):
            warnings.warn(question, stacklevel=2)
        return frame_of(self._read(tournaments, chosen))

    def fairness(
        self, *, html: str | PathLike[str] | None = None, hide_names: bool = False, **filters: object
    ) -> dict[str, Any]:
        """The tests of fair play, as `cardspeak fairness --json`. `html` names a file for the report."""
        chosen = Filters(**{name: _filter(name, filters[name]) for name in filters})
        target = None if html is None else Path(html).expanduser()
        if target is not None:
            printable.check_target(target, self._absolute)
        if behind := self._read(prepare_spots, chosen):
            warnings.warn(f"{behind} `cardspeak adjust` does that.", stacklevel=2)
        report = self._read(fairness, chosen, hide_names, target is not None)
        if target is not None:
            printable.save(report, target)
        return as_json(report)

    def _read(self, query: Callable[..., T], *args: object) -> T:
        if self._closed:
            raise DatabaseError(f"{self.path} has been closed. Open it again.")
        if isinstance(self._source, Remote):
            with suppress(NoServer):
                return self._source.run(query, *args)
            self._source = _reach(self._absolute)
        if isinstance(self._source, Remote):
            return self._source.run(query, *args)
        return query(self._source, *args)


def open_database(path: str | PathLike[str] | None = None) -> HandDatabase:
    """With no path, the database in your data folder. Raises DatabaseError if it cannot be read."""
    return HandDatabase(database_path(None if path is None else Path(path).expanduser()))


def _reach(path: Path) -> Remote | read_only.Reader:
    try:
        return served(path) or read_only.Reader(path)
    except DatabaseBusy:
        raise in_use(path) from None


def _filter(name: str, value: object) -> Any:
    if name not in FILTERS:
        raise TypeError(f'There is no filter "{name}". The filters are {", ".join(FILTERS)}.')
    if value is None:
        return None
    kind = FILTERS[name].type
    try:
        return kind.read(value if isinstance(value, str) else kind.write(value))
    except ValueError as error:
        raise ValueError(f"{name} must be {error}, not {value!r}.") from None
