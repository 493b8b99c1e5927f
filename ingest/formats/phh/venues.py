"""The profile that a PHH hand is judged under: the rule book's, or that of a room in the HandHQ archive."""

from dataclasses import replace
from typing import Final

from replay.record.hand import Hand
from replay.rules.options import CHECKER_RAISES, MATCHED_ANTES, STANDARD, Rake, Reading, Rules

# Unless a hand says that antes are trimmed, PHH lets a short player win all of them.
_UNTRIMMED: Final = replace(STANDARD, dead_antes=True)
_UNSAID: Final = replace(_UNTRIMMED, readings=(*STANDARD.readings, MATCHED_ANTES))

_RAKE: Final = Rake(5, cap=6, without_flop=False)
_JACKPOT_RAKE: Final = replace(_RAKE, unstated_drop=0.5)
_ROOM: Final = replace(
    _UNSAID,
    name="phh-room",
    showdown_order=False,
    rake=_RAKE,
    readings=(*_UNSAID.readings, CHECKER_RAISES),
    inferences=("zero_winnings_unknown", "unshown_hands_lose"),
)
_DEAD_POSTS: Final = ("small_post_dead", *_ROOM.inferences)
_REFUND_LEFT_OUT: Final = Reading("unlogged_refunds", True, "the winnings leave out an uncalled bet")
_PARTY: Final = replace(
    _ROOM, name="phh-partypoker", unlogged_refunds=False, readings=(*_ROOM.readings, _REFUND_LEFT_OUT)
)
_PARTY_JACKPOT: Final = replace(_PARTY, rake=_JACKPOT_RAKE)
_VENUES: Final = {
    "Absolute Poker": replace(_ROOM, name="phh-absolute", rake=_JACKPOT_RAKE),
    "Full Tilt Poker": _ROOM,
    "iPoker Network": replace(_ROOM, name="phh-ipoker", inferences=(*_ROOM.inferences, "unseen_all_in")),
    "Ongame Network": replace(_ROOM, name="phh-ongame", inferences=(*_DEAD_POSTS, "nets_cut_at_comma")),
    "PartyPoker": _PARTY,
    "PokerStars": replace(_ROOM, name="phh-pokerstars", inferences=_DEAD_POSTS),
}
ARCHIVE_ROOMS: Final = list(_VENUES)


def venue_rules(hand: Hand, values: dict[str, object]) -> Rules:
    """The hand's profile. A room's own also means that the rake is unstated, which is marked in the hand."""
    room = _VENUES.get(hand.room)
    # Our exports name the room too, but account for every chip: they have user fields, or neither of these.
    archived = room is not None and ("winnings" in values or "currency_symbol" in values)
    if room is not None and archived and not any(key.startswith("_") for key in values):
        hand.rake_unstated = True
        return _PARTY_JACKPOT if room is _PARTY and hand.table.startswith("Jackpot") else room
    trimmed = values.get("ante_trimming_status")
    return _UNSAID if trimmed is None else STANDARD if trimmed else _UNTRIMMED
