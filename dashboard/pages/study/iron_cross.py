"""The guide to Iron Cross: how strong each kind of start is and what it takes to win, by house rules."""

import json
from collections.abc import Mapping
from itertools import accumulate
from typing import Any

from dash import dcc, html

from dashboard import address
from dashboard.address import BadAddress, Query
from dashboard.api.parameters import json_object
from dashboard.pages.page import STATISTICS_SECTION, Page
from dashboard.pages.player import cells
from dashboard.pages.player.view import switch
from dashboard.pages.study.start_cells import EVERYONE_STAYS, equity_figure, fair_shares, percent, start_name
from dashboard.ui.widgets import notice, panel, table
from replay.equity.full_tables import ClassTally, FullTables
from replay.equity.runouts import sample_margin
from replay.rules.games import GAMES, IRON_CROSS, NO_WILD, Game, most_players
from replay.rules.house import ANY_GAME
from replay.rules.starts import Start, start_lists
from replay.wording import counted
from service.presets import game_as_played
from service.start_guide import FEWEST_SEATS, full_tables
from service.wording import rules_text
from warehouse.db.database import Database
from warehouse.filters.choices import variants_played
from warehouse.filters.definitions import Filters
from warehouse.filters.values import STANDARD_RULES
from warehouse.queries import player
from warehouse.user.presets import presets

PATH = "/iron-cross"

Rules = dict[str, Any]

_USUAL_PLAYERS = 6
_LARGEST_OFFERED = 10  # players
_STORED_OFFERED = 6
_BETTING_RULES = (*ANY_GAME, "_last_bet", "_bet_before_board")
# The rules that change who wins: each one's label, and the words for its values, the default first.
_CHOICES: dict[str, tuple[str, dict[Any, str]]] = {
    "_hole_cards": ("Hole cards", {5: "5", 4: "4", 3: "3", 2: "2"}),
    "_use_hole_cards": ("Hole cards that play", {"any": "Any", 2: "Exactly two"}),
    "_wild": ("Wild", {"none": "None", "center": "Center", "center-rank": "Center's rank"}),
    "_split": ("Pot", {"none": "High", "8-or-better": "High-low"}),
}


def guide_link(house_rules: str, players: int | None) -> str:
    return address.link(PATH, {}, {"rules": house_rules or STANDARD_RULES, "players": players})


def layout(database: Database, query: Query) -> Any:
    own = _own_games(database)
    text = query.get("rules", next(iter(own), ""))
    text = "" if text == STANDARD_RULES else text
    try:
        rules = _card_rules(json_object(text or "{}", "The house rules"))
        game = game_as_played(IRON_CROSS.key, rules)
    except ValueError as error:
        raise BadAddress(str(error), "rules") from None
    players = address.whole_number(query, "players")
    if players is None:
        players = min(_usual_players(database, rules), most_players(game))
    try:
        tables = full_tables(game, players)
    except ValueError as error:
        raise BadAddress(str(error), "players") from None
    method = (
        f"From {counted(tables.deals, 'simulated deal')} of {game.name} to {players} players. "
        f"{EVERYONE_STAYS} In a real game, those who stay hold better cards. Margins hold 19 times in 20."
    )
    lists = start_lists(game)
    starts = [_starts(tables, players, lists[0], "How strong each start is", _about_starts(game, players))]
    winners = [_winners(tables, tables.highs, "What it takes to win", _winning_high(tables))]
    if game.low:
        about = "The same hands, by their low cards: aces, and up to eights. Equity counts both halves."
        starts.append(_starts(tables, players, lists[1], "Starts for low", about))
        lows = sum(tally.deals_won for tally in tables.lows.values()) / tables.deals
        about = f"Someone has a low in {lows:.0%} of deals. In the rest, the high hand takes all."
        winners.append(_winners(tables, tables.lows, "What it takes to win the low", about))
    columns = [html.Div(starts, className="stack"), html.Div(winners, className="stack")]
    parts = [
        _chooser(own, rules, game, players),
        notice(method, "note"),
        html.Div(columns, className="guide"),
    ]
    return html.Div(parts, className="stack player")


def _own_games(database: Database) -> dict[str, str]:
    """The names of the host's Iron Cross games, by their rules as JSON: presets, then the most played."""
    own: dict[str, str] = {}
    for preset in presets(database):
        if preset.game == IRON_CROSS.key:
            own.setdefault(_as_text(preset.house_rules), preset.name)
    for text in list(_played(database))[:_STORED_OFFERED]:
        own.setdefault(text, f"As played: {rules_text(text) or 'standard rules'}")
    return own


def _played(database: Database) -> dict[str, Filters]:
    """By the rules of stored Iron Cross hands, the most played variant that has them."""
    played: dict[str, Filters] = {}
    for game, limit, rules in variants_played(database):
        if GAMES.get(game, IRON_CROSS).house_game:
            chosen = Filters(game=game, limit=limit, house_rules=rules)
            played.setdefault(_as_text(json.loads(rules or "{}")), chosen)
    return played


def _usual_players(database: Database, rules: Rules) -> int:
    """The size of table at which most stored Iron Cross hands were dealt, under these rules if any were."""
    chosen = _played(database).get(_as_text(rules), Filters(game=IRON_CROSS.key))
    seats = {size["part"]: size["hands"] for size in player.split(database, chosen, "players_dealt", [])}
    return max(seats, key=lambda players: seats[players] / players, default=_USUAL_PLAYERS)


def _card_rules(rules: Rules) -> Rules:
    return {name: value for name, value in rules.items() if name not in _BETTING_RULES}


def _as_text(rules: Rules) -> str:
    kept = _card_rules(rules)
    return json.dumps(dict(sorted(kept.items()))) if kept else ""


def _chooser(own: dict[str, str], rules: Rules, game: Game, players: int) -> Any:
    current = _as_text(rules)
    games = [
        dcc.Link(
            html.Strong(name), guide_link(text, None), className="book current" if text == current else "book"
        )
        for text, name in own.items()
    ]
    sizes = {*range(2, min(most_players(game), _LARGEST_OFFERED) + 1), players}
    fields = [_field("Players", {str(n): (str(n), guide_link(current, n)) for n in sorted(sizes)}, players)]
    for key, (label, words) in _CHOICES.items():
        default, options = next(iter(words)), {}
        for value, word in words.items():
            changed = {name: each for name, each in rules.items() if name != key}
            changed |= {} if value == default else {key: value}
            try:
                seats = most_players(game_as_played(IRON_CROSS.key, changed))
            except ValueError:
                continue  # such as a wild center, on a board that has none
            options[str(value)] = (word, guide_link(_as_text(changed), min(players, seats)))
        fields.append(_field(label, options, rules.get(key, default)))
    parts = [html.Div(games, className="books") if games else None, html.Div(fields, className="guide-rules")]
    return html.Section(parts, className="panel stack")


def _field(label: str, options: Mapping[str, tuple[str, str]], current: object) -> Any:
    return html.Div([html.Span(label), switch(label, options, str(current))], className="form-field")


def _about_starts(game: Game, players: int) -> str:
    wilds = "" if game.wild == NO_WILD else " Equity counts the wilds to come."
    return (
        f"Equity is the average share of the pot against {counted(players - 1, 'random hand')}. "
        f"A fair share is {1 / players:.1%}. Each hand is counted under one kind only.{wilds}"
    )


def _starts(tables: FullTables, players: int, starts: list[Start], title: str, about: str) -> Any:
    seen = [(start, tables.starts[start.key]) for start in starts if tables.starts[start.key].seats]
    seen.sort(key=lambda each: (each[1].seats < FEWEST_SEATS, -each[1].equity()))
    rows = [
        [
            start_name(start),
            _how_often(tally.seats, tables.deals * players),
            equity_figure(tally),
            fair_shares(tally, players),
        ]
        for start, tally in seen
    ]
    return panel(title, _table(["Start", "Dealt", "Equity", "Fair shares"], rows), about)


def _winning_high(tables: FullTables) -> str:
    or_better = zip(tables.highs, accumulate(tally.deals_won for tally in tables.highs.values()), strict=True)
    usual, so_far = next((name, deals) for name, deals in or_better if 2 * deals >= tables.deals)
    return (
        f"The best high hand is “{usual}” or better in {so_far / tables.deals:.0%} of deals. "
        "A hand holds up when it wins or ties."
    )


def _winners(tables: FullTables, classes: dict[str, ClassTally], title: str, about: str) -> Any:
    rows = []
    for name, tally in classes.items():
        won = tally.deals_won / tables.deals
        bar = html.Span(html.I(style={"width": f"{won:.1%}"}), className="share-bar")
        wins = percent(won, sample_margin(won * (1 - won), tables.deals), tables.deals)
        holds = percent(tally.holds_up(), tally.margin(), tally.seats)
        rows.append([name.capitalize(), html.Div([bar, wins], className="with-bar"), holds])
    return panel(title, _table(["Hand", "Is the winner", "Holds up"], rows), about)


def _table(headings: list[str], rows: list[list[Any]]) -> Any:
    body = [html.Tr([html.Td(first, className="text"), *map(html.Td, rest)]) for first, *rest in rows]
    return html.Div(table(headings, body), className="starts")


def _how_often(seats: int, of: int) -> Any:
    share = seats / of
    note = f"1 in {float(f'{1 / share:.2g}'):,g}" if seats >= FEWEST_SEATS else ""
    return cells.figure(cells.Cell(f"{share:.1%}" if share >= 0.001 else "<0.1%", note=note))


PAGE = Page(
    PATH,
    "Iron Cross guide",
    "How strong each start is, and what it takes to win, under your house rules.",
    STATISTICS_SECTION,
    layout,
    tab="Iron Cross",
)
