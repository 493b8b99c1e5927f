"""Shows that the tests of fair play pass honest simulated tables, and flag rigged ones.

It exits 1 if they do not. docs/reference/fair-play.md has the results. Even the compiled build takes ten
minutes to play a million hands, so `--keep` saves each run's database for the next time.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from replay.simulator.dealer import Stakes
from service.fairness.operations import fairness
from service.imports.importing import import_sources
from warehouse.db.database import Database
from warehouse.filters.definitions import Filters

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
import fair_table as table

GAMES = {
    "holdem": table.HOLDEM,
    "iron-cross": table.CROSS,
    "limit-iron-cross": table.LIMIT_CROSS,
    "omaha": table.OMAHA,
}
MILLIONS = (
    ("holdem", {"pool": 60}),
    ("holdem", {"all_cards": True}),
    ("iron-cross", {}),
)
# What each changes at the table, and the kind of test that should find it.
RIGS: dict[str, tuple[Callable[[], dict[str, Any]], str]] = {
    "big-pair": (lambda: {"dealer": table.BigPair}, "deal"),
    "missing-card": (lambda: {"dealer": table.MissingCard}, "deal"),
    "flush-card": (lambda: {"dealer": table.FlushCard}, "deal"),
    "rescue": (lambda: {"dealer": table.Rescue, "policy": table.Shoving}, "deal"),
    "repeating-deck": (lambda: {"dealer": table.repeating()}, "deal"),
    "dumping": (lambda: {"policy": table.dumping()}, "pair"),
    "soft-play": (lambda: {"policy": table.Soft}, "pair"),
}
HOLDEM_RESCUE_HANDS = 6_300  # which have 3,000 all-ins; 10,000 of Iron Cross have fewer
FILE_HANDS = 50_000


@contextmanager
def played(path: Path, hands: int, stakes: Stakes, seed: int, how: dict[str, Any]) -> Iterator[Database]:
    """The database of a run, which is played only if it is not there."""
    if not path.exists():
        draft = path.with_suffix(".unfinished")
        draft.unlink(missing_ok=True)
        texts = islice(table.hand_texts(stakes, seed, **how), hands)
        with Database(draft) as database:
            while some := list(islice(texts, FILE_HANDS)):
                import_sources(database, [table.joined(some, stakes)], workers=1)
        draft.rename(path)
    with Database(path) as database:
        yield database


def flagged(database: Database) -> list[tuple[str, str]]:
    """The kind and key of each flagged test."""
    return [(each.kind, each.key) for each in fairness(database, Filters()).flagged]


def honest(folder: Path, runs: int) -> bool:
    alarms, played_hands = 0, 0
    for seed in range(1, runs + 1):
        chance = Random(seed)
        game = chance.choice([*GAMES, "holdem", "holdem"])
        hands = chance.choice([200, 500, 1_000, 2_000, 2_000, 5_000, 10_000])
        how = {
            "all_cards": chance.random() < 0.4,
            "seats": chance.choice([2, 3, 6, 6, 9]),
            "pool": chance.choice([0, 12, 100]),
            "policy": chance.choice([table.Honest, table.Honest, table.Shoving]),
        }
        with played(folder / f"honest-{seed}.duckdb", hands, GAMES[game], seed, how) as database:
            if found := flagged(database):
                print(f"  Run {seed}, {hands:,} hands of {game} with {how}: {found}", flush=True)
        alarms, played_hands = alarms + bool(found), played_hands + hands
    print(f"{alarms} of {runs} honest runs, of {played_hands:,} hands in all, flagged anything.")
    return alarms <= 0.02 * runs


def millions(folder: Path, runs: int) -> bool:
    alarms = 0
    for seed, (game, how) in enumerate(MILLIONS[:runs], 1001):
        with played(folder / f"million-{seed}.duckdb", 1_000_000, GAMES[game], seed, how) as database:
            start = time.perf_counter()
            found = flagged(database)
        took = time.perf_counter() - start
        print(f"A million hands of {game} with {how}: {found or 'nothing'} in {took:.0f} s", flush=True)
        alarms += bool(found)
    return not alarms


def rigs(folder: Path, runs: int) -> bool:
    """Only the hero's and shown cards are known, which is the harder case."""
    missed = 0
    for game in ("holdem", "iron-cross"):
        for rig, (how, kind) in RIGS.items():
            hands = HOLDEM_RESCUE_HANDS if (game, rig) == ("holdem", "rescue") else 10_000
            caught, tests = 0, Counter[str]()
            for seed in range(2001, 2001 + runs):
                path = folder / f"{game}-{rig}-{seed}.duckdb"
                with played(path, hands, GAMES[game], seed, how()) as database:
                    found = flagged(database)
                caught += any(each == kind for each, _ in found)
                tests.update(key for _, key in found)
            print(f"{game}, {rig}: {caught} of {runs}, by {dict(tests)}", flush=True)
            missed += runs - caught
    return not missed


def main() -> None:
    trials = {"honest": (honest, 200), "rigs": (rigs, 3), "millions": (millions, len(MILLIONS))}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=trials)
    parser.add_argument("--runs", type=int, help="of each trial, in place of the usual number")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for the databases")
    given = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder = given.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        passed = [
            run(folder, given.runs or usual)
            for name, (run, usual) in trials.items()
            if given.only in (None, name)
        ]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
