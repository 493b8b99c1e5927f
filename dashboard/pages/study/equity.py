"""The equity calculator. assets/study/equity.mjs draws the page, and dashboard/api/equity.py answers it."""

from typing import Any

from dash import ClientsideFunction, Dash, Input, Output, dcc, html

from dashboard.address import Query
from dashboard.pages.page import MY_GAME_SECTION, Page
from warehouse.db.database import Database


def layout(database: Database, query: Query) -> Any:
    return html.Div([html.Div(id="equity"), dcc.Store(id="equity-mounted")])


def register(app: Dash, database: Database) -> None:
    app.clientside_callback(  # type: ignore[no-untyped-call]
        ClientsideFunction("equity", "mount"), Output("equity-mounted", "data"), Input("equity", "id")
    )


PAGE = Page(
    "/equity",
    "Equity",
    "Each hand's or range's share of the pot, over the cards to come.",
    MY_GAME_SECTION,
    layout,
    callbacks=register,
)
