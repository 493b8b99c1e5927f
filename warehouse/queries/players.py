"""Lists of players' figures, from valid hands. Merged players are one, and anonymous seats have no row."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

import polars as pl

from replay.record.findings import VALID
from warehouse.db.database import Database
from warehouse.derived import measures
from warehouse.derived.choosing import among, choose
from warehouse.derived.scans import PLAYERS, Scan
from warehouse.derived.totals import is_summarized, scanned, sums
from warehouse.filters.definitions import Clause, Filters
from warehouse.filters.players import MERGED, PERSON_ID
from warehouse.queries.grid import NUMBER, TEXT, Window, narrowed
from warehouse.queries.player import Row, with_notes
from warehouse.spots import own_statistics
from warehouse.stats.catalogue import STATISTICS
from warehouse.user.saved_spots import saved_spots

PLAYER_RATES = ("vpip", "pfr")
PLAYER_STATISTICS = ("result", "result_bb_per_100", *PLAYER_RATES)
# The net is not shown, but an export's address may filter by it.
PLAYER_COLUMNS = {"player": TEXT, "room": TEXT, "currency": TEXT, "hands": NUMBER} | dict.fromkeys(
    (*PLAYER_STATISTICS, "net", "bb_per_100"), NUMBER
)

_VARIANT_KEYS = with_notes(PLAYER_STATISTICS)
_ROW = ["player_id", "currency"]
_ABOUT = {
    "player": "coalesce(max(m.person), max(s.player))",
    "room": "if(min(r.room) = max(r.room), max(r.room), 'Several')",
    "is_sample": "bool_and(r.is_sample)",
}


def ranked(
    database: Database, filters: Filters, keys: Sequence[str], columns: Mapping[str, str], window: Window
) -> pl.DataFrame:
    """The `player_id` and `currency` of every row that meets the window's conditions, in its order.

    `keys` are the statistics that will be shown, which one scan then serves too.
    """

    def rank() -> pl.DataFrame:
        for name, _ in window.order:
            if name not in columns:
                raise ValueError(f"Cannot sort by {name!r}")
        asked = [f'"{name}" {"DESC" if descends else "ASC"} NULLS LAST' for name, descends in window.order]
        order = ", ".join([*asked, "hands DESC", *_ROW])
        used = [name for name, _ in window.order] + [each.column for each in window.conditions]
        with _seats(database, filters, used, keys) as seats:
            source, values = narrowed(_listed(database, filters, seats, used), columns, window.conditions)
            return database.frame(f"SELECT {', '.join(_ROW)} {source} ORDER BY {order}", values)

    return database.cached(("ranked", filters, window.order, window.conditions), rank)


def page(
    database: Database, filters: Filters, keys: Sequence[str], columns: Mapping[str, str], window: Window
) -> tuple[pl.DataFrame, int]:
    """The window's rows, with these statistics, and how many rows there are in all."""
    everyone = ranked(database, filters, keys, columns, window)
    shown = everyone.slice(window.start, window.size)
    leads = shown["player_id"].to_list()
    names = database.rows(
        f"SELECT name_id FROM narrow.names s {MERGED} WHERE {PERSON_ID} IN (SELECT unnest(?::BIGINT[]))",
        [leads],
    )
    only = among("name_id", [name_id for (name_id,) in names])
    with _seats(database, filters, keys, keys, only) as seats:
        rows = database.frame(*_listed(database, filters, seats, [*_ABOUT, *keys], only))
    return shown.join(rows, on=_ROW, maintain_order="left"), everyone.height


@contextmanager
def _seats(
    database: Database, filters: Filters, wanted: Sequence[str], shown: Sequence[str], only: str = "true"
) -> Iterator[Clause]:
    """A subquery of each name's sums for the wanted statistics, to be read within the block.

    A scan takes about as long for everyone as for a few regulars, so one is kept for all that is shown. Not
    so beyond the usual statistics, of which there may be a hundred for each of a million players.
    """
    valid = replace(filters, verdict=VALID)
    whole = _scan([*wanted, *shown, *PLAYER_RATES])
    if is_summarized(whole, choose(database, valid)) or not whole.measures.keys() <= PLAYERS.measures.keys():
        yield sums(database, _scan(wanted), valid, only)
        return
    with database.view("scanned", scanned(database, whole, valid)):
        yield f"(FROM scanned WHERE {only})", []


def _scan(columns: Iterable[str]) -> Scan:
    return PLAYERS.of_statistics(sorted(STATISTICS.keys() & columns), "name_id")


def _listed(
    database: Database, filters: Filters, summed: Clause, wanted: list[str], only: str = "true"
) -> Clause:
    columns = [f"{sql} AS {name}" for name, sql in _ABOUT.items() if name in wanted]
    keys = [key for key in wanted if key in STATISTICS]
    columns.append(measures.columns(keys))
    seats, values = summed
    sql = f"""SELECT {PERSON_ID} AS player_id, r.currency, {", ".join(columns)}
        FROM {seats} r JOIN narrow.names s USING (name_id) {MERGED}
        WHERE s.player_id IS NOT NULL GROUP BY 1, 2 HAVING sum(r.n) > 0"""
    saved = [each for each in saved_spots(database) if own_statistics.column_of(each) in wanted]
    if not saved:
        return sql, values
    counts, more = own_statistics.counts(database, filters, saved, "setting_id, name_id", only)
    rates = ", ".join(
        f"100.0 * {key}_made / nullif({key}_chances, 0) AS {key}"
        for key in map(own_statistics.column_of, saved)
    )
    own = f"""SELECT {PERSON_ID} AS player_id, r.currency, {own_statistics.totals(saved)}
        FROM {counts} r JOIN narrow.names s USING (name_id) {MERGED} GROUP BY 1, 2"""
    return f"SELECT *, {rates} FROM ({sql}) LEFT JOIN ({own}) USING (player_id, currency)", [*values, *more]


def columns(keys: Sequence[str]) -> dict[str, str]:
    return {"player": TEXT, "room": TEXT, "hands": NUMBER} | dict.fromkeys(keys, NUMBER)


def player_count(database: Database, filters: Filters, keys: Sequence[str] = ()) -> int:
    """`keys` are as for `ranked`."""
    return _ids(database, filters, keys).n_unique()


def player_ids(database: Database, filters: Filters) -> set[int]:
    return set(_ids(database, filters, ()))


def players(
    database: Database, filters: Filters, keys: Sequence[str], window: Window
) -> tuple[list[Row], int]:
    """The window's rows, and how many there are in all. A player has a row for each currency."""
    rows, total = page(database, filters, keys, columns(keys), window)
    return rows.to_dicts(), total


def most_seen(database: Database, filters: Filters, keys: Sequence[str], most: int) -> list[Row]:
    """The players with the most hands, each in the currency that they played for most."""
    rows, _ = page(database, filters, keys, {}, Window(size=most))
    return rows.unique("player_id", keep="first", maintain_order=True).to_dicts()


def variant_player_count(database: Database, filters: Filters) -> int:
    """How many rows `variant_players` has."""
    return ranked(database, filters, _VARIANT_KEYS, PLAYER_COLUMNS, Window()).height


def variant_players(database: Database, filters: Filters, window: Window) -> tuple[pl.DataFrame, int]:
    """The window's rows of a variant's table of players, one for each currency, and how many there are."""
    return page(database, filters, _VARIANT_KEYS, PLAYER_COLUMNS, window)


def _ids(database: Database, filters: Filters, keys: Sequence[str]) -> pl.Series:
    return ranked(database, filters, keys, {}, Window())["player_id"]
