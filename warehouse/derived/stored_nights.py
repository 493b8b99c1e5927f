"""The nights as the pages read them, from stored summaries. Those of a stale venue are left out."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

import polars as pl

from warehouse.db.database import Database
from warehouse.derived.stale import NIGHTS, is_current
from warehouse.nights.filing import (
    Filing,
    as_renamed,
    default_groups,
    filed,
    filing_of,
    filings,
    needs_other_nights,
)
from warehouse.nights.grouping import Sitting, find_sittings
from warehouse.nights.lookup import find_ledger_night, ledger_nights, shows_samples, work_out
from warehouse.nights.night import Night, Result, Summary
from warehouse.nights.pokernow_ledgers import hand_of_log
from warehouse.nights.rows import hands_by_id

_SUMMARY = Summary._fields[:-1]
_MAY_BE_BLANK: dict[str, pl.DataType] = {  # so their types cannot be told from their values
    "started_at": pl.Datetime("us"),
    "ended_at": pl.Datetime("us"),
    "date": pl.Date(),
    "before_id": pl.Int64(),
    "after_id": pl.Int64(),
    "player_ids": pl.List(pl.Int64),
}
_MERGES = "SELECT player_id, person_id, name FROM player_people JOIN people USING (person_id) WHERE chosen"
_REMERGED = f"""SELECT player_id FROM (
    ({_MERGES} EXCEPT FROM digest.merges) UNION (FROM digest.merges EXCEPT {_MERGES}))"""


def summaries(database: Database) -> list[Summary]:
    """Every night, in its group: the latest first, and the undated last."""
    return database.cached("night summaries", lambda: _summaries(database))


def night_of(database: Database, number: int) -> Night | None:
    """The night that has this number or hand, in full; None if there is none."""
    night = find_ledger_night(database, number) or _from_log(database, hand_of_log(database, number))
    if night is None:
        return None
    others = summaries(database) if needs_other_nights(database, night) else []
    return filed(
        database, night, next((n.group for n in others if n.night_id == night.night_id), night.group)
    )


def _summaries(database: Database) -> list[Summary]:
    people: dict[int, list[Result]] = defaultdict(list)
    for row in database.rows(
        f"""SELECT night_id, {", ".join(Result._fields)} FROM digest.night_results
        WHERE {is_current(NIGHTS)} ORDER BY place"""
    ):
        people[row[0]].append(Result._make(row[1:]))
    columns = ", ".join(f'"{name}"' for name in _SUMMARY)
    samples = "true" if shows_samples(database) else "NOT is_sample"
    rows = database.rows(f"SELECT {columns} FROM digest.nights WHERE {samples} AND {is_current(NIGHTS)}")
    logged = [Summary._make((*row, people[row[0]])) for row in rows]
    ledgers = ledger_nights(database)
    known = filings(database)
    numbers = database.rows(
        """SELECT n.night_id, f.night_id FROM unnest(?::BIGINT[]) f(night_id) JOIN digest.nights n
        ON f.night_id BETWEEN first_id AND last_id AND list_contains(hand_ids, f.night_id)
        ORDER BY list_position(hand_ids, f.night_id) DESC""",
        [list(known)],
    )
    chosen = {night_id: known[number] for night_id, number in numbers if number in known}
    groups = as_renamed(
        default_groups(logged + [night.summary() for night in ledgers]),
        chosen | {night.night_id: filing_of(database, night) for night in ledgers},
    )
    found = [filed(database, night, groups[night.night_id]).summary() for night in ledgers]
    for summary in logged:
        filing, group = chosen.get(summary.night_id, Filing()), groups[summary.night_id]
        # Rounding to the cent needs more of the night than its summary holds.
        if filing.rate and (night := _from_log(database, summary.night_id)):
            found.append(filed(database, night, group).summary())
        else:
            found.append(summary._replace(group=filing.group or group, date=filing.date or summary.date))
    return sorted(found, key=Summary.order, reverse=True)


def _from_log(database: Database, hand_id: int) -> Night | None:
    found = database.rows(
        f"""SELECT hand_ids, before_id, after_id FROM digest.nights
        WHERE $1 BETWEEN first_id AND last_id AND list_contains(hand_ids, $1) AND {is_current(NIGHTS)}""",
        [hand_id],
    )
    if not found:
        return None
    hand_ids, before, after = found[0]
    hands = hands_by_id(database, [*hand_ids, *filter(None, (before, after))])
    if not hands.keys() >= set(hand_ids):  # removed this moment
        return None
    return work_out(
        database, [Sitting([hands[each] for each in hand_ids], hands.get(before), hands.get(after))]
    )[0]


def merges_changed(database: Database) -> bool:
    return bool(database.rows(f"{_REMERGED} LIMIT 1"))


def mark_merges(database: Database) -> None:
    """Makes a night stale if one of its players has been merged, unmerged or renamed."""
    database.execute(
        f"""INSERT INTO digest.stale
        SELECT nextval('digest.change_ids'), digest, venue, first_id, last_id, hands FROM (
            FROM digest.venues WHERE venue IN (
                SELECT venue FROM (SELECT venue, unnest(player_ids) AS player_id FROM digest.nights)
                WHERE player_id IN ({_REMERGED}))
            UNION ALL  -- these may be being worked out now, with the people as they were
            SELECT DISTINCT ON (digest, venue) digest, venue, first_id, last_id, 0 FROM digest.stale
        ) WHERE digest = '{NIGHTS}'"""
    )
    database.execute("DELETE FROM digest.merges")
    database.execute(f"INSERT INTO digest.merges {_MERGES}")


@contextmanager
def recomputed(database: Database, where: str, pause: Callable[[], None]) -> Iterator[dict[str, str]]:
    """Works out the nights of these `hands h`. Yields a query for each table's new rows."""
    sittings = find_sittings(database, where)
    nights, results = [], []
    for sitting, night in zip(sittings, work_out(database, sittings, pause), strict=True):
        summary = night.summary()
        nights.append(dict(zip(_SUMMARY, summary, strict=False)) | _members(sitting, night))
        results += [
            {"night_id": night.night_id, "place": place, **person._asdict()}
            for place, person in enumerate(summary.people)
        ]
    with database.view("new_nights", _frame(nights)), database.view("new_results", _frame(results)):
        rows = "SELECT n.*, r.venue FROM {} n JOIN redone_hands r ON r.hand_id = n.night_id"
        yield {"nights": rows.format("new_nights"), "night_results": rows.format("new_results")}


def _members(sitting: Sitting, night: Night) -> dict[str, Any]:
    hand_ids = [hand.hand_id for hand in sitting.hands]
    return {
        "hand_ids": hand_ids,
        "first_id": min(hand_ids),
        "last_id": max(hand_ids),
        "before_id": sitting.before and sitting.before.hand_id,
        "after_id": sitting.after and sitting.after.hand_id,
        "player_ids": night.player_ids,
    }


def _frame(rows: list[dict[str, Any]]) -> pl.DataFrame:
    """The rows as a frame, with money as text so that it stays exact."""
    if not rows:
        return pl.DataFrame(schema={"night_id": pl.Int64})
    plain = [{name: f"{it:f}" if isinstance(it, Decimal) else it for name, it in row.items()} for row in rows]
    overrides = {name: kind for name, kind in _MAY_BE_BLANK.items() if name in rows[0]}
    return pl.DataFrame(plain, schema_overrides=overrides)
