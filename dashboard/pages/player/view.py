"""The variant, currency and unit that Player and Players show, and the links that change them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from dash import dcc, html

from dashboard import address
from dashboard.address import BadAddress, Query
from dashboard.ui.drill import hands_counted
from dashboard.ui.widgets import aria_label
from replay.record.findings import VALID
from replay.rules.games import Game
from replay.wording import counted
from service.wording import currency_name, game_title, rules_text
from warehouse.filters.definitions import TOURNAMENT, Filters
from warehouse.queries.player import VariantCurrency
from warehouse.stats.by_variant import game_of
from warehouse.stats.catalogue import STATISTICS

_OWN_PARAMETERS = ("tab", "unit", "show", "sort", "who", "bankroll", "ahead", "depth", "seat")
_BUTTONS = 6  # that choose a variant


@dataclass(frozen=True)
class View:
    path: str
    query: Query
    variant: VariantCurrency
    filters: Filters  # narrowed to that variant and currency
    game: Game
    in_bb: bool

    @property
    def unit(self) -> str:
        return "big blinds" if self.in_bb else currency_name(self.variant.currency)

    def in_unit(self, key: str) -> str:
        """The catalogue's key for an amount, such as "result", in the chosen unit."""
        return f"{key}_bb" if self.in_bb else key

    def applying(self, *keys: str) -> list[str]:
        return [key for key in keys if STATISTICS[key].applies_to(self.game)]

    def link(self, **changes: object) -> str:
        """This page, with some of its parameters changed."""
        own: dict[str, object] = {name: self.query[name] for name in _OWN_PARAMETERS if name in self.query}
        return address.link(self.path, self.query, own | changes)

    def choice(self, name: str, allowed: Collection[str], default: str) -> str:
        return _choice(self.query, name, allowed, default)


def view_of(path: str, query: Query, filters: Filters, played: list[VariantCurrency]) -> View | None:
    """The view of the first of `played` that the filters allow, if any. A tournament opens in big blinds."""
    variant = next((variant for variant in played if variant.meets(filters)), None)
    if variant is None:
        return None
    unit = _choice(query, "unit", ("money", "bb"), "bb" if variant.currency == TOURNAMENT else "money")
    within = replace(variant.within(filters), verdict=None)
    return View(path, query, variant, within, game_of(variant.game, variant.house_rules), unit == "bb")


def switch(label: str, options: Mapping[str, tuple[str, str]], current: str, style: str = "segments") -> Any:
    """A row of links, of which one is current. `options` gives each one's text and address."""
    links = [
        dcc.Link(text, href=href, className="current" if key == current else "")
        for key, (text, href) in options.items()
    ]
    return html.Nav(links, className=style, **aria_label(label))


def variant_switch(view: View, played: list[VariantCurrency]) -> Any:
    if len(played) < 2:
        return None

    def option(variant: VariantCurrency) -> Any:
        chosen = address.variant_query(variant.game, variant.limit, variant.house_rules)
        title = f"{game_title(variant.game, variant.limit, short=True)} · {currency_name(variant.currency)}"
        note = "; ".join(
            filter(None, [counted(variant.verdicts.get(VALID, 0), "hand"), rules_text(variant.house_rules)])
        )
        return dcc.Link(
            [html.Strong(title), html.Small(note)],
            href=view.link(**chosen, currency=variant.currency, unit=None, bankroll=None),
            title=note,
            className="book current" if variant == view.variant else "book",
        )

    room = _BUTTONS if len(played) <= _BUTTONS else _BUTTONS - 1  # the last button opens the rest
    first = [variant for at, variant in enumerate(played) if at < room or variant == view.variant]
    parts = [option(variant) for variant in first]
    if rest := [option(variant) for variant in played if variant not in first]:
        more = html.Summary(f"{len(rest):,} more", className="book")
        parts.append(html.Details([more, html.Div(rest, className="panel")], className="pop"))
    return html.Div(parts, className="books")


def summary(view: View) -> list[Any]:
    """The variant, how many hands the figures rest on, and how many were left out."""
    variant = view.variant
    rules = f" ({rules_text(variant.house_rules)})" if variant.house_rules else ""
    opening = f"{game_title(variant.game, variant.limit)}{rules}, {currency_name(variant.currency)}. "
    return hands_counted(variant.verdicts, view.filters, opening)


def _choice(query: Query, name: str, allowed: Collection[str], default: str) -> str:
    value = query.get(name, default)
    if value not in allowed:
        raise BadAddress(f'"{name}" must be one of {", ".join(allowed)}, not "{value}".', name)
    return value
