"""The slowest page on a database, with the default filters and with demanding ones."""

import json
from pathlib import Path

from builds import Build
from results import Row, Target, say


def page_rows(build: Build, database: Path, hands: int) -> list[Row]:
    say("Loading every page...")
    return slowest_pages(json.loads(build.script("timed_pages.py", database).output), hands)


def slowest_pages(timings: list[tuple[str, str, float]], hands: int) -> list[Row]:
    """From `(page, case, seconds)`, where the default filters are the empty case."""
    rows = []
    for filtered, filters, limit in [(False, "default filters", 0.3), (True, "demanding filters", 3)]:
        slowest: dict[str, tuple[str, float]] = {}
        for page, case, seconds in sorted(timings, key=lambda timing: -timing[2]):
            if bool(case) == filtered:
                slowest.setdefault(page, (f"`{page}` ({case})" if case else f"`{page}`", seconds))
        detail = ", ".join(f"{label} {seconds:.2f}" for label, seconds in slowest.values())
        figure = max(seconds for _, seconds in slowest.values())
        measure = f"The slowest page at {hands:,} hands, {filters}"
        rows.append(Row(measure, figure, Target(limit, "s", "under"), f"{detail} s"))
    return rows
