"""Each shared card, against the cards that could still have come, as far as the log gives them.

Where hole cards are hidden, the deck is not quite that: players stay in with some cards rather than others.
The chances then have a margin.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from replay.rules.games import Game, hole_card_count
from replay.wording import continued
from service.fairness.card_sets import (
    CARD_NAMES,
    OF_SUIT,
    RANK_NAMES,
    SUIT_NAMES,
    Floats,
    about,
    card_totals,
    cards_of,
    ranks_of,
    times,
)
from service.fairness.chance import bar, least_of, revealed_rate, two_sided
from service.fairness.measurement import DEAL, MOST_HANDS, Bar, Bars, Evidence, Inquiry, Listing, Measurement
from warehouse.fairness.deals import Deals, Numbers, Sets, as_sets

_FEWEST = 30  # shared cards, or chances of a draw
_KEPT_CARDS = 100_000  # of each round, from which hands are listed

# How far below and above its chance something may come in honest play, as a share of that chance.
Margin = tuple[float, float]
_SUIT_MARGIN = 0.02, 0.02  # strategy treats suits alike
_RANK_MARGIN = 0.4, 0.25
_MATCH_MARGIN = 0.25, 0.15  # of a card that makes a pair or a straight
_FLUSH_MARGIN = 0.25, 0.08
_MANY_HOLE_CARDS = 1.75  # widens them all in games of more than two

_THIRD, _FOURTH = "The third card of a suit", "The fourth card of a suit"
_STRAIGHT, _PAIR = "A straight card", "A card that pairs the board"
_OWN_FLUSH, _OWN_PAIR = "A known flush draw's card", "A card that pairs a known hole card"
_ON_LINE = " in its line"

_HIDDEN = (
    "Where the log gives every hole card the chances are exact. Elsewhere they have a margin, since players"
    " who stay in hold some cards more often than others."
)


@dataclass(frozen=True)
class _Count:
    """How often something came. `leeway` is the part of `expected` to which the margin applies."""

    name: str
    street: str  # "" for anywhere on the board
    cases: int
    seen: int
    expected: float
    leeway: float
    margin: Margin
    out_of: str
    cards: tuple[int, ...] = ()  # that it counts, unless it is a draw

    @property
    def low(self) -> float:
        return (self.expected - self.margin[0] * self.leeway) / self.cases

    @property
    def high(self) -> float:
        return (self.expected + self.margin[1] * self.leeway) / self.cases

    @property
    def where(self) -> str:
        return f"on the {self.street or 'board'}"

    def sentence(self) -> str:
        return (
            f"{self.name} came {self.where} {times(self.seen)} in {self.cases:,} {self.out_of},"
            f" where a fair deck gives {about(self.expected)}."
        )

    def __add__(self, other: "_Count") -> "_Count":
        return replace(
            self,
            cases=self.cases + other.cases,
            seen=self.seen + other.seen,
            expected=self.expected + other.expected,
            leeway=self.leeway + other.leeway,
        )

    def as_bar(self, label: str) -> Bar:
        low, high = (bar(label, self.seen, self.cases, min(chance, 1)) for chance in (self.low, self.high))
        return Bar(label, self.seen, self.expected, low.low, high.high)

    def revealed(self, level: float) -> float | None:
        return revealed_rate(self.cases, self.high, level) if self.high < 1 else None


@dataclass
class _Street:
    """The cards of one round. The rows of `totals` are times seen, expected, and the leeway, by card."""

    totals: Floats = field(default_factory=lambda: np.zeros((3, 52)))
    kept: list[tuple[Numbers, NDArray[np.int8]]] = field(default_factory=list)


@dataclass(frozen=True)
class _Turned:
    """One place of one board, in the hands that reached it."""

    street: int
    place: int
    hands: Numbers  # indexes
    board: NDArray[np.int8]
    left: Sets  # the cards that could have come
    leeway: Floats  # 0 where `left` is exact


class Boards:
    """The counts of one room."""

    def __init__(self) -> None:
        self._streets: dict[str, _Street] = defaultdict(_Street)
        self._draws: dict[tuple[str, str], _Count] = {}
        self._came_in: dict[tuple[str, str], list[int]] = defaultdict(list)

    def add(self, deals: Deals) -> None:
        for turned in _turned(deals):
            name = deals.game.streets[turned.street].name
            street, hand_ids = self._streets[name], deals.hand_id[turned.hands]
            card = turned.board[:, turned.place]
            each = 1 / np.bitwise_count(turned.left).astype(np.float64)
            if street.totals[0].sum() < _KEPT_CARDS:
                street.kept.append((hand_ids, card.copy()))
            street.totals[0] += np.bincount(card, minlength=52)
            street.totals[1] += card_totals(turned.left, each)
            if turned.leeway.any():
                street.totals[2] += card_totals(turned.left, each * turned.leeway)

            dealt = as_sets(card[:, None])
            for draw, margin, outs in _draws(deals, turned):
                chance = np.bitwise_count(outs & turned.left) * each
                if not (cases := int(np.count_nonzero(chance))):
                    continue
                came_in = hand_ids[outs & dealt > 0]
                sums = float(chance.sum()), float((chance * turned.leeway).sum())
                count = _Count(draw, name, cases, len(came_in), *sums, margin, "chances")
                self._draws[draw, name] = (
                    self._draws[draw, name] + count if (draw, name) in self._draws else count
                )
                self._came_in[draw, name] += came_in[:MOST_HANDS].tolist()

    def measurements(self, inquiry: Inquiry, room: str | None) -> list[Measurement]:
        return [self._measure_cards(room), self._measure_draws(room)]

    def _measure_cards(self, room: str | None) -> Measurement:
        totals = sum((street.totals for street in self._streets.values()), np.zeros((3, 52)))
        cases = int(totals[0].sum())
        method = (
            "Counts each suit, rank and card on the board, in all and in each round or place of the cross,"
            f" against the cards that could still have come. {_HIDDEN}"
        )
        blank = Measurement("board-cards", DEAL, "The cards on the board", room, cases, None, method=method)
        if cases < _FEWEST:
            return replace(blank, untested=f"This needs {_FEWEST} shared cards, and there are {cases}.")

        overall = _card_counts("", totals)
        by_street = {name: _card_counts(name, street.totals) for name, street in self._streets.items()}
        counts = overall + [count for each in by_street.values() for count in each]
        p_value, worst = _furthest(counts)
        furthest = [_furthest(each)[1] for each in by_street.values()]

        def could_reveal(level: float) -> str:
            suit, rank = overall[0], [count for count in overall if len(count.cards) == 4][-1]
            rates = [(count, count.revealed(level / len(counts))) for count in (suit, rank)]
            said = [
                f"one {word} as {rate:.1%} of the cards, in place of {count.expected / cases:.1%}"
                for word, (count, rate) in zip(("suit", "rank"), rates, strict=True)
                if rate
            ]
            return f"{', or '.join(said)}.".capitalize() if said else ""

        spread = _RANK_MARGIN[1] * totals[2] / cases
        bars = [
            bar(CARD_NAMES[card], int(totals[0, card]), cases, totals[1, card] / cases, spread[card])
            for card in np.flatnonzero(totals[1])
        ]
        return replace(
            blank,
            p_value=p_value,
            expected=f"Each suit {about(cases / 4)} times in {cases:,} shared cards, and each card as often"
            " as it was left in the deck.",
            seen=", ".join(f"{count.name.lower()} {count.seen:,}" for count in overall[:4]).capitalize()
            + f". Furthest from fair: {continued(worst.sentence())}",
            concern=worst.sentence(),
            could_reveal=could_reveal,
            picture=Bars("Times on the board", tuple(bars)),
            listing=_listing("Furthest from fair", furthest),
            hands=self._hands_with(worst) if worst.seen > worst.expected else (),
        )

    def _measure_draws(self, room: str | None) -> Measurement:
        counts = [count for count in self._draws.values() if count.cases >= _FEWEST]
        method = (
            "Counts how often the next card put a third or fourth of a suit or of a straight on the board,"
            f" paired it, or helped a known hand, against the outs that were left. {_HIDDEN}"
        )
        cases = sum(count.cases for count in self._draws.values())
        blank = Measurement("board-draws", DEAL, "Draws that come in", room, cases, None, method=method)
        if not counts:
            most = max((count.cases for count in self._draws.values()), default=0)
            return replace(blank, untested=f"This needs {_FEWEST} chances of one draw, and there are {most}.")

        p_value, worst = _furthest(counts)
        lead = worst if p_value < 0.01 else max(counts, key=lambda each: (each.name == _THIRD, each.cases))

        def could_reveal(level: float) -> str:
            rate, chance = lead.revealed(level / len(counts)), lead.expected / lead.cases
            if rate is None:
                return ""
            return f"{lead.name} {lead.where} in {rate:.1%} of its chances, in place of {chance:.1%}."

        by_draw: dict[str, _Count] = {}
        for count in counts:
            by_draw[count.name] = by_draw[count.name] + count if count.name in by_draw else count
        bars = [
            lead.as_bar(f"{lead.name} {lead.where}"),
            *(each.as_bar(name) for name, each in by_draw.items()),
        ]
        furthest = f" Furthest from fair: {continued(worst.sentence())}"
        came_in = list(dict.fromkeys(self._came_in[worst.name, worst.street]))[:MOST_HANDS]
        return replace(
            blank,
            p_value=p_value,
            expected=f"{lead.name} {lead.where} in {lead.expected / lead.cases:.1%} of its chances,"
            " and every other draw as often as its outs say.",
            seen=lead.sentence() + furthest * (worst is not lead),
            concern=worst.sentence(),
            could_reveal=could_reveal,
            picture=Bars("Times it came", tuple(bars)),
            hands=tuple(Evidence(hand_id, f"{worst.name} came {worst.where}") for hand_id in came_in),
        )

    def _hands_with(self, count: _Count) -> tuple[Evidence, ...]:
        found: dict[int, str] = {}
        for name, street in self._streets.items():
            for hand_ids, cards in street.kept if count.street in ("", name) else ():
                for at in np.flatnonzero(np.isin(cards, count.cards))[:MOST_HANDS]:
                    found.setdefault(int(hand_ids[at]), f"{CARD_NAMES[cards[at]]} came on the {name}")
        return tuple(Evidence(*each) for each in sorted(found.items())[:MOST_HANDS])


def _turned(deals: Deals) -> Iterator[_Turned]:
    game, boards = deals.game, deals.boards
    streets = [index for index, street in enumerate(game.streets) for _ in range(street.board)]
    # The players also see a second board, and no one order of the cards allows for that.
    exact = deals.complete & ((boards[1][:, 0] < 0) if len(boards) > 1 else True)
    leeway = np.where(exact, 0, 1.0 if hole_card_count(game) == 2 else _MANY_HOLE_CARDS)
    left = np.uint64(game.deck) & ~deals.joined(deals.seats.cards)
    for logged in boards:
        # A log may sort the cards that are turned at once, so their order is drawn afresh.
        rounds = np.split(logged, np.flatnonzero(np.diff(streets)) + 1, axis=1)
        shuffler = np.random.default_rng(0)
        board = np.hstack([shuffler.permuted(cards, axis=1) for cards in rounds])
        reached = np.logical_and.accumulate([(cards >= 0).all(axis=1) for cards in rounds])
        is_out = np.repeat(reached, [cards.shape[1] for cards in rounds], axis=0)
        for place, street in enumerate(streets):
            card = as_sets(board[:, place, None])
            hands = np.flatnonzero(is_out[place] & (card & left > 0))  # a second run repeats the first cards
            if len(hands):
                after_betting = street > 0
                yield _Turned(street, place, hands, board[hands], left[hands], leeway[hands] * after_betting)
            left &= ~card


def _draws(deals: Deals, turned: _Turned) -> Iterator[tuple[str, Margin, Sets]]:
    """Each draw, with its outs in each hand."""
    game, place = deals.game, turned.place
    lines = [
        as_sets(turned.board[:, [each for each in line.places if each < place]])
        for line in game.lines
        if place in line.places
    ]
    views = {"": [as_sets(turned.board[:, :place])]} if place else {}
    if len(game.lines) > 1 and place and lines:
        views[_ON_LINE] = lines
    for words, boards in views.items():
        ranks = [ranks_of(board) for board in boards]
        for draw, margin, outs in (
            (_THIRD, _FLUSH_MARGIN, [_suits_with(board, 2) for board in boards]),
            (_FOURTH, _FLUSH_MARGIN, [_suits_with(board, 3) for board in boards]),
            (_STRAIGHT, _MATCH_MARGIN, [cards_of(_straight_ranks()[each]) for each in ranks]),
            (_PAIR, _MATCH_MARGIN, [cards_of(each) for each in ranks]),
        ):
            yield draw + words, margin, np.bitwise_or.reduce(outs)

    seats = deals.seats
    row = np.full(len(deals.hand_id), -1)
    row[turned.hands] = np.arange(len(turned.hands))
    live = np.flatnonzero(seats.last_street >= turned.street)
    live = live[row[seats.hand[live]] >= 0]
    row, hole = row[seats.hand[live]], seats.cards[live]
    flush_outs, held = np.zeros((2, len(turned.hands)), np.uint64)
    np.bitwise_or.at(held, row, hole)
    for line in lines:
        np.bitwise_or.at(flush_outs, row, _flush_outs(game, hole, line[row]))
    yield _OWN_FLUSH, _FLUSH_MARGIN, flush_outs
    yield _OWN_PAIR, _MATCH_MARGIN, cards_of(ranks_of(held))


def _suits_with(cards: Sets, count: int) -> Sets:
    """The whole of each suit of which there are just so many."""
    return np.asarray(sum((np.bitwise_count(cards & suit) == count) * suit for suit in OF_SUIT), np.uint64)


def _flush_outs(game: Game, hole: Sets, board: Sets) -> Sets:
    outs = np.zeros(len(hole), np.uint64)
    for suit in OF_SUIT:
        own = np.minimum(np.bitwise_count(hole & suit), game.use_hole_cards or 5)
        outs |= ((own >= (game.use_hole_cards or 1)) & (own + np.bitwise_count(board & suit) == 4)) * suit
    return outs


@cache
def _straight_ranks() -> Sets:
    """For each set of ranks, those that would give it more of one straight, and at least three."""
    ranks = np.arange(1 << 13, dtype=np.uint64)
    straights = [np.uint64(0b11111 << low) for low in range(9)] + [np.uint64(1 << 12 | 0b1111)]
    most = np.max([np.bitwise_count(ranks & straight) for straight in straights], axis=0)
    bits = [np.uint64(1 << rank) for rank in range(13)]
    return np.asarray(sum((most[ranks | bit] > np.maximum(most, 2)) * bit for bit in bits), np.uint64)


def _card_counts(street: str, totals: Floats) -> list[_Count]:
    """The suits, the ranks and the cards. A card is compared with its rank, where only the suit differs."""

    def count(name: str, cards: range, margin: Margin, among: range, out_of: str) -> _Count:
        seen, expected, leeway = totals[:, cards].sum(axis=1)
        cases, possible, _ = totals[:, among].sum(axis=1)
        scale = cases / possible if possible else 0
        sizes = int(cases), int(seen), expected * scale, leeway * scale
        return _Count(name, street, *sizes, margin, out_of, tuple(cards))

    deck, ranks = range(52), [range(rank, 52, 13) for rank in range(13)]
    counts = [
        *(
            count(name, deck[13 * at :][:13], _SUIT_MARGIN, deck, "cards")
            for at, name in enumerate(SUIT_NAMES)
        ),
        *(count(name, ranks[at], _RANK_MARGIN, deck, "cards") for at, name in enumerate(RANK_NAMES)),
        *(
            count(f"The {name}", deck[at:][:1], _SUIT_MARGIN, ranks[at % 13], RANK_NAMES[at % 13].lower())
            for at, name in enumerate(CARD_NAMES)
        ),
    ]
    return [each for each in counts if each.expected]


def _furthest(counts: list[_Count]) -> tuple[float, _Count]:
    """One p-value for them all, and the count that departs most."""
    seen, cases, low, high = np.array([(each.seen, each.cases, each.low, each.high) for each in counts]).T
    p_values = two_sided(seen, cases, low, high)
    chance = [each.expected / each.cases for each in counts]
    order = np.lexsort((two_sided(seen, cases, chance, chance), p_values))
    return least_of(p_values), counts[order[0]]


def _listing(heading: str, counts: list[_Count]) -> Listing:
    rows = [
        (
            each.street.capitalize(),
            each.name,
            f"{each.seen:,}",
            f"{each.expected:,.0f}",
            f"{each.cases:,} {each.out_of}",
        )
        for each in counts
    ]
    return Listing(("Place", heading, "Seen", "Expected", "Out of"), tuple(rows))
