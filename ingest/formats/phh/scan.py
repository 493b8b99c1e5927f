"""A quick scanner, which knows lines, for the plain TOML that nearly all PHH is written in."""

import re
from datetime import time
from decimal import Decimal
from typing import Any, Final

_KEY: Final = re.compile(r"[A-Za-z0-9_-]+")
_NUMBER: Final = re.compile(r"(?:0|[1-9][0-9]{0,20})(\.[0-9]{1,40})?")
_LONGEST_KEPT: Final = 300  # characters
_HEADER: Final = re.compile(r"\[[A-Za-z0-9][A-Za-z0-9_-]*\]")


class Fields:
    """Values are as `tomllib` gives them with `parse_float=Decimal`."""

    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self.lines: dict[str, int] = {}
        self.action_lines: list[int] = []


class NotPlainError(Exception):
    """The text needs a real TOML parser, or is no TOML at all."""


# Most lines of a file repeat from hand to hand.
_seen: Final[dict[str, tuple[str, object]]] = {}


def scan(text: str, first_line: int) -> Fields:
    fields = Fields()
    lines = text.split("\n")
    index = 1 if _HEADER.fullmatch(lines[0]) else 0
    while index < len(lines):
        line = lines[index]
        number = first_line + index
        index += 1
        known = _seen.get(line)
        if known is not None:
            key, value = known
        else:
            key, equals, rest = line.partition("=")
            key, rest = key.strip(" \t"), rest.strip(" \t")
            if key.startswith("#") or not (key or equals):
                continue
            if not _KEY.fullmatch(key) or not rest:
                raise NotPlainError
            if key == "actions" and rest.startswith("["):
                actions: list[str] = []
                closed = _strings(rest[1:], actions)
                fields.action_lines = [number] * len(actions)
                while not closed:
                    if index == len(lines):
                        raise NotPlainError
                    closed = _strings(lines[index], actions)
                    while len(fields.action_lines) < len(actions):
                        fields.action_lines.append(first_line + index)
                    index += 1
                value = actions
            else:
                value = _value(rest)
                if len(_seen) > 20_000:
                    _seen.clear()
                if len(line) < _LONGEST_KEPT:
                    _seen[line] = (key, value)
        if key in fields.values:
            raise NotPlainError
        fields.values[key] = value
        fields.lines[key] = number
    return fields


def _strings(line: str, found: list[str]) -> bool:
    """Adds the strings on one line of a list. True if the list closes there."""
    quote = '"' if '"' in line else "'"
    if "\\" in line:
        raise NotPlainError
    parts = line.split(quote)
    for index in range(0, len(parts), 2):
        gap = parts[index]
        last = index == len(parts) - 1
        if gap != ", " or index == 0:
            comment = gap.find("#")
            if comment >= 0:
                gap, last = gap[:comment], True
            gap = gap.replace(" ", "").replace("\t", "")
            if last and (gap == "]" or (index > 0 and gap == ",]")):
                return True
            if gap != ("," if index else ""):
                raise NotPlainError
        if last:
            return False
        found.append(parts[index + 1])
    raise NotPlainError


def _value(text: str) -> object:
    if not text.startswith("["):
        return _scalar(text)
    if '"' in text or "'" in text:
        strings: list[str] = []
        if not _strings(text[1:], strings):
            raise NotPlainError
        return strings
    if not text.endswith("]"):
        raise NotPlainError
    return [_scalar(item.strip(" ")) for item in text[1:-1].split(",")]


def _scalar(text: str) -> object:
    number = _NUMBER.fullmatch(text)
    if number:
        return Decimal(text) if number[1] else int(text)
    if text in ("true", "false"):
        return text == "true"
    quote = text[:1]
    if quote in ('"', "'") and text.find(quote, 1) == len(text) - 1 and "\\" not in text:
        return text[1:-1]
    if len(text) == 8 and text[2] == text[5] == ":":
        return _time(text)
    raise NotPlainError


def _time(text: str) -> object:
    try:
        return time.fromisoformat(text)
    except ValueError:
        raise NotPlainError from None
