"""Holds uploaded files, and runs the server's long work on one thread, the writer.

Jobs run in the order given. With none left, the writer updates the audit, the nights, the decisions
and all-ins. Python runs one thread at a time, so both kinds of work wait for the requests being answered.
Dash's background callbacks run in another process, where a write to the database would be lost.
"""

import logging
import secrets
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from ingest.files.sources import file_sources
from ingest.split.hand_text import HouseRules
from replay.wording import counted
from service import samples
from service.imports.all_ins import adjust_pending
from service.imports.decisions import decide_waiting
from service.imports.importing import import_sources, remove_import
from service.progress import Pace
from service.tournaments.reading import read_waiting
from warehouse.db.database import Database, DatabaseError
from warehouse.derived.refreshing import refresh

RECEIVING, WAITING, RUNNING = "receiving", "waiting", "running"
DONE, CANCELLED, FAILED = "done", "cancelled", "failed"
REFEREEING, REMOVING = "Refereeing", "Removing"

ABANDONED_AFTER = 6 * 3600  # seconds without a file
JOBS_KEPT = 1_000  # a script may send many logs before it asks about the first
LONGEST_NAME = 500
QUIET_SECONDS = 0.5  # before idle work goes on: a page is many requests, with short gaps between them
LONGEST_WAIT = 0.5  # seconds, so that a stream of requests slows an import but cannot stop it
_PREFIX = "upload-"

log = logging.getLogger(__name__)


class WrongState(Exception):
    """The upload cannot do that now."""


class Stopping(WrongState):
    """The server is stopping."""


class _WriterNeeded(Exception):
    """Ends the idle work, for a job or because the server is stopping."""


@dataclass
class Job:
    """An upload on its way into the database or, with no folder, a removal or a command's work."""

    name: str = ""
    status: str = RECEIVING
    folder: Path | None = None
    house: Mapping[str, Any] | None = None
    files: list[tuple[str, Path]] = field(default_factory=list)  # the user's name, and ours
    pace: Pace = field(default_factory=Pace)
    import_id: int | None = None
    error: str = ""
    verb: str = REFEREEING  # shown before the name
    key: str = field(default_factory=lambda: secrets.token_hex(12))
    touched: float = field(default_factory=time.monotonic)
    cancel: threading.Event = field(default_factory=threading.Event)

    def progress(self) -> dict[str, Any]:
        def while_running(figure: float | None) -> int | None:
            return round(figure) if figure is not None and self.status == RUNNING else None

        return {
            "status": self.status,
            "hands": self.pace.hands,
            "hands_per_second": while_running(self.pace.hands_a_second),
            "seconds_left": while_running(self.pace.seconds_left),
            "error": self.error or None,
        }


def upload_folder(database: Database) -> Path:
    """Where uploads wait: beside the database, since the temporary folder may be held in memory."""
    return database.path.with_name(f"{database.path.name}.uploads")


def file_label(name: str) -> str:
    """What an uploaded file is called in reports."""
    return "".join(letter for letter in name if letter.isprintable())[-LONGEST_NAME:] or "upload"


def clear_leftovers(database: Database) -> None:
    """Deletes the uploads of a server that was killed."""
    for folder in upload_folder(database).glob(f"{_PREFIX}*"):
        shutil.rmtree(folder, ignore_errors=True)


class JobQueue:
    """The server's jobs, past and present. Any thread may call it."""

    def __init__(self, database: Database) -> None:
        self.finished = 0  # how many jobs have ended
        self.closed = False
        self._database = database
        self._jobs: dict[str, Job] = {}
        self._lock = threading.Condition()
        self._writer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="writer")
        self._writer_needed = False
        self._requests = self._holds = 0
        self._quiet_at = 0.0
        self._refreshed = self._adjusted = -1  # the revisions at which the idle work last began

    def jobs(self) -> list[Job]:
        with self._lock:
            return list(self._jobs.values())

    def job(self, key: str) -> Job | None:
        return self._jobs.get(key)

    def begin(self, house: Mapping[str, Any] | None) -> Job:
        with self._lock:
            self._forget_old_jobs()
            job = Job(folder=self.new_folder(), house=house)
            self._jobs[job.key] = job
            return job

    def new_folder(self) -> Path:
        """Makes a folder for one upload's files. Give it to `import_files` or to `discard`."""
        with self._lock:
            parent = upload_folder(self._database)
            parent.mkdir(exist_ok=True)
            return Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent))

    def discard(self, folder: Path) -> None:
        shutil.rmtree(folder, ignore_errors=True)
        with self._lock, suppress(OSError):  # it still holds another upload
            upload_folder(self._database).rmdir()

    def import_files(self, folder: Path, files: list[tuple[str, Path]], house: HouseRules | None) -> Job:
        """Queues the import of files that are already in a folder from `new_folder`."""
        job = Job(_upload_name([name for name, _ in files]), folder=folder, house=house, files=files)
        self.submit(job, self._import)
        return job

    def submit(self, job: Job, work: Callable[[Job], None]) -> None:
        """Queues any work for the writer thread."""
        with self._lock:
            self._forget_old_jobs()
            self._queue(job, work)
            self._jobs[job.key] = job

    def add_file(self, job: Job, name: str, stream: IO[bytes]) -> None:
        """Adds a file to an upload. `name` is only a label: it is stored under a name of our own."""
        _expect_receiving(job)
        assert job.folder is not None
        path = job.folder / secrets.token_hex(12)
        try:
            with path.open("wb") as file:
                shutil.copyfileobj(stream, file, 1 << 20)
            with self._lock:
                _expect_receiving(job)
                job.files.append((name, path))
                job.touched = time.monotonic()
        except BaseException:
            path.unlink(missing_ok=True)
            raise

    def start(self, job: Job) -> None:
        with self._lock:
            _expect_receiving(job)
            if not job.files:
                raise WrongState("The upload has no files.")
            job.files.sort()
            job.name = _upload_name([name for name, _ in job.files])
            self._queue(job, self._import)

    def remove(self, import_id: int, name: str) -> None:
        def work(_: Job) -> None:
            with suppress(LookupError):  # already removed, from another window
                remove_import(self._database, import_id)

        self.submit(Job(name=name, verb=REMOVING, import_id=import_id), work)

    def load_samples(self) -> None:
        def work(job: Job) -> None:
            if not samples.has_samples(self._database):  # they may have been asked for twice
                sources = samples.sample_sources()
                job.pace.total = sum(source.size for source in sources)
                samples.import_samples(self._database, sources, job.pace.advance, job.cancel)

        self.submit(Job(name=samples.NAME), work)

    def cancel(self, job: Job) -> None:
        """Stops a job, or dismisses one that failed. Hands that are already stored stay."""
        with self._lock:
            job.cancel.set()
            if job.status in (RECEIVING, WAITING, FAILED):
                self._end(job, CANCELLED)

    def work_when_idle(self) -> None:
        """From now on, the writer does the idle work whenever it has no job."""
        with self._lock:
            if not self.closed:
                self._writer_needed = False
                self._writer.submit(self._idle_work)

    @contextmanager
    def busy(self, request: bool = False) -> Iterator[None]:
        """The idle work waits meanwhile. For a `request`, imports give way too."""
        with self._lock:
            self._holds += 1
            self._requests += request
        try:
            yield
        finally:
            with self._lock:
                self._holds -= 1
                self._requests -= request
                self._quiet_at = time.monotonic() + QUIET_SECONDS
                self._lock.notify_all()

    def wait_for_requests(self) -> None:
        """An import calls this between chunks, so that pages are answered first."""
        with self._lock:
            self._lock.wait_for(lambda: not self._requests, LONGEST_WAIT)

    def close(self) -> None:
        with self._lock:
            self.closed = self._writer_needed = True
            self._lock.notify_all()
        for job in self.jobs():
            self.cancel(job)
        self._writer.shutdown()

    def _queue(self, job: Job, work: Callable[[Job], None]) -> None:
        if self.closed:
            raise Stopping("The server is stopping. Try again once it has restarted.")
        job.status = WAITING
        self._writer.submit(self._run, job, work)
        self._writer_needed = True
        self._lock.notify_all()

    def _run(self, job: Job, work: Callable[[Job], None]) -> None:
        with self._lock:
            if job.status != WAITING:
                return
            job.status = RUNNING
        try:
            work(job)
        except Exception as error:
            if not isinstance(error, DatabaseError | OSError) and not job.cancel.is_set():
                log.exception("The writer failed on %r", job.name)
            job.error = str(error) or type(error).__name__
        self._end(job, FAILED if job.error else CANCELLED if job.cancel.is_set() else DONE)

    def _import(self, job: Job) -> None:
        def advance(size: int, hands: int) -> None:
            job.pace.advance(size, hands)
            self.wait_for_requests()

        sources = [source for name, path in job.files for source in file_sources(path, name)]
        job.pace.total = sum(source.size for source in sources)
        report = import_sources(
            self._database, sources, name=job.name, house=job.house, progress=advance, cancel=job.cancel
        )
        job.import_id = report.import_id
        job.pace.hands = report.totals.hands  # in JSON, an unreadable file counts as a hand

    def _idle_work(self) -> None:
        """Runs until the writer is needed, and then takes its place behind the jobs."""
        while True:
            try:
                self._refresh()
                if self._adjusted != (revision := self._database.revision):
                    self._adjusted = revision
                    read_waiting(self._database, pause=self._refresh)
                    decide_waiting(self._database, pause=self._refresh)
                    adjust_pending(self._database, pause=self._refresh)
                with self._lock:
                    self._lock.wait_for(lambda: self._writer_needed, QUIET_SECONDS)
            except _WriterNeeded:
                self._refreshed = self._adjusted = -1
                self.work_when_idle()
                return
            except Exception as error:
                behind = "The audit, nights, decisions or all-ins stay behind until the database changes. %s"
                log.warning(behind, error, exc_info=not isinstance(error, DatabaseError))

    def _refresh(self) -> None:
        """The audit and the nights go before all-ins: pages wait for them, and all-ins may take hours."""
        self._await_quiet()
        if self._refreshed != (revision := self._database.revision):
            self._refreshed = revision
            refresh(self._database, self._await_quiet)

    def _await_quiet(self) -> None:
        with self._lock:
            while not self._writer_needed:
                if not self._holds and time.monotonic() >= self._quiet_at:
                    return
                self._lock.wait(None if self._holds else self._quiet_at - time.monotonic())
        raise _WriterNeeded

    def _end(self, job: Job, status: str) -> None:
        if job.folder is not None:
            self.discard(job.folder)
        with self._lock:
            self.finished += 1
            job.files = []
            job.status = status

    def _forget_old_jobs(self) -> None:
        for job in self.jobs():
            if job.status == RECEIVING and time.monotonic() - job.touched > ABANDONED_AFTER:
                self.cancel(job)
        for job in [job for job in self.jobs() if job.status in (DONE, CANCELLED)][:-JOBS_KEPT]:
            del self._jobs[job.key]


def _expect_receiving(job: Job) -> None:
    if job.status != RECEIVING:
        raise WrongState(f"The upload takes no more files: its status is {job.status}.")


def _upload_name(names: list[str]) -> str:
    if len(names) == 1:
        return names[0]
    folders = {name.partition("/")[0] for name in names}
    return folders.pop() if len(folders) == 1 else f"{names[0]} and {counted(len(names) - 1, 'other file')}"
