"""Merging players into people, and choosing "me". `?player_id=` opens one person."""

from typing import Any

import dash_mantine_components as dmc  # type: ignore[import-untyped]
from dash import ALL, Dash, Input, Output, State, ctx, dcc, html, no_update

from dashboard import address
from dashboard.address import Query
from dashboard.http.access.rights import may_write, read_only
from dashboard.http.access.view import read_only_notice
from dashboard.pages.page import STATISTICS_SECTION, Page
from dashboard.ui import who_am_i
from dashboard.ui.changing import attempt
from dashboard.ui.widgets import (
    aria_label,
    badge,
    empty_state,
    facts,
    first_names,
    link_button,
    link_row,
    listing,
    muted,
    notice,
    welcome,
)
from replay.wording import counted
from warehouse.db.database import Database
from warehouse.filters.choices import holdings
from warehouse.nights.pokernow_ledgers import ledgers
from warehouse.queries import people
from warehouse.queries.people import Candidate, Match, Person, Player
from warehouse.user import merging

MOST_MATCHES = 100
OPEN_MATCHES = 5  # the rest are folded away
MOST_PEOPLE = 30


def layout(database: Database, query: Query) -> Any:
    if not (holdings(database).hands or ledgers(database)):
        return welcome()
    player_id = address.filters(query).player_id
    person = None if player_id is None else people.person_of(database, player_id)
    if player_id is not None and person is None:
        back = link_button("See everyone", "/people")
        return empty_state("search", "There is no such player", "Their hands may have been removed.", back)
    search = dmc.TextInput(
        id="people-search",
        label="Find someone to merge with" if person and may_write() else "Find a player",
        placeholder="A name or an id",
        value="",
        debounce=250,
        size="md",
    )
    return html.Div(
        [
            # As text, since a browser would round the id.
            dcc.Store(id="people-open", data=str(player_id) if person else ""),
            None if may_write() else read_only_notice(),
            html.Div(id="people-notice", role="status", className="people-notice"),
            html.Div(card(person), id="people-card", className="stack"),
            search,
            html.Div(_lists(database, person, ""), id="people-lists", className="people-lists"),
        ],
        className="stack people",
    )


def register(app: Dash, database: Database) -> None:
    def open_person(opened: str) -> Person | None:
        return people.person_of(database, int(opened)) if opened else None

    # Apart from the changes, so that a reader may search.
    @app.callback(
        Output("people-lists", "children"),
        Input("people-search", "value"),
        State("people-open", "data"),
        prevent_initial_call=True,
    )
    @read_only
    def search_people(search: str | None, opened: str) -> Any:
        return _lists(database, open_person(opened), search)

    @app.callback(
        Output("people-notice", "children"),
        Output("people-card", "children"),
        Output("people-lists", "children", allow_duplicate=True),
        Input({"people": ALL, "players": ALL}, "n_clicks"),
        Input({"person-name": ALL}, "n_submit"),
        State("people-search", "value"),
        State({"person-name": ALL}, "value"),
        State("people-open", "data"),
        State({"ticked-match": ALL}, "value"),
        prevent_initial_call=True,
    )
    def change_people(
        _clicks: object,
        _enter: object,
        search: str | None,
        names: list[str],
        opened: str,
        ticks: list[list[str]],
    ) -> Any:
        cause = ctx.triggered_id
        if not (cause and ctx.triggered[0]["value"]):
            return no_update  # buttons were drawn, and none was pressed
        ticked = " ".join(pair for tick in ticks for pair in tick)
        chosen = ticked if cause.get("people") == "merge-ticked" else cause.get("players", opened)
        ids = [int(each) for each in chosen.split()]
        outcome = try_change(database, cause.get("people", "rename"), ids, "".join(filter(None, names)))
        person = open_person(opened)
        return outcome, card(person), _lists(database, person, search)


def card(person: Person | None) -> list[Any]:
    if person is None:
        return []
    own = person.player_id
    # With `debounce`, Enter sends the text and the key together; without, the key can come first.
    name = dmc.TextInput(id={"person-name": 0}, label="Name", value=person.name, debounce=True, size="md")
    actions = [
        None if person.is_me and person.chosen else _button("This is me", "me", own),
        _button("Not me", "not-me", own) if person.is_me else None,
        link_button("Statistics", f"/player?player_id={own}"),
    ]
    form = [
        html.Div([name, _button("Rename", "rename", own)], className="rename") if may_write() else None,
        html.Div(actions, className="choices"),
    ]
    beside = [_me(person), muted(counted(person.hands, "hand"))]
    members = [_member(person, player) for player in person.players]
    rows = [html.Div(form, className="person-form"), *members]
    back = dcc.Link("\N{LEFTWARDS ARROW} Everyone", href="/people", className="back")
    return [back, listing(person.name, beside, rows)]


def suggestions(matches: list[Match], count: int, dismissed: int) -> Any:
    if not matches and not dismissed:
        return None
    shown = f"The likeliest {len(matches)} of {count:,}" if count > len(matches) else f"{count:,} to look at"
    rows = [_match(match, len(matches) > 1) for match in matches]
    if rest := rows[OPEN_MATCHES:]:
        rows[OPEN_MATCHES:] = [html.Details([html.Summary(f"Show the other {len(rest)}"), *rest])]
    if len(matches) > 1 and may_write():
        ids = [each.player_id for match in matches for each in (match.one, match.other)]
        label = f"Merge {'these' if count > len(matches) else 'all'} {len(matches)}"
        both = [_button(label, "merge-all", *ids), _button("Merge those ticked", "merge-ticked")]
        rows.append(html.Div(html.Div(both, className="choices"), className="person-row"))
    if dismissed:
        words = html.Div(f"{counted(dismissed, 'suggestion')} dismissed", className="muted")
        rows.append(html.Div([words, _button("Suggest again", "restore")], className="person-row"))
    return listing("The same person?", [muted(shown)], rows)


def everyone(listed: list[Person], total: int, opened: Person | None) -> Any:
    shown = f"{len(listed)} of {total:,}; search for the rest" if total > len(listed) else f"{total:,}"
    rows = [_person(person, opened) for person in listed if person != opened]
    nobody = html.Div("Nobody else is found.", className="person-row muted")
    return listing("Everyone", [muted(shown)], rows or [nobody])


def _match(match: Match, is_one_of_many: bool) -> Any:
    pair = (match.one.player_id, match.other.player_id)
    both = f"{match.one.name} and {match.other.name}"
    sides = [dcc.Link(_summary(each), href=_link(each)) for each in (match.one, match.other)]
    answers = [_button("Merge", "merge", *pair, about=both, primary=True)]
    answers.append(_button("Dismiss", "dismiss", *pair, about=both))
    if is_one_of_many and may_write():
        key = f"{pair[0]} {pair[1]}"
        label = html.Span(["Tick", html.Span(f" {both}", className="cs-unseen")])
        # Its tick outlasts a search, or the dismissal of another match.
        options: Any = [{"label": label, "value": key}]
        tick = dcc.Checklist(
            options, [], id={"ticked-match": key}, persistence=True, persistence_type="memory"
        )
        answers.append(html.Div(tick, className="tick"))
    parts = [html.Div(sides, className="pair"), html.P(match.message), html.Div(answers, className="choices")]
    return html.Div(parts, className="match")


def _person(person: Person, opened: Person | None) -> Any:
    if opened is None:
        return link_row([html.Div(_summary(person))], _link(person))
    merge = _button("Merge", "merge", opened.player_id, person.player_id, about=f"with {person.name}")
    return html.Div([html.Div(_summary(person)), merge], className="person-row")


def _member(person: Person, player: Player) -> Any:
    names = first_names(player.names)
    label = "Unmerge" if len(person.players) > 1 else "Reset"
    leave = _button(label, "unmerge", player.player_id, about=names) if person.chosen else None
    about = facts(player.room, _room_id(player), counted(player.hands, "hand"))
    return html.Div([html.Div([html.Strong(names), about]), leave], className="person-row")


def _summary(person: Person) -> list[Any]:
    names = [name for player in person.players for name in player.names if name != person.name]
    count = len(person.players)
    about = facts(
        f"Also {first_names(names)}" if names else "",
        first_names([player.room for player in person.players]),
        _room_id(person.players[0]) if count == 1 else "",
        counted(person.hands, "hand"),
    )
    merged = badge(f"{count} merged", "note") if count > 1 else None
    return [html.Div([html.Strong(person.name), _me(person), merged], className="person-name"), about]


def _me(person: Person) -> Any:
    return badge("Me" if person.chosen else "Me, by the log", "valid") if person.is_me else None


def _button(label: str, action: str, *player_ids: int, about: str = "", primary: bool = False) -> Any:
    if not may_write():
        return None
    named = aria_label(f"{label} {about}") if about else {}
    # The likely matches and the list may both offer one merge, and two buttons cannot share an id.
    key = {"people": action, "players": " ".join(map(str, player_ids)) + " " * primary}
    return html.Button(label, id=key, className="button primary" if primary else "button", **named)


def _room_id(player: Player) -> str:
    return player.room_player_id and f"id {player.room_player_id}"


def _link(person: Person) -> str:
    return f"/people?player_id={person.player_id}"


def _lists(database: Database, person: Person | None, search: str | None) -> list[Any]:
    text = (search or "").strip()
    matches, count = people.matches(database, text, MOST_MATCHES, person.player_id if person else None)
    found, total = people.people(database, text, MOST_PEOPLE)
    heroes = [] if person or text else people.who_may_be_me(database)
    return [
        who_am_i.question(heroes, _answer) if heroes else None,
        None if person or text else _set_aside(people.set_aside(database)),
        suggestions(matches, count, 0 if person else people.dismissed_count(database)),
        everyone(found, total, person),
    ]


def _answer(hero: Candidate) -> Any:
    label, action = ("Not me", "unmerge") if hero.is_me else ("This is me", "me")
    return _button(label, action, hero.player_id, about=hero.name)


def _set_aside(players: list[tuple[int, str, str]]) -> Any:
    rows = [
        html.Div(
            [
                html.Div([html.Strong(name), facts(f"Sat with {person}, so counts as someone else")]),
                _button("Unmerge", "unmerge", player_id, about=name),
            ],
            className="person-row",
        )
        for player_id, name, person in players
    ]
    return listing("Merges set aside", [muted("Until those hands are removed")], rows) if rows else None


def try_change(database: Database, action: str, ids: list[int], name: str = "") -> Any:
    """Makes the change that a button names, and returns a notice of how it went."""
    if action in ("merge-all", "merge-ticked"):
        return attempt(database, lambda: _merge_many(database, list(zip(ids[::2], ids[1::2], strict=True))))
    return attempt(database, lambda: notice(_change(database, action, ids, name), "valid"))


def _merge_many(database: Database, pairs: list[tuple[int, int]]) -> Any:
    if not 0 < len(pairs) <= MOST_MATCHES:
        return notice(f"Tick from 1 to {MOST_MATCHES} suggestions first.", "warning")
    skipped = merging.merge_pairs(database, pairs)
    done = f"Merged {counted(len(pairs) - len(skipped), 'pair')}."
    if not skipped:
        return notice(f"{done} No hand was changed.", "valid")
    return notice(f"{done} Skipped {len(skipped)}: {' '.join(dict.fromkeys(skipped))}", "warning")


def _change(database: Database, action: str, ids: list[int], name: str) -> str:
    match action:
        case "merge":
            return f"Merged as {merging.merge(database, ids)}. No hand was changed."
        case "rename":
            return f"Renamed to {merging.rename(database, ids[0], name)}."
        case "unmerge":
            merging.unmerge(database, ids[0])
            return "That player is again as the logs have them."
        case "me":
            former = first_names(merging.choose_me(database, ids[0], instead=True))
            instead = f", in place of those of {former}, who sat with them" if former else ""
            return f"Their hands now count as yours{instead}."
        case "not-me":
            merging.disown(database, ids[0])
            return "Their hands no longer count as yours."
        case "dismiss":
            merging.dismiss(database, *ids)
            return "Those two will not be suggested again."
        case "restore":
            merging.restore_dismissed(database)
            return "The dismissed matches are suggested again."
    raise ValueError(f'There is no action "{action}".')


PAGE = Page(
    "/people",
    "People",
    "One person may play under several names.",
    STATISTICS_SECTION,
    layout,
    callbacks=register,
)
