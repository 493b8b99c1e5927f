"""Keeps each person, "me" included, to one seat of any hand.

A row of `player_people` is the user's if it is `chosen`. The others follow from the hands:

- `person_id` is ME: a log's or a summary's hero, who is assumed to be "me".
- It is NULL: a hero in a room where heroes sat together. Only the user can say which of them is "me".
- It is negative: the user merged them into the person of that number, but they sat with another of that
  person's players. They are set aside for as long as such a hand is stored.
"""

from collections.abc import Collection

import polars as pl
from duckdb import DuckDBPyConnection

ME = 1
ME_NAME = "me"  # finds that person whatever else they are called

_AFRESH = f"""
UPDATE player_people SET person_id = -person_id, chosen = true WHERE person_id < 0;
DELETE FROM player_people WHERE NOT chosen;
INSERT INTO player_people SELECT DISTINCT player_id, {ME}, false
FROM narrow.names ANTI JOIN player_people USING (player_id)
WHERE player_id IS NOT NULL AND (is_hero OR player = '{ME_NAME}')
    AND name_id IN (SELECT name_id FROM narrow.seats);
INSERT INTO player_people SELECT hero_id, {ME}, false
FROM (SELECT hero_id FROM tournament_statements UNION SELECT player_id FROM other_heroes)
WHERE hero_id IS NOT NULL AND hero_id NOT IN (SELECT player_id FROM player_people)"""

# Only players of one room can have sat together.
_ROOMMATES = """
SELECT player_id FROM player_people JOIN players USING (player_id) WHERE person_id IS NOT NULL
QUALIFY count(*) OVER (PARTITION BY person_id, room) > 1"""

AMONG_IDS = "IN (SELECT unnest(?::BIGINT[]))"


def settle(cursor: DuckDBPyConnection) -> None:
    """Works out the rows that are not the user's. Call it in the transaction that changes hands or people."""
    cursor.execute(_AFRESH)
    pairs = _met(cursor, [player_id for (player_id,) in cursor.execute(_ROOMMATES).fetchall()])
    if not pairs:
        return
    busiest_first = cursor.execute(
        f"""SELECT player_id FROM player_people JOIN seats USING (player_id)
        WHERE chosen AND player_id {AMONG_IDS} GROUP BY 1 ORDER BY count(*) DESC, 1""",
        [list({one for one, _ in pairs})],
    ).fetchall()
    kept: list[int] = []
    aside: list[int] = []
    for (one,) in busiest_first:
        (aside if any((one, other) in pairs for other in kept) else kept).append(one)
    cursor.execute(
        f"UPDATE player_people SET person_id = -person_id, chosen = false WHERE player_id {AMONG_IDS}",
        [aside],
    )
    cursor.execute(
        f"""UPDATE player_people SET person_id = NULL WHERE person_id = {ME} AND NOT chosen AND player_id IN (
            SELECT player_id FROM players
            WHERE room IN (SELECT room FROM players WHERE player_id {AMONG_IDS}))""",
        [list({one for one, _ in pairs} - {*kept, *aside})],
    )


def settle_after(cursor: DuckDBPyConnection, seats: pl.DataFrame) -> None:
    """Calls `settle`, which may read every hand, if these newly stored seats could change its answer."""
    person_of = dict(cursor.execute("SELECT player_id, person_id FROM player_people").fetchall())
    assumed = (
        seats.filter(pl.col("is_hero") | (pl.col("player") == ME_NAME))["player_id"].drop_nulls().unique()
    )
    counted = {player_id: person for player_id, person in person_of.items() if (person or 0) > 0}
    theirs = seats.select("hand_id", "player_id").filter(pl.col("player_id").is_in(list(counted)))
    people = theirs.with_columns(pl.col("player_id").replace_strict(counted, return_dtype=pl.Int64))
    if not person_of.keys() >= set(assumed) or people.is_duplicated().any():
        settle(cursor)


def add_other_heroes(cursor: DuckDBPyConnection, heroes: list[tuple[int, int]]) -> None:
    """Stores the heroes of copies that were not judged, each as a hand's id and a player's."""
    if not heroes:
        return
    hand_ids, player_ids = map(list, zip(*heroes, strict=True))
    cursor.execute(
        "INSERT INTO other_heroes SELECT unnest(?::BIGINT[]), unnest(?::BIGINT[])", [hand_ids, player_ids]
    )
    if cursor.execute("FROM other_heroes ANTI JOIN player_people USING (player_id) LIMIT 1").fetchall():
        settle(cursor)


def _met(cursor: DuckDBPyConnection, player_ids: Collection[int]) -> set[tuple[int, int]]:
    """Each two of these players who have one `person_id` and sat in one hand, both ways round.

    Two whom summaries list in one tournament have met too, unless the user chose both.
    """
    if not player_ids:
        return set()
    sql = f"""WITH seated AS MATERIALIZED (
            SELECT hand_id, player_id, person_id FROM seats JOIN player_people USING (player_id)
            WHERE player_id {AMONG_IDS}
        ), listed AS MATERIALIZED (
            SELECT room, tournament, player_id, person_id, chosen
            FROM (SELECT copy_id, player_id FROM tournament_finishes) JOIN player_people USING (player_id)
            JOIN tournament_statements USING (copy_id) WHERE player_id {AMONG_IDS})
        SELECT a.player_id, b.player_id FROM seated a JOIN seated b USING (hand_id, person_id)
        WHERE a.player_id <> b.player_id
        UNION SELECT a.player_id, b.player_id FROM listed a JOIN listed b USING (room, tournament, person_id)
        WHERE a.player_id <> b.player_id AND NOT (a.chosen AND b.chosen)"""
    return set(cursor.execute(sql, [list(player_ids)] * 2).fetchall())
