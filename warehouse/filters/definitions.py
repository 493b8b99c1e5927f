"""Each filter's one definition. Queries, commands, the API, pages and the manual all take it from here."""
# ruff: noqa: RUF009 (`Filter.field` returns a dataclass field, not a shared default)

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from datetime import date, datetime
from decimal import Decimal
from typing import Any, Generic, Literal, TypeVar

from replay.facts.counting import POSITIONS
from replay.record.findings import VERDICTS
from replay.rules.games import FIXED_LIMIT, NO_LIMIT, POT_LIMIT
from replay.rules.starts import STARTS
from warehouse.filters import days, players, values
from warehouse.filters.cards import holds
from warehouse.filters.starts import has_start
from warehouse.filters.values import SHOWDOWN, ValueType, count_of, each_of, one_of
from warehouse.spots.definition import Spot
from warehouse.stats.catalogue import RATES

T = TypeVar("T")
Clause = tuple[str, list[object]]  # SQL with `?` marks, and their values
Template = str | Mapping[str, str]  # one for every value, or one by the value's text and one for any OTHER
# What a filter's SQL is: a condition on `hands h`, `seats s` or `sightings`, or a query for hand ids.
# "setting", "carried" and "name" are conditions that read only the columns of SETTING, CARRIED and NAME in
# warehouse/derived/narrow.py, and so are quicker than "hand" and "seat".
# The conditions on seats must all hold for one same seat: the chosen player's, or else anyone's.
Scope = Literal["setting", "carried", "hand", "name", "seat", "sighting", "hand ids"]

OTHER = "*"
CASH = "cash"
TOURNAMENT = "tournament"
RATES_BY_KEY = {rate.key: rate for rate in RATES}

_KNOWN_BEFORE_THE_DEAL = (
    *("since", "until", "from_time", "to_time"),
    *("tournament", "big_blind", "players_dealt", "straddled", "opponent_id", "hero", "position"),
    *("min_stack_bb", "max_stack_bb"),
)
_OF_SPOTS = ("spot", "did", "could")
_NO_OWN_HANDS = "NOT EXISTS (SELECT 1 FROM hands WHERE NOT is_sample AND verdict <> 'unreadable')"
_FOLDED = "(s.hand_id, s.seat) IN (SELECT hand_id, seat FROM actions WHERE action = 'fold' AND street = ?)"
_EFFECTIVE = """(SELECT least(s.stack_bb, max(o.stack_bb)) FROM seats o
    WHERE o.hand_id = s.hand_id AND o.seat <> s.seat
    HAVING s.stack_bb IS NOT NULL AND count(o.stack_bb) = count(*))"""
_NOTED = """h.hand_id IN (SELECT hand_id FROM hand_notes WHERE contains(lower(note), lower(?))
    UNION SELECT hand_id FROM hand_tags WHERE contains(lower(tag), lower(?)))"""


@dataclass(frozen=True)
class Filter(Generic[T]):
    """How one filter is read, tested, put into words and offered."""

    type: ValueType[T]
    sql: Template | Callable[[T], Clause]  # each `?` is the value
    help: str  # in Markdown
    _: KW_ONLY
    on: Scope = "hand"
    words: Template = ""  # follows "hands" or, for a seat, "in which Ann"; `{}` is the value
    chip: Template = ""  # by default, the words with a capital
    label: str = ""  # gives it a control under "More filters"
    metavar: str = ""  # gives it an option on the command line, and names the option's value
    parameter: str = ""  # its name in an address, if that is not its key
    bound: Literal["lower", "upper", None] = None  # if it is one end of a range
    in_zone: Callable[[T, str], Clause] | None = None  # its test in a time zone other than UTC
    narrow: str = ""  # its test of a narrow row, if that has other columns than `sql` reads
    in_decisions: bool = False  # the stored decisions have the columns of a seat that this test reads

    @property
    def of_seat(self) -> bool:
        """Whether it is about a player, and not about the hand."""
        return self.on in ("name", "seat")

    def field(self) -> T | None:
        """Makes it a field of Filters, whose name is the filter's key."""
        return field(default=None, metadata={"filter": self})

    def choose(self, template: Template, item: object) -> str:
        """The form of a template that is for this value."""
        if isinstance(template, str):
            return template
        text = self.type.write(item)
        return template[text if text in template else OTHER]

    def test(self, item: T, zone: str | None = None, narrow: bool = False) -> Clause:
        if zone and self.in_zone:
            return self.in_zone(item, zone)
        sql = self.narrow if narrow and self.narrow else self.sql
        if callable(sql):
            return sql(item)
        sql = self.choose(sql, item)
        return sql, [item] * sql.count("?")


@dataclass(frozen=True)
class Filters:
    """Which hands a figure is about. None means any. To add a filter, add a field."""

    # fmt: off
    game: str | None = Filter(
        values.TEXT, "h.game = ?", "One game, such as `holdem` or `iron-cross`.",
        on="setting", metavar="G").field()
    limit: str | None = Filter(
        one_of((NO_LIMIT, POT_LIMIT, FIXED_LIMIT)), "h.betting_limit = ?",
        "`no-limit`, `pot-limit` or `fixed-limit`.", on="setting", metavar="L").field()
    house_rules: str | None = Filter(
        values.HOUSE_RULES, "h.house_rules = ?", "`standard`, or a hand's `house_rules` as JSON.",
        on="setting", parameter="rules").field()
    since: date | None = Filter(
        values.DAY, "h.played_at >= ?::DATE", "From this day, such as `2025-03-31`, in UTC.",
        on="carried", words="from {}", metavar="DAY", bound="lower", in_zone=days.since).field()
    until: date | None = Filter(
        values.DAY, "h.played_at < ?::DATE + 1", "Up to and including this day, in UTC.",
        on="carried", words="to {}", metavar="DAY", bound="upper", in_zone=days.until).field()
    player: str | None = Filter(
        values.TEXT, players.NAMED, 'Hands dealt to this player, in any room. "me" is the logs\' hero.',
        on="name", metavar="NAME").field()
    player_id: int | None = Filter(
        values.PLAYER_ID, f"s.player_id IN ({players.SAME_PERSON})",
        "One player in one room, and those merged with them.", on="name").field()
    verdict: str | None = Filter(
        one_of(VERDICTS), "h.verdict = ?", "`valid`, `invalid`, `incomplete` or `unreadable`.",
        chip={verdict: f"{verdict.capitalize()} hands" for verdict in VERDICTS},
        on="setting", metavar="V").field()
    include_samples: bool | None = Filter(
        values.SWITCH, {"1": "true", "0": "NOT h.is_sample"},
        "Whether to include sample hands. By default, only until there are others.",
        on="setting", words={"1": "with samples", "0": "without samples"}, parameter="samples").field()
    import_id: int | None = Filter(
        values.IMPORT_ID, "import_id = ?", "The hands that this import supplied, duplicates included.",
        on="sighting", words="from {}", parameter="import").field()
    file_index: int | None = Filter(
        values.WHOLE_NUMBER, "file_index = ?", "With `import`: one of its files, counted from 0.",
        on="sighting", parameter="file").field()
    room: str | None = Filter(
        values.ROOM, "h.room = ?", "One room, such as `PokerStars`, or `none` if the log names none.",
        on="setting", words="at {}", chip="Room: {}", label="Room", metavar="NAME").field()
    kind: str | None = Filter(
        one_of((CASH, TOURNAMENT)), f"if(h.currency = '{TOURNAMENT}', '{TOURNAMENT}', '{CASH}') = ?",
        "`cash` or `tournament`.", on="setting",
        words={CASH: "in cash games", TOURNAMENT: "in tournaments"},
        chip={CASH: "Cash games", TOURNAMENT: "Tournaments"}, label="Cash or tournament", metavar="K").field()
    tournament: str | None = Filter(
        values.TOURNAMENT, "h.tournament = ?", "One tournament, by the room's number for it.",
        words="in tournament {}", chip="Tournament {}", label="Tournament number", metavar="NUMBER").field()
    currency: str | None = Filter(
        values.TEXT, "h.currency = ?", "An ISO code such as `USD`, or `play`, `tournament` or `chips`.",
        on="setting", words="played for {}", chip="{}", metavar="C").field()
    big_blind: Decimal | None = Filter(
        values.AMOUNT, "h.bb_unit = ?", "The stakes, such as `0.25`. With no blinds, the smallest bet.",
        on="carried", words="with a {}", chip="{}", label="Stakes", metavar="AMOUNT").field()
    players_dealt: int | None = Filter(
        count_of("player"), "h.players = ?", "Hands with this many players dealt in.",
        on="carried", words="with {}", chip="{}", label="Table size", metavar="N").field()
    straddled: bool | None = Filter(
        values.SWITCH, "h.straddled = ?", "Whether someone straddled.",
        words={"1": "with a straddle", "0": "with no straddle"}).field()
    min_pot_bb: float | None = Filter(
        values.BIG_BLINDS, "h.pot_bb >= ?", "Pots of at least this many big blinds.",
        words={"0": "", OTHER: "with a pot of at least {} bb"}, chip="Pot of at least {} bb",
        on="carried", label="Pot at least", metavar="BB", bound="lower").field()
    max_pot_bb: float | None = Filter(
        values.BIG_BLINDS, "h.pot_bb < ?", "Pots under this many big blinds.", words="with a pot under {} bb",
        on="carried", chip="Pot under {} bb", label="Pot under", metavar="BB", bound="upper").field()
    from_time: datetime | None = Filter(
        values.TIME, "h.played_at >= ?",
        "From this time, such as `2025-03-31T20:15:00`: UTC unless it has an offset.",
        on="carried", words="from {}", bound="lower").field()
    to_time: datetime | None = Filter(
        values.TIME, "h.played_at <= ?", "Up to and including this time.",
        on="carried", words="to {}", bound="upper").field()
    opponent_id: int | tuple[int, ...] | None = Filter(
        values.PLAYER_IDS, players.DEALT_IN,
        "Players who were all dealt in, with commas.", on="hand ids", words="against {}").field()
    ended: int | str | None = Filter(
        values.ROUND_OR_SHOWDOWN, {SHOWDOWN: "h.showdown", OTHER: "NOT h.showdown AND h.last_street = ?"},
        "`showdown`, or the street on which all but one had folded: 0 is preflop, 1 the flop.",
        words={SHOWDOWN: "ending in a showdown", OTHER: "ending {}"}).field()
    reached: int | None = Filter(
        values.ROUND, "h.last_street >= ?", "A street that the hand reached: 1 is the flop.",
        on="carried", words="reaching {}", bound="lower").field()
    winning_class: str | None = Filter(
        values.TEXT, "h.winning_class = ?", "The winning hand, such as `two pair`.",
        words="won with {}").field()
    winning_line: str | None = Filter(
        values.TEXT, "h.winning_line = ?", "The line that won, such as `row`, `column` or `either`.",
        words={"either": "won on either line", OTHER: "won on the {}"}).field()
    center_changed_leader: bool | None = Filter(
        values.SWITCH, "h.center_changed_leader = ?", "Whether the center card changed who was ahead.",
        words={"1": "with the lead changed by the center", "0": "with the lead kept at the center"}).field()
    winning_hole_cards: int | None = Filter(
        count_of("hole card"), "h.winning_hole_cards = ?",
        "The fewest hole cards that make the winning hand.", words="won with {}").field()
    wild_made_winner: bool | None = Filter(
        values.SWITCH, "h.wild_made_winner = ?", "Whether a wild card made the winner.",
        words={"1": "decided by a wild card", "0": "not decided by a wild card"}).field()
    note: str | None = Filter(
        values.TEXT, _NOTED, "Hands with this text in their note or tags.",
        words="with “{}” in the notes", chip="Notes: {}", metavar="TEXT").field()
    tag: str | None = Filter(
        values.TEXT, "h.hand_id IN (SELECT hand_id FROM hand_tags WHERE lower(tag) = lower(?))",
        "Hands with this whole tag.", words="tagged “{}”", chip="Tag: {}", label="Tag", metavar="TAG").field()
    hero: bool | None = Filter(
        values.SWITCH, "s.is_hero = ?", "Whether the player is the one whose log it is. With 0, the pool.",
        on="seat", in_decisions=True, words={"1": "was the hero", "0": "was in the pool"},
        chip={"1": "The hero's seat", "0": "The pool's seats"}).field()
    position: str | None = Filter(
        values.UPPER_CASE, "s.position = ?", "The player's position, such as `BTN`.",
        on="seat", narrow=f"s.position_order = list_position({POSITIONS}, ?::VARCHAR) - 1", in_decisions=True,
        words="sat in the {}", chip="Position: {}", label="Position", metavar="P").field()
    min_stack_bb: float | None = Filter(
        values.BIG_BLINDS, f"{_EFFECTIVE} >= ?",
        "The player's [effective stack](#effective-stack) was at least this many big blinds.",
        on="seat", narrow="s.effective_stack_bb >= ?", words="had an effective stack of at least {} bb",
        chip="Stack of at least {} bb", label="Effective stack at least", metavar="BB", bound="lower").field()
    max_stack_bb: float | None = Filter(
        values.BIG_BLINDS, f"{_EFFECTIVE} < ?", "It was under this many big blinds.",
        on="seat", narrow="s.effective_stack_bb < ?", words="had an effective stack under {} bb",
        chip="Stack under {} bb", label="Effective stack under", metavar="BB", bound="upper").field()
    cards: str | None = Filter(
        values.CARDS, lambda cards: holds("s.cards", cards),
        'The player\'s hole cards, such as `AKs`, `QQ+`, `22-55`, "AA, KK" or "Ah Kd".',
        on="seat", words="held {}", chip="Cards: {}", label="Hole cards", metavar="CARDS").field()
    spot: str | None = Filter(
        values.SPOT, "",  # its test is `had_decision`
        "The player had such a decision: a saved spot's name, or a text such as `street:flop,facing:1`.",
        on="seat", words="had a decision {}", chip="Spot: {}", label="Spot", metavar="SPOT").field()
    did: str | None = Filter(
        values.RATE_KEYS, {rate.key: rate.made_test for rate in RATES},
        "The player did this, such as `vpip`, `three_bet` or a saved spot.",
        on="seat", words="counted towards “{}”", chip="Did: {}", label="Did", metavar="RATE").field()
    could: str | None = Filter(
        values.RATE_KEYS, {rate.key: rate.chance_test for rate in RATES},
        "The player had the chance to do this.",
        on="seat", words="had a chance at “{}”", chip="Could have: {}", label="Could have", metavar="RATE",
    ).field()
    seat_showdown: bool | None = Filter(
        values.SWITCH, "s.showdown = ?", "Whether the player went to showdown.",
        on="seat", words={"1": "went to showdown", "0": "saw no showdown"}).field()
    folded_in: int | None = Filter(
        values.ROUND, _FOLDED, "The street on which the player folded: 0 is preflop, 1 the flop.",
        on="seat", narrow="s.folded_in = ?", words="folded {}").field()
    start: str | None = Filter(
        one_of(STARTS), has_start, "The player's [kind of start](equity.md#kinds-of-start), such as `flush`.",
        on="seat", words={key: f"started with “{each.name}”" for key, each in STARTS.items()},
        chip={key: f"Start: {each.name}" for key, each in STARTS.items()}).field()
    # fmt: on
    zone: str | None = None  # no filter: the IANA zone of `since` and `until`, if that is not UTC
    saved: tuple[tuple[str, Spot], ...] = ()  # no filter: spots by name, from `with_saved_spots`

    @property
    def names_player(self) -> bool:
        return self.player is not None or self.player_id is not None

    @property
    def picks_seats(self) -> bool:
        return bool(self._tests("name") or self._tests("seat") or self.spot_texts())

    @property
    def needs_seats(self) -> bool:
        """Whether a filter tests something of a seat that its stored decisions do not say."""
        plain = self.without_spots()
        return any(
            getattr(plain, key) is not None and each.on == "seat" and not each.in_decisions
            for key, each in FILTERS.items()
        )

    def spot_texts(self) -> list[tuple[str, str]]:
        """The key and the value of each filter that is a spot, or a saved spot's name."""
        given = [(key, text) for key in _OF_SPOTS for text in FILTERS[key].type.items(getattr(self, key))]
        return [(key, text) for key, text in given if _is_spot(key, text)]

    def without_spots(self) -> "Filters":
        """With only the filters that need no decisions."""
        kept = {
            key: [each for each in each_of(getattr(self, key)) if each in RATES_BY_KEY]
            for key in ("did", "could")
        }
        return replace(
            self, spot=None, did=",".join(kept["did"]) or None, could=",".join(kept["could"]) or None
        )

    def spots(self) -> list[Spot]:
        """The seat must have had a decision in each. A name must have been looked up first."""
        saved = dict(self.saved)
        found = [(key, saved.get(text) or Spot.parse(text)) for key, text in self.spot_texts()]
        # A spot with no action counts hands, and every hand is a chance of it.
        return [
            spot.chances() if key == "could" else spot
            for key, spot in found
            if key != "could" or spot.is_choice
        ]

    @property
    def picks_by_play(self) -> bool:
        """Whether a filter tests what happened after the deal, so that the results are no fair sample."""
        return any(
            getattr(self, key) is not None and each.on not in ("setting", "name", "sighting")
            for key, each in FILTERS.items()
            if key not in _KNOWN_BEFORE_THE_DEAL
        )

    def narrowed(self, **narrower: Any) -> "Filters":
        """Lists grow and ranges shrink. Any other field is replaced, and None clears one."""
        for name, new in narrower.items():
            old = getattr(self, name)
            if old is None or new is None:
                continue
            if FILTERS[name].type.several:
                both = tuple(dict.fromkeys([*each_of(old), *each_of(new)]))
                narrower[name] = ",".join(both) if isinstance(new, str) else both
            elif bound := FILTERS[name].bound:
                narrower[name] = max(old, new) if bound == "lower" else min(old, new)
        return replace(self, **narrower)

    def where(self) -> Clause:
        """A condition on `hands h`. With a player, the hands that they were dealt."""
        tests = self._hand_tests()
        if of_seat := self._seat_tests():
            sql, given = all_of(of_seat)
            tests.append(_among((f"SELECT s.hand_id FROM seats s WHERE {sql}", given)))
        return all_of(tests)

    def seat_where(self) -> Clause:
        """A condition on `seats s JOIN hands h USING (hand_id)`. With a player, only their own seats."""
        return all_of(self._hand_tests() + self._seat_tests())

    def tests(self, on: Scope, narrow: bool = False) -> list[Clause]:
        """The conditions of one scope. Those on a hand include the sightings.

        Those on a seat leave out `spots`.
        """
        tests = self._tests(on, narrow)
        if on == "setting" and self.include_samples is None:
            tests.insert(0, (f"(NOT h.is_sample OR {_NO_OWN_HANDS})", []))
        if on == "hand" and self.import_id is not None:
            sql, given = all_of(self._tests("sighting"))
            tests.append(_among((f"SELECT hand_id FROM sightings WHERE {sql}", given)))
        return tests

    def _hand_tests(self) -> list[Clause]:
        tests = self.tests("setting") + self.tests("carried") + self.tests("hand")
        return [*tests, *map(_among, self.tests("hand ids"))]

    def _seat_tests(self) -> list[Clause]:
        return self._tests("name") + self._tests("seat") + [had_decision(spot) for spot in self.spots()]

    def _tests(self, on: Scope, narrow: bool = False) -> list[Clause]:
        tests = [
            each.test(item, self.zone, narrow)
            for key, each in FILTERS.items()
            if each.on == on
            for item in each.type.items(getattr(self, key))
            if not _is_spot(key, item)
        ]
        # In brackets, so that an OR within one condition cannot reach the next.
        return tests if on == "hand ids" else [(f"({sql})", given) for sql, given in tests]


FILTERS: dict[str, Filter[Any]] = {
    each.name: each.metadata["filter"] for each in fields(Filters) if each.metadata
}


def had_decision(spot: Spot, rows: str = "decisions") -> Clause:
    """A test that seat `s` had a decision in the spot, among these rows."""
    where, given = spot.where()
    return f"((s.hand_id, s.seat) IN (SELECT hand_id, seat FROM {rows} d WHERE {where}))", given


def _is_spot(key: str, item: object) -> bool:
    return key == "spot" or (key in _OF_SPOTS and item not in RATES_BY_KEY)


def _among(ids: Clause) -> Clause:
    return f"h.hand_id IN ({ids[0]})", ids[1]


def all_of(tests: list[Clause]) -> Clause:
    return " AND ".join(sql for sql, _ in tests), [value for _, given in tests for value in given]
