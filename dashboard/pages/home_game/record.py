"""Record a hand. assets/home_game/record/ draws the page, and dashboard/api/recorder.py answers it."""

from typing import Any

from dashboard.address import BadAddress, Query
from dashboard.http.access.rights import WHY_NOT, may_write
from dashboard.pages.page import HOME_GAME_SECTION, Page
from dashboard.ui import self_drawn
from dashboard.ui.widgets import empty_state, link_button
from warehouse.db.database import Database


def layout(database: Database, query: Query) -> Any:
    if not may_write():
        standings = link_button("See the standings", "/standings", primary=True)
        return empty_state("info", "Only the host records hands", WHY_NOT, standings)
    edit = query.get("edit", "")
    if edit and not (edit.isascii() and edit.isdecimal() and len(edit) < 19):
        raise BadAddress("edit must be the number in a hand's address.", "edit")
    opened = {"edit": edit, "night": query.get("night", ""), "entry": query.get("entry", "")}
    if opened["entry"] and not opened["night"]:
        raise BadAddress("entry needs the night that it belongs to.", "entry")
    return self_drawn.element("recorder", opened)


PAGE = Page(
    "/record",
    "Record a hand",
    "Tap through a live hand. The referee keeps the count.",
    HOME_GAME_SECTION,
    layout,
    tab="Record",
    for_writers=True,
    callbacks=self_drawn.callbacks("recorder"),
)
