"""Cards, games and house rules as people type them. Each function raises ValueError, with the cause."""

import re
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from ingest.files.house_file import load_house_rules
from replay.equity.ranges import suits_as_letters
from replay.record.cards import UNKNOWN, card_name, parse_cards
from replay.record.hand import Hand
from replay.rules.games import GAMES, HOLDEM, IRON_CROSS, Game
from replay.rules.house import FIELDS, HOUSE_GAMES, STAKES, apply_house_rules, check_house_rules, near_miss

Rules = Mapping[str, Any] | str | PathLike[str]

_PUNCTUATION = re.compile(r"[\s,\[\]\-]")


def typed_cards(text: str) -> list[int]:
    """Reads cards in any case, with 10 for T, suit signs, and spaces or commas between them."""
    plain = _PUNCTUATION.sub("", suits_as_letters(text)).replace("10", "T")
    pairs = [plain[at : at + 2].capitalize() for at in range(0, len(plain), 2)]
    try:
        return parse_cards("".join([card_name(UNKNOWN) if pair == "Xx" else pair for pair in pairs]))
    except ValueError:
        raise ValueError(
            f"{text!r} cannot be read as cards. Give each a rank and a suit, such as AhTd."
        ) from None


def house_fields(rules: Rules | None) -> dict[str, Any]:
    """House rules, or those in their file."""
    fields = load_house_rules(Path(rules)) if isinstance(rules, str | PathLike) else dict(rules or {})
    for key in fields:
        if key not in FIELDS + STAKES:
            meant = near_miss(key, FIELDS)
            raise ValueError(f"{key!r} is not a house rule." + (f" Did you mean {meant!r}?" if meant else ""))
    check_house_rules(fields)
    return {key: value for key, value in fields.items() if key in FIELDS}


def board_game(key: str | None, fields: dict[str, Any]) -> Game:
    """The game with this key. With none: Hold'em, or Iron Cross if the rules are for a house game."""
    if key is None:
        return IRON_CROSS if any(field in HOUSE_GAMES for field in fields) else HOLDEM
    game = GAMES.get(key.lower())
    if game is None or not game.places:
        known = ", ".join([each.key for each in GAMES.values() if each.places])
        why = f"There is no game {key!r}" if game is None else f"{game.name} has no board"
        raise ValueError(f"{why}. The games with a board are {known}.")
    return game


def empty_hand(game: Game, fields: dict[str, Any], scale: int = 0) -> Hand:
    """A hand with nobody in it yet, whose `game` and `rules` are as the house plays them."""
    hand = Hand("", 1)
    hand.game, hand.scale = game, scale
    apply_house_rules(hand, fields, {}, {})
    if hand.findings:
        raise ValueError(hand.findings[0].message)
    return hand
