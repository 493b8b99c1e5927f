"""An all-in's real run-out, beside others that a fair dealer might as well have dealt."""

from random import Random

from replay.equity.runouts import Showdown
from replay.equity.tally import POT
from replay.record.cards import card_set, cards_in
from replay.rules.games import Game


def redealt_shares(
    game: Game,
    ranking: int,
    hands: list[list[int]],
    board: list[int],
    dealt: int,
    dead: int,
    redeals: int,
    seed: int,
) -> list[list[float]]:
    """For each hand, its share of a pot on the whole `board`, and then on up to `redeals` others.

    They keep the first `dealt` cards, and have none of the set `dead`. If the real run-out was fair, it
    is as likely to be any one of them all, however few they are. One seed and one set of unseen cards
    give the same boards.
    """
    unseen = game.deck & ~dead & ~card_set(board[:dealt])
    for hand in hands:
        unseen &= ~card_set(hand)
    stub = cards_in(unseen)
    showdown = Showdown(game, ranking, hands, board, None)
    shares: list[list[float]] = [[] for _ in hands]
    _judge(showdown, shares)
    if dealt == len(board) - 1 and len(stub) <= redeals:
        for card in stub:
            if card != board[dealt]:
                showdown.board[dealt] = card
                _judge(showdown, shares)
        return shares
    draw = Random(seed).getrandbits
    for _ in range(redeals):
        for at in range(len(board) - dealt):
            bits: int = draw(32)
            other = at + bits % (len(stub) - at)
            stub[at], stub[other] = stub[other], stub[at]
            showdown.board[dealt + at] = stub[at]
        _judge(showdown, shares)
    return shares


def _judge(showdown: Showdown, shares: list[list[float]]) -> None:
    showdown.judge()
    for index in range(len(shares)):
        shares[index].append(showdown.shares[index] / POT)
        showdown.shares[index] = 0
