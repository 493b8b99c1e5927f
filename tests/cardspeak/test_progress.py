import io
import json
import signal
import sys
from contextlib import nullcontext
from functools import partial

import pytest
from sittings import stars_log
from typer.testing import CliRunner

from cardspeak.cli import build_app
from cardspeak.commands import progress
from cardspeak.commands.progress import cancel_on_ctrl_c, progress_bar
from service import progress as pace


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def ctrl_c():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield partial(signal.raise_signal, signal.SIGINT)
    signal.signal(signal.SIGINT, before)


def shown_on(screen, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(pace, "Pace", partial(pace.Pace, clock=iter([0, 100]).__next__))
    with progress_bar(1000) as advance:
        advance(100, 1_000_000)
        advance(300, 3_000_000)
    return screen.getvalue()


def test_a_terminal_is_shown_the_pace_and_the_time_left(monkeypatch):
    assert "4,000,000 hands · 30,000 a second · 3 min 20 s left" in shown_on(Terminal(), monkeypatch)


def test_a_pipe_is_shown_nothing(monkeypatch):
    assert shown_on(io.StringIO(), monkeypatch) == ""


def test_the_first_ctrl_c_asks_and_the_second_interrupts(ctrl_c):
    with cancel_on_ctrl_c() as cancel:
        assert not cancel.is_set()
        ctrl_c()
        assert cancel.is_set()
        with pytest.raises(KeyboardInterrupt):
            ctrl_c()


def test_ctrl_c_interrupts_again_afterwards(ctrl_c):
    with cancel_on_ctrl_c():
        pass
    with pytest.raises(KeyboardInterrupt):
        ctrl_c()


def test_ctrl_c_keeps_the_hands_read_and_the_same_command_adds_the_rest(ctrl_c, monkeypatch, tmp_path):
    monkeypatch.setattr("ingest.pipeline.CHUNK_SIZE", 1)
    log = tmp_path / "long.txt"
    log.write_text(stars_log(30), encoding="utf-8")
    command = ["import", str(log), "--db", str(tmp_path / "hands.duckdb"), "--json", "--workers", "1"]
    with monkeypatch.context() as patched:
        patched.setattr(progress, "progress_bar", lambda _: nullcontext(lambda *_: ctrl_c()))
        stopped = CliRunner().invoke(build_app(), command)
    assert stopped.exit_code == 130
    assert stopped.stderr.startswith("Stopped.")
    kept = json.loads(stopped.stdout)["new"]
    assert 0 < kept < 30
    assert json.loads(CliRunner().invoke(build_app(), command).stdout)["new"] == 30 - kept
