"""The rows of the narrow tables that some filters choose."""

import re
from dataclasses import dataclass
from functools import partial

from warehouse.db.database import Database
from warehouse.derived.decisions import readable
from warehouse.derived.narrow import EARLY, read
from warehouse.filters.definitions import Clause, Filters, all_of, had_decision
from warehouse.user.saved_spots import with_saved_spots

# Hand ids to a string of bits: a power of two. DuckDB takes time in proportion to a string's length for
# each few thousand rows that it tests, so one string for ten million hands would take seconds.
BLOCK = 2**18
# Few hands are listed, as runs of consecutive ids. A list lets a query pass over other rows far quicker than
# a test of their bits, but each run costs it about as much as testing the bits of RUN_COST hands.
MOST_LISTED, RUN_COST = 1_000_000, 200


@dataclass(frozen=True)
class Chosen:
    """The filters as tests of narrow rows. Its methods give subqueries, to follow FROM."""

    database: Database
    settings: str  # a test of `setting_id`
    hand_tests: list[Clause]  # of the hand's other columns, as `h`
    names: str  # a test of `s.name_id`; empty if no player is named, or if `only_heroes` says it all
    seat_tests: list[Clause]  # of the seat's other columns, as `s`
    only_heroes: bool  # the player is the hero of every hand of `settings`, and has no other seat
    one_seat: bool  # no hand has two chosen seats, so counting seats counts hands

    @property
    def picks_hands_by_seat(self) -> bool:
        return bool(self.names or self.seat_tests)

    def hands(self, table: str = "hands") -> Clause:
        """The table's rows that belong to the chosen hands, whichever seat they are about."""
        tests = self.hand_tests
        if self.picks_hands_by_seat:
            # Without the settings, so that the variants of one page share the answer.
            tests = [_among_hands(self.database, self._seats("seats", self.hand_tests))]
        where, values = all_of([(self.settings, []), *tests])
        return f"(FROM {read(table)} h WHERE {where})", values

    def seats(self, table: str = "seats") -> Clause:
        """The table's rows that belong to the chosen seats. It must have the columns that filters test."""
        return self._seats(table, [(self.settings, []), *self.hand_tests])

    def opponents(self) -> Clause:
        """The other seats of the chosen hands."""
        hands, values = self.hands("seats")
        own, more = ("is_hero", []) if self.only_heroes else self._of_seat()
        return f"(FROM {hands} s WHERE NOT coalesce({own}, false))", [*values, *more]

    def _seats(self, table: str, hand_tests: list[Clause]) -> Clause:
        (of_hand, values), (of_seat, more) = all_of([("true", []), *hand_tests]), self._of_seat()
        return f"(FROM (FROM {read(table)} h WHERE {of_hand}) s WHERE {of_seat})", [*values, *more]

    def _of_seat(self) -> Clause:
        return all_of([("s.is_hero" if self.only_heroes else self.names or "true", []), *self.seat_tests])


def choose(database: Database, filters: Filters) -> Chosen:
    return database.cached(("chosen", filters), partial(_choose, database, filters))


def _choose(database: Database, filters: Filters) -> Chosen:
    spots = with_saved_spots(database, filters).spots()
    where, values = all_of(filters.tests("setting"))
    settings = database.rows(f"SELECT setting_id, hero FROM narrow.settings h WHERE {where}", values)
    hand_tests = filters.tests("carried")
    hand_tests += [_among_hands(database, (f"({ids})", given)) for ids, given in filters.tests("hand ids")]
    if of_hand := filters.tests("hand"):
        where, values = all_of(of_hand)
        hand_tests.append(_among_hands(database, (f"(FROM hands h WHERE {where})", values)))
    names, only_heroes = "", False
    if filters.names_player:
        where, values = all_of(filters.tests("name"))
        found = dict(database.rows(f"SELECT name_id, is_hero FROM narrow.names s WHERE {where}", values))
        only_heroes = all(found.values())
        if only_heroes:
            settings = [each for each in settings if each[1] in found]
        else:
            names = among("s.name_id", list(found))
    seat_tests = filters.tests("seat", narrow=True)
    own = "s.is_hero" if only_heroes else names or "true"
    decided = readable(f"(FROM {read('decisions')} s WHERE {own})")
    for spot in spots:
        if only_heroes:  # a hand has one hero, so a bit for each hand says it all
            where, values = spot.where()
            hand_tests.append(_among_hands(database, (f"(FROM {decided} d WHERE {where})", values)))
        else:
            seat_tests.append(had_decision(spot, decided))
    return Chosen(
        database,
        among("setting_id", [setting_id for setting_id, _ in settings]),
        hand_tests,
        names,
        seat_tests,
        only_heroes,
        one_seat=only_heroes or filters.position not in (None, EARLY),
    )


def _among_hands(database: Database, source: Clause) -> Clause:
    """A test that `hand_id` is among those of the subquery `source`.

    They are found once for all of a page's scans, and kept as a list if few, or else as a bit for each hand.
    """
    rows, values = source

    def find() -> Clause:
        blocks = database.rows(
            f"""SELECT min(hand_id), max(hand_id),
                bitstring_agg(hand_id & {BLOCK - 1}, 0, {BLOCK - 1})::BLOB
            FROM {rows} GROUP BY hand_id >> {BLOCK.bit_length() - 1} ORDER BY 1""",
            values,
        )
        if not blocks:
            return "false", []
        first, last = blocks[0][0], blocks[-1][1]
        within = f"hand_id BETWEEN {first} AND {last}"
        numbers = [int.from_bytes(bits) for *_, bits in blocks]
        hands = sum(each.bit_count() for each in numbers)
        if hands > last - first:
            return within, []
        runs = sum((each & ~(each >> 1)).bit_count() for each in numbers)
        are_few = hands <= MOST_LISTED and runs * RUN_COST <= last - first
        test, more = _in_runs(blocks) if are_few else _in_blocks(blocks)
        return f"{within} AND {test}", more

    return database.cached((rows, *values), find)


def _in_runs(blocks: list[tuple[int, int, bytes]]) -> Clause:
    """A test that `hand_id` is in one of the blocks' runs. DuckDB takes text far quicker than a list."""
    edges = [  # where each run begins, and the id after its end
        str(first - first % BLOCK + edge)
        for first, _, bits in blocks
        for run in re.finditer("11*", f"{int.from_bytes(bits):0{BLOCK}b}")
        for edge in run.span()
    ]
    listed = "unnest(string_split(?, ','))::BIGINT"
    test = f"hand_id IN (SELECT unnest(range(low, high)) FROM (SELECT {listed} AS low, {listed} AS high))"
    return test, [",".join(edges[::2]), ",".join(edges[1::2])]


def _in_blocks(blocks: list[tuple[int, int, bytes]]) -> Clause:
    """A test of the bit for `hand_id`, which is not below the first block, found by halving the blocks."""
    if len(blocks) == 1:
        _, last, bits = blocks[0]
        return f"(hand_id <= {last} AND get_bit(?::BLOB::BIT, (hand_id & {BLOCK - 1})::INTEGER) = 1)", [bits]
    half = len(blocks) // 2
    (lower, values), (upper, more) = _in_blocks(blocks[:half]), _in_blocks(blocks[half:])
    return f"CASE WHEN hand_id < {blocks[half][0]} THEN {lower} ELSE {upper} END", [*values, *more]


def among(column: str, codes: list[int]) -> str:
    """A range alone is far quicker than a list, and lets DuckDB skip blocks."""
    if not codes:
        return "false"
    within = f"{column} BETWEEN {min(codes)} AND {max(codes)}"
    if len(codes) > max(codes) - min(codes):
        return within
    return f"{within} AND {column} IN (SELECT unnest({sorted(codes)}))"
