"""For pages that a script draws in the browser. The page's element and its script go by one name."""

from collections.abc import Callable, Mapping
from typing import Any

from dash import ClientsideFunction, Dash, Input, Output, dcc, html

from warehouse.db.database import Database


def element(name: str, opened: Mapping[str, object] | None = None) -> Any:
    """The empty element that the script fills. The script is given `opened`."""
    return html.Div([dcc.Store(id=f"{name}-opened", data=dict(opened or {})), html.Div(id=name)])


def callbacks(name: str) -> Callable[[Dash, Database], None]:
    """For the `Page`: has `dash_clientside[name].mount(opened)` called whenever `element` is drawn."""

    def register(app: Dash, database: Database) -> None:
        app.clientside_callback(  # type: ignore[no-untyped-call]
            ClientsideFunction(name, "mount"), Output(name, "title"), Input(f"{name}-opened", "data")
        )

    return register
