"""One player's figures, from valid hands. The filters name the player, one variant and one currency."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from duckdb import DuckDBPyConnection

from replay.record.findings import VALID
from replay.rules.starts import Start
from warehouse.db.database import Database
from warehouse.derived import measures
from warehouse.derived.narrow import POSITION
from warehouse.derived.scans import COUNTS, FLAGS, NAMES, OTHERS_FLAGS, PENDING, SEATS, STARTS
from warehouse.derived.totals import cut, flag_totals
from warehouse.filters.definitions import RATES_BY_KEY, Filters
from warehouse.filters.starts import start_key
from warehouse.stats.catalogue import STATISTICS, Rate

Row = dict[str, Any]

# The column for each filter by which the figures can be split.
_SPLITS = {
    "position": "position_order",
    "big_blind": "bb_unit",
    "players_dealt": "players",
    "cards": "starting_hand",
    "seat_showdown": "showdown",
}

_STACK_EDGES = (10.0, 15.0, 20.0, 30.0, 50.0, 80.0, 150.0)  # in big blinds

# What a page says beside a statistic: a rate of winning's margin, and whether a result has side money.
MARGINS = {"result_bb_per_100": "result_margin_per_100", "bb_per_100": "margin_per_100"}


def with_notes(keys: Sequence[str]) -> list[str]:
    """These keys, and those that the notes beside their figures need."""
    return [*keys, *(MARGINS[key] for key in keys if key in MARGINS), "cash_out", "bounty"]


@dataclass(frozen=True)
class VariantCurrency:
    """Hands whose results may be added up: one variant, played for one currency."""

    game: str
    limit: str
    house_rules: str
    currency: str
    verdicts: dict[str, int]

    def within(self, filters: Filters) -> Filters:
        return replace(
            filters, game=self.game, limit=self.limit, house_rules=self.house_rules, currency=self.currency
        )

    def meets(self, filters: Filters) -> bool:
        names = ("game", "limit", "house_rules", "currency")
        return all(getattr(filters, name) in (None, getattr(self, name)) for name in names)


def variant_currencies(database: Database, filters: Filters) -> list[VariantCurrency]:
    """What was played under the filters, ignoring their variant and currency; the most played first."""
    anywhere = replace(filters, game=None, limit=None, house_rules=None, currency=None, verdict=None)
    rows = cut(
        database,
        COUNTS,
        anywhere,
        f"""SELECT game, betting_limit, house_rules, currency,
            list(verdict ORDER BY verdict) AS verdicts, list(hands ORDER BY verdict) AS counts
        FROM (
            SELECT game, betting_limit, house_rules, currency, verdict, {measures.count()} AS hands FROM r
            WHERE game IS NOT NULL GROUP BY ALL HAVING hands > 0
        ) GROUP BY 1, 2, 3, 4 ORDER BY sum(if(verdict = '{VALID}', hands, 0)) DESC, 1, 2, 3, 4""",
    ).rows()
    return [
        VariantCurrency(game, limit, rules, currency, dict(zip(verdicts, counts, strict=True)))
        for game, limit, rules, currency, verdicts, counts in rows
    ]


def named_rows(database: Database, sql: str, values: Sequence[object]) -> list[Row]:
    def fetch(cursor: DuckDBPyConnection) -> list[Row]:
        names = [column[0] for column in cursor.execute(sql, values).description or ()]
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    return database.read(fetch)


def totals(database: Database, filters: Filters, keys: Iterable[str]) -> Row:
    """The player's statistics with these keys. `pending` counts hands that wait for an all-in adjustment."""
    keys = list(keys)
    rates = [key for key in keys if isinstance(STATISTICS[key], Rate)]
    results = [key for key in keys if key not in rates]
    scan = replace(SEATS, parts={}, measures=measures.measures(results) | PENDING)
    sql = f"SELECT {measures.columns(results)}, {measures.count('pending')} AS pending FROM r"
    row = cut(database, scan, _valid(filters), sql).row(0, named=True)
    return _rates(flag_totals(database, FLAGS, _valid(filters)), rates) | row if rates else row


def split(database: Database, filters: Filters, by: str, keys: Iterable[str]) -> list[Row]:
    """A row for each known value, `part`, of the filter named `by`."""
    keys, column = list(keys), _SPLITS[by]
    part = POSITION if by == "position" else column
    sql = f"""SELECT {part} AS part, {measures.columns(keys)} FROM r WHERE part IS NOT NULL
        GROUP BY part HAVING hands > 0 ORDER BY max({column})"""
    scan = STARTS if by == "cards" else SEATS
    return cut(database, scan.of_statistics(keys, column), _valid(filters), sql).to_dicts()


def by_stack(database: Database, filters: Filters, keys: Iterable[str]) -> list[Row]:
    """A row for each band of effective stack, the shortest first. `part` is its two ends, or None for one."""
    keys, bands = list(keys), list(pairwise((None, *_STACK_EDGES, None)))
    band = " + ".join(f"(s.effective_stack_bb >= {edge})::TINYINT" for edge in _STACK_EDGES)
    scan = replace(SEATS.of_statistics(keys), parts={"part": band})
    sql = f"""SELECT part, {measures.columns(keys)} FROM r WHERE part IS NOT NULL
        GROUP BY part HAVING hands > 0 ORDER BY part"""
    rows = cut(database, scan, _valid(filters), sql).to_dicts()
    return [row | {"part": bands[row["part"]]} for row in rows]


def by_start(
    database: Database, filters: Filters, starts: list[Start], keys: Iterable[str]
) -> dict[str, Row]:
    """A row for each of these kinds of start that the player is known to have had, by its key."""
    keys = list(keys)
    scan = replace(SEATS.of_statistics(keys), parts={"part": start_key(starts)})
    sql = (
        f"SELECT part, {measures.columns(keys)} FROM r WHERE part IS NOT NULL GROUP BY part HAVING hands > 0"
    )
    return {row["part"]: row for row in cut(database, scan, _valid(filters), sql).to_dicts()}


def others(database: Database, filters: Filters, keys: Iterable[str]) -> Row:
    """The rates of every other seat in the player's hands, pooled."""
    return _rates(flag_totals(database, OTHERS_FLAGS, _valid(filters)), keys)


def _rates(counts: Counter[str], keys: Iterable[str]) -> Row:
    row: Row = {"hands": counts["n"]}
    for key in keys:
        made, chances = counts[f"{key}_made"], counts[f"{key}_chances"]
        row |= {key: RATES_BY_KEY[key].value(made, chances), f"{key}_made": made, f"{key}_chances": chances}
    return row


def identity(database: Database, filters: Filters) -> tuple[list[str], list[str]]:
    """The names under which they played, the most used first, and the rooms."""
    sql = """SELECT player, room FROM r JOIN narrow.names USING (name_id) WHERE player_id IS NOT NULL
        GROUP BY ALL HAVING sum(n) > 0 ORDER BY sum(n) DESC, 1, 2"""
    rows = cut(database, NAMES, _valid(filters), sql).rows()
    return list(dict.fromkeys(name for name, _ in rows)), sorted({room for _, room in rows if room})


def _valid(filters: Filters) -> Filters:
    return replace(filters, verdict=VALID)
