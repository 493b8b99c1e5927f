"""A statistic as it is shown: its value, its sample, and the link to its hands."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from dash import dcc, html

from dashboard.pages.player.view import View
from dashboard.ui.drill import hands_link
from dashboard.ui.widgets import notice
from replay.wording import counted, money
from service.wording import mixed_stakes, side_money
from warehouse.filters.definitions import Filters
from warehouse.queries.player import MARGINS, Row
from warehouse.stats.catalogue import STATISTICS, THIN_BELOW, Rate
from warehouse.stats.definitions import RAKE

_IN_MONEY = {"result_bb_per_100": "result", "bb_per_100": "net"}
_SUITS = {"c": ("♣", "clubs"), "d": ("♦", "diamonds"), "h": ("♥", "hearts"), "s": ("♠", "spades")}


@dataclass(frozen=True)
class Cell:
    text: str
    href: str = ""
    note: str = ""
    tone: str = ""
    thin: bool = False


def amount(value: Decimal | float, currency: str | None) -> str:
    """An amount without its sign, in big blinds if there is no currency, or else to the cent."""
    if currency is None:
        return f"{abs(value):,.1f} bb"
    return money(abs(round(Decimal(value), 2)), currency)


def signed(value: Decimal | float, size: str, href: str = "", note: str = "", thin: bool = False) -> Cell:
    sign, tone = ("+", "won") if value > 0 else ("−", "lost") if value < 0 else ("", "")
    return Cell(sign + size, href, note, tone, thin)


def gain(view: View, value: Decimal | float | None, href: str = "", thin: bool = False) -> Cell:
    """An amount won or lost, in the page's unit."""
    if value is None:
        return Cell("–")
    return signed(value, amount(value, None if view.in_bb else view.variant.currency), href, thin=thin)


def statistic(key: str, row: Row, filters: Filters) -> Cell:
    """One statistic from `row`, which sums the hands of `filters`. The filters must name a currency."""
    defined, value = STATISTICS[key], row[key]
    if value is None:
        return Cell("–", thin=True)
    if isinstance(defined, Rate):
        return rate_cell(defined, row[f"{key}_made"], row[f"{key}_chances"], filters)
    href = _result_link(key, filters)
    note, thin = "", False
    if key.endswith("_per_100"):
        size, thin = f"{abs(value):,.1f}", row["hands"] < THIN_BELOW
        if margin := row.get(MARGINS.get(key, "")):
            note = f"± {margin:,.1f}"
        note = " · ".join(filter(None, [note, mixed_stakes(row.get(_IN_MONEY.get(key, "")), value)]))
    else:
        size = amount(value, filters.currency if defined.is_money else None)
    if key in ("result", "result_bb"):
        note = side_money(row.get("cash_out"), row.get("bounty"), filters.currency)
    if defined.group == RAKE or "{deviation}" in defined.summary:  # sizes, not gains or losses
        return Cell(size, href, thin=thin)
    return signed(value, size, href, note, thin)


def rate_cell(rate: Rate, made: int, chances: int, filters: Filters) -> Cell:
    value = rate.value(made, chances)
    low, high = rate.bounds(made, chances) or (0, 0)
    if rate.is_ratio:
        note = f"{made:,} to {chances:,} · {low:.1f}–{high:.1f}"
    else:
        note = f"{made:,}/{chances:,} · {low:.0f}–{high:.0f}%"
    return Cell(rate.text(value), hands_link(filters, did=rate.key), note, thin=chances < THIN_BELOW)


def _result_link(key: str, filters: Filters) -> str:
    if "showdown" not in key:
        return hands_link(filters)
    reached = not key.startswith("non_")
    return hands_link(filters, seat_showdown=reached) if filters.seat_showdown in (None, reached) else ""


def hands(count: int, filters: Filters) -> Cell:
    return Cell(f"{count:,}", hands_link(filters), thin=count < THIN_BELOW)


def figure(shown: Cell) -> Any:
    parts = [html.Strong(shown.text, className=shown.tone), html.Small(shown.note) if shown.note else None]
    style = "figure thin" if shown.thin else "figure"
    return (
        dcc.Link(parts, href=shown.href, className=style) if shown.href else html.Span(parts, className=style)
    )


def tile(label: str, shown: Cell, note: Any = None) -> Any:
    parts = [html.Span(label, className="label"), figure(shown), html.Small(note)]
    return html.Div(parts, className="panel total")


def tooltip(view: View, key: str) -> str:
    return STATISTICS[key].explained(view.game)


def figure_table(view: View, headings: Sequence[str], keys: Sequence[str], rows: list[list[Any]]) -> Any:
    """The first column is text. The statistics' columns come last, with their formulas as tooltips."""
    head = [html.Th(text, className=None if at else "text") for at, text in enumerate(headings)]
    head += [html.Th(STATISTICS[key].label_for(view.game), title=tooltip(view, key)) for key in keys]
    body = [
        html.Tr(
            [
                html.Td(figure(cell) if isinstance(cell, Cell) else cell, className=None if at else "text")
                for at, cell in enumerate(row)
            ]
        )
        for row in rows
    ]
    return html.Div(html.Table([html.Thead(html.Tr(head)), html.Tbody(body)]), className="table figures")


def bias(known: int, dealt: int) -> Any:
    """A warning, if the cards of some hands are not known."""
    if known >= dealt:
        return None
    text = (
        f" {counted(dealt - known, 'hand')} had unknown cards. Cards are mostly seen at a showdown, "
        "so strong hands and hands that were played count for too much here."
    )
    return notice([html.Strong("Biased sample."), text], "warning")


def cards(names: str | None) -> Any:
    return html.Span([_card(name) for name in (names or "").split()], className="mini-cards")


def _card(name: str) -> Any:
    if name == "/":
        return html.Span(className="board-break")
    if name[1:] not in _SUITS:
        return html.Span(className="mini-card unknown", title="Unknown card")
    (sign, suit), rank = _SUITS[name[1]], name[0].replace("T", "10")
    # The selector keeps a phone from drawing an emoji.
    return html.Span(
        [html.B(rank), f"{sign}\ufe0e"], className=f"mini-card {suit}", title=f"{rank} of {suit}"
    )
