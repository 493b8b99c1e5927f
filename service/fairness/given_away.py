"""Chip dumping, against habit: do the pots that a player gives away fall on one opponent?"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np
import polars as pl
from numpy.typing import NDArray
from polars import col
from scipy import stats

from service.fairness.pairs import WHO
from warehouse.fairness.big_pots import FEWEST_POTS, WHOLE

Numbers = NDArray[np.float64]

JUNK = 0.55  # the highest strength that can be hopeless; of five cards, a low pair
WORST, STRONG, PREMIUM = 0.3, 0.8, 0.95
_SOUND = 0.7  # later on, a hand between the two tells nothing: it may be junk that caught a card
_FAR_BEHIND = 0.3
_HONEST_ODDS = 1.5  # honest play is taken to favour one opponent by up to so many times the expected odds
_SUSPECT_ODDS = 4  # and less than this is never flagged
_PRIOR_POTS = 15  # what a seat's share counts for, beside a player's ordinary pots
_BROAD_POTS = 80  # the most that all of those count for, beside the few of one kind

_WEAK = (col("strength") <= JUNK).fill_null(False)
_FIRST, _FACED, _LOST = col("street") == 0, col("faced"), col("net_bb") < 0
# A light call of a wild bettor is sound play. A bettor cannot choose the caller, so there a loss is enough.
HOPELESS = _WEAK & ((col("opposed") - col("strength") >= _FAR_BEHIND) | (~_FACED & _LOST)).fill_null(False)
FOLDED = ~col("showdown") & _LOST
STACK = col("of_stack") >= WHOLE
_HALF, _ALL_IN = col("of_stack") >= 0.5, col("showdown") & STACK
_ORDINARY = ~FOLDED & ~_WEAK & (_FIRST | (col("strength") >= _SOUND).fill_null(True))


@dataclass(frozen=True)
class _Sign:
    did: str  # as in "Ada {did} 25 times against Bo"
    among: pl.Expr  # the pots that are compared, chosen without regard to the player's own cards
    # A weak hand counts against the others even if it was not far behind, since they may be wilder.
    weak: pl.Expr
    given: pl.Expr  # those of them that count against the opponent in question


def _signs() -> Iterator[_Sign]:
    """Dumps tend to be alike. The more narrowly a sign fits them, the fewer honest pots they hide among."""
    yield _Sign("played a big pot with a hopeless hand", col("showdown"), _WEAK, HOPELESS)
    yield _Sign("put in half a stack or more and then folded", _HALF, FOLDED, FOLDED)
    yield _Sign("put in most of a stack and then folded", STACK, FOLDED, FOLDED)
    yield _Sign("gave up half a stack by a fold or a hopeless hand", _HALF, _WEAK | FOLDED, HOPELESS | FOLDED)
    ways = {
        "put in a stack": _ALL_IN,
        "bet a stack in the first round": _ALL_IN & _FIRST & ~_FACED,
        "called off a stack in the first round": _ALL_IN & _FIRST & _FACED,
        "bet a stack in a later round": _ALL_IN & ~_FIRST & ~_FACED,
        "called off a stack in a later round": _ALL_IN & ~_FIRST & _FACED,
    }
    own = {"a hopeless hand": _WEAK, "one of the worst hands": (col("strength") <= WORST).fill_null(False)}
    met = {
        "": pl.lit(True),
        " and met a strong one": col("opposed") >= STRONG,
        " and met one of the best": col("opposed") >= PREMIUM,
    }
    for (way, among), (held, weak), (against, strong) in product(ways.items(), own.items(), met.items()):
        yield _Sign(f"{way} with {held}{against}", among & strong, weak, weak & HOPELESS)
    # A partner who calls with anything may well lose, so here it counts whoever won.
    called_lightly = _ALL_IN & ~_FACED & (col("opposed") <= JUNK)
    yield _Sign("bet a stack with a weak hand and was called by another", called_lightly, _WEAK, _WEAK)
    junk = (col("start") <= WORST).fill_null(False) & ~_ORDINARY
    for name, least in (("strong", STRONG), ("premium", PREMIUM)):
        among = _ALL_IN & ~_FIRST & (col("opposed_start") >= least)
        yield _Sign(f"lost a stack after starting with junk, to a {name} start", among, junk, junk & _LOST)


def against_habit(pots: pl.DataFrame, present: pl.DataFrame) -> list[pl.DataFrame]:
    """For each sign: of a player's pots with it, while an opponent sat there, how many were against them."""
    rows = (
        pots.join(present, on="hand_id")
        .filter(col("who") != col("person"))
        .with_columns(theirs=col("opponent").eq_missing(col("person")), ordinary=_ORDINARY, opponent="person")
        .with_columns(often=(col("often") & col("theirs")).any().over(WHO))
    )
    theirs, ordinary = col("theirs"), col("ordinary")
    # Bets are set beside bets and calls beside calls, since junk can call only whoever bets.
    roles = rows.group_by(*WHO, "faced").agg(
        pots=pl.len(),
        pots_theirs=theirs.sum(),
        ordinary=ordinary.sum(),
        ordinary_theirs=(ordinary & theirs).sum(),
        seat=(1 / (col("players") - 1)).mean(),
    )
    # With few ordinary pots to go by, an opponent is due a seat's share, or what they have of others' pots.
    of_others = _of_others("pots_theirs", "faced") / (_of_others("pots", "faced") + 1)
    due = pl.max_horizontal("seat", of_others)
    roles = roles.select(
        *WHO,
        "faced",
        of_others=of_others,
        broadly=(col("ordinary_theirs") + _PRIOR_POTS * due) / (ordinary + _PRIOR_POTS),
        weight=_weight(ordinary),
    )
    signs = (sign for sign in _signs() if pots.select((sign.among & sign.weak).sum()).item() >= FEWEST_POTS)
    return [_compared(sign, rows, roles) for sign in signs]


def stacks_needed(pots: pl.DataFrame, level: float) -> int | None:
    """How many stacks a typical player would have to dump to get this p-value. None if no number would do."""
    own, known, share = (
        pots.group_by("who")
        .agg(
            own=(_WEAK & _ALL_IN).sum(),
            known=_weight(_ORDINARY.sum() / 2),
            share=(1 / (col("players") - 1)).mean().clip(upper_bound=0.999),
            often=col("often").any(),
        )
        .filter(col("often") | ~col("often").any())
        .select(col("own", "known", "share").median())
        .row(0)
    )
    added = np.unique(np.geomspace(FEWEST_POTS, 10 * own + 500, 60).round())
    odds, sure = np.array(share / (1 - share)), np.array(known * share * (1 - share))
    flagged = added[_tail(added + round(own * share), added + round(own), odds, sure) <= level]
    return int(flagged[0]) if len(flagged) else None


def _weight(ordinary: pl.Expr) -> pl.Expr:
    return (ordinary + _PRIOR_POTS).clip(upper_bound=_BROAD_POTS)


def _of_others(name: str, *within: str) -> pl.Expr:
    """A column's sum over the opponent's rows with all other players."""
    return col(name).sum().over("opponent", *within) - col(name)


def _compared(sign: _Sign, rows: pl.DataFrame, roles: pl.DataFrame) -> pl.DataFrame:
    theirs, ordinary = col("theirs"), col("ordinary")
    shows, close = sign.given, sign.weak & ~sign.given
    spots = (
        rows.filter(sign.among)
        .group_by(*WHO, "often", "faced", _FIRST)
        .agg(
            pots=pl.len(),
            pots_theirs=theirs.sum(),
            cases=(shows | (close & ~theirs)).sum(),
            seen=(shows & theirs).sum(),
            close=(close & theirs).sum(),
            known=ordinary.sum() + 1,
            known_theirs=(ordinary & theirs).sum() + 1,  # with one more, as in Fisher's exact test
            hand_ids=col("hand_id").filter(shows & theirs),
        )
        .join(roles, on=[*WHO, "faced"])
        .with_columns(col("known") + col("weight"))
    )
    cases, seen, share = col("cases"), col("seen"), col("share")
    # The others' pots say whether this kind falls on the opponent more than most: a rock has the best hands.
    like = ("faced", "street")
    all_of_kind, of_kind = _of_others("pots", *like), _of_others("pots_theirs", *like)
    even = all_of_kind * col("of_others")
    more = (of_kind + _PRIOR_POTS) / (even + _PRIOR_POTS)
    more /= (all_of_kind - of_kind + _PRIOR_POTS) / (all_of_kind - even + _PRIOR_POTS)
    due = more * col("broadly") / (1 - col("broadly")).clip(0.001)
    usual = (col("known_theirs") + col("weight") * due / (1 + due)) / col("known")
    # An opponent who catches everyone out is expected to catch this player too.
    catches = ((_of_others("above") + 3) / (_of_others("below") + 3)).clip(1)
    summed = (
        spots.group_by(*WHO, "often")
        .agg(
            col("cases", "seen", "close").sum(),
            share=((cases * usual).sum() / cases.sum()).clip(upper_bound=0.999),
            known=cases.sum() / (cases / col("known")).sum(),
            hand_ids=col("hand_ids").explode().drop_nulls(),
        )
        .filter(cases > 0)
        .with_columns(above=seen * (1 - share), below=(cases - seen) * share)
        .with_columns(odds=share / (1 - share) * catches, sure=col("known") * share * (1 - share))
        .filter("often", cases >= FEWEST_POTS)
        .sort(WHO)
    )
    count, against, near, odds, sure = (
        summed[name].cast(pl.Float64).to_numpy() for name in ("cases", "seen", "close", "odds", "sure")
    )
    # A player who merely calls a wild opponent lightly is often close, or ahead.
    counted = np.where(against >= np.maximum(near, FEWEST_POTS), against, 0)
    return summed.with_columns(
        did=pl.lit(sign.did),
        chance=col("odds") / (1 + col("odds")),
        p=pl.Series(_tail(counted, count, odds, sure)),
        best=pl.Series(_tail(count, count, odds, sure)),
    )


def _tail(seen: Numbers, cases: Numbers, odds: Numbers, sure: Numbers) -> Numbers:
    """The p-value of so many cases falling on an opponent. `1 / sure` is the variance of the log `odds`."""
    most = _HONEST_ODDS * odds / (1 + _HONEST_ODDS * odds)
    suspect = seen >= _SUSPECT_ODDS * odds * (cases - seen)
    elsewhere = np.where(suspect, cases - seen, -1)
    return np.where(suspect, stats.betabinom.cdf(elsewhere, cases, sure / most, sure / (1 - most)), 1.0)
