"""The filter bar: the common controls, the rest on request, and a chip for each active filter."""

from typing import Any

import dash_mantine_components as dmc  # type: ignore[import-untyped]
from dash import ALL, ClientsideFunction, Dash, Input, Output, State, dcc, html

from dashboard import address
from dashboard.address import Query
from dashboard.filter_bar import controls
from dashboard.filter_bar.words import phrases, whose
from dashboard.http.access.rights import read_only
from dashboard.ui.widgets import icon
from warehouse.db.database import Database
from warehouse.filters.choices import holdings, player_names
from warehouse.filters.definitions import Filters

MOST_NAMES = 30


def layout(database: Database, path: str, query: Query, verdicts: bool, variants: bool = True) -> Any:
    held = holdings(database)
    if not held.hands:
        return None
    filters = address.readable_filters(query)
    shown = controls.common(database, filters, held, verdicts, variants)
    marks: dict[str, Any] = {"aria-expanded": "false", "aria-controls": "more-filters"}
    label = [icon("filter"), html.Span("More filters")]
    shown.append(html.Button(label, id="show-more", className="button", **marks))
    if held.samples and held.own and filters.import_id is None:
        included = bool(filters.include_samples)
        shown.append(dmc.Switch(id={"switch": "samples"}, label="Include samples", checked=included))
    shown.append(html.Div(id="more-filters", className="panel"))
    bar = html.Div(shown, className="filter-bar", role="search")
    return [_samples_notice(), bar] if held.samples and not held.own else [bar]


def chips(
    database: Database, path: str, query: Query, variants: bool = True, own: tuple[str, ...] = ()
) -> list[Any]:
    """A link for each active filter but the page's `own`, to the same page without it."""
    links = [
        dcc.Link(
            [html.Span(phrase.chip), html.B("×")],
            href=address.changed(path, query, phrase.removal),
            className="chip",
            title=f"Remove: {phrase.chip}",
        )
        for phrase in phrases(database, address.readable_filters(query))
        if (variants or "game" not in phrase.removal) and phrase.removal.keys().isdisjoint(own)
    ]
    names = [name for name in (*address.PARAMETERS.values(), "columns") if name not in own]
    cleared = address.changed(path, query, dict.fromkeys(names))
    # With no id, this link would turn into the next chip under the user's pointer.
    clear = dcc.Link("Clear filters", href=cleared, id="clear-filters", className="clear-filters")
    return [*links, clear] if links else []


def register(app: Dash, database: Database) -> None:
    app.clientside_callback(  # type: ignore[no-untyped-call]
        ClientsideFunction("cardspeak", "applyFilters"),
        Input({"filter": ALL}, "value"),
        Input({"switch": ALL}, "checked"),
    )

    @app.callback(
        Output("more-filters", "children"),
        Output("show-more", "aria-expanded"),
        Input("show-more", "n_clicks"),
        State("url", "search"),
        prevent_initial_call=True,
    )
    @read_only
    def show_more(clicks: int | None, search: str) -> tuple[Any, str]:
        if not (clicks or 0) % 2:
            return None, "false"
        return controls.more(database, address.readable_filters(address.parse_query(search))), "true"

    @app.callback(
        Output({"filter": "player"}, "data"),
        Output({"filter": "player"}, "nothingFoundMessage"),
        Input({"filter": "player"}, "searchValue"),
        Input("player-box", "n_clicks"),
        State("url", "search"),
        prevent_initial_call=True,
    )
    @read_only
    def offer_players(typed: str | None, _clicks: int, search: str) -> tuple[list[str], str]:
        filters = address.readable_filters(address.parse_query(search))
        return _names(database, filters, typed or ""), "No such player"


def _names(database: Database, filters: Filters, typed: str) -> list[str]:
    chosen = whose(database, filters)
    kept = {key: getattr(filters, key) for key in ("include_samples", "import_id", "file_index")}
    everyone = Filters(**kept)
    names = player_names(database, everyone, "" if typed == chosen else typed, MOST_NAMES)
    return names if chosen is None or chosen in names else [*names, chosen]


def _samples_notice() -> Any:
    text: list[Any] = [
        "These are simulated sample hands. They step aside once you ",
        dcc.Link("upload your own", href="/upload"),
        ".",
    ]
    return html.Div([icon("info"), html.Span(text)], className="notice note")
