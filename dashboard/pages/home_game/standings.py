"""Each person's results over a season's nights, a group and a currency at a time."""

from decimal import Decimal
from typing import Any

import dash_mantine_components as dmc  # type: ignore[import-untyped]
from dash import Dash, Input, Output, State, dcc, html, no_update

from dashboard import address, viewer
from dashboard.address import BadAddress, Query
from dashboard.http.access.rights import may_write
from dashboard.pages.home_game import sharing
from dashboard.pages.home_game.night_figures import MOST_LINES, standings_figure
from dashboard.pages.home_game.nights import no_nights, signed
from dashboard.pages.page import HOME_GAME_SECTION, Page
from dashboard.ui.changing import attempt
from dashboard.ui.drill import chart
from dashboard.ui.widgets import backlog_notice, empty_state, muted, panel, table
from replay.wording import counted, money
from service import groups
from service.wording import currency_name
from warehouse.db.database import Database
from warehouse.derived import stored_nights
from warehouse.derived.refreshing import catch_up
from warehouse.derived.stale import NIGHTS
from warehouse.nights.night import Summary
from warehouse.nights.standings import Season, Standing, Standings, chosen, standings
from warehouse.nights.words import date_text, day_of

MOST_TABLES = 6
MOST_GROUPS = 20


def layout(database: Database, query: Query) -> Any:
    notice = backlog_notice(catch_up(database, NIGHTS), "the standings")
    nights, group, year = (
        stored_nights.summaries(database),
        query.get("group"),
        address.whole_number(query, "season"),
    )
    if year is not None and not 1 <= year <= 9999:
        raise BadAddress(f'"season" must be a year, not "{year}".', "season")
    season = Season.of(year, address.day(query, "from"), address.day(query, "to"))
    if not nights:
        return notice or no_nights()
    found = standings(chosen(nights, group, season, viewer.local))
    parts = [notice, _choices(nights, query), *tables(found[:MOST_TABLES])]
    if not found:
        parts.append(empty_state("calendar", "No nights here", "Choose another group or season."))
    if len(found) > MOST_TABLES:
        parts.append(
            muted(f"{counted(len(found) - MOST_TABLES, 'more table')}: choose a group to see its own.")
        )
    parts.append(sharing.links_panel(database, [each.group for each in found[:MOST_TABLES]]))
    if may_write() and len({each.group for each in found}) == 1:
        parts.append(_renaming(found[0].group))
    return html.Div(parts, className="stack nights")


def register(app: Dash, database: Database) -> None:
    sharing.register(app, database)

    @app.callback(
        Output("group-renamed", "children"),
        Input("group-rename", "n_clicks"),
        State("group-open", "data"),
        State("group-name", "value"),
        prevent_initial_call=True,
    )
    def rename_group(clicks: int | None, group: str, typed: str | None) -> Any:
        def rename() -> Any:
            name = groups.rename(database, group, typed or "")
            return dcc.Location(id="group-moved", href=address.link("/standings", {}, {"group": name}))

        return attempt(database, rename) if clicks else no_update


def _renaming(group: str) -> Any:
    name = dmc.TextInput(id="group-name", label="Name", value=group, size="md")
    body = [
        html.Div(
            [name, html.Button("Rename", id="group-rename", className="button")], className="night-fields"
        ),
        html.Div(id="group-renamed", role="status"),
        dcc.Store(id="group-open", data=group),
    ]
    about = "All its nights take the name, in every season. The name of another group joins the two."
    return panel("Rename the group", html.Div(body, className="night-filing"), about)


def tables(found: list[Standings]) -> list[Any]:
    return [part for each in found for part in _table(each)]


def _choices(nights: list[Summary], query: Query) -> Any:
    """Links to the groups that played last and to their years, and a form for any range of dates."""

    def choice(label: str, current: bool, changes: dict[str, str | None]) -> Any:
        href = address.changed("/standings", query, changes)
        return dcc.Link(label, href=href, className="button primary" if current else "button")

    group, season, ranged = query.get("group"), query.get("season"), bool({"from", "to"} & query.keys())
    names = list(dict.fromkeys(night.group for night in nights))[:MOST_GROUPS]
    names += [group] if group and group not in names else []
    links = [choice(name or "All", name == group, {"group": name}) for name in (None, *names)]
    days = [day_of(night, viewer.local) for night in chosen(nights, group)]
    years = map(str, sorted({day.year for day in days if day}, reverse=True))
    seasons = [
        choice(year or "All", year == season and not ranged, {"season": year, "from": None, "to": None})
        for year in (None, *years)
    ]
    fields = [
        dmc.TextInput(name=key, label=label, value=query.get(key, ""), size="md", inputProps={"type": "date"})
        for key, label in (("from", "From"), ("to", "To"))
    ]
    fields += [
        dcc.Input(type="hidden", name="group", value=group or ""),
        html.Button("Show", className="button"),
    ]
    dates = html.Form(fields, action="/standings", method="GET", className="night-fields")
    rows = [
        html.Nav([muted("Group"), *links], className="night-ways") if len(names) > 1 else None,
        html.Nav([muted("Season"), *seasons], className="night-ways"),
        html.Details([html.Summary("Other dates"), dates], open=ranged, className="folded"),
    ]
    return html.Div(rows, className="night-choices")


def _table(own: Standings) -> list[Any]:
    dates = dict.fromkeys(date_text(own.nights[end], viewer.local) for end in (0, -1))
    about: list[Any] = ["Sample · " if own.nights[0].is_sample else ""]
    listed = dcc.Link(
        counted(len(own.nights), "night"), href=address.link("/nights", {}, {"group": own.group})
    )
    about += [listed, f" · {' to '.join(dates)} · {currency_name(own.currency)}"]
    graph = chart(standings_figure(own), "night-chart")
    who = f"The {MOST_LINES} who came most often. " if len(own.people) > MOST_LINES else ""
    rows = [_row(own, place, person) for place, person in enumerate(own.people, 1)]
    ranking = table(["Player", "Net", "Nights", "Won", "Best", "Worst", "Bought in", "Hands"], rows)
    notes: list[Any] = ["Is someone here twice? ", dcc.Link("Merge them", href="/people"), "."]
    if namesakes := sum(person.has_namesake for person in own.people):
        split = f"{namesakes:,} rows share a name with another, so one person's results may be split up. "
        notes[0] = html.B(split)
    if off := sum(bool(night.imbalance) for night in own.nights):
        total = money(sum((night.imbalance for night in own.nights), Decimal(0)), own.currency, True)
        notes.append(f" The ledger does not sum to zero on {counted(off, 'night')}, by {total} in all.")
    return [
        html.Div([html.H2(own.group), html.P(about)], className="section-heading"),
        panel("Totals", html.Div(ranking, className="night-results night-standings"), notes),
        panel("Night by night", graph, f"{who}Choose a point to open its night."),
    ]


def _row(own: Standings, place: int, person: Standing) -> Any:
    def night_link(index: int) -> Any:
        night = own.nights[index]
        text = night.money(person.nets[index], True)
        return dcc.Link(text, href=f"/nights?night={night.night_id}", title=date_text(night, viewer.local))

    by_net = sorted(person.nets, key=person.nets.__getitem__)
    figures = [
        signed(person.net, own.currency),
        f"{len(person.nets):,}",
        f"{person.nights_won:,}",
        night_link(by_net[-1]),
        night_link(by_net[0]),
        money(person.bought_in, own.currency),
        f"{person.hands:,}",
    ]
    who = html.Td([html.Span(place, className="night-place"), html.B(person.name)], className="text")
    return html.Tr([who, *(html.Td(figure) for figure in figures)])


PAGE = Page(
    "/standings",
    "Standings",
    "The results over many nights.",
    HOME_GAME_SECTION,
    layout,
    timed=True,
    callbacks=register,
)
