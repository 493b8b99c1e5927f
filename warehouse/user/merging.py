"""Which players are the same person. No hand is touched, so every choice outlasts imports and removals.

A change raises ValueError, in words for the user, when it cannot be made.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count

from warehouse.db.database import Database
from warehouse.user import seating
from warehouse.user.seating import AMONG_IDS, ME, ME_NAME

LONGEST_NAME = 80


def merge(database: Database, player_ids: Sequence[int], name: str | None = None) -> str:
    """Makes one person of these players and of those already merged with them. Returns the name."""
    with _changing(database):
        members = _with_merged(database, player_ids)
        if len(members) < 2:
            raise ValueError("Choose at least two players to merge.")
        person_id = _unite(database, members, as_me=_includes_me(database, members, in_doubt=True))
        if name is not None:
            _set_name(database, person_id, name)
        return _name_of(database, person_id)


def merge_pairs(database: Database, pairs: Sequence[tuple[int, int]]) -> list[str]:
    """Merges each pair in turn, but skips any that cannot be one person. Returns why each was skipped."""
    skipped = []
    for pair in pairs:
        try:
            _refuse_if_dismissed(database, pair)
            merge(database, pair)
        except ValueError as error:
            skipped.append(str(error))
    return skipped


def rename(database: Database, player_id: int, name: str) -> str:
    with _changing(database):
        members = _with_merged(database, [player_id])
        person_id = _unite(database, members, as_me=_includes_me(database, members))
        _set_name(database, person_id, name)
        return _name_of(database, person_id)


def unmerge(database: Database, player_id: int) -> None:
    """Takes the player out of their person, whose other players stay merged."""
    with _changing(database):
        _take_out(database, player_id)


def choose_me(database: Database, player_id: int, instead: bool = False) -> list[str]:
    """Adds the player, and those merged with them, to "me".

    With `instead`, any of my players who sat with them stop being "me". Returns the names of those.
    """
    with _changing(database):
        members = _with_merged(database, [player_id])
        rivals = _mine_who_met(database, members) if instead else []
        for rival in rivals:
            _take_out(database, rival)
        _unite(database, members, as_me=True)
        return _own_names(database, rivals)


def disown(database: Database, player_id: int) -> None:
    """The player is not "me", whatever a log says. Those merged with them stay merged."""
    with _changing(database):
        members = _with_merged(database, [player_id])
        person_id = _person_of(database, player_id)
        if person_id is None:
            _assign(database, members, None)
        elif person_id == ME:
            name = _name_of(database, ME)
            _assign(database, members, None)
            if len(members) > 1 or name not in (ME_NAME, *_own_names(database, members)):
                _assign(database, members, _new_person(database, _free_name(database, name)))


def dismiss(database: Database, player_id: int, other_id: int) -> None:
    """Stops suggesting that these two are one person."""
    pair = sorted((player_id, other_id))
    with database.transaction():
        _with_merged(database, pair)
        database.execute("INSERT INTO dismissed_matches SELECT ?, ? EXCEPT FROM dismissed_matches", pair)


def restore_dismissed(database: Database) -> None:
    with database.transaction():
        database.execute("DELETE FROM dismissed_matches")


@contextmanager
def _changing(database: Database) -> Iterator[None]:
    with database.transaction():
        yield
        seating.settle(database.cursor())


def _take_out(database: Database, player_id: int) -> None:
    rest = [each for each in _with_merged(database, [player_id]) if each != player_id]
    if database.rows("FROM player_people WHERE player_id = ? AND person_id < 0", [player_id]):
        _release(database, player_id)  # they were set aside, and so do not return
        return
    person_id = _person_of(database, player_id)
    if person_id is None:
        raise ValueError(f"{_own_names(database, [player_id])[0]} is not merged with anyone.")
    _release(database, player_id)
    name, names = _name_of(database, person_id), _own_names(database, rest)
    if names and name in _own_names(database, [player_id]) and name not in names:
        _set_name(database, person_id, _free_name(database, names[0]))  # the name leaves with its owner
    if len(rest) == 1 and person_id != ME and [_name_of(database, person_id)] == names:
        _release(database, rest[0])
    _forget_empty_people(database)


def _mine_who_met(database: Database, members: list[int]) -> list[int]:
    """The other players chosen as "me" who sat in a hand with one of these."""
    sql = f"""SELECT DISTINCT player_id FROM seats JOIN player_people USING (player_id)
        WHERE chosen AND person_id = {ME} AND player_id NOT {AMONG_IDS}
            AND hand_id IN (SELECT hand_id FROM seats WHERE player_id {AMONG_IDS})"""
    return [player_id for (player_id,) in database.rows(sql, [members, members])]


def _with_merged(database: Database, player_ids: Sequence[int]) -> list[int]:
    wanted = list(player_ids)
    known = {row[0] for row in database.rows(f"FROM player_identities WHERE player_id {AMONG_IDS}", [wanted])}
    if unknown := set(wanted) - known:
        raise ValueError(f"There is no player {min(unknown)}. Their hands may have been removed.")
    merged = database.rows(
        f"""SELECT player_id FROM player_people WHERE chosen AND person_id IN (
            SELECT person_id FROM player_people WHERE chosen AND player_id {AMONG_IDS})""",
        [wanted],
    )
    return sorted(known | {row[0] for row in merged})


def _includes_me(database: Database, members: list[int], in_doubt: bool = False) -> bool:
    """Whether one of these players is "me". A log's hero is, until the user has said who they are.

    A hero in a room where heroes sat together counts only with `in_doubt`.
    """
    sql = f"""SELECT count(*) > 0 FROM player_people
        WHERE (person_id = {ME} OR (? AND person_id IS NULL AND NOT chosen)) AND player_id {AMONG_IDS}
        AND (chosen OR NOT EXISTS (FROM player_people WHERE person_id = {ME} AND chosen))"""
    return bool(database.value(sql, [in_doubt, members]))


def _unite(database: Database, members: list[int], as_me: bool) -> int:
    people = database.rows(
        f"""SELECT person_id, name FROM people JOIN player_people USING (person_id)
        WHERE chosen AND (player_id {AMONG_IDS} OR (? AND person_id = {ME}))
        GROUP BY 1, 2 ORDER BY person_id <> {ME}, count(*) DESC, person_id""",
        [members, as_me],
    )
    person_id, name = people[0] if people else (None, _free_name(database, _own_names(database, members)[0]))
    person_id = ME if as_me else person_id or _new_person(database, name)
    _assign(database, members, person_id)
    database.execute("UPDATE people SET name = ? WHERE person_id = ?", [name, person_id])
    _refuse_if_they_met(database, person_id)
    return person_id


def _refuse_if_they_met(database: Database, person_id: int) -> None:
    """Raises ValueError if two of the person's players sat in one hand, which would count twice."""
    met = database.rows(
        """SELECT min(player), max(player), hand_id FROM seats
        WHERE player_id IN (SELECT player_id FROM player_people WHERE chosen AND person_id = ?)
        GROUP BY hand_id HAVING min(player_id) <> max(player_id) ORDER BY hand_id LIMIT 1""",
        [person_id],
    )
    if met:
        one, other, hand_id = met[0]
        number = database.value("SELECT hand_number FROM hands WHERE hand_id = ?", [hand_id])
        hand = f"hand {number}" if number else "a hand"
        hint = " First say which of them is not you." if person_id == ME else ""
        raise ValueError(f"{one} and {other} sat in {hand} together, so they cannot be one person.{hint}")


def _refuse_if_dismissed(database: Database, pair: tuple[int, int]) -> None:
    """Raises ValueError if the merge would join, through others, two whom the user has told apart."""
    one, other = (_with_merged(database, [each]) for each in pair)
    across = f"(player_id {AMONG_IDS} AND other_player_id {AMONG_IDS})"
    apart = database.rows(f"FROM dismissed_matches WHERE {across} OR {across}", [one, other, other, one])
    if apart and one != other:
        names = " and ".join(_own_names(database, [each])[0] for each in apart[0])
        raise ValueError(f"You said that {names} are not one person.")


def _assign(database: Database, members: list[int], person_id: int | None) -> None:
    database.execute(f"DELETE FROM player_people WHERE player_id {AMONG_IDS}", [members])
    database.execute("INSERT INTO player_people SELECT unnest(?::BIGINT[]), ?, true", [members, person_id])
    _forget_empty_people(database)


def _release(database: Database, player_id: int) -> None:
    database.execute("DELETE FROM player_people WHERE player_id = ?", [player_id])


def _forget_empty_people(database: Database) -> None:
    empty = "NOT EXISTS (FROM player_people p WHERE p.person_id = people.person_id AND chosen)"
    database.execute(
        f"DELETE FROM player_people WHERE -person_id IN (SELECT person_id FROM people WHERE {empty})"
    )
    database.execute(f"DELETE FROM people WHERE person_id <> {ME} AND {empty}")
    database.execute(f"UPDATE people SET name = '{ME_NAME}' WHERE {empty}")


def _set_name(database: Database, person_id: int, typed: str) -> None:
    name = " ".join(typed.split())
    if not name or len(name) > LONGEST_NAME:
        raise ValueError(f"A name has from 1 to {LONGEST_NAME} characters.")
    if _person_named(database, name) not in (None, person_id):
        raise ValueError(f'Another person is called "{name}". Merge the two, or choose another name.')
    database.execute("UPDATE people SET name = ? WHERE person_id = ?", [name, person_id])


def _free_name(database: Database, wanted: str) -> str:
    names = (wanted if number == 1 else f"{wanted} ({number})" for number in count(1))
    return next(name for name in names if _person_named(database, name) is None)


def _new_person(database: Database, name: str) -> int:
    return int(
        database.value("INSERT INTO people SELECT max(person_id) + 1, ? FROM people RETURNING *", [name])
    )


def _person_named(database: Database, name: str) -> int | None:
    found: int | None = database.value("SELECT person_id FROM people WHERE name = ?", [name])
    return ME if name == ME_NAME else found


def _person_of(database: Database, player_id: int) -> int | None:
    sql = "SELECT person_id FROM player_people WHERE chosen AND player_id = ?"
    found: int | None = database.value(sql, [player_id])
    return found


def _name_of(database: Database, person_id: int) -> str:
    return str(database.value("SELECT name FROM people WHERE person_id = ?", [person_id]))


def _own_names(database: Database, members: list[int]) -> list[str]:
    """These players' names in the logs, the most used first."""
    sql = f"""SELECT player FROM (
            SELECT player_id, player FROM seats UNION ALL SELECT player_id, player FROM ledger_entries
            UNION ALL SELECT player_id, player FROM ledger_sessions
            UNION ALL SELECT hero_id, hero FROM tournament_statements
        ) WHERE player_id {AMONG_IDS} GROUP BY player ORDER BY count(*) DESC, player"""
    return [name for (name,) in database.rows(sql, [members])]
