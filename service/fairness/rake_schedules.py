"""Divides one stake's hands among the rules in force, and finds the hands that depart from theirs."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl

from service.fairness.rake_rule import TINY, Amounts, Marks, Rule, fit

FEWEST = 15  # hands that must follow a rule before any is held to it
_FEWEST_OF_ANOTHER = 5  # that make a second rule
_MOST_RULES = 16  # at one stake
_DAYS = 7  # before its first hand and after its last, for which a rule is taken to hold
_BREAK = 1 / 24  # of a day
_LONG_RUN = 30  # hands

MOST_RATE = 0.16  # of any room, which is for play money
MOST_DROP, SMALL_DROP = 4, 1.5  # in big blinds


@dataclass(frozen=True)
class Habits:
    """What a room is known to do that a few hands cannot show."""

    rakes_without_flop: bool = False
    leeway: int = 0  # chips by which its rounding varies
    # What it multiplies the rate and the cap by for some winners, from `since`, in days after 1970.
    surcharge: tuple[float, float] | None = None
    since: float = 0


@dataclass(frozen=True)
class Stake:
    chip: float
    big_blind: float
    habits: Habits
    winners: Callable[[], pl.DataFrame]  # `hand_id` and `player_id`

    def fit(self, hands: pl.DataFrame) -> Rule:
        return fit(hands, self.chip, self.habits.leeway * self.chip)


@dataclass(frozen=True)
class Schedule:
    """Some hands of a stake, judged by the rule that fits them best."""

    hands: pl.DataFrame
    stake: Stake
    apart_by: frozenset[str] = frozenset()  # the columns that tell its hands from the stake's others

    @cached_property
    def rule(self) -> Rule:
        return self.stake.fit(self.hands.filter(self.rakeable))

    @cached_property
    def taken(self) -> Amounts:
        return self.hands["taken"].to_numpy()

    @cached_property
    def rakeable(self) -> Marks:
        """A hand that ends before the flop may always go unraked."""
        return np.asarray(self.hands["flop"].to_numpy() | (self.taken > 0))

    @cached_property
    def free(self) -> Marks:
        """The hands with no flop, of a kind that the room does not rake."""
        free = ~self.hands["flop"].to_numpy()
        owing = free & (self.rule.due(self.hands) > 0) & (self.hands["pot"].to_numpy() >= self.rule.least_pot)
        three_bet = self.hands["three_bet"].to_numpy()
        for kind in (three_bet, ~three_bet):
            raked = np.count_nonzero(self.taken[owing & kind])
            if self.stake.habits.rakes_without_flop or 3 * raked >= np.count_nonzero(owing & kind):
                free = free & ~kind
        return free

    @cached_property
    def due(self) -> Amounts:
        return np.where(self.free, 0, self.rule.due(self.hands))

    @cached_property
    def follows(self) -> Marks:
        return np.asarray(~self.rakeable | self.rule.follows(self.hands) & ~self.free)

    @cached_property
    def surcharged(self) -> Marks:
        """The hands that paid the room's known higher rake, and whose winner is never seen to pay less."""
        habits, hands, rule = self.stake.habits, self.hands, self.rule
        over = ~self.follows & (self.taken > self.due) & ~self.free
        if habits.surcharge is None or not rule.rate or not over.any():
            return np.zeros(len(hands), dtype=np.bool_)
        on_rate, on_cap = habits.surcharge
        higher = np.minimum(rule.rate * on_rate * rule.raked_pot(hands), rule.cap(hands) * on_cap)
        margin = 2 * self.stake.chip + TINY
        shared, recent = hands["shared"].to_numpy(), hands["day"].fill_null(0).to_numpy() >= habits.since
        less = self.taken < higher - margin - rule.rate * on_rate * hands["exempt"].to_numpy()
        usual = hands.filter(self.follows & less & (self.taken > 0) & ~shared & recent).select("hand_id")
        winners = self.stake.winners()
        others = winners.join(winners.join(usual, on="hand_id"), on="player_id", how="anti")
        by_another = hands["hand_id"].is_in(others["hand_id"].implode()).to_numpy()
        return np.asarray(over & recent & by_another & (self.taken <= higher + margin) & (shared | ~less))

    @cached_property
    def differs(self) -> Marks:
        return ~self.follows & ~self.surcharged

    @cached_property
    def showing(self) -> Marks:
        """The hands that bear the rule out."""
        return np.asarray(self.follows & self.rakeable & ((self.taken > 0) | (self.rule.rate == 0)))

    @property
    def is_steady(self) -> bool:
        """Whether enough hands follow the rule, and few enough differ, to hold any to it."""
        if not self.taken.any():
            return True
        return not self.is_small and bool(self.showing.sum() >= max(FEWEST, 2 * self.differs.sum()))

    @property
    def is_small(self) -> bool:
        return bool(self.rakeable.sum() < FEWEST)

    @cached_property
    def departs(self) -> Marks:
        """The hands that differ from the rule, where hands like them show that it was in force."""
        if not self.is_steady or not self.differs.any():
            return np.zeros(len(self.hands), dtype=np.bool_)
        differs, hands, rule = self.differs, self.hands, self.rule
        players, pot, cap = np.minimum(hands["players"].to_numpy(), 6), hands["pot"].to_numpy(), rule.cap(hands)
        departs = differs & self._in_force(self.showing)
        if not rule.rate:
            # Some rooms rake only large pots.
            large = np.sort(pot[self.showing])[-2]
            return np.asarray(departs & ((pot <= large) | (large >= 60 * self.stake.big_blind)))
        above_cap = (self.taken > cap) & (self.taken <= replace(rule, caps=()).allowed(hands)[1]) & ~self.free
        at_cap = self.showing & (self.taken > cap - TINY)
        for count in np.unique(players[differs]):
            alike = players == count
            # A cap rises with the players, so only as full a table can show that it was passed.
            capped = at_cap & (players >= count)
            departs &= ~(alike & above_cap) | (capped.sum() > 1 and self._in_force(capped))
            # A lower rake may be a cap, until as short a table pays more.
            most = self.taken[self.showing & (players <= count)].max(initial=0)
            departs &= ~(alike & (self.taken < self.due) & (self.taken >= most))
        return departs

    def _in_force(self, showing: Marks) -> Marks:
        """The hands near those `showing` in time, and at one of their tables if each table may have its rule."""
        day, table = self.hands["day"], self.hands["table"]
        days = day.filter(showing).drop_nulls().to_numpy()
        near = day.is_between(days.min() - _DAYS, days.max() + _DAYS) if len(days) else day.is_null()
        near = near.fill_null(True)
        if 3 * table.n_unique() < len(table):  # or else every hand has a table of its own, as in fast-fold
            tables = table.filter(showing if "table" in self.apart_by else self.showing)
            near &= table.is_in(tables.unique().implode())
        return near.to_numpy()

    @cached_property
    def excessive(self) -> Marks:
        """The hands raked beyond what any room takes, whatever the rule here."""
        blind = self.stake.big_blind
        high = self.taken > np.maximum(MOST_RATE * self.hands["pot"].to_numpy() + self.stake.chip, SMALL_DROP * blind)
        if not high.any():
            return np.asarray(high)
        # A fixed drop is the same amount from pots of quite different sizes.
        pot = pl.col("pot")
        fixed = (pot.max() >= 1.5 * pot.min()).over("taken") & (pl.col("taken") <= MOST_DROP * blind)
        return np.asarray(high & ~self.hands.select(fixed).to_series().to_numpy())


def schedules(hands: pl.DataFrame, stake: Stake) -> list[Schedule]:
    """One schedule, or several if the rule changes with the date, the table or the number of players."""
    waiting, done = [Schedule(hands, stake)], list[Schedule]()
    while waiting:
        schedule = waiting.pop()
        may_divide = len(done) + len(waiting) + 1 < _MOST_RULES and not schedule.is_small
        if may_divide and schedule.differs.sum() >= _FEWEST_OF_ANOTHER:
            if halves := _by_second_rule(schedule) or _by_table_size(schedule):
                waiting += halves
                continue
        done.append(schedule)
    return done


def _halves(schedule: Schedule, column: str, apart: Marks) -> list[Schedule]:
    hands, apart_by = schedule.hands, schedule.apart_by | {column}
    return [Schedule(hands.filter(marks), schedule.stake, apart_by) for marks in (apart, ~apart)]


def _by_table_size(schedule: Schedule) -> list[Schedule]:
    """Short tables and the rest, if a rule for each explains nearly every hand that one rule does not.

    A rake in large steps lets one rule fit much of both, so that no second one stands out.
    """
    if schedule.rule.step == schedule.stake.chip:
        return []
    players = schedule.hands["players"].to_numpy()
    for most in np.unique(players)[:-1]:
        halves = _halves(schedule, "players", players <= most)
        if 10 * sum(half.differs.sum() for half in halves) <= schedule.differs.sum():
            return halves
    return []


def _by_second_rule(schedule: Schedule) -> list[Schedule]:
    """The hands that a second rule governs, and the rest; or nothing, if there is no such rule.

    A second rule is one that has tables, days or table sizes to itself. Hands that differ here and
    there among the others are departures, however alike they are.
    """
    hands, differs = schedule.hands, schedule.differs
    follows_other = schedule.stake.fit(hands.filter(differs)).follows(hands)
    second = differs & follows_other
    if np.count_nonzero(second) < _FEWEST_OF_ANOTHER:
        return []
    pot, players = hands["pot"].to_numpy(), hands["players"].to_numpy()
    first = schedule.follows & schedule.rakeable & ~follows_other
    first &= (pot >= pot[second].min()) & (pot <= pot[second].max())
    first_alike = first & np.isin(players, players[second])

    def separates(apart: Marks, first: Marks) -> bool:
        inside = np.count_nonzero(second & apart)
        most = inside >= 0.8 * np.count_nonzero(second) and inside >= 9 * np.count_nonzero(first & apart)
        return bool(most and (schedule.showing & ~apart).any())

    for column, apart, rivals in (
        ("players", _where_most(hands["players"], second, first), first),
        ("day", _period(hands["day"], second, first_alike), first_alike),
        ("table", _where_most(hands["table"], second, first_alike), first_alike),
        ("day", _where_most(hands["day"].floor(), second, first_alike), first_alike),
    ):
        if separates(apart, rivals):
            return _halves(schedule, column, apart)
    return []


def _where_most(key: pl.Series, second: Marks, first: Marks) -> Marks:
    """The hands of each key under which the second rule leads. None, unless it mostly leads by several."""
    lead = pl.DataFrame({"key": key, "lead": second.astype(np.int32) - first})
    leads = lead.select(pl.col("lead").sum().over("key")).to_series().to_numpy()
    return np.asarray((leads > 0) & (np.median(leads[second]) >= 3))


def _period(day: pl.Series, second: Marks, first: Marks) -> Marks:
    """The hands of the stretch of time in which the second rule leads most.

    It must start and end with a break in play, or be a long run at either end of the log.
    """
    days = day.fill_null(0).to_numpy()
    order = np.argsort(days, kind="stable")
    telling = np.flatnonzero((second | first)[order])
    lead = np.append(0, np.cumsum(np.where(second[order][telling], 1, -1)))
    end = int(np.argmax(lead - np.minimum.accumulate(lead)))
    start = int(np.argmin(lead[:end]))
    edges, breaks = [0, len(days)], []
    for side, index in enumerate((start, end)):
        if 0 < index < len(telling):
            gaps = np.diff(days[order[telling[index - 1] : telling[index] + 1]])
            edges[side] = telling[index - 1] + 1 + int(np.argmax(gaps))
            breaks.append(gaps.max() >= _BREAK)
    apart = np.zeros(len(days), dtype=np.bool_)
    apart[order[edges[0] : edges[1]]] = all(breaks) or (len(breaks) == 1 and end - start >= _LONG_RUN)
    return apart
