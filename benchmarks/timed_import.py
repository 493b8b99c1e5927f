"""Run by the build under test: `timed_import.py MARKS import ...` is `cardspeak import ...`.

In place of the progress bar, it writes the seconds and the hands so far to the file MARKS, a line a chunk.
"""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial


@contextmanager
def noting(path: str, _total_bytes: int) -> Iterator[Callable[[int, int], None]]:
    start, so_far = time.perf_counter(), 0
    with open(path, "w", buffering=1, encoding="utf-8") as marks:

        def advance(_size: int, hands: int) -> None:
            nonlocal so_far
            so_far += hands
            marks.write(f"{time.perf_counter() - start} {so_far}\n")

        yield advance
        advance(0, 0)  # the last commit


if __name__ == "__main__":
    from cardspeak.commands import progress

    progress.progress_bar = partial(noting, sys.argv.pop(1))

    from cardspeak.cli import main

    main()
