"""A report on fair play as one HTML file for a room's support desk. It has no script, and loads nothing."""

from pathlib import Path

from dashboard.asset_files import asset_text
from dashboard.pages.fair_play import sections
from dashboard.pages.fair_play.markup import Markup, tag
from replay.wording import counted
from service import __version__
from service.fairness import answer
from service.fairness.outcome import ListedHand, Report, room_name
from service.sidecar_files import is_database, own_files
from warehouse.db.drafts import draft_of, put_in_place

_STYLES = ("shared/base.css", "fair_play/report.css")
_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Fair play report · Cardspeak</title>
<style>
@page {{ margin: 14mm; }}
{styles}</style>
</head>
{body}
</html>
"""
_REWRITTEN = (
    "Names are hidden, so each hand is written afresh from its log, with stand-ins and no chat. "
    "Its number, time, cards and bets are the log's."
)


def printable_html(report: Report) -> bytes:
    """`report` must have its sources."""
    with_text = {each.hand_id for each in report.sources}
    medium = sections.Medium(
        True, lambda hand_id: f"#hand-{hand_id}" if hand_id in with_text else None, _time
    )
    made = f"Worked out by Cardspeak {__version__} from the player's own hand histories. Times are UTC."
    parts = [
        tag(
            "div.page-heading", tag("h1", "Fair play report"), tag("p", answer.scope(report)), tag("p", made)
        ),
        sections.opening(report),
        sections.luck(report),
        *sections.flagged(report, medium),
        sections.by_room(report, medium),
        sections.not_tested(report, medium),
        _methods(report),
        _sources(report),
    ]
    styles = asset_text(*_STYLES)
    body = tag("body.fair-paper", tag("main.fair-report", parts))
    return _PAGE.format(styles=styles, body=body).encode("utf-8", "replace")


def check_target(target: Path, database: Path) -> None:
    """Raises ValueError if the report must not, or cannot, be saved under this name."""
    if target.is_dir():
        raise ValueError(f"{target} is a folder. Give the report the name of a file.")
    if not target.parent.is_dir():
        raise ValueError(f"There is no folder {target.parent} for the report.")
    is_own = target.resolve() in [each.resolve() for each in (database, *own_files(database))]
    if is_own or is_database(target):
        raise ValueError(f"{target} belongs to a database, and is never overwritten. Choose another name.")


def save(report: Report, target: Path) -> None:
    """A file takes its name only when it is whole."""
    if target.exists() and not target.is_file():  # a pipe or a device, which must not be replaced
        target.write_bytes(printable_html(report))
        return
    with draft_of(target.resolve()) as draft:
        draft.write_bytes(printable_html(report))
        put_in_place(draft, target.resolve())


def _time(hand: ListedHand) -> str:
    return hand.played_at.isoformat(" ", "seconds").removesuffix(" 00:00:00") if hand.played_at else ""


def _methods(report: Report) -> Markup:
    methods = dict.fromkeys((each.title, each.method) for each in report.results if each.ran)
    told = [tag("p", tag("b", f"{title}. "), method) for title, method in methods]
    return tag("section.panel.fair-methods", tag("h2", "Method"), tag("p", answer.HOW_FLAGGED), told)


def _sources(report: Report) -> Markup | None:
    if not report.sources:
        return None
    texts = {each.hand_id: each.text for each in report.sources}
    shown = []
    for result in report.results:
        for hand in result.hands:
            if (text := texts.pop(hand.hand_id, None)) is not None:
                heading = tag("h3", f"{sections.hand_title(hand)}, {room_name(result.room)}")
                why = tag("p.muted", f"{result.title}. {hand.note}")
                shown.append(tag("article", heading, why, tag("pre", text), id=f"hand-{hand.hand_id}"))
    note = f"The text of {counted(len(shown), 'hand')}: the most telling of each test, those flagged first."
    told = tag("p", note, f" {_REWRITTEN}" if report.names_hidden else None)
    return tag("section.panel.fair-sources", tag("h2", "The hands"), told, tag("div", shown))
