"""The audit's warnings, by kind, each with links to both of its hands; and what it did not test."""

from collections import Counter
from itertools import groupby
from typing import Any
from urllib.parse import urlencode

from dash import dcc, html

from dashboard import address, viewer
from dashboard.address import Query
from dashboard.pages.hands import warned
from dashboard.pages.home_game.nights import night_row
from dashboard.pages.page import FAIR_PLAY_SECTION, Page
from dashboard.ui.widgets import (
    backlog_notice,
    badge,
    empty_state,
    facts,
    index_link,
    link_button,
    listing,
    muted,
    pager,
    show_all,
    welcome,
)
from replay.wording import counted
from service.tournaments import reading
from service.wording import file_name
from warehouse.audit.coverage import ELSEWHERE, Coverage
from warehouse.audit.warnings import COUNT_OFF, KINDS, NIGHT_OFF
from warehouse.db.database import Database
from warehouse.derived import stored_nights, stored_warnings
from warehouse.derived.refreshing import catch_up
from warehouse.derived.stale import AUDIT, NIGHTS
from warehouse.filters.choices import holdings
from warehouse.nights import words
from warehouse.nights.lookup import find_night, ledger_nights
from warehouse.nights.night import Night, Summary
from warehouse.tournaments import warnings as of_tournaments

PREVIEW = 5
PAGE_SIZE = 50

_TITLES = {
    NIGHT_OFF: "A night is not settled",
    COUNT_OFF: "A count of the chips was off",
    **KINDS,
    **of_tournaments.KINDS,
}


def layout(database: Database, query: Query) -> Any:
    unread = reading.catch_up(database)
    in_tournaments = Counter(each["kind"] for each in of_tournaments.tournament_warnings(database))
    if not (holdings(database).hands or ledger_nights(database) or in_tournaments):
        return welcome()
    kind = query.get("warning")
    if kind is not None and kind not in _TITLES:
        raise address.BadAddress(f'"warning" must be one of {", ".join(_TITLES)}, not "{kind}".', "warning")
    notice = backlog_notice(max(catch_up(database, AUDIT), catch_up(database, NIGHTS), unread), "the audit")
    counts = {NIGHT_OFF: len(_nights_off(database)), COUNT_OFF: len(_counts_off(database))}
    counts |= stored_warnings.counts(database)
    counts |= {each: in_tournaments[each] for each in of_tournaments.KINDS}
    coverage = stored_warnings.covered(database)
    if not any(counts.values()):
        text = "The audit compares one hand with the next. What is wrong within a hand is a finding."
        findings = link_button("See the findings", "/findings")
        clear = empty_state(
            "check" if coverage.any_tested() else "info", coverage.all_clear(), text, findings
        )
        return html.Div([notice or clear, _untested(coverage), _download()], className="stack audit")
    if kind is None:
        groups = [_preview(database, each, count) for each, count in counts.items() if count]
    else:
        page, pages = address.page_number(query, counts[kind], PAGE_SIZE)
        steps = pager(page, pages, lambda to: f"{_link(kind)}&page={to}")
        shown = _rows(database, kind, (page - 1) * PAGE_SIZE, PAGE_SIZE, counts[kind])
        groups = [_group(kind, counts[kind], shown, steps)]
    top = html.Div([muted("A warning changes no verdict."), _download()], className="audit-top")
    body = html.Div([notice, top, *groups, _untested(coverage)], className="stack")
    return html.Div([_index(counts, kind), body], className="findings audit")


def _download() -> Any:
    return html.A("Download the audit", href="/api/fair-play/audit", download="", className="button")


def _untested(coverage: Coverage) -> Any:
    rows: list[Any] = [coverage.tested()]
    for what, reasons in groupby(coverage.untested, lambda each: each.what):
        items = [html.Li([html.B(counted(each.hands, "hand")), f" {each.which}"]) for each in reasons]
        rows.append([html.H3(what), html.Ul(items)])
    rows.append([f"{ELSEWHERE} For those, open ", dcc.Link("Is it fair?", href="/fair-play")])
    beside = [muted(f"{counted(coverage.hands, 'hand')} in all")]
    return listing("What was not tested", beside, [html.Div(row, className="untested") for row in rows])


def _link(kind: str) -> str:
    return f"/audit?warning={kind}"


def _index(by_kind: dict[str, int], current: str | None) -> Any:
    entries = [index_link("All warnings", sum(by_kind.values()), "/audit", current is None)]
    entries += [
        index_link(_TITLES[kind], count, _link(kind), kind == current)
        for kind, count in by_kind.items()
        if count or kind == current
    ]
    return html.Nav(entries, className="panel kinds")


def _preview(database: Database, kind: str, count: int) -> Any:
    shown = _rows(database, kind, 0, PREVIEW, count)
    return _group(kind, count, shown, show_all(count, PREVIEW, _link(kind)))


def _nights_off(database: Database) -> list[Summary]:
    return [night for night in stored_nights.summaries(database) if night.has_gaps]


def _counts_off(database: Database) -> list[Night]:
    nights = [night for night in ledger_nights(database) if night.count]
    return sorted(nights, key=lambda night: night.summary().order(), reverse=True)


def _rows(database: Database, kind: str, start: int, most: int, total: int) -> list[Any]:
    if kind == NIGHT_OFF:
        found_nights = (
            find_night(database, each.night_id) for each in _nights_off(database)[start : start + most]
        )
        return [
            night_row(night.summary(), " ".join(words.trouble_lines(night)))
            for night in found_nights
            if night
        ]
    if kind == COUNT_OFF:
        nights = _counts_off(database)[start : start + most]
        return [night_row(night.summary(), words.count_text(night)) for night in nights]
    if kind in of_tournaments.KINDS:
        found = [row for row in of_tournaments.tournament_warnings(database) if row["kind"] == kind]
        return [_tournament_warning(row) for row in found[start : start + most]]
    return [_warning(row) for row in stored_warnings.of_kind(database, kind, start, most, total).to_dicts()]


def _group(kind: str, count: int, rows: list[Any], footer: Any) -> Any:
    beside = [badge("Warning", "warning"), muted(counted(count, "warning"))]
    return listing(_TITLES[kind], beside, [*rows, footer], "nights" * (kind in (NIGHT_OFF, COUNT_OFF)))


def _warning(row: dict[str, Any]) -> Any:
    numbers = " to ".join(filter(None, (row["previous_hand_number"], row["hand_number"])))
    where = facts(
        row["room"],
        row["table_name"],
        viewer.time_text(row["played_at"]),
        numbers and f"Hand {numbers}",
        f"{file_name(row['source'])}, line {row['line']}",
    )
    links = html.Div(warned.hand_links(row), className="choices")
    return html.Div([html.Div([html.Div(row["message"]), where]), links], className="audit-row")


def _tournament_warning(row: dict[str, Any]) -> Any:
    which = urlencode({"room": row["room"], "tournament": row["tournament"]})
    links = [dcc.Link("Tournament", href=f"/tournaments?{which}", className="button")]
    if row["hand_id"] is not None:
        links.append(dcc.Link("Hand", href=f"/hands/{row['hand_id']}", className="button"))
    text = [html.Div(row["message"]), facts(row["room"], viewer.time_text(row["played_at"]))]
    return html.Div([html.Div(text), html.Div(links, className="choices")], className="audit-row")


PAGE = Page(
    "/audit",
    "Audit",
    "What does not add up from one hand to the next.",
    FAIR_PLAY_SECTION,
    layout,
    timed=True,
)
