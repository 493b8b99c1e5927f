"""One open DuckDB file: a cursor for each thread, and one writer at a time."""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import duckdb
import polars as pl

from warehouse import migrations

_SETTINGS: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "checkpoint_threshold": "200MB",  # each checkpoint compresses the newest rows again
    "python_enable_replacements": False,
    "storage_compatibility_version": "v1.4.0",  # has zstd, and opens in older clients
}
MEMORY_VARIABLE = "CARDSPEAK_DATABASE_MEMORY"
_MEMORY = "800MB"  # what does not fit goes to a folder beside the database
_MOST_THREADS = 6  # each needs about 125 MB of it


class DatabaseError(Exception):
    """The database cannot be used. The message says why, in words for the user."""


class DatabaseBusy(DatabaseError):
    """Another program has the file."""


class _Stream:
    """Shows DuckDB only a frame's Arrow stream; given the frame itself, it would ask for pyarrow."""

    def __init__(self, frame: pl.DataFrame) -> None:
        self._frame = frame

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._frame.__arrow_c_stream__(requested_schema)


class Database:
    """Opens the file, creating or upgrading it as needed, or raises DatabaseError. Threads may share it."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        self.revision = 0  # counts this process's commits: a key for caches
        self.writer = threading.RLock()  # held for a transaction, or for a job made of several
        self._local = threading.local()
        version = _inspect(self.path)
        self._connection = _connect(self.path, read_only=False)
        try:
            with self.transaction():
                migrations.migrate(self.cursor(), version)
                # Only one process has the file, so whatever was running has died.
                self.execute("UPDATE imports SET status = 'unfinished' WHERE status = 'running'")
        except (duckdb.Error, DatabaseError) as error:
            self.close()
            raise DatabaseError(
                f"{self.path} could not be prepared, and was left as it was: {error}"
            ) from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def cursor(self) -> duckdb.DuckDBPyConnection:
        """This thread's own. Threads that share one get each other's results."""
        cursor: duckdb.DuckDBPyConnection | None = getattr(self._local, "cursor", None)
        if cursor is None:
            cursor = self._local.cursor = self._connection.cursor()
        return cursor

    def execute(self, sql: str, parameters: Sequence[object] = ()) -> None:
        self.cursor().execute(sql, parameters)

    def rows(self, sql: str, parameters: Sequence[object] = ()) -> list[tuple[Any, ...]]:
        return self.cursor().execute(sql, parameters).fetchall()

    def value(self, sql: str, parameters: Sequence[object] = ()) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, parameters)
        return rows[0][0] if rows else None

    def frame(self, sql: str, parameters: Sequence[object] = ()) -> pl.DataFrame:
        return pl.DataFrame(self.cursor().sql(sql, params=list(parameters) or None))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of this thread's statements inside it take effect, or none."""
        with self.writer:
            cursor = self.cursor()
            cursor.begin()
            try:
                yield
                cursor.commit()
            except BaseException as error:
                with suppress(duckdb.Error):  # a failed commit has already rolled back
                    cursor.rollback()
                if isinstance(error, duckdb.OperationalError | duckdb.FatalException):
                    raise DatabaseError(f"Could not write to {self.path}: {error}") from error
                raise
            self.revision += 1

    @contextmanager
    def view(self, name: str, frame: pl.DataFrame) -> Iterator[None]:
        """Lets this thread's SQL read a frame under `name`."""
        cursor = self.cursor()
        cursor.register(name, _Stream(frame))
        try:
            yield
        finally:
            with suppress(duckdb.Error):  # refused once the transaction has failed
                cursor.unregister(name)


def _inspect(path: Path) -> int:
    """The file's schema version, found without writing to it; 0 if there is no database yet."""
    try:
        if path.is_dir():
            raise DatabaseError(f"{path} is a folder. Give the name of a database file.")
        if path.is_file() and path.stat().st_size == 0:
            path.unlink()  # DuckDB will not start from an empty file
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            return 0
    except OSError as error:
        raise DatabaseError(f"Could not create {path}: {error.strerror}.") from error
    with _connect(path, read_only=True) as connection:
        version = migrations.stored_version(connection)
    if version is None:
        raise _not_ours(path)
    if version > migrations.current_version():
        raise DatabaseError(
            f"{path} was written by a newer Cardspeak (schema {version}; this one reads up to "
            f"{migrations.current_version()}). It has not been changed. Upgrade Cardspeak to open it."
        )
    return version


def _connect(path: Path, read_only: bool) -> duckdb.DuckDBPyConnection:
    settings = {**_SETTINGS, "memory_limit": os.environ.get(MEMORY_VARIABLE) or _MEMORY}
    if (os.cpu_count() or 1) > _MOST_THREADS:
        settings["threads"] = _MOST_THREADS
    try:
        # An absolute path, since DuckDB reads a name such as "md:x" as an address.
        return duckdb.connect(path.absolute(), read_only=read_only, config=settings)
    except duckdb.Error as error:
        reason = str(error)
        if isinstance(error, duckdb.ParserException):
            raise DatabaseError(f"{MEMORY_VARIABLE} must be an amount such as 4GB.") from error
        if isinstance(error, duckdb.ConnectionException) or any(
            sign in reason for sign in ("Could not set lock", "used by another process", "already open")
        ):
            raise DatabaseBusy(
                f"{path} is in use, perhaps by `cardspeak serve` or another import. "
                "Use that dashboard, stop the other program, or choose another file with --db."
            ) from error
        if any(sign in reason for sign in ("not a valid DuckDB", "in-memory database", "xtension")):
            raise _not_ours(path) from error
        raise DatabaseError(f"Could not open {path}: {reason}") from error


def _not_ours(path: Path) -> DatabaseError:
    return DatabaseError(f"{path} is not a Cardspeak database. It has not been changed.")
