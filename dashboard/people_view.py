"""The parts of the People page."""

from typing import Any

import dash_mantine_components as dmc  # type: ignore[import-untyped]
from dash import dcc, html

from dashboard.access.rights import may_write
from dashboard.widgets import badge, icon, link_button
from dashboard.wording import counted
from warehouse.queries.people import Match, Person, Player

_NAMES_SHOWN = 4


def notice(text: str, tone: str) -> Any:
    picture = "check" if tone == "valid" else "info"
    return html.Div([icon(picture), html.Span(text)], className=f"notice {tone}")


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
    heading = [html.H2(person.name), _me(person), html.Span(counted(person.hands, "hand"), className="muted")]
    members = [_member(person, player) for player in person.players]
    body = [html.Header(heading), html.Div(form, className="person-form"), *members]
    back = dcc.Link("\N{LEFTWARDS ARROW} Everyone", href="/people", className="back")
    return [back, html.Section(body, className="panel listing")]


def suggestions(matches: list[Match], count: int, dismissed: int) -> Any:
    if not matches and not dismissed:
        return None
    shown = f"The likeliest {len(matches)} of {count:,}" if count > len(matches) else f"{count:,} to look at"
    heading = html.Header([html.H2("The same person?"), html.Span(shown, className="muted")])
    rows = [_match(match) for match in matches]
    if dismissed:
        words = html.Div(f"{counted(dismissed, 'suggestion')} dismissed", className="muted")
        rows.append(html.Div([words, _button("Suggest again", "restore")], className="person-row"))
    return html.Section([heading, *rows], className="panel listing")


def everyone(people: list[Person], total: int, opened: Person | None) -> Any:
    shown = f"{len(people)} of {total:,}; search for the rest" if total > len(people) else f"{total:,}"
    heading = html.Header([html.H2("Everyone"), html.Span(shown, className="muted")])
    rows = [_person(person, opened) for person in people if person != opened]
    nobody = html.Div("Nobody else is found.", className="person-row muted")
    return html.Section([heading, *(rows or [nobody])], className="panel listing")


def _match(match: Match) -> Any:
    pair = (match.one.player_id, match.other.player_id)
    both = f"{match.one.name} and {match.other.name}"
    sides = [dcc.Link(_summary(each), href=_link(each)) for each in (match.one, match.other)]
    answers = [_button("Merge", "merge", *pair, about=both, primary=True)]
    answers.append(_button("Dismiss", "dismiss", *pair, about=both))
    parts = [html.Div(sides, className="pair"), html.P(match.message), html.Div(answers, className="choices")]
    return html.Div(parts, className="match")


def _person(person: Person, opened: Person | None) -> Any:
    if opened is None:
        return dcc.Link([html.Div(_summary(person)), icon("next")], href=_link(person), className="finding")
    merge = _button("Merge", "merge", opened.player_id, person.player_id, about=f"with {person.name}")
    return html.Div([html.Div(_summary(person)), merge], className="person-row")


def _member(person: Person, player: Player) -> Any:
    names = _some(player.names)
    label = "Unmerge" if len(person.players) > 1 else "Reset"
    leave = _button(label, "unmerge", player.player_id, about=names) if person.chosen else None
    facts = _facts(player.room, _room_id(player), counted(player.hands, "hand"))
    return html.Div([html.Div([html.Strong(names), facts]), leave], className="person-row")


def _summary(person: Person) -> list[Any]:
    names = [name for player in person.players for name in player.names if name != person.name]
    count = len(person.players)
    facts = _facts(
        f"Also {_some(names)}" if names else "",
        _some([player.room for player in person.players]),
        _room_id(person.players[0]) if count == 1 else "",
        counted(person.hands, "hand"),
    )
    merged = badge(f"{count} merged", "note") if count > 1 else None
    return [html.Div([html.Strong(person.name), _me(person), merged], className="person-name"), facts]


def _me(person: Person) -> Any:
    return badge("Me" if person.chosen else "Me, by the log", "valid") if person.is_me else None


def _button(label: str, action: str, *player_ids: int, about: str = "", primary: bool = False) -> Any:
    if not may_write():
        return None
    named: dict[str, Any] = {"aria-label": f"{label} {about}"} if about else {}
    # The likely matches and the list may both offer one merge, and two buttons cannot share an id.
    key = {"people": action, "players": " ".join(map(str, player_ids)) + " " * primary}
    return html.Button(label, id=key, className="button primary" if primary else "button", **named)


def _facts(*facts: str) -> Any:
    return html.Div(" · ".join(filter(None, facts)), className="facts")


def _room_id(player: Player) -> str:
    return player.room_player_id and f"id {player.room_player_id}"


def _some(names: list[str]) -> str:
    names = list(dict.fromkeys(filter(None, names)))
    more = len(names) - _NAMES_SHOWN
    return ", ".join(names[:_NAMES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")


def _link(person: Person) -> str:
    return f"/people?player_id={person.player_id}"
