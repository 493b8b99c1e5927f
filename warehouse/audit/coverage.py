"""How many hands the audit could test, and why it could not test the rest."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from replay.wording import counted

NOT_COMPARED = "Not compared with the hand before"
STACKS = "Stacks not compared"
RISES = "Stacks compared only in part"
BUTTON = "Button and blinds not followed"

# By the key that the query gives it: what a reason leaves untested, and the hands that it is about.
_REASONS = {
    "fast-fold": (NOT_COMPARED, "at fast-fold tables, or others whose players keep changing"),
    "only-hand": (NOT_COMPARED, "with no other hand at the table, or none within half an hour"),
    "first-hand": (NOT_COMPARED, "first at a table, or first after a long break"),
    "after-gap": (NOT_COMPARED, "after a gap in the table's numbering"),
    "not-valid": (NOT_COMPARED, "invalid or incomplete, or next after such a hand"),
    "unreadable": (NOT_COMPARED, "unreadable, or with nobody dealt in"),
    "stored-night": (NOT_COMPARED, "in stored nights, each of which is checked as a whole by its ledger"),
    "reset-stacks": (STACKS, "at tables where the stacks are reset for every hand"),
    "anonymous": (RISES, "with anonymous seats, which may have changed hands"),
    "no-ledger": (RISES, "in cash games that log no buy-ins, where a rise may be a top-up"),
    "no-button": (BUTTON, "in a game with no button, or next after one"),
    "bomb-pot": (BUTTON, "at or next after a bomb pot, or where a game changes between blinds and antes"),
    "nameless": (BUTTON, "in PHH with no names, whose players cannot be told apart"),
    "restart": (BUTTON, "where play had stopped and began again"),
    "maybe-missing": (BUTTON, "where hands may be missing just before"),
    "reseated": (
        BUTTON,
        "where seats changed, several players came or went, or heads-up began or ended",
    ),
}

ELSEWHERE = "The audit does not test the deal, the rake or collusion."


class Untested(NamedTuple):
    reason: str
    what: str
    hands: int
    which: str


class Coverage(NamedTuple):
    hands: int
    stacks_compared: int  # with those that the hand before left, in whole or in part
    buttons_followed: int
    untested: list[Untested]  # a hand may be in one for its stacks and another for its button

    def any_tested(self) -> bool:
        by_ledger = any(each.reason == "stored-night" for each in self.untested)
        return bool(self.stacks_compared or self.buttons_followed or by_ledger)

    def all_clear(self) -> str:
        """What may be said if there is no warning."""
        if self.any_tested():
            return "It all adds up, as far as it was tested"
        return "No warning, but no hand could be compared with another"

    def tested(self) -> str:
        return (
            f"Of {counted(self.hands, 'hand')}, the stacks were compared with the hand before in "
            f"{self.stacks_compared:,}, and the button was followed in {self.buttons_followed:,}."
        )

    def text(self) -> str:
        lines = [self.tested()]
        for what, reasons in groupby(self.untested, lambda each: each.what):
            lines += [f"{what}:", *(f"  {counted(each.hands, 'hand')} {each.which}" for each in reasons)]
        return "\n".join([*lines, f"{ELSEWHERE} For those, run `cardspeak fairness`."])


def coverage(tallies: Iterable[tuple[str, int]]) -> Coverage:
    """Adds up the query's tallies: reasons with spaces between them, and a number of hands."""
    hands, by_reason = 0, Counter[str]()
    for reasons, count in tallies:
        hands += count
        by_reason.update(dict.fromkeys(reasons.split(), count))
    untested = [
        Untested(key, what, by_reason[key], which)
        for key, (what, which) in _REASONS.items()
        if by_reason[key]
    ]

    def all_but(*left_out: str) -> int:
        return hands - sum(each.hands for each in untested if each.what in left_out)

    return Coverage(hands, all_but(NOT_COMPARED, STACKS), all_but(NOT_COMPARED, BUTTON), untested)
