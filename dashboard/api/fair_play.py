"""The routes of the pages on fair play: the report's progress, content and file, and the audit's file."""

from flask import Blueprint, Response, jsonify, request

from dashboard import address
from dashboard.address import BadAddress, Query
from dashboard.api import parameters
from dashboard.api.context import database, fair_play_runs
from dashboard.api.export import download
from dashboard.http.errors import set_statuses
from dashboard.pages.fair_play.fair_play import report_html
from dashboard.pages.fair_play.printable import printable_html
from service.fairness.naming import named
from service.fairness.outcome import Report
from service.jobs.queue import Stopping
from service.reports import whole_audit
from warehouse.spots.definition import BadSpot

_PATIENCE = 0.3  # seconds for which a page's question waits for the report

routes = Blueprint("fair_play", __name__, url_prefix="/api/fair-play")
set_statuses(routes, {BadAddress: 400, BadSpot: 400, Stopping: 503})


@routes.get("")
def follow() -> Response:
    query = request.args.to_dict()
    hide_names = parameters.switch(query, "hide_names")
    run, report = fair_play_runs().ask(address.filters(query), query.pop("ticket", ""), _PATIENCE)
    shown = report and report_html(named(database(), report, hide_names), query, run.ticket)
    response = jsonify(ticket=run.ticket, doing=run.doing, share=run.share, html=shown)
    response.cache_control.no_store = True
    return response


@routes.get("/report")
def printable() -> Response:
    query = request.args.to_dict()
    return as_file(fair_play_runs().report(address.filters(query), query.get("ticket", "")), query)


@routes.get("/audit")
def audit_file() -> Response:
    return download(f"{whole_audit(database()).text()}\n".encode(), "audit.txt", "text/plain")


def as_file(report: Report, query: Query) -> Response:
    shown = named(database(), report, parameters.switch(query, "hide_names"), with_sources=True)
    return download(printable_html(shown), "fair-play.html", "text/html")
