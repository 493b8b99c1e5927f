"""The filter bar's controls.

One with the id {"filter": NAME} writes its value to the URL parameter NAME (assets/shell/shell.js).
The values of "variant", "stakes" and "entry" are query strings, since each takes several parameters.
"""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

import dash_mantine_components as dmc  # type: ignore[import-untyped]
from dash import html

from dashboard import address, viewer
from dashboard.filter_bar.words import (
    chip_text,
    chosen_game,
    chosen_variant,
    rate_label,
    spot_words,
    stakes_text,
    whose,
)
from dashboard.ui.widgets import icon
from replay.record.findings import VERDICTS
from replay.rules.games import HOLDEM
from replay.wording import counted
from service.wording import currency_name, variant_titles
from warehouse.db.database import Database
from warehouse.filters import values
from warehouse.filters.choices import Choices, Holdings, choices, variants_played
from warehouse.filters.definitions import FILTERS, RATES_BY_KEY, Filter, Filters
from warehouse.stats.catalogue import RATES
from warehouse.user.notes import tags_in_use
from warehouse.user.saved_spots import saved_spots

Labels = dict[str, str]  # by value


def common(database: Database, filters: Filters, held: Holdings, verdicts: bool, variants: bool) -> list[Any]:
    controls = [
        *([_variant(database, filters)] if variants else []),
        _player(database, filters),
        day("since", "From date", filters, held),
        day("until", "To date", filters, held),
    ]
    if verdicts:
        labels = {verdict: verdict.capitalize() for verdict in VERDICTS}
        controls.append(select("verdict", "Verdict", "Any verdict", options(labels), filters.verdict))
        controls.append(_note(filters))
    return controls


def more(database: Database, filters: Filters) -> list[Any]:
    """The "More filters" panel: a control for each filter that has a label."""
    query = address.query_of(filters)
    offered = choices(database, Filters(include_samples=filters.include_samples))
    saved = {each.name: each.name for each in saved_spots(database)}
    in_address = {filters.spot: spot_words(filters.spot, chosen_game(filters))} if filters.spot else {}
    stored = {
        "spot": in_address | saved,
        "room": {values.ROOM.write(room): room or "Unnamed" for room in offered.rooms},
        "players_dealt": {str(size): counted(size, "player") for size in offered.table_sizes},
        "tag": {tag: tag for tag in tags_in_use(database)},
        "position": {position: position for position in offered.positions},
    }

    def control(key: str, each: Filter[Any]) -> Any:
        name, kind = address.PARAMETERS[key], each.type
        chosen = query.get(name)
        if key == "big_blind":
            return _stakes(offered, filters)
        if kind is values.RATE_KEYS:
            return _rates(name, each.label, values.each_of(chosen), filters, saved)
        fixed = map(str, kind.schema.get("enum", ()))
        labels = stored.get(key, {text: chip_text(key, kind.read(text), text) for text in fixed})
        if key in stored or labels:
            return select(name, each.label, "Any", options(labels, chosen), chosen, label=each.label)
        box = {"id": {"filter": name}, "value": chosen or "", "debounce": True, "placeholder": kind.example}
        return dmc.TextInput(label=each.label, rightSection=kind.unit or None, **box)

    sections: dict[str, list[Any]] = {"The hand": [], "The player": []}
    for key, each in FILTERS.items():
        if each.label:
            sections["The player" if each.of_seat else "The hand"].append(control(key, each))
    return [html.Section([html.H3(title), html.Div(controls)]) for title, controls in sections.items()]


def _variant(database: Database, filters: Filters) -> Any:
    played = variants_played(database)
    titles = variant_titles(played)
    labels = {urlencode(address.variant_query(*variant)): titles[variant] for variant in played}
    variant = Filters(game=filters.game, limit=filters.limit, house_rules=filters.house_rules)
    chosen = urlencode(address.query_of(variant))
    if chosen and chosen not in labels:
        labels[chosen] = chosen_variant(filters)
    return select(
        "variant", "Variant", "All variants", options(labels), chosen or None, leftSection=icon("cards")
    )


def _player(database: Database, filters: Filters) -> Any:
    """A select that holds only the chosen name. The rest are fetched when it opens, since that is slow."""
    chosen = whose(database, filters)
    box = select(
        "player",
        "Player",
        "All players",
        [chosen] if chosen else [],
        chosen,
        leftSection=icon("player"),
        searchable=True,
        nothingFoundMessage="Type a name",
    )
    return html.Div(box, id="player-box")  # the select itself does not report being opened


def _note(filters: Filters) -> Any:
    return dmc.TextInput(
        id={"filter": "note"},
        value=filters.note or "",
        debounce=True,
        placeholder="Notes and tags",
        leftSection=icon("search"),
        className="filter-note",
        **{"aria-label": "Search notes and tags"},
    )


def _stakes(offered: Choices, filters: Filters) -> Any:
    def value(stakes: Filters) -> str:
        return urlencode(address.query_of(stakes))

    chosen = Filters(currency=filters.currency, big_blind=filters.big_blind)
    groups: dict[str, Labels] = {}
    for stakes in [*(Filters(currency=each, big_blind=blind) for each, blind in offered.stakes), chosen]:
        if value(stakes):
            name = currency_name(stakes.currency or "Any currency")
            whole = {value(replace(stakes, big_blind=None)): f"{name}, any stakes"} if stakes.currency else {}
            groups.setdefault(name, whole).setdefault(value(stakes), stakes_text(stakes))
    choices = [{"group": name, "items": options(labels)} for name, labels in groups.items()]
    return select("stakes", "Stakes", "Any", choices, value(chosen) or None, label="Stakes", searchable=True)


def _rates(name: str, label: str, chosen: tuple[str, ...], filters: Filters, saved: Labels) -> Any:
    game = chosen_game(filters)
    # A name that only the address has is offered too, so that it can be taken out.
    own = saved | {key: key for key in chosen if key not in RATES_BY_KEY}
    groups: dict[str, Labels] = {"Saved spots": own} if own else {}
    for rate in RATES:
        if game is None or rate.applies_to(game) or rate.key in chosen:
            groups.setdefault(rate.group_for(game or HOLDEM), {})[rate.key] = rate_label(rate, game)
    return dmc.MultiSelect(
        id={"filter": name},
        data=[{"group": group, "items": options(labels)} for group, labels in groups.items()],
        value=list(chosen),
        label=label,
        placeholder="Anything",
        searchable=True,
        clearable=True,
        maxValues=values.MOST_LISTED,
        className=f"filter-{name}",
        clearButtonProps={"aria-label": f"Clear {label.lower()}"},
        comboboxProps={"keepMounted": False},
        **{"aria-label": label},
    )


def options(labels: Labels, chosen: str | None = None) -> list[Any]:
    """A value that only the address names is offered too, or its control would look empty."""
    if chosen is not None and chosen not in labels:
        labels = labels | {chosen: chosen}
    return [{"value": value, "label": label} for value, label in labels.items()]


def select(
    name: str, title: str, placeholder: str, choices: list[Any], value: str | None, **more: Any
) -> Any:
    return dmc.Select(
        id={"filter": name},
        data=choices,
        value=value,
        placeholder=placeholder,
        clearable=True,
        allowDeselect=False,
        className=f"filter-{name}",
        clearButtonProps={"aria-label": f"Clear {title.lower()}"},
        comboboxProps={"keepMounted": False},
        **{"aria-label": title},
        **more,
    )


def day(name: str, label: str, filters: Filters, held: Holdings) -> Any:
    picker = dmc.DatePickerInput(
        id={"filter": name},
        value=address.query_of(filters).get(name),
        placeholder=label,
        defaultDate=f"{viewer.local(held.latest):%Y-%m-%d}" if held.latest else None,
        valueFormat="D MMM YYYY",
        clearable=True,
        leftSection=icon("calendar"),
        clearButtonProps={"aria-label": f"Clear {label.lower()}"},
        **{"aria-label": label},
    )
    return html.Div(picker, className="filter-day")
