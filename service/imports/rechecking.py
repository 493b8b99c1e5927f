"""Judging every stored hand again, with today's readers and engine.

Workers find the hands that would now be stored otherwise. Only those are written, so the rest keep their
all-in adjusted results, and a recheck that changes nothing writes nothing.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from threading import Event

import polars as pl

from ingest.pipeline import run_tasks
from replay.record.findings import UNREADABLE
from service.imports.copies import Stored, merge_with_heroes, stored_chunks
from service.imports.importing import judge_again
from service.imports.rows import RowWriter
from service.tournaments.reading import read_again
from warehouse.db.database import Database
from warehouse.load import rejudged, removal
from warehouse.load.batch import Batch
from warehouse.load.columns import Frames, frames_of, joined

COMMIT_HANDS = 10_000  # read, compared and stored at once
MOST_LISTED = 10_000


@dataclass(frozen=True)
class Change:
    hand_id: int
    source: str
    line: int
    hand_number: str
    before: str
    after: str
    reason: str | None  # its first error now


@dataclass
class Rechecked:
    hands: int = 0
    updated: int = 0  # stored anew, whether or not the verdict changed
    merged: int = 0  # now known to be a copy of another hand
    verdicts: Counter[tuple[str, str]] = field(default_factory=Counter)  # by the old and the new
    changes: list[Change] = field(default_factory=list)  # the first MOST_LISTED
    finished: bool = True


def recheck(
    database: Database,
    workers: int | None = None,
    progress: Callable[[int, int], None] | None = None,
    cancel: Event | None = None,
) -> Rechecked:
    """Judges the stored hands again. `progress` hears the hands done since its last call, as both values.

    Each commit is whole, so a recheck that is stopped or killed can simply be run again.
    """
    last_id, size = rejudged.last_id_and_size(database)
    report = Rechecked()
    hand_ids: list[int] = []
    gathered: list[Frames] = []
    heroes: set[tuple[int, int]] = set()
    for _, (ids, frames, other_heroes) in run_tasks(
        stored_chunks(database, _runs(database, last_id)), size, _judge, workers
    ):
        if cancel is not None and cancel.is_set():
            report.finished = False
            break
        hand_ids += ids
        gathered.append(frames)
        heroes |= other_heroes
        if len(hand_ids) >= COMMIT_HANDS:
            _store(database, hand_ids, joined(gathered), heroes, report)
            hand_ids, gathered, heroes = [], [], set()
        if progress is not None:
            progress(len(ids), len(ids))
    if hand_ids:
        _store(database, hand_ids, joined(gathered), heroes, report)
    if report.finished:
        read_again(database)
    if report.updated or report.merged:
        with database.transaction():
            rejudged.tidy(database)
    return report


def _runs(database: Database, last_id: int) -> Iterator[list[int]]:
    """The hands up to `last_id`. Those that arrive meanwhile are judged by today's engine already."""
    after = 0
    while hand_ids := rejudged.ids_between(database, after, last_id, COMMIT_HANDS):
        after = hand_ids[-1]
        yield hand_ids


def _judge(task: list[Stored]) -> tuple[list[int], Frames, set[tuple[int, int]]]:
    batch = Batch()
    rows = RowWriter(batch)
    hands = [held for chunk in task for held in chunk.held]
    heroes: set[tuple[int, int]] = set()
    for held in hands:
        copy, ruling, others = merge_with_heroes(held)
        heroes.update((held.hand_id, each) for each in others)
        rows.add(ruling, copy.source)
    return [held.hand_id for held in hands], frames_of(batch), heroes


def _store(
    database: Database, hand_ids: list[int], frames: Frames, heroes: set[tuple[int, int]], report: Rechecked
) -> None:
    report.hands += len(hand_ids)
    differing = rejudged.differing(database, hand_ids, frames, heroes)
    if not differing:
        return
    with database.transaction():
        # They are judged once more in here, since one may have been corrected or removed meanwhile.
        stale = set(rejudged.verdicts(database, sorted(differing))["hand_id"])
        keys = frames.hands.with_columns(hand_id=pl.Series(hand_ids)).filter(
            pl.col("hand_id").is_in(list(stale)), pl.col("verdict") != UNREADABLE
        )
        twins = rejudged.adopt_keys(database, keys.select("hand_id", "key_high", "key_low"))
        before = rejudged.verdicts(database, [*stale, *twins.values()]).select("hand_id", "verdict").rows()
        if twins:
            rejudged.merge_duplicates(database, twins)
        standing = sorted({twins.get(hand_id, hand_id) for hand_id in stale})
        judge_again(database, standing)
        removal.forget_absent_players(database)
        after = {row["hand_id"]: row for row in rejudged.verdicts(database, standing).iter_rows(named=True)}
    report.updated += len(stale) - len(twins)
    report.merged += len(twins)
    for hand_id, was in before:
        row = after[twins.get(hand_id, hand_id)]
        if (now := row["verdict"]) != was:
            report.verdicts[was, now] += 1
            if len(report.changes) < MOST_LISTED:
                where = row["hand_id"], row["source"], row["line"], row["hand_number"]
                report.changes.append(Change(*where, was, now, row["reason"]))
