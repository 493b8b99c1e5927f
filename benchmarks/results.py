"""Figures beside their targets, as Markdown."""

import os
import platform
import sys
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import psutil


@dataclass(frozen=True)
class Target:
    limit: float
    unit: str = "times"
    kind: str = "at least"  # or "within", or "under"

    def __str__(self) -> str:
        return f"{self.kind} {self.limit:g} {self.unit}"

    def is_met(self, figure: float) -> bool:
        if self.kind == "at least":
            return figure >= self.limit
        return figure <= self.limit if self.kind == "within" else figure < self.limit


@dataclass(frozen=True)
class Row:
    measure: str
    figure: float
    target: Target
    detail: str  # the rates or times behind the figure

    def cells(self) -> list[str]:
        figure = f"{self.figure:,.{1 if self.figure >= 10 else 2}f} {self.target.unit}"
        result = "met" if self.target.is_met(self.figure) else "**missed**"
        return [self.measure, figure, str(self.target), result, self.detail]


def table(rows: list[Row]) -> str:
    lines = [["Measure", "Figure", "Target", "Result", "From"], ["---", "--:", "---", "---", "---"]]
    lines += [[cell.replace("|", "\\|") for cell in row.cells()] for row in rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def machine() -> str:
    memory = psutil.virtual_memory().total / 1e9
    libraries = ", ".join(f"{name} {version(name)}" for name in ("DuckDB", "polars", "PokerKit"))
    return (
        f"{_processor()}, {cores()} cores, {memory:.0f} GB, {platform.system()}. "
        f"Python {platform.python_version()}, {libraries}."
    )


def say(news: str) -> None:
    """On standard error, so that the table can be sent to a file."""
    print(news, file=sys.stderr, flush=True)


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    for line in info.read_text().splitlines() if info.exists() else []:
        if line.startswith("model name"):
            return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()
