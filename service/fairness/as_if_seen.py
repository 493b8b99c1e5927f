"""Chip dumping, against the deck: does junk meet strong hands as if the two could see each other's cards?"""

import numpy as np
import polars as pl
from polars import col
from scipy import stats

from service.fairness.given_away import JUNK
from service.fairness.pairs import WHO

_WORST, _STRONG, _VERY_STRONG, _PREMIUM = 0.25, 0.8, 0.9, 0.95  # strengths at the start
_CARD_REMOVAL = 1.4  # low cards that are out leave better odds of high ones, by less than this
_SUSPECT_ODDS = 2.5  # times the deck's odds, under which nothing is flagged
_PAIRS_IN_A_HAND = 90


def unanswered(pots: pl.DataFrame, bets: pl.DataFrame) -> list[pl.DataFrame]:
    """A bet made before an opponent has acted cannot depend on their cards, which are any that the deck has.

    A bet whose cards stayed hidden may have been of the kind in question, so it counts as a miss.
    """
    shoves = bets.rename({"bettor": "who", "waiting": "opponent"})
    calls = bets.rename({"bettor": "opponent", "waiting": "who"})
    junk_bet = shoves.filter((col("start") <= JUNK).fill_null(True))
    strong_bet = calls.filter((col("start") >= _STRONG).fill_null(True))
    compared = []
    for did, made, junk, strong, chance in (
        ("bet big with junk into a premium hand yet to act", junk_bet, JUNK, _PREMIUM, 1 - _PREMIUM),
        (
            "bet big with junk into a very strong hand yet to act",
            junk_bet,
            JUNK,
            _VERY_STRONG,
            1 - _VERY_STRONG,
        ),
        ("bet big with junk into a strong hand yet to act", junk_bet, JUNK, _STRONG, 1 - _STRONG),
        ("paid off a strong hand's big opening bet with junk", strong_bet, JUNK, _STRONG, JUNK),
        ("paid off a strong hand's big opening bet with the worst junk", strong_bet, _WORST, _STRONG, _WORST),
    ):
        met = pots.filter(col("start") <= junk, col("opposed_start") >= strong).select(
            *WHO, "hand_id", met=True
        )
        counted = (
            made.join(met.unique(), on=[*WHO, "hand_id"], how="left")
            .group_by(WHO)
            .agg(cases=pl.len(), hand_ids=col("hand_id").filter("met"))
        )
        compared.append(_tested(counted, did, chance))
    return compared


def beyond_the_deck(pots: pl.DataFrame, played: pl.DataFrame, hands: int) -> pl.DataFrame:
    """However two players bet, junk can meet a premium hand only as often as both are dealt."""
    met = (col("start") <= JUNK) & (col("opposed_start") >= _PREMIUM)
    counted = (
        pots.filter("often")
        .group_by(WHO)
        .agg(hand_ids=col("hand_id").filter(met))
        .join(played, left_on="who", right_on="person")
        .join(played, left_on="opponent", right_on="person")
        .with_columns(cases=pl.min_horizontal("hands", "hands_right"))
    )
    compared = _tested(counted, "played a big pot with junk and met a premium hand", JUNK * (1 - _PREMIUM))
    # These pairs were picked for their pots, so allow for every pair that the hands could hold.
    return compared.with_columns(col("p", "best") * _PAIRS_IN_A_HAND * hands).filter(col("p") < 1)


def _tested(counted: pl.DataFrame, did: str, chance: float) -> pl.DataFrame:
    counted = counted.with_columns(seen=col("hand_ids").list.len()).sort(WHO)
    cases, seen = (counted[name].cast(pl.Int64).to_numpy() for name in ("cases", "seen"))
    odds = chance / (1 - chance)
    most = _CARD_REMOVAL * odds / (1 + _CARD_REMOVAL * odds)
    p = np.where(seen >= _SUSPECT_ODDS * odds * (cases - seen), stats.binom.sf(seen - 1, cases, most), 1.0)
    return counted.with_columns(did=pl.lit(did), chance=chance, p=pl.Series(p), best=pl.Series(most**cases))
