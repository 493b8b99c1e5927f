"""A stored night's ledger, or the start of a night with no hands. assets/home_game/ledger/ draws the page."""

from typing import Any

from dashboard.address import Query
from dashboard.http.access.rights import WHY_NOT, may_write
from dashboard.pages.page import HOME_GAME_SECTION, Page
from dashboard.ui import self_drawn
from dashboard.ui.widgets import empty_state, link_button
from warehouse.db.database import Database


def layout(database: Database, query: Query) -> Any:
    if not may_write():
        nights = link_button("See the nights", "/nights", primary=True)
        return empty_state("info", "Only the host keeps the ledger", WHY_NOT, nights)
    opened = {"night": query.get("night", ""), "count": query.get("open") == "count"}
    return self_drawn.element("ledger", opened)


PAGE = Page(
    "/ledger",
    "Ledger",
    "Buy-ins, results and the final count, with or without the hands.",
    HOME_GAME_SECTION,
    layout,
    for_writers=True,
    callbacks=self_drawn.callbacks("ledger"),
)
