"""Runs every test of fair play, and flags so few that honest play is accused in 1 report of 100 at most."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from dataclasses import replace
from functools import partial
from threading import Event
from typing import Any

import polars as pl

from replay.record.findings import INVALID, VALID
from replay.rules.games import GAMES
from service.fairness import all_ins, chip_dumping, deal, rake, soft_play
from service.fairness.luck import how_lucky
from service.fairness.measurement import MOST_HANDS, RAKE, Inquiry, Measurement
from service.fairness.naming import placeholder
from service.fairness.outcome import FALSE_ALARMS, KINDS, Coverage, ListedHand, Report, Result, Room
from warehouse.db.database import Database, DatabaseError
from warehouse.fairness import coverage
from warehouse.fairness.tested import Tested
from warehouse.filters.definitions import Filters

Family = Callable[[Inquiry], list[Measurement]]
Progress = Callable[[str, float], None]

FAMILIES: tuple[Family, ...] = (
    deal.measure,
    all_ins.measure,
    rake.measure,
    chip_dumping.measure,
    soft_play.measure,
)

_TRIES = 3
_AT_ONCE = 3  # families. Much of each one's work uses a single core, and more at once take more memory.
_TELL_SECONDS = 0.1
_NO_FAIR_SAMPLE = (
    "The filters choose hands by their cards, play, result, tags or notes. "
    "Such hands are no fair sample: even an honest game would look biased in them."
)


def fair_play(database: Database, filters: Filters, progress: Progress) -> Report:
    """The report, with placeholders for `naming.named` in place of players' names.

    It starts again if its hands change meanwhile, since counts from before and after could accuse anyone.
    """
    for _ in range(_TRIES):
        progress("Looking for hands that are stored twice", 0)
        tested = Tested(database, filters, coverage.last_hand_id(database))
        before = coverage.fingerprint(tested)
        try:
            report = _report(tested, progress)
        except Exception:
            if coverage.fingerprint(tested) == before:
                raise
        else:
            if coverage.fingerprint(tested) == before:
                return report
    raise DatabaseError("The hands kept changing during the tests. Try again when the import has ended.")


def _report(tested: Tested, progress: Progress) -> Report:
    covered = _coverage(coverage.hand_counts(tested), tested.copies.height)
    works = [partial(_measure, family) for family in FAMILIES]
    *families, luck = _side_by_side([*works, how_lucky], tested, progress)
    measured = [each for family in families for each in family]
    rooms: dict[str | None, int] = {each.room: at for at, each in enumerate(covered.rooms)}
    results = sorted(
        _results(tested.database, measured),
        key=lambda each: (not each.flagged, rooms.get(each.room, len(rooms)), list(KINDS).index(each.kind)),
    )
    return Report(tuple(results), luck, covered, tested.filters)


def _side_by_side(works: Sequence[Callable[[Inquiry], Any]], tested: Tested, progress: Progress) -> list[Any]:
    """What each returns. `progress` is called on this thread alone, and may raise to end them all."""
    stages, ended = [("Running the tests", 0.0)] * len(works), Event()

    def note(at: int, doing: str, share: float) -> None:
        if ended.is_set():
            raise CancelledError
        stages[at] = doing, min(max(share, 0), 1)

    pool = ThreadPoolExecutor(_AT_ONCE, "fair-play-test")
    try:
        futures = [
            pool.submit(work, Inquiry(tested, placeholder, partial(note, at)))
            for at, work in enumerate(works)
        ]
        for at, future in enumerate(futures):
            running = True
            while running:
                running = bool(wait([future], _TELL_SECONDS).not_done)
                shares = [1 if each.done() else stages[other][1] for other, each in enumerate(futures)]
                progress(stages[at][0], sum(shares) / len(works))
            future.result()  # so that a failure ends the others
        return [future.result() for future in futures]
    finally:
        ended.set()
        pool.shutdown(cancel_futures=True)


def _measure(family: Family, inquiry: Inquiry) -> list[Measurement]:
    if not inquiry.tested.filters.picks_by_play:
        return family(inquiry)
    # Given no hands, a family names its tests. Only the rake follows one rule however the hands are chosen.
    tests = family(replace(inquiry, tested=replace(inquiry.tested, last_id=0)))
    refused = [
        Measurement(
            each.key, each.kind, each.title, None, 0, None, method=each.method, untested=_NO_FAIR_SAMPLE
        )
        for each in {each.key: each for each in tests if each.kind != RAKE}.values()
    ]
    has_rake = any(each.kind == RAKE for each in tests)
    return refused + [each for each in (family(inquiry) if has_rake else []) if each.kind == RAKE]


def _results(database: Database, measured: list[Measurement]) -> list[Result]:
    hand_ids = [hand.hand_id for each in measured for hand in each.hands[:MOST_HANDS]]
    labels = {row[0]: row[1:] for row in coverage.hand_labels(database, hand_ids).rows()}
    run = Counter(each.kind for each in measured if _p_value(each) is not None)

    def result(each: Measurement) -> Result:
        p_value, level = _p_value(each), FALSE_ALARMS[each.kind] / max(run[each.kind], 1)
        hands = tuple(
            ListedHand(int(hand.hand_id), labels[hand.hand_id][0], labels[hand.hand_id][1], hand.note)
            for hand in each.hands[:MOST_HANDS]
            if hand.hand_id in labels
        )
        return Result(
            *(each.key, each.kind, each.title, each.room, int(each.cases), p_value, level),
            *(each.method, each.untested, each.expected, each.seen, each.concern),
            could_reveal="" if p_value is None else each.could_reveal(level),
            picture=each.picture,
            listing=each.listing,
            hands=hands,
        )

    return [result(each) for each in measured]


def _p_value(measurement: Measurement) -> float | None:
    found = measurement.p_value
    return None if found is None or math.isnan(found) else min(float(found), 1.0)


def _coverage(counts: pl.DataFrame, copies: int) -> Coverage:
    def hands(*tests: pl.Expr) -> int:
        return int(counts.filter(*tests)["hands"].sum())

    is_valid, is_invalid = pl.col("verdict") == VALID, pl.col("verdict") == INVALID
    valid = counts.filter(is_valid)
    rooms = valid.group_by("room").agg(pl.col("format").min(), pl.col("hands").sum())
    first, last = valid.select(pl.col("first").min(), pl.col("last").max()).row(0)
    no_board = [key for key, game in GAMES.items() if not game.places]
    return Coverage(
        tuple(Room(*row) for row in rooms.sort("hands", "room", descending=[True, False]).rows()),
        first,
        last,
        invalid=hands(is_invalid),
        unfinished=hands(~is_valid, ~is_invalid),
        copies=copies,
        recorded=hands(is_valid, pl.col("is_recorded")),
        without_board=hands(is_valid, pl.col("game").is_in(no_board)),
        samples=hands(is_valid, pl.col("is_sample")),
    )
