"""Chip dumping, against the deck: does junk meet strong hands as if the two could see each other's cards?"""

import numpy as np
import polars as pl
from polars import col
from scipy import stats

from service.fairness.given_away import JUNK, PREMIUM, STRONG, WORST
from service.fairness.pairs import WHO

_VERY_WORST, _VERY_STRONG = 0.1, 0.9  # strengths at the start
_NOT_RAISED = 1 / 3  # of all starts, at least: a maniac raises with the rest, so calls with worse ones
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
    strong_bet = calls.filter((col("start") >= STRONG).fill_null(True))
    compared = []
    for did, made, junk, strong, chance in (
        ("bet big with junk into a premium hand yet to act", junk_bet, JUNK, PREMIUM, 1 - PREMIUM),
        (
            "bet big with junk into a very strong hand yet to act",
            junk_bet,
            JUNK,
            _VERY_STRONG,
            1 - _VERY_STRONG,
        ),
        ("bet big with junk into a strong hand yet to act", junk_bet, JUNK, STRONG, 1 - STRONG),
        ("paid off a strong hand's big opening bet with junk", strong_bet, JUNK, STRONG, JUNK),
        ("paid off a strong hand's big opening bet with the worst junk", strong_bet, WORST, STRONG, WORST),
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


def only_called(pots: pl.DataFrame) -> pl.DataFrame:
    """Whoever calls a big first-round bet with the very worst hands would call with better ones too."""
    counted = (
        pots.filter("often", ~col("raised"), col("street") == 0, col("opposed_start") >= _VERY_STRONG)
        .group_by(WHO)
        .agg(cases=pl.len(), hand_ids=col("hand_id").filter(col("start") <= _VERY_WORST))
    )
    return _tested(
        counted, "paid off a very strong start with the very worst junk", _VERY_WORST / _NOT_RAISED
    )


def beyond_the_deck(pots: pl.DataFrame, played: pl.DataFrame, hands: int) -> pl.DataFrame:
    """However two players bet, junk can meet a premium hand only as often as both are dealt."""
    met = (col("start") <= JUNK) & (col("opposed_start") >= PREMIUM)
    counted = (
        pots.filter("often")
        .group_by(WHO)
        .agg(hand_ids=col("hand_id").filter(met))
        .join(played, left_on="who", right_on="person")
        .join(played, left_on="opponent", right_on="person")
        .with_columns(cases=pl.min_horizontal("hands", "hands_right"))
    )
    compared = _tested(counted, "played a big pot with junk and met a premium hand", JUNK * (1 - PREMIUM))
    # These pairs were picked for their pots, so allow for every pair that the hands could hold.
    return compared.with_columns(col("p", "best") * _PAIRS_IN_A_HAND * hands).filter(col("p") < 1)


def _tested(counted: pl.DataFrame, did: str, chance: float) -> pl.DataFrame:
    counted = counted.with_columns(seen=col("hand_ids").list.len()).sort(WHO)
    cases, seen = (counted[name].cast(pl.Int64).to_numpy() for name in ("cases", "seen"))
    odds = chance / (1 - chance)
    most = _CARD_REMOVAL * odds / (1 + _CARD_REMOVAL * odds)
    p = np.where(seen >= _SUSPECT_ODDS * odds * (cases - seen), stats.binom.sf(seen - 1, cases, most), 1.0)
    return counted.with_columns(did=pl.lit(did), chance=chance, p=pl.Series(p), best=pl.Series(most**cases))
