"""Saving a spot under a name, and the list of those saved."""

from typing import Any

import dash_mantine_components as dmc  # type: ignore[import-untyped]
from dash import ALL, Dash, Input, Output, State, ctx, dcc, html, no_update

from dashboard import address
from dashboard.filter_bar.words import chosen_game
from dashboard.http.access.rights import may_write
from dashboard.pages.spots.study import PATH, Study, capital
from dashboard.ui.changing import attempt
from dashboard.ui.widgets import aria_label, notice, panel
from warehouse.db.database import Database
from warehouse.spots.definition import LONGEST_NAME
from warehouse.user.saved_spots import delete_spot, rename_spot, save_spot, saved_spots


def form(database: Database, study: Study) -> Any:
    """The spot's name if it has one, or else the way to give it one."""
    if names := [each.name for each in saved_spots(database) if each.spot == study.spot]:
        return html.Span(f"Saved as “{names[0]}”", className="spot-saved")
    if not may_write():
        return None
    use = "It becomes a filter, a column on Players and a key in stats."
    if not study.spot.action:
        use += " Choose an action first to make it a rate, such as how often you fold here."
    body = [
        dmc.TextInput(
            id="spot-name", label="Name", value="", debounce=True, inputProps={"maxLength": LONGEST_NAME}
        ),
        html.P(use, className="spot-note"),
        html.Button("Save", id="spot-save", className="button primary"),
        html.Div(id="spot-save-outcome", role="status"),
        dcc.Store(id="spot-to-save", data=study.spot.text()),
    ]
    summary = html.Summary("Save this spot", className="button small")
    return html.Details([summary, html.Div(body, className="panel")], className="pop spot-save")


def listing(database: Database, query: address.Query) -> Any:
    """None if no spot is saved."""
    if not saved_spots(database):
        return None
    return panel("Saved spots", html.Div(_rows(database, query), id="saved-spots"))


def _rows(database: Database, query: address.Query) -> list[Any]:
    game = chosen_game(address.readable_filters(query))
    rows = []
    for each in saved_spots(database):
        words = [html.Strong(each.name), html.Small(capital(each.spot.words(game)))]
        link = dcc.Link(words, href=address.changed(PATH, query, {"spot": each.spot.text()}))
        rows.append(
            html.Div(
                [link, _changes(each.name) if may_write() else None], className="saved-spot", key=each.name
            )
        )
    return rows


def _changes(name: str) -> Any:
    field = dmc.TextInput(
        id={"new-spot-name": name}, label="New name", value=name, inputProps={"maxLength": LONGEST_NAME}
    )
    note = html.P("Links that use the old name will stop working.", className="spot-note")
    save = html.Button("Save", id={"rename-spot": name}, className="button primary")
    summary = html.Summary("Rename", className="button small", **aria_label(f"Rename {name}"))
    rename = html.Details(
        [summary, html.Div([field, note, save], className="panel")], className="pop spot-save"
    )
    delete = html.Button(
        "Delete", id={"delete-spot": name}, className="button small", **aria_label(f"Delete {name}")
    )
    return html.Div([rename, delete], className="saved-spot-changes")


def register(app: Dash, database: Database) -> None:
    @app.callback(
        Output("spot-save-outcome", "children"),
        Input("spot-save", "n_clicks"),
        Input("spot-name", "n_submit"),
        State("spot-name", "value"),
        State("spot-to-save", "data"),
        prevent_initial_call=True,
    )
    def save_this_spot(_clicks: int, _submits: int, name: str | None, text: str) -> Any:
        def save() -> Any:
            return notice(f"Saved as “{save_spot(database, name or '', text).name}”.", "valid")

        return attempt(database, save)

    @app.callback(
        Output("saved-spots", "children"),
        Input({"delete-spot": ALL}, "n_clicks"),
        Input({"rename-spot": ALL}, "n_clicks"),
        Input({"new-spot-name": ALL}, "n_submit"),
        State({"new-spot-name": ALL}, "value"),
        State("url", "search"),
        prevent_initial_call=True,
    )
    def change_saved_spot(
        _deletes: object, _renames: object, _submits: object, _names: object, search: str | None
    ) -> Any:
        if not (ctx.triggered_id and ctx.triggered[0]["value"]):
            return no_update  # buttons were drawn, and none was pressed
        query, ((control, name),) = address.parse_query(search), ctx.triggered_id.items()

        def rename() -> Any:
            typed = {each["id"]["new-spot-name"]: each.get("value") for each in ctx.states_list[0]}
            renamed = rename_spot(database, name, typed[name] or "")
            return notice(f"Renamed “{name}” to “{renamed.name}”.", "valid")

        def delete() -> Any:
            gone = delete_spot(database, name)
            back = address.changed(PATH, query, {"spot": gone.spot.text()})
            return notice(
                [f"Deleted “{gone.name}”. ", dcc.Link("Open it", href=back), " to save it again."], "valid"
            )

        return [attempt(database, delete if control == "delete-spot" else rename), *_rows(database, query)]
