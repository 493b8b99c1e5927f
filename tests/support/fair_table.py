"""Simulated logs for the tests of fair play: honest, or with a rigged dealer or cheating players."""

import re
from collections import Counter
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import count, islice
from random import Random

from ingest.files.sources import text_source
from ingest.writers.phh import join_phh, phh_text
from ingest.writers.pokerstars import join_pokerstars, pokerstars_text
from replay.engine.table import NOT_YET
from replay.ranking.best_hand import hand_value, high_ranking
from replay.record import hand as record
from replay.record.cards import parse_cards
from replay.record.hand import NOBODY, Event
from replay.rules.games import FIXED_LIMIT, GAMES, IRON_CROSS, POT_LIMIT
from replay.simulator.dealer import CALL, FOLD, Dealer, Stakes
from replay.simulator.session import play_session
from replay.simulator.strength import starting_strength
from replay.simulator.styles import CALLING_STATION, CASUAL, LOOSE_AGGRESSIVE, MANIAC, ROCK, SOLID, InStyle

HERO, CHEAT, PARTNER = "Ada", "Cy", "Fay"
NAMES = (HERO, "Bo", CHEAT, "Dee", "Eli", PARTNER)
STYLES = (SOLID, CASUAL, LOOSE_AGGRESSIVE, ROCK, CALLING_STATION, SOLID, MANIAC)
SITTING_HANDS = 200

HOLDEM = Stakes(small_blind=25, big_blind=50, scale=2, currency="USD", rake_percent=5, rake_cap=200)
OMAHA = replace(HOLDEM, game=GAMES["omaha"], limit=POT_LIMIT)
CROSS = Stakes(IRON_CROSS, POT_LIMIT, small_blind=25, big_blind=50, scale=2, currency="USD")
LIMIT_CROSS = replace(CROSS, limit=FIXED_LIMIT, small_blind=0, big_blind=0, ante=25, min_bet=100)


class Honest(InStyle):
    """They also chase flushes, and raise a tight player's bet less readily than a loose one's."""

    def later_round(self, table, player, turn, raises):
        stays, attacks = super().later_round(table, player, turn, raises)
        suits = Counter(card // 13 for card in player.cards + table.boards[0])
        to_come = table.street_index < len(table.game.streets) - 1
        if raises and self.styles[self.last_raiser.name] is ROCK:
            attacks, stays = attacks and self.chance.random() < 0.6, stays or attacks
        return stays or (to_come and any(suits[card // 13] == 4 for card in player.cards)), attacks


class Shoving(Honest):
    """Honest players whose every bet is as large as it may be, so that many hands are all-in."""

    def size(self, table, turn, raises):
        return turn.raises[-1][1]


class Soft(Honest):
    """CHEAT and PARTNER never raise each other."""

    def bet(self, table, player, turn):
        before, raises = self.last_raiser, dict(self.raises)
        choice = super().bet(table, player, turn)
        if (
            choice > CALL
            and raises.get(table.street_index)
            and {player.name, before.name} == {CHEAT, PARTNER}
        ):
            self.last_raiser, self.raises = before, raises
            return CALL
        return choice


def dumping(stacks=25):
    """A policy in which CHEAT, holding junk, gets all-in against PARTNER's strong start this many times."""
    left = [stacks]

    class Dumping(Honest):
        arranged = None

        def bet(self, table, player, turn):
            if self.arranged is None:
                held = {each.name: starting_strength(each.cards) for each in table.players}
                self.arranged = bool(left[0]) and held[CHEAT] < 0.3 and held[PARTNER] > 0.96
                left[0] -= self.arranged
            if not self.arranged:
                return super().bet(table, player, turn)
            if player.name in (CHEAT, PARTNER):
                return turn.raises[-1][1] if turn.raises else CALL
            return FOLD if turn.call else CALL

    return Dumping


class BigPair(Dealer):
    """Gives the hero queens, kings or aces in a share of the hands."""

    def __init__(self, *given, share=0.02):
        super().__init__(*given)
        self.kept = []
        if self.chance.random() < share:
            rank = self.chance.choice([10, 11, 12])
            self.kept = [13 * suit + rank for suit in self.chance.sample(range(4), 2)]
            self.stub = [card for card in self.stub if card not in self.kept]

    def event_for(self, turn):
        if turn.kind == "deal" and turn.player.name == HERO:
            cards = self.kept + self.take(turn.cards - len(self.kept))
            return Event(record.DEAL, turn.player.seat, self.next_line(), cards=cards)
        return super().event_for(turn)


class MissingCard(Dealer):
    def __init__(self, *given, card="7d"):
        super().__init__(*given)
        self.stub.remove(*parse_cards(card))


class FlushCard(Dealer):
    """When two of the first three shared cards are of one suit, forces a third in a share of the hands."""

    def __init__(self, *given, share=0.12):
        super().__init__(*given)
        self.share = share

    def board_event(self, board, cards):
        suits = [card // 13 for card in self.table.boards[0]]
        if len(suits) == 3 and len(set(suits)) == 2 and self.chance.random() < self.share:
            suited = [card for card in self.stub if suits.count(card // 13) == 2]
            if suited:
                self.stub.remove(card := self.chance.choice(suited))
                return Event(record.BOARD, NOBODY, self.next_line(), cards=[card])
        return super().board_event(board, cards)


class Rescue(Dealer):
    """In a share of the all-ins, deals cards with which the underdog wins, if it can find any."""

    def __init__(self, *given, share=0.12):
        super().__init__(*given)
        self.rescues, self.run_out = self.chance.random() < share, []

    def take(self, count):
        table = self.table
        if self.rescues and table.all_in_board != NOT_YET:
            self.rescues = False
            due = len(table.game.places) - len(table.boards[0])
            tried = [self.chance.sample(self.stub, due) for _ in range(100)]
            winners = [self.winner(table.boards[0] + cards) for cards in tried]
            self.run_out = tried[winners.index(min(sorted(set(winners)), key=winners.count))]
        if self.run_out:
            cards, self.run_out = self.run_out[:count], self.run_out[count:]
            return cards
        return super().take(count)

    def winner(self, board):
        game, ranking = self.table.game, high_ranking(self.table)
        live = [player for player in self.table.players if not player.folded]
        return max(live, key=lambda player: hand_value(game, ranking, player.cards, board)).seat


def repeating(period=1009):
    """A dealer whose shuffles come round again after this many hands."""
    dealt = count()

    class Repeating(Dealer):
        def __init__(self, *given):
            super().__init__(*given)
            Random(next(dealt) % period).shuffle(self.stub)

        def take(self, count):
            return [self.stub.pop() for _ in range(count)]

    return Repeating


def hand_texts(stakes=HOLDEM, seed=1, *, all_cards=False, seats=6, pool=6, policy=Honest, dealer=Dealer):
    """Hands without end: the hero and others from a pool of players, who change seats between sittings.

    Without `all_cards`, a hand gives only the hero's cards and those that were shown.
    """
    chance, pool = Random(seed), max(pool, seats)
    names = [*NAMES, *(f"Player{number}" for number in range(len(NAMES), pool))][:pool]
    styles = {name: STYLES[at % len(STYLES)] for at, name in enumerate(names)}
    numbers, time = count(970_000_000_000_001 + seed * 10_000_000), datetime(2020, 1, 1)
    for sitting in count(1):
        seated = [HERO, *chance.sample(names[1:], seats - 1)]
        chance.shuffle(seated)
        table = {name: styles[name] for name in seated}
        time += timedelta(hours=2)
        buy_in = 100 * stakes.smallest_bet()
        for ruling in play_session(stakes, table, buy_in, SITTING_HANDS, chance, policy, dealer):
            hand = ruling.hand
            time += timedelta(seconds=40)
            hand.number, hand.table, hand.time = str(next(numbers)), f"Simulated {sitting}", time.isoformat()
            hand.hero = NOBODY if all_cards else seated.index(HERO)
            if stakes.game is not IRON_CROSS:
                yield pokerstars_text(ruling)
            else:
                yield _as_seen(phh_text(ruling, "A simulated hand."), ruling)


def _as_seen(text, ruling):
    if ruling.hand.hero == NOBODY:
        return text
    own = ruling.table.by_seat[ruling.hand.hero].order + 1
    return re.sub(rf"(d dh p(?!{own} )\d+ )(\w+)", lambda deal: deal[1] + "?" * len(deal[2]), text)


def joined(texts, stakes=HOLDEM):
    if stakes.game is IRON_CROSS:
        return text_source("simulated.phhs", join_phh(texts))
    return text_source("simulated.txt", join_pokerstars(texts))


def simulated_log(hands, stakes=HOLDEM, seed=1, **table):
    """`table` is as `hand_texts` takes it, such as `dealer=partial(BigPair, share=0.1)`."""
    return joined(islice(hand_texts(stakes, seed, **table), hands), stakes)
