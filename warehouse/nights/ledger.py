"""What follows from a stored night's ledger: each stack, each net, and the payments."""

from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Final

from replay.wording import money
from warehouse.nights import stored
from warehouse.nights.payments import CENT, Due, dues, in_money, rounded
from warehouse.nights.stored import Entry, StoredNight

ZERO: Final = Decimal(0)


@dataclass
class Balance:
    """One player's night so far."""

    bought_in: Decimal = ZERO
    cashed_out: Decimal = ZERO
    stack: Decimal = ZERO
    adjustment: Decimal = ZERO  # their share of a count's difference
    unexplained: Decimal = ZERO  # the part of the net that nobody else has lost, and so is in no payment
    hands: int = 0
    after_hand: Decimal = ZERO  # the stack that their last recorded hand left

    @property
    def net(self) -> Decimal:
        return self.cashed_out + self.stack + self.adjustment - self.bought_in


@dataclass
class Line:
    """What one entry did."""

    entry: Entry
    number: int | None = None  # a hand's count in the night
    amounts: dict[str, Decimal] = field(default_factory=dict)  # chips gained; negative if lost or taken off
    stacks: dict[str, Decimal] = field(default_factory=dict)  # of those players, afterwards
    difference: Decimal = ZERO  # the chips counted, less those that should be there
    shares: dict[str, Decimal] = field(default_factory=dict)  # which cancel the difference
    problem: str = ""


class Tally:
    """A night's figures after the entries given to `add`, in order. Players are known by their ids."""

    def __init__(self, night: StoredNight) -> None:
        self.accounts = {player.id: Balance() for player in night.players}
        self.lines: list[Line] = []
        self.hands = 0
        self._names = {player.id: player.name for player in night.players}
        self._currency = night.currency
        self._await_count: list[Line] = []

    @property
    def problems(self) -> list[Line]:
        return [line for line in self.lines if line.problem]

    @property
    def stacks(self) -> dict[str, Decimal]:
        return {player: account.stack for player, account in self.accounts.items()}

    @property
    def nets(self) -> dict[str, Decimal]:
        return {player: account.net for player, account in self.accounts.items()}

    def add(self, entry: Entry) -> None:
        line = Line(entry)
        if entry.kind == stored.BUY_IN:
            self._buy_in(line)
        elif entry.kind == stored.CASH_OUT:
            self._cash_out(line)
        elif entry.kind == stored.COUNT:
            self._count(line)
        else:
            self._win_and_lose(line)
        line.stacks = {player: self.accounts[player].stack for player in line.amounts}
        self.lines.append(line)

    def _money(self, amount: Decimal) -> str:
        return money(amount, self._currency)

    def _buy_in(self, line: Line) -> None:
        account, amount = self.accounts[line.entry.player], line.entry.amount or ZERO
        account.bought_in += amount
        account.stack += amount
        line.amounts = {line.entry.player: amount}

    def _cash_out(self, line: Line) -> None:
        entry = line.entry
        account = self.accounts[entry.player]
        had = account.stack
        amount = had if entry.amount is None else entry.amount
        account.cashed_out += amount
        account.stack = ZERO if entry.leaves else max(had - amount, ZERO)
        line.amounts = {entry.player: -amount}
        if extra := amount + account.stack - had:
            account.unexplained += extra
            line.problem = (
                f"{self._names[entry.player]} cashed out {self._money(amount)}, but had {self._money(had)} "
                "by the ledger. Count the chips, or correct the cash-out."
            )
            self._await_count.append(line)

    def _win_and_lose(self, line: Line) -> None:
        entry = line.entry
        is_hand = entry.kind != stored.GAP
        if is_hand:
            line.number = self.hands = self.hands + 1
        line.problem = entry.problem
        for player, amount in entry.amounts.items():
            if (had := self.accounts[player].stack) + amount < 0:
                name = self._names[player]
                line.problem = (
                    f"{name} cannot lose {self._money(-amount)} from a stack of {self._money(had)}."
                )
        if line.problem:
            return
        line.amounts = entry.amounts
        uneven = sum(entry.amounts.values(), ZERO)
        for player, amount in entry.amounts.items():
            account = self.accounts[player]
            account.stack += amount
            account.hands += is_hand
            if uneven:
                account.unexplained += amount
            if entry.kind == stored.HAND:
                account.after_hand = account.stack
        if uneven:
            line.problem = (
                f"The stacks changed by {self._money(uneven)} in all, with no hand or buy-in behind it. "
                "Count the chips, or enter what happened in its place."
            )
            self._await_count.append(line)

    def _count(self, line: Line) -> None:
        """Takes the counted stacks, and shares out whatever then keeps the nets from summing to zero."""
        for player, chips in line.entry.amounts.items():
            line.amounts[player] = chips - self.accounts[player].stack
            self.accounts[player].stack = chips
        for account in self.accounts.values():
            account.unexplained = ZERO
        while self._await_count:
            self._await_count.pop().problem = ""
        line.difference = sum(self.nets.values(), ZERO)
        if line.difference:
            weights = self._weights(line.entry)
            total = Fraction(sum(weights.values()))
            exact = {
                player: -Fraction(line.difference) * Fraction(w) / total for player, w in weights.items()
            }
            whole_chips = not self._currency and line.difference == int(line.difference)
            line.shares = rounded(exact, Decimal(1) if whole_chips else CENT)
            for player, share in line.shares.items():
                self.accounts[player].adjustment += share

    def _weights(self, entry: Entry) -> dict[str, Decimal]:
        """Who bears a count's difference, and in what proportion. If that is nobody, all who played do."""
        played = {player: each for player, each in self.accounts.items() if each.bought_in or each.net}
        weights = {
            stored.BY_CHIPS: {player: each.stack for player, each in played.items()},
            stored.BY_WINNERS: {player: each.net for player, each in played.items()},
            stored.BY_ONE: {entry.player: Decimal(1)},
        }.get(entry.share, {})
        return {player: w for player, w in weights.items() if w > 0} or dict.fromkeys(played, Decimal(1))


def follow(night: StoredNight) -> Tally:
    tally = Tally(night)
    for entry in night.entries:
        tally.add(entry)
    return tally


def money_nets(night: StoredNight, tally: Tally) -> dict[str, Decimal]:
    """What each player is owed, in the money that the night is settled in. They sum to zero."""
    accounts = sorted(tally.accounts.items())  # so that a change of seats changes no payment
    return in_money({player: each.net - each.unexplained for player, each in accounts}, night.rate)


def payments(night: StoredNight, tally: Tally) -> list[Due]:
    return dues(money_nets(night, tally), night.paid)
