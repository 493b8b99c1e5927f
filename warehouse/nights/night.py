"""A night by person: results, payments, and whatever keeps the ledger from summing to zero."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from replay.wording import money
from warehouse.nights.bookkeeping import ZERO, Account, Bookkeeper, Gap, Transfer
from warehouse.nights.payments import dues, in_money
from warehouse.nights.rows import Identity, NightHand
from warehouse.nights.stored import Paid, StoredNight

HOUSE = "The house (rake)"
BIGGEST_POTS = 5
CHIPS = ("chips", "play")  # the currencies that may have a rate


@dataclass(eq=False)
class Person:
    identity: str
    own_name: str
    room_player_id: str
    accounts: list[Account]
    key: str  # what a "paid" mark calls them
    name: str = ""  # unlike any other in the night

    @cached_property
    def transfers(self) -> list[Transfer]:
        return [transfer for account in self.accounts for transfer in account.transfers]

    @property
    def buy_ins(self) -> list[Transfer]:
        return [transfer for transfer in self.transfers if transfer.amount > 0]

    @property
    def bought_in(self) -> Decimal:
        return sum((transfer.amount for transfer in self.buy_ins), ZERO)

    @property
    def cashed_out(self) -> Decimal:
        return sum((-transfer.amount for transfer in self.transfers if transfer.amount < 0), ZERO)

    @property
    def stack(self) -> Decimal:
        """What they had when last seen, unless they cashed it out."""
        return sum((account.stack or ZERO for account in self.accounts), ZERO)

    @cached_property
    def net(self) -> Decimal:
        return self.cashed_out + self.stack + self.adjustment - self.bought_in

    @property
    def adjustment(self) -> Decimal:
        """Their share of the difference that a count of the chips found."""
        return sum((account.adjustment for account in self.accounts), ZERO)

    @property
    def bounties(self) -> Decimal:
        return sum((account.bounties for account in self.accounts), ZERO)

    @property
    def inferred(self) -> bool:
        return any(transfer.inferred for transfer in self.transfers)

    @property
    def hands(self) -> int:
        return len({index for account in self.accounts for index in account.results})

    def stacks(self) -> dict[int, Decimal]:
        """Their stack by the number of the night's hands played, while they were dealt in."""
        stacks: dict[int, Decimal] = defaultdict(Decimal)
        for account in self.accounts:
            for played, stack in account.stacks.items():
                stacks[played] += stack
        return dict(sorted(stacks.items()))


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: Decimal  # in the money that the night is settled in
    paid: bool
    payer_id: str  # their `key`
    payee_id: str


class Problem(NamedTuple):
    """An entry of a stored night's ledger that the host must mend."""

    entry: str
    kind: str
    message: str


class Count(NamedTuple):
    """A count of the chips that differed from the ledger."""

    difference: Decimal  # counted, less expected
    share: str  # how the host chose to share it
    shares: dict[Person, Decimal]


class Heading(NamedTuple):
    """Which night it is."""

    night_id: int
    name: str
    room: str
    table: str
    currency: str
    is_sample: bool
    started_at: datetime | None
    ended_at: datetime | None
    date: "date | None" = None  # where it was played, if that is known
    group: str = ""  # blank if only its players can tell


class Pot(NamedTuple):
    hand: NightHand
    winners: list[str]


class Result(NamedTuple):
    """A person's night, in figures."""

    identity: str
    name: str
    own_name: str
    room_player_id: str
    net: Decimal
    hands: int
    bought_in: Decimal


class Summary(NamedTuple):
    """As much of a night as the list and the standings need, in the money that it is settled in."""

    night_id: int
    name: str
    is_sample: bool
    currency: str
    started_at: datetime | None
    ended_at: datetime | None
    hands: int
    imbalance: Decimal
    has_gaps: bool  # or problems
    date: date | None
    group: str
    people: list[Result]  # the biggest winner first

    def order(self) -> tuple[datetime, datetime, int]:
        """Sorts the undated first, and then the earliest."""
        began = self.started_at or datetime.min
        return datetime.combine(self.date or began.date(), time()), began, self.night_id

    def money(self, amount: Decimal, signed: bool = False) -> str:
        return money(amount, self.currency, signed)


class Night:
    """A night's figures, from a log or from a stored ledger. Amounts are in `currency` unless stated."""

    stored: StoredNight | None = None
    problems: Sequence[Problem] = ()
    count: Count | None = None
    rate: Decimal | None = None  # the money that one chip is worth
    rate_currency = ""
    marks: Sequence[Paid] = ()  # the payments that have been made

    def __init__(
        self,
        heading: Heading,
        books: Bookkeeper,
        identities: dict[int, Identity],
        plays: Sequence[NightHand | None] = (),
    ) -> None:
        """`plays` has the hands in order, with None for one that is known only by its result."""
        self.night_id, self.name, self.room, self.table, self.currency, self.is_sample = heading[:6]
        self.started_at, self.ended_at, self.date, self.group = heading[6:]
        self.plays = plays
        self.hands = [hand for hand in plays if hand]
        self.player_ids = list({each for account in books.accounts for each in account.player_ids} - {None})
        self.people = _ranked(self._gather(books.accounts, identities))
        self._places = {account: at for at, person in enumerate(self.people) for account in person.accounts}
        self.gaps = [gap for gap in books.gaps if gap.total]
        # These sum to zero, so the stacks are taken at their word.
        self.closed_gaps = [gap for gap in books.gaps if not gap.total and any(gap.amounts.values())]
        self.rake = sum((gap.rake for gap in books.gaps if not gap.total), books.rake)

    def _gather(self, accounts: list[Account], identities: dict[int, Identity]) -> list[Person]:
        return _people(accounts, identities)

    @property
    def played(self) -> int:
        return len(self.plays)

    @property
    def settled_in(self) -> str:
        """The currency of the payments."""
        return self.rate_currency if self.rate else self.currency

    @property
    def is_off(self) -> bool:
        """Whether the payments leave something unsettled."""
        return bool(self.gaps or self.problems)

    @property
    def bought_in(self) -> Decimal:
        return sum((person.bought_in for person in self.people), ZERO)

    @property
    def imbalance(self) -> Decimal:
        """The sum of the nets, apart from the rake. The gaps account for all of it."""
        return sum((person.net for person in self.people), self.rake)

    def money(self, amount: Decimal, signed: bool = False) -> str:
        return money(amount, self.currency, signed)

    def cash(self, amount: Decimal, signed: bool = False) -> str:
        """An amount in the money that the night is settled in."""
        return money(amount, self.settled_in, signed)

    def worth(self, amount: Decimal) -> Decimal:
        """Chips as money, to the cent if there is a rate."""
        return round(amount * self.rate, 2) if self.rate else amount

    def won(self, person: Person) -> Decimal:
        """Their net in the money that the night is settled in."""
        return self._owed[person.key] + self.worth(self.left_out.get(person, ZERO))

    def summary(self) -> Summary:
        people = [
            Result(
                *(each.identity, each.name, each.own_name, each.room_player_id),
                *(self.won(each), each.hands, self.worth(each.bought_in)),
            )
            for each in self.people
        ]
        about = (self.night_id, self.name, self.is_sample, self.settled_in, self.started_at, self.ended_at)
        off = (self.worth(self.imbalance), self.is_off)
        return Summary(*about, self.played, *off, self.date, self.group, people)

    def shares(self, gap: Gap) -> dict[Person, Decimal]:
        return self._by_person(gap.amounts)

    def _by_person(self, amounts: dict[Account, Decimal]) -> dict[Person, Decimal]:
        """The amounts that are not zero, in the order of `people`."""
        sums: dict[int, Decimal] = defaultdict(Decimal)
        for account, amount in amounts.items():
            if account in self._places:
                sums[self._places[account]] += amount
        return {self.people[place]: sums[place] for place in sorted(sums) if sums[place]}

    @cached_property
    def left_out(self) -> dict[Person, Decimal]:
        """The part of each net that lies in a gap, and so in no payment."""
        parts: dict[Person, Decimal] = defaultdict(Decimal)
        for gap in self.gaps:
            for person, share in self.shares(gap).items():
                parts[person] += share
        return {person: part for person, part in parts.items() if part}

    @cached_property
    def _owed(self) -> dict[str, Decimal]:
        """What the payments bring each person and the house, by their keys."""
        chips = {person.key: person.net - self.left_out.get(person, ZERO) for person in self.people}
        return in_money(chips | {HOUSE: self.rake}, self.rate)

    @cached_property
    def payments(self) -> list[Payment]:
        names = {person.key: person.name for person in self.people} | {HOUSE: HOUSE}
        marks = [mark for mark in self.marks if mark.payer in names and mark.payee in names]
        return [
            Payment(names[payer], names[payee], amount, paid, payer, payee)
            for payer, payee, amount, paid in dues(self._owed, marks)
        ]

    def forget_payments(self) -> None:
        """Has them worked out again, for another rate or other marks."""
        for name in ("_owed", "payments"):
            vars(self).pop(name, None)

    def biggest_pots(self) -> list[Pot]:
        hands = [(index, hand) for index, hand in enumerate(self.plays) if hand and hand.pot]
        hands.sort(key=lambda each: -(each[1].pot or ZERO))
        return [Pot(hand, self._winners(index)) for index, hand in hands[:BIGGEST_POTS]]

    def _winners(self, index: int) -> list[str]:
        return [
            person.name
            for person in self.people
            if any(account.results.get(index, ZERO) > 0 for account in person.accounts)
        ]


def distinct_names(people: list[tuple[str, str]]) -> list[str]:
    """A different name for each (name, room's id), so that two strangers are not taken for each other."""
    uses = Counter(name for name, _ in people)
    seen: Counter[str] = Counter()
    names = []
    for name, room_id in people:
        seen[name] += 1
        names.append(f"{name} ({room_id[:4] or seen[name]})" if uses[name] > 1 else name)
    return names


def _ranked(people: list[Person]) -> list[Person]:
    """Names the people apart, and returns them with the biggest winner first."""
    names = distinct_names([(person.own_name, person.room_player_id) for person in people])
    for person, name in zip(people, names, strict=True):
        person.name = name
    return sorted(people, key=lambda person: (-person.net, person.name))


def _people(accounts: list[Account], identities: dict[int, Identity]) -> list[Person]:
    """The accounts as people. Accounts that share any identity are one person's."""
    known: list[list[Identity]] = []
    holders: dict[str, list[int]] = defaultdict(list)
    for index, account in enumerate(accounts):
        own = [identities[each] for each in account.player_ids if each is not None and each in identities]
        known.append(own or [Identity(f"seat:{account.name}", account.name, False, "")])
        for identity in known[index]:
            holders[identity.key].append(index)
    people = []
    for index in reversed(range(len(accounts))):
        linked: set[int] = set()
        waiting = [index]
        while waiting:
            for identity in known[waiting.pop()]:
                found = set(holders.pop(identity.key, ())) - linked
                linked |= found
                waiting += found
        if not linked:  # a later account's person has it
            continue
        own = [identity for each in sorted(linked) for identity in known[each]]
        identity = ([each for each in own if each.merged] or own)[-1]
        held = [accounts[each] for each in sorted(linked)]
        person = Person(identity.key, identity.name, identity.room_player_id, held, identity.key)
        if person.hands or person.net or any(not each.inferred for each in person.buy_ins):
            people.append(person)
    return people[::-1]
