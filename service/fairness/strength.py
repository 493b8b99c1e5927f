"""How good a player's cards were at the time: the share of other holdings that they beat."""

from bisect import bisect_left
from functools import lru_cache
from random import Random

from replay.facts.holdings import DRAWS, Board, held
from replay.ranking.best_hand import best_value, board_choices, hand_value, hole_choices, wild_cards
from replay.record.cards import all_known, card_set, cards_in, parse_cards
from replay.rules.games import HIGH, SHORT_HIGH
from replay.simulator.strength import starting_strength
from warehouse.stats.by_variant import game_of

_STARTS = 2_000  # sampled holdings, with which to compare a starting hand
_RIVALS = 60  # and a hand on a board
_DRAWING = 0.6  # what an open-ended or flush draw counts as, at least


class Strength:
    """For one game. Gives None for unknown cards, and in a game with no board or with a low hand."""

    def __init__(self, key: str, house_rules: str) -> None:
        self.game = game = game_of(key, house_rules)
        self.applies = bool(game.places) and not game.low and game.ranking in (HIGH, SHORT_HIGH)
        chance, deck = Random(0), cards_in(game.deck)
        self.size = game.streets[0].down
        dealt = [chance.sample(deck, self.size) for _ in range(_STARTS if self.applies else 0)]
        self._starts = sorted(self._start_value(cards) for cards in dealt)
        self._rivals = [(card_set(cards), hole_choices(game, cards)) for cards in dealt[:_RIVALS]]
        self._on = lru_cache(4)(self._rivals_on)

    def at_start(self, cards: str | None) -> float | None:
        hole = self._hole(cards)
        return bisect_left(self._starts, self._start_value(hole)) / _STARTS if hole else None

    def on_street(self, cards: str | None, boards: str, street: int) -> float | None:
        """On the best of the boards, as far as they were dealt by then."""
        out = sum(each.board for each in self.game.streets[: street + 1])
        if street == 0 or out + (self.game.use_hole_cards or self.size) < 5:
            return self.at_start(cards)
        hole, dealt = self._hole(cards), {tuple(parse_cards(each)[:out]) for each in boards.split(" / ")}
        if not hole or not all(len(board) == out and all_known(list(board)) for board in dealt):
            return None
        return max(self._on_board(hole, board) for board in dealt)

    def _on_board(self, hole: list[int], board: tuple[int, ...]) -> float:
        game, rivals = self.game, self._on(board)
        value = hand_value(game, game.ranking, hole, list(board))
        beaten = bisect_left(rivals, value) / max(len(rivals), 1)
        # With more hole cards than two, most holdings have some draw.
        if beaten < _DRAWING and self.size == 2 and len(board) < len(game.places):
            draw = held(game, game.ranking, hole, Board(game, [list(board)], False)).draw
            if draw >= DRAWS.index("open-ended"):
                return _DRAWING
        return beaten

    def _rivals_on(self, board: tuple[int, ...]) -> list[int]:
        game, cards = self.game, list(board)
        shared, wild, taken = board_choices(game, cards), wild_cards(game, cards), card_set(cards)
        return sorted(
            [best_value(game.ranking, own, shared, wild) for hole, own in self._rivals if not hole & taken]
        )

    def _hole(self, cards: str | None) -> list[int]:
        hole = parse_cards(cards) if cards and self.applies else []
        return hole if len(hole) == self.size and all_known(hole) else []

    def _start_value(self, hole: list[int]) -> float:
        if len(hole) >= 5 and not self.game.use_hole_cards:
            return hand_value(self.game, self.game.ranking, hole, [])
        return starting_strength(hole) if len(hole) > 1 else hole[0] % 13


strength_in = lru_cache(64)(Strength)
