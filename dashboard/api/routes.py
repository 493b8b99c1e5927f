"""Puts every HTTP route on the server. A new group of routes is added here."""

from flask import Flask

from dashboard.api import (
    equity,
    export,
    fair_play,
    games,
    hand_files,
    nights,
    recorder,
    results,
    sign_in,
    uploads,
    v1,
)

GROUPS = (
    v1.routes,
    uploads.routes,
    uploads.news,
    uploads.watching,
    hand_files.routes,
    export.routes,
    fair_play.routes,
    games.routes,
    games.who_wins,
    equity.routes,
    recorder.routes,
    results.routes,
    nights.routes,
)


def register(server: Flask) -> None:
    for group in GROUPS:
        server.register_blueprint(group)
    if "login" in server.extensions:
        server.register_blueprint(sign_in.routes)
