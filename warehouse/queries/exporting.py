"""The hands and rows that an export covers, a batch at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import polars as pl

from warehouse.db.database import Database, DatabaseError
from warehouse.db.views import figure_columns
from warehouse.filters.definitions import Filters
from warehouse.queries import unreadable_files
from warehouse.queries.grid import Condition, Window, narrowed
from warehouse.queries.hands import HAND_COLUMNS, listed
from warehouse.queries.players import PLAYER_COLUMNS
from warehouse.spots import own_statistics
from warehouse.user.saved_spots import SavedSpot, with_saved_spots

BATCH = 10_000  # hands, or players

# A finding's line is of no use to its reader without the file.
_FINDINGS = "(SELECT f.*, h.room, h.hand_number, h.source FROM findings f JOIN hands h USING (hand_id))"
# Each table's source, its columns, and the order of a hand's rows.
_OF_HANDS = {
    "hands": ("hands", "* EXCLUDE (copy_id)", "hand_id"),
    "seats": ("seat_facts", "*", "hand_id, seat"),
    "actions": ("actions", "*", "hand_id, action_index"),
    "decisions": ("decisions", "*", "hand_id, step"),
    "findings": (_FINDINGS, "*", "hand_id, finding_index"),
}
_STILL_STORED = "SELECT count(*) FROM hands SEMI JOIN wanted USING (hand_id) WHERE hand_id BETWEEN ? AND ?"

T = TypeVar("T")


@dataclass(frozen=True)
class Scope:
    """A list, as the user narrowed it."""

    filters: Filters
    conditions: tuple[Condition, ...] = ()  # on the grid of players for that table, else on that of hands
    with_findings: bool = False
    code: str | None = None  # of the findings
    no_files: bool = False  # leave out the rows that stand for unreadable files


def hand_batches(
    database: Database, scope: Scope, read: Callable[[list[int]], T], size: int = BATCH
) -> Iterator[T]:
    """What `read` gives for each batch of the scope's hand ids. Raises DatabaseError if any is gone by then.

    The ids ascend, so that each batch lies in a few blocks of a table. No transaction spans the batches,
    since a paused download would then hold up a restore.
    """
    opening = database.openings
    query = listed(database, scope.filters, Window(conditions=scope.conditions))
    source, values = narrowed(query, HAND_COLUMNS, scope.conditions)
    if scope.no_files:
        source += f" AND hand_id NOT IN {unreadable_files.IDS}"
    if scope.with_findings or scope.code is not None:
        source += " AND hand_id IN (SELECT hand_id FROM findings WHERE code = coalesce(?, code))"
        values = [*values, scope.code]
    for batch in database.frame(f"SELECT hand_id {source} ORDER BY hand_id", values).iter_slices(size):
        hand_ids = batch["hand_id"].to_list()
        found = read(hand_ids)
        with database.view("wanted", batch):
            left = database.value(_STILL_STORED, [hand_ids[0], hand_ids[-1]])
        if database.openings != opening:
            raise DatabaseError("The database was restored or reopened during the export. Export again.")
        if left != len(hand_ids):
            raise DatabaseError("Some of the hands were removed during the export. Export again.")
        yield found


def table_batches(database: Database, scope: Scope, table: str) -> Iterator[pl.DataFrame]:
    """The scope's rows of a table, in at least one frame, so that an empty table still has its columns."""
    if table == "players":
        players = _players(database, scope)
        yield from players.iter_slices(BATCH) if len(players) else [players]
        return
    source, columns, order = _OF_HANDS[table]

    def rows_of(hand_ids: list[int]) -> pl.DataFrame:
        test, values = "hand_id BETWEEN ? AND ?", list[object]([hand_ids[0], hand_ids[-1]])
        if table == "findings" and scope.code is not None:
            test, values = f"{test} AND code = ?", [*values, scope.code]
        with database.view("wanted", pl.DataFrame({"hand_id": hand_ids})):
            return database.frame(
                f"""SELECT {columns} FROM {source} SEMI JOIN wanted USING (hand_id)
                WHERE {test} ORDER BY {order}""",
                values,
            )

    found = False
    for rows in hand_batches(database, scope, rows_of):
        found = True
        yield rows
    if not found:
        yield database.frame(f"SELECT {columns} FROM {source} LIMIT 0")


def hands_not_valid(database: Database, scope: Scope) -> int:
    """How many chosen hands the table of players leaves out, as they are not valid."""
    where, values = with_saved_spots(database, scope.filters).where()
    count: int = database.value(f"SELECT count(*) FROM hands h WHERE {where} AND verdict <> 'valid'", values)
    return count


def with_spot_columns(
    database: Database, scope: Scope, players: pl.DataFrame, saved: Sequence[SavedSpot]
) -> pl.DataFrame:
    """Rows of the table of players, with each saved spot's rate, `_made` and `_chances`."""
    keys = ("player_id", "game", "betting_limit", "house_rules", "currency")
    found = own_statistics.grouped(database, scope.filters, saved, keys)
    rows = [found.get(key, [(0, 0)] * len(saved)) for key in players.select(keys).rows()]
    columns = []
    for at, each in enumerate(saved):
        made, chances = (pl.Series([row[at][part] for row in rows], dtype=pl.Int64) for part in (0, 1))
        columns += [
            (100 * made / chances).fill_nan(None).alias(each.name),
            made.alias(f"{each.name}_made"),
            chances.alias(f"{each.name}_chances"),
        ]
    return players.hstack(columns)


def _players(database: Database, scope: Scope) -> pl.DataFrame:
    """A row for each player in each variant and currency, from valid hands."""
    where, values = with_saved_spots(database, scope.filters).seat_where()
    sql = f"""
        SELECT s.player_id, max(s.player) AS player, max(h.room) AS room, h.game, h.betting_limit,
            h.house_rules, h.currency, {figure_columns()}
        FROM seats s JOIN hands h USING (hand_id)
        WHERE {where} AND h.verdict = 'valid' AND s.player_id IS NOT NULL
        GROUP BY s.player_id, h.game, h.betting_limit, h.house_rules, h.currency"""
    source, values = narrowed((sql, values), PLAYER_COLUMNS, scope.conditions)
    order = "hands DESC, player_id, game, betting_limit, house_rules, currency"
    return database.frame(f"SELECT * {source} ORDER BY {order}", values)
