"""The Upload page: repeated hands and their reports, where the files are, and choosing folders to watch."""

import json
import runpy
import time
from pathlib import Path

import pytest
from plotly.io.json import to_json_plotly
from sittings import stars_log, store
from written import phh

from dashboard.app import close_app, create_app
from dashboard.http.access.passwords import FULL, Passwords
from dashboard.http.access.public_url import read_public_url
from dashboard.pages.upload import reports, upload
from ingest.files.sources import text_source
from ingest.formats.registry import FORMATS
from ingest.formats.whereabouts import WHEREABOUTS
from replay.rules.house import FIELDS, check_house_rules
from service.imports.importing import KeptRules, import_sources, remove_import, stored_hand
from service.jobs.watcher import watched_paths
from service.presets import COMMON_RULES
from service.watch.folder import Folder
from warehouse.load.imports import list_imports
from warehouse.queries import imports

# The raise from 30 to 50 is legal, unless a raise must double the bet.
SMALL_RAISE = phh("p3 cbr 30, p1 cbr 50, p2 f, p3 f")
DOUBLE = {"_min_raise": "double"}


@pytest.fixture
def app(database):
    app = create_app(database)
    yield app
    close_app(app)


def until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def verdicts(database):
    return [verdict for (verdict,) in database.rows("SELECT verdict FROM hands")]


def report(database, import_id):
    return to_json_plotly(reports.layout(database, {"import": str(import_id)}))


def test_no_rules_on_the_page_keep_the_stored_ones_and_a_new_judgement_is_reported(app, database):
    client = app.server.test_client()

    def drop(rules="", **query):
        path = f"/api/uploads/{client.post('/api/uploads', data=rules, query_string=query).json['upload_id']}"
        client.post(f"{path}/files?name=friday.phh", data=SMALL_RAISE)
        client.post(f"{path}/import")
        until(lambda: client.get(path).json["status"] == "done")
        return client.get(path).json["import_id"]

    first = drop('_min_raise = "double"', keep_rules=1)
    again = drop(keep_rules=1)
    assert verdicts(database) == ["invalid"]
    assert stored_hand(database, 1).hand.house_rules == '{"_min_raise": "double"}'
    assert [each.totals.invalid for each in list_imports(database)] == [1, 1]
    assert "anew" not in report(database, again)

    standard = drop()
    assert verdicts(database) == ["valid"]
    assert "It judged 1 stored hand anew: 1 went from invalid to valid." in report(database, standard)
    assert imports.imports(database).select("valid", "invalid").rows() == [(1, 0)] * 3
    assert imports.files(database, [first], 0, 1).select("valid", "invalid").rows() == [(1, 0)]
    assert "When it was imported, they were: 1 invalid." in report(database, first)

    remove_import(database, standard)
    assert imports.imports(database).select("valid", "invalid").rows() == [(0, 1)] * 2
    assert client.post("/api/uploads?keep_rules=maybe").status_code == 400


def test_a_folder_watched_with_no_rules_keeps_the_stored_ones(database, tmp_path):
    (folder := tmp_path / "logs").mkdir()
    (folder / "friday.txt").write_text(stars_log(1) + "\n\n")
    import_sources(database, [text_source("friday.txt", stars_log(1))], house=DOUBLE, workers=1)
    assert Folder(database, folder, KeptRules(), workers=1).catch_up()
    assert database.rows("SELECT house_rules FROM hands") == [('{"_min_raise": "double"}',)]


def test_a_finished_import_leads_to_my_results_only_if_it_has_a_hero(database):
    mine, theirs = store(database, stars_log(1)), store(database, SMALL_RAISE)
    assert imports.with_a_hero(database, [mine, theirs]) == {mine: 0}
    for import_id, label, path in ((mine, "My results", "/player"), (theirs, "Overview", "/")):
        link = reports.finished(database, import_id).children[-1]
        assert (link.children, link.href) == (label, f"{path}?import={import_id}")


def test_a_finished_import_says_how_many_hands_were_already_stored(database):
    logs = (stars_log(1), stars_log(1), stars_log(2))
    first, again, longer = (str(reports.finished(database, store(database, log))) for log in logs)
    assert "counted twice" not in first
    assert "Nothing is new" in again
    assert "1 duplicate:" in longer


def test_a_chosen_folder_is_watched_across_restarts_until_it_is_stopped(app, database, tmp_path):
    (folder := tmp_path / "logs").mkdir()
    (folder / "inner").mkdir()
    (folder / "a.txt").write_text(stars_log(1) + "\n\n")
    client = app.server.test_client()

    def watch(path, rules=""):
        return client.post("/api/watching", query_string={"folder": str(path)}, data=rules)

    for path, reason in {
        tmp_path / "gone": "There is no folder",
        folder / "a.txt": "is a file",
        "logs": "not a whole path",
        "": "Give the folder's path",
        "/" + "x" * 5000: "4,096",
    }.items():
        assert reason in watch(path).json["error"]
    assert "house rules could not be read" in watch(folder, "_wild = ").json["error"]
    assert watched_paths(database) == []

    assert watch(f'"{folder}"', '_min_raise = "double"').status_code == 201
    until(lambda: client.get("/_news").json["hands"] == 1)
    for path, reason in {folder: "already", folder / "inner": "as part of", tmp_path: "holds"}.items():
        assert reason in watch(path).json["error"]

    chosen = app.server.extensions["folders"]
    chosen.close()
    assert watched_paths(database) == []
    restarted = app.server.extensions["folders"] = type(chosen)(database, app.server.extensions["jobs"])
    restarted.resume()
    assert (watched_paths(database), restarted.folders()) == ([folder], {str(folder): json.dumps(DOUBLE)})
    with app.server.test_request_context():
        assert "Stop watching" in to_json_plotly(upload.layout(database, {}))

    assert client.delete("/api/watching", query_string={"folder": str(folder)}).json["watching"] == []
    restarted.resume()
    assert watched_paths(database) == []


@pytest.mark.parametrize(
    "sharing", [{"loopback": False}, {"public": read_public_url("https://poker.example")}]
)
def test_a_shared_dashboard_shows_the_command_and_watches_nothing(database, tmp_path, sharing):
    password = Passwords(database.path).generate(FULL)
    app = create_app(database, **sharing)
    answer = app.server.test_client().post(
        "/api/watching",
        query_string={"folder": str(tmp_path)},
        headers={"Authorization": f"Bearer {password}"},
    )
    with app.server.test_request_context():
        page = to_json_plotly(upload.layout(database, {}))
    close_app(app)
    assert (answer.status_code, watched_paths(database)) == (403, [])
    assert "--watch FOLDER" in answer.json["error"]
    assert "serve --watch FOLDER" in page
    assert "watch-folder" not in page


def test_every_format_has_its_whereabouts_and_the_manual_has_the_same():
    assert sorted(key for each in WHEREABOUTS for key in each.formats) == sorted(FORMATS)
    script = runpy.run_path(str(Path(__file__).parents[3] / "scripts" / "document_formats.py"))
    assert script["PAGE"].read_text(encoding="utf-8") == script["page"]()
    assert all(each.how in script["page"]() for each in WHEREABOUTS)


def test_the_common_house_rules_are_known_rules():
    for rules in COMMON_RULES.values():
        check_house_rules(rules)
        assert set(rules) <= set(FIELDS)
