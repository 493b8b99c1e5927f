"""The narrow tables, which pages scan in place of joining the public ones. They are in the schema `narrow`.

Every row begins with the same few columns of its hand, which are all that filters on hands need. After a
change to the SQL here, each database builds the tables again when it is next opened.
"""

from replay.facts.counting import POSITIONS
from warehouse.stats.catalogue import BREAKDOWNS, RESULTS, ROUND_FIGURES
from warehouse.stats.money import RESULT

EARLY = "EP"  # the one position that several seats of a hand may share

# `narrow.names` numbers each combination of these columns of `seats`, as `name_id`.
NAME = ("player_id", "player", "is_hero")
# `narrow.settings` numbers each combination of these, as `setting_id`. `hero` is a `name_id`.
SETTING = ("is_sample", "verdict", "room", "game", "betting_limit", "house_rules", "currency", "hero")
# The columns of `hands` that every narrow row carries, since filters and sorts use them most.
CARRIED = ("played_at", "bb_unit", "players", "pot_bb", "last_street")

MASKS = ("first_made", "first_chances", "later_made", "later_chances")
# A seat's tallies share the column `tallies`. Each has its lowest bit there, and its number of bits.
TALLIES = {
    "later_folds": (0, 6),
    "later_rounds_played": (6, 6),
    "later_rounds_raised": (12, 6),
    "later_raises": (18, 22),
    "later_calls": (40, 22),
}
# `narrow.flags` numbers each combination of a seat's masks and tallies, as `flags_id`. There are few, and
# a scan by that one column reads a fraction of what it would by these.
FLAGGED = (*MASKS, "tallies")
PACKED = " + ".join(f"s.{name}::BIGINT * {2**low}" for name, (low, _) in TALLIES.items())
# What a hand's seats `s` did between them, under the names that one seat has for it.
MERGED_SEATS = ", ".join(
    [
        *(f"bit_or(s.{mask}) AS {mask}" for mask in FLAGGED),
        f"bool_or(s.position_order = {POSITIONS.index(EARLY)}) AS has_early",
    ]
)
POSITION = f"{POSITIONS}[position_order + 1]"  # its name

# The column for each amount. Results that sum up the same amount share the first one's key.
AMOUNTS = {result.whole: result.key for result in reversed(RESULTS) if not result.only}
# Each stored column slows an import, so most amounts in big blinds are worked out when they are read.
_IN_BLINDS = [name for name in AMOUNTS.values() if "_bb" in name and name != "result_bb"]
# Without side money these equal a result, and are stored as NULL, which takes no room.
_MOSTLY = {"net": "result", "all_in_net": "all_in_result"}
_SQL = {name: amount for amount, name in AMOUNTS.items() if name not in _IN_BLINDS}
_STORED = ", ".join(
    f"nullif({amount}, {_SQL[_MOSTLY[name]]}) AS other_{name}" if name in _MOSTLY else f"{amount} AS {name}"
    for name, amount in _SQL.items()
)


def _in_blinds(name: str) -> str:
    money = name.partition("_bb")[0]
    return f"if({money} = result, result_bb, round({money} / nullif(bb_unit, 0), 9)) AS {name}"


def read(table: str) -> str:
    """The table with the columns that are not stored, to follow FROM."""
    if table == "decisions":
        return "decided.decisions"
    if table != "seats":
        return f"narrow.{table}"
    tallies = [f"(tallies >> {low}) & {2**bits - 1} AS {name}" for name, (low, bits) in TALLIES.items()]
    nets = [f"coalesce(other_{name}, {result}) AS {name}" for name, result in _MOSTLY.items()]
    return f"(SELECT *, {', '.join([*tallies, *nets, *map(_in_blinds, _IN_BLINDS)])} FROM narrow.seats)"


OF_HAND = ", ".join(f"h.{name}" for name in ("hand_id", "setting_id", *CARRIED))
_ENDING = ", ".join(["showdown", *(each.key for each in BREAKDOWNS)])

# Some hands, each with what its seats come to. `moved` is what the winners won or, if that is more, the
# losers lost. `second_stack_bb` is the second largest stack, if all are known: nobody can play for more.
WITH_SEATS = f"""
    SELECT hand_id, import_id, fees, rake, pot, {", ".join((*SETTING, *CARRIED))}, {_ENDING},
        seated.* EXCLUDE (hand_id, hero)
    FROM (FROM hands WHERE {{among}}) LEFT JOIN (
        SELECT hand_id, max(if(is_hero, name_id, NULL)) AS hero, {MERGED_SEATS},
            sum(if(is_hero, gain, 0))::DOUBLE AS hero_result,
            (sum(if(gain > 0, gain, 0)) - least(sum(gain), 0))::DOUBLE AS moved,
            if(count(stack_bb) = count(*), max(stack_bb, 2)[2], NULL) AS second_stack_bb
        FROM (
            SELECT s.*, coalesce({RESULT}, 0) AS gain
            FROM new_seats s JOIN (FROM hands WHERE {{among}}) h USING (hand_id)) s
        GROUP BY hand_id
    ) seated USING (hand_id) ORDER BY hand_id"""

# Testing `new_hands` again tells DuckDB that it is the smaller side of the join.
_SEATS = f"""
    SELECT {OF_HAND}, s.seat, s.name_id, s.is_hero, s.position_order::TINYINT AS position_order, s.cards,
        s.starting_hand, s.showdown, folded_in, {", ".join(f"s.{name}" for name in FLAGGED)}, s.flags_id,
        if(s.stack_bb < second_stack_bb, s.stack_bb, second_stack_bb) AS effective_stack_bb,
        s.all_in_net IS NULL AND s.net IS NOT NULL AS is_pending, hero_result, moved, {_STORED}
    FROM flagged_seats s JOIN (FROM new_hands WHERE {{among}}) h USING (hand_id) LEFT JOIN (
        SELECT hand_id, seat, min(street)::TINYINT AS folded_in FROM actions
        WHERE {{among}} AND action = 'fold' GROUP BY ALL
    ) USING (hand_id, seat)"""

# The queries for each table's rows. They read `new_hands`, which is WITH_SEATS with `setting_id`,
# `new_seats`, which is `seats` with `name_id` and `tallies`, `flagged_seats`, which adds `flags_id`, and
# public tables, in which `{among}` tests for those hands.
TABLES = {
    "hands": [f"SELECT {OF_HAND}, {_ENDING}, {', '.join(MASKS)}, tallies, has_early FROM new_hands h"],
    # Heroes' seats lie together, so that a scan for them skips the rest, and in order, for their graph.
    "seats": [f"{_SEATS} WHERE NOT s.is_hero", f"{_SEATS} WHERE s.is_hero ORDER BY hand_id"],
    "rounds": [
        f"""SELECT {OF_HAND}, street, folds, added FROM new_hands h JOIN (
            SELECT hand_id, street, {ROUND_FIGURES["folds"][1]} AS folds,
                {ROUND_FIGURES["pot_growth_bb"][1]} AS added
            FROM actions s WHERE {{among}} GROUP BY hand_id, street
        ) USING (hand_id)"""
    ],
    "findings": [
        f"""SELECT {OF_HAND}, import_id, code, severity, findings FROM new_hands h JOIN (
            SELECT hand_id, code, severity, count(*) AS findings FROM findings WHERE {{among}} GROUP BY ALL
        ) USING (hand_id)"""
    ],
}
