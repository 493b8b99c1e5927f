import json

import pytest
from typer.testing import CliRunner

from cardspeak.cli import build_app

HAND = """variant = "FIC"
antes = [1, 1]
small_bet = 2
big_bet = 4
starting_stacks = [50, 50]
players = ["[red]Ada", "Bo"]
actions = ["d dh p1 ??????????", "d dh p2 ??????????", "d db Kc", "p1 cbr 2", "p2 f"]
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "logs").mkdir()
    (tmp_path / "logs" / "[red]good.phh").write_text(HAND)
    (tmp_path / "logs" / "bad.phh").write_text(HAND.replace("cbr 2", "cbr 3"))

    def run(*arguments, status=0):
        result = CliRunner().invoke(build_app(), [*arguments, "--db", "hands.duckdb"])
        assert result.exit_code == status, result.output
        return json.loads(result.stdout) if "--json" in arguments else " ".join(result.output.split())

    return run


def test_import_and_stats_as_json(run):
    counts = {"hands": 2, "valid": 1, "invalid": 1, "incomplete": 0, "unreadable": 0}
    assert run("import", "logs", "--json") == {**counts, "new": 2, "duplicates": 0}
    assert run("import", "logs", "--json") == {**counts, "new": 0, "duplicates": 2}
    variant = {"game": "iron-cross", "limit": "fixed-limit", "house_rules": {}, "hands": 1, "left_out": 1}
    [table] = run("stats", "--json")
    assert table.items() >= variant.items()
    assert [each["name"] for each in table["rounds"]] == ["left", "top", "right", "bottom", "center"]
    assert "cbet_round_5" in table["stats"]
    assert "cbet_round_6" not in table["stats"]
    assert run("stats", "--since", "2999-01-01", "--json") == []
    assert run("stats", "--game", "holdem", "--json") == []
    [row] = run("stats", "--player", "Bo", "--json")
    assert (row["net_bb"], row["bb_per_100"], row["results"][0]["net"]) == (-0.5, -50, {"chips": "-1"})
    assert row["stats"]["vpip"] == {"made": 0, "chances": 1, "value": 0, "interval": [0, 79.345671]}


def test_tables_show_names_as_they_are(run):
    assert "[red]good" in run("import", "logs/[red]good.phh", "logs/bad.phh")
    assert "[red]good" in run("imports")
    assert "Left out, as not valid: 1 hand." in run("stats")
    assert "VPIP 100.0% 1 of 1" in run("stats", "--player", "[red]Ada")


def test_house_rules_come_and_go_with_their_import(run, tmp_path):
    (tmp_path / "rules.toml").write_text('_wild = "center"\n_last_bet = 8.0\n')
    run("import", "logs")
    run("import", "logs", "--rules", "rules.toml")
    assert "wild center" in run("stats")
    assert [(each["import_id"], each["new"]) for each in run("imports", "--json")] == [(1, 2), (2, 0)]
    assert "0 hands" in run("remove", "2")
    assert "wild" not in run("stats")
    assert "2 hands" in run("remove", "1")


def test_what_cannot_run_exits_2_and_says_why(run, tmp_path):
    assert "no database" in run("stats", status=2)
    assert "absent" in run("import", "absent", status=2)
    assert not (tmp_path / "hands.duckdb").exists()
    run("import", "logs")
    assert "no import 9" in run("remove", "9", status=2)
    assert 'no game "holdum"' in run("stats", "--game", "holdum", status=2)
    (tmp_path / "hands.duckdb").write_text("Not a database")
    assert "not a Cardspeak database" in run("import", "logs", status=2)


def test_the_login_files_beside_the_database_are_not_imported_as_logs(tmp_path):
    (tmp_path / "log.txt").write_text("Not a hand")
    for suffix in ("access", "sessions"):
        (tmp_path / f"hands.duckdb.{suffix}").write_text("{}")
    arguments = ["import", str(tmp_path), "--db", str(tmp_path / "hands.duckdb"), "--json"]
    assert json.loads(CliRunner().invoke(build_app(), arguments).stdout)["hands"] == 1


def test_of_many_files_only_the_faulty_are_listed_and_no_name_is_broken(run, tmp_path):
    for number in range(20):
        (tmp_path / "logs" / f"copy-{number}.phh").write_text(HAND)
    long_name = f"{'friday-' * 12}.phh"
    (tmp_path / "logs" / "bad.phh").rename(tmp_path / "logs" / long_name)
    said = run("import", "logs")
    assert long_name in said
    assert "21 other files with no fault" in said
    assert "copy-" not in said


def test_help_has_none_of_the_manuals_markup(run):
    said = run("stats", "--help")
    assert "effective stack" in said
    assert "(#" not in said
