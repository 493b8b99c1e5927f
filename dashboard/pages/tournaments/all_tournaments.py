"""My tournaments in one currency: totals and graphs, the same by buy-in, room and kind, and the list."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from statistics import fmean, stdev
from typing import Any
from urllib.parse import urlencode

from dash import dcc, html

from dashboard import address, viewer
from dashboard.address import BadAddress, Query
from dashboard.filter_bar.controls import day, options, select
from dashboard.filter_bar.words import phrases
from dashboard.http.access.rights import may_write
from dashboard.pages.player import cells
from dashboard.pages.player.cells import Cell, tile
from dashboard.pages.player.view import switch
from dashboard.pages.tournaments import graphs, links, spreadsheet, words
from dashboard.pages.tournaments.links import PATH
from dashboard.pages.tournaments.words import KIND_NAMES, UNKNOWN
from dashboard.ui.drill import chart
from dashboard.ui.widgets import badge, empty_state, facts, link_button, listing, notice, pager, panel, table
from replay.wording import counted, listed
from service.icm import icm_luck, unbiased
from service.wording import currency_name
from warehouse.db.database import Database
from warehouse.filters import values
from warehouse.filters.choices import holdings
from warehouse.filters.definitions import Filters
from warehouse.stats.catalogue import THIN_BELOW, interval
from warehouse.stats.definitions import Z_95
from warehouse.tournaments import figures
from warehouse.tournaments.course import Chips, chips_won
from warehouse.tournaments.figures import Totals, grouped, totals
from warehouse.tournaments.joining import ONE_ENTRY
from warehouse.tournaments.result import Result
from warehouse.tournaments.results import my_tournaments

A_PAGE = 50
_MOST_GROUPS = 30
_VAST_ROI = 5  # an interval that reaches beyond it says no more by its digits
_NOT_KNOWN = "unknown"  # in an address

_WHERE_SUMMARIES_ARE = {
    "PokerStars": "Turn on saving under Settings, Playing History, Tournament Summaries, and choose English. "
    "They go to the folder TournSummary, beside HandHistory.",
    "GGPoker": "In PokerCraft, choose tournaments and download their game summaries.",
    "Winamax": "In the history folder, beside the hands. Their names end in _summary.txt.",
    "888poker": "In the HandHistory folder, beside the hands. Their names end in Summary.txt.",
    "Other rooms": "The hands often give the buy-in and the finish. Enter the rest by hand.",
}

Won = Mapping[tuple[str, str], Chips]

# The page's own parameters: what each is for a tournament, as an address gives it
_OWN: dict[str, Callable[[Result], str]] = {
    "buy_in": lambda each: _NOT_KNOWN if each.entry_cost is None else f"{each.entry_cost.normalize():f}",
    "type": lambda each: each.kind or _NOT_KNOWN,
    "net": lambda each: _NOT_KNOWN if figures.why_unknown(each) else "known",
}
_ORDERS: dict[str, tuple[str, Callable[[Result], Any]]] = {
    "latest": ("Latest", lambda each: 0),
    "best": ("Best", lambda each: (each.net is None, -(each.net or 0))),
    "findings": ("Findings first", lambda each: not each.findings),
}


def by_currency(database: Database, query: Query) -> dict[str, list[Result]]:
    """The tournaments that the address chooses, whichever currency it names."""
    results = my_tournaments(database, _filters(query))
    for name in _OWN.keys() & query.keys():
        results = [each for each in results if _OWN[name](each) == query[name]]
    return grouped(results, lambda each: each.currency or _NOT_KNOWN)


def _filters(query: Query) -> Filters:
    return replace(address.filters(query), player=None, player_id=None, currency=None)


def layout(database: Database, query: Query) -> list[Any]:
    filters, chosen = _filters(query), by_currency(database, query)
    if not chosen and not my_tournaments(database, Filters(include_samples=filters.include_samples)):
        return [_none_yet()]
    currency = query.get("currency") or min(chosen, key=lambda each: each == _NOT_KNOWN, default="")
    top = [
        _controls(database, query, filters),
        _chips(database, query, filters),
        _currencies(query, chosen, currency),
    ]
    if currency not in chosen:
        way_on = link_button("Show all tournaments", PATH)
        return [*top, empty_state("search", "No tournaments match", "Remove a filter to see more.", way_on)]
    results, query, won = chosen[currency], query | {"currency": currency}, chips_won(database)
    whole = totals(results)
    return [
        *top,
        _tiles(whole, results[0].currency),
        _left_out(query, results),
        _profit(database, results),
        _finishes(results),
        _splits(query, results),
        _sit_and_gos(results, won),
        _list(query, results, won),
    ]


def _none_yet() -> Any:
    text = (
        "Upload a tournament's hands, its summary, or both. A summary is a small file of its own, with the "
        "buy-in, the field, your place and your prize."
    )
    places = [html.Div([html.Dt(room), html.Dd(how)]) for room, how in _WHERE_SUMMARIES_ARE.items()]
    ways = html.Div([link_button("Upload", "/upload", primary=True), _add_button()], className="ways-on")
    action = html.Div([ways if may_write() else None, html.Dl(places, className="summary-places")])
    return empty_state("chart", "No tournaments yet", text, action)


def _add_button() -> Any:
    return link_button("Enter a result", f"{PATH}?add=1") if may_write() else None


def _controls(database: Database, query: Query, filters: Filters) -> Any:
    """The filter bar's own controls, with what tournaments differ by. A buy-in also chooses its currency."""
    played = my_tournaments(database, Filters(include_samples=filters.include_samples))
    rooms = {values.ROOM.write(room): room or "Unnamed" for room in sorted({each.room for each in played})}
    costs = {(each.currency, each.entry_cost): each for each in played if each.currency}
    entries = {
        urlencode({"currency": currency, "buy_in": _OWN["buy_in"](costs[currency, cost])}): words.buy_in(
            cost, currency
        )
        for currency, cost in sorted((currency, cost) for currency, cost in costs if cost is not None)
    }
    kinds = {_OWN["type"](each): KIND_NAMES.get(each.kind or "", UNKNOWN) for each in played}
    room, kind = address.query_of(filters).get("room"), query.get("type")
    entry = urlencode({name: query.get(name) for name in ("currency", "buy_in")})
    held = holdings(database)
    shown = [
        select("room", "Room", "All rooms", options(rooms, room), room),
        select("entry", "Buy-in", "All buy-ins", options(entries), entry if entry in entries else None),
        select("type", "Kind", "All kinds", options(kinds, kind), kind),
        day("since", "From date", filters, held),
        day("until", "To date", filters, held),
        _add_button(),
    ]
    return html.Div(shown, className="filter-bar", role="search")


def _chips(database: Database, query: Query, filters: Filters) -> Any:
    own = {
        "buy_in": f"Buy-in: {query.get('buy_in')}",
        "type": KIND_NAMES.get(query.get("type", ""), f"Kind: {query.get('type')}"),
        "net": f"Profit {query.get('net')}",
    }
    active = [(each.chip, each.removal) for each in phrases(database, filters)]
    active += [(text, {name: None}) for name, text in own.items() if name in query]
    chips = [
        dcc.Link([html.Span(text), html.B("×")], href=address.changed(PATH, query, removal), className="chip")
        for text, removal in active
    ]
    return html.Div(chips, className="tournament-chips") if chips else None


def _currencies(query: Query, chosen: dict[str, list[Result]], current: str) -> Any:
    if not chosen.keys() - {current}:
        return None
    buttons = [
        dcc.Link(
            [
                html.Strong("Unknown currency" if currency == _NOT_KNOWN else currency_name(currency)),
                html.Small(counted(len(results), "tournament")),
            ],
            href=address.changed(PATH, query, {"currency": currency}),
            className="book current" if currency == current else "book",
        )
        for currency, results in chosen.items()
    ]
    return html.Div(buttons, className="books")


def _net(found: Totals, currency: str | None) -> Cell:
    return words.gain(found.net if found.counted else None, currency)


def _roi(found: Totals) -> Cell:
    def percent(share: float) -> str:
        return cells.signed(round(share, 2), f"{abs(share):,.0%}").text

    if found.roi is None:
        return Cell("–", thin=True)
    is_vast = found.roi.low < _VAST_ROI < found.roi.high
    note = (
        f"{percent(found.roi.low)} to {f'over {percent(_VAST_ROI)}' if is_vast else percent(found.roi.high)}"
    )
    size = f"{abs(found.roi.value):,.1%}"
    return cells.signed(found.roi.value, size, note=note, thin=found.counted < THIN_BELOW)


def _in_the_money(found: Totals) -> Cell:
    if not found.could_cash:
        return Cell("–", thin=True)
    low, high = interval(found.cashes, found.could_cash)
    note = f"{found.cashes:,} of {found.could_cash:,} · {100 * low:.0f}–{high:.0%}"
    return Cell(f"{found.cashes / found.could_cash:.1%}", note=note, thin=found.could_cash < THIN_BELOW)


def _tiles(whole: Totals, currency: str | None) -> Any:
    roi, cashes, verdict = _roi(whole), _in_the_money(whole), "No known result had a cost."
    if whole.roi:
        verdict = f"95% interval: {roi.note}."
        if whole.roi.low <= 0 <= whole.roi.high:
            verdict += " Too few to tell whether you beat these games."
    won = f"Won {words.amount(whole.cost + whole.net, currency)}" if whole.counted else None
    mean = whole.counted and f"{words.amount(round(whole.cost / whole.counted, 2), currency)} a tournament"
    cost = Cell(words.amount(whole.cost, currency)) if whole.counted else Cell(UNKNOWN, thin=True)
    tiles = [
        tile("Profit", _net(whole, currency), won),
        tile("Cost", cost, mean or None),
        tile("ROI", replace(roi, note=""), verdict),
        tile("In the money", replace(cashes, note=""), cashes.note),
        tile("Tournaments", Cell(f"{whole.tournaments:,}"), f"{whole.counted:,} with a known profit"),
    ]
    return html.Div(tiles, className="totals")


def _left_out(query: Query, results: list[Result]) -> Any:
    causes = Counter(filter(None, map(figures.why_unknown, results)))
    if not causes:
        return None
    which = listed([f"{counted(count, 'tournament')} with {why}" for why, count in causes.most_common()])
    text: list[Any] = [
        html.Strong("Left out of the profit and the ROI: "),
        f"{which}. ",
        "Upload the summaries, or enter the results. ",
    ]
    if "net" not in query:
        text.append(dcc.Link("List them", href=address.changed(PATH, query, {"net": _NOT_KNOWN})))
    return notice(text, "warning")


def _profit(database: Database, results: list[Result]) -> Any:
    known = [each for each in reversed(results) if not figures.why_unknown(each)]
    if not known:
        return None
    times = [each.started_at for each in known if each.started_at]
    days = [viewer.time_text(time)[:10] for time in times[:1] + times[-1:]]
    note = f"From {days[0]} to {days[-1]}. " if days else ""
    note += "A click opens the tournament at that point."
    found = icm_luck(database, known)
    luck = {key: float(value) for key, value in unbiased(results, found).items()}
    if luck:
        note += (
            f" The ICM-adjusted line takes out all-in luck, valued in prize money, in {len(luck):,} of the"
            f" {len(known):,}. That needs the payouts and every stack."
        )
    if partial := sum(value is not None for value in found.values()) - len(luck):
        opening = "It leaves the luck in another" if luck else "No ICM-adjusted line: luck is known for only"
        note += (
            f" {opening} {counted(partial, 'tournament')}. The rest of their kind lack payouts or stacks, and"
            " adjusting only the best runs would mislead. Summaries may help."
        )
    graph = graphs.profit(known, luck, currency_name(known[0].currency or ""))
    return panel("Profit over time", chart(graph, "tall"), note)


def _finishes(results: list[Result]) -> Any:
    places, tenths, panels = figures.by_place(results), figures.by_tenth(results), []
    if places:
        note = f"Of {counted(sum(places.values()), 'tournament')} with a known place."
        panels.append(panel("Finishes", chart(graphs.finishes(places, "Place")), note))
    if any(tenths):
        counts = {f"{10 * tenth}%": count for tenth, count in enumerate(tenths, 1)}
        note = f"Of {counted(sum(tenths), 'tournament')} with over {figures.ONE_TABLE} entrants."
        graph = chart(graphs.finishes(counts, "Tenth of the field, from the top"))
        panels.append(panel("Finishes within the field", graph, note))
    return html.Div(panels, className="charts") if panels else None


def _splits(query: Query, results: list[Result]) -> Any:
    currency = results[0].currency

    def split(title: str, name: str, key: Callable[[Result], str], label: Callable[[Result], str]) -> Any:
        groups = grouped(results, key)
        if len(groups) == 1:
            return None  # its one row would repeat the totals
        shown = list(groups.items())[:_MOST_GROUPS]
        if name == "buy_in":
            shown.sort(key=lambda group: (group[0] == _NOT_KNOWN, group[1][0].entry_cost))
        rows = []
        for value, group in shown:
            found = totals(group)
            unknown = found.tournaments - found.counted
            count = Cell(f"{found.tournaments:,}", note=f"{unknown:,} left out" if unknown else "")
            link = dcc.Link(label(group[0]), href=address.changed(PATH, query, {name: value}))
            rows.append(_row(link, count, _net(found, currency), _roi(found), _in_the_money(found)))
        note = f"The {_MOST_GROUPS} most played of {len(groups):,}." if len(groups) > _MOST_GROUPS else None
        return panel(
            f"By {title.lower()}", table([title, "Played", "Profit", "ROI", "In the money"], rows), note
        )

    by_buy_in = split(
        "Buy-in", "buy_in", _OWN["buy_in"], lambda each: words.buy_in(each.entry_cost, currency)
    )
    by_room = split("Room", "room", lambda each: each.room or "none", lambda each: each.room or "Unnamed")
    by_kind = split("Kind", "type", _OWN["type"], lambda each: KIND_NAMES.get(each.kind or "", UNKNOWN))
    parts = [each for each in (by_buy_in, by_room, by_kind) if each is not None]
    if len(parts) == 3:
        parts = [by_buy_in, html.Div([by_room, by_kind], className="stack")]
    return html.Div(parts, className="charts tournament-parts") if parts else None


def _sit_and_gos(results: list[Result], won: Won) -> Any:
    """Rooms, kinds and buy-ins start with different stacks, so their chips are kept apart."""
    played = [each for each in results if each.kind in ONE_ENTRY and (each.room, each.tournament) in won]
    rows, pending = [], 0
    for (room, kind, cost), group in grouped(played, lambda r: (r.room, r.kind, r.entry_cost)).items():
        chips = [won[room, each.tournament] for each in group]
        adjusted = [each.adjusted for each in chips]
        pending += sum(each.pending for each in chips)
        thin = len(group) < THIN_BELOW
        margin = "" if thin else f"± {Z_95 * stdev(adjusted) / len(group) ** 0.5:,.0f}"
        name = f"{room} · {KIND_NAMES[kind or '']} · {words.buy_in(cost, group[0].currency)}"
        actual = replace(words.chips(fmean(each.won for each in chips)), thin=thin)
        expected = replace(words.chips(fmean(adjusted)), note=margin, thin=thin)
        rows.append(_row(name, Cell(f"{len(group):,}"), actual, expected))
    if not rows:
        return None
    note = "The mean of the chips won in a tournament's stored hands, and the same without all-in luck."
    if pending:
        note += f" The adjustment is pending for {counted(pending, 'hand')}."
    headings = ["Game", "Played", "Chips won", "All-in adjusted"]
    return panel("Sit-and-gos in chips", table(headings, rows[:_MOST_GROUPS]), note)


def _list(query: Query, results: list[Result], won: Won) -> Any:
    order = query.get("sort", "latest")
    if order not in _ORDERS:
        raise BadAddress(f'"sort" must be one of {", ".join(_ORDERS)}, not "{order}".', "sort")
    page, pages = address.page_number(query, len(results), A_PAGE)
    shown = sorted(results, key=_ORDERS[order][1])[(page - 1) * A_PAGE : page * A_PAGE]
    rows = [_listed(each, won.get((each.room, each.tournament))) for each in shown]
    headings = ["Tournament", "Profit", "Finish", "Cost", "Prize", "Bounties", "Hands", "Adjusted chips"]
    orders = {key: (name, address.changed(PATH, query, {"sort": key})) for key, (name, _) in _ORDERS.items()}
    steps = pager(page, pages, lambda to: address.link(PATH, {}, {**query, "page": to}))
    return listing(
        "Each tournament",
        [switch("Order", orders, order), spreadsheet.button(query)],
        [table(headings, rows), steps],
        "each",
    )


def _listed(result: Result, won: Chips | None) -> Any:
    def plain(text: str) -> Any:
        return html.Span(text, className="muted" if text in (UNKNOWN, "–") else "")

    name: list[Any] = [
        dcc.Link(words.title(result), href=links.to_tournament(result.room, result.tournament)),
        " ",
    ]
    if result.findings:
        severity = min((found.severity for found in result.findings), key=("error", "warning", "note").index)
        name.append(badge(counted(len(result.findings), "finding"), severity))
    about = facts(
        viewer.time_text(result.started_at), result.room, "Entered by hand" if result.entered else ""
    )
    adjusted = plain("–")
    if won and result.kind != "scheduled":
        adjusted = Cell("Pending", thin=True) if won.pending else words.chips(won.adjusted)
    return _row(
        [*name, about],
        words.gain(result.net, result.currency),
        plain(words.finish(result)),
        plain(words.amount(result.cost, result.currency)),
        plain(
            "Ticket"
            if result.ticket and not result.prize
            else words.amount(result.prize, result.prize_currency)
        ),
        plain("–" if result.bounties == 0 else words.amount(result.bounties, result.currency)),
        plain(f"{result.hands:,}" if result.hands else "–"),
        adjusted,
    )


def _row(name: Any, *shown: Any) -> Any:
    rest = (html.Td(cells.figure(each) if isinstance(each, Cell) else each) for each in shown)
    return html.Tr([html.Td(name, className="text"), *rest])
