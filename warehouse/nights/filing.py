"""What a host says of a night from a log: its group, date and rate, and which payments were made.

A stored night holds these itself. A row names the night by any of its hands, so it outlives the import of
earlier ones.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from warehouse.db.database import Database
from warehouse.nights.night import HOUSE, Night, Summary
from warehouse.nights.pokernow_ledgers import with_logs
from warehouse.nights.stored import Paid
from warehouse.queries.hands import id_test

BY_PLAYERS = "PokerNow"  # the only room whose games have no name for their group


class Filing(NamedTuple):
    group: str = ""  # blank for the default
    date: "date | None" = None
    rate: Decimal | None = None
    rate_currency: str = ""
    default_group: str = ""  # the host's name for the group that its log gives it, which later logs take


def filings(database: Database) -> dict[int, Filing]:
    return database.cached("filings", lambda: _filings(database))


def filing_of(database: Database, night: Night) -> Filing:
    known = filings(database)
    return next((known[each] for each in _numbers(night) if each in known), Filing())


def filed(database: Database, night: Night, group: str) -> Night:
    """The night as the host filed it, or else in this default group. The night given is not changed."""
    if night.stored:
        return night
    filing, paid = filing_of(database, night), database.cached("paid marks", lambda: _marks(database))
    marks = [mark for each in _numbers(night) for mark in paid.get(each, ())]
    if filing == Filing() and not marks and group == night.group:
        return night
    night = copy(night)
    night.forget_payments()
    night.group, night.date = filing.group or group, filing.date or night.date
    night.rate, night.rate_currency = filing.rate, filing.rate_currency
    keys = _keys(night)
    night.marks = [
        Paid(keys[payer], keys[payee], amount)
        for currency, (payer, payee, amount) in marks
        if currency == night.settled_in and payer in keys and payee in keys
    ]
    return night


def default_groups(nights: Sequence[Summary]) -> dict[int, str]:
    """Each night's group, by its number. One that names none goes with its players' earlier nights."""
    groups = {night.night_id: night.group for night in nights}
    by_id: dict[str, set[int]] = defaultdict(set)
    by_name: dict[str, set[int]] = defaultdict(set)
    made = 0
    for night in sorted((night for night in nights if not night.group), key=Summary.order):
        people = [(by_id[each.identity], by_name[each.own_name.casefold()]) for each in night.people]
        same = Counter(home for homes, _ in people for home in homes)
        known = Counter(home for homes, namesakes in people for home in homes | namesakes)
        fitting = [home for home in known if _is_same_crowd(same[home], known[home], len(people))]
        home = max(fitting, key=lambda each: (same[each], known[each], -each), default=made + 1)
        made = max(made, home)
        for homes, namesakes in people:
            homes.add(home)
            namesakes.add(home)
        groups[night.night_id] = BY_PLAYERS if home == 1 else f"{BY_PLAYERS} {home}"
    return groups


def as_renamed(groups: dict[int, str], chosen: Mapping[int, Filing]) -> dict[int, str]:
    """`default_groups`, under the names that the host has given them. `chosen` is also by night."""
    renamed = sorted(night for night in groups if night in chosen and chosen[night].default_group)
    names = {groups[night]: chosen[night].default_group for night in renamed}
    return {night: names.get(group, group) for night, group in groups.items()}


def needs_other_nights(database: Database, night: Night) -> bool:
    """Whether the night's default group may depend on other nights."""
    return not night.stored and (
        not night.group or any(each.default_group for each in filings(database).values())
    )


def _is_same_crowd(same: int, known: int, people: int) -> bool:
    """Whether a night is a group's, which has `same` of its people by id, and `known` by id or name.

    PokerNow gives a player a new id in each browser, so names count too; but strangers may share a few.
    """
    return same >= 2 or (same + known >= 3 and 2 * known >= people)


def file(database: Database, chosen: dict[Night, Filing], renamed: tuple[str, str] | None = None) -> None:
    """`renamed` is a group's old and new name, if all of it moves: then so do logs that come later."""
    rows = []
    for night, filing in chosen.items():
        before = filing_of(database, night)
        default = renamed[1] if renamed and not before.group else before.default_group
        rows.append((night, filing._replace(default_group=default)))
    with database.transaction():
        for night, filing in rows:
            database.execute(f"DELETE FROM night_filings WHERE {id_test('night_id', _numbers(night))}")
            database.execute("INSERT INTO night_filings VALUES (?, ?, ?, ?, ?, ?)", [night.night_id, *filing])
        if renamed:
            database.execute("UPDATE night_filings SET default_group = $2 WHERE default_group = $1", renamed)


def store_marks(database: Database, night: Night, marks: Iterable[Paid]) -> None:
    """Replaces the night's "paid" marks."""
    players = {key: player for player, key in _keys(night).items()}
    numbers = _numbers(night)
    numbers += [number for number, (hand_id, _) in with_logs(database).items() if hand_id in numbers]
    with database.transaction():
        database.execute(f"DELETE FROM night_payments WHERE {id_test('night_id', numbers)}")
        for mark in marks:
            row = [night.night_id, players[mark.payer], players[mark.payee], mark.amount, night.settled_in]
            database.execute("INSERT INTO night_payments VALUES (?, ?, ?, ?, ?)", row)


def _filings(database: Database) -> dict[int, Filing]:
    sql = "SELECT night_id, group_name, local_date, rate, rate_currency, default_group FROM night_filings"
    known = {row[0]: Filing(*row[1:]) for row in database.rows(sql)}
    for number, (hand_id, unit) in with_logs(database).items():
        if filing := known.get(number):  # it was filed as a ledger, before its log came
            known.setdefault(hand_id, filing._replace(rate=filing.rate and filing.rate / unit))
    return known


def _keys(night: Night) -> dict[str, str]:
    """Each person's key, by the ids of their players. Marks are stored by those, which no merge changes."""
    return {HOUSE: HOUSE} | {
        str(player_id or account.name): person.key
        for person in night.people
        for account in person.accounts
        for player_id in account.player_ids
    }


def _marks(database: Database) -> dict[int, list[tuple[str, Paid]]]:
    """Each night's marks, with their currencies."""
    marks = defaultdict(list)
    sql = "SELECT night_id, currency, payer, payee, amount FROM night_payments ORDER BY rowid"
    logs = with_logs(database)
    for number, currency, payer, payee, amount in database.rows(sql):
        night_id, unit = logs.get(number, (number, 1))
        marks[night_id].append((currency, Paid(payer, payee, amount * (unit if currency == "chips" else 1))))
    return marks


def _numbers(night: Night) -> list[int]:
    return [hand.hand_id for hand in night.hands] or [night.night_id]
