"""Whether the last hand of a file is finished. Few formats close a hand, so this weighs the signs."""

import re

from ingest.piece import HouseRules, Piece
from ingest.reading import read_hand
from replay.findings import INCOMPLETE, UNREADABLE, VALID
from replay.referee import judge
from replay.ruling import Ruling

# How many seconds a file must stay as it is, before its last hand is stored
FINISHED = 0.0
LIKELY = 3.0  # nothing is missing, but more could follow
UNSURE = 10.0  # it is valid as it stands, but stops in mid-line or short of its last seats
ABANDONED = 60.0

_SUMMARY = re.compile(r"^\W*summary\W*$", re.IGNORECASE | re.MULTILINE)
_BLANK_LINE = re.compile(r"\n[ \t]*\n\s*\Z")
# The last thing in a hand closes it: a bracket, a tag or a row of its own.
_CLOSED = {"ohh", "ipoker", "pokernow-json", "pokernow-csv"}
_ENDS_WITH_A_LINE = {"acpc", "winning-old"}
_SUMS_UP_EVERY_SEAT = {"pokerstars", "ggpoker", "coinpoker", "winning", "ignition"}
_SUMS_UP_THE_LAST_IN = {"winamax"}


def patience(piece: Piece, ending: str, house: HouseRules | None) -> float:
    """`ending` is the last lines of the hand's file."""
    ruling = judge(read_hand(piece, house), record=True)
    whole = ruling.verdict not in (INCOMPLETE, UNREADABLE) and not ruling.hand.cut_short
    if piece.format in _CLOSED:
        return FINISHED if whole else ABANDONED
    summary = _SUMMARY.split(piece.text, 1)[1:]
    if _BLANK_LINE.search(ending) and (whole or any(summary)):
        return FINISHED
    seats = _seats_to_sum_up(piece.format, ruling)
    if not whole:
        return ABANDONED
    if not ending.endswith("\n") or "".join(summary).count("\nSeat") < seats:
        return UNSURE if ruling.verdict == VALID else ABANDONED
    if seats or piece.format in _ENDS_WITH_A_LINE:
        return FINISHED
    # A line that is still to come, such as a second winner's, may put a fault right.
    return LIKELY if ruling.verdict == VALID else ABANDONED


def _seats_to_sum_up(format_key: str, ruling: Ruling) -> int:
    players = ruling.table.players if ruling.table else []
    if format_key in _SUMS_UP_EVERY_SEAT:
        return len(players)
    if format_key in _SUMS_UP_THE_LAST_IN:
        return sum(1 for player in players if player.shown or player.won)
    return 0
