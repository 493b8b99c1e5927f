"""A rule of rake, and how to find the one that most hands follow.

Hands are rows of `warehouse.fairness.rake.cash_hands`. Amounts are floats, compared to within `TINY`.
"""

from dataclasses import dataclass, replace
from itertools import product

import numpy as np
import polars as pl
from numpy.typing import NDArray

Amounts = NDArray[np.float64]
Marks = NDArray[np.bool_]

TINY = 1e-7
DOWN, NEAREST, UP = 0.0, 0.5, 1.0  # the part of a step that is added before rounding down
_NEARLY_HALF = 0.0051  # of a step: some rooms round to hundredths of it first
_STEPS = (0.0001, 0.001, 0.01, 0.05, 0.1, 0.25, 0.5, 1, 5, 10, 25, 50, 100)
_SAMPLE = 1500  # hands on which rules are compared
_FULL_TABLE = 6  # players, from whom on rooms have one cap

# Every two-hundredth of a percent, and one chip in so many. Each costs as many hands as it is unusual.
_COST_OF_RATE = {
    **{round(n / 20_000, 9): 1.2 for n in range(1, 20_001)},
    **{round(n / 2_000, 9): 0.3 for n in range(1, 2_001)},
    **{1 / n: 0.4 for n in range(2, 51) if 2_000 % n},
    **{round(n / 200, 9): 0.1 * (n % 2) + 0.01 * (n % 10 > 0) for n in range(1, 201)},
}
_RATES, _RATE_COSTS = np.array(sorted(_COST_OF_RATE.items())).T


@dataclass(frozen=True)
class Rule:
    rate: float  # 0 for no rake; 1 for a fixed drop, which is then the cap
    step: float
    rounding: float = DOWN
    on_uncalled: bool = False  # an uncalled bet counts as part of the pot
    leeway: float = 0  # by which the room's rounding varies
    plus: float = 0  # a fixed fee that the log does not tell from the rake
    least_pot: float = 0  # a smaller pot may go unraked
    caps: tuple[tuple[int, float], ...] = ()  # from so many players on, rising; infinite if never reached

    def raked_pot(self, hands: pl.DataFrame) -> Amounts:
        return (hands["pot"] + hands["uncalled"] if self.on_uncalled else hands["pot"]).to_numpy()

    def cap(self, hands: pl.DataFrame) -> Amounts:
        players, cap = hands["players"].to_numpy(), np.full(len(hands), np.inf)
        for index, (least, amount) in enumerate(self.caps):
            cap[players >= (least if index else 0)] = amount
        return cap

    def at_rate(self, pot: Amounts, nudge: float = 0) -> Amounts:
        """The rake before any cap. Half a step goes up, unless `nudge`, a part of a step, takes it down."""
        added = 1 - TINY if self.rounding == UP else self.rounding + TINY
        return np.floor(self.rate * pot / self.step + added + nudge) * self.step + self.plus

    def due(self, hands: pl.DataFrame) -> Amounts:
        return np.minimum(self.at_rate(self.raked_pot(hands)), self.cap(hands))

    def allowed(self, hands: pl.DataFrame) -> tuple[Amounts, Amounts]:
        """The least and the most that the rule may take from each hand, however the room rounds its parts."""
        pot, cap = self.raked_pot(hands), self.cap(hands)
        parts = (hands["parts"].to_numpy() - 1) * self.step
        nudge = _NEARLY_HALF if self.rounding == NEAREST else 0
        least = np.minimum(self.at_rate(pot - hands["exempt"].to_numpy(), -nudge - 2 * TINY), cap)
        least -= parts + self.leeway
        least[hands["pot"].to_numpy() < self.least_pot] = 0
        most = self.at_rate(pot, nudge) + (0 if self.rounding == DOWN else parts) + self.leeway
        return least - TINY, np.minimum(most, cap) + TINY

    def follows(self, hands: pl.DataFrame) -> Marks:
        least, most = self.allowed(hands)
        taken = hands["taken"].to_numpy()
        return np.asarray((least <= taken) & (taken <= most))


def fit(hands: pl.DataFrame, chip: float, leeway: float) -> Rule:
    """The rule that the most hands follow exactly, so that the others cannot bend it.

    A cap or an unusual rate must explain a hand or two more than a rule without it. With
    `leeway`, the room is known to round down, give or take that much.
    """
    raked = hands.filter(pl.col("taken") > 0)
    if raked.is_empty():
        return Rule(0, chip)
    pots = raked["pot"].to_numpy()
    large = hands.filter(pl.col("pot") >= np.median(pots))
    if 3 * np.count_nonzero(large["taken"]) < len(large) or (len(raked) < 3 and len(hands) > 5 * len(raked)):
        return Rule(0, chip)
    least_pot = float(np.quantile(pots, 0.02, method="lower"))
    hands = hands.filter((pl.col("taken") > 0) | (pl.col("pot") >= least_pot))
    sample = hands.sample(_SAMPLE, seed=0) if len(hands) > _SAMPLE else hands

    def worth(rule: Rule) -> float:
        caps, cost = _caps(rule, sample)
        cost += _COST_OF_RATE[rule.rate] + 1.5 * rule.on_uncalled + 3 * (rule.plus > 0)
        cost -= rule.rate == 1 and pots.min() < pots.max()  # a fixed drop is no rate at its cap
        return float(replace(rule, caps=caps).follows(sample).sum() - cost)

    rules = [rule for rule in _candidates(sample, chip) if not leeway or rule.rounding == DOWN]
    best = max((replace(rule, leeway=leeway) for rule in rules), key=worth)
    below_cap = hands.filter(hands["taken"] < replace(best, caps=_caps(best, sample)[0]).cap(hands) - TINY)
    best = max(best, replace(best, rate=_likeliest_rate(best, below_cap)), key=worth)
    best = replace(best, least_pot=least_pot, caps=_caps(best, hands)[0])
    # A room that rounds each round of betting apart often misses by a step, either way.
    misses = (hands["taken"].to_numpy() - best.due(hands))[~best.follows(hands)] / best.step
    short, near = np.count_nonzero(np.abs(misses + 1) < 0.5), np.count_nonzero(np.abs(misses) < 1.5)
    if best.step == chip and short >= max(3, len(hands) / 50, near / 4) and near >= 0.8 * len(misses):
        return replace(best, leeway=chip)
    return best


def _candidates(hands: pl.DataFrame, chip: float) -> list[Rule]:
    """A fixed drop, and the likeliest rate for each way of rounding. The plainest rules come first."""
    taken = hands["taken"].to_numpy()
    steps = [chip, *(step for step in _STEPS if step > chip and _is_multiple(taken, step).mean() >= 0.7)]
    # Where most pots reach the cap, only the others show the rate.
    uncapped = hands.filter(pl.col("taken") != pl.col("taken").mode().max().over("players"))
    rules = [Rule(1, chip)]
    for on_uncalled, step, rounding in product((False, True), steps, (DOWN, NEAREST, UP)):
        rule = Rule(0, step, rounding, on_uncalled)
        rules += [replace(rule, rate=_likeliest_rate(rule, some)) for some in (hands, uncapped) if len(some)]
    rules += [replace(rule, rate=round(rule.rate, 2)) for rule in rules if rule.rate > 0.01]
    return list(dict.fromkeys([*rules, _likeliest_with_fee(uncapped if len(uncapped) else hands, chip)]))


def _likeliest_with_fee(hands: pl.DataFrame, chip: float) -> Rule:
    """The round rate that most often leaves the same amount unexplained, with that amount as a fee."""
    pot, taken = hands["pot"].to_numpy(), hands["taken"].to_numpy()
    found = []
    for percent, rounding in product(range(1, 11), (DOWN, NEAREST)):
        rule = Rule(percent / 100, chip, rounding)
        fees, times = np.unique(np.round(taken - rule.at_rate(pot), 6), return_counts=True)
        found.append((times.max(), replace(rule, plus=max(float(fees[times.argmax()]), 0))))
    return max(found, key=lambda each: each[0])[1]


def _likeliest_rate(rule: Rule, hands: pl.DataFrame) -> float:
    """Each hand allows a range of rates. This is the rate within the most ranges."""
    pot, least = rule.raked_pot(hands), hands["taken"].to_numpy() - rule.rounding * rule.step
    opens, closes = {DOWN: (-TINY, -TINY), NEAREST: (-TINY, TINY), UP: (TINY, TINY)}[rule.rounding]
    starts = np.searchsorted(_RATES, (least + opens * rule.step) / pot)
    ends = np.searchsorted(_RATES, (least + (1 + closes) * rule.step) / pot)
    size = len(_RATES) + 1
    within = np.cumsum(np.bincount(starts, minlength=size) - np.bincount(ends, minlength=size))[:-1]
    return float(_RATES[np.argmax(within - _RATE_COSTS)])


def _caps(rule: Rule, hands: pl.DataFrame) -> tuple[tuple[tuple[int, float], ...], float]:
    """The caps, never falling as players are added, that the most hands follow; and their cost in hands."""
    taken, players = hands["taken"].to_numpy(), hands["players"].to_numpy()
    least, most = rule.allowed(hands)
    short, at_rate = (taken > 0) & (taken < least), (least <= taken) & (taken <= most)
    if not short.any():
        return (), 0
    counts = np.unique(players)
    common: set[float] = set()
    for count in counts:
        amounts, times = np.unique(taken[short & (players == count)], return_counts=True)
        common.update(amounts[np.argsort(-times, kind="stable")[:3]])
    caps = np.array([*sorted(common), np.inf])
    cost = np.append(np.where(_is_multiple(caps[:-1], 0.05 if rule.step < 1 else 1), 0.9, 1.5), 0)

    # For each cap: the best choice for the counts so far that ends with it, as (worth, cost, caps).
    best: list[tuple[float, float, tuple[tuple[int, float], ...]]] = []
    for count in counts:
        capped, uncapped = (np.sort(taken[marks & (players == count)]) for marks in (short, at_rate))
        follow = np.searchsorted(uncapped, caps + TINY) + np.searchsorted(capped, caps + TINY)
        follow -= np.searchsorted(capped, caps - TINY)
        before, best = best, []
        for index, cap in enumerate(caps):
            price = cost[index] + (1.5 if before and count > _FULL_TABLE else 0.01)
            rises = [
                (worth - price, paid + price, (*chosen, (int(count), float(cap))))
                for worth, paid, chosen in (before[:index] if before else [(0, 0, ())])
            ]
            worth, paid, chosen = max([*before[index : index + 1], *rises], key=lambda each: each[0])
            best.append((worth + follow[index], paid, chosen))
    _, paid, chosen = max(best, key=lambda each: each[0])
    return (chosen, paid) if chosen[0][1] < np.inf else ((), 0)


def _is_multiple(amounts: Amounts, step: float) -> Marks:
    return np.asarray(np.abs(amounts - np.round(amounts / step) * step) < TINY)
