"""The ICM calculator. assets/home_game/deal.mjs draws the page, and dashboard/api/equity.py answers it."""

from typing import Any

from dashboard.address import Query
from dashboard.pages.page import HOME_GAME_SECTION, Page
from dashboard.ui import self_drawn
from warehouse.db.database import Database


def layout(database: Database, query: Query) -> Any:
    return self_drawn.element("icm")


PAGE = Page(
    "/icm",
    "Final table deal",
    "What each stack is worth in prizes, by the independent chip model (ICM).",
    HOME_GAME_SECTION,
    layout,
    tab="ICM",
    callbacks=self_drawn.callbacks("icm"),
)
