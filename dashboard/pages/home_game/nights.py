"""The list of a home game's nights, or the one that `?night=` names."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import polars as pl
from dash import ALL, Dash, Input, Output, State, ctx, dcc, html, no_update

from dashboard import address, viewer
from dashboard.address import BadAddress, Query
from dashboard.http.access.rights import may_write
from dashboard.pages.home_game import night_filing, sharing
from dashboard.pages.home_game.ledger_check import ledger_panel, ledger_verdict
from dashboard.pages.home_game.night_figures import stacks_figure
from dashboard.pages.page import HOME_GAME_SECTION, Page
from dashboard.ui.changing import attempt
from dashboard.ui.drill import chart
from dashboard.ui.figures import capital
from dashboard.ui.widgets import (
    aria_label,
    backlog_notice,
    badge,
    empty_state,
    facts,
    icon,
    link_button,
    link_row,
    listing,
    muted,
    notice,
    pager,
    panel,
    table,
)
from replay.record.findings import VALID
from replay.record.ledger import STACK_EDIT
from replay.record.traits import RECORDED
from replay.wording import counted, money
from service.nights import adoption, settling
from service.wording import currency_name, game_title
from warehouse.audit.warnings import audit
from warehouse.db.database import Database
from warehouse.derived import stored_nights, stored_warnings
from warehouse.derived.refreshing import catch_up
from warehouse.derived.stale import AUDIT, NIGHTS
from warehouse.nights import words
from warehouse.nights.bookkeeping import Gap
from warehouse.nights.ledger_check import ledger_check
from warehouse.nights.night import Night, Payment, Person, Pot, Summary
from warehouse.nights.standings import chosen
from warehouse.nights.stored import HAND
from warehouse.user import group_links

PAGE_SIZE = 20
MOST_WARNINGS = 20


def layout(database: Database, query: Query) -> Any:
    backlog = backlog_notice(catch_up(database, NIGHTS), "the nights")
    if "night" in query:
        return _one(database, query["night"], backlog)
    nights = chosen(stored_nights.summaries(database), query.get("group"))
    count = len(nights)
    if not count:
        return backlog or no_nights()
    page, pages = address.page_number(query, count, PAGE_SIZE)
    rows = map(night_row, nights[(page - 1) * PAGE_SIZE : page * PAGE_SIZE])
    kept = {"group": query.get("group")}
    steps = pager(page, pages, lambda to: address.link("/nights", {}, {**kept, "page": to}))
    listed = listing(
        counted(count, "night"),
        [link_button("Standings", address.link("/standings", {}, {**kept}))],
        [*rows, steps],
        "nights",
    )
    return html.Div([backlog, listed], className="stack") if backlog else listed


def no_nights() -> Any:
    text = "Record hands at your table, or upload a PokerNow log, and Cardspeak works out who pays whom."
    actions = [link_button("Record a hand", "/record", primary=True), link_button("Upload a log", "/upload")]
    actions.insert(1, link_button("Cash up a night", "/ledger"))
    return empty_state("calendar", "No nights yet", text, html.Div(actions, className="night-actions"))


def _one(database: Database, number: str, backlog: Any) -> Any:
    if not number.isdecimal() or len(number) > 19:
        raise BadAddress("A night is named by its own number, or by the id of one of its hands.", "night")
    night = stored_nights.night_of(database, int(number))
    if night is None:
        text = "It may have been deleted, or its hands removed."
        return backlog or empty_state(
            "search", "There is no such night", text, link_button("All nights", "/nights")
        )
    warned = audit if catch_up(database, AUDIT) else stored_warnings.about
    return _night(database, night, warned(database, [hand.hand_id for hand in night.hands]))


def night_row(night: Summary, remark: str = "") -> Any:
    """A link to the night, with its biggest winner or else with `remark`."""
    title: list[Any] = [html.B(words.date_text(night, viewer.local)), html.Span(night.name)]
    if words.is_named_by_date(night):
        title = [html.B(night.name)]
    if night.has_gaps:
        title.append(badge(words.off_text(night), "warning"))
    lines = [html.Div(title, className="night-title"), html.Div(remark) if remark else None]
    parts = [html.Div([*lines, facts(_particulars(night))])]
    if not remark and night.people and night.people[0].net > 0:
        top = night.people[0]
        winner = [html.Span(top.name), signed(top.net, night.currency)]
        parts.append(html.Div(winner, className="night-winner", title="The biggest winner"))
    return link_row(parts, f"/nights?night={night.night_id}")


def _night(database: Database, night: Night, warnings: pl.DataFrame) -> Any:
    check = ledger_check(database, night)
    heading = [
        html.H2(words.title_text(night, viewer.local)),
        html.P(f"{_particulars(night.summary())} · {currency_name(night.currency)}"),
        html.Div(_ways(night), className="night-ways"),
    ]
    parts = [
        html.Div(heading, className="section-heading night-heading"),
        ledger_verdict(check),
        _problems(night),
        _imbalance(night),
        _changed_hands(night),
        html.Div([html.Div(_payments(night), id="night-settle"), _results(night)], className="night-columns"),
        ledger_panel(night, check),
        _stacks(night),
        html.Div([_pots(night), _warnings(night, warnings)], className="charts night-lists")
        if night.hands
        else None,
        sharing.links_panel(database, [night.group]),
    ]
    if may_write() and not night.stored:
        parts.append(night_filing.form(database, night))
    parts.append(dcc.Store(id="night-open", data=str(night.night_id)))
    return html.Div(parts, className="stack nights")


def _ways(night: Night) -> list[Any]:
    ways = [link_button("All nights", "/nights")]
    ways.append(link_button("Standings", address.link("/standings", {}, {"group": night.group})))
    if night.stored and may_write():
        ways.append(link_button("Edit the ledger", f"/ledger?night={night.night_id}"))
    elif night.room == RECORDED and may_write():  # recorded with no ledger, which it gets on request
        ways += [
            html.Button("Edit the ledger", id="night-adopt", className="button"),
            html.Div(id="night-adopted"),
        ]
    return ways


def _stacks(night: Night) -> Any:
    if not night.played:
        return None
    stacks = chart(stacks_figure(night), "night-chart")
    return panel("Stacks", stacks, "Choose a point to replay its hand, or a name to hide its line.")


def _problems(night: Night) -> Any:
    if not (night.stored and night.problems):
        return None
    items = []
    for entry, kind, message in night.problems:
        path, entry_id = ("/record", entry) if kind == HAND else ("/ledger", None)
        link = dcc.Link("Mend it", href=address.link(path, {}, {"night": night.stored.id, "entry": entry_id}))
        items.append(html.Li([message, " ", link if may_write() else None]))
    return _alert([html.Strong(words.UNMENDED), html.Ul(items)])


def _alert(text: list[Any]) -> Any:
    return html.Div([icon("flag"), html.Div(text)], className="notice warning night-imbalance")


def _particulars(night: Summary) -> str:
    hours = ""
    if night.started_at and night.ended_at and night.ended_at > night.started_at:
        hours = "–".join(
            filter(None, (viewer.time_text(end, "") for end in (night.started_at, night.ended_at)))
        )
    group = "" if night.name in (night.group, f"{night.group} game") else night.group
    counts = [counted(night.hands, "hand") if night.hands else "", counted(len(night.people), "player")]
    parts = ["Sample" if night.is_sample else "", group, hours]
    parts += [count.replace(" ", "\N{NO-BREAK SPACE}") for count in counts]
    return " · ".join(filter(None, parts))


def signed(amount: Decimal, currency: str) -> Any:
    tone = "up" if amount > 0 else "down" if amount < 0 else ""
    return html.Span(money(amount, currency, True), className=f"night-net {tone}")


def _imbalance(night: Night) -> Any:
    return _gaps(night, night.gaps, words.imbalance_text(night), words.LEFT_OUT) if night.gaps else None


def _changed_hands(night: Night) -> Any:
    """Warns of chips that moved with no valid hand. It is above the payments, which it explains."""
    if not night.closed_gaps:
        return None
    title = "Chips changed hands with no sound hand to show for it."
    return _gaps(
        night, night.closed_gaps, title, "The payments follow the stacks, so these count as won and lost."
    )


def _gaps(night: Night, gaps: Sequence[Gap], title: str, upshot: str) -> Any:
    items = [
        html.Li(
            [
                words.gap_text(night, gap),
                " ",
                dcc.Link(f"Open {gap.hand.label}", href=f"/hands/{gap.hand.hand_id}") if gap.hand else None,
            ]
        )
        for gap in gaps
    ]
    return _alert([html.Strong(title), html.Ul(items), upshot])


def _payments(night: Night) -> Any:
    rows = [_payment(night, at, each) for at, each in enumerate(night.payments)]
    shown = [[each.payer_id, each.payee_id, f"{each.amount:f}", each.paid] for each in night.payments]
    body = [
        html.Ul(rows, className="night-payments") if rows else html.P("Nobody owes anything."),
        dcc.Store(id="night-payments", data=shown),
        sharing.chat_buttons(night),
    ]
    rest = ", apart from the above" if night.left_out or night.problems else ""
    verb = "settles" if len(rows) == 1 else "settle"
    summary = f"{counted(len(rows), 'payment')} {verb} everyone{rest}." if rows else None
    if paid := sum(each.paid for each in night.payments):
        summary = f"{summary} {'All' if paid == len(rows) else paid} paid."
    return panel("Settle up", html.Div(body), summary)


def _payment(night: Night, at: int, payment: Payment) -> Any:
    amount = night.cash(payment.amount)
    mark = badge("Paid", "valid") if payment.paid else None
    if may_write():
        named = aria_label(f"Paid: {payment.payer} pays {payment.payee} {amount}")
        named["aria-pressed"] = str(payment.paid).lower()
        mark = html.Button(id={"night-paid": at}, className="button night-paid", **named)
    who = html.Span([html.B(payment.payer), muted(" pays "), html.B(payment.payee)])
    return html.Li([who, html.Strong(amount), mark])


def _results(night: Night) -> Any:
    rows = [_result(night, person) for person in night.people]
    ended = sum((person.cashed_out + person.stack for person in night.people), Decimal(0))
    totals = [html.Td(night.money(night.bought_in)), html.Td(night.money(ended))]
    totals.append(html.Td(night.cash(sum(map(night.won, night.people), Decimal(0)), True)))
    rows.append(html.Tr([html.Td("Total", className="text"), *totals], className="night-total"))
    notes: list[Any] = ["Out is what they cashed out, plus their stack at the end."]
    notes.append(f" {words.rate_text(night)}".rstrip())
    if night.rake:
        notes.append(f" The house took {night.money(night.rake)} in rake.")
    if any(person.inferred for person in night.people):
        notes.append(" An inferred amount is worked out from the stacks: the log does not state it.")
    if any(person.name != person.own_name for person in night.people):
        notes += [" Two players share a name: ", dcc.Link("merge them", href="/people"), " if they are one."]
    count = html.P(words.count_text(night), className="night-count") if night.count else None
    body = [table(["Player", "In", "Out", "Net"], rows), count, html.P(notes, className="muted night-note")]
    return panel("Results", html.Div(body, className="night-results"))


def _result(night: Night, person: Person) -> Any:
    details = [counted(person.hands, "hand")] if night.played else []
    if len(person.buy_ins) > 1:
        details.append("in " + " + ".join(night.money(each.amount) for each in person.buy_ins))
    if person.cashed_out:
        edited = any(each.kind == STACK_EDIT and each.amount < 0 for each in person.transfers)
        details.append(f"{'took off' if edited else 'cashed out'} {night.money(person.cashed_out)}")
    if person.bounties:
        details.append(f"bounties {night.money(person.bounties, True)}")
    if person.adjustment:
        details.append(f"share of the count {night.money(person.adjustment, True)}")
    if night.rate:
        details.append(f"{night.money(person.net, True)} in chips")
    if person in night.left_out:
        details.append(f"unsettled {night.money(night.left_out[person], True)}")
    who = [html.B(person.name), badge("Inferred", "note") if person.inferred else None]
    cells = [
        html.Td([*who, html.Div(" · ".join(details), className="night-details")], className="text"),
        html.Td(night.money(person.bought_in)),
        html.Td(night.money(person.cashed_out + person.stack)),
        html.Td(signed(night.won(person), night.settled_in)),
    ]
    return html.Tr(cells)


def _pots(night: Night) -> Any:
    rows = [_pot(night, pot) for pot in night.biggest_pots()]
    return listing("Biggest pots", [muted("Each opens in the replayer")], rows)


def _pot(night: Night, pot: Pot) -> Any:
    hand = pot.hand
    about = [capital(hand.label), game_title(hand.game, hand.limit, short=True)]
    if hand.verdict != VALID:
        about.append(hand.verdict)
    text = [html.B(" and ".join(pot.winners) or "Nobody came out ahead")]
    parts = [html.Div([*text, facts(*about)]), html.Strong(night.money(hand.pot or Decimal(0)))]
    return link_row(parts, f"/hands/{hand.hand_id}")


def _warnings(night: Night, warnings: pl.DataFrame) -> Any:
    rows = [
        _warning(each["message"], each["hand_id"], each["previous_hand_id"]) for each in warnings.to_dicts()
    ]
    count = muted(counted(len(rows), "warning"))
    verdict = (
        "Nothing besides the above."
        if night.is_off or night.closed_gaps or night.count
        else "The audit found nothing amiss."
    )
    clear = html.Div([icon("check"), html.Div(verdict)], className="finding")
    more = None
    if len(rows) > MOST_WARNINGS:
        more = dcc.Link(
            f"{len(rows) - MOST_WARNINGS:,} more: open the audit", href="/audit", className="more"
        )
    return listing("Audit", [count], [*(rows[:MOST_WARNINGS] or [clear]), more])


def _warning(message: str, hand_id: int | None, previous_id: int | None) -> Any:
    links = [
        dcc.Link(label, href=f"/hands/{target}")
        for label, target in (("The hand before", previous_id), ("Open the hand", hand_id))
        if target is not None
    ]
    return html.Div(html.Div([message, html.Div(links, className="night-links")]), className="finding")


def register(app: Dash, database: Database) -> None:
    @app.callback(
        Output("night-settle", "children"),
        Input({"night-paid": ALL}, "n_clicks"),
        State("night-open", "data"),
        State("night-payments", "data"),
        prevent_initial_call=True,
    )
    def mark_paid(_clicks: object, number: str, shown: list[tuple[str, str, str, bool]]) -> Any:
        if not (ctx.triggered_id and ctx.triggered[0]["value"]):
            return no_update  # buttons were drawn, and none was pressed
        payer, payee, amount, was = shown[ctx.triggered_id["night-paid"]]
        refusal = attempt(
            database, lambda: settling.mark_paid(database, int(number), payer, payee, amount, not was)
        )
        night = stored_nights.night_of(database, int(number))
        return [refusal, night and _payments(night)]

    @app.callback(
        Output("page", "children", allow_duplicate=True),
        Output("night-filed", "children"),
        Input("night-file", "n_clicks"),
        State("night-open", "data"),
        State("night-whole-group", "checked"),
        *(State(f"night-{key}", "value") for key in night_filing.FIELDS),
        prevent_initial_call=True,
    )
    def file_night(clicks: int | None, number: str, whole_group: bool, *values: str) -> Any:
        if not clicks:
            return no_update
        typed = dict(zip(night_filing.FIELDS, values, strict=True))

        def file() -> None:
            with group_links.following(database):
                settling.file_night(database, int(number), typed, whole_group)

        if refusal := attempt(database, file):
            return no_update, refusal
        return html.Div(layout(database, {"night": number}), key=f"filed {database.revision}"), notice(
            "Saved.", "valid"
        )

    @app.callback(
        Output("night-adopted", "children"),
        Input("night-adopt", "n_clicks"),
        State("night-open", "data"),
        prevent_initial_call=True,
    )
    def open_ledger(clicks: int | None, number: str) -> Any:
        def adopt() -> Any:
            night = adoption.adopt(database, int(number))
            return dcc.Location(id="night-ledger", href=f"/ledger?night={night.number}")

        return attempt(database, adopt) if clicks else no_update


PAGE = Page(
    "/nights",
    "Nights",
    "Who won what, and who pays whom.",
    HOME_GAME_SECTION,
    layout,
    timed=True,
    callbacks=register,
)
