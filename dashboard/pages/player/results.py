"""The Results tab: the totals, their graph, and where the player differs from the table."""

from collections.abc import Sequence
from dataclasses import replace
from math import sqrt
from statistics import NormalDist
from typing import Any

from dash import dcc, html

from dashboard.pages.player import cells
from dashboard.pages.player.view import View
from dashboard.ui.drill import chart, hands_link
from dashboard.ui.figures import BLUE, GREEN, GREY, ORANGE, Figure, Trace, axis, figure, plain
from dashboard.ui.widgets import panel
from replay.wording import counted
from service.wording import mixed_stakes, side_money
from warehouse.db.database import Database
from warehouse.queries import player, player_history
from warehouse.queries.player import Row
from warehouse.queries.player_history import LINES
from warehouse.stats.catalogue import RATES, STATISTICS, THIN_BELOW, Rate

_MOST_DIFFERENCES = 6
_GLANCE = ("vpip", "pfr", "three_bet", "cbet_flop", "wtsd", "wsd")
_COSTS = {"rake": "rake_bb_per_100", "fees": "fees_bb_per_100"}
# The colours that trackers use, in shades that colour-blind readers can tell apart. Dashes differ too.
LINE_STYLES = {
    "result": ("Result", GREEN, "solid", 2.6),
    "all_in_result": ("All-in adjusted", ORANGE, "dot", 1.8),
    "showdown_result": ("Showdown", BLUE, "solid", 1.4),
    "non_showdown_result": ("Non-showdown", "#d55e00", "dash", 1.4),
}


def layout(database: Database, view: View) -> Any:
    rates = [rate for rate in RATES if rate.applies_to(view.game) and rate.counts_hands]
    lines = [view.in_unit(line) for line in LINES]
    keys = [
        "result",
        *lines,
        "result_bb_per_100",
        "all_in_result_bb_per_100",
        "net",
        *_COSTS,
        *_COSTS.values(),
    ]
    own = player.totals(database, view.filters, [*player.with_notes(keys), *(rate.key for rate in rates)])
    points = player_history.running_totals(database, view.filters, view.in_bb)
    note = "Running totals. A click replays the hand at that point."
    if len(points) < own["hands"]:
        note += f" Drawn through {len(points):,} of the hands, with every line's peaks kept."
    if own["pending"]:
        note += (
            f" All-in adjustment is pending for {counted(own['pending'], 'hand')}, drawn at the real result."
        )
    graph = chart(_graph(points, view.unit), "tall")
    side = [_glance(view, own), _money(view, own), _differences(database, view, own, rates)]
    columns = [panel("Results", graph, note), html.Div(side, className="stack")]
    return [_tiles(view, own), html.Div(columns, className="player-results")]


def _tiles(view: View, own: Row) -> Any:
    def tile(label: str, key: str, shown: cells.Cell, note: str, colour: str = "") -> Any:
        mark = html.I(style={"background": colour}) if colour else None
        parts = [html.Span([mark, label], className="label"), cells.figure(shown), html.Small(note)]
        return html.Div(parts, className="panel total", title=cells.tooltip(view, key))

    def shown(key: str) -> cells.Cell:
        return cells.statistic(key, own, view.filters)

    side, hands = shown("result").note, counted(own["hands"], "hand")
    notes = {
        "result": f"{side.capitalize()}, over {hands}" if side else hands,
        "all_in_result": f"Still working out {counted(own['pending'], 'hand')}. Reload soon."
        if own["pending"]
        else f"{shown('all_in_result_bb_per_100').text} bb/100 without all-in luck",
        "showdown_result": "Reached a showdown",
        "non_showdown_result": "All other hands",
    }
    tiles = []
    for line, (name, colour, _, _) in LINE_STYLES.items():
        key = view.in_unit(line)
        total = replace(shown(key), note="")
        if line == "all_in_result" and own["pending"]:
            total = replace(total, thin=True)
        tiles.append(tile(name, key, total, notes[line], colour))
    rate = shown("result_bb_per_100")
    margin = f"± {spread:,.1f} at 95%" if (spread := own["result_margin_per_100"]) else ""
    if mixed_stakes(own["result"], own["result_bb_per_100"]):
        margin += (
            f". With mixed stakes: {'up' if own['result'] > 0 else 'down'} in money, but not in big blinds."
        )
    elif spread and spread >= abs(own["result_bb_per_100"]):
        margin += ": too few hands to tell skill from luck"
    tiles.insert(1, tile("bb/100", "result_bb_per_100", replace(rate, note=""), margin))
    return html.Div(tiles, className="totals")


def _glance(view: View, own: Row) -> Any:
    def item(rate: Rate) -> Any:
        shown = cells.statistic(rate.key, own, view.filters)
        drawn = cells.figure(replace(shown, note=shown.note.replace(" · ", "\n")))
        return html.Div([html.Span(rate.label_for(view.game)), drawn], title=cells.tooltip(view, rate.key))

    items = [item(rate) for rate in RATES if rate.key in view.applying(*_GLANCE)]
    return panel("At a glance", html.Div(items, className="glance"))


def _money(view: View, own: Row) -> Any:
    """How the result is made up, if it is not just the net; and what the house took."""

    def item(key: str) -> Any:
        shown = cells.statistic(key, own, view.filters)
        if key in _COSTS and own[_COSTS[key]] is not None:
            shown = replace(shown, note=f"{own[_COSTS[key]]:,.1f} bb/100")
        label = "Fees and jackpot" if key == "fees" else STATISTICS[key].label
        return html.Div([html.Span(label), cells.figure(shown)], title=cells.tooltip(view, key))

    keys, notes = [], []
    if side_money(own["cash_out"], own["bounty"], view.variant.currency):
        keys += ["net", *(key for key in ("cash_out", "bounty") if own[key])]
        notes.append("The result is the net from the pots, plus what was paid outside them.")
    if costs := [key for key in _COSTS if own[key]]:
        notes.append("The house's share is already taken off.")
    if not notes:
        return None
    items = html.Div([item(key) for key in keys + costs], className="glance")
    return panel("Where the money went", items, " ".join(notes))


def differences(own: Row, others: Row, keys: list[str]) -> list[str]:
    """The rates that differ beyond chance, the widest gap first.

    It is a two-proportion test at 95%, made stricter for the number of rates tried (Bonferroni).
    """
    tried = [key for key in keys if min(own[f"{key}_chances"], others[f"{key}_chances"]) >= THIN_BELOW]
    gaps = {}
    for key in tried:
        (made, chances), (their_made, their_chances) = (
            (row[f"{key}_made"], row[f"{key}_chances"]) for row in (own, others)
        )
        pooled = (made + their_made) / (chances + their_chances)
        error = sqrt(pooled * (1 - pooled) * (1 / chances + 1 / their_chances))
        gap = abs(made / chances - their_made / their_chances)
        if gap > error * NormalDist().inv_cdf(1 - 0.025 / len(tried)):
            gaps[key] = gap
    return sorted(gaps, key=lambda key: -gaps[key])


def _differences(database: Database, view: View, own: Row, rates: list[Rate]) -> Any:
    title = "Unlike the rest of the table"
    if replace(view.filters, player=None, player_id=None).picks_seats:
        return panel(title, None, "Filters on position, cards or actions would make this comparison unfair.")
    by_key = {rate.key: rate for rate in rates}
    others = player.others(database, view.filters, by_key)
    rows = []
    for key in differences(own, others, list(by_key))[:_MOST_DIFFERENCES]:
        arrow = "▲" if own[key] > others[key] else "▼"
        label = html.Span(f"{arrow} {by_key[key].label_for(view.game)}", title=cells.tooltip(view, key))
        theirs = replace(cells.statistic(key, others, view.filters), href="")
        rows.append([label, cells.statistic(key, own, view.filters), theirs])
    same = dcc.Link(f"the same {counted(own['hands'], 'hand')}", href=hands_link(view.filters))
    if not rows:
        return panel(
            title, None, ["No rate differs from the other seats' in ", same, " by more than chance would."]
        )
    note = ["Against the other seats in ", same, ". Only gaps beyond chance, at 95% over all rates tried."]
    return panel(title, cells.figure_table(view, ["Rate", "Player", "Others"], [], rows), note)


def _graph(points: Sequence[Row], unit: str) -> Figure:
    """Each point opens the hand that brought the lines there."""
    played = [0, *(point["n"] for point in points)]
    links = [[""], *([f"/hands/{point['hand_id']}"] for point in points)]
    traces: list[Trace] = [
        {
            "type": "scatter",
            "mode": "lines",
            "name": name,
            "x": played,
            "y": [0, *(round(point[key], 2) for point in points)],
            "line": {"color": colour, "dash": dash, "width": width, "simplify": False},
            "hovertemplate": "%{y:+,.2f}",
            "customdata": links,
        }
        for key, (name, colour, dash, width) in LINE_STYLES.items()
    ]
    across = axis("Hands played") | {"tickformat": ",d", "showgrid": False, "rangemode": "tozero"}
    across |= {"unifiedhovertitle": {"text": "After hand %{x:,}"}, "spikethickness": 1, "spikecolor": GREY}
    if played[-1] < 10:
        across["dtick"] = 1
    drawn = figure(traces, across, axis(f"Won ({plain(unit)})") | {"zeroline": True, "tickformat": ",~r"})
    drawn["layout"]["hovermode"] = "x unified"
    return drawn
