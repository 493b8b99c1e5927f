"""A hand opened from the audit: the links that lead to it, and the warning above its table."""

from typing import Any

from dash import dcc, html

from dashboard import address
from dashboard.address import Query
from dashboard.api.hand_files import NUMBER
from warehouse.audit.warnings import SPANS
from warehouse.db.database import Database
from warehouse.derived import stored_warnings

LIST = "audit"
_END = 999_999  # a step past the last opens on the result


def hand_links(warning: dict[str, Any], but: int | None = None) -> list[Any]:
    """To the earlier hand at its end and the later at its start, which are what the audit compared."""
    labels = ("First hand", "Last hand") if warning["kind"] in SPANS else ("Hand before", "Hand after")
    hands = (warning["previous_hand_id"], warning["hand_id"])
    steps = (0, _END) if warning["kind"] in SPANS else (_END, 0)
    own = {"list": LIST, "warning": warning["kind"], "later": warning["hand_id"]}
    return [
        dcc.Link(
            label, href=address.link(f"/hands/{hand}", {}, {"step": str(step), **own}), className="button"
        )
        for label, hand, step in zip(labels, hands, steps, strict=True)
        if hand not in (None, but)
    ]


def way_back(query: Query) -> str:
    return address.link("/audit", {}, {"warning": query.get("warning")})


def lines(database: Database, hand_id: int, query: Query) -> list[Any]:
    """The warnings that the address names, if they still stand, each with a link to its other hand."""
    later = query.get("later", "")
    if query.get("list") != LIST or not NUMBER.fullmatch(later):
        return []
    return [
        html.Div(
            [html.Span(each["message"]), *hand_links(each, hand_id)], className="hand-decision is-warning"
        )
        for each in stored_warnings.about(database, [int(later)]).to_dicts()
        if each["kind"] == query.get("warning") and hand_id in (each["hand_id"], each["previous_hand_id"])
    ]
