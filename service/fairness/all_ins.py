"""Whether all-ins end as their equities say. docs/reference/fair-play.md gives the method."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from math import exp, log

import numpy as np
import polars as pl
from scipy import special, stats

from replay.equity.redeals import redealt_shares
from replay.record.cards import card_set, parse_cards
from replay.wording import counted, listed
from service.fairness.chance import POWER, bar
from service.fairness.measurement import DEAL, MOST_HANDS, Bar, Bars, Evidence, Inquiry, Measurement
from service.fairness.redealing import boards_of, redeals_for, round_in
from warehouse.fairness.all_ins import all_in_seats

FEWEST_ALL_INS = 20
MOST_UNKNOWN = 0.2  # of the all-ins at one kind of table; with more, the worst case would hide any rig
MARGIN = 0.016  # of a side's odds, for each folded hand that is not known

_RIGS = (0.005, 0.01, 0.02, 0.04, 0.08, 0.15, 0.3, 0.6)  # shares of all-ins that a dealer might hand out
_EFFORT = 5_000_000  # rankings for all the redeals
_MOST_BARS = 10
_STANDS_OUT = 0.01  # the p-value under which a player is pointed out
_TABLE_KIND = ("room", "in_tournament", "has_hero")

_METHOD = (
    "Each all-in with cards to come is dealt again many times from the unseen cards, which gives each hand's "
    "equity. A split pot counts as a part of a win. The real run-outs are then weighed: how much likelier "
    "would they be from a dealer who hands some of the pots to {}?"
)
_FAVOURITES = Measurement(
    "all-in-favourites",
    DEAL,
    "Favourites in all-ins",
    None,
    0,
    None,
    method=_METHOD.format("the underdog, or to the favourite, in all rounds or in one"),
    untested="There are no all-ins with cards to come.",
)
_PLAYERS = replace(
    _FAVOURITES,
    key="all-in-players",
    title="Each player's luck in all-ins",
    method=_METHOD.format("one player, or to one player's opponents") + " Every player is allowed for.",
)


@dataclass(frozen=True)
class _Finding:
    """The side that looks most favoured, out of all that one test compares."""

    evidence: float  # the logarithm of the likelihood ratio, over all sides
    group: object  # its round or player; None for all rounds
    way: str

    @property
    def p_value(self) -> float:
        return exp(-min(max(self.evidence, 0), 690))


def measure(inquiry: Inquiry) -> list[Measurement]:
    inquiry.progress("Finding the all-ins", 0)
    hands = _hands(inquiry.tested.once(all_in_seats))
    kept = hands.filter("is_kept")
    sides = _sides(kept, inquiry.progress)
    measured = []
    for room in inquiry.tested.frame("SELECT DISTINCT room FROM tested ORDER BY room")["room"]:
        here = hands.filter(room=room)
        if here.is_empty():
            measured += [replace(each, room=room) for each in (_FAVOURITES, _PLAYERS)]
        else:
            own = sides.join(here, on="hand_id", how="semi", maintain_order="left")
            measured += _in_room(room, here, own, inquiry.name)
    return measured or [_FAVOURITES, _PLAYERS]


def _hands(seats: pl.DataFrame) -> pl.DataFrame:
    """A row for each all-in, with lists of its live seats."""
    folded, cards = pl.col("folded"), pl.col("cards")
    seats = seats.with_columns(has_hero=pl.col("is_hero").any().over("hand_id"))
    # A folded hand that was shown by choice may have been shown for what came later.
    is_logged = pl.col("is_hero") | (cards.filter(folded).is_not_null().mean().over(_TABLE_KIND) > 0.95)
    return (
        seats.with_columns(is_dead=(folded & cards.is_not_null() & is_logged).fill_null(False))
        .group_by("hand_id", maintain_order=True)
        .agg(
            pl.col(*_TABLE_KIND, "copy_id", "game", "house_rules", "street", "board", "is_known").first(),
            pl.col("cards", "player_id").filter(~folded),
            is_own=(pl.col("is_own") | pl.col("is_hero")).filter(~folded),
            dead=cards.filter("is_dead").str.join(" "),
            hidden=(folded & ~pl.col("is_dead")).sum(),
        )
        # A duplicate match deals the same cards twice on purpose, and luck must not count twice.
        .filter(pl.struct("room", "board", cards.list.sort().list.join(" ")).is_first_distinct())
        .with_columns(is_kept=(~pl.col("is_known")).mean().over(_TABLE_KIND) <= MOST_UNKNOWN)
    )


def _sides(hands: pl.DataFrame, progress: Callable[[str, float], None]) -> pl.DataFrame:
    """A row for each live seat on each board. Its `share` and `equity` are null if a card is unknown."""
    redeals = redeals_for(hands, _EFFORT)
    rows: list[tuple[int, int, int, str, float | None, float | None, float, bool]] = []
    for done, hand in enumerate(hands.iter_rows(named=True)):
        if done % 500 == 0:
            progress("Dealing the all-ins again", done / hands.height)
        at, hand_id = round_in(hand), hand["hand_id"]
        margin = MARGIN * hand["hidden"]
        if not hand["is_known"]:
            for run in range(hand["board"].count("/") + 1):
                rows += [(hand_id, run, i, at.name, None, None, 0, i == 0) for i in range(len(hand["cards"]))]
            continue
        held, dead = [parse_cards(cards) for cards in hand["cards"]], card_set(parse_cards(hand["dead"]))
        for run, (board, dealt, beside) in enumerate(boards_of(hand["board"], at)):
            seed = hand["copy_id"] + run
            shares = redealt_shares(at.game, at.ranking, held, board, dealt, dead | beside, redeals, seed)
            # With the real run-out among them, sampled equities are as valid as exact ones.
            equities = [sum(each) / len(each) for each in shares]
            favourite = equities.index(max(equities))
            rows += [
                (hand_id, run, i, at.name, shares[i][0], equity, margin, i == favourite)
                for i, equity in enumerate(equities)
            ]
    schema = {"hand_id": int, "run": int, "place": int, "round": str, "share": float, "equity": float}
    sides = pl.DataFrame(rows, schema | {"margin": float, "is_favourite": bool}, orient="row")
    seats = hands.select("hand_id", "street", "board", "cards", "player_id", "is_own", live="cards")
    return sides.join(seats, on="hand_id", maintain_order="left").with_columns(
        pl.col("cards", "player_id", "is_own").list.get(pl.col("place"))
    )


def _in_room(
    room: str, hands: pl.DataFrame, sides: pl.DataFrame, name: Callable[[int], str]
) -> list[Measurement]:
    left_out = _left_out(hands)
    favourites = replace(_FAVOURITES, room=room, untested=left_out)
    players = replace(_PLAYERS, room=room, untested=left_out)
    cases = sides.filter("is_favourite")["share"].count()
    if cases < FEWEST_ALL_INS:
        why = f"It needs {FEWEST_ALL_INS} all-ins with cards to come, all shown, and has {cases}. {left_out}"
        return [replace(each, cases=cases, untested=why.strip()) for each in (favourites, players)]
    # Who won has a part in which kinds of table are kept, so every choice of them is allowed for.
    choices = 2 ** hands.select(_TABLE_KIND).n_unique() - 1
    favourites, general = _test_favourites(
        replace(favourites, cases=cases), sides.filter("is_favourite"), choices
    )
    return [
        favourites,
        _test_players(replace(players, cases=cases), sides.drop_nulls("player_id"), choices, general, name),
    ]


def _left_out(hands: pl.DataFrame) -> str:
    said = []
    if not (dropped := hands.filter(~pl.col("is_kept"))).is_empty():
        kinds = [
            ("tournaments" if in_tournament else "cash games") + ("" if has_hero else " with no hero")
            for _, in_tournament, has_hero in sorted(dropped.select(_TABLE_KIND).unique().rows())
        ]
        said.append(
            f"It leaves out {counted(dropped.height, 'all-in')} of {listed(kinds)}: too many hands there "
            "were never shown or have faulty logs, and the rest are no fair sample."
        )
    if unknown := hands.filter("is_kept", ~pl.col("is_known")).height:
        said.append(
            f"The counts leave out {counted(unknown, 'all-in')} with unknown cards or a faulty log. "
            "That may tilt them, so the test gives the room the benefit of the doubt in each."
        )
    return " ".join(said)


def _test_favourites(test: Measurement, sides: pl.DataFrame, choices: int) -> tuple[Measurement, _Finding]:
    rounds = sides.sort("street", "round")["round"].unique(maintain_order=True)
    weight = 1 / 4 / choices
    everywhere = sides.with_columns(group=pl.lit(None, pl.String), weight=weight)
    compared = pl.concat([everywhere, sides.with_columns(group="round", weight=weight / len(rounds))])
    found = _weigh({"lucky": compared, "unlucky": _opposed(compared)})
    where = "" if found.group is None else f" in the round “{found.group}”"
    pointed = sides if found.group is None else sides.filter(round=found.group)
    overall, worst = _bar("All rounds", sides), _bar("", pointed)
    winner = "Favourites" if found.way == "lucky" else "Underdogs"
    measured = replace(
        test,
        p_value=found.p_value,
        expected=f"By equity, the favourites would win {overall.expected:,.0f} of {test.cases:,} all-ins.",
        seen=f"They won {overall.seen:,}.",
        concern=f"{winner} won more often than chance allows{where}: the favourites won {worst.seen:,} of "
        f"{counted(pointed['share'].count(), 'all-in')}, against {worst.expected:,.0f} expected.",
        could_reveal=partial(_could_reveal, _opposed(sides), weight, "the underdog", "the all-ins"),
        picture=Bars(
            "All-ins won by the favourite",
            (overall, *(_bar(name.capitalize(), sides.filter(round=name)) for name in rounds[:_MOST_BARS])),
        ),
        hands=_evidence(pointed, found.way),
    )
    return measured, found


def _test_players(
    test: Measurement, sides: pl.DataFrame, choices: int, general: _Finding, name: Callable[[int], str]
) -> Measurement:
    if not sides["share"].count():
        return replace(test, cases=0, untested="The players in the all-ins are anonymous.")
    # The hero is not lost among thousands of opponents: they have half the weight, whoever else there is.
    sides = sides.with_columns(group="player_id", is_own=pl.col("is_own").any().over("player_id"))
    parts = 4 * choices * sides["is_own"].n_unique()
    sides = sides.with_columns(weight=1 / (parts * pl.col("player_id").n_unique().over("is_own")))
    behind = sides.filter(~pl.col("is_favourite") | pl.col("share").is_null())
    rescued = behind.with_columns(2 * pl.col("weight"))  # the rig that people fear has two parts of the four
    found = _weigh({"lucky": sides, "unlucky": _opposed(sides), "rescued": rescued})
    # A dealer who rescues every underdog makes loose players lucky and tight ones unlucky, which is no mark
    # against one. So favouring a player must explain the results that much better than it does.
    found = replace(found, evidence=found.evidence - max(general.evidence, 0))
    players = (
        sides.drop_nulls("share")
        .group_by("player_id")
        .agg(pl.col("is_own").first(), pl.col("weight").first(), all_ins=pl.len())
        .sort("is_own", "all_ins", "player_id", descending=True)
    )
    first, weight = players["player_id"][0], players["weight"][0]
    # While nobody stands out, the one of most interest is the hero, or else whoever was all-in most.
    if found.p_value > _STANDS_OUT:
        found = _Finding(found.evidence, first, "unlucky")
    assert isinstance(found.group, int)
    pointed = (behind if found.way == "rescued" else sides).filter(player_id=found.group)
    who, result = name(found.group), _bar("", pointed)
    all_ins = counted(pointed["share"].count(), "all-in") + (" as the underdog" * (found.way == "rescued"))
    shown = list(dict.fromkeys([found.group, *players["player_id"][:_MOST_BARS]]))[:_MOST_BARS]
    return replace(
        test,
        p_value=found.p_value,
        expected=f"By equity, {who} would win {result.expected:,.0f} of {all_ins}. "
        f"The test covers {counted(players.height, 'player')}.",
        seen=f"{who} won {result.seen:,}.",
        concern=f"{who} was {'unluckier' if found.way == 'unlucky' else 'luckier'} than chance allows, "
        f"winning {result.seen:,} of {all_ins}, against {result.expected:,.0f} expected.",
        could_reveal=partial(
            _could_reveal, sides.filter(player_id=first), weight, name(first), "their all-ins"
        ),
        picture=Bars("All-ins won", tuple(_bar(name(each), sides.filter(player_id=each)) for each in shown)),
        hands=_evidence(pointed, found.way),
    )


def _opposed(sides: pl.DataFrame) -> pl.DataFrame:
    """The same all-ins, from the side of everyone else in them."""
    return sides.with_columns(share=1 - pl.col("share"), equity=1 - pl.col("equity"))


def _most_equity() -> pl.Expr:
    """What a side's equity may truly be, given the cards that were folded unseen."""
    equity, margin = pl.col("equity"), pl.col("margin")
    return equity * (1 + margin) / (1 + equity * margin)


def _weigh(ways: dict[str, pl.DataFrame]) -> _Finding:
    """Compares a fair dealer with those who hand pots to one `group` of sides, in any of these ways.

    Under a fair dealer each likelihood ratio averages 1 at most, and so does their sum by `weight`. It
    therefore reaches 1/p at most p of the time, even if people play on or stop according to their luck.
    """
    gain = pl.when(pl.col("equity") < 1e-9).then(1).otherwise(pl.col("share") / _most_equity())
    gain = gain.fill_null(0)  # the worst case
    weighed = []
    for way, sides in ways.items():
        groups = (
            sides.group_by("group")
            .agg(
                pl.col("weight").first(), *((rig * (gain - 1)).log1p().sum().alias(str(rig)) for rig in _RIGS)
            )
            .sort("group")
        )
        ratios = special.logsumexp(groups.drop("group", "weight").to_numpy(), axis=1) - log(len(_RIGS))
        weighted = ratios + np.log(groups["weight"].to_numpy())
        weighed += [(each, group, way) for each, group in zip(weighted, groups["group"], strict=True)]
    total = special.logsumexp([each[0] for each in weighed])
    _, group, way = max(weighed, key=lambda each: each[0])
    return _Finding(float(total), group, way)


def _could_reveal(sides: pl.DataFrame, weight: float, whom: str, among: str, level: float) -> str:
    """By a normal curve for the logarithm of the likelihood ratios, and as if no pot were split."""
    alike = sides.filter(pl.col("equity") > 1e-9).group_by(pl.col("equity").round(2), "margin")
    counts = alike.agg(pl.len(), true=pl.col("equity").mean(), most=_most_equity().mean())
    count, equity, most = (counts[column].to_numpy() for column in ("len", "true", "most"))
    rigs = np.array(_RIGS)[:, None]
    lost, step = np.log1p(-rigs), np.log1p(rigs / (1 - rigs) / most)
    for percent in range(1, 101):
        wins = np.minimum(equity + percent / 100 * (1 - equity), 1)
        mean = (lost + wins * step) @ count + lost[:, 0] * sides["share"].null_count()
        spread = np.sqrt((wins * (1 - wins) * step**2) @ count)
        if special.logsumexp(mean - stats.norm.ppf(POWER) * spread) >= log(len(_RIGS) / weight / level):
            return f"A dealer who handed {whom} {percent}% of {among} would have been revealed."
    return f"These are too few to reveal even a dealer who handed {whom} all of {among}."


def _bar(label: str, sides: pl.DataFrame) -> Bar:
    won, equity, margin = (
        sides.select(
            pl.col("share").sum(), pl.col("equity").mean(), margin=(_most_equity() - pl.col("equity")).mean()
        )
        .fill_null(0)
        .row(0)
    )
    return bar(label, round(won), sides["share"].count(), equity, margin)


def _evidence(sides: pl.DataFrame, way: str) -> tuple[Evidence, ...]:
    """The least likely wins of these sides or, if they were unlucky, their least likely losses."""
    surprise = (pl.col("share") - pl.col("equity")) * (-1 if way == "unlucky" else 1)
    telling = sides.filter(surprise > 0.1).sort(-surprise, "hand_id").unique("hand_id", maintain_order=True)
    found = []
    for side in telling.head(MOST_HANDS).iter_rows(named=True):
        others = listed([cards for cards in side["live"] if cards != side["cards"]])
        ended = "won" if side["share"] == 1 else "split" if side["share"] else "lost"
        tenths = round(side["equity"] * 10)
        equity = "over 90%" if tenths == 10 else f"about {tenths}0%" if tenths else "under 10%"
        note = f"{side['cards']} had {equity} in the round “{side['round']}”, and {ended} against {others}."
        found.append(Evidence(side["hand_id"], note))
    return tuple(found)
