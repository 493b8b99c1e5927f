"""Every hand, in a grid that the server sorts and filters."""

from typing import Any

from dash import Dash, Output, dcc, html, no_update

from dashboard import address, viewer
from dashboard.address import Query
from dashboard.filter_bar import words
from dashboard.filter_bar.empty import no_hands
from dashboard.pages.hands import list_links
from dashboard.pages.page import HANDS_SECTION, Page
from dashboard.ui import grids
from dashboard.ui.export_menu import export_menu
from dashboard.ui.figures import capital
from dashboard.ui.widgets import files_notice, folded
from replay.rules.games import HOLDEM
from replay.wording import counted, listed, money
from service.wording import game_title, rules_text, side_money, stakes
from warehouse.db.database import Database
from warehouse.filters.definitions import RATES_BY_KEY, Filters
from warehouse.filters.values import each_of
from warehouse.queries import hands
from warehouse.queries.grid import Window
from warehouse.spots import own_statistics
from warehouse.spots.wording import line_text
from warehouse.user.saved_spots import find_spot

_AS_STORED = (
    "players",
    "position",
    "cards",
    "result_bb",
    "board",
    "pot_bb",
    "winners",
    "verdict",
    "room",
    "source",
    "is_sample",
)
_LETTERS = "Rounds are parted by slashes: f is a fold, x a check, c a call, b a bet and r a raise."
_TESTS = {
    "contains": "has",
    "lacks": "lacks",
    "starts": "starts with",
    "=": "is",
    ">=": "is at least",
    "<=": "is at most",
}


def layout(database: Database, query: Query) -> Any:
    filters = address.filters(query)
    if not hands.hand_count(database, filters):
        return html.Div(
            [files_notice(database, filters), no_hands(database, "/hands", query)], className="stack"
        )
    anyone = filters.picks_seats and not filters.names_player
    whose = words.whose(database, filters) or ("the first player who matches" if anyone else "Hero")
    columns = _columns(
        whose if filters.picks_seats or hands.has_own_seat(database, filters) else None, anyone
    )
    opening = grids.request_of(query, columns)
    window = grids.window(opening)
    count = hands.row_count(database, filters, window)
    opened = address.whole_number(query, "at")
    around = None if opened is None else hands.neighbours(database, filters, window, opened)
    height = "max(420px, 100dvh - var(--above-grid))"
    return html.Div(
        [
            dcc.Store(id="hands-query", data=query),
            export_menu(
                query | {"no_files": "1"},
                ["hands", "seats", "actions", "decisions", "findings"],
                "hands-grid",
            ),
            html.Div(_summary(database, filters, count, window), id="hands-listed", className="listed"),
            files_notice(database, filters),
            grids.grid("hands-grid", columns, height, query, row=around.place - 1 if around else None),
            html.P(counted(count, "hand"), id="hands-count", className="grid-count", role="status"),
        ],
        className="hands",
    )


def register(app: Dash, database: Database) -> None:
    def hand_rows(query: Query, request: dict[str, Any]) -> tuple[dict[str, Any], str, Any]:
        filters, window = address.filters(query), grids.window(request)
        rows, total = hands.hands(database, filters, window)
        in_list = list_links.of_hands(query, request)
        block = [_row(hand, in_list) for hand in rows.to_dicts()]
        summary = no_update if window.start else _summary(database, filters, total, window)
        return {"rowData": block, "rowCount": total}, counted(total, "hand"), summary

    grids.serve_rows(
        app, "hands", hand_rows, Output("hands-count", "children"), Output("hands-listed", "children")
    )


def _summary(database: Database, filters: Filters, count: int, window: Window) -> list[Any]:
    """What is listed, and why the figure that led here may be larger than the list."""
    amount = html.Strong(counted(count, f"{filters.verdict or ''} hand".strip()))
    what = words.sentence(database, filters)
    game = words.chosen_game(filters) or HOLDEM
    rates = [
        own_statistics.rate_of(saved, game) if (saved := find_spot(database, key)) else RATES_BY_KEY[key]
        for key in dict.fromkeys(each_of(filters.did) + each_of(filters.could))
    ]
    notes = []
    if not all(rate.counts_hands for rate in rates):
        notes.append("One hand can add to that figure more than once.")
    if window.conditions:
        whole = hands.hand_count(database, filters)
        clear = html.Button("Clear column filters", className="clear-columns")
        heading: list[Any] = [
            amount,
            f" out of {whole:,} {what}".rstrip() + f", where {_narrowing(window)} ",
            clear,
        ]
    else:
        heading = [amount, f" {what or 'in all'}"]
        if filters.picks_seats and (seats := hands.seat_count(database, filters)) != count:
            notes.append(f"{seats:,} seats match, since some hands have more than one.")
    formulas = [
        folded(f"How “{words.rate_label(rate, game)}” is counted", rate.explained(game)) for rate in rates
    ]
    return [html.H2(heading), html.P(" ".join(notes)), *formulas]


def _narrowing(window: Window) -> str:
    """The column filters in words: "Board has “Kh” and Pot bb is at least 20"."""
    titles = {each["field"]: each["headerName"] for each in _columns("anyone", anyone=True)}
    return listed(
        [
            f"{titles[each.column]} {_TESTS[each.operator]} "
            + (f"“{each.value}”" if isinstance(each.value, str) else f"{each.value:,}")
            for each in window.conditions
        ]
    )


def _columns(whose: str | None, anyone: bool) -> list[dict[str, Any]]:
    def column(field: str, title: str, width: int, **more: Any) -> dict[str, Any]:
        return grids.column(hands.HAND_COLUMNS, field, title, width, **more)

    own = [
        column("position", "Position", 84, headerTooltip=f"Of {whose}"),
        column("cards", "Cards", 134, cellRenderer="Cards", headerTooltip=f"Dealt to {whose}"),
        column("line", "Line", 124, tooltipField="line", headerTooltip=f"The actions of {whose}. {_LETTERS}"),
        column("result_bb", "Result bb", 106, cellRenderer="Signed", headerTooltip=f"Won or lost by {whose}"),
    ]
    return [
        column("hand_number", "Hand", 152, cellRenderer="Opener", tooltipField="hand_number"),
        column("verdict", "Verdict", 124, cellRenderer="Verdict"),
        column("game", "Game", 142, cellRenderer="Variant", tooltipField="rules"),
        column("bb_unit", "Stakes", 104),
        *([column("player", "Player", 130, tooltipField="player")] if anyone else []),
        *(own if whose else []),
        column("board", "Board", 136, cellRenderer="Cards", tooltipField="board"),
        column("pot_bb", "Pot bb", 90, valueFormatter={"function": "decimal(params.value, 1)"}),
        column("winners", "Winner", 110, tooltipField="winners"),
        column("winning_class", "Won with", 122),
        column("played_at", "Played", 156),
        column("pot", "Pot", 100),
        column("players", "Players", 105),
        column("room", "Room", 115),
        column("source", "File", 220, tooltipField="source"),
    ]


def _row(hand: dict[str, Any], in_list: str) -> dict[str, Any]:
    currency = hand["currency"]
    others = (hand["matches"] or 0) - 1
    return {key: hand[key] for key in _AS_STORED} | {
        "at": str(hand["hand_id"]),
        "href": f"/hands/{hand['hand_id']}{in_list}",
        "player": hand["player"] if others < 1 else f"{hand['player']} and {others} more",
        "line": line_text(hand["line"] or ""),
        "hand_number": hand["hand_number"] or "No number",
        "played_at": viewer.time_text(hand["played_at"]),
        "game": game_title(hand["game"], hand["limit"], short=True),
        "rules": rules_text(hand["house_rules"]),
        "bb_unit": stakes(hand["small_blind"], hand["big_blind"], hand["ante"], currency),
        "result_bb_note": side_money(hand["cash_out"], hand["bounty"], currency),
        "pot": money(hand["pot"], currency),
        "winning_class": capital(hand["winning_class"] or ""),
    }


PAGE = Page(
    "/hands",
    "Hands",
    "Choose a hand to replay it.",
    HANDS_SECTION,
    layout,
    tab="All hands",
    filtered=True,
    by_verdict=True,
    callbacks=register,
)
