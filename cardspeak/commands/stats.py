"""`cardspeak stats`."""

import json
import sys
from typing import TYPE_CHECKING

from cardspeak.commands.filters import ready_for_spots, with_filters
from cardspeak.commands.options import Db, Json, failing, open_store
from cardspeak.commands.tables import new_table, plain_console
from replay.rules.games import game_name
from replay.wording import amount_text, counted, printable
from service.wording import rules_text
from warehouse.filters.definitions import Filters
from warehouse.stats.catalogue import RESULTS
from warehouse.stats.definitions import POT_ALONE

if TYPE_CHECKING:
    from rich.table import Table

    from warehouse.stats.by_variant import Variant


@with_filters
def stats(db: Db = None, as_json: Json = False, *, filters: Filters) -> None:
    """Show statistics for each variant, from the valid hands."""
    from service.people import who_am_i
    from service.reports import statistics
    from warehouse.stats.stats_json import check_game, stats_json

    with open_store(db, only_reads=True) as store:
        with failing(ValueError):
            store.run(check_game, filters.game)
        if filters.player == "me" and (question := store.run(who_am_i)):
            print(printable(question), file=sys.stderr)
        ready_for_spots(store, filters, with_saved=True)
        if as_json:
            print(json.dumps(store.run(stats_json, filters)))
            return
        found, left_out, waiting = store.run(statistics, filters)
    console = plain_console()
    if not found:
        console.print("There are no such hands." if filters != Filters() else "There are no hands yet.")
    elif not filters.names_player:
        console.print(_counts_table(found))
    else:
        for variant in found:
            console.print(f"{_title(variant)}: {counted(variant.hands, 'hand')}", style="bold")
            console.print(_player_table(variant), "")
    if filters.names_player and waiting:
        console.print(f"Not yet all-in adjusted, so at their real result: {counted(waiting, 'hand')}.")
    if left_out:
        console.print(f"Left out, as not valid: {counted(left_out, 'hand')}.")


def _title(variant: "Variant") -> str:
    rules = f" ({printable(rules_text(variant.house_rules, as_typed=True))})" if variant.house_rules else ""
    return f"{printable(game_name(variant.game))}, {variant.limit}{rules}"


def _counts_table(found: list["Variant"]) -> "Table":
    table = new_table(["Variant"], ["Valid hands", "Left out"])
    for variant in found:
        table.add_row(_title(variant), f"{variant.hands:,}", f"{variant.left_out:,}")
    return table


def _player_table(variant: "Variant") -> "Table":

    table = new_table(["Statistic"], ["Value", "From", "95% interval"])
    for winnings in variant.winnings:
        kind = "tournaments" if winnings.tournament else "cash"
        hands = counted(winnings.hands, "hand")
        repeats = winnings.money["result"] == winnings.net
        for each in RESULTS:
            if repeats and each.group == POT_ALONE and each.key != "net":
                continue
            if not each.is_money:
                figure = winnings.blinds[each.key]
                table.add_row(f"{each.label}, {kind}", "–" if figure is None else f"{figure:,.2f}", hands, "")
            for currency, amount in winnings.money.get(each.key, {}).items():
                if amount or each.key in ("result", "net"):
                    # A share of the rake has six decimals, which only matter in a tiny amount.
                    rounded = round(amount, 2) if abs(amount) >= 1 else amount
                    table.add_row(f"{each.label}, {printable(currency)}", amount_text(rounded), "", "")
    game = variant.played
    for rate, made, chances in variant.all_rates:
        table.add_row(
            printable(rate.label_for(game)),
            rate.text(rate.value(made, chances)),
            f"{made:,} {'to' if rate.is_ratio else 'of'} {chances:,}",
            " to ".join(rate.text(bound) for bound in rate.bounds(made, chances) or ()),
        )
    return table
