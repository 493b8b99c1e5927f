"""The usual meanings of phrases. Each function writes down one line, from the slots that it names."""

from functools import lru_cache

from ingest.formats.descriptions import described_class
from ingest.formats.lines.log import Handler, Log
from ingest.formats.lines.phrases import Said
from replay.record.cards import UNKNOWN
from replay.record.hand import (
    BOARD,
    BOARD_AGAIN,
    DEAL,
    DEAL_UP,
    DISCARD,
    FOLD,
    NOBODY,
    REVEAL,
    SHOW,
    STREET,
    SUMMED_UP,
    Seat,
)
from replay.record.money import UNSTATED

_described = lru_cache(maxsize=4096)(described_class)


def seat(log: Log, said: Said) -> None:
    """`{number}`, `{name}`, and the stack as `{amount}`."""
    log.sit(Seat(said.number, said.name, said.amount, log.line))


def seat_away(log: Log, said: Said) -> None:
    """As `seat`, for one that the log marks as out of the hand."""
    taken = Seat(said.number, said.name, said.amount, log.line)
    taken.away = True
    log.sit(taken)


def button(log: Log, said: Said) -> None:
    """The button's seat `{number}`. Stud has none, whatever the log says."""
    if not log.hand.game.bring_in:
        log.hand.button = said.number


def heading(log: Log, said: Said) -> None:
    """A street's marker that deals nothing by itself."""
    log.streets += 1


def stud_street(log: Log, said: Said) -> None:
    """A marker that begins a stud street."""
    log.streets += 1
    log.add(STREET, NOBODY)


def street_without_cards(log: Log, said: Said) -> None:
    """A marker that begins a street in stud, and in any other game has lost its cards."""
    if not log.hand.game.bring_in:
        raise ValueError("the street's cards are missing")
    stud_street(log, said)


def dealt(log: Log, said: Said) -> None:
    """A player's new `{cards}`, after any `{earlier}` ones that are face up."""
    hand, player = log.hand, log.player
    if said.earlier:
        log.add(REVEAL, player, len(said.earlier), said.earlier)
    else:
        log.told[player] = said.cards
    if log.streets <= 1 and hand.game.bring_in and len(said.cards) == 1:
        log.add(DEAL_UP, player, UNSTATED, said.cards)
        return
    log.add(DEAL, player, UNSTATED, said.cards)
    if log.streets <= 1 and hand.hero != player:
        # A log that gives everyone's cards has no hero, unless it calls someone so.
        log.dealt_to += 1
        hand.hero = player if log.dealt_to == 1 else log.names.get("Hero", NOBODY)


def board(index: int = 0) -> Handler:
    """New `{cards}` on the board with this index, after the `{earlier}` ones."""

    def deal(log: Log, said: Said) -> None:
        deal_board(log, index, said.earlier, said.cards)

    return deal


def deal_board(log: Log, index: int, earlier: list[int], cards: list[int]) -> None:
    log.streets += 1
    while index >= len(log.boards):
        log.boards.append([])
    known = log.boards[index]
    if earlier and earlier != (known or log.boards[0][: len(earlier)]):
        log.add(BOARD_AGAIN, NOBODY, UNSTATED, earlier).board = index
    log.add(BOARD, NOBODY, len(earlier), cards).board = index
    log.boards[index] = (known or earlier) + cards


def board_again(index: int = 0) -> Handler:
    """The `{cards}` of a board once more, as a summary gives them."""

    def repeat(log: Log, said: Said) -> None:
        known = log.boards[index] if index < len(log.boards) else []
        # Some rooms list only the new cards of a further run.
        if said.cards != known and not (index and said.cards == known[len(known) - len(said.cards) :]):
            log.add(BOARD_AGAIN, NOBODY, UNSTATED, said.cards).board = index

    return repeat


def shows(log: Log, said: Said) -> None:
    """`{cards}` shown, and the `{text}` that describes them."""
    log.told[log.player] = said.cards
    log.add(SHOW, log.player, UNSTATED, said.cards).described = _described(said.text)


def reveals(log: Log, said: Said) -> None:
    """A player's `{cards}`, told with no action."""
    if said.cards != log.told.get(log.player):
        log.add(REVEAL, log.player, UNSTATED, said.cards)


def then_reveals(kind: int) -> Handler:
    """An action that also tells the player's `{cards}`."""

    def act(log: Log, said: Said) -> None:
        log.add(kind, log.player)
        log.add(REVEAL, log.player, UNSTATED, said.cards)

    return act


folds_and_shows = then_reveals(FOLD)


def discards(log: Log, said: Said) -> None:
    """A `{number}` of cards, which the line may name as `{cards}`."""
    if said.cards and len(said.cards) != said.number:
        raise ValueError(f"{said.number} cards are discarded, but {len(said.cards)} are named")
    log.add(DISCARD, log.player, UNSTATED, said.cards or [UNKNOWN] * said.number)


def pays(kind: int, sign: int = 1) -> Handler:
    """A payout of this kind and `{amount}`."""

    def pay(log: Log, said: Said) -> None:
        log.pay(kind, log.player, sign * said.amount)

    return pay


def sums_up(log: Log, said: Said) -> None:
    """The `{amount}` that a summary says a player won. Several on one line add up."""
    payouts = log.hand.payouts
    if payouts and payouts[-1].line == log.line and payouts[-1].kind == SUMMED_UP:
        payouts[-1].amount += said.amount
    elif said.amount:
        log.pay(SUMMED_UP, log.player, said.amount)


def states(kind: int, sign: int = 1) -> Handler:
    """A figure of this kind and `{amount}`, for the referee to compare with the play."""

    def state(log: Log, said: Said) -> None:
        log.state(kind, log.player, sign * said.amount)

    return state


def pot_and_rake(log: Log, said: Said) -> None:
    """The whole pot as `{amount}`, and the rake as `{added}`. A tournament's line may leave that out."""
    hand = log.hand
    hand.total_pot, hand.rake, hand.result_line = said.amount, max(said.added, 0), log.line
    hand.cut_short = log.on_last_line


def dealt_in(log: Log, said: Said) -> None:
    """The player has cards, which are not given."""
    log.hand.seats[log.player].dealt_in = True


def cancelled(log: Log, said: Said) -> None:
    log.hand.cancelled = True
