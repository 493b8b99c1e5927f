"""The tabs of statistics: the whole catalogue, and its main figures by position, stakes, stack and table."""

from dataclasses import replace
from typing import Any

from dash import html

from dashboard.pages.player import cells
from dashboard.pages.player.view import View
from dashboard.ui.drill import rate_figure
from dashboard.ui.widgets import folded, panel
from replay.wording import counted, money
from service.wording import side_money
from warehouse.db.database import Database
from warehouse.filters.definitions import TOURNAMENT, Filters
from warehouse.queries import player
from warehouse.spots import own_statistics
from warehouse.stats.catalogue import STATISTICS, THIN_BELOW, Rate
from warehouse.stats.definitions import POT_ALONE
from warehouse.user.saved_spots import saved_spots

_SPLIT_RATES = ("vpip", "pfr", "rfi", "three_bet", "cbet_flop", "wtsd")
_MOST_STAKES = 25
_EFFECTIVE = "As the hand began: the player's stack, or the largest of the others if that was less."


def catalogue(database: Database, view: View) -> Any:
    keys = view.applying(*STATISTICS)
    own = player.totals(database, view.filters, keys)
    if not side_money(own["cash_out"], own["bounty"], view.variant.currency):
        keys = [key for key in keys if STATISTICS[key].group != POT_ALONE]  # they would repeat the results
    groups: dict[str, list[Any]] = {}
    for key in keys:
        defined = STATISTICS[key]
        if isinstance(defined, Rate):
            figure = rate_figure(defined, own[f"{key}_made"], own[f"{key}_chances"], view.filters, view.game)
        else:
            shown = cells.statistic(key, own, view.filters)
            if key.startswith("all_in") and own["pending"]:
                shown = replace(shown, note=f"{own['pending']:,} pending", thin=True)
            figure = cells.figure(shown)
        words = folded(html.H3(defined.label_for(view.game)), cells.tooltip(view, key))
        groups.setdefault(defined.group_for(view.game), []).append(
            html.Div([words, figure], className="statistic")
        )
    if saved := saved_spots(database):
        counts = own_statistics.grouped(database, view.filters, saved)[()]
        for each, (made, chances) in zip(saved, counts, strict=True):
            rate = own_statistics.rate_of(each, view.game)
            words = folded(html.H3(each.name), rate.explained(view.game))
            figure = rate_figure(rate, made, chances, view.filters, view.game)
            groups.setdefault(rate.group, []).append(html.Div([words, figure], className="statistic"))
    note = (
        "Under each rate: times made, chances, and the 95% interval. "
        f"One from under {THIN_BELOW} chances is thin, and is set in grey italics."
    )
    panels = [panel(group, html.Div(items, className="statistics")) for group, items in groups.items()]
    return [html.P(note, className="muted tab-note"), *panels]


def splits(database: Database, view: View) -> Any:
    keys = [view.in_unit("result"), "result_bb_per_100", *view.applying(*_SPLIT_RATES)]

    def table(by: str, title: str, heading: str) -> Any:
        if by == "stack":
            parts = player.by_stack(database, view.filters, player.with_notes(keys))
        else:
            parts = player.split(database, view.filters, by, player.with_notes(keys))
        note = _EFFECTIVE if by == "stack" else None
        if len(parts) > _MOST_STAKES:
            note = f"The {_MOST_STAKES} most played, of {len(parts):,}."
            kept = sorted(parts, key=lambda part: -part["hands"])[:_MOST_STAKES]
            parts = [part for part in parts if part in kept]
        rows = []
        for part in parts:
            filters = _within(view.filters, by, part["part"])
            figures = [cells.statistic(key, part, filters) for key in keys]
            rows.append([_name(view, by, part["part"]), cells.hands(part["hands"], filters), *figures])
        return panel(title, cells.figure_table(view, [heading, "Hands"], keys, rows), note) if rows else None

    note = "Under each figure: times made, chances, and the 95% interval. Thin samples are in grey italics."
    in_tournaments = view.variant.currency == TOURNAMENT
    return [
        html.P(note, className="muted tab-note"),
        table("position", "By position", "Position"),
        None if in_tournaments else table("big_blind", "By stakes", "Big blind, or smallest bet"),
        table("stack", "By stack depth", "Effective stack"),
        table("players_dealt", "By table size", "Dealt in"),
    ]


def _within(filters: Filters, by: str, part: Any) -> Filters:
    if by != "stack":
        return filters.narrowed(**{by: part})
    ends = zip(("min_stack_bb", "max_stack_bb"), part, strict=True)
    return filters.narrowed(**{key: end for key, end in ends if end is not None})


def _name(view: View, by: str, part: Any) -> str:
    if by == "stack":
        low, high = part
        return (
            f"{low:g} to {high:g} bb"
            if low and high
            else f"{low:g} bb or more"
            if low
            else f"Under {high:g} bb"
        )
    if by == "big_blind":
        return money(part, view.variant.currency)
    return counted(part, "player") if by == "players_dealt" else str(part)
