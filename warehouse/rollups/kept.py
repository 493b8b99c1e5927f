"""The rollups that a database keeps. After a change here, each database rebuilds them when next opened."""

from dataclasses import replace

from warehouse.catalogue import BREAKDOWNS, RATES, ROUND_FIGURES, STATISTICS
from warehouse.rollups import figures
from warehouse.rollups.rollup import FACTS, Measure, Rollup, counted

POT_EDGES = (3, 5, 10, 20, 50, 100, 200)  # in big blinds
EARLY = "EP"  # the one position that several seats of a hand may share

_ROWS = {"n": Measure("count(*)")}
_TESTS = {
    name: counted(f"({test})::INTEGER")
    for rate in RATES
    for name, test in zip(figures.passing(rate), (rate.made_test, rate.chance_test), strict=True)
}

HANDS = Rollup(
    name="hands",
    parts={
        "showdown": "h.showdown",
        "last_street": "h.last_street",
        "pot_band": " + ".join(f"(h.pot_bb >= {edge})::INTEGER" for edge in POT_EDGES),
    }
    | {each.key: f"h.{each.key}" for each in BREAKDOWNS},
    measures=_ROWS | figures.spread("pot", "h.pot_bb"),
)

SEATS = Rollup(
    name="seats",
    table="seats",
    parts={"is_hero": "s.is_hero", "position": "s.position", "position_order": "s.position_order"},
    measures=figures.measures(STATISTICS)
    | _TESTS
    | {"pending": Measure("count(*) FILTER (s.all_in_net IS NULL AND s.net IS NOT NULL)")},
)

# A rate's test asks whether a bit is set or a tally is above nought, so it holds for a hand's seats
# merged into one just when it holds for any of them.
ANY_SEAT = Rollup(
    name="any_seat",
    table="seats",
    parts={},
    each_hand=", ".join(f"bit_or(s.{fact}) AS {fact}" for fact in FACTS),
    measures=_ROWS | _TESTS,
)

ANY_EARLY = Rollup(
    name="any_early",
    table="seats",
    where=f"s.position = '{EARLY}'",
    parts={},
    measures={"n": Measure("count(DISTINCT s.hand_id)")},
)

# Only the columns that the lists of players open with: there may be a row for each of a million players.
PLAYERS = Rollup(
    name="players",
    table="seats",
    where="s.player_id IS NOT NULL",
    by_book=True,
    parts={"player_id": "s.player_id", "player": "s.player", "is_hero": "s.is_hero"},
    measures=figures.measures(("net", "margin_per_100", "vpip", "pfr", "three_bet", "cbet_flop", "wtsd")),
)

STARTING_HANDS = Rollup(
    name="starting_hands",
    table="seats",
    heroes_only=True,
    parts={"is_hero": "s.is_hero", "starting_hand": "s.starting_hand"},
    measures=figures.measures(("margin_per_100", "vpip", "pfr", "rfi", "three_bet")),
)

# Of heroes alone, like the last. It tells which days the running totals must cover.
DAYS = Rollup(
    name="days",
    table="seats",
    heroes_only=True,
    parts={"is_hero": "s.is_hero", "day": "coalesce(h.played_at::DATE, '-infinity')"},
    measures=_ROWS,
)

ROUNDS = Rollup(
    name="rounds",
    table="actions",
    parts={"street": "s.street"},
    each_hand=f"{ROUND_FIGURES['folds'][1]} AS folds, {ROUND_FIGURES['pot_growth_bb'][1]} AS added",
    measures=_ROWS | {"folds": Measure("sum(s.folds)")} | figures.spread("added", "s.added"),
)

FINDINGS = Rollup(
    name="findings",
    table="findings",
    parts={"code": "s.code", "severity": "s.severity"},
    measures=_ROWS | {"hands": Measure("count(DISTINCT s.hand_id)")},
)

# Other ways to read those
OTHER_SEATS = replace(SEATS, other_seats=True)
PLAYERS_IN_FULL = replace(PLAYERS, measures=SEATS.measures)

ROLLUPS = (HANDS, SEATS, ANY_SEAT, ANY_EARLY, PLAYERS, STARTING_HANDS, DAYS, ROUNDS, FINDINGS)
