"""Stored values, as a player would say them."""

import json
from collections.abc import Iterable
from decimal import Decimal

from replay.rules.games import game_name
from replay.wording import money

_SHORT_LIMITS = {"no-limit": "NL", "pot-limit": "PL", "fixed-limit": "FL"}
_CURRENCIES = {"play": "Play money", "tournament": "Tournament chips", "chips": "Chips"}
_RULE_WORDS = {
    ("wild", "center"): "center card wild",
    ("wild", "center-rank"): "center card's rank wild",
    ("split", "8-or-better"): "hi-lo, eight or better",
    ("min_raise", "double"): "a raise must double the bet",
    ("trips_beat_straight", "yes"): "three of a kind beats a straight",
    ("trips_beat_straight", "no"): "a straight beats three of a kind",
    ("bet_before_board", "yes"): "betting before the board",
}
_RULE_PATTERNS = {
    "last_bet": "last bet {}",
    "max_bets": "{} bets a round",
    "hole_cards": "{} hole cards",
    "use_hole_cards": "exactly {} hole cards play",
    "reveal": "turned {}",
    "places": "own board",
    "lines": "own lines",
    "chip_unit": "pots split in chips of {}",
    "game_name": "",  # it is the title
}


def game_title(game: str | None, limit: str | None, short: bool = False) -> str:
    if game is None:
        return "Game not recognised"
    limit_text = _SHORT_LIMITS.get(limit or "", "") if short else (limit or "").title()
    return f"{limit_text} {game_name(game)}".strip()


def rules_text(house_rules: str, as_typed: bool = False) -> str:
    """`{"_wild": "center"}` reads "center card wild", or with `as_typed`, for commands, "wild center"."""
    try:
        fields = dict(json.loads(house_rules or "{}"))
    except (ValueError, TypeError):
        return house_rules
    if as_typed:
        return ", ".join(_typed_rule(field, value) for field, value in fields.items())
    words = []
    for field, value in fields.items():
        name, text = str(field).strip("_"), _value(value)
        pattern = _RULE_PATTERNS.get(name)
        worded = f"{name.replace('_', ' ')} {text}" if pattern is None else pattern.format(text)
        words.append(_RULE_WORDS.get((name, text), worded))
    return "; ".join(filter(None, words))


def variant_title(game: str | None, limit: str | None, house_rules: str) -> str:
    title = game_title(game, limit)
    return f"{title} ({rules})" if (rules := rules_text(house_rules)) else title


def variant_titles(variants: Iterable[tuple[str, str, str]]) -> dict[tuple[str, str, str], str]:
    """A different title for each game, limit and house rules. Those that read alike are numbered."""
    alike: dict[str, list[tuple[str, str, str]]] = {}
    for variant in sorted(variants):
        alike.setdefault(variant_title(*variant), []).append(variant)
    return {
        variant: f"{title}, rules {number}" if len(several) > 1 else title
        for title, several in alike.items()
        for number, variant in enumerate(several, 1)
    }


def currency_name(currency: str) -> str:
    return _CURRENCIES.get(currency, currency)


def side_money(cash_out: Decimal | None, bounty: Decimal | None, currency: str | None) -> str:
    """The words for what a result holds besides the net, such as "with cash-outs"; or "" for nothing."""
    parts = {"cash-outs": cash_out, "bounties": bounty and currency != "tournament"}
    held = " and ".join(name for name, amount in parts.items() if amount)
    return held and f"with {held}"


def mixed_stakes(amount: Decimal | float | None, per_100: float | None) -> str:
    """The note for a rate of winning whose sign is not that of the money, which takes mixed stakes."""
    return "mixed stakes" if float(amount or 0) * (per_100 or 0) < 0 else ""


def stakes(
    small_blind: Decimal | None, big_blind: Decimal | None, ante: Decimal | None, currency: str
) -> str:
    blinds = "/".join(money(blind, currency) for blind in (small_blind, big_blind) if blind)
    return blinds or (f"{money(ante, currency)} ante" if ante else "")


def file_name(source: str) -> str:
    """A source's name without its folders, whichever system named it."""
    return source.replace("\\", "/").rpartition("/")[2] or source


def file_size(size: float) -> str:
    for unit in ("bytes", "kB", "MB"):
        if size < 999.5:
            return f"{size:.0f} {unit}"
        size /= 1000
    return f"{size:,.1f} GB"


def _typed_rule(field: str, value: object) -> str:
    name = field.strip("_").replace("_", " ")
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return name if value is True else f"{name} {text}"


def _value(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(f"[{_value(each)}]" if isinstance(each, list) else _value(each) for each in value)
    if isinstance(value, dict):
        return ", ".join(f"{name} [{_value(each)}]" for name, each in value.items())
    return str(value)
