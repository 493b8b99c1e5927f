"""How lucky a player was in their all-ins, in big blinds and as a percentile."""

from dataclasses import dataclass
from itertools import accumulate
from math import sqrt
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from replay.equity.all_in import ALL_IN_EFFORT
from replay.equity.redeals import redealt_shares
from replay.equity.runouts import exact_cost
from replay.equity.tables import table_equities
from replay.record.cards import card_set, parse_cards
from replay.wording import counted
from service.fairness.measurement import Inquiry, Luck
from service.fairness.redealing import boards_of, redeals_for, round_in
from warehouse.fairness.all_ins import all_in_seats

_EFFORT = 1_000_000  # rankings for all the redeals
_EXACT_EFFORT = 15_000_000  # the most to spend on working out the equities that are pending
_ESTIMATING_EFFORT = 4_000_000  # for the redeals, where they must stand in for those
_LIVES = 10_000  # times that the same all-ins are lived again
_DRAWN = 200  # all-ins with the largest pots; the others add up to a normal curve


@dataclass(frozen=True)
class _Played:
    """Some all-ins, in big blinds above what their equity was worth."""

    luck: float
    doubt: float  # its variance, from equities that were estimated
    lives: NDArray[np.float64]  # what `luck` might as well have been


def how_lucky(inquiry: Inquiry) -> Luck | None:
    """The luck of the filters' player, or else of "me".

    None if they have no all-in with known cards, or if the filters choose hands by how they went.
    """
    tested = inquiry.tested
    if tested.filters.picks_by_play:
        return None
    hands = _own_hands(inquiry)
    count, unknown = int(hands["is_known"].sum()), int((~hands["is_known"]).sum())
    if not count:
        return None
    played, player_id = _played(inquiry, hands.filter("is_known")), hands["player_id"][0]
    luck, error = played.luck, 2 * sqrt(played.doubt)
    percentile = 50 + 50 * float(np.sign(np.round(luck - played.lives, 3)).mean())
    is_exact = error < 0.05
    is_me = player_id is None or not tested.filters.names_player or tested.filters.player == "me"
    who, whose = ("you", "your") if is_me else (inquiry.name(player_id or 0), "their")
    amount = f"{abs(luck):,.1f}" if is_exact else f"about {abs(luck):,.0f}"
    often = "over 99" if percentile > 99 else "under 1" if percentile < 1 else f"{percentile:.0f}"
    words = (
        f"In {counted(count, 'all-in')}, {who} got {amount} big blinds {'less' if luck < 0 else 'more'} than "
        f"{whose} cards were worth. As a percentile of luck, where 50 is average and 100 the luckiest, "
        f"that is {often}."
    )
    if not is_exact:
        words += f" Until the all-in adjusted results are worked out, it may be {error:,.0f} big blinds off."
    if unknown:
        words += f" It leaves out {unknown:,} with unknown cards, and it is mostly losers who hide theirs."
    return Luck(count, luck, is_exact, percentile, words)


def _own_hands(inquiry: Inquiry) -> pl.DataFrame:
    """A row for each of the player's all-ins, the largest first."""
    live = ~pl.col("folded")
    # As on the Player page, whoever cashed out or insured has sold their luck.
    own = pl.col("is_own") & live & ~pl.col("cashed_out")
    return (
        inquiry.tested.once(all_in_seats)
        .filter(
            own.any().over("hand_id"), pl.col("bb_unit") > 0, pl.col("is_valid"), pl.col("won").is_not_null()
        )
        .with_columns(is_own=own)
        .group_by("hand_id")
        .agg(
            pl.col("copy_id", "game", "house_rules", "street", "board", "bb_unit").first(),
            pl.col("is_known").first(),
            pl.col("cards", "bet", "is_own").filter(live),
            pl.col("player_id").filter("is_own").first(),
            pl.col("won").filter("is_own").sum(),
            luck=pl.col("luck").filter("is_own").mean() * pl.col("is_own").sum(),
            bets="bet",
            dead=pl.col("dead").sum(),
            paid=pl.col("won").sum(),
        )
        .sort(pl.col("paid") / pl.col("bb_unit"), "copy_id", descending=True)
    )


def _played(inquiry: Inquiry, known: pl.DataFrame) -> _Played:
    pending = known.filter(pl.col("luck").is_null())
    costs = accumulate(_AllIn(hand).exact_cost() for hand in pending.iter_rows(named=True))
    estimates = any(cost > _EXACT_EFFORT for cost in costs)
    redeals = redeals_for(known, _ESTIMATING_EFFORT if estimates else _EFFORT)
    chance = np.random.default_rng(0)
    luck, doubt, lives, variance = 0.0, 0.0, np.zeros(_LIVES), 0.0
    for count, hand in enumerate(known.iter_rows(named=True)):
        if count % 100 == 0:
            inquiry.progress("Weighing luck", count / known.height)
        all_in, unit = _AllIn(hand), hand["bb_unit"]
        takings = all_in.takings(redeals) / unit
        spread = float(takings.var(ddof=1))
        if hand["luck"] is not None:
            worth = (hand["won"] - hand["luck"]) / unit
        elif estimates:
            worth = float(takings[1:].mean())
            doubt += spread / redeals
        else:
            worth = all_in.worth() / unit
        luck += hand["won"] / unit - worth
        if count < _DRAWN:
            lives += chance.choice(takings - worth, _LIVES, p=_even_chances(takings - worth))
        else:
            variance += spread
    lives += chance.normal(0, sqrt(variance), _LIVES)
    return _Played(luck, doubt, lives)


def _even_chances(swings: NDArray[np.float64]) -> NDArray[np.float64]:
    """Chances for a sample of swings, as equal as they can be while the swings average 0, as all do."""
    weights = np.maximum(1 - swings.mean() * (swings - swings.mean()) / max(swings.var(), 1e-12), 1e-12)
    return np.asarray(weights / weights.sum())


class _AllIn:
    """The pots that the player could win, after rake. Folded cards count as unseen, as on the Player page."""

    def __init__(self, hand: dict[str, Any]) -> None:
        self.round = round_in(hand)
        self.seed: int = hand["copy_id"]
        self.is_own: list[bool] = hand["is_own"]
        self.hands = [parse_cards(cards) for cards in hand["cards"]]
        self.boards = boards_of(hand["board"], self.round)
        self.pots: list[tuple[float, list[int]]] = []  # each with those who may win it
        after_rake, below = hand["paid"] / ((sum(hand["bets"]) + hand["dead"]) or 1), 0.0
        for level in sorted(set(hand["bet"])):
            upto = hand["dead"] + sum(min(bet, level) for bet in hand["bets"])
            rivals = [at for at, bet in enumerate(hand["bet"]) if bet >= level]
            if any(self.is_own[at] for at in rivals):
                self.pots.append(((upto - below) * after_rake, rivals))
            below = upto

    def takings(self, redeals: int) -> NDArray[np.float64]:
        """What the player takes on the real boards, and then on each redeal."""
        total = np.zeros(redeals + 1)
        for amount, rivals in self.pots:
            hands, others = [self.hands[at] for at in rivals], card_set(self._others(rivals))
            for index, board in enumerate(self.boards):
                shares = redealt_shares(
                    self.round.game,
                    self.round.ranking,
                    hands,
                    board.cards,
                    board.dealt,
                    others | board.beside,
                    redeals,
                    self.seed + index,
                )
                for at, share in zip(rivals, shares, strict=True):
                    if self.is_own[at]:
                        runs = share * (redeals // len(share) + 1)  # a last card has fewer than that
                        total += np.array(runs[: redeals + 1]) * (amount / len(self.boards))
        return total

    def exact_cost(self) -> int:
        dealt = self.boards[0].cards[: self.round.dealt]
        cost = exact_cost(self.round.game, self.round.ranking, self.hands, dealt, 0)
        return len(self.pots) * min(cost, ALL_IN_EFFORT)

    def worth(self) -> float:
        """What the player takes on average, as the adjusted result will have it."""
        # Further runs begin alike, and change no equity.
        boards = [*map(list, {tuple(board.cards[: self.round.dealt]): 0 for board in self.boards})]
        total = 0.0
        for amount, rivals in self.pots:
            hands, shares = [self.hands[at] for at in rivals], [1.0]
            if len(rivals) > 1:
                shares = table_equities(
                    self.round.game, hands, boards, self._others(rivals), self.round.ranking, ALL_IN_EFFORT
                ).shares
            total += amount * sum(share for at, share in zip(rivals, shares, strict=True) if self.is_own[at])
        return total

    def _others(self, rivals: list[int]) -> list[int]:
        return [card for at, hand in enumerate(self.hands) if at not in rivals for card in hand]
