"""Deals that come again, more often than the coincidences of a fair deck.

Which hands show their board depends on the cards. So every hand counts as a chance to repeat an earlier
board, seen or not, and the expected number is then an upper bound however the players play.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from math import comb

import numpy as np
from scipy import stats

from replay.wording import counted
from service.fairness.card_sets import about, times
from service.fairness.measurement import DEAL, MOST_HANDS, Bar, Bars, Evidence, Inquiry, Measurement
from warehouse.fairness.deals import Deals, Numbers, Sets, as_sets

_FEWEST = 10  # hands
_FORGIVEN = 2  # repeats, since a room may deal a hand again after a fault, and a file may hold an edited copy
_UNEVEN = 1.2  # allows for a deck that favours some cards, which is the other tests' to find
_MIX = np.uint64(0x9E3779B97F4A7C15)

_HOLE, _RUN = "Hole cards", "Hole cards of two hands running"
_FLOP, _BOARD = "First three shared cards", "Whole board"
_WITH = {_FLOP: "Hole cards and first three shared cards", _BOARD: "Hole cards and whole board"}
_METHOD = (
    "Looks for hands with the same hole cards, the same board, or both, whoever held them, and for two hands"
    " running that come again. Repeats are counted in all, and at each distance apart, against the most that"
    f" a fair deck gives by coincidence. {_FORGIVEN} repeats are always allowed."
)


@dataclass(frozen=True)
class _Found:
    """The repeats of one part of the deal, in all or at one distance."""

    name: str
    cases: int
    expected: float  # at most
    comparisons: int
    seen: int
    hands: tuple[tuple[int, int], ...]  # the ids of some repeats, each with the hand that it repeats
    distance: int = 0

    @property
    def p_value(self) -> float:
        tail = stats.binom.sf(self.seen - _FORGIVEN - 1, self.cases, self.expected / self.cases)
        return float(tail * self.comparisons)

    def sentence(self) -> str:
        apart = f" exactly {counted(self.distance, 'hand')} later" if self.distance else ""
        return (
            f"The same {self.name.lower()} came again{apart} {times(self.seen)},"
            f" where coincidence gives {about(self.expected)}{' at most' * (self.expected >= 0.01)}."
        )


class Repeats:
    """The deals of one room."""

    def __init__(self) -> None:
        # By a part of the deal and the number of ways to deal it: hand ids, and their keys or 0 if unseen.
        self._parts: dict[tuple[str, int], list[tuple[Numbers, Sets]]] = defaultdict(list)
        self._cases = 0

    def add(self, deals: Deals) -> None:
        game, seats = deals.game, deals.seats
        deck, hole = game.deck.bit_count(), deals.joined(seats.cards)
        hole[seats.hand[seats.cards == 0]] = 0
        sizes = np.bincount(seats.hand, minlength=len(hole)) * game.streets[0].down
        self._cases += int(np.count_nonzero((hole > 0) | (deals.boards[0][:, 0] >= 0)))

        turns = [street.board for street in game.streets if street.board]
        boards = {_BOARD: turns}
        if 3 in (ends := np.cumsum(turns[:-1]).tolist()):
            boards[_FLOP] = turns[: ends.index(3) + 1]
        keys = {name: _board_keys(deals, turns) for name, turns in boards.items()}
        for name, turns in boards.items():
            self._parts[name, _ways(deck, turns)].append((deals.hand_id, keys[name]))
        for size in np.unique(sizes[sizes > 0]).tolist():
            alike = sizes == size
            hand_ids, held = deals.hand_id[alike], hole[alike]
            self._parts[_HOLE, _ways(deck, [size])].append((hand_ids, held))
            for name, turns in boards.items():
                both = _joined(held, keys[name][alike])
                self._parts[_WITH[name], _ways(deck, [size, *turns])].append((hand_ids, both))

    def measurements(self, inquiry: Inquiry, room: str | None) -> list[Measurement]:
        blank = Measurement(
            "deal-repeats", DEAL, "Deals that repeat", room, self._cases, None, method=_METHOD
        )
        if self._cases < _FEWEST:
            needs = f"This needs {_FEWEST} hands with known cards, and there are {self._cases}."
            return [replace(blank, untested=needs)]

        found: list[_Found] = []
        for (name, ways), batches in self._parts.items():
            hand_ids, keys = (np.concatenate(part) for part in zip(*batches, strict=True))
            order = np.argsort(hand_ids, kind="stable")
            hand_ids, keys = hand_ids[order], keys[order]
            found += _repeats(name, ways, hand_ids, keys)
            if name == _HOLE:
                # Only every other run is counted, so that no two share a hand.
                found += _repeats(_RUN, ways**2, hand_ids[:-1], _joined(keys[:-1], keys[1:]), every=2)
        if not found:
            return [replace(blank, untested="No two hands show the same part of the deal.")]
        worst = min(
            found, key=lambda each: (min(each.p_value, 1), each.distance > 0, each.expected - each.seen)
        )
        p_value = min(1.0, worst.p_value * len(found))
        totals = [each for each in found if not each.distance]
        # The part that most hands show, of those that are too long to come again by coincidence.
        lead = max(
            totals, key=lambda each: (each.expected < 0.01 * each.cases, each.name == _BOARD, each.cases)
        )

        def could_reveal(level: float) -> str:
            most = stats.binom.isf(level / len(found), lead.cases, lead.expected / lead.cases)
            return f"The same {lead.name.lower()} coming again {times(most + _FORGIVEN + 1)} or more."

        return [
            replace(
                blank,
                p_value=p_value,
                expected=f"The same {lead.name.lower()} twice in {lead.cases:,} hands: {about(lead.expected)}"
                " by coincidence.",
                seen=(worst if p_value < 0.01 else lead).sentence(),
                concern=worst.sentence(),
                could_reveal=could_reveal,
                picture=Bars("Repeats", _bars(totals)),
                hands=_evidence(worst if p_value < 0.01 else lead),
            )
        ]


def _ways(deck: int, turns: list[int]) -> int:
    """The ways to deal sets of these sizes, one after another."""
    return comb(deck, turns[0]) * _ways(deck - turns[0], turns[1:]) if turns else 1


def _joined(first: Sets, second: Sets) -> Sets:
    """A key for each two keys in order, which is 0 if either is."""
    mixed = first * _MIX
    return np.where(
        (first > 0) & (second > 0), (mixed ^ mixed >> np.uint64(29)) * _MIX + second, np.uint64(0)
    )


def _board_keys(deals: Deals, turns: list[int]) -> Sets:
    """Cards that are turned at once have no order, since a log may sort them."""
    board = deals.boards[0][:, : sum(turns)]
    keys = np.asarray((board >= 0).all(axis=1), np.uint64)
    for cards in np.split(board, np.cumsum(turns)[:-1], axis=1):
        keys = _joined(keys, as_sets(cards))
    return keys


def _repeats(name: str, ways: int, hand_ids: Numbers, keys: Sets, every: int = 1) -> list[_Found]:
    """All the repeats, and those at the commonest distance from the last hand with that key."""
    shown = np.flatnonzero(keys)
    if len(shown) < 2:
        return []
    order = shown[np.argsort(keys[shown], kind="stable")]
    same = np.flatnonzero(keys[order[1:]] == keys[order[:-1]])
    later, earlier = order[same + 1], order[same]
    is_new = keys > 0
    is_new[later] = False
    different_before: Numbers = (np.cumsum(is_new) - is_new)[::every]
    cases = len(different_before)
    later, earlier = later[later % every == 0], earlier[later % every == 0]

    def found(expected: float, comparisons: int, chosen: Numbers, distance: int = 0) -> _Found:
        first = chosen[np.argsort(later[chosen])[:MOST_HANDS]]
        hands = tuple(zip(hand_ids[later[first]].tolist(), hand_ids[earlier[first]].tolist(), strict=True))
        return _Found(name, cases, expected, comparisons, len(chosen), hands, distance)

    distance = int(np.bincount(later - earlier, minlength=2)[1:].argmax()) + 1
    return [
        found(min(_UNEVEN * int(different_before.sum()) / ways, cases), 1, np.arange(len(later))),
        found(
            min(_UNEVEN / ways, 1) * cases, len(keys), np.flatnonzero(later - earlier == distance), distance
        ),
    ]


def _bars(totals: list[_Found]) -> tuple[Bar, ...]:
    bars = []
    for name in dict.fromkeys(each.name for each in totals):
        cases, seen, expected = np.sum(
            [(e.cases, e.seen, e.expected) for e in totals if e.name == name], axis=0
        )
        high = stats.binom.isf(0.01, cases, expected / cases) + _FORGIVEN
        bars.append(Bar(name, float(seen), float(expected), 0, float(high)))
    return tuple(bars)


def _evidence(found: _Found) -> tuple[Evidence, ...]:
    notes: dict[int, str] = {}
    groups: dict[int, int] = {}
    for later, earlier in found.hands:
        group = groups[later] = groups.setdefault(earlier, len(set(groups.values())) + 1)
        notes.setdefault(earlier, f"{found.name}: deal {group}")
        notes[later] = f"{found.name}: deal {group} again"
    return tuple(Evidence(*each) for each in list(notes.items())[:MOST_HANDS])
