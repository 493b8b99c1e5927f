"""The equity calculator. assets/study/equity.mjs draws the page, and dashboard/api/equity.py answers it."""

from typing import Any

from dashboard.address import Query
from dashboard.pages.page import MY_GAME_SECTION, Page
from dashboard.ui import self_drawn
from warehouse.db.database import Database


def layout(database: Database, query: Query) -> Any:
    return self_drawn.element("equity")


PAGE = Page(
    "/equity",
    "Equity",
    "Each hand's or range's share of the pot, over the cards to come.",
    MY_GAME_SECTION,
    layout,
    callbacks=self_drawn.callbacks("equity"),
)
