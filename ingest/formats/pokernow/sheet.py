"""The rows of a log, however a spreadsheet saved them."""

import csv
import re
from typing import Final

from ingest.formats.pokernow.room import time_of

_DELIMITERS: Final = ",;\t|"
_LONGEST_ROW: Final = 200  # lines
_YEAR_FIRST: Final = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)[T ,]+(.*)")
_YEAR_LAST: Final = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)[T ,]+(.*)")
_CLOCK: Final = re.compile(r"(\d\d?):(\d\d)(?::(\d\d))?(?:[.,]\d+)?\s*([AP]M)?\s*(?:Z|UTC|\+00:?00)?", re.I)
_SERIAL_DAY: Final = re.compile(r"[4-7]\d{4}[.,]\d+")
_ROUNDED: Final = re.compile(r"(\d)[.,](\d+)E\+?14", re.I)
_WHOLE: Final = re.compile(r"'?(\d{15})(?:[.,]0+)?", re.ASCII)
_GROUPING: Final = re.compile(r"[,.'\s]")
_SERIAL_1970: Final = 25_569


class Layout:
    """The delimiter, and the index of each column; -1 for one that is missing."""

    def __init__(self, delimiter: str, entry: int, at: int, order: int) -> None:
        self.delimiter = delimiter
        self.entry = entry
        self.at = at
        self.order = order
        self.as_downloaded = delimiter == "," and entry == 0 and at == 1 and order == 2


class Row:
    """With no `cells` it is as downloaded, and each is cut from the text only when asked for."""

    def __init__(self, text: str, line: int, cells: list[str] | None) -> None:
        self.text = text
        self.line = line
        self._cells = cells
        self._entry = None if cells is None else cells[0]
        self.by_player = cells is None and text.startswith('"""')  # known at a glance to open with a name

    @property
    def entry(self) -> str:
        if self._entry is None:
            self._entry = self.text[1 : len(self.text) - 42].replace('""', '"').strip()
        return self._entry

    @property
    def at(self) -> str:
        end = len(self.text)
        return self.text[end - 40 : end - 16] if self._cells is None else self._cells[1]

    @property
    def order(self) -> str:
        """Milliseconds since 1970, and two digits that count rows within one."""
        end = len(self.text)
        return self.text[end - 15 : end] if self._cells is None else self._cells[2]

    def is_routine(self) -> bool:
        """A player's row that is neither a blind nor a show, and so bears on no other hand."""
        return self.by_player and self.text[len(self.text) - 43].isalnum() and " blind " not in self.text


def header_layout(line: str) -> Layout | None:
    if _is_as_downloaded(line) or len(line) > 300 or "entry" not in line.lower():
        return None
    for delimiter in _DELIMITERS:
        names = [name.strip("\"' ").lower() for name in line.split(delimiter)]
        if "entry" in names and ("at" in names or "order" in names):
            at, order = [names.index(name) if name in names else -1 for name in ("at", "order")]
            return Layout(delimiter, names.index("entry"), at, order)
    return None


def read_rows(lines: list[str], first_line: int, layout: Layout) -> list[Row]:
    """In the order of the text. Empty rows are left out."""
    rows: list[Row] = []
    index = 0
    while index < len(lines):
        text = lines[index]
        last = index
        if text.count('"') % 2:
            last = _closing_line(lines, index)
            text = "\n".join(lines[index : last + 1])
        row = _row(text, first_line + index, layout)
        if row.by_player or row.entry:
            rows.append(row)
        index = last + 1
    return rows


def _closing_line(lines: list[str], start: int) -> int:
    """Where an open quote closes. A stray quote must not swallow the rows that follow."""
    for index in range(start + 1, min(start + _LONGEST_ROW, len(lines))):
        quotes = lines[index].count('"')
        if quotes:
            return index if quotes % 2 else start
    return start


def _is_as_downloaded(text: str) -> bool:
    """The time and the order have fixed widths, so most rows need no CSV parser."""
    end = len(text)
    return (
        end >= 42
        and text[0] == '"'
        and text[end - 42] == '"'
        and text[end - 41] == ","
        and text[end - 17] == "Z"
        and text[end - 16] == ","
    )


def _row(text: str, line: int, layout: Layout) -> Row:
    if layout.as_downloaded and _is_as_downloaded(text):
        return Row(text, line, None)
    try:
        cells = next(csv.reader([text], delimiter=layout.delimiter, skipinitialspace=True), [])
    except csv.Error:
        cells = [text]
    return Row(text, line, [_cell(cells, column) for column in (layout.entry, layout.at, layout.order)])


def _cell(cells: list[str], index: int) -> str:
    cell = cells[index].strip() if 0 <= index < len(cells) else ""
    return cell[1:] if cell.startswith("'") else cell  # a spreadsheet's mark for text


def is_plain_order(order: str) -> bool:
    """Such orders compare as text just as they do as numbers."""
    return len(order) == 15 and order.isascii() and order.isdecimal() and not order.endswith("00000000")


def exact_order(row: Row) -> int:
    """0 if a spreadsheet has rounded it, or it is missing."""
    order = row.order
    if is_plain_order(order):
        return int(order)
    match = _WHOLE.fullmatch(order) or _WHOLE.fullmatch(_GROUPING.sub("", order))
    if match is None:
        rounded = _ROUNDED.fullmatch(order)
        return int(rounded[1] + rounded[2]) if rounded and len(rounded[2]) == 14 else 0
    return 0 if match[1].endswith("00000000") else int(match[1])


def row_time(row: Row) -> str:
    """UTC, as 2024-03-01T20:15:00; "" if it is lost, or its day and month cannot be told apart."""
    at = row.at
    if len(at) == 24 and at[10] == "T" and at[23] == "Z":
        return at[:19]
    order = exact_order(row)
    if order:
        return time_of(order // 100)
    if _SERIAL_DAY.fullmatch(at):
        return time_of(round((float(at.replace(",", ".")) - _SERIAL_1970) * 86_400_000))
    match = _YEAR_FIRST.fullmatch(at)
    if match:
        return _written(int(match[1]), int(match[2]), int(match[3]), match[4])
    match = _YEAR_LAST.fullmatch(at)
    if match is None:
        return ""
    first, second, year = int(match[1]), int(match[2]), 2000 + int(match[3]) % 100
    readings = {_written(year, first, second, match[4]), _written(year, second, first, match[4])}
    fitting = [time for time in readings if time and _fits_order(time, row.order)]
    return fitting[0] if len(fitting) == 1 else ""


def _written(year: int, month: int, day: int, clock: str) -> str:
    match = _CLOCK.fullmatch(clock)
    if match is None or month > 12:
        return ""
    hour = int(match[1])
    if match[4]:
        hour = hour % 12 + (12 if match[4].upper() == "PM" else 0)
    return f"{year}-{month:02}-{day:02}T{hour:02}:{match[2]}:{match[3] or '00'}"


def _fits_order(time: str, order: str) -> bool:
    """Even a rounded order says roughly when a row was written."""
    match = _ROUNDED.fullmatch(order)
    if match is None or len(match[2]) > 12:
        return True
    step = int("1" + "0" * (12 - len(match[2])))
    middle = int(match[1] + match[2]) * step
    return time_of(middle - step)[:10] <= time[:10] <= time_of(middle + step)[:10]
