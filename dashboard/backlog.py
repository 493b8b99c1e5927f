"""Says that a page does not cover every hand yet."""

from typing import Any

from dash import html

from dashboard.widgets import icon
from dashboard.wording import counted


def backlog_notice(hands: int, what: str) -> Any:
    """None if no hands are waiting."""
    if not hands:
        return None
    waiting = counted(hands, "new or changed hand")
    text = f"Still working out {what}. Tables with about {waiting} are not shown yet."
    parts = [icon("info"), html.Span(text), html.A("Reload", href="")]
    return html.Div(parts, className="notice warning", role="status")
