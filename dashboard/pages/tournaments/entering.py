"""The form that enters or corrects a result."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

import dash_mantine_components as dmc  # type: ignore[import-untyped]
from dash import dcc, html

from dashboard import viewer
from dashboard.pages.tournaments.words import KIND_NAMES
from warehouse.tournaments.entered import LONGEST_TEXT
from warehouse.tournaments.result import Result

LABELS = {
    "room": "Room",
    "tournament": "Number, or any label",
    "cost": "Total cost",
    "currency": "Currency",
    "prize": "Prize",
    "bounties": "Bounties won",
    "place": "Place",
    "entrants": "Entrants",
    "entries": "My entries",
    "kind": "Kind",
    "name": "Name",
    "started_at": "Start",
}
KEY = ("room", "tournament")

_NUMBERS = ("cost", "prize", "bounties", "place", "entrants", "entries")


def form(result: Result | None, query: dict[str, str]) -> Any:
    """Holds what was entered before, over what the records say. With no result, it asks which tournament."""
    entered = result.entered if result else {name: query.get(name) for name in KEY}
    shown = {name: _text(entered.get(name)) for name in LABELS if not (result and name in KEY)}
    fields = [_field(name, text, _text(getattr(result, name, None))) for name, text in shown.items()]
    key = {name: getattr(result, name) for name in KEY} if result else {}
    undo = html.Button(
        "Undo what I entered",
        id={"result-do": "undo"},
        className="button danger",
        hidden=not (key and entered),
    )
    note = "The total cost has fees, re-entries, rebuys and add-ons. Give a prize of 0 if you won none."
    if result:
        note += " A blank field goes by the summary and the hands."
    parts = [
        html.P(note, className="muted"),
        html.Div(fields, className="result-fields"),
        html.Div(id="result-refused", role="status"),
        html.Div([html.Button("Save", id={"result-do": "save"}, className="button primary"), undo]),
        dcc.Store(id="result-drawn", data={"key": key, "shown": shown if result else {}}),
    ]
    return html.Div(parts, id="result-form", className="result-form", tabIndex=-1)


def changes(typed: dict[str, str], shown: dict[str, str]) -> dict[str, object]:
    """The fields that the user changed, so that what another tab saved in the others is kept."""
    changed: dict[str, object] = {
        name: text for name, text in typed.items() if name not in KEY and text != shown.get(name, "")
    }
    if "started_at" in changed:
        with suppress(ValueError):  # `correct` says what is wrong with it
            changed["started_at"] = datetime.fromisoformat(typed["started_at"]).replace(tzinfo=_zone())
    return changed


def _field(name: str, text: str, known: str) -> Any:
    common = {"id": {"result-field": name}, "label": LABELS[name], "value": text, "size": "md"}
    if name == "kind":
        kinds = [{"value": key, "label": label} for key, label in KIND_NAMES.items()]
        more = {"value": text or None, "placeholder": KIND_NAMES.get(known, "")}
        return dmc.Select(data=kinds, clearable=True, **common | more)
    props: dict[str, object] = {"maxLength": LONGEST_TEXT}
    if name in _NUMBERS:
        props["inputMode"] = "decimal"
    if name == "started_at":
        props["type"] = "datetime-local"
    return dmc.TextInput(placeholder=known, inputProps=props, **common)


def _text(value: object) -> str:
    if isinstance(value, datetime):
        with suppress(OverflowError):  # at the very ends of the calendar
            value = value.replace(tzinfo=UTC).astimezone(_zone()).replace(tzinfo=None)
        return value.isoformat(timespec="minutes")
    return "" if value is None else str(value)


def _zone() -> ZoneInfo:
    return ZoneInfo(viewer.zone())
