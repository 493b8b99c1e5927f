import errno
import re

import pytest
from openapi_core import OpenAPI

from dashboard.api import parameters, v1
from dashboard.api.description import OPERATIONS, PREFIX
from warehouse.db.failures import DatabaseBusy, no_room


def test_the_document_is_valid_and_describes_exactly_the_routes(examples):
    document = examples.get("/openapi.json")
    OpenAPI.from_dict(document)  # raises if it is not valid
    described = {
        (method.upper(), path, f"v1.{operation['operationId']}")
        for path, operations in document["paths"].items()
        for method, operation in operations.items()
    }
    served = {
        (method, re.sub("<(.*?)>", r"{\1}", rule.rule), rule.endpoint)
        for rule in examples.app.server.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith(PREFIX)
    }
    assert served == described


@pytest.mark.parametrize("name", OPERATIONS)
def test_every_route_names_an_unknown_parameter(examples, name):
    method, path = re.sub("{.*}", "1", OPERATIONS[name].route).split()
    answer = examples.call(method, path, 400, {"colour": "red"}).json
    assert answer == {"error": 'This route has no parameter "colour".', "parameter": "colour"}


@pytest.mark.parametrize("method", ["GET", "POST", "DELETE"])
@pytest.mark.parametrize("path", ["/api", "/api/", "/api/v1", "/api/v2/hands", "/api/v1/hands/", "/api/x/y"])
def test_an_unknown_route_is_a_404_in_json(examples, method, path):
    response = examples.client.open(path, method=method)
    assert (response.status_code, response.mimetype) == (404, "application/json")
    assert path in response.json["error"]


@pytest.mark.parametrize(
    ("method", "path", "allowed"),
    [
        ("GET", "/api/v1/check", "POST"),
        ("PUT", "/api/v1/imports", "GET, HEAD, POST"),
        ("DELETE", "/api/v1/hands/1", "GET, HEAD"),
        ("GET", "/api/uploads", "POST"),
    ],
)
def test_a_wrong_method_is_a_405_in_json(examples, method, path, allowed):
    response = examples.client.open(path, method=method)
    assert (response.status_code, response.headers["Allow"]) == (405, allowed)
    assert allowed in response.json["error"]


def test_pages_are_still_html(examples):
    assert examples.client.get("/apiary").mimetype == "text/html"
    assert examples.client.post("/hands").mimetype == "text/html"


@pytest.mark.parametrize("path", ["/hands/99", "/hands/x", f"/hands/{'9' * 30}", "/imports/9", "/jobs/x"])
def test_an_unknown_id_is_a_404(examples, path):
    assert "no such" in examples.get(path, 404)["error"]


def test_a_write_from_another_site_is_a_403(examples, log_text):
    examples.post("/imports", log_text, 403, headers={"Sec-Fetch-Site": "cross-site"})


def test_a_body_of_an_unknown_kind_is_a_415(examples, log_text):
    assert "br" in examples.post("/check", log_text, 415, headers={"Content-Encoding": "br"})["error"]
    assert "mixed" in examples.post("/imports", log_text, 415, content_type="multipart/mixed")["error"]


def test_too_large_an_upload_is_a_413(examples, log_text, monkeypatch):
    monkeypatch.setattr(parameters, "MAX_UPLOAD", 100)
    assert "100 bytes" in examples.post("/check", log_text, 413)["error"]


@pytest.mark.parametrize(
    ("error", "status"),
    [
        (KeyError("a secret"), 500),
        (DatabaseBusy("It is in use."), 503),
        (no_room("hands.duckdb", "read"), 507),
        (OSError(errno.ENOSPC, "No space left on device"), 507),
    ],
)
def test_a_failure_has_its_status(examples, monkeypatch, caplog, error, status):
    def fail(*_):
        raise error

    monkeypatch.setattr(v1, "stats_json", fail)
    monkeypatch.setattr("dashboard.api.hand_files.stored_hand", fail)
    assert "secret" not in examples.get("/stats", status)["error"]
    assert ("a secret" in caplog.text) == (status == 500)
    unversioned = examples.client.get("/api/hands/1/source")
    assert (unversioned.status_code, list(unversioned.json)) == (status, ["error"])


def test_health(api, log_text):
    api.store(log_text)
    health = api.get("/health")
    assert (health["status"], health["hands"], health["jobs"]) == ("ok", 4, 0)
    api.database.close()
    api.get("/health", 503)


def test_a_server_that_is_stopping_is_a_503(api, log_text):
    api.importer.close()
    assert "stopping" in api.post("/imports", log_text, 503)["error"]
    api.get("/health", 503)
