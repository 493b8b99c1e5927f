"""Puts a log's rows in the order in which they happened."""

from typing import Final

from ingest.formats.pokernow.sheet import Row, exact_order, is_plain_order, row_time
from ingest.formats.pokernow.wording import END, STACKS, START

ORDER_LOST: Final = (
    "The rows of this PokerNow log were sorted, and its order column was rounded or removed, so the "
    "order of play is lost. Download the log again, and import it without saving it from a spreadsheet."
)


def oldest_first(rows: list[Row]) -> list[Row] | None:
    """None if the order is lost."""
    if _is_as_downloaded(rows):
        return rows[::-1]
    orders = [exact_order(row) for row in rows]
    if 2 * len(set(orders)) > len(rows) + 1:
        return _by_order(rows, orders)
    return _by_position(rows)


def _is_as_downloaded(rows: list[Row]) -> bool:
    """Newest first, and each row with its order."""
    newer = ""
    for row in rows:
        order = row.order
        if not is_plain_order(order) or (newer and order >= newer):
            return False
        newer = order
    return len(rows) > 1


def _by_order(rows: list[Row], orders: list[int]) -> list[Row]:
    """A row with no order stays beside the one above it."""
    known = [order for order in orders if order]
    previous = known[0]
    direction = 1 if known[0] < known[-1] else -1
    keys: list[tuple[int, int]] = []
    for index in range(len(rows)):
        previous = orders[index] or previous
        keys.append((previous, index * direction))
    return [rows[index * direction] for _, index in sorted(keys)]


def _by_position(rows: list[Row]) -> list[Row] | None:
    """The file may be as downloaded, upside down, or sorted by time with each tie left as it was."""
    times = [row.at if row.at.endswith("Z") else row_time(row) for row in rows]
    rises = falls = 0
    for index in range(1, len(rows)):
        if times[index] and times[index - 1]:
            rises += times[index] > times[index - 1]
            falls += times[index] < times[index - 1]
    if 20 * min(rises, falls) > rises + falls:
        return None
    backwards = list(range(len(rows) - 1, -1, -1))
    candidates = [backwards, backwards[::-1]]
    if all(times):
        candidates += [sorted(each, key=times.__getitem__) for each in candidates]
    best: list[Row] = []
    fewest = len(rows) + 1
    for candidate in candidates:
        ordered = [rows[index] for index in candidate]
        misplaced = _misplaced(ordered)
        if misplaced < fewest:
            best, fewest = ordered, misplaced
    marks = len([row for row in rows if row.entry.startswith((START, END))])
    return best if 10 * fewest <= marks + 10 else None


def _misplaced(rows: list[Row]) -> int:
    """Counts the rows that break the pattern: a start, the stacks, the posts, and that hand's end."""
    misplaced = 0
    count = ""
    started = seated = False
    for row in rows:
        entry = row.entry
        if entry.startswith(START):
            misplaced += bool(count)
            count = entry[len(START) :].partition(" ")[0]
            started, seated = True, False
        elif entry.startswith(END):
            misplaced += entry[len(END) :].partition(" ")[0] != count
            count = ""
        elif entry.startswith(STACKS):
            misplaced += seated or not count
            seated = True
        elif started and '" posts a' in entry:
            misplaced += not (count and seated)
    return misplaced
