"""A rollup: sums over stored rows, by a few columns. The same SQL fills it and stands in for it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

# What a rollup may be filtered by, over `hands h`. Each different set of values is stored once, with an id.
BOOK = {
    name: f"h.{name}"
    for name in ("is_sample", "verdict", "room", "game", "betting_limit", "house_rules", "currency")
}
SETTING = BOOK | {
    "bb_unit": "h.bb_unit",
    "players": "h.players",
    "straddled": "h.straddled",
    "sized": "h.pot_bb IS NOT NULL",
    "month": "date_trunc('month', h.played_at)::DATE",
}
HERO = "s.player_id || ':' || s.player"  # a setting also names the hand's hero

# All that a rate may read of a seat
FACTS = (
    *("first_made", "first_chances", "later_made", "later_chances"),
    *("later_raises", "later_calls", "later_folds", "later_rounds_played", "later_rounds_raised"),
)
_MANY_RATES = 24


@dataclass(frozen=True)
class Measure:
    """An aggregate whose values for two sets of hands add up to its value for both."""

    sql: str
    kind: str = "BIGINT"
    each: str | None = None  # for a sum of something that depends on FACTS alone, that thing


def counted(each: str) -> Measure:
    return Measure(f"sum({each})", each=each)


@dataclass(frozen=True, kw_only=True)
class Rollup:
    name: str
    parts: Mapping[str, str]  # the columns that it is split by, beside the setting
    measures: Mapping[str, Measure]  # `n` is above nought for any group that has rows
    table: str | None = None  # joined to `hands h` as `s`
    where: str = "true"
    each_hand: str | None = None  # columns that first merge a hand's rows into one, for each part
    by_book: bool = False  # too many rows to split by the whole setting
    other_seats: bool = False  # of the hands that the filters choose, the seats that they do not
    heroes_only: bool = False  # only their seats are kept

    @property
    def setting(self) -> Mapping[str, str]:
        return BOOK if self.by_book else SETTING

    @property
    def key(self) -> str:
        return "book_id" if self.by_book else "setting_id"

    def source(self, hands: str = "hands", within: str = "true") -> str:
        """`FROM ... WHERE ...`, to which further conditions may be added."""
        joined = f"(FROM {self.table} WHERE {within}) s JOIN {hands} h USING (hand_id)"
        return f"FROM {joined if self.table else f'{hands} h'} WHERE {self.where}"

    def sums(self, source: str, by: Mapping[str, str], names: Collection[str]) -> str:
        """A query for the columns `by`, and then the measures with these names."""
        measures = {name: self.measures[name] for name in names}
        columns = {name: measure.sql for name, measure in measures.items()}
        plain = {name: f"s.{name}" for name in by}
        if self.each_hand:
            merged = ", ".join([*_named(by), self.each_hand])
            source = f"FROM (SELECT {merged} {source} GROUP BY {', '.join(['s.hand_id', *by.values()])}) s"
            by = plain
        rates = {name: measure.each for name, measure in measures.items() if measure.each}
        if len(rates) >= _MANY_RATES:  # most rows are alike, so each kind is tested once
            alike = {**by, **{fact: f"s.{fact}" for fact in FACTS}}
            others = {name: sql for name, sql in columns.items() if name not in rates}
            source = f"FROM ({_grouped(source, alike, others | {'alike': 'count(*)'})}) s"
            columns = {
                name: f"sum(({rates[name]}) * s.alike)" if name in rates else f"sum(s.{name})"
                for name in names
            }
            by = plain
        return _grouped(source, by, columns)


def _named(columns: Mapping[str, str]) -> list[str]:
    return [f"{sql} AS {name}" for name, sql in columns.items()]


def _grouped(source: str, by: Mapping[str, str], sums: Mapping[str, str]) -> str:
    return f"SELECT {', '.join(_named(by) + _named(sums))} {source} GROUP BY {', '.join(by.values()) or '()'}"
