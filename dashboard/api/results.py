"""The players' page of one group's results. Its key stands in for the password.

It is plain HTML that holds its own styles, as every asset and callback stays behind the login. It has only
names, dates and amounts: a night's problems are left out, since their words may name a card.
"""

from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime
from decimal import Decimal
from functools import cache
from zoneinfo import ZoneInfo

from flask import Blueprint, Response, request
from markupsafe import Markup

from dashboard.api.context import database
from dashboard.asset_files import asset_text
from replay.wording import counted, money
from service.wording import currency_name
from warehouse.db.failures import DatabaseError
from warehouse.derived import stored_nights
from warehouse.derived.refreshing import catch_up
from warehouse.derived.stale import NIGHTS
from warehouse.filters.days import is_date_alone
from warehouse.nights import words
from warehouse.nights.night import Night, Summary
from warehouse.nights.standings import Standings, chosen, standings
from warehouse.user import group_links

PREFIX = "/results/"

_PAGE = Markup("""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>{title} · Cardspeak</title>
<link rel="icon" href="data:,">
<style>{styles}</style>
</head>
<body class="players-page"><main class="stack"><h1>{title}</h1>{body}</main></body>
</html>""")

routes = Blueprint("results", __name__)


@routes.get(f"{PREFIX}<key>", provide_automatic_options=False)
def show(key: str) -> Response:
    link = group_links.find(database(), key)
    if link is None:
        return _page("No such link", [_text("It may have been withdrawn. Ask your host for a new one.")], 404)
    waiting = catch_up(database(), NIGHTS)
    # Catching up may number the groups anew.
    link = group_links.find(database(), key) or link._replace(group=None)
    nights = [] if link.group is None else chosen(stored_nights.summaries(database()), link.group)

    def local(stored: datetime) -> date:
        if is_date_alone(database(), stored) or stored.year in (date.min.year, date.max.year):
            return stored.date()
        return stored.replace(tzinfo=UTC).astimezone(ZoneInfo(link.zone)).date()

    if (number := request.args.get("night")) is None:
        late = [_text("Some nights may still be being worked out.")] if waiting else []
        return _page(link.group or "Results", [*late, *_group(nights, local)])
    back = _link(link.group or "Results", "?")
    own = [each.night_id for each in nights if str(each.night_id) == number]
    night = stored_nights.night_of(database(), own[0]) if own else None
    if night is None:
        return _page("No such night", [back], 404)
    return _page(words.title_text(night, local), [back, *_night(night)])


@routes.errorhandler(DatabaseError)
def _unavailable(_error: DatabaseError) -> Response:
    """The error's own words may name a file, which is no business of the players."""
    return _page("Not available", [_text("The results cannot be read just now. Try again soon.")], 503)


def _group(nights: list[Summary], local: words.Local) -> list[Markup]:
    if not nights:
        return [_text("There are no nights here yet.")]
    years = {night.night_id: str(day.year) for night in nights if (day := words.day_of(night, local))}
    seasons = sorted(set(years.values()), reverse=True)
    season = request.args.get("season", "")
    if season in seasons:
        nights = [night for night in nights if years.get(night.night_id) == season]
    tabs = [_link("All time", "?", season not in seasons)]
    tabs += [_link(each, f"?season={each}", each == season) for each in seasons]
    rows = [
        [
            _link(words.title_text(night, local), f"?night={night.night_id}"),
            *(words.shareable(f"{top.name} {night.money(top.net, True)}") for top in night.people[:1]),
        ]
        for night in nights
    ]
    return [
        Markup("<nav>{}</nav>").format(Markup().join(tabs)) if len(seasons) > 1 else Markup(),
        *map(_standings, standings(nights)),
        _panel("Nights", _table(["Night", "Biggest winner"], rows, "worded")),
    ]


def _standings(own: Standings) -> Markup:
    rows = [
        [
            Markup("{}. <bdi>{}</bdi>").format(place, each.name),
            len(each.nets),
            each.nights_won,
            _net(each.net, own.currency),
        ]
        for place, each in enumerate(own.people, 1)
    ]
    about = f"{counted(len(own.nights), 'night')} · {currency_name(own.currency)}"
    if off := sum(night.has_gaps for night in own.nights):
        about += f" · {off} not settled"
    return _panel("Standings", _text(about), _table(["Player", "Nights", "Won", "Net"], rows))


def _night(night: Night) -> list[Markup]:
    results = [
        [each.name, night.cash(night.worth(each.bought_in)), _net(night.won(each), night.settled_in)]
        for each in night.people
    ]
    payments = [
        [
            Markup("<bdi>{}</bdi> pays <bdi>{}</bdi>{}").format(
                each.payer, each.payee, " (paid)" * each.paid
            ),
            night.cash(each.amount),
        ]
        for each in night.payments
    ]
    off = "These payments do not settle the night yet. Ask your host." * night.is_off
    owed = _table(["Payment", "Amount"], payments) if payments else _text("No payments.")
    notes = map(_text, (words.rate_text(night), words.shareable(words.count_text(night))))
    return [
        _panel("Results", _table(["Player", "Bought in", "Net"], results), *notes),
        _panel("Settle up", _text(off, "notice warning"), owed),
    ]


def _page(title: str, parts: Iterable[Markup], status: int = 200) -> Response:
    html = _PAGE.format(title=title, styles=_styles(), body=Markup().join(parts))
    return Response(str(html), status, {"Cache-Control": "no-store"}, "text/html")


@cache
def _styles() -> Markup:
    return Markup(asset_text("shared/base.css", "home_game/sharing.css"))


def _panel(title: str, *parts: Markup) -> Markup:
    return Markup('<section class="panel"><h2>{}</h2>{}</section>').format(title, Markup().join(parts))


def _table(headings: list[str], rows: Iterable[Sequence[object]], style: str = "") -> Markup:
    def row(tag: str, cells: Sequence[object]) -> Markup:
        filled = (Markup("<{0}>{1}</{0}>").format(tag, cell) for cell in cells)
        return Markup("<tr>{}</tr>").format(Markup().join(filled))

    lines = [row("th", headings), *(row("td", cells) for cells in rows)]
    return Markup('<table class="{}">{}</table>').format(style, Markup().join(lines))


def _text(text: str, style: str = "muted") -> Markup:
    return Markup('<p class="{}">{}</p>').format(style, text) if text else Markup()


def _link(text: str, href: str, is_current: bool = False) -> Markup:
    return Markup('<a href="{}" aria-current="{}">{}</a>').format(href, str(is_current).lower(), text)


def _net(amount: Decimal, currency: str) -> Markup:
    tone = "up" if amount > 0 else "down" if amount < 0 else ""
    return Markup('<b class="{}">{}</b>').format(tone, money(amount, currency, True))
