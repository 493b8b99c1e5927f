"""`--scheduler`, on real clusters that listen on loopback."""

import json
import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from itertools import count

import duckdb
import psutil
import pytest
from distributed import Client, LocalCluster
from typer.testing import CliRunner
from written import phh

from cardspeak.cli import build_app
from ingest import cluster, pipeline
from ingest.files.sources import find_sources

TABLES = ["hand_keys", "copies", "sightings", "hands", "seats", "actions", "findings", "import_files"]


@contextmanager
def local_cluster(workers, **options):
    with LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},  # its health routes need a port even so
        **options,
    ) as started:
        yield started


@pytest.fixture(scope="module")
def two_workers():
    with local_cluster(2) as started:
        yield started


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    """Long files and short ones, with illegal, repeated and unreadable hands."""
    folder = tmp_path_factory.mktemp("logs")
    plays = ["p3 f, p1 f", "p3 cbr 15", "p3 cbr 40, p1 f, p2 f", "p3 cc"]
    for name, numbers in {
        "a": range(3),
        "b": range(400),
        "c": range(398, 403),
        "d": range(2000, 2100),
    }.items():
        hands = [
            f"[{n}]\n{phh(plays[n % 4], hand=n, players=['Ada', 'Bö', f'Cy{n % 7}'])}\n" for n in numbers
        ]
        (folder / f"{name}.phhs").write_text("".join(hands), encoding="utf-8")
    (folder / "bad.txt").write_text("Not a hand")
    return folder


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    monkeypatch.setattr(pipeline, "CHUNK_SIZE", 40 * len(phh("p3 cc", hand=1, players=["Ada", "Bo", "Cy"])))


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(cluster, "ANSWER_SECONDS", 1.5)


def run(*arguments):
    return CliRunner().invoke(build_app(), list(map(str, arguments)), catch_exceptions=False)


def outcome(command, logs, db, *options):
    result = run(command, logs, "--json", *options, *(["--db", db] if command == "import" else []))
    assert result.exit_code == (1 if command == "check" else 0), result.stderr
    if command == "check":
        assert len(result.stdout.splitlines()) == 509
        return result.stdout.splitlines()
    assert json.loads(result.stdout)["duplicates"] == 5
    with duckdb.connect(db) as stored:
        return result.stdout, [stored.sql(f"FROM {table} ORDER BY ALL").fetchall() for table in TABLES]


def midway(monkeypatch, mishap):
    """The mishap comes when some results are in, some under way and some not yet sent."""
    chunks = pipeline.chunks

    def interrupted(sources):
        for number, chunk in enumerate(chunks(sources)):
            if number == 10:
                mishap()
            yield chunk

    monkeypatch.setattr(pipeline, "chunks", interrupted)


@pytest.mark.parametrize("command", ["check", "import"])
def test_results_equal_a_local_run(command, two_workers, logs, tmp_path):
    local = outcome(command, logs, tmp_path / "local.duckdb")
    assert (
        outcome(command, logs, tmp_path / "far.duckdb", "--scheduler", two_workers.scheduler_address) == local
    )


@pytest.mark.parametrize("command", ["check", "import"])
def test_a_killed_worker_costs_no_hand(command, two_workers, logs, tmp_path, monkeypatch):
    local = outcome(command, logs, tmp_path / "local.duckdb")
    killed = []
    with Client(two_workers, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=60)
        pids = client.run(os.getpid)

    def kill_the_busiest():
        workers = list(two_workers.scheduler.workers.values())
        busiest = max(workers, key=lambda worker: len(worker.processing) + len(worker.has_what))
        psutil.Process(pids[busiest.address]).kill()
        killed.append(busiest.address)

    midway(monkeypatch, kill_the_busiest)
    assert (
        outcome(command, logs, tmp_path / "far.duckdb", "--scheduler", two_workers.scheduler_address) == local
    )
    assert killed[0] not in two_workers.scheduler.workers


def test_the_reader_keeps_only_a_little_ahead(two_workers, logs, monkeypatch):
    monkeypatch.setattr(pipeline, "TASKS_AHEAD", 6)
    monkeypatch.setattr(pipeline, "CHUNK_SIZE", 1)
    chunks, read = pipeline.chunks, count()
    monkeypatch.setattr(
        pipeline, "chunks", lambda sources: (c for c, _ in zip(chunks(sources), read, strict=False))
    )
    with cluster.connected(two_workers.scheduler_address) as far:
        next(far.run_chunks(find_sources([logs]), bool))
    assert next(read) <= 7


def refusal(*arguments):
    result = run(*arguments)
    assert result.exit_code == 2
    return result.stderr


def test_workers_of_another_version_are_refused(two_workers, logs, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "source_digest", lambda: "another")
    db = tmp_path / "far.duckdb"
    assert "lacks this version" in refusal(
        "import", logs, "--db", db, "--scheduler", two_workers.scheduler_address
    )
    assert not db.exists()


def test_every_task_asks_for_the_version(two_workers, logs, monkeypatch):
    midway(monkeypatch, lambda: monkeypatch.setattr(cluster, "source_digest", lambda: "another"))
    assert "another version" in refusal("check", logs, "--scheduler", two_workers.scheduler_address)


def test_a_worker_without_cardspeak_is_refused(logs):
    with local_cluster(1, preload=["import sys\nsys.modules['ingest.cluster'] = None"]) as bare:
        assert "on every worker" in refusal("check", logs, "--scheduler", bare.scheduler_address)


def test_a_cluster_with_no_workers_is_refused(logs, impatient):
    with local_cluster(0) as empty:
        assert "`dask worker tcp://127.0.0.1" in refusal(
            "check", logs, "--scheduler", empty.scheduler_address
        )


@pytest.mark.parametrize("lost", ["workers", "scheduler"])
def test_losing_the_cluster_midway_ends_the_command(lost, logs, monkeypatch, impatient):
    with local_cluster(1, processes=False, protocol="tcp") as doomed:
        midway(monkeypatch, doomed.close if lost == "scheduler" else lambda: doomed.scale(0))
        message = refusal("check", logs, "--json", "--scheduler", doomed.scheduler_address)
    assert ("has no workers" if lost == "workers" else "run the command again") in message


def test_a_closed_port_is_refused(logs, impatient):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"tcp://127.0.0.1:{server.getsockname()[1]}"
    assert "`dask scheduler`" in refusal("check", logs, "--scheduler", address)


def test_a_silent_port_does_not_keep_the_process(logs):
    script = "import ingest.cluster, cardspeak.cli; ingest.cluster.ANSWER_SECONDS = 0.5; cardspeak.cli.main()"
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"tcp://127.0.0.1:{server.getsockname()[1]}"
        command = [sys.executable, "-c", script, "check", logs, "--scheduler", address]
        result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 2
    assert "`dask scheduler`" in result.stderr


def test_flags_that_make_no_sense(logs):
    for address in ("", "nonsense://", "tcp://"):
        assert "needs an address" in refusal("check", logs, "--scheduler", address)
    assert "not both" in refusal("check", logs, "--scheduler", "", "--workers", 2)


def test_without_the_extra(logs, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert ".[cluster]" in refusal("check", logs, "--scheduler", "")


def test_a_local_check_loads_no_dask(logs):
    script = (
        "import sys; from cardspeak.cli import build_app; "
        "build_app()(['check', sys.argv[1]], standalone_mode=False); "
        "print(sorted({'dask', 'distributed', 'ingest.cluster'} & set(sys.modules)))"
    )
    result = subprocess.run([sys.executable, "-c", script, logs / "bad.txt"], capture_output=True, text=True)
    assert result.stdout.splitlines()[-2:] == ["0 hands. 1 file could not be read.", "[]"]
