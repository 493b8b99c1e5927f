"""Builds the Dash app for one database."""

import mimetypes

from dash import ClientsideFunction, Dash, Input, _dash_renderer, html, set_props

from dashboard import routing, shell
from dashboard.api import routes
from dashboard.asset_files import ASSETS
from dashboard.http import bodies, errors, guard, traffic
from dashboard.http.access import login
from dashboard.http.access.public_url import PublicUrl
from dashboard.ui.widgets import empty_state
from service.fairness.runs import Runs
from service.jobs.chosen_folders import ChosenFolders
from service.jobs.queue import JobQueue
from warehouse.db.database import Database, DatabaseError
from warehouse.spots.definition import BadSpot

# dash-mantine-components 3 needs React 19, and Dash would load 18. Its one public way to choose is an
# environment variable that is read on import and prints a notice, so a private call is used.
REACT_VERSION = "19.2.4"
# Windows takes a file's type from its registry, which may call a script plain text. Browsers then refuse it.
_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(database: Database, loopback: bool = True, public: PublicUrl | None = None) -> Dash:
    """The dashboard and its API. It has a login, unless it is on `loopback` with no `public` address.

    With `loopback`, only requests addressed to a loopback name, or the public one, are answered.
    """
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    _dash_renderer._set_react_version(REACT_VERSION)  # type: ignore[no-untyped-call]
    app = Dash(
        __name__,
        title="Cardspeak",
        update_title=None,
        assets_folder=str(ASSETS),
        assets_ignore=r"\.mjs$",  # a page imports its own modules when it opens
        # Dash loads the folders in sorted order, but shared/ must come first so that a page can override it.
        assets_path_ignore=["^shared$"],
        external_stylesheets=_shared_assets("*.css"),
        external_scripts=_shared_assets("*.js"),
        index_string=shell.INDEX,
        suppress_callback_exceptions=True,
        add_log_handler=False,
        enable_mcp=False,
        shared_storage=None,
        on_error=_show_failure,
    )
    app.layout = shell.layout
    queue = JobQueue(database)
    app.server.extensions.update(database=database, jobs=queue)
    app.server.extensions["fair play"] = Runs(database, queue)
    app.server.extensions["public url"] = public
    bodies.register(app.server)
    # These two come before anything else that looks at a request.
    guard.register(app.server, loopback, public)
    if public or not loopback:
        login.register(app, login.Login(database.path, public))
    else:  # only someone at this computer may choose what is read from its disk
        app.server.extensions["folders"] = ChosenFolders(database, queue)
    traffic.register(app.server, queue)
    errors.register(app.server)
    routes.register(app.server)
    routing.register(app, database)
    # Whenever a page or the list of imports is drawn, it has all the hands so far.
    for drawn in ([Input("url", "pathname"), Input("url", "search")], [Input("revision-shown", "data")]):
        app.clientside_callback(ClientsideFunction("news", "caughtUp"), *drawn)  # type: ignore[no-untyped-call]
    return app


def close_app(app: Dash) -> None:
    """Stops any watching and import, and deletes its uploaded files. Call it before closing the database."""
    if folders := app.server.extensions.get("folders"):
        folders.close()
    app.server.extensions["fair play"].close()
    app.server.extensions["jobs"].close()


def _show_failure(error: Exception) -> None:
    """Puts the cause of a callback's failure on the page, which would otherwise stay blank."""
    if isinstance(error, DatabaseError):
        shown = empty_state("info", "The database cannot answer", str(error))
    elif isinstance(error, BadSpot):  # renamed or deleted since the page was drawn
        reload = html.A("Reload", href="", className="button")
        shown = empty_state("search", "A saved spot has gone", str(error), reload)
    else:
        raise error
    set_props("page", {"children": shown})


def _shared_assets(pattern: str) -> list[str]:
    """The addresses of the matching files under assets/shared/, in sorted order."""
    return sorted(
        f"/assets/{path.relative_to(ASSETS).as_posix()}" for path in (ASSETS / "shared").rglob(pattern)
    )
