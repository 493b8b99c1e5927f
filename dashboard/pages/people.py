"""Merging players into people, and choosing "me". `?player_id=` opens one person."""

from typing import Any

import dash_mantine_components as dmc  # type: ignore[import-untyped]
from dash import ALL, Dash, Input, Output, State, ctx, dcc, html, no_update

from dashboard import address, people_view
from dashboard.access.rights import may_write
from dashboard.access.view import read_only_notice
from dashboard.address import Query
from dashboard.importer import Importer
from dashboard.widgets import empty_state, link_button, welcome
from warehouse import people
from warehouse.database import Database, DatabaseError
from warehouse.queries import people as listed
from warehouse.queries.selection import holdings

MOST_MATCHES = 5
MOST_PEOPLE = 30
_WRITER_PATIENCE = 5  # seconds


def layout(database: Database, query: Query) -> Any:
    if not holdings(database).hands:
        return welcome()
    player_id = address.filters(query).player_id
    person = None if player_id is None else listed.person_of(database, player_id)
    if player_id is not None and person is None:
        back = link_button("See everyone", "/people")
        return empty_state("search", "There is no such player", "Their hands may have been removed.", back)
    search = dmc.TextInput(
        id="people-search",
        label="Find someone to merge with" if person and may_write() else "Find a player",
        placeholder="A name or an id",
        value="",
        debounce=250,
        size="md",
    )
    return html.Div(
        [
            # As text, since a browser would round the id.
            dcc.Store(id="people-open", data=str(player_id) if person else ""),
            None if may_write() else read_only_notice(),
            html.Div(id="people-notice", role="status", className="people-notice"),
            html.Div(people_view.card(person), id="people-card", className="stack"),
            search,
            html.Div(_lists(database, person, ""), id="people-lists", className="people-lists"),
        ],
        className="stack people",
    )


def register(app: Dash, database: Database, importer: Importer) -> None:
    def open_person(opened: str) -> listed.Person | None:
        return listed.person_of(database, int(opened)) if opened else None

    # Apart from the changes, so that a reader may search.
    @app.callback(
        Output("people-lists", "children"),
        Input("people-search", "value"),
        State("people-open", "data"),
        prevent_initial_call=True,
    )
    def search_people(search: str | None, opened: str) -> Any:
        return _lists(database, open_person(opened), search)

    @app.callback(
        Output("people-notice", "children"),
        Output("people-card", "children"),
        Output("people-lists", "children", allow_duplicate=True),
        Input({"people": ALL, "players": ALL}, "n_clicks"),
        Input({"person-name": ALL}, "n_submit"),
        State("people-search", "value"),
        State({"person-name": ALL}, "value"),
        State("people-open", "data"),
        prevent_initial_call=True,
    )
    def update(_clicks: object, _enter: object, search: str | None, names: list[str], opened: str) -> Any:
        cause = ctx.triggered_id
        if not (cause and ctx.triggered[0]["value"]):
            return no_update  # buttons were drawn, and none was pressed
        ids = [int(each) for each in cause.get("players", opened).split()]
        notice = _act(database, cause.get("people", "rename"), ids, "".join(filter(None, names)))
        person = open_person(opened)
        return notice, people_view.card(person), _lists(database, person, search)


def _lists(database: Database, person: listed.Person | None, search: str | None) -> list[Any]:
    text = (search or "").strip()
    matches, count = listed.matches(database, text, MOST_MATCHES, person.player_id if person else None)
    found, total = listed.people(database, text, MOST_PEOPLE)
    return [
        people_view.suggestions(matches, count, 0 if person else listed.dismissed_count(database)),
        people_view.everyone(found, total, person),
    ]


def _act(database: Database, action: str, ids: list[int], name: str) -> Any:
    if not database.writer.acquire(timeout=_WRITER_PATIENCE):
        return people_view.notice("An import is running. Try again when it has finished.", "warning")
    try:
        return people_view.notice(_change(database, action, ids, name), "valid")
    except (ValueError, DatabaseError) as error:
        return people_view.notice(str(error), "error")
    finally:
        database.writer.release()


def _change(database: Database, action: str, ids: list[int], name: str) -> str:
    match action:
        case "merge":
            return f"Merged as {people.merge(database, ids)}. No hand was changed."
        case "rename":
            return f"Renamed to {people.rename(database, ids[0], name)}."
        case "unmerge":
            people.unmerge(database, ids[0])
            return "That player is again as the logs have them."
        case "me":
            people.choose_me(database, ids[0])
            return "Their hands now count as yours."
        case "not-me":
            people.disown(database, ids[0])
            return "Their hands no longer count as yours."
        case "dismiss":
            people.dismiss(database, *ids)
            return "Those two will not be suggested again."
        case "restore":
            people.restore_dismissed(database)
            return "The dismissed matches are suggested again."
    raise ValueError(f'There is no action "{action}".')
