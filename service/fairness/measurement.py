"""What one test of fair play gives to the report."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

from warehouse.fairness.tested import Tested

DEAL, RAKE, PAIR = "deal", "rake", "pair"
MOST_HANDS = 50  # that one test points to


@dataclass(frozen=True)
class Inquiry:
    """What every test is given."""

    tested: Tested
    name: Callable[[int], str]  # what to call a `player_id`; names may be hidden, so never use another
    progress: Callable[[str, float], None]  # hears what is being done, and how far that is, from 0 to 1


@dataclass(frozen=True)
class Bar:
    label: str
    seen: float
    expected: float
    low: float  # from here to `high` is what chance gives this one bar 99 times in 100
    high: float


@dataclass(frozen=True)
class Bars:
    """A picture of what was seen against what was expected."""

    unit: str  # such as "Times dealt"
    bars: tuple[Bar, ...]


@dataclass(frozen=True)
class Dots:
    """A picture of hands against a rule, with at most a few hundred points."""

    x_title: str
    y_title: str
    rule: tuple[tuple[float, float], ...]  # the corners of a line
    usual: tuple[tuple[float, float], ...]
    departing: tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Listing:
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Evidence:
    hand_id: int
    note: str  # why this hand is listed


@dataclass(frozen=True)
class Measurement:
    """One test in one room, before the report sets the level for flagging it. Texts are sentences."""

    key: str  # stable, such as "dealt-pairs"
    kind: str
    title: str
    room: str | None  # as stored; None if there were no hands
    cases: int
    p_value: float | None  # allowing for every comparison within the test; None with too few cases
    _: KW_ONLY
    method: str
    untested: str = ""  # with no `p_value`, why; otherwise what was left out, if anything
    expected: str = ""
    seen: str = ""
    concern: str = ""  # the plain finding, said only if the test is flagged
    # Given the level, how large a bias these cases would have revealed 4 times in 5.
    could_reveal: Callable[[float], str] = lambda level: ""
    picture: Bars | Dots | None = None
    listing: Listing | None = None
    hands: tuple[Evidence, ...] = ()  # the most telling first


@dataclass(frozen=True)
class Luck:
    """One player's all-ins. `words` says it all in a few sentences."""

    all_ins: int
    big_blinds: float  # the result less the all-in adjusted result
    is_exact: bool  # else some equities were pending, and have been estimated
    percentile: float  # from 0 to 100: how often the same all-ins would go worse, with ties counted half
    words: str
