"""The files that are kept beside a database, each named after it with a suffix."""

import json
import os
from pathlib import Path
from typing import Literal, get_args

from warehouse.db.drafts import draft_of, put_in_place

# DuckDB's log, the passwords, who is signed in, the server's address, the commands' lock,
# and the folders that were chosen for watching
Suffix = Literal["wal", "access", "sessions", "server", "turn", "watch"]


def beside(database: Path, suffix: Suffix) -> Path:
    """The path of that file, which is the same by whichever link the database is named."""
    return Path(f"{os.path.realpath(database)}.{suffix}")


def is_database(path: Path) -> bool:
    """Whether it is a file that DuckDB wrote."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(12)[8:] == b"DUCK"


def own_files(database: Path) -> list[Path]:
    """The database and its files, which must never be read as logs or written over."""
    return [Path(os.path.realpath(database)), *(beside(database, suffix) for suffix in get_args(Suffix))]


def is_named_after(database: Path, path: Path) -> bool:
    """Whether it is one of `own_files`, or named like them, as uploads and copies are. A .txt is a log."""
    rest = path.name.removeprefix(database.name)
    return path.parent == database.parent and rest != path.name and rest[:1] in "." and rest.lower() != ".txt"


def write_private(path: Path, content: object) -> None:
    """Writes JSON that only its owner can read. A reader sees the old file or the new one, never a part."""
    with draft_of(path) as draft:
        draft.touch(0o600)
        draft.write_text(json.dumps(content, indent=2), encoding="utf-8")
        put_in_place(draft, path)
