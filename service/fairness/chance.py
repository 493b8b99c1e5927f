"""The distributions that the tests of fair play share. Counts may be arrays, for many comparisons at once."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import optimize, stats

from service.fairness.measurement import Bar

POWER = 0.8  # the chance of being flagged at which a bias counts as one that would be revealed


def two_sided(seen: ArrayLike, cases: ArrayLike, low: ArrayLike, high: ArrayLike) -> NDArray[np.float64]:
    """The p-value of a count whose cases each have a chance between `low` and `high`.

    Where the chances differ from case to case, give their mean: the p-value is then on the safe side.
    """
    seen, cases = np.asarray(seen), np.asarray(cases)
    few = stats.binom.cdf(seen, cases, np.clip(np.asarray(low), 0, 1))
    many = stats.binom.sf(seen - 1, cases, np.clip(np.asarray(high), 0, 1))
    return np.asarray(np.minimum(1, 2 * np.minimum(few, many)), dtype=np.float64)


def least_of(p_values: ArrayLike) -> float:
    """One p-value for several comparisons, however they depend on each other."""
    each = np.asarray(p_values, dtype=np.float64)
    return float(min(1, each.min() * each.size))


def revealed_rate(cases: int, chance: float, level: float) -> float | None:
    """The rate above `chance` that `two_sided` would flag with `POWER`. None if no rate would."""
    most = stats.binom.isf(level / 2, cases, chance)
    if most >= cases:
        return None
    return float(optimize.brentq(lambda rate: stats.binom.sf(most, cases, rate) - POWER, chance, 1))


def bar(label: str, seen: int, cases: int, chance: float, margin: float = 0) -> Bar:
    low = stats.binom.ppf(0.005, cases, max(chance - margin, 0))
    high = stats.binom.isf(0.005, cases, min(chance + margin, 1))
    return Bar(label, seen, cases * chance, float(low), float(high))
