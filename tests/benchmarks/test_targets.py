"""The benchmark runs, at sizes too small for its figures to mean anything."""

import importlib
import re
import subprocess
import sys
from pathlib import Path

import pytest

from ingest.formats.registry import FORMATS

pytest.importorskip("resource", reason="the benchmark needs a Unix")

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"
TINY = ["--hands", "12", "--timed-hands", "30", "--runs", "1"]


@pytest.fixture
def module(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    return importlib.import_module


def run(*arguments):
    command = [sys.executable, BENCHMARKS / "targets.py", *TINY, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600)


def rows(done):
    assert done.returncode == 0, done.stderr
    return [line[2:-2].split(" | ") for line in done.stdout.splitlines() if line.startswith("| ")][2:]


def test_each_measure_gets_a_figure_and_a_result(tmp_path):
    only = "check,import,phh,iron-cross,readers,workers,cold,large"
    done = run("--only", only, "--large", "130", "--keep", tmp_path)
    assert re.search(r"\d cores.*\n\n### cardspeak \S+ \((compiled|interpreted)\)", done.stdout)
    assert len(rows(done)) == 3 + 3 + len(FORMATS) - 1 + 2 + 1 + 2
    for _, figure, _, result, _ in rows(done):
        assert float(figure.split()[0].replace(",", "")) > 0
        assert result in ("met", "**missed**")
    assert (tmp_path / "career-130.duckdb").exists()


def test_of_the_logs_given_only_hands_that_pokerkit_replays_are_timed(module, tmp_path):
    simulated, writer = module("simulated"), module("ingest.writers.pokerstars")
    hands = [writer.pokerstars_text(each) for each in simulated.sitting(simulated.NO_LIMIT_HOLDEM, 5)]
    hands[2] = hands[2].replace("Hold'em No Limit", "Badugi Limit")
    (tmp_path / "log.txt").write_text(writer.join_pokerstars(hands), encoding="utf-8")
    text, phh = rows(run(tmp_path, "--only", "check,phh"))
    assert text[4].endswith("on 4 logged hands")
    assert phh[4].endswith("on 12 simulated hands")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--only", "chek"], "there is no 'chek'"), (["--build", BENCHMARKS], "neither a virtual environment")],
)
def test_a_slip_is_explained(arguments, cause):
    done = run(*arguments)
    assert done.returncode
    assert cause in done.stderr


def test_a_career_has_one_hero_new_numbers_and_advancing_times(module, monkeypatch, tmp_path):
    career = module("career")
    monkeypatch.setattr(career, "BASE_SITTINGS", 1)
    monkeypatch.setattr(career, "FILE_SITTINGS", 30)
    career.write_career(tmp_path / "logs", 10_010)
    text = "".join(path.read_text(encoding="utf-8") for path in sorted((tmp_path / "logs").iterdir()))
    headers = re.findall(r"Hand #(\d+):.* - (.*) ET", text)
    times = [tuple(map(int, re.split("[/ :]", time))) for _, time in headers]
    assert len({number for number, _ in headers}) == text.count("Dealt to Ada ") == 10_010
    assert times == sorted(set(times))
    assert (times[0][0], times[-1][0]) == (2018, 2025)
    assert 200 < len(set(re.findall(r"Seat \d: (\w+) \(\$", text))) < 210


def test_a_chunks_time_is_spread_over_its_tenths(module):
    marks = [(5.0, 50), (20.0, 100), (22.0, 100)]
    assert module("large_import").tenths(marks) == pytest.approx([1] * 5 + [3] * 4 + [5])


def test_the_slowest_page_is_held_to_the_target(module):
    timings = [("/", "", 0.1), ("/hands", "", 0.4), ("/hands", "by pot", 2.0), ("/hands", "by net", 1.0)]
    default, filtered = [row.cells()[1:] for row in module("page_times").slowest_pages(timings, 10)]
    assert default == ["0.40 s", "under 0.3 s", "**missed**", "`/hands` 0.40, `/` 0.10 s"]
    assert filtered == ["2.00 s", "under 3 s", "met", "`/hands` (by pot) 2.00 s"]
