"""Puts names, or stand-ins for them, into a report, and adds the texts of its hands.

The tests write a placeholder for each player, so one run serves with names and without.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from itertools import chain, zip_longest
from string import ascii_uppercase
from typing import Any

from ingest.identity import player_id
from ingest.writers.aliases import Aliases
from ingest.writers.formats import HAND_FORMATS
from ingest.writers.read_back import CannotHoldError
from replay.engine.referee import judge
from replay.record.hand import Hand
from service.fairness.outcome import Report, Result, Source
from service.imports.copies import merge
from warehouse.db.database import Database
from warehouse.fairness.coverage import identities
from warehouse.load.copies import copies_of

MOST_FLAGGED_TEXTS = 60  # of the hands of flagged tests
MOST_OTHER_TEXTS = 10
LONGEST_TEXT = 10_000  # characters

_PLACEHOLDER = re.compile("\ufdd0(-?[0-9]{1,19})\ufdd1")  # Unicode keeps these two for a program's own use


def placeholder(player: int) -> str:
    return f"\ufdd0{player}\ufdd1"


def named(database: Database, report: Report, hide_names: bool, with_sources: bool = False) -> Report:
    """The report as it is shown. A stand-in holds throughout it, and is the same with sources and without."""
    aliases, written = Aliases(), list[int]()

    def collect(text: str) -> str:
        written.extend(each for each in map(int, _PLACEHOLDER.findall(text)) if abs(each) < 2**63)
        return text

    _reworded((report.results, report.luck), collect)
    known = identities(database, written)

    def name(found: re.Match[str]) -> str:
        identity, name = known.get(int(found[1]), (found[1], "A removed player"))
        return _stand_in(aliases, identity) if hide_names else name

    results, luck = _reworded((report.results, report.luck), lambda text: _PLACEHOLDER.sub(name, text))
    covered = report.coverage
    if hide_names:
        rooms = {each.room: aliases.room(each.room, each.format) for each in covered.rooms}
        results = tuple(replace(each, room=each.room and rooms[each.room]) for each in results)
        covered = replace(
            covered, rooms=tuple(replace(each, room=rooms[each.room]) for each in covered.rooms)
        )
    sources = _sources(database, results, aliases if hide_names else None) if with_sources else ()
    return Report(results, luck, covered, report.filters, hide_names, sources)


def _stand_in(aliases: Aliases, identity: str) -> str:
    """Player A to Player Z, and then Player AA. A number would run into the figures beside it."""
    number, letters = aliases.number("Player", identity), ""
    while number:
        number, place = divmod(number - 1, 26)
        letters = ascii_uppercase[place] + letters
    return f"Player {letters}"


def _reworded(value: Any, change: Callable[[str], str]) -> Any:
    """A copy of nested dataclasses and sequences, with every text changed."""
    if isinstance(value, str):
        return change(value)
    if isinstance(value, tuple | list):
        return tuple(_reworded(each, change) for each in value)
    if is_dataclass(value) and not isinstance(value, type):
        return replace(
            value, **{each.name: _reworded(getattr(value, each.name), change) for each in fields(value)}
        )
    return value


def _sources(database: Database, results: tuple[Result, ...], aliases: Aliases | None) -> tuple[Source, ...]:
    flagged = _in_turn([each for each in results if each.flagged])[:MOST_FLAGGED_TEXTS]
    others = _in_turn([each for each in results if not each.flagged])[:MOST_OTHER_TEXTS]
    sources = []
    for held in copies_of(database, flagged + others):
        copy, ruling = merge(held)
        text = copy.text.strip() if aliases is None else _nameless(database, ruling.hand, aliases)
        if len(text) > LONGEST_TEXT:
            text = f"{text[:LONGEST_TEXT]}\n[The rest is left out, for its length.]"
        sources.append(Source(held.hand_id, text))
    return tuple(sources)


def _in_turn(results: list[Result]) -> list[int]:
    """Each test's most telling hand, then each one's second, and so on."""
    turns = zip_longest(*(each.hands for each in results))
    return list(dict.fromkeys(hand.hand_id for hand in chain.from_iterable(turns) if hand))


def _nameless(database: Database, hand: Hand, aliases: Aliases) -> str:
    """The hand written afresh from its record. Editing the log would miss chat, onlookers and ids."""
    players = [player_id(hand.room, seat.player_id, seat.name) for seat in hand.seats]
    known = identities(database, players)
    for seat, player in zip(hand.seats, players, strict=True):
        identity = known[player][0] if player in known else str(player)
        seat.name = aliases.player(None, seat.number) if seat.anonymous else _stand_in(aliases, identity)
        seat.player_id = ""
    if not hand.tournament.isdigit():
        hand.tournament = aliases.label("Tournament", hand.tournament)
    hand.table, hand.room = aliases.label("Table", hand.table), aliases.room(hand.room, hand.format)
    hand.own_id = hand.copy_of = ""
    for key in dict.fromkeys([hand.format, "phh", "ohh"]):
        if chosen := HAND_FORMATS.get(key):
            with suppress(CannotHoldError):
                ruling = judge(hand, record=True)
                return chosen.write(ruling, set(chosen.adapt(ruling))).strip()
    return "[This hand cannot be written without its names.]"
