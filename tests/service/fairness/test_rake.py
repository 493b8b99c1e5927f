"""The rake's rule is found however a room rounds, and only the hands that depart from it are listed."""

import numpy as np
import polars as pl
import pytest

from ingest.files.sources import text_source
from service.fairness import rake
from service.fairness.measurement import Inquiry
from service.fairness.rake_schedules import Habits, Stake, schedules
from service.imports.importing import import_sources
from warehouse.fairness import tested
from warehouse.filters.definitions import Filters

COUNT = 400
CHANCE = np.random.default_rng(1)
POT = np.round(np.exp(CHANCE.uniform(0, 4.8, COUNT)), 2)
PLAYERS = CHANCE.choice([2, 4, 6, 6, 9], COUNT)
UNCALLED = np.round(POT * CHANCE.choice([0, 0.6], COUNT), 2)
FLOP = CHANCE.random(COUNT) < 0.7
THREE_BET = CHANCE.random(COUNT) < 0.3
AT = np.arange(COUNT)


def charge(rate=0.05, cap=3, rounding=np.floor, step=0.01, pot=POT):
    return np.minimum(rounding(np.round(rate * pot / step, 8)) * step, cap)


def judged(taken, raked=FLOP, habits=None, winners=None, **columns):
    hands = pl.DataFrame(
        {"hand_id": AT, "table": AT % 4, "day": 20_000 + AT / 1000, "players": PLAYERS, "pot": POT}
        | {"taken": np.round(taken * raked, 2), "uncalled": UNCALLED, "flop": FLOP, "three_bet": THREE_BET}
        | {"exempt": 0.0, "parts": 1, "shared": False}
        | columns
    )
    return schedules(hands, Stake(0.01, 0.5, habits or Habits(), lambda: winners))


def listed(found):
    return {at for each in found for at in each.hands.filter(each.departs | each.excessive)["hand_id"]}


@pytest.mark.parametrize(
    ("taken", "raked", "rate"),
    [
        (charge(), FLOP, 0.05),
        (charge(0.0415, rounding=np.round), FLOP, 0.0415),
        (charge(0.045, rounding=np.ceil), True, 0.045),
        (charge(1 / 33), FLOP | THREE_BET, 1 / 33),
        (charge(step=0.25), FLOP, 0.05),
        (charge(cap=np.where(PLAYERS > 4, 3, PLAYERS / 4)), FLOP, 0.05),
        (charge(cap=np.inf, pot=POT + UNCALLED), FLOP, 0.05),
        (charge(), FLOP & (POT > 5), 0.05),
        (charge() + 0.15, FLOP, 0.05),
        (np.full(COUNT, 1), FLOP, 1),
    ],
    ids=["down", "even", "up", "three-bets", "steps", "caps", "uncalled", "least-pot", "fee", "drop"],
)
def test_an_honest_rule_is_found_and_one_hand_above_it_is_listed(taken, raked, rate):
    (honest,) = judged(taken, raked)
    assert honest.is_steady
    assert honest.rule.rate == pytest.approx(rate)
    assert not listed([honest])
    for planted in (np.argmax(FLOP & (POT > 6) & (POT < 9)), np.argmax(POT * FLOP)):
        assert listed(judged(taken + 0.03 * (planted == AT), raked)) == {planted}


def test_a_fifth_of_the_hands_do_not_bend_the_rule():
    bad = FLOP & (AT % 5 == 0)
    (found,) = judged(np.where(bad, charge(0.08, cap=5) + 0.01, charge()))
    assert (found.rule.rate, found.rule.caps) == (0.05, ((2, 3),))
    assert listed([found]) == set(AT[bad])


def test_side_pots_may_be_rounded_apart():
    main = np.round(POT * 0.4, 2)
    apart = np.minimum(charge(rounding=np.ceil, pot=main) + charge(rounding=np.ceil, pot=POT - main), 3)
    sides = AT % 10 == 0
    assert not listed(judged(np.where(sides, apart, charge(rounding=np.ceil)), parts=1 + sides))


@pytest.mark.parametrize(
    ("apart", "other", "column"),
    [
        (AT > 250, charge(0.06), "day"),
        (AT > 200, charge(cap=1), "day"),
        (AT % 4 == 1, charge(0.1), "table"),
        (AT % 4 == 1, 0, "table"),
        (PLAYERS == 2, charge(0.025), "players"),
    ],
)
def test_a_second_schedule_is_shown_and_not_accused(apart, other, column):
    found = judged(np.where(apart, other, charge()))
    assert [each.apart_by for each in found] == [{column}, {column}]
    assert not listed(found)


def test_a_burst_within_a_sitting_is_no_change_of_schedule():
    burst = FLOP & (abs(AT - 200) < 10)
    assert listed(judged(np.where(burst, charge(0.1, cap=9), charge()))) == set(AT[burst])


def test_one_hand_from_another_year_is_not_held_to_the_rule():
    late = np.argmax(FLOP & (POT < 9)) == AT
    assert not listed(judged(charge() + 0.05 * late, day=20_000.0 + 400 * late))


def test_a_rake_without_a_flop_is_listed_where_the_room_takes_none():
    planted = np.argmax(~FLOP)
    assert listed(judged(charge(), FLOP | (planted == AT))) == {planted}


def test_a_surcharge_is_allowed_only_for_winners_who_always_pay_it():
    once = np.argmax(FLOP & (POT > 9) & (AT % 20 > 0))
    taken = np.where((AT % 20 == 0) | (once == AT), charge(0.0625, cap=3.75), charge())
    winners = pl.DataFrame({"hand_id": AT, "player_id": AT % 20})
    assert listed(judged(taken, habits=Habits(surcharge=(1.25, 1.25)), winners=winners)) == {once}


def example_hand(number, bet, taken, stated=True):
    """Written as an example: a heads-up pot of twice `bet` cents, of which Ada is paid all but `taken`."""
    rake_line = f"_rake = {taken / 100}" if stated and taken else ""
    return f"""[{number}]
variant = "NT"
hand = {number}
currency = "USD"
antes = [0, 0]
blinds_or_straddles = [0.25, 0.5]
min_bet = 0.5
starting_stacks = [100, 100]
players = ["Ada", "Bo"]
actions = ["d dh p1 AhAd", "d dh p2 7c2d", "p2 cbr {bet / 100}", "p1 cc", "d db Ks9h4c", "p1 cbr 1", "p2 f"]
finishing_stacks = [{(10_000 + bet - taken) / 100}, {(10_000 - bet) / 100}]
{rake_line}
"""


def measured(database, hands):
    import_sources(database, [text_source("examples.phhs", "\n".join(hands))], workers=1)
    (found,) = rake.measure(Inquiry(tested.Tested(database, Filters()), str, lambda doing, share: None))
    return found


def usual_hands():
    return [example_hand(at, 100 * at + 7, min((200 * at + 14) // 20, 300)) for at in range(1, 41)]


def test_departing_hands_are_worded_and_summed(database):
    odd = [example_hand(41, 500, 53), example_hand(42, 4000, 310), example_hand(43, 600, 40)]
    found = measured(database, [*usual_hands(), *odd, example_hand(44, 700, 75, stated=False)])
    assert (found.p_value, found.cases) == (0, 44)
    assert found.concern == "3 hands were charged more than the room's own rule, by $0.18 in all."
    assert [hand.note for hand in found.hands] == [
        "$3.10 was taken from a pot of $80, but the cap is $3: $0.10 too much.",
        "$0.75 was taken from a pot of $14, but the room's rate gives $0.70: $0.05 too much.",
        "$0.53 was taken from a pot of $10, but the room's rate gives $0.50: $0.03 too much.",
        "$0.40 was taken from a pot of $12, but the room's rate gives $0.60: $0.20 too little.",
    ]
    assert found.listing.rows[0][1:5] == ("44", "5%, rounded down", "$3", "4")
    assert found.picture.rule == ((0, 0), (60, 3), (80.14, 3))
    assert len(found.picture.departing) == 4


def test_one_cent_in_one_hand_is_listed_but_not_flagged(database):
    found = measured(database, [*usual_hands(), example_hand(41, 500, 51)])
    assert len(found.hands) == 1
    assert found.p_value > 0.01
    assert "$0.02 too much" in found.could_reveal(0.001)


def test_one_raked_hand_in_an_unraked_game_is_flagged(database):
    found = measured(database, [example_hand(at, 100 * at, int(at == 9)) for at in range(1, 31)])
    assert found.p_value == 0
    assert [hand.note for hand in found.hands] == [
        "$0.01 was taken from a pot of $18, but this game has no rake."
    ]


def test_a_steady_rake_beyond_any_room_is_flagged(database):
    found = measured(database, [example_hand(at, 5000, 3000) for at in range(1, 21)])
    assert found.p_value == 0
    assert found.concern.startswith("20 hands were raked about 30% of the pot, $600 in all")


def test_a_few_hands_are_too_few(database):
    found = measured(database, usual_hands()[:5])
    assert found.p_value is None
    assert "too few" in found.untested


def test_chips_taken_from_a_tournament_are_flagged(database):
    hand = example_hand(1, 500, 100).replace('currency = "USD"', "_tournament = true")
    found = measured(database, [hand])
    assert found.p_value == 0
    assert "tournament" in found.hands[0].note
