"""Which hands and cards of a log the tests of the deal count."""

from random import Random

import pytest
from written import phh

from ingest.files.sources import text_source
from ingest.writers.phh import join_phh
from replay.record.cards import NAMES
from service.fairness import deal
from service.fairness.measurement import Inquiry
from service.imports.importing import import_sources
from warehouse.fairness import tested
from warehouse.filters.definitions import Filters

HANDS = 36
CHECKS = "p1 cc, p2 cc"


def heads_up(number, seen_by=(0, 1), cards=None, fold=None, **fields):
    """Hand `number`, always from the same stacks. Every third is shown down, unless `fold` says otherwise."""
    cards = cards.split() if cards else Random(number).sample(NAMES, 9)
    held = ["".join(cards[:2]), "".join(cards[2:4])]
    actions = (
        f"p2 cc, p1 cc, d db {''.join(cards[4:7])}, {CHECKS}, d db {cards[7]}, {CHECKS}, d db {cards[8]},"
        f"{CHECKS}, p1 sm {held[0]}, p2 sm {held[1]}"
    )
    if number % 3 if fold is None else fold:
        actions = "p2 f"
    dealt = " ".join(each if at in seen_by else "????" for at, each in enumerate(held))
    return phh(actions, (1000, 1000), cards=dealt, **{"hand": number} | fields)


def log(numbers=range(HANDS), **hand):
    return [heads_up(number, **hand) for number in numbers]


def measured(database, *logs, filters=None):
    if logs:
        sources = [text_source(f"{at}.phhs", join_phh(texts)) for at, texts in enumerate(logs)]
        import_sources(database, sources, workers=1)
    hands = tested.Tested(database, filters or Filters())
    found = deal.measure(Inquiry(hands, str, lambda doing, share: None))
    return {each.key: each for each in found}, hands.copies.height


def test_no_hands(database):
    found, _ = measured(database)
    assert [(each.room, each.cases, each.p_value) for each in found.values()] == [(None, 0, None)] * 6


@pytest.mark.parametrize(
    ("hand", "cases"),
    [
        ({}, 2 * HANDS),
        ({"seen_by": [0]}, HANDS),
        ({"seen_by": [1], "_hero": "Bo", "fold": False}, HANDS),
        ({"seen_by": [], "_hero": "Bo"}, 0),
    ],
)
def test_cards_that_were_only_shown_are_no_sample(database, hand, cases):
    found, _ = measured(database, log(**hand))
    assert found["dealt-pairs"].cases == cases


@pytest.mark.parametrize(("alike", "cases"), [(3, HANDS + 1), (9, 0)])
def test_like_hands_that_were_merged_count_as_lacking_unless_they_are_many(database, alike, cases):
    folds = [heads_up(99, [0], fold=True, hand="")] * alike
    found, _ = measured(database, log(seen_by=[0], hand="") + folds)
    assert found["dealt-pairs"].cases == cases
    assert ("in the deck's favour: 2." in found["dealt-pairs"].untested) == bool(cases)


@pytest.mark.parametrize(("actions", "cases"), [("p2 f", HANDS), ("p2 cbr 300, p1 f", 0)])
def test_a_hero_with_no_name_is_the_one_seat_with_cards_unless_that_is_just_the_winner(
    database, actions, cases
):
    hands = [
        phh(actions, (1000, 1000), cards="???? AsKd", hand=at, players=["", ""])
        if at % 2
        else heads_up(at, [0], players=["", ""])
        for at in range(HANDS)
    ]
    found, _ = measured(database, hands)
    assert found["dealt-pairs"].cases == cases


@pytest.mark.parametrize(
    ("second", "copies"),
    [
        (log(seen_by=[1]), HANDS),
        ([heads_up(number, [0], hand=500 + number, venue="Acme") for number in range(HANDS)][::-1], HANDS),
        (log(range(21, 21 + HANDS), seen_by=[1], _hero="Bo"), HANDS - 21),
        (log(range(100, 100 + HANDS), seen_by=[0]), 0),
    ],
    ids=["another seat", "renumbered and reversed", "overlapping", "other hands"],
)
def test_a_hand_counts_once(database, second, copies):
    found, left_out = measured(database, log(seen_by=[0]), second)
    assert left_out == copies
    assert found["dealt-pairs"].cases == 2 * HANDS - copies
    assert found["deal-repeats"].p_value == 1


def test_the_copy_with_more_cards_counts_unless_a_filter_drops_it(database):
    found, _ = measured(database, log(seen_by=[0]), log(venue="Acme"))
    assert (found["dealt-pairs"].room, found["dealt-pairs"].cases) == ("Acme", 2 * HANDS)
    found, _ = measured(database, filters=Filters(room="PHH"))
    assert found["dealt-pairs"].cases == HANDS


def test_a_short_hand_in_two_files_counts_once(database):
    hand = {"actions": "p3 f, p1 f", "variant": "PO", "cards": "2c3c4c5c 2d3d4d5d 2h3h4h5h"}
    assert measured(database, [phh(**hand)], [phh(**hand, venue="Acme")])[1] == 1


def test_two_seats_in_one_file_count_once(database):
    assert measured(database, log(seen_by=[0]) + log(seen_by=[1]))[1] == HANDS


@pytest.mark.parametrize("in_one_file", [True, False])
def test_one_deal_under_many_numbers_is_a_deck_that_repeats(database, in_one_file):
    hands = log(seen_by=[0], cards="7c 2d As Ah Kd 9s 4h Jc 3d", fold=False, _hero="Ada")
    found, left_out = measured(database, *([hands] if in_one_file else [[hand] for hand in hands]))
    assert left_out == 0
    assert all(found[key].p_value < 1e-9 for key in ("dealt-cards", "board-cards", "deal-repeats"))


def test_the_same_deals_on_another_day_are_a_deck_that_repeats(database):
    days = [
        [heads_up(at, hand=100 * day + at, year=2025, month=3, day=day) for at in range(20)] for day in (1, 2)
    ]
    found, copies = measured(database, *days)
    assert copies == 0
    assert found["deal-repeats"].p_value < 1e-9


def test_recorded_hands_and_games_with_no_board_are_left_out(database):
    draw = phh("p2 f", (1000, 1000), "N2L1D")
    found, _ = measured(database, [*(heads_up(at, venue="Home game", _id=f"a{at}") for at in range(3)), draw])
    assert database.value("SELECT count(*) FROM hands WHERE verdict = 'valid'") == 4
    assert not any(each.cases or each.room for each in found.values())


@pytest.mark.parametrize(("seen_by", "is_tested"), [([0, 1], True), ([], False)])
def test_a_home_game_that_the_recorder_did_not_write_is_tested_if_it_gives_cards(
    database, seen_by, is_tested
):
    found, _ = measured(database, log(seen_by=seen_by, venue="Home game"))
    assert bool(found["board-cards"].cases) == is_tested


def test_a_second_run_adds_only_its_own_cards(database):
    actions = (
        f"p2 cc, p1 cc, d db 2c3c9d, {CHECKS}, d db Th, p1 cbr 990, p2 cc, p1 sm -, p2 sm -, d db Js, d db 4d"
    )
    found, _ = measured(database, [phh(actions, (1000, 1000), cards="AsAh KsKh", _runs=2)])
    assert found["board-cards"].cases == 6
