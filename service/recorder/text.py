"""A draft as PHH, and a recorded hand's PHH as a draft again."""

import json
import tomllib
from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal
from typing import Any, Final

from ingest.formats.phh.reader import PHH
from ingest.formats.phh.variants import CODES, VARIANTS
from ingest.reading import read_hand
from ingest.split.hand_text import HandText
from ingest.writers.phh import toml_value
from replay.record.findings import ERROR
from replay.record.hand import Hand
from replay.record.traits import RECORDED
from replay.rules.games import FIXED_LIMIT
from replay.rules.house import FIELDS
from service.recorder.draft import RUN_TWICE, Draft, DraftError, amount_text, read_draft, smallest_bet

VENUE: Final = RECORDED
SHOWS: Final = " sm -"  # how a draft's action ends when the player shows; the cards are kept with the player


def write_hand(draft: Draft, finishing: list[Decimal] | None = None) -> Hand:
    """The hand as the reader takes its text. Raises DraftError if it cannot be read."""
    hole_cards = _read(_text(draft, [], None)).game.streets[0].down
    cards = {f"p{order}": each.cards or "??" * hole_cards for order, each in enumerate(draft.in_order(), 1)}
    actions = [f"d dh {tag} {held}" for tag, held in cards.items()]
    for action in draft.actions:
        tag = action.removesuffix(SHOWS)
        actions.append(f"{tag} sm {cards[tag]}" if tag in cards else action)
    return _read(_text(draft, actions, finishing))


def _read(text: str) -> Hand:
    hand = read_hand(HandText(PHH.key, text, 1))
    for finding in hand.findings:
        if finding.severity == ERROR:
            raise DraftError(finding.message)
    return hand


def _amounts(amounts: Iterable[Decimal]) -> str:
    return f"[{', '.join(amount_text(amount) for amount in amounts)}]"


def _text(draft: Draft, actions: list[str], finishing: list[Decimal] | None) -> str:
    players, stakes = draft.in_order(), draft.stakes
    blinds = [stakes["small_blind"], stakes["big_blind"], stakes["straddle"], *[Decimal(0)] * len(players)]
    bomb_ante = draft.bomb_ante()
    if bomb_ante:
        blinds = [Decimal(0)] * len(players)
    fields = {
        "variant": toml_value(CODES[draft.game, draft.limit]),
        "ante_trimming_status": "true",  # a player short of the ante wins only that much from each
        "antes": _amounts([bomb_ante or stakes["ante"]] * len(players)),
        "blinds_or_straddles": _amounts(blinds[: len(players)]),
    }
    if draft.limit == FIXED_LIMIT:
        fields["small_bet"] = amount_text(smallest_bet(draft))
        fields["big_bet"] = amount_text(stakes["big_bet"] or 2 * smallest_bet(draft))
    else:
        fields["min_bet"] = amount_text(smallest_bet(draft))
    if bomb_ante:
        fields["_bomb_pot"] = "true"
    if RUN_TWICE in draft.actions:
        fields["_runs"] = "2"
    fields["starting_stacks"] = _amounts(player.chips for player in players)
    fields["players"] = toml_value([player.name for player in players])
    fields["actions"] = "[\n" + "".join(f"  {toml_value(action)},\n" for action in actions) + "]"
    if finishing:
        fields["finishing_stacks"] = _amounts(finishing)
    played = datetime.fromisoformat(draft.time)
    setting = {
        "venue": VENUE,
        "table": draft.night,
        "hand": draft.number,
        "seats": [index + 1 for index in draft.dealt_in()],
        "currency": draft.currency,
        "year": played.year,
        "month": played.month,
        "day": played.day,
        "time": played.time(),
        "time_zone": draft.zone,
        **draft.house_rules,
        "_id": draft.id,
        "_named_winners": [[seat + 1 for seat in seats] for seats in draft.named],
    }
    fields |= {key: toml_value(value) for key, value in setting.items() if value not in ("", [])}
    if any(player.bought for player in players):
        fields["_bought_in"] = _amounts(player.bought for player in players)
    return "".join(f"{key} = {value}\n" for key, value in fields.items())


def draft_of(hand: Hand) -> Draft:
    """A recorded hand as a draft. Raises DraftError if it says more than a draft can hold and save."""
    try:
        fields = _fields(hand.text)
        draft = read_draft(_draft_json(fields))
        again = _fields(write_hand(draft).text)
        if all(again.get(key) == fields[key] for key in fields.keys() - {"actions", "finishing_stacks"}):
            return draft
    except (ValueError, LookupError, TypeError, ArithmeticError):
        pass
    raise DraftError("This hand was not written by the recorder, so it cannot be corrected here.")


def _fields(text: str) -> dict[str, Any]:
    fields = tomllib.loads(text, parse_float=Decimal)
    # In a file of several hands, each is a section.
    return fields if "variant" in fields else dict(*fields.values())


def _draft_json(fields: dict[str, Any]) -> dict[str, Any]:
    game, limit = VARIANTS[fields["variant"]]
    names, seats = fields["players"], fields["seats"]
    bought = fields.get("_bought_in", [0] * len(names))
    players = [
        {"name": name, "stack": stack - added, "bought": added}
        for name, stack, added in zip(names, fields["starting_stacks"], bought, strict=True)
    ]
    actions = []
    for action in fields["actions"]:
        match str(action).split():
            case ["d", "dh", tag, cards]:
                players[int(tag[1:]) - 1]["cards"] = cards if cards.strip("?") else ""
            case [tag, "sm", cards]:
                actions.append(tag + SHOWS)
                if cards.strip("?-"):
                    players[int(tag[1:]) - 1]["cards"] = cards
            case _:
                actions.append(action)
    # An empty chair keeps the seat numbers of those after it.
    chairs = [{"name": f"Seat {index + 1}", "away": "empty"} for index in range(min(max(seats), 99))]
    for seat, player in zip(seats, players, strict=True):
        chairs[seat - 1] = player
    small, big, straddle = [*fields["blinds_or_straddles"], 0][:3]
    return {
        "id": fields["_id"],
        "night": fields["table"],
        "number": fields["hand"],
        "time": f"{fields['year']:04}-{fields['month']:02}-{fields['day']:02}T{fields['time']}",
        "zone": fields["time_zone"],
        "game": game,
        "limit": limit,
        "house_rules": json.loads(
            json.dumps({key: fields[key] for key in fields if key in FIELDS}, default=float)
        ),
        "currency": fields.get("currency", ""),
        "stakes": {
            "ante": fields["antes"][0],
            "small_blind": small,
            "big_blind": big,
            "straddle": straddle,
            "min_bet": fields.get("min_bet", fields.get("small_bet")),
            "big_bet": fields.get("big_bet"),
        },
        "players": chairs,
        "button": seats[-1] - 1,
        "actions": actions,
        "named": [[seat - 1 for seat in each] for each in fields.get("_named_winners", [])],
    }
