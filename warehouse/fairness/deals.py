"""The cards of the tested hands, as arrays. A set of cards is an integer, as in `replay.record.cards`.

Hole cards count only where they are given: the log would have had them whatever the player did.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from replay.record.cards import NAMES, UNKNOWN
from replay.rules.games import GAMES, Game, hole_card_count
from warehouse.db.traits import format_has
from warehouse.fairness.tested import Tested
from warehouse.stats.by_variant import game_of

Sets = NDArray[np.uint64]
Numbers = NDArray[np.int64]

# An `owner` is a `player_id`. It is this for a hero with no name, and at another anonymous seat its number.
HERO = -1
SEAT_NUMBERS = range(1000)

_NO_BOARD = tuple(key for key, game in GAMES.items() if not game.places)
_DEAL_IS_TESTED = f"hand_id NOT IN (FROM recorded) AND game NOT IN {_NO_BOARD}"
_OWNER = f"coalesce(player_id, if(is_hero, {HERO}, seat))"
_BATCH = 50_000  # hands; larger arrays are slower, since they leave the processor's cache
_SHORT_FILE = 30  # hands; too few to tell what it gives, so it is judged with the rest of its folder
_KNOWN_SHARE = 0.95

_FILES = f"""
SELECT import_id, source, count(*) AS hands,
    hash(import_id, if(hands < {_SHORT_FILE}, parse_dirpath(source), source)) AS log
FROM tested WHERE {_DEAL_IS_TESTED} GROUP BY import_id, source"""

# Hands that have no number and read alike are stored once, and they are mostly folds of junk. `lost` counts
# a hand's further texts. A log that has every hand twice has lost none by that.
_LOST = """
SELECT hand_id, log, (ceil(texts / least) - 1)::BIGINT AS lost, share > 1.1 * least AS is_thinned FROM (
    SELECT *, min(texts) OVER logs AS least, avg(texts) OVER logs AS share FROM (
        SELECT hand_id, log, count(*) AS texts
        FROM (FROM tested WHERE hand_number = '') JOIN files USING (import_id, source)
        JOIN sightings USING (hand_id, import_id) GROUP BY hand_id, log, file_index)
    WINDOW logs AS (PARTITION BY log))
WHERE texts > least"""
_THINNED = "(SELECT log FROM lost WHERE is_thinned)"

# Nearly all of the cards must be known, and not just because the hands were shown down. With no hero, 50
# hands that lack no card will do, since the players may be ones who never fold.
_GIVEN = f"""
WITH owners AS (
    SELECT log, {_OWNER} AS owner, count(*) AS dealt, count(*) FILTER (is_hero) AS as_hero,
        count(*) FILTER (NOT contains(cards, '?')) AS known,
        count(*) FILTER (NOT contains(cards, '?') AND NOT s.showdown) AS unshown,
        bool_and(gives_all) AS gives_all
    FROM seats s JOIN (
        SELECT hand_id, log, {format_has("gives_all_cards")} AS gives_all
        FROM tested JOIN files USING (import_id, source) WHERE {_DEAL_IS_TESTED}) USING (hand_id)
    GROUP BY ALL),
logs AS (
    SELECT log, sum(known) = sum(dealt) AS lacks_none,
        sum(known) >= {_KNOWN_SHARE} * sum(dealt) AND (
            bool_and(gives_all) OR coalesce(sum(unshown) FILTER (as_hero = 0), 0) >= 10
            OR lacks_none AND sum(as_hero) = 0 AND max(dealt) >= 50) AS gives_everyone
    FROM owners ANTI JOIN {_THINNED} USING (log) GROUP BY log)
SELECT log, owner, gives_everyone AND lacks_none AS complete FROM owners JOIN logs USING (log)
WHERE gives_everyone OR known >= {_KNOWN_SHARE} * dealt AND (as_hero >= 5 OR unshown >= 20)"""

# In PHH a hero may have no name and change seats. Then every hand's deal gives exactly one seat's cards, and
# that seat often folds, so it is not just the winner's. Only the text tells dealt cards from shown ones.
_LONE = f"""
WITH unread AS (
    SELECT hand_id, copy_id, log FROM tested JOIN files USING (import_id, source)
    WHERE format = 'phh' AND {_DEAL_IS_TESTED} AND log NOT IN (SELECT log FROM given UNION FROM {_THINNED})
    QUALIFY bool_and(hand_id IN (SELECT hand_id FROM seats WHERE cards IS NOT NULL)) OVER (PARTITION BY log)),
dealt AS (
    SELECT hand_id, log, regexp_extract_all(text, 'd dh p[0-9]+ ([2-9TJQKA][cdhs])', 1) AS firsts
    FROM unread JOIN copies USING (hand_id, copy_id))
SELECT log, hand_id, seat FROM dealt JOIN seats USING (hand_id)
WHERE contains(cards, firsts[1]) OR firsts = []
QUALIFY bool_and(len(firsts) = 1) OVER (PARTITION BY log)
    AND count(*) FILTER (won = 0 AND NOT showdown) OVER (PARTITION BY log) >= 10"""

_BY_LETTERS = np.full((128, 128), UNKNOWN, np.int8)
for _card, _name in enumerate(NAMES):
    _BY_LETTERS[ord(_name[0]), ord(_name[1])] = _card
_BITS = np.array([1 << card for card in range(52)] + [0], np.uint64)  # the last is UNKNOWN's


@dataclass(frozen=True)
class Seats:
    """The seats whose cards are given."""

    hand: Numbers  # an index into the hands
    owner: Numbers
    is_hero: NDArray[np.bool_]
    cards: Sets  # empty where the log lacks any of them after all
    last_street: Numbers
    lost: Numbers  # how many more hands of the log read just like this one, and were not stored


@dataclass(frozen=True)
class Deals:
    """Some hands of one room and game, in the order stored."""

    room: str
    game: Game
    hand_id: Numbers
    complete: NDArray[np.bool_]  # its log gives every hole card of every hand
    boards: list[NDArray[np.int8]]  # for each board or run, a row of cards for each hand, filled with UNKNOWN
    seats: Seats

    def joined(self, sets: Sets) -> Sets:
        """For each hand, the union of its seats' sets."""
        union = np.zeros(len(self.hand_id), np.uint64)
        np.bitwise_or.at(union, self.seats.hand, sets)
        return union


def as_sets(cards: NDArray[np.int8]) -> Sets:
    """The set of each row of cards."""
    sets = np.zeros(len(cards), np.uint64)
    for column in cards.T:
        sets |= _BITS[column]
    return sets


def deals(tested: Tested, progress: Callable[[float], None]) -> Iterator[Deals]:
    """Every hand whose deal is tested, a batch at a time."""
    database = tested.database
    files = tested.frame(_FILES)
    with database.view("files", files):
        lost = tested.frame(_LOST)
        with database.view("lost", lost):
            given = tested.frame(_GIVEN)
            with database.view("given", given):
                lone = tested.frame(_LONE)
    complete = given.filter("complete")["log"].unique()
    lost = lost.group_by("hand_id").agg(pl.col("lost").max())
    starts = tested.frame(
        f"SELECT DISTINCT hand_id // {_BATCH} * {_BATCH} FROM tested WHERE {_DEAL_IS_TESTED} ORDER BY 1"
    ).to_series()
    for done, start in enumerate(starts):
        progress(done / len(starts))
        among = f"hand_id BETWEEN {start} AND {start + _BATCH - 1}"
        with database.view("files", files):
            hands = tested.frame(
                f"""SELECT hand_id, log, room, game, house_rules, board
                FROM tested JOIN files USING (import_id, source) WHERE {among} AND {_DEAL_IS_TESTED}"""
            )
        hands = (
            hands.join(lone.select("hand_id", lone_seat="seat"), "hand_id", "left")
            .join(lost, "hand_id", "left")
            .sort("hand_id")
        )
        for (room, key, rules), alike in hands.group_by("room", "game", "house_rules", maintain_order=True):
            game = game_of(key, rules)
            yield Deals(
                room,
                game,
                alike["hand_id"].to_numpy(),
                alike["log"].is_in(complete.implode()).to_numpy(),
                _boards(alike["board"], len(game.places)),
                _seats(tested, alike, given, hole_card_count(game)),
            )


def _seats(tested: Tested, hands: pl.DataFrame, given: pl.DataFrame, hole_cards: int) -> Seats:
    database, ids = tested.database, hands["hand_id"]
    with (
        database.view("batch", hands.select("hand_id", "log", "lone_seat", "lost").with_row_index()),
        database.view("given", given),
    ):
        seats = database.frame(
            f"""SELECT index::BIGINT AS hand, if(seat = lone_seat, {HERO}, owner) AS owner,
                is_hero OR lone_seat IS NOT NULL AS is_hero, cards, last_street::BIGINT AS last_street,
                coalesce(lost, 0) AS lost
            FROM (SELECT *, {_OWNER} AS owner FROM seats WHERE hand_id BETWEEN ? AND ?) s
            JOIN batch USING (hand_id) LEFT JOIN given USING (log, owner)
            WHERE seat = lone_seat OR complete IS NOT NULL""",
            [ids[0], ids[-1]],
        )
    cards = as_sets(_cards(seats["cards"], hole_cards))
    cards[np.bitwise_count(cards) != hole_cards] = 0
    hand, owner, is_hero, last_street, lost = (column.to_numpy() for column in seats.drop("cards"))
    return Seats(hand, owner, is_hero, cards, last_street, lost)


def _boards(texts: pl.Series, places: int) -> list[NDArray[np.int8]]:
    boards = texts.str.split(" / ")
    most = boards.list.len().to_numpy().max()
    return [_cards(boards.list.get(index, null_on_oob=True), places) for index in range(most)]


def _cards(texts: pl.Series, count: int) -> NDArray[np.int8]:
    """The first `count` cards of each text such as "Ah Kd"."""
    width = 3 * count
    padded = texts.fill_null("").str.pad_end(width).str.head(width)
    letters = np.frombuffer(padded.str.join().item().encode(), np.uint8).reshape(-1, width)
    return np.asarray(_BY_LETTERS[letters[:, 0::3], letters[:, 1::3]])
