"""What happened at a step, in a player's words."""

import re
from typing import Final

from replay.engine.table import Move, Table
from replay.record.cards import card_name
from replay.record.hand import DEAL, Event
from replay.rules.games import Game
from replay.wording import card_face, counted, listed

# For each action: the sentence after the player's name, and the tag at their seat.
_WORDS: Final = {
    "ante": ("antes {amount}", ""),
    "small-blind": ("posts the small blind of {amount}", "Small blind"),
    "big-blind": ("posts the big blind of {amount}", "Big blind"),
    "straddle": ("straddles for {to}", "Straddle"),
    "post": ("posts {amount}", "Post"),
    "dead-blind": ("posts a dead blind of {amount}", "Dead blind"),
    "bring-in": ("brings it in for {amount}", "Bring-in"),
    "fold": ("folds", "Fold"),
    "check": ("checks", "Check"),
    "call": ("calls {amount}", "Call"),
    "bet": ("bets {to}", "Bet"),
    "raise": ("raises to {to}", "Raise"),
    "discard": ("discards {cards}", "Discards {count}"),
    "stand-pat": ("stands pat", "Stands pat"),
    "show": ("shows {cards}", "Shows"),
    "muck": ("mucks", "Mucks"),
    "refund": ("takes back {amount} uncalled", ""),
}


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def cards_text(cards: list[int]) -> str:
    """`A♥ 10♦`, with a count of the cards that are not known."""
    names = [card_name(card) for card in cards if card >= 0]
    known = " ".join([card_face(name) for name in names])
    unknown = len(cards) - len(names)
    others = counted(unknown, "more card" if known else "card")
    return f"{known} and {others}" if known and unknown else known or others


def move_caption(table: Table, move: Move, cards: list[int]) -> str:
    words = _WORDS[move.action][0].format(
        amount=table.money(move.amount), to=table.money(move.to), cards=cards_text(cards)
    )
    all_in = move.all_in and move.action != "refund"
    return f"{move.player.name} {words}{' and is all-in' if all_in else ''}."


def move_tag(move: Move, cards: list[int]) -> str:
    return _WORDS[move.action][1].format(count=len(cards))


def antes_caption(table: Table, antes: list[Move]) -> str:
    if len(antes) == 1:
        return move_caption(table, antes[0], [])
    if len({ante.amount for ante in antes}) > 1:
        return f"{len(antes)} players ante."
    who = "Everyone antes" if len(antes) == len(table.players) else f"{len(antes)} players ante"
    return f"{who} {table.money(antes[0].amount)}."


def deal_caption(table: Table, deals: list[Event]) -> str:
    if table.street.draw:
        seats = table.hand.seats
        draws = [
            f"{seats[each.seat].name} draws {cards_text(each.cards)}." for each in deals if each.kind == DEAL
        ]
        return " ".join(draws) or f"The {table.street.name} begins."
    if table.street_index == 0:
        return "The cards are dealt."
    return f"{capitalized(table.street.name)} is dealt."


def board_name(table: Table, board: int) -> str:
    """`board 2`, `run 2` or both; empty if there is only one."""
    run, side = divmod(board, table.parallel_boards)
    names = [f"board {side + 1}"] if table.parallel_boards > 1 else []
    if len(table.boards) > table.parallel_boards:
        names.append(f"run {run + 1}")
    return ", ".join(names)


def _places_name(game: Game, first: int, end: int) -> str:
    """What to call these board places. Those that differ only by number, as the flop's, share a name."""
    names = [re.sub(r" [0-9]+$", "", place.name) for place in game.places[first:end]]
    return listed(list(dict.fromkeys(names))) if names else "board"


def board_caption(table: Table, board: int, count: int) -> str:
    cards = table.boards[board]
    first = max(0, len(cards) - count)
    which = board_name(table, board)
    places = capitalized(_places_name(table.game, first, len(cards)))
    return f"{places}{f' ({which})' if which else ''}: {cards_text(cards[first:])}."
