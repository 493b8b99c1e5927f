"""What the commands report that takes several queries: statistics, and a home game's nights."""

from decimal import Decimal
from typing import Any, NamedTuple

from replay.wording import counted, printable
from service.tournaments.reading import read_waiting
from warehouse.audit.coverage import Coverage
from warehouse.audit.warnings import COUNT_OFF, NIGHT_OFF, audit, audit_and_coverage
from warehouse.db.database import Database
from warehouse.filters.definitions import Filters
from warehouse.nights import lookup, words
from warehouse.nights.ledger_check import LedgerCheck, ledger_check
from warehouse.nights.night import Night
from warehouse.queries import unreadable_files
from warehouse.stats.by_variant import Variant, hands_left_out, variants
from warehouse.stats.stats_json import all_in_pending
from warehouse.tournaments.warnings import tournament_warnings


class Statistics(NamedTuple):
    variants: list[Variant]
    left_out: int  # hands that are not valid
    unadjusted: int  # all-ins that still count at their real result


def statistics(database: Database, filters: Filters) -> Statistics:
    found = variants(database, filters)
    unadjusted = sum(all_in_pending(database, filters, variant) for variant in found)
    left_out = hands_left_out(database, filters) - len(unreadable_files.chosen(database, filters))
    return Statistics(found, left_out, unadjusted)


def all_nights(database: Database) -> list[Night]:
    return lookup.all_nights(database)


class Audit(NamedTuple):
    warnings: list[dict[str, Any]]
    coverage: Coverage

    def text(self) -> str:
        """A line for each warning, with its file and hands, and then what was not tested."""
        total = f"{counted(len(self.warnings), 'warning')}. No verdict is changed."
        lines = [
            *map(_warning_line, self.warnings),
            total if self.warnings else f"{self.coverage.all_clear()}.",
        ]
        return "\n".join([*lines, "", self.coverage.text()])


def _warning_line(warning: dict[str, Any]) -> str:
    hands = " to ".join(
        warning[f"{which}_number"] or f"id {warning[f'{which}_id']}"
        for which in ("previous_hand", "hand")
        if warning[f"{which}_id"] is not None
    )
    file = f"{warning['source']}:{warning['line']}" if warning["line"] else warning["source"]
    where = f"{file}: hand {hands}" if hands else file
    return printable(f"{where}: {warning['kind']}: {warning['message']}")


def whole_audit(database: Database) -> Audit:
    """Every warning, those of nights and of tournaments first, and how much could be tested."""
    (found, coverage), nights = audit_and_coverage(database), all_nights(database)
    off = [
        _night_warning(night, NIGHT_OFF, " ".join(words.trouble_lines(night)), night.imbalance)
        for night in nights
        if night.is_off
    ]
    off += [
        _night_warning(night, COUNT_OFF, words.count_text(night), night.count.difference)
        for night in nights
        if night.count
    ]
    read_waiting(database)
    off += tournament_warnings(database)
    return Audit([dict.fromkeys(found.columns) | each for each in off] + found.to_dicts(), coverage)


def _night_warning(night: Night, kind: str, text: str, amount: Decimal) -> dict[str, Any]:
    message = f"Night {night.night_id}, {words.title_text(night)}. {text}"
    warning = {"kind": kind, "message": message, "room": night.room, "table_name": night.table}
    about = {"played_at": night.ended_at, "source": night.name, "amount": amount}
    last = [
        {"hand_id": hand.hand_id, "hand_number": hand.number, "source": hand.source}
        for hand in night.hands[-1:]
    ]
    return warning | about | {"currency": night.currency} | (last[0] if last else {})


def audited_night(database: Database, night_id: int) -> tuple[Night | None, list[dict[str, Any]]]:
    """The night, if there is one, and the audit's warnings about its hands."""
    night = lookup.find_night(database, night_id)
    if night is None:
        return None, []
    warned = audit(database, [hand.hand_id for hand in night.hands])
    return night, warned.select("kind", "message", "hand_id", "previous_hand_id").to_dicts()


def night_and_ledger(database: Database, night_id: int) -> LedgerCheck | None:
    """How the night compares with its PokerNow ledger, if it has one."""
    night = lookup.find_night(database, night_id)
    return ledger_check(database, night) if night else None
