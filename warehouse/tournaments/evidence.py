"""Gathers all that is stored about each tournament of one person."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import Any

import polars as pl

from replay.record.findings import Finding
from replay.record.tournament import Finish, Tournament
from warehouse.db.database import Database
from warehouse.filters.definitions import Filters, all_of
from warehouse.tournaments.statements import TERMS
from warehouse.user.seating import ME, ME_NAME

Key = tuple[str, str]  # the room, and its number for the tournament


@dataclass
class Summary:
    said: Tournament  # with only the person's own finishes and the paid places
    source: str
    started_at: datetime | None
    is_sample: bool
    import_ids: list[int]
    listed: int  # finishes, of all players
    placed: int  # those of them that have a place


@dataclass
class Play:
    """The hands that the person was dealt."""

    hands: int
    is_sample: bool
    game: str | None
    limit: str | None
    first_at: datetime | None
    last_hand_id: int
    comebacks: int  # hands in which they lost every chip, and yet played on
    is_out: bool  # they lost every chip in the last hand
    last_place: int | None  # among the players of that hand, if they were out or the only one left


@dataclass
class Evidence:
    names: set[str] = field(default_factory=set)  # the person's, in this tournament
    summaries: list[Summary] = field(default_factory=list)  # in the order stored
    play: Play | None = None
    logged: Tournament | None = None  # what the hands state, with the finishes in the order played
    last_hand_finish: Finish | None = None  # the person's own, in their last hand
    entered: dict[str, Any] = field(default_factory=dict)
    once_recorded: dict[str, Any] = field(default_factory=dict)  # the currencies, when that was entered


# Hands may be stored newest first, and several may share a second.
PLAY_ORDER = "h.played_at, length(h.hand_number), h.hand_number, h.hand_id"

# A summary that does not say whose it is counts as that of anyone whom it lists.
_LISTED = """(
    SELECT copy_id, room, tournament, f.player_id, f.player, hero IN ('', f.player) AS is_hero
    FROM tournament_finishes f JOIN tournament_statements t USING (copy_id) WHERE t.hand_id IS NULL
    UNION SELECT copy_id, room, tournament, hero_id, hero, true
    FROM tournament_statements WHERE hand_id IS NULL AND hero <> '')"""

# Two players who are both taken for "me" are two people if they entered one tournament. Then those whom the
# user chose count, or else the one with most hands.
_NAMES = f"""
SELECT room, tournament, player FROM (
    SELECT room, tournament, s.player_id, s.player, count(*) AS hands
    FROM seats s JOIN hands h USING (hand_id) WHERE tournament <> '' AND {{seat}} GROUP BY ALL
    UNION ALL SELECT room, tournament, player_id, player, 0 FROM {_LISTED} s
    WHERE tournament <> '' AND ({{seat}} OR s.player = ?)
) LEFT JOIN player_people USING (player_id)
QUALIFY player = '' OR coalesce(chosen, false) OR player_id = first(player_id) OVER (
    PARTITION BY room, tournament ORDER BY player = '', chosen DESC, hands DESC, player)"""

_SUMMARIES = f"""
SELECT room, tournament, copy_id, hero, betting_limit, {", ".join(f"t.{name}" for name in TERMS)},
    source, started_at, is_sample, import_ids, coalesce(listed, 0), coalesce(placed, 0)
FROM tournament_statements t SEMI JOIN own USING (room, tournament) JOIN (
    SELECT copy_id, min((import_id, file_index, line)) AS seen, arg_min(source, import_id) AS source,
        bool_and(is_sample) AS is_sample, list(DISTINCT import_id) AS import_ids
    FROM summary_files JOIN imports USING (import_id) JOIN import_files USING (import_id, file_index)
    GROUP BY copy_id
) USING (copy_id) LEFT JOIN (
    SELECT copy_id, count(*) AS listed, count(place) AS placed FROM tournament_finishes GROUP BY copy_id
) USING (copy_id) ORDER BY seen"""

_FINISH = "f.player, f.line, f.place, f.prize, f.ticket, f.bounties"
_SUMMARY_FINISHES = f"""
SELECT copy_id, {_FINISH} FROM tournament_finishes f
JOIN (FROM tournament_statements WHERE hand_id IS NULL) t USING (copy_id)
WHERE f.prize > 0 OR f.ticket <> '' OR (t.room, t.tournament, f.player) IN (FROM own) ORDER BY finish_index"""

_PLAY = f"""
WITH dealt AS (
    SELECT h.*, s.stack, s.stack + s.net AS left_with,
        row_number() OVER (PARTITION BY h.room, h.tournament ORDER BY {PLAY_ORDER}) AS turn
    FROM hands h JOIN seats s USING (hand_id) WHERE (h.room, h.tournament, s.player) IN (FROM own)
), played AS (
    SELECT room, tournament, count(*) AS hands, bool_and(is_sample) AS is_sample, mode(game) AS game,
        mode(betting_limit) AS betting_limit, min(played_at) AS first_at, arg_max(hand_id, turn) AS hand_id,
        count(*) FILTER (left_with = 0 AND verdict = 'valid') AS busts, arg_max(stack, turn) AS own_stack,
        arg_max(coalesce(left_with = 0 AND verdict = 'valid', false), turn) AS is_out
    FROM dealt GROUP BY ALL
)
SELECT room, tournament, hands, is_sample, game, betting_limit, first_at, hand_id, busts - is_out::INTEGER,
    is_out, CASE WHEN is_out THEN 1 + count(*) FILTER (stack + net > 0 OR stack > own_stack)
        WHEN count(*) FILTER (stack + net = 0) = count(*) - 1 THEN 1 END
FROM played JOIN seats USING (hand_id)
GROUP BY room, tournament, hands, is_sample, game, betting_limit, first_at, hand_id, busts, is_out"""

# A hand tells of its own rebuys and add-ons, and only of its hero's.
_OF_HANDS = {
    "name": "mode(nullif(name, ''))",
    "entries": "max(entries) FILTER (is_own)",
    "rebuys": "sum(rebuys) FILTER (is_own)",
    "add_ons": "sum(add_ons) FILTER (is_own)",
    "entrants": "max(entrants)",
    "prize_pool": "max(prize_pool)",
    "lists_everyone": "false",
    "knockout": "bool_or(knockout)",
}
_LOGGED = f"""
SELECT room, tournament, {", ".join(_OF_HANDS.get(name, f"mode({name})") for name in TERMS)},
    epoch(min(started_at))::BIGINT
FROM (
    SELECT *, (room, tournament, hero) IN (FROM own) AS is_own
    FROM tournament_statements SEMI JOIN own USING (room, tournament) WHERE hand_id IS NOT NULL
) GROUP BY room, tournament"""

_LOGGED_FINISHES = f"""
SELECT h.room, h.tournament, hand_id, {_FINISH} FROM tournament_finishes f JOIN hands h USING (hand_id)
SEMI JOIN own USING (room, tournament) ORDER BY {PLAY_ORDER}, f.line"""


def gather(database: Database, player: str | None, player_id: int | None) -> dict[Key, Evidence]:
    """The evidence on each tournament of the person whom the filters `player` and `player_id` name."""
    is_me = _is_me(database, player, player_id)
    seat, values = all_of(Filters(player=player, player_id=player_id).tests("name"))
    # A summary may call its hero only "you". Another's name may be known from summaries alone.
    also = "" if is_me else player if player_id is None else None
    names = database.frame(_NAMES.format(seat=seat), [*values, *values, also]).unique()
    found: defaultdict[Key, Evidence] = defaultdict(Evidence)
    for room, number, name in names.iter_rows():
        found[room, number].names.add(name)
    if found:
        with database.view("own", names.cast(pl.String)):
            _add_summaries(database, found)
            _add_hands(database, found)
    if is_me:
        for row in database.frame("FROM entered_results").iter_rows(named=True):
            key = row.pop("room"), row.pop("tournament")
            found[key].once_recorded = {
                name: row.pop(f"recorded_{name}") for name in ("currency", "prize_currency")
            }
            found[key].entered = {name: value for name, value in row.items() if value is not None}
    return dict(found)


def _is_me(database: Database, player: str | None, player_id: int | None) -> bool:
    sql = f"""FROM player_people JOIN people USING (person_id) LEFT JOIN players p USING (player_id)
        WHERE person_id = {ME} AND chosen AND (player_id = $2 OR $1 IN (people.name, p.name))"""
    return player == ME_NAME or bool(database.rows(sql, [player, player_id]))


def _add_summaries(database: Database, found: dict[Key, Evidence]) -> None:
    by_copy: dict[int, Tournament] = {}
    for room, number, copy_id, hero, limit, *rest in database.rows(_SUMMARIES):
        said = Tournament(room, number, hero=hero, limit=limit, **dict(zip(TERMS, rest, strict=False)))
        found[room, number].summaries.append(Summary(said, *rest[len(TERMS) :]))
        by_copy[copy_id] = said
    for copy_id, *finish in database.rows(_SUMMARY_FINISHES):
        if copy_id in by_copy:
            by_copy[copy_id].finishes.append(Finish(*finish))
    for copy_id, *finding in database.rows(
        "SELECT copy_id, code, line, message FROM tournament_findings WHERE hand_id IS NULL ORDER BY line"
    ):
        if copy_id in by_copy:
            by_copy[copy_id].findings.append(Finding(*finding))


def _add_hands(database: Database, found: dict[Key, Evidence]) -> None:
    for room, number, *play in database.rows(_PLAY):
        found[room, number].play = Play(*play)
    for room, number, *terms, started_at in database.rows(_LOGGED):
        stated = dict(zip(TERMS, terms, strict=True))
        found[room, number].logged = Tournament(room, number, started_at=started_at, **stated)
    for room, number, hand_id, *columns in database.rows(_LOGGED_FINISHES):
        evidence, finish = found[room, number], Finish(*columns)
        if evidence.logged is not None:
            evidence.logged.finishes.append(finish)
        if (
            evidence.play is not None
            and hand_id == evidence.play.last_hand_id
            and finish.player in evidence.names
        ):
            # While others may still register, a room says that a player has finished, but gives no place.
            if evidence.play.is_out and not has_ended(finish) and finish.bounties is None:
                finish.prize = Decimal(0)
            evidence.last_hand_finish = finish if has_ended(finish) else None


def has_ended(finish: Finish) -> bool:
    """False of a player who is still playing, or who only won a bounty."""
    return finish.place is not None or finish.prize is not None or bool(finish.ticket)


def total(amounts: list[Decimal | None]) -> Decimal | None:
    """The sum of those that are stated, or None if none is."""
    stated = [each for each in amounts if each is not None]
    return sum(stated, Decimal(0)) if stated else None
