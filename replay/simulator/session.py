"""A sitting at one table: the button moves, stacks are carried over and the broke buy in again."""

from collections.abc import Callable, Iterator
from random import Random

from replay.engine.referee import judge
from replay.record.hand import Hand
from replay.record.ruling import Ruling
from replay.simulator.dealer import Dealer, Policy, Stakes, new_hand
from replay.simulator.styles import InStyle, Style


def play_session(
    stakes: Stakes,
    styles: dict[str, Style],
    buy_in: int,
    hands: int,
    chance: Random,
    policy: Callable[[dict[str, Style], int, Random], Policy] = InStyle,
    dealer: Callable[[Stakes, Hand, Policy, Random], Dealer] = Dealer,
) -> Iterator[Ruling]:
    """Each hand as the referee judged it, with its moves recorded. Players sit in the order of `styles`."""
    stacks = {name: buy_in * chance.choice([3, 5, 5, 5, 6]) // 5 for name in styles}
    chip = max(1, stakes.smallest_bet() // 10)
    first_button = chance.randrange(len(styles))
    for played in range(hands):
        button = (first_button + played) % len(styles) + 1
        hand = new_hand(stakes, stacks, button)
        ruling = judge(dealer(stakes, hand, policy(styles, chip, chance), chance).play_out(), True)
        for name, net in ruling.nets():
            stacks[name] += net
            if stacks[name] < buy_in // 8:
                stacks[name] = buy_in
        yield ruling
