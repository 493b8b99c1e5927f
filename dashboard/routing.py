"""The list of pages, and the choice of one by its address.

The address alone says what is on the page, so every view has a link and survives a reload.
"""

from typing import Any
from urllib.parse import unquote

from dash import ALL, ClientsideFunction, Dash, Input, Output, State, ctx, html, no_update

from dashboard import address, viewer
from dashboard.address import BadAddress, Query
from dashboard.filter_bar import bar as filter_bar
from dashboard.http.access.rights import read_only
from dashboard.pages.fair_play import audit, fair_play
from dashboard.pages.hands import all_hands, findings, replayer
from dashboard.pages.home_game import deal, ledger, nights, record, standings, who_wins
from dashboard.pages.page import Page
from dashboard.pages.player import all_players, one_player, people
from dashboard.pages.spots import spots
from dashboard.pages.study import equity, iron_cross
from dashboard.pages.tournaments import tournaments
from dashboard.pages.upload import upload
from dashboard.pages.variant import compare, one_variant, overview
from dashboard.ui import who_am_i
from dashboard.ui.widgets import empty_state, link_button, notice, page_heading
from service.spots import prepare_spots
from warehouse.db.database import Database
from warehouse.queries.hands import hand_count
from warehouse.queries.people import unanswered
from warehouse.spots.definition import BadSpot
from warehouse.user.seating import ME_NAME

# In the order of the navigation.
_LISTED = (
    one_player.PAGE,
    spots.PAGE,
    tournaments.PAGE,
    equity.PAGE,
    overview.PAGE,
    one_variant.PAGE,
    compare.PAGE,
    iron_cross.PAGE,
    all_players.PAGE,
    people.PAGE,
    all_hands.PAGE,
    findings.PAGE,
    fair_play.PAGE,
    audit.PAGE,
    record.PAGE,
    ledger.PAGE,
    who_wins.PAGE,
    deal.PAGE,
    nights.PAGE,
    standings.PAGE,
    upload.PAGE,
)
PAGES = {page.path: page for page in _LISTED}


def register(app: Dash, database: Database) -> None:
    """Registers every page's callbacks, and those that draw the page at the browser's address."""
    replayer.register(app, database)
    filter_bar.register(app, database)
    for listed in PAGES.values():
        if listed.callbacks:
            listed.callbacks(app, database)

    app.clientside_callback(  # type: ignore[no-untyped-call]
        ClientsideFunction("cardspeak", "followAddress"),
        Output({"nav": ALL}, "href"),
        Output({"nav": ALL}, "className"),
        Input("url", "pathname"),
        Input("url", "search"),
        State("site-map", "data"),
    )

    @app.callback(
        Output("page-top", "children"),
        Input("url", "pathname"),
        Input("url", "search"),
        State("set-by-filter-bar", "data"),
    )
    @read_only
    def show_top(path: str | None, search: str | None, set_by_bar: str | None) -> Any:
        # Drawing the bar again after its own change would take the focus from the user.
        query = address.parse_query(search)
        if set_by_bar == f"{path}{search}":
            return no_update
        page = PAGES.get(_tidy(path))
        if page is None:
            return None
        bar = (
            filter_bar.layout(database, _tidy(path), query, page.by_verdict, page.by_variant)
            if page.filtered
            else None
        )
        subtitle = f"{page.subtitle} {viewer.zone_note()}" if page.filtered or page.timed else page.subtitle
        return html.Div([page_heading(page.title, subtitle), *(bar or [])], key=f"{path}{search}")

    @app.callback(Output("filter-chips", "children"), Input("url", "pathname"), Input("url", "search"))
    @read_only
    def show_chips(path: str | None, search: str | None) -> list[Any]:
        page = PAGES.get(_tidy(path))
        if page is None or not page.filtered:
            return []
        query = address.parse_query(search)
        return filter_bar.chips(database, _tidy(path), query, page.by_variant, page.own_filters)

    @app.callback(
        Output("page", "children"),
        Input("url", "pathname"),
        Input("url", "search"),
        State("remembered", "data"),
    )
    @read_only
    def show_page(path: str | None, search: str | None, remembered: dict[str, str] | None) -> Any:
        if path is None:
            return no_update
        path, query = _tidy(path), address.parse_query(search)
        if path.startswith("/hands/"):  # the replayer is no `Page`: it has no fixed address, heading or tab
            body = replayer.layout(database, unquote(path.removeprefix("/hands/")), query)
        else:
            body = page_body(database, path, query, address.parse_query((remembered or {}).get(path)))
        # A new key makes a new grid, which asks for its rows again.
        return html.Div(body, key=f"{path}{search}")

    @app.callback(
        Output("page", "children", allow_duplicate=True),
        Input({"i-am": ALL}, "n_clicks"),
        State("url", "pathname"),
        State("url", "search"),
        prevent_initial_call=True,
    )
    def choose_me(_clicks: object, path: str, search: str | None) -> Any:
        if not (ctx.triggered_id and ctx.triggered[0]["value"]):
            return no_update  # buttons were drawn, and none was pressed
        outcome = people.try_change(database, "me", [int(ctx.triggered_id["i-am"])])
        body = page_body(database, _tidy(path), address.parse_query(search))
        return html.Div([outcome, body], className="stack", key=f"chosen {database.revision}")


def page_body(database: Database, path: str, query: Query, remembered: Query | None = None) -> Any:
    """The page's layout, or what is wrong with its address. `remembered` fills in what that leaves out."""
    if path not in PAGES:
        home = link_button("Go to the overview", "/")
        return empty_state("search", "There is no such page", "Check the address for a slip.", home)
    defaults = {name: text for name, text in (remembered or {}).items() if name in PAGES[path].remembers}
    try:
        page = PAGES[path]
        with_saved = page.shows_saved_spots(defaults | query)
        told = page.filtered and page is not spots.PAGE  # which says for itself what still waits
        behind = told and prepare_spots(database, address.filters(query), with_saved)
        body = _with_who_i_am(database, page, defaults | query)
        return html.Div([notice(behind, "note"), body], className="stack") if behind else body
    except (BadAddress, BadSpot) as error:
        if error.parameter in defaults and error.parameter not in query:
            return page_body(database, path, query)
        rest = address.changed(path, query, {error.parameter: None}) if error.parameter else path
        way_on = link_button("Go on without it", rest)
        return empty_state("search", "This address cannot be read", str(error), way_on)


def _with_who_i_am(database: Database, page: Page, query: Query) -> Any:
    """The page's layout. If it is about "me", who could be several heroes, it first says or asks which."""
    usual = ME_NAME if page is one_player.PAGE and "player_id" not in query else None
    about_me = page.filtered and query.get("player", usual) == ME_NAME
    who = who_am_i.above_my_figures(database) if about_me else None
    if who is None:
        return page.layout(database, query)
    if unanswered(database) and not hand_count(database, address.filters(query | {"player": ME_NAME})):
        return who  # the page would blame its filters
    return html.Div([who, page.layout(database, query)], className="stack")


def _tidy(path: str | None) -> str:
    return (path or "/").rstrip("/") or "/"
