"""Results that the user enters or corrects. They rest on no import, so they outlast every one."""

import re
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

from warehouse.db.database import Database
from warehouse.tournaments.result import KINDS

LONGEST_TEXT = 200
MOST = 999_999_999  # of any count or amount: nine digits

_KEY = "room = ? AND tournament = ?"
_AMOUNTS = ("cost", "prize", "bounties")
# A summary outranks the hands, and they outrank what was kept of records that have gone.
_RECORDED_CURRENCIES = f"""SELECT arg_min(currency, rank), arg_min(prize_currency, rank) FROM (
    SELECT currency, prize_currency, if(hand_id IS NULL, 1, 2) AS rank FROM tournament_statements WHERE {_KEY}
    UNION ALL SELECT recorded_currency, recorded_prize_currency, 3 FROM entered_results WHERE {_KEY})"""
# The currencies that each sign may stand for
_SIGNS = {
    "$": ("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN", "BRL", "ARS", "USDT"),
    "€": ("EUR",),
    "£": ("GBP",),
    "₹": ("INR",),
    "¥": ("CNY", "JPY"),
}


def _text(typed: str) -> str:
    if len(typed) > LONGEST_TEXT or not typed.isprintable():
        raise ValueError(f"one line of at most {LONGEST_TEXT} characters")
    return typed


def _count(typed: str) -> int:
    digits = re.sub(r"[, ](?=\d{3})|(st|nd|rd|th)$", "", typed)
    if not re.fullmatch(r"[0-9]{1,9}", digits) or not int(digits):
        raise ValueError(f"a whole number from 1 to {MOST:,}")
    return int(digits)


def _money(typed: str) -> Decimal:
    digits = typed.strip("".join(_SIGNS) + " ")
    if re.fullmatch(r"[1-9][0-9]{0,2}([. ][0-9]{3})+,[0-9]+", digits):
        digits = re.sub("[. ]", "", digits)
    if re.fullmatch(r"[1-9][0-9]{0,2}([, ][0-9]{3})+(\.[0-9]+)?", digits):
        digits = re.sub("[, ]", "", digits)
    if not re.fullmatch(r"[0-9]{1,9}([.,][0-9]{1,6})?|\.[0-9]{1,6}", digits):
        raise ValueError(f"an amount from 0 to {MOST:,}, such as 12.50")
    return Decimal(digits.replace(",", "."))


def _currency(typed: str) -> str:
    if typed.lower() == "play":
        return "play"
    code = {"$": "USD", "€": "EUR", "£": "GBP"}.get(typed, typed.upper())
    if not re.fullmatch(r"[A-Z]{2,5}", code):
        raise ValueError("a code such as USD, or play")
    return code


def _kind(typed: str) -> str:
    if typed.lower() not in KINDS:
        raise ValueError(f"one of {', '.join(KINDS)}")
    return typed.lower()


def _time(typed: str) -> datetime:
    try:
        time = datetime.fromisoformat(typed)
        return time.astimezone(UTC).replace(tzinfo=None) if time.tzinfo else time
    except (ValueError, OverflowError):
        raise ValueError("a day or time such as 2025-03-31 or 2025-03-31T20:15") from None


# What can be entered, each with how it is read
FIELDS: dict[str, Callable[[str], Any]] = {
    "name": _text,
    "started_at": _time,
    "kind": _kind,
    "currency": _currency,
    "entries": _count,
    "cost": _money,
    "entrants": _count,
    "place": _count,
    "prize": _money,
    "bounties": _money,
}


def correct(database: Database, room: str, tournament: str, fields: Mapping[str, object]) -> None:
    """Enters some of FIELDS, as values or as typed, for a tournament that need have no record.

    Fields that are not given stay as they were. None or "" takes back what was entered for one.
    Raises ValueError, in words for the user, and then changes nothing.
    """
    room, tournament = _read("room", room, _text), _read("tournament", tournament, _text)
    if not room or not tournament:
        raise ValueError("Give the room and the tournament's number. For a live one, any names will do.")
    if unknown := fields.keys() - FIELDS.keys():
        raise ValueError(f"A result has no “{min(unknown)[:40]}”. It has {', '.join(FIELDS)}.")
    given = {name: _read(name, value, FIELDS[name]) for name, value in fields.items()}
    with database.transaction():
        key = [as_stored(database, room), tournament]
        earlier = database.frame(f"FROM entered_results WHERE {_KEY}", key).to_dicts()
        row = {name: given.get(name, earlier[0][name] if earlier else None) for name in FIELDS}
        if row["place"] and row["entrants"] and row["place"] > row["entrants"] * (row["entries"] or 1):
            raise ValueError(f"Place {row['place']:,} is beyond the {row['entrants']:,} entrants.")
        [recorded] = database.rows(_RECORDED_CURRENCIES, key * 2)
        paid_in, won_in = recorded
        if given.get("currency") and (paid_in or won_in) and all(row[name] is None for name in _AMOUNTS):
            _check_recorded(given["currency"], [each for each in recorded if each])
        for name in _AMOUNTS:
            if row[name] and given.keys() & {name, "currency"}:
                stated = paid_in if name == "cost" else won_in or paid_in
                _check_currency(name, str(fields.get(name)), row["currency"] or stated)
        database.execute(f"DELETE FROM entered_results WHERE {_KEY}", key)
        if any(value is not None for value in row.values()):
            row |= {"recorded_currency": paid_in, "recorded_prize_currency": won_in}
            columns, marks = ", ".join(row), ", ?" * len(row)
            database.execute(
                f"INSERT INTO entered_results (room, tournament, {columns}) VALUES (?, ?{marks})",
                [*key, *row.values()],
            )


def _check_recorded(currency: str, recorded: list[str]) -> None:
    if currency not in recorded:
        raise ValueError(f"Its records are in {recorded[0]}. Give the cost and the prize in {currency} too.")


def _check_currency(name: str, typed: str, currency: str | None) -> None:
    if not currency:
        raise ValueError("Give the currency too: no record of this tournament states it.")
    if any(sign in typed and currency not in codes for sign, codes in _SIGNS.items()):
        raise ValueError(f"For {name}, give an amount in {currency}, not “{typed.strip()}”.")


def undo_correction(database: Database, room: str, tournament: str) -> None:
    """Takes back all that was entered for a tournament. Raises LookupError if nothing was."""
    with database.transaction():
        key = [as_stored(database, room), tournament.strip()]
        if not database.rows(f"FROM entered_results WHERE {_KEY}", key):
            raise LookupError(f"Nothing was entered for tournament {tournament} at {room}.")
        database.execute(f"DELETE FROM entered_results WHERE {_KEY}", key)


def as_stored(database: Database, room: str) -> str:
    """The room as the records spell it, so that "winamax" is no second room."""
    sql = """SELECT room FROM (SELECT room FROM tournament_statements UNION SELECT room FROM entered_results)
        WHERE lower(room) = lower($1) ORDER BY room <> $1"""
    return str(database.value(sql, [room.strip()]) or room.strip())


def _read(name: str, value: object, read: Callable[[str], Any]) -> Any:
    typed = "" if value is None else format(value, "f" if isinstance(value, Decimal) else "").strip()
    try:
        return read(typed) if typed else None
    except ValueError as wanted:
        raise ValueError(f"For {name.replace('_', ' ')}, give {wanted}, not “{typed[:40]}”.") from None
