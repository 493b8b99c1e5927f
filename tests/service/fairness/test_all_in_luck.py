"""The tests of all-ins flag a dealer who picks the winner, and never an honest one."""

import re
from random import Random

import pytest

from ingest.files.sources import text_source
from replay.equity.redeals import redealt_shares
from replay.ranking.best_hand import hand_value
from replay.record.cards import card_names, card_set, parse_cards
from replay.rules.games import GAMES, HIGH, HOLDEM, IRON_CROSS
from service.fairness import all_ins, luck, redealing
from service.fairness.all_ins import measure
from service.fairness.luck import how_lucky
from service.fairness.measurement import Inquiry
from service.imports.all_ins import adjust_pending
from service.imports.importing import import_sources
from warehouse.fairness import tested
from warehouse.fairness.all_ins import round_of
from warehouse.filters.definitions import Filters

NAMES = ["Ada", "Bo", "Cy", "Dee"]
LEVEL = 0.0005


@pytest.fixture(autouse=True)
def few_redeals(monkeypatch):
    monkeypatch.setattr(redealing, "_MOST_REDEALS", 19)


def hand(actions, stacks=(100, 100), names=NAMES, variant="NT", finishing=None, more=""):
    blinds = [1, 2, 0][: len(stacks)]
    return (
        f'variant = "{variant}"\nantes = {[0] * len(stacks)}\nblinds_or_straddles = {blinds}\nmin_bet = 2\n'
        f"starting_stacks = {list(stacks)}\nplayers = {names[: len(stacks)]}\n"
        f"actions = {actions.split(', ')}\n"
        + (f"finishing_stacks = {finishing}\n" if finishing else "")
        + more
    )


def shoves(count, game=HOLDEM, rescued=0.0, only=None, mucked=0.0):
    """Simulated heads-up all-ins in the first round. An underdog who loses may muck."""
    chance, size = Random(count), game.streets[0].down
    for _ in range(count):
        names, deck = chance.sample(NAMES, 2), chance.sample(range(52), 52)
        deck.sort(key=lambda card: card not in (12, 25))  # aces make a clear favourite
        held = [deck[:size], deck[size : 2 * size]]
        out, stub = deck[2 * size : 2 * size + game.streets[0].board], deck[2 * size + 1 :]
        boards = [out + chance.sample(stub, 5 - len(out)) for _ in range(9)]
        values = [[hand_value(game, HIGH, cards, board) for cards in held] for board in boards]
        leads = [(first > second) - (first < second) for first, second in values]
        underdog, run = int(sum(leads[1:]) > 0), 0
        win = -1 if underdog else 1
        if chance.random() < rescued and only in (None, names[underdog]) and win in leads:
            run = leads.index(win)
        cards, board = [card_names(each, "") for each in held], card_names(boards[run], "")
        shown, finishing = [f"p{at + 1} sm {cards[at]}" for at in range(2)], None
        if leads[run] == -win and chance.random() < mucked:
            shown = [shown[1 - underdog], f"p{underdog + 1} sm"]
            cards[underdog], finishing = "??" * size, [200, 0] if underdog else [0, 200]
        streets = (
            [board[:6], board[6:8], board[8:]]
            if game is HOLDEM
            else [board[at : at + 2] for at in range(0, 10, 2)]
        )
        play = [f"d db {each}" for each in streets]
        play.insert(len(out), "p2 cbr 100, p1 cc")
        actions = ", ".join([f"d dh p1 {cards[0]}, d dh p2 {cards[1]}", *play, *shown])
        yield hand(actions, names=names, variant="NT" if game is HOLDEM else "NIC", finishing=finishing)


def inquiry(database, hands=(), **filters):
    if text := "".join(f"[{at + 1}]\n{each}\n" for at, each in enumerate(hands)):
        import_sources(database, [text_source("simulated.phhs", text)], workers=1)
    assert (
        database.rows("SELECT message FROM findings WHERE severity = 'error' AND code <> 'unfinished'") == []
    )

    def name(player_id):
        return database.value("SELECT name FROM players WHERE player_id = ?", [player_id])

    return Inquiry(tested.Tested(database, Filters(**filters)), name, lambda doing, share: None)


def test_with_no_hands_each_test_is_listed_once(database):
    assert [(each.room, each.cases, each.p_value) for each in measure(inquiry(database))] == [
        (None, 0, None)
    ] * 2
    assert how_lucky(inquiry(database)) is None


def test_an_honest_dealer_passes(database):
    favourites, players = measure(inquiry(database, shoves(100)))
    assert (favourites.cases, players.cases) == (100, 100)
    assert min(favourites.p_value, players.p_value) > 0.05
    assert all(bar.low <= bar.seen <= bar.high for bar in favourites.picture.bars)
    assert "% of the all-ins would have been revealed" in favourites.could_reveal(LEVEL)


@pytest.mark.parametrize(("game", "round_name"), [(HOLDEM, "Preflop"), (IRON_CROSS, "Left")])
def test_rescued_underdogs_are_flagged_although_a_few_mucked(database, game, round_name):
    favourites, _ = measure(inquiry(database, shoves(100, game, rescued=0.7, mucked=0.15)))
    assert favourites.p_value < LEVEL
    assert favourites.concern.startswith("Underdogs won more often")
    assert "unknown cards" in favourites.untested
    assert [bar.label for bar in favourites.picture.bars] == ["All rounds", round_name]
    assert "and lost against" in favourites.hands[0].note


def test_the_one_player_who_is_rescued_is_named(database):
    _, players = measure(inquiry(database, shoves(100, rescued=1, only="Cy")))
    assert players.p_value < LEVEL
    assert players.concern.startswith("Cy was luckier")


def test_nobody_is_named_when_every_underdog_is_rescued(database):
    favourites, players = measure(inquiry(database, shoves(100, rescued=1)))
    assert favourites.p_value < LEVEL
    assert players.p_value == 1


def test_losers_who_muck_never_accuse_the_dealer(database, monkeypatch):
    monkeypatch.setattr(all_ins, "MOST_UNKNOWN", 1)
    favourites, players = measure(inquiry(database, shoves(100, mucked=0.9)))
    overall = favourites.picture.bars[0]
    assert overall.seen < overall.low  # the shown hands alone look rigged
    assert min(favourites.p_value, players.p_value) > 0.5


def test_tables_where_most_losers_muck_are_left_out(database):
    for each in measure(inquiry(database, shoves(30, mucked=1))):
        assert each.p_value is None
        assert "leaves out 30 all-ins of cash games" in each.untested


def test_hands_that_are_unfinished_because_the_loser_did_not_show_are_allowed_for(database):
    unpaid = [re.sub(r", 'p.? sm'|finishing_stacks.*", "", each) for each in shoves(60, mucked=0.7)]
    favourites, _ = measure(inquiry(database, unpaid))
    assert database.value("SELECT count(*) FROM hands WHERE verdict = 'valid'") in range(20, 40)
    assert favourites.p_value is None
    assert "leaves out 60 all-ins" in favourites.untested


def test_only_cards_to_come_count_and_each_deal_once(database):
    deal, show = "d dh p1 AhAd, d dh p2 KsKc", "p1 sm AhAd, p2 sm KsKc"
    early = f"{deal}, p2 cbr 100, p1 cc, d db 2c7d9s, d db 3h, d db 4h, {show}"
    checks = "p1 cc, p2 cc"
    river = (
        f"{deal}, p2 cc, p1 cc, d db 2c7d8s, {checks}, d db 3h, {checks}, d db 4h, p1 cbr 98, p2 cc, {show}"
    )
    hands = [hand(early), hand(early, names=["Cy", "Dee"]), hand(river), hand(f"{deal}, p2 cbr 100, p1 f")]
    favourites, _ = measure(inquiry(database, hands))
    assert (favourites.cases, favourites.p_value) == (1, None)


def test_luck_is_the_result_less_the_adjusted_result(database, monkeypatch):
    flop = "p3 cc, p1 cc, p2 cc, d db 2c7d9s"
    hands = [
        hand(  # Ada wins the side pot only
            f"d dh p1 AhAd, d dh p2 KsKc, d dh p3 8h6h, {flop}, p1 cbr 98, p2 cc, p3 cc, d db 5d, d db Jh, "
            "p1 sm AhAd, p2 sm KsKc, p3 sm 8h6h",
            (100, 80, 30),
        ),
        hand(
            f"d dh p1 AcKh, d dh p2 AsKd, d dh p3 QsQd, {flop}, p1 cbr 98, p2 cc, p3 f, d db 5d, d db Jh, "
            "p1 sm AcKh, p2 sm AsKd",
            (100, 100, 30),
        ),
    ]
    ada = inquiry(database, hands, player="Ada")
    monkeypatch.setattr(luck, "_EXACT_EFFORT", 0)
    estimated = how_lucky(inquiry(database, player="Ada", game="holdem"))
    monkeypatch.undo()
    pending = how_lucky(ada)
    adjust_pending(database)
    stored = how_lucky(ada)
    adjusted = database.value("SELECT sum(net_bb - all_in_net_bb) FROM seats WHERE player = 'Ada'")
    assert (pending.big_blinds, stored.big_blinds) == pytest.approx((adjusted, adjusted))
    assert (estimated.is_exact, pending.is_exact, stored.all_ins) == (False, True, 2)
    assert "about" in estimated.words
    assert f"Ada got {-adjusted:.1f} big blinds less" in stored.words
    assert stored.percentile < 50


def test_the_percentile_of_one_all_in_is_its_own_chance(database):
    """Kings hit one of 2 cards in 44: as lucky as 2 run-outs, and luckier than 42."""
    actions = (
        "d dh p1 AhAd, d dh p2 KsKc, p2 cc, p1 cc, d db 2c7d9s, p1 cc, p2 cc, d db 3h, p1 cbr 98, p2 cc, "
        "d db Kd, p1 sm AhAd, p2 sm KsKc"
    )
    assert how_lucky(inquiry(database, [hand(actions)], player="Bo")).percentile == pytest.approx(
        97.7, abs=0.5
    )
    assert how_lucky(inquiry(database, player="Ada")).percentile == pytest.approx(2.3, abs=0.5)
    assert how_lucky(inquiry(database, player="Ada", min_pot_bb=1)) is None


def test_a_second_run_lacks_the_cards_of_the_first():
    first, second = redealing.boards_of("2c 7d 9s 3h Kd / 2c 7d 9s 3h Kh", round_of("holdem", "", 1))
    assert (first.dealt, first.beside) == (3, 0)
    assert (second.dealt, second.beside) == (4, card_set(parse_cards("Kd")))
    hands = [parse_cards("AhAd"), parse_cards("KsKc")]
    _, kings = redealt_shares(HOLDEM, HIGH, hands, second.cards, second.dealt, second.beside, 99, 1)
    assert kings == [1] + [0] * 42


def test_a_low_hand_takes_half():
    hands = [parse_cards("Ah2dTcTd"), parse_cards("KsKcQhQd")]
    shares = redealt_shares(GAMES["omaha-hi-lo"], HIGH, hands, parse_cards("Kd7c8s4h9h"), 3, 0, 5, 1)
    assert [each[0] for each in shares] == [0.5, 0.5]
    assert [sum(run) for run in zip(*shares, strict=True)] == [1] * 6
