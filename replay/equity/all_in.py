"""What each player would have won on average, once the betting ended with cards to come."""

from typing import Final

from replay.engine.table import NOT_YET, Player, Table
from replay.equity.tables import table_equities
from replay.equity.tally import Pause
from replay.payout.pots import Pot
from replay.ranking.best_hand import high_ranking
from replay.record.cards import all_known
from replay.record.findings import VALID
from replay.record.money import MAX_SCALE, unit
from replay.record.ruling import Ruling

# Exact for all of Hold'em and Iron Cross, and for Omaha from the flop.
ALL_IN_EFFORT: Final = 1_200_000


def is_adjustable(ruling: Ruling) -> bool:
    """Whether a valid hand's betting ended with board cards to come, and every live card is known."""
    table = ruling.table
    if table is None or table.all_in_board == NOT_YET or ruling.verdict != VALID:
        return False
    if table.live < 2 or table.all_in_board >= len(table.game.places):
        return False
    for player in table.players:
        if not player.folded and not all_known(player.cards):
            return False
    for board in table.boards:  # noqa: SIM110 (a generator is slow when compiled)
        if not all_known(board[: table.all_in_board]):
            return False
    return True


def adjusted_nets(ruling: Ruling, pause: Pause | None = None) -> dict[int, int]:
    """Each seat's average net over the cards to come, by seat number.

    They are in millionths of the hand's currency, and add up to what the real nets do.
    """
    table = ruling.table
    assert table is not None
    # Whoever mucked a known hand did so after seeing the cards.
    live = [player for player in table.players if not player.folded]
    millionths = unit(MAX_SCALE - table.hand.scale)
    expected = expected_takings(table, ruling.pots, live, table.all_in_board, ALL_IN_EFFORT, pause)
    takings = [round(chips * millionths) for chips in expected]
    paid = sum([pot.amount - pot.rake for pot in ruling.pots]) * millionths
    takings[takings.index(max(takings))] += paid - sum(takings)
    return {
        table.hand.seats[each.seat].number: takings[each.order] - (each.put + each.dead) * millionths
        for each in table.players
    }


def expected_takings(
    table: Table, pots: list[Pot], live: list[Player], dealt: int, effort: int, pause: Pause | None = None
) -> list[float]:
    """By player order: the chips won on average, after rake, from when each board had `dealt` cards.

    Folded cards count as still in the deck, so the answer is the same from every seat's log.
    """
    boards = [board[:dealt] for board in table.boards[: table.parallel_boards]]
    takings = [0.0] * len(table.players)
    for pot in pots:
        rivals = [player for player in pot.claimants if player in live] or pot.claimants[:1]
        shares = [1.0]
        if len(rivals) > 1:
            hands = [player.cards for player in rivals]
            dead = [card for player in live if player not in rivals for card in player.cards]
            shares = table_equities(
                table.game, hands, boards, dead, high_ranking(table), effort, pause
            ).shares
        for index in range(len(rivals)):
            takings[rivals[index].order] += shares[index] * (pot.amount - pot.rake)
    return takings
