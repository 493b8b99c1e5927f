"""Imports and their files, a page at a time: one import may hold a hundred thousand files."""

import polars as pl

from replay.record.findings import VALID, VERDICTS
from warehouse.db.database import Database
from warehouse.load import not_hands
from warehouse.load.reports import COUNTS, DONE, RUNNING
from warehouse.queries.unreadable_files import IDS, IMPORT_FILES

TOTALS = ", ".join(f'coalesce(sum(f."{count}"), 0)::BIGINT AS "{count}"' for count in COUNTS)
TOTALS += "".join(f", coalesce(sum({sql}), 0)::BIGINT AS {name}" for name, sql in not_hands.COUNTS.items())

_FAULTY = [each for each in VERDICTS if each != VALID]
# `IMPORT_FILES`, with the verdicts that its hands have now. The stored counts are `valid_then` and so on.
# Only the few hands that are not valid are looked up.
_FILES_NOW = f"""(
    SELECT f.* REPLACE (
            greatest(f.hands - coalesce(faulty, 0), 0) AS valid,
            {", ".join(f"coalesce(n.{each}, 0) AS {each}" for each in _FAULTY)}
        ), {", ".join(f"f.{each} AS {each}_then" for each in VERDICTS)}
    FROM {IMPORT_FILES} f LEFT JOIN (
        SELECT import_id, file_index, count(*) AS faulty,
            {", ".join(f"count(*) FILTER (verdict = '{each}') AS {each}" for each in _FAULTY)}
        FROM sightings JOIN (
            SELECT hand_id, verdict FROM hands WHERE verdict <> '{VALID}' AND hand_id NOT IN {IDS}
        ) USING (hand_id)
        GROUP BY import_id, file_index
    ) n USING (import_id, file_index)
)"""
_TOTALS_THEN = ", ".join(f"coalesce(sum({each}_then), 0)::BIGINT AS {each}_then" for each in VERDICTS)
_HANDS_SAMPLED = 20  # of each file, to tell whether it has a hero


def imports(database: Database, import_id: int | None = None) -> pl.DataFrame:
    """The imports that have ended, the newest first, with their totals and their hands' present verdicts."""
    return database.frame(
        f"""SELECT import_id, name, status, is_sample, house_rules, started_at,
            count(f.file_index) AS files, count(*) FILTER (is_unreadable) AS unreadable_files, {TOTALS},
            {_TOTALS_THEN}
        FROM imports LEFT JOIN {_FILES_NOW} f USING (import_id)
        WHERE status <> ? AND import_id = coalesce(?, import_id)
        GROUP BY ALL ORDER BY import_id DESC""",
        [RUNNING, import_id],
    )


def files(database: Database, import_ids: list[int], start: int, most: int) -> pl.DataFrame:
    """A run of each import's files, those with the most hands that are not valid first."""
    return database.frame(
        f"""WITH listed AS (
            SELECT *,
                row_number() OVER (
                    PARTITION BY import_id ORDER BY hands - valid + is_unreadable::INTEGER DESC, file_index
                ) AS place
            FROM {_FILES_NOW} WHERE list_contains(?::INTEGER[], import_id) QUALIFY place BETWEEN ? AND ?
        ), found AS (
            SELECT import_id, file_index, sum(findings)::BIGINT AS findings FROM (
                SELECT DISTINCT import_id, file_index, hand_id, findings
                FROM sightings
                JOIN (SELECT hand_id, count(*) AS findings FROM findings WHERE severity <> 'note' GROUP BY 1)
                    USING (hand_id)
                SEMI JOIN listed USING (import_id, file_index)
            ) GROUP BY ALL
        )
        SELECT f.*, coalesce(findings, 0) AS findings, ledger_night,
            {not_hands.COUNTS["summaries"]} AS summaries
        FROM listed f LEFT JOIN found USING (import_id, file_index) LEFT JOIN (
            SELECT import_id, file_index, max(night_id) AS ledger_night FROM ledger_files GROUP BY ALL
        ) USING (import_id, file_index) ORDER BY import_id, place""",
        [import_ids, start + 1, start + most],
    )


def rejudged(database: Database, import_ids: list[int]) -> pl.DataFrame:
    """How many stored hands each import judged anew, by `verdict_before` and `verdict_after`."""
    return database.frame(
        """SELECT import_id, verdict_before, verdict_after, sum(hands)::BIGINT AS hands FROM rejudgings
           WHERE list_contains(?::INTEGER[], import_id) GROUP BY ALL ORDER BY 4 DESC, 2, 3""",
        [import_ids],
    )


def with_a_hero(database: Database, import_ids: list[int]) -> dict[int, float]:
    """Those of the imports that are a player's own logs, each with the share of them that is of tournaments.

    It goes by the first hands of each file.
    """
    sql = f"""SELECT import_id, avg((tournament <> '')::INTEGER) FROM (
                  SELECT import_id, unnest(min(hand_id, {_HANDS_SAMPLED})) AS hand_id FROM sightings
                  WHERE list_contains(?::INTEGER[], import_id) GROUP BY import_id, file_index
              ) SEMI JOIN (SELECT hand_id FROM seats WHERE is_hero) USING (hand_id)
              JOIN (SELECT hand_id, tournament FROM hands) USING (hand_id) GROUP BY import_id"""
    return dict(database.rows(sql, [import_ids]))


def newest(database: Database) -> int:
    """The id of the newest import that has ended, or 0."""
    return int(database.value("SELECT coalesce(max(import_id), 0) FROM imports WHERE status <> ?", [RUNNING]))


def name_of(database: Database, import_id: int, file_index: int | None = None) -> str | None:
    """An import's name, or that of one of its files."""
    if file_index is None:
        rows = database.rows("SELECT name FROM imports WHERE import_id = ?", [import_id])
    else:
        sql = "SELECT source FROM import_files WHERE import_id = ? AND file_index = ?"
        rows = database.rows(sql, [import_id, file_index])
    return str(rows[0][0]) if rows else None


def was_ever_stored(database: Database, key: tuple[int, int]) -> bool:
    """Whether a hand with this identity is stored, or was until it was removed."""
    return bool(database.rows("FROM hand_keys WHERE key_high = ? AND key_low = ?", key))


def sample_imports(database: Database) -> dict[int, bool]:
    """Each import of samples, and whether it ran to its end."""
    return dict(database.rows("SELECT import_id, status = ? FROM imports WHERE is_sample", [DONE]))


def is_recorded(database: Database, import_id: int) -> bool:
    """Whether this import holds the recorder's nights."""
    return bool(database.value("SELECT count(*) FROM recordings WHERE import_id = ?", [import_id]))


def is_done(status: str) -> bool:
    """Whether an import with this status ran to its end."""
    return status == DONE
