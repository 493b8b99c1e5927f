import io
import json
import re

import polars as pl
import pytest
from flask import Flask

from dashboard.api import export
from dashboard.app import close_app, create_app
from service.imports.importing import remove_import
from warehouse.db.database import DatabaseError


@pytest.fixture
def client(loaded):
    app = create_app(loaded)
    yield app.server.test_client()
    close_app(app)


def table(client, **query):
    return pl.read_csv(io.BytesIO(client.get("/api/export", query_string={"format": "csv", **query}).data))


def test_a_download_has_a_safe_name_and_a_report(client):
    response = client.get("/api/export?format=pokerstars&ticket=one")
    disposition = response.headers["Content-Disposition"]
    assert re.fullmatch(r'attachment; filename="cardspeak-hands-[\d-]+\.txt"', disposition)
    assert response.text.count("PokerStars Hand #") == 3
    report = client.get("/api/export/report?ticket=one").json
    assert (report["status"], report["written"]) == ("done", 3)
    assert report["left_out"] == {"PokerStars text cannot hold Iron Cross.": 1}


def test_no_hand_is_no_file(client):
    assert client.get("/api/export?format=ohh&game=iron-cross").status_code == 204


def test_the_lists_filters_apply(client):
    assert table(client, code="bet-too-small")["verdict"].to_list() == ["invalid"]
    [finding] = table(client, table="findings", code="bet-too-small").to_dicts()
    assert (finding["code"], finding["source"]) == ("bet-too-small", "kitchen_table.phhs")
    columns = json.dumps({"player": {"filterType": "text", "type": "equals", "filter": "omar"}})
    assert set(table(client, table="players", columns=columns)["player"]) == {"Omar"}


@pytest.mark.parametrize(
    "query",
    [
        {"format": "../x"},
        {"table": "hands; DROP TABLE hands"},
        {"anonymize": "yes"},
        {"since": "May"},
        {"columns": "[1]"},
        {"columns": '{"text": {"filterType": "text", "type": "equals", "filter": "a"}}'},
        {"columns": '{"pot": {"filterType": "number", "type": "equals", "filter": "a"}}'},
        {"columns": '{"pot": {"filterType": "text", "type": "equals", "filter": "a"}}'},
    ],
)
def test_a_bad_parameter_is_refused(client, query):
    response = client.get("/api/export", query_string={"format": "csv", **query})
    assert (response.status_code, list(response.json)) == (400, ["error"])


def test_another_site_cannot_start_an_export(client):
    assert client.get("/api/export?format=csv", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403


def reopen(database):
    with database.closed_meanwhile():
        pass


@pytest.mark.parametrize(
    ("format_key", "change", "cause"),
    [
        ("csv", reopen, "restored or reopened"),
        ("phh", lambda database: remove_import(database, 1), "removed"),
    ],
)
def test_an_export_that_loses_its_hands_fails_and_says_so(
    loaded_database, monkeypatch, format_key, change, cause
):
    monkeypatch.setattr("warehouse.queries.exporting.hand_batches.__defaults__", (1,))
    monkeypatch.setattr("service.export.stored._TEXTS_IN_A_BATCH", 1)
    monkeypatch.setattr("service.export.hands._HANDS_IN_A_BLOCK", 1)
    server = Flask(__name__)
    server.extensions["database"] = loaded_database
    server.register_blueprint(export.routes)
    client = server.test_client()
    download = client.get(f"/api/export?format={format_key}&ticket=one")
    change(loaded_database)
    with pytest.raises(DatabaseError, match=cause):
        download.get_data()
    report = client.get("/api/export/report?ticket=one").json
    assert (report["status"], report["written"], report["lines"]) == ("failed", 1, [])
    assert cause in report["error"]


def test_an_export_that_fails_before_its_first_byte_leaves_the_page_in_place(client, monkeypatch):
    monkeypatch.setattr("warehouse.queries.exporting._STILL_STORED", "SELECT 0 * ? * ?")
    assert client.get("/api/export?format=parquet&ticket=one").status_code == 204
    assert "removed" in client.get("/api/export/report?ticket=one").json["error"]
    assert client.get("/api/v1/export?format=parquet&ticket=one").status_code == 503
