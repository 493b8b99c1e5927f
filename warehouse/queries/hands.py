"""The list of hands."""

import re
from collections.abc import Iterable
from dataclasses import replace

import polars as pl

from warehouse.database import Database
from warehouse.filters import Clause
from warehouse.queries import keyset
from warehouse.queries.grid import CARDS, NUMBER, SORT_ONLY, TEXT, Neighbours, Window, listing_of
from warehouse.queries.selection import Selection, holdings
from warehouse.rollups.figures import count
from warehouse.rollups.kept import HANDS
from warehouse.rollups.reading import is_kept, one_seat_a_hand, remembered, summed

_NEWEST_FIRST = "played_at DESC, hand_id"

HAND_COLUMNS = {
    "hand_number": TEXT,
    "played_at": SORT_ONLY,
    "game": SORT_ONLY,
    "bb_unit": NUMBER,
    "players": NUMBER,
    "player": TEXT,
    "cards": CARDS,
    "net_bb": NUMBER,
    "board": CARDS,
    "pot": NUMBER,
    "pot_bb": NUMBER,
    "winning_class": TEXT,
    "verdict": SORT_ONLY,
    "room": TEXT,
    "source": TEXT,
}

_OWN_COLUMNS = {"player", "cards", "net_bb"}
_OF_HAND = """h.hand_id, hand_number, played_at, game, betting_limit AS "limit", house_rules, currency,
    small_blind, big_blind, ante, bb_unit, players, board, pot, pot_bb, winning_class, verdict, room,
    source, is_sample"""


def settled(database: Database, selection: Selection) -> Selection:
    """The same hands, with the choice of samples made here, so that no query has to work it out."""
    held = holdings(database)
    wanted = selection.filters.include_samples
    include = not held.samples or (not held.own if wanted is None else wanted)
    return replace(selection, filters=replace(selection.filters, include_samples=include))


def hand_count(database: Database, selection: Selection) -> int:
    selection = settled(database, selection)
    if is_kept(database, HANDS, selection.filters):
        key = ("hand count", selection)
        return remembered(
            database, key, lambda: int(database.value(*summed(database, HANDS, selection.filters, count())))
        )
    where, values = selection.where()
    return keyset.count(database, f"FROM hands h WHERE {where}", values)


def seat_count(database: Database, selection: Selection) -> int:
    """The seats that meet the filters. A hand may have several."""
    selection = settled(database, selection)
    if one_seat_a_hand(database, selection.filters):
        return hand_count(database, selection)
    where, values = selection.seat_where()
    return keyset.count(database, f"FROM {_seats(where)} WHERE {where}", values)


def has_own_seat(database: Database, selection: Selection) -> bool:
    """Whether any row of `hands` has a player whose cards and net it can give."""
    selection = settled(database, selection)
    where, values = selection.where()
    # A few hands usually settle it, and spare a join of the two largest tables.
    some = database.rows(f"SELECT hand_id FROM hands h WHERE {where} LIMIT 1", values)
    if not some or len(_own_seats(database, selection, [some[0][0]])):
        return bool(some)
    where, values = _own_where(selection)
    return bool(database.rows(f"SELECT 1 FROM {_seats(where)} WHERE {where} LIMIT 1", values))


def listed(selection: Selection, window: Window) -> Clause:
    """The list's query, with `player`, `cards` and `net_bb` only if the window sorts or filters by them.

    They are of the first seat that the filters pick, or the hero's.
    """
    named = {column for column, _ in window.order} | {each.column for each in window.conditions}
    where, values = selection.where()
    if not named & _OWN_COLUMNS:
        return f"SELECT {_OF_HAND} FROM hands h WHERE {where}", values
    own = f"SELECT {_OF_HAND}, own.player, own.cards, own.net_bb FROM hands h"
    if not selection.filters.picks_seats:
        return f"{own} LEFT JOIN (FROM seats WHERE is_hero) own USING (hand_id) WHERE {where}", values
    where, values = selection.seat_where()
    return f"{own} JOIN ({_first_seats(where)}) own USING (hand_id)", values


def hands(database: Database, selection: Selection, window: Window) -> tuple[pl.DataFrame, int]:
    """Newest first. The list is sorted by its keys alone; only the window's own rows are read whole."""
    selection = settled(database, selection)
    listing = _listing(selection, window)
    total = _total(database, selection, window, listing)
    ids = keyset.keys_at(database, listing, window.start, window.size, total).select("hand_id")
    among = id_test("hand_id", ids["hand_id"])
    winners = f"""SELECT hand_id, string_agg(player, ', ' ORDER BY won DESC, seat) AS winners
        FROM seats WHERE {among} AND won > 0 GROUP BY hand_id"""
    rows = ids.join(
        database.frame(f"SELECT {_OF_HAND} FROM hands h WHERE {among}"), "hand_id", maintain_order="left"
    )
    for more in (_own_seats(database, selection, ids["hand_id"]), database.frame(winners)):
        rows = rows.join(more, on="hand_id", how="left", maintain_order="left")
    return rows, total


def neighbours(database: Database, selection: Selection, window: Window, hand_id: int) -> Neighbours | None:
    selection = settled(database, selection)
    listing = _listing(selection, window)
    found = keyset.around(database, listing, hand_id)
    if found is None:
        return None
    before, after = (None if other is None else (other, None) for other in found[1:])
    return Neighbours(found[0] + 1, _total(database, selection, window, listing), before, after)


def id_test(column: str, hand_ids: Iterable[int]) -> str:
    """The ids are written out, so that DuckDB reads only the blocks that hold them."""
    ids = sorted(map(int, hand_ids))
    if not ids:
        return f"{column} < 0"
    return f"{column} BETWEEN {ids[0]} AND {ids[-1]} AND {column} IN ({', '.join(map(str, ids))})"


def _listing(selection: Selection, window: Window) -> keyset.Listing:
    return listing_of(listed(selection, window), HAND_COLUMNS, window, _NEWEST_FIRST)


def _total(database: Database, selection: Selection, window: Window, listing: keyset.Listing) -> int:
    if window.conditions:
        return keyset.count(database, listing.source, listing.values)
    return hand_count(database, selection)


def _own_seats(database: Database, selection: Selection, hand_ids: Iterable[int]) -> pl.DataFrame:
    """For hands that are known to be in the list."""
    where, values = _own_where(selection) if selection.filters.picks_seats else ("s.is_hero", [])
    return database.frame(_first_seats(f"{where} AND {id_test('s.hand_id', hand_ids)}"), values)


def _own_where(selection: Selection) -> Clause:
    where, values = selection.seat_where()
    return where if selection.filters.picks_seats else f"{where} AND s.is_hero", values


def _first_seats(where: str) -> str:
    return f"""SELECT s.hand_id, count(*) AS matches, arg_min(s.player, s.seat) AS player,
            arg_min_null(s.cards, s.seat) AS cards, arg_min_null(s.net_bb, s.seat) AS net_bb
        FROM {_seats(where)} WHERE {where} GROUP BY s.hand_id"""


def _seats(where: str) -> str:
    """Joined to their hands only if the condition asks about those."""
    return "seats s JOIN hands h USING (hand_id)" if re.search(r"\bh\.", where) else "seats s"
