"""Checks chunks of hands with no database, and words the results."""

from json.encoder import encode_basestring_ascii as quoted
from typing import Final

from ingest.pipeline import Chunk
from ingest.reading import read_hand
from ingest.split.hand_text import HouseRules, ReadError
from replay.engine.referee import judge
from replay.record.findings import FILE_CODES, NOTE, UNREADABLE, VALID, Finding
from replay.record.money import decimal_text
from replay.record.not_hands import NOT_HANDS
from replay.record.ruling import Ruling
from replay.record.tournament import SUMMARY
from service.tournaments.summaries import as_unreadable, judged

# A finding as a terminal shows it: severity, code, line, message, and the source line's text.
Remark = tuple[str, str, int, str, str]

FILE: Final = "file"


def json_line(source: str, ruling: Ruling) -> str:
    """`source` is already a JSON string. The line is put together by hand, since this runs for every hand."""
    hand = ruling.hand
    findings = ", ".join([_finding_json(finding) for finding in ruling.findings])
    players = ", ".join(
        [
            f'{{"name": {quoted(name)}, "net": "{decimal_text(net, hand.scale) if net else "0"}"}}'
            for name, net in ruling.nets()
        ]
    )
    number = quoted(hand.number) if hand.number else "null"
    game = f'"{hand.game.key}"' if hand.game_known else "null"
    limit = f'"{hand.limit}"' if hand.game_known else "null"
    winners = "null" if ruling.winners is None else f'"{ruling.winners}"'
    assumed = "true" if ruling.rake_assumed() else "false"
    return (
        f'{{"source": {source}, "line": {hand.line}, "hand_id": {number}, "game": {game}, "limit": {limit}, '
        f'"verdict": "{ruling.verdict}", "winners": {winners}, '
        f'"findings": [{findings}], "players": [{players}], "rake_assumed": {assumed}}}\n'
    )


def _finding_json(finding: Finding) -> str:
    return (
        f'{{"code": "{finding.code}", "severity": "{finding.severity}", "line": {finding.line}, '
        f'"step": {finding.step}, "message": {quoted(finding.message)}}}'
    )


def check_chunk(
    chunk: Chunk, house: HouseRules | None, as_json: bool, notes: bool
) -> tuple[dict[str, int], str, list[Remark]]:
    """The count of each verdict, and either the JSON lines or the findings to show.

    Without `as_json`, an unreadable file is counted under FILE, and a ledger or a summary under its format.
    """
    verdicts: dict[str, int] = {}
    lines: list[str] = []
    remarks: list[Remark] = []
    name = quoted(chunk.source)
    for piece in chunk.pieces():
        if piece.format == SUMMARY:
            try:
                findings = judged(piece.text, piece.line).findings
            except ReadError as error:
                piece = as_unreadable(piece, error)
            else:
                remarks += [] if as_json else _remarks(findings, piece.text, piece.line, notes)
        if piece.format in NOT_HANDS and not as_json:
            verdicts[piece.format] = verdicts.get(piece.format, 0) + 1
            continue
        ruling = judge(read_hand(piece, house))
        kind = ruling.verdict
        if not as_json and kind == UNREADABLE and ruling.findings[0].code in FILE_CODES:
            kind = FILE
        verdicts[kind] = verdicts.get(kind, 0) + 1
        if as_json:
            lines.append(json_line(name, ruling))
        elif ruling.findings:
            remarks += _remarks(
                ruling.findings, ruling.hand.text, ruling.hand.line, notes or ruling.verdict != VALID
            )
    return verdicts, "".join(lines), remarks


def _remarks(findings: list[Finding], source: str, line: int, notes: bool) -> list[Remark]:
    text = source.split("\n")
    remarks: list[Remark] = []
    for finding in findings:
        if notes or finding.severity != NOTE:
            index = finding.line - line
            shown = text[index] if 0 <= index < len(text) else ""
            remarks.append((finding.severity, finding.code, finding.line, finding.message, shown))
    return remarks
