"""A player's results hand by hand: the running totals, sessions, biggest pots and opponents."""

from dataclasses import replace
from itertools import pairwise

import polars as pl

from replay.record.findings import VALID
from warehouse.db.database import Database
from warehouse.db.traits import table_or_pool
from warehouse.derived import measures
from warehouse.derived.choosing import choose
from warehouse.derived.narrow import POSITION
from warehouse.derived.scans import NAMES, PLAYERS, ROWS, SEATS, against
from warehouse.derived.totals import scanned, sums
from warehouse.filters.definitions import Filters
from warehouse.filters.players import MERGED, PERSON_ID
from warehouse.queries.hands import id_test
from warehouse.queries.player import Row, named_rows

LINES = ("result", "all_in_result", "showdown_result", "non_showdown_result")
STRETCHES = 200
MOST_RUNS = 100_000  # putting millions of hands in order would take seconds
SESSION_BREAK_MINUTES = 30
OPPONENT_ORDERS = {"hands": "hands DESC", "won": "against DESC", "lost": "against"}


def results_in_order(database: Database, filters: Filters, in_bb: bool) -> pl.DataFrame:
    """The player's valid hands as they were played, those with no time first."""
    seats, values = choose(database, replace(filters, verdict=VALID)).seats()
    won, adjusted = (f"coalesce({name}{'_bb' * in_bb}::DOUBLE, 0)" for name in LINES[:2])
    hands = database.frame(
        f"SELECT hand_id, played_at, {won} AS result, {adjusted} AS all_in_result FROM {seats}", values
    )
    time, hand_id = pl.col("played_at").to_physical().fill_null(-(2**62)), pl.col("hand_id")
    is_early = (time.diff() < 0) | ((time.diff() == 0) & (hand_id.diff() < 0))
    if hands.select(is_early.any()).item():  # logs mostly come in order, and sorting is most of the work
        return hands.sort("played_at", "hand_id")
    return hands


def running_totals(
    database: Database, filters: Filters, in_bb: bool, stretches: int = STRETCHES
) -> list[Row]:
    """Points for a graph: each of LINES after the player's `n`th hand, with pending all-ins unadjusted.

    A long history is cut into stretches. Each keeps its last hand, and every line's highest and lowest.
    Past MOST_RUNS hands, those stored next to each other are first added up in short runs.
    """
    valid = replace(filters, verdict=VALID)
    seats, values = choose(database, valid).seats()
    # By name, since the page's heading has that scan made already.
    shift = (int(scanned(database, NAMES, valid)["n"].sum()) // MOST_RUNS).bit_length()
    won, adjusted = (name + "_bb" * in_bb for name in LINES[:2])
    hands = database.frame(
        f"""SELECT max(hand_id) AS hand_id, max(played_at) AS played_at, count(*) AS n,
            sum({won})::DOUBLE AS result, sum({adjusted})::DOUBLE AS all_in_result,
            sum(if(showdown, {won}, 0))::DOUBLE AS showdown_result
        FROM {seats} GROUP BY hand_id >> {shift} ORDER BY 2 NULLS FIRST, 1""",
        values,
    ).with_columns(pl.col(pl.Float64).fill_null(0))
    if hands.is_empty():
        return []
    hands = hands.with_columns(
        pl.col("n").cum_sum(), non_showdown_result=pl.col("result") - pl.col("showdown_result")
    )
    lines = hands.select(pl.col(LINES).cum_sum())
    count = len(hands) if len(hands) <= stretches * (2 * len(LINES) + 1) else stretches
    kept = set()
    for start, end in pairwise(-(-at * len(hands) // count) for at in range(count + 1)):
        kept.add(end - 1)
        for line in lines.slice(start, end - start) if end - start > 1 else ():
            kept |= {start + (line.arg_min() or 0), start + (line.arg_max() or 0)}
    places = pl.Series(sorted(kept))
    points = hands[places].select("hand_id", "played_at", "n")
    return points.hstack(lines[places].select(pl.all().round(6) + 0.0)).to_dicts()


def sessions(database: Database, filters: Filters, keys: list[str], start: int, size: int) -> list[Row]:
    """A page of the player's sessions, the latest first. Rows also count all `sessions` and `timed` hands."""
    timed, values = choose(database, replace(filters, verdict=VALID)).seats()
    gap = f"INTERVAL {SESSION_BREAK_MINUTES} MINUTE"
    # No break fits inside a slot of its own length, so only each slot's ends need sorting.
    spans = database.rows(
        f"""WITH slots AS (
            SELECT min(played_at) AS began, max(played_at) AS ended, count(*) AS hands
            FROM {timed} WHERE played_at IS NOT NULL
            GROUP BY (epoch_us(played_at) + {2**61}) // {SESSION_BREAK_MINUTES * 60_000_000}
        ), marked AS (
            SELECT *, coalesce(began - lag(ended) OVER (ORDER BY began) > {gap}, true) AS opens FROM slots
        )
        SELECT min(began), max(ended), count(*) OVER (), sum(sum(hands)) OVER ()
        FROM (SELECT *, count_if(opens) OVER (ORDER BY began) AS session FROM marked)
        GROUP BY session ORDER BY 1 DESC LIMIT ? OFFSET ?""",
        [*values, size, start],
    )
    if not spans:
        return []
    shown = filters.narrowed(verdict=VALID, from_time=spans[-1][0], to_time=spans[0][1])
    seats, values = choose(database, shown).seats()
    scan = SEATS.of_statistics(keys, "began", "sat_at", "played_at")
    seated = f"""(
        FROM {seats} JOIN (
            SELECT hand_id, {table_or_pool()} AS sat_at FROM hands WHERE played_at BETWEEN ? AND ?
        ) USING (hand_id) ASOF JOIN (SELECT unnest(?::TIMESTAMP[]) AS began) ON played_at >= began)"""
    sql = f"""SELECT began, max(played_at) AS ended, count(DISTINCT sat_at) AS tables,
        {measures.columns(keys)} FROM ({scan.sums(seated)}) r GROUP BY began ORDER BY began DESC"""
    rows = named_rows(database, sql, [*values, spans[-1][0], spans[0][1], [began for began, *_ in spans]])
    return [row | {"sessions": spans[0][2], "timed": spans[0][3]} for row in rows]


def biggest_pots(database: Database, filters: Filters, won: bool, in_bb: bool, most: int) -> list[Row]:
    """The hands in which the player won the most, or else lost the most."""
    chosen, values = choose(database, replace(filters, verdict=VALID)).seats()
    seats = named_rows(
        database,
        f"""SELECT hand_id, {POSITION} AS position, cards, cash_out, bounty, result, result_bb
        FROM {chosen} WHERE result {">" if won else "<"} 0
        ORDER BY {"result_bb" if in_bb else "result"} {"DESC" if won else "ASC"} NULLS LAST, hand_id
        LIMIT ?""",
        [*values, most],
    )
    among = id_test("hand_id", [seat["hand_id"] for seat in seats])
    hands = named_rows(
        database, f"SELECT hand_id, played_at, board, pot, pot_bb FROM hands WHERE {among}", []
    )
    by_id = {hand["hand_id"]: hand for hand in hands}
    return [by_id[seat["hand_id"]] | seat for seat in seats if seat["hand_id"] in by_id]


def opponents(
    database: Database, filters: Filters, in_bb: bool, order: str, start: int, size: int
) -> list[Row]:
    """A page of the player's opponents. Each row also has the count of all `opponents`.

    `against` is what the player won from each. A winner's result comes from the losers, pro rata, so two
    players' figures mirror each other, and what the house takes or pays is nobody's. Anonymous seats take
    their share but have no row.
    """
    valid, unit = replace(filters, verdict=VALID), "_bb" if in_bb else ""
    chosen = choose(database, valid)
    wanted = against("s.hero_result" if chosen.only_heroes else "s.mine")
    figures = ROWS | {name + unit: wanted[name + unit] for name in ("together", "against")}
    scan = replace(PLAYERS, of="opponents", measures=figures)
    if chosen.only_heroes:
        rivals, values = sums(database, scan, valid)
    else:
        (others, values), (own, more) = chosen.opponents(), chosen.seats()
        mine = f"SELECT hand_id, coalesce(sum(result), 0)::DOUBLE AS mine FROM {own} GROUP BY hand_id"
        rivals, values = f"({scan.sums(f'(FROM {others} JOIN ({mine}) USING (hand_id))')})", [*values, *more]
    sql = f"""
        SELECT {PERSON_ID} AS player_id, max(coalesce(m.person, s.player)) AS player,
            {measures.count()} AS hands, round(fsum(r.together{unit}), 9) + 0 AS together,
            round(fsum(r.against{unit}), 9) + 0 AS against, count(*) OVER () AS opponents
        FROM {rivals} r JOIN narrow.names s USING (name_id) {MERGED} WHERE s.player_id IS NOT NULL
        GROUP BY 1 HAVING hands > 0 ORDER BY {OPPONENT_ORDERS[order]}, 2, 1 LIMIT ? OFFSET ?"""
    return named_rows(database, sql, [*values, size, start])
