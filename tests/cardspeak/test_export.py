import csv
import io
import json
import shutil
from contextlib import chdir
from decimal import Decimal
from pathlib import Path

import polars as pl
import pytest
from typer.testing import CliRunner

from cardspeak.cli import build_app
from warehouse.queries import exporting

DATA = Path(__file__).parents[2] / "data"
NAMES = ["=Quentin+1", "-Rosalind;@x"]
HAND = f"""variant = "NT"
venue = "Secret Cellar"
table = "Secret Table"
event = "Secret Cup"
level = 1
hand = 31337
blinds_or_straddles = [0.1, 0.2]
min_bet = 0.2
starting_stacks = [50, 50]
players = {json.dumps(NAMES)}
actions = ["d dh p1 AhAd", "d dh p2 ????", "p2 cbr 0.7", "p1 f"]
"""
SECRETS = ["Quentin", "Rosalind", "Secret", "Ursula"]


def run(*arguments, status=0):
    result = CliRunner().invoke(build_app(), [str(each) for each in arguments])
    assert result.exit_code == status, (result.output, result.exception)
    return result


def export(*arguments, status=0):
    return run("export", "--db", "hands.duckdb", *arguments, status=status)


def checked(path):
    lines = CliRunner().invoke(build_app(), ["check", str(path), "--json"]).stdout.splitlines()
    return [
        (hand["verdict"], {player["name"]: Decimal(player["net"]) for player in hand["players"]})
        for hand in map(json.loads, lines)
    ]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    """A folder with three logs and their database."""
    logs = tmp_path_factory.mktemp("export") / "Secret logs"
    logs.mkdir()
    (logs / "1.phh").write_text(HAND)
    (logs / "2.phh").write_text(HAND.replace("cbr 0.7", "cbr 0.3"))
    (logs / "3.phh").write_text(HAND.replace("p1 f", "Ursula folds"))
    with chdir(logs.parent):
        run("import", logs.name, "--db", "hands.duckdb")
    return logs.parent


@pytest.fixture
def stored(imported, tmp_path):
    shutil.copytree(imported, tmp_path, dirs_exist_ok=True)


@pytest.mark.parametrize("format_key", ["phh", "ohh", "pokerstars"])
def test_logs_are_converted_with_no_database(format_key):
    log = DATA / "legal" / "pokerstars-cash.txt"
    result = run("export", log, "--format", format_key, "--output", "out")
    assert checked("out") == checked(log)
    assert f"Exported {len(checked(log)):,} hands." in result.stderr
    assert [path.name for path in Path().iterdir()] == ["out"]


@pytest.mark.parametrize("format_key", ["phh", "ohh", "pokerstars"])
def test_verdicts_survive_and_what_is_left_out_is_counted(stored, format_key):
    result = export("--format", format_key, "--output", "out")
    assert checked("out") == checked("Secret logs")[:2]
    assert [verdict for verdict, _ in checked("out")] == ["valid", "invalid"]
    assert "Left out 1 hand:" in result.stderr
    assert "a hand that could not be read" in result.stderr


def test_filters_choose_the_same_hands_from_logs_and_from_the_database(monkeypatch):
    monkeypatch.setattr("service.export.stored._TEXTS_IN_A_BATCH", 7)
    logs = [DATA / "faulty", DATA / "legal" / "pokerstars-tournament.txt"]
    run("import", *logs, "--db", "hands.duckdb")
    whole = export("--format", "phh").stdout
    for filters in (
        ["--game", "iron-cross"],
        ["--limit", "no-limit", "--verdict", "invalid"],
        ["--player", "me"],
        ["--since", "2000-01-01", "--until", "2099-01-01", "--game", "holdem"],
    ):
        text = export("--format", "phh", *filters).stdout
        assert text == run("export", *logs, "--format", "phh", *filters).stdout, filters
        assert 0 < len(text) < len(whole), filters


def test_no_csv_cell_is_a_formula_and_numbers_stay_numbers(stored):
    text = export("--format", "csv", "--table", "seats", "--verdict", "valid").stdout
    rows = [(row["player"], Decimal(row["net"])) for row in csv.DictReader(io.StringIO(text))]
    assert rows == [("'=Quentin+1", Decimal("-0.2")), ("'-Rosalind;'@x", Decimal("0.2"))]


def test_parquet_keeps_decimals_and_names_across_batches(stored, monkeypatch):
    monkeypatch.setattr(exporting.hand_batches, "__defaults__", (1,))
    export("--format", "parquet", "--table", "seats", "--output", "seats.parquet")
    seats = pl.read_parquet("seats.parquet")
    assert seats["player"].to_list() == NAMES * 2
    assert seats["net"].to_list() == [Decimal("-0.2"), Decimal("0.2"), None, None]


@pytest.mark.parametrize("table", ["hands", "seats", "actions", "decisions", "findings", "players"])
def test_tables_with_names_replaced(stored, table):
    plain = export("--format", "csv", "--table", table).stdout.splitlines()
    text = export("--format", "csv", "--table", table, "--anonymize").stdout
    assert [secret for secret in SECRETS if secret in text] == []
    assert ",31337," not in text
    assert (text.splitlines()[0], len(text.splitlines())) == (plain[0], len(plain))
    empty = export("--format", "csv", "--table", table, "--anonymize", "--game", "razz").stdout
    assert empty.splitlines() == plain[:1]


def test_a_finding_is_told_with_the_new_names(stored):
    assert "Player 2 raised to" in export("--format", "csv", "--table", "findings", "--anonymize").stdout


@pytest.mark.parametrize("format_key", ["phh", "ohh", "pokerstars"])
def test_hands_with_names_replaced(stored, format_key):
    export("--format", format_key, "--anonymize", "--output", "out")
    assert [secret for secret in SECRETS if secret in Path("out").read_text()] == []
    assert checked("out") == [
        ("valid", {"Player 1": Decimal("-0.2"), "Player 2": Decimal("0.2")}),
        ("invalid", {"Player 1": 0, "Player 2": 0}),
    ]


def test_neither_a_database_nor_a_log_is_overwritten(stored):
    Path("other.duckdb").write_bytes(Path("hands.duckdb").read_bytes())
    for name in "hands.duckdb", "hands.duckdb.wal", "other.duckdb":
        assert "Choose another --output" in export("--format", "csv", "--output", name, status=2).stderr
    run("export", "Secret logs", "--format", "phh", "--output", "Secret logs/1.phh", status=2)
    assert Path("Secret logs/1.phh").read_text() == HAND
    assert "Exported 3 rows" in export("--format", "csv").stderr


def test_a_failed_export_leaves_the_old_file_and_nothing_else(stored):
    Path("one.phh").write_text("old")
    before = sorted(Path().iterdir())
    assert "holds one hand" in export("--format", "phh", "--output", "one.phh", status=2).stderr
    export("--format", "phh", "--output", "one.phh", "--verdict", "unreadable", status=1)
    assert (Path("one.phh").read_text(), sorted(Path().iterdir())) == ("old", before)
    export("--format", "phh", "--output", "one.phh", "--verdict", "valid")
    assert Path("one.phh").read_text().startswith("variant")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--format", "xls"], 'no format "xls"'),
        (["--format", "csv", "--table", "copies"], 'no table "copies"'),
        (["--format", "phh", "--table", "seats"], "only as csv or parquet"),
        (["--format", "phh", "--since", "May"], "--since must be a date"),
        (["--format", "phh", "--game", "holdum"], 'no game "holdum"'),
        (["--format", "csv", "Secret logs"], "Tables come from the database"),
        (["--format", "csv", "--output", "no/such.csv"], "Could not write"),
    ],
)
def test_mistakes_are_named(stored, arguments, cause):
    assert cause in export(*arguments, status=2).stderr
