"""What the two tests of pairs share."""

import numpy as np
import polars as pl

from service.fairness.measurement import PAIR
from service.fairness.outcome import FALSE_ALARMS

WHO = ["who", "opponent"]  # the columns that name a player and an opponent
WORTH_SHOWING = 0.01  # hands are listed against a pair only with a p-value under this
MOST_LISTED = 8  # pairs
NO_PROOF = "That is worth a look, and is no proof."
_HIGHEST_LEVEL = FALSE_ALARMS[PAIR]  # at which the report could flag such a test


def allowing_for_all(comparisons: pl.DataFrame) -> pl.DataFrame:
    """Those that could be flagged at all, with `p` and `best` multiplied by their number (Tarone's method).

    `best` is the least `p` that a comparison could have had, whatever was seen. So pairs who seldom met
    cost the others no power.
    """
    best = np.sort(comparisons["best"].to_numpy())
    counts = np.arange(1, len(best) + 2)
    able = np.searchsorted(best, _HIGHEST_LEVEL / counts, side="right")
    count = int(counts[np.argmax(able <= counts)])
    kept = comparisons.sort("best", maintain_order=True).head(min(count, int(able[0])))
    return kept.with_columns((pl.col("p", "best") * kept.height).clip(upper_bound=1))
