"""The Swings tab: the worst runs so far, the chance of being a winner, and likely futures."""

from dataclasses import replace
from math import inf
from typing import Any
from urllib.parse import urlsplit

import dash_mantine_components as dmc  # type: ignore[import-untyped]
from dash import dcc, html

from dashboard import address, viewer
from dashboard.pages.player import cells
from dashboard.pages.player.view import View, switch
from dashboard.ui.drill import chart, hands_link
from dashboard.ui.figures import BLUE, GREEN, GREY, ORANGE, Figure, Trace, axis, figure, plain
from dashboard.ui.widgets import notice, panel
from replay.wording import counted
from service.swings import FEWEST_HANDS, Outlook, Stretch, Swings, swings
from warehouse.db.database import Database
from warehouse.filters.definitions import TOURNAMENT
from warehouse.queries import player
from warehouse.stats.definitions import Z_95

_LINES = {"actual": "Actual", "adjusted": "All-in adjusted"}
_SMALL_SAMPLE = 10_000  # hands
_BANDS = (0.95, 0.8, 0.5)
_STEPS = 60


def layout(database: Database, view: View) -> Any:
    line = view.choice("show", _LINES, "actual")
    found = swings(database, view.filters, view.in_bb, line == "adjusted")
    outlook, no_outlook = found.outlook, f"It takes {FEWEST_HANDS} hands, with wins and losses, to say."
    if view.variant.currency == TOURNAMENT:
        outlook, no_outlook = None, "Chips won in tournaments do not say what the prizes will be."
    elif view.filters.picks_by_play:
        outlook, no_outlook = None, "These filters choose hands by how they went, so they foretell nothing."
    parts = [switch("Results", {key: (text, view.link(show=key)) for key, text in _LINES.items()}, line)]
    if line == "adjusted" and (pending := player.totals(database, view.filters, ["result"])["pending"]):
        parts.append(notice(f"All-in adjustment is pending for {counted(pending, 'hand')}.", "warning"))
    if outlook and found.hands < _SMALL_SAMPLE:
        text = (
            f"{found.hands:,} hands are a small sample. A few big pots decide the win rate, and the biggest "
            "may be still to come, so take the chances below as rough."
        )
        parts.append(notice(text, "warning"))
    tiles = [*_past_tiles(view, found), *_rate_tiles(view, outlook, no_outlook)]
    parts.append(html.Div(tiles, className="totals swings"))
    if outlook:
        parts.append(_futures(view, outlook, found.hands))
    note = f"Now {_size(view, found.below_peak)} below the peak." if found.below_peak else "Now at the peak."
    parts.append(panel("So far", chart(_history(found, view.unit)), f"{note} A click replays that hand."))
    return parts


def _size(view: View, value: float) -> str:
    return cells.amount(value, None if view.in_bb else view.variant.currency)


def _percent(chance: float) -> str:
    """Never 0% or 100%: the method is not that exact."""
    return "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"{chance:.0%}"


def _past_tiles(view: View, found: Swings) -> list[Any]:
    def listed(run: Stretch) -> str:
        return hands_link(view.filters, from_time=run.began, to_time=run.ended) if run.began else ""

    def span(run: Stretch) -> list[Any]:
        first = viewer.time_text(run.began) or f"hand {run.start + 1:,}"
        last = viewer.time_text(run.ended) or f"hand {run.end:,}"
        first_link = dcc.Link(first, href=f"/hands/{run.first_hand}")
        return ["From ", first_link, " to ", dcc.Link(last, href=f"/hands/{run.last_hand}"), ". "]

    fall, flat = cells.Cell("None"), cells.Cell("None")
    fall_note: list[Any] = ["No hand was lost."]
    flat_note: list[Any] = ["Every hand was won."]
    if run := found.downswing:
        fall = cells.gain(view, run.won, listed(run))
        back = f"Won back in {found.recovered:,} more." if found.recovered else "Not yet won back."
        fall_note = [*span(run), f"{counted(run.hands, 'hand')}. {back}"]
    if run := found.break_even:
        flat = cells.Cell(counted(run.hands, "hand"), listed(run))
        ending = "It is still going on." if run.end == found.hands else "It ended no higher than it began."
        flat_note = [*span(run), "That is all of them." if run.hands == found.hands else ending]
    return [
        cells.tile("Worst downswing", fall, fall_note),
        cells.tile("Longest break-even stretch", flat, flat_note),
    ]


def _rate_tiles(view: View, outlook: Outlook | None, no_outlook: str) -> list[Any]:
    labels = ("Win rate in 100 hands", "Chance of being a winner")
    if outlook is None:
        return [cells.tile(label, cells.Cell("–", thin=True), no_outlook) for label in labels]
    low, high = (100 * (outlook.rate + side * Z_95 * outlook.error) for side in (-1, 1))
    between = (
        f"The true rate is between {cells.gain(view, low).text} and {cells.gain(view, high).text}, at 95%."
    )
    verdict = "Too few hands to tell. " if low < 0 < high else ""
    return [
        cells.tile(labels[0], cells.gain(view, 100 * outlook.rate), between),
        cells.tile(
            labels[1],
            cells.Cell(_percent(outlook.chance_of_winner())),
            f"{verdict}From these results alone, in the same games.",
        ),
    ]


def _futures(view: View, outlook: Outlook, played: int) -> Any:
    ahead = address.whole_number(view.query, "ahead") or min(10 ** len(str(played)), 100_000)
    bankroll = float(address.amount(view.query, "bankroll") or 0)
    note = (
        "The bands hold 50%, 80% and 95% of futures, allowing for luck and for doubt about the win rate. "
        "The dotted lines hold 95% if that rate is exactly right."
    )
    fan = chart(_fan(outlook, ahead, bankroll, view.unit), "tall")
    within = counted(ahead, "hand")
    exact = replace(outlook, error=0)
    rows = [[f"Ahead after {within}", *(_percent(each.chance_ahead(ahead)) for each in (outlook, exact))]]
    if bankroll:
        rows += [
            [label, *(_percent(each.risk_of_ruin(bankroll, hands)) for each in (outlook, exact))]
            for label, hands in ((f"Broke within {within}", ahead), ("Broke some day", inf))
        ]
    table = cells.figure_table(view, ["", "Chance", "If rate is exact"], [], rows)
    assumed = html.P(
        "Go by the first column: the second takes the win rate so far for the true one. Both assume the same "
        "stakes, opponents and play throughout, and that nothing is withdrawn."
    )
    risks = html.Div([_form(view, ahead), table, assumed], className="swings-risks")
    asked = f"For a bankroll of {_size(view, bankroll)}." if bankroll else "Type a bankroll to see its risk."
    columns = [panel(f"The next {within}", fan, note), panel("Risk of ruin", risks, asked)]
    return html.Div(columns, className="player-results")


def _form(view: View, ahead: int) -> Any:
    def field(name: str, label: str, value: str, **limits: object) -> Any:
        return dmc.TextInput(
            name=name, label=label, value=value, size="md", inputProps={"type": "number"} | limits
        )

    kept = address.parse_query(urlsplit(view.link(bankroll=None, ahead=None)).query)
    bankroll = view.query.get("bankroll", "")
    fields = [
        field("bankroll", f"Bankroll ({view.unit})", bankroll, min=0, max=10**12 - 1, step="any"),
        field("ahead", "Hands ahead", str(ahead), min=1, max=10**9 - 1),
        html.Button("Show", className="button"),
        *(dcc.Input(type="hidden", name=name, value=value) for name, value in kept.items()),
    ]
    return html.Form(fields, action=view.path, method="GET", className="swings-form")


def _fan(outlook: Outlook, ahead: int, bankroll: float, unit: str) -> Figure:
    hands = sorted({round(ahead * (step / _STEPS) ** 2) for step in range(_STEPS + 1)})

    def curve(of: Outlook, share: float, **line: object) -> Trace:
        totals = [round(of.total(played, share), 2) for played in hands]
        return {
            "type": "scatter",
            "mode": "lines",
            "x": hands,
            "y": totals,
            "line": line,
            "hoverinfo": "skip",
        }

    def named(name: str) -> Trace:
        return {"hoverinfo": "all", "hovertemplate": f"{name}: %{{y:+,.2f}}<extra></extra>"}

    traces = []
    for band in _BANDS:
        low, high = (curve(outlook, (1 + side * band) / 2, width=0, color=GREEN) for side in (-1, 1))
        if band == _BANDS[0]:
            low, high = low | named("1 in 40 do worse than"), high | named("1 in 40 do better than")
        traces += [low, high | {"fill": "tonexty", "fillcolor": f"{GREEN}2e"}]
    exact = replace(outlook, error=0)
    traces += [curve(exact, share, color=GREY, width=1.4, dash="dot") for share in (0.025, 0.975)]
    traces.append(curve(outlook, 0.5, color=GREEN, width=2.6) | named("Middle"))
    drawn = _over_hands(traces, "More hands", unit)
    drawn["layout"] |= {"showlegend": False, "hovermode": "x unified"}
    # A bankroll far below every band would flatten them.
    if 0 < bankroll < 2 * max(abs(outlook.total(ahead, share)) for share in (0.025, 0.975)):
        broke = {"type": "scatter", "mode": "lines+text", "x": [0, ahead], "y": [-bankroll] * 2}
        broke |= {"text": ["Broke", ""], "textposition": "top right", "hoverinfo": "skip"}
        traces.append(broke | {"line": {"color": ORANGE, "width": 1.6, "dash": "dash"}})
    return drawn


def _history(found: Swings, unit: str) -> Figure:
    def line(name: str, start: int, end: int, colour: str, width: float) -> Trace:
        points = [point for point in [(0, 0.0, 0), *found.graph] if start <= point[0] <= end]
        return {
            "type": "scatter",
            "mode": "lines",
            "name": name,
            "x": [played for played, _, _ in points],
            "y": [round(total, 2) for _, total, _ in points],
            "customdata": [[f"/hands/{hand_id}" if played else ""] for played, _, hand_id in points],
            "line": {"color": colour, "width": width},
            "hovertemplate": "%{y:+,.2f} after hand %{x:,}<extra></extra>",
        }

    traces = [line("Total", 0, found.hands, GREEN, 1.8)]
    if run := found.break_even:
        flat = line("Break-even stretch", run.start, run.end, BLUE, 2)
        traces.append(flat | {key: [flat[key][0], flat[key][-1]] for key in ("x", "y", "customdata")})
    if run := found.downswing:
        traces.append(line("Worst downswing", run.start, run.end, ORANGE, 2.6))
    return _over_hands(traces, "Hands played", unit)


def _over_hands(traces: list[Trace], across: str, unit: str) -> Figure:
    hands = axis(across) | {"tickformat": ",d", "showgrid": False, "rangemode": "tozero"}
    return figure(traces, hands, axis(f"Won ({plain(unit)})") | {"zeroline": True, "tickformat": ",~r"})
