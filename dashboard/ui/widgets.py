"""Small parts that pages share."""

from collections.abc import Callable, Iterable
from typing import Any

from dash import dcc, html

from dashboard import address
from replay.wording import counted
from service.wording import file_name
from warehouse.db.database import Database
from warehouse.filters.definitions import Filters
from warehouse.queries import unreadable_files

_NAMES_SHOWN = 4


def backlog_notice(hands: int, what: str) -> Any:
    """Says that `what` leaves out hands that are still to be worked in. None if there are none."""
    if not hands:
        return None
    waiting = counted(hands, "new or changed hand")
    text = f"Still working out {what}. Tables with about {waiting} are not shown yet."
    parts = [icon("info"), html.Span(text), html.A("Reload", href="")]
    return html.Div(parts, className="notice warning", role="status")


def icon(name: str) -> Any:
    """One of assets/icons, in the colour of the text around it."""
    return html.Span(className="icon", style={"maskImage": f"url(/assets/icons/{name}.svg)"})


def page_heading(title: str, subtitle: Any = None) -> Any:
    return html.Div([html.H1(title), html.P(subtitle) if subtitle else None], className="page-heading")


def panel(title: str, body: Any, subtitle: Any = None) -> Any:
    heading = html.Div([html.H2(title), html.P(subtitle) if subtitle else None], className="panel-heading")
    return html.Section([heading, body], className="panel")


def empty_state(picture: str, title: str, text: Any, action: Any = None) -> Any:
    parts = [html.Div(icon(picture), className="empty-icon"), html.H2(title), html.P(text), action]
    return html.Div(parts, className="panel empty")


def link_button(label: str, href: str, primary: bool = False) -> Any:
    return dcc.Link(label, href=href, className="button primary" if primary else "button")


def badge(text: str, tone: str) -> Any:
    """`tone` is a verdict or a severity."""
    return html.Span(text, className=f"badge {tone}")


def table(headings: list[str], rows: list[Any], text_columns: int = 1) -> Any:
    """The first `text_columns` are text, and the rest are figures."""
    head = [
        html.Th(text, className="text" if at < text_columns else None) for at, text in enumerate(headings)
    ]
    return html.Div(html.Table([html.Thead(html.Tr(head)), html.Tbody(rows)]), className="table")


def count_cell(count: int, tone: str = "", href: str | None = None) -> Any:
    if not count:
        return html.Td("0", className="zero")
    text = f"{count:,}"
    return html.Td(dcc.Link(text, href=href) if href else text, className=f"count {tone}")


def pager(page: int, pages: int, href: Callable[[int], str]) -> Any:
    if pages == 1:
        return None

    def step(label: str, to: int) -> Any:
        if to == page or not 1 <= to <= pages:
            return html.Span(label, className="button small disabled")
        return dcc.Link(label, href=href(to), className="button small")

    place = html.Span(f"{page:,} of {pages:,}", className="muted")
    steps = [step("First", 1), step("Previous", page - 1), place, step("Next", page + 1), step("Last", pages)]
    return html.Nav(steps, className="pager")


def welcome() -> Any:
    text = (
        "Drop in a hand history and Cardspeak will referee every hand, show you what is wrong, "
        "and chart the rest. It all stays on this machine."
    )
    demo: list[Any] = [
        "No logs to hand? ",
        dcc.Link("Try the samples", href="/upload"),
        ", at the foot of that page.",
    ]
    action = html.Div([link_button("Upload hands", "/upload", primary=True), html.P(demo, className="aside")])
    return empty_state("cards", "No hands yet", text, action)


def folded(summary: Any, text: str) -> Any:
    """An explanation that opens on request."""
    return html.Details([html.Summary(summary), html.P(text)], className="folded")


def notice(text: Any, tone: str) -> Any:
    return html.Div(
        [icon("check" if tone == "valid" else "info"), html.Span(text)], className=f"notice {tone}"
    )


def files_notice(database: Database, filters: Filters) -> Any:
    """Names the unreadable files that meet the filters, with their causes. None if there are none."""
    files = unreadable_files.chosen(database, filters)
    if not files:
        return None
    named = [f"{file_name(source)}: {why.split('. ')[0].removesuffix('.')}. " for source, why in files[:2]]
    link = dcc.Link(
        "See all" if len(files) > len(named) else "Details", href=address.link("/findings", filters)
    )
    return notice([html.B(f"{counted(len(files), 'file')} could not be read. "), *named, link], "unreadable")


def muted(text: str) -> Any:
    return html.Span(text, className="muted")


def facts(*parts: str | None) -> Any:
    """A line of small print, without the parts that are empty."""
    return html.Div(" · ".join(filter(None, parts)), className="facts")


def listing(title: str, beside: list[Any], rows: Iterable[Any], style: str = "") -> Any:
    """A panel of rows, under a title and what stands `beside` it."""
    heading = html.Header([html.H2(title), *beside])
    return html.Section([heading, *rows], className=f"panel listing {style}".strip())


def link_row(parts: list[Any], href: str) -> Any:
    """A row of a listing that opens `href`."""
    return dcc.Link([*parts, icon("next")], href=href, className="finding")


def index_link(label: str, count: int, href: str, current: bool) -> Any:
    """An entry in the list of kinds beside the findings or the audit."""
    return dcc.Link(
        [html.Span(label), muted(f"{count:,}")], href=href, className="current" if current else ""
    )


def show_all(count: int, shown: int, href: str, noun: str = "") -> Any:
    """The last row of a listing that shows only its first few. None if they are all shown."""
    return (
        dcc.Link(f"Show all {count:,} {noun}".strip(), href=href, className="more") if count > shown else None
    )


def first_names(names: Iterable[str]) -> str:
    """The first few of these names, and how many more there are."""
    listed = list(dict.fromkeys(filter(None, names)))
    more = len(listed) - _NAMES_SHOWN
    return ", ".join(listed[:_NAMES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")


def aria_label(label: str) -> dict[str, Any]:
    """Keyword arguments that name a component for a screen reader."""
    return {"aria-label": label}
