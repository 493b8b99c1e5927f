"""A hand's heading and replay, with or without its names. It needs neither Dash nor a database."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from ingest.formats.times import utc_seconds
from ingest.formats.tournaments.registry import tournament_of
from replay.frames.document import blinds_json, frame_at, replay_json
from replay.frames.prizes import PrizesLeft, prizes_json
from replay.frames.snapshot import Json, blind_size
from replay.record.findings import CODES, FILE_CODES, Finding
from replay.record.hand import Hand
from replay.record.tournament import Tournament
from replay.rules.games import FIXED_LIMIT
from replay.wording import money
from service.recorder.view import with_named_winners
from service.wording import rules_text


@dataclass(frozen=True)
class HandView:
    hand: Hand
    replay: Json
    title: str
    stakes: str
    facts: dict[str, str]
    is_sample: bool

    @property
    def file_stem(self) -> str:
        number = re.sub("[^0-9A-Za-z]+", "-", self.hand.number).strip("-")[:40]
        return f"hand-{number}" if number else "hand"


def hand_view(
    hand: Hand,
    source: str,
    findings: list[Finding] | None = None,
    is_sample: bool = False,
    hide_names: bool = False,
    zone: str = "UTC",
    prizes: PrizesLeft | None = None,
) -> HandView:
    """`findings` are added to the referee's own. `hide_names` changes `hand` itself."""
    tournament = _tournament(hand)
    replay = _nameless_replay(hand, findings or []) if hide_names else replay_json(hand, findings)
    if tournament is not None:
        replay["tournament"] = tournament | {"icm": prizes and prizes_json(hand, replay["frames"], prizes)}
    facts = {"House rules": rules_text(hand.house_rules)}
    if not hide_names:
        facts |= {
            "Room": "" if hand.room == "PHH" else hand.room,  # a PHH file need name no room
            "Tournament": hand.tournament,
            "Table": hand.table,
            "Hand": hand.number,
            "Played": _time(hand, zone),
            "Source": f"{source}, line {hand.line}",
        }
    is_file = any(finding.code in FILE_CODES for finding in hand.findings)
    unread = "Unreadable file" if is_file else "Unreadable hand"
    return HandView(
        hand,
        with_named_winners(hand, replay),
        f"{hand.limit.title()} {hand.game.name}" if hand.game_known else unread,
        _stakes(hand) if hand.game_known else "",
        {name: value for name, value in facts.items() if value},
        is_sample,
    )


def in_blinds(hand: Hand) -> Json:
    """The parts of the replay that hold amounts, worded in big blinds."""
    return with_named_winners(hand, blinds_json(hand), blind_size(hand))


def _tournament(hand: Hand) -> Json | None:
    """The level, and the bounty on each seat. None in a cash game."""
    if not hand.tournament:
        return None
    said = tournament_of(hand) or Tournament(hand.room, hand.tournament)
    bounties = [money(said.bounties_on.get(seat.name), said.currency or "") or None for seat in hand.seats]
    return {"level": said.level, "bounties": bounties}


def _nameless_replay(hand: Hand, findings: list[Finding]) -> Json:
    """The replay with no text of the log: chat, comments and ids name people where no search finds them."""
    spoken = {(each["code"], each["message"]) for each in replay_json(hand)["findings"]}
    added = [each for each in findings if (each.code, each.message) not in spoken]
    hand.findings = [_unquoted(each) for each in hand.findings]
    hand.number = hand.table = hand.tournament = ""
    for index, seat in enumerate(hand.seats, 1):
        seat.name, seat.player_id = f"Player {index}", ""
    replay = replay_json(hand, [_unquoted(each) for each in added])
    frames = replay["frames"]
    for line, frame in enumerate(frames, 1):
        frame["lines"] = [line]
        for finding in frame["findings"]:
            finding["line"] = line
    for finding in replay["findings"]:
        finding["line"] = frame_at(frames, finding["step"]) + 1 if frames else 1
    lines = [frame["caption"] for frame in frames] or ["The text is left out, to hide its names."]
    return replay | {"source": {"first_line": 1, "lines": lines}}


def _unquoted(finding: Finding) -> Finding:
    """The finding in general words, since a reader's message may quote the log or name a file."""
    plain = Finding(finding.code, finding.line, f"{CODES[finding.code][1]}.")
    plain.step, plain.severity = finding.step, finding.severity
    return plain


def _stakes(hand: Hand) -> str:
    sizes = (hand.min_bet, hand.big_bet) if hand.limit == FIXED_LIMIT else ()
    if not any(size > 0 for size in sizes):
        sizes = (hand.small_blind, hand.big_blind)
    parts = ["/".join(hand.money(size) for size in sizes if size > 0)]
    if hand.ante > 0:
        parts.append(f"ante {hand.money(hand.ante)}")
    if hand.currency == "play":
        parts.append("play money")
    return ", ".join(filter(None, parts))


def _time(hand: Hand, zone: str) -> str:
    seconds = utc_seconds(hand.time, hand.time_zone)
    if seconds is None:
        return ""
    played = datetime.fromtimestamp(seconds, UTC)
    if re.fullmatch(r"\d+-\d+-\d+", hand.time):  # a date alone is the same in every zone
        return f"{played:%Y-%m-%d}"
    with suppress(OverflowError):  # at the very ends of the calendar
        played = played.astimezone(ZoneInfo(zone))
    return f"{played:%Y-%m-%d %H:%M} {played.tzinfo}".replace("_", " ")
