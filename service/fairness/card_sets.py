"""Sets of cards, many at a time, and the words for how often cards came."""

import numpy as np
from numpy.typing import NDArray

from replay.record.cards import EVERY_SUIT, NAMES, SUIT_BITS
from warehouse.fairness.deals import Sets

Floats = NDArray[np.float64]

OF_SUIT = [np.uint64(SUIT_BITS << 13 * suit) for suit in range(4)]
OF_RANK = [np.uint64(EVERY_SUIT << rank) for rank in range(13)]
SUIT_NAMES = ("Clubs", "Diamonds", "Hearts", "Spades")
RANK_NAMES = (
    *("Twos", "Threes", "Fours", "Fives", "Sixes", "Sevens", "Eights", "Nines", "Tens"),
    *("Jacks", "Queens", "Kings", "Aces"),
)
CARD_NAMES = [name[0] + "♣♦♥♠"[card // 13] for card, name in enumerate(NAMES)]

_BITS_OF_BYTE = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")


def by_suit(sets: Sets) -> list[Sets]:
    """The ranks held in each suit, as 13 bits."""
    return [sets >> np.uint64(13 * suit) & np.uint64(SUIT_BITS) for suit in range(4)]


def ranks_of(sets: Sets) -> Sets:
    clubs, diamonds, hearts, spades = by_suit(sets)
    return clubs | diamonds | hearts | spades


def cards_of(ranks: Sets) -> Sets:
    return ranks * np.uint64(EVERY_SUIT)


def card_totals(sets: Sets, weights: Floats) -> Floats:
    """For each of the 52 cards, the total weight of the sets that hold it."""
    in_bytes = sets.astype("<u8").view(np.uint8).reshape(-1, 8)
    totals = [np.bincount(column, weights, 256) @ _BITS_OF_BYTE for column in in_bytes.T[:7]]
    return np.concatenate(totals, dtype=np.float64)[:52]


def times(count: float) -> str:
    return "once" if count == 1 else f"{count:,.0f} times"


def about(count: float) -> str:
    return f"about {count:,.0f}" if count >= 9.5 else f"about {count:.2g}" if count >= 0.01 else "none"
