"""A finished report on fair play, as plain values that pickle and need no SciPy."""

from dataclasses import dataclass
from datetime import datetime

from service.fairness.measurement import DEAL, PAIR, RAKE, Bars, Dots, Listing, Luck
from warehouse.filters.definitions import Filters

KINDS = {DEAL: "The deal", RAKE: "The rake", PAIR: "Pairs of players"}
# How the 1% of false alarms is divided. The tests of a kind that have enough cases share its part equally.
FALSE_ALARMS = {DEAL: 0.006, RAKE: 0.001, PAIR: 0.003}


@dataclass(frozen=True)
class ListedHand:
    hand_id: int
    number: str  # the log's own; "" for none
    played_at: datetime | None
    note: str


@dataclass(frozen=True)
class Result:
    """A Measurement, once the report has set its level."""

    key: str
    kind: str
    title: str
    room: str | None
    cases: int
    p_value: float | None
    level: float  # the greatest p-value that is flagged
    method: str
    untested: str
    expected: str
    seen: str
    concern: str
    could_reveal: str
    picture: Bars | Dots | None
    listing: Listing | None
    hands: tuple[ListedHand, ...]

    @property
    def ran(self) -> bool:
        return self.p_value is not None

    @property
    def flagged(self) -> bool:
        return self.p_value is not None and self.p_value <= self.level

    @property
    def message(self) -> str:
        if not self.ran:
            return self.untested or "There are too few cases to test."
        return self.concern if self.flagged and self.concern else self.compared

    @property
    def compared(self) -> str:
        return " ".join(
            f"{name}: {text}" for name, text in [("Expected", self.expected), ("Seen", self.seen)] if text
        )


@dataclass(frozen=True)
class Room:
    room: str
    format: str  # of some of its hands
    hands: int  # valid ones


@dataclass(frozen=True)
class Coverage:
    """The hands that met the filters."""

    rooms: tuple[Room, ...]  # the largest first
    first: datetime | None
    last: datetime | None
    invalid: int
    unfinished: int  # incomplete or unreadable
    copies: int  # of hands that count once, and in no other figure here
    # Among the valid hands
    recorded: int
    without_board: int
    samples: int

    @property
    def hands(self) -> int:
        return sum(each.hands for each in self.rooms)


@dataclass(frozen=True)
class Source:
    hand_id: int
    text: str


@dataclass(frozen=True)
class Report:
    results: tuple[Result, ...]  # the flagged first, and then by room
    luck: Luck | None
    coverage: Coverage
    filters: Filters
    names_hidden: bool = False
    sources: tuple[Source, ...] = ()  # only for the printable file

    @property
    def flagged(self) -> list[Result]:
        return [each for each in self.results if each.flagged]


def room_name(room: str | None) -> str:
    """A PHH file need name no room, and its hands are then stored under the format's name."""
    return {None: "", "": "Unnamed room", "PHH": "PHH files"}.get(room, room or "")
