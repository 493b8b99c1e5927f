"""A server's reports on fair play: worked out one at a time, in the background, and shared by all who ask."""

import secrets
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field

from service.fairness.outcome import Report
from service.jobs.queue import JobQueue, Stopping
from warehouse.db.database import Database
from warehouse.fairness.coverage import stored_state
from warehouse.filters.definitions import Filters

_KEPT = 16
_UNWATCHED_SECONDS = 3.0  # after which a run gives way to one that somebody is waiting for


@dataclass(eq=False)
class Run:
    filters: Filters
    revision: int  # of the database, as the work began
    inputs: object  # what the report rests on, at that time
    ticket: str = field(default_factory=lambda: secrets.token_hex(8))
    doing: str = "Waiting for another report"
    share: float = 0
    asked_at: float = field(default_factory=time.monotonic)
    outcome: Future[Report] = field(default_factory=Future)

    @property
    def is_watched(self) -> bool:
        return time.monotonic() - self.asked_at < _UNWATCHED_SECONDS

    @property
    def failed(self) -> bool:
        return self.outcome.done() and self.outcome.exception() is not None


class _GaveWay(BaseException):
    """Ends a run. Like Ctrl-C it is no Exception, so that the report does not try again."""


class Runs:
    def __init__(self, database: Database, queue: JobQueue) -> None:
        self._database = database
        self._queue = queue
        self._runs: list[Run] = []
        self._lock = threading.Lock()
        self._worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="fair-play")
        self._closed = False

    def ask(self, filters: Filters, ticket: str = "", patience: float = 0) -> tuple[Run, Report | None]:
        """The run for these filters, and its report if that comes within `patience` seconds.

        A `ticket` asks for that same run though the data has changed since, so an import cannot keep a page
        waiting for ever. Raises what the run raised.
        """
        run = self._run_for(filters, ticket)
        try:
            return run, run.outcome.result(patience)
        except (TimeoutError, _GaveWay):
            return run, None

    def report(self, filters: Filters, ticket: str = "") -> Report:
        """Waits for the report of that `ticket`, or else for one with all that was stored before now."""
        oldest, inputs = 0 if ticket else self._database.revision, self._inputs(filters)
        while True:
            run, report = self.ask(filters, ticket, _UNWATCHED_SECONDS / 3)
            if report is not None and (run.revision >= oldest or run.inputs == inputs):
                return report
            ticket = run.ticket if report is None else ""

    def close(self) -> None:
        with self._lock:
            self._closed = True
        self._worker.shutdown()

    def _inputs(self, filters: Filters) -> object:
        """A job may be a recheck, which changes any row. Filters on play may read notes or decisions."""
        database = self._database
        on_play = database.revision if filters.picks_by_play else None
        return stored_state(database), self._queue.finished, database.openings, on_play

    def _run_for(self, filters: Filters, ticket: str) -> Run:
        revision, inputs = self._database.revision, self._inputs(filters)
        with self._lock:
            if self._closed:
                raise Stopping("The server is stopping. Try again once it has restarted.")
            for run in self._runs:
                is_current = not run.outcome.done() or (run.inputs == inputs and not run.failed)
                if run.filters == filters and (run.ticket == ticket or is_current):
                    run.asked_at = time.monotonic()
                    return run
            ended = [run for run in self._runs if run.outcome.done()]
            self._runs = [*ended[-_KEPT:], *(run for run in self._runs if run not in ended)]
            self._runs.append(run := Run(filters, revision, inputs))
            self._worker.submit(self._work, run)
            return run

    def _work(self, run: Run) -> None:
        def progress(doing: str, share: float) -> None:
            run.doing, run.share = doing, share
            with self._lock:
                awaited = any(each.is_watched and not each.outcome.done() for each in self._runs)
                if self._closed or (awaited and not run.is_watched):
                    self._runs.remove(run)
                    raise _GaveWay

        try:
            progress("Starting", 0)
            from service.fairness.report import fair_play

            with self._queue.busy():
                run.revision, run.inputs = self._database.revision, self._inputs(run.filters)
                run.outcome.set_result(fair_play(self._database, run.filters, progress))
        except (Exception, _GaveWay) as error:
            run.outcome.set_exception(error)
