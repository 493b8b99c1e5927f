"""One hand: its heading, and the document that assets/hands/ plays in the browser."""

from dataclasses import asdict
from typing import Any

from dash import ClientsideFunction, Dash, Input, Output, State, dcc, html

from dashboard import address, viewer
from dashboard.address import BadAddress, Query
from dashboard.api.hand_files import NUMBER, find_hand, hand_mark, replayer_view
from dashboard.http.access.rights import read_only
from dashboard.pages.hands import list_links, review, warned
from dashboard.ui.widgets import aria_label, badge, empty_state, link_button, notice
from replay.frames.document import equity_json, frame_at
from service.hand_view import HandView, in_blinds
from warehouse.db.database import Database
from warehouse.spots.definition import BadSpot
from warehouse.spots.in_hand import decision_step
from warehouse.user import notes


def layout(database: Database, hand_id: int | str, query: Query) -> Any:
    stored = find_hand(database, hand_id)
    if stored is None:
        return empty_state(
            "search",
            "There is no such hand",
            "The address may be mistyped, or the hand's import may have been removed.",
            link_button("See all hands", "/hands", primary=True),
        )
    view = replayer_view(database, stored, zone=viewer.zone())
    step = query.get("step", "")
    faced, about = _decision(database, stored.hand_id, query, view.replay["frames"])
    opened = {
        "hand": str(stored.hand_id),
        "mark": hand_mark(stored),
        "replay": view.replay,
        "blinds": in_blinds(stored.hand),
        "step": int(step) if NUMBER.fullmatch(step) else faced,
        "notes": asdict(notes.read(database, stored.hand_id)),
        "tags": notes.tags_in_use(database),
        "editable": bool(stored.hand.own_id) and stored.hand.format == "phh",
    }
    stores = [
        dcc.Store(id="replay", data=opened),
        dcc.Store(id="replay-list", data={"hand": opened["hand"], "query": query}),
        dcc.Store(id="replay-hand"),
        dcc.Store(id="replay-equity"),
        *review.marker(stored.hand_id, query),
    ]
    tools = html.Div(
        [html.Nav(id="hand-list", **aria_label("The list of hands")), html.Div(id="hand-share")],
        className="hand-tools",
    )
    top = html.Div([_heading(view), tools], className="hand-top")
    warnings = warned.lines(database, stored.hand_id, query)
    return html.Div([top, about, *warnings, *stores, html.Div(id="replayer")], className="hand-page")


def register(app: Dash, database: Database) -> None:
    app.clientside_callback(  # type: ignore[no-untyped-call]
        ClientsideFunction("replayer", "mount"),
        Output("replay-hand", "data"),
        Input("replay", "data"),
        State("replayer", "id"),
    )
    app.clientside_callback(  # type: ignore[no-untyped-call]
        ClientsideFunction("replayer", "showEquity"),
        Output("replayer", "title"),
        Input("replay-equity", "data"),
    )

    review.register(app, database)

    # These two are asked for apart, so that the table never waits for them.
    @app.callback(Output("replay-equity", "data"), Input("replay-hand", "data"))
    @read_only
    def work_out_equity(hand_id: object) -> dict[str, Any] | None:
        stored = find_hand(database, hand_id)
        return None if stored is None else {"hand": hand_id, "frames": equity_json(stored.hand)}

    @app.callback(Output("hand-list", "children"), Input("replay-list", "data"))
    @read_only
    def find_neighbours(opened: dict[str, Any]) -> list[Any]:
        return list_links.navigation(database, int(opened["hand"]), opened["query"])


def _decision(database: Database, hand_id: int, query: Query, frames: list[Any]) -> tuple[int | None, Any]:
    """If the address has a spot: the step at which the player faced it, and a line on what they then did."""
    try:
        step = decision_step(database, address.filters(query), hand_id)
    except BadAddress:
        return None, None  # the hand itself still plays
    except BadSpot as error:
        return None, notice(str(error), "note")
    if step is None or not frames:
        return None, None
    at = frame_at(frames, step)
    faced = frames[max(at - 1, 0)]["step"]
    marks: dict[str, Any] = {"data-step": faced}
    back = html.Button("Go there", className="button small hand-to-decision", **marks)
    words = html.Span([html.Strong("In this spot: "), frames[at]["caption"]])
    return faced, html.Div([words, back], className="hand-decision")


def _heading(view: HandView) -> Any:
    verdict = view.replay["verdict"]
    title = [
        html.H1(view.title),
        html.Span(view.stakes, className="hand-stakes") if view.stakes else None,
        badge(verdict.title(), verdict),
        badge("Simulated", "sample") if view.is_sample else None,
    ]
    listed = [html.Div([html.Dt(name), html.Dd(value)]) for name, value in view.facts.items()]
    return html.Div([html.Div(title), html.Dl(listed, className="hand-facts")], className="hand-heading")
