"""Settling a dispute. assets/home_game/who_wins/ draws the page, and dashboard/api/games.py answers it."""

from typing import Any

from dashboard.address import Query
from dashboard.pages.page import HOME_GAME_SECTION, Page
from dashboard.ui import self_drawn
from warehouse.db.database import Database


def layout(database: Database, query: Query) -> Any:
    return self_drawn.element("who-wins")


PAGE = Page(
    "/who-wins",
    "Who wins?",
    "Enter the cards, and they speak for themselves.",
    HOME_GAME_SECTION,
    layout,
    callbacks=self_drawn.callbacks("who-wins"),
)
