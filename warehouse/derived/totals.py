"""Runs a scan under any filters, and cuts a page's figures from its sums."""

from collections import Counter
from collections.abc import Sequence

import polars as pl

from warehouse.db.database import Database
from warehouse.derived.choosing import Chosen, choose
from warehouse.derived.narrow import MASKS, MERGED_SEATS, TALLIES
from warehouse.derived.scans import SUMMARIES, Scan
from warehouse.filters.definitions import Clause, Filters
from warehouse.stats.catalogue import RATES

_TALLY_SUMS = "SELECT coalesce(sum(n), 0) AS n, {} FROM s".format(
    ", ".join(
        f"coalesce(sum(n * ({sql})::BIGINT), 0) AS {rate.key}_{name}"
        for rate in RATES
        if not rate.counts_hands
        for name, sql in (
            ("made", rate.made_each),
            ("chances", rate.chances_each),
            ("made_ever", rate.made_test),
            ("chances_ever", rate.chance_test),
        )
    )
)


def sums(database: Database, scan: Scan, filters: Filters, only: str = "true") -> Clause:
    """A subquery of the scan's sums, with the columns of their settings and flags. Add up its rows: a group
    may have several, and has no hands if its `n` comes to 0. `only` is a further test of its parts' columns.
    """
    chosen = choose(database, filters)
    rows, values = _rows(scan, chosen)
    if is_summarized(scan, chosen):
        who = {"seats": "is_hero", "opponents": "NOT is_hero"}.get(scan.of) if chosen.only_heroes else None
        # The mark only rises. The number lets DuckDB skip blocks, and the subquery holds if it has risen.
        mark = database.cached("summed up to", lambda: database.value("FROM narrow.summed"))
        later = f"(FROM {rows} WHERE hand_id > {mark} AND hand_id > (FROM narrow.summed) AND {only})"
        sql = f"""SELECT setting_id, {", ".join([*scan.parts, *scan.measures])}
            FROM narrow.sums_{scan.summary} s
            WHERE {chosen.settings} AND {chosen.names or "true"} AND {who or "true"} AND {only}
            UNION ALL {scan.sums(later)}"""
    else:
        sql = scan.sums(f"(FROM {rows} WHERE {only})")
    flags = "JOIN narrow.flags USING (flags_id)" if "flags_id" in scan.parts else ""
    return f"(FROM ({sql}) JOIN narrow.settings USING (setting_id) {flags})", values


def scanned(database: Database, scan: Scan, filters: Filters) -> pl.DataFrame:
    """The rows of `sums`, read once for all of a page's charts."""
    rows, values = sums(database, scan, filters)
    return database.cached((rows, *values), lambda: database.frame(f"FROM {rows}", values))


def cut(
    database: Database, scan: Scan, filters: Filters, sql: str, values: Sequence[object] = ()
) -> pl.DataFrame:
    """The answer to `sql`, which reads the rows of `scanned` as the table `r`."""
    with database.view("r", scanned(database, scan, filters)):
        return database.frame(sql, values)


def flag_counts(found: pl.DataFrame) -> Counter[str]:
    """From rows of a scan by the masks: `n`, and every rate's `KEY_made` and `KEY_chances`.

    A rate that counts actions also has `KEY_made_ever` and `KEY_chances_ever`, the rows that had any.
    """
    tallied = found.group_by("tallies").agg(pl.sum("n"))
    each = {name: pl.col("tallies") // 2**low % 2**bits for name, (low, bits) in TALLIES.items()}
    counts = Counter(tallied.with_columns(**each).sql(_TALLY_SUMS, table_name="s").row(0, named=True))
    for mask in MASKS:
        group, _, ending = mask.partition("_")
        seen = found.group_by(mask).agg(pl.sum("n")).drop_nulls().rows()
        for rate in RATES:
            if rate.masks == group:
                counts[f"{rate.key}_{ending}"] = sum(n for value, n in seen if value & rate.bits)
    return counts


def flag_totals(database: Database, scan: Scan, filters: Filters) -> Counter[str]:
    return flag_counts(scanned(database, scan, filters))


def _rows(scan: Scan, chosen: Chosen) -> Clause:
    if scan.of == "seats":
        return chosen.seats(scan.table)
    if scan.of == "opponents":
        return chosen.opponents()
    if scan.of == "merged seats" and (chosen.only_heroes or chosen.picks_hands_by_seat):
        seats, values = chosen.seats()
        of_hand = "any_value(setting_id) AS setting_id, any_value(pot_bb) AS pot_bb"
        return f"(SELECT hand_id, {of_hand}, {MERGED_SEATS} FROM {seats} s GROUP BY hand_id)", values
    return chosen.hands(scan.table)


def is_summarized(scan: Scan, chosen: Chosen) -> bool:
    """Whether a summary has the scan's columns, and the filters test no others."""
    stored = SUMMARIES.get(scan.summary)
    if stored is None or chosen.hand_tests or chosen.seat_tests:
        return False
    if chosen.names and not (scan.of == "seats" and "name_id" in stored.parts):
        return False
    if scan.of == "merged seats" and chosen.only_heroes:  # the summary merges every seat
        return False
    if scan.of == "opponents" and not chosen.only_heroes:  # it knows only the heroes' opponents
        return False
    return scan.parts.items() <= stored.parts.items() and scan.measures.items() <= stored.measures.items()
