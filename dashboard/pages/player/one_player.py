"""One player's results and habits, in one variant and one currency. With nobody chosen, it is "me"."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from dash import html

from dashboard import address
from dashboard.address import Query
from dashboard.filter_bar.empty import no_hands
from dashboard.pages.page import MY_GAME_SECTION, Page
from dashboard.pages.player import history, leaks, results, short_stacks, starting_hands, statistics, swings
from dashboard.pages.player.view import View, summary, switch, variant_switch, view_of
from dashboard.ui.widgets import empty_state, first_names, link_button
from replay.record.findings import VALID
from service.wording import currency_name
from warehouse.db.database import Database
from warehouse.filters.choices import name_of_player
from warehouse.filters.definitions import Filters
from warehouse.queries import player, players
from warehouse.queries.hands import hand_count

PATH = "/player"
ME = "me"

TABS: dict[str, tuple[str, Callable[[Database, View], Any]]] = {
    "results": ("Results", results.layout),
    "statistics": ("Statistics", statistics.catalogue),
    "splits": ("Position and stakes", statistics.splits),
    "starting-hands": ("Starting hands", starting_hands.layout),
    "short-stacks": ("Short stacks", short_stacks.layout),
    "leaks": ("Leaks", leaks.layout),
    "swings": ("Swings", swings.layout),
    "sessions": ("Sessions", history.sessions),
    "pots": ("Biggest pots", history.biggest_pots),
    "opponents": ("Opponents", history.opponents),
}
_WITH_UNITS = ("results", "splits", "swings", "sessions", "pots", "opponents")
_SUGGESTED = 8


def layout(database: Database, query: Query) -> Any:
    asked = address.filters(query)
    filters = asked if asked.names_player else replace(asked, player=ME)
    played = player.variant_currencies(database, filters)
    view = view_of(PATH, query, filters, played)
    if view is None:
        if asked.names_player or not hand_count(database, asked):
            return no_hands(database, PATH, query)
        return _choose(database, query, asked)
    parts = [_heading(database, view), variant_switch(view, played)]
    if VALID not in view.variant.verdicts:
        parts.append(empty_state("flag", "No valid hands", "Statistics count valid hands only."))
        return html.Div(parts, className="stack player")
    applies = {
        "starting-hands": starting_hands.is_offered(view.game),
        "short-stacks": short_stacks.is_offered(view),
    }
    offered = [name for name in TABS if applies.get(name, True)]
    tab = view.choice("tab", TABS, "results")
    tab = tab if tab in offered else "results"
    links = {name: (TABS[name][0], view.link(tab=name, show=None, sort=None)) for name in offered}
    units = {"money": currency_name(view.variant.currency), "bb": "Big blinds"}
    unit_links = {unit: (text, view.link(unit=unit, bankroll=None)) for unit, text in units.items()}
    bar = [
        switch("Sections", links, tab, "tabs"),
        switch("Unit", unit_links, "bb" if view.in_bb else "money") if tab in _WITH_UNITS else None,
    ]
    parts += [html.Div(bar, className="tab-bar"), html.Div(TABS[tab][1](database, view), className="stack")]
    return html.Div(parts, className="stack player")


def _heading(database: Database, view: View) -> Any:
    names, rooms = player.identity(database, view.filters)
    name = view.filters.player or name_of_player(database, view.filters.player_id or 0)
    about = []
    if aliases := [each for each in names if each != name]:
        about.append(f"as {first_names(aliases)}")
    if rooms:
        about.append(f"on {first_names(rooms)}")
    title = html.H2(["Me" if name == ME else name, html.Small(" ".join(about))])
    words = [title, html.P(summary(view))]
    if name == ME:
        return html.Div(words, className="section-heading")
    spots = html.Div(link_button("Their spots", address.link("/spots", view.filters)), className="actions")
    return html.Div([html.Div(words), spots], className="section-heading with-actions")


def _choose(database: Database, query: Query, filters: Filters) -> Any:
    regulars = players.most_seen(database, filters, (), _SUGGESTED)
    if not regulars:
        text = "No valid hand here has a named player."
        return empty_state("search", "No players", text, link_button("Show all hands", "/hands"))
    buttons = [
        link_button(each["player"], address.link(PATH, query, {"player_id": each["player_id"]}))
        for each in regulars
    ]
    buttons.append(link_button("All players", address.link("/players", query), primary=True))
    text = "None of these hands says which seat was yours. These players have the most hands."
    return empty_state("player", "Choose a player", text, html.Div(buttons, className="regulars"))


PAGE = Page(
    PATH,
    "Player",
    "One player's results and habits.",
    MY_GAME_SECTION,
    layout,
    tab="Results and leaks",
    filtered=True,
    shows_saved_spots=lambda query: query.get("tab") == "statistics",
)
