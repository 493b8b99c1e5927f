"""Dropping files, pasting a hand, and watching the import. assets/upload/upload.mjs sends the files."""

from typing import Any

import dash_mantine_components as dmc  # type: ignore[import-untyped]
from dash import ALL, Dash, Input, Output, State, ctx, dcc, html, no_update
from dash.exceptions import PreventUpdate

from dashboard import address
from dashboard.address import Query
from dashboard.http.access.rights import may_write, read_only
from dashboard.pages.page import UPLOAD_SECTION, Page
from dashboard.pages.upload import reports, ways_in
from dashboard.pages.upload.ways_in import button
from dashboard.ui.widgets import panel
from replay.wording import counted
from service.jobs.queue import FAILED, REFEREEING, RUNNING, WAITING, Job, JobQueue
from service.samples import has_samples
from warehouse.db.database import Database
from warehouse.queries import imports

POLL_MS = 600


def layout(database: Database, query: Query) -> Any:
    return html.Div(
        [
            html.Div(id="sending", className="jobs"),
            html.Div(id="jobs", className="jobs"),
            html.Div(id="finished", className="jobs", role="status"),
            None if "import" in query else ways_in.layout(database),
            html.Div(_imports(database, query), id="imports", className="stack"),
            _removal_dialog(),
            dcc.Interval(id="poll", interval=POLL_MS, disabled=True),
            dcc.Store(id="jobs-changed"),
            dcc.Store(id="jobs-shown"),
            dcc.Store(id="revision-shown", data=database.revision),
            dcc.Store(id="newest-before", data=imports.newest(database)),
            dcc.Store(id="to-remove"),
        ],
        className="stack",
    )


def _imports(database: Database, query: Query) -> list[Any]:
    """The reports, and under them the offer of the samples if they are not there."""
    if "import" in query or not may_write() or has_samples(database):
        return [reports.layout(database, query)]
    load = button("Load sample hands", "samples")
    load.id = {"samples": "load"}
    about = "Simulated hands to try the pages on. They step aside once you have hands of your own."
    return [reports.layout(database, query), panel("Samples", load, about)]


def register(app: Dash, database: Database) -> None:
    importer: JobQueue = app.server.extensions["jobs"]

    @app.callback(
        Output("jobs", "children"),
        Output("poll", "disabled"),
        Output("jobs-shown", "data"),
        Input("poll", "n_intervals"),
        Input("jobs-changed", "data"),
        State("jobs-shown", "data"),
    )
    @read_only
    def show_jobs(_tick: int, _changed: object, shown: int | None) -> tuple[Any, ...]:
        jobs = [job for job in importer.jobs() if job.status in (WAITING, RUNNING, FAILED)]
        idle = all(job.status == FAILED for job in jobs)
        finished = importer.finished
        return [_job(job) for job in jobs], idle, no_update if finished == shown else finished

    # Apart from the poll, which would otherwise overtake a slow report for ever.
    @app.callback(
        Output("imports", "children"),
        Output("finished", "children"),
        Output("revision-shown", "data"),
        Input("jobs-shown", "data"),
        State("revision-shown", "data"),
        State("newest-before", "data"),
        State("url", "search"),
        prevent_initial_call=True,
    )
    @read_only
    def show_imports(_finished: int, shown: int, before: int, search: str) -> tuple[Any, Any, int]:
        revision = database.revision
        if revision == shown:
            raise PreventUpdate
        newest = imports.newest(database)
        finished = reports.finished(database, newest) if newest > before else None
        return _imports(database, address.parse_query(search)), finished, revision

    @app.callback(Output("watched", "children"), Input("watched-changed", "data"), prevent_initial_call=True)
    @read_only
    def show_watched(_changed: object) -> list[Any]:
        return ways_in.watched()

    @app.callback(
        Output("removal", "opened"),
        Output("removal-text", "children"),
        Output("to-remove", "data"),
        Input({"remove": ALL}, "n_clicks"),
        Input("keep-import", "n_clicks"),
        prevent_initial_call=True,
    )
    @read_only
    def ask_before_removing(_remove: list[int], _keep: int) -> tuple[Any, ...]:
        if not ctx.triggered_id or not ctx.triggered[0]["value"]:
            raise PreventUpdate  # a button was drawn, not pressed
        if ctx.triggered_id == "keep-import":
            return False, no_update, None
        import_id = ctx.triggered_id["remove"]
        return True, _removal_text(database, import_id), import_id

    @app.callback(
        Output("removal", "opened", allow_duplicate=True),
        Output("jobs-changed", "data"),
        Input("confirm-removal", "n_clicks"),
        State("to-remove", "data"),
        prevent_initial_call=True,
    )
    def remove_import(clicks: int, import_id: int | None) -> tuple[bool, str]:
        if not clicks or import_id is None:
            raise PreventUpdate
        importer.remove(import_id, imports.name_of(database, import_id) or "")
        return False, f"removal {clicks}"

    @app.callback(
        Output("jobs-changed", "data", allow_duplicate=True),
        Input({"samples": ALL}, "n_clicks"),
        prevent_initial_call=True,
    )
    def load_samples(clicks: list[int | None]) -> str:
        if not any(clicks):
            raise PreventUpdate
        importer.load_samples()
        return f"samples {importer.finished} {clicks}"


def _job(job: Job) -> Any:
    removal = job.verb != REFEREEING  # or other work with no measure, which cannot be stopped
    if job.status == FAILED:
        failure = f"{job.verb} {job.name} failed. " if removal else f"Could not import {job.name}. "
        text = html.Span([html.Strong(failure), job.error])
        return html.Div(
            [text, button("Dismiss", "cancel", "small", job.key)], className="notice error", role="alert"
        )
    share = job.pace.share()
    state = "Waiting its turn" if job.status == WAITING else ""
    if job.status == RUNNING and not removal:
        state = _progress(job)
    line = [
        html.Strong(f"{job.verb} {job.name}"),
        html.Span(state, className="muted"),
        None
        if removal
        else button("Stop", "cancel", "small disabled" if job.cancel.is_set() else "small", job.key),
    ]
    bar = html.Progress() if removal else html.Progress(value=f"{share:.3f}", max="1")
    return html.Div([html.Div(line), bar], className="panel job", key=job.key)


def _progress(job: Job) -> str:
    if job.cancel.is_set():
        return f"Stopping, and keeping {counted(job.pace.hands, 'hand')}"
    return f"{job.pace.share():.0%} · {job.pace.words()}" if job.pace.hands else "Starting"


def _removal_dialog() -> Any:
    buttons = [
        dmc.Button("Keep it", id="keep-import", variant="default"),
        dmc.Button("Remove import", id="confirm-removal", color="red.9"),
    ]
    return dmc.Modal(
        [
            html.P(id="removal-text", className="dialog-text"),
            dmc.Group(buttons, justify="flex-end", gap="sm"),
        ],
        id="removal",
        title=html.Strong("Remove this import?"),
        centered=True,
    )


def _removal_text(database: Database, import_id: int) -> list[Any]:
    if imports.is_recorded(database, import_id):
        one = imports.imports(database, import_id).row(0, named=True)
        return [
            html.Strong("Every recorded hand will be deleted"),
            f", with its ledger: {counted(one['hands'], 'hand')} from {counted(one['files'], 'night')}. "
            "This cannot be undone. To keep a copy, export them from Hands first.",
        ]
    return [
        "The hands, summaries and ledgers of ",
        html.Strong(imports.name_of(database, import_id)),
        " will be deleted from the database, except those that another import also supplied. "
        "Those lose any house rules that this import gave them. Your own files are not touched.",
    ]


PAGE = Page(
    "/upload",
    "Upload",
    "Every hand is refereed as it is imported.",
    UPLOAD_SECTION,
    layout,
    timed=True,
    for_writers=True,
    callbacks=register,
)
