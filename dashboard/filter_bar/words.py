"""Each active filter in words: briefly for its chip, and as a clause of the sentence over the hands."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from dashboard import viewer
from dashboard.address import PARAMETERS
from replay.rules.games import HOLDEM, Game
from replay.wording import listed, money
from service.wording import currency_name, variant_title
from warehouse.db.database import Database
from warehouse.filters import values
from warehouse.filters.choices import name_of_player
from warehouse.filters.definitions import FILTERS, RATES_BY_KEY, Filters
from warehouse.queries import imports
from warehouse.spots.definition import BadSpot, Spot
from warehouse.stats.by_variant import game_of
from warehouse.stats.catalogue import Rate
from warehouse.stats.definitions import during, round_name

# The order that reads best. A filter that is not here comes after these.
_ORDER = """room kind tournament currency big_blind players_dealt since until from_time to_time opponent_id
    import_id include_samples tag note verdict position min_stack_bb max_stack_bb cards spot did could
    seat_showdown folded_in min_pot_bb max_pot_bb reached ended winning_class winning_line
    winning_hole_cards"""


@dataclass(frozen=True)
class Phrase:
    chip: str
    clause: str
    removal: dict[str, str | None]  # the parameters as they are without this filter
    of_seat: bool = False


def sentence(database: Database, filters: Filters) -> str:
    """What follows "12 hands": "of No-Limit Hold'em, in which Ann held AKs and went to showdown"."""
    active = [each for each in phrases(database, filters) if each.clause]
    clauses = [each.clause for each in active if not each.of_seat]
    who = whose(database, filters)
    if of_seat := _gathered([each.clause for each in active if each.of_seat]):
        clauses.append(f"in which {'you' if who == 'me' else who or 'a player'} {' and '.join(of_seat)}")
    elif who:
        clauses.insert(0, f"dealt to {'you' if who == 'me' else who}")
    return ", ".join(clauses)


def _gathered(clauses: list[str]) -> list[str]:
    """Those that differ only in a quoted name become one: "counted towards “VPIP” and “PFR”"."""
    return [
        opening + listed([clause.removeprefix(opening) for clause in alike])
        for opening, alike in groupby(clauses, lambda clause: clause.partition("“")[0])
    ]


def phrases(database: Database, filters: Filters) -> list[Phrase]:
    """One for the player, one for the variant, and one for each item of the other filters."""
    found = []
    if who := whose(database, filters):
        found.append(Phrase(f"Player: {who}", "", {"player": None, "player_id": None}))
    if (filters.game, filters.limit, filters.house_rules) != (None, None, None):
        title = chosen_variant(filters)
        found.append(Phrase(title, f"of {title}", {"game": None, "limit": None, "rules": None}))
    for key in dict.fromkeys([*_ORDER.split(), *FILTERS]):
        each = FILTERS[key]
        implied = key == "include_samples" and filters.import_id is not None
        if (each.words or each.chip) and not implied:
            found += [
                _phrase(database, filters, key, item) for item in each.type.items(getattr(filters, key))
            ]
    return found


def chip_text(key: str, item: object, said: str) -> str:
    """The chip for one value of a filter, where `said` is that value in words."""
    each = FILTERS[key]
    text = each.choose(each.chip or each.words, item).format(said)
    return text if each.chip else text[:1].upper() + text[1:]


def whose(database: Database, filters: Filters) -> str | None:
    return filters.player if filters.player_id is None else name_of_player(database, filters.player_id)


def chosen_game(filters: Filters) -> Game | None:
    """None unless the filters name a game that can be played."""
    try:
        return game_of(filters.game, filters.house_rules or "") if filters.game else None
    except (ValueError, LookupError, TypeError, AttributeError):
        return None


def chosen_variant(filters: Filters) -> str:
    return variant_title(filters.game or "any game", filters.limit, filters.house_rules or "")


def rate_label(rate: Rate, game: Game | None) -> str:
    return rate.label_for(game) if game and rate.applies_to(game) else rate.label


def spot_words(text: str, game: Game | None) -> str:
    """A spot's text in words. A name, or a text that cannot be read, is quoted."""
    try:
        return Spot.parse(text).words(game)
    except BadSpot:
        return f"“{text}”"


def stakes_text(filters: Filters) -> str:
    if filters.big_blind is None:
        return currency_name(filters.currency or "")
    return f"{money(filters.big_blind, filters.currency or 'chips')} big blind"


def _phrase(database: Database, filters: Filters, key: str, item: object) -> Phrase:
    each = FILTERS[key]
    said = _say(database, filters, key, item)
    rest = tuple(other for other in each.type.items(getattr(filters, key)) if other != item)
    removal = {PARAMETERS[key]: each.type.write(rest) or None}
    if key == "import_id":
        removal["file"] = None
    in_clause = said.lower() if key == "currency" and not said.isupper() else said
    if key == "spot" and said.startswith("“"):
        in_clause = f"in the spot {said}"
    clause = each.choose(each.words, item).format(in_clause)
    return Phrase(chip_text(key, item, said), clause, removal, each.of_seat)


def _say(database: Database, filters: Filters, key: str, item: Any) -> str:
    """A value in words. Some need a name from the database, or from the chosen game."""
    kind = FILTERS[key].type
    if key == "currency":
        return currency_name(item)
    if key == "big_blind":
        return stakes_text(filters)
    if kind is values.TIME:
        return viewer.time_text(item, "%d %b %Y").removeprefix("0")
    if kind is values.PLAYER_IDS:
        return name_of_player(database, item)
    if kind is values.IMPORT_ID:
        return imports.name_of(database, item, filters.file_index) or "a removed import"
    if kind is values.RATE_KEYS:
        return rate_label(RATES_BY_KEY[item], chosen_game(filters)) if item in RATES_BY_KEY else item
    if kind is values.SPOT:
        return spot_words(item, chosen_game(filters))
    if (kind is values.ROUND or kind is values.ROUND_OR_SHOWDOWN) and item != values.SHOWDOWN:
        game = chosen_game(filters)
        said = (round_name if key == "reached" else during)(game or HOLDEM, item)
        return said if game or "round" in said else f"{said} (round {item + 1})"
    return kind.say(item)
