"""PHH's variant codes, and ours: each names a game and a limit."""

from typing import Final

from replay.rules.games import FIXED_LIMIT, NO_LIMIT, POT_LIMIT

# A board game's code is its limit's letter and then its own. PHH itself defines only some of these.
_LIMIT_LETTERS: Final = {"N": NO_LIMIT, "P": POT_LIMIT, "F": FIXED_LIMIT}
_BOARD_GAMES: Final = {
    "T": "holdem",
    "IC": "iron-cross",
    "S": "short-deck",
    "O": "omaha",
    "O/8": "omaha-hi-lo",
    "O5": "omaha-5",
    "O5/8": "omaha-5-hi-lo",
    "O6": "omaha-6",
    "O6/8": "omaha-6-hi-lo",
    "C": "courchevel",
    "C/8": "courchevel-hi-lo",
    "T2": "split-holdem",
}
VARIANTS: Final = {
    letter + code: (game, limit)
    for code, game in _BOARD_GAMES.items()
    for letter, limit in _LIMIT_LETTERS.items()
} | {
    "F7S": ("stud", FIXED_LIMIT),
    "F7S/8": ("stud-hi-lo", FIXED_LIMIT),
    "FR": ("razz", FIXED_LIMIT),
    "N2L1D": ("2-7-single-draw", NO_LIMIT),
    "F2L3D": ("2-7-triple-draw", FIXED_LIMIT),
    "FB": ("badugi", FIXED_LIMIT),
}
CODES: Final[dict[tuple[str, str], str]] = {variant: code for code, variant in VARIANTS.items()}
