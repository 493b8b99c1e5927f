"""The list that a hand was opened from. The hand's address carries it, so a link or a reload keeps it."""

from collections.abc import Mapping
from typing import Any

from dash import dcc, html

from dashboard import address
from dashboard.address import Query
from dashboard.pages.hands import review, warned
from dashboard.pages.tournaments import links as tournament
from dashboard.ui import grids
from dashboard.ui.widgets import icon
from warehouse.db.database import Database
from warehouse.queries import findings, hands
from warehouse.queries.grid import Neighbours


def of_hands(query: Query, request: Mapping[str, Any]) -> str:
    """The query string for a hand opened from the grid: the filters, and the sort of this request."""
    own = {"verdict": query.get("verdict"), "list": "hands", **grids.parameters_of(request)}
    return address.link("", query, {**own})


def finding_link(query: Query, hand_id: int, step: int) -> str:
    own = {"verdict": query.get("verdict"), "list": "findings", "code": query.get("code")}
    return f"/hands/{hand_id}?step={step}&{address.link('', query, {**own})[1:]}"


def navigation(database: Database, hand_id: int, query: Query) -> list[Any]:
    """The way back to the list, and to the hands on either side."""
    name = "findings" if query.get("list") == "findings" else "hands"
    around = _neighbours(database, hand_id, query)
    own: dict[str, object] = {key: query.get(key) for key in ("verdict", "code")}
    if around and name == "hands":
        own |= {"sort": query.get("sort"), "columns": query.get("columns"), "at": hand_id}
    back = address.link(f"/{name}", query, own)
    if query.get("list") == review.LIST:
        name, back = review.LIST, review.way_back(query)
    if query.get("list") == tournament.LIST:
        name, back = tournament.LIST, tournament.way_back(query)
    if query.get("list") == warned.LIST:
        name, back = warned.LIST, warned.way_back(query)
    links = [dcc.Link([icon("next"), name.title()], href=back, className="hand-back")]
    if around is None:
        return links

    def link(label: str, key: str, to: tuple[int, int | None] | None) -> Any:
        children = [icon("next"), html.Span(f"{label} hand", className="cs-unseen")]
        if to is None:
            return html.Span(icon("next"), className=f"button hand-{label.lower()} is-off")
        href = address.link(f"/hands/{to[0]}", {}, {**query, "step": to[1]})
        return dcc.Link(
            children, href=href, className=f"button hand-{label.lower()}", title=f"{label} hand ({key})"
        )

    place = html.Span(f"{around.place:,} of {around.total:,}", className="hand-place")
    return [*links, link("Previous", "P", around.before), place, link("Next", "N", around.after)]


def _neighbours(database: Database, hand_id: int, query: Query) -> Neighbours | None:
    try:
        if query.get("list") == "findings":
            return findings.neighbours(database, address.filters(query), query.get("code"), hand_id)
        if query.get("list") == review.LIST:
            return review.neighbours(database, hand_id, query)
        if query.get("list") == tournament.LIST:
            return tournament.neighbours(database, hand_id, query)
        if query.get("list") == "hands":
            window = grids.window(grids.request_of(query))
            return hands.neighbours(database, address.filters(query), window, hand_id)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass  # a damaged address names no list, but the hand itself still plays
    return None
