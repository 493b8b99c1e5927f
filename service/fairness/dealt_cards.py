"""The hole cards that players were dealt, against a fair deck: over the table, and for each player."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod

import numpy as np
from numpy.typing import NDArray

from replay.record.cards import ACE, RANKS, card_set, cards_in
from replay.rules.games import hole_card_count
from replay.wording import continued, counted
from service.fairness.card_sets import (
    CARD_NAMES,
    OF_RANK,
    OF_SUIT,
    Floats,
    about,
    by_suit,
    ranks_of,
    times,
)
from service.fairness.chance import bar, revealed_rate, two_sided
from service.fairness.measurement import DEAL, MOST_HANDS, Bars, Evidence, Inquiry, Measurement
from warehouse.fairness.deals import HERO, SEAT_NUMBERS, Deals, Numbers, Sets

_FEWEST = 30  # starting hands
_MOST_PLAYERS = 2000  # of one batch, who are also tested one by one
_KEPT_SEATS = 200_000  # from which hands are listed
# Hands from one deck are not independent. In a full ring that adds about 5% to the variance of their count.
_SHARED_DECK = 1.1
_TABLE_SHARE = 0.3  # of a test's false alarms; the players have the rest

Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Start:
    """Something that hole cards may hold."""

    name: str
    test: Callable[[Sets], Flags]
    weight: float = 1  # its part of its test's false alarms
    of_suits: bool = False  # it goes by suits alone; otherwise by ranks alone


def _paired(cards: Sets) -> Sets:
    clubs, diamonds, hearts, spades = by_suit(cards)
    return np.asarray(clubs & diamonds | hearts & spades | (clubs | diamonds) & (hearts | spades), np.uint64)


def _pair_from(rank: str) -> Callable[[Sets], Flags]:
    return lambda cards: _paired(cards) >= 1 << RANKS.index(rank)


def _has_trips(cards: Sets) -> Flags:
    clubs, diamonds, hearts, spades = by_suit(cards)
    return (clubs & diamonds & (hearts | spades) | hearts & spades & (clubs | diamonds)) > 0


def _is_suited(cards: Sets) -> Flags:
    most = np.maximum.reduce([np.bitwise_count(cards & suit) for suit in OF_SUIT])
    return np.asarray(2 * most > np.bitwise_count(cards))


def _is_high(cards: Sets) -> Flags:
    high = cards & np.bitwise_or.reduce(OF_RANK[RANKS.index("T") :])
    return np.asarray(2 * np.bitwise_count(high) > np.bitwise_count(cards))


_STARTS = (
    Start("A pair", _pair_from("2")),
    Start("Suited cards", _is_suited, of_suits=True),
    Start("A pair of queens or better", _pair_from("Q"), 7),
    Start("A pair of jacks or better", _pair_from("J"), 5),
    Start("A pair of aces", _pair_from("A"), 2),
    Start("An ace", lambda cards: ranks_of(cards) >= 1 << ACE),
    Start("Ace-king", lambda cards: ranks_of(cards) >= 3 << ACE - 1),
    Start("High cards", _is_high),
    Start("Three of a kind", _has_trips),
)
# What is counted has a column: the starts, and then each card.
_NAMES = [start.name for start in _STARTS] + [f"The {card}" for card in CARD_NAMES]
_WEIGHTS = np.array([start.weight for start in _STARTS] + [1] * 52)

_WHOSE = (
    "Only cards that the log gives whatever the player did are counted: the hero's, or everyone's where it"
    " gives all. The table as a whole and each player are compared with the exact chance in each hand's game."
)


@dataclass(frozen=True)
class _Test:
    key: str
    title: str
    columns: range  # the first is the one that is always reported
    method: str
    too_many: float = 0.5  # its part of the false alarms; too few has the rest


_TESTS = (
    _Test(
        "dealt-cards",
        "Each card dealt",
        range(len(_STARTS), len(_NAMES)),
        "Counts how often each card of the deck was dealt as a hole card.",
    ),
    _Test(
        "dealt-pairs",
        "Pairs and suited cards",
        range(2),
        "Counts the starting hands with a pair, and those in which most of the cards are of one suit.",
    ),
    _Test(
        "dealt-strong",
        "Strong starting hands",
        range(2, len(_STARTS)),
        "Counts the hands with a big pair, an ace, ace-king, three of a kind, or mostly tens and up.",
        too_many=0.9,
    ),
)


@cache
def _every_hand(deck: int, hole_cards: int, of_suits: bool) -> tuple[Sets, Floats]:
    """One hand for each way to share the cards among the suits or the ranks, and the chance of that way."""
    groups = [cards_in(deck & int(group)) for group in (OF_SUIT if of_suits else OF_RANK)]
    ways = [Counter(way).items() for way in combinations_with_replacement(range(len(groups)), hole_cards)]
    hands = [card_set([card for group, count in way for card in groups[group][:count]]) for way in ways]
    counts = [prod(comb(len(groups[group]), count) for group, count in way) for way in ways]
    return np.array(hands, np.uint64), np.array(counts) / comb(deck.bit_count(), hole_cards)


def chances(deck: int, hole_cards: int) -> Floats:
    """The exact chance that a fair deal holds what each column counts."""
    of_starts = []
    for start in _STARTS:
        hands, chance = _every_hand(deck, hole_cards, start.of_suits)
        of_starts.append(chance[start.test(hands)].sum())
    return np.array(of_starts + [(deck >> card & 1) * hole_cards / deck.bit_count() for card in range(52)])


def _holds(column: int, cards: Sets) -> Flags:
    if column < len(_STARTS):
        return _STARTS[column].test(cards)
    return cards & np.uint64(1 << column - len(_STARTS)) > 0


@dataclass
class _Counts:
    """Of one player's seats, or of all. The arrays have a value for each column."""

    seen: Floats
    expected: Floats
    dealt: int
    missing: int  # seats whose cards the log lacks
    as_hero: int

    def __add__(self, other: "_Counts") -> "_Counts":
        return _Counts(
            *(own + its for own, its in zip(vars(self).values(), vars(other).values(), strict=True))
        )

    @property
    def known(self) -> int:
        return self.dealt - self.missing

    def chance(self, column: int) -> float:
        return float(self.expected[column] / self.dealt)


_NOTHING = _Counts(np.zeros(len(_NAMES)), np.zeros(len(_NAMES)), 0, 0, 0)


class DealtCards:
    """The counts of one room."""

    def __init__(self) -> None:
        self._table = _NOTHING
        self._players: dict[int, _Counts] = {}
        self._shares_deck = False
        self._hands_without = 0
        self._kept: list[tuple[Numbers, Numbers, Sets]] = []

    def add(self, deals: Deals) -> None:
        seats = deals.seats
        hands = np.count_nonzero(np.bincount(seats.hand))
        self._hands_without += len(deals.hand_id) - int(hands)
        self._shares_deck |= bool(hands < len(seats.hand))
        if not hands:
            return
        if self._table.dealt < _KEPT_SEATS:
            self._kept.append((deals.hand_id[seats.hand], seats.owner, seats.cards))

        # The players with the fewest hands share a last row.
        owners, row, hands_of = np.unique(seats.owner, return_inverse=True, return_counts=True)
        busiest = np.argsort(-hands_of, kind="stable")[:_MOST_PLAYERS]
        rows = len(busiest) + 1
        places = np.full(len(owners), rows - 1)
        places[busiest] = np.arange(rows - 1)
        row = places[row]

        def count(flags: Flags) -> Numbers:
            return np.bincount(row[flags], minlength=rows)

        hole_cards = hole_card_count(deals.game)
        of_starts = [count(start.test(seats.cards)) for start in _STARTS]
        seen = np.column_stack([*of_starts, _card_counts(seats.cards, hole_cards, row, rows)])
        fair = chances(deals.game.deck, hole_cards)
        # A lost hand may have been a second copy or another deal, so its cards count as lacking.
        lost = np.bincount(row, seats.lost, rows)
        dealt, missing = np.bincount(row, minlength=rows) + lost, count(seats.cards == 0) + lost
        sizes = zip(dealt, missing, count(seats.is_hero), strict=True)
        counts = [_Counts(seen[at], fair * size[0], *map(int, size)) for at, size in enumerate(sizes)]
        self._table = sum(counts, self._table)
        for owner, each in zip(owners[busiest].tolist(), counts, strict=False):
            self._players[owner] = self._players.get(owner, _NOTHING) + each

    def measurements(self, inquiry: Inquiry, room: str | None) -> list[Measurement]:
        return [self._measure(test, inquiry, room) for test in _TESTS]

    def _measure(self, test: _Test, inquiry: Inquiry, room: str | None) -> Measurement:
        table = self._table
        blank = Measurement(
            test.key, DEAL, test.title, room, table.known, None, method=f"{test.method} {_WHOSE}"
        )
        left_out = (
            f"Left out: {counted(self._hands_without, 'hand')} with no fair sample"
            " of hole cards, as when they are known only if shown."
        ) * bool(self._hands_without)
        if table.missing:
            left_out += (
                f" Starting hands that the log lacks are read in the deck's favour: {table.missing:,}."
            )
        if table.known < _FEWEST:
            needs = f"This needs {_FEWEST} starting hands that the log gives, and there are {table.known}."
            return replace(blank, untested=f"{needs} {left_out.strip()}".strip())

        columns = [column for column in test.columns if table.expected[column]]
        owners, counts, weights = self._compared()
        shares = np.outer(weights, _WEIGHTS[columns] / _WEIGHTS[columns].sum())
        p_values = self._p_values(owners, counts, columns, test.too_many) / shares
        row, at = np.unravel_index(p_values.argmin(), p_values.shape)
        owner, column = owners[row], columns[at]

        def came(owner: int | None, column: int) -> str:
            each = table if owner is None else self._players[owner]
            whom = "" if owner is None else f" to {_name(owner, inquiry)}"
            return (
                f"{_NAMES[column]} came{whom} {times(each.seen[column])} in {each.known:,} starting hands,"
                f" where a fair deck gives {about(each.chance(column) * each.known)}."
            )

        def could_reveal(level: float) -> str:
            row = max(range(len(owners)), key=lambda row: (owners[row] is not None, weights[row]))
            chance = counts[row].chance(columns[0])
            rate = revealed_rate(counts[row].dealt, chance, level * shares[row, 0] * 2 * test.too_many)
            if rate is None:
                return ""
            what = "Any one card" if of_cards else _NAMES[columns[0]]
            whose = "all" if (owner := owners[row]) is None else f"{_name(owner, inquiry)}'s"
            return f"{what} in {rate:.2%} of {whose} starting hands, in place of {chance:.2%}."

        of_cards = columns[0] >= len(_STARTS)
        chance, worst = table.chance(columns[0]), came(owner, column)
        if of_cards:
            expected = f"Each card {about(chance * table.known)} times in {table.known:,} starting hands."
            seen = f"Furthest from fair: {continued(worst)}"
        else:
            expected = f"{_NAMES[columns[0]]} in {chance:.2%} of starting hands."
            seen = came(None, columns[0])
            if column != columns[0] or (owner is not None and len(owners) > 1):
                seen += f" Furthest from fair: {continued(worst)}"
        drawn = counts[row] if p_values.min() < 0.01 else table
        bars = [
            bar(_NAMES[each].removeprefix("The "), int(drawn.seen[each]), drawn.known, drawn.chance(each))
            for each in columns
        ]
        whom = "" if drawn is table or owner is None else f" to {_name(owner, inquiry)}"
        too_many = counts[row].seen[column] > counts[row].expected[column]
        return replace(
            blank,
            p_value=min(1.0, float(p_values.min())),
            untested=left_out.strip(),
            expected=expected,
            seen=seen,
            concern=worst,
            could_reveal=could_reveal,
            picture=Bars(f"Times dealt{whom}", tuple(bars)),
            hands=self._hands(owner, column, inquiry) if too_many else (),
        )

    def _compared(self) -> tuple[list[int | None], list[_Counts], Floats]:
        """The table, as None, and the players with enough hands, with each one's part of the false alarms."""
        players = {owner: each for owner, each in sorted(self._players.items()) if each.known >= _FEWEST}
        if not players:
            return [None], [self._table], np.ones(1)
        if len(self._players) == 1:
            return [*players], [*players.values()], np.ones(1)
        # It is the hero who asks, so a hero counts as much as a table of others.
        weights = np.array([each.dealt + 5 * each.as_hero for each in players.values()])
        shares = np.append(_TABLE_SHARE, (1 - _TABLE_SHARE) * weights / weights.sum())
        return [None, *players], [self._table, *players.values()], shares

    def _p_values(
        self, owners: list[int | None], counts: list[_Counts], columns: list[int], upper: float
    ) -> Floats:
        seen = np.array([each.seen[columns] for each in counts])
        chance = np.array([each.expected[columns] / each.dealt for each in counts])
        dealt, missing = np.array([(each.dealt, each.missing) for each in counts]).T[:, :, None]
        scale = np.array([[_SHARED_DECK if owner is None and self._shares_deck else 1] for owner in owners])
        # Missing cards are taken to be whatever speaks best for the deck.
        too_many = two_sided(np.floor(seen / scale), np.ceil(dealt / scale), 0, chance)
        too_few = two_sided(np.ceil((seen + missing) / scale), np.floor(dealt / scale), chance, 1)
        too_many = np.where((seen > 0) & (too_many < 1), too_many / (2 * upper), 1)
        return np.minimum(too_many, np.where(seen + missing < dealt, too_few / (2 - 2 * upper), 1))

    def _hands(self, owner: int | None, column: int, inquiry: Inquiry) -> tuple[Evidence, ...]:
        hand_ids, owners, cards = (np.concatenate(part) for part in zip(*self._kept, strict=True))
        chosen = np.flatnonzero(_holds(column, cards) & (True if owner is None else owners == owner))
        first = chosen[np.unique(hand_ids[chosen], return_index=True)[1][:MOST_HANDS]]
        names = {each: _name(each, inquiry) for each in set(owners[first].tolist())}
        return tuple(
            Evidence(int(hand_ids[at]), f"{_spelled(int(cards[at]))} dealt to {names[owners[at]]}")
            for at in first
        )


def _card_counts(cards: Sets, hole_cards: int, row: Numbers, rows: int) -> Numbers:
    """For each row, how many of its sets hold each card."""
    counts = np.zeros(rows * 65, np.int64)
    for _ in range(hole_cards):
        less_one = cards - np.uint64(1)
        lowest = np.bitwise_count(less_one & ~cards)  # 64 for an empty set
        counts += np.bincount(row * 65 + lowest, minlength=rows * 65)
        cards = cards & less_one
    return counts.reshape(rows, 65)[:, :52]


def _name(owner: int, inquiry: Inquiry) -> str:
    return "the hero" if owner == HERO else f"seat {owner}" if owner in SEAT_NUMBERS else inquiry.name(owner)


def _spelled(cards: int) -> str:
    return " ".join(CARD_NAMES[card] for card in sorted(cards_in(cards), key=lambda card: -(card % 13)))
