"""One ruling from all the copies of a hand."""

import json
from collections.abc import Iterable, Iterator

from ingest.comparing import difference, is_whole, reveals
from ingest.identity import player_id
from ingest.pipeline import Chunk
from ingest.reading import read_hand
from ingest.split.hand_text import HandText
from replay.engine.referee import judge
from replay.record.findings import INCOMPLETE, UNREADABLE, Finding
from replay.record.hand import Hand
from replay.record.ruling import Ruling
from warehouse.db.database import Database
from warehouse.load.copies import Copy, HandCopies, copies_of

Judged = list[tuple[Copy, Ruling]]

CHUNK_HANDS = 1_000  # sent to a worker at once


class Stored(Chunk):
    """Stored hands for a worker to judge. Their pieces only tell the pipeline the chunk's size."""

    def __init__(self, held: list[HandCopies]) -> None:
        pieces = [HandText(copy.format, copy.text, copy.line) for each in held for copy in each.copies]
        super().__init__("", 0, pieces, len(held))
        self.held = held


def stored_chunks(database: Database, runs: Iterable[list[int]]) -> Iterator[Stored]:
    """The texts of each run of hand ids, which is read at once."""
    for hand_ids in runs:
        held = copies_of(database, hand_ids)
        for start in range(0, len(held), CHUNK_HANDS):
            yield Stored(held[start : start + CHUNK_HANDS])


def merge(held: HandCopies) -> tuple[Copy, Ruling]:
    """Judges the first complete copy. One that agrees adds its cards; one that does not is flagged."""
    return merge_with_heroes(held)[:2]


def merge_with_heroes(held: HandCopies) -> tuple[Copy, Ruling, set[int]]:
    """As `merge`, with the ids of the other players who are the hero of a copy."""
    judged = _judged(held.copies, held.house_rules)
    # An export spells out its house rules, so importing it with none does not undo those of the log.
    if logs := [copy for copy, ruling in judged if not ruling.hand.copy_of]:
        house_rules = max(logs, key=lambda copy: copy.last_import_id).house_rules
        if house_rules != held.house_rules:
            judged = _judged(held.copies, house_rules)
    if len(judged) == 1:
        return (*judged[0], set())
    chosen, ruling = _best(judged)
    flags = []
    for copy, other in judged:
        if copy is chosen or ruling.table is None or other.table is None:
            continue
        if what := difference(ruling, ruling.table, other, other.table):
            message = f"The copy at {copy.source}, line {copy.line}, has {what}. This copy was judged."
            flags.append(Finding("conflicting-copy", chosen.line, message))
        elif events := reveals(ruling.table, other.table):
            ruling.hand.events.extend(events)
            ruling = judge(ruling.hand, record=True)
    ruling.findings = ruling.findings + flags
    # A later download may tell more of what followed the hand.
    ruling.hand.ledger = max([other.hand.ledger for _, other in judged], key=len)
    return chosen, ruling, _other_heroes(ruling, judged)


def _other_heroes(ruling: Ruling, judged: Judged) -> set[int]:
    """Only those dealt in under the same id: an export may name the room or the players otherwise."""
    hand = ruling.hand
    dealt = {_player_id(hand, each.seat) for each in ruling.table.players} if ruling.table else set()
    heroes = {_player_id(other.hand, other.hand.hero) for _, other in judged}
    return {each for each in (heroes & dealt) - {_player_id(hand, hand.hero)} if each is not None}


def _player_id(hand: Hand, index: int) -> int | None:
    if index < 0 or hand.seats[index].anonymous:
        return None
    return player_id(hand.room, hand.seats[index].player_id, hand.seats[index].name)


def _judged(copies: list[Copy], house_rules: str) -> Judged:
    house = json.loads(house_rules) if house_rules else {}
    pieces = [HandText(copy.format, copy.text, copy.line, copy.context) for copy in copies]
    rulings = [judge(read_hand(piece, dict(house) or None), record=True) for piece in pieces]
    return list(zip(copies, rulings, strict=True))


def _best(judged: Judged) -> tuple[Copy, Ruling]:
    """A log tells more than its export, which stands in only if it gets further."""
    logs = [pair for pair in judged if not pair[1].hand.copy_of]
    best, log = max(judged, key=_completeness), max(logs or judged, key=_completeness)
    return best if _reach(best[1]) > _reach(log[1]) else log


def _reach(ruling: Ruling) -> int:
    return {UNREADABLE: 0, INCOMPLETE: 1}.get(ruling.verdict, 2)


def _completeness(pair: tuple[Copy, Ruling]) -> tuple[bool, bool, int]:
    ruling = pair[1]
    whole = is_whole(ruling)
    return whole, ruling.verdict != UNREADABLE, 0 if whole else len(ruling.hand.text)


def stored_copies(database: Database, hand_id: int) -> HandCopies | None:
    """A hand's texts, for `merge`. Unlike a compiled Hand, they can be sent to another process."""
    return next(iter(copies_of(database, [hand_id])), None)
