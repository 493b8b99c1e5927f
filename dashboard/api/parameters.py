"""How routes read a request: the parameters of /api/v1 with their meanings, pages of lists, and bodies."""

import base64
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from difflib import get_close_matches
from typing import IO, Any

from flask import abort, request

from dashboard import address
from dashboard.address import BadAddress, Query
from ingest.files.bounded_parsers import load_json
from ingest.files.limits import MAX_UPLOAD, LimitError, too_large
from ingest.writers.formats import HAND_FORMATS, TABLE_FORMATS, TABLES
from replay.record.findings import CODES, ERROR, NOTE, WARNING
from warehouse.db.database import Database
from warehouse.filters import definitions
from warehouse.filters.definitions import Filters
from warehouse.filters.values import STANDARD_RULES
from warehouse.stats.stats_json import check_game
from warehouse.tournaments import entered

SEVERITIES = (ERROR, WARNING, NOTE)
PAGE_SIZE = 100
LARGEST_PAGE = 1_000


@dataclass(frozen=True)
class Parameter:
    meaning: str
    schema: Mapping[str, Any] = field(default_factory=lambda: {"type": "string"})
    required: bool = False


def _one_of(meaning: str, values: Iterable[str], required: bool = False) -> Parameter:
    return Parameter(meaning, {"type": "string", "enum": list(values)}, required)


def _switch(meaning: str) -> Parameter:
    return Parameter(meaning, {"type": "integer", "enum": [0, 1]})


FILTERS = {
    address.PARAMETERS[key]: Parameter(each.help, each.type.schema)
    for key, each in definitions.FILTERS.items()
}
PAGING = {
    "page_size": Parameter(
        "The most rows to give.",
        {"type": "integer", "minimum": 1, "maximum": LARGEST_PAGE, "default": PAGE_SIZE},
    ),
    "cursor": Parameter("The last page's `next_cursor`. Keep the other parameters as they were."),
}
ORDER = {"order": _one_of("`newest` first (the default), or by `id`, which grows.", ("newest", "id"))}
CODE = {"code": _one_of("One kind of finding.", CODES)}
FINDING = CODE | {"severity": _one_of("One severity.", SEVERITIES)}
LOG = {
    "name": Parameter("What to call a log that is sent as the body itself."),
    "rules": Parameter('House rules as TOML, such as `_min_raise = "double"`.'),
}
EXPORT = {
    "format": _one_of("A format of hand history, or of table.", [*HAND_FORMATS, *TABLE_FORMATS], True),
    "table": _one_of("With `csv` or `parquet`. The default is `hands`.", TABLES),
    "anonymize": _switch("Whether to replace names."),
    "findings": _switch("Whether to take only hands with a finding."),
    "ticket": Parameter("A word of your own, under which the report on this export is kept."),
    **CODE,
}
FAIRNESS = {
    "format": _one_of("`json` (the default), or `html` for the file to print or send.", ("json", "html")),
    "hide_names": _switch("Whether to put stand-ins for the players' names."),
}
TOURNAMENT = {
    "room": Parameter("The room, or any name for a live game.", required=True),
    "tournament": Parameter("The room's number for it, or a name of your own.", required=True),
}
RESULT = {name: Parameter(f"Your result's `{name}`.") for name in entered.FIELDS}
TICKET = {"ticket": Parameter("As given with the export.", required=True)}


def read(known: Mapping[str, Parameter]) -> Query:
    """The request's query. Raises BadAddress for any slip: ignoring one would give the wrong hands."""
    for name, texts in request.args.lists():
        if name not in known:
            hints = "".join(f' Did you mean "{near}"?' for near in get_close_matches(name, known, 1))
            raise BadAddress(f'This route has no parameter "{name}".{hints}', name)
        if len(texts) > 1:
            raise BadAddress(f'"{name}" may be given only once.', name)
        if not texts[0]:
            raise BadAddress(f'"{name}" needs a value.', name)
        allowed = [str(each) for each in known[name].schema.get("enum", ())]
        if allowed and texts[0] not in allowed:
            raise BadAddress(f'"{name}" must be one of {", ".join(allowed)}, not "{texts[0]}".', name)
    for name, parameter in known.items():
        if parameter.required and name not in request.args:
            raise BadAddress(f'"{name}" is required.', name)
    return request.args.to_dict()


def filters(database: Database, query: Query) -> Filters:
    """The filters that the query names. Raises BadAddress."""
    if "file" in query and "import" not in query:
        raise BadAddress('"file" needs "import" too.', "file")
    try:
        check_game(database, query.get("game"))
    except ValueError as error:
        raise BadAddress(f'"game" is not known. {error}', "game") from None
    if query.get("rules", STANDARD_RULES) != STANDARD_RULES:
        query = query | {"rules": _as_stored(query["rules"])}
    return address.filters(query)


def switch(query: Mapping[str, str], name: str) -> bool:
    """Whether the parameter is 1. Raises BadAddress unless it is 0, 1 or absent."""
    if query.get(name, "0") not in ("0", "1"):
        raise BadAddress(f'"{name}" must be 0 or 1.')
    return query.get(name) == "1"


def house_rules() -> dict[str, Any]:
    """The parameter `rules` of the pages' routes. Raises ValueError."""
    return json_object(request.args.get("rules") or "{}", "The house rules")


def body(limit: int) -> bytes:
    """The whole body. One of over `limit` bytes is a 413."""
    request.max_content_length = limit
    return request.get_data()


def json_body(limit: int, lenient: bool = False) -> object:
    """The body, as JSON. With `lenient`, any Content-Type will do, and what is not JSON gives None."""
    request.max_content_length = limit
    return request.get_json(force=lenient, silent=lenient)


def log_stream() -> IO[bytes]:
    """The body, unread, for a log that may be too large for memory."""
    if (request.content_length or 0) > MAX_UPLOAD:
        abort(413, too_large("The upload", MAX_UPLOAD, "bytes"))
    request.max_content_length = MAX_UPLOAD
    return request.stream


def json_object(text: str, what: str) -> dict[str, Any]:
    """Parses a JSON object. Raises ValueError, in whose message it is called `what`."""
    try:
        found = load_json(text)
        json.dumps(found, allow_nan=False, ensure_ascii=False).encode()  # what a browser can read back
    except LimitError:
        raise
    except ValueError:
        found = None
    if not isinstance(found, dict):
        raise ValueError(f"{what} must be a JSON object.")
    return found


def _as_stored(rules: str) -> str:
    """House rules as the database spells them, so that the order of keys does not matter."""
    try:
        fields = json_object(rules, "rules")
    except ValueError:
        raise BadAddress(
            f'"rules" must be {STANDARD_RULES}, or a JSON object of house rules.', "rules"
        ) from None
    return json.dumps(dict(sorted(fields.items())), ensure_ascii=False) if fields else STANDARD_RULES


class Page:
    """The page of a list that a query asks for: `size` rows, from the one after the key `after`.

    A cursor holds the list's name and the last row's key, which is its values in `columns`.
    """

    def __init__(self, query: Query, name: str, *columns: str) -> None:
        self._name = name
        self._columns = columns
        size = address.whole_number(query, "page_size")
        if size is not None and not 1 <= size <= LARGEST_PAGE:
            raise BadAddress(f'"page_size" must be from 1 to {LARGEST_PAGE}, not {size}.', "page_size")
        self.size = size or PAGE_SIZE
        self.after: Any = self._key(query["cursor"]) if "cursor" in query else None

    def next_cursor(self, rows: list[dict[str, Any]]) -> str | None:
        """None on the last page. Fetch one row more than `size`, so that this can tell."""
        if len(rows) <= self.size:
            return None
        key = [rows[self.size - 1][column] for column in self._columns]
        text = "|".join([self._name, *("" if part is None else str(part) for part in key)])
        return base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")

    def _key(self, cursor: str) -> tuple[Any, ...]:
        try:
            name, *parts = base64.urlsafe_b64decode(cursor + "==").decode().split("|")
            if name != self._name:
                raise ValueError(name)
            pairs = zip(self._columns, parts, strict=True)
            return tuple(_key_part(column, part) for column, part in pairs)
        except ValueError:
            raise BadAddress('"cursor" must be a "next_cursor" from this same list.', "cursor") from None


def _key_part(column: str, text: str) -> datetime | int | None:
    if column == "played_at":
        return datetime.fromisoformat(text) if text else None
    if not 0 <= int(text) < 2**63:
        raise ValueError(text)
    return int(text)
