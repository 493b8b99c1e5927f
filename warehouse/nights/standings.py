"""Each person's results over many nights. Money is never added across groups or currencies."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import NamedTuple

from warehouse.nights.bookkeeping import ZERO
from warehouse.nights.night import Night, Result, Summary, distinct_names
from warehouse.nights.words import Local, day_of


@dataclass(frozen=True)
class Standing:
    name: str
    nets: dict[int, Decimal]  # by the night's index in `Standings.nights`
    hands: int
    bought_in: Decimal
    has_namesake: bool

    @property
    def net(self) -> Decimal:
        return sum(self.nets.values(), ZERO)

    @property
    def nights_won(self) -> int:
        return sum(net > 0 for net in self.nets.values())


@dataclass(frozen=True)
class Standings:
    group: str
    currency: str
    nights: list[Summary]  # the earliest first
    people: list[Standing]  # the biggest winner first


class Season(NamedTuple):
    """The days from `first` to `last`. Either end may be open."""

    first: date | None = None
    last: date | None = None

    @classmethod
    def of(cls, year: int | None, first: date | None, last: date | None) -> "Season":
        """The part of a year, if one is given, that lies between the two dates."""
        if year is None:
            return cls(first, last)
        return cls(max(date(year, 1, 1), first or date.min), min(date(year, 12, 31), last or date.max))

    def has(self, day: date | None) -> bool:
        """An undated night counts only if both ends are open."""
        return not any(self) if day is None else (self.first or day) <= day <= (self.last or day)


ALL_TIME = Season()


def chosen(
    nights: Sequence[Summary],
    group: str | None = None,
    season: Season = ALL_TIME,
    local: Local = datetime.date,
) -> list[Summary]:
    """The nights of a season, and of one group if it is named."""
    return [night for night in nights if group in (None, night.group) and season.has(day_of(night, local))]


def standings(nights: Sequence[Night | Summary]) -> list[Standings]:
    """A table for each group and currency, that with the most nights first. Give it the latest first."""
    alike: dict[tuple[str, str], list[Summary]] = defaultdict(list)
    for night in reversed(nights):
        summary = night.summary() if isinstance(night, Night) else night
        alike[summary.group, summary.currency].append(summary)
    tables = [Standings(*key, own, _people(own)) for key, own in alike.items()]
    return sorted(tables, key=lambda table: (-len(table.nights), table.currency, table.group))


def _nets(results: list[tuple[int, Result]]) -> dict[int, Decimal]:
    """Two players of a stored night may have been merged into one person since."""
    nets: dict[int, Decimal] = defaultdict(Decimal)
    for index, result in results:
        nets[index] += result.net
    return dict(nets)


def _people(nights: list[Summary]) -> list[Standing]:
    played = defaultdict(list)
    for index, night in enumerate(nights):
        for person in night.people:
            played[person.identity].append((index, person))
    latest = [each[-1][1] for each in played.values()]
    names = distinct_names([(person.own_name, person.room_player_id) for person in latest])
    people = [
        Standing(
            name,
            _nets(each),
            sum(person.hands for _, person in each),
            sum((person.bought_in for _, person in each), ZERO),
            name != each[-1][1].own_name,
        )
        for name, each in zip(names, played.values(), strict=True)
    ]
    return sorted(people, key=lambda standing: (-standing.net, standing.name))
