"""What it takes to deal the stored all-ins again."""

from typing import Any, NamedTuple

import polars as pl

from replay.equity.runouts import deal_cost
from replay.record.cards import card_set, parse_cards
from replay.rules.games import hole_card_count
from warehouse.fairness.all_ins import Round, round_of

_FEWEST_REDEALS, _MOST_REDEALS = 15, 199
_DEALING = 3  # rankings that take as long as dealing a board


class Board(NamedTuple):
    cards: list[int]
    dealt: int  # how many were out before its run-out
    beside: int  # the set of cards that were then on the other boards


def round_in(hand: dict[str, Any]) -> Round:
    found = round_of(hand["game"], hand["house_rules"], hand["street"])
    assert found is not None
    return found


def boards_of(text: str, at: Round) -> list[Board]:
    """A hand's boards and further runs, as if each was finished before the next was begun."""
    boards = [parse_cards(each) for each in text.split("/")]
    out = card_set([card for cards in boards for card in cards[: at.dealt]])
    found = []
    for cards in boards:
        dealt = at.dealt
        while dealt < len(cards) - 1 and out >> cards[dealt] & 1:  # a run may part from the first later on
            dealt += 1
        found.append(Board(cards, dealt, out & ~card_set(cards[:dealt])))
        out |= card_set(cards)
    return found


def redeals_for(hands: pl.DataFrame, effort: int) -> int:
    """How often each of these hands can be dealt again for about so many rankings in all."""
    cost = 0
    kinds = hands.group_by("game", "house_rules", "street").agg(
        live=pl.col("cards").list.len().sum(), n=pl.len()
    )
    for kind in kinds.iter_rows(named=True):
        game = round_in(kind).game
        cost += kind["live"] * deal_cost(game, [[0] * hole_card_count(game)]) + kind["n"] * _DEALING
    return max(_FEWEST_REDEALS, min(_MOST_REDEALS, effort // max(cost, 1)))
