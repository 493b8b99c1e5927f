"""Databases for any test. Each is built once in a process, then copied or shared."""

import gc
import os
import shutil
from contextlib import suppress
from functools import cache
from pathlib import Path

import duckdb
import pytest

# The tests fill the cores by running side by side, and their data is too small for threads to pay.
os.environ.setdefault("POLARS_MAX_THREADS", "1")

from ingest.files.sources import text_source
from service import start_guide
from service.imports.importing import import_sources
from warehouse.db import file
from warehouse.db.database import Database, DatabaseError
from warehouse.derived import upkeep
from warehouse.derived.refreshing import refresh

gc.set_threshold(20_000)
file._SETTINGS["threads"] = 1
file._SETTINGS["fsync_mode"] = "NONE"  # waiting for the disk only guards against a crash of the machine
start_guide.EFFORT = 20_000  # interpreted, the full effort would take every page that uses it many seconds
schema_of = cache(file.inspect)


def pytest_collection_modifyitems(items):
    """Puts the folders of quick files last, so that no worker is left with a slow one at the end."""
    items.sort(key=lambda item: item.nodeid.startswith(("tests/ingest/", "tests/replay/")))


def pytest_collection_finish():
    """Spares the garbage collector from walking all the imported libraries again and again."""
    gc.freeze()


@pytest.fixture(scope="session")
def log_text():
    """The kitchen table's four hands."""
    return (Path(__file__).parent / "fixtures" / "kitchen_table.phhs").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def empty_file(tmp_path_factory):
    with Database(tmp_path_factory.mktemp("empty") / "hands.duckdb") as database:
        return database.path


@pytest.fixture
def template(empty_file):
    """The file that `database` starts as. A module overrides this to start with hands."""
    return empty_file


@pytest.fixture
def database(template, tmp_path):
    """A database of the test's own."""
    with pytest.MonkeyPatch.context() as patch:
        # Inspecting a file takes as long as opening it, and every copy is the same.
        patch.setattr(file, "inspect", lambda _: schema_of(template))
        opened = Database(shutil.copy(template, tmp_path / "hands.duckdb"))
    with opened:
        yield opened
        with suppress(duckdb.Error, DatabaseError):  # the test may have closed it
            opened.execute("PRAGMA disable_checkpoint_on_shutdown")  # nobody will read the file again


@pytest.fixture(scope="session")
def loaded(log_text, tmp_path_factory):
    """The kitchen table's hands, shared and so read-only."""
    with Database(tmp_path_factory.mktemp("loaded") / "hands.duckdb") as database:
        import_sources(database, [text_source("kitchen_table.phhs", log_text)], workers=1)
        with database.transaction():
            upkeep.tidy(database.cursor(), thorough=True)  # so few hands would not be summed up yet
        refresh(database)
    with Database(database.path, read_only=True) as opened:
        yield opened


@pytest.fixture
def loaded_database(database, log_text):
    """The test's own `database`, with the kitchen table's hands imported."""
    import_sources(database, [text_source("kitchen_table.phhs", log_text)], workers=1)
    return database
