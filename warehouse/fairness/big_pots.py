"""Pots in which two players each risked a lot, seen from the side of each. Players are given as `person`."""

import polars as pl

from warehouse.fairness.people import SEATED
from warehouse.fairness.tested import Tested

BIG = 15  # big blinds from each of the two; with less, any cards may be worth a shove
WHOLE = 0.75  # of the shorter stack, which counts as all of it
FEWEST_POTS = 6  # between two players, for them to be tested
MOST_POTS = 20_000  # whose cards are judged

# Of several opponents, a player's is the winner, or else whoever put in most.
_POTS = f"""
WITH big AS (
    SELECT hand_id, seat, person, room, net, s.showdown, put_in, stack, bb_unit
    FROM {SEATED} s JOIN tested USING (hand_id)
    WHERE pot_bb >= {2 * BIG} AND put_in >= {BIG} * bb_unit AND net IS NOT NULL
), pots AS (
    SELECT a.hand_id, a.room, a.seat, b.seat AS opponent_seat, a.person AS who, b.person AS opponent,
        (least(a.put_in, b.put_in) / a.bb_unit)::DOUBLE AS risked_bb,
        coalesce(least(a.put_in, b.put_in) / least(a.stack, b.stack), 0)::DOUBLE AS of_stack
    FROM big a JOIN big b ON a.hand_id = b.hand_id AND a.seat <> b.seat
    WHERE a.person IS NOT NULL
    QUALIFY 1 = row_number() OVER (
        PARTITION BY a.hand_id, a.seat ORDER BY b.net > 0 DESC, b.put_in DESC, b.seat)
), counted AS (
    SELECT *, opponent IS NOT NULL AND count(*) OVER (PARTITION BY who, opponent) >= {FEWEST_POTS} AS often
    FROM pots WHERE who IS DISTINCT FROM opponent
), wanted AS (
    FROM counted WHERE who IN (SELECT who FROM counted WHERE often) OR hand_id IN (
        SELECT hand_id FROM {SEATED} WHERE person IN (SELECT opponent FROM counted WHERE often))
)
SELECT *, count(*) OVER () > {MOST_POTS} AS cut FROM wanted
ORDER BY NOT bool_or(often) OVER (PARTITION BY who),
    row_number() OVER (PARTITION BY who ORDER BY of_stack < {WHOLE}, risked_bb DESC, hand_id), who
LIMIT {MOST_POTS}"""

_PLAY = """
WITH paid AS (
    SELECT hand_id, seat, street, sum(amount) AS chips, bool_or(action IN ('bet', 'raise')) AS raised,
        arg_max(action, action_index) IN ('call', 'fold') AS faced
    FROM actions SEMI JOIN pots USING (hand_id, seat)
    WHERE action IN ('fold', 'call', 'bet', 'raise') GROUP BY ALL
), mostly AS (
    SELECT hand_id, seat, arg_max(street, (chips, street)) AS street, arg_max(faced, street) AS faced,
        bool_or(raised) AS raised
    FROM paid GROUP BY ALL
), held AS (SELECT hand_id, seat, cards, showdown, net_bb FROM seats SEMI JOIN pots USING (hand_id))
SELECT pots.*, street, faced, raised, a.cards, b.cards AS opponent_cards, a.showdown, a.net_bb,
    players, game, house_rules, board
FROM pots JOIN mostly USING (hand_id, seat) JOIN hands USING (hand_id) JOIN held a USING (hand_id, seat)
    JOIN held b ON b.hand_id = pots.hand_id AND b.seat = opponent_seat
ORDER BY pots.hand_id, pots.seat"""

_UNANSWERED = f"""
WITH bets AS (
    SELECT hand_id, seat, min(action_index) AS place, room, game, house_rules
    FROM actions JOIN tested USING (hand_id)
    WHERE street = 0 AND action IN ('bet', 'raise') AND round_total >= {BIG} * bb_unit GROUP BY ALL
), spoke AS (
    SELECT hand_id, seat, min(action_index) AS place FROM actions SEMI JOIN bets USING (hand_id)
    WHERE street = 0 AND action IN ('fold', 'check', 'call', 'bet', 'raise') GROUP BY ALL
), there AS (SELECT hand_id, seat, person, cards FROM {SEATED} SEMI JOIN bets USING (hand_id))
SELECT room, a.person AS bettor, b.person AS waiting, bets.hand_id, game, house_rules, a.cards
FROM bets JOIN there a USING (hand_id, seat)
    JOIN (FROM spoke JOIN there USING (hand_id, seat)) b ON b.hand_id = bets.hand_id AND b.place > bets.place
WHERE a.person <> b.person
QUALIFY count(*) OVER (PARTITION BY bettor, waiting) >= {FEWEST_POTS}"""


def big_pots(tested: Tested) -> pl.DataFrame:
    """The pots of pairs who met `often`, and others' pots at their tables; each player's largest first.

    `street` is where `who` put in most. `faced`: their last move was a call or a fold.
    `raised`: they bet or raised at all. `cut`: there were more pots than the limit.
    """
    with tested.database.view("pots", tested.frame(_POTS)):
        return tested.database.frame(_PLAY)


def at_the_table(tested: Tested, pots: pl.DataFrame) -> pl.DataFrame:
    """The `hand_id` of each of the pots at which a `person` of a pair who met often was dealt in."""
    with tested.database.view("pots", pots.select("hand_id", "opponent", "often")):
        return tested.database.frame(
            f"""SELECT DISTINCT hand_id, person FROM {SEATED} SEMI JOIN pots USING (hand_id)
                WHERE person IN (SELECT opponent FROM pots WHERE often)"""
        )


def unanswered_bets(tested: Tested) -> pl.DataFrame:
    """A row for each big first-round bet, with the `bettor`'s `cards`, and each player `waiting` to act."""
    return tested.frame(_UNANSWERED)
