"""The tabs of sessions, biggest pots and opponents."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from typing import Any

from dash import dcc, html

from dashboard import address, viewer
from dashboard.pages.player import cells
from dashboard.pages.player.view import View, switch
from dashboard.ui.drill import hands_link
from dashboard.ui.widgets import pager, panel
from replay.record.findings import VALID
from replay.wording import counted
from service.wording import side_money
from warehouse.db.database import Database
from warehouse.queries import player_history
from warehouse.queries.player import Row, with_notes
from warehouse.stats.catalogue import THIN_BELOW

PAGE_SIZE = 25
_POTS = 10
_ORDERS = {"hands": "Most hands", "won": "Most won from", "lost": "Most lost to"}


def sessions(database: Database, view: View) -> Any:
    keys = [view.in_unit("result"), "result_bb_per_100", *view.applying("vpip", "pfr", "three_bet")]
    found, pages = _paged(
        view,
        "sessions",
        lambda start: player_history.sessions(database, view.filters, with_notes(keys), start, PAGE_SIZE),
    )
    if not found:
        return panel("Sessions", None, "These hands do not say when they were played.")
    rows = []
    for session in found:
        filters = view.filters.narrowed(from_time=session["began"], to_time=session["ended"])
        began = cells.Cell(
            f"{viewer.local(session['began']):%Y-%m-%d}",
            hands_link(filters),
            viewer.time_text(session["began"], "%a"),
        )
        about = [began, _length(session["ended"] - session["began"]), f"{session['tables']:,}"]
        figures = [cells.statistic(key, session, filters) for key in keys]
        rows.append([*about, cells.hands(session["hands"], filters), *figures])
    note = (
        f"{counted(found[0]['sessions'], 'session')}. "
        f"A break of over {player_history.SESSION_BREAK_MINUTES} minutes starts a new one. "
        "A fast-fold pool counts as one table."
    )
    if (untimed := view.variant.verdicts[VALID] - found[0]["timed"]) > 0:
        note += f" Left out: {counted(untimed, 'hand')} with no time."
    table = cells.figure_table(view, ["Began", "Length", "Tables", "Hands"], keys, rows)
    return panel("Sessions", html.Div([table, pages]), note)


def biggest_pots(database: Database, view: View) -> Any:
    def table(won: bool) -> Any:
        rows = []
        for hand in player_history.biggest_pots(database, view.filters, won, view.in_bb, _POTS):
            href, pot = f"/hands/{hand['hand_id']}", hand[view.in_unit("pot")]
            when = f"{viewer.local(hand['played_at']):%Y-%m-%d}" if hand["played_at"] else "Replay"
            opener = cells.Cell(when, href, hand["position"] or "")
            size = "" if pot is None else cells.amount(pot, None if view.in_bb else view.variant.currency)
            side = side_money(hand["cash_out"], hand["bounty"], view.variant.currency)
            result = replace(cells.gain(view, hand[view.in_unit("result")], href), note=side)
            boards = [cells.cards(board) for board in (hand["board"] or "").split("/")]
            rows.append([opener, result, size, cells.cards(hand["cards"]), boards])
        title, verb = ("Biggest pots won", "won") if won else ("Biggest pots lost", "lost")
        if not rows:
            return panel(title, None, f"Nothing was {verb} in any of these hands.")
        body = cells.figure_table(view, ["Hand", "Result", "Pot", "Cards", "Board"], [], rows)
        return panel(title, body, f"By the amount {verb}. Each opens in the replayer.")

    return html.Div([table(True), table(False)], className="charts pots")


def opponents(database: Database, view: View) -> Any:
    order = view.choice("sort", _ORDERS, "hands")
    found, pages = _paged(
        view,
        "opponents",
        lambda start: player_history.opponents(database, view.filters, view.in_bb, order, start, PAGE_SIZE),
    )
    if not found:
        return panel("Opponents", None, "Every other seat in these hands is anonymous.")
    rows = []
    for rival in found:
        filters = view.filters.narrowed(opponent_id=rival["player_id"])
        theirs = view.link(player=None, player_id=rival["player_id"], opponent_id=None, tab=None, sort=None)
        href, thin = hands_link(filters), rival["hands"] < THIN_BELOW
        gains = [cells.gain(view, round(rival[key], 6), href, thin) for key in ("against", "together")]
        rows.append([dcc.Link(rival["player"], href=theirs), cells.hands(rival["hands"], filters), *gains])
    method = (
        f"{counted(found[0]['opponents'], 'opponent')}. In each hand, a winner's result is taken from the "
        "losers in proportion to their losses, so rake and the house's cash-outs belong to nobody. "
        "Anonymous seats take their share but are not listed."
    )
    orders = switch("Order", {key: (text, view.link(sort=key)) for key, text in _ORDERS.items()}, order)
    table = cells.figure_table(
        view, ["Opponent", "Hands together", "Won from them", "Result of those hands"], [], rows
    )
    return panel("Opponents", html.Div([orders, table, pages], className="stack"), method)


def _paged(view: View, total: str, fetch: Callable[[int], list[Row]]) -> tuple[list[Row], Any]:
    """The rows of the page asked for, or of the first if there is no such page; and the pager."""
    page = address.whole_number(view.query, "page") or 1
    rows = fetch((page - 1) * PAGE_SIZE)
    if not rows and page > 1:
        page, rows = 1, fetch(0)
    pages = -(-rows[0][total] // PAGE_SIZE) if rows else 1
    return rows, pager(page, pages, lambda to: view.link(page=to))


def _length(time: timedelta) -> str:
    hours, minutes = divmod(round(time.total_seconds() / 60), 60)
    return f"{hours} h {minutes:02} min" if hours else f"{minutes} min"
