"""The channel to the server, with both ends in this process."""

import json
import os
import pickle
import re
import shutil
import socket
import stat
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, nullcontext
from datetime import date, datetime
from decimal import Decimal
from multiprocessing.connection import Client
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from sittings import stars_log, store
from typer.testing import CliRunner

import cardspeak
from cardspeak.cli import build_app
from cardspeak.commands import progress
from ingest import pipeline
from service.imports import importing
from service.jobs.queue import RUNNING, Job, JobQueue
from service.operations import OPERATIONS
from service.remote import address, opening, protocol
from service.remote.client import Remote, served
from service.remote.opening import turn
from service.remote.server import answering
from service.remote.store import Title
from warehouse.db import read_only
from warehouse.db.database import Database, DatabaseError
from warehouse.load.imports import list_imports
from warehouse.user.notes import Notes

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX sockets and modes")

ENDLESS = "SELECT sum(hash(range)) FROM range(1000000000000000)"


class Served:
    def __init__(self, folder, stack):
        self.path = folder / "hands.duckdb"
        self.database = stack.enter_context(Database(self.path))
        self.importer = JobQueue(self.database)
        stack.callback(self.importer.close)
        self.channel = stack.enter_context(ExitStack())
        self.channel.enter_context(answering(self.database, self.importer))
        self.address = address.look_up(self.path)
        self.log = folder / "log.txt"
        self.log.write_text(stars_log(30), encoding="utf-8")

    def import_log(self):
        return CliRunner().invoke(build_app(), ["import", str(self.log), "--db", str(self.path), "--json"])

    def statuses(self):
        return [report.status for report in list_imports(self.database)]


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


@pytest.fixture
def server(empty_file, tmp_path, monkeypatch):
    shutil.copy(empty_file, tmp_path)
    monkeypatch.setattr(pipeline, "CHUNK_SIZE", 1)
    with ExitStack() as stack:
        yield Served(tmp_path, stack)


@pytest.fixture
def on_progress(monkeypatch):
    return lambda act: monkeypatch.setattr(progress, "progress_bar", lambda _: nullcontext(lambda *_: act()))


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_querying():
    return any(thread.name == "relay-lookout" for thread in threading.enumerate())


def request(server, module, function, *arguments):
    connection = Client(server.address.channel)
    protocol.authenticate(connection, server.address.key, as_server=False)
    connection.recv_bytes()
    connection.send(protocol.Request(f"{module}.{function}", dict(enumerate(arguments)), {}, None, False))
    return connection


def test_the_key_and_socket_are_private_and_go_with_the_server(server, tmp_path):
    key_file, folder = Path(f"{server.path}.server"), Path(server.address.channel).parent
    assert [stat.S_IMODE(path.stat().st_mode) for path in (key_file, folder)] == [0o600, 0o700]
    server.channel.close()
    assert not key_file.exists()
    assert not folder.exists()
    assert served(server.path) is None


def test_nothing_is_unpickled_without_the_key(server, tmp_path):
    with Client(server.address.channel) as connection:
        connection.recv_bytes()
        connection.send_bytes(pickle.dumps(Trap(tmp_path / "x")))
        with pytest.raises((EOFError, OSError)):
            list(iter(connection.recv_bytes, None))
    assert not (tmp_path / "x").exists()
    address.publish(server.path, server.address._replace(key=b"wrong"))
    assert served(server.path) is None


def test_another_users_address_is_not_trusted(server, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: server.path.stat().st_uid + 1)
    assert served(server.path) is None


def test_a_copied_folder_does_not_lead_to_the_original(server, tmp_path):
    Database(tmp_path / "copy.duckdb").close()
    shutil.copy(f"{server.path}.server", tmp_path / "copy.duckdb.server")
    assert served(tmp_path / "copy.duckdb") is None
    assert served(server.path) is not None


@pytest.mark.parametrize(
    ("module", "name"),
    [
        ("builtins", "print"),
        ("warehouse.db.database", "suppress"),
        ("warehouse.db.database", "Database"),
        ("warehouse.db.database", "Database.close"),
        ("warehouse.db.read_only", "no_such_function"),
        ("warehouse.no_such_module", "select"),
        ("warehouse.load.removal", "forget_absent_players"),
    ],
)
def test_only_the_declared_operations_are_run(server, module, name):
    with request(server, module, name) as connection:
        kind, error = connection.recv()
    assert kind == protocol.RAISED
    assert "The server refused" in str(error)


def test_an_argument_cannot_bring_code_with_it(server, tmp_path):
    with request(server, "warehouse.db.read_only", "table", Trap(tmp_path / "x")) as connection:
        assert "The server refused" in str(connection.recv()[1])
    assert not (tmp_path / "x").exists()


@pytest.mark.parametrize("value", [Database, list_imports, Notes("", [])])
def test_an_argument_holds_only_the_declared_types(server, value):
    with pytest.raises(DatabaseError, match="not a value that an operation takes"):
        served(server.path).run(read_only.select, "SELECT ?", [value])


def test_every_operation_that_a_command_asks_for_is_declared():
    asked = re.compile(
        r"(?:store\.(?:run\(|stream\(|job\((?:title|Title\(.*?\)), )|self\._read\()\s*([\w.]+)"
    )
    files = Path(cardspeak.__file__).parent.rglob("*.py")
    names = {name.rpartition(".")[2] for file in files for name in asked.findall(file.read_text("utf-8"))}
    names -= {"count", "work"}  # `adjust` passes these on, and runs through a server in test_shared_database
    assert len(names) > 20
    assert names <= {operation.__name__ for operation in OPERATIONS.values()}


def test_a_peer_that_stalls_keeps_nobody_waiting(server):
    with socket.socket(socket.AF_UNIX) as silent, socket.socket(socket.AF_UNIX) as halfway:
        silent.connect(server.address.channel)
        halfway.connect(server.address.channel)
        halfway.send(b"\0\0")
        assert served(server.path).run(list_imports) == []
        server.channel.close()


def test_a_server_that_says_nothing_is_explained(server, monkeypatch):
    monkeypatch.setattr(protocol, "GREETING_SECONDS", 0.1)
    with socket.socket(socket.AF_UNIX) as suspended:
        suspended.bind(f"{server.address.channel}2")
        suspended.listen()
        address.publish(server.path, server.address._replace(channel=suspended.getsockname()))
        with pytest.raises(DatabaseError, match="does not answer"):
            served(server.path)


def test_another_version_is_explained(server, monkeypatch):
    monkeypatch.setattr(protocol, "__version__", "99.0")
    result = server.import_log()
    assert result.exit_code == 2
    assert f"served by Cardspeak {cardspeak.__version__}" in result.stderr
    assert "start it again" in result.stderr


def test_an_import_shows_among_the_jobs_and_the_page_can_stop_it(server, on_progress):
    seen = []

    def look_and_stop():
        [job] = server.importer.jobs()
        seen.append((job.name, job.status, job.pace.total, job.pace.hands))
        server.importer.cancel(job)

    on_progress(look_and_stop)
    result = server.import_log()
    assert result.exit_code == 130
    kept = json.loads(result.stdout)["new"]
    assert 0 < kept < 30
    assert seen == [(str(server.log), RUNNING, server.log.stat().st_size, kept)]
    assert server.statuses() == ["cancelled"]


def test_a_command_that_dies_leaves_its_import_unfinished(server, on_progress):
    def die():
        raise KeyboardInterrupt

    on_progress(die)
    assert server.import_log().exit_code == 130
    until(lambda: server.statuses() == ["unfinished"])


def test_a_server_that_stops_midway_is_explained(server, on_progress):
    on_progress(server.channel.close)
    result = server.import_log()
    assert result.exit_code == 2
    assert "stopped before this was done" in result.stderr
    assert server.statuses() == ["unfinished"]


def test_a_silent_command_gives_up_its_turn(server, on_progress, monkeypatch):
    monkeypatch.setattr("service.remote.server.STALL_SECONDS", 0.0)
    ran = threading.Event()

    def stall():
        server.importer.submit(Job(name="next"), lambda _: ran.set())
        assert ran.wait(60)

    on_progress(stall)
    result = server.import_log()
    assert result.exit_code == 2
    assert "gone silent" in result.stderr


def test_a_job_waits_its_turn_and_can_be_given_up(server):
    free, cancel = threading.Event(), threading.Event()
    server.importer.submit(Job(name="earlier"), lambda _: free.wait(60))
    impatient = Remote(server.path, lambda _: cancel.set())
    with pytest.raises(KeyboardInterrupt):
        impatient.job(
            Title("Refereeing", "nothing"), importing.import_judged, "", [], None, [], cancel=cancel
        )
    until(lambda: server.importer.jobs()[-1].status == "cancelled")
    patient = Remote(server.path, lambda _: free.set())
    assert patient.job(Title("Listing", "imports"), list_imports) == []
    assert free.is_set()


def test_a_query_ends_when_its_command_goes(server):
    with request(server, "warehouse.db.read_only", "select", ENDLESS):
        until(is_querying)
    until(lambda: not is_querying())


def test_python_reads_through_the_server_and_cannot_write(server):
    store(server.database, stars_log(4))
    server.database.execute("CREATE SEQUENCE counter")
    noon = datetime(2025, 6, 1, 12, tzinfo=ZoneInfo("Europe/Paris"))
    with cardspeak.open_database(server.path) as database:
        assert database.hands().equals(read_only.table(server.database, "hands"))
        assert database.stats(player="Ada")["hands"].to_list() == [4]
        row = database.sql("SELECT ?, ?, epoch(?)", [date(2025, 1, 2), Decimal("1.5"), noon]).row(0)
        assert row == (date(2025, 1, 2), Decimal("1.5"), noon.timestamp())
        for query in ("DELETE FROM hands", "SELECT nextval('counter')", "SELECT 1; DROP TABLE hands"):
            with pytest.raises(DatabaseError, match="read"):
                database.sql(query)
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(lambda n: database.sql("SELECT ?", [n]).item(), range(40))) == [*range(40)]
    with pytest.raises(DatabaseError, match="closed"):
        database.hands()


def test_python_carries_on_when_the_server_stops(server):
    with cardspeak.open_database(server.path) as database:
        server.channel.close()
        server.database.close()
        assert database.hands().height == 0


def test_one_turn_at_a_time_by_any_name(tmp_path):
    (tmp_path / "link").symlink_to("hands.duckdb")
    with turn(tmp_path / "hands.duckdb") as first, turn(tmp_path / "link") as second:
        assert (first, second) == (True, False)
    assert [path.name for path in tmp_path.iterdir()] == ["link"]


def test_patience_with_our_own_commands_has_no_end(tmp_path, monkeypatch):
    monkeypatch.setattr(opening, "PATIENCE_SECONDS", 0.0)
    told = []
    with ExitStack() as other:
        other.enter_context(turn(tmp_path / "hands.duckdb"))
        with opening.store_at(
            tmp_path / "hands.duckdb", lambda why: (told.append(why), other.close())
        ) as own:
            assert own.run(list_imports) == []
    assert len(told) == 1
    assert told[0].startswith("Waiting for another cardspeak command")
