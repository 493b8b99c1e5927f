"""The page "Is it fair?". assets/fair_play/mount.js fills it from dashboard/api/fair_play.py."""

from typing import Any

from dash import html

from dashboard import address, viewer
from dashboard.address import Query
from dashboard.api.parameters import switch
from dashboard.filter_bar.empty import no_hands
from dashboard.pages.fair_play import sections
from dashboard.pages.fair_play.markup import Markup, tag
from dashboard.pages.page import FAIR_PLAY_SECTION, Page
from dashboard.ui import self_drawn
from service.fairness.answer import HOW_FLAGGED, scope
from service.fairness.outcome import Report
from warehouse.db.database import Database
from warehouse.filters.values import ROOM
from warehouse.queries.hands import hand_count

PATH = "/fair-play"


def layout(database: Database, query: Query) -> Any:
    switch(query, "hide_names")
    if not hand_count(database, address.filters(query).narrowed(verdict="valid")):
        return no_hands(database, PATH, query, verdict="valid")
    waiting = [html.H2("Testing your hands"), html.Progress(), html.P("Starting", className="muted")]
    return html.Div(
        [
            html.Div(waiting, id="fair-waiting", className="panel fair-waiting", role="status"),
            self_drawn.element("fair-play", query),
        ]
    )


def report_html(report: Report, query: Query, ticket: str) -> Markup:
    medium = sections.Medium(
        False,
        lambda hand_id: f"/hands/{hand_id}",
        lambda hand: viewer.time_text(hand.played_at),
        address.link("/findings", query),
        lambda room: address.changed(PATH, query, {"room": ROOM.write(room)}),
    )
    download = address.link("/api/fair-play/report", {}, {**query, "ticket": ticket})
    other_way = address.changed(PATH, query, {"hide_names": None if report.names_hidden else "1"})
    checked = "checked" if report.names_hidden else None
    hiding = tag("input", id="fair-hide-names", type="checkbox", checked=checked, data_address=other_way)
    actions = tag(
        "div.fair-actions",
        tag("a.button.primary", "Download the report", href=download, download="fair-play.html"),
        tag("label", hiding, "Hide names"),
    )
    return tag(
        "div.fair-report",
        [
            sections.opening(report, actions),
            sections.luck(report),
            sections.flagged(report, medium),
            sections.by_room(report, medium),
            sections.not_tested(report, medium),
            tag("p.muted", scope(report)),
            tag("p.muted", HOW_FLAGGED),
        ],
    )


PAGE = Page(
    PATH,
    "Is it fair?",
    "Tests of the deal, the rake and pairs of players, in each room.",
    FAIR_PLAY_SECTION,
    layout,
    filtered=True,
    callbacks=self_drawn.callbacks("fair-play"),
)
