"""Tells open pages how many hands there are, and what is being watched. assets/news.js asks and shows it."""

from functools import lru_cache
from typing import Any

from dash import ClientsideFunction, Dash, Input
from flask import Response, jsonify

from dashboard.watcher import watched_folders
from warehouse import watched
from warehouse.database import Database


def register(app: Dash, database: Database) -> None:
    @lru_cache(maxsize=1)
    def hands(_revision: int) -> int:
        return watched.hands_stored(database)

    def news() -> Response:
        answer: dict[str, Any] = {"hands": hands(database.revision), "watching": watched_folders(database)}
        response = jsonify(answer)
        response.cache_control.no_store = True
        return response

    app.server.add_url_rule("/_news", view_func=news)
    # Whenever a page or the list of imports is drawn, it has all the hands so far.
    for drawn in ([Input("url", "pathname"), Input("url", "search")], [Input("revision-shown", "data")]):
        app.clientside_callback(ClientsideFunction("news", "caughtUp"), *drawn)  # type: ignore[no-untyped-call]
