"""A client that holds each request that succeeds, and every answer, to the OpenAPI document."""

import time
from functools import cache

import pytest
from openapi_core import Config, OpenAPI
from openapi_core.contrib.werkzeug import WerkzeugOpenAPIRequest, WerkzeugOpenAPIResponse
from werkzeug import Request

from dashboard.api.description import PREFIX, document
from dashboard.app import close_app, create_app
from warehouse.db.database import Database


def closed(schema):
    """The document allows for later fields. Today's must all be in it."""
    if isinstance(schema, list):
        return [closed(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    shut = {"additionalProperties": False} if "properties" in schema else {}
    return {name: closed(value) for name, value in schema.items()} | shut


@cache
def contract():
    as_text = dict.fromkeys(
        ("application/x-ndjson", "text/csv", "text/html", "application/vnd.apache.parquet"), bytes
    )
    # Checking the document itself takes seconds, so test_api_description.py alone does it.
    config = Config(extra_media_type_deserializers=as_text, spec_validator_cls=None)
    return OpenAPI.from_dict(closed(document()), config)


class Api:
    def __init__(self, database):
        self.database = database
        self.app = create_app(database)
        self.importer = self.app.server.extensions["jobs"]
        self.client = self.app.server.test_client()

    def call(self, method, path, status=200, query=None, **options):
        response = self.client.open(
            PREFIX + path, method=method, query_string=query, buffered=True, **options
        )
        assert response.status_code == status, response.text
        request = WerkzeugOpenAPIRequest(
            Request.from_values(PREFIX + path, method=method, query_string=query)
        )
        if status < 400 and method == "GET":
            contract().validate_request(request)
        contract().validate_response(request, WerkzeugOpenAPIResponse(response))
        return response

    def get(self, path, status=200, **query):
        return self.call("GET", path, status, query).json

    def post(self, path, data, status=200, query=None, **options):
        return self.call("POST", path, status, query, data=data, **options).json

    def ended(self, job):
        deadline = time.monotonic() + 60
        while job["status"] in ("waiting", "running"):
            assert time.monotonic() < deadline
            time.sleep(0.05)
            job = self.get(f"/jobs/{job['job_id']}")
        return job

    def store(self, data, **query):
        return self.ended(self.post("/imports", data, 202, query))["report"]

    def every(self, name, **query):
        rows, cursor = [], {}
        while True:
            page = self.get(f"/{name}", **query, **cursor)
            rows += page[name]
            if page["next_cursor"] is None:
                return rows
            cursor = {"cursor": page["next_cursor"]}


@pytest.fixture
def api(database):
    served = Api(database)
    yield served
    close_app(served.app)


@pytest.fixture(scope="module")
def examples(tmp_path_factory, request):
    """With the example logs stored. Tests must not change it."""
    with Database(tmp_path_factory.mktemp("api") / "hands.duckdb") as database:
        served = Api(database)
        paths = sorted(request.config.rootpath.glob("data/*/*"))
        served.store({"file": [(path.open("rb"), f"{path.parent.name}/{path.name}") for path in paths]})
        yield served
        close_app(served.app)
