"""Works out whose cards a log calls "Your hand"."""

import re
from typing import Final

from ingest.formats.pokernow.sheet import Row
from ingest.formats.pokernow.wording import ID_CHANGE, YOUR_HAND

_SHOWN: Final = re.compile(r' @ ([\w-]+)" (?:shows a (.*)\.|wins .*\(hand: (.*)\))$')


def find_heroes(hands: list[list[Row]], seated: list[list[str]]) -> list[str]:
    """For each hand, the id of the player who downloaded the log, or "". `seated` has each hand's ids."""
    first_ids = _first_ids(hands)
    evidence: dict[str, int] = {}  # shows that match "Your hand", less those that don't
    always_there: set[str] | None = None
    dealt: list[bool] = []
    for rows, ids in zip(hands, seated, strict=True):
        yours = _your_cards(rows)
        dealt.append(bool(yours))
        if not yours or not ids:
            continue
        here = {first_ids.get(each, each) for each in ids}
        always_there = here if always_there is None else always_there & here
        for row in rows:
            entry = row.entry
            may_show = entry.endswith((".", ")")) and ('" shows a ' in entry or '" wins ' in entry)
            shown = _SHOWN.search(entry) if may_show else None
            if shown:
                player = first_ids.get(shown[1], shown[1])
                matches = _names(shown[2] or shown[3] or "") <= yours
                evidence[player] = evidence.get(player, 0) + (1 if matches else -1)
    if max(evidence.values(), default=0) <= 0 and always_there is not None:
        # The hero never showed, but perhaps everyone else showed other cards.
        left = [player for player in always_there if evidence.get(player, 0) == 0]
        if len(left) == 1:
            evidence[left[0]] = 1
    heroes: list[str] = []
    for ids, was_dealt in zip(seated, dealt, strict=True):
        most, hero = 0, ""
        for each in ids if was_dealt else []:
            weight = evidence.get(first_ids.get(each, each), 0)
            if weight > most or (weight == most > 0 and each > hero):
                most, hero = weight, each
        heroes.append(hero)
    return heroes


def _first_ids(hands: list[list[Row]]) -> dict[str, str]:
    """A player who logs in gets a new id. This leads from each of their ids to one of them."""
    first: dict[str, str] = {}
    for rows in hands:
        for row in rows:
            change = ID_CHANGE.fullmatch(row.entry) if " changed the ID " in row.entry else None
            if change:
                known = first.get(change["id"]) or first.get(change["former"]) or change["former"]
                first[change["id"]] = first[change["former"]] = known
    return first


def _your_cards(rows: list[Row]) -> set[str]:
    for row in rows:
        if row.entry.startswith(YOUR_HAND):
            return _names(row.entry[len(YOUR_HAND) :])
    return set()


def _names(cards: str) -> set[str]:
    return {name.strip() for name in cards.split(",")}
