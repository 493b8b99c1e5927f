"""Whether one player passes chips to one opponent, with hopeless cards or by folding most of a stack."""

from dataclasses import replace
from functools import partial
from typing import Any

import polars as pl
from polars import col

from service.fairness import as_if_seen
from service.fairness.chance import POWER, bar
from service.fairness.given_away import FOLDED, HOPELESS, STACK, against_habit, stacks_needed
from service.fairness.measurement import MOST_HANDS, PAIR, Bars, Evidence, Inquiry, Listing, Measurement
from service.fairness.pairs import MOST_LISTED, NO_PROOF, WHO, WORTH_SHOWING, allowing_for_all
from service.fairness.strength import strength_in
from warehouse.fairness.big_pots import BIG, FEWEST_POTS, at_the_table, big_pots, unanswered_bets
from warehouse.fairness.people import hands_by_room, regulars

_METHOD = (
    f"Looks at pots of {BIG} big blinds or more each, in which a player had a hopeless hand or folded "
    "most of a stack. They should fall on each opponent about as that player's ordinary big pots do, "
    "allowing for an opponent who catches everyone out. And since nobody sees another's cards, junk "
    "should meet a strong hand no more often than the deck deals one."
)
_measurement = partial(Measurement, "chip-dumping", PAIR, "Chips passed to one opponent", method=_METHOD)
_COLUMNS = (*WHO, "did", "cases", "seen", "chance", "p", "best", "hand_ids")


def measure(inquiry: Inquiry) -> list[Measurement]:
    inquiry.progress("Following the big pots", 0)
    tested = inquiry.tested
    rooms = hands_by_room(tested)
    if not rooms:
        return [_measurement(None, 0, None, untested="There are no hands.")]
    all_pots = big_pots(tested)
    inquiry.progress("Judging the hands in big pots", 0.3)
    all_pots, all_bets = _with_strengths(all_pots), _with_starts(unanswered_bets(tested))
    present, played = at_the_table(tested, all_pots), regulars(tested, FEWEST_POTS)
    played = played.select("person", "hands").unique()
    measured = []
    for room, hands in rooms.items():
        pots, bets = all_pots.filter(col("room") == room), all_bets.filter(col("room") == room)
        if pots.is_empty():
            reason = f"No two named players have played {FEWEST_POTS} pots of {BIG} big blinds each."
            measured.append(_measurement(room, 0, None, untested=reason))
            continue
        compared = [
            *against_habit(pots, present),
            *as_if_seen.unanswered(pots, bets),
            as_if_seen.only_called(pots),
            as_if_seen.beyond_the_deck(pots, played, hands),
        ]
        able = allowing_for_all(
            pl.concat([each.select(_COLUMNS) for each in compared], how="vertical_relaxed")
        )
        found = _in_room(inquiry, room, pots, able)
        measured.append(replace(found, could_reveal=partial(_could_reveal, pots, able.height)))
    return measured


def _with_strengths(pots: pl.DataFrame) -> pl.DataFrame:
    """Adds both hands' strengths at a showdown: when most of the chips went in, and at the start."""
    found: list[tuple[float | None, ...]] = []
    wanted = ("showdown", "game", "house_rules", "cards", "opponent_cards", "board", "street")
    for showdown, game, rules, cards, opposed, board, street in pots.select(wanted).iter_rows():
        judge = strength_in(game, rules)
        both = (cards, opposed) if showdown else (None, None)
        found.append((*[judge.on_street(each, board, street) for each in both], *map(judge.at_start, both)))
    schema = dict.fromkeys(("strength", "opposed", "start", "opposed_start"), pl.Float64)
    return pots.hstack(pl.DataFrame(found, schema, orient="row"))


def _with_starts(bets: pl.DataFrame) -> pl.DataFrame:
    held = bets.select("game", "house_rules", "cards").unique()
    starts = [strength_in(game, rules).at_start(cards) for game, rules, cards in held.iter_rows()]
    return bets.join(held.with_columns(start=pl.Series(starts, dtype=pl.Float64)), held.columns, how="left")


def _in_room(inquiry: Inquiry, room: str, pots: pl.DataFrame, able: pl.DataFrame) -> Measurement:
    cases, left_out = pots["hand_id"].n_unique(), f"Pairs with under {FEWEST_POTS} big pots are left out."
    if pots["cut"].any():
        left_out += " Of so many pots, only each player's largest were judged. Filter by date for the rest."
    found = _measurement(
        room,
        cases,
        float(min(able["p"], default=1)),
        untested=left_out,
        expected="Pots that are given away fall on each opponent about as a player's other big pots do.",
        seen=f"In {cases:,} big pots, nobody gave chips to one opponent often enough to stand out.",
    )
    rows = (
        able.filter(col("seen") > 0)
        .with_columns(expected=col("cases") * col("chance"))
        .sort("p", (col("expected") + 3) / (col("seen") + 3), maintain_order=True)
        .unique(WHO, keep="first", maintain_order=True)
        .head(MOST_LISTED)
        .rows(named=True)
    )
    if not rows:
        return found
    bars, listed = [], []
    for row in rows:
        label = f"{inquiry.name(row['who'])} to {inquiry.name(row['opponent'])}"
        bars.append(bar(label, row["seen"], row["cases"], row["chance"]))
        listed.append((label, row["did"].capitalize(), f"{row['seen']:,}", f"{row['expected']:,.1f}"))
    listing = Listing(("Players", "What", "Times", "Expected"), tuple(listed))
    found, first = replace(found, picture=Bars("Pots", tuple(bars)), listing=listing), rows[0]
    if first["p"] >= WORTH_SHOWING:
        return found
    who, opponent = inquiry.name(first["who"]), inquiry.name(first["opponent"])
    seen = f"{who} {first['did']} {first['seen']:,} times against {opponent}"
    usual = f"{max(first['expected'], 1):,.0f}"
    return replace(
        found,
        expected=f"About {usual} against that opponent.",
        seen=f"{seen}.",
        concern=f"{seen}, where about {usual} would be usual. {NO_PROOF}",
        hands=_telling_hands(pots, first, who, opponent),
    )


def _could_reveal(pots: pl.DataFrame, comparisons: int, level: float) -> str:
    stacks = stacks_needed(pots, level / (comparisons + 5))
    if stacks is None:
        return "With so few at a table, only junk that meets strong hands more than they are dealt can show."
    # Not every dumped hand looks hopeless.
    return (
        f"For a typical player here, about {stacks / POWER:,.0f} stacks passed to one opponent would show, "
        "and often fewer if they were all passed in one way."
    )


def _telling_hands(pots: pl.DataFrame, pair: dict[str, Any], who: str, opponent: str) -> tuple[Evidence, ...]:
    """Those that were counted, and then the other stacks given up; the largest losses first."""
    counted = col("hand_id").is_in(pair["hand_ids"])
    theirs = pots.filter(
        col("who") == pair["who"],
        col("opponent") == pair["opponent"],
        counted | (STACK & (HOPELESS | FOLDED)),
    )
    found = []
    for pot in theirs.sort(~counted, "net_bb", "hand_id").head(MOST_HANDS).iter_rows(named=True):
        if pot["showdown"]:
            how = f" with {pot['cards']} against {opponent}'s {pot['opponent_cards']}"
        else:
            how = f", {pot['of_stack']:.0%} of the shorter stack, and folded to {opponent}"
        found.append(Evidence(pot["hand_id"], f"{who} put in {pot['risked_bb']:,.0f} big blinds{how}."))
    return tuple(found)
