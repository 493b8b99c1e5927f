"""Storing the demo's hands and tournaments as samples."""

from collections.abc import Callable
from threading import Event

from ingest.files.sources import Source
from ingest.identity import hand_key
from replay.record.hand import Hand
from service import demo, demo_tournaments
from service.imports.importing import import_sources, remove_import
from warehouse.db.database import Database
from warehouse.queries.imports import sample_imports, was_ever_stored

NAME = "Simulated sample hands"


def has_samples(database: Database) -> bool:
    """Whether an import of the samples has run to its end."""
    return any(sample_imports(database).values())


def were_removed(database: Database) -> bool:
    """Whether the user has removed the samples. A hand's key outlives it, so the first sample's tells."""
    first = Hand("", line=1)
    first.room, first.number, first.numbered_by_room = "PokerStars", str(demo.FIRST_NUMBER), True
    return not sample_imports(database) and was_ever_stored(database, hand_key(first, ""))


def sample_sources() -> list[Source]:
    return demo.demo_sources() + demo_tournaments.tournament_sources()


def import_samples(
    database: Database,
    sources: list[Source],
    progress: Callable[[int, int], None],
    cancel: Event | None = None,
) -> None:
    """Stores `sample_sources`, in place of what an interrupted run left."""
    for interrupted in sample_imports(database):
        remove_import(database, interrupted)
    import_sources(database, sources, name=NAME, sample=True, progress=progress, cancel=cancel)
