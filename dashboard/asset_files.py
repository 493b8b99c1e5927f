"""The files under assets/, for the pages that carry their own styles and scripts."""

from pathlib import Path

ASSETS = Path(__file__).parent / "assets"


def asset_text(*names: str) -> str:
    return "".join((ASSETS / name).read_text("utf-8") for name in names)
