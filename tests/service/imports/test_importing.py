from datetime import date, datetime
from decimal import Decimal
from threading import Event

import pytest
from repeats import CROSS, CUT, FROM_CY, NEXT, ONLINE, OTHER_BET, load
from written import phh

from ingest import pipeline
from ingest.files.sources import text_source
from replay.engine.referee import judge
from replay.record.cards import card_names
from service.imports import importing
from service.imports.importing import import_sources, remove_import, stored_hand
from warehouse.db.database import Database
from warehouse.filters.definitions import Filters
from warehouse.load.imports import list_imports
from warehouse.load.reports import Counts
from warehouse.stats.by_variant import hands_left_out, variants
from warehouse.user.merging import choose_me, disown


def contents(database):
    tables = ("hands", "seats", "actions", "findings", "copies", "players", "player_people")
    return {table: database.rows(f"FROM {table} ORDER BY ALL") for table in tables}


def column(database, name, table="seats"):
    return [row[0] for row in database.rows(f"SELECT {name} FROM {table} ORDER BY hand_id, rowid")]


def test_a_hand_is_stored_exactly(database):
    assert load(database, ONLINE).totals == Counts(hands=1, new=1, valid=1)
    assert database.rows(
        "SELECT played_at, currency, pot, rake, pot_bb, last_street_name, board FROM hands"
    ) == [(datetime(2024, 1, 16, 2, 30, 5), "USD", Decimal("0.65"), Decimal("0.03"), 6.5, "flop", "2c 7d 9h")]
    assert database.rows(
        "SELECT seat, player, position, cards, net, vpip, cbet_flop FROM seat_facts ORDER BY seat"
    ) == [
        (1, "Ada", "BTN", "Ah Kd", Decimal("0.32"), True, True),
        (2, "Bo", "SB", None, Decimal("-0.05"), False, False),
        (4, "Cy", "BB", None, Decimal("-0.30"), True, False),
    ]
    assert database.rows(
        "SELECT seat, action, amount FROM actions WHERE street = 1 ORDER BY action_index"
    ) == [
        (4, "check", 0),
        (1, "bet", Decimal("0.4")),
        (4, "fold", 0),
        (1, "refund", Decimal("0.4")),
    ]


def test_importing_again_adds_nothing(database):
    texts = (f"{ONLINE}\n\n{NEXT}\n\n{ONLINE}", CROSS, "A shopping list")
    first = load(database, *texts)
    assert first.totals == Counts(hands=5, new=4, duplicates=1, valid=4, unreadable=1)
    assert [bool(file.problem) for file in first.files] == [False, False, True]
    before = contents(database)
    second = load(database, *texts)
    assert second.totals == Counts(hands=5, duplicates=5, valid=4, unreadable=1)
    assert contents(database) == before
    assert list_imports(database) == [first, second]


def test_a_fingerprint_ignores_layout_but_not_content(database):
    commented = "# Friday\n" + CROSS.replace("min_bet = 2", "min_bet = 2  # Bo's idea")
    same = (CROSS, CROSS.replace("\n", "\r\n"), commented, f"[1]\n{CROSS}\n[2]\n{CROSS}")
    assert load(database, *same).totals == Counts(hands=5, new=1, duplicates=4, valid=5)
    assert column(database, "code", "findings") == []
    others = (CROSS.replace("Bo #2", "Bo #3"), CROSS + "hand = 1\n", CROSS.replace("3c", "4c") + "hand = 1\n")
    assert load(database, *others).totals.new == 3


def test_different_unreadable_files_are_each_kept(database):
    assert load(database, "", "", "milk", "eggs").totals == Counts(hands=4, new=4, unreadable=4)


@pytest.mark.parametrize("order", [(CUT, ONLINE), (ONLINE, CUT)])
def test_a_complete_copy_stands(database, order):
    for text in order:
        load(database, text)
    assert database.rows("SELECT hand_id, verdict FROM hands") == [(1, "valid")]
    assert column(database, "code", "findings") == []
    assert remove_import(database, 1 + order.index(ONLINE)) == 0
    assert database.rows("SELECT hand_id, verdict FROM hands") == [(1, "incomplete")]


def test_a_copy_from_another_seat_adds_its_cards(database):
    load(database, ONLINE)
    before = contents(database)
    second = load(database, FROM_CY)
    assert column(database, "cards") == ["Ah Kd", None, "5s 5d"]
    ruling = judge(stored_hand(database, 1).hand)
    assert (ruling.verdict, card_names(ruling.table.by_seat[2].cards)) == ("valid", "5s 5d")
    remove_import(database, second.import_id)
    assert contents(database) == before


@pytest.mark.parametrize(
    ("text", "difference"),
    [
        (OTHER_BET, "other betting"),
        (ONLINE.replace("Ah Kd", "Ah Qd"), "other cards for Ada"),
        (ONLINE.replace("9h", "9s"), "another board"),
        (ONLINE.replace("7.35", "8"), "other players or stacks"),
        (ONLINE.replace("0.62", "0.63").replace("0.03", "0.02"), "another result"),
    ],
    ids=range(5),
)
def test_a_contradicting_copy_is_kept_and_flagged(database, text, difference):
    load(database, ONLINE)
    load(database, text, name="later")
    [finding] = stored_hand(database, 1).findings
    assert finding.code == "conflicting-copy"
    assert f"later0, line 1, has {difference}" in finding.message
    assert column(database, "message", "findings") == [finding.message]
    remove_import(database, 1)
    assert stored_hand(database, 1).hand.text.strip() == text.strip()
    assert column(database, "code", "findings") == []


def test_other_house_rules_judge_a_hand_again(database):
    load(database, CROSS)
    assert column(database, "net") == [-10, 10]
    wild = load(database, CROSS, house={"_wild": "center"})
    assert wild.totals.duplicates == 1
    assert column(database, "net") == [10, -10]
    assert "center" in stored_hand(database, 1).hand.house_rules
    remove_import(database, wild.import_id)
    assert column(database, "net") == [-10, 10]


def test_removal_takes_only_what_no_other_import_supplied(database):
    faulty = NEXT.replace("Cy: calls $0.20", "Cy: calls $0.15")
    load(database, ONLINE, faulty, CROSS)
    load(database, f"\n\n{ONLINE}", f"\n\n\n{faulty}", name="later")
    assert remove_import(database, 1) == 1
    assert database.rows("SELECT hand_id, import_id, source, line FROM hands ORDER BY 1") == [
        (1, 2, "later0", 3),
        (2, 2, "later1", 4),
    ]
    assert column(database, "line", "findings") == [15]
    assert stored_hand(database, 3) is None
    assert remove_import(database, 2) == 2
    assert not any(contents(database).values())
    with pytest.raises(LookupError, match="no import 2"):
        remove_import(database, 2)
    assert load(database, CROSS).totals.new == 1
    assert column(database, "hand_id", "hands") == [3]


def test_samples_count_until_the_user_has_hands(database):
    def games(**filters):
        return sorted(variant.game for variant in variants(database, Filters(**filters)))

    load(database, ONLINE, CROSS, sample=True)
    load(database, "A shopping list")
    assert games() == ["holdem", "iron-cross"]
    own = load(database, ONLINE)
    assert (games(), games(include_samples=True)) == (["holdem"], ["holdem", "iron-cross"])
    remove_import(database, own.import_id)
    assert (games(), games(include_samples=False)) == (["holdem", "iron-cross"], [])


def test_the_hero_is_me_until_the_user_says_otherwise(database):
    def mine():
        return [(each.hands, each.winnings[0].net) for each in variants(database, Filters(player="me"))]

    load(database, ONLINE, CROSS)
    assert mine() == [(1, {"USD": Decimal("0.32")})]
    ada_online, bo, _, ada_at_home, _ = column(database, "player_id")
    assert ada_online != ada_at_home
    disown(database, ada_online)
    choose_me(database, bo)
    load(database, NEXT)
    assert mine() == [(2, {"USD": Decimal("-0.10")})]


def test_two_heroes_at_one_table_are_not_both_me(database):
    load(database, ONLINE, FROM_CY.replace("#7001", "#7002"))
    assert variants(database, Filters(player="me")) == []
    choose_me(database, column(database, "player_id")[0])
    [mine] = variants(database, Filters(player="me"))
    assert (mine.hands, mine.rates["vpip"][1]) == (2, 2)


def test_statistics_keep_apart_what_must_not_be_pooled(database):
    in_euros = NEXT.replace("$", "€").replace("USD", "EUR")
    faulty = ONLINE.replace("#7001", "#7003").replace("Cy: calls $0.20", "Cy: calls $0.15")
    load(database, ONLINE, in_euros, faulty, CROSS, CROSS + '_wild = "center"\n', "milk")
    holdem, plain, wild = variants(database, Filters(player="Ada"))
    assert (holdem.hands, holdem.left_out, holdem.rates["vpip"]) == (2, 1, (2, 2))
    [cash] = holdem.winnings
    assert cash.net == {"EUR": Decimal("0.32"), "USD": Decimal("0.32")}
    assert (cash.blinds["net_bb"], cash.blinds["bb_per_100"]) == pytest.approx((6.4, 320))
    assert (plain.winnings[0].blinds["net_bb"], wild.winnings[0].blinds["net_bb"]) == (-5, 5)
    assert hands_left_out(database, Filters()) == 2
    day = date(2024, 1, 16)
    assert [each.hands for each in variants(database, Filters(since=day, until=day))] == [2]
    assert variants(database, Filters(until=date(2024, 1, 15))) == []
    assert variants(database, Filters(player="'; DROP TABLE hands; --")) == []


def test_extreme_values_cost_no_hand(database, monkeypatch):
    monkeypatch.setattr("warehouse.derived.upkeep.WORTH_SUMMING", 1)
    huge = CROSS.replace("[10, 10]", "[999999999999, 999999999999]").replace("cbr 9", "cbr 999999999998")
    unknown = CROSS.replace("[10, 10]", "[inf, 10]")
    odd = ONLINE.replace("Seat 4", "Seat 99999999999999999999")
    assert load(database, huge, unknown, odd, name="caf\udce9").totals.new == 3
    assert column(database, "net")[:2] == [-999999999999, 999999999999]
    assert column(database, "pot", "hands")[0] is None
    assert column(database, "stack")[2:4] == [None, 10]


@pytest.mark.parametrize("status", ["cancelled", "unfinished"])
def test_an_interrupted_import_can_be_run_again(database, tmp_path, monkeypatch, status):
    monkeypatch.setattr(importing, "COMMIT_HANDS", 1)
    monkeypatch.setattr(pipeline, "CHUNK_SIZE", 1)
    cancel = Event()

    def fail(size, hands):
        raise KeyboardInterrupt

    texts = (ONLINE, NEXT, CROSS)
    if status == "cancelled":
        load(database, *texts, cancel=cancel, progress=lambda size, hands: cancel.set())
    else:
        with pytest.raises(KeyboardInterrupt):
            load(database, *texts, progress=fail)
    [report] = list_imports(database)
    assert (report.status, report.totals.hands) == (status, 1)
    assert load(database, *texts).totals.new == 2
    with Database(tmp_path / "clean.duckdb") as clean:
        load(clean, *texts)
        assert {**contents(database), "hands": 0} == {**contents(clean), "hands": 0}


def test_frames_from_workers_keep_their_order(tmp_path, monkeypatch):
    monkeypatch.setattr(pipeline, "PARALLEL_FROM", 0)
    monkeypatch.setattr(pipeline, "CHUNK_SIZE", 1)
    sizes = {"a": 3, "b": 6, "c": 2}
    logs = [
        text_source(name, "".join(phh("p3 f, p1 f", hand=f"{name}{n}") for n in range(size)))
        for name, size in sizes.items()
    ]
    with Database(tmp_path / "mixed.duckdb") as mixed:
        import_sources(mixed, logs, workers=2)
        stored = mixed.rows("SELECT source, hand_number FROM hands ORDER BY hand_id")
    assert stored == [(name, f"{name}{n}") for name, size in sizes.items() for n in range(size)]
