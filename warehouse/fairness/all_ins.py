"""The hands whose betting ended with board cards to come, from the stored rows alone."""

import json
from dataclasses import dataclass, replace
from functools import lru_cache

import polars as pl

from replay.rules.games import SHORT_HIGH, SHORT_TRIPS_HIGH, Game
from warehouse.fairness.tested import Tested
from warehouse.stats.by_variant import game_of
from warehouse.user.saved_spots import with_saved_spots

_WITH_ALL_IN = "hand_id IN (SELECT hand_id FROM actions WHERE all_in)"

# The betting ends in the round in which the last player but one folds or goes all-in. Nothing that the
# cards to come could change, such as who showed, has a part in choosing these hands.
_SEATS = f"""
    WITH candidates AS MATERIALIZED (
        SELECT hand_id, copy_id, room, format, tournament <> '' AS in_tournament, game, house_rules, board,
            bb_unit::DOUBLE AS bb_unit, verdict = 'valid' AS is_valid
        FROM (FROM tested UNION ALL FROM hands SEMI JOIN not_valid USING (hand_id))
        WHERE {_WITH_ALL_IN} AND board <> '' AND hand_id NOT IN (FROM recorded)
    ), stops AS (
        SELECT hand_id, seat, min(street) FILTER (all_in OR action = 'fold') AS stopped,
            bool_or(action = 'fold') AS folded, sum(amount) FILTER (action = 'dead-blind') AS dead
        FROM actions SEMI JOIN candidates USING (hand_id)
        WHERE all_in OR action IN ('fold', 'dead-blind') GROUP BY ALL
    )
    SELECT c.*, seat, player_id, is_hero, coalesce(stopped, 999) AS stopped,
        coalesce(folded, false) AS folded, CASE WHEN cards NOT LIKE '%?%' THEN cards END AS cards,
        (put_in - coalesce(dead, 0))::DOUBLE AS bet, coalesce(dead, 0)::DOUBLE AS dead, won::DOUBLE AS won,
        (net - all_in_net)::DOUBLE AS luck, coalesce(cash_out <> 0, false) AS cashed_out
    FROM seats JOIN candidates c USING (hand_id) LEFT JOIN stops USING (hand_id, seat)"""


@dataclass(frozen=True)
class Round:
    """A round of betting, in one game, after which cards are still to come."""

    game: Game
    ranking: int
    name: str
    dealt: int  # the cards of each board that are out


@lru_cache(maxsize=1024)
def round_of(key: str, house_rules: str, street: int) -> Round | None:
    """None if no card of a board follows it."""
    game = game_of(key, house_rules)
    dealt = sum(each.board for each in game.streets[: street + 1])
    if dealt >= len(game.places):
        return None
    trips_high = game.ranking == SHORT_HIGH and json.loads(house_rules or "{}").get("_trips_beat_straight")
    return Round(game, SHORT_TRIPS_HIGH if trips_high else game.ranking, game.streets[street].name, dealt)


def all_in_seats(tested: Tested) -> pl.DataFrame:
    """Every seat of the all-in hands that were not recorded, in order. Betting ended on `street`.

    `is_known` says that the hand is valid, and that its boards and live cards are known. One that is not
    valid is here if it got as far as a whole board, since who won may be why it fails: a log with no
    payouts is unfinished when the loser does not show.

    A seat's `cards` are null unless all are known, and its `luck`, the net less the adjusted net, while
    that is pending. `is_own` marks the filters' player, or else "me".
    """
    with tested.database.view("not_valid", _not_valid(tested)):
        seats = tested.frame(_SEATS).with_columns(street=pl.col("stopped").top_k(2).min().over("hand_id"))
    kinds = seats.select("game", "house_rules", "street").unique()
    rounds = [round_of(*kind) for kind in kinds.rows()]
    places = pl.Series([each and len(each.game.places) for each in rounds], dtype=pl.Int64)
    own = tested.filters if tested.filters.names_player else replace(tested.filters, player="me")
    where, given = with_saved_spots(tested.database, own).seat_where()
    owned = tested.database.frame(
        f"""SELECT hand_id, seat, true AS is_own FROM (FROM seats WHERE {_WITH_ALL_IN}) s
        JOIN hands h USING (hand_id) WHERE {where}""",
        given,
    )
    board, live = pl.col("board"), ~pl.col("folded")
    cards_out, boards = board.str.count_matches("[cdhs]"), board.str.count_matches("/") + 1
    return (
        seats.join(kinds.with_columns(places=places).drop_nulls(), on=kinds.columns)
        .filter(live.sum().over("hand_id") > 1, pl.col("is_valid") | (cards_out >= pl.col("places")))
        .join(owned, on=["hand_id", "seat"], how="left")
        .with_columns(
            pl.col("is_own").fill_null(False),
            is_known=pl.col("is_valid")
            & (cards_out == boards * pl.col("places"))
            & pl.col("cards").filter(live).is_not_null().all().over("hand_id"),
        )
        .sort("hand_id", "seat")
    )


def _not_valid(tested: Tested) -> pl.DataFrame:
    where, given = with_saved_spots(tested.database, replace(tested.filters, verdict=None)).where()
    if tested.last_id is not None:
        where += f" AND hand_id <= {tested.last_id:d}"
    return tested.database.frame(f"SELECT hand_id FROM hands h WHERE verdict <> 'valid' AND {where}", given)
