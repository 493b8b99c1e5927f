"""The row that lists a hand's seats: `Player stacks: #1 "Ann @ id" (100) | #2 ...`."""

import re
from functools import lru_cache
from typing import Final

_PLAYER: Final = re.compile(r' (?:#(\d{1,4}) )?"(.*?) @ ([\w-]+)"')
_SEAT: Final = re.compile(_PLAYER.pattern + r" \(([^()]*)\)(?: \||$)")
_SEARCHED: Final = 2000  # characters of a damaged row: twice a full table's


class Stack:
    def __init__(self, seat: int | None, name: str, player_id: str, amount: str) -> None:
        self.seat = seat  # the earliest logs give none
        self.name = name
        self.player_id = player_id
        self.amount = amount


def leading_stacks(entry: str) -> tuple[list[Stack], bool]:
    """Up to any damage, and whether that is the whole row."""
    at = entry.find(":") + 1
    plain = _plain_stacks(entry[at:])
    if plain:
        return plain, True
    stacks: list[Stack] = []
    while match := _SEAT.match(entry, at):
        stacks.append(_stack(match, match[4]))
        at = match.end()
    return stacks, at == len(entry)


def all_stacks(entry: str) -> list[Stack]:
    """Those after any damage too."""
    stacks, whole = leading_stacks(entry)
    return stacks if whole else [_stack(match, match[4]) for match in _SEAT.finditer(entry, 0, _SEARCHED)]


def _plain_stacks(seats: str) -> list[Stack]:
    """Empty if the row is damaged, or a name holds the bar that parts the seats."""
    stacks: list[Stack] = []
    for seat in seats.split(" |"):
        written, _, rest = seat.rpartition(" (")
        amount = rest.removesuffix(")")
        player = _player(written) if len(written) < 200 else None
        if player is None or amount == rest or "(" in amount or ")" in amount:
            return []
        stacks.append(Stack(player.seat, player.name, player.player_id, amount))
    return stacks


@lru_cache(maxsize=256)
def _player(written: str) -> Stack | None:
    match = _PLAYER.fullmatch(written)
    return _stack(match, "") if match else None


def _stack(match: re.Match[str], amount: str) -> Stack:
    return Stack(int(match[1]) if match[1] else None, match[2], match[3], amount)
