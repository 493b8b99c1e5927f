"""The Tournaments page: the list, or the tournament that the address names. It also saves entered results."""

from contextlib import suppress
from typing import Any

from dash import ALL, Dash, Input, Output, State, ctx, dcc, html, no_update

from dashboard import address
from dashboard.address import Query
from dashboard.http.access.rights import may_write, read_only
from dashboard.pages.page import MY_GAME_SECTION, Page
from dashboard.pages.tournaments import all_tournaments, entering, links, one_tournament, spreadsheet
from dashboard.ui import who_am_i
from dashboard.ui.changing import attempt
from dashboard.ui.widgets import empty_state, link_button, notice, panel
from replay.wording import counted
from service.tournaments.reading import catch_up
from warehouse.db.database import Database
from warehouse.filters.definitions import Filters
from warehouse.filters.values import TOURNAMENT
from warehouse.tournaments.entered import correct, undo_correction
from warehouse.tournaments.result import Result
from warehouse.tournaments.results import my_tournaments


def layout(database: Database, query: Query) -> Any:
    return html.Div(_body(database, query), id="tournaments")


def _body(database: Database, query: Query, outcome: Any = None) -> Any:
    unread = catch_up(database)
    waiting = (
        notice(f"Still reading {counted(unread, 'hand')} for results. Reload soon.", "note")
        if unread
        else None
    )
    parts = [outcome, waiting, who_am_i.above_my_figures(database), *_parts(database, query)]
    # A new key empties the form's fields of what was typed before.
    return html.Div(parts, className="stack player tournaments", key=str(database.revision))


def _parts(database: Database, query: Query) -> list[Any]:
    named = address.filters(query)
    if named.room is None or named.tournament is None:
        if "add" in query and may_write():
            back = dcc.Link("Back to all tournaments", href=links.PATH)
            about = ["For a live tournament, or one with no summary or hands. ", back]
            return [panel("Enter a result", entering.form(None, query), about)]
        return all_tournaments.layout(database, query)
    if result := _find(database, named.room, named.tournament):
        return one_tournament.layout(database, result, query)
    why = "The address may be mistyped, or what was stored of it may have been removed."
    missing = empty_state(
        "search", "There is no such tournament", why, link_button("All tournaments", links.PATH)
    )
    return [missing, panel("Enter its result", entering.form(None, query)) if may_write() else None]


def _find(database: Database, room: str, tournament: str) -> Result | None:
    """A room that was typed may differ from the stored one in its capitals."""
    found = my_tournaments(database, Filters(tournament=tournament, include_samples=True))
    alike = [each for each in found if each.room.lower() == room.lower()]
    return min(alike, key=lambda each: each.room != room, default=None)


def register(app: Dash, database: Database) -> None:
    @app.callback(
        Output("tournaments-file", "data"),
        Input("tournaments-csv", "n_clicks"),
        State("tournaments-listed", "data"),
        prevent_initial_call=True,
    )
    @read_only
    def download_list(clicks: int | None, query: Query) -> Any:
        if not clicks:
            return no_update
        results = all_tournaments.by_currency(database, query).get(query["currency"], [])
        return {"content": spreadsheet.csv_text(results), "filename": "tournaments.csv", "type": "text/csv"}

    @app.callback(
        Output("tournaments", "children"),
        Output("result-refused", "children"),
        Output("url", "search", allow_duplicate=True),
        Input({"result-do": ALL}, "n_clicks"),
        State({"result-field": ALL}, "value"),
        State("result-drawn", "data"),
        State("url", "search"),
        prevent_initial_call=True,
    )
    def enter_result(_clicks: object, _values: object, drawn: dict[str, Any], search: str) -> Any:
        if not (ctx.triggered_id and ctx.triggered[0]["value"]):
            return no_update  # buttons were drawn, and none was pressed
        typed = {each["id"]["result-field"]: each.get("value") or "" for each in ctx.states_list[0]}
        key = drawn["key"] or {
            "room": typed["room"].strip(),
            "tournament": TOURNAMENT.read(typed["tournament"]),
        }
        undoes, changes = ctx.triggered_id["result-do"] == "undo", entering.changes(typed, drawn["shown"])

        def change() -> None:
            if undoes:
                with suppress(LookupError):  # another tab has done it
                    undo_correction(database, **key)
            elif not changes:
                raise ValueError("There is nothing to save: fill in or change a figure.")
            else:
                correct(database, fields=changes, **key)

        if (refusal := attempt(database, change)) is not None:
            return no_update, refusal, no_update
        query, there = address.parse_query(search), address.query_of(Filters(**key))
        if any(query.get(name) != text for name, text in there.items()) and not drawn["key"]:
            return no_update, None, address.link("", there)
        was = ", ".join(
            f"{entering.LABELS[name].lower()} {text}" for name, text in drawn["shown"].items() if text
        )
        outcome = notice(f"Took back what you entered: {was}." if undoes else "Saved.", "valid")
        return _body(database, query, outcome), no_update, no_update


PAGE = Page(
    links.PATH,
    "Tournaments",
    "What you paid, what you won, and how each one went.",
    MY_GAME_SECTION,
    layout,
    timed=True,
    callbacks=register,
)
