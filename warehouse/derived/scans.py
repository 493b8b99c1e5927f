"""What the pages add up from the narrow tables. Each scan is grouped by all that its charts need."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from warehouse.derived import measures
from warehouse.derived.measures import Measure
from warehouse.derived.narrow import FLAGGED
from warehouse.stats.catalogue import BREAKDOWNS, RESULTS


@dataclass(frozen=True, kw_only=True)
class Scan:
    """Sums over a narrow table's rows `s`, by `setting_id` and a few other columns."""

    table: str
    # Which rows the filters choose: all those of the chosen hands, those of the chosen seats, the other
    # seats of those hands, or each hand's chosen seats merged into one row.
    of: Literal["hands", "seats", "opponents", "merged seats"]
    parts: Mapping[str, str]  # the columns that it is grouped by
    measures: Mapping[str, Measure]  # always with `n`, the number of rows in the group
    summary: str = ""  # the one of SUMMARIES that may already have these sums

    def sums(self, rows: str, sign: str = "") -> str:
        by = ["s.setting_id", *self.parts.values()]
        columns = [f"{sql} AS {name}" for name, sql in self.parts.items()]
        columns += [f"({sign}{each.sql})::{each.kind} AS {name}" for name, each in self.measures.items()]
        return f"SELECT s.setting_id, {', '.join(columns)} FROM {rows} s GROUP BY {', '.join(by)}"

    def of_statistics(self, keys: Iterable[str], *parts: str) -> "Scan":
        """A scan of the same rows for only these statistics, by these columns."""
        return replace(self, parts=_columns(*parts), measures=measures.measures(keys))


def _columns(*names: str) -> dict[str, str]:
    return {name: f"s.{name}" for name in names}


def against(mine: str) -> dict[str, Measure]:
    """What a player, whose result in the hand is `mine`, won with each opponent there, and won from them."""
    taken = f"if({mine} * s.result::DOUBLE < 0, {mine} * abs(s.result::DOUBLE) / s.moved, 0)"
    return {
        f"{name}{unit}": Measure(f"coalesce(fsum({amount}{each}), 0)", "DOUBLE")
        for name, amount in (("together", mine), ("against", taken))
        for unit, each in (("", ""), ("_bb", " / nullif(s.bb_unit, 0)::DOUBLE"))
    }


POT_EDGES = (3, 5, 10, 20, 50, 100, 200)  # in big blinds

ROWS = {"n": Measure("count(*)")}
PENDING = {"pending": Measure("count(*) FILTER (s.is_pending)")}
_SIZED = {"sized": "(s.pot_bb IS NOT NULL)::TINYINT"}  # DuckDB groups by small integers fastest
_USUAL_RATES = ("vpip", "pfr", "three_bet", "cbet_flop", "wtsd")

HANDS = Scan(
    table="hands",
    of="hands",
    parts=_columns("showdown", "last_street", *(each.key for each in BREAKDOWNS))
    | {"pot_band": " + ".join(f"(s.pot_bb >= {edge})::TINYINT" for edge in POT_EDGES)},
    measures=ROWS | measures.spread("pot", "s.pot_bb"),
    summary="hands",
)
_HANDS_BY_TABLE = replace(HANDS, parts={**HANDS.parts, **_columns("bb_unit", "players")})
COUNTS = replace(HANDS, parts={}, measures=ROWS)

ROUNDS = Scan(
    table="rounds",
    of="hands",
    parts=_columns("street") | _SIZED,
    measures=ROWS | {"folds": Measure("sum(s.folds)")} | measures.spread("added", "s.added"),
    summary="rounds",
)

FINDINGS = Scan(
    table="findings",
    of="hands",
    parts=_columns("code", "severity"),
    measures=ROWS | {"findings": Measure("sum(s.findings)")},
)

SEATS = Scan(
    table="seats",
    of="seats",
    parts=_columns("position_order", "bb_unit", "players") | _SIZED,
    measures=measures.measures([*(each.key for each in RESULTS), *_USUAL_RATES, "rfi"]) | PENDING,
    summary="seats",
)
POSITIONS = replace(
    SEATS,
    parts=_columns("position_order") | _SIZED,
    measures=measures.measures(["result_margin_per_100"]),
)

STARTS = replace(
    SEATS,
    parts=_columns("starting_hand"),
    measures=measures.measures(["vpip", "pfr", "rfi", "three_bet", "result_bb"]),
    summary="starts",
)

# Seats by their masks and tallies, which take few values. A sum for each flag would cost ten times as much.
FLAGS = Scan(table="seats", of="seats", parts=_columns("flags_id"), measures=ROWS, summary="flags")
OTHERS_FLAGS = replace(FLAGS, of="opponents")

# As FLAGS, but it counts hands: a hand has a flag, or a tally above 0, if any of its chosen seats has.
ANY_SEAT = Scan(
    table="hands",
    of="merged seats",
    parts=_columns(*FLAGGED),
    measures=ROWS | {"early": Measure("count(*) FILTER (s.has_early AND s.pot_bb IS NOT NULL)")},
    summary="any_seat",
)

# Only the columns that the lists of players open with: there may be a row for each of a million players.
PLAYERS = Scan(
    table="seats",
    of="seats",
    parts=_columns("name_id"),
    measures=measures.measures(("result", "result_margin_per_100", "cash_out", "bounty", *_USUAL_RATES))
    | against("s.hero_result"),
    summary="players",
)
NAMES = replace(PLAYERS, measures=ROWS)

# The scans whose sums are stored, since each would take seconds at ten million hands. They answer when the
# filters choose whole settings. Those of seats keep the heroes' apart.
SUMMARIES = {
    scan.summary: replace(scan, parts={**scan.parts, **_columns("is_hero")}) if scan.of == "seats" else scan
    for scan in (_HANDS_BY_TABLE, ROUNDS, SEATS, STARTS, FLAGS, ANY_SEAT, PLAYERS)
}
