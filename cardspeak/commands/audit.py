"""`cardspeak audit`."""

import json
import sys
from typing import Any

from cardspeak.commands.options import Db, Json, open_store


def audit(db: Db = None, as_json: Json = False) -> None:
    """Follow the stacks, the button and the blinds from hand to hand, and say what could not be tested."""
    from service.reports import whole_audit

    with open_store(db, only_reads=True) as store:
        found = store.run(whole_audit)
    if as_json:
        print(json.dumps([_as_json(warning) for warning in found.warnings]))
        print(found.coverage.text(), file=sys.stderr)
    else:
        print(found.text())


def _as_json(warning: dict[str, Any]) -> dict[str, Any]:
    when, amount = warning["played_at"], warning["amount"]
    return warning | {
        "played_at": when and f"{when.isoformat()}Z",
        "amount": None if amount is None else f"{amount.normalize():f}",
    }
