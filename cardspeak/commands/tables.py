"""The tables that commands print."""

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table

_UNBROKEN = 1_000  # columns; a table takes only those that it needs


def plain_console() -> "Console":
    """A console that prints names as they are: never as markup, and in a file or pipe never broken in two."""
    from rich.console import Console

    return Console(
        markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else _UNBROKEN
    )


def new_table(labels: list[str], figures: list[str]) -> "Table":
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True, padding=(0, 0))
    for label in labels:
        table.add_column(label, overflow="fold")
    for figure in figures:
        table.add_column(figure, justify="right", no_wrap=True)
    return table
