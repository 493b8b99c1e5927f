"""Whether two players bet and raise at each other far less than at everyone else."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import polars as pl
from polars import col
from scipy import stats

from service.fairness.card_sets import times
from service.fairness.chance import bar
from service.fairness.measurement import MOST_HANDS, PAIR, Bars, Evidence, Inquiry, Listing, Measurement
from service.fairness.pairs import MOST_LISTED, NO_PROOF, WHO, WORTH_SHOWING, allowing_for_all
from service.fairness.strength import strength_in
from warehouse.fairness.meetings import ALONE, FACING, LATER, Meetings, meetings, passed_up, weighed
from warehouse.fairness.people import hands_by_room


@dataclass(frozen=True)
class _Margin:
    """Shares of the expected raises."""

    honest: float  # the least that honest play is taken to give
    suspect: float  # the most that can be flagged


_BOTH_WAYS = _Margin(2 / 3, 1 / 8)
_ONE_WAY = _Margin(1 / 3, 1 / 20)  # one player may simply fear another
# The meetings that are compared together: the bits that they all have, what could be done, and when.
_KINDS = {
    FACING: ("raised", ""),
    FACING | LATER: ("raised", " after the first round"),
    FACING | ALONE: ("raised", " when the two were alone"),
    ALONE | LATER: ("bet at or raised", " when the two were alone after the first round"),
    0: ("bet at or raised", ""),
}
_METHOD = (
    "Counts how often each player raises one opponent, or bets when the two are alone. What is expected "
    "comes from the same player against everyone else in like spots, and is lowered if the others go easy on "
    "that opponent too. Honest players treat opponents differently, so only under an eighth is flagged."
)
_measurement = partial(Measurement, "soft-play", PAIR, "Soft play", method=_METHOD)


def measure(inquiry: Inquiry) -> list[Measurement]:
    inquiry.progress("Comparing how players treat each other", 0)
    rooms = hands_by_room(inquiry.tested)
    if not rooms:
        return [_measurement(None, 0, None, untested="There are no hands.")]
    met = meetings(inquiry.tested)
    compared = pl.concat(_compared(met, kind, both) for kind in _KINDS for both in (True, False))
    return [_in_room(inquiry, room, compared.filter(col("room") == room)) for room in rooms]


def _compared(met: Meetings, kind: int, both_ways: bool) -> pl.DataFrame:
    """A row for each pair, or for each player and opponent."""
    margin, of_kind = _BOTH_WAYS if both_ways else _ONE_WAY, col("sort") & kind == kind
    spots = met.pairs.filter(of_kind)
    own = spots.group_by(WHO).agg(**{name: each.sum() for name, each in weighed().items()})
    everyone = met.received.filter(of_kind).group_by("opponent").agg(col("against", "usual").sum())
    others = own.join(everyone, on="opponent", suffix="_all").select(
        *WHO,
        against=(col("against_all") - col("against")).clip(1e-9),
        usual=(col("usual_all") - col("usual")).clip(1e-9),
    )
    # How readily the others raise this opponent, beside their own habits; and the least that it may be.
    fewest = pl.Series(np.asarray(stats.gamma.ppf(0.1, others["against"].to_numpy())))
    others = others.with_columns(
        readily=(col("against") / col("usual")).clip(0, 1), least=(fewest / col("usual")).clip(0, 1)
    )
    # Each of a player's raises in a spot falls on this opponent with this chance, at least.
    weight = col("met") * col("least") * margin.honest
    chance, raises = weight / (weight + col("met_others")), col("raised") + col("raised_others")
    # One lucky raise in a spot that is rare against others must not set the rate for many meetings here.
    rate = col("readily") * col("raised_others") / col("met_others")
    sure = col("met") * col("met_others") / (col("met") + col("met_others"))
    expected = pl.min_horizontal(
        (col("met") * rate).sum(), col("met").sum() * (sure * rate).sum() / sure.sum()
    )
    key = {"who": pl.min_horizontal(WHO), "opponent": pl.max_horizontal(WHO)} if both_ways else {}
    summed = (
        spots.join(others, on=WHO)
        .with_columns(**key, actor="who")
        .group_by("room", *WHO)
        .agg(
            col("met", "raised", "raised_others").sum(),
            expected=expected,
            raises=raises.sum(),
            chance=(raises * chance).sum() / raises.sum(),
            if_never=(col("raised_others") * (1 - chance).log()).sum().exp(),
            ways=col("actor").n_unique(),
        )
        .filter(col("raises") > 0, col("ways") == 1 + both_ways)
        .sort(WHO)
    )
    tail = stats.binom.cdf(*(summed[name].to_numpy() for name in ("raised", "raises", "chance")))
    return summed.with_columns(
        p=pl.when(col("raised") <= margin.suspect * col("expected"))
        .then(pl.Series(np.asarray(tail)))
        .otherwise(1.0),
        best=(1 - col("chance")) ** col("raises"),
        kind=kind,
        both_ways=both_ways,
    )


def _in_room(inquiry: Inquiry, room: str, compared: pl.DataFrame) -> Measurement:
    # Two who never raise each other have few raises to show it by, so they have half of the false alarms.
    plain, halved = (col("kind") == FACING) & col("both_ways"), compared.with_columns(col("p", "best") * 2)
    able = pl.concat(
        allowing_for_all(halved.filter(part)).with_columns(times=2 * pl.len()) for part in (plain, ~plain)
    )
    if able.is_empty():
        reason = "No two named players met often enough, with enough hands against others to compare."
        return _measurement(room, 0, None, untested=reason)
    pair = pl.concat_list("who", "opponent").list.sort()
    share = (col("raised") + 1) / (col("expected") + 1)
    softest = able.sort("p", share, maintain_order=True).filter(pair.is_first_distinct())
    rows = softest.head(MOST_LISTED).rows(named=True)
    first = rows[0]
    verb, when = _KINDS[first["kind"]]
    who, opponent = inquiry.name(first["who"]), inquiry.name(first["opponent"])
    did = f"{who} and {opponent} {verb} each other" if first["both_ways"] else f"{who} {verb} {opponent}"
    seen = f"{did} {times(first['raised'])} in {first['met']:,} chances{when}"
    usual, stands_out = f"{first['expected']:,.0f}", first["p"] < WORTH_SHOWING

    def could_reveal(level: float) -> str:
        shown = able.filter(col("if_never") * col("times") <= level).select(pair.n_unique()).item()
        if not shown:
            return "Even two players who never raised each other could have gone unnoticed."
        return (
            f"Never raising each other would have shown in {shown:,} of the {softest.height:,} pairs. "
            "Two who still raised an eighth as often as expected would pass."
        )

    return _measurement(
        room,
        int(able.group_by(pair).agg(col("met").max())["met"].sum()),
        first["p"],
        untested="Pairs who seldom met, and players with no other opponents, are left out.",
        expected=f"Going by their other hands, about {usual} bets or raises between the softest pair.",
        seen=f"{seen}." if stands_out else f"No pair stands out. The softest: {seen}.",
        concern=f"{seen}, where about {usual} were expected. {NO_PROOF}",
        could_reveal=could_reveal,
        picture=Bars(
            "Bets and raises",
            tuple(
                bar(_label(inquiry, row), row["raised"], row["met"], min(row["expected"] / row["met"], 1))
                for row in rows
            ),
        ),
        listing=Listing(
            ("Players", "What", "Chances", "Times", "Expected"),
            tuple(
                (
                    _label(inquiry, row),
                    "".join(_KINDS[row["kind"]]).capitalize(),
                    *(f"{row[name]:,.0f}" for name in ("met", "raised", "expected")),
                )
                for row in rows
            ),
        ),
        hands=_telling_hands(inquiry, first) if stands_out else (),
    )


def _label(inquiry: Inquiry, row: dict[str, Any]) -> str:
    joined = " and " if row["both_ways"] else " against "
    return inquiry.name(row["who"]) + joined + inquiry.name(row["opponent"])


def _telling_hands(inquiry: Inquiry, pair: dict[str, Any]) -> tuple[Evidence, ...]:
    """Those in which the strongest cards only checked or called."""
    who, opponent = pair["who"], pair["opponent"]
    names = {who: inquiry.name(who), opponent: inquiry.name(opponent)}
    passed = passed_up(inquiry.tested, who, opponent).filter(
        col("sort") & pair["kind"] == pair["kind"], (col("person") == who) | pair["both_ways"]
    )
    found = []
    for row in passed.iter_rows(named=True):
        judge = strength_in(row["game"], row["house_rules"])
        strength = judge.on_street(row["cards"], row["board"], row["street"])
        other = names[opponent if row["person"] == who else who]
        did = f"only called {other}" if row["sort"] & FACING else f"checked when alone with {other}"
        held = f", holding {row['cards']}" if row["cards"] else ""
        note = f"{names[row['person']]} {did} ({judge.game.streets[row['street']].name}){held}."
        found.append((0.5 if strength is None else strength, row["street"], row["hand_id"], note))
    notes: dict[int, str] = {}
    for _, _, hand_id, note in sorted(found, reverse=True):
        notes.setdefault(hand_id, note)
    return tuple(Evidence(*each) for each in notes.items())[:MOST_HANDS]
