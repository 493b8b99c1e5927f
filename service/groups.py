"""Renaming a group of nights."""

from uuid import uuid4

from service.nights import operations, reading
from warehouse.db.database import Database
from warehouse.derived import stored_nights
from warehouse.nights import filing
from warehouse.nights.standings import chosen
from warehouse.user import group_links


def rename(database: Database, group: str, typed: str) -> str:
    """Moves all of a group's nights to the name typed, and returns that name. Raises ValueError if it cannot.

    A name that is in use joins the two groups.
    """
    name = reading.read_words({"group": typed}, "group", "The group's name")
    if not name:
        raise ValueError("Type the group's new name.")
    with group_links.following(database):
        numbers = [each.night_id for each in chosen(stored_nights.summaries(database), group)]
        nights = [night for number in numbers if (night := stored_nights.night_of(database, number))]
        if not nights:
            raise ValueError(f'The group "{group}" has no nights now.')
        logged = [night for night in nights if not night.stored]
        moves = {each: filing.filing_of(database, each)._replace(group=name) for each in logged}
        filing.file(database, moves, (group, name))
        for night in nights:
            if night.stored:
                operations.change(database, night.stored.id, {"id": uuid4().hex, "do": "set", "group": name})
    return name
