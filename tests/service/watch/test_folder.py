"""A watched folder, with the clock in the test's hand."""

import gzip
import os
import shutil
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from sittings import NAMES, pokernow_log, stars_log

from ingest import pipeline
from ingest.files.sources import find_sources, text_source
from ingest.split.splitting import split_source
from service.imports import importing
from service.imports.importing import import_sources, remove_import
from service.watch import folder as folder_module
from service.watch import hand_end, tail
from service.watch.folder import Folder
from warehouse.db import backups
from warehouse.db.database import Database, DatabaseError
from warehouse.load import watched
from warehouse.load.imports import list_imports

ROOT = Path(__file__).parents[3]
EXAMPLES = sorted((ROOT / "tests" / "ingest" / "formats" / "examples").iterdir())
SEATS = "".join(f"\nSeat {seat}: {name} folded before Flop" for seat, name in enumerate(NAMES, 1))
HANDS = [f"{piece.text}{SEATS}\n\n\n".encode() for piece in split_source(text_source("", stars_log(6)))]
STORED = """SELECT source, line, verdict, text, (
    SELECT list((code, f.line) ORDER BY finding_index) FROM findings f WHERE f.hand_id = h.hand_id
) FROM hands h JOIN copies USING (hand_id) ORDER BY ALL"""


class Watch:
    def __init__(self, database, path, empty_file=None):
        self.database, self.path, self.empty_file, self.now = database, path, empty_file, 0
        self.log = path / "table.txt"
        self.restart()

    def restart(self, house=None, **options):
        self.folder = Folder(self.database, self.path, house, clock=lambda: self.now, **options)

    def append(self, data):
        with self.log.open("ab") as file:
            file.write(data)
        return self.look()

    def write(self, data):
        self.log.write_bytes(data)
        return self.look()

    def look(self, after=0):
        """Returns how many hands are stored, having checked that each is there once and counted once."""
        self.now += after
        self.folder.catch_up()
        tables = ("hands", "copies", "sightings")
        counts = {self.database.value(f"SELECT count(*) FROM {table}") for table in tables}
        counts.add(self.database.value("SELECT count(*) FROM narrow.hands"))
        reports = list_imports(self.database)
        counts |= {sum(each.totals.hands for each in reports), sum(each.totals.new for each in reports)}
        assert len(counts) == 1
        assert len(reports) <= 1
        return counts.pop()

    def verdicts(self):
        return [verdict for (verdict,) in self.database.rows("SELECT verdict FROM hands ORDER BY hand_id")]

    def is_as_imported(self):
        with Database(shutil.copy(self.empty_file, self.path.with_name("plain.duckdb"))) as plain:
            import_sources(plain, find_sources([self.path]), workers=1)
            return self.database.rows(STORED) == plain.rows(STORED)


@pytest.fixture
def watch(database, tmp_path, empty_file):
    (tmp_path / "logs").mkdir()
    return Watch(database, (tmp_path / "logs").resolve(), empty_file)


@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-be", "\n"), ("cp1252", "\r")],
)
def test_a_hand_waits_for_its_end_wherever_it_is_cut(watch, encoding, line_end):
    name = "Zoë" if encoding == "cp1252" else "Zoë\u0a0d🂡"
    text = (HANDS[0] + HANDS[1].replace(b"pot $2", b"pot $3")).decode().replace("Ada", name).rstrip() + "\n"
    assert name in text
    data = text.replace("\n", line_end).encode(encoding)
    for at in range(0, len(data), 7):
        with watch.log.open("ab") as file:
            file.write(data[at : at + 7])
        if watch.folder.catch_up([watch.log]):
            assert all(each.endswith("Cy folded before Flop") for *_, each, _ in watch.database.rows(STORED))
    assert watch.look() == 2
    assert watch.is_as_imported()


@pytest.mark.parametrize(
    "example",
    [each for each in EXAMPLES if each.suffix != ".txt" or each.stem == "888"],
    ids=lambda path: path.name,
)
def test_every_format_ends_as_if_imported_although_its_writer_stalls(watch, example):
    data = example.read_bytes()
    watch.write(data[:-45])
    watch.look(after=hand_end.ABANDONED)
    watch.write(data)
    watch.look(after=hand_end.ABANDONED)
    assert watch.is_as_imported()


@pytest.mark.parametrize(
    "example", [each for each in EXAMPLES if each.suffix == ".txt"], ids=lambda path: path.name
)
def test_no_room_has_part_of_a_hand_taken_for_the_whole(example):
    text = example.read_text("utf-8")
    whole = {piece.text for piece in split_source(text_source("", text))}
    for end in [at + 1 for at, letter in enumerate(text) if letter == "\n"]:
        *_, last = split_source(text_source("", text[:end]))
        if hand_end.seconds_to_wait(last, text[:end], None) == hand_end.FINISHED:
            assert last.text in whole
    assert hand_end.seconds_to_wait(last, text, None) <= hand_end.LIKELY


def test_a_last_hand_without_a_line_end_is_stored_soon(watch):
    assert watch.append(HANDS[0].rstrip()) == 0
    assert watch.look(after=hand_end.UNSURE) == 1
    assert watch.append(b"\n\n" + HANDS[1] + HANDS[2][:8]) == 2


def test_an_abandoned_hand_is_stored_as_incomplete_and_may_still_be_finished(watch):
    cut = HANDS[1].index(b"folds")
    assert watch.append(HANDS[0] + HANDS[1][:cut]) == 1
    assert watch.look(after=hand_end.ABANDONED - 1) == 1
    assert watch.look(after=1) == 2
    assert watch.verdicts() == ["valid", "incomplete"]
    watch.restart()
    assert watch.append(HANDS[1][cut:]) == 2
    assert watch.database.rows("SELECT hand_id, verdict FROM hands ORDER BY 1") == [
        (1, "valid"),
        (2, "valid"),
    ]


def test_a_client_that_crashes_in_mid_line_loses_nothing(watch):
    watch.append(HANDS[0][: HANDS[0].index(b"folds")])
    assert watch.append(HANDS[1]) == 2
    assert watch.append(HANDS[2]) == 3
    assert watch.is_as_imported()


def test_a_half_hand_outlives_its_file_and_its_folder(watch):
    watch.append(HANDS[0][: HANDS[0].index(b"folds")])
    shutil.rmtree(watch.path)
    with pytest.raises(FileNotFoundError):
        watch.look(after=hand_end.ABANDONED)
    assert watch.verdicts() == ["incomplete"]
    watch.path.mkdir()
    assert watch.write(HANDS[0]) == 1
    assert watch.verdicts() == ["valid"]


def test_only_what_is_new_is_read(watch, monkeypatch):
    text = stars_log(200, start=1000).encode() + b"\n\n"
    assert watch.write(text[: text.rindex(b"PokerStars Hand")]) == 199
    watch.restart()
    read, sizes = tail.GrowingFile.read, []
    monkeypatch.setattr(
        tail.GrowingFile, "read", lambda *args: sizes.append(len(data := read(*args))) or data
    )
    assert watch.look() == 199
    assert not sizes
    assert watch.append(text[text.rindex(b"PokerStars Hand") :]) == 200
    assert sum(sizes) < 10 * tail.EDGE < len(text) / 3


def fill(watch, data, start, end):
    """Writes a part of a file that has its full size already."""
    watch.log.touch()
    with watch.log.open("rb+") as file:
        file.truncate(len(data))
        file.seek(start)
        file.write(data[start:end])
    return watch.look()


@pytest.mark.parametrize(("encoding", "stall"), [("utf-8", 10), ("utf-16", hand_end.ABANDONED)])
def test_a_file_that_is_sized_first_and_filled_later(watch, encoding, stall):
    data = b"".join(HANDS[:2]).decode().encode(encoding)
    cut = len(data) * 3 // 8 * 2
    assert fill(watch, data, 0, cut) == 1
    watch.look(after=stall)
    watch.look(after=stall)
    assert fill(watch, data, cut, len(data)) == 2
    assert watch.look(after=hand_end.ABANDONED) == 2
    assert watch.verdicts() == ["valid"] * 2


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_file_whose_middle_is_filled_last(watch, pack):
    data = pack(b"".join(HANDS))
    start, end = len(data) // 2, len(data) * 7 // 8
    fill(watch, data, 0, start)
    fill(watch, data, end, len(data))
    assert fill(watch, data, start, end) == 6
    assert watch.look(after=hand_end.ABANDONED) == 6
    assert watch.database.rows("SELECT DISTINCT verdict FROM hands") == [("valid",)]
    assert watch.database.rows("FROM findings") == []


def test_the_hands_after_zeros_that_stay_are_read(watch):
    assert watch.write(b"".join(HANDS[:5]) + bytes(100) + b"\n" + HANDS[5]) == 5
    watch.now += hand_end.ABANDONED
    watch.folder.catch_up([])
    assert watch.verdicts()[5:] == ["valid"]


def test_nothing_is_read_again_where_stat_and_fstat_disagree(watch, monkeypatch):
    def fstat(descriptor, real=os.fstat):
        status = real(descriptor)
        fields = {name: getattr(status, name) for name in dir(status) if name.startswith("st_")}
        return SimpleNamespace(**fields | {"st_ctime_ns": 1})

    monkeypatch.setattr(tail, "os", SimpleNamespace(fstat=fstat))
    watch.write(HANDS[0])
    monkeypatch.setattr(tail.GrowingFile, "read", lambda *_: pytest.fail("It was read again."))
    watch.look()
    watch.restart()
    assert watch.look() == 1


def test_truncated_replaced_and_deleted_files(watch):
    assert watch.write(b"".join(HANDS[:2])) == 2
    assert watch.write(HANDS[0] + HANDS[1][:300]) == 2
    assert watch.look(after=hand_end.ABANDONED) == 2
    assert watch.write(b"") == 2
    assert watch.append(HANDS[2]) == 3
    (watch.path / "new.tmp").write_bytes(b"".join(HANDS[:4]))
    assert watch.look() == 3
    (watch.path / "new.tmp").replace(watch.log)
    assert watch.look() == 4
    watch.log.unlink()
    assert watch.look() == 4
    assert watch.write(b"".join(HANDS)) == 6
    assert watch.verdicts() == ["valid"] * 6


def test_a_file_of_the_same_size_and_time_that_differs_in_the_middle(watch):
    text = stars_log(40) + "\n\n"
    watch.write(text.encode())
    before = watch.log.stat()
    at = text.index("Hand #", len(text) // 2) + len("Hand #")
    watch.log.write_text(text[:at] + "7" + text[at + 1 :])
    os.utime(watch.log, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert watch.look() == 41


def test_a_renamed_file_keeps_its_place_and_a_copy_adds_nothing(watch):
    watch.append(HANDS[0] + HANDS[1][:200])
    old = watch.path / "old" / "<b>'%41.txt"
    old.parent.mkdir()
    watch.log.rename(old)
    assert watch.append(HANDS[2]) == 2
    watch.restart()
    watch.log = old
    assert watch.append(HANDS[1][200:]) == 3
    assert watch.is_as_imported()
    shutil.copy(old, watch.path / "copy.txt")
    assert watch.look(after=hand_end.ABANDONED) == 3
    assert [file.source for file in list_imports(watch.database)[0].files] == [
        str(old),
        str(watch.path / "table.txt"),
    ]


def test_a_contradicting_text_is_kept_and_flagged(watch):
    watch.write(HANDS[0])
    watch.log.write_bytes(HANDS[0].replace(b"$100 in chips", b"$900 in chips"))
    watch.folder.catch_up()
    assert watch.database.rows("SELECT code FROM findings") == [("conflicting-copy",)]
    assert list_imports(watch.database)[0].totals.hands == 1


def test_a_game_that_is_downloaded_again_adds_only_its_later_hands(watch):
    assert watch.write(pokernow_log(3).encode()) == 3
    assert watch.write(pokernow_log(6).encode()) == 6
    assert set(watch.verdicts()) == {"valid"}
    assert watch.is_as_imported()


def test_phh_that_is_cut_has_another_identity_and_still_gives_way(watch):
    data = (ROOT / "tests" / "fixtures" / "kitchen_table.phhs").read_bytes()
    watch.write(data[: data.index(b"actions") + 30])
    assert watch.look(after=hand_end.ABANDONED) == 1
    watch.write(data)
    watch.look(after=hand_end.ABANDONED)
    assert watch.is_as_imported()


def test_archives(watch):
    for count in (2, 3):
        with zipfile.ZipFile(watch.path / "logs.zip", "w") as archive:
            archive.writestr("a.txt", HANDS[0])
            archive.writestr("b/c.txt", b"".join(HANDS[1:count]))
        assert watch.look() == count
    packed = gzip.compress(b"".join(HANDS[3:]))
    watch.write(packed[:-40])
    assert watch.write(packed) == 6
    assert watch.is_as_imported()


def test_files_that_are_no_logs_cause_no_writes(tmp_path):
    with Database(tmp_path / "hands") as database:
        watch = Watch(database, tmp_path.resolve())
        os.link(database.path, tmp_path / "linked.txt")
        watch.look()
        revision = database.revision
        for name in ("notes.txt", "x.tmp", ".hidden", "picture.png"):
            watch.log = tmp_path / name
            for _ in range(2):
                watch.append(b"\0\0\0" if "png" in name else b"Bo bluffs too much.\n")
        assert (database.revision, list_imports(database)) == (revision, [])
        assert set(watch.folder.passed_over) == {"notes.txt", "picture.png"}


def test_a_failed_write_keeps_neither_hands_nor_place(watch, monkeypatch):
    watch.append(HANDS[0])
    save = watched.save

    def fail(*arguments):
        save(*arguments)
        raise DatabaseError("The disk is full.")

    monkeypatch.setattr(watched, "save", fail)
    with pytest.raises(DatabaseError):
        watch.append(HANDS[1])
    monkeypatch.undo()
    assert watch.verdicts() == ["valid"]
    watch.folder.catch_up([])
    assert watch.verdicts() == ["valid"] * 2
    assert watch.look() == 2


def test_a_backlog_goes_to_the_workers_and_may_be_interrupted(watch, monkeypatch):
    monkeypatch.setattr(pipeline, "CHUNK_SIZE", 1)
    monkeypatch.setattr(importing, "COMMIT_HANDS", 2)
    monkeypatch.setattr(folder_module, "CHUNK_SIZE", 1)
    watch.log.write_bytes(b"".join(HANDS))
    watch.restart(progress=lambda size, hands: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        watch.look()
    (report,) = list_imports(watch.database)
    assert (report.status, report.totals.hands) == ("unfinished", 5)
    monkeypatch.setattr(pipeline, "PARALLEL_FROM", 0)
    watch.restart(workers=2)
    assert watch.look() == 6
    assert [(each.status, len(each.files)) for each in list_imports(watch.database)] == [("done", 1)]


def test_removed_hands_stay_removed_and_watching_goes_on(watch):
    game = watch.path / "game.csv"
    game.write_text(pokernow_log(3))
    assert watch.append(HANDS[0]) == 4
    remove_import(watch.database, 1)
    assert watch.look() == 0
    watch.restart()
    game.write_text(pokernow_log(4))
    assert watch.append(HANDS[1]) == 2


def test_after_a_restore_the_later_hands_are_read_again(watch, tmp_path):
    watch.append(HANDS[0])
    backups.back_up(watch.database, tmp_path / "backup.duckdb")
    assert watch.append(HANDS[1]) == 2
    backups.restore(watch.database, tmp_path / "backup.duckdb")
    assert watch.verdicts() == ["valid"]
    assert watch.folder.catch_up([])
    assert watch.look() == 2


def test_other_house_rules_have_the_folder_judged_again(watch):
    watch.append(HANDS[0])
    watch.restart({"_split": "8-or-better"})
    watch.folder.catch_up()
    assert [each.house_rules for each in list_imports(watch.database)] == ["", '{"_split": "8-or-better"}']
    assert watch.database.rows("SELECT code FROM findings") == [("rule-not-applied",)]
