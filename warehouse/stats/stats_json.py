"""The statistics as JSON, the same from `cardspeak stats --json` and over HTTP."""

import json

from replay.rules.games import GAMES
from replay.wording import amount_text
from warehouse.db.database import Database
from warehouse.filters.definitions import Filters
from warehouse.spots.rows import waiting
from warehouse.stats.all_ins import pending
from warehouse.stats.by_variant import Variant, Winnings, variants
from warehouse.stats.catalogue import Rate


def stats_json(database: Database, filters: Filters) -> list[dict[str, object]]:
    """A row for each variant, the most played first. Raises ValueError if there is no such game."""
    check_game(database, filters.game)
    return [
        _variant_json(variant, filters.names_player)
        | {"all_in_pending": all_in_pending(database, filters, variant)}
        | {"decisions_pending": waiting(database, _within(filters, variant).without_spots())}
        for variant in variants(database, filters)
    ]


def check_game(database: Database, game: str | None) -> None:
    """Raises ValueError unless the game is built in, or is a host's own that has been played."""
    if game is not None and game not in GAMES and not variants(database, Filters(game=game)):
        raise ValueError(f'There is no game "{game}". The games are {", ".join(GAMES)}.')


def all_in_pending(database: Database, filters: Filters, variant: Variant) -> int:
    """The variant's hands that are not yet all-in adjusted."""
    return pending(database, _within(filters, variant))


def _within(filters: Filters, variant: Variant) -> Filters:
    return filters.narrowed(game=variant.game, limit=variant.limit, house_rules=variant.house_rules)


def _variant_json(variant: Variant, of_player: bool) -> dict[str, object]:
    row: dict[str, object] = {
        "game": variant.game,
        "limit": variant.limit,
        "house_rules": json.loads(variant.house_rules or "{}"),
        "hands": variant.hands,
        "left_out": variant.left_out,
        "stats": {rate.key: _rate_json(rate, made, chances) for rate, made, chances in variant.all_rates},
        "showdowns": variant.breakdowns,
        "rounds": variant.rounds,
    }
    if of_player:
        results = [_winnings_json(winnings) for winnings in variant.winnings]
        # Cash and tournaments are never pooled: the headline is that of cash games, if there are any.
        for total, rate in (("result_bb", "result_bb_per_100"), ("net_bb", "bb_per_100")):
            row[total], row[rate] = (results[0][total], results[0][rate]) if results else (0.0, None)
        row["results"] = results
    return row


def _winnings_json(winnings: Winnings) -> dict[str, object]:
    return {
        "tournament": winnings.tournament,
        "hands": winnings.hands,
        **{key: _rounded(figure) for key, figure in winnings.blinds.items()},
        **{
            key: {currency: amount_text(amount) for currency, amount in amounts.items()}
            for key, amounts in winnings.money.items()
        },
    }


def _rate_json(rate: Rate, made: int, chances: int) -> dict[str, object]:
    bounds = rate.bounds(made, chances)
    return {
        "made": made,
        "chances": chances,
        "value": _rounded(rate.value(made, chances)),
        "interval": bounds and [_rounded(bound) for bound in bounds],
    }


def _rounded(figure: float | None) -> float | None:
    return None if figure is None else round(figure, 6)
