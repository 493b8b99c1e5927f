"""Divides one stake's hands among the rules in force, and finds the hands that depart from theirs."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from service.fairness.rake_rule import TINY, Amounts, Marks, Rule, fit

FEWEST = 15  # hands that must follow a rule before any is held to it
_FEWEST_OF_ANOTHER = 5  # that make a second rule
_PURITY = 4  # hands that must bear out a second rule, for each one there that does not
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
    other_rules: tuple[Rule, ...] = ()  # of those others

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
        """The hands that paid the room's known higher rake, and whose winner mostly does or is anonymous."""
        habits, hands, rule = self.stake.habits, self.hands, self.rule
        over = ~self.follows & (self.taken > self.due) & ~self.free
        if habits.surcharge is None or not rule.rate or not over.any():
            return np.zeros(len(hands), dtype=np.bool_)
        on_rate, on_cap = habits.surcharge
        higher = np.minimum(rule.rate * on_rate * rule.raked_pot(hands), rule.cap(hands) * on_cap)
        margin = 2 * self.stake.chip + TINY
        shared, recent = hands["shared"].to_numpy(), hands["day"].fill_null(0).to_numpy() >= habits.since
        less = self.taken < higher - margin - rule.rate * on_rate * hands["exempt"].to_numpy()
        usual = self.follows & less & (self.taken > 0) & ~shared & recent
        wins = hands.select("hand_id", usual=usual, over=over).join(self.stake.winners(), on="hand_id")
        pays_more = (pl.col("over").sum() > pl.col("usual").sum()).over("player_id")
        theirs = wins.filter(pays_more | pl.col("player_id").is_null())["hand_id"]
        # Until the usual cap is seen, the highest rake may be the higher cap.
        fits = shared | ~less | (not rule.caps and self.taken == self.taken.max())
        fits &= self.taken <= higher + margin
        return np.asarray(over & recent & fits & hands["hand_id"].is_in(theirs.implode()).to_numpy())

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
        players, pot, cap = (
            np.minimum(hands["players"].to_numpy(), 6),
            hands["pot"].to_numpy(),
            rule.cap(hands),
        )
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
        for other in self.other_rules:  # a hand on the border may have been given to the wrong one
            departs &= ~other.follows(hands)
        return (
            departs
            & ~self._own_rule(departs, hands["table"])
            & ~self._own_rule(departs, hands["day"].floor())
        )

    def _own_rule(self, departs: Marks, key: pl.Series) -> Marks:
        """The tables or days with several departures, whose hands all follow some other rule.

        They are too few to establish that rule, but enough to doubt this one.
        """
        found = np.zeros(len(key), dtype=np.bool_)
        key = key.fill_null(0)
        counts = key.filter(departs).rename("key").value_counts().filter(pl.col("count") > 1)
        for value in counts.sort("count", "key").tail(_MOST_RULES)["key"]:
            there = (key == value).to_numpy() & self.rakeable
            hands = self.hands.filter(there)
            if not self.free[there].any() and self.stake.fit(hands).follows(hands).all():
                found |= there
        return found

    def _in_force(self, showing: Marks) -> Marks:
        """The hands near those `showing` in time, and at a table where the rule is seen."""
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
        high = self.taken > np.maximum(
            MOST_RATE * self.hands["pot"].to_numpy() + self.stake.chip, SMALL_DROP * blind
        )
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
        may_divide = may_divide and schedule.differs.sum() >= _FEWEST_OF_ANOTHER
        if may_divide and (halves := _by_second_rule(schedule) or _by_table_size(schedule)):
            waiting += halves
        else:
            done.append(schedule)
    if len(done) == 1:
        return done
    return [
        replace(each, other_rules=tuple(other.rule for other in done if other is not each)) for each in done
    ]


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
    hands, differs, rakeable = schedule.hands, schedule.differs, schedule.rakeable
    pot, players = hands["pot"].to_numpy(), hands["players"].to_numpy()
    # Where several rules are mixed, those that differ follow no one rule, but the worst table or period does.
    beyond_usual = (differs - differs[rakeable].mean()) * rakeable
    worst_table = _sums(hands["table"], beyond_usual)
    order = np.argsort(hands["day"].fill_null(0).to_numpy(), kind="stable")
    worst_period = np.isin(np.arange(len(hands)), order[slice(*_best_run(beyond_usual[order]))])
    for sample in (differs, worst_period, worst_table == worst_table.max()):
        follows = schedule.stake.fit(hands.filter(sample & rakeable)).follows(hands)
        second = differs & follows
        if second.sum() < _FEWEST_OF_ANOTHER:
            continue
        against = rakeable & ~follows & (pot >= pot[second].min()) & (pot <= pot[second].max())
        alike = against & np.isin(players, players[second])
        for column, apart, rivals in (
            ("players", _keys_of(hands["players"], second, against), against),
            ("day", _period(hands["day"], second, alike), alike),
            ("table", _keys_of(hands["table"], second, alike), alike),
            ("day", _keys_of(hands["day"].floor(), second, alike), alike),
        ):
            enough = max(_FEWEST_OF_ANOTHER, _PURITY * (rivals & apart).sum())
            if (second & apart).sum() >= enough and (schedule.showing & ~apart).any():
                return _halves(schedule, column, apart)
    return []


def _sums(key: pl.Series, values: ArrayLike) -> Amounts:
    """For each hand, the sum over all hands with its key."""
    frame = pl.DataFrame({"key": key, "value": np.asarray(values, dtype=np.float64)})
    return frame.select(pl.col("value").sum().over("key")).to_series().to_numpy()


def _keys_of(key: pl.Series, second: Marks, against: Marks) -> Marks:
    """The hands of each key that the second rule has to itself. None, if most such keys have only a few."""
    bearing_out = _sums(key, second)
    apart = bearing_out > _PURITY * _sums(key, against)
    return np.asarray(apart & (2 * (second & apart & (bearing_out >= 3)).sum() > (second & apart).sum()))


def _best_run(values: ArrayLike) -> tuple[int, int]:
    """Where the run of values with the greatest sum starts and ends."""
    total = np.append(0, np.cumsum(values))
    end = int(np.argmax(total - np.minimum.accumulate(total)))
    return int(np.argmin(total[: end + 1])), end


def _period(day: pl.Series, second: Marks, against: Marks) -> Marks:
    """The hands of the stretch of time in which the second rule leads most.

    It must start and end with a break in play, or be a long run at either end of the log.
    """
    days = day.fill_null(0).to_numpy()
    order = np.argsort(days, kind="stable")
    telling = np.flatnonzero((second | against)[order])
    start, end = _best_run(np.where(second[order][telling], 1, -1))
    edges, breaks = [0, len(days)], []
    for side, index in enumerate((start, end)):
        if 0 < index < len(telling):
            gaps = np.diff(days[order[telling[index - 1] : telling[index] + 1]])
            edges[side] = telling[index - 1] + 1 + int(np.argmax(gaps))
            breaks.append(gaps.max() >= _BREAK)
    apart = np.zeros(len(days), dtype=np.bool_)
    apart[order[edges[0] : edges[1]]] = all(breaks) or (len(breaks) == 1 and end - start >= _LONG_RUN)
    return apart
