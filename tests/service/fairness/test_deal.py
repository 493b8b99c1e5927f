"""The statistics of the deal, on arrays of simulated cards."""

from math import comb

import numpy as np
import pytest

from replay.record.cards import BY_NAME, FULL_DECK, SHORT_DECK
from replay.rules.games import GAMES, HOLDEM, IRON_CROSS
from service.fairness.board import Boards
from service.fairness.card_sets import OF_SUIT, ranks_of
from service.fairness.dealt_cards import DealtCards, chances
from service.fairness.measurement import Inquiry
from service.fairness.repeats import Repeats
from warehouse.fairness.deals import Deals, Seats, as_sets

LEVEL = 0.0005
PLAYERS = 6
INQUIRY = Inquiry(None, lambda player_id: f"Player {player_id}", None)
BOTH_GAMES = pytest.mark.parametrize("game", [HOLDEM, IRON_CROSS], ids=lambda game: game.key)
BOTH_LOGS = pytest.mark.parametrize("known", [1, PLAYERS], ids=["hero", "everyone"])


def shuffled(hands=10_000, cards=range(52)):
    """The board is the first five cards of a deck, and then comes each player's hand, the hero's first."""
    return np.random.default_rng(5).permuted(np.tile(np.array(cards, np.int8), (hands, 1)), axis=1)


def put(deck, place, card):
    deck[deck == card], deck[place] = deck[place], card


def played(decks, game=HOLDEM, known=1):
    """The players stay in with high cards before the flop, and then with a pair or a flush draw."""
    count, size = len(decks), game.streets[0].down
    hole = np.array([as_sets(decks[:, 5 + size * at :][:, :size]) for at in range(PLAYERS)])
    board, live, last = decks[:, :5].copy(), hole > 0, np.zeros(hole.shape, int)
    out = 0
    for index, street in enumerate(game.streets):
        live &= live.sum(axis=0) > 1
        board[~live.any(axis=0), out : out + street.board] = -1
        last[live], out = index, out + street.board
        shared = as_sets(board[:, :out])
        draws = np.any([np.bitwise_count((hole | shared) & suit) >= 4 for suit in OF_SUIT], axis=0)
        live &= (ranks_of(hole) & ranks_of(shared) > 0) | draws if out else ranks_of(hole) >= 1 << 10
    owner = np.repeat(1001 + np.arange(known), count)
    seats = Seats(
        np.tile(np.arange(count), known),
        owner,
        owner == 1001,
        hole[:known].ravel(),
        last[:known].ravel(),
        0 * owner,
    )
    return Deals("Acme", game, np.arange(count), np.full(count, known == PLAYERS), [board], seats)


def flagged(deals, tallies=(DealtCards, Boards, Repeats)):
    found = {}
    for tally in (each() for each in tallies):
        tally.add(deals)
        for each in tally.measurements(INQUIRY, deals.room):
            assert each.could_reveal(LEVEL)
            if each.p_value <= LEVEL:
                found[each.key] = each
    return found


def test_the_chances_of_starts_are_the_known_ones():
    assert chances(FULL_DECK, 2)[:9] * 1326 == pytest.approx([78, 312, 18, 24, 6, 198, 16, 190, 0])
    assert chances(SHORT_DECK, 2)[0] == pytest.approx(3 / 35)
    assert (1 - chances(FULL_DECK, 5)[0]) * comb(52, 5) == pytest.approx(1_317_888)


@BOTH_GAMES
@BOTH_LOGS
def test_an_honest_deal_is_not_flagged(game, known):
    assert not flagged(played(shuffled(30_000), game, known))


def test_a_short_deck_misses_no_card():
    cards = [card for card in range(52) if SHORT_DECK >> card & 1]
    assert not flagged(played(shuffled(5000, cards), GAMES["short-deck"], PLAYERS))


def test_sorted_flops_are_no_bias():
    decks = shuffled()
    decks[:, :3].sort()
    assert not flagged(played(decks, known=PLAYERS), [Boards])


@BOTH_GAMES
@BOTH_LOGS
def test_big_pairs_for_one_player(game, known):
    decks = shuffled()
    for at, deck in enumerate(decks[::50]):
        put(deck, 5, 10 + at % 3 + 13 * (at % 4))
        put(deck, 6, 10 + at % 3 + 13 * ((at + 1) % 4))
    found = flagged(played(decks, game, known), [DealtCards])["dealt-strong"]
    assert "or better came to Player 1001" in found.concern
    assert found.hands[0].hand_id == 0


def test_lacking_cards_are_read_in_the_decks_favour():
    deals = played(shuffled(30_000))
    deals.seats.cards[ranks_of(deals.seats.cards) == 1 << 12] = 0
    assert not flagged(deals, [DealtCards])


@BOTH_GAMES
@BOTH_LOGS
def test_a_missing_card(game, known):
    found = flagged(
        played(shuffled(5000, [card for card in range(52) if card != BY_NAME["7d"]]), game, known)
    )
    assert set(found) == {"dealt-cards", "board-cards"}
    assert all("7♦" in each.concern and " 0 times" in each.concern for each in found.values())


@BOTH_GAMES
@BOTH_LOGS
def test_a_forced_flush_card(game, known):
    decks = shuffled()
    for deck in decks[::8]:
        suits = (deck[:3] // 13).tolist()
        suited = [card for card in deck[35:].tolist() if suits.count(card // 13) == 2]
        if suited:
            put(deck, 3, suited[0])
    found = flagged(played(decks, game, known), [Boards])["board-draws"]
    assert found.concern.startswith(f"The third card of a suit came on the {game.streets[-2].name}")


def test_a_bias_at_one_place_of_the_cross():
    decks = shuffled()
    for at, deck in enumerate(decks[::8]):
        put(deck, 4, 12 + 13 * (at % 4))
    found = flagged(played(decks, IRON_CROSS), [Boards])["board-cards"]
    assert found.concern.startswith("Aces came on the center")


@BOTH_GAMES
@BOTH_LOGS
@pytest.mark.parametrize("period", [1, 1009, 9500])
def test_a_deck_that_repeats_with_the_seats_moved(game, known, period):
    decks, size = shuffled(period)[np.arange(10_000) % period], game.streets[0].down
    hole = decks[:, 5 : 5 + PLAYERS * size]
    for button in range(PLAYERS):
        hole[button::PLAYERS] = np.roll(hole[button::PLAYERS], button * size, axis=1)
    assert flagged(played(decks, game, known), [Repeats])["deal-repeats"].hands


def test_a_deck_that_repeats_though_no_flop_is_seen():
    deals = played(shuffled(9900)[np.arange(10_000) % 9900])
    deals.boards[0][:] = -1
    assert "exactly 9,900 hands later" in flagged(deals, [Repeats])["deal-repeats"].concern
