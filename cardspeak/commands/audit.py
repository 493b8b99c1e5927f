"""`cardspeak audit`."""

import json
import sys
from itertools import groupby
from typing import TYPE_CHECKING, Any

from cardspeak.commands.options import Db, Json, open_store
from replay.wording import counted, printable

if TYPE_CHECKING:
    from warehouse.audit.coverage import Coverage


def audit(db: Db = None, as_json: Json = False) -> None:
    """Follow the stacks, the button and the blinds from hand to hand, and say what could not be tested."""
    from service.reports import whole_audit

    with open_store(db, only_reads=True) as store:
        found, coverage = store.run(whole_audit)
    if as_json:
        print(json.dumps([_as_json(warning) for warning in found]))
        print(_coverage_text(coverage), file=sys.stderr)
        return
    for warning in found:
        hands = " to ".join(
            warning[f"{which}_number"] or f"id {warning[f'{which}_id']}"
            for which in ("previous_hand", "hand")
            if warning[f"{which}_id"] is not None
        )
        where = f"{warning['source']}: hand {hands}" if hands else warning["source"]
        print(printable(f"{where}: {warning['kind']}: {warning['message']}"))
    print(
        f"{counted(len(found), 'warning')}. No verdict is changed." if found else f"{coverage.all_clear()}."
    )
    print(f"\n{_coverage_text(coverage)}")


def _coverage_text(coverage: "Coverage") -> str:
    from warehouse.audit.coverage import ELSEWHERE

    lines = [coverage.tested()]
    for what, reasons in groupby(coverage.untested, lambda each: each.what):
        lines += [f"{what}:", *(f"  {counted(each.hands, 'hand')} {each.which}" for each in reasons)]
    return "\n".join([*lines, f"{ELSEWHERE} For those, run `cardspeak fairness`."])


def _as_json(warning: dict[str, Any]) -> dict[str, Any]:
    when, amount = warning["played_at"], warning["amount"]
    return warning | {
        "played_at": when and f"{when.isoformat()}Z",
        "amount": None if amount is None else f"{amount.normalize():f}",
    }
