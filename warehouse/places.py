"""How far the files of a watched folder have been read."""

import json
import secrets
from collections.abc import Collection
from dataclasses import dataclass, field, fields, replace
from urllib.parse import quote, unquote

import polars as pl

from warehouse.database import Database


@dataclass(frozen=True)
class Place:
    """The columns of `watched_files`."""

    inode: str = ""
    version: str = ""
    encoding: str = ""
    size: int = 0
    checksum: int = 0
    edges: int = 0
    position: int = 0
    line: int = 1
    reports: dict[str, int] = field(default_factory=dict)  # by member of an archive, or else under ""
    removed: bool = False


@dataclass
class Bookmarks:
    """All that is kept about one folder."""

    folder: str
    house_rules: str
    import_id: int | None = None
    stamp: str = ""
    places: dict[str, Place] = field(default_factory=dict)  # by path within the folder


_COLUMNS = [each.name for each in fields(Place)]
_ANY_NAME = "surrogatepass"  # a file's name need not be valid Unicode


def read(database: Database, folder: str, house_rules: str) -> Bookmarks:
    """Under other house rules the folder starts afresh. If its import was removed, it goes on in another."""
    with database.transaction():
        stored = database.value("SELECT house_rules FROM watched_folders WHERE folder = ?", [folder])
        if stored != house_rules:
            for table in ("watched_folders", "watched_files"):
                database.execute(f"DELETE FROM {table} WHERE folder = ?", [folder])
            database.execute("INSERT INTO watched_folders VALUES (?, ?, NULL, '')", [folder, house_rules])
        gone = "folder = $1 AND import_id NOT IN (SELECT import_id FROM imports)"
        if database.value(f"UPDATE watched_folders SET import_id = NULL WHERE {gone}", [folder]):
            sql = "UPDATE watched_files SET reports = '{}', removed = true WHERE folder = ?"
            database.execute(sql, [folder])
        ((import_id, stamp),) = database.rows(
            "SELECT import_id, stamp FROM watched_folders WHERE folder = ?", [folder]
        )
        rows = database.rows(
            f"SELECT path, {', '.join(_COLUMNS)} FROM watched_files WHERE folder = ?", [folder]
        )
    places = {
        unquote(path, errors=_ANY_NAME): replace(Place(*values), reports=json.loads(reports), removed=removed)
        for path, *values, reports, removed in rows
    }
    return Bookmarks(folder, house_rules, import_id, stamp, places)


def is_current(database: Database, marks: Bookmarks) -> bool:
    """False once a backup has been restored, or the folder's import removed."""
    stored = database.rows(
        """SELECT stamp, i.import_id FROM watched_folders LEFT JOIN imports i USING (import_id)
           WHERE folder = ?""",
        [marks.folder],
    )
    return stored == [(marks.stamp, marks.import_id)]


def save(database: Database, marks: Bookmarks, paths: Collection[str]) -> None:
    """Writes the places of these paths, or deletes those that have none. Call it with their hands."""
    marks.stamp = secrets.token_hex(8)
    database.execute(
        "UPDATE watched_folders SET import_id = ?, stamp = ? WHERE folder = ?",
        [marks.import_id, marks.stamp, marks.folder],
    )
    if not paths:
        return
    keys = {path: quote(path, errors=_ANY_NAME) for path in paths}
    with database.view("paths", pl.DataFrame({"path": list(keys.values())})):
        database.execute(
            "DELETE FROM watched_files WHERE folder = ? AND path IN (FROM paths)", [marks.folder]
        )
    rows = [
        {**vars(place), "path": key, "reports": json.dumps(place.reports)}
        for path, key in keys.items()
        if (place := marks.places.get(path))
    ]
    if rows:
        with database.view("places", pl.DataFrame(rows)):
            database.execute(
                "INSERT INTO watched_files BY NAME SELECT ? AS folder, * FROM places", [marks.folder]
            )
