"""What a report on fair play says of its hands and players, apart from the tests."""

from typing import Any

import polars as pl

from warehouse.db.database import Database
from warehouse.fairness.tested import Tested
from warehouse.queries import unreadable_files
from warehouse.user.seating import ME_NAME


def last_hand_id(database: Database) -> int:
    return database.value("SELECT max(hand_id) FROM hands") or 0


def fingerprint(tested: Tested) -> tuple[Any, ...]:
    """It changes when a tested hand is removed, corrected, or seen from another seat."""
    hands = tested.frame("SELECT count(*), bit_xor(hash(hand_id, copy_id, house_rules)) FROM tested")
    copies = tested.database.value("SELECT count(*) FROM copies WHERE hand_id <= ?", [tested.last_id])
    return *hands.row(0), copies


def stored_state(database: Database) -> tuple[Any, ...]:
    """It changes with any hand or person. Unlike the revision, it does not with a note or idle work."""
    sql = """SELECT count(*), bit_xor(hash(hand_id, copy_id, house_rules, verdict, is_sample)),
        (SELECT count(*) FROM copies), (SELECT bit_xor(hash(player_id, person_id, chosen)) FROM player_people)
        FROM hands"""
    return database.cached("fair play's inputs", lambda: database.rows(sql)[0])


def hand_counts(tested: Tested) -> pl.DataFrame:
    """The hands that meet the filters, valid or not and each once, by room, format, game and verdict."""
    return tested.frame(
        f"""SELECT room, format, game, verdict, is_sample, hand_id IN (FROM recorded) AS is_recorded,
            count(*) AS hands, min(played_at) AS first, max(played_at) AS last
        FROM chosen WHERE hand_id NOT IN {unreadable_files.IDS} GROUP BY ALL"""
    )


def hand_labels(database: Database, hand_ids: list[int]) -> pl.DataFrame:
    """The log's number and time of each of these hands."""
    with database.view("wanted", pl.DataFrame({"hand_id": hand_ids}, {"hand_id": pl.Int64})):
        return database.frame(
            "SELECT hand_id, hand_number, played_at FROM hands SEMI JOIN wanted USING (hand_id)"
        )


def identities(database: Database, player_ids: list[int]) -> dict[int, tuple[str, str]]:
    """Who each player is, and their name. "Me" has the log's name, since others will read the report."""
    with database.view("wanted", pl.DataFrame({"player_id": player_ids}, {"player_id": pl.Int64})):
        rows = database.rows(
            """SELECT player_id, identity, if(i.name = ?, p.name, i.name)
            FROM player_identities i JOIN players p USING (player_id) SEMI JOIN wanted USING (player_id)""",
            [ME_NAME],
        )
    return {player_id: (identity, name) for player_id, identity, name in rows}
