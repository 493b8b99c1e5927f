"""Reads a tournament summary and referees it, with no database."""

from decimal import Decimal

from ingest.formats.tournaments.registry import read_summary
from ingest.split.hand_text import HandText, ReadError, file_problem
from replay.record.findings import ERROR, Finding
from replay.record.tournament import SUMMARY, Tournament

_ROUNDING = Decimal("0.01")  # of each prize; play money is rounded to whole chips


def judged(text: str, line: int) -> Tournament:
    """The summary with all its findings. Raises ReadError if it cannot be read."""
    said = read_summary(text, line)
    for finding in said.findings:
        if finding.severity == ERROR:
            raise ReadError(finding.message, finding.line)
    prizes = [each.prize for each in said.finishes if each.prize]
    in_money = not any(each.ticket for each in said.finishes)
    if said.lists_everyone and said.prize_pool and prizes and in_money:
        paid = sum(prizes, Decimal(0))
        unit = 1 if said.currency == "play" else _ROUNDING
        if abs(paid - said.prize_pool) > unit * len(prizes):
            message = f"The prizes add up to {paid:,f}, but the prize pool is {said.prize_pool:,f}."
            said.findings.append(Finding("prizes-misstated", line, message))
    return said


def screened(piece: HandText) -> HandText:
    """The piece itself, unless it is a summary that cannot be read. That becomes an unreadable file."""
    if piece.format == SUMMARY:
        try:
            judged(piece.text, piece.line)
        except ReadError as error:
            return as_unreadable(piece, error)
    return piece


def as_unreadable(summary: HandText, error: ReadError) -> HandText:
    return file_problem(
        "unreadable-summary", f"Line {error.line}: {error.message}", summary.text, summary.line
    )
