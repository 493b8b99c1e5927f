"""The decisions are filled in after an import, and follow every change to the hands."""

import gzip
import shutil
from contextlib import closing
from pathlib import Path
from threading import Event

import pytest
from typer.testing import CliRunner
from written import phh, stars, summary

import cardspeak
from cardspeak.cli import build_app
from dashboard.app import close_app, create_app
from ingest.files.sources import text_source
from service.imports import decisions, judging
from service.imports.all_ins import adjust_pending
from service.imports.decisions import catch_up, decide_waiting
from service.imports.importing import import_sources, remove_import
from service.imports.rechecking import recheck
from service.jobs import queue
from warehouse.db.backups import back_up, restore
from warehouse.db.database import Database
from warehouse.filters.definitions import Filters
from warehouse.spots.rows import chosen_decisions, waiting
from warehouse.user.saved_spots import delete_spot, save_spot, saved_spots

PLAY = "p3 f, p1 cc, p2 cc, d db 2c7d9s, p1 cc, p2 cc, d db 3h, p1 cbr {}, p2 cc, d db Ks"


def all_in(stack=110, cards="AhAd KhKd ????", **fields):
    return phh(PLAY.format(stack - 10), (stack, stack, 50), cards=cards, **fields)


def add(database, *texts, **options):
    sources = [text_source(f"{at}.phh", text) for at, text in enumerate(texts)]
    return import_sources(database, sources, workers=1, **options).import_id


def chosen(database, **filters):
    rows, values = chosen_decisions(database, Filters(**filters))
    return database.rows(f"SELECT hand_id, step FROM {rows} ORDER BY ALL", values)


@pytest.fixture(scope="module")
def decided(log_text, empty_file, tmp_path_factory):
    with Database(shutil.copy(empty_file, tmp_path_factory.mktemp("decided"))) as database:
        add(database, log_text)
        decide_waiting(database)
        yield database


def test_rows_wait_and_then_follow_the_all_in_adjustment(database):
    add(database, all_in(), phh("p3 cbr 11"))
    assert (waiting(database), waiting(database, Filters(game="razz")), chosen(database)) == (1, 0, [])
    assert (decide_waiting(database), waiting(database), decide_waiting(database)) == (1, 0, 0)
    bet = """SELECT player, position, line, pot_bb, size, holding, all_in, profit_bb, adjusted_profit_bb
        FROM decisions WHERE action = 'bet'"""
    assert database.rows(bet) == [("Ada", "SB", "c/x/", 2, 5, "overpair", True, -10, -10)]
    adjust_pending(database)
    assert database.rows(bet)[0][-2:] == (-10, 11)


@pytest.mark.parametrize(
    "filters",
    [
        *({}, {"player": "Ines"}, {"position": "BB"}, {"hero": False}, {"did": "vpip"}, {"cards": "A"}),
        *({"min_pot_bb": 9.0, "seat_showdown": True}, {"min_stack_bb": 50.0}, {"spot": "street:1"}),
    ],
)
def test_filters_choose_the_deciding_seats(decided, filters):
    where, values = Filters(**filters).seat_where()
    expected = decided.rows(
        f"""SELECT hand_id, step FROM actions JOIN (
            SELECT hand_id, seat FROM seats s JOIN hands h USING (hand_id) WHERE verdict = 'valid' AND {where}
        ) USING (hand_id, seat) WHERE action IN ('fold', 'check', 'call', 'bet', 'raise') ORDER BY ALL""",
        values,
    )
    assert chosen(decided, **filters) == expected != []


def test_a_copy_that_adds_cards_and_its_removal(database):
    log = "Ada: posts small blind $0.05; Bo: posts big blind $0.10; *** HOLE CARDS ***; Dealt to {}; "
    log += "Cy: folds; Ada: folds; Uncalled bet ($0.05) returned to Bo; Bo collected $0.10 from pot; "
    log += summary("$0.10")
    known = "SELECT count(*), count(cards_known) FROM decisions"
    first = add(database, stars(log.format("Ada [Ah Ad]")))
    decide_waiting(database)
    assert database.rows(known) == [(2, 1)]
    second = add(database, stars(log.format("Cy [7c 2d]")))
    decide_waiting(database)
    assert database.rows(known) == [(2, 2)]
    remove_import(database, second)
    decide_waiting(database)
    assert database.rows(known) == [(2, 1)]
    remove_import(database, first)
    assert database.value("SELECT count(*) FROM decided.decisions") == 0


def test_sample_marks_are_followed_with_no_judging(database):
    add(database, all_in(), sample=True)
    decide_waiting(database)
    assert chosen(database, include_samples=False) == []
    own = add(database, all_in())
    assert (len(chosen(database, include_samples=False)), waiting(database)) == (7, 0)
    remove_import(database, own)
    assert (chosen(database, include_samples=False), len(chosen(database))) == ([], 7)


def test_rows_outlast_the_narrow_tables(database, log_text):
    gone = add(database, all_in(players=["Xi", "Yan", "Zed"]))
    add(database, log_text)
    remove_import(database, gone)
    decide_waiting(database)
    before = database.rows("FROM decisions ORDER BY ALL"), chosen(database, game="iron-cross", player="Ines")
    database.execute("DROP TABLE narrow.settings")
    database.close()
    with Database(database.path) as again:
        assert (
            again.rows("FROM decisions ORDER BY ALL"),
            chosen(again, game="iron-cross", player="Ines"),
        ) == before


def test_work_is_dropped_if_the_hand_changes_under_it(database):
    imports = [add(database, all_in())]

    def meddle():
        if imports:
            remove_import(database, imports.pop())
            add(database, all_in(), house={"_min_raise": "double"})
            decide_waiting(database)

    decide_waiting(database, pause=meddle)
    assert len(chosen(database)) == 7


def test_it_resumes_where_it_stopped_and_a_page_works_out_only_a_few(database, monkeypatch):
    monkeypatch.setattr(decisions, "COMMIT_HANDS", 2)
    monkeypatch.setattr(decisions, "FEW_HANDS", 3)
    monkeypatch.setattr("ingest.pipeline.tasks", lambda chunks: ([chunk] for chunk in chunks))
    add(database, *[all_in(stack) for stack in range(100, 105)])
    assert catch_up(database, Filters()) == 5

    def stop(hands):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        decide_waiting(database, stop)
    assert (waiting(database), catch_up(database, Filters()), len(chosen(database))) == (3, 0, 35)


def test_a_server_works_them_out_unasked(loaded_database, monkeypatch):
    reached_all_ins = Event()
    monkeypatch.setattr(queue, "adjust_pending", lambda *_, **__: reached_all_ins.set())
    with closing(queue.JobQueue(loaded_database)) as jobs:
        jobs.work_when_idle()
        assert reached_all_ins.wait(60)
    assert waiting(loaded_database) == 0 < len(chosen(loaded_database))


def test_adjust_completes_the_frame_and_the_export(tmp_path):
    log, path = tmp_path / "hand.phh", tmp_path / "hands.duckdb"
    log.write_text(all_in())
    for command in (
        ["import", str(log)],
        ["adjust"],
        ["export", "--format=csv", "--table=decisions", "--anonymize"],
    ):
        result = CliRunner().invoke(build_app(), [*command, "--db", str(path)])
        assert result.exit_code == 0
    assert [word in result.stdout for word in ("overpair", "c/x/", "Ada")] == [True, True, False]
    with cardspeak.open_database(path) as database:
        assert database.decisions().sort("step")["action"].to_list()[-2:] == ["bet", "call"]


def rows(database):
    decide_waiting(database)
    return database.rows("FROM decisions ORDER BY ALL")


@pytest.mark.parametrize(("stack", "verdict"), [(50, "invalid"), (500, "valid")])
def test_a_recheck_mends_the_rows_of_a_misread_hand(database, monkeypatch, stack, verdict):
    read = judging.read_hand

    def misread(piece, house):
        hand = read(piece, house)
        hand.seats[0].stack = stack
        return hand

    with monkeypatch.context() as patch:
        patch.setattr(judging, "read_hand", misread)
        patch.setattr("service.imports.copies.read_hand", misread)
        add(database, all_in())
        before = rows(database)
    assert database.value("SELECT verdict FROM hands") == verdict
    assert len(before) == (7 if verdict == "valid" else 0)
    assert recheck(database, 1).updated == 1
    assert rows(database) != before
    assert database.rows("SELECT count(*), count(*) FILTER (all_in) FROM decisions") == [(7, 2)]


def test_a_restore_brings_back_the_rows_and_the_saved_spots(database, tmp_path):
    first = add(database, all_in())
    before = rows(database)
    saved = save_spot(database, "Turn bet", "street:turn,action:bet")
    back_up(database, tmp_path / "backup.duckdb")
    delete_spot(database, "Turn bet")
    save_spot(database, "Later", "street:river")
    remove_import(database, first)
    add(database, all_in(120))
    assert rows(database) != before
    restore(database, tmp_path / "backup.duckdb")
    assert (waiting(database), rows(database), saved_spots(database)) == (0, before, [saved])
    assert len(chosen(database, did="Turn bet")) == 3


def test_a_corrected_recorded_hand_has_only_its_new_rows(database):
    draft = {
        "id": "first",
        "night": "Friday",
        "time": "2026-03-06T20:15:00",
        "game": "holdem",
        "limit": "no-limit",
        "stakes": {"small_blind": "0.50", "big_blind": "1"},
        "players": [{"name": "Ada", "bought": "20"}, {"name": "Bo", "bought": "20"}],
        "button": 1,
    }
    app = create_app(database)
    try:
        for actions, done in ((["p2 f"], ["fold"]), (["p2 cbr 3", "p1 f"], ["raise", "fold"])):
            app.server.test_client().post("/api/record/hands", json={"draft": draft | {"actions": actions}})
            decide_waiting(database)
            assert database.frame("FROM decisions ORDER BY step")["action"].to_list() == done
    finally:
        close_app(app)


def test_a_database_of_schema_2_gets_its_rows(tmp_path):
    fixture = Path(__file__).parents[2] / "fixtures" / "schema-2.duckdb.gz"
    (path := tmp_path / "old.duckdb").write_bytes(gzip.decompress(fixture.read_bytes()))
    with Database(path) as database:
        assert decide_waiting(database) == database.value(
            "SELECT count(*) FROM hands WHERE verdict = 'valid'"
        )
        expected = database.rows(
            """SELECT hand_id, step, seat, action FROM actions JOIN hands USING (hand_id)
            WHERE verdict = 'valid' AND action IN ('fold', 'check', 'call', 'bet', 'raise') ORDER BY ALL"""
        )
        assert (
            database.rows("SELECT hand_id, step, seat, action FROM decisions ORDER BY ALL") == expected != []
        )
