"""Whatever is written must read back as the same hand; what a format cannot hold is refused by name."""

import tomllib
import warnings
from dataclasses import replace
from functools import cache
from random import Random

import pytest
from pokerkit import HandHistory
from rounds import rounds

from ingest.files.sources import text_source
from ingest.formats.phh.variants import VARIANTS
from ingest.reading import read_hand
from ingest.split.splitting import split_source
from ingest.writers.ohh import GAME_TYPES, write_ohh
from ingest.writers.phh import join_phh, phh_text, write_phh
from ingest.writers.pokerstars import join_pokerstars, pokerstars_text, write_pokerstars
from ingest.writers.pokerstars_words import GAME_NAMES
from replay.engine.referee import judge
from replay.record.hand import CASH_OUT, Payout
from replay.rules.games import FIXED_LIMIT, GAMES, IRON_CROSS, NO_LIMIT, POT_LIMIT
from replay.rules.options import ONLINE, STANDARD
from replay.simulator.at_random import AtRandom, random_hand
from replay.simulator.dealer import Stakes, deal_hand
from replay.simulator.faults import FAULTS, plant_fault
from replay.simulator.session import play_session
from replay.simulator.styles import CASUAL, MANIAC, SOLID

BLINDS = Stakes(small_blind=50, big_blind=100, scale=2, currency="USD")
NAMES = [
    '"Ace" O\'Neil',
    "back\\slash",
    "<img src=x onerror=alert(1)>",
    "=1+1",
    "Zoë 山",
    "Bo: folds",
    "a # [b]",
]


def dated(hand):
    hand.number, hand.table, hand.time = "7", "Simulated", "2026-03-01 20:05:09"
    return hand


def simple_hand(seed=0, stakes=BLINDS, names=("Ada", "Bo", "Cy")):
    stacks = {name: 2000 * seat for seat, name in enumerate(names, 1)}
    return dated(deal_hand(stakes, stacks, 1, AtRandom(Random(seed)), Random(seed)))


def read(text):
    return [judge(read_hand(piece), True) for piece in split_source(text_source("written", text))]


def story(ruling):
    """All that happened, with amounts in hundredths."""
    table, cents = ruling.table, 10 ** (2 - ruling.hand.scale)
    moves = [
        (move.street, move.player.name, move.action, move.amount * cents)
        for move in table.moves
        if move.decision
    ]
    nets = {name: net * cents for name, net in ruling.nets()}
    shown = {player.name: sorted(player.cards) for player in table.players if player.shown}
    return (
        ruling.verdict,
        ruling.winners,
        ruling.hand.game,
        ruling.hand.limit,
        moves,
        table.boards,
        shown,
        nets,
    )


def assert_round_trip(hand, write):
    ruling = judge(dated(hand), True)
    text = write(ruling)
    (again,) = read(text)
    assert again.findings == [] or {finding.severity for finding in again.findings} == {"note"}, text
    assert story(again) == story(ruling), text


@pytest.mark.parametrize("code", VARIANTS)
def test_phh_round_trip(code):
    key, limit = VARIANTS[code]
    for seed in range(rounds(40)):
        assert_round_trip(random_hand(Stakes(GAMES[key], limit), Random(seed)), phh_text)


@pytest.mark.parametrize(
    "fields",
    [
        {"_wild": "center-rank", "_split": "8-or-better", "_last_bet": 80},
        {
            "_reveal": [["left", "right"], "top", "bottom", "center"],
            "_bet_before_board": True,
            "_hole_cards": 3,
        },
    ],
)
def test_phh_keeps_house_rules(fields):
    for seed in range(15):
        hand = random_hand(Stakes(IRON_CROSS, FIXED_LIMIT, house_rules=fields), Random(seed))
        assert_round_trip(hand, write_phh)
        assert fields.items() <= tomllib.loads(write_phh(judge(hand))).items()


@pytest.mark.parametrize(
    ("key", "write"),
    [(key, pokerstars_text) for key in GAME_NAMES] + [(key, write_ohh) for key in GAME_TYPES],
)
def test_round_trip_of_an_online_hand(key, write):
    game = GAMES[key]
    for seed in range(rounds(30)):
        limit = FIXED_LIMIT if game.bring_in else [NO_LIMIT, POT_LIMIT, FIXED_LIMIT][seed % 3]
        forced = (
            {"ante": 10, "bring_in": 25, "min_bet": 100}
            if game.bring_in
            else {"small_blind": 50, "big_blind": 100}
        )
        stakes = Stakes(game, limit, ONLINE, scale=2, currency="EUR", runs=1 + seed % 2, **forced)
        hand = simple_hand(seed, replace(stakes, rake_percent=5, rake_cap=300))
        hand.hero = seed % 4 - 1
        assert_round_trip(hand, write)


@pytest.mark.parametrize(
    ("write", "join"), [(write_phh, join_phh), (write_pokerstars, join_pokerstars), (write_ohh, "\n\n".join)]
)
def test_any_name_survives(write, join):
    rulings = [judge(simple_hand(seed, names=NAMES), True) for seed in range(5)]
    assert [story(again) for again in read(join(map(write, rulings)))] == [story(each) for each in rulings]


def test_phh_quotes_control_characters():
    names = ["two\nlines", "tab\there", "nul\0 del\x7f"]
    text = write_phh(judge(simple_hand(names=names)), "a comment\nvariant = 1")
    assert sorted(tomllib.loads(text)["players"]) == sorted(names)


@cache
def faulty_rulings(code):
    stakes = replace(BLINDS, rules=replace(STANDARD, readings=()))
    hands = [simple_hand(seed, stakes) for seed in range(40)]
    return [judge(hand) for seed, hand in enumerate(hands) if plant_fault(hand, code, Random(seed))]


@pytest.mark.parametrize("write", [write_phh, write_pokerstars, write_ohh])
@pytest.mark.parametrize("code", FAULTS)
def test_a_fault_is_kept_or_refused_but_never_hidden(write, code):
    kept = 0
    for ruling in faulty_rulings(code):
        try:
            (again,) = read(write(ruling))
        except ValueError:
            continue
        assert (again.verdict, again.findings[-1].code) == ("invalid", code)
        kept += 1
    # PHH gives no amount for a call or a single post, and does not tell a check from a call.
    assert kept or (write is write_phh and code in ("wrong-call", "illegal-action", "wrong-forced-bet"))


@pytest.mark.parametrize(
    ("write", "stakes", "names", "what"),
    [
        (write_phh, replace(BLINDS, game=GAMES["five-card-draw"]), "AB", "no-limit Five-Card Draw"),
        (write_pokerstars, replace(BLINDS, game=IRON_CROSS), "AB", "Iron Cross"),
        (write_pokerstars, replace(BLINDS, house_rules={"_min_raise": "double"}), "AB", "house rules"),
        (write_pokerstars, Stakes(ante=5), "AB", "a game without blinds"),
        (write_pokerstars, BLINDS, ["two\nlines", "Bo"], "a name with a line break"),
    ],
)
def test_refusals_name_the_cause(write, stakes, names, what):
    with pytest.raises(ValueError, match=f"cannot hold {what}"):
        write(judge(simple_hand(0, stakes, names)))


@pytest.mark.parametrize("write", [write_pokerstars, write_ohh])
def test_a_cash_out_is_kept(write):
    ruling = next(each for seed in range(99) if (each := judge(simple_hand(seed), True)).table.live > 1)
    winner = max(ruling.table.players, key=lambda player: player.won)
    ruling.hand.payouts.append(Payout(CASH_OUT, winner.seat, 123, 1))
    (again,) = read(write(judge(ruling.hand)))
    assert again.table.by_seat[winner.seat].cash_out == 123 - winner.won


@pytest.mark.parametrize(
    ("write", "words"), [(write_phh, "big_bet = 2\n"), (write_pokerstars, "($1/$2 USD)")]
)
def test_a_big_bet_that_the_log_leaves_out_is_written(write, words):
    hand = simple_hand(0, replace(BLINDS, limit=FIXED_LIMIT))
    hand.min_bet = hand.big_bet = 0
    assert words in write(judge(hand))


def test_pokerstars_time_is_eastern():
    assert " - 2026/03/01 15:05:09 ET\n" in write_pokerstars(judge(simple_hand()))


def test_pokerkit_agrees_with_the_phh():
    styles = {"Ada": SOLID, "Bo": CASUAL, "Cy": MANIAC}
    for ruling in play_session(Stakes(small_blind=60, big_blind=120), styles, 12_000, 60, Random(3)):
        with warnings.catch_warnings(action="ignore"):
            history = HandHistory.loads(write_phh(ruling))
            *_, state = history
        assert (state.status, state.stacks) == (False, history.finishing_stacks)


@pytest.mark.parametrize("code", [code for code in VARIANTS if code in HandHistory.game_types])
def test_pokerkit_replays_each_standard_game(code):
    key, limit = VARIANTS[code]
    styles = {"Ada": SOLID, "Bo": CASUAL, "Cy": CASUAL}
    forced = (
        {"ante": 12, "bring_in": 36, "min_bet": 120}
        if GAMES[key].bring_in
        else {"small_blind": 60, "big_blind": 120}
    )
    for ruling in play_session(Stakes(GAMES[key], limit, **forced), styles, 120_000, 12, Random(5)):
        with warnings.catch_warnings(action="ignore"):
            history = HandHistory.loads(write_phh(ruling))
            *_, state = history
        assert (state.status, state.stacks) == (False, history.finishing_stacks)
