import http.client
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from cardspeak.cli import build_app
from cardspeak.commands import serve
from service import demo, demo_tournaments
from service.imports.importing import remove_import
from service.jobs.queue import JobQueue
from warehouse.db.backups import back_up
from warehouse.db.database import Database
from warehouse.load.imports import list_imports

SERVE = [sys.executable, "-c", "from cardspeak.cli import main; main()", "serve", "--port", "0", "--db"]


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_it_serves_until_ctrl_c(tmp_path):
    def hear_ctrl_c():  # a background job inherits a shell's order to ignore it
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    command = [*SERVE, tmp_path / "hands.duckdb"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, preexec_fn=hear_ctrl_c, **pipes) as server:
        try:
            address = server.stdout.readline().split()[-1]
            assert address.startswith("http://127.0.0.1:")
            connection = http.client.HTTPConnection(address.removeprefix("http://"), timeout=60)
            connection.request("GET", "/hands/1")
            assert b"<title>Cardspeak</title>" in connection.getresponse().read()
            connection.close()
            server.send_signal(signal.SIGINT)
            _, errors = server.communicate(timeout=60)
        finally:
            server.kill()
    assert server.returncode == 0
    assert errors.endswith("Stopped.\n")
    assert "Traceback" not in errors


def test_a_locked_database_is_explained(database):
    result = subprocess.run([*SERVE, database.path], capture_output=True, text=True, timeout=60)
    assert result.returncode == 2
    assert "is in use" in " ".join(result.stderr.split())


def test_a_port_in_use_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(
            build_app(), ["serve", "--port", str(port), "--db", str(tmp_path / "hands.duckdb")]
        )
    assert result.exit_code == 2
    assert f"Port {port} is in use" in result.stderr


def test_the_samples_are_loaded_once_and_stay_removed_until_asked_for(tmp_path, monkeypatch):
    monkeypatch.setattr(demo, "TABLES", [replace(demo.TABLES[0], hands=1)])
    monkeypatch.setattr(demo_tournaments, "tournament_sources", list)
    monkeypatch.setattr(serve, "_run", lambda *_: None)
    path, copy = tmp_path / "hands.duckdb", tmp_path / "copy.duckdb"

    def run(*arguments, db=path):
        result = CliRunner().invoke(build_app(), [*map(str, arguments), "--db", str(db)])
        assert result.exit_code == 0
        return result.stderr

    assert ["Dealing" in run("serve", "--demo", "--port", 0) for _ in range(2)] == [True, False]
    with Database(path) as database:
        [loaded] = list_imports(database)
        assert (loaded.is_sample, loaded.totals.new) == (True, demo.WEEKS)
        remove_import(database, loaded.import_id)
        back_up(database, copy)
    assert "Load sample hands" in run("serve", "--demo", "--port", 0, db=copy)
    with Database(copy) as database:
        assert list_imports(database) == []
        with closing(JobQueue(database)) as queue:
            queue.load_samples()
            queue.load_samples()
            while queue.finished < 2:
                time.sleep(0.01)
        assert [each.is_sample for each in list_imports(database)] == [True]


@pytest.mark.parametrize(
    ("host", "address"), [("0.0.0.0", "http://127.0.0.1:80"), ("::1", "http://[::1]:80")]
)
def test_the_printed_address_opens_in_a_browser(host, address):
    assert serve.browser_address(host, 80) == address
