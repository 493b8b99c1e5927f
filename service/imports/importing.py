"""Importing logs into the warehouse, removing an import, and reading a stored hand again."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import Any

from ingest.files.sources import Source
from ingest.reading import read_hand
from ingest.split.hand_text import HandText
from replay.record.findings import FILE_CODES, Finding
from replay.record.hand import Hand
from service.imports.copies import merge, merge_with_heroes
from service.imports.judging import Judged, judge_sources
from service.imports.not_hands import store_not_hands
from service.imports.rows import RowWriter
from warehouse.db.database import Database
from warehouse.load import imports, loading, removal
from warehouse.load.batch import Batch
from warehouse.load.columns import Frames, Part, file_indexes, frames_of, joined, storable
from warehouse.load.copies import Copy, HandCopies, copies_of
from warehouse.load.known_chunks import known_chunks
from warehouse.load.not_hands import IS_HAND, KINDS
from warehouse.load.reports import CANCELLED, DONE, UNFINISHED, FileReport, ImportReport
from warehouse.user import seating

# A commit holds this many hands or bytes. Smaller ones cost more a hand, and larger ones more memory.
COMMIT_HANDS = 50_000
COMMIT_BYTES = 64_000_000
_REJUDGED_AT_ONCE = 20_000  # a batch takes several times the memory of its frames


class KeptRules(dict[str, Any]):
    """As an import's `house`: no house rules, but a hand that is already stored keeps its own.

    With None, it would be judged again under the standard rules.
    """


@dataclass(frozen=True)
class StoredHand:
    hand_id: int
    hand: Hand  # with its house rules, and the cards that other copies know
    source: str  # the file's name
    findings: list[Finding]
    is_sample: bool


def import_sources(
    database: Database,
    sources: Sequence[Source],
    *,
    name: str = "",
    house: Mapping[str, Any] | None = None,
    workers: int | None = None,
    sample: bool = False,
    progress: Callable[[int, int], None] | None = None,
    cancel: Event | None = None,
) -> ImportReport:
    """Referees logs and stores them. `progress(size, hands)` is told what was read since its last call.

    An import that is cancelled or fails keeps what it has stored, and running it again adds the rest.
    """
    sizes = [(source.name, source.size) for source in sources]
    known = partial(known_chunks, database)
    with closing(judge_sources(sources, house_text(house), known, workers)) as judged:
        return import_judged(database, name, sizes, house, judged, sample, progress, cancel)


def import_judged(
    database: Database,
    name: str,
    sizes: list[tuple[str, int]],
    house: Mapping[str, Any] | None,
    judged: Iterable[Judged],
    sample: bool = False,
    progress: Callable[[int, int], None] | None = None,
    cancel: Event | None = None,
) -> ImportReport:
    """Stores what `judge_sources` gives, perhaps in another process. `sizes` names each source."""
    files = [FileReport(storable(source), size) for source, size in sizes]
    name, keeps_rules = storable(name) or _name(files), isinstance(house, KeptRules)
    report = imports.begin_import(database, name, sample, house_text(house), files, keeps_rules)
    gathered = BatchBuffer()
    status = DONE
    try:
        for parts, frames in judged:
            if cancel is not None and cancel.is_set():
                status = CANCELLED
                break
            gathered.add(parts, frames)
            if gathered.is_full():
                _commit(database, report, gathered)
            if progress is not None:
                no_hands = frames.findings["code"].is_in(FILE_CODES).arg_true().len()
                progress(sum(part.size for part in parts), sum(part.hands for part in parts) - no_hands)
        _commit(database, report, gathered)
    except BaseException:
        with suppress(Exception):  # if this fails too, the next opening of the database marks it
            imports.end_import(database, report, UNFINISHED)
        raise
    imports.end_import(database, report, status)
    return report


def mark_unfinished(database: Database, report: ImportReport) -> None:
    """For an import that Ctrl-C stopped. One that is stopped from the dashboard stays "cancelled"."""
    imports.end_import(database, report, UNFINISHED)


def remove_import(database: Database, import_id: int) -> int:
    """Removes an import, and returns how many hands went with it. Raises LookupError if there is none."""
    with database.transaction():
        gone, stale = removal.withdraw(database, import_id)
        judge_again(database, stale)
        removal.forget_absent_players(database)
    return gone


def stored_hand(database: Database, hand_id: int) -> StoredHand | None:
    for held in copies_of(database, [hand_id]):
        copy, ruling = merge(held)
        return StoredHand(hand_id, ruling.hand, copy.source, ruling.findings, held.is_sample)
    return None


class BatchBuffer:
    """The workers' frames, until they are enough for a large transaction."""

    def __init__(self) -> None:
        self._start()

    def _start(self) -> None:
        self._parts: list[Part] = []
        self._frames: list[Frames] = []
        self._hands = self._size = 0

    def add(self, parts: list[Part], frames: Frames) -> None:
        self._parts += parts
        self._frames.append(frames)
        self._hands += sum(part.hands for part in parts)
        self._size += int(frames.hands.estimated_size())  # a part's size, in a gzip file, is of packed bytes

    def __len__(self) -> int:
        return self._hands

    def is_full(self) -> bool:
        return len(self) >= COMMIT_HANDS or self._size >= COMMIT_BYTES

    def take(self) -> Judged:
        taken = self._parts, joined(self._frames)
        self._start()
        return taken


def _commit(database: Database, report: ImportReport, gathered: BatchBuffer) -> None:
    if gathered:
        parts, frames = gathered.take()
        rows = frames.hands.with_columns(file_index=file_indexes(parts))
        with database.transaction():
            judge_repeated(database, report.import_id, loading.load(database, report, frames, parts))
            store_not_hands(database, report.import_id, rows)
        for index, format_key in rows.filter(~IS_HAND).select("file_index", "format").iter_rows():
            file, (count, _) = report.files[index], KINDS[format_key]
            setattr(file, count, getattr(file, count) + 1)


def judge_repeated(database: Database, import_id: int, hand_ids: list[int]) -> None:
    """Judges again the stored hands that an import has met, and puts what changed in its report."""
    if hand_ids:
        with imports.rejudging(database, import_id, hand_ids):
            judge_again(database, hand_ids)


def judge_again(database: Database, hand_ids: list[int]) -> None:
    """Rebuilds these hands from their stored copies."""
    for start in range(0, len(hand_ids), _REJUDGED_AT_ONCE):
        batch = Batch()
        rows = RowWriter(batch)
        origins = []
        heroes: list[tuple[int, int]] = []
        displaced = False
        for held in copies_of(database, hand_ids[start : start + _REJUDGED_AT_ONCE]):
            copy, ruling, others = merge_with_heroes(held)
            heroes += [(held.hand_id, each) for each in others]
            rows.add(ruling, copy.source)
            origins.append((held.hand_id, copy.import_id, copy.source, held.is_sample))
            displaced = displaced or _displaces_an_export(copy, held)
        loading.replace(database, frames_of(batch), origins)
        seating.add_other_heroes(database.cursor(), heroes)
        if displaced:
            removal.forget_absent_players(database)


def _displaces_an_export(chosen: Copy, held: HandCopies) -> bool:
    """An export that came before its log may have named the room or the players otherwise."""
    first = held.copies[0]
    if first is chosen:
        return False
    return bool(read_hand(HandText(first.format, first.text, first.line, first.context)).copy_of)


def house_text(house: Mapping[str, Any] | None) -> str:
    return json.dumps(dict(house), sort_keys=True) if house else ""


def house_of(house_rules: str) -> dict[str, Any] | None:
    return json.loads(house_rules) if house_rules else None


def _name(files: list[FileReport]) -> str:
    if len(files) == 1:
        return files[0].source
    return f"{files[0].source} and {len(files) - 1:,} more" if files else "No files"
