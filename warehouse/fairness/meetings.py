"""Meetings: the times that a player, staying in the hand, could have bet or raised at one opponent.

That is when they face the opponent's bet or raise, or when the two are alone after the first round.
Folds are no meetings, so a player who is away from the table does not look soft.
"""

from dataclasses import dataclass

import polars as pl
from polars import col

from warehouse.fairness.people import SEATED, regulars
from warehouse.fairness.tested import Tested

FACING, ALONE, LATER = 1, 2, 4  # the bits of a meeting's `sort`, which are also the lowest of its `spot`
FEWEST_MEETINGS = 20  # of one player with one opponent, for them to be compared with the rest
_FEWEST_HANDS = 100  # those with fewer are counted together, as player 0
_HANDS_AT_ONCE = 100_000
_LATEST_HANDS = 2_000  # in which to look for a pair's telling hands
_FOLD, _CHECK, _CALL, _RAISE = range(4)

_MOVES = f"""
SELECT hand_id, action_index::SMALLINT AS place, street::TINYINT AS street, seat::SMALLINT AS seat, all_in,
    CASE action WHEN 'fold' THEN {_FOLD} WHEN 'check' THEN {_CHECK} WHEN 'call' THEN {_CALL}
        ELSE {_RAISE} END::TINYINT AS move,
    amount::FLOAT AS amount, round_total::FLOAT AS total, pot_before::FLOAT AS pot,
    coalesce(who, 0)::UINTEGER AS who, players::TINYINT AS players, variant::INTEGER AS variant, late
FROM actions JOIN (
    SELECT hand_id, seat, who, players, variant,
        coalesce(position IN ('CO', 'BTN', 'BTN/SB', 'SB'), false) AS late
    FROM seats JOIN (
        SELECT hand_id, players,
            hash(room, game, betting_limit, house_rules, bomb_pot, tournament = '') % 524288 AS variant
        FROM tested WHERE {{hands}}
    ) USING (hand_id) LEFT JOIN numbered USING (player_id) WHERE {{hands}}
) USING (hand_id, seat)
WHERE action IN ('fold', 'check', 'call', 'bet', 'raise') AND {{hands}}"""

# Each row sets a player's meetings with one opponent beside those with all others in the same spot.
_COMPARED = """
WITH each AS (
    SELECT who, opponent, spot, sum(met)::INTEGER AS met, sum(raised)::INTEGER AS raised
    FROM meetings GROUP BY ALL
), overall AS (SELECT who, spot, sum(met) AS all_met, sum(raised) AS all_raised FROM meetings GROUP BY ALL)
SELECT who, opponent, (spot % 8)::TINYINT AS sort, met, raised,
    (all_met - met)::INTEGER AS met_others, (all_raised - raised)::INTEGER AS raised_others
FROM each JOIN overall USING (who, spot) WHERE all_met > met"""


@dataclass(frozen=True)
class Meetings:
    """Players are given as `person`."""

    # A row for each spot of a `who` and an `opponent` who met often: `room`, `sort`, `met`, `raised`,
    # and the same player's `met_others` and `raised_others`.
    pairs: pl.DataFrame
    # How everyone treats each `opponent`, by `sort`: the sums of `against` and `usual`, as in `weighed`.
    received: pl.DataFrame


def weighed() -> dict[str, pl.Expr]:
    """Over any rows, the sum of `against` over that of `usual` is the Mantel-Haenszel ratio of the rates."""
    share = col("met") / (col("met") + col("met_others"))
    return {"against": col("raised") * (1 - share), "usual": col("raised_others") * share}


def meetings(tested: Tested) -> Meetings:
    numbered = regulars(tested, _FEWEST_HANDS).with_columns(who=col("person").rank("dense"))
    parts = tested.frame(
        f"""SELECT min(hand_id) AS first, max(hand_id) AS last
            FROM (SELECT hand_id, row_number() OVER (ORDER BY hand_id) AS place FROM tested)
            GROUP BY place // {_HANDS_AT_ONCE}"""
    )
    counted = pl.concat(
        _meetings_in(tested, numbered, f"hand_id BETWEEN {first} AND {last}")
        .group_by("who", "opponent", "spot")
        .agg(met=pl.len(), raised=col("raised").sum())
        for first, last in parts.rows()
    )
    often = f"""SELECT who, opponent FROM meetings WHERE who > 0 AND opponent > 0 AND who <> opponent
        GROUP BY ALL HAVING sum(met) >= {FEWEST_MEETINGS}"""
    with tested.database.view("meetings", counted):
        pairs = tested.database.frame(f"FROM ({_COMPARED}) SEMI JOIN ({often}) USING (who, opponent)")
        received = tested.database.frame(
            f"""SELECT opponent, sort, sum(raised * met_others::DOUBLE / (met + met_others)) AS against,
                    sum(raised_others * met::DOUBLE / (met + met_others)) AS usual
                FROM ({_COMPARED}) GROUP BY ALL"""
        )
    people = numbered.unique("who")
    person = {
        column: col(column).replace_strict(people["who"], people["person"], default=None)
        for column in ("who", "opponent")
    }
    return Meetings(
        pairs.join(people.select("who", "room"), on="who").with_columns(**person),
        received.with_columns(person["opponent"]),
    )


def passed_up(tested: Tested, one: int, other: int) -> pl.DataFrame:
    """The meetings without a bet or raise in two people's latest hands, with the player's cards."""
    seats = tested.frame(
        f"""SELECT hand_id, seat::SMALLINT AS seat, player_id, person, cards, board, game, house_rules
            FROM {SEATED} JOIN tested USING (hand_id) WHERE person IN ({one}, {other}) AND hand_id IN (
                SELECT hand_id FROM {SEATED} SEMI JOIN tested USING (hand_id)
                WHERE person IN ({one}, {other}) GROUP BY hand_id HAVING count(DISTINCT person) = 2
                ORDER BY min(last_street) > 0 DESC, hand_id DESC LIMIT {_LATEST_HANDS})"""
    )
    numbered = seats.select("player_id", who=col("person").rank("dense")).unique()
    with tested.database.view("together", seats.select("hand_id")):
        met = _meetings_in(tested, numbered, "hand_id IN (FROM together)")
    passed = met.filter(col("who") * col("opponent") == 2, ~col("raised"))
    return passed.select("hand_id", "seat", "street", sort=col("spot") % 8).join(seats, ["hand_id", "seat"])


def _meetings_in(tested: Tested, numbered: pl.DataFrame, hands: str) -> pl.DataFrame:
    """Each meeting's `hand_id`, `street`, `seat`, `who`, `opponent`, `spot`, and whether they `raised`."""
    with tested.database.view("numbered", numbered.select("player_id", "who")):
        moves = tested.frame(_MOVES.format(hands=hands))
    move, street, row = col("move"), col("street"), col("row")

    def latest(rows: pl.Expr) -> pl.Expr:
        return pl.when(rows).then(row).forward_fill()

    def since(count: str, start: str) -> pl.Expr:
        return col(count) - col(count).gather(col(start))

    def of(name: str, at: str) -> pl.Expr:
        return col(name).gather(col(at))

    # Running counts over all the hands, less their values where a hand or round began, need no grouping.
    new_hand = col("hand_id").ne_missing(col("hand_id").shift())
    new_round = new_hand | street.ne_missing(street.shift())
    moves = (
        moves.sort(col("hand_id") * 32768 + col("place"))
        .with_row_index("row")
        .with_columns(
            hand_began=latest(new_hand),
            round_began=latest(new_round),
            bettor=latest(move == _RAISE).shift(fill_value=0).fill_null(0),
            folds=(move == _FOLD).cum_sum().shift(fill_value=0),
            raises=(move == _RAISE).cum_sum().shift(fill_value=0),
            # Of two who are alone, the other speaks next, or else has just spoken.
            neighbour=pl.when(new_round.shift(-1, fill_value=True))
            .then(row.shift(fill_value=0))
            .otherwise(row + 1),
        )
        .with_columns(
            level=since("raises", "round_began"), left=col("players") - since("folds", "hand_began")
        )
    )
    facing, alone, later = col("level") > 0, col("left") == 2, street > 0
    to_call = of("total", "bettor") - col("total") + col("amount")
    price = to_call / col("pot")
    spoke = row - col("round_began")
    began_round = col("players") - of("folds", "round_began") + of("folds", "hand_began")
    involved = pl.when(later).then(spoke >= began_round).otherwise(col("total") > col("amount"))
    made_last_bet = (since("raises", "hand_began") > 0) & (of("seat", "bettor") == col("seat"))
    spot = col("variant")
    for feature in (
        street > 1,
        col("level") > 1,
        col("left") > 3,
        pl.when(facing).then(involved).otherwise(spoke > 0),
        pl.when(facing).then(of("late", "bettor") & ~later).otherwise(made_last_bet),
        # Earlier bets say how strong both hands are likely to be.
        pl.when(facing).then(price > 0.3).otherwise(since("raises", "hand_began") > 0),
        pl.when(facing).then(price > 0.55).otherwise(since("raises", "hand_began") > 1),
        later,
        alone,
        facing,
    ):
        spot = spot * 2 + feature.cast(pl.Int32)
    # A fixed-limit round may be capped at the third raise.
    could_raise = (col("level") < 3) & ~of("all_in", "bettor") & ~((move == _CALL) & col("all_in"))
    could_bet = alone & later & (of("round_began", "neighbour") == col("round_began"))
    could_bet &= (col("neighbour") > row) | (of("move", "neighbour") != _FOLD)
    return moves.select(
        "hand_id",
        "street",
        "seat",
        "who",
        opponent=pl.when(facing).then(of("who", "bettor")).otherwise(of("who", "neighbour")),
        spot=spot,
        raised=move == _RAISE,
        counts=(move != _FOLD) & pl.when(facing).then(could_raise).otherwise(could_bet),
    ).filter("counts")
