"""What the house took from each pot, and all else that a rake may depend on."""

import polars as pl

from warehouse.fairness.tested import Tested

STAKE = ("room", "currency", "game", "betting_limit", "bb_unit")

# The referee calls a hand invalid if too much is missing to pass for rake. It was taken all the same.
_COUNTED = """(
    FROM chosen WHERE verdict = 'valid' OR winners = 'wrong' AND hand_id IN (
        SELECT hand_id FROM findings WHERE code IN ('chips-not-conserved', 'tournament-raked'))
)"""

_STATED = "(rake > 0 OR coalesce(winners, 'computed') <> 'computed')"

_CASH = f"""
WITH paid AS (
    SELECT hand_id, sum(put_in) AS put_in, sum(won) AS won, count(*) FILTER (won > 0) AS winner_count,
        CASE WHEN min(put_in) FILTER (showdown) < max(put_in) THEN count(*) FILTER (showdown) - 1 ELSE 1 END
            AS pots
    FROM seats GROUP BY hand_id
), played AS (
    SELECT hand_id, sum(amount) FILTER (action = 'refund') AS uncalled,
        count(*) FILTER (action = 'raise') AS raises
    FROM actions WHERE action = 'refund' OR action = 'raise' AND street = 0 GROUP BY hand_id
)
SELECT hand_id, hash({", ".join(STAKE)}) AS stake, hash(table_name) AS "table",
    epoch(played_at) / 86400 AS day, players::TINYINT AS players, pot::DOUBLE AS pot,
    (CASE WHEN verdict = 'valid' THEN rake ELSE pot - fees - won END)::DOUBLE AS taken,
    coalesce(uncalled, 0)::DOUBLE AS uncalled, (fees + pot - put_in)::DOUBLE AS exempt,
    (greatest(pots, 1) * greatest(winner_count, 1) * len(string_split(board, '/')))::SMALLINT AS parts,
    last_street > 0 OR showdown AS flop, coalesce(raises, 0) > 1 AS three_bet, winner_count > 1 AS shared
FROM {_COUNTED} JOIN paid USING (hand_id) LEFT JOIN played USING (hand_id)
WHERE tournament = '' AND pot > 0 AND {{known}} AND (verdict = 'valid' OR pot - fees - won > rake)
ORDER BY hand_id
"""


def stakes(tested: Tested) -> pl.DataFrame:
    """A row for each `STAKE` of the cash games, and one with no `stake` for each room's tournaments.

    `stated` counts the hands that give payouts or a rake. `chip` is the smallest unit that the pots show.
    """
    columns = ", ".join(f"CASE WHEN tournament = '' THEN {name} END AS {name}" for name in STAKE[1:])
    return tested.frame(f"""
        SELECT room, {columns}, CASE WHEN tournament = '' THEN hash({", ".join(STAKE)}) END AS stake,
            count(*) AS hands, count(*) FILTER ({_STATED}) AS stated, mode(format) AS format,
            mode(small_blind) AS small_blind, mode(big_blind) AS big_blind, max(ante) AS ante,
            max(fees) AS fees,
            (CASE WHEN bool_or(pot % 0.01 <> 0 OR rake % 0.01 <> 0) THEN 0.000001
                WHEN bool_or(pot % 1 <> 0 OR rake % 1 <> 0) THEN 0.01 ELSE 1 END)::DOUBLE AS chip
        FROM {_COUNTED} GROUP BY ALL ORDER BY hands DESC, stake""")


def cash_hands(tested: Tested, rooms_that_omit: list[str]) -> pl.DataFrame:
    """The cash hands in order of import, less those with no payouts in rooms whose logs may omit the rake.

    `taken` is the rake, with whatever else was not paid out. `exempt` is fees and the house's own chips.
    `parts` is at most how many amounts were rounded apart, for side pots, boards and winners.
    """
    rooms = ", ".join("'" + room.replace("'", "''") + "'" for room in rooms_that_omit)
    return tested.frame(_CASH.format(known=f"({_STATED} OR room NOT IN ({rooms}))"))


def raked_tournament_hands(tested: Tested) -> pl.DataFrame:
    return tested.frame(f"""
        SELECT room, hand_id, pot::DOUBLE AS pot, (pot - sum(won))::DOUBLE AS taken
        FROM {_COUNTED} JOIN seats USING (hand_id) WHERE tournament <> '' AND verdict <> 'valid'
        GROUP BY room, hand_id, pot HAVING taken > 0 ORDER BY taken DESC, hand_id""")


def winners(tested: Tested, room: str) -> pl.DataFrame:
    """Who was paid in each of the room's raked hands. An anonymous winner has no `player_id`."""
    return tested.database.frame(
        """SELECT hand_id, player_id FROM seats JOIN hands USING (hand_id)
        WHERE room = ? AND rake > 0 AND won > 0""",
        [room],
    )
