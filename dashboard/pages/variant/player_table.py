"""The table of a variant's players. Its figures are drawn by assets/shared/grid.js."""

from dataclasses import replace
from typing import Any

from dash import Dash, dcc, html

from dashboard import address
from dashboard.address import Query
from dashboard.pages.variant.variants import Row, Variant
from dashboard.ui import grids
from dashboard.ui.drill import hands_link
from dashboard.ui.export_menu import export_menu
from dashboard.ui.widgets import panel
from replay.wording import money
from service.wording import currency_name, mixed_stakes, side_money
from warehouse.db.database import Database
from warehouse.filters.definitions import Filters
from warehouse.queries import breakdowns, players
from warehouse.stats.catalogue import STATISTICS, THIN_BELOW, interval

_ROWS_SHOWN = 10
_ROW_HEIGHT = 50


def layout(database: Database, variant: Variant, opened: Query) -> Any:
    """Amounts in different currencies cannot be ranked, so it has one: the filters', or the most played."""
    currencies = breakdowns.currencies(database, replace(variant.filters, currency=None))
    filters = replace(variant.filters, currency=variant.filters.currency or next(iter(currencies), None))
    others = _other_currencies(variant, [each for each in currencies if each != filters.currency])
    title = f"Players: {currency_name(filters.currency or '')}"
    count = players.variant_player_count(database, filters)
    if not count:
        return panel(title, None, ["Every seat in these hands is anonymous.", *others])
    kinds, game = players.PLAYER_COLUMNS, variant.game()

    def statistic(key: str, width: int) -> dict[str, Any]:
        defined = STATISTICS[key]
        tooltip = f"{defined.name}. {defined.formula_for(game)}"
        return grids.column(
            kinds, key, defined.label_for(game), width, headerTooltip=tooltip, cellRenderer="Sampled"
        )

    columns = [
        grids.column(kinds, "player", "Player", 170, cellRenderer="Opener"),
        grids.column(kinds, "hands", "Hands", 105, cellRenderer="Sampled"),
        statistic("result", 125),
        statistic("result_bb_per_100", 160),
        statistic("vpip", 200),
        statistic("pfr", 200),
        grids.column(kinds, "room", "Room", 130),
    ]
    query = address.query_of(filters)
    height = min(count, _ROWS_SHOWN) * _ROW_HEIGHT + grids.ROW_HEIGHT + 4
    body = [
        export_menu(query, ["players"], "players-grid", hands=False),
        dcc.Store(id="players-query", data=query),
        grids.grid("players-grid", columns, f"{height}px", opened, _ROW_HEIGHT),
    ]
    return panel(title, html.Div(body), ["A name opens their page, and a figure its hands.", *others])


def _other_currencies(variant: Variant, currencies: list[str]) -> list[Any]:
    """A sentence that links to the variant's page in each of these currencies."""
    pooled = "rules" if len(variant.rule_sets) > 1 else None
    links: list[Any] = []
    for each in currencies:
        href = address.link("/variant", variant.filters, {"currency": each, "pool": pooled})
        links += [", ", dcc.Link(currency_name(each), href=href)]
    return [" Ranked apart: ", *links[1:], "."] if links else []


def register(app: Dash, database: Database) -> None:
    """Overview registers this for Variant too: Dash takes one callback for an output."""

    def block(query: Query, request: dict[str, Any]) -> dict[str, Any]:
        filters = address.filters(query)
        rows, total = players.variant_players(database, filters, grids.window(request))
        return {"rowData": [player_row(row, filters) for row in rows.to_dicts()], "rowCount": total}

    grids.serve_rows(app, "players", block)


def player_row(row: Row, filters: Filters) -> Row:
    theirs = replace(filters, player_id=row["player_id"], currency=row["currency"])
    dealt = hands_link(theirs)
    result, rate, margin = row["result"], row["result_bb_per_100"], row["result_margin_per_100"]
    shown: Row = {"hands": {"text": f"{row['hands']:,}", "href": dealt}}
    if result is not None:
        side = side_money(row["cash_out"], row["bounty"], row["currency"])
        shown["result"] = _signed(result, money(abs(result), row["currency"])) | {"href": dealt, "note": side}
    if rate is not None:
        note = " · ".join(filter(None, [f"± {margin:,.1f}" if margin else "", mixed_stakes(result, rate)]))
        thin = row["hands"] < THIN_BELOW
        about = {"href": dealt, "note": note, "thin": thin}
        shown["result_bb_per_100"] = _signed(rate, f"{abs(rate):,.1f}") | about
    for key in players.PLAYER_RATES:
        made, chances = row[f"{key}_made"], row[f"{key}_chances"]
        if chances:
            low, high = interval(made, chances)
            shown[key] = {
                "text": f"{row[key]:.1f}%",
                "href": hands_link(theirs, did=key),
                "note": f"{made:,} of {chances:,} · {100 * low:.0f}–{100 * high:.0f}%",
                "thin": chances < THIN_BELOW,
            }
    return {key: row[key] for key in (*players.PLAYER_COLUMNS, "is_sample") if key in row} | {
        "result": None if result is None else float(result),
        "href": address.link("/player", theirs),
        "shown": shown,
    }


def _signed(value: float, size: str) -> Row:
    sign, tone = ("+", "won") if value > 0 else ("−", "lost") if value < 0 else ("", "muted")
    return {"text": sign + size, "tone": tone}
