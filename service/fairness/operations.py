"""The report on fair play, for commands and programs. SciPy is loaded only when one is asked for."""

from collections.abc import Callable

from service.fairness.naming import named
from service.fairness.outcome import Report
from warehouse.db.database import Database
from warehouse.filters.definitions import Filters


def fairness(
    database: Database,
    filters: Filters,
    hide_names: bool = False,
    with_sources: bool = False,
    progress: Callable[[str, float], None] | None = None,
) -> Report:
    """`progress` hears what is being done, and how far the whole is, from 0 to 1."""
    from service.fairness.report import fair_play

    report = fair_play(database, filters, progress or (lambda doing, share: None))
    return named(database, report, hide_names, with_sources)
