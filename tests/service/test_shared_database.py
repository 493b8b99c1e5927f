"""Commands on a database that another real process has."""

import json
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, nullcontext
from pathlib import Path

import pytest
from home_game import evening
from sittings import stars_log
from typer.testing import CliRunner

import cardspeak
from cardspeak.cli import build_app
from cardspeak.commands import progress
from ingest import pipeline
from service.remote import address, opening
from service.remote.opening import turn

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")

CARDSPEAK = [sys.executable, "-m", "cardspeak"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
DATA = Path(__file__).parents[2] / "data"

SCRIPT = [
    "import logs --workers 1",
    "import night.phhs --rules rules.toml --json",
    "import logs/stars.txt --json",
    "import missing.txt",
    "stats",
    "stats --game holdem --since 2000-01-01 --json",
    "stats --player Bo --game iron-cross",
    "stats --game snap",
    "export --format phh --verdict valid",
    "export --format pokerstars --game iron-cross",
    "export --format csv --table findings",
    "export --format ohh -o out.ohh",
    "export --format phh -o one.phh",
    "nights",
    "nights 999",
    "spots save Folds street:0,action:fold",
    "spots save Folds street:1",
    "spots rename folds Mucks",
    "stats --did Folds",
    "spots list --json",
    "spots delete Mucks",
    "result Club spring --cost 60 --currency EUR --prize 0",
    "tournaments --json",
    "result Club spring --undo",
    "result Club spring --undo",
    "audit --json",
    "fairness --json --hide-names",
    "fairness --html fair.html --min-pot-bb 1",
    "people rename Cy@PokerStars Cyril",
    "people me nobody",
    "people list --json",
    "people suggest",
    "replay --id 1 --all",
    "replay --id 9999",
    "recheck --json",
    "backup copy.duckdb --force",
    "remove 1",
    "remove 1",
    "stats --json",
]


@contextmanager
def serving(path):
    with subprocess.Popen([*CARDSPEAK, "serve", "--port", "0", "--db", path], **PIPES) as process:
        try:
            assert "Cardspeak is at" in process.stdout.readline(), process.stderr.read()
            yield process
        finally:
            process.terminate()
            process.wait(60)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    path = tmp_path_factory.mktemp("served") / "hands.duckdb"
    with serving(path) as process:
        yield path
    assert process.returncode == 0


@pytest.fixture
def log(tmp_path, monkeypatch):
    monkeypatch.setattr(pipeline, "CHUNK_SIZE", 1)
    (tmp_path / "log.txt").write_text(stars_log(30), encoding="utf-8")
    return tmp_path / "log.txt"


def run(*arguments):
    return CliRunner().invoke(build_app(), list(map(str, arguments)), catch_exceptions=False)


def test_commands_give_the_same_with_a_server_as_without(tmp_path, monkeypatch):
    def outcomes(db):
        results = [run(*line.split(), "--db", db) for line in SCRIPT]
        night = json.loads(run("nights", "--json", "--db", db).stdout)["nights"][0]["night"]
        results += [run("nights", night, *flags, "--db", db) for flags in ([], ["--json"])]
        assert run("restore", "copy.duckdb", "--db", db).exit_code == 0
        results.append(run("stats", "--json", "--db", db))
        written = Path("out.ohh").read_text(encoding="utf-8")
        Path("out.ohh").unlink()
        slow = re.compile(r"^ *\d+% .*\n", re.MULTILINE)  # progress, which only a slow machine prints
        return [(each.exit_code, each.stdout, slow.sub("", each.stderr)) for each in results], written

    (tmp_path / "work").mkdir()
    with serving(tmp_path / "served.duckdb"):
        monkeypatch.chdir(tmp_path / "work")
        shutil.copytree(DATA / "faulty", "logs")
        Path("logs/stars.txt").write_text(stars_log(), encoding="utf-8")
        Path("night.phhs").write_text("".join(f"[{n}]\n{hand}\n" for n, hand in enumerate(evening(), 1)))
        Path("rules.toml").write_text("max_bets = 3\n")
        Path("link.duckdb").symlink_to("../served.duckdb")
        through = outcomes("link.duckdb")
    assert through == outcomes("alone.duckdb")
    assert {status for status, _, _ in through[0]} == {0, 1, 2}
    assert not [*tmp_path.glob("*.server"), *tmp_path.glob("*.turn")]


def test_a_pipe_is_imported_and_python_sees_it_at_once(served):
    with cardspeak.open_database(served) as database:
        before = database.hands().height
        command = [*CARDSPEAK, "import", "/dev/stdin", "--db", served.name, "--json"]
        done = subprocess.run(command, input=evening()[0], cwd=served.parent, capture_output=True, text=True)
        assert json.loads(done.stdout)["new"] == 1
        assert database.hands().height == before + 1
    assert run("adjust", "--db", served).stdout == "Adjusted 0 all-ins.\n"


def test_the_database_is_not_taken_for_a_log(served):
    (served.parent / "note.txt").write_text("No hand")
    assert json.loads(run("import", served.parent, "--db", served, "--json").stdout)["unreadable"] == 1


def test_ctrl_c_keeps_the_hands_read(served, log, monkeypatch):
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    with monkeypatch.context() as patched:
        ctrl_c = nullcontext(lambda *_: signal.raise_signal(signal.SIGINT))
        patched.setattr(progress, "progress_bar", lambda _: ctrl_c)
        stopped = run("import", log, "--db", served, "--json")
    signal.signal(signal.SIGINT, usual)
    assert stopped.exit_code == 130
    kept = json.loads(stopped.stdout)["new"]
    assert 0 < kept < 30
    listed = json.loads(run("imports", "--db", served, "--json").stdout)
    assert [each["status"] for each in listed if each["name"] == str(log)] == ["unfinished"]
    assert json.loads(run("import", log, "--db", served, "--json").stdout)["new"] == 30 - kept


def test_a_server_killed_midway_is_explained_and_then_not_missed(tmp_path, log, monkeypatch):
    path = tmp_path / "hands.duckdb"
    with serving(path) as process, monkeypatch.context() as patched:
        kill = nullcontext(lambda *_: (process.kill(), process.wait()))
        patched.setattr(progress, "progress_bar", lambda _: kill)
        broken = run("import", log, "--db", path)
    assert broken.exit_code == 2
    assert "stopped before this was done" in broken.stderr
    stale = address.look_up(path)
    again = run("import", log, "--db", path, "--json")
    assert (json.loads(again.stdout)["new"], again.stderr) == (30, "")
    assert not address.is_published(path)
    assert not Path(stale.channel).parent.exists()


def test_two_imports_at_once_both_succeed(tmp_path):
    path, imports = tmp_path / "hands.duckdb", []
    with turn(path):  # so that both want the new file at the same moment
        for count in (6, 9):
            (tmp_path / f"{count}.txt").write_text(stars_log(count), encoding="utf-8")
            command = [*CARDSPEAK, "import", tmp_path / f"{count}.txt", "--db", path, "--json"]
            imports.append(subprocess.Popen(command, **PIPES))
        notices = [process.stderr.readline() for process in imports]
    results = [json.loads(process.communicate(timeout=120)[0]) for process in imports]
    assert all(notice.startswith("Waiting for another cardspeak command") for notice in notices)
    assert [process.returncode for process in imports] == [0, 0]
    assert sum(result["new"] for result in results) == 9


def test_a_notebook_is_waited_for_but_not_for_ever(tmp_path, log, monkeypatch):
    path = tmp_path / "hands.duckdb"
    run("import", log, "--db", path)
    notebook = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    with subprocess.Popen([sys.executable, "-c", notebook, path], **PIPES) as process:
        process.stdout.readline()
        with monkeypatch.context() as patched:
            patched.setattr(opening, "PATIENCE_SECONDS", 0.3)
            refused = run("stats", "--db", path)
        assert refused.exit_code == 2
        assert refused.stderr.startswith("Waiting up to")
        assert "Close the database there" in refused.stderr
        with pytest.raises(cardspeak.DatabaseError, match="Close the database there"):
            cardspeak.open_database(path)
        with opening.store_at(path, lambda _: process.communicate(timeout=60)) as store:
            assert store.path == path
