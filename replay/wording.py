"""Small turns of phrase that every layer uses."""

from decimal import Decimal

from replay.record.money import MAX_SCALE, decimal_text, money_text

_SUIT_SIGNS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}


def counted(number: int, noun: str) -> str:
    """`1 hand`, or `1,200 hands`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(words: list[str]) -> str:
    """`Ada, Bo and Cy`."""
    return words[0] if len(words) == 1 else ", ".join(words[:-1]) + " and " + words[-1]


def continued(sentence: str) -> str:
    """The sentence as it reads after a colon."""
    return sentence[0].lower() + sentence[1:]


def amount_text(amount: Decimal) -> str:
    """An amount for a program to read: `-1200.50`, or `12` for a whole one."""
    return decimal_text(int(amount.scaleb(MAX_SCALE)), MAX_SCALE)


def money(amount: Decimal | None, currency: str, signed: bool = False) -> str:
    """An amount as a player reads it: `$1,200.50`, or "" for none. With `signed`, a gain has a plus."""
    if amount is None:
        return ""
    text = money_text(int(amount.scaleb(MAX_SCALE)), MAX_SCALE, currency)
    return f"+{text}" if signed and amount > 0 else text


def card_face(name: str) -> str:
    """`Th` is `10♥`."""
    return name[0].replace("T", "10") + _SUIT_SIGNS[name[1]]


def printable(text: str) -> str:
    """A log's text with no control character that a terminal would obey."""
    return "".join(char if char.isprintable() else "\N{REPLACEMENT CHARACTER}" for char in text)


def summaries_text(count: int) -> str:
    return f"{count:,} tournament {'summary' if count == 1 else 'summaries'}"
