"""Who can be one of a pair."""

import polars as pl

from warehouse.fairness.tested import Tested

# `seats`, with `person`: one `player_id` for all the accounts that the user has merged.
SEATED = """(
    SELECT s.*, coalesce(merged.person, player_id) AS person FROM seats s LEFT JOIN (
        SELECT player_id, min(player_id) OVER (PARTITION BY room, person_id) AS person
        FROM player_people JOIN players USING (player_id) WHERE chosen AND person_id IS NOT NULL
    ) merged USING (player_id)
)"""


def hands_by_room(tested: Tested) -> dict[str, int]:
    return dict(tested.frame("SELECT room, count(*) FROM tested GROUP BY room ORDER BY room").rows())


def regulars(tested: Tested, fewest_hands: int) -> pl.DataFrame:
    """The `player_id`, `person`, `room` and `hands` of every person who has played so many hands."""
    return tested.frame(
        f"""SELECT player_id, person, room, sum(own) OVER (PARTITION BY person)::BIGINT AS hands FROM (
                SELECT player_id, person, count(*) AS own FROM {SEATED} SEMI JOIN tested USING (hand_id)
                GROUP BY ALL
            ) JOIN players USING (player_id)
            QUALIFY hands >= {fewest_hands}"""
    )
