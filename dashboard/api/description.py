"""The OpenAPI document. A route accepts exactly the parameters that it lists."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import metadata
from typing import Any

from dashboard.api.checking import JSON, JSON_LINES
from dashboard.api.parameters import CODE, EXPORT, FILTERS, LOG, ORDER, PAGING, SEVERITY, TICKET, Parameter
from dashboard.api.schemas import SCHEMAS, Schema, array, ref

PREFIX = "/api/v1"

_ERRORS = {
    400: "A parameter is unknown or has a bad value, or the body cannot be read.",
    401: "The server needs a password or token.",
    403: "The request is from another site or for another host, or the caller may only read.",
    404: "There is no such thing.",
    413: "The upload is too large.",
    415: "The body's type or encoding cannot be read.",
    429: "There have been too many wrong passwords.",
    500: "A fault in the server.",
    503: "The database cannot answer, or the server is stopping.",
    507: "The server's disk is full.",
}
_BYTES = {"type": "string", "format": "binary"}
_LOG_BODY = {
    "required": True,
    "description": "A log in any format, or a zip or gzip archive of logs: as the body itself, or in a form.",
    "content": {
        "application/octet-stream": {"schema": _BYTES},
        "multipart/form-data": {
            "schema": {
                "type": "object",
                "properties": {
                    "file": array(_BYTES),
                    "rules": {"type": "string", "description": LOG["rules"].meaning},
                },
                "required": ["file"],
            }
        },
        "*/*": {},
    },
}


@dataclass(frozen=True)
class Operation:
    route: str
    summary: str
    answers: Mapping[int, Any]
    parameters: Mapping[str, Parameter] = field(default_factory=dict)


def _answer(meaning: str, schema: Schema, others: Mapping[str, Any] | None = None) -> dict[str, Any]:
    return {"description": meaning, "content": {JSON: {"schema": schema}, **(others or {})}}


_JOB = _answer("The job, as it now stands.", ref("Job"))
_LOCATION = {"Location": {"description": "The job's route.", "required": True, "schema": {"type": "string"}}}
_FILES: Schema = {kind: {} for kind in ("text/plain", "text/csv", "application/vnd.apache.parquet")}

OPERATIONS = {
    "get_description": Operation(
        "GET /openapi.json", "This document", {200: _answer("OpenAPI 3.1.", {"type": "object"})}
    ),
    "get_health": Operation(
        "GET /health", "Whether the server can read its database", {200: _answer("It can.", ref("Health"))}
    ),
    "check_log": Operation(
        "POST /check",
        "Referee a log without storing it",
        {
            200: _answer(
                f"Every hand, whatever its verdict. With `Accept: {JSON_LINES}`, a CheckedHand on each line.",
                ref("Check"),
                {JSON_LINES: {}},
            )
        },
        LOG,
    ),
    "start_import": Operation("POST /imports", "Import a log", {202: _JOB | {"headers": _LOCATION}}, LOG),
    "get_job": Operation("GET /jobs/{job_id}", "Follow an import to its report", {200: _JOB}),
    "cancel_job": Operation("DELETE /jobs/{job_id}", "Stop an import, keeping what it has read", {200: _JOB}),
    "list_imports": Operation(
        "GET /imports", "List imports", {200: _answer("Newest first.", ref("ImportPage"))}, PAGING
    ),
    "get_import": Operation(
        "GET /imports/{import_id}",
        "Fetch an import's report",
        {200: _answer("Its counts, in all and for each file.", ref("ImportReport"))},
    ),
    "list_hands": Operation(
        "GET /hands", "List hands", {200: _answer("A page.", ref("HandPage"))}, PAGING | ORDER | FILTERS
    ),
    "get_hand": Operation(
        "GET /hands/{hand_id}",
        "Fetch a hand with its replay",
        {200: _answer("The hand, and the table at each step.", ref("ReplayedHand"))},
    ),
    "list_findings": Operation(
        "GET /findings",
        "List findings",
        {200: _answer("A page, in the order of the hands' ids.", ref("FindingPage"))},
        PAGING | CODE | SEVERITY | FILTERS,
    ),
    "get_stats": Operation(
        "GET /stats",
        "Statistics, from the valid hands",
        {200: _answer("A row for each variant, as `cardspeak stats --json`.", array(ref("Variant")))},
        FILTERS,
    ),
    "export": Operation(
        "GET /export",
        "Export hands or a table",
        {
            200: {"description": "The file.", "content": _FILES},
            204: {"description": "There is no hand to write."},
        },
        EXPORT | FILTERS,
    ),
    "get_export_report": Operation(
        "GET /export/report",
        "What an export left out or changed",
        {200: _answer("`waiting` if there is no such ticket yet.", ref("ExportReport"))},
        TICKET,
    ),
}


@cache
def release() -> str:
    try:
        return metadata.version("cardspeak")
    except metadata.PackageNotFoundError:  # run from a checkout that is not installed
        return "unknown"


@cache
def document() -> dict[str, Any]:
    paths: dict[str, dict[str, Any]] = {}
    for name, operation in OPERATIONS.items():
        method, path = operation.route.split()
        paths.setdefault(PREFIX + path, {})[method.lower()] = _described(name, operation)
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Cardspeak",
            "version": release(),
            "description": "Referees, stores and replays poker hands. Ids are strings, money is decimal "
            "strings, and times are UTC. Later releases may add routes, parameters and fields.",
        },
        "security": [{}, {"bearer": []}],
        "paths": paths,
        "components": {
            "schemas": SCHEMAS,
            "responses": {f"Error{status}": _answer(text, ref("Error")) for status, text in _ERRORS.items()},
            "securitySchemes": {
                "bearer": {"type": "http", "scheme": "bearer", "description": "If the server has a password."}
            },
        },
    }


def _described(name: str, operation: Operation) -> dict[str, Any]:
    ids = re.findall("{(.*?)}", operation.route)
    takes_log = operation.route.startswith("POST")
    impossible = ([] if ids else [404]) + ([] if takes_log else [413, 415])
    errors = {
        status: {"$ref": f"#/components/responses/Error{status}"}
        for status in _ERRORS
        if status not in impossible
    }
    in_path = [{"name": each, "in": "path", "required": True, "schema": {"type": "string"}} for each in ids]
    in_query = [
        {"name": key, "in": "query", "description": each.meaning, "schema": each.schema}
        | ({"required": True} if each.required else {})
        for key, each in operation.parameters.items()
    ]
    return {
        "operationId": name,
        "summary": operation.summary,
        "parameters": in_path + in_query,
        **({"requestBody": _LOG_BODY} if takes_log else {}),
        "responses": {str(status): answer for status, answer in {**operation.answers, **errors}.items()},
    }
