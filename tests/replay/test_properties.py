"""What must hold for any hand of any game, tried on seeded random play."""

from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random

import pytest
from rounds import rounds

from replay.engine.dispatch import play
from replay.engine.referee import judge, watch
from replay.record import hand as record
from replay.record.findings import ERROR, Fault
from replay.record.hand import Event
from replay.rules.games import GAMES, IRON_CROSS, LIMITS
from replay.rules.options import STANDARD
from replay.simulator.at_random import random_hand
from replay.simulator.dealer import CALL, Stakes, betting_event
from replay.simulator.faults import FAULTS, moments, plant_fault

STRICT = replace(STANDARD, readings=())
TABLES = {f"{key}/{limit}": Stakes(game, limit, STRICT) for key, game in GAMES.items() for limit in LIMITS}
HOUSE_RULES = {
    "wild center": {"_wild": "center"},
    "wild rank, hi-lo": {"_wild": "center-rank", "_split": "8-or-better"},
    "big last bet, three bets": {"_last_bet": 60, "_max_bets": 3},
    "three hole cards, bet first": {"_hole_cards": 3, "_bet_before_board": True},
    "exactly two, doubling raise": {"_use_hole_cards": 2, "_min_raise": "double"},
    "arms in pairs": {"_reveal": [["left", "right"], ["top", "bottom"], "center"], "_hole_cards": 2},
}
TABLES |= {
    f"{name}/{limit}": Stakes(IRON_CROSS, limit, STRICT, fields)
    for name, fields in HOUSE_RULES.items()
    for limit in LIMITS
}


@pytest.fixture(scope="module", params=TABLES)
def deal_afresh(request):
    """Deals hand number `seed` at one table, the same each time."""
    return lambda seed: random_hand(TABLES[request.param], Random(f"{request.param} {seed}"))


@pytest.fixture(scope="module")
def deal(deal_afresh):
    """For tests that leave the hand as it is, and so can share it."""
    return cache(deal_afresh)


def test_simulated_hands_are_valid(deal):
    for seed in range(rounds(40)):
        ruling = judge(deal(seed))
        assert (ruling.verdict, ruling.winners, ruling.findings) == ("valid", "confirmed", []), seed


def test_chips_are_conserved_at_every_step(deal):
    def count(table, event):
        held = sum(player.stack + player.behind for player in table.players)
        assert held + table.pot == sum(seat.stack for seat in table.hand.seats)
        assert min(player.stack for player in table.players) >= 0

    for seed in range(rounds(20)):
        hand = deal(seed)
        ruling = watch(hand, hand.rules, count)
        assert sum(net for _, net in ruling.nets()) == -hand.rake, seed
        assert sum(pot.amount for pot in ruling.pots) == ruling.table.pot, seed


def test_nobody_wins_more_from_an_opponent_than_they_risked(deal):
    for seed in range(rounds(20)):
        players = judge(deal(seed)).table.players
        for winner in players:
            most = sum(min(other.put, winner.put) + other.dead for other in players)
            assert winner.won <= most or any(other.folded and other.put > winner.put for other in players), (
                seed
            )


def is_accepted(hand, step, event):
    table, _, _ = next(islice(moments(hand), step, None))
    try:
        play(table, event)
    except Fault:
        return False
    return True


def trials(table, turn):
    """Moves on each side of every boundary, and whether `turn` lists them."""
    player, seat = turn.player, turn.player.seat
    all_in = player.bet + player.stack
    yield betting_event(table, player, turn, CALL, 1), True
    yield Event(record.FOLD, seat, 1), turn.may_fold
    yield Event(record.CHECK, seat, 1), turn.may_call and not turn.call
    if turn.call > 1:
        yield Event(record.CALL, seat, 1, turn.call - 1), False
    edges = {table.price + 1, 2 * table.price, all_in, *[edge for sizes in turn.raises for edge in sizes]}
    for total in {edge + off for edge in edges for off in (-1, 0, 1)}:
        if total > table.price:
            yield (
                Event(record.RAISE_TO, seat, 1, total),
                any(low <= total <= high for low, high in turn.raises),
            )
    for other in table.players:
        if other is not player and other not in table.other_openers:
            yield Event(record.CHECK_OR_CALL, other.seat, 1), False


def test_listed_moves_are_accepted_and_others_refused(deal):
    for seed in range(rounds(6)):
        hand = deal(seed)
        turns = [step for step, (_, turn, _) in enumerate(moments(hand)) if turn.kind == "act"]
        for step in Random(seed).sample(turns, min(3, len(turns))):
            table, turn, _ = next(islice(moments(hand), step, None))
            for event, listed in trials(table, turn):
                assert is_accepted(hand, step, event) == listed, (seed, step, event.kind, event.amount)


def test_a_planted_fault_is_caught_on_its_line(deal_afresh):
    for code in FAULTS:
        caught = 0
        for seed in range(200):
            hand = deal_afresh(seed)
            planted = plant_fault(hand, code, Random(seed))
            if planted is None:
                continue
            ruling = judge(hand)
            errors = [finding for finding in ruling.findings if finding.severity == ERROR]
            assert (ruling.verdict, [error.code for error in errors]) == ("invalid", [code]), (seed, errors)
            assert errors[0].line in planted.lines, (seed, errors)
            caught += 1
            if caught == rounds(4):
                break
        assert caught == rounds(4), code
