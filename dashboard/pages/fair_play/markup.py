"""HTML and SVG in which any text is escaped, unless `tag` made it."""

from collections.abc import Iterable
from html import escape
from typing import TypeAlias

Content: TypeAlias = str | Iterable["Content"] | None


class Markup(str):
    """Text that is already HTML."""


def tag(name: str, *content: Content, **attributes: object) -> Markup:
    """`name` may go on with classes, as in "div.panel". An attribute that is None or False is left off."""
    element, *classes = name.split(".")
    given = {"class": " ".join(filter(None, classes)) or None} | attributes
    written = "".join(
        f' {key.replace("_", "-")}="{escape(str(value))}"'
        for key, value in given.items()
        if value is not None and value is not False
    )
    return Markup(f"<{element}{written}>{joined(content)}</{element}>")


def joined(content: Content) -> Markup:
    if isinstance(content, Markup):
        return content
    return Markup(escape(content) if isinstance(content, str) else "".join(map(joined, content or ())))
