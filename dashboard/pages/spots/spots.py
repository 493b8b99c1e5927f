"""The Spots page: one point in the tree of actions, for a player or the pool, in one variant and currency."""

from dataclasses import replace
from typing import Any

from dash import dcc, html

from dashboard import address
from dashboard.address import Query
from dashboard.filter_bar.empty import no_hands
from dashboard.filter_bar.words import whose
from dashboard.pages.page import MY_GAME_SECTION, Page
from dashboard.pages.player.view import summary, switch, variant_switch, view_of
from dashboard.pages.spots import actions, cards, narrowing, saving, starts
from dashboard.pages.spots.study import PATH, Side, Study, capital, round_title
from dashboard.ui.widgets import aria_label, empty_state, icon, link_button
from replay.record.findings import VALID
from replay.wording import counted
from service.imports.decisions import catch_up
from warehouse.db.database import Database
from warehouse.filters.choices import choices
from warehouse.filters.definitions import Filters
from warehouse.queries.player import totals, variant_currencies
from warehouse.spots import tree
from warehouse.spots.definition import Spot
from warehouse.spots.explorer import Decisions, decisions_in, has_blinds
from warehouse.stats.definitions import round_name
from warehouse.user.saved_spots import read_spot
from warehouse.user.seating import ME_NAME

POOL = "pool"
_PLAYER = "player"


def layout(database: Database, query: Query) -> Any:
    if address.filters(query).hero is False:  # the navigation brought it back from the pool's hands
        query = {"who": POOL} | query
    query = {name: text for name, text in query.items() if name != "hero"}
    unspotted = {name: text for name, text in query.items() if name != "spot"}
    asked = address.filters(unspotted)
    spot = read_spot(database, query.get("spot", ""))
    person = asked if asked.names_player else replace(asked, player=ME_NAME)
    everyone = replace(asked, player=None, player_id=None)

    played = variant_currencies(database, person)
    view = view_of(PATH, query, person, played)
    of_pool = query.get("who") == POOL or (view is None and not asked.names_player)
    if of_pool:
        theirs, played = played, variant_currencies(database, everyone)
        view = view_of(PATH, query, everyone, played)
    if view is None:
        return no_hands(database, PATH, unspotted)
    view.choice("who", (_PLAYER, POOL), _PLAYER)
    if VALID not in view.variant.verdicts:
        nothing = empty_state("flag", "No valid hands", "Spots counts valid hands only.")
        return html.Div([variant_switch(view, played), nothing], className="stack player")

    def within(filters: Filters) -> Filters:
        return replace(view.variant.within(filters), verdict=None)

    name = whose(database, person) or ""
    player = Side("Me" if name == ME_NAME else name, within(person))
    pool = Side("Pool", replace(within(everyone), hero=False))
    waiting = catch_up(database, within(everyone))
    whole_variant = within(Filters(include_samples=everyone.include_samples))
    blinds = has_blinds(database, whole_variant)
    at_start = not spot.given()
    if at_start:
        spot = Spot(street=0).narrowed(line="", bet_level=int(blinds))
    if of_pool:
        took_part = any(each.meets(view.filters) for each in theirs)
        study = Study(view, spot, pool, player if took_part else None, blinds)
    else:
        study = Study(view, spot, player, pool, blinds)

    found = decisions_in(database, study.shown.filters, spot, cards.columns(study))
    whose_and_where = [_whose(study, player, of_pool), variant_switch(view, played), html.P(summary(view))]
    parts = [
        html.Div(whose_and_where, className="spot-whose"),
        _backlog(waiting, totals(database, whole_variant, ())["pending"]),
        *([starts.layout(study), saving.listing(database, query)] if at_start else []),
        _explorer(database, study, found),
    ]
    return html.Div(parts, className="stack player spots")


def _whose(study: Study, player: Side, of_pool: bool) -> Any:
    view, variant = study.view, study.view.variant
    same = address.variant_query(variant.game, variant.limit, variant.house_rules)
    same["currency"] = variant.currency
    options = {}
    if not of_pool or study.beside:
        options[_PLAYER] = (player.name, view.link(**same, who=None))
    if player.filters.player == ME_NAME:
        options["opponent"] = ("Opponent…", "#player-box")  # assets/spots/links.js opens the filter
    options[POOL] = ("Pool", view.link(**same, who=POOL))
    return switch("Whose decisions", options, POOL if of_pool else _PLAYER)


def _backlog(hands: int, unadjusted: int) -> Any:
    if hands:
        text = f"Still working out the decisions of {counted(hands, 'hand')}, which are not counted yet."
    elif unadjusted:
        text = "Still adjusting all-ins. Until then, some count as the cards fell."
    else:
        return None
    parts = [icon("info"), html.Span(text), html.A("Reload", href="")]
    return html.Div(parts, className="notice warning", role="status")


def _explorer(database: Database, study: Study, found: Decisions) -> Any:
    if found.total().n:
        results = [actions.layout(database, study, found), cards.layout(study, found)]
    else:
        results = [_nothing_here(study)]
    positions = choices(database, study.view.filters).positions
    parts = [
        _heading(database, study, found),
        narrowing.layout(study, positions),
        html.Div(results, className="stack spot-results"),
    ]
    return html.Div(parts, className="spot-explorer")


def _heading(database: Database, study: Study, found: Decisions) -> Any:
    spot, game = study.spot, study.game
    rounds = {
        str(street): (round_title(game, street), study.link(tree.jump(spot, street)))
        for street in range(len(game.streets))
    }
    conditions = [
        dcc.Link(
            [html.Span(capital(words)), html.B("×")],
            href=study.link(spot.narrowed(street=study.street, **{name: None})),
            className="chip",
            title=f"Remove: {words}",
        )
        for name, words in study.phrases().items()
        if name != "street"
    ]
    count = found.taking(spot.action).total().n
    where = (
        "Any round" if study.street is None else capital(round_name(game, study.street).removeprefix("the "))
    )
    size = counted(count, "decision")
    if spot != spot.chances():
        size = f"{count:,} of {counted(found.total().n, 'decision')}"
    title = html.H2([where, html.Small(f"{study.shown.name} · {size}")])
    review = dcc.Link("Review hands", href=study.shown.hands(spot), className="button small primary")
    buttons = html.Div([saving.form(database, study), review if count else None], className="spot-buttons")
    parts = [
        html.Div([_trail(study), switch("Round", rounds, str(study.street))], className="spot-line"),
        html.Div([title, buttons], className="spot-line"),
        html.Div(conditions, className="spot-conditions spot-stay") if conditions else None,
    ]
    return html.Section(parts, className="panel spot-heading")


def _trail(study: Study) -> Any:
    links = [dcc.Link("All spots", href=study.link(Spot()))]
    for crumb in tree.trail(study.spot):
        label: list[Any] = [html.Small(round_title(study.game, crumb.street)), crumb.action or "any"]
        links.append(dcc.Link(label, href=study.link(crumb.spot)))
    return html.Nav(links, className="spot-trail", **aria_label("The way here"))


def _nothing_here(study: Study) -> Any:
    way_on = None
    if study.shown.filters.names_player:
        way_on = link_button("See the pool here", study.view.link(who=POOL))
    return empty_state("search", "No decisions here", "Remove a condition, or go back up the trail.", way_on)


PAGE = Page(
    PATH,
    "Spots",
    "What you, an opponent or the pool did at any point of a hand.",
    MY_GAME_SECTION,
    layout,
    filtered=True,
    own_filters=("spot", "hero"),
    callbacks=saving.register,
)
