"""Writes frames as one CSV or Parquet file, in blocks of bytes."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

# What a spreadsheet would run: at the start of a cell, or where one that splits on
# semicolons, tabs or line ends would start another.
_FORMULA = r"(^|[;\t\r\n])([\s\p{C}\x22]*[=+\-@＝＋－＠])"
_BLOCK = 1 << 20


def csv_blocks(frames: Iterable[pl.DataFrame]) -> Iterator[bytes]:
    for index, frame in enumerate(frames):
        harmless = frame.with_columns(_harmless(pl.col(pl.String)))
        harmless.columns = pl.select(_harmless(pl.lit(pl.Series(frame.columns)))).to_series().to_list()
        yield harmless.write_csv(include_header=not index, datetime_format="%Y-%m-%d %H:%M:%S").encode()


def _harmless(text: pl.Expr) -> pl.Expr:
    return text.str.replace_all(_FORMULA, "${1}'${2}")


def parquet_blocks(frames: Iterable[pl.DataFrame]) -> Iterator[bytes]:
    """A Parquet file ends with an index of the whole, so it is put together on disk first."""
    with TemporaryDirectory(prefix="cardspeak-export-") as folder:
        parts = []
        for index, frame in enumerate(frames):
            parts.append(Path(folder, f"{index}.parquet"))
            frame.write_parquet(parts[-1], compression="lz4")
        whole = Path(folder, "whole.parquet")
        pl.scan_parquet(parts, glob=False, hive_partitioning=False).sink_parquet(whole)
        with whole.open("rb") as file:
            while block := file.read(_BLOCK):
                yield block
