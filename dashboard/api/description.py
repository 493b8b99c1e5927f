"""Declares the routes of /api/v1, and writes the OpenAPI document from those declarations."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from typing import Any

from flask import Blueprint, Response
from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from dashboard.api import parameters, shapes
from dashboard.api.parameters import LOG, Parameter
from dashboard.api.shapes import Json

PREFIX = "/api/v1"
JSON = "application/json"
NOTICE = "Cardspeak-Notice"  # a header with a sentence for the user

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
_FORM = {
    "file": {"type": "array", "items": _BYTES},
    "rules": {"type": "string", "description": LOG["rules"].meaning},
}
_LOG_BODY = {
    "required": True,
    "description": "A log in any format, or a zip or gzip archive of logs: as the body itself, or in a form.",
    "content": {
        "application/octet-stream": {"schema": _BYTES},
        "multipart/form-data": {"schema": {"type": "object", "properties": _FORM, "required": ["file"]}},
        "*/*": {},
    },
}

View = Callable[..., Any]

routes = Blueprint("v1", __name__, url_prefix=PREFIX)
OPERATIONS: dict[str, "Operation"] = {}  # by the name of the view


@dataclass(frozen=True)
class Answer:
    """One of a route's successful answers, as the document describes it."""

    meaning: str
    shape: Any = None  # of its JSON: a type from shapes.py
    status: int = 200
    other_types: tuple[str, ...] = ()  # the media types that it may have instead
    location: str = ""  # what its Location header means
    notice: str = ""  # when it has a NOTICE header


@dataclass(frozen=True)
class Operation:
    route: str
    summary: str
    answers: tuple[Answer, ...]
    parameters: Mapping[str, Parameter]


def operation(
    route: str, *answers: Answer, takes: Mapping[str, Parameter] | None = None
) -> Callable[[View], View]:
    """Serves and documents a route such as "GET /hands/{hand_id}". Any parameter not in `takes` is refused.

    The view's docstring is the summary. The view is given the path's ids, and `query` if it takes any. It
    returns a Response, or a value to be encoded in the first answer's shape.
    """

    def declare(view: View) -> View:
        def serve(**ids: str) -> Response:
            query = parameters.read(takes or {})
            found = view(**ids, query=query) if takes else view(**ids)
            return found if isinstance(found, Response) else encoded(answers[0], found)

        method, path = route.split()
        routes.add_url_rule(re.sub("{(.*?)}", r"<\1>", path), view.__name__, serve, methods=[method])
        OPERATIONS[view.__name__] = Operation(route, (view.__doc__ or "").rstrip("."), answers, takes or {})
        return view

    return declare


def encoded(answer: Answer, value: object) -> Response:
    # Flask's own encoder would sort the keys.
    text = json.dumps(_adapter(answer.shape).dump_python(value))
    return Response(text + "\n", answer.status, mimetype=JSON)


@cache
def release() -> str:
    try:
        return metadata.version("cardspeak")
    except metadata.PackageNotFoundError:  # run from a checkout that is not installed
        return "unknown"


@cache
def document() -> Json:
    used = [shapes.Error, *(answer.shape for each in OPERATIONS.values() for answer in each.answers)]
    found, named = TypeAdapter.json_schemas(
        [(shape, "serialization", _adapter(shape)) for shape in used if shape],
        ref_template="#/components/schemas/{model}",
        schema_generator=_UntitledFields,
    )
    schemas = {shape: schema for (shape, _), schema in found.items()}
    paths: dict[str, Json] = {}
    for name, each in OPERATIONS.items():
        method, path = each.route.split()
        paths.setdefault(PREFIX + path, {})[method.lower()] = _operation_json(name, each, schemas)
    errors = {
        f"Error{status}": _answer_json(Answer(text, shapes.Error), schemas)
        for status, text in _ERRORS.items()
    }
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
            "schemas": named["$defs"],
            "responses": errors,
            "securitySchemes": {
                "bearer": {"type": "http", "scheme": "bearer", "description": "If the server has a password."}
            },
        },
    }


class _UntitledFields(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False  # a client generator would make a type of each title


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def _operation_json(name: str, operation: Operation, schemas: Mapping[Any, Json]) -> Json:
    ids = re.findall("{(.*?)}", operation.route)
    takes_log = operation.parameters is LOG
    names_one = ids or operation.route.startswith("DELETE")
    impossible = ([] if names_one else [404]) + ([] if takes_log else [413, 415])
    answers = {str(answer.status): _answer_json(answer, schemas) for answer in operation.answers}
    errors = {
        str(each): {"$ref": f"#/components/responses/Error{each}"}
        for each in _ERRORS
        if each not in impossible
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
        "responses": answers | errors,
    }


def _answer_json(answer: Answer, schemas: Mapping[Any, Json]) -> Json:
    content = {JSON: {"schema": schemas[answer.shape]}} if answer.shape else {}
    content |= {kind: {} for kind in answer.other_types}
    headers = {
        name: {"description": meaning, "required": name == "Location", "schema": {"type": "string"}}
        for name, meaning in (("Location", answer.location), (NOTICE, answer.notice))
        if meaning
    }
    parts = {"description": answer.meaning, "content": content, "headers": headers}
    return {name: part for name, part in parts.items() if part}
