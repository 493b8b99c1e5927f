"""A stored night's figures, and what a host adds to a log's night."""

import sys
from datetime import date, datetime
from decimal import Decimal
from random import Random

import pytest
from home_game import evening, hand, store
from sittings import pokernow_log
from sittings import store as store_log

from service.nights import operations, settling
from service.recorder.draft import DraftError
from service.reports import whole_audit
from warehouse.derived import stored_nights
from warehouse.derived.refreshing import refresh
from warehouse.nights import words
from warehouse.nights.bookkeeping import Bookkeeper
from warehouse.nights.filing import default_groups
from warehouse.nights.from_ledger import LedgerNight
from warehouse.nights.lookup import all_nights, find_night
from warehouse.nights.night import Heading, Night, Result, Summary
from warehouse.nights.rows import NightHand, SeatRow
from warehouse.nights.standings import Season, chosen, standings
from warehouse.nights.stored import Entry, NightPlayer, StoredNight
from warehouse.user import merging

NAMES = ("Ada", "Bo", "Cy")


def create(database, night_id="n", changes=(), **fields):
    players = [{"id": name.lower(), "name": name, "buy_in": "100"} for name in NAMES]
    body = {"id": night_id, "date": "2026-03-06", "zone": "America/Los_Angeles", "players": players}
    return operations.create(database, body | {"changes": list(changes)} | fields).number


def count(ada, bo, cy, share="chips"):
    return {"do": "count", "amounts": {"ada": str(ada), "bo": str(bo), "cy": str(cy)}, "share": share}


def nights(database):
    """Every night, once the pages' summaries have been found to agree with it."""
    refresh(database)
    found = all_nights(database)
    assert stored_nights.summaries(database) == [night.summary() for night in found]
    return found


def payments(night):
    return [each[:4] for each in night.payments]


def test_a_count_that_is_short_is_shared_and_paid_at_the_rate(database):
    number = create(database, changes=[count(150, 100, 40, "equal")], rate="0.033", rate_currency="USD")
    (night,) = nights(database)
    assert (night.night_id, night.hands, night.imbalance, night.is_off) == (number, [], 0, False)
    assert [(each.name, each.net, str(night.won(each))) for each in night.people] == [
        ("Ada", 54, "1.78"),
        ("Bo", 3, "0.10"),
        ("Cy", -57, "-1.88"),
    ]
    assert words.settlement_lines(night) == [
        "Friday 6 March 2026",
        "Cy pays Ada $1.78",
        "Cy pays Bo $0.10",
        "",
        "10 chips are worth $0.33.",
        "The count was 10 short, shared evenly: Ada +4, Bo +3, Cy +3.",
    ]
    assert standings([night])[0].currency == "USD"


def test_recorded_hands_make_one_night_and_its_ledger_explains_their_stacks(database):
    stakes = {"small_blind": "1", "big_blind": "2"}
    deal = {"do": "next", "game": "holdem", "limit": "no-limit", "stakes": stakes, "button": "cy"}
    walk = [{"do": "live", "step": {"do": "fold"}}] * 2 + [{"do": "save"}]
    result = {"do": "result", "entry": "stud", "amounts": {"ada": "-90", "bo": "90"}}
    first = [deal | {"hand": "h1", "time": "2026-03-06T20:00:00"}, *walk, result]
    create(
        database,
        changes=[*first, deal | {"hand": "h2", "time": "2026-03-06T20:10:00"}, *walk],
        currency="USD",
    )
    (night,) = nights(database)
    assert (night.played, len(night.hands), night.started_at.day) == (3, 2, 7)
    assert (words.date_text(night), whole_audit(database).warnings) == ("6 Mar 2026", [])
    assert night.people[0].stacks() == {0: 100, 1: 101, 2: 191, 3: 192}
    assert stored_nights.night_of(database, night.hands[1].hand_id).night_id == night.night_id

    taken = {"id": "early", "kind": "cash-out", "player": "ada", "amount": "50"}
    operations.change(database, "n", {"id": "c", "do": "put", "entry": taken, "before": "stud"})
    night = find_night(database, night.night_id)
    assert [(each.entry, each.message) for each in night.problems] == [
        ("stud", "Hand 2 counts for nothing. Ada cannot lose $90 from a stack of $49.")
    ]
    assert [each["kind"] for each in whole_audit(database).warnings] == ["night-unsettled"]


def test_a_logs_night_is_dated_as_written_and_is_in_the_audit_if_it_is_off(database):
    play = ["d dh p1 ????", "d dh p2 ????", "d dh p3 ????", "p3 f", "p1 cc", "p2 cc", "d db 2c7d9s"]
    last = hand(3, {"Ada": 140, "Bo": 135, "Cy": 75}, actions=play, time_zone="America/Los_Angeles")
    store(database, *evening(time_zone="America/Los_Angeles"), last)
    (night,) = nights(database)
    assert (night.started_at.day, night.date, night.is_off) == (7, date(2026, 3, 6), True)
    assert "Hand 3 is unfinished" in whole_audit(database).warnings[0]["message"]


def test_a_player_has_one_name_in_the_night_the_standings_and_the_audit(database):
    store_log(database, pokernow_log(changes={4: {"Bo": 50}}))
    with database.transaction():
        database.execute("UPDATE players SET name = 'Beau' WHERE name = 'Bo'")  # as an earlier log had it
    found = nights(database)
    said = " ".join(each["message"] for each in whole_audit(database).warnings)
    assert ("Beau ended a hand" in said, "Bo " in said) == (True, False)
    for table in (found[0], standings(found)[0]):
        assert {each.name for each in table.people} == {"Ada", "Beau", "Cy"}


def test_a_logs_night_is_filed_and_a_paid_payment_stands_when_the_figures_change(database):
    store(database, *evening(currency=None), *evening(currency=None, day=13))
    later, night = nights(database)
    typed = {"group": "Fridays", "date": "2025-12-31", "rate": "0,10", "rate_currency": "EUR"}
    settling.file_night(database, night.night_id, typed, whole_group=True)
    assert [(each.group, each.settled_in) for each in nights(database)] == [
        ("Fridays", "chips"),
        ("Fridays", "EUR"),
    ]
    summaries = stored_nights.summaries(database)
    assert [each.night_id for each in chosen(summaries, "Fridays", Season.of(2026, None, None))] == [
        later.night_id
    ]
    assert chosen(summaries, "Fridays", Season(last=date(2025, 12, 31))) == summaries[1:]

    due = find_night(database, night.night_id).payments[0]
    for _ in range(2):
        settling.mark_paid(database, night.night_id, due.payer_id, due.payee_id, "2.50", True)
    store(database, hand(3, {"Bo": 135, "Cy": 75, "Ada": 140}, bet=5, currency=None), name="more.phhs")
    merging.rename(database, database.value("SELECT player_id FROM players WHERE name = 'Bo'"), "Beau")
    assert payments(nights(database)[1]) == [
        ("Cy", "Beau", Decimal("2.5"), True),
        ("Ada", "Beau", Decimal("0.5"), False),
        ("Ada", "Cy", Decimal("0.5"), False),
    ]
    with pytest.raises(DraftError, match="have changed"):
        settling.mark_paid(database, night.night_id, due.payer_id, due.payee_id, "2", True)


def test_unrelated_games_are_not_added_up(database):
    for day, name in enumerate(("one.phhs", "other.phhs"), 1):
        store(database, *evening(venue=None, table=None, currency=None, day=day), name=name)
    create(database, changes=[count(150, 100, 50)])
    assert [each.group for each in standings(nights(database))] == ["Home game", "one.phhs", "other.phhs"]


def test_pokernow_nights_go_with_their_regulars():
    def night(day, names):
        people = [Result(name, name, name, "", 0, 1, 0) for name in names]
        return Summary(day, "", False, "chips", datetime(2026, 3, day), None, 1, 0, False, None, "", people)

    groups = default_groups([night(4, "XYW"), night(3, "BCD"), night(2, "AXY"), night(1, "ABC")])
    assert groups == {1: "PokerNow", 2: "PokerNow 2", 3: "PokerNow", 4: "PokerNow 2"}


@pytest.mark.parametrize(
    ("later", "group"),
    [("abc", ""), ("AbXY", ""), ("abXY", " 2"), ("AX", " 2"), ("abcWXYZ", " 2"), ("ABVWXYZ", "")],
)
def test_regulars_with_new_ids_are_known_by_their_names(later, group):
    def night(day, ids):  # "a" is "A" in another browser
        people = [Result(each, each, each.upper(), "", 0, 0, 0) for each in ids]
        return Summary(day, "", False, "chips", datetime(2026, 3, day), None, 0, 0, False, None, "", people)

    assert default_groups([night(1, "ABCD"), night(2, later)])[2] == f"PokerNow{group}"


def test_a_count_that_was_shared_out_is_a_warning(database):
    create(database, changes=[count(150, 100, 44) | {"share": "equal"}])
    (warning,) = whole_audit(database).warnings
    assert (warning["kind"], warning["amount"]) == ("count-shared", -6)
    assert "short, shared evenly" in warning["message"]


def from_a_log(players):
    """Each pair plays one hand, which leaves a gap if its number is odd. Every other hand is missing."""
    books, hands, chance = Bookkeeper(), [], Random(players)
    for at in range(players // 2):
        about = (at, "PHH", "", "USD", False, "", "phh", str(2 * at + 1), None, "valid", "holdem", "no-limit")
        hands.append(NightHand(*about, Decimal(5), Decimal(at % 2), ""))
        won = Decimal(chance.randint(1, 10**6))
        seats = [
            SeatRow(at, None, f"{at} {net}", Decimal(10**6), won, net, Decimal(0)) for net in (won, -won)
        ]
        books.add(hands[-1], seats, [], True)
    return Night(Heading(1, "", "PHH", "", "USD", False, None, None), books, {}, hands)


def from_a_ledger(players):
    ids, chance = [str(at) for at in range(players)], Random(players)
    entries = [Entry(each, "buy-in", each, Decimal(10**6)) for each in ids]
    entries.append(
        Entry("end", "count", amounts={each: Decimal(chance.randint(1, 2 * 10**6)) for each in ids})
    )
    night = StoredNight("n", 1, "", "", date.min, "UTC", "", Decimal("0.37"), "USD", entries=entries)
    night.players = [NightPlayer(each, each) for each in ids]
    return LedgerNight(night, {}, {})


@pytest.mark.parametrize("make", [from_a_log, from_a_ledger])
def test_the_work_grows_linearly_with_the_players(make):
    def steps(players):
        """The lines of Python that it takes to work the night out."""
        lines, before = 0, sys.gettrace()

        def trace(*_):
            nonlocal lines
            lines += 1
            return trace

        sys.settrace(trace)
        try:
            night = make(players)
            assert (len(night.summary().people), len(words.settlement_lines(night)) > players / 4) == (
                players,
                True,
            )
        finally:
            sys.settrace(before)
        return lines

    assert steps(320) < 9 * steps(40)
