"""Measures Cardspeak against each of its speed targets in one run, and prints Markdown. Needs a Unix."""

import argparse
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

import reading
from builds import Build
from commands import Commands, cold_start
from large_import import database_path, import_career
from page_times import page_rows
from results import Row, machine, say, table
from samples import PHH, POKERSTARS, Sample, take_sample
from simulated import NO_LIMIT_HOLDEM, sitting

from ingest.writers.pokerstars import pokerstars_text

MEASURES = ("check", "import", "phh", "iron-cross", "readers", "workers", "cold", "large", "pages")
INTERPRETED_SHARE = 4  # it is given this many times fewer hands


class Bench:
    """What the builds share is made once, and only if a row needs it."""

    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options, self.folder = options, folder

    @cached_property
    def stars(self) -> Sample:
        return take_sample(POKERSTARS, self.options.logs, self.options.hands, self.options.runs)

    @cached_property
    def phh(self) -> Sample:
        return take_sample(PHH, self.options.logs, self.options.hands, self.options.runs)

    @cached_property
    def game_files(self) -> reading.Files:
        return reading.game_files(self.folder, max(self.options.hands // 4, 1))

    @cached_property
    def reader_files(self) -> tuple[reading.Files, dict[str, str]]:
        return reading.reader_files(self.options.logs, self.folder, self.options.hands)

    def rows(self, build: Build) -> Iterator[Row]:
        options, folder, wanted = self.options, self.folder, self.options.only
        timed = max(options.timed_hands // (1 if build.compiled else INTERPRETED_SHARE), 1)
        if wanted & {"check", "import", "workers"}:
            commands = Commands(build, self.stars, folder, timed, options.runs)
        if "check" in wanted:
            yield commands.beside_pokerkit("check", 100)
        if "import" in wanted:
            yield commands.beside_pokerkit("import", 40)
        if "phh" in wanted:
            yield Commands(build, self.phh, folder, timed, options.runs).beside_pokerkit("check", 20)
        if "iron-cross" in wanted:
            yield from reading.iron_cross(build, self.game_files, folder, options.hands, options.runs)
        if "readers" in wanted:
            yield from reading.readers(build, *self.reader_files, folder, options.hands, options.runs)
        if "workers" in wanted:
            yield commands.two_workers("check")
            yield commands.two_workers("import")
        if "cold" in wanted:
            yield cold_start(build, pokerstars_text(sitting(NO_LIMIT_HOLDEM, 1)[0]), folder)

    def large_rows(self, build: Build) -> Iterator[Row]:
        hands, wanted = self.options.large, self.options.only
        folder = self.options.keep or self.folder
        if not hands or not wanted & {"large", "pages"}:
            return
        folder.mkdir(parents=True, exist_ok=True)
        if "large" in wanted or not database_path(folder, hands).exists():
            yield from import_career(build, folder, hands)
        if "pages" in wanted:
            yield from page_rows(build, database_path(folder, hands), hands)


def measures(text: str) -> set[str]:
    names = set(text.split(","))
    if unknown := sorted(names - set(MEASURES)):
        raise argparse.ArgumentTypeError(f"there is no {unknown[0]!r}: choose from {','.join(MEASURES)}")
    return names


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("logs", nargs="*", type=Path, help="folders or files of hands (default: simulate some)")
    add(
        "--build",
        action="append",
        type=Path,
        metavar="FOLDER",
        help="a virtual environment, or a folder of the packages; may be repeated (default: this Python's)",
    )
    add("--only", type=measures, default=set(MEASURES), metavar="A,B", help=f"of {','.join(MEASURES)}")
    add("--large", type=int, default=200_000, metavar="N", help="hands in the large run; 0 for none")
    add("--keep", type=Path, metavar="FOLDER", help="keep the large run's logs and database here")
    add("--hands", type=int, default=2000, metavar="N", help="how many to simulate")
    add("--timed-hands", type=int, default=100_000, metavar="N", help="how many a timed command reads")
    add("--runs", type=int, default=2, metavar="N", help="each program's best run counts")
    options = parser.parse_args()
    if min(options.hands, options.timed_hands, options.runs) < 1 or options.large < 0:
        parser.error("--hands, --timed-hands and --runs must be at least 1, and --large at least 0")
    for path in options.logs:
        if not path.exists():
            parser.error(f"there is no file or folder named {path}")
    return options


def main() -> None:
    options = parse_options()
    builds = [Build(folder) for folder in options.build or [None]]
    print(machine(), flush=True)
    with TemporaryDirectory(prefix="cardspeak-benchmark-") as folder:
        bench = Bench(options, Path(folder))
        for build in builds:
            say(f"Measuring {build.version}...")
            rows = []
            try:
                for part in [bench.rows(build), *([bench.large_rows(build)] if build is builds[0] else [])]:
                    for row in part:
                        say("  " + ": ".join(row.cells()[:2]))
                        rows.append(row)
            finally:  # what took long to measure outlives a later failure
                if rows:
                    print(f"\n### {build.version}\n\n{table(rows)}", flush=True)


if __name__ == "__main__":
    main()
