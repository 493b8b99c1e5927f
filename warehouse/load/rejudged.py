"""What `cardspeak recheck` needs: finding the hands whose fresh ruling differs from the stored one."""

import polars as pl

from warehouse.db.database import Database
from warehouse.derived import upkeep
from warehouse.load import known_chunks
from warehouse.load.columns import Frames
from warehouse.load.loading import JUDGED_TABLES, delete_judged

_ORIGIN_COLUMNS = ("import_id", "source", "is_sample")
_WORKED_OUT_LATER = ("all_in_net", "all_in_net_bb")


def ids_between(database: Database, after: int, last: int, most: int) -> list[int]:
    sql = "SELECT hand_id FROM hands WHERE hand_id > ? AND hand_id <= ? ORDER BY hand_id LIMIT ?"
    return database.frame(sql, [after, last, most])["hand_id"].to_list()


def last_id_and_size(database: Database) -> tuple[int, int]:
    """The last hand's id, and roughly how many bytes all the texts have."""
    hands, last = database.rows("SELECT count(*), coalesce(max(hand_id), 0) FROM hands")[0]
    size = database.value("SELECT coalesce(avg(strlen(text)), 0) FROM (SELECT text FROM copies LIMIT 2000)")
    return last, int(hands * size)


def differing(
    database: Database, hand_ids: list[int], frames: Frames, other_heroes: set[tuple[int, int]]
) -> set[int]:
    """The hands whose stored rows differ from the frames'. `hand_ids` ascend, in the frames' order."""
    ids = pl.Series("hand_id", hand_ids, pl.Int64)
    heroes = database.rows("FROM other_heroes WHERE hand_id BETWEEN ? AND ?", [hand_ids[0], hand_ids[-1]])
    found: set[int] = {hand_id for hand_id, _ in other_heroes.symmetric_difference(heroes)}
    for table in JUDGED_TABLES:
        stored = database.frame(
            f"SELECT COLUMNS(lambda name: name NOT IN {_ORIGIN_COLUMNS}) FROM {table} "
            "WHERE hand_id BETWEEN ? AND ?",
            [hand_ids[0], hand_ids[-1]],
        ).filter(pl.col("hand_id").is_in(ids.implode()))
        stored = stored.with_columns(pl.selectors.decimal().to_physical().cast(pl.Int64))  # millionths
        fresh: pl.DataFrame = getattr(frames, table)
        fresh = fresh.with_columns(ids.gather(fresh["row"])).select(stored.columns).cast(stored.schema)
        if table == "seats":
            pending = fresh.filter(pl.col("all_in_net").is_null() & pl.col("net").is_not_null())["hand_id"]
            settled = ~pl.col("hand_id").is_in(pending.implode())
            stored = stored.with_columns(
                pl.when(settled).then(name).alias(name) for name in _WORKED_OUT_LATER
            )
        ours, theirs = (rows.select("hand_id", digest=rows.hash_rows()) for rows in (fresh, stored))
        found.update(pl.concat([ours.unique(), theirs.unique()]).unique(keep="none")["hand_id"])
    return found


def verdicts(database: Database, hand_ids: list[int]) -> pl.DataFrame:
    """The stored verdict of each of these hands, with the message of its first error as `reason`."""
    with database.view("asked", pl.DataFrame({"hand_id": hand_ids}, {"hand_id": pl.Int64})):
        return database.frame(
            """SELECT hand_id, verdict, source, line, hand_number, reason
               FROM (FROM hands SEMI JOIN asked USING (hand_id)) LEFT JOIN (
                   SELECT hand_id, arg_min(message, finding_index) AS reason
                   FROM findings SEMI JOIN asked USING (hand_id) WHERE severity = 'error' GROUP BY hand_id
               ) USING (hand_id) ORDER BY hand_id"""
        )


def adopt_keys(database: Database, keys: pl.DataFrame) -> dict[int, int]:
    """Stores the identities of texts that can now be read, so that a later import finds them.

    `keys` has `hand_id` and the identity. Returns the hands whose identity is another's, with that one's id.
    Call it in a transaction.
    """
    with database.view("fresh_keys", keys):
        database.execute(
            """INSERT INTO hand_keys SELECT key_high, key_low, min(hand_id)
               FROM fresh_keys ANTI JOIN hand_keys USING (key_high, key_low) GROUP BY key_high, key_low"""
        )
        twins = database.rows(
            """SELECT f.hand_id, k.hand_id FROM fresh_keys f JOIN hand_keys k USING (key_high, key_low)
               WHERE f.hand_id <> k.hand_id"""
        )
    owners = dict(twins)
    return {hand_id: owner for hand_id, owner in owners.items() if owner not in owners}


def merge_duplicates(database: Database, twins: dict[int, int]) -> None:
    """Moves each key's texts, notes and tags to the hand that it maps to, which must be judged again."""
    pairs = pl.DataFrame({"hand_id": list(twins), "twin": list(twins.values())})
    delete_judged(database, pairs)
    with database.view("folded", pairs):
        for table, columns, apart in (
            ("sightings", "copy_id, import_id, file_index, line", "ALL"),
            ("copies", "copy_id, first(format), first(context), first(text)", "ALL"),
            ("hand_tags", "min(tag)", "1, lower(tag)"),
            ("reviewed_decisions", "step", "ALL"),
            ("hand_notes", "string_agg(note, chr(10) || chr(10) ORDER BY written_at), max(written_at)", "1"),
        ):
            either = "hand_id IN (SELECT hand_id FROM folded UNION SELECT twin FROM folded)"
            database.execute(
                f"""CREATE TEMPORARY TABLE united AS SELECT coalesce(twin, hand_id), {columns}
                    FROM (FROM {table} WHERE {either}) LEFT JOIN folded USING (hand_id) GROUP BY {apart};
                    DELETE FROM {table} WHERE {either};
                    INSERT INTO {table} FROM united;
                    DROP TABLE united"""
            )
        known_chunks.forget(database, "folded")


def tidy(database: Database) -> None:
    upkeep.tidy(database.cursor(), thorough=True)
