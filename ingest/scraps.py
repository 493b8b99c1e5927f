"""Keeps a file that is no log from costing without end, in time or in findings."""

from collections.abc import Iterator
from typing import Final

from ingest.formats.acpc.split import KEY as ACPC
from ingest.limits import MAX_GAP, MAX_SCRAPS, SCRAP_SIZE, LimitError
from ingest.piece import Piece, problem

_SHORTEST_ACPC: Final = 25  # characters: its hands are one terse line
_SCRAP_COST: Final = 5000  # characters of the gap, since each takes work to find


class Sieve:
    """Lets every hand through, and the first scraps: pieces too short to be a hand."""

    def __init__(self) -> None:
        self._gap = 0
        self._scraps = 0
        self._line = 0  # of the first scrap that was held back

    def watch(self, blocks: Iterator[str]) -> Iterator[str]:
        for block in blocks:
            if self._gap > MAX_GAP:
                raise LimitError(
                    f"The file goes on for more than the limit of {MAX_GAP:,} characters, or "
                    f"{MAX_GAP // _SCRAP_COST:,} scraps, with no hand. The rest was not read."
                )
            self._gap += len(block)
            yield block

    def keeps(self, piece: Piece) -> bool:
        size = len(piece.text)
        if size >= SCRAP_SIZE or (size >= _SHORTEST_ACPC and piece.format == ACPC):
            self._gap = 0
            return True
        self._gap += _SCRAP_COST
        self._scraps += 1
        if self._scraps == MAX_SCRAPS + 1:
            self._line = piece.line
        return self._scraps <= MAX_SCRAPS

    def passed_over(self) -> list[Piece]:
        if self._scraps <= MAX_SCRAPS:
            return []
        message = (
            f"Past the limit of {MAX_SCRAPS:,} scraps that are too short to be a hand, "
            f"{self._scraps - MAX_SCRAPS:,} more were passed over, from this line on."
        )
        return [problem("unreadable-file", message, "", self._line)]


def sifted(pieces: list[Piece]) -> list[Piece]:
    sieve = Sieve()
    return [piece for piece in pieces if sieve.keeps(piece)] + sieve.passed_over()
