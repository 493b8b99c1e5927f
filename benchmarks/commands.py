"""Times whole commands: beside PokerKit, two workers beside one, and from a cold start."""

import json
import re
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from builds import Build, Run
from results import Row, Target
from samples import PHH, Sample

COLD_STARTS = 5


class Commands:
    """A command is run once for each set of options, however many rows use its times."""

    def __init__(self, build: Build, sample: Sample, folder: Path, hands: int, runs: int) -> None:
        self._build, self._sample, self._folder, self._runs = build, sample, folder, runs
        self._log, self._hands = sample.write(folder, hands)
        self._done: dict[tuple[str, int], list[Run]] = {}

    def beside_pokerkit(self, command: str, target: float) -> Row:
        sample = self._sample
        rate = self._hands / min(run.cpu for run in self._timed(command, 1))
        measure = f"`{command}`, {'PHH' if sample.format == PHH else 'PokerStars text'}, against PokerKit"
        detail = f"{rate:,.0f} against {sample.pokerkit_rate:,.0f} hands a CPU second, on {sample.origin}"
        return Row(measure, rate / sample.pokerkit_rate, Target(target), detail)

    def two_workers(self, command: str) -> Row:
        one, two = (min(run.wall for run in self._timed(command, workers)) for workers in (1, 2))
        size = self._log.stat().st_size / 1e6
        detail = f"{two:.1f} s against {one:.1f} s, on one file of {self._hands:,} hands ({size:,.0f} MB)"
        return Row(f"`{command}`, two workers against one", one / two, Target(1.6), detail)

    def _timed(self, command: str, workers: int) -> list[Run]:
        if (command, workers) not in self._done:
            once = self._check if command == "check" else self._import
            self._done[command, workers] = [once(workers) for _ in range(self._runs)]
        return self._done[command, workers]

    def _check(self, workers: int) -> Run:
        run = self._build.cardspeak("check", self._log, "--workers", workers)
        summary = run.output.splitlines()[-1]
        self._expect_all(int(re.sub(r"\D", "", summary.partition(" ")[0])), "checked")
        return run

    def _import(self, workers: int) -> Run:
        with TemporaryDirectory(dir=self._folder) as folder:
            database = Path(folder, "hands.duckdb")
            run = self._build.cardspeak("import", self._log, "--workers", workers, "--db", database, "--json")
        self._expect_all(json.loads(run.output)["new"], "stored")
        return run

    def _expect_all(self, hands: int, done: str) -> None:
        if hands != self._hands:
            raise SystemExit(
                f"Cardspeak {done} {hands:,} of {self._hands:,} hands, so its time means nothing."
            )


def cold_start(build: Build, hand: str, folder: Path) -> Row:
    log = folder / "one-hand.txt"
    log.write_text(hand, encoding="utf-8")
    times = [build.cardspeak("check", log).wall for _ in range(COLD_STARTS)]
    detail = f"the median of {COLD_STARTS} starts, from {min(times):.2f} to {max(times):.2f} s"
    return Row("`check` on one hand, from a cold start", median(times), Target(0.3, "s", "under"), detail)
