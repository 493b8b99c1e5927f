"""The routes of /api/v1, the API that programs may rely on. docs/reference/api.md is its manual."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain

from flask import Response, abort, request, url_for

from dashboard import address
from dashboard.address import BadAddress, Query
from dashboard.api import export as exports
from dashboard.api import fair_play, parameters, shapes
from dashboard.api.context import database, fair_play_runs, queue
from dashboard.api.description import JSON, NOTICE, Answer, document, encoded, operation, release
from dashboard.api.description import routes as routes
from dashboard.api.hand_files import NUMBER, hand_or_404, stored_view
from dashboard.api.parameters import FILTERS, LOG, PAGING, Page, filters
from dashboard.api.shapes import Json
from dashboard.api.uploads import Upload, receive
from dashboard.http import errors
from ingest.writers.formats import check_choice
from replay.record.findings import VERDICTS
from service.fairness.answer import as_json
from service.fairness.naming import named
from service.jobs.checking import check_files
from service.jobs.queue import RUNNING, WAITING, Job
from service.people import whose_tournaments
from service.reports import whole_audit
from service.tournaments.entering import enter, take_back
from service.tournaments.reading import tournaments
from warehouse.audit.coverage import ELSEWHERE
from warehouse.filters.choices import holdings
from warehouse.queries import api_lists
from warehouse.stats.stats_json import stats_json

JSON_LINES = "application/x-ndjson"

_CHECKED = f"Every hand, whatever its verdict. With `Accept: {JSON_LINES}`, a CheckedHand on each line."
_JOB = Answer("The job, as it now stands.", shapes.Job)
_TOURNAMENTS = Answer(
    "The latest first.",
    list[shapes.Tournament],
    notice='Says so if some are left out because "me" is in doubt.',
)
_WHO_AM_I = "Heroes of different logs sat together. Say who you are on the People page, or give `player`."
_RESULT = Answer("The tournament as it now stands, if anything is recorded of it.", list[shapes.Tournament])
_NEW_JOB = Answer(_JOB.meaning, shapes.Job, 202, location="The job's route.")

routes.register_error_handler(Exception, errors.answer)


@routes.after_request
def forbid_caching(response: Response) -> Response:
    response.cache_control.no_store = True
    return response


@operation("GET /openapi.json", Answer("OpenAPI 3.1.", Json))
def get_description() -> Json:
    """This document."""
    return document()


@operation("GET /health", Answer("It can.", shapes.Health))
def get_health() -> shapes.Health:
    """Whether the server can read its database."""
    if queue().closed:
        abort(503, "The server is stopping.")
    api_lists.imports(database(), None, 1)  # the count of hands may be cached, so it proves nothing
    jobs = sum(job.status in (WAITING, RUNNING) for job in queue().jobs())
    return {"status": "ok", "version": release(), "hands": holdings(database()).hands, "jobs": jobs}


@operation("POST /check", Answer(_CHECKED, shapes.Check, other_types=(JSON_LINES,)), takes=LOG)
def check_log(query: Query) -> Response:
    """Referee a log without storing it."""
    kind = request.accept_mimetypes.best_match([JSON, JSON_LINES], JSON)
    verdicts: Counter[str] = Counter()
    with _received(query) as upload:
        judged = check_files(upload.files, upload.house, verdicts)
        blocks = chain([next(judged, "")], judged)  # a failure at the start still gets its status
    response = Response(blocks if kind == JSON_LINES else _as_one_object(blocks, verdicts), mimetype=kind)
    response.call_on_close(judged.close)
    response.call_on_close(partial(queue().discard, upload.folder))
    return response


@operation("POST /imports", _NEW_JOB, takes=LOG)
def start_import(query: Query) -> Response:
    """Import a log."""
    with _received(query) as upload:
        job = queue().import_files(upload.folder, upload.files, upload.house)
    response = encoded(_NEW_JOB, _job_json(job))
    response.location = url_for(".get_job", job_id=job.key)
    return response


@operation("GET /jobs/{job_id}", _JOB)
def get_job(job_id: str) -> Json:
    """Follow an import to its report."""
    return _job_json(_find_job(job_id))


@operation("DELETE /jobs/{job_id}", _JOB)
def cancel_job(job_id: str) -> Json:
    """Stop an import, keeping what it has read."""
    queue().cancel(job := _find_job(job_id))
    return _job_json(job)


@operation("GET /imports", Answer("Newest first.", shapes.ImportPage), takes=PAGING)
def list_imports(query: Query) -> Json:
    """List imports."""
    page = Page(query, "imports", "import_id")
    rows = api_lists.imports(database(), page.after[0] if page.after else None, page.size + 1)
    return {"imports": rows[: page.size], "next_cursor": page.next_cursor(rows)}


@operation("GET /imports/{import_id}", Answer("Its counts, in all and for each file.", shapes.ImportReport))
def get_import(import_id: str) -> Json:
    """Fetch an import's report."""
    report = api_lists.import_report(database(), int(import_id)) if NUMBER.fullmatch(import_id) else None
    return report or abort(404, "There is no such import.")


@operation("GET /hands", Answer("A page.", shapes.HandPage), takes=PAGING | parameters.ORDER | FILTERS)
def list_hands(query: Query) -> Json:
    """List hands."""
    chosen = filters(database(), query)
    if query.get("order") == "id":
        page = Page(query, "hands by id", "hand_id")
        keys = api_lists.hands_by_id(database(), chosen, page.after[0] if page.after else -1, page.size + 1)
    else:
        page = Page(query, "newest hands", "played_at", "hand_id")
        keys = api_lists.newest_hands(database(), chosen, page.after, page.size + 1)
    rows = api_lists.hands(database(), [key["hand_id"] for key in keys[: page.size]])
    return {"hands": [shapes.hand(row) for row in rows], "next_cursor": page.next_cursor(keys)}


@operation("GET /hands/{hand_id}", Answer("The hand, and the table at each step.", shapes.ReplayedHand))
def get_hand(hand_id: str) -> Json:
    """Fetch a hand with its replay."""
    stored = hand_or_404(hand_id)
    if not (rows := api_lists.hands(database(), [stored.hand_id])):  # it has just been removed
        abort(404, "There is no such hand.")
    actions = api_lists.actions(database(), stored.hand_id)
    return shapes.replayed_hand(rows[0], actions, stored_view(stored).replay, stored.hand.text)


@operation(
    "GET /findings",
    Answer("A page, in the order of the hands' ids.", shapes.FindingPage),
    takes=PAGING | parameters.FINDING | FILTERS,
)
def list_findings(query: Query) -> Json:
    """List findings."""
    chosen, page = filters(database(), query), Page(query, "findings", "hand_id", "finding_index")
    code, severity = query.get("code"), query.get("severity")
    rows = api_lists.findings(database(), chosen, code, severity, page.after or (-1, 0), page.size + 1)
    return {"findings": rows[: page.size], "next_cursor": page.next_cursor(rows)}


@operation(
    "GET /stats",
    Answer("A row for each variant, as `cardspeak stats --json`.", list[shapes.Variant]),
    takes=FILTERS,
)
def get_stats(query: Query) -> object:
    """Statistics, from the valid hands."""
    return stats_json(database(), filters(database(), query))


@operation("GET /audit", Answer("Every warning, and what was not tested.", shapes.Audit))
def get_audit() -> Json:
    """Follow the stacks, the button and the blinds from hand to hand."""
    warnings, coverage = whole_audit(database())
    untested = [each._asdict() for each in coverage.untested]
    never = f"{ELSEWHERE} Those are for Fair play: `cardspeak fairness`, or the page /fair-play."
    return {"warnings": warnings, **coverage._asdict(), "untested": untested, "never_tested": never}


@operation("GET /tournaments", _TOURNAMENTS, takes=FILTERS)
def list_tournaments(query: Query) -> object:
    """List your tournaments."""
    chosen = filters(database(), query)
    response = encoded(_TOURNAMENTS, [each.as_json() for each in tournaments(database(), chosen)])
    if whose_tournaments(database(), chosen):
        response.headers[NOTICE] = _WHO_AM_I
    return response


@operation("PATCH /tournaments", _RESULT, takes=parameters.TOURNAMENT | parameters.RESULT)
def enter_result(query: Query) -> object:
    """Enter or correct your result in a tournament."""
    fields = {name: query[name] for name in parameters.RESULT if name in query}
    try:
        now = enter(database(), query["room"], query["tournament"], fields)
    except ValueError as error:
        abort(400, str(error))
    return [now.as_json()] if now else []


@operation("DELETE /tournaments", _RESULT, takes=parameters.TOURNAMENT)
def take_back_result(query: Query) -> object:
    """Take back what you entered for a tournament."""
    try:
        now = take_back(database(), query["room"], query["tournament"])
    except LookupError as error:
        abort(404, str(error))
    return [now.as_json()] if now else []


@operation(
    "GET /fairness",
    Answer("As `cardspeak fairness --json`, or `--html`.", shapes.Fairness, other_types=("text/html",)),
    takes=parameters.FAIRNESS | FILTERS,
)
def get_fairness(query: Query) -> object:
    """Test the deal, the rake and pairs of players."""
    report = fair_play_runs().report(filters(database(), query))
    if query.get("format") == "html":
        return fair_play.as_file(report, query)
    return as_json(named(database(), report, parameters.switch(query, "hide_names")))


@operation(
    "GET /export",
    Answer("The file.", other_types=("text/plain", *exports.TABLE_TYPES.values())),
    Answer("There is no hand to write.", status=204),
    takes=parameters.EXPORT | FILTERS,
)
def export(query: Query) -> Response:
    """Export hands or a table."""
    try:
        check_choice(query["format"], query.get("table"))
    except ValueError as error:
        raise BadAddress(str(error), "table") from None
    return exports.send(query | address.query_of(filters(database(), query)))


@operation(
    "GET /export/report",
    Answer("`waiting` if there is no such ticket yet.", shapes.ExportReport),
    takes=parameters.TICKET,
)
def get_export_report(query: Query) -> Response:
    """What an export left out or changed."""
    return exports.report(query["ticket"])


@contextmanager
def _received(query: Query) -> Iterator[Upload]:
    """Saves the request's logs in a new folder, which is deleted if the block fails."""
    folder = queue().new_folder()
    try:
        yield receive(folder, query)
    except BaseException:
        queue().discard(folder)
        raise


def _find_job(job_id: str) -> Job:
    job = queue().job(job_id)
    if job is None or job.folder is None:
        abort(404, "There is no such job. A restart forgets them, but /api/v1/imports has the reports.")
    return job


def _job_json(job: Job) -> Json:
    progress = job.progress()  # first, so that a job that is seen to be done has its report
    report = None if job.import_id is None else api_lists.import_report(database(), job.import_id)
    return {"job_id": job.key, "name": job.name, **progress, "share": job.pace.share(), "report": report}


def _as_one_object(blocks: Iterator[str], verdicts: Counter[str]) -> Iterator[str]:
    yield '{"hands": ['
    for index, lines in enumerate(blocks):
        yield (",\n" if index else "\n") + lines.rstrip("\n").replace("\n", ",\n")
    counts = {"hands": verdicts.total()} | {verdict: verdicts[verdict] for verdict in VERDICTS}
    yield f'\n], "counts": {json.dumps(counts)}}}\n'
