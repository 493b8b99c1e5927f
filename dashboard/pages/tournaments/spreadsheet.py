"""The list of tournaments as a CSV file."""

from collections.abc import Sequence
from typing import Any

import polars as pl
from dash import dcc, html

from dashboard.address import Query
from dashboard.ui.widgets import icon
from ingest.writers.tables import csv_blocks
from warehouse.tournaments.result import Result

_COLUMNS = (
    *("room", "tournament", "name", "kind", "game", "limit", "started_at", "currency", "entries", "cost"),
    *("entrants", "place", "prize_currency", "prize", "bounties", "ticket", "net", "hands"),
)


def button(query: Query) -> Any:
    """tournaments.py answers it, with the tournaments that this query chooses."""
    press = html.Button([icon("download"), "Download CSV"], id="tournaments-csv", className="button small")
    return html.Div(
        [press, dcc.Store(id="tournaments-listed", data=query), dcc.Download(id="tournaments-file")]
    )


def csv_text(results: Sequence[Result]) -> str:
    """What is unknown is left empty."""
    frame = pl.DataFrame({name: [getattr(each, name) for each in results] for name in _COLUMNS})
    return b"".join(csv_blocks([frame])).decode()
