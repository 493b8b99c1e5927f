"""One tournament: its result, where each figure came from, its findings, and how it went."""

from typing import Any

from dash import dcc, html

from dashboard import address, viewer
from dashboard.address import BadAddress, Query
from dashboard.http.access.rights import may_write
from dashboard.pages.player.cells import Cell, tile
from dashboard.pages.tournaments import entering, links, stack
from dashboard.pages.tournaments.words import KIND_NAMES, UNKNOWN, amount, chips, finish, gain, title
from dashboard.ui.widgets import badge, facts, link_button, link_row, listing, muted, notice, panel, table
from replay.wording import counted
from service.wording import file_name, game_title
from warehouse.db.database import Database
from warehouse.filters.definitions import Filters
from warehouse.tournaments.course import Played, course
from warehouse.tournaments.figures import why_unknown
from warehouse.tournaments.result import ENTERED, HANDS, SUMMARY, Remark, Result

_ORIGINS = {SUMMARY: "The summary", HANDS: "The hands", ENTERED: "Entered by hand"}
_PAYOUTS_SHOWN = 10


def layout(database: Database, result: Result, query: Query) -> list[Any]:
    unit = query.get("unit", "chips")
    if unit not in stack.UNITS:
        raise BadAddress(f'"unit" must be chips or bb, not "{unit}".', "unit")
    hands = course(database, result.room, result.tournament)
    why = why_unknown(result)
    to_form = html.A("Enter the result", href="#result-form", className="jump") if may_write() else None
    left_out = why and notice(
        [f"It has {why}, so it is left out of the profit and the ROI. ", to_form], "note"
    )
    played = [notice("None of its hands is stored. Upload them to see how it went.", "note")]
    if hands:
        played = stack.layout(result, hands, unit)
    correction = None
    if may_write():
        correction = panel("Enter or correct the result", entering.form(result, query))
    return [
        _heading(result, hands),
        _tiles(result, hands),
        left_out,
        _findings(result),
        *played,
        html.Div([_origins(result), correction], className="charts tournament-parts"),
    ]


def _heading(result: Result, hands: list[Played]) -> Any:
    about = [
        result.room,
        f"#{result.tournament}" if result.name else "",
        viewer.time_text(result.started_at),
        game_title(result.game, result.limit) if result.game else "",
        KIND_NAMES.get(result.kind or ""),
    ]
    actions = [link_button("All tournaments", address.link(links.PATH, {}, {"currency": result.currency}))]
    if hands:
        listed = address.link("/hands", Filters(room=result.room, tournament=result.tournament))
        first = links.to_hand(result.room, result.tournament, hands[0].hand_id)
        actions += [
            link_button("Its hands", listed),
            link_button("Replay from the start", first, primary=True),
        ]
    name = html.H2([title(result), " ", badge("Simulated", "sample") if result.is_sample else None])
    parts = [
        html.Div([name, html.P(" · ".join(filter(None, about)))]),
        html.Div(actions, className="actions"),
    ]
    return html.Div(parts, className="section-heading with-actions")


def _tiles(result: Result, hands: list[Played]) -> Any:
    def known(text: str) -> Cell:
        return Cell(text, thin=text == UNKNOWN)

    bought = [
        f"{result.entries:,} entries" if result.entries > 1 else "",
        counted(result.rebuys, "rebuy") if result.rebuys else "",
        counted(result.add_ons, "add-on") if result.add_ons else "",
    ]
    besides = [
        f"Ticket: {result.ticket}" if result.ticket else "",
        f"Plus {amount(result.bounties, result.currency)} in bounties" if result.bounties else "",
    ]
    all_ins = [hand.luck for hand in hands if hand.all_in and hand.luck is not None]
    luck = chips(sum(all_ins) if all_ins else None)
    tiles = [
        tile("Profit", gain(result.net, result.currency)),
        tile("Finish", known(finish(result)), counted(result.hands, "stored hand")),
        tile("Prize", known(amount(result.prize, result.prize_currency)), ". ".join(filter(None, besides))),
        tile("Cost", known(amount(result.cost, result.currency)), ", ".join(filter(None, bought))),
        tile("All-in luck", luck, f"Chips, over {counted(len(all_ins), 'all-in')}" if all_ins else None),
    ]
    return html.Div(tiles, className="totals")


def _findings(result: Result) -> Any:
    def row(found: Remark) -> Any:
        where = facts(found.source and file_name(found.source), (found.line and f"line {found.line:,}") or "")
        parts = [badge(found.severity.capitalize(), found.severity), html.Div([found.message, where])]
        if found.hand_id is None:
            return html.Div(parts, className="finding")
        return link_row(parts, links.to_hand(result.room, result.tournament, found.hand_id))

    if not result.findings:
        return None
    return listing("Findings", [muted(f"{len(result.findings):,}")], map(row, result.findings))


def _origins(result: Result) -> Any:
    def paid(name: str) -> str:
        return amount(getattr(result, name), result.currency)

    def won(name: str) -> str:
        return amount(getattr(result, name), result.prize_currency)

    def count(name: str) -> str:
        return UNKNOWN if (number := getattr(result, name)) is None else f"{number:,}"

    # Each figure's label and wording, and whether it is listed even if unknown
    figures = {
        "buy_in": ("Buy-in", paid, False),
        "bounty": ("Bounty on my head", paid, False),
        "fee": ("Fee", paid, False),
        "entries": ("My entries", count, False),
        "rebuys": ("Rebuys", count, False),
        "rebuy_cost": ("One rebuy", paid, False),
        "add_ons": ("Add-ons", count, False),
        "add_on_cost": ("One add-on", paid, False),
        "cost": ("Total cost", paid, True),
        "entrants": ("Entrants", count, True),
        "place": ("Place", count, True),
        "prize_pool": ("Prize pool", won, False),
        "prize": ("Prize", won, True),
        "bounties": ("Bounties won", paid, True),
    }
    rows = [
        html.Tr(
            [
                html.Td(label, className="text"),
                html.Td(muted(_ORIGINS.get(result.origins.get(name, ""), "")), className="text"),
                html.Td(worded(name)),
            ]
        )
        for name, (label, worded, always) in figures.items()
        if always or getattr(result, name)
    ]
    notes: list[Any] = ["No summary is stored. ", dcc.Link("Upload it", href="/upload"), " for the rest."]
    if result.sources:
        notes = [f"Summary: {', '.join(map(file_name, result.sources))}."]
    elif not result.hands:
        notes = []
    if result.payouts:
        first = ", ".join(amount(each, result.prize_currency) for each in result.payouts[:_PAYOUTS_SHOWN])
        more = len(result.payouts) - _PAYOUTS_SHOWN
        notes.append(f" Payouts: {first}{f' and {more:,} more' if more > 0 else ''}.")
    return panel("Where each figure came from", table(["Figure", "From", "Value"], rows, 2), notes)
