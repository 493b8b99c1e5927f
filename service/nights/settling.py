"""What a host does on a night's page: marks a payment as paid, or files a log's night in a group."""

from datetime import date
from decimal import Decimal
from uuid import uuid4

from replay.frames.snapshot import Json
from service.nights import operations
from service.nights.changes import apply
from service.recorder.draft import DraftError
from warehouse.db.database import Database
from warehouse.derived import stored_nights
from warehouse.nights import filing
from warehouse.nights.night import CHIPS, Night
from warehouse.nights.stored import Paid


def mark_paid(database: Database, number: int, payer: str, payee: str, amount: str, paid: bool) -> None:
    """Ticks or unticks a payment. Raises DraftError if the night no longer has it."""
    mark = Paid(payer, payee, Decimal(amount))
    with database.writer:
        night = _night(database, number)
        listed = [(Paid(each.payer_id, each.payee_id, each.amount), each.paid) for each in night.payments]
        if (mark, not paid) not in listed:
            if (mark, paid) in listed:  # in another tab
                return
            raise DraftError("The payments have changed. These are the new ones.")
        if night.stored:
            change = {"do": "paid", "payer": payer, "payee": payee, "amount": amount, "paid": paid}
            operations.change(database, night.stored.id, change | {"id": uuid4().hex})
            return
        marks = list(night.marks)
        if paid:
            marks.append(mark)
        else:
            marks.remove(mark)
        filing.store_marks(database, night, marks)


def file_night(database: Database, number: int, typed: Json, whole_group: bool = False) -> None:
    """Sets a log night's `group`, `date`, `rate` and `rate_currency`, as typed. A blank is the default.

    With `whole_group`, the other nights from logs that are in its group move with it.
    """
    with database.writer:
        night = _night(database, number)
        if night.stored:
            raise DraftError("This night has a ledger of its own now. Change it there.")
        chosen = _filing(typed, night)
        mates = [each.night_id for each in stored_nights.summaries(database) if each.group == night.group]
        others = [_night(database, each) for each in mates if whole_group and each != night.night_id]
        moves = {
            each: filing.filing_of(database, each)._replace(group=chosen.group)
            for each in others
            if not each.stored
        }
        leaves_none = len(mates) == 1 and chosen.group != filing.filing_of(database, night).group
        renamed = (night.group, chosen.group) if whole_group or leaves_none else None
        filing.file(database, moves | {night: chosen}, renamed)


def _filing(typed: Json, night: Night) -> filing.Filing:
    """Reads the fields by the rules of a stored night."""
    blank = operations.blank("", date.min)
    blank.currency = "" if night.currency in CHIPS else night.currency
    fields = {key: typed[key] for key in ("group", "date", "rate", "rate_currency") if typed.get(key)}
    apply(blank, {"id": "filing", "do": "set", **fields})
    day = blank.date if "date" in fields else None
    return filing.Filing(blank.group, day, blank.rate, blank.rate_currency if blank.rate else "")


def _night(database: Database, number: int) -> Night:
    night = stored_nights.night_of(database, number)
    if night is None:
        raise DraftError("There is no such night. It may have been deleted.")
    return night
