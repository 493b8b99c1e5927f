"""The tests of pairs, on hands written as examples and on simulated ones."""

import re
from itertools import permutations, product

import polars as pl
import pytest
from fair_table import Shoving, simulated_log

from ingest.files.sources import text_source
from service.fairness import chip_dumping, soft_play
from service.fairness.measurement import Inquiry
from service.fairness.pairs import allowing_for_all
from service.fairness.strength import strength_in
from service.imports.importing import import_sources
from warehouse.fairness import tested
from warehouse.filters.definitions import Filters

LEVEL = 0.0015
TABLE = ("Ada", "Bo", "Cy", "Dee", "Eli", "Fay")
JUNK, FAIR, ACES = "7c2d", "KsKh", "AsAh"
LIMPED = ("A cc", "B cbr 6", "A cbr 200", "B cc")
BOARD = ["d db Jc9d4h", "d db 3s", "d db Qd"]


def hand(first, second, actions, cards=("????", "????"), table=TABLE):
    """The others fold to `first`, in the small blind, and `second`. The actions call them A and B."""
    others = [name for name in table if name not in (first, second)]
    players, (a, b) = ([first, second, *others], ("p1", "p2")) if others else ([second, first], ("p2", "p1"))
    held = {a: cards[0], b: cards[1]}
    seats = [f"p{number}" for number in range(1, len(players) + 1)]
    lines = [f"d dh {seat} {held.get(seat, '????')}" for seat in seats] + [f"{seat} f" for seat in seats[2:]]
    lines += [{"A": a, "B": b, "d": "d"}[each[0]] + each[1:] for each in actions]
    return f"""variant = "NT"
antes = {[0] * len(players)}
blinds_or_straddles = {[1, 2] + [0] * len(others)}
min_bet = 2
starting_stacks = {[200] * len(players)}
players = {players}
actions = {lines}
"""


def all_in(first, second, cards, opening=("A cbr 200", "B cc"), table=TABLE):
    return hand(first, second, [*opening, *BOARD, f"A sm {cards[0]}", f"B sm {cards[1]}"], cards, table)


def measured(family, database, hands=()):
    if hands:
        log = "".join(f"[{number}]\nhand = {number}\n{text}\n" for number, text in enumerate(hands, 1))
        import_sources(database, [text_source("examples.phhs", log)], workers=1)
        assert database.rows("SELECT DISTINCT verdict FROM hands") == [("valid",)]
    names = dict(database.rows("SELECT player_id, name FROM player_identities"))
    (found,) = family.measure(Inquiry(tested.Tested(database, Filters()), names.get, lambda *_: None))
    return found


def merge(database, *names):
    database.execute("INSERT INTO people VALUES (2, 'Both')")
    database.execute("DELETE FROM player_people")
    database.execute(
        "INSERT INTO player_people SELECT player_id, 2, true FROM players WHERE name IN ?", [names]
    )


@pytest.mark.parametrize("family", [chip_dumping, soft_play])
def test_with_no_hands_or_one_nothing_is_tested(database, family):
    empty = measured(family, database)
    assert (empty.room, empty.cases, empty.p_value) == (None, 0, None)
    one = measured(family, database, [hand("Ada", "Bo", ["A f"])])
    assert (one.room, one.p_value) == ("PHH", None)
    assert "No two named players" in one.untested


@pytest.mark.parametrize(
    ("dump", "said"),
    [
        (all_in("Cy", "Fay", (JUNK, ACES)), "with 7c 2d against Fay's As Ah"),
        (all_in("Fay", "Cy", (ACES, JUNK), ("A cbr 6", "B cbr 20", "A cbr 200", "B cc")), "7c 2d"),
        (all_in("Cy", "Fay", ("8c5d", "7h2h"), LIMPED), "with 8c 5d against Fay's 7h 2h"),
        (hand("Cy", "Fay", ["A cbr 170", "B cbr 200", "A f"]), "85% of the shorter stack, and folded to Fay"),
    ],
)
def test_stacks_passed_to_one_opponent_are_flagged(database, dump, said):
    ordinary = [all_in(one, other, (FAIR, ACES)) for one, other in permutations(TABLE, 2)]
    found = measured(chip_dumping, database, [dump] * 25 + ordinary * 2)
    assert found.p_value < LEVEL
    assert found.listing.rows[0][0] == "Cy to Fay"
    assert "worth a look" in found.concern
    assert len(found.hands) == 25
    assert said in found.hands[0].note


def test_junk_that_always_meets_aces_is_flagged_at_a_table_of_two_unless_they_are_one_person(database):
    dump = all_in("Cy", "Fay", (JUNK, ACES), LIMPED, ("Cy", "Fay"))
    assert measured(chip_dumping, database, [dump] * 20).p_value < 1e-9
    merge(database, "Cy", "Fay")
    assert measured(chip_dumping, database).p_value is None


def test_stacks_passed_to_aces_show_among_a_wild_players_other_junk(database):
    wild = [all_in("Cy", other, (JUNK, "Qh8h")) for other in TABLE if other != "Cy"] * 8
    ordinary = [all_in(one, other, (FAIR, ACES)) for one, other in permutations(TABLE, 2)]
    found = measured(
        chip_dumping, database, [all_in("Cy", "Fay", (JUNK, ACES), LIMPED)] * 20 + wild + ordinary
    )
    assert found.p_value < LEVEL
    assert found.listing.rows[0][0] == "Cy to Fay"


@pytest.mark.parametrize(("also_with", "flagged"), [(JUNK, True), ("Qh8h", False)])
def test_calling_off_with_nothing_but_junk_is_flagged_at_a_table_of_two(database, also_with, flagged):
    opening, table = ("A cc", "B cbr 200", "A cc"), ("Cy", "Fay")
    calls = [
        all_in("Cy", "Fay", (cards, ACES), opening, table)
        for cards in (JUNK, also_with, also_with, also_with)
    ]
    folds = [hand("Cy", "Fay", ["A f"], table=table)] * 120
    assert (measured(chip_dumping, database, calls * 3 + folds).p_value < LEVEL) == flagged


def test_a_maniac_whom_one_opponent_calls_is_not_flagged(database):
    called = [all_in("Cy", "Fay", cards) for cards in product((JUNK, FAIR), ("Qh8h", "8d3c"))] * 15
    uncalled = [hand("Cy", "Bo", ["A cbr 200", "B f"])] * 120
    found = measured(chip_dumping, database, [*called, *uncalled, all_in("Cy", "Bo", (JUNK, ACES))])
    assert found.p_value > 0.5
    assert not found.hands
    assert "stacks passed to one opponent would show" in found.could_reveal(LEVEL)


def test_an_opponent_who_catches_everyone_out_is_not_flagged(database):
    caught = [hand(name, "Fay", ["A cbr 170", "B cbr 200", "A f"]) for name in TABLE[:5]] * 25
    ordinary = [all_in(one, other, (FAIR, ACES)) for one, other in permutations(TABLE, 2)]
    assert measured(chip_dumping, database, caught + ordinary * 3).p_value > 0.5


def test_a_pair_who_never_raise_each_other_are_flagged_unless_they_are_one_person(database):
    table, hands = ("Ada", "Bo", "Cy", "Fay"), []
    called = ["A cbr 6", "B cc", BOARD[0], "A cbr 6", "B f"]
    for opener, answerer in permutations(table, 2):
        raised = called if {opener, answerer} == {"Cy", "Fay"} else ["A cbr 6", "B cbr 20", "A f"]
        hands += [
            hand(opener, answerer, each, ("????", ACES), table) for each in [called, raised, raised] * 8
        ]
    found = measured(soft_play, database, hands)
    assert found.p_value < LEVEL
    assert set(found.listing.rows[0][0].split(" and ")) == {"Cy", "Fay"}
    assert "raised each other 0 times in 48 chances, where about 32 were expected" in found.concern
    assert re.fullmatch(r"(Cy|Fay) only called (Fay|Cy) \(preflop\), holding As Ah\.", found.hands[0].note)
    merge(database, "Cy", "Fay")
    assert (measured(soft_play, database).p_value or 1) > 0.5


def test_honest_players_who_play_by_their_cards_are_not_flagged(database):
    import_sources(database, [simulated_log(400, policy=Shoving)], workers=1)
    assert measured(chip_dumping, database).p_value > 0.5
    assert (measured(soft_play, database).p_value or 1) > 0.5


@pytest.mark.parametrize(("spared_by", "flagged"), [(("Cy",), True), (("Ada", "Bo", "Cy"), False)])
def test_checking_when_alone_is_flagged_unless_everyone_does_it_to_that_opponent(
    database, spared_by, flagged
):
    table = ("Ada", "Bo", "Cy", "Fay")
    hands = []
    for who, opponent in permutations(table, 2):
        spares = (opponent == "Fay" and who in spared_by) or (who, opponent) == ("Fay", "Cy")
        checks = ["A cc", "B cc"]
        rounds = [each for card in BOARD for each in (card, *checks)]
        if not spares:
            rounds = [each for card in BOARD for each in (card, "A cbr 2", "B cc")]
        hands += [hand(who, opponent, [*checks, *rounds, f"A sm {FAIR}", f"B sm {ACES}"], table=table)] * 14
    assert (measured(soft_play, database, hands).p_value < LEVEL) == flagged


def test_pairs_who_could_never_be_flagged_cost_no_power():
    comparisons = pl.DataFrame({"p": [1e-6, 0.5] + [0.2] * 1_000, "best": [1e-9, 1e-9] + [0.2] * 1_000})
    assert allowing_for_all(comparisons)["p"].to_list() == [2e-6, 1]


def test_a_hand_is_judged_as_it_stood_on_its_street():
    holdem, board = strength_in("holdem", ""), "Jc 9d 4d 7s 7h"
    assert holdem.on_street("7c 2h", board, 1) < 0.25 < 0.8 < holdem.on_street("7c 2h", board, 3)
    assert holdem.on_street("3d 2d", board, 1) > 0.5 > holdem.on_street("3d 2d", board, 3)
    assert holdem.on_street("7c ??", board, 1) is None
    cross = strength_in("iron-cross", "")
    assert cross.at_start("9c 7d 5h 3s 2c") < 0.1 < 0.95 < cross.at_start("9c 9d 9h 3s 2c")
    assert strength_in("omaha-hi-lo", "").at_start("Ac 2d 3h 4s") is None
