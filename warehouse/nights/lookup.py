"""Works nights out from the hands and ledgers. derived/stored_nights.py keeps summaries for the pages."""

from collections.abc import Callable, Sequence
from datetime import date
from pathlib import PurePath

from replay.record.traits import ROOMS, Traits
from warehouse.db.database import Database
from warehouse.filters.choices import holdings
from warehouse.nights import rows
from warehouse.nights.bookkeeping import Bookkeeper
from warehouse.nights.filing import as_renamed, default_groups, filed, filing_of, needs_other_nights
from warehouse.nights.from_ledger import stored_as_nights
from warehouse.nights.grouping import Sitting, find_sittings
from warehouse.nights.night import Heading, Night
from warehouse.nights.pokernow_ledgers import hand_of_log, lone_nights
from warehouse.nights.rows import EntryRow, NightHand, SeatRow


def all_nights(database: Database) -> list[Night]:
    """Every night, in its group, the latest first."""
    nights = nights_of(database, list_sittings(database)) + ledger_nights(database)
    groups = default_groups([night.summary() for night in nights])
    groups = as_renamed(groups, {night.night_id: filing_of(database, night) for night in nights})
    nights = [filed(database, night, groups[night.night_id]) for night in nights]
    return sorted(nights, key=lambda night: night.summary().order(), reverse=True)


def ledger_nights(database: Database) -> list[Night]:
    """The nights that have a ledger of their own, and so are not guessed from hands."""
    return database.cached("ledger nights", lambda: [*stored_as_nights(database), *lone_nights(database)])


def shows_samples(database: Database) -> bool:
    """Samples count only until the user has hands or nights of their own."""
    return not (holdings(database).own or ledger_nights(database))


def list_sittings(database: Database) -> list[Sitting]:
    """The hands of every night that comes from a log, the latest first."""
    samples = shows_samples(database)
    return [each for each in _all_sittings(database) if samples or not each.hands[0].is_sample]


def find_night(database: Database, number: int) -> Night | None:
    """The night with this number or hand. Any hand serves, so links outlive the import of earlier ones."""
    number = hand_of_log(database, number)
    night = find_ledger_night(database, number)
    for sitting in [] if night else _all_sittings(database):
        if any(hand.hand_id == number for hand in sitting.hands):
            night = nights_of(database, [sitting])[0]
    if night is None:
        return None
    others = all_nights(database) if needs_other_nights(database, night) else []
    return filed(
        database, night, next((n.group for n in others if n.night_id == night.night_id), night.group)
    )


def find_ledger_night(database: Database, number: int) -> Night | None:
    for night in ledger_nights(database):
        if number == night.night_id or any(hand.hand_id == number for hand in night.hands):
            return night
    return None


def nights_of(database: Database, sittings: Sequence[Sitting]) -> list[Night]:
    known: dict[int, Night] = database.cached("nights", dict)
    wanted = [sitting for sitting in sittings if sitting.night_id not in known]
    known.update((night.night_id, night) for night in work_out(database, wanted))
    return [known[sitting.night_id] for sitting in sittings]


def work_out(
    database: Database, sittings: Sequence[Sitting], pause: Callable[[], None] = lambda: None
) -> list[Night]:
    """The night of each sitting, with no cache. `pause` is called between nights."""
    if not sittings:
        return []
    hand_ids = [hand.hand_id for sitting in sittings for hand in sitting.hands]
    seats = rows.seats_of(database, hand_ids)
    entries = rows.entries_of(database, hand_ids + [s.before.hand_id for s in sittings if s.before])
    from_full_logs = rows.hands_from_full_logs(database, hand_ids)
    books = []
    for sitting in sittings:
        pause()
        books.append(_follow_chips(sitting, seats, entries, from_full_logs))
    players = {p for each in books for a in each.accounts for p in a.player_ids if p is not None}
    identities = rows.identities(database, players)
    dates = rows.written_dates(database, [each.night_id for each in sittings if _is_written(each.hands[0])])
    return [
        Night(_heading(sitting, dates.get(sitting.night_id)), each, identities, sitting.hands)
        for sitting, each in zip(sittings, books, strict=True)
    ]


def _is_written(hand: NightHand) -> bool:
    """Whether a person wrote the hand down, and it was not converted from a room's log."""
    return hand.typed and ROOMS.get(hand.room, Traits(typed=True)).typed


def _heading(sitting: Sitting, day: date | None) -> Heading:
    first = sitting.hands[0]
    # PokerNow's name for a table is not used: it means nothing to the players.
    name, group = f"{first.room} game", ""
    if first.typed:
        name = first.table or ("Home game" if first.room == "PHH" else first.room)
    if _is_written(first):
        group = first.table or PurePath(first.source).name if first.room == "PHH" else first.room
    times = min(sitting.times, default=None), max(sitting.times, default=None)
    about = first.room, first.table, first.currency, first.is_sample
    return Heading(sitting.night_id, name, *about, *times, day, group)


def _all_sittings(database: Database) -> list[Sitting]:
    return database.cached("sittings", lambda: find_sittings(database))


def _follow_chips(
    sitting: Sitting,
    seats: dict[int, list[SeatRow]],
    entries: dict[int, list[EntryRow]],
    from_full_logs: set[int],
) -> Bookkeeper:
    first, last = sitting.hands[0], sitting.hands[-1]
    own = {hand.hand_id: entries[hand.hand_id] for hand in sitting.hands}
    # A log keeps the next night's first buy-ins with this night's last hand.
    if after := sitting.after:
        own[last.hand_id] = [entry for entry in own[last.hand_id] if not _is_nearer(entry, after, last)]
    if before := sitting.before:
        early = [entry for entry in entries[before.hand_id] if _is_nearer(entry, first, before)]
        own[first.hand_id] = [entry._replace(before_hand=True) for entry in early] + own[first.hand_id]
    # PHH that names any buy-in is taken to name them all.
    typed_ledger = first.typed and any(own.values())
    books = Bookkeeper()
    for hand in sitting.hands:
        has_ledger = typed_ledger or hand.hand_id in from_full_logs
        books.add(hand, seats[hand.hand_id], own[hand.hand_id], has_ledger)
    return books


def _is_nearer(entry: EntryRow, later: NightHand, earlier: NightHand) -> bool:
    if not (entry.logged_at and later.played_at and earlier.played_at):
        return False
    return later.played_at - entry.logged_at < entry.logged_at - earlier.played_at
