"""Everyone who played one variant for one currency: a table that the server sorts, and VPIP against PFR."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, replace
from functools import partial
from math import log1p
from typing import Any

import dash_mantine_components as dmc  # type: ignore[import-untyped]
from dash import Dash, Input, Output, State, dcc, html

from dashboard import address
from dashboard.address import Query
from dashboard.filter_bar.empty import no_hands
from dashboard.http.access.rights import read_only
from dashboard.pages.page import STATISTICS_SECTION, Page
from dashboard.pages.player import cells
from dashboard.pages.player.view import View, summary, variant_switch, view_of
from dashboard.ui import grids
from dashboard.ui.drill import chart
from dashboard.ui.export_menu import export_menu
from dashboard.ui.figures import GREEN, GREY, ORANGE, PALE, Figure, Trace, axis, figure, plain
from dashboard.ui.widgets import empty_state, notice, panel
from replay.rules.games import Game
from replay.wording import counted, listed
from warehouse.db.database import Database
from warehouse.filters.definitions import Filters
from warehouse.filters.values import each_of
from warehouse.queries import players
from warehouse.queries.grid import SORT_ONLY
from warehouse.queries.player import MARGINS, Row, variant_currencies, with_notes
from warehouse.queries.players import PLAYER_COLUMNS
from warehouse.spots import own_statistics
from warehouse.spots.definition import BadSpot
from warehouse.stats.catalogue import STATISTICS, THIN_BELOW, Rate, Result, interval
from warehouse.user.saved_spots import find_spot, is_gone, saved_spots

Columns = dict[str, Rate | Result]  # by their fields in the grid

PATH = "/players"
MOST_PLOTTED = 500

_USUAL = ("result", "result_bb_per_100", "vpip", "pfr", "three_bet", "cbet_flop", "wtsd")
_ROWS_SHOWN = 10
_ROW_HEIGHT = 50
_MOST_NAMED = 15  # any more, and their names would cover the dots


def layout(database: Database, query: Query) -> Any:
    asked = address.filters(query)
    # The chosen player follows the user from page to page. Here they are marked among the rest.
    everyone = replace(asked, player=None, player_id=None)
    played = variant_currencies(database, everyone)
    view = view_of(PATH, query, everyone, played)
    if view is None:
        return no_hands(database, PATH, query, player=None, player_id=None)
    chosen, unknown = _chosen_columns(database, query, view.game)
    count = players.player_count(database, view.filters, with_notes(list(chosen)))
    heading = html.Div(
        [html.H2(counted(count, "player")), html.P(summary(view))], className="section-heading"
    )
    parts = [heading, variant_switch(view, played), _missing(view, chosen, unknown) if unknown else None]
    if count:
        parts += [_table(database, view, chosen, count), _plot(database, view, asked, chosen, count)]
    else:
        parts.append(empty_state("players", "Nobody to list", "No valid hand here has a named player."))
    return html.Div(parts, className="stack player")


def register(app: Dash, database: Database) -> None:
    grids.serve_rows(app, "everyone", partial(rows, database))

    @app.callback(
        Output("apply-columns", "href"),
        Input("chosen-columns", "value"),
        State("columns-query", "data"),
        prevent_initial_call=True,
    )
    @read_only
    def address_of_columns(keys: list[str], query: Query) -> str:
        return address.link(PATH, query, {"show": ",".join(keys or _USUAL)})


def rows(database: Database, query: Query, request: dict[str, Any]) -> dict[str, Any]:
    """Answers the grid's request for a block of rows. Raises BadSpot if a saved spot has gone since."""
    filters, (chosen, unknown) = address.filters(query), _chosen_columns(database, query, None)
    if unknown:
        raise BadSpot(is_gone(unknown[0]))
    found, total = players.players(database, filters, with_notes(list(chosen)), grids.window(request))
    return {"rowData": [_row(row, chosen, filters) for row in found], "rowCount": total}


def _chosen_columns(database: Database, query: Query, game: Game | None) -> tuple[Columns, list[str]]:
    """Those that `show` lists and the game has, and any names in it that stand for nothing.

    If only such names are left, the usual columns stand in.
    """
    chosen: Columns = {}
    unknown = []
    for name in dict.fromkeys(each_of(query.get("show", _USUAL))):
        if name in STATISTICS:
            if game is None or STATISTICS[name].applies_to(game):
                chosen[name] = STATISTICS[name]
        elif saved := find_spot(database, name):
            chosen[own_statistics.column_of(saved)] = own_statistics.rate_of(saved, game)
        else:
            unknown.append(name)
    if unknown and not chosen:
        chosen, _ = _chosen_columns(database, {}, game)
    return chosen, unknown


def _missing(view: View, chosen: Columns, unknown: list[str]) -> Any:
    names = listed([f"“{name}”" for name in unknown])
    kept = view.link(show=",".join([each.key for each in chosen.values()]))
    text = f"No statistic or saved spot is called {names}. It may have been renamed or deleted. "
    return notice([text, dcc.Link("Go on without it", href=kept, className="remembers")], "note")


def _table(database: Database, view: View, chosen: Columns, count: int) -> Any:
    keys = [each.key for each in chosen.values()]
    # A column's filter also narrows the export, so only those that it knows are offered.
    kinds = dict.fromkeys(chosen, SORT_ONLY) | PLAYER_COLUMNS
    columns = [
        grids.column(kinds, "player", "Player", 150, cellRenderer="Opener", pinned="left", maxWidth=170),
        grids.column(kinds, "hands", "Hands", 95, cellRenderer="Sampled"),
    ]
    for key, defined in chosen.items():
        label = defined.label_for(view.game)
        width = max(160 if key in MARGINS else 140 if isinstance(defined, Rate) else 110, 7 * len(label) + 50)
        look = {"cellRenderer": "Sampled", "type": "rightAligned", "sortingOrder": ["desc", "asc", None]}
        columns.append(
            grids.column(kinds, key, label, width, headerTooltip=defined.explained(view.game), **look)
        )
    columns.append(grids.column(kinds, "room", "Room", 110))
    query = address.query_of(view.filters)
    height = min(count, _ROWS_SHOWN) * _ROW_HEIGHT + grids.ROW_HEIGHT + 20
    body = [
        html.Div(
            [
                _column_menu(database, view, keys),
                export_menu(query, ["players"], "everyone-grid", hands=False),
            ],
            className="table-menus",
        ),
        dcc.Store(id="everyone-query", data=query | {"show": ",".join(keys) or "result"}),
        grids.grid("everyone-grid", columns, f"{height}px", view.query, _ROW_HEIGHT),
    ]
    note = "A name opens the player, and a figure its hands. Under a rate: made/chances and 95% interval."
    return panel("All players", html.Div(body), note)


def _column_menu(database: Database, view: View, keys: list[str]) -> Any:
    groups: dict[str, list[Any]] = {}
    own = [own_statistics.rate_of(each, view.game) for each in saved_spots(database)]
    for defined in [*own, *(STATISTICS[key] for key in view.applying(*STATISTICS))]:
        box = dmc.Checkbox(label=defined.label_for(view.game), value=defined.key, size="xs")
        groups.setdefault(defined.group_for(view.game), []).append(
            html.Div(box, title=defined.explained(view.game))
        )
    lists = [html.Div([html.H3(group), html.Div(boxes)]) for group, boxes in groups.items()]
    actions = [
        dcc.Link("Usual columns", href=view.link(show=",".join(_USUAL)), className="button small remembers"),
        dcc.Link("Apply", href=view.link(), id="apply-columns", className="button small primary remembers"),
    ]
    menu = [
        dcc.Store(id="columns-query", data=view.query),
        dmc.CheckboxGroup(html.Div(lists, className="column-groups"), id="chosen-columns", value=keys),
        html.Div(actions, className="actions"),
    ]
    return html.Details(
        [html.Summary("Columns", className="button"), html.Div(menu, className="panel")], className="pop"
    )


def _row(row: Row, chosen: Columns, filters: Filters) -> Row:
    theirs = replace(filters, player_id=row["player_id"])
    shown = {
        key: cells.rate_cell(defined, row[f"{key}_made"], row[f"{key}_chances"], theirs)
        if isinstance(defined, Rate)
        else cells.statistic(key, row, theirs)
        for key, defined in chosen.items()
        if row[key] is not None
    }
    shown["hands"] = cells.hands(row["hands"], theirs)
    return {key: row[key] for key in ("player", "room", "hands", "is_sample")} | {
        "href": address.link("/player", theirs),
        "shown": {key: asdict(each) for key, each in shown.items()},
    }


def _plot(database: Database, view: View, asked: Filters, shown: Columns, count: int) -> Any:
    keys = ["vpip", "pfr", *with_notes(list(shown))]  # with the table's, so that they share a scan
    seen = players.most_seen(database, view.filters, keys, MOST_PLOTTED)
    page = address.link("/player", view.filters)
    plotted = [
        row | {"href": f"{page}&player_id={row['player_id']}"}
        for row in seen
        if row["vpip"] is not None and row["pfr"] is not None
    ]
    if not plotted:
        return None
    chosen = players.player_ids(database, view.variant.within(asked)) if asked.names_player else set()
    labels = (STATISTICS["vpip"].label_for(view.game), STATISTICS["pfr"].label_for(view.game))
    note = "The nearer the dotted line, the fewer calls. A dot grows with the hands, and opens its player."
    if count > MOST_PLOTTED:
        note += f" These are the {MOST_PLOTTED} with the most hands."
    graph = chart(_scatter(plotted, chosen, labels), "tall")
    return panel(f"{labels[0]} against {labels[1]}", graph, note)


def _scatter(players: Sequence[Row], chosen: Collection[int], labels: tuple[str, str]) -> Figure:
    """A dot for each player, larger with more hands. Each row has the `href` that its dot opens."""
    most = max(player["hands"] for player in players)
    solid, thin, picked = f"{THIN_BELOW} chances or more", "Thin sample", "Chosen player"
    looks = {
        thin: (GREY, "circle-open", 2 * PALE),
        solid: (GREEN, "circle", 0.7),
        picked: (ORANGE, "diamond", 1),
    }
    groups: dict[str, list[Row]] = {name: [] for name in looks}
    for player in players:
        is_thin = min(player["vpip_chances"], player["pfr_chances"]) < THIN_BELOW
        groups[picked if player["player_id"] in chosen else thin if is_thin else solid].append(player)
    traces: list[Trace] = []
    for name, (colour, symbol, opacity) in looks.items():
        if rows := groups[name]:
            sizes = [round(5 + 11 * (log1p(row["hands"]) / log1p(max(most, 1000))) ** 2, 1) for row in rows]
            traces.append(
                {
                    "type": "scatter",
                    "mode": "markers+text" if len(players) <= _MOST_NAMED else "markers",
                    "text": [plain(row["player"]) for row in rows],
                    "textposition": "middle right",
                    "name": name,
                    "x": [round(row["vpip"], 2) for row in rows],
                    "y": [round(row["pfr"], 2) for row in rows],
                    "marker": {"color": colour, "symbol": symbol, "opacity": opacity, "size": sizes},
                    "hovertext": [_hover(row, labels) for row in rows],
                    "hoverinfo": "text",
                    "customdata": [[row["href"]] for row in rows],
                    "cliponaxis": False,
                }
            )
    percents = {"ticksuffix": "%", "rangemode": "tozero"}
    across, up = (axis(f"{plain(label)} (of chances)") | percents for label in labels)
    drawn = figure(traces, across, up, legend=True)
    reach = min(max(player[key] for player in players) for key in ("vpip", "pfr"))
    diagonal = {"type": "line", "x0": 0, "y0": 0, "x1": reach, "y1": reach, "layer": "below"}
    drawn["layout"]["shapes"] = [diagonal | {"line": {"color": GREY, "dash": "dot", "width": 1}}]
    drawn["layout"]["legend"]["itemsizing"] = "constant"
    return drawn


def _hover(player: Row, labels: tuple[str, str]) -> str:
    lines = [f"<b>{plain(player['player'])}</b>", counted(player["hands"], "hand")]
    for key, label in zip(("vpip", "pfr"), labels, strict=True):
        low, high = interval(player[f"{key}_made"], player[f"{key}_chances"])
        lines.append(f"{plain(label)} {player[key]:.1f}% (95% interval {100 * low:.0f}–{100 * high:.0f}%)")
    return "<br>".join(lines)


PAGE = Page(
    PATH,
    "Players",
    "Everyone who played, and how.",
    STATISTICS_SECTION,
    layout,
    filtered=True,
    remembers=("show", "sort"),
    shows_saved_spots=lambda query: not STATISTICS.keys() >= set(each_of(query.get("show"))),
    callbacks=register,
)
