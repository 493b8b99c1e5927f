"""Record a hand. assets/record draws the page, and dashboard/record_routes.py answers it."""

from typing import Any

from dash import ClientsideFunction, Dash, Input, Output, dcc, html

from dashboard import record_routes
from dashboard.access.rights import WHY_NOT, may_write
from dashboard.address import BadAddress, Query
from dashboard.importer import Importer
from dashboard.widgets import empty_state, link_button
from warehouse.database import Database


def layout(database: Database, query: Query) -> Any:
    if not may_write():
        standings = link_button("See the standings", "/standings", primary=True)
        return empty_state("info", "Only the host records hands", WHY_NOT, standings)
    edit = query.get("edit", "")
    if edit and not (edit.isascii() and edit.isdecimal() and len(edit) < 19):
        raise BadAddress("edit must be the number in a hand's address.", "edit")
    return html.Div([dcc.Store(id="record-opened", data={"edit": edit}), html.Div(id="recorder")])


def register(app: Dash, database: Database, importer: Importer) -> None:
    record_routes.register(app.server, database, importer.adjuster)
    app.clientside_callback(  # type: ignore[no-untyped-call]
        ClientsideFunction("recorder", "mount"), Output("recorder", "title"), Input("record-opened", "data")
    )
