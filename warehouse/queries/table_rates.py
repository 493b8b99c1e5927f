"""The catalogue's rates over every chosen seat: the table as a whole."""

from dataclasses import dataclass

from replay.games import Game
from warehouse.catalogue import RATES, Rate
from warehouse.database import Database
from warehouse.filters import Filters
from warehouse.queries.breakdowns import Share, narrow
from warehouse.rollups import figures
from warehouse.rollups.kept import ANY_SEAT, SEATS
from warehouse.rollups.reading import one_seat_a_hand, summed
from warehouse.rollups.rollup import Rollup

_FOLD = "{Street} fold"


@dataclass(frozen=True)
class TableRate:
    rate: Rate
    made: int
    chances: int
    # A hand is listed once, however many of its seats count.
    hands_made: int
    hands_with_chances: int


def table_rates(database: Database, filters: Filters, game: Game) -> list[TableRate]:
    """Those that have a meaning in the game, from valid hands."""
    rates = [rate for rate in RATES if rate.applies_to(game)]
    valid = narrow(filters)
    of_seats = [(f"{rate.key}_made", f"{rate.key}_chances") for rate in rates]
    of_hands = [figures.passing(rate) for rate in rates]
    if one_seat_a_hand(database, valid):
        seats = hands = _totals(database, SEATS, valid, of_seats + of_hands)
    else:
        seats, hands = _totals(database, SEATS, valid, of_seats), _totals(database, ANY_SEAT, valid, of_hands)
    return [
        TableRate(rate, *(seats[name] for name in counts), *(hands[name] for name in tests))
        for rate, counts, tests in zip(rates, of_seats, of_hands, strict=True)
    ]


def folds(rates: list[TableRate], filters: Filters, game: Game) -> list[Share]:
    """Each round's fold rate, from among the table's rates."""
    return [
        Share(
            game.streets[each.rate.street].name,
            each.made,
            each.chances,
            each.hands_made,
            narrow(filters, did=each.rate.key) if each.made else None,
        )
        for each in rates
        if each.rate.title == _FOLD and each.chances
    ]


def _totals(
    database: Database, rollup: Rollup, filters: Filters, pairs: list[tuple[str, str]]
) -> dict[str, int]:
    names = list(dict.fromkeys(name for pair in pairs for name in pair))
    (row,) = database.rows(*summed(database, rollup, filters, ", ".join(f"sum(r.{name})" for name in names)))
    return {name: total or 0 for name, total in zip(names, row, strict=True)}
