"""Progress on standard error, and a Ctrl-C that lets work end tidily."""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_LONG_SECONDS = 3.0


@contextmanager
def progress_bar(total_bytes: int) -> Iterator[Callable[[int, int], None]]:
    """Yields `advance(size, hands)`, which takes what was done since the last call."""
    if not sys.stderr.isatty():
        yield lambda size, hands: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    from service.progress import Pace

    pace = Pace(total_bytes)
    # Results for the same terminal are printed above the bar; those for a file or pipe go there.
    bar = Progress(
        BarColumn(20),
        TaskProgressColumn(),
        "{task.description}",
        console=Console(stderr=True),
        refresh_per_second=4,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    )
    with bar:
        task = bar.add_task(pace.words(), total=total_bytes or None)

        def advance(size: int, hands: int) -> None:
            pace.advance(size, hands)
            bar.update(task, advance=size, description=pace.words())

        yield advance


@contextmanager
def stages() -> Iterator[Callable[[str, float], None]]:
    """Yields `show(doing, share)`. With no terminal, long work prints a line for each stage."""
    if not sys.stderr.isatty():
        began, told = time.monotonic(), set[str]()

        def tell(doing: str, share: float) -> None:
            if doing not in told and time.monotonic() - began > _LONG_SECONDS:
                told.add(doing)
                print(f"{share:4.0%} {doing}", file=sys.stderr)

        yield tell
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    columns = (BarColumn(20), TaskProgressColumn(), "{task.description}")
    with Progress(*columns, console=Console(stderr=True), refresh_per_second=4, transient=True) as bar:
        task = bar.add_task("Starting", total=1)
        yield lambda doing, share: bar.update(task, completed=share, description=doing)


@contextmanager
def cancel_on_ctrl_c() -> Iterator[threading.Event]:
    """The first Ctrl-C sets the event, and a second interrupts as usual."""
    cancel = threading.Event()
    usual = signal.getsignal(signal.SIGINT)
    # A background job ignores Ctrl-C, and only the main thread hears it.
    if usual is not signal.default_int_handler or threading.current_thread() is not threading.main_thread():
        yield cancel
        return

    def ask_to_stop(*_: object) -> None:
        signal.signal(signal.SIGINT, usual)
        cancel.set()

    signal.signal(signal.SIGINT, ask_to_stop)
    try:
        yield cancel
    finally:
        signal.signal(signal.SIGINT, usual)
